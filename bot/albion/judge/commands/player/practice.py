"""A private game for one person against the computer."""

import secrets
from datetime import timedelta

from msgspec import Struct

from albion.formats.variant.load import variant_folders
from albion.judge.commands.context import Context
from albion.judge.commands.registry import Role, command, need_proof_of_sender
from albion.judge.game import creation
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.game.keys import new_token
from albion.judge.game.seats import seating
from albion.judge.game.transaction import Transaction
from albion.judge.game.variant_cache import variant_named
from albion.reading.commands.requests import Practice
from albion.reading.syntax.names import find_power
from albion.reports.prose import counted, listed
from albion.rules.units import Power
from albion.rules.variant import Variant
from albion.same_address import plain_address
from albion.store import games, rate_counts
from albion.store.records import Seat
from albion.store.sql import take_turn

STARTS_A_DAY = 10  # By one person.

_DAY = timedelta(days=1)
_SETTINGS = (("early", "on"), ("listed", "off"), ("length", "14d"))
_LEVELS = ("easy", "normal")
_PADDING = (
    *("a", "against", "as", "at", "in", "on", "the", "with"),
    *("computer", "computers", "game", "level", "variant"),
)


class Wishes(Struct, frozen=True):
    variant: Variant
    power: Power  # Empty for one drawn by lot.
    level: str


@command(Practice, allowed=Role.ANYONE, divides=True)
def practice(request: Practice, context: Context) -> str:
    """PRACTICE: start a private game against the computer, if the operator allows you to. It runs
    as soon as your orders are in. A power, a variant and EASY may follow: PRACTICE France easy."""
    transaction, sender = context.transaction, context.sender
    if not transaction.installation.may_practise(sender.address):
        raise Declined(
            "Your address may not start practice games here. Ask whoever runs this judge."
        )
    wishes = _wishes(transaction.installation, request.options)
    need_proof_of_sender(context)
    _check_the_limits(transaction, sender.address, sender.addresses)
    game, seat = begin(transaction, sender.address, wishes)
    context.take_seat(game, seat)
    return f"{game.name} has begun, and you are {game.title(seat)}. Another mail has the board."


def is_allowed(installation: Installation, address: str, request: Practice) -> bool:
    """False too for a sentence that only begins with the word."""
    try:
        return installation.may_practise(address) and bool(_wishes(installation, request.options))
    except Declined:
        return False


def begin(transaction: Transaction, address: str, wishes: Wishes) -> tuple[Game, Seat]:
    while games.named(transaction.connection, name := f"practice-{new_token()[:5]}"):
        pass
    game = creation.create(transaction, name, wishes.variant, [*_SETTINGS, ("level", wishes.level)])
    game.record.practice = True
    # For the operator's shell. Its player is no GM, who could have the judge mail anybody.
    seating.add_seat(game, "gm", None)
    seat = secrets.choice([seat for seat in game.players if wishes.power in ("", seat.power)])
    seating.seat_holder(game, seat, seating.newcomer(game, address))
    game.log(f"Created for practice by {address}.")
    creation.start(game, computers=True)
    return game, seat


def _wishes(installation: Installation, options: str) -> Wishes:
    """No refusal quotes the words, since the sender's address may be forged."""
    words = options.lower().replace(",", " ").replace("=", " ").split()
    level = next((word for word in words if word in _LEVELS), "normal")
    words = [word for word in words if word != level and word not in _PADDING]
    known, name = variant_folders(installation.variants), "standard"
    spans = [(n, end) for n in range(len(words)) for end in range(min(n + 3, len(words)), n, -1)]
    for start, end in spans:
        if (joined := "-".join(words[start:end])) in known:
            name, words = joined, words[:start] + words[end:]
            break
    variant = variant_named(installation, name)
    if variant.seat_per_unit:
        raise Declined("That variant has a commander for each unit, so one person cannot play it.")
    power = find_power(variant, " ".join(words)) if words else ""
    if power is None or power in variant.definition.unplayed:
        powers = listed(map(variant.board.power_name, variant.played), "or")
        raise Declined(
            f"After PRACTICE you may name a power ({powers}), a variant "
            f"({listed(sorted(known), 'or')}) and a level ({listed(_LEVELS, 'or')})."
        )
    return Wishes(variant, power, level)


def _check_the_limits(transaction: Transaction, address: str, addresses: frozenset[str]) -> None:
    connection, limits = transaction.connection, transaction.installation.practice
    take_turn(connection, "practice")  # Or two workers could each give out the last place.
    under_way = games.practice_under_way(connection)
    own = sorted({*under_way} & {*games.seating(connection, *addresses)})
    if own and len(own) >= limits.games_each:
        raise Declined(
            f"You may have {counted(limits.games_each, 'practice game')} at a time, and are "
            f"playing {listed(transaction.glance(one).name for one in own)}. To end a game, reply "
            "to one of its mails with RESIGN."
        )
    if len(under_way) >= limits.games or not limits.games_each:
        raise Declined("This judge has no room for another practice game. Try again another day.")
    tally = f"practice games of {plain_address(address)}"
    if rate_counts.count(connection, tally, transaction.now, _DAY) > STARTS_A_DAY:
        raise Declined(f"You may start {STARTS_A_DAY} practice games a day. Try again tomorrow.")
