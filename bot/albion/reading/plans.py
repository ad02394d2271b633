"""The plans under ODDS, read against a position. Whose a plan is, its units show."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from msgspec import Struct

from albion.reading.commands.plan_layout import Piece, pieces
from albion.reading.commands.vocabulary import vocabulary, words_of
from albion.reading.orders import read_orders
from albion.reading.results import Accepted, Doubtful, Illegal, PhaseHeading, Prose, Reading
from albion.reading.syntax.names import find_power, names_places, names_power
from albion.rules.orders.kinds import Convoy, Disband, Embark, Hold, Land, Move, Retreat, Support
from albion.rules.orders.refusals import NotYours
from albion.rules.position import Position
from albion.rules.units import Power, Unit
from albion.rules.variant import Variant

UnitOrder = Hold | Move | Support | Convoy | Embark | Land | Retreat | Disband


class Plan(Struct):
    orders: dict[Unit, UnitOrder]
    label: str = ""
    mark: str = ""
    own: bool = False  # It orders a unit of the writer's, and perhaps an ally's too.


class Plans(Struct):
    plans: list[Plan] = []
    readings: list[dict[Power, list[Reading]]] = []  # What each power made of each piece.
    talk: list[str] = []
    unread: list[str] = []  # Each has a letter or number, as a plan does, and no order.


def read_plans(lines: Sequence[str], variant: Variant, position: Position, power: Power) -> Plans:
    found = Plans()
    units = (*position.units.values(), *(one.unit for one in position.dislodged.values()))
    powers = sorted({unit.power for unit in units}, key=lambda one: (one != power, one))
    heading = ""
    for piece in pieces(lines, partial(names_power, variant), partial(names_places, variant)):
        if _only_holds(piece.lines, variant):
            piece.lines = ["all hold"]
        readings = _read(piece.lines, variant, position, powers)
        found.readings.append(readings)
        found.talk += _talk(readings)
        ordered, all_hold = _by_line(piece, readings)
        if all_hold and not ordered:
            same = found.plans and piece.heading == heading
            own = found.plans[-1].own if same else _heads_own(piece.heading, variant, power)
            found.plans.append(Plan({}, piece.label, piece.mark, own))
        elif not ordered and piece.mark:
            found.unread.append(" ".join(piece.lines))
        if ordered:  # The next plan is likely to be the same power's.
            powers.sort(key=ordered[0][0].unit.power.__ne__)
        for n, orders in enumerate(ordered):
            own = any(order.unit.power == power for order in orders)
            if not (found.plans and _goes_on(found.plans[-1], piece, orders, own, first=not n)):
                found.plans.append(Plan({}, piece.label, piece.mark if not n else ""))
            found.plans[-1].own |= own
            for order in orders:
                if found.plans[-1].orders.get(order.unit, order) != order:  # On the same line.
                    found.plans.append(Plan({}, own=own))
                found.plans[-1].orders[order.unit] = order
        heading = piece.heading
    return found


def _read(
    lines: Sequence[str], variant: Variant, position: Position, powers: Sequence[Power]
) -> dict[Power, list[Reading]]:
    """Each power reads the lines in turn, until all that they say is some power's order."""
    readings: dict[Power, list[Reading]] = {}
    waiting = list(powers)
    while waiting:
        power = waiting.pop(0)
        readings[power] = [
            *map(_supposed, read_orders(lines, variant, position, power, mixed=True))
        ]
        every = [one for read in readings.values() for one in read]
        given = {one.text: one.entry for one in every if isinstance(one, Accepted)}
        left = [one for one in every if one.text not in given and not isinstance(one, PhaseHeading)]
        # It takes two readers to tell "all hold" from a power's own holds.
        if not left and (len(readings) > 1 or Hold not in map(type, given.values())):
            break
        refusals = (one.refusal for one in left if isinstance(one, Illegal))
        owners = {one.unit.power for one in refusals if isinstance(one, NotYours)}
        waiting.sort(key=lambda one: one not in owners)
    return readings


def _only_holds(lines: Sequence[str], variant: Variant) -> bool:
    """As "he holds" and "Germany stands" do, which name no unit."""
    known = vocabulary()
    *who, verb = words_of(" ".join(lines)) or [""]
    return verb.removesuffix("s") in ("hold", "stand") and all(
        word in known.mine or word in known.theirs or names_power(variant, word) for word in who
    )


def _supposed(reading: Reading) -> Reading:
    """In a plan, "he might move to Burgundy" is as good as an order."""
    if isinstance(reading, Doubtful) and reading.why != "negated":
        return Accepted(reading.text, reading.entry)
    return reading


def _talk(readings: dict[Power, list[Reading]]) -> list[str]:
    every = [one for read in readings.values() for one in read]
    idle = Prose | Doubtful
    used = [one.text for one in every if not isinstance(one, idle | PhaseHeading)]
    texts = dict.fromkeys(one.text for one in every if isinstance(one, idle))
    return [text for text in texts if not any(one in text or text in one for one in used)]


def _by_line(
    piece: Piece, readings: dict[Power, list[Reading]]
) -> tuple[list[list[UnitOrder]], bool]:
    """Each line's orders; and whether it says "all hold", which every power takes to heart."""
    lines = [" ".join(line.split()) for line in piece.lines]
    whole, ends = " ".join(lines), list(accumulate(len(line) + 1 for line in lines))
    placed: dict[tuple[int, str], list[UnitOrder]] = defaultdict(list)
    for read in readings.values():
        at, last = 0, None
        for one in read:
            if isinstance(one, Accepted) and isinstance(one.entry, UnitOrder):
                # The same words give several orders, or else they were written again.
                again = last is not None and one.entry in placed[at, last]
                at = max(at, whole.find(" ".join(one.text.split()), at + again))
                placed[at, (last := one.text)].append(one.entry)
    by_line: dict[int, list[UnitOrder]] = defaultdict(list)
    all_hold = False
    for (at, _), orders in sorted(placed.items(), key=lambda one: one[0]):
        holds = all(isinstance(order, Hold) for order in orders)
        if holds and len({order.unit.power for order in orders}) > 1:
            all_hold = True
        else:
            by_line[bisect(ends, at)] += orders
    return list(by_line.values()), all_hold


def _goes_on(plan: Plan, piece: Piece, orders: Sequence[UnitOrder], own: bool, first: bool) -> bool:
    if (first and piece.opens) or any(order.unit in plan.orders for order in orders):
        return False
    if first:  # A blank line ends any plan but one with a name of its own, such as "Plan A".
        return bool(plan.label and plan.mark) and own == plan.own
    return bool(piece.label and piece.mark) or own == plan.own


def _heads_own(heading: str, variant: Variant, power: Power) -> bool:
    words = words_of(heading)
    named = {find_power(variant, word) for word in words if names_power(variant, word)}
    return named <= {power} and vocabulary().theirs.isdisjoint(words)
