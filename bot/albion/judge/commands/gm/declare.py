"""Ending a game by the GM's word."""

from albion.judge.commands.context import Context
from albion.judge.commands.player.votes import surviving
from albion.judge.commands.registry import Role, command
from albion.judge.game.ending import endings
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.run_phase import open_phase
from albion.judge.game.seats.seating import power_named
from albion.reading.commands import requests as r
from albion.rules.position import Ending
from albion.rules.start import opening


@command(r.DeclareDraw, allowed=Role.GM, strong=True, running=True)
def declare_draw(request: r.DeclareDraw, context: Context, game: Game) -> str:
    """DECLARE DRAW: end the game in a draw of all survivors, or of those whom you name."""
    return _end(game, Ending("draw", surviving(game, request.powers) or endings.survivors(game)))


@command(r.DeclareWinner, allowed=Role.GM, strong=True, running=True)
def declare_winner(request: r.DeclareWinner, context: Context, game: Game) -> str:
    """DECLARE WINNER France: end the game as conceded."""
    return _end(game, Ending("concession", surviving(game, power_named(game, request.power))))


@command(r.EndGame, allowed=Role.GM, strong=True)
def end_game(request: r.EndGame, context: Context, game: Game) -> str:
    """END GAME: abandon it, with no result."""
    if game.state == "finished":
        raise Declined("The game is over.")
    if game.state == "forming":
        # So that every game that is over has a position to show.
        open_phase(game, opening(game.variant))
    return _end(game, endings.ABANDONED)


def _end(game: Game, ending: Ending) -> str:
    game.log("The GM ended the game.")
    endings.finish(game, ending)
    return "Everybody has been sent the summary."
