"""Where the lines and labels of the chart of centres go. A unit is a pixel on a phone."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil

from msgspec import Struct

from albion.reports.map.colours import INK, Livery, mix
from albion.reports.results.tally import Tally
from albion.rules.units import Power

WIDTH, LEFT, RIGHT, TOP = 350, 26, 244, 16
_LEAST_HEIGHT, _LEAST_PER_CENTRE = 230, 17
_LABEL_HEIGHT, _DATE_WIDTH, _FOOT = 17, 40, 44
_HEAVY, _LIGHT, _GAP = 4.5, 2, 1
_DASHES = ("", "9 3", "2.5 2.5", "9 3 2.5 3")  # Colour is never all that tells two lines apart.


class Curve(Struct, frozen=True):
    label: str
    points: tuple[tuple[float, float], ...]
    label_y: float
    leads: bool
    width: float
    dashes: str
    on_light: str
    on_dark: str


class Chart(Struct, frozen=True):
    curves: tuple[Curve, ...]  # The leader first.
    dates: tuple[tuple[float, str], ...]
    levels: tuple[tuple[float, int], ...]
    bottom: float
    height: float
    width: int
    left: int = LEFT
    right: int = RIGHT


def chart(table: Tally, liveries: Mapping[Power, Livery]) -> Chart | None:
    """None until there are two counts to join, and while fog hides any."""
    if len(table.columns) < 2 or not table.rows or any(None in row.counts for row in table.rows):
        return None
    rows = sorted(table.rows, key=lambda row: row.counts[::-1], reverse=True)
    counts = [[count or 0 for count in row.counts] for row in rows]
    most = max(1, *map(max, counts))
    per_centre = max(_LEAST_PER_CENTRE, _LEAST_HEIGHT / most)
    bottom = TOP + per_centre * most
    last = len(table.columns) - 1
    xs = [round(LEFT + (RIGHT - LEFT) * column / last, 1) for column in range(last + 1)]
    widths = [_HEAVY if one[-1] == counts[0][-1] else _LIGHT for one in counts]
    columns = [_side_by_side(column, widths, per_centre) for column in zip(*counts, strict=True)]
    ys = [[round(bottom - height, 1) for height in one] for one in zip(*columns, strict=True)]
    labels = _spread([one[-1] for one in ys])
    curves = tuple(
        Curve(
            f"{row.name} {row.counts[-1]}",
            tuple(zip(xs, ys[n], strict=True)),
            labels[n],
            widths[n] == _HEAVY,
            widths[n],
            "" if widths[n] == _HEAVY else _DASHES[(n - 1) % len(_DASHES)],
            _deepened(liveries[row.power].line),
            liveries[row.power].tint,
        )
        for n, row in enumerate(rows)
    )
    # Counted back from the last, which always has its label.
    named = range(last, -1, -ceil(_DATE_WIDTH * last / (RIGHT - LEFT)))
    dated = {*named, *([0] if xs[named[-1]] - LEFT >= _DATE_WIDTH else [])}
    levels = range(0, most + 1, ceil(most / 10))
    return Chart(
        curves,
        tuple((xs[n], table.columns[n]) for n in sorted(dated)),
        tuple((round(bottom - per_centre * count, 1), count) for count in levels),
        round(bottom, 1),
        round(max(bottom + _FOOT, labels[-1] + _LABEL_HEIGHT)),
        max(WIDTH, RIGHT + 20 + 8 * max(len(curve.label) for curve in curves)),
    )


def _side_by_side(counts: Sequence[int], widths: Sequence[float], per_centre: float) -> list[float]:
    """Each line's height at one count. Equal counts share their level like the lanes of a road."""
    heights = [0.0] * len(counts)
    for count in set(counts):
        lanes = {n: widths[n] + _GAP for n, other in enumerate(counts) if other == count}
        whole = sum(lanes.values())
        squeeze = min(1, per_centre / whole)
        for (n, lane), edge in zip(lanes.items(), accumulate(lanes.values()), strict=True):
            heights[n] = count * per_centre + (whole / 2 - edge + lane / 2) * squeeze
    return heights


def _deepened(colour: str) -> str:
    """Dark enough for a contrast of 3 to 1 with a light page."""
    while _luminance(colour) > 0.26:
        colour = mix(colour, INK, 0.05)
    return colour


def _luminance(colour: str) -> float:
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _spread(wanted: list[float]) -> list[float]:
    """Moves labels apart, keeping their order: up from the foot, then down from the top."""
    places = list(wanted)
    for n in reversed(range(len(places) - 1)):
        places[n] = min(places[n], places[n + 1] - _LABEL_HEIGHT)
    floor: float = TOP
    for n, place in enumerate(places):
        places[n] = round(max(place, floor), 1)
        floor = places[n] + _LABEL_HEIGHT
    return places
