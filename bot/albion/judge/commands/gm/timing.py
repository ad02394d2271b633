"""The GM's hand on the clock."""

from datetime import datetime

from albion.judge.commands.arguments import moment_in, phase_named
from albion.judge.commands.computer_orders import play_with_stand_ins
from albion.judge.commands.context import Context
from albion.judge.commands.player.set import set_setting
from albion.judge.commands.receipt import leave_the_phase
from albion.judge.commands.registry import Role, command
from albion.judge.game import computer
from albion.judge.game.ending import proposals
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.schedule import end_pause, later, move_deadline, take_stock
from albion.reading.commands import requests as r
from albion.reading.commands.times import LATE_EVENING, LONGEST, BadSize, BadTime, read_length
from albion.reports.letters import notices
from albion.reports.letters.notices import Notice
from albion.store.mail import inbox


@command(r.Process, allowed=Role.GM, running=True, divides=True)
def process(request: r.Process, context: Context, game: Game) -> str:
    """PROCESS: run the open phase now. PROCESS S1901M does so only if that is the open phase."""
    title = game.phase_title
    if request.phase and phase_named(game, request.phase) != game.position.phase:
        raise Declined(f"The open phase is {title} ({game.position.phase}). Nothing was run.")
    if context.receipt.problems:
        raise Declined("Nothing was run, since a line above it failed.")
    context.have_the_last_word(game, "clock")
    leave_the_phase(context)
    game.log(f"The GM ran {title}.")
    addresses = {seat.address for seat in (*game.players, *game.gms)}
    waiting = inbox.waiting(
        game.transaction.connection, game.record.id, addresses, context.sender.arrived
    )
    unread = "unread" in waiting.values()
    if unread or computer.is_thinking(game):
        game.record.state, game.timing.called = "playing", context.sender.arrived
        context.derail(
            "It was not done, since the phase above it has not been run yet. Send it again when "
            "you have the results."
        )
        if unread:
            return f"{title} will be run as soon as the mail that came before yours has been read."
        return f"{title} will be run in a moment, as soon as the computer has ordered."
    play_with_stand_ins(game, note="The GM had this phase run.")
    return f"{title} has been run."


def _future(text: str, context: Context, game: Game) -> datetime:
    moment = moment_in(text, context, game, game.timetable.clock or LATE_EVENING)
    if moment <= game.transaction.now:
        raise Declined(f"{game.when(moment, context.seat)} has passed. PROCESS runs the phase now.")
    return moment


def _announce(context: Context, game: Game, notice: Notice) -> str:
    game.log(f"{notice.text} {game.deadline_line(None)}")
    game.announce(notice, but=context.seat)
    take_stock(game, game.transaction.now)
    return f"{notice.subject}, and everybody has been told."


@command(r.Extend, allowed=Role.GM, running=True)
def extend(request: r.Extend, context: Context, game: Game) -> str:
    """EXTEND 2 days: put off the deadline, and tell every player."""
    try:
        delay = read_length(request.delay)
    except BadTime as error:
        raise Declined(str(error)) from None
    if not delay:
        raise Declined("That would not move the deadline. Say how long, as in EXTEND 2 days.")
    assert game.timing.deadline
    now = game.transaction.now
    # Count from now if the deadline has passed, or the new one may have passed too.
    start = max(game.timing.deadline, game.timing.paused or now)
    if start <= now + LONGEST < start + delay:
        raise Declined("That would put the deadline more than a year away. PAUSE stops the clock.")
    context.have_the_last_word(game, "clock")
    move_deadline(game, later(game.timetable, game.settings.zone, start, delay))
    return _announce(context, game, notices.EXTENDED)


@command(r.SetDeadline, allowed=Role.GM, running=True)
def set_deadline(request: r.SetDeadline, context: Context, game: Game) -> str:
    """SET DEADLINE 20 Jan 18:00: move this phase's deadline. It also ends a pause."""
    deadline = _future(request.when, context, game)
    context.have_the_last_word(game, "clock")
    move_deadline(game, deadline)
    if game.state == "paused":
        proposals.forget_the_clock(game)
    game.record.state, game.timing.paused = "playing", None
    return _announce(context, game, notices.DEADLINE_MOVED)


@command(r.SetGrace, allowed=Role.GM)
def set_grace(request: r.SetGrace, context: Context, game: Game) -> str:
    """SET GRACE 22 Jan 18:00: how long this phase waits. SET GRACE 24h: every phase."""
    try:
        read_length(request.when.lstrip("= "))
    except BadSize as error:
        raise Declined(str(error)) from None
    except BadTime:
        if not game.running or not game.timing.deadline:
            raise Declined(game.deadline_line(context.seat)) from None
    else:
        return set_setting(r.Set("", "grace", request.when), context, game)
    if game.settings.missed == "wait":
        raise Declined("This game waits for late orders however long they take.")
    ends = _future(request.when, context, game)
    if ends < game.timing.deadline:
        raise Declined("Grace cannot end before the deadline.")
    context.have_the_last_word(game, "grace")
    game.timing.grace_ends = ends
    return _announce(context, game, notices.GRACE_MOVED)


@command(r.SetStart, allowed=Role.GM, running=True)
def set_start(request: r.SetStart, context: Context, game: Game) -> str:
    """SET START 19 Jan 18:00: do not run this phase early before then."""
    start = _future(request.when, context, game)
    context.have_the_last_word(game, "start")
    game.timing.not_before = start
    return _announce(
        context, game, notices.earliest_start(game.phase_title, game.when(start, None))
    )


@command(r.Pause, allowed=Role.GM, running=True)
def pause(request: r.Pause, context: Context, game: Game) -> str:
    """PAUSE: stop the clock. Orders and press are still taken."""
    if game.state == "paused":
        raise Declined("The game is paused already.")
    context.have_the_last_word(game, "clock")
    game.record.state, game.timing.paused = "paused", game.transaction.now
    return _announce(context, game, notices.PAUSED)


@command(r.Resume, allowed=Role.GM, running=True)
def resume(request: r.Resume, context: Context, game: Game) -> str:
    """RESUME: restart the clock, with the time that was left, or a full phase if none was."""
    timing = game.timing
    if game.state != "paused" or not timing.paused or not timing.deadline:
        raise Declined("The game is not paused.")
    context.have_the_last_word(game, "clock")
    end_pause(game)
    proposals.forget_the_clock(game)
    return _announce(context, game, notices.RESUMED)
