import pytest

from albion.judge.commands.shell import as_gm
from albion.judge.game.history import chronicle
from albion.judge.inbound import intake
from albion.reports.archive.site import write_site
from tests.judge.computer.seats import FRENCH_MOVES, ITALY, all_but, played, shell
from tests.judge.positions import ATTACK, DEFENCE, FRONT, position

pytestmark = pytest.mark.usefixtures("mind")


def test_it_orders_when_the_phase_opens_and_every_report_says_where_it_sits(club):
    game = club.new_game(players=ITALY, anonymous="on")
    assert "The computer plays Italy." in game.france.last

    assert club.wait(seconds=1) == []
    orders = game.orders("italy")
    assert len(orders) == 3
    assert "Italy" not in game.gm.send("STATUS").text.partition("Waiting for")[2].split(".")[0]
    assert "Italy: the computer" in game.gm.last
    assert "the computer plays: Italy" in club.person("stranger").write("LIST")
    reports = game.play(france=FRENCH_MOVES)

    assert played(game, "S1901M", "ITALY") == orders
    assert len(reports) == 7
    assert all("The computer plays Italy." in report for report in reports)


def test_the_archive_says_where_it_sits(club, tmp_path):
    write_site([club.new_game(players=ITALY).look(chronicle)], tmp_path / "site")
    assert "The computer plays Italy." in (tmp_path / "site/demo/index.html").read_text("utf-8")


def test_a_game_made_by_mail_starts_with_computers_in_the_empty_seats(open_club):
    club = open_club(creators=("gm@example.org",))
    gm, ann = club.person("gm"), club.person("ann")
    assert not gm.confirm("CREATE vienna\nADD Italy computer").problems
    assert "5 more players" in ann.confirm("JOIN vienna Italy, France")

    assert not gm.send("Start with computers").problems

    assert "The computer plays Austria, England, Germany, Italy, Russia and Turkey." in ann.last
    assert "You are France" in ann.last


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("ADD France COMPUTER", "France has a player"),
        ("ADD COMPUTER France", "France has a player"),
        ("Add computer for Italy", "plays Italy already"),
        ("ADD COMPUTER", "Name the power"),
        ("ADD PLAYER COMPUTER", "Name the power"),
        ("REPLACE Italy WITH THE COMPUTER", "plays Italy already"),
        ("REPLACE Italy WITH A COMPUTER", "plays Italy already"),
        ("Add a computer for Italy", "plays Italy already"),
        ("ADD A COMPUTER", "Name the power"),
        ("EJECT Italy", "REPLACE or DROP OUT"),
    ],
)
def test_what_cannot_be_done_is_explained(club, line, answer):
    club.new_game(players=ITALY)
    reply, went_well = as_gm(club.installation, "demo", [line])
    assert not went_well
    assert answer in " ".join(reply.split())


def test_it_replaces_a_players_orders_but_not_the_gms(club, game):
    first = game.italy.last
    game.italy.send("A Rom H; A Ven S F Tri; F Nap H")  # It never helps another power.
    assert "A VEN S F TRI" in game.orders("italy")
    game.gm.confirm("REPLACE Italy WITH COMPUTER\nORDERS FOR Italy\nA Rom-Tus")
    assert "given Italy to the computer" in game.italy.last
    assert "The computer now plays Italy" in game.france.last
    club.wait(seconds=1)

    assert "A ROM - TUS" in game.orders("italy")
    assert "A VEN S F TRI" not in game.orders("italy")
    assert game.italy.send("A Rom-Apu", to=first).problems


def test_join_takes_its_seat_only_for_the_player_who_left_it(club, game):
    game.italy.confirm("RESIGN")
    shell(game, "ADD Italy COMPUTER")
    assert "waiting list" in game.bob.confirm("JOIN demo Italy")
    assert "taken over Italy" in game.italy.send("CONFIRM", to=game.italy.write("JOIN demo"))


def test_a_person_takes_the_seat_back_and_is_waited_for(club, mind):
    game = club.new_game(players=all_but("FRANCE"), early="on")
    club.wait(seconds=1)
    shell(game, "ADD STANDBY bob@example.org", "REPLACE Italy WITH STANDBY")
    game.france.send(FRENCH_MOVES)
    assert (game.phase, len(game.orders("italy"))) == ("S1901M", 3)

    game.bob.send("A Rom-Tus")
    mind.questions.clear()
    club.wait(seconds=1)

    assert "A ROM - TUS" in played(game, "S1901M", "ITALY")
    assert "ITALY" not in {question.power for question in mind.questions}
    assert "The computer plays Austria, England, Germany, Russia and Turkey." in game.bob.last


def test_nothing_that_a_player_sent_outlasts_its_return_to_the_seat(club):
    game = club.new_game(players=ITALY)
    club.wait(seconds=1)
    own = game.orders("italy")
    shell(game, "REPLACE Italy WITH bob@example.org")
    assert not game.bob.send("A Rom-Tus; F Nap H\nIf dislodged, Venice retreats to Pie").problems
    assert "A VEN R PIE" in game.orders("italy")

    shell(game, "REPLACE Italy WITH COMPUTER")
    club.wait(seconds=1)

    assert game.orders("italy") == own


def test_it_says_once_to_each_writer_that_it_does_not_negotiate(club):
    game = club.new_game(players=ITALY)
    press = "PRESS TO {}\nShall we be friends?\nEND PRESS".format

    assert "negotiate" not in game.france.send(press("ALL"))
    assert "It does not negotiate" in game.france.send(press("Italy"))
    again = game.france.send(press("Italy"))
    assert "negotiate" not in again
    assert "not sent to Italy" in again
    assert "It does not negotiate" in game.germany.send(press("Italy, Russia"))
    assert "Press from Germany" in game.russia.last.subject


def test_a_reply_to_the_press_of_a_player_that_it_has_replaced_is_answered(club, game):
    game.italy.send("PRESS TO France\nShall we be friends?\nEND PRESS")
    press = game.france.last
    shell(game, "REPLACE Italy WITH COMPUTER")
    assert "It does not negotiate" in game.france.send("Gladly, my friend.", to=press)


def test_it_blocks_no_draw(club):
    game = club.new_game(players=all_but("FRANCE", "GERMANY", "ITALY"))
    game.france.send("VOTE DRAW")
    game.germany.send("VOTE DRAW")
    assert game.state == "playing"
    shell(game, "REPLACE Italy WITH COMPUTER")
    assert game.state == "finished"
    assert "The game is drawn" in game.france.last


def test_one_person_cannot_vote_themselves_the_winner(club):
    game = club.new_game(players=all_but("FRANCE"), draws="nodias")
    game.france.send("VOTE DRAW France\nVOTE CONCEDE TO France")
    assert game.state == "playing"
    game.france.send("VOTE DRAW France, Italy")
    assert game.state == "finished"


def test_process_waits_for_its_orders_and_what_follows_goes_to_no_wrong_phase(club):
    game = club.new_game(players=ITALY)
    receipt = game.gm.send("PROCESS\nORDERS FOR France\nA Par-Bur")

    assert "as soon as the computer has ordered" in receipt
    assert "has not been run yet" in receipt
    assert len(played(game, "S1901M", "ITALY")) == 3
    assert played(game, "S1901M", "FRANCE") == game.orders("france") == []


def test_nor_does_what_follows_a_process_that_waits_for_mail(game, club):
    intake.take(club.installation, intake.Arrival(game.italy.reply("A Ven-Pie"), "pipe", club.now))
    receipt = game.gm.send("PROCESS\nORDERS FOR France\nA Par-Bur")
    club.wait(minutes=10)

    assert "as soon as the mail that came before yours" in receipt
    assert played(game, "S1901M", "ITALY") == ["A VEN - PIE"]
    assert played(game, "S1901M", "FRANCE") == game.orders("france") == []


@pytest.mark.parametrize("settings", [{}, {"postal_seasons": "on"}, {"fog": "on"}])
def test_retreats_that_only_it_has_are_run_at_once_unless_that_would_tell(club, settings):
    start = position(france="A PAR, A MAR", germany="A BUR")
    game = club.new_game(position=start, players=all_but("FRANCE"), **settings)
    shell(game, "ORDERS FOR Germany", "A Bur H")

    game.play(france="A Par-Bur; A Mar S A Par-Bur")

    assert game.phase == ("S1901R" if "fog" in settings else "F1901M")
    assert len(game.units("germany")) == ("fog" not in settings)


def test_seated_between_joined_seasons_it_still_orders_for_both(club):
    game = club.new_game(position=position(**FRONT), postal_seasons="on")
    game.play(france=ATTACK, germany=DEFENCE)
    shell(game, "REPLACE Germany WITH COMPUTER")

    game.play(france="A Bur-Bel; A Mar-Spa; F Bre-MAO")

    assert len(played(game, "S1901R", "GERMANY")) == 1
    assert [len(played(game, "F1901M", power)) for power in ("FRANCE", "GERMANY")] == [3, 3]


def test_its_only_opponent_may_miss_one_move_before_the_game_is_paused(club):
    game = club.new_game(players=all_but("FRANCE"))
    game.pass_deadline()
    assert (game.phase, game.state) == ("F1901M", "playing")
    game.pass_deadline()
    assert (game.phase, game.state) == ("F1901M", "paused")


def test_its_orders_do_not_hide_the_silence_of_several_people(club):
    game = club.new_game(players=ITALY, missed="computer")
    game.pass_deadline()
    assert (game.phase, game.state) == ("S1901M", "paused")


@pytest.mark.parametrize("how", ["EJECT France", "REPLACE France WITH COMPUTER"])
def test_a_game_whose_last_person_has_gone_is_paused_and_falls_quiet(club, how):
    game = club.new_game(players=all_but("FRANCE"), early="on")
    shell(game, how)
    game.pass_deadline()
    assert (game.phase, game.state) == ("S1901M", "paused")
    assert club.wait(days=100) == []


@pytest.mark.slow
def test_computers_alone_play_only_so_long_unless_the_gm_resumes(club, monkeypatch):
    monkeypatch.setattr("albion.judge.clock.silence.MOST_MOVES_ALONE", 2)
    game = club.new_game(players=all_but(), early="on")
    for phase in ("S1902M", "S1903M"):
        for _ in range(3):
            club.wait(seconds=1)
        assert (game.phase, game.state) == (phase, "paused")
        assert "Only the computer has units" in game.gm.last
        shell(game, "RESUME")


def test_computers_alone_play_to_the_last_year(club, monkeypatch):
    monkeypatch.setattr("albion.judge.clock.silence.MOST_MOVES_ALONE", 1)
    game = club.new_game(players=all_but(), early="on", last_year="1901")
    club.wait(seconds=1)
    assert game.state == "finished"
