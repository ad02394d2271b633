"""Stopping a game in which no person is playing."""

from albion.judge.game.ending import endings
from albion.judge.game.game import Game
from albion.reports.letters import computer as wording
from albion.reports.letters import notices
from albion.reports.letters.notices import Notice
from albion.rules.calendar import MOVEMENT

MOST_MOVES_ALONE = 20  # In a game with no last year, which might never end.


def stop_for_silence(game: Game) -> bool:
    """For a phase that is due. True if the game is paused or ended, and the phase is not run."""
    file, progress = game.file, game.progress
    most = None if game.settings.house.last_year else MOST_MOVES_ALONE
    if game.record.practice and any(not file.has_sent(seat) for seat in file.owing()):
        endings.abandon(game, wording.PRACTICE_LAPSED)
    elif file.nobody_wrote:
        if _is_a_first_miss(game):
            return False
        why = f"nobody sent orders for {game.phase_title}"
        _pause(game, why, notices.paused_for_silence(game.phase_title))
    elif game.position.phase.kind != MOVEMENT or file.a_person_wrote:
        return False
    elif (most and progress.unheard >= most) or not (progress.alone or game.people):
        progress.alone, progress.unheard = True, 0
        notice = wording.plays_alone(game.phase_title, most)
        _pause(game, "only the computer has units to order", notice)
    else:
        return False
    return True


def _is_a_first_miss(game: Game) -> bool:
    """Silence from all is a sign of lost mail. From one person among computers, it is not yet."""
    lone = len({seat.address for seat in game.people}) == 1
    return lone and not game.progress.unheard and any(seat.computer for seat in game.players)


def _pause(game: Game, why: str, notice: Notice) -> None:
    if game.record.practice:  # It has no GM to resume it.
        endings.abandon(game, wording.PRACTICE_LOST)
        return
    game.record.state = "paused"
    game.timing.paused = game.transaction.now
    game.log(f"Paused: {why}.")
    game.announce(notice)
