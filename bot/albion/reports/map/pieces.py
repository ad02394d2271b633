"""The units and small signs, each drawn about the origin."""

from functools import lru_cache
from math import cos, pi, sin

from albion.reports.map import colours
from albion.reports.map.colours import INK, PAPER, WHITE, Livery, mix
from albion.reports.map.curves import bezier, box, circle
from albion.reports.map.geometry import Polyline
from albion.reports.map.scene import Caption, Colour, Figure, Fill, Stroke
from albion.rules.units import FLEET, UnitKind

REACH = 23  # From a unit's middle to clear of its edge.
ARM = 6  # From a cross's middle to its tips.
PLAIN = Livery(PAPER, "#8d867b", "")

_ORIGIN = (0, 0)
_SHIELD: Polyline = (
    *bezier((-15, -15), (-9, -15), (-4, -16.5), (0, -19)),
    *bezier((0, -19), (4, -16.5), (9, -15), (15, -15)),
    *bezier((15, 0), (15, 10), (8, 16), (0, 20)),
    *bezier((0, 20), (-8, 16), (-15, 10), (-15, 0)),
    (-15, -15),
)
_SHIP: Polyline = (
    *((-22, -1), (-13, -1), (-13, -8), (-9, -8), (-10.5, -17), (-3.5, -17), (-2, -8)),
    *((2, -8), (0.5, -17), (7.5, -17), (9, -8), (13, -8), (13, -2), (25, -4)),
    *bezier((25, -4), (22, 3), (20, 9), (16, 15)),
    *bezier((-16, 15), (-20, 12), (-22, 6), (-22, -1)),
)
_WING = ((2.4, -11), (2.6, -5), (15, 1), (15, 4.5), (2.4, 2), (1.8, 9), (6, 12), (6, 14.5))
_PLANE: Polyline = ((0, -15), *_WING, (0, 13), *((-x, y) for x, y in reversed(_WING)), (0, -15))


def _outlined(outline: Polyline, colour: Colour, edge: Colour = INK) -> tuple[Fill | Stroke, ...]:
    return Stroke((outline,), WHITE, 5), Fill((outline,), colour), Stroke((outline,), edge, 1.6)


@lru_cache(maxsize=256)
def piece(kind: UnitKind, livery: Livery, scale: float = 1, faded: bool = False) -> Figure:
    outline = tuple((x * scale, y * scale) for x, y in (_SHIP if kind == FLEET else _SHIELD))
    fade = 0.5 if faded else 0
    size = (21 if kind == FLEET else 25) * scale * (0.8 if len(livery.letter) > 1 else 1)
    middle = (0, (4.5 if kind == FLEET else -0.5) * scale)
    return Figure(
        (
            *_outlined(outline, mix(livery.piece, PAPER, fade), mix(INK, PAPER, fade)),
            Caption(middle, livery.letter, "bold", size, mix(livery.lettering, PAPER, fade)),
        )
    )


@lru_cache(maxsize=64)
def centre(colour: Colour) -> Figure:
    """A supply centre, with its owner's colour in the middle."""
    rim, core = circle(_ORIGIN, 7.5), circle(_ORIGIN, 3.8)
    return Figure((Fill((rim,), WHITE), Stroke((rim,), INK, 1.6), Fill((core,), colour)))


@lru_cache(maxsize=64)
def footprint(livery: Livery) -> Figure:
    """Where a unit stood before it moved."""
    return Figure(_outlined(circle(_ORIGIN, 5.5), livery.piece))


@lru_cache(maxsize=16)
def cross(colour: Colour = colours.FAILED, reach: float = ARM) -> Figure:
    arms = (((-reach, -reach), (reach, reach)), ((-reach, reach), (reach, -reach)))
    return Figure((Stroke(arms, WHITE, 8), Stroke(arms, colour, 4.2)))


@lru_cache(maxsize=32)
def ring(colour: Colour, radius: float, width: float = 3.6) -> Figure:
    rim = (circle(_ORIGIN, radius, 48),)
    return Figure((Stroke(rim, WHITE, width + 3), Stroke(rim, colour, width)))


@lru_cache(maxsize=16)
def knot(colour: Colour) -> Figure:
    """Where a support or a convoy meets the move that it helps."""
    return Figure((Fill((circle(_ORIGIN, 8.5),), WHITE), Fill((circle(_ORIGIN, 6.5),), colour)))


@lru_cache(maxsize=8)
def alarm(scale: float = 1) -> Figure:
    """Lies under a dislodged unit."""
    rim = circle(_ORIGIN, 24 * scale, 48)
    return Figure((Fill((rim,), "#ffe3c2"), *ring(colours.RETREAT, 24 * scale, 4 * scale).shapes))


@lru_cache(maxsize=8)
def burst(colour: Colour, edge: Colour, scale: float = 1) -> Figure:
    """Lies under a unit that is built."""
    radii = [(24 if n % 2 else 33) * scale for n in range(25)]
    star = tuple((r * sin(n * pi / 12), r * cos(n * pi / 12)) for n, r in enumerate(radii))
    return Figure(_outlined(star, colour, edge))


@lru_cache(maxsize=64)
def plane(colour: Colour, degrees: int) -> Figure:
    """Flies along an air support, on a bearing."""
    c, s = cos(degrees * pi / 180), sin(degrees * pi / 180)
    return Figure(
        _outlined(tuple((x * c - y * s, x * s + y * c) for x, y in _PLANE), colour, colour)
    )


@lru_cache(maxsize=1)
def snowflake() -> Figure:
    arms = []
    for n in range(6):
        c, s = cos(n * pi / 3), sin(n * pi / 3)
        for line in (((0, 0), (0, 12)), ((-3.6, 10), (0, 6.5), (3.6, 10))):
            arms.append(tuple((x * c - y * s, x * s + y * c) for x, y in line))
    return Figure((Stroke(tuple(arms), WHITE, 5), Stroke(tuple(arms), colours.CONVOY, 1.8)))


@lru_cache(maxsize=32)
def tag(words: str) -> Figure:
    """Hangs on a fleet to name its coast."""
    plate = box(-12, -8, 12, 8, 5)
    return Figure((Fill((plate,), INK), Caption((0, -1), words, "bold", 16, WHITE)))
