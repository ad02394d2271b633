"""Which seats the computer is to order for. The thinking itself is done in `judge/thinking`."""

import hmac
import secrets

from albion.judge.game.game import Game
from albion.rules.view.questions import board_is_public
from albion.store import plans
from albion.store.plans import Plan
from albion.store.records import Seat


def takes_part(game: Game) -> bool:
    return game.settings.missed == "computer" or any(seat.computer for seat in game.seats)


def titles(game: Game, *, with_commanders: bool = False) -> list[str]:
    """The seats that it plays. That a unit has a commander would tell others that it exists."""
    seats = [s for s in game.players if s.computer and (with_commanders or not s.unit)]
    return [
        game.title(s) for s in seats if not game.record.phase or game.position.survives(s.power)
    ]


def seed(game: Game, seat: Seat) -> int:
    """A phase that is played again has the same one, so a rollback changes no move by chance."""
    about = f"{game.position.phase} {seat.name}".encode()
    return int.from_bytes(hmac.digest(game.progress.seed.encode(), about, "sha256")[:16])


def has_yet_to_order(game: Game, seat: Seat) -> bool:
    return seat.computer and game.file.has_choices(seat) and not _has_ordered(game, seat)


def _has_ordered(game: Game, seat: Seat) -> bool:
    """Not if a person has held the seat and ordered since."""
    sources = [sent.source for sent in game.file.sent_by(seat) if sent.source != "gm"]
    return sources[-1:] == ["computer"]


def _wanted(game: Game) -> dict[Plan, Seat]:
    """Nothing that a player has sent has a say in this, so the thinking tells of no orders."""
    if not game.running or not takes_part(game):
        return {}
    hidden = not board_is_public(game.variant)  # Then who has something to order is a secret.
    return {
        Plan(game.record.id, seat.name, game.phase.id, not seat.computer): seat
        for seat in game.players
        if seat.computer or (game.settings.missed == "computer" and game.file.awaited(seat))
        if game.position.survives(seat.power) and (hidden or game.file.has_choices(seat))
    }


def ask_for_plans(game: Game) -> None:
    """Before each commit. A plan is dropped with the very change that makes it stale."""
    if not game.progress.seed and not takes_part(game):
        return
    game.progress.seed = game.progress.seed or secrets.token_hex(16)
    connection, wanted = game.transaction.connection, _wanted(game)
    stored = plans.of_game(connection, game.record.id)
    for plan in stored.keys() - wanted.keys():
        plans.drop(connection, plan)
    fresh = [
        plan
        for plan, seat in wanted.items()
        if plan not in stored and (plan.stand_in or not _has_ordered(game, seat))
    ]
    plans.ask_for(connection, fresh, game.transaction.now)


def is_thinking(game: Game) -> bool:
    """Whether the open phase could need orders that have not been worked out yet."""
    if not (wanted := _wanted(game)):
        return False
    stored = plans.of_game(game.transaction.connection, game.record.id)
    public = board_is_public(game.variant)  # Otherwise a wait would tell that somebody is late.
    return not all(
        (plan in stored and stored[plan].orders is not None)
        or (public and game.file.has_sent(seat) if plan.stand_in else _has_ordered(game, seat))
        for plan, seat in wanted.items()
    )


def stand_ins(game: Game) -> list[tuple[Seat, str]]:
    """Each seat that has sent nothing, with the orders that were worked out in case it did not."""
    silent = {p: s for p, s in _wanted(game).items() if p.stand_in and not game.file.has_sent(s)}
    stored = plans.of_game(game.transaction.connection, game.record.id) if silent else {}
    # In the seats' order, since a database gives its rows in any.
    return [
        (seat, text) for p, seat in silent.items() if p in stored and (text := stored[p].orders)
    ]
