"""A game's scores, from its history."""

from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.history import standing_phases
from albion.reports.prose import wrap
from albion.reports.results.scores import all_scores_text, scores_text
from albion.reports.results.standing import ending_text
from albion.rules import scoring
from albion.rules.units import Power


def scores_of(game: Game, system: str) -> dict[Power, float]:
    """For each power that is played. A running or abandoned game is scored as it stands.

    The scores tell of the whole board: the caller decides who may see them.
    """
    return scoring.score(result_of(game), system_named(system))


def score_sheet(game: Game, system: str = "") -> str:
    """For a reader: under one system, or else under each of the usual ones."""
    result = result_of(game)
    if system:
        sheet = scores_text(game.variant, result, system_named(system))
    else:
        sheet = all_scores_text(game.variant, result)
    verdict = ending_text(game.variant, game.position)
    return f"{sheet}\n\n{wrap(verdict or f'As if the game were drawn in {game.phase_title}.')}"


def result_of(game: Game) -> scoring.Result:
    if game.state == "forming":
        raise Declined("The game has not started.")
    earlier = [phase.position for phase in standing_phases(game)[:-1]]
    return scoring.result_of(game.variant, [*earlier, game.position])


def system_named(text: str) -> str:
    try:
        return scoring.system_named(text)
    except ValueError as error:
        raise Declined(f'There is no scoring system called "{text}". {error}') from None
