"""Games' histories, for the commands that draw and publish them."""

from collections.abc import Iterator, Sequence

from albion.cli.common import judge
from albion.judge.game import history
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.history import chronicle
from albion.judge.game.seats import seating
from albion.judge.game.transaction import Transaction, looking
from albion.judge.leagues.league import glance
from albion.judge.leagues.standings import Ledger, listed_standings
from albion.reports.archive.chronicle import Chronicle
from albion.reports.league.standings import Standings
from albion.rules.variant import Variant
from albion.rules.view.views import OBSERVER, View, Viewer
from albion.store import games


def started(transaction: Transaction, name: str) -> Game:
    game = transaction.named(name)
    if game.state == "forming":
        raise Declined(f"{game.name} has not started.")
    return game


def game_views(name: str, power: str | None) -> tuple[Variant, list[View]]:
    with judge() as (_, installation), looking(installation) as transaction:
        game = started(transaction, name)
        viewer = Viewer(*seating.seat_name(game, power)) if power else OBSERVER
        return game.variant, history.views(game, viewer)


def chronicles(names: Sequence[str]) -> Iterator[Chronicle]:
    """The games named, or else all that strangers may see."""
    with judge() as (_, installation):
        with looking(installation) as transaction:
            ids = [started(transaction, name).record.id for name in names]
            ids = ids or list(
                games.in_state(transaction.connection, "playing", "paused", "finished")
            )
        for game_id in ids:
            with looking(installation) as transaction:
                game = transaction.glance(game_id)
                found = chronicle(game) if names or game.settings.listed else None
            if found:
                yield found


def public_standings(names: Sequence[str]) -> list[Standings]:
    """Of the leagues named, or else of all that strangers may see."""
    with judge() as (_, installation), looking(installation) as transaction:
        named = [Ledger(glance(transaction, name)).seen_by() for name in names]
        return named or listed_standings(transaction)
