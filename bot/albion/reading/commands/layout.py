"""Where sentences start, in lines that a mail program may have wrapped."""

import re
from collections.abc import Sequence

from albion import work
from albion.reading.commands.vocabulary import vocabulary, words_of

NARROWEST = 30  # No mail program wraps lines shorter than this.
_NEARBY = 8  # Lines, from which a paragraph's width is judged.
_FINISHED = re.compile(r"(?:[.!?:;…][\"'”’)\]*_]*|[:;]-?[()DP]|[^\x00-\u25ff])$")
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"'”’)]*\s+")
_LONGEST_GREETING, _LONGEST_HEADING = 4, 6  # Words.


def is_finished(line: str) -> bool:
    """It ends a sentence or a label, or has no words at all."""
    text = line.strip()
    return bool(_FINISHED.search(text[-8:])) or not any(map(str.isalpha, text))


def is_greeting(line: str) -> bool:
    """A line such as "Hi judge", "Thanks" or "Ann,", which needs no full stop."""
    words = words_of(line)
    if not 0 < len(words) <= _LONGEST_GREETING or len(line) >= NARROWEST:
        return False
    hails = not vocabulary().greetings.isdisjoint(words[:2])
    return hails or (len(words) <= 2 and line.rstrip().endswith(","))


def is_wrapped(lines: Sequence[str], n: int) -> bool:
    """Whether a mail program could have made the break above this line: its first word would
    not have fitted on the line before."""
    if not 0 < n < len(lines) or not lines[n - 1].strip() or not lines[n].strip():
        return False
    work.spend(8)
    width = NARROWEST
    for step in (-1, 1):
        for at in range(n, n + step * _NEARBY, step):
            if not 0 <= at < len(lines) or not (line := lines[at].rstrip()):
                break
            width = max(width, len(line) * (" " in line))  # One long word may stick out.
    return len(lines[n - 1].rstrip()) + 2 + len(lines[n].split(None, 1)[0]) > width


def is_punctuated(line: str) -> bool:
    return line.rstrip().endswith((".", "!", "?"))


def goes_on(lines: Sequence[str], n: int) -> bool:
    """Whether the line above this one is unfinished."""
    return n > 0 and not is_finished(lines[n - 1])


def is_continued(lines: Sequence[str], n: int) -> bool:
    """Whether this line is unfinished, and the next goes on in small letters."""
    return not is_finished(lines[n]) and "".join(lines[n + 1 : n + 2]).lstrip()[:1].islower()


def runs_on(lines: Sequence[str], n: int) -> bool:
    """Whether the sentence in this line plainly goes on in the next."""
    if is_finished(lines[n]) or not is_wrapped(lines, n + 1):
        return False
    return lines[n + 1].lstrip()[0].islower() or lines[n].rstrip().endswith((",", " and"))


def is_mid_sentence(lines: Sequence[str], n: int) -> bool:
    """Whether the line is only the way that a wrapped sentence fell."""
    if not is_wrapped(lines, n):
        return False
    ends = is_punctuated(lines[n]) or is_wrapped(lines, n + 1)
    return runs_on(lines, n) or (goes_on(lines, n) and ends)


def heads_more(lines: Sequence[str], n: int) -> bool:
    """Whether a line that spells a heading stands as one, over more text."""
    line, following = lines[n].strip(), [text.strip() for text in lines[n + 1 : n + 4]]
    if not any(following) or is_mid_sentence(lines, n) or runs_on(lines, n):
        return False
    if is_punctuated(line):
        return len(line.split()) <= 3 and not (goes_on(lines, n) or is_wrapped(lines, n))
    if not goes_on(lines, n):
        return len(line.split()) <= _LONGEST_HEADING
    # Someone who begins sentences with a capital would have given one to a heading, and its text.
    start = n
    while n - start < _NEARBY * 3 and goes_on(lines, start):
        start -= 1
    sentence = lines[start].lstrip()[0].isupper() and line[0].islower()
    return not (sentence and (following[0][:1].islower() or following[0].startswith("I ")))


def sentences(lines: Sequence[str]) -> list[tuple[int, str]]:
    """Each sentence, however it was wrapped, with the line in which it starts."""
    found: list[tuple[int, list[str]]] = []
    for n, line in enumerate(lines):
        work.spend(3 + len(line) // 16)
        first, *others = _SENTENCE_END.split(line.strip())
        if (
            found
            and is_wrapped(lines, n)
            and not re.search(r"[.!?][\"'”’)]*\s*$", lines[n - 1][-8:])
        ):
            found[-1][1].append(first)
        elif first:
            found.append((n, [first]))
        found += [(n, [other]) for other in others if other]
    return [(n, " ".join(pieces)) for n, pieces in found]
