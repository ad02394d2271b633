"""Marking whose moves came on time, and who walked out."""

from datetime import datetime
from typing import TYPE_CHECKING

from albion.rules.orders.submission import Cancel
from albion.same_address import plain_address
from albion.store.club import attendance, people
from albion.store.club.attendance import Mark
from albion.store.records import Seat, Sent

if TYPE_CHECKING:
    from albion.judge.game.game import Game


def mark_move(game: "Game", due: datetime | None) -> None:
    """As the open move is played. `due` is when the judge would run it, left to itself."""
    if game.record.practice:
        return
    by_the_clock = due is not None and due <= game.transaction.now and not game.timing.called
    time_is_up = by_the_clock or _grace_is_over(game)
    marks = [
        (seat.name, plain_address(seat.address) or None, _mark(game, seat, time_is_up))
        for seat in game.players
        if game.position.survives(seat.power)
    ]
    attendance.add(game.transaction.connection, game.record.id, game.phase.id, marks)
    if playing := [who for _, who, mark in marks if who and mark in ("on time", "late")]:
        attendance.came_back(game.transaction.connection, game.record.id, playing)


def _grace_is_over(game: "Game") -> bool:
    return game.grace_ends <= (game.timing.called or game.transaction.now)


def _sent(game: "Game", seat: Seat) -> list[Sent]:
    """The orders that a person has given for it."""
    sent = (one for one in game.file.sent_by(seat) if one.source not in ("computer", "stand-in"))
    return [one for one in sent if one.source != "gm" or one.entries != (Cancel(),)]


def _mark(game: "Game", seat: Seat, time_is_up: bool) -> Mark:
    deadline = game.timing.deadline
    if not seat.holder or not deadline:
        return "excused"
    sent = _sent(game, seat)
    # The GM may type in at leisure what was phoned in time.
    if any(one.given <= deadline or one.source == "gm" for one in sent):
        return "on time"
    if sent:
        return "late" if _had_a_chance(game, seat) else "excused"
    if seat.turn.ready:
        return "on time"
    if not (time_is_up and _had_a_chance(game, seat)):
        return "excused"
    # Or any GM could spoil anybody's record, by entering them in a game.
    return "unanswered" if seat.holder.unasked and not seat.holder.hour_began else "missed"


def _had_a_chance(game: "Game", seat: Seat) -> bool:
    timing = game.timing
    if game.state != "playing" or timing.paused or was_deaf_at(game, timing.deadline):
        return False
    return game.file.counts(seat) and game.file.has_choices(seat) and has_been_told(game, seat)


def was_deaf_at(game: "Game", moment: datetime | None) -> bool:
    """Whether mail that was sent in time for it may have found the listener stopped."""
    return bool(moment and game.timing.unwatched and moment <= game.timing.unwatched)


def has_been_told(game: "Game", seat: Seat) -> bool:
    connection = game.transaction.connection
    return not attendance.has_had_no_mail(connection, seat.id, seat.address, game.phase.id)


def mark_leaving(game: "Game", seat: Seat, *, resigns: bool = False) -> None:
    """Before the seat is emptied. To be put out while sending orders is not to abandon a game."""
    if not (seat.power and seat.holder and game.running and game.position.survives(seat.power)):
        return
    connection = game.transaction.connection
    phase_id, marks = attendance.last_move(connection, game.record.id)
    last, person = marks.get(seat.name), people.everybody(connection).at(seat.address)
    theirs = last.mark if last and last.address in person else None
    if resigns and seat.holder.unasked and theirs in (None, "unanswered", "excused"):
        return  # They are only declining the seat.
    if theirs and resigns:
        cause = None
    elif theirs == "missed" and not _sent(game, seat):
        cause = phase_id  # If that move is taken back, so is this.
    elif not game.record.practice and _mark(game, seat, _grace_is_over(game)) == "missed":
        cause = None
    else:
        return
    leaving = seat.name, plain_address(seat.address)
    attendance.add(connection, game.record.id, cause, [(*leaving, "abandoned")])


def times_marked(game: "Game", *marks: Mark) -> list[tuple[Seat, int]]:
    """Each seat whose present holder has had these marks in it, and how often."""
    connection = game.transaction.connection
    tallies = attendance.tallies(connection, game_id=game.record.id)
    if not (found := [one for one in tallies if one.mark in marks]):
        return []
    at = people.everybody(connection).at
    counts = (
        (
            seat,
            sum(t.times for t in found if t.seat == seat.name and t.address in at(seat.address)),
        )
        for seat in game.players
    )
    return [(seat, count) for seat, count in counts if count]
