"""Retreats, builds, removals and set-ups: each is the choice that leaves the best position."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from albion.computer.clash import Standing
from albion.computer.value import GRAIN, Outlook
from albion.computer.weights import WEIGHTS, Weights
from albion.rules.calendar import RETREATS
from albion.rules.orders.choices import Choices
from albion.rules.orders.kinds import Build, Disband, Order, Place, Retreat, Setup, Waive
from albion.rules.position import Position
from albion.rules.units import ARMY, FLEET, Power, Unit
from albion.rules.variant import Variant

_WIDTH = 8  # The fewest lanes that a block can have.
_UNITS_TO_AN_ARMY = 5  # At most.
_WHIM = 0.02  # In centres: choices that are as close as this are made by chance.


class Placer:
    def __init__(
        self,
        variant: Variant,
        position: Position,
        power: Power,
        rng: Random,
        weights: Weights = WEIGHTS,
    ) -> None:
        self.variant = variant
        self.position = position  # It changes with each choice made.
        self.power = power
        self.rng = rng
        self.weights = weights

    def orders(self, due: Choices, known: Position) -> Iterator[Order]:
        """`known` is the position that the orders will be judged by."""
        if due.openings:
            yield Setup(self.power, due.openings[0])
        yield from self._placements(due)
        yield from self._retreats(due.units)
        yield from self._builds(due)
        yield from self._removals(due.removals, known)

    def _retreats(self, units: Sequence[Unit]) -> Iterator[Order]:
        for unit in units:
            ways = [replace(unit, at=to) for to in self.position.dislodged[unit.province].options]
            ways = [one for one in ways if not self._is_ours(one)]
            yield Retreat(unit, self._add_best(ways).at) if ways else Disband(unit)

    def _builds(self, due: Choices) -> Iterator[Order]:
        for _ in range(due.builds):
            sites = [unit for unit in due.sites if not self._is_ours(unit)]
            yield Build(self._add_best(self._suitable(sites))) if sites else Waive(self.power)

    def _suitable(self, sites: list[Unit]) -> list[Unit]:
        """By the next move's prospects alone, a power on an island would never build an army."""
        spaces, own = self.variant.board.spaces, self.position.units_of(self.power)
        armies = sum(unit.kind == ARMY for unit in own)
        stranded = [one for one in sites if one.kind == ARMY and spaces[one.at].off_board]
        if 2 * armies <= len(own) and (passengers := list(filter(self._has_a_ship, stranded))):
            return passengers
        sites = [unit for unit in sites if unit not in stranded] or sites
        if _UNITS_TO_AN_ARMY * armies <= len(own):
            return [unit for unit in sites if unit.kind == ARMY] or sites
        return sites

    def _has_a_ship(self, army: Unit) -> bool:
        """Whether a fleet is waiting off the board that could carry this army, and no other."""
        spaces, own = self.variant.board.spaces, self.position.units_of(self.power)
        waiting = [one.kind for one in own if spaces[one.province].exit == spaces[army.at].exit]
        return self.variant.armies_go_to_sea and waiting == [FLEET]

    def _placements(self, due: Choices) -> Iterator[Order]:
        if not due.placements:
            return
        country = self.variant.board.powers[self.power]
        least, most = country.optional_start_fleets or (0, due.placements)
        others = {at: one for at, one in self.position.units.items() if one.power != self.power}
        self.position = replace(self.position, units=others)
        usual = sum(text.startswith(FLEET) for text in country.units)
        fleets = min(max(usual, least), most)
        for kind in [FLEET] * fleets + [ARMY] * (due.placements - fleets):
            sites = [unit for unit in due.sites if not self._is_ours(unit)]
            if sites := [unit for unit in sites if unit.kind == kind] or sites:
                yield Place(self._add_best(sites))

    def _removals(self, count: int, known: Position) -> Iterator[Order]:
        own = known.units_of(self.power)
        # A fleet cannot go before its army, and a Supreme Commander has nothing to choose by.
        blind = [
            one for one in own if not one.kind or (one.kind == ARMY and one.at in known.aboard)
        ]
        yield from map(Disband, blind[:count])
        own = [unit for unit in own if unit not in blind]
        for _ in range(count - len(blind)):
            standing = self.position.units
            without = [{at: one for at, one in standing.items() if one != unit} for unit in own]
            place = self._best([list(units.values()) for units in without])
            self.position = replace(self.position, units=without[place])
            yield Disband(own.pop(place))

    def _is_ours(self, unit: Unit) -> bool:
        there = self.position.units.get(unit.province)
        return there is not None and there.power == self.power

    def _add_best(self, units: Sequence[Unit]) -> Unit:
        choices = [{**self.position.units, unit.province: unit} for unit in units]
        place = self._best([list(choice.values()) for choice in choices])
        self.position = replace(self.position, units=choices[place])
        return units[place]

    def _best(self, choices: Sequence[Sequence[Unit]]) -> int:
        """Which of these sets of units, on the whole board, is best for the power."""
        phase = self.position.phase
        counted = phase.kind != RETREATS or self.variant.calendar.season(phase).centres
        weights = self.weights if phase.kind == RETREATS else {**self.weights, "no room": (0, 0)}
        outlook = Outlook(self.variant, self.position, self.power, counted, weights)
        standing: Standing = {self.power: {}}
        for block, units in enumerate(choices):
            for unit in units:
                sites, site = standing.setdefault(unit.power, {}), outlook.chart.site_of(unit)
                sites[site] = sites.get(site, 0) | ((1 << _WIDTH) - 1) << block * _WIDTH
        totals = outlook.totals(standing, {}, len(choices), _WIDTH)
        worths = [total / (GRAIN * _WIDTH) + self.rng.random() * _WHIM for total in totals]
        return worths.index(max(worths))
