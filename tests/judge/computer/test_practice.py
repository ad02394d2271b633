import re

import pytest

from albion.judge.commands.player import practice
from albion.judge.upkeep.erasure import erase
from tests.club import Table
from tests.judge.computer.seats import FRENCH_MOVES, played, shell

pytestmark = pytest.mark.usefixtures("mind")


@pytest.fixture
def club(open_club):
    return open_club(practice=("@example.org",), practice_games=2)


def start(person, line="PRACTICE France"):
    receipt = person.send("CONFIRM", to=person.write(line))
    found = re.search(r"(practice-\w+) has begun", receipt.text)
    return found and Table(person.club, found[1])


def answer_the_report(person):
    """As its lines ready to edit suggest."""
    report = next(mail for mail in reversed(person.mails) if "Copy these lines" in mail)
    return person.send(report.text.rpartition("\n\n")[2] + "READY", to=report)


def test_one_person_plays_a_game_by_mail_against_six_computers(club):
    ann = club.person("ann")
    game = start(ann, "Practise as France, easy")
    assert game.look(lambda game: (game.record.practice, game.settings.level)) == (True, "easy")

    assert not ann.send(FRENCH_MOVES).problems
    assert game.phase == "F1901M"
    assert "The computer plays Austria, England, Germany, Italy, Russia and Turkey." in ann.last
    assert len(played(game, "S1901M", "RUSSIA")) == 4
    while game.state == "playing" and game.phase[1:5] < "1903":
        before = game.phase
        assert not answer_the_report(ann).problems
        assert game.phase != before
    assert sum(map(len, game.saved()["phases"][-1]["state"]["centers"].values())) > 22
    ann.send("VOTE DRAW")

    assert game.state == "finished"
    assert any("The game is drawn" in mail for mail in ann.mails[-2:])
    assert {mail.to for mail in club.sent} == {ann.address}
    assert club.wait(days=100) == []


@pytest.mark.parametrize("variant", ["abstraction", "cold war", "diplomyopia"])
@pytest.mark.slow
def test_any_variant_for_one_player_may_be_named(club, variant):
    game = start(club.person("ann"), f"PRACTICE {variant}")
    assert game.look(lambda game: game.variant.name) == variant.replace(" ", "-")


def test_a_first_phase_that_is_only_the_computers_is_run_at_once(club):
    ann = club.person("ann")
    ann.send("CONFIRM", to=ann.write("PRACTICE cold-war Russia"))
    assert "Send your orders for Spring 1946" in ann.last


def test_nobody_may_practise_unless_the_operator_says_so(open_club):
    club = open_club()
    assert "may not start practice games" in club.person("ann").write("PRACTICE")


def test_a_forged_request_starts_nothing_and_sends_on_no_words(club, mind):
    victim = club.person("victim")
    for text in ["PRACTICE\nBuy pills", "PRACTICE pills", *["PRACTICE"] * 8]:
        victim.write(text, subject="Cheap pills")
    club.wait(seconds=1)

    assert len(club.sent) == 4
    assert not any("pills" in mail.subject + mail.text for mail in club.sent)
    assert "you may name a power" in club.sent[1]
    assert mind.questions == []


def test_the_game_is_private_and_its_player_is_no_gm(club):
    ann, bob = club.person("ann"), club.person("bob")
    game = start(ann)

    assert game.name not in bob.write("LIST")
    assert "There is no game" in bob.write(f"JOIN {game.name}")
    assert "only for the GM" in ann.send("ADD OBSERVER bob@example.org")
    assert "has no GM" in ann.send("PRESS TO GM\nHello there.\nEND PRESS")
    assert "summary" in shell(game, "END GAME")


def test_the_limits_on_games_hold(club, monkeypatch):
    monkeypatch.setattr(practice, "STARTS_A_DAY", 1)
    ann, bob, eve = map(club.person, ("ann", "bob", "eve"))
    game, welcome = start(ann), ann.last
    assert not start(ann)
    assert f"are playing {game.name}" in ann.last
    assert start(bob)
    assert not start(eve)
    assert "no room" in eve.last

    ann.confirm("RESIGN", to=welcome)
    assert game.state == "finished"
    assert not start(ann)
    assert "a day" in ann.last
    assert start(eve)


def test_a_sentence_that_begins_with_the_word_is_only_a_remark(club, game):
    receipt = game.france.write("A Par-Bur\n\nPractice makes perfect")
    assert not game.france.send("CONFIRM", to=receipt).problems
    assert game.orders("france") == ["A PAR - BUR"]


def test_with_some_orders_missing_it_says_that_it_waits_and_plays_on_at_the_deadline(club):
    ann = club.person("ann")
    game = start(ann, "PRACTICE as France against the computer")
    assert "the rest of your orders, or READY" in ann.send("A Par-Bur")
    game.pass_deadline()
    assert (game.state, played(game, "S1901M", "FRANCE")) == ("playing", ["A PAR - BUR"])


def test_it_ends_when_its_player_stays_away_or_is_erased_or_is_out(club):
    ann = club.person("ann")
    game = start(ann)
    game.pass_deadline()
    assert (game.state, "No orders came" in ann.last) == ("finished", True)

    game = start(ann)
    erase(club.installation, ann.address)
    assert game.state == "finished"

    game = start(ann)
    shell(
        game,
        *(f"CORRECT REMOVE {at}" for at in ("Par", "Mar", "Bre")),
        *(f"CORRECT OWNER OF {at} TO nobody" for at in ("Par", "Mar", "Bre")),
        "PROCESS",
    )
    club.wait(seconds=1)
    assert game.state == "finished"
    assert any("You are out of the game" in mail for mail in ann.mails[-2:])
    assert club.wait(days=100) == []
