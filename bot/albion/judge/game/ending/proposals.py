"""Proposals. One is public, and keeps the votes of its kind alive until the next move is played."""

from collections.abc import Sequence

from albion.judge.game.game import Game
from albion.reports.letters import endgame
from albion.store.records import Proposal, Seat, SeatIntent


def worded(game: Game, proposal: Proposal) -> tuple[str, list[str]]:
    return proposal.kind, [game.variant.board.power_name(power) for power in proposal.powers]


def open_now(game: Game) -> list[Proposal]:
    """Without those that the GM, or a power's fall, has made pointless."""
    moot = "pause" if game.state == "paused" else "resume"
    return [
        one
        for one in game.progress.proposals
        if one.kind != moot and (one.kind != "concession" or game.position.survives(*one.powers))
    ]


def is_open(game: Game, kind: str) -> bool:
    return any(one.kind == kind for one in game.progress.proposals)


def withdraw(game: Game, *kinds: str) -> None:
    game.progress.proposals = tuple(one for one in game.progress.proposals if one.kind not in kinds)


def lasting_votes(game: Game, seat: Seat) -> SeatIntent:
    """What the seat takes with it into the next phase."""
    turn = seat.turn
    return SeatIntent(
        draw=turn.draw if is_open(game, "draw") else None,
        concede=turn.concede if is_open(game, "concession") else "",
        clock=turn.clock if is_open(game, turn.clock) else "",
    )


def news(game: Game, earlier: Sequence[Proposal] = ()) -> list[str]:
    """Which proposals stand, and which of the `earlier` ones do not."""
    if not game.running:
        return []
    standing = open_now(game)
    return [
        *(endgame.lapsed(*worded(game, one)) for one in earlier if one not in standing),
        *(endgame.still_proposed(*worded(game, one)) for one in standing),
    ]
