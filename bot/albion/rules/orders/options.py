"""Every order that a unit or a power could give: candidates, passed through `judge_order`.

Orders that mean the same are listed once: a support names no coast, and a move that needs a convoy
says VIA. Orders sent ahead, retreat choices among them, are not listed.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from albion.rules.orders.choices import balance, choices
from albion.rules.orders.convoys import convoy_seas, longest_convoy
from albion.rules.orders.kinds import (
    Build,
    Convoy,
    Disband,
    Hold,
    Move,
    Order,
    Retreat,
    Support,
    Waive,
)
from albion.rules.orders.legality import judge_order
from albion.rules.orders.refusals import Refused
from albion.rules.position import Position
from albion.rules.units import ARMY, FLEET, Power, Province, Unit, province_of
from albion.rules.variant import Variant

# A fleet's convoys are sought among so many of the nearest, since chains multiply with each one.
MOST_FLEETS = 20


def legal_orders(
    variant: Variant, position: Position, unit: Unit, seen: Iterable[Unit] = ()
) -> tuple[Order, ...]:
    """The unit's orders, in canonical form and always in the same sequence.

    Under fog a player may count on a unit that may not be there, so nearly anything is legal.
    Those orders are listed that rest on the position's units, and on the others that are `seen`.
    """
    candidates: list[Order] = [Disband(unit)]
    convoys: tuple[Order, ...] = ()
    if position.phase.kind == MOVEMENT:
        around = _Surroundings(variant, position, seen)
        candidates = [Hold(unit), *around.moves(unit), *around.supports(unit)]
        convoys = around.convoys(unit)
    elif position.phase.kind == RETREATS and unit.province in position.dislodged:
        places = sorted(position.dislodged[unit.province].options)
        candidates[:0] = [Retreat(unit, to) for to in places]
    for module in variant.modules:
        candidates += module.unit_orders(position, unit)
    orders = (*_legal(variant, position, unit.power, candidates), *convoys)
    # An order goes to whichever unit is in the province, which may be another than this one.
    return tuple(order for order in orders if getattr(order, "unit", None) == unit)


def power_orders(variant: Variant, position: Position, power: Power) -> tuple[Order, ...]:
    """What the power itself may order: builds, a waive, removals, and its modules' own orders.

    Each is legal alone. `choices` says how many of them are due.
    """
    candidates: list[Order] = []
    if position.phase.kind == ADJUSTMENTS:
        if balance(position, power) < 0:
            candidates += map(Disband, position.units_of(power))
        else:
            candidates += (*map(Build, choices(variant, position, power).sites), Waive(power))
    for module in variant.modules:
        candidates += module.power_orders(position, power)
    return _legal(variant, position, power, candidates)


def _legal(
    variant: Variant, position: Position, power: Power, candidates: Iterable[Order]
) -> tuple[Order, ...]:
    verdicts = (judge_order(variant, position, power, order) for order in candidates)
    return tuple(dict.fromkeys(one for one in verdicts if not isinstance(one, Refused)))


class _Surroundings:
    """The units that are known in a move, and the crossings that their fleets allow."""

    def __init__(self, variant: Variant, position: Position, seen: Iterable[Unit]) -> None:
        self.variant, self.board, self.position = variant, variant.board, position
        self.standing = dict(position.units)
        self.afloat = [cargo.army for cargo in position.aboard.values()]
        for other in seen if position.fogged else ():
            described = Unit("", other.kind, other.at)  # As a fogged position would have it.
            if other.kind == ARMY and other.at in self.board.seas:
                self.afloat.append(described)
            else:
                self.standing.setdefault(other.province, described)
        self.seas = convoy_seas(variant, position).intersection(self.standing)
        self.longest = longest_convoy(variant)

    def moves(self, unit: Unit) -> Iterator[Order]:
        yield from (Move(unit, to) for to in sorted(self.board.moves(unit.kind, unit.at)))
        if unit.kind == ARMY:
            yield from (Move(unit, to, via_convoy=True) for to in sorted(self._across(unit.at)))

    def supports(self, unit: Unit) -> Iterator[Order]:
        targets = set(map(province_of, self.board.moves(unit.kind, unit.at)))
        for module in self.variant.modules:
            targets.update(module.far_targets(unit))
        others = sorted((*self.standing.values(), *self.afloat), key=lambda one: (one.at, one.kind))
        for target in sorted(targets):
            if target in self.standing:
                yield Support(unit, self.standing[target])
            across = self._across(target)
            for other in others:
                if self.board.reaches(other, target) or (
                    other.kind == ARMY and (other.at in across or self._carried(other, target))
                ):
                    yield Support(unit, other, target)

    def convoys(self, fleet: Unit) -> tuple[Order, ...]:
        """Judged with the other seas empty: that is quick, and a chain there is a chain here."""
        if fleet.kind != FLEET or fleet.at not in self.seas:
            return ()
        seas = frozenset(self._linked([fleet.at])[:MOST_FLEETS])
        near = {at: one for at, one in self.standing.items() if at in seas or at not in self.seas}
        candidates = (
            Convoy(fleet, near[shore], to)
            for shore in sorted(self._shores(seas).intersection(near))
            if near[shore].kind == ARMY
            for to in sorted(self._landings(shore, fleet.at, seas))
        )
        narrowed = replace(self.position, units=near, fogged=False)
        return _legal(self.variant, narrowed, fleet.power, candidates)

    def _carried(self, army: Unit, to: Province) -> bool:
        return any(module.carries(self.position, army, to) for module in self.variant.modules)

    def _across(self, shore: Province) -> set[Province]:
        """The provinces that a chain of fleets joins to this one."""
        if shore not in self.board.army_moves:
            return set()
        return self._shores(self._linked(self.board.shores[shore])) - {shore}

    def _linked(self, first: Iterable[Province]) -> list[Province]:
        """The seas in any chain that starts with one of these, nearest first."""
        linked: list[Province] = []
        latest, length = set(self.seas.intersection(first)), 0
        while latest and length != self.longest:
            linked += sorted(latest)
            latest = {sea for at in latest for sea in self.board.shores[at] if sea in self.seas}
            latest, length = latest.difference(linked), length + 1
        return linked

    def _shores(self, seas: Iterable[Province]) -> set[Province]:
        washed = {province_of(at) for sea in seas for at in self.board.moves(FLEET, sea)}
        return washed & self.board.army_moves.keys()

    def _landings(
        self, start: Province, through: Province, seas: frozenset[Province]
    ) -> set[Province]:
        """Where the chains end that pass through a sea, and have no fleet to spare."""
        found: set[Province] = set()
        chains: list[tuple[tuple[Province, ...], frozenset[Province]]] = [((), frozenset())]
        while chains:
            chain, passed = chains.pop()
            if through in chain:
                found |= self._shores(chain[-1:]) - self._shores(chain[:-1])
            elif through in passed:
                continue
            if len(chain) != self.longest:
                near = self.board.shores[chain[-1] if chain else start]
                onward = [sea for sea in near if sea in seas and sea not in passed]
                chains += [((*chain, sea), passed.union(near)) for sea in onward]
        return found - {start}
