"""What people are told about the computer player."""

from collections.abc import Sequence

from albion.reports.letters.notices import Notice
from albion.reports.prose import listed

NAME = "the computer"
FOLLOWS_AT_ONCE = "Only the computer has anything to send, so the next report follows at once."
PRACTICE = (
    "This is a private practice game, which counts for nothing. Each phase is run as soon as you "
    "have ordered all your units, or sent READY. OPTIONS shows what they can do. RESIGN ends the "
    "game, and so does sending nothing by a deadline."
)
PRACTICE_WAITS = "The phase will be run when you have sent the rest of your orders, or READY."
PRACTICE_LAPSED = "No orders came by the deadline. Send PRACTICE for another game."
PRACTICE_LOST = "You are out of the game. Send PRACTICE for another."


def plays(seats: Sequence[str]) -> list[str]:
    return [f"The computer plays {listed(seats)}."] if seats else []


def stood_in(seats: Sequence[str], phase: str) -> list[str]:
    whom = "it" if len(seats) == 1 else "them"
    text = f"{listed(seats)} sent no orders for {phase}, so the computer ordered for {whom}."
    return [text] if seats else []


def has_taken(seat: str) -> Notice:
    news = f"The computer now plays {seat}"
    return Notice(news, f"{news}.")


def reads_no_press(seats: Sequence[str], *, first_time: bool) -> str:
    if not first_time:
        return f"Your press was not sent to {listed(seats)}, which the computer plays."
    return (
        f"The computer plays {listed(seats)}. It does not negotiate, so your press was not sent "
        "to it. It accepts any draw that all the people vote for."
    )


def plays_alone(phase: str, moves: int | None) -> Notice:
    how_long = f"for {moves} moves" if moves else "to the end"
    return Notice(
        "The game is paused",
        f"Only the computer has units to order in {phase}, so the game is paused. The GM can give "
        "a seat to a person with REPLACE, end the game with DECLARE DRAW or END GAME, or send "
        f"RESUME to let the computer play on {how_long}.",
    )


def failed(phase: str) -> Notice:
    return Notice(
        f"The computer could not order for {phase}",
        f"The computer has tried and failed to work out some of its orders for {phase}. "
        "The phase will be run without them, unless you enter some with ORDERS FOR. Whoever runs "
        "the judge will find the fault in its log.",
    )
