"""The pictures themselves."""

import os
import subprocess
import sys
from hashlib import sha256
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from albion.reports.map import colours
from albion.reports.map.draw import draw_png, draw_svg, geometry_for
from albion.reports.map.geometry import neighbours, unpack
from albion.reports.map.lettering import FONTS
from albion.rules.board import Country, Space
from albion.rules.start import opening
from albion.rules.variant import Variant
from albion.rules.view.views import View
from tests.reports.map.views import play, scene_of, variant
from tests.variants import DISTINCT

STANDARD = variant("standard")
BATTLE = {
    "england": "A LON - BEL; F NTH C A LON - BEL; F ENG S A LON - BEL",
    "france": "A BUR - MUN; A RUH S A BUR - MUN; F SPA/SC - MAR",
    "germany": "A MUN H; A HOL - BEL",
}


def picture(png):
    return Image.open(BytesIO(png)).convert("RGB")


def undrawn(game, keep_places):
    spaces = game.definition.provinces
    if not keep_places:
        spaces = {code: replace(space, at=None) for code, space in spaces.items()}
    return Variant(replace(game.definition, name="undrawn", provinces=spaces))


def digest():
    games = (STANDARD, undrawn(STANDARD, False))
    return sha256(b"".join(draw_png(game, play(game, **BATTLE)) for game in games)).hexdigest()


@pytest.mark.parametrize("name", DISTINCT)
def test_the_png_is_small_enough_to_mail(name):
    assert len(draw_png(variant(name), View(opening(variant(name))))) < 300_000


def test_the_palette_keeps_each_tint():
    seen = View(opening(STANDARD))
    image, top = picture(draw_png(STANDARD, seen)), scene_of(STANDARD, seen).top

    for power, livery in colours.liveries(STANDARD.board).items():
        x, y = geometry_for(STANDARD).spot(STANDARD.board.powers[power].centres[0])
        around = image.crop((x - 30, y - top - 30, x + 30, y - top + 30)).getcolors()
        tint = bytes.fromhex(livery.tint[1:])
        assert any(n > 400 and max(map(abs, map(int.__sub__, tint, rgb))) < 4 for n, rgb in around)


def test_the_png_and_the_svg_are_the_same_picture():
    resvg = pytest.importorskip("resvg_py", reason="needs the dev extra")
    seen = play(STANDARD, **BATTLE)
    fonts = [str(file) for file in FONTS.glob("*.ttf")]

    theirs = resvg.svg_to_bytes(
        svg_string=draw_svg(STANDARD, seen), font_files=fonts, skip_system_fonts=True
    )

    ours = picture(draw_png(STANDARD, seen))
    gap = ImageChops.difference(ours.reduce(12), picture(bytes(theirs)).reduce(12))
    assert max(ImageStat.Stat(gap).mean) < 2
    assert max(high for _, high in gap.getextrema()) < 60


def test_equal_views_give_equal_bytes_in_any_process_and_whatever_was_drawn_before():
    draw_png(STANDARD, View(opening(STANDARD)))
    code = "from tests.reports.map.test_draw import digest; print(digest())"
    settings = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}

    assert (
        subprocess.check_output([sys.executable, "-c", code], env=settings, text=True).strip()
        == digest()
    )


def test_the_order_of_a_positions_entries_makes_no_difference():
    seen = play(STANDARD, **BATTLE)
    units, centres = (dict(reversed(one.items())) for one in (seen.after.units, seen.after.centres))
    shuffled = replace(seen, after=replace(seen.after, units=units, centres=centres))

    assert draw_svg(STANDARD, shuffled) == draw_svg(STANDARD, seen)


@pytest.mark.parametrize(
    "words", ['</text><script>"&', "a\x00b\nc\ud800", "long " * 9000, "漢"], ids=range(4)
)
def test_words_from_players_and_variant_files_stay_text(words):
    powers = {**STANDARD.definition.powers}
    powers["ITALY"] = replace(powers["ITALY"], name=words, letter="<")
    game = Variant(replace(STANDARD.definition, powers=powers))
    seen = View(opening(game))

    root = ElementTree.fromstring(draw_svg(game, seen, title=words).encode())

    tags = {element.tag.partition("}")[2] for element in root.iter()}
    assert tags == {"svg", "title", "defs", "pattern", "rect", "path", "g", "text"}
    assert "<" in {element.text for element in root.iter()}
    assert picture(draw_png(game, seen, title=words)).width == geometry_for(game).size[0]


@pytest.mark.parametrize("keep_places", [True, False])
def test_a_schematic_shows_every_border_north_up_with_no_boxes_overlapping(keep_places):
    game = undrawn(STANDARD, keep_places)

    geometry = geometry_for(game)

    x, y = ({code: one.unit[n] for code, one in geometry.regions.items()} for n in (0, 1))
    assert min(max(abs(x[a] - x[b]), abs(y[a] - y[b])) for a, b in combinations(x, 2)) > 70
    assert x["POR"] < x["MUN"] < x["MOS"]
    assert y["NWY"] < y["MUN"] < y["TUN"]
    lines = [unpack(line) for line in (*geometry.land_borders, *geometry.sea_borders)]
    named = sum(len(note.split()) - 1 for _, note in geometry.notes)
    assert 2 * len(lines) + named == sum(len(neighbours(game.board, code)) for code in x)


@pytest.mark.parametrize("count", [1, 2, 30])
@pytest.mark.parametrize("joined", [True, False])
@pytest.mark.parametrize("at", [None, (0, 0)])
def test_any_board_can_be_drawn(count, joined, at):
    codes = [f"P{n:02}" for n in range(count)]
    spaces = {
        code: Space(
            code,
            "land",
            centre=True,
            at=at,
            armies=tuple(codes[m] for m in (n - 1, n + 1) if joined and 0 <= m < count),
        )
        for n, code in enumerate(codes)
    }
    powers = {"RED": Country(("A P00",), ("P00",), ("P00",))}
    game = Variant(replace(STANDARD.definition, name="tiny", provinces=spaces, powers=powers))

    image = picture(draw_png(game, View(opening(game))))

    spots = [region.unit for region in geometry_for(game).regions.values()]
    assert max(image.size) < 2000
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 64 for a, b in combinations(spots, 2))


def test_a_damaged_geometry_file_gives_way_to_a_schematic(tmp_path):
    (tmp_path / "geometry.json").write_text('{"size": "large"')

    assert geometry_for(undrawn(STANDARD, True), tmp_path).schematic
