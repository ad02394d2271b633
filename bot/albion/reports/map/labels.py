"""Puts each province's code, and each cross, in a spot that this picture leaves clear."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import dist

from msgspec.structs import replace

from albion.reports.map import colours, pieces
from albion.reports.map.curves import along, heading, step
from albion.reports.map.geometry import COAST_SIZE, CODE_SIZE, Geometry, Point, Polyline
from albion.reports.map.scene import Caption, Figure, Fill, Shape, Stamp, Stroke
from albion.rules.board import Board
from albion.rules.position import Position

_CELL = 6
_BESIDE = (14, -14, 20, -20)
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
    board: Board, geometry: Geometry, now: Position, covered: set[Cell], spelt: Callable[[str], str]
) -> dict[str, Caption]:
    found = {}
    for code, space in board.spaces.items():
        if space.kind == "impassable":
            continue
        region = geometry.regions[code]
        at = _clearest(region.labels, covered)
        if space.kind == "sea":
            found[code] = Caption(at, spelt(code), "italic", CODE_SIZE, colours.SEA_TEXT)
        else:
            found[code] = Caption(at, spelt(code), "bold", CODE_SIZE, colours.INK)
        fleet = now.units.get(code)
        for name, coast in region.coasts.items():
            # A fleet wears the name of its own coast.
            if geometry.schematic or not (fleet and fleet.at == f"{code}/{name}"):
                text = Caption(coast.label, name.lower(), "bold", COAST_SIZE, colours.SEA_TEXT)
                found[f"{code}/{name}"] = text
    return found


def under_names(names: Iterable[Caption]) -> set[Cell]:
    return set[Cell]().union(*(_block(one.at, one.size * len(one.words) / 3, 7) for one in names))


def cross_beside(line: Polyline, covered: set[Cell]) -> Stamp:
    """Marks the line as failed, from the clearest spot beside it, which then counts as covered."""
    middles = (
        (along(line, share), heading(along(line, share - 0.1), along(line, share + 0.1)))
        for share in (0.4, 0.2, 0.6, 0.8)
    )
    spots = sorted(
        ((abs(aside), step(at, way, 0, aside)) for at, way in middles for aside in _BESIDE),
        key=lambda one: one[0],
    )
    at = min(
        (at for _, at in spots), key=lambda at: len(covered & _block(at, pieces.ARM, pieces.ARM))
    )
    covered |= _block(at, pieces.ARM, pieces.ARM)
    return Stamp(at, pieces.cross())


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
