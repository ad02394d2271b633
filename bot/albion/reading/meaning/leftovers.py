"""The rest of an order's sentence, when it names a unit that is still to be ordered."""

from collections.abc import Iterator, Sequence

from albion.reading.meaning.candidates import Drafter
from albion.reading.meaning.statements import Statement
from albion.reading.prose.doubts import doubt_in
from albion.reading.prose.sentences import Fragment, Sentence
from albion.rules.calendar import ADJUSTMENTS, RETREATS
from albion.rules.units import Province


def leftovers(
    sentence: Sentence, drafter: Drafter
) -> Iterator[tuple[Fragment, frozenset[Province]]]:
    """As "and grab Spain with Marseilles" is, whatever its verb. Each with the writer's places."""
    for part in sentence.parts[1:]:
        rest = part.remark.past("join", "courtesy")
        named = {province for term in rest.terms for province in term.provinces}
        aside = rest.opens_with("reason", "greeting", "rather", "power", "they")
        if not named or aside or part.bracketed or doubt_in(rest) or rest.find("question"):
            continue
        if rest.terms[0].text.endswith("ing"):  # "A War - Sil, covering Moscow" gives a reason.
            continue
        if own := _to_order(drafter).intersection(named):
            yield part, own


def ordered(statements: Sequence[Statement]) -> set[Province]:
    """Where the units and builds are that these speak of."""
    clauses = (one for each in statements for top in each.clauses for one in (top, *top.inner))
    mentions = (one for clause in clauses for one in clause.mentions if one.role != "target")
    return {province for one in mentions if one.name for province in one.name.provinces}


def _to_order(drafter: Drafter) -> frozenset[Province]:
    position, power = drafter.position, drafter.power
    if position.phase.kind == RETREATS:
        return frozenset(one.unit.province for one in position.dislodged_of(power))
    units = frozenset(unit.province for unit in position.units_of(power))
    builds = position.phase.kind == ADJUSTMENTS and power in drafter.board.powers
    return units.union(drafter.board.powers[power].builds if builds else ())
