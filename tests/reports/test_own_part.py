"""The part of a result mail that is the reader's own: the news, and the other choices."""

import pytest

from albion.reports.letters.phase.duty import duty
from albion.rules.start import opening
from albion.rules.view.views import OBSERVER
from tests.reports.bulletins import (
    STANDARD,
    bulletin,
    entries,
    first_year,
    flat,
    mail,
    play,
    printed_in_1970,
)
from tests.rules.table import position, variant_named

SPRING, FALL, RETREATS, WINTER = first_year()


def own(report):
    return flat(report.text.partition("Your results\n")[2].partition("Your orders\n")[0])


def others(*how, variant=STANDARD, **fields):
    owed = duty(variant, bulletin(*how, variant=variant, **fields))
    return [line for examples in owed.others for line in examples.lines]


def test_own_news_has_the_readers_orders_and_reasons_and_nobody_elses():
    news = own(mail("FRANCE", SPRING))

    assert "A PAR - BUR [fails] Stood off by the German army from Munich" in news
    assert "KIE" not in news


def test_own_news_tells_of_attacks_and_of_centres_won_and_lost():
    austria = own(mail("AUSTRIA", FALL, RETREATS))

    assert "The Italian army from Venice dislodged your fleet in Trieste." in austria
    assert "You lose Trieste. You now have 2 centres and 3 units." in austria
    assert "You gain Portugal and Spain." in own(mail("FRANCE", FALL, RETREATS))


def test_a_move_into_a_province_that_was_left_is_news_only_if_it_is_a_centre():
    start = position(
        france="A BUR, A MAR, A BRE",
        germany="A MUN, F ENG",
        italy="A PIE",
        centres={"france": "MAR BRE"},
    )
    step = play(
        start,
        france="A BUR - PAR; A MAR - SPA",
        germany="A MUN - BUR; F ENG - BRE",
        italy="A PIE - MAR",
    )

    news = own(mail("FRANCE", step))

    assert "The Italian army from Piedmont entered Marseilles, a centre of yours." in news
    assert "from the English Channel failed against your army in Brest." in news
    assert "Munich" not in news


def test_under_fog_the_results_are_told_once():
    fog = variant_named("diplomyopia")
    step = play(opening(fog), fog, france="A PAR - BUR", germany="A MUN - BUR")

    report = mail("FRANCE", step, variant=fog)

    assert "was opposed in Burgundy" in own(report)
    assert report.text.count("A PAR - BUR") == report.html.count("A PAR - BUR") == 1


def test_an_observer_has_no_own_part_and_njudges_layout_has_none():
    watching, classic = mail(OBSERVER, SPRING), mail("FRANCE", SPRING, notation="njudge")

    assert "Your results" not in watching.text + watching.html + classic.text
    assert (watching.close_up, classic.close_up) == ((), ("MAO", "PAR", "SPA"))
    assert classic.text.index("Movement results") < classic.text.index("Your orders")


@pytest.mark.parametrize("notation", ["modern", "njudge"])
def test_a_powers_silence_is_told_once(notation):
    report = mail("GERMANY", printed_in_1970("1969BG"), notation=notation)

    assert report.text.count("England sent no orders") == 1
    assert report.html.count("no order") == 1


def test_the_other_builds_have_fleets_coasts_and_a_waive():
    start = position(STANDARD, "W1901A", {"russia": "STP MOS"}, russia="A MOS")

    assert others("RUSSIA", start=start) == ["F STP/NC B", "F STP/SC B", "WAIVE"]


def test_the_other_retreats_end_with_disbanding():
    assert others("FRANCE", printed_in_1970("1969BG")) == ["F ION R NAP", "F ION R TYS", "F ION D"]


def test_a_fleet_that_can_reach_two_coasts_is_shown_both():
    assert others("FRANCE", SPRING) == ["F MAO - SPA/NC", "F MAO - SPA/SC"]
    assert others("GERMANY", SPRING) == []


def test_a_long_list_of_choices_is_cut_but_keeps_each_kind(monkeypatch):
    monkeypatch.setattr("albion.reports.letters.phase.order_lines.MOST_CHOICES", 3)
    start = position(STANDARD, "W1901A", {"russia": "STP MOS WAR"}, russia="A UKR")

    assert others("RUSSIA", start=start) == ["F STP/NC B", "A WAR B", "WAIVE"]


@pytest.mark.parametrize("name", ["standard", "abstraction", "diplomyopia"])
def test_a_first_mail_shows_every_power_a_legal_move_and_its_support(name):
    variant = variant_named(name)
    for power in variant.played:
        lines = others(power, variant=variant, first=True, notation="postal")

        move, support = entries(lines, opening(variant), power, variant)

        assert (support.helped, support.to) == (move.unit, move.to)


def test_the_close_up_for_a_retreat_is_of_the_unit_and_its_options():
    assert mail("FRANCE", printed_in_1970("1969BG")).close_up == ("EAS", "ION", "NAP", "TYS")


def test_a_unit_is_outnumbered_only_by_those_that_were_stronger():
    orders = {"france": "F MAO - BRE; A PAR - BRE", "england": "A PIC - BRE; F ENG S A PIC - BRE"}

    news = own(mail("FRANCE", play(position(**orders), **orders)))

    assert news.count("Outnumbered by the English army from Picardy, 1 against 2.") == 2


def news_at_sea(reader, italian, **orders):
    variant = variant_named("abstraction")
    units = {"france": "A MAR, F GOL", "italy": italian}
    start = position(variant, str(opening(variant).phase), {"france": "MAR"}, **units)
    return own(mail(reader, play(start, variant, **orders), variant=variant))


def test_an_army_that_boarded_has_left_and_is_not_said_to_be_dislodged():
    news = news_at_sea("FRANCE", "A PIE", france="A MAR BOARD GOL; F GOL H", italy="A PIE - MAR")

    assert "The Italian army from Piedmont entered Marseilles, a centre of yours." in news


def test_an_army_that_boards_and_lands_in_one_move_is_an_attack():
    news = news_at_sea("ITALY", "A ALG", france="A MAR BOARD GOL LAND ALG FROM WES; F GOL - WES")

    assert "The French army from Marseilles failed against your army in Algeria." in news


def test_a_retreat_has_a_whole_reply_in_the_box_unless_one_is_on_file():
    step = printed_in_1970("1969BG")
    filed = entries(["F ION R NAP"], step[1].after, "FRANCE")

    box = mail("FRANCE", step).text.partition("Your results")[0]

    assert box.endswith("as short as this:\nF ION R EAS\n\n")
    assert "as short as" not in mail("FRANCE", step, on_file=tuple(filed)).text
