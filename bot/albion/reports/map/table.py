"""The table that one picture is laid out on: where each unit is put, and what has been drawn."""

from collections.abc import Mapping
from itertools import pairwise
from math import dist

from albion.reports.map import pieces
from albion.reports.map.colours import Livery
from albion.reports.map.curves import (
    along,
    between,
    bezier,
    bow,
    circle,
    heading,
    inside,
    spline,
    step,
)
from albion.reports.map.geometry import Geometry, Point, Polyline
from albion.reports.map.scene import Shape, Trace
from albion.reports.map.terrain import outline
from albion.rules.board import Board
from albion.rules.position import Position
from albion.rules.units import FLEET, Location, Power, Province, Unit, UnitKind, province_of

_ASIDE = 46
_ABEAM = 44


class Table:
    def __init__(
        self, board: Board, geometry: Geometry, now: Position, liveries: Mapping[Power, Livery]
    ) -> None:
        self.board = board
        self.geometry = geometry
        self.now = now
        self._liveries = liveries
        self._aside: dict[Province, tuple[Unit, Point]] = {}
        # From the bottom up.
        self.under: list[Shape] = []
        self.helps: list[Shape] = []
        self.moves: list[Shape] = []
        self.units: list[Shape] = []
        self.over: list[Shape] = []
        self.signs: set[str] = set()  # What the key must explain.
        self.traces: list[Trace] = []
        self.failed: list[tuple[int, Polyline]] = []  # Lines to be crossed, each with its trace.

    def cross(self, line: Polyline) -> None:
        """Marks a line of the order that is being drawn as failed."""
        self.failed.append((len(self.traces), line))

    def livery(self, unit: Unit) -> Livery:
        return self._liveries.get(unit.power, pieces.PLAIN)

    def has(self, *places: Location) -> bool:
        return all(province_of(place) in self.geometry.regions for place in places)

    def spot(self, at: Location) -> Point:
        """Where a unit at this place stands. A fleet that is there decides the coast."""
        there = self.now.units.get(at)
        return self.geometry.spot(there.at if there else at)

    def stand(self, unit: Unit) -> Point:
        """Where this unit's orders start from."""
        aside = self._aside.get(unit.province)
        if aside and aside[0].power == unit.power:
            return aside[1]
        return self.geometry.spot(unit.at)

    def put_aside(self, unit: Unit, attacked_from: Province = "") -> Point:
        """Finds room for a unit whose place another has taken."""
        if unit.province not in self._aside:
            self._aside[unit.province] = unit, self._room_beside(unit.province, attacked_from)
        return self._aside[unit.province][1]

    def _room_beside(self, province: Province, attacked_from: Province) -> Point:
        regions, middle = self.geometry.regions, self.spot(province)
        near = [regions[code] for code in (province, *regions[province].touches) if code in regions]
        things = [(at, 32) for region in near for at in (region.labels[0], region.dot) if at]
        things += [(self.spot(code), 62) for code in sorted(regions) if code != province]
        things += [(at, 58) for _, at in self._aside.values()]
        if attacked_from in regions:
            things.append((step(middle, heading(middle, self.spot(attacked_from)), _ASIDE), 62))
        things = [(at, room) for at, room in things if dist(at, middle) < _ASIDE + room]
        ring = outline(regions[province].area)[0][0]
        width, height = self.geometry.size

        def crowding(point: Point) -> float:
            framed = 25 < point[0] < width - 25 and 25 < point[1] < height - 25
            overlap = sum(max(0, room - dist(point, at)) for at, room in things)
            astray = sum(not inside(between(middle, point, far), ring) for far in (1, 1.25))
            return overlap + 18 * astray + 100 * (not framed)

        return min(circle(middle, _ASIDE, 12)[:-1], key=crowding)

    def way(self, kind: UnitKind, start: Location, end: Location, a: Point, b: Point) -> Polyline:
        """From a to b, through the border between the two places."""
        if controls := self.geometry.controls(kind, start, end):
            return bezier(a, controls[0], controls[1], b)
        return bow(a, b, 0)

    def voyage(self, a: Point, stops: list[Location], b: Point) -> Polyline:
        """From a to b, passing beside the fleet in each sea among the stops."""
        spots = [a, *map(self.spot, stops[1:-1]), b]
        legs = zip(stops, stops[1:], spots, spots[1:], strict=False)
        gates = [along(self.way(FLEET, *leg), 0.5) for leg in legs]
        marks = [a, *map(_abeam, gates, spots[1:-1], gates[1:]), b]
        points = [a]
        for gate, (last, mark) in zip(gates, pairwise(marks), strict=True):
            # A gate close to a fleet would put a kink in the line.
            far = min(dist(gate, last), dist(gate, mark)) > 1.6 * _ABEAM
            points += (gate, mark) if far else (mark,)
        return spline(points)


def _abeam(entry: Point, fleet: Point, way_out: Point) -> Point:
    """Beside a fleet, on the inside of the turn that is made round it."""
    course = heading(step(fleet, heading(fleet, entry), 1), step(fleet, heading(fleet, way_out), 1))
    sides = (step(fleet, course, 0, side) for side in (-_ABEAM, _ABEAM))
    return min(sides, key=lambda at: dist(at, entry) + dist(at, way_out))
