"""A scene as SVG."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from albion.reports.map.geometry import Polyline
from albion.reports.map.lettering import width_of
from albion.reports.map.scene import (
    HATCH_PITCH,
    HATCH_WIDTH,
    Caption,
    Face,
    Figure,
    Fill,
    Scene,
    Shape,
    Stamp,
    Stroke,
)

_SANS = "font-family=\"'Source Sans 3','Segoe UI',Roboto,Helvetica,Arial,sans-serif\""
_SERIF = "font-family=\"'Source Serif 4',Georgia,serif\""
_FACES: dict[Face, str] = {
    "plain": f'{_SANS} font-weight="600"',
    "bold": f'{_SANS} font-weight="700"',
    "italic": f'{_SERIF} font-weight="700" font-style="italic"',
    "title": f'{_SERIF} font-weight="700"',
}
_SLANTS = {"|": 0, "/": 45, "-": 90, "\\": 135}
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(scene: Scene) -> str:
    shapes = (*scene.ground.shapes, *scene.washes, *scene.marks)
    hatched = {_hatch_id(s): s for s in shapes if isinstance(s, Fill) and s.hatch}
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{scene.width}"'
            f' height="{scene.height}" viewBox="0 {scene.top} {scene.width} {scene.height}"'
            ' stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd">',
            f"<title>{_text(scene.title)}</title>",
            f"<defs>{''.join(map(_pattern, hatched.values()))}</defs>",
            _figure(scene.ground),
            *map(_element, scene.washes),
            _figure(scene.ink),
            *map(_element, scene.marks),
            "</svg>\n",
        )
    )


def elements(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def _text(words: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", words))


@lru_cache(maxsize=128)
def _figure(figure: Figure) -> str:
    return elements(figure.shapes)


def _element(shape: Shape) -> str:
    match shape:
        case Stamp((x, y), figure):
            return f'<g transform="translate({round(x)} {round(y)})">{_figure(figure)}</g>'
        case Fill():
            paint = f"url(#{_hatch_id(shape)})" if shape.hatch else shape.colour
            faint = f' opacity="{shape.opacity}"' if shape.opacity < 1 else ""
            return f'<path d="{_path((*shape.rings, *shape.holes))}" fill="{paint}"{faint}/>'
        case Stroke(lines, colour, width, dash):
            dashed = f' stroke-dasharray="{dash[0]} {dash[1]}"' if dash else ""
            pen = f'stroke="{colour}" stroke-width="{width:g}"{dashed}'
            return f'<path d="{_path(lines)}" fill="none" {pen}/>'
        case Caption((x, _), words, face, size, colour, anchor):
            swell = f' stroke="{colour}" stroke-width="{2 * shape.swell:g}"' if shape.swell else ""
            # A viewer without our fonts uses wider ones, which would overrun the room measured.
            fit = f'textLength="{width_of(words, face, size):.1f}" lengthAdjust="spacingAndGlyphs"'
            return (
                f'<text x="{x:.1f}" y="{shape.baseline:.1f}" {_FACES[face]} font-size="{size:g}"'
                f' fill="{colour}" text-anchor="{anchor}" {fit}{swell}>{_text(words)}</text>'
            )


def _path(lines: Iterable[Polyline]) -> str:
    return "".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in line) for line in lines)


def _hatch_id(fill: Fill) -> str:
    return f"hatch{_SLANTS[fill.hatch]}-{fill.colour[1:]}"


def _pattern(fill: Fill) -> str:
    # The pitch is measured along the picture's edge, so slanted stripes lie closer.
    scale = 0.707 if fill.hatch in "/\\" else 1
    return (
        f'<pattern id="{_hatch_id(fill)}" width="{HATCH_PITCH}" height="{HATCH_PITCH}"'
        f' patternUnits="userSpaceOnUse"'
        f' patternTransform="rotate({_SLANTS[fill.hatch]}) scale({scale})">'
        f'<rect width="{HATCH_WIDTH}" height="{HATCH_PITCH}" fill="{fill.colour}"/></pattern>'
    )
