"""Where one plan under ODDS ends and the next begins, as far as their layout shows."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from albion import work
from albion.reading.commands.layout import is_wrapped
from albion.reading.commands.vocabulary import vocabulary, words_of

_MARK = r"(?P<mark>\d{1,2}|[A-Za-z]|[ivx]{2,4})"
_BULLET = re.compile(rf"[(\[]?{_MARK}(?:[)\]]|\.(?!\S))\s*|#?(?P<number>\d{{1,2}})\s+(?:[-–]\s)?")
_TITLE = re.compile(
    rf"(?:\S+ ){{0,2}}?(?:plan|option|guess) ?#?{_MARK}\b[\s.)=–—-]*+(?![^:]{{0,30}}:)", re.I
)
_ENDS_IN_A_MARK = re.compile(rf"(?:^|[ #]|(?<=\D)(?=\d)){_MARK}(?: \(.*\))?$")
_OR = re.compile(
    r"(?:^|(?<![\s,;])[\s,;]++)(?:either|or|vs\.?|versus)(?:[\s,:]++|$)|\s[|/]\s", re.I
)
_UNIT = re.compile(r"(?:[AF]|army|fleet)[ (]++[^\W\d]{3}", re.I)
_UP_TO_THE_TARGET = re.compile(r".*(?:[-–>→]|\bto\b)", re.I | re.DOTALL)
_DECORATION = " \t*_#•-–—="
_LONGEST_LABEL = 40  # Characters.
_LONGEST_SIDE = 4  # Words.


class Piece(Struct):
    """Lines with no label, OR or blank line among them."""

    lines: list[str]
    opens: bool = False  # The writer has shown that a plan begins here.
    label: str = ""
    mark: str = ""  # The letter or number that it was given.
    heading: str = ""  # The last label that said whose plans follow.


def pieces(
    lines: Sequence[str], names_power: Callable[[str], bool], names_place: Callable[[str], bool]
) -> list[Piece]:
    def names_a_side(label: str) -> bool:
        words, known = words_of(label), vocabulary()
        return any(one in known.mine or one in known.theirs or names_power(one) for one in words)

    found, titled = [Piece([])], False
    for n, line in enumerate(lines):
        work.spend(10 + len(line) // 2)
        last, text = found[-1], line.lstrip(_DECORATION).rstrip(" \t*_")
        if not text:
            found += [Piece([], heading=last.heading)] * bool(last.lines)
            continue
        label, mark, rest = _labelled(text, names_place)
        if not (label or mark or _UNIT.search(text) or is_wrapped(lines, n)):
            bare = text.rstrip(_DECORATION + ".")
            short = len(bare.split()) <= _LONGEST_SIDE and not _UP_TO_THE_TARGET.match(bare)
            if short and names_a_side(bare) and not any(map(names_place, _long_words(bare))):
                label, mark, rest = bare, _mark_of(bare), ""
        # Under "Plan A", numbers are those of its orders.
        if label or (mark and not titled):
            titled = bool(label and mark)
            heading = label if names_a_side(label) else last.heading
            found.append(Piece([], True, label, mark, heading))
        first, *others = _OR.split(rest)
        found[-1].lines += filter(None, [first])
        for other in others:
            work.spend(10 + len(first) // 2)
            if other and names_place(other) and (start := _UP_TO_THE_TARGET.match(first)):
                other = f"{start[0]} {other}"  # "A Par - Bur or Pic"
            if found[-1].lines:
                found.append(Piece([], True, heading=found[-1].heading))
            found[-1].lines += filter(None, [other])
    return [piece for piece in found if piece.lines]


def _labelled(text: str, names_place: Callable[[str], bool]) -> tuple[str, str, str]:
    """A line's label, its letter or number, and what is left of it."""
    if title := _TITLE.match(text):
        return title[0].rstrip(_DECORATION + ".)"), title["mark"], text[title.end() :]
    mark, text = _bulleted(text)
    head, colon, tail = text.partition(":")
    head = head.strip(_DECORATION)
    if not colon or len(head) > _LONGEST_LABEL or _OR.fullmatch(head):
        return "", mark, text
    if _UNIT.match(head) or (not _mark_of(head) and names_place(head)):  # "A Par: Bur"
        return "", mark, text
    inner, tail = _bulleted(tail.strip(_DECORATION))
    return head, mark or _mark_of(head) or inner, tail


def _bulleted(text: str) -> tuple[str, str]:
    # "A. Paris - Burgundy" may be an army, and the reader does as well without its kind.
    if (bullet := _BULLET.match(text)) and not text.startswith(("F.", "f.")):
        return bullet["mark"] or bullet["number"], text[bullet.end() :]
    return "", text


def _mark_of(label: str) -> str:
    found = _ENDS_IN_A_MARK.search(label[-_LONGEST_LABEL:])
    return found["mark"] if found and label != "I" else ""


def _long_words(text: str) -> Iterator[str]:
    known = vocabulary()
    return (one for one in words_of(text) if len(one) > 2 and one not in known.mine | known.theirs)
