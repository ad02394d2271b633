import pytest
from msgspec.structs import replace

from albion.reading.orders import accepted, read_orders
from albion.reports.letters.replies.order_problems import explain
from albion.rules.orders.filing import choices, complete, file_orders
from albion.rules.orders.kinds import Disband
from albion.rules.orders.legality import judge_order
from albion.rules.orders.refusals import NoUnit, Refused
from albion.rules.orders.submission import Ahead, Submission
from albion.rules.play.adjudicate import adjudicate
from albion.rules.start import opening
from albion.rules.view.commanders import SUPREME, join, seats, stand_in
from albion.rules.view.views import Viewer, carry_for_seat, orderable, survey, view
from tests.rules.view.fog_table import Table, fogged, order

VARIANT = fogged("multi-commander")
START = opening(VARIANT)


def judged(position, number, text):
    known = orderable(VARIANT, Viewer("FRANCE", number), position)
    return judge_order(VARIANT, known, "FRANCE", order(text))


def a_removal_is_due(france="A GAS; A BUR; F MAO"):
    return Table(VARIANT, "F1901M", france=france, germany="A PIC - PAR")


def test_the_supreme_commander_cannot_order_a_unit():
    assert isinstance(judged(START, SUPREME, "A PAR - BUR"), Refused)

    smuggled = Submission((judged(START, 2, "A PAR - BUR"),))
    submission = join(START, "FRANCE", {SUPREME: smuggled, 1: smuggled})

    assert "PAR" in adjudicate(VARIANT, START, {"FRANCE": submission}).after.units


def test_a_commander_orders_his_own_unit_alone():
    known = orderable(VARIANT, Viewer("FRANCE", 2), START)
    filed = file_orders(VARIANT, known, "FRANCE", [[judged(START, 2, "A PAR - BUR")]]).submission

    assert list(map(str, choices(VARIANT, known, "FRANCE").units)) == ["A PAR"]
    assert complete(VARIANT, known, "FRANCE", filed)
    assert join(START, "FRANCE", {2: filed}) == filed


def test_an_order_for_another_unit_is_refused_alike_whether_or_not_it_exists():
    without = replace(START, units={at: one for at, one in START.units.items() if at != "MAR"})

    assert judged(START, 2, "A MAR - SPA") == judged(without, 2, "A MAR - SPA") == NoUnit("MAR")


def test_two_commanders_of_one_power_stand_each_other_off_as_strangers():
    table = Table(VARIANT, france="A MAR - BUR; A PAR - BUR")

    assert table.told("france", 1) == ["A MAR was opposed in Burgundy by a French army from Paris."]
    assert table.told("france", 2) == [
        "A PAR was opposed in Burgundy by a French army from Marseilles."
    ]
    assert table.view("france") == Table(VARIANT, france="A MAR - SPA; A PAR").view("france")


def test_an_intruder_is_seen_by_the_garrison_and_the_unit_next_door_alone():
    table = Table(VARIANT, france="A MAR; F BRE", germany="A PIC - PAR")

    assert table.told("france") == ["The garrison of Paris reports a German army there."]
    assert table.sees("france", 2) == {"GERMANY A PAR"}
    assert table.view("france", 1) == Table(VARIANT, france="A MAR").view("france", 1)


def test_a_commander_enters_in_support_of_a_colleague():
    table = Table(VARIANT, france="A PAR - BUR; A PIC S A PAR - BUR", germany="A MUN - BUR")

    assert table.told("france", 2) == [
        "A PIC was opposed in Burgundy by a German army from Munich."
    ]
    assert table.view("france", 1).results[0].supports == ()


def test_a_commander_shares_the_sight_of_a_colleague_who_carries_him():
    table = Table(VARIANT, france="A BRE - LON; F ENG C A BRE - LON", england="F IRI")

    assert table.sees("france", 1) == {"FRANCE F ENG", "ENGLAND F IRI"}


def test_a_commander_orders_his_own_retreat_and_nobody_else_has_a_choice():
    table = Table(VARIANT, france="A BUR; F BRE", germany="A MUN - BUR; A RUH S A MUN - BUR")

    asked = [n for n in (SUPREME, 1, 2) if choices(VARIANT, table.orderable("france", n), "FRANCE")]
    retreat = Submission((judged(table.position, 1, "A BUR R PAR"),))

    assert asked == [1]
    assert join(table.position, "FRANCE", {1: retreat}) == retreat
    assert table.told("france") == []


def test_the_supreme_commander_hears_which_seat_lost_its_unit():
    table = Table(VARIANT, france="F BRE; A BUR", germany="A MUN - BUR; A RUH S A MUN - BUR")

    table.play()

    assert table.told("france") == ["France 2 has lost its unit."]
    assert table.play().view("france", 2).seen == ()


def test_a_build_makes_the_next_seat():
    table = Table(VARIANT, "F1901M", france="A MAR; A PAR; F MAO - POR")

    assert table.told("france") == [
        "You have one more centre than units. Free home centres: Brest."
    ]
    due = choices(VARIANT, table.orderable("france"), "FRANCE")
    assert (due.builds, {unit.province for unit in due.sites}) == (1, {"BRE"})
    assert isinstance(judged(table.position, 1, "F BRE B"), Refused)

    table.play(france="F BRE B")

    assert seats(table.position, "FRANCE") == (1, 2, 3, 4)
    assert list(table.view("france", 4).after.units) == ["BRE", "PAR"]


def test_a_removal_names_a_seat():
    table = a_removal_is_due()
    known = table.orderable("france")

    removal = judge_order(VARIANT, known, "FRANCE", Disband(stand_in("FRANCE", 2)))
    filed = file_orders(VARIANT, known, "FRANCE", [[removal]]).submission
    outcome = adjudicate(
        VARIANT, table.position, {"FRANCE": join(table.position, "FRANCE", {SUPREME: filed})}
    )

    assert complete(VARIANT, known, "FRANCE", filed)
    assert seats(outcome.after, "FRANCE") == (1, 3)
    assert "BUR" not in repr(view(VARIANT, Viewer("FRANCE"), table.position, outcome))


@pytest.mark.parametrize("line", ["REMOVE FRANCE 2", "remove France 2.", "Disband France 2"])
def test_a_removal_by_seat_is_read_from_a_mail(line):
    readings = read_orders([line], VARIANT, a_removal_is_due().orderable("france"), "FRANCE")

    assert accepted(readings) == [Disband(stand_in("FRANCE", 2))]


@pytest.mark.parametrize(
    "line",
    [
        *("REMOVE FRANCE 9", "REMOVE GERMANY 1", "A BUR D", "Remove A Bre", "A BRE B", "WAIVE"),
        *("A GAS - SPA", "All units hold", "Remove the fleet", "F MAO R POR"),
    ],
)
def test_what_a_supreme_commander_cannot_order_is_explained_and_not_filed(line):
    known = a_removal_is_due().orderable("france")

    readings = read_orders([line], VARIANT, known, "FRANCE")

    assert accepted(readings) == []
    assert any(explain(one, VARIANT, known, Submission()) for one in readings)


def test_a_removal_cannot_be_used_to_look_for_a_unit():
    table, elsewhere = a_removal_is_due(), a_removal_is_due("A PIE; F IRI; A RUH")

    assert table.orderable("france") == elsewhere.orderable("france")
    assert judged(table.position, SUPREME, "A BUR D") == NoUnit("BUR")


def test_commanders_have_no_say_in_builds():
    table = a_removal_is_due()

    assert not choices(VARIANT, table.orderable("france", 1), "FRANCE")


def test_a_removal_sent_ahead_stays_a_seats_name():
    table = a_removal_is_due()
    removal = Disband(stand_in("FRANCE", 3))
    sent = Submission(ahead=(Ahead(removal, "A"),))

    carried = carry_for_seat(VARIANT, Viewer("FRANCE"), table.before, table.outcome, sent)

    assert carried.orders == (removal,)


def test_the_opening_is_known_to_all_but_not_which_seat_is_where():
    units = survey(VARIANT, Viewer("FRANCE", 2), START).after.units

    assert len(units) == 12
    assert [str(unit) for unit in units.values() if unit.number] == ["A PAR"]
