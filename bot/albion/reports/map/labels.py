"""Puts each province's code in the first of its ready spots that this picture leaves clear."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import dist

from msgspec.structs import replace

from albion.reports.map import colours, pieces
from albion.reports.map.geometry import COAST_SIZE, CODE_SIZE, Geometry, Point
from albion.reports.map.scene import Caption, Figure, Fill, Shape, Stamp, Stroke
from albion.rules.board import Board
from albion.rules.position import Position

_CELL = 6
Cell = tuple[int, int]


def cover(shapes: Iterable[Shape]) -> set[Cell]:
    return set[Cell]().union(*map(_cells, shapes))


def haloed(names: Iterable[Caption], lines: set[Cell]) -> Iterator[Caption]:
    """A name that could not get clear of an arrow stands out from it."""
    for name in names:
        if not lines.isdisjoint(_block(name.at, name.size * len(name.words) / 4, 3)):
            yield replace(name, colour=colours.PAPER, swell=2)
        yield name


def labels(
    board: Board, geometry: Geometry, now: Position, covered: set[Cell]
) -> dict[str, Caption]:
    found = {}
    for code, space in board.spaces.items():
        if space.kind == "impassable":
            continue
        region = geometry.regions[code]
        at = _clearest(region.labels, covered)
        if space.kind == "sea":
            found[code] = Caption(at, code, "italic", CODE_SIZE, colours.SEA_TEXT)
        else:
            found[code] = Caption(at, code, "bold", CODE_SIZE, colours.INK)
        fleet = now.units.get(code)
        for name, coast in region.coasts.items():
            # A fleet wears the name of its own coast.
            if geometry.schematic or not (fleet and fleet.at == f"{code}/{name}"):
                text = Caption(coast.label, name.lower(), "bold", COAST_SIZE, colours.SEA_TEXT)
                found[f"{code}/{name}"] = text
    return found


def _clearest(spots: tuple[Point, ...], covered: set[Cell]) -> Point:
    counts = []
    for spot in spots:
        counts.append(len(covered & _block(spot, 20, 7)))
        if not counts[-1]:
            break
    return spots[counts.index(min(counts))]


@lru_cache(maxsize=1024)
def _block(at: Point, across: float, down: float) -> frozenset[Cell]:
    columns = range(int((at[0] - across) // _CELL), int((at[0] + across) // _CELL) + 1)
    rows = range(int((at[1] - down) // _CELL), int((at[1] + down) // _CELL) + 1)
    return frozenset(product(columns, rows))


@lru_cache(maxsize=256)
def _reach(figure: Figure) -> Point:
    """Half its width and height. A label may come closer to a unit than to a ring round it."""
    strokes = (shape for shape in figure.shapes if isinstance(shape, Stroke))
    points = [point for stroke in strokes for line in stroke.lines for point in line] or [(9, 9)]
    across, down = max(abs(x) for x, _ in points), max(abs(y) for _, y in points)
    return (across - 2, down) if down > pieces.REACH else (across * 0.8, down * 0.7)


def _cells(shape: Shape) -> Iterable[Cell]:
    if isinstance(shape, Stamp):
        return _block(shape.at, *_reach(shape.figure))
    if isinstance(shape, Caption) or shape.colour == colours.WHITE:  # A halo adds nothing.
        return set()
    cells = set()
    for line in shape.rings if isinstance(shape, Fill) else shape.lines:
        for a, b in pairwise(line):
            steps = int(dist(a, b) / _CELL) + 1
            dx, dy = (b[0] - a[0]) / steps, (b[1] - a[1]) / steps
            for n in range(steps):
                cells.add((int((a[0] + n * dx) // _CELL), int((a[1] + n * dy) // _CELL)))
    return cells
