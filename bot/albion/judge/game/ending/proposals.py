"""Proposals. One is public, and stands, as votes do, until the next move is played."""

from collections.abc import Sequence

from albion.judge.game.game import Game
from albion.reports.letters import endgame
from albion.store.records import Proposal


def worded(game: Game, proposal: Proposal) -> tuple[str, list[str]]:
    return proposal.kind, [game.variant.board.power_name(power) for power in proposal.powers]


def open_now(game: Game) -> list[Proposal]:
    """Without those that a pause, or a power's fall, has made pointless."""
    moot = "pause" if game.state == "paused" else "resume"
    return [
        one
        for one in game.progress.proposals
        if one.kind != moot and (one.kind != "concession" or game.position.survives(*one.powers))
    ]


def is_open(game: Game, kind: str) -> bool:
    return any(one.kind == kind for one in game.progress.proposals)


def forget_the_clock(game: Game) -> None:
    """It has been stopped or restarted, which settles every proposal and vote about it."""
    standing = game.progress.proposals
    game.progress.proposals = tuple(one for one in standing if one.kind not in ("pause", "resume"))
    for seat in game.players:
        seat.turn.clock = ""


def news(game: Game, earlier: Sequence[Proposal] = ()) -> list[str]:
    """Which proposals stand, and which of the `earlier` ones do not."""
    if not game.running:
        return []
    standing = open_now(game)
    return [
        *(endgame.lapsed(*worded(game, one)) for one in earlier if one not in standing),
        *(endgame.still_proposed(*worded(game, one)) for one in standing),
    ]
