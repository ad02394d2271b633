"""A picture as a list of flat shapes, which `svg` and `png` both draw."""

from typing import Literal

from msgspec import Struct

from albion.reports.map.geometry import Point, Polyline
from albion.rules.orders.kinds import Order

Colour = str  # "#rrggbb"
Face = Literal["plain", "bold", "italic", "title"]
Hatch = Literal["", "/", "\\", "-", "|"]
HATCH_PITCH = 10
HATCH_WIDTH = 2


class Fill(Struct, frozen=True, cache_hash=True):
    rings: tuple[Polyline, ...]
    colour: Colour
    holes: tuple[Polyline, ...] = ()
    opacity: float = 1
    hatch: Hatch = ""  # Only stripes are filled.
    smooth: bool = True  # False where a line will hide its edge, which then need not be smoothed.


class Stroke(Struct, frozen=True, cache_hash=True):
    """Has round ends and corners."""

    lines: tuple[Polyline, ...]
    colour: Colour
    width: float
    dash: tuple[float, float] | None = None


class Caption(Struct, frozen=True, cache_hash=True):
    at: Point  # Level with the middle of its capitals.
    words: str
    face: Face
    size: float
    colour: Colour
    anchor: Literal["start", "middle", "end"] = "middle"
    swell: float = 0  # Thickens the letters by this much all round, to make a halo.

    @property
    def baseline(self) -> float:
        return self.at[1] + 0.33 * self.size


class Figure(Struct, frozen=True, eq=False):
    """Shapes that recur together. Each figure is made once, and so is rasterised once."""

    shapes: tuple[Fill | Stroke | Caption, ...]


class Stamp(Struct, frozen=True):
    at: Point
    figure: Figure


Shape = Fill | Stroke | Caption | Stamp


class Trace(Struct, frozen=True):
    """What one order put on the map, so that a page can pick it out."""

    order: Order
    at: Point  # Where its unit stood.
    shapes: tuple[Shape, ...]


class Scene(Struct, frozen=True):
    """Drawn in the order of its fields. The board's top left corner is the origin."""

    title: str
    top: int  # Above the origin, where the heading is, so negative.
    width: int
    height: int
    ground: Figure  # Sea and land: the same in every picture of a board.
    washes: tuple[Shape, ...]  # Ownership, ice and fog.
    ink: Figure  # Shores and borders: the same in every picture of a board.
    marks: tuple[Shape, ...]  # Names, units, orders and the legend.
    traces: tuple[Trace, ...] = ()  # Not drawn: their shapes are among the marks.
