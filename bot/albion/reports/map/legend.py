"""The heading above the board and the key below it, where they can hide no border."""

from collections.abc import Collection, Mapping
from math import ceil

from albion.reports.map import arrows, colours, pieces
from albion.reports.map.colours import FAINT, INK, PAPER, PENDING, WHITE, Livery
from albion.reports.map.curves import bow, box, circle
from albion.reports.map.geometry import Point
from albion.reports.map.labels import cross_beside
from albion.reports.map.lettering import cut_to_fit, width_of
from albion.reports.map.scene import Caption, Fill, Shape, Stamp, Stroke
from albion.rules.units import ARMY, FLEET, Power
from albion.rules.variant import Variant
from albion.rules.view.views import View

_MARGIN = 18
_TITLE_ROW = 84
_POWER_ROW = 70
_POWER_WIDTH = 185
_KEY_ROW = 50
_KEY_SIZE = 23


def caption(variant: Variant, view: View, pending: bool) -> tuple[str, str]:
    """The heading, and the line beside it."""
    calendar, ending = variant.calendar, view.after.ending
    coming = calendar.title(view.after.phase)
    if pending:
        return coming, "YOUR ORDERS, NOT YET PLAYED"
    if view.played is None:
        return ("Final position", "The game is over") if ending else (coming, "Before orders")
    sequel = "The game is over" if ending else f"Next: {coming}"
    return calendar.title(view.played), f"Units are where they now stand. {sequel}"


def heading(
    variant: Variant,
    view: View,
    liveries: Mapping[Power, Livery],
    width: int,
    title: str,
    pending: bool,
) -> tuple[int, list[Shape]]:
    """Its height, and its shapes, which end at the top of the board."""
    rows = ceil(len(liveries) / ((width - 2 * _MARGIN) // _POWER_WIDTH)) or 1
    columns = ceil(len(liveries) / rows) or 1
    top = -(_TITLE_ROW + rows * _POWER_ROW + 6)
    phase, note = caption(variant, view, pending)
    phase = cut_to_fit(phase, "title", 54, width / 2)
    room = width - 3 * _MARGIN - 10 - width_of(phase, "title", 54)
    title = cut_to_fit(title or variant.definition.title, "bold", 28, room)
    right = width - _MARGIN
    shapes: list[Shape] = [
        Fill((box(0, top, width, 0),), PAPER, smooth=False),
        Fill((box(0, -2, width, 0),), INK, smooth=False),
    ]
    if pending:
        shapes.append(Fill((box(0, top, width, top + _TITLE_ROW - 6),), PENDING, smooth=False))
    strong, weak = (WHITE, WHITE) if pending else (INK, FAINT)
    shapes += [
        Caption((_MARGIN, top + 41), phase, "title", 54, strong, "start"),
        Caption((right, top + 25), title, "bold", 28, strong, "end"),
        Caption((right, top + 57), cut_to_fit(note, "plain", 25, room), "plain", 25, weak, "end"),
    ]
    pitch = (width - 2 * _MARGIN + 6) / columns
    for n, (power, livery) in enumerate(liveries.items()):
        corner = round(_MARGIN + n % columns * pitch), top + _TITLE_ROW + n // columns * _POWER_ROW
        name = variant.board.power_name(power)
        shapes += _power(name, _tally(view, power), livery, corner, round(pitch) - 6)
    return -top, shapes


def _tally(view: View, power: Power) -> str:
    now = view.after
    centres = len(now.centres_of(power))
    if now.fogged:  # Only the reader's own centres are known.
        return _count(centres, "centre") if centres else ""
    if not now.survives(power):
        return "out"
    units = len(now.units_of(power)) + len(now.dislodged_of(power))
    return f"{_count(centres, 'centre')}, {_count(units, 'unit')}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _power(name: str, tally: str, livery: Livery, corner: Point, width: int) -> list[Shape]:
    x, y = corner
    out = tally == "out"
    plate = (box(x, y, x + width, y + _POWER_ROW - 6, 8),)
    shapes: list[Shape] = [Fill(plate, colours.mix(livery.tint, PAPER, 0.75 if out else 0))]
    if livery.hatch:
        shapes.append(Fill(plate, WHITE, opacity=0.5, hatch=livery.hatch))
    ink, level = FAINT if out else INK, y + (21 if tally else 32)
    size = next((n for n in range(20, 12, -1) if width_of(tally, "plain", n) <= width - 14), 12)
    return [
        *shapes,
        Stamp((x + 22, level + 1), pieces.piece(ARMY, livery, 0.75, out)),
        Caption(
            (x + 42, level), cut_to_fit(name, "bold", 27, width - 46), "bold", 27, ink, "start"
        ),
        Caption((x + 10, y + 50), tally, "plain", size, ink, "start"),
    ]


def key(signs: Collection[str], width: int, top: int, pending: bool) -> tuple[int, list[Shape]]:
    """Its height, and its shapes. It explains only the signs that the picture uses."""
    shapes: list[Shape] = []
    x, y = float(_MARGIN), top + 5 + _KEY_ROW // 2
    for sign in _SIGNS:
        if sign in signs:
            room = 58 + width_of(sign, "plain", _KEY_SIZE)
            if x + room > width - _MARGIN:
                x, y = _MARGIN, y + _KEY_ROW
            shapes += _sample(sign, (round(x) + 25, y), pending)
            shapes.append(Caption((round(x) + 56, y), sign, "plain", _KEY_SIZE, INK, "start"))
            x += room + 16
    bottom = y + _KEY_ROW // 2 + 3
    return bottom - top, [
        Fill((box(0, top, width, bottom),), PAPER, smooth=False),
        Fill((box(0, top, width, top + 2),), INK, smooth=False),
        *shapes,
    ]


_SIGNS = (
    *(
        "army",
        "fleet",
        "army aboard (moves left)",
        "centre",
        "hold",
        "move",
        "board or land",
        "support",
    ),
    *("support to hold", "air support", "convoy", "failed", "dislodged", "may retreat", "retreat"),
    *("build", "remove", "removed", "seen attacking", "crossing", "frozen", "out of sight"),
    *("land border", "by sea only"),
)


def _sample(sign: str, at: Point, pending: bool) -> list[Shape]:
    x, y = at
    line = bow((x - 23, y), (x + 24, y), 0)
    swatch = (box(x - 18, y - 14, x + 22, y + 14),)
    army = Stamp(at, pieces.piece(ARMY, pieces.PLAIN, 0.55))
    fleet = Stamp((x, y + 3), pieces.piece(FLEET, pieces.PLAIN, 0.85))
    usual = {"move": INK, "retreat": colours.RETREAT, "convoy": colours.CONVOY}
    usual["board or land"] = colours.CONVOY
    colour = PENDING if pending else usual.get(sign, colours.SUPPORT)
    match sign:
        case "army":
            return [Stamp((x + 8, y), pieces.piece(ARMY, pieces.PLAIN, 0.85))]
        case "fleet":
            return [fleet]
        case "army aboard (moves left)":
            return [fleet, Stamp((x, y - 10), army.figure)]
        case "centre":
            return [Stamp((x + 14, y), pieces.centre(INK))]
        case "move" | "retreat" | "board or land":
            return arrows.arrow(line, colour, hollow=pending)
        case "failed":
            return [cross_beside(line, set()), *arrows.arrow(line, colours.FAILED)]
        case "support" | "convoy":
            dash = arrows.DASHED if sign == "support" else arrows.DOTTED
            return [*arrows.thread(line, colour, dash), Stamp((x + 19, y), pieces.knot(colour))]
        case "air support":
            return [*arrows.thread(line, colour, arrows.DASHED), arrows.flight(line, colour)]
        case "hold" | "support to hold":
            return [Stamp(at, pieces.ring(colour, 17)), army]
        case "dislodged":
            return [Stamp(at, pieces.alarm(0.72)), army]
        case "may retreat":
            return arrows.pointer(line, colours.RETREAT)
        case "seen attacking":
            return arrows.pointer(line, INK)
        case "build":
            paint = (WHITE, PENDING) if pending else (colours.BUILD, INK)
            return [Stamp(at, pieces.burst(*paint, 0.62)), army]
        case "remove" | "removed":
            return [
                army,
                Stamp((x + 9, y + 6), pieces.cross(PENDING if pending else colours.FAILED)),
            ]
        case "crossing":
            ends = (circle((x - 14, y), 4.5), circle((x + 18, y), 4.5))
            span = (((x - 14, y), (x + 18, y)),)
            return [Stroke(span, INK, 6), Stroke(span, colours.LAND, 2.4), Fill(ends, INK)]
        case "frozen":
            return [Fill(swatch, colours.FROST, hatch="\\"), Stamp(at, pieces.snowflake())]
        case "out of sight":
            return [Fill(swatch, colours.VEIL, opacity=0.3, hatch=hatch) for hatch in ("", "-")]
        case "land border":
            return [Stroke((line,), colours.BORDER, 1.8)]
        case _:
            return [Stroke((line,), colours.SEA_BORDER, 1.6, (6, 5))]
