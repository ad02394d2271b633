"""Proposals, end-game statements, and who played."""

from collections.abc import Sequence

from albion.reports.letters.notices import Notice
from albion.reports.letters.replies.receipt import line_to_send
from albion.reports.prose import listed, printable, wrap
from albion.reports.results.text import heading, paragraphs

PAUSED_BY_VOTE = Notice(
    "The game is paused",
    "Every player has voted to stop the clock. It restarts when all send VOTE RESUME, or the GM "
    "sends RESUME.",
    True,
)
RESUMED_BY_VOTE = Notice("The game goes on", "Every player has voted to restart the clock.", True)
HOW_TO_SEND_A_STATEMENT = "To make this your end-game statement, send it under a line STATEMENT."


def matter(kind: str, powers: Sequence[str]) -> str:
    """What a proposal or a vote is for."""
    if kind == "draw":
        return f"a draw of {listed(powers) or 'all survivors'}"
    if kind == "concession":
        return f"a concession to {listed(powers)}"
    return "a pause" if kind == "pause" else "an end to the pause"


def vote_line(kind: str, powers: Sequence[str]) -> str:
    word = "CONCEDE TO" if kind == "concession" else kind.upper()
    return f"VOTE {word} {', '.join(powers)}".strip()


def proposal_line(kind: str, powers: Sequence[str]) -> str:
    word = "CONCESSION TO" if kind == "concession" else kind.upper()
    return f"PROPOSE {word} {', '.join(powers)}".strip()


def proposed(kind: str, powers: Sequence[str], *, by_gm: bool) -> Notice:
    what = matter(kind, powers)
    voters = "all the other survivors vote" if kind == "concession" else "every survivor votes"
    how = line_to_send("vote for it", vote_line(kind, powers))
    return Notice(
        f"Proposed: {what}",
        f"{'The GM' if by_gm else 'A player'} proposes {what}. It passes if {voters} for it "
        # Not on a line by itself: a refusal that repeated part of this would then be a vote.
        f"before the next move is played. {how}\n\n"
        "Votes are secret, even from the GM. If you are against it, you need send nothing. Orders "
        "are due as usual.",
        True,
    )


def still_proposed(kind: str, powers: Sequence[str]) -> str:
    return (
        f"Proposed, until the next move is played: {matter(kind, powers)}. To vote for it, send "
        f"{vote_line(kind, powers)}."
    )


def lapsed(kind: str, powers: Sequence[str]) -> str:
    return f"The proposal of {matter(kind, powers)} did not pass, and has lapsed."


def invitation(due: str, *, on_file: bool) -> str:
    earlier = " The one that you sent earlier is still on file." * on_file
    return wrap(
        "How did it look from your side? To send an end-game statement, reply with a line "
        f"STATEMENT and your text under it, by {due}. They are then sent to everybody together, "
        f"and kept in the game's public history.{earlier}"
    )


def statement_taken(due: str, text: str, *, replaced: bool) -> str:
    news = "Your statement is on file" + ", in place of your last" * replaced
    told = wrap(f"{news}. It goes to everybody on {due}, and until then you may send another:")
    return f"{told}\n\n{statement_body(text)}\n"


def statement_body(text: str) -> str:
    """Indented, so that none can pass for the judge's own words, or for another's."""
    return wrap(printable(text).strip(), "    ")


def statements(game: str, written: Sequence[tuple[str, str]]) -> str:
    each = (f"From {author}:\n\n{statement_body(text)}" for author, text in written)
    return paragraphs(heading(f"End-game statements in {game}"), *each) + "\n"


def stint(who: str, began: str, ended: str) -> str:
    """`began` is empty where it was not recorded, and `ended` for the last to hold the seat."""
    if began and began == ended:
        return f"{who}, in {began}"
    span = [f"from {began}"] * bool(began) + [f"until {ended}"] * bool(ended)
    return f"{who}, {' '.join(span)}" if span else who


def who_played(seats: Sequence[tuple[str, Sequence[str]]]) -> str:
    """The latest to hold each seat is named first."""
    lines = (
        wrap(f"{title}: {'; earlier '.join(reversed(stints))}", "", "  ") for title, stints in seats
    )
    return paragraphs(heading("Who played"), "\n".join(lines))
