"""What a GM's STATUS says of attendance."""

from typing import TYPE_CHECKING

from albion.judge.people import attendance, roll_call
from albion.reports.letters import people as wording
from albion.rules.view.questions import may_know_who_is_late
from albion.store.club.attendance import MISSES
from albion.store.records import Seat

if TYPE_CHECKING:
    from albion.judge.game.game import Game


def attendance_for(game: "Game", gm: Seat) -> list[str]:
    if game.running and not may_know_who_is_late(game.variant, game.viewer(gm)):
        return []
    if game.running and (closes := game.timing.roll_call):
        titles = [game.title(seat) for seat in roll_call.silent(game)]
        return [wording.yet_to_answer(titles, game.when(closes, gm))]
    if not game.progress.played or game.record.practice:
        return []
    missed = [(game.title(seat), n) for seat, n in attendance.times_marked(game, *MISSES)]
    excused = [(game.title(seat), n) for seat, n in attendance.times_marked(game, "excused")]
    return [wording.misses_text(missed, excused)]
