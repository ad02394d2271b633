"""A scene as PNG.

Each shape becomes a mask, drawn large and reduced to smooth its edges, through which its colour
is pasted. The masks of whatever recurs are kept, so a picture costs little more than its arrows.
"""

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import BytesIO
from itertools import chain
from math import ceil, floor

import msgspec
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageDraw, PngImagePlugin

from albion.reports.map.curves import dashes
from albion.reports.map.geometry import Geometry, Polyline
from albion.reports.map.lettering import font, width_of
from albion.reports.map.raster.close_up import CHUNK, Places
from albion.reports.map.scene import (
    HATCH_PITCH,
    HATCH_WIDTH,
    Caption,
    Face,
    Figure,
    Fill,
    Hatch,
    Scene,
    Shape,
    Stamp,
    Stroke,
)

Patch = tuple[Image.Image, int, int]  # An image, and where its top left corner goes.

MOST_BYTES = 270_000  # Leaves room in the mail for a close-up.
# Colours and compression, tried in turn until the file is small enough to mail. A map is mostly
# runs of one colour, so the first is enough for all but the largest boards.
_SQUEEZES = ((256, zlib.Z_RLE), *((count, zlib.Z_DEFAULT_STRATEGY) for count in (256, 96, 48)))
_MANY_LINES = 8
_STRIDE = 80
_SHARES = {"start": 0, "middle": 0.5, "end": 1}


def to_png(scene: Scene, geometry: Geometry) -> bytes:
    ground, left, top = _layer(scene.ground, "RGB")
    corner = -left, scene.top - top
    canvas = ground.crop((*corner, corner[0] + scene.width, corner[1] + scene.height))
    _paint(canvas, 0, scene.top, scene.washes)
    ink, left, top = _layer(scene.ink, "RGBA")
    canvas.paste(ink, (left, top - scene.top), ink)
    _paint(canvas, 0, scene.top, scene.marks)
    notes = PngImagePlugin.PngInfo()
    notes.add_text(CHUNK, msgspec.json.encode(_places(scene, geometry)).decode(), zip=True)
    for count, strategy in _SQUEEZES:
        file = BytesIO()
        file.name = "map.png"  # Given a name and no format, Pillow loads only this one's plug-in.
        picture = canvas.quantize(count, Image.Quantize.FASTOCTREE)
        picture.save(file, compress_type=strategy, pnginfo=notes)
        if file.tell() <= MOST_BYTES:
            break
    return file.getvalue()


def _places(scene: Scene, geometry: Geometry) -> Places:
    width, height = geometry.size
    spots = {code: region.unit for code, region in geometry.regions.items()}
    for code, region in geometry.regions.items():
        spots |= {f"{code}/{name}": coast.unit for name, coast in region.coasts.items()}
    return Places(
        (0, -scene.top, width, height - scene.top),
        {code: (round(x), round(y) - scene.top) for code, (x, y) in spots.items()},
    )


def _paint(canvas: Image.Image, left: int, top: int, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        if isinstance(shape, Stamp):
            image, x, y = _sprite(shape.figure)
            x, y = x + round(shape.at[0]), y + round(shape.at[1])
            canvas.paste(image, (x - left, y - top), image)
        else:
            mask, x, y = _wash(shape) if _is_wash(shape) else _mask(shape)
            canvas.paste(shape.colour, (x - left, y - top), mask)


def _is_wash(shape: Shape) -> bool:
    return isinstance(shape, Fill) and not shape.smooth


def _flatten(figure: Figure, mode: str) -> Patch:
    masks = [(_mask(part), shape.colour) for shape in figure.shapes for part in _parts(shape)]
    left, top = min(x for (_, x, _), _ in masks), min(y for (_, _, y), _ in masks)
    right = max(x + mask.width for (mask, x, _), _ in masks)
    bottom = max(y + mask.height for (mask, _, y), _ in masks)
    image = Image.new(mode, (right - left, bottom - top))
    for (mask, x, y), colour in masks:
        image.paste(colour, (x - left, y - top), mask)
    return image, left, top


def _parts(shape: Fill | Stroke | Caption) -> Iterator[Fill | Stroke | Caption]:
    """What is scattered over the board is cut up, since one mask would be nearly all blank."""
    if isinstance(shape, Fill) and len(shape.rings) >= _MANY_LINES and not shape.holes:
        yield from (replace(shape, rings=(ring,)) for ring in shape.rings)
    elif isinstance(shape, Stroke) and len(shape.lines) >= _MANY_LINES:
        for line in shape.lines:
            stride = len(line) if shape.dash else _STRIDE
            for start in range(0, len(line) - 1, stride):
                yield replace(shape, lines=(line[start : start + stride + 1],))
    else:
        yield shape


def _mask(shape: Fill | Stroke | Caption) -> Patch:
    if isinstance(shape, Caption):
        mask, x, y = _letters(shape.words, shape.face, shape.size, shape.swell)
        start = shape.at[0] - _SHARES[shape.anchor] * width_of(shape.words, shape.face, shape.size)
        return mask, x + round(start), y + round(shape.baseline)
    return _fill(shape) if isinstance(shape, Fill) else _stroke(shape)


_layer = lru_cache(maxsize=6)(_flatten)  # Two for each board, of about 8 MB each.
_wash = lru_cache(maxsize=400)(_mask)


@lru_cache(maxsize=256)
def _sprite(figure: Figure) -> Patch:
    return _flatten(figure, "RGBA")


@lru_cache(maxsize=512)
def _letters(words: str, face: Face, size: float, swell: float) -> Patch:
    margin = ceil(size / 3)
    mask = Image.new("L", (ceil(width_of(words, face, size)) + 2 * margin, 4 * margin))
    ImageDraw.Draw(mask).text(
        (margin, 3 * margin), words, 255, font(face, size), "ls", stroke_width=swell
    )
    return mask, -margin, -3 * margin


class _Sheet:
    """A mask just large enough for some lines, at a multiple of the picture's scale."""

    def __init__(self, lines: Iterable[Polyline], margin: float, smooth: bool = True) -> None:
        points = list(chain.from_iterable(lines)) or [(0, 0)]
        xs, ys = [x for x, _ in points], [y for _, y in points]
        self.left, self.top = floor(min(xs) - margin), floor(min(ys) - margin)
        width, height = ceil(max(xs) + margin) - self.left, ceil(max(ys) + margin) - self.top
        self.zoom = 1 if not smooth else 5 if width * height < 4000 else 3
        self.image = Image.new("L" if smooth else "1", (width * self.zoom, height * self.zoom))
        self.pen = ImageDraw.Draw(self.image)

    def place(self, line: Polyline) -> list[tuple[int, int]]:
        zoom, left, top = self.zoom, self.left, self.top
        return [(int((x - left) * zoom), int((y - top) * zoom)) for x, y in line]

    def patch(self) -> Patch:
        return self.image.reduce(self.zoom) if self.zoom > 1 else self.image, self.left, self.top


def _fill(fill: Fill) -> Patch:
    sheet = _Sheet(fill.rings, 1, fill.smooth)
    for rings, level in ((fill.rings, 255), (fill.holes, 0)):
        for ring in rings:
            sheet.pen.polygon(sheet.place(ring), level)
    mask, left, top = sheet.patch()
    if fill.hatch:
        mask = ImageChops.multiply(mask.convert("L"), _stripes(fill.hatch, mask.size, left, top))
    if fill.opacity < 1:
        mask = mask.convert("L").point([round(level * fill.opacity) for level in range(256)])
    return mask, left, top


def _stripes(hatch: Hatch, size: tuple[int, int], left: int, top: int) -> Image.Image:
    width, height = size
    across, down = {"/": (1, 1), "\\": (1, -1), "|": (1, 0), "-": (0, 1)}[hatch]
    period = b"\xff" * HATCH_WIDTH + bytes(HATCH_PITCH - HATCH_WIDTH)
    run = period * (width // HATCH_PITCH + 2)
    starts = ((across * left + down * (top + y)) % HATCH_PITCH for y in range(height))
    rows = (run[n : n + width] if across else run[n : n + 1] * width for n in starts)
    return Image.frombytes("L", size, b"".join(rows))


def _stroke(stroke: Stroke) -> Patch:
    sheet = _Sheet(stroke.lines, stroke.width / 2 + 1)
    width = round(stroke.width * sheet.zoom)
    back = (width - 1) // 2
    for whole in stroke.lines:
        for line in dashes(whole, *stroke.dash) if stroke.dash else (whole,):
            points = sheet.place(line)
            sheet.pen.line(points, 255, width)
            if width > 5:  # A thinner line shows no notch at its corners.
                for x, y in points:
                    x, y = x - back, y - back
                    sheet.pen.ellipse((x, y, x + width - 1, y + width - 1), 255)
    return sheet.patch()
