import pytest
from selectolax.lexbor import LexborHTMLParser

from albion.reports.html.plain_page import plain_page
from albion.reports.prose import wrap

LONG = "Marseilles does not touch Munich, so the move is refused, and the army holds where it is."


def lines_of(text):
    return [one.text() for one in LexborHTMLParser(plain_page(text)).css("body > div > *")]


def test_wrapped_lines_are_joined_and_others_stay_apart():
    text = f"{wrap(LONG, '* ', '  ')}\n* Next.\n\nOn file:\n  A PAR - BUR\n  A MAR H\n"

    assert lines_of(text) == [f"* {LONG}", "* Next.", "", "On file:", "A PAR - BUR", "A MAR H"]


def test_a_table_keeps_its_columns_and_csv_its_rows():
    table, row = "   1   2\nA  0  -1", "1,Ann Lee," + "100.00," * 8

    assert lines_of(f"{table}\n\n{row}\n{row}") == [table, "", row, row]


def test_a_players_words_stay_text():
    said = "<script>alert(1)</script> & {0}"

    assert lines_of(f"{said}\n\n{said}  {said}") == [said, "", f"{said}  {said}"]


def test_a_receipt_has_a_page_and_press_has_none(game):
    receipt = game.france.send("A Par-Bur\nPRESS TO Italy\nPeace?\nEND PRESS")

    assert "A PAR - BUR" in receipt.part("text/html")
    assert not game.italy.last.message.is_multipart()


@pytest.mark.parametrize(
    "text",
    [
        "1,Ann,20.00,20.00,cup-1a,France,corrected: of help from outside\n2,Bob,0.00,0.00,cup-1a",
        "  SET START 19 Jan 18:00: do not run this phase early before then.\n  PAUSE stops it.",
        "Italy: the computer, from Winter 1901 builds; earlier bob@example.org\nRussia: nobody",
    ],
)
def test_a_row_that_happens_to_fill_its_line_is_not_joined_to_the_next(text):
    assert lines_of(text) == [line.strip() for line in text.splitlines()]


def test_only_a_link_into_the_judges_own_archive_can_be_tapped():
    ours, other = 'https://example.org/g/pad#a=1&b="2"', "https://example.org/gone"
    text = f"{wrap(LONG)}\n{ours}\n{other}"

    page = LexborHTMLParser(plain_page(text, "https://example.org/g"))

    assert [(one.attrs["href"], one.text()) for one in page.css("a")] == [(ours, ours)]
    assert "<a " not in plain_page(f"{text}\n/home")
