"""What the pad draws on the map: the provinces to tap, and each order's arrow."""

from collections.abc import Iterable

from albion.reports.map import colours
from albion.reports.map.curves import along, bow, circle, trim
from albion.reports.map.geometry import Geometry, Point, Polyline
from albion.reports.map.pieces import REACH
from albion.reports.map.table import Table
from albion.reports.map.terrain import outline
from albion.rules.board import Board
from albion.rules.orders.kinds import (
    Build,
    Convoy,
    Disband,
    Embark,
    Exchange,
    Hold,
    Land,
    Move,
    Order,
    Place,
    Retreat,
    RetreatChoices,
    Support,
)
from albion.rules.position import Position
from albion.rules.units import ARMY, Location, Province, Unit

Mark = tuple[str, str]  # A class of the pad's style sheet, and an SVG path.

_RING = REACH + 5
_HEAD = 16  # Room for an arrow's head.
_MOST_POINTS = 9
_OUTLINES = {
    "A": ((-14, -14), (14, -14), (14, 14), (-14, 14), (-14, -14)),
    "F": ((-22, -9), (22, -9), (13, 11), (-13, 11), (-22, -9)),
}


def areas(board: Board, geometry: Geometry) -> dict[Province, str]:
    shapes = {code: outline(geometry.regions[code].area) for code in sorted(board.spaces)}
    return {code: _path(*rings, *holes) for code, (rings, holes) in shapes.items()}


class Marks:
    def __init__(self, board: Board, geometry: Geometry, position: Position) -> None:
        # Laid out as the map beneath it is, so that an arrow starts at its unit.
        self.table = Table(board, geometry, position, colours.liveries(board))
        for _, dislodged in sorted(position.dislodged.items()):
            self.table.put_aside(dislodged.unit, dislodged.attacked_from)

    def spot(self, at: Location, unit: Unit | None = None) -> tuple[int, int]:
        x, y = self.table.stand(unit) if unit else self.table.spot(at)
        return round(x), round(y)

    def of(self, order: Order) -> list[Mark]:
        table = self.table
        match order:
            case Hold(unit):
                return [("hold", _ring(table.stand(unit)))]
            case Move(unit, to) | Land(unit, to):
                return [("move", _arrow(self._way(unit, to)))]
            case Retreat(unit, to) | RetreatChoices(unit, (to, *_)):
                return [("retreat", _arrow(self._way(unit, to)))]
            case Embark(unit, sea, land):
                legs = [self._way(unit, sea)]
                legs += [self._way(Unit(unit.power, ARMY, sea), land)] if land else []
                return [("move", _arrow(leg)) for leg in legs]
            case Support(unit, helped, None):
                reach = trim(bow(table.stand(unit), table.spot(helped.at), 0), REACH, _RING)
                return [("support", _thin(reach) + _ring(table.spot(helped.at)))]
            case Support(unit, other, str(to)) | Convoy(unit, other, to):
                kind, way = (
                    "convoy" if isinstance(order, Convoy) else "support",
                    self._way(other, to),
                )
                reach = trim(bow(table.stand(unit), along(way, 0.5), 0), REACH, 0)
                return [(kind, _thin(reach)), (f"{kind} aim", _arrow(way))]
            case Build(unit) | Place(unit):
                x, y = table.geometry.spot(unit.at)
                return [("build", _path([(x + dx, y + dy) for dx, dy in _OUTLINES[unit.kind]]))]
            case Disband(unit):
                x, y = table.stand(unit)
                strokes = ([(x - 18, y - dy), (x + 18, y + dy)] for dy in (18, -18))
                return [("disband", _path(*strokes))]
            case Exchange(_, _, give, take):
                return [("convoy", _ring(table.spot(at))) for at in (*give, *take)]
        return []

    def _way(self, unit: Unit, to: Location) -> Polyline:
        return self.table.way(unit.kind, unit.at, to, self.table.stand(unit), self.table.spot(to))


def _arrow(way: Polyline) -> str:
    return _thin(trim(way, REACH, _HEAD))


def _ring(at: Point) -> str:
    return _path(circle(at, _RING, 16))


def _thin(line: Polyline) -> str:
    """A page has thousands of arrows, so each keeps only enough points to look curved."""
    count = min(len(line), _MOST_POINTS) - 1
    return _path([line[round(n * (len(line) - 1) / count)] for n in range(count + 1)])


def _path(*lines: Iterable[Point]) -> str:
    return "".join("M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in line) for line in lines)
