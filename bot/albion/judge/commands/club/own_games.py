"""What a person asks or says about all their games at once."""

from collections.abc import Callable

from msgspec.structs import replace

from albion.judge.commands.context import Context, Proof
from albion.judge.commands.player import own_seat
from albion.judge.commands.registry import Role, command, need_proof_of_sender
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.people import roll_call
from albion.reading.commands import requests as r
from albion.reading.commands.club import AbsentEverywhere, NotAbsentAnywhere
from albion.reports.prose import counted, listed, wrap
from albion.rules.view.questions import may_know_who_is_late
from albion.same_address import plain_address
from albion.store import addresses, games
from albion.store.club import people, waiting
from albion.store.records import Seat

MOST_GAMES = 100


def _own_addresses(context: Context) -> frozenset[str]:
    """Those for which both the mail's writer and the reply's reader may write."""
    sender = context.sender
    return sender.addresses & addresses.writes_for(context.transaction.connection, sender.address)


def _own_games(context: Context) -> list[int]:
    connection = context.transaction.connection
    unfinished = games.in_state(connection, "forming", "playing", "paused")
    return sorted({*games.seating(connection, *_own_addresses(context))} & {*unfinished})


@command(r.MyGames, allowed=Role.ANYONE, asks=True)
def my_games(request: r.MyGames, context: Context) -> str:
    """MY GAMES: all your games, their deadlines, and what you owe in each."""
    transaction, sender, own = context.transaction, context.sender, _own_addresses(context)
    ids = _own_games(context)
    found = sorted(map(transaction.glance, ids[-MOST_GAMES:]), key=_soonest_first)
    places = [(game, seat) for game in found for seat in game.seats_of(own)]
    elsewhere = any(plain_address(s.address) != plain_address(sender.address) for _, s in places)
    if elsewhere and sender.proof is Proof.NONE:
        need_proof_of_sender(context)  # The answer would not go to those seats' own address.
    entries = [f"{g.name}: {' '.join(_affairs(g, seat))}" for g, seat in places]
    if len(ids) > MOST_GAMES:
        entries.append(f"And {counted(len(ids) - MOST_GAMES, 'older game')}.")
    queue = [plain_address(one.address) for one in waiting.everybody(transaction.connection)]
    person = people.everybody(transaction.connection).at(sender.address)
    entries += [
        f"The waiting list: you are number {place}. LEAVE NEXT takes you off."
        for place, address in enumerate(queue, 1)
        if address in person
    ]
    if not entries:
        return "You are in no game at present. LIST names those that you can join."
    return "Your games:\n\n" + "".join(wrap(entry, "* ", "  ") + "\n" for entry in entries)


def _soonest_first(game: Game) -> tuple[bool, float]:
    deadline = game.timing.deadline if game.state == "playing" else None
    return not deadline, deadline.timestamp() if deadline else 0


def _affairs(game: Game, seat: Seat) -> list[str]:
    lines = [f"you are {game.title(seat)}.", game.deadline_line(seat)]
    if game.state == "forming" and seat.role == "standby":
        lines[0] = "you have joined."
    if game.running and seat.power:
        lines.append(_owed(game, seat))
    elif game.running and seat.role == "gm" and (owing := _awaited(game, seat)):
        lines.append(f"Waiting for {listed(owing)}.")
    if game.timing.roll_call and seat in roll_call.silent(game):
        lines.append(f"Answer its roll call by {game.when(game.timing.roll_call, seat)}.")
    return lines + own_seat.absences(game, seat)


def _awaited(game: Game, gm: Seat) -> list[str]:
    may_know = may_know_who_is_late(game.variant, game.viewer(gm))
    return [game.title(seat) for seat in game.file.owing()] if may_know else []


def _owed(game: Game, seat: Seat) -> str:
    if not game.position.survives(seat.power):
        return "You are eliminated."
    if seat.disorder:
        return "YOU ARE IN CIVIL DISORDER until you send orders."
    if not game.file.counts(seat):
        return "Your orders do not count until you have paid for postage."
    if game.file.owes(seat):
        return f"YOU OWE {'MORE ' * game.file.has_sent(seat)}ORDERS."
    return "Your orders are in." if game.file.has_sent(seat) else "You have nothing to order."


@command(AbsentEverywhere, allowed=Role.ANYONE)
def absent_everywhere(request: AbsentEverywhere, context: Context) -> str:
    """ABSENT 3 Jan TO 10 Jan IN ALL GAMES: be away from every game that you now play or run."""
    away = r.Absent(request.start, request.end)
    return _in_each_game(context, lambda there, game: own_seat.absent(away, there, game))


@command(NotAbsentAnywhere, allowed=Role.ANYONE)
def not_absent_anywhere(request: NotAbsentAnywhere, context: Context) -> str:
    """NO ABSENCE IN ALL GAMES: take that back."""

    def cancel(there: Context, game: Game) -> str:
        if not there.holder.absences:
            return "You had no absence."
        return own_seat.not_absent(r.NotAbsent(request.when), there, game)

    return _in_each_game(context, cancel)


def _in_each_game(context: Context, act: Callable[[Context, Game], str]) -> str:
    """Each game has its own zone and limits, so one may refuse what the others take."""
    transaction, own = context.transaction, _own_addresses(context)
    if context.speaks_for:
        raise Declined("Only the player can do that. Without IN ALL GAMES, it is for this game.")
    if ids := _own_games(context):
        need_proof_of_sender(context)  # One game's key proves nothing about another.
    done: list[str] = []
    refused: dict[str, list[str]] = {}
    for game in transaction.games(ids):
        for seat in game.seats_of(own):
            if seat.role == "gm" or (seat.power and _is_alive(game, seat)):
                there = Context(transaction, replace(context.sender, game=game, seat=seat))
                try:
                    done.append(wrap(f"{game.name}: {act(there, game)}", "* ", "  "))
                except Declined as why:
                    refused.setdefault(str(why), []).append(game.name)
    if not done and not refused:
        raise Declined("You neither play nor run any game at present.")
    context.receipt.problems += [f"Not in {listed(names)}: {why}" for why, names in refused.items()]
    return "".join(f"{line}\n" for line in done)


def _is_alive(game: Game, seat: Seat) -> bool:
    return game.state == "forming" or game.position.survives(seat.power)


@command(r.Present, allowed=Role.PLAYER)
def present(request: r.Present, context: Context, game: Game) -> str:
    """PRESENT: answer the roll call. Any other reply does so too."""
    if not game.timing.roll_call:
        return "No roll call is open, and the seat is yours."
    if context.speaker in roll_call.silent(game):
        raise Declined("Only the player can answer. Orders that you enter for the seat do count.")
    return "You have answered the roll call."
