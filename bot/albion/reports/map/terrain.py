"""The board itself: sea, land and borders, and the washes that go between them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from albion.reports.map import arrows, colours, pieces
from albion.reports.map.colours import Livery
from albion.reports.map.curves import bow, box, circle, inside, trim
from albion.reports.map.geometry import Area, Geometry, Packed, Polyline, unpack
from albion.reports.map.scene import Caption, Colour, Figure, Fill, Hatch, Shape, Stamp, Stroke
from albion.rules.board import Board
from albion.rules.position import Position
from albion.rules.units import Power, Province

Provinces = frozenset[Province]


@lru_cache(maxsize=1024)
def outline(area: Area) -> tuple[tuple[Polyline, ...], tuple[Polyline, ...]]:
    return _lines(area.rings), _lines(area.holes)


@lru_cache(maxsize=2048)
def wash(area: Area, colour: Colour, opacity: float = 1, hatch: Hatch = "") -> Fill:
    rings, holes = outline(area)
    return Fill(rings, colour, holes, opacity, hatch, smooth=False)


def _lines(packed: tuple[Packed, ...]) -> tuple[Polyline, ...]:
    return tuple(map(unpack, packed))


@lru_cache(maxsize=8)
def layers(geometry: Geometry, playable: Provinces) -> tuple[Figure, Figure]:
    """What lies under the washes, and what over them."""
    ground, ink = _diagram(geometry) if geometry.schematic else _chart(geometry, playable)
    return Figure(tuple(ground)), Figure(tuple(ink))


_Layer = list[Fill | Stroke | Caption]


def _chart(geometry: Geometry, playable: Provinces) -> tuple[_Layer, _Layer]:
    ground: _Layer = [Fill((box(0, 0, *geometry.size),), colours.SEA, smooth=False)]
    ground += map(wash, geometry.shallows, colours.SHALLOWS)
    ground += _shut(geometry.wilds)
    for code, region in geometry.regions.items():
        if not region.sea:
            ground += [wash(region.area, colours.LAND)] if code in playable else _shut(region.area)
        elif code not in playable:
            ground.append(wash(region.area, colours.WILDS_HATCH, hatch="/"))
    canals, crossings = _lines(geometry.canals), _lines(geometry.crossings)
    piers = tuple(circle(end, 4.5, 16) for line in crossings for end in line)
    ink: _Layer = [
        Stroke(_lines(geometry.sea_borders), colours.SEA_BORDER, 1.8, (7, 6)),
        Stroke(_lines(geometry.land_borders), colours.BORDER, 1.4),
        Stroke(_lines(geometry.shores), colours.SHORE, 1.4),
    ]
    for canal in canals:
        ink += Stroke((canal,), colours.SHORE, 5.6), Stroke((canal,), colours.SHALLOWS[-1], 3)
    for crossing, ends in zip(crossings, zip(piers[::2], piers[1::2], strict=True), strict=True):
        ink += Stroke((crossing,), colours.INK, 6), Stroke((crossing,), colours.LAND, 2.4)
        ink.append(Fill(ends, colours.INK))
    return ground, ink


def _diagram(geometry: Geometry) -> tuple[_Layer, _Layer]:
    ground: _Layer = [
        Fill((box(0, 0, *geometry.size),), colours.WHITE, smooth=False),
        Stroke(_lines(geometry.sea_borders), colours.SEA_BORDER, 1.8, (7, 6)),
        Stroke(_lines(geometry.land_borders), colours.BORDER, 1.8),
    ]
    ink: _Layer = [Caption(at, note, "bold", 16, colours.CONVOY) for at, note in geometry.notes]
    for region in geometry.regions.values():
        wet = region.sea
        ground.append(wash(region.area, colours.SHALLOWS[0] if wet else colours.LAND))
        ink.append(Stroke(outline(region.area)[0], colours.SHORE if wet else colours.BORDER, 1.8))
    return ground, ink


def _shut(area: Area) -> _Layer:
    return [wash(area, colours.WILDS), wash(area, colours.WILDS_HATCH, hatch="/")]


def ownership(
    geometry: Geometry, position: Position, liveries: Mapping[Power, Livery]
) -> Iterator[Shape]:
    for code, power in sorted(position.centres.items()):
        area, livery = geometry.regions[code].area, liveries[power]
        yield wash(area, livery.tint)
        if livery.hatch:
            yield wash(area, colours.WHITE, 0.7, livery.hatch)


def ice(geometry: Geometry, frozen: Provinces) -> Iterator[Shape]:
    for code in sorted(frozen):
        area = geometry.regions[code].area
        yield wash(area, colours.WHITE, 0.55)
        yield wash(area, colours.FROST, 0.7, "\\")


def veil(geometry: Geometry, hidden: Provinces) -> Iterator[Shape]:
    for code in sorted(hidden):
        area = geometry.regions[code].area
        yield wash(area, colours.VEIL, 0.3)
        yield wash(area, colours.VEIL, 0.22, "-")  # Lest it pass for a grey power's tint.


def exits(geometry: Geometry, board: Board) -> Iterator[Shape]:
    """Marks each box that lies off the board, and the one way out of it."""
    for code, space in board.spaces.items():
        if space.off_board and not geometry.schematic:
            ring = outline(geometry.regions[code].area)[0][0]
            xs, ys = zip(*ring, strict=True)
            yield Caption(
                ((min(xs) + max(xs)) / 2, max(ys) - 15), "off the board", "plain", 17, colours.INK
            )
            if space.exit:
                way = bow(geometry.spot(code), geometry.spot(space.exit), 0)
                door = next((n for n, at in enumerate(way) if not inside(at, ring)), 0)
                yield from arrows.pointer(trim(way[door:], 0, 30), colours.SEA_BORDER)


def centres(geometry: Geometry, board: Board) -> Iterator[Shape]:
    for code in sorted(board.centres):
        if dot := geometry.regions[code].dot:
            yield Stamp(dot, pieces.centre(colours.INK))
