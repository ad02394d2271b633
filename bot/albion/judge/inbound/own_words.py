"""Which lines of a mail are its sender's own. The judge knows what it wrote itself."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from albion.post.body.lines import MailLine
from albion.reading.commands import requests as r
from albion.reading.commands.parse import read_command
from albion.reports.letters.phase.order_lines import LINES_CLOSING, LINES_HEADING
from albion.store.mail.outbox import Content

_TELLING = 20  # Letters, from which a line can be known for ours.
_MOST_TRIED = 300  # Lines.
_LONGEST = 100_000  # Characters of each of our mails.
_LONGEST_HEADING = 6  # Lines.
_OTHERS_WORDS = re.compile(r'"[^"]*"|^\| .*', re.MULTILINE)
_MOST_PLACES = 20  # At which one line is looked for in one mail.
_NOT_A_LETTER = re.compile(r"[\W_]+")


def own_lines(lines: Sequence[MailLine]) -> list[str]:
    """What the sender wrote. If press was signed before its END PRESS, the mail goes on there."""
    own: list[str] = []
    resumed = False
    for line in lines:
        if line.kind == "signature" and not resumed:
            resumed = isinstance(read_command(line.text), r.EndText)
        elif line.text.strip() == "--":
            resumed = False
        if line.kind == "own" or (line.kind == "signature" and resumed):
            own.append(line.text)
    return own


def squeezed(text: str) -> str:
    """Mail programs change spaces, dashes and quotation marks, but not letters."""
    return _NOT_A_LETTER.sub("", text).casefold()


def lines_to_edit(rows: Sequence[str]) -> range:
    """Which of a mail's squeezed rows offer orders to be sent back, with the words around them."""
    heading, closing = squeezed(LINES_HEADING), squeezed(LINES_CLOSING)
    if heading not in rows:
        return range(len(rows), len(rows))
    first = rows.index(heading)
    # Its first words are enough, since a quote may be wrapped. Older mails end with the lines.
    ends = (n + 1 for n in range(first, len(rows)) if rows[n].startswith(closing[:_TELLING]))
    return range(first, next(ends, len(rows)))


def may_repeat_us(lines: Sequence[MailLine]) -> bool:
    own = [line.text for line in lines if line.kind == "own" and line.text.strip()]
    return len(own) > 1 and any(len(squeezed(text)) >= _TELLING for text in own)


def with_history_marked(
    lines: Sequence[MailLine], ours: Sequence[Content], name: str, is_order: Callable[[str], bool]
) -> tuple[MailLine, ...]:
    """Our own text is quoted text, under whatever heading a mail program has repeated it."""
    own = [n for n, line in enumerate(lines) if line.kind == "own" and squeezed(line.text)]
    texts = [lines[n].text for n in own]
    letters = [*map(squeezed, texts)]

    def is_prose(text: str) -> bool:
        return not read_command(text) and not is_order(text)

    history: set[int] = set()
    for words, is_press in ((w, bool(one.press_from)) for one in ours for w in one.wordings):
        for run in _runs(texts, letters, words, is_press, is_prose):
            history.update(own[at] for at in run)
            history.update(_heading_above(lines, own[run[0]], name, is_prose))
    history -= _in_closed_press(lines, [n for n in own if n not in history]) if history else set()
    return tuple(
        MailLine(one.text, "quoted") if n in history else one for n, one in enumerate(lines)
    )


def _runs(
    texts: Sequence[str],
    letters: Sequence[str],
    ours: str,
    is_press: bool,
    is_prose: Callable[[str], bool],
) -> Iterator[range]:
    """Lines in a row that repeat our mail, however they are wrapped, and have words of our own."""
    text = ours[:_LONGEST]
    rows = [*map(squeezed, text.splitlines())]
    whole, offsets = "".join(rows), [0, *accumulate(map(len, rows))]
    starts, to_edit = set(offsets), lines_to_edit(rows)
    authored = text.partition("\n")[0] if is_press else text
    authored = " ".join(map(squeezed, _OTHERS_WORDS.split(authored)))
    last, begun = -1, False
    for at, line in enumerate(letters[:_MOST_TRIED]):
        if at <= last or len(line) < _TELLING or line not in authored or not is_prose(texts[at]):
            continue
        # A result says some things twice: in the reader's own news, and in everybody's.
        found = _matches(letters, at, whole)
        run, start, end = max(found, key=lambda one: len(one[0]), default=(range(at, at + 1), 0, 0))
        last = run[-1]
        # The lines that a result offers for editing are meant to be sent back, above the history.
        offered = offsets[to_edit.start] <= start and end <= offsets[to_edit.stop]
        # A page has in one line what the text has in several.
        joined = end in starts and bisect_right(offsets, start) < bisect_left(offsets, end)
        if (len(run) > 1 or joined) and start in starts and (begun or not offered):
            begun = True
            yield run


def _matches(letters: Sequence[str], at: int, whole: str) -> Iterator[tuple[range, int, int]]:
    """For each place where a line is in `whole`: the lines that agree there, and their extent."""
    place = -1
    for _ in range(_MOST_PLACES):
        if (place := whole.find(letters[at], place + 1)) < 0:
            return
        first, last, start, end = at, at, place, place + len(letters[at])
        while first and whole.endswith(letters[first - 1], 0, start):
            first, start = first - 1, start - len(letters[first - 1])
        while last + 1 < len(letters) and whole.startswith(letters[last + 1], end):
            last, end = last + 1, end + len(letters[last + 1])
        yield range(first, last + 1), start, end


def _heading_above(
    lines: Sequence[MailLine], start: int, name: str, is_prose: Callable[[str], bool]
) -> range:
    """The paragraph with which a mail program introduced the history, if it names the judge."""
    end = start
    while end and not lines[end - 1].text.strip():
        end -= 1
    first = end
    while first and lines[first - 1].text.strip():
        first -= 1
    texts = [line.text for line in lines[first:end]]
    names_us = any(name.lower() in text.lower() for text in texts)
    fits = first > 0 and len(texts) <= _LONGEST_HEADING and names_us and all(map(is_prose, texts))
    return range(first, end) if fits else range(0)


def _in_closed_press(lines: Sequence[MailLine], written: Sequence[int]) -> set[int]:
    """What stands between PRESS TO and END PRESS was put there on purpose."""
    inside: set[int] = set()
    opened = None
    for n in written:
        request = read_command(lines[n].text.partition(": ")[0])
        if isinstance(request, r.Press):
            opened = n
        elif isinstance(request, r.EndText) and opened is not None:
            inside.update(range(opened, n))
            opened = None
    return inside
