"""Whole kinds of notation, each in many wordings. All are model-labelled."""

import csv

import pytest

from albion.formats.variant.load import variant_folders
from albion.reading.orders import accepted
from albion.reading.results import Ambiguous, Illegal, Prose, Unread
from albion.rules.position import Position
from albion.rules.start import opening
from albion.rules.units import Unit, province_of
from tests.formats.isles import imported
from tests.reading.reader import HERE, read, stored
from tests.rules.table import play, position, variant_named
from tests.variants import DISTINCT


def rows(*files):
    for file in files:
        with (HERE / file).open(encoding="utf-8", newline="") as stream:
            for row in csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE):
                yield pytest.param(row, id=f"{row['kind']}: {row['text']}")


@pytest.mark.parametrize("row", list(rows("reported-notations.tsv", "kinds.tsv", "shapes.tsv")))
def test_a_line_gives_all_its_orders_and_no_others(row):
    readings = read(row["text"].replace("\\n", "\n").replace("\\t", "\t"), row["power"])

    orders = {str(entry).removesuffix(" VIA") for entry in accepted(readings)}
    assert orders == set(row["expected"].split("; ")) - {"NONE", "AMBIGUOUS"}
    if row["expected"] == "AMBIGUOUS":
        assert any(isinstance(reading, Ambiguous) for reading in readings)


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        (
            "Move Paris to Burgundy and grab Spain with Marseilles",
            ["and grab Spain with Marseilles"],
        ),
        ("Paris to Burgundy, backed up from Picardy", ["backed up from Picardy"]),
        ("Mar goes to Gascony, with Paris following behind", ["with Paris following behind"]),
        ("A Par - Bur, well away from Marseilles\nA Mar - Spa", []),
        ("A Par - Bur, covering Marseilles", []),
        ("A Par - Bur, bounced with Munich", []),
        ("Maybe Paris to Burgundy, backed up from Picardy", []),
    ],
)
def test_the_rest_of_a_sentence_is_mentioned_if_it_names_a_unit_with_no_order(text, unread):
    assert [one.text for one in read(text) if isinstance(one, Unread)] == unread


def test_the_rest_of_a_sentence_is_mentioned_if_it_names_a_place_to_build():
    at = position(phase="W1901A", centres={"france": "Par Bre Mar"}, france="A Spa")

    build, rest = read("Build an army in Paris and put a boat in Brest", at=at)

    assert (str(build.entry), type(rest)) == ("A PAR B", Unread)


def test_a_helper_that_is_not_there_is_mentioned():
    move, support = read("A Par - Bur (Gascony will support)")

    assert (str(move.entry), type(support)) == ("A PAR - BUR", Illegal)


@pytest.mark.parametrize("name", [*DISTINCT, "modern", "youngstown", "empire"])
def test_any_power_may_call_any_province_by_its_full_name(name, tmp_path):
    variant = variant_named(name) if name in variant_folders() else imported(name, tmp_path)
    board, phase = variant.board, variant.calendar.parse(variant.calendar.first)
    names = [board.name(province) for province in board.spaces]
    power = min(opening(variant).centres.values())
    misread = []
    for kind, moves in (("A", board.army_moves), ("F", board.fleet_moves)):
        for at in moves:
            near = sorted(to for to in moves[at] if "/" not in to and at in moves.get(to, ()))
            if "/" in at or not near or names.count(board.name(at)) > 1:
                continue
            units = {one: Unit(power, kind, one) for one in (at, province_of(near[0]))}
            where, other, full = Position(phase, units, {}), near[0], board.name(at)
            for text, order in (
                (f"{full} holds", f"{kind} {at} H"),
                (f"{full} supports {kind} {other}", f"{kind} {at} S {kind} {other}"),
                (f"{kind} {other} supports {full}", f"{kind} {other} S {kind} {at}"),
                (f"{kind} {other} to {full}", f"{kind} {other} - {at}"),
            ):
                if stored(text, power, where, variant) != stored(order, power, where, variant):
                    misread.append(text)
    assert misread == []


def test_france_convoys_through_the_english_channel():
    at = position(france="A Pic; F Eng")

    assert stored("English Channel convoys Picardy to Wales", at=at) == ["F ENG C A PIC - WAL"]


ASHORE = position("abstraction", france="A Mar; F Gol; F Bre; A Par")
ABOARD = position("abstraction", france="F Gol; A Gol; F Bre; A Par")


def on_file(text, at):
    entries = accepted(read(text, at=at, variant="abstraction"))
    return sorted({entry.unit: str(entry) for entry in entries}.values())


@pytest.mark.parametrize(
    "text",
    [
        "Marseilles boards the fleet in the Gulf of Lyon, which sails to West Med and lands it "
        "in Tunis",
        "Marseilles boards the fleet in the Gulf of Lyon, which sails to\nWest Med and lands it "
        "in Tunis.",
        "A Mar boards F GoL, sails to Wes and lands in Tunis",
        "Marseilles embarks on the GoL fleet; the fleet sails to Wes and the army lands in Tunis",
        "Board Marseilles onto GoL, sail to West Med, land in Tunis",
        "Put the army in Marseilles aboard F GoL, then sail south to Wes to land it at Tunis",
        "The fleet in GoL picks up Marseilles, sails to Wes and puts it ashore in Tunis",
        "F GoL takes A Mar aboard and carries it to Wes, where it disembarks in Tunis",
        "Marseilles goes aboard the Gulf of Lyon. The fleet moves to West Med. It lands in Tunis.",
        "A Mar boards GoL, which takes it to Wes, landing in Tun",
        "Marseilles boards GoL and lands in Tunis via the Western Med",
        "Mar boards GoL, which then carries the army on to West Med, where it lands at Tunis",
        "Marseilles boards the Gulf of Lyon fleet and sails via West Med to Tunis",
        "Marseilles boards GoL, sails to West Med and invades Tunis",
        "Embark Marseilles on the fleet in GoL, sail it to West Med and land it in Tunis",
        "Marseilles boards GoL, sails to West Med, and from there lands in Tunis",
        "Mar boards GoL. F GoL sails to Wes and lands it in Tunis.",
        "Mar boards GoL, F GoL - Wes and lands A Mar in Tunis",
        "The army in Marseilles boards the fleet in GoL and they sail to Wes, then land in Tunis",
    ],
)
def test_a_voyage_told_in_a_sentence_is_read_whole(text):
    assert on_file(text, ASHORE) == ["A MAR BOARD GOL LAND TUN FROM WES", "F GOL - WES"]


@pytest.mark.parametrize(
    ("text", "at", "orders"),
    [
        ("Mar boards GoL, which sails to Wes", ASHORE, "A MAR BOARD GOL; F GOL - WES"),
        ("Mar boards GoL, which stays put", ASHORE, "A MAR BOARD GOL; F GOL H"),
        ("F GoL picks up A Mar", ASHORE, "A MAR BOARD GOL"),
        (
            "Mar boards GoL, which sails to Wes. The rest hold.",
            ASHORE,
            "A MAR BOARD GOL; A PAR H; F BRE H; F GOL - WES",
        ),
        (
            "GoL sails to Wes and lands its army in Tunis",
            ABOARD,
            "A GOL LAND TUN FROM WES; F GOL - WES",
        ),
        (
            "F GoL carries its army to Wes and lands it in Alg",
            ABOARD,
            "A GOL LAND ALG FROM WES; F GOL - WES",
        ),
        ("F GoL lands its army in Pie, then sails to Tys", ABOARD, "A GOL LAND PIE; F GOL - TYS"),
        ("A GoL lands in Pie and the fleet sails to Tys", ABOARD, "A GOL LAND PIE; F GOL - TYS"),
        ("The fleet in GoL puts its army ashore in Piedmont", ABOARD, "A GOL LAND PIE"),
    ],
)
def test_so_is_a_part_of_one(text, at, orders):
    assert on_file(text, at) == orders.split("; ")


def test_a_leg_that_cannot_be_made_is_refused_aloud_and_ends_the_voyage():
    text = "Mar boards GoL, which sails to the North Sea and lands it in Pie"

    boarding, sailing = read(text, at=ASHORE, variant="abstraction")

    assert (str(boarding.entry), type(sailing)) == ("A MAR BOARD GOL", Illegal)


@pytest.mark.parametrize(
    "rest",
    [", which zooms off to West Med", " and sails to Wes, then dumps it\nin Tunis"],
)
def test_a_voyage_that_cannot_be_read_to_its_end_is_quoted_and_not_begun(rest):
    (reading,) = read(f"Marseilles boards GoL{rest}", at=ASHORE, variant="abstraction")

    assert isinstance(reading, Unread)
    assert reading.text.endswith(rest[-8:])


@pytest.mark.parametrize("rest", [" (bound for Tunis)", ", thanks", "\nAnn of Paris"])
def test_a_remark_after_a_boarding_is_no_part_of_a_voyage(rest):
    assert on_file(f"A Mar boards GoL{rest}", ASHORE) == ["A MAR BOARD GOL"]


LAST = position(france="A Mar", germany="A Par")
SEVERAL = position(france="A Mar; F Bre", germany="A Par")
UNNAMED = {
    "Move to Gascony": "A MAR - GAS",
    "move to gas.": "A MAR - GAS",
    "Go to Spain": "A MAR - SPA",
    "Attack Burgundy": "A MAR - BUR",
    "Hold": "A MAR H",
    "Stay put.": "A MAR H",
    "My unit holds": "A MAR H",
    "Support Paris to Burgundy": "A MAR S A PAR - BUR",
    "S A Par - Gas": "A MAR S A PAR - GAS",
    "Support the move to Burgundy from Paris": "A MAR S A PAR - BUR",
}


@pytest.mark.parametrize(
    ("text", "order"),
    [
        *UNNAMED.items(),
        ("Please move to Gascony, thanks", "A MAR - GAS"),
        ("I move to Piedmont", "A MAR - PIE"),
        ("I'll hold.", "A MAR H"),
        ("Hi,\n\nHold please\n\nAnn", "A MAR H"),
        ("To Gascony", "A MAR - GAS"),
        ("-> Gas", "A MAR - GAS"),
        ("Withdraw to Spain", "A MAR - SPA"),
        ("Retreat to Gascony", "A MAR R GAS"),
        ("If dislodged, retreat to Gascony or Spain", "A MAR R GAS SPA"),
    ],
)
def test_a_seat_with_one_unit_need_not_name_it(text, order):
    assert stored(text, at=LAST) == [order]


def test_a_sole_fleet_convoys():
    at = position(france="F Eng", england="A Lon")

    assert stored("Convoy London to Belgium", at=at) == ["F ENG C A LON - BEL"]


@pytest.mark.parametrize("text", UNNAMED)
def test_a_seat_with_several_is_asked_which_even_if_only_one_could_do_it(text):
    (reading,) = read(text, at=SEVERAL)

    assert (type(reading), reading.about) == (Ambiguous, "unit")


@pytest.mark.parametrize(
    "text",
    [
        "Hold on, more later",
        "Stay in touch",
        "H",
        "He wants me to move to Gascony",
        "I have been wondering all week whether it would be wiser for you to\nmove to Gascony.",
        "Don't move to Gascony",
        "Move to Gascony?",
    ],
)
def test_talk_orders_no_sole_unit(text):
    assert stored(text, at=LAST) == []


def test_talk_draws_no_question_about_which_unit():
    assert {type(one) for one in read("Move to Gascony and I will help you", at=SEVERAL)} == {Prose}


def dislodging(*provinces):
    attacks = {"Bur": "A Mun - Bur; A Ruh S A Mun - Bur", "Pie": "A Ven - Pie; A Tyr S A Ven - Pie"}
    germany = "; ".join(attacks[one] for one in provinces)
    return play(france="A Bur; A Pie; F Bre", germany=germany).after


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Retreat to Gascony", "A BUR R GAS"),
        ("Move to Gascony", "A BUR R GAS"),
        ("Fall back to Paris", "A BUR R PAR"),
        ("R Gas", "A BUR R GAS"),
        ("Disband", "A BUR D"),
        ("disband please", "A BUR D"),
        ("I disband.", "A BUR D"),
        ("OTB", "A BUR D"),
    ],
)
def test_a_sole_dislodged_unit_need_not_be_named(text, order):
    assert stored(text, at=dislodging("Bur")) == [order]


@pytest.mark.parametrize("text", ["Retreat to Gascony", "Disband"])
def test_of_two_dislodged_units_the_player_is_asked_which(text):
    (reading,) = read(text, at=dislodging("Bur", "Pie"))

    assert (type(reading), reading.about) == (Ambiguous, "unit")
