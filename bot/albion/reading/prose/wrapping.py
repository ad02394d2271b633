"""Which line breaks a mail program made. They are undone, so that they can change nothing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from albion.reading.commands.layout import NARROWEST
from albion.reading.prose.doubts import DOUBTS
from albion.reading.prose.near_misses import begins_like_an_order
from albion.reading.prose.remarks import Writer, sorts_of
from albion.reading.prose.sentences import Line
from albion.reading.syntax.words import Word

LONGEST_LINE = 4000  # Characters.
WIDEST = 100  # Columns at which text may have been wrapped.

_ENDS = (".", "!", "?", "...", ";")


def unwrapped(texts: Sequence[str], lines: Sequence[Line], writer: Writer) -> list[str]:
    """A paragraph's lines as they were typed. `lines` are those that it came in."""
    could_be = any(
        len(text) + len(below.split()[0]) >= NARROWEST or below.lstrip()[0].islower()
        for text, below in pairwise(texts)
    )
    soft = set(_Breaks(texts, lines, writer).soft()) if could_be else set()
    if not soft:
        return list(texts)
    soft.update(n for one in lines for n in range(one.words[0].line + 1, one.words[-1].line + 1))
    typed: list[str] = []
    for n, text in enumerate(texts):
        if n in soft and len(typed[-1]) + len(text) < LONGEST_LINE:
            typed[-1] += f" {text.strip()}"
        else:
            typed.append(text.rstrip())
    return typed


def breaks_off(word: Word) -> bool:
    verb = len(word.key) > 5 and word.key.startswith(("support", "convoy"))
    return verb or word.key in (",", "-", "->", "f") or "unfinished" in sorts_of(word)


class _Breaks:
    def __init__(self, texts: Sequence[str], lines: Sequence[Line], writer: Writer) -> None:
        self._texts, self._lines = texts, lines
        self._orders = [line.is_one_order or _is_listed(line, writer) for line in lines]
        self._orders.append(False)

    def soft(self) -> Iterator[int]:
        """The numbers of the texts that go on from the one before."""
        wrapped = False
        for n, (above, line) in enumerate(pairwise(self._lines)):
            wrapped |= above.words[0].line != above.words[-1].line and self._full(n)
            ends_in_talk = not all(one.opens_with_orders for one in above.sentences[1:][-1:])
            in_prose = wrapped or not self._orders[n] or (ends_in_talk and self._full(n))
            if self._orders[n + 1]:
                soft = self._orders_go_on(n, in_prose, wrapped)
            else:
                soft = self._prose_goes_on(n) if in_prose else self._remark_goes_on(n)
            wrapped = soft and self._full(n, strictly=False)
            if soft:
                yield line.words[0].line

    def _full(self, n: int, strictly: bool = True) -> bool:
        """Whether the next line's first word would not have fitted on this one."""
        if n + 1 == len(self._lines):
            return False
        at = self._lines[n].words[-1].line
        needed = len(self._texts[at].rstrip()) + 1 + len(self._texts[at + 1].split()[0])
        if needed <= NARROWEST or not strictly:
            return needed > NARROWEST
        # A list beside a paragraph, and a long link, say nothing of the paragraph's width.
        near = [m for m in (n - 1, n + 2) if 0 <= m < len(self._lines) and not self._orders[m]]
        numbers = (at, at + 1, *(self._lines[m].words[0].line for m in near))
        texts = (self._texts[number] for number in numbers)
        width = max((len(text.rstrip()) for text in texts if " " in text.strip()), default=0)
        return width < needed and width <= WIDEST

    def _prose_goes_on(self, n: int) -> bool:
        last, first = self._lines[n].words[-1], self._lines[n + 1].words[0]
        if last.key in (*_ENDS, ":"):
            return self._full(n, strictly=False)
        begins = first.text.istitle() and sorts_of(first) and first.key.split("'")[0] not in "ia"
        return first.text.islower() or (self._full(n, strictly=False) and not begins)

    def _orders_go_on(self, n: int, in_prose: bool, wrapped: bool) -> bool:
        """Whether orders that open a line are only a piece of the sentence above."""
        last, line = self._lines[n].words[-1], self._lines[n + 1]
        first, end = line.words[0], line.words[-1]
        if not self._full(n):
            return False
        if last.key == ":":
            return not self._orders[n + 2] and self._remark_goes_on(n + 1)
        typed = first.text in ("A", "F") and len(line.parts) == 1 and end.key == "."
        if typed and last.key in _ENDS and not self._lines[n].parts[-1].phrase:
            return False  # "A Par - Bur." is a line of orders, even where it could end a paragraph.
        small = first.text.islower() and not self._texts[first.line].islower()
        if not in_prose:
            return breaks_off(last) or (small and len(first.key) > 3)
        joins = wrapped or small or breaks_off(last) or first.key == "and" or first.line != end.line
        begun = joins and last.key not in (*_ENDS, ")")
        runs_on = breaks_off(end) or end.key in _ENDS
        chats = any(not (one.bracketed or one.remark.bare) for one in line.parts)
        runs_on |= chats and first.key not in ("a", "f") and not self._orders[n + 2]
        if self._orders[n + 2]:  # Two lines of orders are a list, unless both are full of prose.
            following = self._lines[n + 2].words[0]
            broken = small or following.text.islower() or following.key == "-"
            goes_on = (broken and (begun or wrapped)) or (begun and chats)
            bullet = first.is_mark or first.key.isdigit()
            return self._full(n + 1) and (runs_on or (goes_on and not bullet))
        return begun or runs_on or self._remark_goes_on(n + 1)

    def _remark_goes_on(self, n: int) -> bool:
        """Whether prose under a line of orders is more of that line."""
        if n + 1 == len(self._lines):
            return False
        line, first = self._lines[n], self._lines[n + 1].words[0]
        last = line.words[-1]
        small = first.text.islower() and not self._texts[last.line].islower()
        if small and last.key not in _ENDS and {"condition", "alternative"} & {*sorts_of(first)}:
            return True
        if not self._full(n):
            return False
        if breaks_off(last) or not (last.is_mark or line.parts[-1].phrase):
            return True
        if small and {"reason", "unfinished", "question", *DOUBTS} & {*sorts_of(first)}:
            return True
        if n and self._orders[n - 1] and not self._full(n - 1):
            return False
        return last.key in _ENDS or first.is_mark or first.text.islower()


def _is_listed(line: Line, writer: Writer) -> bool:
    """Whether it could stand in a list of orders, as a slip or a heading could."""
    for sentence in line.sentences:
        first = sentence.parts[0]
        keyword = first.words[0].text in ("IF", "THEN", "ELSE")
        if sentence.opens_with_orders or keyword or first.verb in ("heading", "end_if"):
            return True
        if len(first.words) > 3 or not (sentence.ending == ":" or first.remark.only("mark")):
            break
    return begins_like_an_order(line.words, writer.names)
