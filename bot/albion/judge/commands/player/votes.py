"""Secret votes to end the game. Nobody learns of one unless it passes."""

from albion.judge.commands.context import Context
from albion.judge.commands.player.press_audience import powers_named
from albion.judge.commands.registry import Role, command
from albion.judge.game import endings
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.seating import need_played, power_named
from albion.reading.commands.requests import VoteConcede, VoteDraw, VoteNo
from albion.reports.prose import listed
from albion.rules.units import Power
from albion.store.records import Seat

_SECRET = "Your vote is secret, and lapses with this phase."


@command(VoteDraw, allowed=Role.PLAYER, running=True)
def vote_draw(request: VoteDraw, context: Context, game: Game) -> str:
    """VOTE DRAW: the game ends when every survivor has voted so in one phase. Where the game
    allows it, name those who are to share the draw."""
    seat = _voter(context, game)
    if request.no or request.powers.upper() == "NO":
        seat.turn.draw = None
        return "You are not voting for a draw."
    powers = surviving(game, request.powers if request.powers.upper() != "YES" else "")
    if powers and game.settings.draws == "dias" and set(powers) != set(endings.survivors(game)):
        raise Declined("In this game a draw includes all survivors. Send VOTE DRAW alone.")
    seat.turn.draw = powers
    among = listed([game.variant.board.power_name(power) for power in powers]) or "all survivors"
    return _count(game, f"You vote for a draw of {among}.")


@command(VoteConcede, allowed=Role.PLAYER, running=True)
def vote_concede(request: VoteConcede, context: Context, game: Game) -> str:
    """VOTE CONCEDE TO France: France wins when all the other survivors have voted so."""
    seat = _voter(context, game)
    if request.no:
        seat.turn.concede = ""
        return "You are not voting to concede."
    if not request.power:
        raise Declined("Say to whom, as in VOTE CONCEDE TO France.")
    winner = power_named(game, request.power)
    surviving(game, winner)
    seat.turn.concede = winner
    return _count(game, f"You vote to concede to {game.variant.board.power_name(winner)}.")


@command(VoteNo, allowed=Role.PLAYER, running=True)
def vote_no(request: VoteNo, context: Context, game: Game) -> str:
    """VOTE NO: take back your votes."""
    context.have_the_last_word(game, "vote", context.speaker)
    context.speaker.turn.draw, context.speaker.turn.concede = None, ""
    return "You are voting for neither a draw nor a concession."


def surviving(game: Game, words: str) -> tuple[Power, ...]:
    powers = powers_named(game, words)
    for power in powers:
        need_played(game, power)
        if not game.position.survives(power):
            raise Declined(f"{game.variant.board.power_name(power)} is out of the game.")
    return powers


def _voter(context: Context, game: Game) -> Seat:
    seat = context.speaker
    if (closes := game.closes) and context.sender.arrived > closes and not context.is_gm:
        raise Declined(f"It came after the deadline for {game.phase_title}, so does not count.")
    if seat.unit:
        raise Declined("Only Supreme Commanders vote.")
    if not game.position.survives(seat.power):
        raise Declined("Only survivors vote.")
    context.have_the_last_word(game, "vote", seat)
    return seat


def _count(game: Game, vote: str) -> str:
    if ending := endings.count_votes(game):
        endings.finish(game, ending)
        return f"{vote} So has everybody else."
    return f"{vote} {_SECRET}"
