"""What a GM's mending of a game does to everybody else."""

from datetime import UTC, datetime

import pytest

from tests.judge.positions import FRONT, position

# France and Germany each gain two centres, and have two homes free.
AUTUMN = position("F1901M", france="A GAS, F MAO, A BUR", germany="A RUH, F DEN, A BER")


@pytest.fixture
def winter(club):
    game = club.new_game(position=AUTUMN)
    game.play(france="A Gas-Spa; F MAO-Por; A Bur H", germany="A Ruh-Hol; F Den H; A Ber H")
    game.france.send("Build A Par\nBuild F Bre")
    game.germany.send("Build A Mun\nBuild F Kie")
    return game


def test_builds_outlast_a_rollback_that_changes_the_board(winter):
    winter.gm.confirm("ROLLBACK\nORDERS FOR Germany\nA Ber-Kie\nPROCESS")

    assert winter.phase == "W1901A"
    assert winter.orders("France") == ["A PAR B", "F BRE B"]
    assert winter.orders("Germany") == ["A MUN B"]
    assert any("does not allow F KIE B" in mail for mail in winter.germany.mails)
    assert not any("F KIE B" in mail for mail in winter.france.mails)


def test_builds_given_for_another_board_are_not_run_before_their_deadline(winter, club):
    winter.gm.confirm("ROLLBACK\nSET early on\nORDERS FOR Germany\nA Ber-Pru\nPROCESS")
    club.wait(hours=1)
    assert winter.phase == "W1901A"

    winter.pass_deadline()

    assert {"A PAR", "F BRE"} <= set(winter.units("France"))


@pytest.mark.parametrize(
    "mail",
    [
        "ROLLBACK\nREASON I misheard Germany on the telephone.\nPROCESS",
        "Reason: I misheard Germany on\nthe telephone.\nROLLBACK\nPROCESS",
        "ROLLBACK BECAUSE I misheard Germany\non the telephone.\nPROCESS",
    ],
)
def test_new_results_are_marked_as_corrected_and_give_the_reason(winter, mail):
    winter.gm.confirm(mail)

    assert "Corrected results" in winter.france.last.subject
    assert '"I misheard Germany on the telephone."' in winter.france.last
    winter.play(france="A Par H")
    assert "Corrected" not in winter.france.last.subject


def test_a_correction_gives_its_reason_and_no_other_remark(winter):
    winter.gm.confirm("CORRECT MOVE A Bur TO Pic\nREASON My slip.\n\nReason with Germany, Bob.")

    assert '"My slip."' in winter.france.last
    assert not any("Bob" in mail for mail in winter.france.mails)


@pytest.mark.parametrize(
    "opening", ["ROLLBACK\nREASON", "Roll back to F1901M because", "ROLLBACK REASON"]
)
def test_a_reason_is_free_text(winter, opening):
    reason = "I forgot to enter the orders for Germany, sent at noon" + " and so on" * 20

    winter.gm.confirm(f"{opening} {reason}")

    assert f'"{reason}"' in winter.france.last


@pytest.mark.parametrize(
    "below", ["Press to Italy\nA secret.\nEnd press", "Process", "Thanks, Bob"]
)
def test_a_reason_does_not_run_on_into_a_command_or_a_signature(winter, below):
    winter.gm.confirm(f"Rollback\nReason: I misheard Germany on the telephone\n{below}")

    assert '"I misheard Germany on the telephone"' in winter.france.last
    assert ("A secret." in winter.italy.last) == below.startswith("Press")
    assert (winter.phase != "F1901M") == (below == "Process")


def test_a_reason_for_anything_else_is_talk(game):
    assert not game.gm.send("EXTEND 1 day\nReason: holidays").problems
    assert not game.france.send("A Par-Bur\nReason: I need to cover Munich").problems
    game.france.send("PRESS TO Italy\nWhy?")
    game.italy.send("REASON: England worries me", to=game.italy.last)

    assert "England worries me" in game.france.last


def test_a_reason_given_for_another_game_is_not_passed_on(winter, club):
    club.new_game("other")

    winter.gm.write(
        "GAME demo\nCORRECT MOVE A Bur TO Pic\nREASON A slip\n"
        "GAME other\nROLLBACK\nREASON Too much wine"
    )
    winter.gm.send("CONFIRM")

    assert '"A slip"' in winter.france.last


def test_a_player_is_told_which_order_a_correction_has_cost(winter):
    winter.gm.confirm("CORRECT MOVE A Ber TO Kie")

    assert "does not allow F KIE B" in winter.germany.last
    assert "does not allow" not in winter.france.last


def test_a_correction_after_a_phase_has_run_keeps_the_new_phase_s_orders(winter):
    winter.gm.confirm("ROLLBACK\nCORRECT MOVE A Ber TO Pru\nPROCESS\nCORRECT MOVE A Bur TO Pic")

    assert winter.orders("France") == ["A PAR B", "F BRE B"]


def test_a_reason_for_nothing_is_declined(winter):
    assert "same mail as a ROLLBACK" in winter.gm.confirm("REASON I was bored")


def test_whole_days_are_added_by_the_calendar_when_deadlines_have_an_hour(club):
    club.now = datetime(2027, 3, 23, 12, tzinfo=UTC)
    game = club.new_game(clock="18:00", zone="Europe/London")
    assert (game.deadline.day, game.deadline.hour) == (26, 18)

    game.gm.send("EXTEND 3 days")

    assert (game.deadline.day, game.deadline.hour) == (29, 17)  # 18:00 in summer time.


def test_the_units_of_a_drop_out_hold(game):
    game.italy.send("A Ven-Pie")

    game.gm.confirm("DROP OUT Italy")
    game.play(france="A Par-Bur")

    assert "A VEN" in game.units("Italy")


def test_the_computer_orders_for_a_seat_that_had_dropped_out(club):
    game = club.new_game(position=position(**FRONT), level="easy")

    game.gm.confirm("DROP OUT Germany\nREPLACE Germany WITH COMPUTER")
    club.wait(minutes=1)

    assert game.orders("Germany")


def test_a_drop_out_does_not_break_everybody_s_silence(game):
    game.gm.confirm("DROP OUT Italy")
    game.pass_deadline()

    assert (game.state, game.phase) == ("paused", "S1901M")


@pytest.mark.parametrize("change", ["", "ORDERS FOR Germany\nA Ber-Pru\n"])
def test_a_drop_out_s_orders_do_not_come_back_after_a_rollback(winter, change):
    winter.gm.confirm(
        f"ROLLBACK\nDROP OUT France\nORDERS FOR France\nA Gas-Spa; F MAO-Por\n{change}PROCESS"
    )

    assert not winter.orders("France")
    assert "A PAR" not in winter.units("France")


@pytest.mark.parametrize(("locked", "order"), [("on", "A PAR - BUR"), ("off", "A PAR - PIC")])
def test_orders_that_were_on_time_may_be_locked_in_grace(club, locked, order):
    game = club.new_game(position=position(**FRONT), grace="24h", lock_in_grace=locked)
    game.france.send("A Par-Pic; A Mar H; F Bre H")
    game.france.send("A Par-Bur")
    game.germany.send("A Ber H")
    club.wait(days=3, hours=1)

    receipt = game.france.send("A Par-Pic")
    game.germany.send("A Ber-Mun")

    assert order in game.orders("France")
    assert ("locked" in receipt) == (locked == "on")
    assert game.orders("Germany") == ["A BER - MUN"]
