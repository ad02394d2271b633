"""Creating a game, and coming into one."""

import re
from contextlib import suppress
from datetime import timedelta

from albion.judge.commands.arguments import game_options
from albion.judge.commands.context import Context
from albion.judge.commands.league.lines import is_theirs_to_ask
from albion.judge.commands.player import practice
from albion.judge.commands.player.enquiries import game_asked_about, settings_text
from albion.judge.commands.player.press_audience import powers_named
from albion.judge.commands.registry import Role, command, need_proof_of_sender
from albion.judge.game import creation
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.keys import hash_password
from albion.judge.game.seats import seating
from albion.judge.game.transaction import Transaction
from albion.judge.leagues import boards
from albion.judge.people.reliability import shortfall
from albion.reading.commands import requests as r
from albion.reading.commands.club import JoinNext
from albion.reading.commands.league_requests import ToLeague
from albion.reading.syntax.names import find_power
from albion.reports.letters import seat_notices
from albion.reports.letters.notices import Notice
from albion.reports.prose import counted, listed, wrap
from albion.rules.units import Power
from albion.store import games, rate_counts, records
from albion.store.records import Holder, Seat

MOST_SEATS = 500
JOINS_TOLD_A_DAY = 2  # Of one person. The log has them all.


def would_be_let_in(
    transaction: Transaction, sender: str, addresses: frozenset[str], request: r.Request
) -> bool:
    """Whether it would make or enter a game, and is not a sentence that begins the same way."""
    if isinstance(request, r.Create):
        return transaction.installation.may_create(sender)
    if isinstance(request, ToLeague):
        return is_theirs_to_ask(transaction, sender, addresses, request)
    if isinstance(request, r.Practice):
        return practice.is_allowed(transaction.installation, sender, request)
    if isinstance(request, JoinNext) and means_the_list(transaction, addresses, request):
        return request.is_bare and bool(transaction.installation.waiting_list.gm)
    if not isinstance(request, r.Join | r.Standby | r.Observe | r.Subscribe):
        return False
    game_id = games.named(transaction.connection, request.name.lstrip("?"))
    return bool(game_id and transaction.glance(game_id).is_known_to(addresses))


def means_the_list(transaction: Transaction, addresses: frozenset[str], request: JoinNext) -> bool:
    """While a game called "next" can be joined, only JOIN NEXT GAME is for the waiting list."""
    game_id = games.named(transaction.connection, request.name)
    game = transaction.glance(game_id) if game_id else None
    return not (game and game.state != "finished" and game.is_known_to(addresses))


@command(r.Create, allowed=Role.ANYONE, divides=True)
def create(request: r.Create, context: Context) -> str:
    """CREATE vienna: make a game, with you as its GM, if the operator allows you to. A variant's
    name and settings such as preset=albion-1970 may follow."""
    installation = context.transaction.installation
    if not installation.may_create(context.sender.address):
        raise Declined("Your address may not create games here. Ask whoever runs this judge.")
    need_proof_of_sender(context)
    words = request.options.split()
    password = words.pop(0) if request.name.startswith("?") and words else ""
    variant, settings = game_options(installation, " ".join(words))
    game = creation.create(context.transaction, request.name.lstrip("?"), variant, settings)
    context.take_seat(game, seating.add_seat(game, "gm", _holder(game, context, password)))
    game.log(f"Created by {context.sender.address}.")
    advice = (
        f"{game.name} is created, and you are its GM. It starts when it is full. Players join by "
        f"mailing JOIN {game.name} to {installation.address}; or reply with lines such as "
        "ADD PLAYER and an address."
    )
    return f"{wrap(advice)}\n\n{settings_text(game)}"


def _holder(game: Game, context: Context, password: str = "") -> Holder:
    holder = seating.newcomer(game, context.sender.address)
    holder.password = hash_password(password) if password else ""
    return holder


def _open_to(context: Context, name: str) -> Game:
    game = context.transaction.game(game_asked_about(context, name.lstrip("?"))[0].record.id)
    need_proof_of_sender(context)
    if game.state == "finished":
        raise Declined(f"{game.name} is over.")
    for seat in game.seats_of(context.sender.addresses):
        if seat.role in ("player", "gm"):
            raise Declined(f"You are {game.title(seat)} in {game.name} already.")
    if len(game.seats) >= MOST_SEATS:
        raise Declined(f"{game.name} has no room for more people.")
    return game


def _enter(context: Context, game: Game, role: records.Role, password: str = "") -> Seat:
    """One seat to a person: someone who is watching or waiting already changes role."""
    seat = next(iter(game.seats_of(context.sender.addresses)), None)
    seat = seat or seating.add_seat(game, role, _holder(game, context, password))
    seat.role = role
    context.take_seat(game, seat)
    game.log(f"New {role}: {context.sender.address}.")
    return seat


@command(r.Join, allowed=Role.ANYONE, divides=True)
def join(request: r.Join, context: Context) -> str:
    """JOIN vienna: play in a game, or wait for a seat if it is full. The powers that you would
    like may follow, best first: JOIN vienna France, Italy."""
    game = _open_to(context, request.name)
    boards.keep_out(game, context.sender.address)
    entered = any(seat.role == "standby" for seat in game.seats_of(context.sender.addresses))
    why = shortfall(game.transaction.connection, game.settings, context.sender.address)
    if why and not entered:
        raise Declined(f"{game.name} {why}. Its GM can still add you.")
    wishes = _wishes(game, request.preferences)
    seat = _enter(context, game, "standby", request.password)
    holder = context.holder
    holder.preferences = wishes or holder.preferences
    if game.state == "forming":
        left = creation.places_left(game)
        _tell_the_gms(game, seat, seat_notices.player_joined(game.name, context.sender.address))
        more = f"It starts when {counted(left, 'more player')} can be found."
        wanted_most = f" {_ranked(game, wishes)}" if request.preferences else ""
        return (
            f"You have joined {game.name}. {more if left > 0 else 'It is now full.'}{wanted_most}"
        )

    wanted = [power for group in wishes for power in group]
    vacant = [
        one
        for one in game.players
        if (one.vacant or _was_theirs(game, one, seat.address))
        and game.position.survives(one.power)
        and seating.may_take(game, seat.address, one.power)
    ]
    if not vacant:
        return _waiting(game, seat)
    best = min(vacant, key=lambda one: [*wanted, one.power].index(one.power))
    seating.hand_over(game, best, holder)
    context.take_seat(game, best)
    return f"You have taken over {game.title(best)} in {game.name}."


def _was_theirs(game: Game, seat: Seat, address: str) -> bool:
    """Anybody else needs the GM's word to take a seat from the computer."""
    return seat.computer and game.progress.served.get(address) == seat.power


@command(r.Standby, allowed=Role.ANYONE, divides=True)
def standby(request: r.Standby, context: Context) -> str:
    """STANDBY vienna: the same, with no wish as to which power."""
    return join(r.Join(request.name), context)


def _tell_the_gms(game: Game, seat: Seat, notice: Notice) -> None:
    """Anybody may join again and again, and notices use the quota that is kept for results."""
    transaction, name = game.transaction, f"joins of {game.record.id} by {seat.address}"
    joins = rate_counts.count(transaction.connection, name, transaction.now, timedelta(days=1))
    if joins <= JOINS_TOLD_A_DAY:
        game.tell(game.gms, notice)


def _waiting(game: Game, seat: Seat) -> str:
    _tell_the_gms(game, seat, seat_notices.standby_joined(seat.address))
    place = seating.standbys(game).index(seat) + 1
    return (
        f"{game.name} is full. You are number {place} on its waiting list; UNSUBSCRIBE leaves it."
    )


@command(r.Prefer, allowed=Role.SEAT)
def prefer(request: r.Prefer, context: Context, game: Game) -> str:
    """SET PREFERENCE E[FG]T: before the start, the powers that you would like. Brackets tie."""
    if context.own_seat.role != "standby":
        raise Declined("Preferences are for those who are waiting for a power.")
    wishes = preferences(game, request.powers)
    context.have_the_last_word(game, "preference", context.seat)
    context.holder.preferences = wishes
    return _ranked(game, wishes)


def _ranked(game: Game, wishes: tuple[tuple[Power, ...], ...]) -> str:
    ranks = [listed(map(game.variant.board.power_name, group), "or") for group in wishes]
    return f"You would like {', then '.join(ranks) or 'any power'}."


def _wishes(game: Game, text: str) -> tuple[tuple[Power, ...], ...]:
    """A newcomer writes "as France if possible". Words that are no power must not keep them out."""
    with suppress(Declined):
        return preferences(game, text)
    powers = (find_power(game.variant, word) for word in text.split() if len(word) > 3)
    return tuple(
        (power,) for power in dict.fromkeys(powers) if power and power in game.variant.played
    )


def preferences(game: Game, text: str) -> tuple[tuple[Power, ...], ...]:
    groups: list[tuple[Power, ...]] = []
    for n, stretch in enumerate(re.split(r"[\[\]]", text.replace("*", ""))):
        powers = tuple(one for one in powers_named(game, stretch) if one in game.variant.played)
        groups += [powers] if n % 2 and powers else [(power,) for power in powers]
    return tuple(groups)


@command(r.Observe, allowed=Role.ANYONE, divides=True)
def observe(request: r.Observe, context: Context) -> str:
    """OBSERVE vienna: get a game's reports, public press and notices."""
    game = _open_to(context, request.name)
    _enter(context, game, "observer", request.password)
    return f"You are observing {game.name}. To stop, reply with UNSUBSCRIBE."


@command(r.Subscribe, allowed=Role.ANYONE, divides=True)
def subscribe(request: r.Subscribe, context: Context) -> str:
    """SUBSCRIBE vienna: get its reports alone."""
    game = _open_to(context, request.name)
    _enter(context, game, "subscriber")
    return f"You will get the reports of {game.name}. To stop, reply with UNSUBSCRIBE."
