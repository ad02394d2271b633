"""What follows a game: statements, who played, and unmasking."""

import pytest
from sqlalchemy import select

from albion.judge.game.transaction import working
from albion.judge.upkeep.erasure import erase
from albion.store import tables
from tests.judge.positions import position

THREE = position(france="A PAR", germany="A MUN", italy="A ROM")


def ended(club, **settings):
    game = club.new_game(position=THREE, **settings)
    game.play(france="A Par H")
    game.gm.confirm("DECLARE DRAW")
    return game


def test_statements_are_kept_secret_and_then_sent_together(club):
    game = ended(club)
    assert "reply with a line STATEMENT" in game.italy.last
    game.italy.send("STATEMENT\nA first try.")
    game.italy.send("End-game statement:\nI trusted France.\nRESIGN\nis what I should have sent.")
    game.france.send("STATEMENT\nAnd so you should.\nEND STATEMENT\nSent from my phone")
    game.germany.send("EOG\nSecond thoughts.")
    game.germany.send("NO STATEMENT")
    assert "trusted" not in game.gm.send("HISTORY ALL\nLOG")
    assert club.wait(days=3) == []

    sent = club.wait(days=1)

    assert len(sent) == 8
    assert "From France: And so you should. From Italy: I trusted France. RESIGN is" in sent[0]
    assert [word for word in ("first", "phone", "Second") if word in sent[0]] == []
    assert "From Italy, at the end of the game" in club.person("stranger").write("HISTORY demo")
    assert "No statements are being collected" in game.germany.send("STATEMENT\nLate.")
    assert club.wait(days=30) == []


def test_a_statement_is_never_read_as_orders_even_after_a_rollback(club):
    game = ended(club)
    invitation = game.france.last
    game.italy.send("STATEMENT\nIt was close.")
    game.gm.confirm("ROLLBACK\nEXTEND 9 days")

    reply = game.france.send("Statement\nA Par - Bur\nwas my plan.", to=invitation)

    assert ("The game is not over" in reply, game.orders("France")) == (True, [])
    assert not any("close" in mail for mail in club.wait(days=5))
    game.gm.confirm("DECLARE DRAW")
    assert "still on file" in game.italy.last


@pytest.mark.parametrize(
    "heading", ["My statement", "My end of game statement:", "MY EOG STATEMENT"]
)
def test_a_statement_may_be_called_ones_own(club, heading):
    ended(club).italy.send(f"{heading}\nI trusted France.")

    assert "From Italy: I trusted France." in club.wait(days=4)[0]


def test_press_may_be_headed_statement(game):
    game.france.send("PRESS TO ALL\nSTATEMENT\nThe Republic wants peace.\nEND PRESS")

    assert "STATEMENT The Republic wants peace." in game.italy.last


def test_an_account_with_no_heading_is_told_how_to_become_a_statement(club):
    text = "It all turned on 1901, when I chose to order A Par - Bur and Germany never forgave me."

    game = ended(club)

    assert "under a line STATEMENT" in game.france.send(text)
    assert "under a line STATEMENT" in game.france.send("Here is my statement: it was fun.")


def test_a_game_that_ends_in_its_first_phase_has_them_unless_it_was_called_off(club):
    game = club.new_game(position=THREE)
    for player in (game.france, game.germany, game.italy):
        player.send("VOTE DRAW")
    assert "Your statement is on file" in game.italy.send("STATEMENT\nA long war.")

    club.new_game("other", position=THREE).gm.confirm("END GAME")
    assert "The game is over" in game.italy.last
    assert "STATEMENT" not in game.italy.last


def test_statements_can_be_switched_off(club):
    assert "STATEMENT" not in ended(club, statements="off").italy.last


def test_the_summary_names_everyone_who_held_each_seat_and_when(club):
    game = club.new_game(position=THREE)
    game.play(france="A Par H")
    game.gm.confirm("REPLACE Italy WITH bob@example.org")
    club.person("watcher").confirm("OBSERVE demo")
    game.play(france="A Par H")
    game.gm.confirm("REPLACE Italy WITH computer\nEND GAME")

    held = (
        "Italy: the computer, from Winter 1901 builds; earlier bob@example.org, from Fall 1901 "
        "until Winter 1901 builds; earlier italy@example.org, from Spring 1901 until Fall 1901"
    )
    assert held in game.france.last
    assert held in game.france.send("SUMMARY")
    assert "@" not in club.person("watcher").last
    assert "bob" not in club.person("stranger").write("SUMMARY demo")


def test_a_game_from_before_the_record_names_its_earlier_players(club):
    game = club.new_game(position=THREE)
    game.play(france="A Par H")
    game.gm.confirm("REPLACE Italy WITH bob@example.org")
    with working(club.installation) as transaction:
        transaction.named("demo").progress.stints = ()

    answer = game.france.send("SUMMARY")

    assert "bob@example.org; earlier italy@example.org, until an unrecorded date" in answer


@pytest.mark.parametrize("unmask", ["on", "off"])
def test_an_anonymous_game_is_unmasked_at_its_end_only_if_it_was_set_so(club, unmask):
    game = club.new_game(position=THREE, gunboat="on", unmask=unmask)
    assert ("until it ends" in game.italy.last) == (unmask == "on")
    game.play(france="A Par H")
    assert "france@" not in game.italy.send("SUMMARY\nSTATUS")

    game.gm.confirm("DECLARE DRAW")
    game.france.send("STATEMENT\nWrite to france@example.org for a rematch.")
    club.wait(days=4)

    summary, statements = game.italy.mails[-2:]
    assert ("france@" in summary) == ("france@" in statements) == (unmask == "on")


def test_a_game_cannot_be_set_to_unmask_once_somebody_has_joined(open_club):
    club = open_club(creators=("gm@example.org",))
    gm = club.person("gm")
    gm.confirm("CREATE masked gunboat")
    assert "unmask=on" in gm.confirm("SET unmask on")
    gm.confirm("SET unmask off")
    club.person("ann").confirm("JOIN masked")

    assert "on the promise that it stays anonymous" in gm.send("SET unmask on")
    gm.confirm("SET anonymous off")
    assert "anonymous=off" in club.person("ann").last


def test_a_gm_cannot_lift_anonymity_in_silence_nor_for_those_who_have_left(club):
    game = club.new_game(position=THREE, anonymous="on")
    game.gm.confirm("REPLACE Italy WITH bob@example.org\nEND GAME")

    game.gm.confirm("SET anonymous off")

    assert "anonymous=off" in game.france.last
    assert "earlier an anonymous player" in game.france.send("SUMMARY")
    assert "earlier italy@example.org" in game.gm.send("SUMMARY")


@pytest.mark.parametrize("days", [0, 4])
def test_erasure_reaches_statements_and_the_record_of_seats(club, days):
    game = ended(club)
    game.italy.send('STATEMENT\nMy "secret" was patience,\n\nand más patience.')
    club.wait(days=days)
    game.france.send("HISTORY")

    erase(club.installation, game.italy.address)

    assert "Italy: a player who has left the judge" in game.france.send("SUMMARY")
    with club.installation.database.reading() as connection:
        stored = [connection.execute(select(one)).all() for one in tables.metadata.sorted_tables]
    rows = " ".join(str(value) for table in stored for row in table for value in row)
    assert ("patience" in rows, game.italy.address in rows) == (False, False)


def test_one_gms_statement_does_not_replace_anothers(club):
    game = ended(club)
    game.gm.confirm("ADD GM deputy@example.org")
    game.gm.send("STATEMENT\nA fine game.")
    game.deputy.send("STATEMENT\nA first try.")
    game.deputy.send("STATEMENT\nA short game.")

    assert "A fine game. From the GM: A short game." in club.wait(days=4)[0]
