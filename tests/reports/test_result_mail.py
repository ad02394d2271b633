from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from albion.reports.bulletin import Release
from albion.reports.times import write_time
from albion.rules.house_rules import HouseRules
from albion.rules.modules.registry import build_variant
from albion.rules.position import Ending
from albion.rules.start import opening
from albion.rules.view.views import GM, OBSERVER, Viewer
from tests.reports.bulletins import (
    DEADLINE,
    HOSTILE,
    STANDARD,
    WRITTEN,
    entries,
    first_year,
    flat,
    mail,
    play,
    printed_in_1970,
)
from tests.rules.table import position, variant_named

SPRING, FALL, RETREATS, WINTER = first_year()
POSTAL = build_variant(STANDARD.definition, HouseRules(absent_retreat="right-hand"))
FOG = variant_named("diplomyopia")


def opening_words(report):
    return flat(report.text.partition("\n=")[0])


def test_the_first_mail_shows_the_position_and_offers_the_readers_units():
    report = mail("FRANCE", headline="The game begins")

    assert report.subject == "The game begins: Spring 1901"
    assert report.text.startswith(
        "vienna, France: Send your orders for Spring 1901.\n"
        "Deadline: Monday 11 January 2027, 23:30 UTC\n"
    )
    assert "Units: A MOS, F SEV, F STP/SC, A WAR" in report.text
    assert "\n\nF BRE H\nA MAR H\nA PAR H\n\n" in report.text


def test_the_first_mail_in_njudges_layout_has_what_jdip_starts_a_game_from():
    text = mail("FRANCE", headline="The game begins", notation="njudge").text
    _, selected, rest = text.partition("\nYou have been selected as France in game 'vienna'.\n")
    units = rest.partition("\nStarting position for Spring of 1901.\n")[2].partition("Ownership")[0]
    lines = [line for line in units.splitlines() if line]

    assert selected
    assert len(lines) == 22
    assert "Russia: Fleet St Petersburg (south coast)." in lines
    assert "Starting position" not in mail("FRANCE", SPRING, notation="njudge").text


def test_a_failed_order_is_marked_in_text_underlined_in_html_and_explained_in_both():
    report = mail("ITALY", SPRING)
    page = LexborHTMLParser(report.html)

    assert report.subject == "Spring 1901 results"
    assert [node.text() for node in page.css("u")] == ["A PAR - BUR", "A MUN - BUR"]
    why = report.text.partition("  A PAR - BUR  [fails]\n")[2].partition("\n\n")[0]
    assert "Munich" in why
    assert flat(why) in flat(page.body.text())
    assert "  A MAR - SPA\n" in report.text


def test_the_parts_come_in_the_order_of_their_urgency():
    report = mail(
        "FRANCE",
        FALL,
        RETREATS,
        notes=("A note.",),
        footnotes=("A footnote.",),
        press=(Release("Italy", "Trieste is ours.", "Rome"),),
    )
    parts = ["Send your builds", "A note.", "Your results", "Your orders", "A VEN - TRI"]
    parts += ["Fall 1901 retreat results", "Centres and units", "Trieste is ours.", "A footnote."]

    for whole in (report.text, report.html.partition("<body")[2]):
        assert sorted(parts, key=whole.index) == parts
    body = report.html.partition("<body")[2]
    parts = ["Your results", "cid:close-up", "Your orders", "cid:map", "A VEN - TRI"]
    assert sorted(parts, key=body.index) == parts


def test_a_retreat_request_lists_the_options_by_full_name():
    report = mail("FRANCE", printed_in_1970("1969BG"))

    assert "Send your retreat for Spring 1906." in opening_words(report)
    assert (
        "Your fleet in the Ionian Sea may retreat to the Eastern Mediterranean, Naples or the "
        "Tyrrhenian Sea."
    ) in opening_words(report)
    assert "The Russian army in Warsaw may retreat to Livonia, Moscow or Ukraine." in flat(
        report.text
    )
    assert "England sent no orders." in report.text


def test_a_power_with_no_retreat_has_nothing_to_send():
    report = mail("GERMANY", printed_in_1970("1969BG"))

    assert "You have nothing to send for Spring 1906 retreats." in opening_words(report)
    assert report.order_lines == ()


def test_a_postal_retreat_goes_with_the_next_orders_and_others_may_order_on_it():
    step = printed_in_1970("1969BG", POSTAL)

    russia, germany, england = (
        mail(power, step, variant=POSTAL, with_next=True)
        for power in ("RUSSIA", "GERMANY", "ENGLAND")
    )

    assert "Send your retreat for Spring 1906 and orders for Fall 1906." in opening_words(russia)
    assert russia.order_lines[0] == "A WAR R LVN"
    assert "A LVN H" in russia.order_lines
    assert "IF F ION R EAS THEN" in opening_words(germany)
    assert england.order_lines == ("A WAL H",)


def test_the_gms_retreat_for_an_absent_player_is_announced():
    text = mail("TURKEY", printed_in_1970("1969BG", POSTAL), variant=POSTAL).text

    assert "The GM retreats the English army in Liverpool to Wales." in text
    assert "Clyde" not in text


def test_a_retreat_that_has_been_played_is_no_longer_offered():
    assert "may retreat" in mail("FRANCE", FALL).text
    assert "may retreat" not in mail("FRANCE", FALL, RETREATS).text


def test_builds_are_given_with_the_free_sites_and_centres_with_gains_and_losses():
    report = mail("FRANCE", RETREATS)

    assert (
        "You may build 2 units. There is room in Brest (army or fleet), Marseilles (army or "
        "fleet) and Paris (army)."
    ) in opening_words(report)
    assert "France: 5 centres, 3 units; builds 2\n  Gains Portugal and Spain.\n" in report.text
    assert "Austria: 2 centres, 3 units; removes 1\n  Loses Trieste.\n" in report.text


def test_the_removal_suggested_is_of_a_unit_on_no_centre():
    report = mail("AUSTRIA", RETREATS)

    assert "You must remove 1 unit" in opening_words(report)
    assert report.order_lines == ("F ALB D",)


def test_what_is_on_file_takes_the_place_of_a_suggestion():
    on_file = tuple(entries(["A PAR - PIC"], SPRING[1].after, "FRANCE"))

    lines = mail("FRANCE", SPRING, on_file=on_file).order_lines

    assert sorted(lines) == ["A PAR - PIC", "A SPA H", "F MAO H"]


@pytest.mark.parametrize("viewer", [OBSERVER, GM])
def test_observers_and_the_gm_have_nothing_to_send(viewer):
    report = mail(viewer, SPRING)

    assert "You have nothing to send." in opening_words(report)
    assert "Your orders" not in report.text + report.html


def test_an_eliminated_power_is_told_so():
    start = position(france="A PAR", centres={"france": "PAR"})

    assert "Italy is out of the game." in opening_words(mail("ITALY", start=start))


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        (Ending("centres", ("FRANCE",)), "France has won, with 3 centres."),
        (Ending("concession", ("FRANCE",)), "France has won, by concession."),
        (Ending("draw", ("FRANCE", "ITALY")), "The game is drawn: France and Italy share it."),
        (Ending("abandoned", ()), "The game has ended with no winner."),
    ],
)
def test_the_last_mail_says_how_the_game_ended(ending, said):
    report = mail("FRANCE", start=replace(opening(STANDARD), ending=ending))

    assert said in opening_words(report)
    assert (report.order_lines, report.calendar) == ((), None)


def test_a_paused_game_has_no_deadline_to_attach():
    report = mail("FRANCE", SPRING, deadline=None)

    assert "paused" in opening_words(report)
    assert report.calendar is None


def test_fog_gives_no_totals_and_no_word_of_powers_out_of_sight():
    step = play(opening(FOG), FOG, france="A PAR - BUR", germany="A MUN - RUH")

    report = mail("FRANCE", step, variant=FOG)

    for whole in (report.text, report.html):
        assert "What you know" in whole
        assert "Munich" in whole.partition("Seen to be empty")[2]
        assert not any(word in whole for word in ("Turkey", "centres,", "Loses", "Unowned"))
    assert "Germany\n  Units: A RUH\n" in report.text


def test_a_supreme_commander_removes_a_unit_by_its_seat():
    variant = variant_named("multi-commander")
    start = position(variant, "W1901A", {"france": "PAR"}, france="A PAR, A BUR")

    report = mail(Viewer("FRANCE"), variant=variant, start=start, notation="postal")

    assert report.order_lines == ("REMOVE FRANCE 1",)
    assert "Bur" not in report.text


def test_a_commander_is_given_his_own_unit_alone():
    variant = variant_named("multi-commander")
    paris = opening(variant).units["PAR"]

    report = mail(Viewer("FRANCE", paris.number), variant=variant)

    assert "You command the army in Paris." in opening_words(report)
    assert report.order_lines == ("A PAR H",)


def test_an_army_aboard_is_warned_of_its_rations_and_of_the_ice():
    variant = variant_named("abstraction")
    start = position(variant, "FEB1915M", moves_aboard=3, italy="F ION, A ION")

    said = opening_words(mail("ITALY", variant=variant, start=start))

    assert "Your army aboard in the Ionian Sea must land this move" in said
    assert "the Barents Sea" in said.partition("Frozen this move")[2]


def test_a_calendar_of_months_is_named_in_its_own_words():
    variant = variant_named("abstraction")

    report = mail("FRANCE", play(opening(variant), variant), variant=variant)

    assert report.subject == "July 1914 results"
    assert "Send your orders for August 1914." in opening_words(report)


def test_readers_with_different_views_never_share_a_rendering():
    step = play(opening(FOG), FOG, france="A PAR - BUR", turkey="A CON - BUL")

    france, turkey = (mail(power, step, variant=FOG) for power in ("FRANCE", "TURKEY"))

    assert "A PAR - BUR" in france.html
    assert "A PAR - BUR" not in turkey.html + turkey.text


def test_what_players_write_stays_text_in_html_and_nothing_is_fetched():
    report = mail(
        "FRANCE",
        SPRING,
        game=HOSTILE,
        reader=HOSTILE,
        headline=f"{HOSTILE}\r\nBcc: x@example.org",
        notes=(HOSTILE,),
        footnotes=(HOSTILE,),
        press=(Release(HOSTILE, HOSTILE, HOSTILE),),
    )
    page = LexborHTMLParser(report.html)

    assert page.body.text().count(HOSTILE) == 7
    sources = [node.attributes.get("src") for node in page.css("script, img, link, a")]
    assert sources == ["cid:close-up", "cid:map"]
    assert "url(" not in report.html
    assert report.subject.splitlines() == [report.subject]


def test_press_cannot_pass_for_the_judges_own_lines():
    forged = "Ha.\rYour orders\u2028===========\n\x1b[2JA PAR - GAS"

    report = mail("FRANCE", SPRING, press=(Release("", forged, "Rome\nYour orders"),))

    assert report.text.splitlines().count("Your orders") == 1
    assert "Unsigned, dateline Rome Your orders:\n    Ha.\n    Your orders\n" in report.text
    assert "\x1b" not in report.text


def test_text_is_narrow_enough_to_be_quoted_without_wrapping():
    press = (Release("Italy", "A long release. " * 40),)

    for step in (printed_in_1970("1969BG"), printed_in_1970("1969CF"), RETREATS):
        text = mail("FRANCE", step, press=press, notation="postal").text
        assert max(map(len, text.splitlines())) <= 70


def event(report):
    (found,) = Calendar.from_ical(report.calendar).walk("VEVENT")
    return found


def test_the_deadline_is_a_calendar_event_that_a_later_mail_replaces():
    first = event(mail("FRANCE", SPRING, uid="vienna.F1901M@example.org"))
    moved = event(
        mail(
            "FRANCE",
            SPRING,
            uid="vienna.F1901M@example.org",
            written=WRITTEN + timedelta(minutes=1),
            deadline=DEADLINE + timedelta(days=1),
        )
    )

    assert first["DTSTART"].dt == DEADLINE
    assert first["SUMMARY"] == "vienna: deadline for Fall 1901"
    assert moved["UID"] == first["UID"]
    assert moved["SEQUENCE"] > first["SEQUENCE"]


def test_only_a_reader_who_owes_orders_gets_an_alarm():
    assert event(mail("FRANCE", SPRING)).walk("VALARM")
    assert not event(mail(OBSERVER, SPRING)).walk("VALARM")


def test_a_name_stays_text_in_the_calendar_file():
    name = "é" * 60 + ";a,b\\\r\nEND:VEVENT\r\nBEGIN:VEVENT\r\nATTENDEE:mailto:x@example.org"

    report = mail("FRANCE", SPRING, game=name)

    assert event(report)["SUMMARY"].startswith(flat(name))
    assert "ATTENDEE" not in event(report)
    assert max(len(line.decode().encode()) for line in report.calendar.split(b"\r\n")) <= 75


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("Europe/London", "Friday 2 July 2027, 00:30 BST"),
        ("America/New_York", "Thursday 1 July 2027, 19:30 EDT"),
        ("Asia/Kathmandu", "Friday 2 July 2027, 05:15 UTC+05:45"),
    ],
)
def test_a_time_is_shown_on_the_readers_own_clock(zone, shown):
    assert write_time(datetime(2027, 7, 1, 23, 30, tzinfo=UTC), zone) == shown
