"""Orders that reach the GM by telephone, or by any way but the judge's own mail."""

from datetime import datetime, time

from msgspec import Struct

from albion.judge.commands.arguments import moment_in
from albion.judge.commands.context import Context, Dictation
from albion.judge.commands.registry import Role, command
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.seats import seating
from albion.reading.commands.requests import Become, OrdersFor
from albion.store.records import Seat


class Call(Struct, frozen=True):
    seat: Seat
    time: datetime | None
    rest: str  # What followed the power's name: a phase, perhaps, or the orders themselves.


def _seat_and_rest(game: Game, text: str) -> tuple[Seat, str]:
    words = text.split()
    if len(words[0]) == 1 and words[1:] and words[1][:4].isdecimal() and len(words[1]) > 3:
        raise Declined(f'"{text}" is a season, not a power.')
    for length in (2, 3):  # France 2, New York
        name = " ".join(words[:length]).strip(",.:;").lower()
        for seat in game.players:
            if len(words) >= length and game.title(seat).lower() == name:
                return seat, " ".join(words[length:])
    return seating.seat_named(game, words[0]), " ".join(words[1:])


def call_of(request: OrdersFor, context: Context, game: Game) -> Call:
    seat, rest = _seat_and_rest(game, request.seat)
    when = request.time.strip("()")
    called = moment_in(when, context, game, time(12), past=True) if when else None
    if called and called > context.sender.arrived:
        raise Declined(
            f"The call cannot have been on {game.when(called, context.seat)}: "
            "that is still to come."
        )
    if called and game.began_after(called):
        raise Declined(f"{game.when(called, context.seat)} is before {game.phase_title} began.")
    return Call(seat, called, rest)


@command(OrdersFor, allowed=Role.SEAT, divides=True)
def orders_for(request: OrdersFor, context: Context, game: Game) -> None:
    """ORDERS FOR France, then the orders: enter what was phoned in, for as many powers as you
    like. Add AT 14:30, the time of the call, to rank it against mailed orders. A player's mail that
    you forward is read too."""
    before, context.dictation = context.dictation, None
    try:
        seat, rest = _seat_and_rest(game, request.seat)
    except Declined:
        if context.is_gm and not any(character.isdigit() for character in request.seat):
            raise
        # Only a heading, such as "Orders for Spring 1901": the order reader knows those.
        context.dictation, context.carried_over = before, f"Orders for {request.seat}"
        return
    if not context.is_gm and seat is not context.seat:
        raise Declined("Only the GM may enter orders for another power.")
    call = call_of(request, context, game) if context.is_gm else Call(seat, None, rest)
    speaking = bool(before and before.speaking and before.seat is seat)
    context.dictation = Dictation(seat, call.time or context.sender.arrived, speaking)
    context.carried_over = rest


@command(Become, allowed=Role.GM, divides=True)
def become(request: Become, context: Context, game: Game) -> None:
    """BECOME France: the same, but the press, WAIT and votes that follow are France's too."""
    context.dictation = None
    if request.seat.lower() not in ("master", "gm"):
        seat = seating.seat_named(game, request.seat)
        if seat.address != context.sender.address and game.plays(context.sender.address):
            raise Declined("A GM who also plays may not write as another power.")
        context.dictation = Dictation(seat, context.sender.arrived, speaking=True)
        game.log(f"The GM wrote for {game.title(seat)}.")
