"""Orders in the parts of a mail that are not read: quoted text, the signature and the subject."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from albion.judge.commands.context import Context
from albion.judge.game.game import Game
from albion.judge.game.order_file import entries_of, read_for
from albion.judge.inbound.own_words import lines_to_edit, squeezed
from albion.judge.inbound.threads import is_a_reply, recent_mails, topic
from albion.judge.inbound.triage import Message
from albion.reading.orders import accepted, looks_like_orders
from albion.reading.results import Accepted, Ambiguous
from albion.reports.letters.replies import order_changes
from albion.store.records import Seat

MOST_ASKED = 40
# Long history must cost little. An order typed into it is near the top.
MOST_QUOTED = 1000  # Lines.
MOST_SEARCHED = 3000  # Characters of those that the judge did not write.


def ask_about_skipped(message: Message, context: Context, game: Game, seat: Seat) -> None:
    lines, answered = message.lines, message.answered
    signature = [line.text for line in lines if line.kind == "signature"]
    for text in _new_orders(game, seat, _first(signature)):
        context.report(game, seat).problems.append(order_changes.in_the_signature(text))

    whole = [line.text for line in lines if line.kind == "quoted" and line.text.strip()]
    whole = quoted = [text for text in whole[:MOST_QUOTED] if squeezed(text)]
    if answered:
        quoted = list(_not_ours(quoted, answered.content.wordings))
    # Deeper quotes come from earlier mails; and some mail programs do not say what they answer.
    if quoted and (not answered or _quotes_more(whole, answered.content.text)):
        recent = recent_mails(game.transaction, [seat.address])
        foreign = set(_not_ours(whole, [text for one in recent for text in one.content.wordings]))
        quoted = [text for text in quoted if text in foreign]
    quoted = [text for text in _first(quoted) if looks_like_orders(text, game.variant)]
    for text in _new_orders(game, seat, quoted):
        context.report(game, seat).problems.append(order_changes.in_the_quote(text))
    _ask_about_the_subject(message, context, game, seat)


def _ask_about_the_subject(message: Message, context: Context, game: Game, seat: Seat) -> None:
    """A reply's subject was written earlier, so it is asked about only if there is nothing else."""
    subject, receipt = message.opened.headers.subject, context.receipt
    if any(one.taken or one.problems for one in receipt.reports) or (
        is_a_reply(subject) and message.sections
    ):
        return
    if looks_like_orders(topic(subject), game.variant):
        standing = entries_of(game.file.of(seat))
        entries = accepted(read_for(game, seat, [topic(subject)]))
        if new := [(entry,) for entry in entries if entry not in standing]:
            report = context.report(game, seat)
            report.problems.append(order_changes.in_the_subject(topic(subject)))
            report.questions += new


def _first(lines: Sequence[str]) -> list[str]:
    sizes = accumulate(map(len, lines))
    return [line for line, size in zip(lines, sizes, strict=True) if size <= MOST_SEARCHED]


def _quotes_more(quoted: Sequence[str], answered: str) -> bool:
    return sum(len(squeezed(text)) for text in quoted) > len(squeezed(answered)) * 1.2 + 40


def _not_ours(quoted: Sequence[str], originals: Sequence[str]) -> Iterator[str]:
    lines = [[*filter(None, map(squeezed, text.splitlines()))] for text in originals]
    anywhere = {line for one in lines for line in one}
    # Last phase's orders stand outside the lines to edit. Among them, one is the player's edit.
    to_edit = {one[n] for one in lines for n in lines_to_edit(one)}
    whole = " ".join("".join(one) for one in lines)

    letters = ["", *map(squeezed, quoted), ""]
    edited = lines_to_edit(letters) if to_edit else range(0)
    for n, text in enumerate(quoted, 1):
        before, line, after = letters[n - 1 : n + 2]
        if not edited:
            # A line that was wrapped anew is still joined to a neighbour as we wrote it.
            ours = line in anywhere or any(
                neighbour and pair in whole
                for neighbour, pair in ((before, before + line), (after, line + after))
            )
        elif n not in edited:
            ours = line in whole
        else:
            ours = line in to_edit or (line in anywhere and n > edited.start + len(to_edit))
        if not ours:
            yield text


def _new_orders(game: Game, seat: Seat, lines: Sequence[str]) -> list[str]:
    if not lines:
        return []
    standing = entries_of(game.file.of(seat))
    found = [
        reading.text
        for reading in read_for(game, seat, lines)
        if isinstance(reading, Ambiguous)
        or (isinstance(reading, Accepted) and reading.entry not in standing)
    ]
    return list(dict.fromkeys(found))[:MOST_ASKED]
