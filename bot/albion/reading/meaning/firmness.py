"""Which of a mail's orders are firm, which loose, and which are only listed."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from albion.reading.meaning.leftovers import ordered
from albion.reading.meaning.resolve import Verdict
from albion.reading.meaning.statements import NearMiss, Statement
from albion.reading.meaning.walk import Passage
from albion.reading.prose.doubts import REPLACED, Doubt
from albion.reading.results import (
    Accepted,
    Ambiguous,
    Doubtful,
    Illegal,
    LooksLikePress,
    Prose,
    Reading,
    Stale,
    Unread,
)
from albion.rules.calendar import ADJUSTMENTS
from albion.rules.orders.kinds import Build, Disband, Exchange, Place, RetreatChoices, Setup, Waive
from albion.rules.orders.submission import Ahead, Cancel, Entry


class Said(Struct):
    """A statement, and what it would come to if nothing put it in doubt."""

    statement: Statement
    verdicts: Sequence[Verdict | Stale]
    foreign: bool  # Its unit is another power's.

    @property
    def entries(self) -> list[Entry]:
        return [one.entry for one in self.verdicts if isinstance(one, Accepted)]


def settle(passage: Passage, said: Sequence[Said], due: int, mixed: bool = False) -> list[Reading]:
    """`due` is how many builds or removals there are to make."""
    if not passage.address and all(map(_is_plain, said)) and len(said) == len(passage.items):
        return [verdict for one in said for verdict in one.verdicts]
    for statement in (one.statement for one in _standing(said) if not one.foreign):
        wary = Doubt("letter") if passage.says_you else statement.among_talk
        chat = passage.talks and (passage.discusses or wary == Doubt("letter"))
        if statement.layout == "sentence" and (chat or passage.says_you):
            statement.doubt = wary
    letter = None if mixed else _doubt_a_letter(passage, said)
    if any(one.statement.label for one in said):
        _doubt_alternatives(said)
        _doubt_second_lists(said)
    beaten = _outranked(said, due) if any(one.statement.layout != "line" for one in said) else set()
    by_statement = {id(one.statement): one for one in said}
    # Another power's order is a slip in a list of one's own, or in a mail that says nothing else.
    lists = {one.statement.paragraph for one in _standing(said) if not one.foreign}
    chats = bool(letter) or passage.says_you
    readings: list[Reading] = [letter] if letter else []
    heard: set[str] = set()
    left_over = any(isinstance(item, NearMiss) and item.about for item in passage.items)
    spoken_for = ordered([one.statement for one in said]) if left_over else set()
    for item in passage.items:
        found: list[Reading]
        if isinstance(item, Statement):
            one = by_statement[id(item)]
            in_list = item.layout == "line" and item.paragraph in lists
            if one.foreign and not in_list and (chats or passage.talks):
                item.doubt = item.doubt or Doubt("other power")
            found = list(_readings(one, passage.talks, beaten))
        elif isinstance(item, NearMiss):
            given = any(not one.doubt and by_statement[id(one)].entries for one in item.beside)
            meant = given if item.beside else item.listed or not (passage.talks or chats)
            found = [item.complaint if meant else Prose(item.complaint.text)]
            if item.about and (not meant or item.about <= spoken_for):
                continue
        else:
            found = [item]
        if isinstance(item, Statement):  # A sentence is listed as talk only if that is all it is.
            answered = item.sentence in heard
            heard.update(item.sentence for one in found if not isinstance(one, Prose))
            found = [one for one in found if not (answered and isinstance(one, Prose))]
        readings += [one for one in found if isinstance(one, Accepted) or one not in readings[-1:]]
    return readings


def _is_plain(said: Said) -> bool:
    """As every line of most mails is."""
    one = said.statement
    accepted = len(said.verdicts) == 1 and isinstance(said.verdicts[0], Accepted)
    return accepted and one.layout == "line" and not (one.doubt or one.label)


def _standing(said: Sequence[Said]) -> list[Said]:
    return [one for one in said if not one.statement.doubt]


def _doubt_a_letter(passage: Passage, said: Sequence[Said]) -> LooksLikePress | None:
    """One order for another's unit is a slip. More, or one in a sentence, is a joint plan."""
    letter = passage.address
    if not letter and not any(one.foreign for one in said):
        return None
    standing = _standing(said)
    foreign = [one.statement for one in standing if one.foreign]
    own = [one.statement for one in standing if not one.foreign]
    listed = Counter(one.paragraph for one in foreign if one.layout == "line")
    spoken = {(one.paragraph, one.sentence) for one in foreign if one.layout != "line"}
    shared = {paragraph for paragraph, count in listed.items() if count > 1}
    if not letter and shared and any(one.entries for one in standing):
        letter = LooksLikePress(next(one.text for one in foreign if one.paragraph in shared))
    lengths = Counter(paragraph for paragraph, _ in {(o.paragraph, o.sentence) for o in own})
    for one in own:
        in_list = one.paragraph in shared or (passage.address and not one.paragraph)
        in_sentence = letter or (passage.talks and (one.paragraph, one.sentence) in spoken)
        is_line = one.layout == "line" and (one.in_notation or lengths[one.paragraph] > 1)
        if in_list if is_line else in_sentence:
            one.doubt = Doubt("letter")
    return letter


def _slot(entry: Entry) -> Hashable:
    """What two entries share if only one of them can stand."""
    if isinstance(entry, Ahead):
        return entry.kind, entry.when, _slot(entry.order)
    if isinstance(entry, Cancel | Waive | Exchange):
        return entry
    if isinstance(entry, Setup):
        return Setup
    if isinstance(entry, Build | Place):
        return entry.unit.province
    return isinstance(entry, RetreatChoices), entry.unit


def _doubt_alternatives(said: Sequence[Said]) -> None:
    """Under a label of the writer's own, bare orders for one unit, side by side, are a choice."""
    bare = [one for one in _standing(said) if one.statement.text == one.statement.sentence]
    for one, other in pairwise(bare):
        label = one.statement.label
        if not label or label is not other.statement.label or label.corrects or not label.listing:
            continue
        if any(a != b and _slot(a) == _slot(b) for a in one.entries for b in other.entries):
            one.statement.doubt = Doubt("alternative", other.statement.text)
            other.statement.doubt = Doubt("alternative", one.statement.text)


def _doubt_second_lists(said: Sequence[Said]) -> None:
    first: dict[Hashable, tuple[Entry, int]] = {}
    contradicting: set[int] = set()
    lines = [one for one in _standing(said) if one.statement.layout == "line"]
    for one in lines:
        label = one.statement.label
        for entry in one.entries:
            if isinstance(entry, Cancel):
                first.clear()
            earlier, under = first.get(_slot(entry), (entry, 0))
            if label and not label.corrects and earlier != entry and under != id(label):
                contradicting.add(id(label))
            else:
                first[_slot(entry)] = entry, id(label)
    for one in lines:
        if id(one.statement.label) in contradicting:
            one.statement.doubt = Doubt("second list")


def _outranked(said: Sequence[Said], due: int) -> set[tuple[int, Entry]]:
    """A change outranks a line of orders, and that any other sentence."""
    standing = _standing(said)
    best: dict[Hashable, tuple[int, Entry]] = {}
    ranked = [(_rank(one.statement), one, entry) for one in standing for entry in one.entries]
    for rank, _, entry in ranked:
        if rank >= best.get(_slot(entry), (0, entry))[0]:
            best[_slot(entry)] = rank, entry
    counted = Build | Disband | Waive
    full = 0 < due <= sum(bool(rank) and isinstance(entry, counted) for rank, _, entry in ranked)
    return {
        (id(one), entry)
        for rank, one, entry in ranked
        for top, winner in [best[_slot(entry)]]
        if (rank < top and entry != winner) or (full and not top and isinstance(entry, counted))
    }


def _rank(statement: Statement) -> int:
    if statement.layout == "line":
        return 1
    corrects = statement.layout == "change" or (statement.label and statement.label.corrects)
    return 2 if corrects else 0


def _readings(said: Said, talks: bool, beaten: set[tuple[int, Entry]]) -> Iterator[Reading]:
    statement, doubt = said.statement, said.statement.doubt
    if doubt is REPLACED:
        return
    listed, text = statement.layout == "line", statement.sentence
    loose = talks and not _rank(statement)
    for verdict in said.verdicts:
        if doubt and doubt.why == "garbled":
            meant = (listed or not talks) and statement.in_notation and not said.foreign
            yield Unread(text, "extra words", doubt.word) if meant else Prose(text)
        elif not isinstance(verdict, Accepted):
            # Only what is plainly meant as the writer's order is worth a complaint.
            typed = listed and statement.in_notation and not said.foreign
            meant = (typed and doubt.why == "extra words") if doubt else not loose
            yield verdict if meant or (not doubt and _is_for_a_unit(verdict)) else Prose(text)
        elif doubt and doubt.why == "extra words" and _is_everyday(statement):
            yield Prose(text)
        elif doubt:
            yield Doubtful(text, verdict.entry, doubt.why, doubt.word)
        elif (id(said), verdict.entry) in beaten:
            yield Doubtful(text, verdict.entry, "outranked")
        elif loose and isinstance(verdict.entry, Ahead) and verdict.entry.kind == ADJUSTMENTS:
            yield Doubtful(text, verdict.entry, "remark")
        else:
            yield replace(verdict, loose=True) if loose else verdict


def _is_everyday(statement: Statement) -> bool:
    """As in "Paris holds the key" and "Paris Brest is a pastry"."""
    everyday = ("hold", "adjoined", "bare", "all_hold", "cancel", "waive")
    return not statement.in_notation and statement.clauses[0].verb in everyday


def _is_for_a_unit(verdict: Ambiguous | Illegal | Unread | Stale) -> bool:
    if isinstance(verdict, Ambiguous):
        return verdict.about in ("name", "coast", "kind")
    return isinstance(verdict, Stale) or (isinstance(verdict, Illegal) and verdict.unit is not None)
