import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from albion.judge.commands.player.help import TOPICS
from albion.judge.commands.registry import commands
from albion.reports.html.rules_page import rules_mail
from tests.first_games import first_game
from tests.judge.talk.test_quoted_results import as_text, from_its_html
from tests.reports.bulletins import HOSTILE, STANDARD


def test_help_opens_with_six_commands_and_is_short(game):
    reply = game.france.send("HELP")

    first = re.findall(r"^  ([A-Z]+)", reply.text, re.MULTILINE)[:7]
    assert first == ["STATUS", "MAP", "OPTIONS", "PRESS", "READY", "RULES", "HELP"]
    assert len(reply.lines) <= 30
    assert "ROLLBACK" not in reply
    assert "ROLLBACK" in game.gm.send("HELP")


def test_every_command_is_under_a_topic_that_help_names(game):
    topics = [f"HELP {name}" for name in TOPICS]

    first, *replies = (game.france.send(line) for line in ("HELP", *topics))

    assert all(topic in first for topic in topics)
    for one in commands().values():
        assert sum(one.help in reply for reply in replies) == 1, one.name


def test_rules_come_as_text_and_html_with_a_map_and_the_names(game):
    reply = game.france.send("RULES abstraction")
    page = LexborHTMLParser(reply.part("text/html"))

    assert reply.text.startswith("Abstraction\n===========\n")
    assert "#" not in reply.text
    assert page.css_first("h1").text() == "Abstraction"
    assert page.css_first("img").attributes["src"].startswith("cid:map.")
    assert reply.part("image/png").startswith(b"\x89PNG")
    for whole in (reply.text, page.body.text()):
        assert re.search(r"DBS +\w+.* Sea", whole)
        assert "fleets,* cross" in " ".join(whole.split())


def test_a_map_that_is_asked_for_beside_the_rules_is_the_games_own(game):
    both, alone = game.france.send("RULES abstraction\nMAP"), game.france.send("MAP")

    assert both.part("image/png") == alone.part("image/png")


def test_a_gms_page_of_rules_stays_text_and_fetches_nothing():
    markdown = f"# {HOSTILE}\n\n![x](http://localhost/x.png) [y](javascript:y)\n\n{HOSTILE}"

    page = LexborHTMLParser(rules_mail(STANDARD, markdown, "modern").html)

    assert [node.attributes.get("src") for node in page.css("script, img, a")] == ["cid:map"]


@pytest.mark.parametrize("line", ["RULES", "RULES multi-commander", "RULES diplomyopia", "HELP"])
def test_their_examples_do_nothing_when_they_are_quoted(game, line):
    ours = game.france.send(line)

    for form in (as_text, from_its_html) if ours.part("text/html") else (as_text,):
        receipt = game.france.send(f"Thanks!\n\n{form(ours)}", to=ours)

        assert game.orders("FRANCE") == []
        assert receipt.text.startswith("No order was changed.\n\nOrders on file"), receipt


def test_a_postal_reader_sees_postal_notation_throughout(club):
    game = first_game(club)
    usual = game.england.send("MAP").part("image/png")
    game.england.send("SET NOTATION postal\nF Lon - Eng")

    receipt = game.england.send("A Lvp - Par\nF Lon - Par\nF Edinbrugh - Nth")
    rules = game.england.send("RULES")

    assert "A(Lpl) has no order, so it holds." in receipt
    assert "Your earlier order stands: F(Lon)-ENC." in receipt
    assert "read this as F(Edi)-NTH." in receipt
    assert re.search(r"IOS +Ionian Sea", rules.text)
    assert "F(ENC) C A(Lon)-Bre" in rules
    assert 'as in "A(Par)-Bur"' in game.england.send("HELP")
    assert not re.search(r"LVP|LON|EDI", receipt.text)
    game.england.send("CANCEL F Lon\nCANCEL F Edi")
    assert game.england.send("MAP").part("image/png") != usual


@pytest.mark.parametrize("fog", ["on", "off"])
def test_the_first_mail_says_whether_the_gm_has_set_fog(club, fog):
    assert ("It is played in fog" in club.new_game(fog=fog).france.last) == (fog == "on")


def test_a_postal_reader_is_told_of_a_correction_with_no_modern_code(club):
    game = first_game(club, notation="postal")
    game.england.send("A Lvp - Yor")
    game.england.unread()

    game.gm.confirm("CORRECT MOVE A Lvp TO Gas")

    told = " ".join(" ".join(mail.text for mail in game.england.unread()).split())
    assert "the English army in Liverpool is now in Gascony" in told
    assert "A(Lpl)-Yor" in told
    assert "LVP" not in told
