"""What a person does about their own seat."""

from datetime import time, timedelta
from functools import partial

from albion.judge.commands.arguments import moment_in
from albion.judge.commands.context import Context
from albion.judge.commands.registry import Role, command
from albion.judge.game.ending import endings
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.keys import hash_password, new_key
from albion.judge.game.seats import seating, unit_seats
from albion.judge.people import attendance
from albion.reading.commands import requests as r
from albion.reading.commands.times import write_length
from albion.reports.letters import seat_notices
from albion.store import games, rate_counts
from albion.store.records import Seat

ABSENCES_A_DAY = 12
MOST_ABSENCES = 10


@command(r.Absent, allowed=Role.SEAT)
def absent(request: r.Absent, context: Context, game: Game) -> str:
    """ABSENT 3 Jan TO 10 Jan: later deadlines skip those days. The current one stays."""
    seat = context.speaker
    holder = seat.holder
    if not holder or seat.role not in ("player", "gm"):
        raise Declined("Deadlines wait only for players and the GM.")
    leaves = moment_in(request.start, context, game, time(0))
    returns = leaves + timedelta(days=1)
    if request.end:
        returns = moment_in(request.end, context, game, time(23, 59), after=leaves)
    if returns <= max(leaves, context.sender.arrived):
        raise Declined(f"That would end on {game.when(returns, context.seat)}, which is too soon.")
    others = [span for span in holder.absences if span[1] > context.sender.arrived]
    # Absences that touch count as one, or the limit would mean nothing.
    start, end = leaves, returns
    for _ in others:
        for earlier, later in others:
            if earlier <= end + timedelta(days=1) and later >= start - timedelta(days=1):
                start, end = min(start, earlier), max(end, later)
    longest = game.settings.longest_absence
    if seat.role != "gm" and (end - start > longest or len(others) >= MOST_ABSENCES):
        raise Declined(f"An absence may last {write_length(longest)} at most. Ask the GM for more.")
    connection, now = game.transaction.connection, game.transaction.now
    today = rate_counts.count(connection, f"absences of seat {seat.id}", now, timedelta(days=1))
    if today > ABSENCES_A_DAY and not context.is_gm:  # The GM is mailed about each.
        raise Declined(f"A seat may give {ABSENCES_A_DAY} absences a day. Try again tomorrow.")
    context.have_the_last_word(game, "absence", seat)
    holder.absences = (*others, (leaves, returns))
    game.log(
        f"{game.title(seat)} is away from {game.when(leaves, None)} to {game.when(returns, None)}."
    )
    for gm in (gm for gm in game.gms if gm is not context.seat):
        times = game.when(leaves, gm), game.when(returns, gm)
        game.tell([gm], seat_notices.away(game.title(seat), *times))
    span = f"from {game.when(leaves, context.seat)} to {game.when(returns, context.seat)}"
    return f"No new deadline will fall {span}. The current one stays, unless the GM moves it."


@command(r.NotAbsent, allowed=Role.SEAT)
def not_absent(request: r.NotAbsent, context: Context, game: Game) -> str:
    """NO ABSENCE: take back your absences, or the one that holds a date that you give."""
    holder = context.speaker.holder or context.holder
    day = moment_in(request.when, context, game, time(12)) if request.when else None
    kept = tuple(span for span in holder.absences if day and not span[0] <= day <= span[1])
    if kept == holder.absences:
        raise Declined("You have no such absence.")
    context.have_the_last_word(game, "absence", context.speaker)
    holder.absences = kept
    return "Your absence is cancelled."


def absences(game: Game, seat: Seat) -> list[str]:
    return [
        f"You are away from {game.when(leaves, seat)} to {game.when(returns, seat)}."
        for leaves, returns in (seat.holder.absences if seat.holder else ())
        if returns > game.transaction.now
    ]


@command(r.NewKey, allowed=Role.SEAT, personal=True)
def renew_key(request: r.NewKey, context: Context, game: Game) -> str:
    """NEW KEY: if somebody has seen one of the judge's mails to you, make it useless to them."""
    context.holder.key = new_key()
    game.log(f"{game.title(context.own_seat)} has a new key.")
    return "You have a new key. From now on, reply only to this mail or a later one."


@command(r.ChangePassword, allowed=Role.SEAT, strong=True, personal=True)
def change_password(request: r.ChangePassword, context: Context, game: Game) -> str:
    """SET PASSWORD word: with it you can write without replying, and need not confirm."""
    if " " in request.password or len(request.password) > 200:
        raise Declined("A password is one word, of at most 200 characters.")
    context.have_the_last_word(game, "password", context.seat)
    context.holder.password = hash_password(request.password)
    return "Your password is set."


@command(r.Resign, allowed=Role.SEAT, strong=True, personal=True)
def resign(request: r.Resign, context: Context, game: Game) -> str:
    """RESIGN: leave the game. Your orders on file stand, and a standby takes your place."""
    seat = context.own_seat
    if seat.role == "gm" and len(game.gms) == 1:
        raise Declined("A game needs a GM. First send ADD GM and your successor's address.")
    game.log(f"{game.title(seat)} ({context.holder.address}) resigned.")
    attendance.mark_leaving(game, seat, resigns=True)
    leave(game, seat, f"The player of {game.title(seat)} has resigned.")
    context.progress = "finished"
    return f"You have left {game.name}."


def leave(game: Game, seat: Seat, news: str, *, but: Seat | None = None) -> None:
    """Empty a seat, and fill it if somebody is waiting."""
    seating.vacate(game, seat)
    if seat.role != "player" or not game.running or not game.position.survives(seat.power):
        return
    if game.record.practice and not game.people:
        endings.abandon(game)
        return
    offered = unit_seats.offer_supreme_command(game, seat)
    if not offered and seating.fill_from_standbys(game, seat, but=but):
        return
    notice = partial(seat_notices.vacant, game.title(seat), news, offered=offered)
    game.tell((gm for gm in game.gms if gm is not but), notice(for_gm=True))
    if not seat.unit:
        game.tell((s for s in game.seats if s.role in ("player", "observer")), notice(for_gm=False))


@command(r.Unsubscribe, allowed=Role.SEAT, personal=True)
def unsubscribe(request: r.Unsubscribe, context: Context, game: Game) -> str:
    """UNSUBSCRIBE: stop watching a game, or leave its waiting list."""
    seat = context.own_seat
    if request.name and games.named(game.transaction.connection, request.name) != game.record.id:
        raise Declined(f"This mail was for {game.name}. Reply to a mail from the other game.")
    playing = game.running and seat.power and game.position.survives(seat.power)
    if seat.role == "gm" or playing:
        raise Declined(f"You are {game.title(seat)} in this game. To leave it, send RESIGN.")
    game.log(f"{game.title(seat)} ({context.holder.address}) unsubscribed.")
    seating.vacate(game, seat)
    context.progress = "finished"
    return f"You will get no more mail about {game.name}."


@command(r.AcceptCommand, allowed=Role.PLAYER, running=True)
def accept_command(request: r.AcceptCommand, context: Context, game: Game) -> str:
    """ACCEPT COMMAND: take the Supreme Command, when it has been offered to you."""
    seat, holder = context.own_seat, context.holder
    vacant = [s for s in game.players if s.power == seat.power and not s.unit and not s.holder]
    if not vacant or not holder.offered:
        raise Declined("No command is on offer to you.")
    seating.vacate(game, seat)
    seating.hand_over(game, vacant[0], holder)
    unit_seats.muster(game)
    context.take_seat(game, vacant[0])
    return f"You are the Supreme Commander of {game.title(vacant[0])}."
