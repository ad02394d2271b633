"""What a picture shows, read from its scene."""

import random
from math import dist

import pytest

from albion.reports.map import colours, pieces
from albion.reports.map.draw import geometry_for
from albion.reports.map.scene import Caption, Fill
from albion.reports.map.terrain import wash
from albion.rules.orders.kinds import Disband, Waive
from albion.rules.orders.submission import Submission
from albion.rules.play.adjudicate import adjudicate
from albion.rules.start import opening
from albion.rules.units import Unit
from albion.rules.view.views import GM, View, Viewer, view
from tests.reports.bulletins import printed_in_1970
from tests.reports.map.views import legal, play, scene_of, set_up, stamped, variant, words
from tests.rules.random_play import random_orders
from tests.variants import DISTINCT

STANDARD = variant("standard")
spot = geometry_for(STANDARD).spot
FALL_OF_MUNICH = {"france": "A BUR - MUN; A RUH S A BUR - MUN", "germany": "A MUN H"}


def piece(game, power, kind, scale=1):
    return pieces.piece(kind, colours.liveries(game.board)[power], scale)


def washed(game, scene, *paint):
    regions = geometry_for(game).regions
    return {code for code, one in regions.items() if wash(one.area, *paint) in scene.washes}


def filled(scene, colour):
    """The outlines of the arrows and arrowheads of one colour that are on the board."""
    fills = (one for one in scene.marks if isinstance(one, Fill) and one.colour == colour)
    height = geometry_for(STANDARD).size[1]
    return [one.rings[0] for one in fills if one.smooth and 0 < one.rings[0][0][1] < height]


def test_a_unit_is_drawn_where_it_now_stands_and_leaves_a_footprint():
    scene = scene_of(STANDARD, play(STANDARD, france="A PAR - BUR"))

    assert stamped(scene, piece(STANDARD, "FRANCE", "A")) == [spot("BUR")]
    assert stamped(scene, pieces.footprint(colours.liveries(STANDARD.board)["FRANCE"])) == [
        spot("PAR")
    ]


def test_a_failed_move_is_crossed_and_its_unit_stays():
    scene = scene_of(STANDARD, play(STANDARD, france="A PAR - BUR", germany="A MUN - BUR"))

    assert stamped(scene, piece(STANDARD, "FRANCE", "A")) == [spot("PAR")]
    assert len(stamped(scene, pieces.cross())) == len(filled(scene, colours.FAILED)) == 2


def test_the_arrows_of_a_head_to_head_battle_lie_side_by_side():
    scene = scene_of(STANDARD, play(STANDARD, france="A MAR - PIE", italy="A PIE - MAR"))

    assert dist(*stamped(scene, pieces.cross())) > 20


def test_a_dislodged_unit_stands_aside_with_a_pointer_to_each_option():
    seen = play(STANDARD, **FALL_OF_MUNICH)
    scene = scene_of(STANDARD, seen)

    [aside] = stamped(scene, pieces.alarm())
    tips = [head[0] for head in filled(scene, colours.RETREAT)]
    assert 40 < dist(aside, spot("MUN")) < 50
    assert len(tips) == len(seen.after.dislodged["MUN"].options) == 5
    for option in seen.after.dislodged["MUN"].options:
        assert min(dist(tip, spot(option)) for tip in tips) < 6


@pytest.mark.parametrize(("order", "sign"), [("A MUN R BER", "retreat"), ("A MUN D", "removed")])
def test_a_retreat_phase_shows_what_became_of_the_unit(order, sign):
    position = play(STANDARD, **FALL_OF_MUNICH).after

    assert sign in words(scene_of(STANDARD, play(STANDARD, position, germany=order)))


def test_a_build_is_marked_on_its_coast():
    position = set_up(STANDARD, "W1901A")

    scene = scene_of(STANDARD, play(STANDARD, position, russia="F STP/NC B"))

    assert stamped(scene, pieces.burst(colours.BUILD, colours.INK)) == [spot("STP/NC")]
    assert len(stamped(scene, pieces.tag("nc"))) == 1


def test_a_convoyed_army_passes_beside_each_fleet():
    orders = "A LON - TUN; F ENG C A LON - TUN; F MAO C A LON - TUN; F WES C A LON - TUN"

    scene = scene_of(STANDARD, play(STANDARD, england=orders))

    knots = stamped(scene, pieces.knot(colours.CONVOY))
    for sea in ("ENG", "MAO", "WES"):
        assert 25 < min(dist(knot, spot(sea)) for knot in knots) < 50


def test_a_support_to_hold_rings_its_unit():
    scene = scene_of(STANDARD, play(STANDARD, italy="A ROM S A VEN; A VEN H"))

    assert stamped(scene, pieces.ring(colours.SUPPORT, 27)) == [spot("VEN")]


def test_a_label_steps_out_of_an_arrows_way():
    def label(seen):
        marks = scene_of(STANDARD, seen).marks
        return next(one.at for one in marks if isinstance(one, Caption) and one.words == "PRU")

    assert label(play(STANDARD, germany="A PRU - SIL")) != label(play(STANDARD, germany="A PRU H"))


def test_only_owned_centres_are_tinted():
    scene = scene_of(STANDARD, View(opening(STANDARD)))

    tint = colours.liveries(STANDARD.board)["FRANCE"].tint
    assert washed(STANDARD, scene, tint) == {"BRE", "MAR", "PAR"}


def test_pending_orders_replace_the_last_results_and_move_nothing():
    seen = play(STANDARD, france="A PAR - BUR", germany="A MUN - BUR")

    scene = scene_of(STANDARD, seen, legal(STANDARD, seen.after, "FRANCE", "A PAR - PIC"))

    assert {"Fall 1901", "YOUR ORDERS, NOT YET PLAYED", "move"} <= set(words(scene))
    assert stamped(scene, pieces.cross()) == []
    assert stamped(scene, piece(STANDARD, "FRANCE", "A")) == [spot("PAR")]


def test_an_order_with_no_place_on_the_board_is_left_out():
    orders = [Waive("FRANCE"), Disband(Unit("FRANCE", "", "FRANCE 2", 2))]

    assert "remove" not in words(scene_of(STANDARD, View(opening(STANDARD)), orders))


def test_fog_veils_what_is_out_of_sight_and_counts_only_the_readers_centres():
    game = variant("diplomyopia")
    seen = play(game, viewer=Viewer("ITALY"), italy="A ROM H", russia="A MOS H")

    scene = scene_of(game, seen)

    assert washed(game, scene, colours.VEIL, 0.3) == game.board.spaces.keys() - {*seen.seen, "SWI"}
    assert [text for text in words(scene) if text[:1].isdigit() or text == "out"] == ["3 centres"]
    assert stamped(scene, piece(game, "RUSSIA", "A")) == []


@pytest.mark.parametrize(
    ("phase", "frozen"), [("FEB1915M", {"ARO", "BAR", "ARC", "LAP", "ICE"}), ("MAY1915M", set())]
)
def test_ice_is_shown_for_the_move_to_come(phase, frozen):
    game = variant("abstraction")

    scene = scene_of(game, View(set_up(game, phase)))

    assert washed(game, scene, colours.WHITE, 0.55) == frozen


def test_an_army_aboard_shows_the_moves_that_its_rations_have_left():
    game = variant("abstraction")

    scene = scene_of(game, play(game, france="A MAR BOARD GOL; F GOL - WES"))

    texts = (one.figure.shapes[-1] for one in scene.marks if hasattr(one, "figure"))
    assert [one.words for one in texts if getattr(one, "words", "").isdigit()] == ["3"]
    assert {"army aboard (moves left)", "board or land", "crossing"} <= set(words(scene))


def test_air_support_and_the_homeland_are_shown():
    game = variant("cold-war")

    scene = scene_of(game, play(game, russia="A EGE - HAM; A GDA S A EGE - HAM"))

    assert "air support" in words(scene)
    assert words(scene).count("off the board") == 2


@pytest.mark.parametrize("name", DISTINCT)
def test_every_unit_in_view_is_drawn_throughout_a_random_game(name):
    game, rng = variant(name), random.Random(1)
    position = opening(game)
    for _ in range(12):
        orders = {power: random_orders(game, position, power, rng) for power in game.powers}
        filed = {power: Submission(tuple(own)) for power, own in orders.items()}
        outcome = adjudicate(game, position, filed)
        power = rng.choice(game.powers)
        seen = view(game, rng.choice((GM, Viewer(power))), position, outcome)
        for shown, pending in ((seen, ()), (View(position), orders[power])):
            scene = scene_of(game, shown, pending)
            for unit in shown.after.units.values():
                there = stamped(scene, piece(game, unit.power, unit.kind))
                assert geometry_for(game).spot(unit.at) in there
        position = outcome.after


@pytest.mark.parametrize("game", ["1969BG", "1969CF"])
def test_on_a_crowded_map_a_cross_is_under_every_arrow_and_clear_of_every_name(game):
    scene = scene_of(STANDARD, view(STANDARD, GM, *printed_in_1970(game)))
    crosses = stamped(scene, pieces.cross())
    names = [one for one in scene.marks if getattr(one, "words", "") in STANDARD.board.spaces]
    layers = [getattr(one, "figure", one) for one in scene.marks]
    first_line = min(scene.marks.index(one.shapes[-1]) for one in scene.traces if one.shapes)

    assert len(crosses) > 5
    assert layers[:first_line].count(pieces.cross()) == len(crosses)
    assert min(dist(cross, name.at) for cross in crosses for name in names) > 15
