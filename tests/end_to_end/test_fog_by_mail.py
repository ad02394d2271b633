"""Two games that differ only in what a seat cannot know give that seat the same mails."""

import re
from functools import partial

import pytest

from albion.formats.saved_game.game import saved_game
from albion.formats.variant.load import load_variant
from albion.judge.outbound.courier import Courier
from albion.rules.view.views import view
from tests import maps
from tests.club import Club
from tests.databases import fresh_database
from tests.markers import slow_but
from tests.rules.view.fog_pairs import pairs

QUESTIONS = """STATUS
HISTORY ALL
SUMMARY
LIST
MAP
OPTIONS
OPTIONS Nor, Bur, Mun
F Nor - Bel
A Par S Mun - Bur
A Munick - Burgandy
WHAT IF
All units hold"""


def mails_to_the_seat(home, name, viewer, played):
    variant = load_variant(name)
    start = saved_game("x", variant, [(played.start, [])])["phases"][0]
    with fresh_database(home) as url:
        club = Club(home, url)
        try:
            game = club.new_game(variant=name, position=start)
            reader = club.person(f"{viewer.power}{viewer.unit or ''}")
            for phase in played.phases:
                if game.phase == str(phase.before.phase):
                    _send_orders(game, variant, phase)
                    club.now = game.deadline  # However many mails that took.
                    game.gm.send("PROCESS")
            reader.send(QUESTIONS)
            reader.send(_odds(variant, viewer, played))
            club.wait(days=2, hours=1)
        finally:
            club.close()
    return [(m.subject, _text(m), _page(m), _pictures(m)) for m in reader.mails]


def _odds(variant, viewer, played):
    """Two plans for a unit of each side that the seat can see."""
    last = played.phases[-1]
    units = view(variant, viewer, last.before, last.outcome).after.units.values()
    sides = {unit.power == viewer.power: unit for unit in units}.values()
    ways = ((unit, sorted(variant.board.moves(unit.kind, unit.at))[:2]) for unit in sides)
    return "ODDS\n" + "\n\n".join(f"{unit} - {to}" for unit, places in ways for to in places)


CAME = "Your mail came on .*"  # This clock ticks with anyone's mail.


def _text(mail):
    return re.sub(CAME, "", mail.text)


def _page(mail):
    return re.sub(
        f'"cid:[^"]*"|{CAME}', "", mail.part("text/html") or ""
    )  # Each map's id is random.


def _pictures(mail):
    parts = (one for one in mail.message.walk() if one.get_content_type() == "image/png")
    return [maps.redeem(one.get_payload(decode=True)) for one in parts]


def _what_to_cut(png, provinces, words):
    """A close-up is made of its mail's own map and of these alone."""
    return repr((provinces, words)).encode()


def _send_orders(game, variant, phase):
    for power, orders in phase.orders.items():
        for order in orders:
            by_commander = variant.has("commanders") and phase.before.phase.kind != "A"
            text = str(order)
            if variant.has("commanders") and not by_commander and text.endswith(" D"):
                text = f"REMOVE {power} {order.unit.number}"
            game.club.person(f"{power}{order.unit.number if by_commander else ''}").send(text)


@pytest.mark.parametrize("name", ["diplomyopia", "multi-commander"])
@pytest.mark.parametrize("seed", slow_but(3, among=range(4)))
def test_the_same_mails_and_the_same_maps(tmp_path, maps_on_demand, monkeypatch, name, seed):
    courier = partial(Courier, draw=maps.promise, cut=_what_to_cut)
    monkeypatch.setattr("albion.service.wiring.Courier", courier)
    (pair,) = pairs(load_variant(name), seed, 1)

    one = mails_to_the_seat(tmp_path / "one", name, pair.viewer, pair.one)
    other = mails_to_the_seat(tmp_path / "other", name, pair.viewer, pair.other)

    assert len(one) >= 3
    assert any(len(pictures) == 2 for *_, pictures in one)
    assert one == other


def test_the_fog_lifts_at_the_end(club):
    game = club.new_game(variant="diplomyopia")
    game.play(turkey="F Ank - Bla")
    assert (
        "BLA" not in game.france.send("HISTORY").text + club.person("x").write("HISTORY demo").text
    )

    game.gm.confirm("DECLARE DRAW")

    assert "F ANK - BLA" in game.france.last
    assert "F ANK - BLA" in club.person("x").write("HISTORY demo")
