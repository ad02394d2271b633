"""Press as its reader gets it, and why some is held."""

from collections.abc import Sequence
from textwrap import shorten
from typing import Literal

from albion.reports.prose import wrap

SIGNATURE_LEFT_OUT = "Your name, and the lines under it, were left out."
NOT_FOR_THEM = "A reply to this receipt is for the judge, and reaches no other power."
GREY_WRITER = "the writer of the grey press"
LONGEST_HISTORY = 200_000  # Characters.

PressDoubt = Literal[
    "list",
    "command",
    "judge",
    "password",
    "power",
    "aside",
    "answer",
    "both",
    "heading",
    "plans",
    "ending",
]

_DOUBTS: dict[PressDoubt, str] = {
    "list": '{cause}, but this one is a list of your own orders ("{line}").',
    "command": '{cause}, and it runs on into "{line}", which may be meant for the judge.',
    "judge": '"{line}" may be meant for the judge or the GM, and not for {readers}.',
    "plans": 'The plans under "{line}" may be meant for the judge, and not for {readers}.',
    "ending": '"{line}" may be meant to end it, but only END PRESS does, and more follows.',
    "password": "It has a line with a password, which would be left out.",
    "power": '"{line}" may begin words for somebody other than {readers}.',
    "aside": '"{line}" is in a reply to press, but outside the press that you headed.',
    "answer": 'You wrote "{line}" under the judge\'s question, so it may be meant for the judge.',
    "heading": "That heading is in the subject or within a sentence, so you may not mean it.",
    "both": "It was sent both to the judge's address and to the conversation's.",
}


def title(author: str, readers: str) -> str:
    return f"Press from {author} to {readers}" if author else f"Grey press to {readers}"


def press_text(title: str, game: str, text: str, *, reply: bool, group: str, cc: bool) -> str:
    """`group` is whom a reply to all would reach, if the reader may send one."""
    advice = ["A reply to this mail goes to its writer alone, as press."] * reply
    if group:
        how = "use Reply All, or begin" if cc else "begin"
        advice.append(f"To answer {group}, {how} your reply with a line REPLY ALL.")
    footer = f"\n-- \n{wrap(' '.join([*advice, 'It is not read as orders.']))}\n" if advice else ""
    return f"{title}, in {game}:\n\n{text}\n{footer}"


def address_name(game: str, readers: str) -> str:
    """Mail programs remember addresses, and offer them by name."""
    return f"Press to {readers} in {game}"


def within_a_conversation(readers: str) -> str:
    return (
        f"This mail is part of your conversation with {readers}, so a reply is press, unless it "
        "answers the judge's question. Send new orders in reply to a result, or to the judge's "
        "first mail."
    )


def why_held(doubt: PressDoubt, line: str, readers: str, *, reply: bool) -> str:
    cause = "A reply to press is press" if reply else "It has no END PRESS"
    return _DOUBTS[doubt].format(
        cause=cause, line=shorten(line, 60, placeholder="..."), readers=readers
    )


def earlier_press(pieces: Sequence[tuple[str, str]]) -> str:
    """From when each was written, and the text of its mail. The latest are kept."""
    kept, room = list[str](), LONGEST_HISTORY
    for when, text in reversed(pieces):
        letter = text.rpartition("\n-- \n")[0] or text
        if (room := room - len(letter)) < 0:
            break
        kept.append(f"{when}\n{letter.rstrip()}")
    opening = wrap(
        "This is the press that your seat sent and received before you took it. A reply to this "
        "mail is for the judge. To write to a power, use PRESS TO."
    )
    return "\n\n".join([opening, *reversed(kept)]) + "\n" if kept else ""
