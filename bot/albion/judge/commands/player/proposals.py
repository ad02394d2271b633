"""Putting a draw, a concession or a pause to everybody. The proposer is not named."""

from albion.judge.commands.context import Context
from albion.judge.commands.player import votes
from albion.judge.commands.registry import Role, command
from albion.judge.game.ending import proposals
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.reading.commands.endgame import ProposeConcession, ProposeDraw, ProposePause
from albion.reports.letters import endgame
from albion.rules.units import Power
from albion.store.records import Matter, Proposal


@command(ProposeDraw, allowed=Role.SEAT, running=True)
def propose_draw(request: ProposeDraw, context: Context, game: Game) -> str:
    """PROPOSE DRAW: put a draw to everybody, without your name, and vote for it. It stands
    until the next move is played. Where the game allows it, name those who are to share it."""
    return _propose(context, game, "draw", votes.sharers(game, request.powers))


@command(ProposeConcession, allowed=Role.SEAT, running=True)
def propose_concession(request: ProposeConcession, context: Context, game: Game) -> str:
    """PROPOSE CONCESSION TO France: the same, for a win by France."""
    winner = votes.conceded_to(game, request.power, "PROPOSE CONCESSION")
    return _propose(context, game, "concession", (winner,))


@command(ProposePause, allowed=Role.SEAT, running=True)
def propose_pause(request: ProposePause, context: Context, game: Game) -> str:
    """PROPOSE PAUSE: the same, for stopping the clock. PROPOSE RESUME: for restarting it."""
    return _propose(context, game, votes.clock_matter(game, request.which), ())


def _propose(context: Context, game: Game, kind: Matter, powers: tuple[Power, ...]) -> str:
    seat, progress = context.speaker, game.progress
    if seat.role not in ("player", "gm") or seat.unit:
        raise Declined("Only the GM, and those who lead a power, make proposals.")
    votes.need_to_be_in_time(context, game)
    proposal = Proposal(kind, powers, seat.id, game.transaction.now)
    same = [one for one in progress.proposals if one.kind == kind]
    is_new = all(set(one.powers) != set(powers) for one in same)
    # Each is mailed to everybody, and in a game without press a run of them could be a code.
    if is_new and seat.role != "gm" and any(one.seat == seat.id for one in same):
        raise Declined(f"You have proposed a {kind} already. Wait until the next move is played.")
    has_a_vote = seat.role == "player" and game.position.survives(seat.power)
    if has_a_vote:
        context.have_the_last_word(game, "vote", seat)
    if is_new:
        progress.proposals += (proposal,)
    vote = ""
    if has_a_vote and (kind, powers) != ("concession", (seat.power,)):
        vote = votes.cast(game, seat, kind, powers)
    if not proposals.is_open(game, kind):
        return vote  # That vote carried it.
    if not is_new:
        return f"It is proposed already. {vote}".strip()
    notice = endgame.proposed(*proposals.worded(game, proposal), by_gm=seat.role == "gm")
    game.log(f"{notice.subject}.")
    game.announce(notice, but=context.seat)
    unnamed = ", but not who made it" if seat.power else ""
    return f"Everybody has been told of the proposal{unnamed}. {vote}".strip()
