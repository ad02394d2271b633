"""Secret votes to end or pause the game. Nobody learns of one unless it passes."""

import re

from albion.judge.commands.context import Context
from albion.judge.commands.player.press_audience import powers_named
from albion.judge.commands.registry import Role, command
from albion.judge.game.ending import endings, proposals
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.schedule import end_pause, take_stock
from albion.judge.game.seats.seating import need_played, power_named
from albion.reading.commands.endgame import VotePause, VoteYes
from albion.reading.commands.requests import VoteConcede, VoteDraw, VoteNo
from albion.reports.letters import endgame
from albion.reports.prose import listed
from albion.rules.calendar import MOVEMENT
from albion.rules.units import Power
from albion.store.records import Matter, Seat

_NO_NAMES = re.compile(r"(?i)^(of|between|among|amongst)\s+|\ball survivors$")


@command(VoteDraw, allowed=Role.PLAYER, running=True)
def vote_draw(request: VoteDraw, context: Context, game: Game) -> str:
    """VOTE DRAW: the game ends when every survivor has voted so. Where the game allows it, name
    those who are to share the draw."""
    seat = _voter(context, game)
    if request.no or request.powers.upper() == "NO":
        seat.turn.draw = None
        return "You are not voting for a draw."
    powers = sharers(game, request.powers if request.powers.upper() != "YES" else "")
    return cast(game, seat, "draw", powers)


@command(VoteConcede, allowed=Role.PLAYER, running=True)
def vote_concede(request: VoteConcede, context: Context, game: Game) -> str:
    """VOTE CONCEDE TO France: France wins when all the other survivors have voted so."""
    seat = _voter(context, game)
    if request.no:
        seat.turn.concede = ""
        return "You are not voting to concede."
    return cast(game, seat, "concession", (conceded_to(game, request.power, "VOTE CONCEDE"),))


@command(VotePause, allowed=Role.PLAYER, running=True)
def vote_pause(request: VotePause, context: Context, game: Game) -> str:
    """VOTE PAUSE: the clock stops when every survivor has voted so. VOTE RESUME restarts it in the
    same way."""
    seat = _voter(context, game)
    if request.no:
        seat.turn.clock = ""
        return f"You are not voting to {request.which.lower()}."
    return cast(game, seat, clock_matter(game, request.which), ())


@command(VoteYes, allowed=Role.PLAYER, running=True)
def vote_yes(request: VoteYes, context: Context, game: Game) -> str:
    """VOTE YES: vote for what has been proposed."""
    seat, standing = _voter(context, game), proposals.open_now(game)
    if not standing:
        raise Declined(
            "Nothing is proposed at present. PROPOSE DRAW would put a draw to everybody."
        )
    # An answer to an older mail may be meant for a proposal that has lapsed.
    seen = context.sender.answers_mail_of or context.sender.arrived
    if len(standing) > 1 or seen < standing[0].made:
        lines = (endgame.vote_line(*proposals.worded(game, one)) for one in standing)
        raise Declined(f"Say what you vote for: send {listed(lines, 'or')}.")
    return cast(game, seat, standing[0].kind, standing[0].powers)


@command(VoteNo, allowed=Role.PLAYER, running=True)
def vote_no(request: VoteNo, context: Context, game: Game) -> str:
    """VOTE NO: take back your votes."""
    context.have_the_last_word(game, "vote", context.speaker)
    turn = context.speaker.turn
    clock = f", nor to {turn.clock}" if turn.clock else ""
    turn.draw, turn.concede, turn.clock = None, "", ""
    return f"You are voting for neither a draw nor a concession{clock}."


def sharers(game: Game, words: str) -> tuple[Power, ...]:
    """Those who are to share a draw. None stands for all survivors."""
    powers = surviving(game, _NO_NAMES.sub("", words))
    if game.settings.draws == "nodias":
        return powers
    if powers and set(powers) != set(endings.survivors(game)):
        raise Declined("In this game a draw includes all survivors. Send it without the names.")
    return ()


def conceded_to(game: Game, words: str, command: str) -> Power:
    if not words:
        raise Declined(f"Say to whom, as in {command} TO France.")
    winner = power_named(game, words)
    surviving(game, winner)
    return winner


def clock_matter(game: Game, word: str) -> Matter:
    paused = game.state == "paused"
    if word == "PAUSE":
        if paused:
            raise Declined("The game is paused already.")
        if game.record.practice:
            raise Declined("A practice game cannot be paused.")
        return "pause"
    if not paused:
        raise Declined("The game is not paused.")
    if game.timing.voted_pause != game.timing.paused:
        raise Declined("The players did not vote for this pause, so only the GM can end it.")
    return "resume"


def surviving(game: Game, words: str) -> tuple[Power, ...]:
    powers = powers_named(game, words)
    for power in powers:
        need_played(game, power)
        if not game.position.survives(power):
            raise Declined(f"{game.variant.board.power_name(power)} is out of the game.")
    return powers


def need_to_be_in_time(context: Context, game: Game) -> None:
    if (closes := game.closes) and context.sender.arrived > closes and not context.is_gm:
        raise Declined(f"It came after the deadline for {game.phase_title}, so does not count.")


def _voter(context: Context, game: Game) -> Seat:
    seat = context.speaker
    need_to_be_in_time(context, game)
    if seat.unit:
        raise Declined("Only Supreme Commanders vote.")
    if not game.position.survives(seat.power):
        raise Declined("Only survivors vote.")
    context.have_the_last_word(game, "vote", seat)
    return seat


def cast(game: Game, seat: Seat, kind: Matter, powers: tuple[Power, ...]) -> str:
    """Record a vote, act on it if it is the last that was needed, and say what came of it."""
    names = [game.variant.board.power_name(power) for power in powers]
    vote = f"You vote for {endgame.matter(kind, names)}."
    if kind == "draw":
        seat.turn.draw = powers
    elif kind == "concession":
        seat.turn.concede, vote = powers[0], f"You vote to concede to {names[0]}."
    else:
        seat.turn.clock = kind
    if _end_the_game(game) or _stop_or_restart_the_clock(game, kind):
        return f"{vote} So has everybody else."
    moving = game.position.phase.kind == MOVEMENT
    term = "lapses with this phase" if moving else "stands until the next move is played"
    vote = f"{vote} Your vote is secret, and {term}."
    if proposals.is_open(game, kind):
        return vote
    return f"{vote} To ask the others for theirs, send {endgame.proposal_line(kind, names)}."


def _end_the_game(game: Game) -> bool:
    if ending := endings.count_votes(game):
        endings.finish(game, ending)
    return ending is not None


def _stop_or_restart_the_clock(game: Game, kind: Matter) -> bool:
    # An empty seat cannot agree to a draw, but is no reason to keep the clock as it is.
    voters = [seat for seat in endings.those_with_a_vote(game) if seat.holder]
    if not voters or any(seat.turn.clock != kind for seat in voters):
        return False
    proposals.forget_the_clock(game)
    if kind == "pause":
        game.record.state = "paused"
        game.timing.paused = game.timing.voted_pause = game.transaction.now
    else:
        end_pause(game)
    notice = endgame.PAUSED_BY_VOTE if kind == "pause" else endgame.RESUMED_BY_VOTE
    game.log(notice.text)
    game.announce(notice)
    take_stock(game, game.transaction.now)
    return True
