import pytest

from albion.reports.results.text import phase_text, position_text, summary_text
from albion.rules.start import opening
from albion.rules.view.views import OBSERVER, Viewer, view
from tests.reports.bulletins import (
    STANDARD,
    chronicle,
    first_year,
    flat,
    mail,
    play,
    printed_in_1970,
)
from tests.rules.table import position, variant_named

SPRING, FALL, RETREATS, WINTER = first_year()


def told(step, notation="modern"):
    return phase_text(STANDARD, view(STANDARD, OBSERVER, *step), notation)


def test_a_phase_lists_the_centres_only_when_they_were_counted():
    assert "Centres" not in told(SPRING)
    assert "Centres: Brest, Marseilles, Paris, Portugal, Spain" in told(RETREATS)


def test_a_position_shows_dislodged_units_and_their_options_but_no_orders():
    text = position_text(STANDARD, view(STANDARD, OBSERVER, *FALL))

    assert text.startswith("Position for Fall 1901 retreats\n")
    assert "F TRI (dislodged)" in text
    assert "may retreat to the Adriatic Sea or Albania." in flat(text)
    assert "A VEN - TRI" not in text


def test_the_summary_gives_centres_by_year():
    rows = [
        line.split() for line in summary_text(STANDARD, chronicle(first_year()).views).split("\n")
    ]

    assert ["Start", "1901"] in rows
    assert ["France", "3", "5"] in rows
    assert ["Austria", "3", "2"] in rows


def test_a_long_summary_is_cut_into_tables_that_fit_a_mail():
    steps = [play(position(phase=f"F{year}M", france="A PAR")) for year in range(1901, 1926)]

    text = summary_text(STANDARD, chronicle(steps).views)

    assert max(map(len, text.splitlines())) <= 70
    assert text.count("France") == 3
    assert "1925" in text


def test_the_summary_does_not_take_fog_for_elimination():
    fog = variant_named("diplomyopia")
    spring = play(opening(fog), fog, france="A MAR - SPA")
    views = [view(fog, Viewer("FRANCE"), *step) for step in (spring, play(spring[1].after, fog))]

    rows = [line.split() for line in summary_text(fog, views).splitlines()]

    assert ["France", "3", "4"] in rows
    assert not any("0" in row for row in rows)


def test_njudges_layout_has_its_subject_head_title_and_foot():
    report = mail("FRANCE", SPRING, notation="njudge", phases_played=1)

    assert (report.subject, report.names_game) == ("ALBN:vienna - S1901M Results", True)
    assert report.text.startswith(
        ":: Judge: ALBN  Game: vienna  Variant: Standard\n"
        ":: Deadline: F1901M Mon Jan 11 2027 23:30:00 +0000\n\n"
    )
    assert "\n\nMovement results for Spring of 1901. (vienna.001)\n\nAustria: " in report.text
    assert (
        "\n\nThe next phase of 'vienna' will be Movement for Fall of 1901.\n"
        "The deadline for orders will be Mon Jan 11 2027 23:30:00 +0000.\n\n"
    ) in report.text


def test_njudges_layout_marks_failures_and_lists_the_dislodged():
    lines = told(printed_in_1970("1969BG"), "njudge").splitlines()

    assert set(lines) >= {
        "Austria: Army Venice SUPPORT Turkish Fleet Apulia.  (*void*)",
        "England: Army Liverpool, No Order Processed.  (*dislodged*)",
        "France: Fleet Ionian Sea -> Aegean Sea.  (*bounce, dislodged*)",
        "France: Fleet North Sea HOLD.",
        "Russia: Army Galicia SUPPORT Army Warsaw.  (*cut*)",
        "The following units were dislodged:",
        "The Russian Army in Warsaw can retreat to Livonia or Moscow or Ukraine.",
    }


def test_njudges_layout_names_each_sea_of_a_convoy_even_a_broken_one():
    start = position(england="A YOR, F NTH, A LON, F ENG", france="F BRE, F MAO")
    step = play(
        start,
        england="A YOR - NWY; F NTH C A YOR - NWY; A LON - PIC; F ENG C A LON - PIC",
        france="F BRE - ENG; F MAO S F BRE - ENG",
    )

    assert set(told(step, "njudge").splitlines()) >= {
        "England: Army Yorkshire -> North Sea -> Norway.",
        "England: Fleet North Sea CONVOY Army Yorkshire -> Norway.",
        "England: Army London -> English Channel -> Picardy.  (*no convoy*)",
    }


def test_njudges_layout_pads_retreats_builds_and_centres():
    lines = (told(RETREATS, "njudge") + told(WINTER, "njudge")).splitlines()

    assert set(lines) >= {
        "Retreat results for Fall of 1901.",
        "Austria:   Fleet Trieste -> Albania.",
        "Ownership of supply centers:",
        "Austria:   Budapest, Vienna.",
        "France:    5 Supply centers,  3 Units:  Builds   2 units.",
        "Austria:   2 Supply centers,  3 Units:  Removes  1 unit.",
        "Adjustment results for Winter of 1901.",
        "Austria:   Defaults, removing the fleet in Albania.",
        "France:    Builds an army in Paris.",
        "France:    Build waived.",
    }
    assert mail("FRANCE", WINTER, notation="njudge").subject == "ALBN:vienna - F1901B Results"


def told_to_france(name, notation="modern", **orders):
    variant = variant_named(name)
    step = play(position(variant, **orders), variant, **orders)
    return phase_text(variant, view(variant, Viewer("FRANCE"), *step), notation)


def test_under_fog_a_failed_order_is_marked_and_no_empty_reason_follows():
    text = told_to_france("diplomyopia", france="A PAR - BUR", germany="A MUN - BUR")

    assert "  A PAR - BUR  [fails]\n\n" in text


@pytest.mark.parametrize("name", ["standard", "diplomyopia"])
@pytest.mark.parametrize(
    ("order", "marks"), [("A BUR H", "[dislodged]"), ("A BUR - MUN", "[fails, dislodged]")]
)
def test_a_dislodged_unit_fails_only_if_it_attempted_something(name, order, marks):
    attack = "A MUN - BUR; A RUH S A MUN - BUR"

    assert f"  {order}  {marks}\n" in told_to_france(name, france=order, germany=attack)


@pytest.mark.parametrize(
    ("name", "orders", "lines"),
    [
        ("standard", "F LYO - WES; F IRI - LVP", ["F(GoL)-WMS", "F(IRS)-Lpl"]),
        ("diplomyopia", "F LYO - WES; F IRI - LVP", ["F(GoL)-WMS", "F(IRS)-Lpl"]),
        ("abstraction", "F GOL - WES; F IRI - LVP", ["F(GOL)-WES", "F(IRI)-Lvp"]),
        ("cold-war", "F LYO - WES; F IRI - LVP", ["F(LYO)-WES", "F(IRI)-Lvp"]),
    ],
)
def test_the_zines_abbreviations_are_for_the_standard_board_alone(name, orders, lines):
    text = told_to_france(name, "postal", france=orders)

    assert [line for line in lines if f"  {line}\n" not in text] == []


def test_a_power_that_nobody_plays_has_no_missing_orders():
    five, centres = variant_named("five-players"), {"austria": "Vie Bud", "germany": "Kie"}
    fall, winter = (
        position(five, phase, centres, austria="A TYR; A BOH", germany="A MUN; F KIE")
        for phase in ("F1901M", "W1901A")
    )
    attack = play(fall, five, austria="A TYR - MUN; A BOH S A TYR - MUN")

    dislodged, *disbanded = (
        flat(phase_text(five, view(five, OBSERVER, *step), "modern"))
        for step in (attack, play(attack[1].after, five), play(winter, five))
    )

    assert "The German army in Munich will be disbanded, as nobody plays Germany." in dislodged
    for text in disbanded:
        assert "Events The German army in Munich is disbanded, as nobody plays Germany." in text
        assert "Missing orders" not in text
        assert "no order" not in text


def test_a_silent_powers_disbanding_is_told_once():
    text = flat(told(play(FALL[1].after)))

    assert "Austria sent no orders. F TRI D" in text
    assert "for want of an order" not in text


def test_a_removal_that_a_player_left_out_is_under_missing_orders():
    start = position(STANDARD, "W1901A", {"france": "PAR"}, france="A PAR, A BUR, A UKR")

    text = flat(told(play(start, france="A BUR D")))

    assert "Missing orders The French army in Ukraine is disbanded for want of an order." in text
