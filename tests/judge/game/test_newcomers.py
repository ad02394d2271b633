"""Coming into a game: late, as a Supreme Commander, or with several games at once."""

from datetime import timedelta

import pytest

from tests.club import Table
from tests.judge.positions import ATTACK, DEFENCE, FRONT, position

NEW = "new@example.org"


def test_a_replacement_has_a_day_and_everybody_is_told(club, game):
    club.wait(days=2, hours=23, minutes=55)

    game.gm.confirm(f"REPLACE Italy WITH {NEW}")

    assert timedelta(days=1) <= game.deadline - club.now < timedelta(days=1, minutes=2)
    assert any("needs time to order" in mail for mail in game.france.mails)
    assert game.look(lambda one: one.when(one.timing.deadline, None)) in club.person(NEW).last


def test_a_deadline_that_is_far_enough_off_stays(club, game):
    deadline = game.deadline
    club.wait(days=1)

    game.gm.confirm(f"REPLACE Italy WITH {NEW}")

    assert game.deadline == deadline


def test_leaving_and_coming_back_wins_no_time(club, game):
    deadline = game.deadline
    club.wait(days=2, hours=23)
    game.italy.confirm("RESIGN")

    game.italy.write("JOIN demo")
    game.italy.send("CONFIRM")

    assert "You have taken over Italy" in game.italy.last or "You are Italy" in game.italy.last
    assert game.deadline == deadline


def test_a_phase_is_not_run_early_on_the_orders_of_a_player_who_has_gone(club):
    game = club.new_game(position=position(**FRONT), early="on")
    game.france.send(ATTACK)
    game.gm.confirm(f"REPLACE France WITH {NEW}")
    game.germany.send(DEFENCE)
    club.wait(hours=1)
    assert game.phase == "S1901M"

    club.person(NEW).send("A Par-Pic")
    club.wait(minutes=1)

    assert game.phase == "F1901M"


@pytest.mark.parametrize("setting", ["on", "off"])
def test_a_replacement_may_be_sent_the_seat_s_press_and_no_other(club, setting):
    game = club.new_game(inherit_press=setting)
    game.italy.send("PRESS TO France, Austria\nPiedmont stays empty.\nEND PRESS")
    game.france.send("PRESS GREY TO Italy\nBeware of Turkey.\nEND PRESS")
    game.france.send("PRESS TO Germany\nItaly is doomed.\nEND PRESS")
    game.italy.send("PRESS TO GM\nI am ill.\nEND PRESS")

    game.gm.confirm(f"REPLACE Italy WITH {NEW}")

    read = "\n".join(mail.text for mail in club.person(NEW).mails)
    assert read.count("Piedmont stays empty") == read.count("Beware of") == (setting == "on")
    assert not any(words in read for words in ("doomed", "I am ill", "from France"))


def test_every_game_that_one_mail_fills_is_started(open_club):
    club = open_club(creators=("gm@example.org",))
    powers = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")
    seats = "\n".join(f"ADD {power} {power.lower()}@example.org" for power in powers)
    gm = club.person("gm@example.org")

    gm.write("\n".join(f"CREATE {name}\n{seats}" for name in ("one", "two", "three")))
    gm.send("CONFIRM")

    assert [Table(club, name).state for name in ("one", "two", "three")] == ["playing"] * 3


def test_words_for_ones_commanders_are_kept_from_another_power(club):
    game = club.new_game(variant="multi-commander")

    receipt = game.france.send(
        "PRESS TO Italy\nPeace.\n\nTo my commanders:\nWe hit Italy.\nEND PRESS"
    )

    assert ("is held" in receipt, "We hit" in game.italy.last) == (True, False)


def test_a_supreme_commander_is_told_of_his_commanders_and_writes_to_them_all(club):
    game = club.new_game(variant="multi-commander")
    first = game.france.mails[0]
    own, other = [game.france1, game.france2, game.france3], game.germany1
    assert "You are the Supreme Commander of France" in first
    assert all(f"France {n} ({one.address})" in first for n, one in enumerate(own, 1))
    assert other.address not in first
    assert "Supreme Commander of" not in game.france1.mails[0]

    game.france.send("PRESS TO MY COMMANDERS\nAll to the front.\nEND PRESS")

    assert all("All to the front" in one.last for one in own)
    assert "France 2" not in game.france1.last
    assert "All to the front" not in other.last
    assert "Only a Supreme" in other.send("PRESS TO COMMANDERS\nHo.\nEND PRESS")
