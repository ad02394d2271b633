import random
from io import BytesIO

import pytest
from PIL import Image

from albion.reports.map.compose import compose
from albion.reports.map.draw import draw_png, geometry_for
from albion.reports.map.geometry import CODE_SIZE
from albion.reports.map.raster.close_up import MOST_BYTES, WIDTH, _opened, close_up, windows
from albion.reports.map.scene import Caption
from albion.rules.start import opening
from albion.rules.view.views import View
from tests.reports.bulletins import STANDARD, mail
from tests.rules.table import position

BOARD = (0, 150, 1410, 1530)


def test_names_in_a_close_up_are_twelve_pixels_high_on_a_phone():
    png = draw_png(STANDARD, View(opening(STANDARD)))

    near, far = (Image.open(BytesIO(close_up(png, at))) for at in (["PAR"], ["LON", "SMY"]))

    assert CODE_SIZE * 375 / near.width >= 12
    assert far.width == near.width
    assert far.height > 2 * near.height


def test_spots_that_fit_in_one_window_get_one_that_lies_on_the_board():
    luck = random.Random(1)
    for _ in range(50):
        x, y = luck.randrange(900), luck.randrange(150, 900)
        spots = [(x + luck.randrange(500), y + luck.randrange(600)) for _ in range(8)]

        ((left, top, right, bottom),) = windows(spots, BOARD)

        assert 0 <= left == right - WIDTH <= 1410 - WIDTH
        assert 150 <= top < bottom <= 1530
        assert all(left <= x <= right and top <= y <= bottom for x, y in spots)


def test_a_close_up_gives_way_to_a_mails_words():
    png = draw_png(STANDARD, View(opening(STANDARD)))
    whole = close_up(png, ["LON", "SMY"])
    room = MOST_BYTES - len(png)

    assert len(close_up(png, ["LON", "SMY"], room - len(whole) // 2)) <= len(whole) // 2
    assert close_up(png, ["LON", "SMY"], room) is None


def test_a_fleet_on_a_coast_is_framed_where_it_is_drawn():
    board = position(france="F SPA/SC; A BRE")
    places = _opened(draw_png(STANDARD, View(board)))[1]
    fleet = geometry_for(STANDARD).regions["SPA"].coasts["SC"].unit

    assert mail("FRANCE", start=board).close_up == ("BRE", "SPA/SC")
    assert places.spots["SPA/SC"] == pytest.approx((fleet[0], fleet[1] + places.board[1]), abs=1)


def test_a_picture_drawn_by_an_earlier_release_has_no_close_up():
    file = BytesIO()
    Image.new("P", (40, 40)).save(file, "PNG")

    assert close_up(file.getvalue(), ["PAR"]) is None


def test_a_postal_map_has_the_zines_names():
    scene = compose(STANDARD, geometry_for(STANDARD), View(opening(STANDARD)), "", (), postal=True)

    names = {shape.words for shape in scene.marks if isinstance(shape, Caption)}

    assert names >= {"ADS", "IOS", "Lpl", "Par"}
    assert names.isdisjoint({"ADR", "ION", "LVP"})


@pytest.mark.draws_maps
def test_each_player_is_mailed_a_close_up_of_their_own(club):
    game = club.new_game()

    def pictures(mail):
        parts = [one for one in mail.message.walk() if one.get_content_type() == "image/png"]
        assert all(one["Content-ID"][1:-1] in mail.part("text/html") for one in parts)
        assert len(mail.raw) < 500_000
        return [one.get_payload(decode=True) for one in parts]

    france, turkey, gm = (pictures(one.last) for one in (game.france, game.turkey, game.gm))

    assert france[:1] == turkey[:1] == gm
    assert france[1] != turkey[1]
