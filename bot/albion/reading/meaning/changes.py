"""One build or removal in place of another: "Build A Mar instead of A Par".

The grammar cannot tell these from moves ("change Paris to Marseilles"), since only the phase can.
"""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from albion.reading.prose.remarks import sorts_of
from albion.reading.syntax.clauses import Clause, Mention
from albion.reading.syntax.find_orders import Phrase, sole_clause
from albion.reading.syntax.gazetteer import Gazetteer
from albion.reading.syntax.tokens import keywords, remark_words
from albion.reading.syntax.words import NEW_LINE, Word
from albion.rules.calendar import MOVEMENT, RETREATS, Phase

_VERBS = {"BUILD": "build", "REMOVE": "disband", "ONLY_REMOVALS": "disband", "PUT": "place"}
_SMALL = ("my", "the", "of", "in", "at", "from", "order", "one", "i", "i'll", "will", "please")
_LINKS = ("with", "to", "for", "by", "into", "->")
_MARKS = (",", "(", "-", "and")
_JOINS = (",", "and", "but")
_LONGEST_LIST = 6  # Units.
_LONGEST_UNIT = 9  # Words and marks.


class _Side(Struct, frozen=True):
    end: int
    unit: Mention
    verb: str
    others: tuple[Mention, ...] = ()  # Units listed after it.


def with_changes(
    words: Sequence[Word], phrases: list[Phrase], names: Gazetteer, now: Phase
) -> list[Phrase]:
    """The phrases, with a "change" in place of those that make one up."""
    adjusting = now.kind not in (MOVEMENT, RETREATS)
    if not adjusting and _verbs().keys().isdisjoint([word.key for word in words]):
        return phrases
    ends = {phrase.end: phrase for phrase in phrases}
    changes: list[Phrase] = []
    starts = {phrase.start: phrase for phrase in phrases}
    for at in range(len(words)):
        last = changes[-1] if changes else None
        more = _one_spared(words, at, starts, ends, names) if adjusting else None
        if adjusting and last and _goes_on_replacing(words, at, last):
            more = more or _old_then_new(words, at, at, _LINKS, names)
        if more and not (last and more.start < last.end):
            changes.append(more)
        for end, sorts in remark_words().at(words, at):
            if changes and at < changes[-1].end:
                break
            found = None
            if "replace" in sorts:
                found = _old_then_new(words, at, end, _LINKS, names)
            elif "rather" in sorts:
                found = _new_then_old(words, at, end, ends, names)
                if not found and end > at + 1:
                    found = _old_then_new(words, at, end, (",",), names)
            if found and (adjusting or found.clause.inner[0].verb != "bare"):
                changes.append(found)
    taken = {at for change in changes for at in range(change.start, change.end)}
    kept = [one for one in phrases if taken.isdisjoint(range(one.start, one.end))]
    return sorted((*kept, *changes), key=lambda phrase: phrase.start)


@cache
def _verbs() -> dict[str, str]:
    entries = keywords().entries.items()
    return {
        key: _VERBS[one] for key, sorts in entries for one in sorts if one in _VERBS and key[1:]
    }


def _verb(word: Word) -> str:
    return _verbs().get(word.key, "")


def _side(words: Sequence[Word], start: int, names: Gazetteer) -> _Side | None:
    """A unit or its province, as in "the Paris build" and "my removal of F Bre"."""
    verb, at = "", start
    while at < min(len(words), start + 6) and (words[at].key in _SMALL or _verb(words[at])):
        verb, at = verb or _verb(words[at]), at + 1
    for end in range(min(at + _LONGEST_UNIT, len(words)), at, -1):
        one_line = all(word.gap != NEW_LINE for word in words[start:end])
        clause = sole_clause(words[at:end], names) if one_line else None
        if clause and clause.verb == "bare" and not (end == at + 1 and words[at].key == "a"):
            if end < len(words) and words[end].gap != NEW_LINE:
                after = _verb(words[end])
                verb, end = verb or after, end + bool(after or words[end].key in ("order", "one"))
            return _Side(end, clause.mentions[0], verb)
    return None


def _with_others(old: _Side, words: Sequence[Word], most: int, names: Gazetteer) -> _Side:
    """As in "instead of Albania and Bohemia", up to so many units in all."""
    while len(old.others) + 1 < most and old.end < len(words) and words[old.end].key in _JOINS[:2]:
        more = _side(words, old.end + 1, names)
        if not more or more.verb or not more.unit.name:
            break
        old = replace(old, end=more.end, others=(*old.others, more.unit))
    return old


def _old_then_new(
    words: Sequence[Word], start: int, at: int, links: Sequence[str], names: Gazetteer
) -> Phrase | None:
    old = _side(words, at, names)
    if not old or old.end == len(words):
        return None
    linked = words[old.end].key in links
    new = _side(words, old.end + linked, names) if linked or "," in links else None
    if not new or not (new.unit.name or old.unit.name):
        return None
    unit = new.unit if new.unit.name else replace(old.unit, kind=new.unit.kind, coast="")
    order = Clause(new.verb or old.verb or "bare", (unit,), (), (), frozenset())
    return _change(start, new.end, old, order)


def _new_then_old(
    words: Sequence[Word], at: int, end: int, ends: dict[int, Phrase], names: Gazetteer
) -> Phrase | None:
    before = next((n for n in range(at, max(at - 3, 0), -1) if n in ends), None)
    if before is None or any(word.key not in _MARKS for word in words[before:at]):
        return None
    new, old = ends[before], _side(words, end, names)
    if not old or new.clause.verb not in ("bare", "waive", *_VERBS.values()):
        return None
    old = _with_others(old, words, len(new.clause.all("actor")), names)
    closed = words[at - 1].key == "(" and old.end < len(words) and words[old.end].key == ")"
    return _change(new.start, old.end + closed, old, new.clause)


def _one_spared(
    words: Sequence[Word],
    at: int,
    starts: dict[int, Phrase],
    ends: dict[int, Phrase],
    names: Gazetteer,
) -> Phrase | None:
    """As "Keep F Alb" and "Don't build A Mun", before or after the order that takes its place."""
    keeps = "KEEP" in keywords().entries.get(words[at].key, ())
    forbids = [word.key for word in words[at : at + 2]] == ["do", "not"]
    if not (keeps or forbids or words[at].key in ("don't", "dont")):
        return None
    old = _side(words, at + 1 + forbids, names)
    if not (old and old.unit.name) or keeps == bool(old.verb):
        return None
    if at and "negated" in sorts_of(words[at - 1]):
        return None
    old = _with_others(old, words, _LONGEST_LIST, names)
    after, before = old.end, at
    while after < min(len(words), old.end + 2) and words[after].key in _JOINS:
        after += 1
    while before > max(0, at - 2) and words[before - 1].key in _JOINS:
        before -= 1
    for new in (starts.get(after), ends.get(before)):
        if new and new.clause.verb == (old.verb or "disband"):
            return _change(min(at, new.start), max(old.end, new.end), old, new.clause)
    return None


def _goes_on_replacing(words: Sequence[Word], at: int, last: Phrase) -> bool:
    """As in "Replace A Mun with A Ber and F Kie with A Kie"."""
    joined = last.end < at <= last.end + 2 and all(w.key in _JOINS for w in words[last.end : at])
    return joined and "replace" in sorts_of(words[last.start])


def _change(start: int, end: int, old: _Side, new: Clause) -> Phrase:
    replaced = tuple(replace(unit, role="replaced") for unit in (old.unit, *old.others))
    clause = Clause("change", replaced, (new,), (), frozenset())
    return Phrase(start, end, (clause,), 0)
