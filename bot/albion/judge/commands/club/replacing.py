"""Giving away the seats of those who miss too many moves, or the roll call."""

from collections.abc import Sequence

from albion.judge.commands.club import waiting_list
from albion.judge.game.game import Game
from albion.judge.game.schedule import fresh_deadline, move_deadline, take_stock
from albion.judge.game.seats import seating
from albion.judge.people import attendance, roll_call
from albion.reports.letters import people as wording
from albion.rules.view.questions import may_know_who_is_late
from albion.store.club.attendance import MISSES, last_move
from albion.store.records import Seat


def replace_the_unreliable(game: Game, since: int) -> None:
    """After phases have been run, of which the first had the id `since`."""
    if not (limit := game.settings.replace_after) or not game.running:
        return
    phase_id, marks = last_move(game.transaction.connection, game.record.id)
    if not phase_id or phase_id < since:
        return
    for seat, missed in attendance.times_marked(game, *MISSES):
        last = marks.get(seat.name)
        if not last or last.mark not in MISSES or not game.position.survives(seat.power):
            continue
        if missed < limit:
            game.tell([seat], wording.move_missed(game.title(seat), missed, limit))
        else:
            attendance.mark_leaving(game, seat)
            _give_away(game, seat, wording.missed_too_many(missed))
    take_stock(game, game.transaction.now)


def close_roll_call(game: Game) -> None:
    timing, silent = game.timing, roll_call.silent(game)
    assert timing.roll_call and timing.deadline
    was_down = attendance.was_deaf_at(game, timing.roll_call)
    timing.roll_call = None
    if not silent:
        return
    unfair = was_down or not all(attendance.has_been_told(game, seat) for seat in silent)
    if unfair and not timing.called_again:
        timing.called_again = True
        _put_off(game)
    elif len(silent) == len(game.people):
        game.log(wording.NOBODY_ANSWERED.text)
        game.tell(game.gms, wording.NOBODY_ANSWERED)
        return
    else:
        _put_off(game, but=silent)  # First, so that the newcomers are given the new deadline.
        for seat in silent:
            _give_away(game, seat, wording.DID_NOT_ANSWER)
    roll_call.call(game, [seat for seat in silent if seat.holder])
    take_stock(game, game.transaction.now)


def _put_off(game: Game, but: Sequence[Seat] = ()) -> None:
    if game.timing.deadline and (fresh := fresh_deadline(game)) > game.timing.deadline:
        move_deadline(game, fresh)
        game.log(f"{wording.FIRST_MOVE_PUT_OFF.text} {game.deadline_line(None)}")
        told = (s for s in game.seats if s.role in ("player", "gm", "observer") and s not in but)
        game.tell(told, wording.FIRST_MOVE_PUT_OFF)


def _give_away(game: Game, seat: Seat, why: str) -> None:
    title = game.title(seat)
    news = wording.seat_taken_from(title, seat.address, why)
    game.log(news.text)
    game.tell([seat], wording.seat_lost(game.name, title, why))
    game.tell((gm for gm in game.gms if may_know_who_is_late(game.variant, game.viewer(gm))), news)
    game.progress.ejected += (seat.address,)
    seating.vacate(game, seat)
    if seating.fill_from_standbys(game, seat):
        return
    if address := waiting_list.substitute(game, seat):
        seating.hand_over(game, seat, seating.newcomer(game, address))
    else:
        seating.hand_to_computer(game, seat)
