"""The lines that orders are drawn with."""

from math import atan2, degrees

from albion.reports.map import pieces
from albion.reports.map.colours import WHITE
from albion.reports.map.curves import along, heading, length, split, step
from albion.reports.map.geometry import Polyline
from albion.reports.map.scene import Colour, Fill, Shape, Stamp, Stroke

DASHED = (7, 8)
DOTTED = (0.1, 8)


def arrow(line: Polyline, colour: Colour, *, hollow: bool = False) -> list[Shape]:
    """Widens towards its head, so that its direction shows even when it is small."""
    whole = length(line)
    head = min(20, whole * 0.7)
    shaft, _ = split(line, whole - head)
    neck, tip = shaft[-1], line[-1]
    final = heading(neck, tip)
    thin, thick, barb = (3, 4.6, 12) if hollow else (1.7, 3.7, 10.5)
    left, right = [], []
    for n, point in enumerate(shaft):
        last = n == len(shaft) - 1
        direction = final if last else heading(shaft[max(n - 1, 0)], shaft[n + 1])
        half = thin + (thick - thin) * n / (len(shaft) - 1)
        left.append(step(point, direction, 0, -half))
        right.append(step(point, direction, 0, half))
    barbs = step(neck, final, -3, -barb), tip, step(neck, final, -3, barb)
    outline = ((*left, *barbs, *reversed(right), left[0]),)
    if hollow:
        return [Fill(outline, WHITE), Stroke(outline, colour, 3)]
    return [Stroke(outline, WHITE, 3), Fill(outline, colour)]


def thread(line: Polyline, colour: Colour, dash: tuple[float, float]) -> list[Shape]:
    width = 5.2 if dash == DOTTED else 4
    return [Stroke((line,), WHITE, 7), Stroke((line,), colour, width, dash)]


def pointer(line: Polyline, colour: Colour) -> list[Shape]:
    """A dashed arrow, for a move that is only possible."""
    shaft, _ = split(line, length(line) - 13)
    direction = heading(shaft[-1], line[-1])
    head = ((line[-1], *(step(line[-1], direction, -16, side) for side in (-9, 9)), line[-1]),)
    return [Stroke(head, WHITE, 3), *thread(shaft, colour, DASHED), Fill(head, colour)]


def flight(line: Polyline, colour: Colour) -> Stamp:
    dx, dy = heading(along(line, 0.4), along(line, 0.5))
    return Stamp(along(line, 0.45), pieces.plane(colour, round(degrees(atan2(dx, -dy)) / 15) * 15))
