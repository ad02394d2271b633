"""One waiting list for the whole judge, from which games start by themselves."""

import logging
from itertools import count

from msgspec import Struct

from albion.judge.commands.arguments import game_options
from albion.judge.commands.context import Context
from albion.judge.commands.player import joining
from albion.judge.commands.registry import Role, command, need_proof_of_sender
from albion.judge.game import creation
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.game.seats import seating
from albion.judge.game.transaction import Transaction
from albion.judge.people.reliability import shortfall
from albion.reading.commands import requests as r
from albion.reading.commands.club import JoinNext
from albion.reports.prose import counted
from albion.rules.variant import Variant
from albion.same_address import plain_address
from albion.store import games
from albion.store.club import people, waiting
from albion.store.records import Seat
from albion.store.settings import Settings
from albion.store.sql import take_turn

log = logging.getLogger(__name__)

# Strangers who have waited long may have gone. The operator's own settings come after these.
_USUAL = "roll_call=2d replace_after=2"
_TURN = "waiting list"


class NextGame(Struct, frozen=True):
    variant: Variant
    options: list[tuple[str, str]]
    settings: Settings


def next_game(installation: Installation) -> NextGame:
    """Raises Declined if the operator has described it wrongly."""
    variant, options = game_options(installation, f"{_USUAL} {installation.waiting_list.game}")
    return NextGame(variant, options, creation.settings_from(variant, options))


@command(JoinNext, allowed=Role.ANYONE, divides=True)
def join_next(request: JoinNext, context: Context) -> str:
    """JOIN NEXT: wait for the judge's next game, which starts as soon as enough people wait, if
    the operator allows it."""
    transaction, sender = context.transaction, context.sender
    if not joining.means_the_list(transaction, sender.addresses, request):
        return joining.join(request, context)
    wanted, connection = _on_offer(transaction.installation), transaction.connection
    if not request.is_bare:
        raise Declined("Send JOIN NEXT with nothing after it. The powers are drawn by lot.")
    need_proof_of_sender(context)
    if why := shortfall(connection, wanted.settings, sender.address):
        raise Declined(f"The next game {why}.")
    take_turn(connection, _TURN)  # Or two who came at once would each wait for the other.
    person = people.everybody(connection).at(sender.address)
    queue = waiting.everybody(connection, to_seat=True)
    if any(plain_address(one.address) in person for one in queue):
        return f"You are on the waiting list already. {_how_long(wanted, len(queue))}"
    waiting.add(connection, sender.address, sender.arrived)
    addresses = [*(one.address for one in queue), sender.address]
    started, size = None, len(wanted.variant.played)
    while len(addresses) >= size:  # More than once only if the operator has made games smaller.
        started, addresses = _start(transaction, wanted, addresses[:size]), addresses[size:]
    if addresses or not started:
        return f"You are on the waiting list. {_how_long(wanted, len(addresses))}"
    seat = next(one for one in started.players if one.address == sender.address)
    context.take_seat(started, seat)
    return (
        f"{started.name} has begun, and you are {started.title(seat)}. Another mail has the board."
    )


def _on_offer(installation: Installation) -> NextGame:
    if not installation.waiting_list.gm:
        raise Declined("This judge keeps no waiting list. LIST names the games that you can join.")
    try:
        return next_game(installation)
    except Declined as why:
        log.error("waiting_list_game is wrong. %s", why)
        raise Declined("The waiting list is set up wrongly. Tell whoever runs the judge.") from None


def _how_long(wanted: NextGame, waiting_now: int) -> str:
    more = counted(max(len(wanted.variant.played) - waiting_now, 1), "more player")
    title = wanted.variant.definition.title
    return f"A game of {title} starts when {more} can be found. LEAVE NEXT takes you off."


def _start(transaction: Transaction, wanted: NextGame, addresses: list[str]) -> Game:
    names = (f"open-{number}" for number in count(1))
    name = next(one for one in names if not games.named(transaction.connection, one))
    game = creation.create(transaction, name, wanted.variant, wanted.options)
    game.progress.from_the_list = True
    seating.add_seat(game, "gm", seating.newcomer(game, transaction.installation.waiting_list.gm))
    for address in addresses:
        seating.add_seat(game, "standby", seating.newcomer(game, address))
    waiting.remove(transaction.connection, addresses)
    game.log("Created from the waiting list.")
    creation.start(game)
    return game


@command(r.LeaveNext, allowed=Role.ANYONE)
def leave_next(request: r.LeaveNext, context: Context) -> str:
    """LEAVE NEXT: stop waiting for it."""
    connection, sender = context.transaction.connection, context.sender
    theirs = people.everybody(connection).at(sender.address) | sender.addresses
    if not any(plain_address(one.address) in theirs for one in waiting.everybody(connection)):
        raise Declined("You are not on the waiting list.")
    need_proof_of_sender(context)
    if not waiting.remove(connection, theirs):
        raise Declined("You have just been given a seat. RESIGN leaves that game.")
    return "You have left the waiting list."


def substitute(game: Game, seat: Seat) -> str:
    """Take the first who could have this seat off the list, if theirs is such a game, and new."""
    if not game.progress.from_the_list or game.progress.played:
        return ""
    connection = game.transaction.connection
    at = people.everybody(connection).at
    for one in waiting.everybody(connection, to_seat=True):
        person = at(one.address)
        fit = all(seating.may_take(game, address, seat.power) for address in person)
        if fit and not any(other.role == "player" for other in game.seats_of(person)):
            waiting.remove(connection, [one.address])
            return one.address
    return ""
