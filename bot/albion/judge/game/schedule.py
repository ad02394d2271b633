"""When deadlines fall, and when a phase is due to be run."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from albion.rules.calendar import ADJUSTMENTS, RETREATS, PhaseKind
from albion.store.records import Timing
from albion.store.settings import Settings, Timetable

if TYPE_CHECKING:
    from albion.judge.game.game import Game

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
NOON = time(12)
# A phase is run a moment after its deadline. That moment must not cost a whole day at the next.
PROMPTLY = timedelta(minutes=15)


def timetable(settings: Settings, kind: PhaseKind) -> Timetable:
    if kind == RETREATS:
        return settings.retreat
    return settings.build if kind == ADJUSTMENTS else settings.move


def later(table: Timetable, zone: str, start: datetime, length: timedelta) -> datetime:
    if table.clock is None or length % DAY:
        return start + length
    # By the calendar, so that 23:30 stays 23:30 when the clocks change.
    return (start.astimezone(ZoneInfo(zone)) + length).astimezone(UTC)


def next_deadline(
    table: Timetable, zone: str, start: datetime, absences: Sequence[tuple[datetime, datetime]] = ()
) -> datetime:
    local = ZoneInfo(zone)
    moment = later(table, zone, start, table.length)
    if table.length >= HOUR and (table.clock is None or table.length % DAY):
        # Up to a whole minute, as people write times.
        moment += (datetime.min.replace(tzinfo=UTC) - moment) % timedelta(minutes=1)
    moment = _first_allowed(table, local, moment)
    for leaves, returns in sorted(absences):
        if leaves <= moment < returns:
            moment = _first_allowed(table, local, returns)
    return moment


def _first_allowed(table: Timetable, local: ZoneInfo, earliest: datetime) -> datetime:
    here = earliest.astimezone(local)
    for days in range(9):
        day = here.date() + timedelta(days=days)
        letter = table.days[day.isoweekday() % 7]
        hour = here.time() if table.clock is None else table.clock
        if letter.islower():
            hour = max(hour, NOON)
        moment = datetime.combine(day, hour, local).astimezone(UTC)
        if letter != "-" and moment >= earliest:
            return moment
    raise ValueError("the timetable allows no day")


def fresh_deadline(game: "Game", length: timedelta | None = None) -> datetime:
    """A full length from now, however long the judge has been down."""
    table = replace(game.timetable, length=length) if length else game.timetable
    start, last = game.transaction.now, game.timing.deadline
    if game.timetable.clock is not None and last and last <= start <= last + PROMPTLY:
        start = last
    absences = [
        absence
        for seat in game.seats
        if seat.holder
        and (seat.role == "gm" or (seat.power and game.position.survives(seat.power)))
        for absence in seat.holder.absences
    ]
    return next_deadline(table, game.settings.zone, start, absences)


def start_clock(game: "Game", deadline: datetime | None = None) -> None:
    deadline = deadline or fresh_deadline(game)
    game.progress.timing = Timing(not_before=game.transaction.now + game.timetable.minimum)
    move_deadline(game, deadline)
    game.record.state = "playing"


def move_deadline(game: "Game", deadline: datetime) -> None:
    timing, now = game.timing, game.transaction.now
    if timing.grace_ends and timing.deadline:
        timing.grace_ends += deadline - timing.deadline
    timing.deadline = deadline
    timing.overdue = timing.held = False
    # In a short phase, half-way: nobody wants reminding of what they have just been told.
    notice = min(game.settings.reminder, (deadline - now) / 2)
    timing.remind_at = deadline - notice if notice > timedelta(0) else None


def take_stock(game: "Game", as_of: datetime) -> None:
    """Note whether all the orders are in."""
    file = game.file
    if game.progress.with_next and as_of < (game.timing.deadline or as_of):
        all_in = not any(map(file.owes_now, game.players))
    else:
        all_in = not file.nobody_wrote and not any(map(file.owes, game.players))
    game.timing.all_in = (game.timing.all_in or as_of) if all_in else None


def due_at(game: "Game") -> datetime | None:
    """When the phase is to be run, as things stand. None while it waits for the late."""
    timing = game.timing
    if timing.called:
        return timing.called
    if not timing.all_in or not timing.deadline:
        return game.closes
    on_time = max(timing.deadline, timing.all_in)
    if not _may_run_early(game):
        return on_time
    early = max(timing.all_in + game.timetable.delay, timing.not_before or timing.all_in)
    return min(early, on_time)


def _may_run_early(game: "Game") -> bool:
    seats = [seat for seat in game.players if seat.turn.wait or seat.turn.unsure]
    if game.progress.with_next:  # Only the retreats are run, for an interim report.
        return not any(game.position.dislodged_of(seat.power) for seat in seats)
    if any(seat.turn.wait for seat in game.gms):
        return False
    awaited = (seat for seat in seats if game.file.awaited(seat))
    return game.settings.early and not any(game.position.survives(seat.power) for seat in awaited)


def end_pause(game: "Game") -> None:
    """With the time that was left, or a full phase if none was."""
    timing = game.timing
    assert timing.deadline
    assert timing.paused
    if timing.deadline > timing.paused:
        move_deadline(game, fresh_deadline(game, timing.deadline - timing.paused))
    else:
        move_deadline(game, fresh_deadline(game))
    game.record.state, timing.paused = "playing", None
