import pytest

from albion.store import plans
from tests.judge.computer.seats import FRENCH_MOVES, played, shell

pytestmark = pytest.mark.usefixtures("mind")
STOOD_IN = "sent no orders for Spring 1901"


def test_it_orders_only_for_those_who_sent_nothing_and_the_report_says_so(club):
    game = club.new_game(missed="computer")
    club.wait(seconds=1)
    game.germany.send("READY")
    game.play(france="A Par-Bur", austria="A Vie H", england="F Lon H", russia="A Mos H")

    assert played(game, "S1901M", "FRANCE") == ["A PAR - BUR"]
    assert played(game, "S1901M", "GERMANY") == []
    assert len(played(game, "S1901M", "ITALY")) == 3
    for reader in (game.italy, game.france, game.gm):
        assert f"Italy and Turkey {STOOD_IN}" in reader.last
    assert game.orders("italy") == []
    assert not game.italy.send("READY").problems


def test_nobody_can_see_its_orders_before_they_are_used(club):
    game = club.new_game(missed="computer", early="on")

    def seen():
        mails = game.italy.send("STATUS"), game.gm.send("STATUS\nPREVIEW")
        return [mail.text.partition("Your mail")[0] for mail in mails], game.saved()

    before = seen()
    club.wait(seconds=1)
    with club.installation.database.reading() as connection:
        assert all(one.orders for one in plans.of_game(connection, 1).values())
    assert seen() == before


def test_in_fog_only_that_seat_and_the_gm_are_told(club):
    game = club.new_game(variant="diplomyopia", missed="computer")
    game.play(france=FRENCH_MOVES)

    assert f"Italy {STOOD_IN}" in game.italy.last
    assert "Turkey sent" not in game.italy.last
    assert STOOD_IN not in game.france.last
    assert f"Russia and Turkey {STOOD_IN}" in game.gm.last


@pytest.mark.slow
def test_a_rollback_withdraws_its_orders_and_the_same_are_used_again(club):
    game = club.new_game(missed="computer")
    game.play(france=FRENCH_MOVES)
    first = played(game, "S1901M", "ITALY")

    shell(game, "ROLLBACK")
    assert game.orders("italy") == []
    game.pass_deadline()

    assert played(game, "S1901M", "ITALY") == first


def test_by_default_it_does_not_think_at_all(club, game, mind):
    game.play(france=FRENCH_MOVES)
    assert (mind.questions, played(game, "S1901M", "ITALY")) == ([], [])
