"""A reader's own part of a map, cut from the picture that has been drawn for the mail.

It costs no drawing, and can show nothing that the reader's whole map does not.
"""

import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO

import msgspec
from msgspec import Struct
from PIL import Image

from albion.reports.map.geometry import CODE_SIZE

Spot = tuple[int, int]
Box = tuple[int, int, int, int]

CHUNK = "places"
WIDTH = CODE_SIZE * 375 // 12  # The names then come out at 12 px on a phone 375 px wide.
MOST_BYTES = 360_000  # Of both pictures and the words. Encoded for mail, that is under 500 KB.
_HEIGHTS = 440, 760
_EDGE = 55  # A unit is this far inside, at least,
_AROUND = 130  # and has this much of its surroundings where there is room.
_MOST_PANELS = 3
_GAP = 14
_FEWER_COLOURS = 64


class Places(Struct, frozen=True):
    """Where things are in a picture. The PNG carries it, as the text chunk `CHUNK`."""

    board: Box
    spots: dict[str, Spot]


def close_up(png: bytes, provinces: Sequence[str], words: int = 0) -> bytes | None:
    """Provinces too far apart for one panel get more, one under another.

    `words` is how many bytes the mail's text and HTML take.
    """
    picture, places = _opened(png)
    if places is None:
        return None
    spots = [places.spots[code] for code in provinces if code in places.spots]
    panels = [picture.crop(box) for box in windows(spots, places.board)]
    while panels:
        for file in _ever_smaller(_stacked(panels)):
            if words + len(png) + len(file) <= MOST_BYTES:
                return file
        panels.pop()
    return None


def _ever_smaller(sheet: Image.Image) -> Iterator[bytes]:
    """The first is quick, and small enough for most."""
    for colours, strategy in ((0, zlib.Z_RLE), (_FEWER_COLOURS, zlib.Z_DEFAULT_STRATEGY)):
        if colours:
            sheet = sheet.convert("RGB").quantize(colours, Image.Quantize.FASTOCTREE)
        file = BytesIO()
        sheet.save(file, "PNG", compress_type=strategy)
        yield file.getvalue()


def windows(spots: Sequence[Spot], board: Box) -> Iterator[Box]:
    """Each holds as many as it can of the spots that those before it left out."""
    for _ in range(_MOST_PANELS):
        if not spots:
            return
        xs, ys = zip(*_most_together(spots), strict=True)
        height = min(max(max(ys) - min(ys) + 2 * _AROUND, _HEIGHTS[0]), _HEIGHTS[1])
        left, right = _centred(xs, WIDTH, board[0], board[2])
        top, bottom = _centred(ys, height, board[1], board[3])
        yield left, top, right, bottom
        clear = _EDGE // 2
        spots = [
            (x, y)
            for x, y in spots
            if not (min(left + clear, *xs) <= x <= max(right - clear, *xs))
            or not (min(top + clear, *ys) <= y <= max(bottom - clear, *ys))
        ]


def _most_together(spots: Sequence[Spot]) -> list[Spot]:
    across, down = WIDTH - 2 * _EDGE, _HEIGHTS[1] - 2 * _EDGE
    columns = ([one for one in spots if 0 <= one[0] - left <= across] for left, _ in spots)
    groups = (
        [one for one in column if 0 <= one[1] - top <= down]
        for column in columns
        for _, top in column
    )
    return max(groups, key=len)


def _centred(values: Sequence[int], size: int, least: int, most: int) -> tuple[int, int]:
    start = max(least, min((min(values) + max(values) - size) // 2, most - size))
    return start, min(start + size, most)


def _stacked(panels: Sequence[Image.Image]) -> Image.Image:
    first, palette = panels[0], panels[0].getpalette() or []
    darkest = min(range(len(palette) // 3), key=lambda n: sum(palette[3 * n : 3 * n + 3]))
    height = sum(panel.height + _GAP for panel in panels) - _GAP
    sheet, top = Image.new("P", (first.width, height), darkest), 0
    sheet.putpalette(palette)
    for panel in panels:
        sheet.paste(panel, (0, top))
        top += panel.height + _GAP
    return sheet


@lru_cache(maxsize=4)  # A game's mails go out together, and mostly share one picture.
def _opened(png: bytes) -> tuple[Image.Image, Places | None]:
    picture = Image.open(BytesIO(png), formats=["PNG"])
    picture.load()
    places = picture.info.get(CHUNK)
    return picture, msgspec.json.decode(places, type=Places) if places else None
