"""Finding the orders among a paragraph's words.

Every run of words that the grammar accepts is a candidate. Those chosen explain the most words
between them, so that "A Mun-Ruh A Kie-Hol" is two orders, and one wrapped over two lines is one.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from albion import work
from albion.reading.syntax.clauses import Clause, Parsing, beginning, clause_of, order_clause
from albion.reading.syntax.gazetteer import Gazetteer
from albion.reading.syntax.likelihood import (
    breaks_off,
    ends_item,
    false_coasts,
    false_nationality,
    may_wrap,
    plausible,
    takes_a_destination,
    takes_a_remark,
    takes_a_remarks_place,
)
from albion.reading.syntax.tokens import Lexed, Token, steps
from albion.reading.syntax.unsaid import UNSAID, stands_without_a_unit, unsaid_steps
from albion.reading.syntax.words import NEW_LINE, Word
from albion.rules.units import Power, Province, Unit

Units = Mapping[Province, Unit]
_Parses = Iterator[tuple[int, tuple[Token, ...]]]  # Where each ends, and its tokens.

LONGEST_ORDER = 80  # In words and marks.
_LONGEST_KEPT = 24
_MOST_STEPS = 600  # From any one word. An order takes a few dozen; this keeps the time linear.

# What a candidate is worth: each word explained counts most, and the rest settle ties.
_WORD, _ARROW = 20, 6
_PHRASE, _DOUBT, _WRAP = -4, -5, -8
_AND = 2 - _WORD  # It stands between two orders as often as within one.
_VERBS = {"bare": -12, "adjoined": -7, "heading": -2, "otherwise": -2, "voyage": -1}
_VERBS |= {"supported": -5, "provided_for": -5}  # Two plain orders are likelier,
_BRACKETED = 4  # unless the second is in brackets.
_UNSAID, _NO_SUCH_COAST = -3, -2


class Phrase(Struct, frozen=True):
    start: int
    end: int
    clauses: tuple[Clause, ...]  # Several, if the words can be taken in several ways.
    worth: int

    @property
    def clause(self) -> Clause:
        return self.clauses[0]


def find_phrases(
    words: Sequence[Word], names: Gazetteer, units: Units, power: Power
) -> list[Phrase]:
    listed = _one_to_a_line(words, names)
    if listed and not any(
        false_nationality(one.clause, words[one.start : one.end], names, units, power)
        for one in listed
    ):
        return listed
    return _search(words, names, units, power)


def _one_to_a_line(words: Sequence[Word], names: Gazetteer) -> list[Phrase]:
    """Most paragraphs of orders are a plain list, whose lines recur from game to game."""
    starts = [at for at, word in enumerate(words) if word.gap == NEW_LINE]
    if any(words[at].key not in ("a", "f") for at in starts):
        return []
    found = []
    for start, end in pairwise([*starts, len(words)]):
        line = tuple([(word.key, word.text, word.gap) for word in words[start:end]])
        phrase = _whole_line(line, names) if len(line) <= _LONGEST_KEPT else None
        if phrase is None:
            return []
        found.append(Phrase(start, start + phrase.end, phrase.clauses, phrase.worth))
    return found


@lru_cache(maxsize=8192)
def _whole_line(line: tuple[tuple[str, str, int], ...], names: Gazetteer) -> Phrase | None:
    words = [Word(key, text, gap, 0, 0, 0) for key, text, gap in line]
    phrases = _search(words, names, {}, "")
    if len(phrases) != 1 or phrases[0].start or phrases[0].clause.verb in ("bare", "adjoined"):
        return None
    return phrases[0] if all(word.key == "." for word in words[phrases[0].end :]) else None


def _search(words: Sequence[Word], names: Gazetteer, units: Units, power: Power) -> list[Phrase]:
    work.spend(25 * len(words))
    table = [steps(words, at, names) for at in range(len(words))]
    opening = beginning().expected
    best = [0] * (len(words) + 1)
    choice: list[Phrase | None] = [None] * len(words)
    sole = sum(unit.power == power for unit in units.values()) <= 1
    for start in reversed(range(len(words))):
        best[start] = best[start + 1]
        first = [step for step in table[start] if step[0][0].terminal in opening]
        if power:
            first += unsaid_steps(words, start, table[start], sole)
        if words[start].key == "." or not first:
            continue
        for phrase in _candidates(words, _parses(table, start, first), start, names, sole):
            better = phrase.worth + best[phrase.end] >= best[start]
            clause, span = phrase.clause, range(start, phrase.end)
            if better and not (
                false_nationality(clause, words[start : phrase.end], names, units, power)
                or takes_a_remarks_place(span, clause, words, units, power)
            ):
                best[start], choice[start] = phrase.worth + best[phrase.end], phrase
    found, at = [], 0
    while at < len(words):
        if chosen := choice[at]:
            found.append(chosen)
        at = chosen.end if chosen else at + 1
    limits = [*(phrase.start for phrase in found[1:]), len(words)]
    return [_whole_voyage(one, n, words, table) for one, n in zip(found, limits, strict=False)]


def _whole_voyage(
    phrase: Phrase, limit: int, words: Sequence[Word], table: Sequence[Sequence[Lexed]]
) -> Phrase:
    """A voyage that goes on to another place, in words that cannot be read, is not half obeyed."""
    if phrase.clause.verb not in ("embark", "voyage"):
        return phrase
    end = phrase.end
    while end < limit and words[end].key not in (".", ";", "!", "?", "("):
        before = words[end - 1]
        if words[end].gap == NEW_LINE and not (words[end].text.islower() or before.text.islower()):
            break
        end += 1
    rest = [[tokens[0] for tokens, _ in step] for step in table[phrase.end : end]]
    goes_on = rest and any(token.terminal in ("NEXT_LEG", "WHICH") for token in rest[0])
    if not goes_on or not any(one.name and not one.doubtful for step in rest for one in step):
        return phrase
    first = (phrase.clause.inner or (phrase.clause,))[0]
    clause = order_clause("half_told", actor=first.one("actor"))
    return Phrase(phrase.start, end, (clause,), phrase.worth)


def sole_clause(words: Sequence[Word], names: Gazetteer) -> Clause | None:
    """What the words say, if all of them make one clause, and in only one way."""
    if not 0 < len(words) <= LONGEST_ORDER:
        return None
    table = [steps(words, at, names) for at in range(len(words))]
    whole = [tokens for end, tokens in _parses(table, 0, table[0]) if end == len(words)]
    return clause_of(whole[0]) if len(whole) == 1 else None


def _parses(table: Sequence[Sequence[Lexed]], start: int, first: Sequence[Lexed]) -> _Parses:
    limit = min(len(table), start + LONGEST_ORDER)
    paths: list[tuple[Parsing, int, tuple[Token, ...]]] = [(beginning(), start, ())]
    for _ in range(_MOST_STEPS):
        if not paths:
            return
        work.spend(3)
        progress, at, taken = paths.pop()
        if progress.complete:
            yield at, taken
        if at >= limit:
            continue
        expected = progress.expected
        for tokens, end in table[at] if taken else first:
            if tokens[0].terminal not in expected:
                continue
            further: Parsing | None = progress
            for token in tokens:
                further = further and further.after(token.terminal)
            if further:
                paths.append((further, end, taken + tokens))


def _candidates(
    words: Sequence[Word], parses: _Parses, start: int, names: Gazetteer, sole: bool
) -> list[Phrase]:
    """The best ways of taking each run of words that begins here, shortest run first."""
    found: dict[int, Phrase] = {}
    for end, tokens in parses:
        work.spend(20 + 3 * len(tokens))
        clause = clause_of(tokens)
        wrapped = words[start].line != words[end - 1].line
        if not plausible(clause) or (wrapped and not may_wrap(clause, words, start, end)):
            continue
        # "Munich: A Mun - Ruh" does not begin with the unit "Munich: A".
        if any(token.terminal == "SITE_MARK" for token in tokens) and not ends_item(words, end):
            continue
        if tokens[0].terminal == "WAIVE_LETTER" and not ends_item(words, end):  # "W. Med".
            continue
        if takes_a_destination(tokens, words, start, names) or takes_a_remark(
            clause, words[start:end]
        ):
            continue
        unsaid = tokens[0] is UNSAID
        if unsaid and not stands_without_a_unit(clause, words, end, sole):
            continue
        if clause.inner and breaks_off(tokens, words, end):
            continue
        worth = _PHRASE + _VERBS.get(clause.verb, 0) + _WRAP * wrapped
        worth += _DOUBT * (sum(token.doubtful for token in tokens) + ("BESIDE" in clause.terminals))
        worth -= sum(not (token.name.exact or token.doubtful) for token in tokens if token.name)
        worth += _UNSAID * (unsaid or (clause.verb == "retreat" and not clause.one("actor")))
        worth += _BRACKETED * bool(clause.terminals & {"BY_OPEN", "FALLBACK_OPEN"})
        worth -= clause.value("LINK") == ","  # "Keep Alb, disband Tyr" does not disband Alb.
        worth += _NO_SUCH_COAST * false_coasts(clause, names)
        worth += _AND * sum(token.value == "and" for token in tokens)
        worth += sum(map(_worth, words[start:end]))
        known = found.get(end)
        if not known or worth > known.worth:
            found[end] = Phrase(start, end, (clause,), worth)
        elif worth == known.worth and clause not in known.clauses:
            found[end] = Phrase(start, end, (*known.clauses, clause), worth)
    return [found[end] for end in sorted(found)]


def _worth(word: Word) -> int:
    return _WORD if not word.is_mark else _ARROW if word.key in ("-", "->") else 0
