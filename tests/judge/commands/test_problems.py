"""An error quotes the line, says what is wrong and what stands, and gives a line to send back."""

from typing import get_args

from albion.reading.orders import accepted
from albion.reading.results import Unread, Why
from albion.reports.letters.replies.order_problems import explain, explain_repairs
from albion.rules.orders.submission import Submission
from tests.reading.reader import busy_board, read
from tests.rules.table import variant_named

STANDARD = variant_named("standard")


def problem(text, power="france", earlier=""):
    standing = Submission(tuple(accepted(read(earlier, power))))
    return explain(read(text, power)[-1], STANDARD, busy_board(), standing)


def test_an_ambiguous_name_is_asked_about_and_never_guessed():
    assert problem("F Nth - Nor", "england", earlier="F Nth H") == (
        '"F Nth - Nor": Nor could be Norway or the Norwegian Sea. '
        'Your earlier order stands: F NTH H. To change it, send "F NTH - NWY" or "F NTH - NWG".'
    )


def test_a_missing_coast_is_asked_about():
    assert problem("F MAO - Spa").endswith(
        'F MAO has no order, so it holds. Send "F MAO - SPA/NC" or "F MAO - SPA/SC".'
    )


def test_an_illegal_order_is_given_its_reason():
    assert "The North Sea does not touch Liverpool" in problem("F(NTH) S A(Yor)-Lpl", "england")


def test_a_doubtful_order_comes_with_the_line_that_would_settle_it():
    assert problem("Maybe Paris to Burgundy") == (
        '"Maybe Paris to Burgundy": This does not sound decided ("Maybe"). '
        'A PAR has no order, so it holds. If you do mean it, send "A PAR - BUR" on a line of '
        "its own."
    )


def test_a_stale_order_names_both_phases():
    text = problem("Fall 1900\nA Par - Bur")

    assert "headed Fall 1900, which is over" in text
    assert "for Spring 1901" in text


def test_orders_and_prose_are_no_problem():
    assert problem("A Par - Bur") is None
    assert problem("Thanks!") is None


def test_every_reason_for_skipping_has_its_words_and_the_player_s_stay_text():
    for why in get_args(Why):
        text = explain(Unread("{0}", why, "{word}"), STANDARD, busy_board(), Submission())

        assert text.startswith('"{0}": ')


def test_each_repair_is_shown():
    assert explain_repairs(read("F Paris - Burgandy")[0], STANDARD) == (
        '"F Paris - Burgandy": I took "F Paris" to mean the French army A PAR, and "Burgandy" to '
        "mean Burgundy, and read this as A PAR - BUR."
    )
    assert explain_repairs(read("A Par - Bur")[0], STANDARD) is None
