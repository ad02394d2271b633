"""The computer finds the plain good order, in every kind of phase."""

import pytest

from albion.computer.player import Level, choose_orders
from albion.reading.orders import read_entries
from albion.rules.orders.kinds import RetreatChoices
from albion.rules.orders.submission import Submission
from albion.rules.play.adjudicate import adjudicate
from albion.rules.start import opening
from albion.rules.view.views import Viewer, view
from tests.computer.games import checked
from tests.rules.table import play, position, rules

STANDARD = rules()


def orders(at, power, variant=STANDARD, seed=1, budget=4000, **settings):
    chosen = choose_orders(variant, at, power.upper(), seed=seed, budget=budget, **settings)
    if "units" not in settings:
        checked(variant, at, power.upper(), chosen)
    return {str(order) for order in chosen}


def test_it_supports_an_attack_on_a_defended_centre():
    at = position(
        phase="F1903M",
        france="A Spa; F MAO",
        italy="A Por",
        centres={"italy": "Por", "france": "Spa"},
    )

    assert orders(at, "france") in (
        {"F MAO - POR", "A SPA S F MAO - POR"},
        {"A SPA - POR", "F MAO S A SPA - POR"},
    )


def test_it_convoys_an_army_off_an_island():
    at = position(phase="F1903M", england="A Yor; F NTH", germany="A Mun; F Kie")

    assert orders(at, "england") == {"A YOR - NWY VIA", "F NTH C A YOR - NWY"}


def test_it_guards_a_centre_that_is_threatened_in_the_autumn():
    at = position(phase="F1903M", england="A Yor", france="A Wal; A Pic; F Eng")

    assert orders(at, "england") <= {"A YOR - LON", "A YOR - LVP"}


def test_it_expects_a_rival_to_do_again_what_he_has_just_done():
    centres = {"england": "Lon Lvp Edi", "france": "Par Bre Mar"}
    for target in ("LON", "LVP"):
        spring = play(centres=centres, england=f"A Yor - {target}", france=f"A Wal - {target}")
        told = [view(STANDARD, Viewer("ENGLAND"), spring.before, spring.outcome)]

        answers = [orders(spring.after, "england", seed=seed, views=told) for seed in range(5)]

        assert answers.count({f"A YOR - {target}"}) >= 4


def test_it_retreats_into_a_centre_and_never_two_units_to_one_place():
    turn = play(
        phase="F1903M",
        germany="A Ruh H; A Pic H",
        france="A Bur - Ruh; A Mun S A Bur - Ruh; A Bre - Pic; A Par S A Bre - Pic",
        england="A Hol H; A Kie H",
    )
    assert all("BEL" in places for places in turn.dislodged().values())

    assert sum(order.endswith("R BEL") for order in orders(turn.after, "germany")) == 1


@pytest.mark.parametrize("level", Level)
def test_where_retreats_go_with_the_move_it_sends_them_for_a_unit_in_danger(level):
    variant = rules(modules={"right_hand": {}})
    at = position(variant, "F1903M", germany="A Ruh; A Sil", france="A Bur; A Mun; A Kie")
    sent = choose_orders(variant, at, "GERMANY", seed=1, budget=500, level=level)
    checked(variant, at, "GERMANY", sent)

    (choices,) = [one for one in sent if isinstance(one, RetreatChoices)]

    assert choices.unit.at == "RUH"
    assert sorted(choices.places) == ["BEL", "BUR", "HOL", "KIE", "MUN"]
    assert set(choices.places[:2]) == {"BEL", "HOL"}  # The centres that it would win.
    assert read_entries(str(choices), variant, at, "GERMANY") == [choices]


def test_it_removes_the_unit_that_guards_nothing():
    at = position(
        phase="W1903A",
        centres={"germany": "Mun Kie", "france": "Par Bre Mar"},
        germany="A Mun; A Kie; A Syr",
        france="A Bur; A Ruh; A Hol",
    )

    assert orders(at, "germany") == {"A SYR D"}


def test_it_builds_all_that_it_may():
    at = position(phase="W1901A", centres={"france": "Par Bre Mar Spa Por"}, france="A Spa; A Por")

    assert sorted(order[2:] for order in orders(at, "france")) == ["BRE B", "MAR B", "PAR B"]


def test_it_orders_only_the_units_that_it_is_given():
    at = opening(STANDARD)

    (order,) = orders(at, "france", units=[at.units["PAR"]])

    assert order.startswith("A PAR")


def test_a_power_with_nothing_to_do_has_no_orders():
    assert orders(position(france="A Par"), "italy") == set()


@pytest.mark.parametrize("level", Level)
def test_a_seed_repeats_and_others_differ(level):
    def opened(seed):
        return frozenset(orders(opening(STANDARD), "russia", seed=seed, level=level, budget=500))

    assert opened(1) == opened(1)
    assert len(set(map(opened, range(6)))) > 1


def test_it_places_a_free_start_that_stands():
    variant = rules("abstraction", {"free_start": {"enabled": True}})
    start = opening(variant)
    sent = {
        power: checked(variant, start, power, choose_orders(variant, start, power, seed=1))
        for power in variant.powers
    }

    assert all(result.given for result in adjudicate(variant, start, sent).results)


def test_it_chooses_an_opening():
    variant = rules("cold-war", {"openings": {"choice": "ask"}})

    assert orders(opening(variant), "usa", variant) == {"SETUP AF"}


def test_an_american_army_sails_with_the_fleet_beside_it():
    variant = rules("cold-war")
    at = position(variant, "S1947M", usa="A USN; F USS")

    assert orders(at, "usa", variant) == {"A USN BOARD USS", "F USS - CAO"}


def test_an_army_aboard_lands_before_it_starves():
    variant = rules("cold-war")
    at = position(variant, "F1947M", moves_aboard=3, usa="A MAO; F MAO")
    sent = Submission(choose_orders(variant, at, "USA", seed=1, budget=2000))

    after = adjudicate(variant, at, {"USA": sent}).after

    assert sorted(unit.kind for unit in after.units.values()) == ["A", "F"]


def test_a_power_of_fleets_builds_an_army():
    at = position(
        phase="W1903A",
        centres={"england": "Lon Lvp Edi Nwy Bel Hol"},
        england="A Nwy; F Bel; F Hol; F NTH; F ENG",
    )

    assert [order[0] for order in orders(at, "england")] == ["A"]
