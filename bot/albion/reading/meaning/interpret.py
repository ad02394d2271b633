"""What each statement of a mail comes to: entries for this phase or a later one, or a problem."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from albion.reading.meaning.cancels import read_cancel
from albion.reading.meaning.candidates import ORDER_VERBS, Drafter
from albion.reading.meaning.compounds import COMPOUNDS, read_compound, units_ordered
from albion.reading.meaning.conditions import ALWAYS
from albion.reading.meaning.davis_form import Voyages
from albion.reading.meaning.firmness import Said, settle
from albion.reading.meaning.resolve import Verdict, resolve
from albion.reading.meaning.sent_ahead import Later
from albion.reading.meaning.statements import Statement
from albion.reading.meaning.walk import Passage
from albion.reading.prose.doubts import Doubt
from albion.reading.results import (
    Accepted,
    Ambiguous,
    Illegal,
    Reading,
    Renamed,
    Stale,
    Unread,
)
from albion.reading.syntax.clauses import Clause, Mention
from albion.reading.syntax.gazetteer import Name
from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, PLACEMENT, RETREATS
from albion.rules.orders import refusals
from albion.rules.orders.choices import balance
from albion.rules.orders.kinds import Build, Hold, Waive
from albion.rules.orders.submission import Ahead
from albion.rules.position import Position
from albion.rules.units import ARMY, FLEET, Power, Province
from albion.rules.variant import Variant

_COUNTS = {"2": 2, "two": 2, "3": 3, "three": 3, "4": 4, "four": 4}


def read_text(
    texts: Sequence[str],
    variant: Variant,
    position: Position,
    power: Power,
    with_next: bool,
    mixed: bool = False,
) -> list[Reading]:
    passage, said = interpret(texts, Drafter(variant, position, power), with_next)
    due = abs(balance(position, power)) if position.phase.kind == ADJUSTMENTS else 0
    return settle(passage, said, due, mixed)


def interpret(
    texts: Sequence[str], drafter: Drafter, with_next: bool
) -> tuple[Passage, list[Said]]:
    with_next &= drafter.position.phase.kind == RETREATS
    passage = Passage(texts, drafter, conditional=with_next)
    statements = [one for one in passage.items if isinstance(one, Statement)]
    meanings = _Meanings(drafter, statements, with_next)
    return passage, [meanings.of(statement) for statement in statements]


class _Meanings:
    """Reads one mail's statements in turn, since some lean on those before them."""

    def __init__(self, drafter: Drafter, statements: Sequence[Statement], with_next: bool) -> None:
        self.drafter = drafter
        self.variant, self.position, self.power = drafter.variant, drafter.position, drafter.power
        self.with_next = with_next
        self.later = Later(drafter, self.with_next)
        self.voyages = Voyages(self.position)
        self.statements = statements
        self.last_actor: Mention | None = None
        self.built = 0
        self.listed = sum(one.clauses[0].verb == "bare" and not one.doubt for one in statements)

    def of(self, statement: Statement) -> Said:
        clause, doubt = statement.clauses[0], statement.doubt
        conditional = statement.cases is None or (doubt is not None and doubt.why == "condition")
        if conditional and self.with_next and not self._is_foreign(clause):
            statement.doubt = None
            return Said(statement, [Unread(statement.sentence, "unknown condition")], False)
        if conditional:
            statement.doubt, statement.cases = doubt or Doubt("condition"), ALWAYS
        found = list(self._verdicts(statement)) or [Unread(statement.text, "garbled")]
        entries = [verdict.entry for verdict in found if isinstance(verdict, Accepted)]
        named = any(actor.power not in ("", self.power) for actor in clause.all("actor"))
        foreign = named or (not entries and self._is_foreign(clause))
        if statement.phase and not self.later.allows(statement.phase, found):
            return Said(statement, [Stale(statement.text, statement.phase)], foreign)
        if named and entries:
            statement.doubt = statement.doubt or Doubt("other power")
        elif not entries and _is_only_talk(found[0], statement):
            statement.doubt = statement.doubt or Doubt("extra words")
        for entry in () if statement.doubt else entries:
            self.built += isinstance(entry, Build | Waive)
            self.later.note(entry)
            self.voyages.note(entry)
        return Said(statement, found, foreign)

    def _is_foreign(self, clause: Clause) -> bool:
        actor = (clause.inner[0] if clause.inner else clause).one("actor")
        if not actor or actor.power:
            return bool(actor and actor.power != self.power)
        places = [place.province for place in self.drafter.places(actor)]
        if clause.verb == "build" or (clause.verb == "bare" and self.position.phase.kind == "A"):
            homes = self.variant.board.powers
            owners = {power for power in homes if not set(places).isdisjoint(homes[power].builds)}
        else:
            units, dislodged = self.position.units, self.position.dislodged
            owners = {units[at].power for at in places if at in units}
            owners |= {dislodged[at].unit.power for at in places if at in dislodged}
        return bool(owners) and self.power not in owners

    def _verdicts(self, statement: Statement) -> Iterator[Verdict]:
        text, clause = statement.text, statement.clauses[0]
        if clause.verb == "cancel":
            yield from read_cancel(statement, self.drafter)
        elif clause.verb == "change":
            yield from self._change(statement)
        elif clause.verb == "all_hold" or _is_of_a_whole_kind(clause):
            yield from self._all_hold(statement)
        elif clause.verb == "waive":
            yield from self._waives(statement)
        elif clause.verb in COMPOUNDS:
            yield from read_compound(
                clause, self.drafter, self.voyages, lambda one: self._one(statement, [one])
            )
        elif clause.verb == "land" and len(clause.all("actor")) == 1:
            yield from self._one(statement, [self.voyages.completed(clause)])
        elif clause.verb == "bare":
            yield from self._bare(statement)
        elif clause.verb in ("move", "adjoined") and len(clause.all("actor")) > 1:
            yield Unread(text, "garbled")
        elif clause.verb == "retreat" and not clause.one("actor"):  # "If dislodged, retreat to".
            named = self.last_actor if "IF_DISLODGED" in clause.terminals else None
            mentions = (named or Mention("actor"), *clause.mentions)
            sole = len(self.position.units_of(self.power)) == 1
            if named or sole or self.position.dislodged_of(self.power):
                yield from self._one(statement, [replace(clause, mentions=mentions)])
        else:
            for clauses in _one_actor_each(statement.clauses):
                self.last_actor = clauses[0].one("actor")
                yield from self._one(statement, clauses)

    def _change(self, statement: Statement) -> Iterator[Verdict]:
        """The old build or removal is taken back only if the new one will do."""
        old, new = statement.clauses[0].mentions[0], statement.clauses[0].inner[0]
        places = [place.province for place in self.drafter.places(old)]
        inland = places and not any(self.variant.board.moves(FLEET, at) for at in places)
        inland = inland and not any(self.variant.board.spaces[at].coasts for at in places)
        kind = old.kind or (ARMY if inland else "")
        removing = new.verb == "disband" or (
            new.verb == "bare" and balance(self.position, self.power) < 0
        )
        if not removing:
            new = replace(
                new, mentions=tuple(replace(m, kind=m.kind or kind) for m in new.mentions)
            )
        verdicts = list(self._verdicts(replace(statement, clauses=(new,))))
        if old.name and all(isinstance(verdict, Accepted) for verdict in verdicts):
            only = frozenset(["ONLY_REMOVALS" if removing else "ONLY_BUILDS"])
            actors = tuple(replace(one, role="actor") for one in statement.clauses[0].mentions)
            cancel = Clause("cancel", actors, (), (), only)
            yield from read_cancel(replace(statement, clauses=(cancel,)), self.drafter)
        yield from verdicts

    def _one(self, statement: Statement, clauses: Sequence[Clause]) -> list[Verdict]:
        if later := self.later.read(statement, clauses):
            return later
        verdict = resolve(statement.text, clauses, self.variant, self.position, self.power)
        if isinstance(verdict, Ambiguous) and statement.text == statement.sentence:
            return [self._by_elimination(verdict, clauses[0])]
        return [verdict]

    def _by_elimination(self, question: Ambiguous, clause: Clause) -> Verdict:
        """In "F(Nor) stands. F(NWG) S F(Nor)", Nor is not the fleet that has its own order."""
        actor = clause.one("actor")
        if question.about != "name" or not actor or actor.written != question.written:
            return question
        left = set(question.provinces) - self._ordered_by_name
        if len(left) != 1 or not actor.name or actor.name.misspelt:
            return question
        province = left.pop()
        meant = replace(actor, name=Name((province,), exact=True))
        settled = replace(
            clause, mentions=tuple(meant if one is actor else one for one in clause.mentions)
        )
        verdict = resolve(question.text, [settled], self.variant, self.position, self.power)
        if isinstance(verdict, Accepted):
            return replace(verdict, repairs=(Renamed(actor.written, province), *verdict.repairs))
        return question

    @cached_property
    def _ordered_by_name(self) -> set[Province]:
        return {
            actor.name.provinces[0]
            for statement in self.statements
            if not statement.doubt and statement.clauses[0].verb in ORDER_VERBS
            for actor in statement.clauses[0].all("actor")
            if actor.name and len(actor.name.provinces) == 1
        }

    def _bare(self, statement: Statement) -> list[Verdict]:
        """A unit by itself is a build or a removal, whichever is due."""
        clause, kind = statement.clauses[0], self.position.phase.kind
        due = balance(self.position, self.power) if kind == ADJUSTMENTS else 0
        if kind == PLACEMENT or due > 0:
            return self._one(statement, [replace(clause, verb="build" if due else "place")])
        if statement.label and statement.label.listing:  # "Keep:", "Units:".
            statement.doubt = statement.doubt or Doubt("remark")
        if not due:
            return [Unread(statement.text, "unfinished")]
        if self.listed > -due:  # It may be a list of all its units, or of those to keep.
            return [Unread(statement.text, "too many")]
        return self._one(statement, [replace(clause, verb="disband")])

    def _all_hold(self, statement: Statement) -> Iterator[Verdict]:
        clause = statement.clauses[0]
        kind = "A" if "ARMY" in clause.terminals else "F" if "FLEET" in clause.terminals else ""
        kind = clause.mentions[0].kind if clause.mentions else kind
        spared = self._provinces_named if "REST" in clause.terminals else set()
        if self.position.phase.kind != MOVEMENT and not self.with_next:
            yield Illegal(statement.text, refusals.WrongPhase(self.position.phase))
            return
        units = [unit for unit in self.position.units.values() if unit.power == self.power]
        of_units = kind or clause.value("ALL", "REST").endswith(("unit", "units"))
        loose = "REST" in clause.terminals or clause.value("ALL") == "everything"
        stays = clause.value("HOLD").startswith(("stand", "stay", "remain"))
        if loose and stays and not of_units and "IN_PLACE" not in clause.terminals:
            yield Unread(statement.text, "stand")
            return
        if clause.value("ALL") == "both" and sum(kind in ("", one.kind) for one in units) != 2:
            yield Unread(statement.text, "garbled")
            return
        for unit in sorted(units):
            if unit.province not in spared and kind in ("", unit.kind):
                yield from self.later.entries(statement, Hold(unit), MOVEMENT)

    @cached_property
    def _provinces_named(self) -> set[Province]:
        """Of the units that this mail orders, or tries to: "the rest" are the others."""
        rests = {one.paragraph for one in self.statements if "REST" in one.clauses[0].terminals}
        return {
            place.province
            for statement in self.statements
            if statement.layout == "line" or not statement.doubt or statement.paragraph in rests
            for mention in units_ordered(statement.clauses[0], self.drafter)
            for place in self.drafter.places(mention)
        }

    def _waives(self, statement: Statement) -> list[Verdict]:
        clause = statement.clauses[0]
        verdicts = self._one(statement, statement.clauses[:1])
        first = verdicts[0]
        if not isinstance(first, Accepted):
            return verdicts
        # A "W" may be an initial; and which builds are "the rest" must be plain from this mail.
        initial = (
            clause.value("WAIVE_LETTER") and statement.text == "W" and self._is_last(statement)
        )
        if initial or ("OTHER_BUILDS" in clause.terminals and not self.built):
            return [Ambiguous(statement.text, (first.entry,))]
        count = _COUNTS.get(clause.value("COUNT"), 1)
        several = clause.terminals & {"EVERY_BUILD", "OTHER_BUILDS", "NO_BUILDS", "BUILDS"}
        if several and "COUNT" not in clause.terminals and not isinstance(first.entry, Ahead):
            count = max(1, balance(self.position, self.power) - self.built)
        return verdicts * count

    def _is_last(self, statement: Statement) -> bool:
        return len(self.statements) > 1 and statement is self.statements[-1]


def _is_only_talk(verdict: Verdict, statement: Statement) -> bool:
    """As "Paris - Brest - Marseilles" and "a war" are."""
    unread = isinstance(verdict, Unread) and verdict.why in ("route", "unfinished")
    return unread and not statement.in_notation


def _one_actor_each(clauses: Sequence[Clause]) -> Iterator[Sequence[Clause]]:
    """There are two orders in "A Vie & A Bud S F Tri"."""
    clause = clauses[0]
    actors = clause.all("actor")
    if len(actors) <= 1:
        yield [one for one in clauses if one is clause or _is_simple(one)]
        return
    others = tuple(mention for mention in clause.mentions if mention.role != "actor")
    shared = None
    for actor in actors:
        if actor.kind:
            shared = actor.kind if actor.plural else None
        yield [replace(clause, mentions=(replace(actor, kind=actor.kind or shared or ""), *others))]


def _is_of_a_whole_kind(clause: Clause) -> bool:
    """As in "Fleets hold"."""
    actor = clause.one("actor")
    return clause.verb == "hold" and actor is not None and actor.plural and not actor.name


def _is_simple(clause: Clause) -> bool:
    return clause.verb in ORDER_VERBS and len(clause.all("actor")) == 1
