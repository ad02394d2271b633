"""A mail read from top to bottom, for how each order is laid out and what heads it."""

from collections.abc import Sequence

from albion.reading.meaning.candidates import Drafter
from albion.reading.meaning.if_blocks import Branches
from albion.reading.meaning.leftovers import leftovers
from albion.reading.meaning.paragraphs import Paragraph, paragraphs
from albion.reading.meaning.statements import Layout, NearMiss, Statement
from albion.reading.prose.doubts import REPLACED, afterthought, doubts_in
from albion.reading.prose.labels import Label, label_of
from albion.reading.prose.letters import (
    addressee,
    advises,
    among_talk,
    discusses,
    says_nothing,
    seeks_agreement,
    speaks_to_a_player,
)
from albion.reading.prose.near_misses import begins_like_an_order, near_misses, unread
from albion.reading.prose.phase_headings import phase_headed
from albion.reading.prose.remarks import CHANGE
from albion.reading.prose.sentences import Line, Sentence
from albion.reading.results import LooksLikePress, PhaseHeading, Prose, Unread
from albion.reading.syntax.clauses import Clause
from albion.reading.syntax.find_orders import LONGEST_ORDER
from albion.reading.syntax.gazetteer import gazetteer
from albion.rules.calendar import Phase

Item = Statement | NearMiss | PhaseHeading | Prose | Unread


class Passage:
    def __init__(self, texts: Sequence[str], drafter: Drafter, conditional: bool) -> None:
        self.items: list[Item] = []
        self.talks = False  # It says something besides orders.
        self.says_you = False  # Some of that is said to another player.
        self.discusses = False  # Or is about the board.
        self.address: LooksLikePress | None = None
        self._drafter = drafter
        self._phase: Phase | None = None
        self._label: Label | None = None
        self._changing = False  # The last sentence was "I've changed my mind."
        self._number = 0  # Of the paragraph.
        found = list(paragraphs(texts, drafter, conditional))
        lines = [line for one in found if isinstance(one, Paragraph) for line in one.lines]
        self._branches = Branches(drafter, conditional, lines)
        self._first = lines[0] if lines else None
        for one in found:
            if isinstance(one, Paragraph):
                self._paragraph = one
                self._read_paragraph()
            else:
                self.items.append(one)
                self._label = None

    def _read_paragraph(self) -> None:
        lines, above = self._paragraph.lines, self._label
        self._changing = False
        count = len(self.items)
        for line in lines:
            if line is self._first and not line.is_one_order and (power := addressee(line)):
                opening = self._paragraph.quote_sentence(line.sentences[0])
                self.address = LooksLikePress(opening, power)
            self._branches.next_line(line, after_blank=line is lines[0])
            if line.is_one_order:
                self._read_sentence(line.sentences[0], line, "line", [])
                self._changing = False
            else:
                self._read_line(line)
        layouts = [one.layout for one in self.items[count:] if isinstance(one, Statement)]
        # A blank line ends a list, unless it follows the label or every line has one.
        announced = lines and lines[-1].words[-1].key == ":"
        if not (announced or (self._label is above and "line" in layouts and len(lines) == 1)):
            self._label = None
        self._number += bool(lines)

    def _read_line(self, line: Line) -> None:
        count, outer = len(self.items), self._label
        listing = True  # Since it began, or since its label, the line has had nothing but orders.
        opened = False  # Some of them were a line of orders.
        buried = False  # Talk came before those.
        listed: list[Statement] = []
        latest: list[Statement] = []
        label = None
        for n, sentence in enumerate(line.sentences):
            if n:
                self._branches.next_sentence(line, n)
            if latest and (doubt := afterthought(sentence)):
                for statement in latest:
                    statement.doubt = statement.doubt or doubt
            self.says_you |= speaks_to_a_player(sentence)
            self.says_you |= bool(latest) and not listed and seeks_agreement(sentence)
            self.discusses |= discusses(sentence)
            changing = self._changing or sentence.asks_for_a_change
            as_line = (listing or opened) and sentence.opens_with_orders
            if as_line and advises(sentence):  # "Move Boh to Tyr, and then I can support you".
                as_line = any(part.is_typed for part in sentence.parts)
            layout: Layout = "change" if changing else "sentence"
            latest = self._read_sentence(sentence, line, "line" if as_line else layout, latest)
            listed += latest if as_line and not changing else []
            opened |= as_line
            self._changing = changing and not latest and all(one.bare for one in sentence.remarks)
            if label := label_of(sentence, ends_line=n + 1 == len(line.sentences)):
                self._take_label(label)
                buried |= not (listing or opened)
                listing = True
            elif self._near_misses(sentence, listing, latest) or as_line:
                pass
            elif latest or not says_nothing(sentence, signs=line is not self._first):
                self.talks |= not latest
                listing = False
        # Among talk, only notation is still a line of orders.
        for statement in () if listing else listed:
            statement.layout = "line" if statement.in_notation and not buried else "sentence"
        if self._label is not outer and not label:  # A label within a line is for that line.
            self._label = None if outer and outer.doubt else outer
        elif self._label and self._label.used and not (listing or opened or latest):
            self._label = None
        if len(self.items) == count and not any(part.verb for part in line.parts):
            titles = len(line.words) <= 5 and not line.words[-1].is_mark
            if titles and not self._label:  # It tells one list from another, and no more.
                self._label = Label(corrects=any(one.remark.find(*CHANGE) for one in line.parts))
            self.items.append(Prose(self._paragraph.quote(line.words)))

    def _take_label(self, label: Label) -> None:
        """Straight under "Germany sent me this:", a title is part of what he sent."""
        if self._label and not self._label.used and not label.corrects:
            label.doubt = label.doubt or self._label.doubt
        self._label = label
        self.talks |= not label.plain

    def _near_misses(self, sentence: Sentence, listing: bool, orders: list[Statement]) -> bool:
        if not sentence.remarks or sentence.asks or (self._label and self._label.doubt):
            return False
        names, count = gazetteer(self._drafter.variant), len(self.items)
        for words in near_misses(sentence, names):
            complaint = unread(words, self._paragraph.quote(words), names)
            listed = listing and begins_like_an_order(words, names)
            listed = listed and not speaks_to_a_player(sentence)
            self.items.append(NearMiss(complaint, listed, orders))
        if len(self.items) > count:
            return True
        for part, places in leftovers(sentence, self._drafter) if orders else ():
            complaint = Unread(self._paragraph.quote(part.words), "garbled")
            self.items.append(NearMiss(complaint, False, orders, places))
        return False

    def _read_sentence(
        self, sentence: Sentence, line: Line, layout: Layout, before: list[Statement]
    ) -> list[Statement]:
        parts, quote = sentence.parts, self._paragraph.quote
        if parts[0].words[0].key == "if" and not parts[0].phrase:
            self._unknown_condition(sentence, line)
        if not any(part.phrase for part in parts):
            return []
        plain = line.is_one_order
        doubts = {} if plain else doubts_in(sentence)
        whole = self._paragraph.quote_sentence(sentence)
        # "I ordered A Par - Pic. A Mar - Pie." is all about one turn.
        last = before[-1] if before and before[-1].sentence.endswith(before[-1].text) else None
        carried = (
            last.doubt if last and last.doubt and last.doubt.word and not sentence.remarks else None
        )
        statements: list[Statement] = []
        settled = 0
        wary = None if plain else among_talk(sentence)
        for at, part in enumerate(parts):
            clauses = part.phrase.clauses if part.phrase else ()
            if part.verb == "heading":
                self._heading(sentence, at, statements if at + 1 == len(parts) else [])
            elif part.verb == "status":
                # A unit listed with "no order" is a receipt's line, unless it has been given one.
                if statements and statements[-1].clauses[0].verb == "bare":
                    statements.pop()
                    self.items.append(Prose(whole))
            elif part.verb and not part.is_order:
                self._branches.read(sentence, at, line, statements[settled:])
                settled = len(statements)
                clauses = _otherwise_holds(clauses[0], statements or before)
            if clauses and (part.is_order or part.verb == "otherwise"):
                label = self._label
                doubt = doubts.get(at) or carried or (label.doubt if label else None)
                if _is_replaced_too(sentence, at, statements):
                    doubt = REPLACED
                statement = Statement(
                    quote(part.words),
                    clauses,
                    whole,
                    doubt,
                    self._phase,
                    self._branches.cases,
                    layout,
                    part.in_notation,
                    self._number,
                    label,
                    wary,
                )
                statements.append(statement)
        if statements and self._label:
            self._label.used = True
        if layout == "sentence" and statements:
            spoken_of = any(doubt.word for doubt in doubts.values())
            self.talks |= spoken_of or sentence.opens_with_talk
        self.items += statements
        return statements

    def _unknown_condition(self, sentence: Sentence, line: Line) -> None:
        """As njudge's "IF French Army Paris", whose block must not be taken for plain orders."""
        keys = [word.key for word in line.words[:LONGEST_ORDER]]
        if line.words[0].text == "IF" or keys[-1] == "then":
            one_clause = "then" not in keys and not any(one.joint for one in sentence.parts[1:])
            self._branches.not_understood(line, block=one_clause or keys[-1] in ("then", ":"))

    def _heading(self, sentence: Sentence, at: int, headed: list[Statement]) -> None:
        variant, position = self._drafter.variant, self._drafter.position
        phase = phase_headed(sentence, at, variant.calendar, position.phase)
        for statement in headed:  # "A Par - Bur (Fall 1901)".
            statement.phase = phase
        if phase and not headed:
            self._phase = phase
            self.items.append(PhaseHeading(self._paragraph.quote(sentence.parts[at].words), phase))
            if self._label and self._label.used:
                self._label = None


def _is_replaced_too(sentence: Sentence, at: int, earlier: list[Statement]) -> bool:
    """As the last is in "A and B instead of C and D", when its unit is that of A or B."""
    if not earlier or earlier[-1].doubt is not REPLACED or not sentence.lead(at).only("join"):
        return False
    before = sentence.parts[at - 1 - bool(sentence.lead(at).terms)]
    actors = (one for said in earlier if not said.doubt for one in said.clauses[0].all("actor"))
    units = {province for actor in actors if actor.name for province in actor.name.provinces}
    return before.is_order and not units.isdisjoint(sentence.parts[at].provinces("actor"))


def _otherwise_holds(clause: Clause, last: list[Statement]) -> tuple[Clause, ...]:
    """In "..., otherwise hold", the unit is the one last ordered."""
    actors = last[-1].clauses[0].all("actor") if last and "HOLD" in clause.terminals else []
    return (Clause("hold", tuple(actors), (), (), frozenset()),) if actors else ()
