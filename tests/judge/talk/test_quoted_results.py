"""A result's own orders, lines to edit and examples, repeated in a reply with no quote marks."""

import textwrap

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.first_games import first_game

BUILDS = {
    "name": "W1901A",
    "units": {"FRANCE": ["A SPA"], "ITALY": ["A ROM"]},
    "centers": {"FRANCE": ["PAR", "BRE", "SPA"], "ITALY": ["ROM", "NAP"]},
}
BATTLE = {
    "name": "S1902M",
    "units": {"FRANCE": ["A BUR", "A PAR"], "GERMANY": ["A MUN", "A RUH"]},
    "centers": {"FRANCE": ["PAR", "BRE"], "GERMANY": ["MUN", "BER"]},
}


def as_text(mail):
    return mail.text


def rewrapped(mail):
    return "\n".join(textwrap.fill(line, 32) for line in mail.text.splitlines())


def from_its_html(mail):
    page = LexborHTMLParser(mail.part("text/html"))
    for picture in page.css("img"):
        picture.insert_before(f"[image: {picture.attributes['alt']}]")
    for block in page.css("div, p, h1, h2, h3, li, pre"):
        block.insert_before("\0")
    for block in page.css("pre"):
        block.replace_with(block.text().replace("\n", "\0"))
    return "\n".join(" ".join(line.split()) for line in page.body.text().split("\0"))


def first_mail(club):
    return first_game(club), "A PAR H", "A PAR - PIC"


def result(club):
    game = first_game(club)
    game.play(france="A PAR - BUR\nF BRE - MAO\nA MAR - PIE", germany="A MUN - BUR")
    return game, "A PAR H", "A PAR - BUR"  # The edit repeats last phase's order.


def builds(club):
    return first_game(club, position={"name": "W1901A", "state": BUILDS}), "A BRE B", "F BRE B"


def retreat(club):
    game = first_game(club, position={"name": "S1902M", "state": BATTLE})
    game.play(france="A PAR - PIC", germany="A MUN - BUR\nA RUH S A MUN - BUR")
    return game, "A BUR R BEL", "A BUR R GAS"


def test_a_receipt_that_is_repeated_from_its_page_files_nothing(game):
    ours = game.france.send("A Par-Bur\nA Mar-Mun\nI might move Brest to Picardy.\nOPTIONS")
    game.france.send("A Par-Gas")

    game.france.send(f"Thanks!\n\nAlbion napsal(a):\n\n{from_its_html(ours)}", to=ours)

    assert game.orders("FRANCE") == ["A PAR - GAS"]


def test_a_notice_whose_page_has_only_one_line_is_known_too(game):
    game.france.send("A Par-Bur")
    game.gm.confirm("CORRECT MOVE A Par TO Gas")
    ours = next(mail for mail in game.france.mails if "no longer stand" in mail.subject)

    receipt = game.france.send(f"A Gas-Spa\n\n{from_its_html(ours)}", to=ours)

    assert (game.orders("FRANCE"), receipt.problems) == (["A GAS - SPA"], [])
    assert "The position is not" not in receipt


@pytest.mark.parametrize("start", [first_mail, result, builds, retreat])
def test_nothing_quoted_is_filed_and_an_edited_line_is(club, start):
    game, line, edit = start(club)
    ours = game.france.last
    for form in (as_text, rewrapped, from_its_html):
        for head in ("", "Albion napsal(a):"):
            game.france.send(f"Thanks!\n\n{head}\n\n{form(ours)}", to=ours)
            assert game.orders("FRANCE") == [], (form, game.france.last)
    assert not game.france.send("Thanks!", to=ours, quote=True).problems

    for form in (as_text, from_its_html):
        before, heading, after = form(ours).partition("Your orders\n")
        edited = before + heading + after.replace(line, edit, 1)
        game.france.send(f"See below.\n\n{edited}", to=ours)
        assert game.orders("FRANCE") == [edit], (form, game.france.last)
        game.france.send(f"CANCEL {edit[:5]}")
        assert game.orders("FRANCE") == []


def test_njudges_html_is_known_though_it_is_not_laid_out_as_its_text(club):
    game = first_game(club, notation="njudge")
    game.play(france="A PAR - BUR\nA MAR - PIE", germany="A MUN - BUR")
    ours = game.france.last
    history = from_its_html(ours)

    for quote in (history, textwrap.indent(history, "> ")):
        receipt = game.france.send(f"F BRE - MAO\n\n{quote}", to=ours)

        assert (game.orders("FRANCE"), receipt.problems) == (["F BRE - MAO"], [])


def test_a_line_edited_behind_quote_marks_is_asked_about(club):
    game, line, edit = result(club)
    ours = game.france.last
    quote = textwrap.indent(ours.text.replace(line, edit), "> ")

    receipt = game.france.send(f"See below.\n\n{quote}", to=ours)

    assert [problem[:13] for problem in receipt.problems] == [f'"{edit}"']


def test_the_lines_copied_with_the_words_around_them_are_filed(club):
    game, _, _ = builds(club)
    text = game.france.last.text

    game.france.send(text[text.index("Your orders\n") : text.index("You may put any")])

    assert game.orders("FRANCE") == ["A BRE B", "A PAR B"]
