"""A receipt: what changed, what needs mending, what was done, what is on file, and the deadline."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from msgspec import Struct

from albion.reports.prose import counted, listed, wrap

LONGEST_REPLY = 300_000  # Characters of answers.
MOST_PROBLEMS = 60
MOST_REMARKS = 12
MOST_TIPS = 4
_COURTESY = 3  # A remark of no more words than this was not written to be read by anybody.

ORDERS_FROM_PRESS = "Your orders"  # The subject of their receipt.
TOO_MUCH_WORK = (
    "It is past the limit on how much work one mail may take, so nothing in it was done, and your "
    "earlier orders stand. Please send less at a time."
)
SEE_LIST = " LIST names the games."
PRESS_IN_A_SENTENCE = (
    "Your mail speaks of press in the middle of a sentence, and that sends none. To send press, "
    "begin a paragraph with PRESS TO and a power."
)
NO_SUCH_SEAT = (
    "Nothing was done, since your address holds no such seat. A player must write from the "
    "address that the GM registered. Send HELP to learn how to join a game."
)


class Orders(Struct, frozen=True):
    """What a receipt says of one seat's orders."""

    whose: str  # Empty if they are the reader's own.
    changes: list[str] | None  # None if no text was read for orders.
    problems: list[str]
    unfiled: list[str]
    offered: list[str]  # What a reply of YES would file.
    letter_to: str | None  # If the mail seems to be press: the power that it addresses, or "".
    on_file: str
    notes: list[str]

    def named(self, lines: Sequence[str]) -> list[str]:
        return [f"{self.whose}: {line}" if self.whose else line for line in lines]


def receipt_text(
    problems: Sequence[str],
    answers: Sequence[str],
    orders: Sequence[Orders],
    remarks: Sequence[str],
    tips: Sequence[str],
    role: str,
    closing: Sequence[str],
) -> str:
    """`role` is the reader's, or empty for someone with no seat."""
    problems = [*problems, *(line for one in orders for line in one.named(one.problems))]
    paragraphs = []
    if changes := [line for one in orders for line in one.named(one.changes or ())]:
        paragraphs.append("What changed:\n" + "\n".join(wrap(line, "  ") for line in changes))
    elif any(one.changes is not None for one in orders):
        paragraphs.append("No order was changed.")
    elif not (problems or answers or orders):
        paragraphs.append("Nothing in your mail was a command, so nothing was done.")
        tips = tips or ["HELP lists the commands."]
    paragraphs += _bullets("Please look at this:", problems)
    for one in orders:
        paragraphs += _left_open(one)
    paragraphs += map(wrap, list(dict.fromkeys(tips))[:MOST_TIPS])
    paragraphs += answers
    for one in orders:
        paragraphs += [one.on_file, *_bullets("Notes:", one.notes)]
    paragraphs += _unread_talk([text.strip() for text in remarks if text.strip()], role)
    paragraphs += map(wrap, closing)
    return "\n\n".join(paragraph.rstrip() for paragraph in paragraphs if paragraph) + "\n"


def _bullets(title: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        shown = list(dict.fromkeys(items))
        if len(shown) > MOST_PROBLEMS:
            shown[MOST_PROBLEMS:] = [f"And {len(shown) - MOST_PROBLEMS} more."]
        yield title
        yield "\n".join("* " + wrap(item, "  ")[2:] for item in shown)


def _left_open(orders: Orders) -> Iterator[str]:
    if orders.letter_to is not None and not orders.whose:
        power = orders.letter_to
        yield wrap(
            f"This reads like a letter to {power or 'another power'}, but it has reached nobody. "
            f'To send it, put a line "PRESS TO {power or "(a power)"}" above it, and "END PRESS" '
            "below."
        )
    yield from _bullets("Not filed:", orders.named(orders.unfiled))
    if orders.offered:
        whose = f" for {orders.whose}" if orders.whose else ""
        yield wrap(f"Do you want {listed(orders.offered)}{whose}? If so, just reply YES.")


def _unread_talk(remarks: Sequence[str], role: str) -> Iterator[str]:
    # A stranger's address may be forged, so what it wrote is not sent back.
    if remarks and role:
        shown = [f'  "{shorten(text[:200], 66, placeholder="...")}"' for text in remarks]
        if len(shown) > MOST_REMARKS:
            shown[MOST_REMARKS:] = [f"  and {counted(len(shown) - MOST_REMARKS, 'more line')}"]
        yield "Taken as remarks, not as orders:\n" + "\n".join(shown)
    if any(len(text.split()) > _COURTESY or text.endswith("?") for text in remarks):
        how = {
            "": "",
            "gm": " To write to the players, begin with a line PRESS TO and a power, or ALL.",
        }.get(role, " To write to the GM, begin with a line PRESS TO GM, or name a power there.")
        yield wrap(f"The judge is a program, and no person reads what you write to it.{how}")


def your_mail_came(when: str) -> str:
    return f"Your mail came on {when}."


def subject_of_a_reply(subject: str, game: str) -> str:
    subject = subject or (f"[{game}] Your mail" if game else "Your mail")
    return subject if subject[:3].lower() == "re:" else f"Re: {subject}"


def declined(typed: str, why: str) -> str:
    return f'"{typed[:80]}": {why}' if typed else why


def declined_without_quoting(command: str, why: str) -> str:
    """For an address that may be forged. A refusal has its sender's words only between quotes."""
    before, quote, rest = why.partition('"')
    plain = before + "that" + rest.rpartition('"')[2] if quote else why
    return f"{command}: {plain[0].upper()}{plain[1:]}"


def cut_short(answer: str, room: int) -> str:
    if len(answer) <= room:
        return answer
    note = (
        f"The rest is left out, since a reply has at most {LONGEST_REPLY:,} characters. To see one "
        "phase, send HISTORY and its name."
    )
    return answer[: max(room, 0)].rpartition("\n")[0] + f"\n\n{wrap(note)}"


def line_to_send(wish: str, line: str) -> str:
    return f'To {wish}, send "{line}" on a line of its own.'


def command_in_a_sentence(line: str) -> str:
    return (
        f'"{line[:80]}" is part of a sentence, so it was not taken as a command. If it is one, '
        f"send it {'by itself' if line[:2].isupper() else 'in capitals'}."
    )


def not_read(why: str) -> str:
    return f"Your mail was not read. {why}"


def too_many_commands(most: int) -> str:
    return f"A mail may hold at most {most} commands."


def too_many_mails(most: int, until: str) -> str:
    return (
        f"Your mail was not read: a seat may send at most {most} mails an hour. No more will be "
        f"read until {until}. Your earlier orders stand."
    )


def no_more_today(*, seated: bool) -> str:
    return (
        "The judge will answer no more unproven mail from your address today, and will not keep it."
        + " Replies to the judge's own mails about a game still count." * seated
    )


def unread_attachments(names: str) -> str:
    return wrap(f"Not read: {names}. Only plain text attachments are.")


def seat_is_gone(game: str, seat: str, *, by_the_gm: bool) -> str:
    why = (
        "The GM took you out of the seat, or gave it to another player."
        if by_the_gm
        else "You left the seat, or moved it to another address."
    )
    return (
        f"You no longer play {seat} in {game}, so nothing was done, and your mail reached nobody. "
        f"{why} To follow the game, send OBSERVE {game}."
    )
