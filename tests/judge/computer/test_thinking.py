import io
import json
import threading
from contextlib import closing
from datetime import timedelta

import pytest

from albion.judge.inbound import intake
from albion.judge.thinking import process
from albion.judge.thinking.planner import LEASE, Planner
from albion.judge.thinking.question import Failed
from albion.judge.upkeep.health import examine, problems
from albion.service.run import Service
from albion.store import leases
from albion.store.database import Database
from albion.store.tables import plans
from albion.store.upkeep.backups import back_up, restore
from tests.judge.computer.seats import FRENCH_MOVES, ITALY, all_but, played, shell
from tests.servers import wait_until
from tests.store.specimen import Only


class Killed(BaseException):
    pass


def raising(error):
    def meanwhile(question):
        raise error

    return meanwhile


def once(mind, action):
    def meanwhile(question):
        mind.meanwhile = lambda question: None
        action()

    mind.meanwhile = meanwhile


def test_it_is_asked_the_same_whatever_others_have_sent(club, mind):
    game = club.new_game(variant="diplomyopia", players=ITALY)
    mind.meanwhile = raising(Killed)
    for mail in ("STATUS", "A Vie-Tyr\nPRESS TO ALL\nVenice is mine.\nEND PRESS"):
        game.austria.send(mail)
        with pytest.raises(Killed):
            club.wait(seconds=1)

    first, second = mind.questions
    assert first == second
    assert {unit.power for unit in first.position.units.values()} == {"ITALY"}


def test_each_seat_of_each_game_has_its_own_seed_from_a_secret(club, mind):
    games = [club.new_game(name, players=all_but("FRANCE")) for name in ("one", "two")]
    games[0].france.send("STATUS")
    club.wait(seconds=1)

    assert len({question.seed for question in mind.questions}) == 12
    secret = games[0].look(lambda game: game.progress.seed)
    told = shell(games[0], "STATUS", "LOG") + json.dumps(games[0].saved())
    assert len(secret) == 32
    assert secret not in told + "".join(mail.text for mail in club.sent)


def test_a_commander_is_played_from_its_own_view_and_stays_a_secret(club, mind):
    seats = Only({"FRANCE": "France", "FRANCE 1": "France", "ITALY": "computer"})
    game = club.new_game(variant="multi-commander", players=seats)
    assert "The computer plays Italy." in game.france.last
    club.wait(seconds=1)

    assert sorted(len(question.position.units) for question in mind.questions) == [0, 1, 1, 1]
    assert len(game.orders("italy")) == 3
    shell(game, "PROCESS")
    assert "Italy 1" in game.gm.last
    assert not any("Italy 1" in mail for mail in game.france.mails)


def test_orders_for_a_seat_that_was_taken_back_meanwhile_are_dropped(club, mind):
    game = club.new_game(players=ITALY)
    once(mind, lambda: shell(game, "REPLACE Italy WITH bob@example.org"))
    club.wait(seconds=1)
    assert (len(mind.questions), game.orders("italy")) == (1, [])


def test_it_thinks_again_about_a_position_that_was_corrected_meanwhile(club, mind):
    game = club.new_game(players=ITALY)
    once(mind, lambda: shell(game, "CORRECT MOVE A Rom TO Tus"))
    club.wait(seconds=1)
    assert [order[:5] for order in game.orders("italy")] == ["A TUS", "A VEN", "F NAP"]


def test_a_rollback_drops_its_thinking_and_keeps_its_earlier_orders(club, mind):
    game = club.new_game(players=ITALY)
    club.wait(seconds=1)
    spring = game.orders("italy")
    once(mind, lambda: shell(game, "ROLLBACK"))
    game.play(france=FRENCH_MOVES)
    assert (game.phase, game.orders("italy"), len(mind.questions)) == ("S1901M", spring, 2)


def test_a_worker_that_dies_in_thought_loses_nothing_and_one_that_lives_is_left_to_it(
    club, mind, monkeypatch
):
    game = club.new_game(players=ITALY)
    mind.meanwhile = raising(Killed)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(leases, "me", lambda: "elsewhere 1 1")
        club.wait(seconds=1)
    mind.meanwhile = lambda question: None

    club.wait(seconds=1)
    assert game.orders("italy") == []
    club.wait(seconds=LEASE.total_seconds())
    assert len(game.orders("italy")) == 3
    assert mind.questions[0] == mind.questions[1]


def test_a_worker_that_outlasts_its_lease_files_nothing_more(club, mind):
    game = club.new_game(players=ITALY)
    once(mind, Planner(club.installation).plan_one)
    club.wait(seconds=1)
    assert len(mind.questions) == 2
    assert game.look(lambda game: len(game.file.sent_by(game.players[4]))) == 1


def test_thinking_that_keeps_failing_is_given_up_and_the_game_goes_on(club, mind, caplog):
    game = club.new_game(players=all_but("FRANCE"))
    mind.meanwhile = raising(KeyError("A " + "ROM"))

    (notice,) = club.wait(seconds=1)

    assert (notice.to, "could not order" in notice.subject) == ("gm@example.org", True)
    assert [one.level for one in mind.questions] == ["normal", "normal", "easy"] * 6
    assert "A ROM" not in caplog.text
    assert [*problems(examine(club.installation), timedelta(minutes=15))] == [
        "The computer has failed to order in demo. The log says where."
    ]
    mind.meanwhile = lambda question: None
    game.play(france=FRENCH_MOVES)
    assert (played(game, "S1901M", "ITALY"), len(game.orders("italy"))) == ([], 3)


def test_a_backup_keeps_the_plans_and_frees_their_leases(club, mind, tmp_path):
    club.new_game(players=ITALY)
    mind.meanwhile = raising(Killed)
    with pytest.raises(Killed):
        club.wait(seconds=1)
    back_up(club.installation.database, backup := io.BytesIO())

    with closing(Database(f"sqlite:///{tmp_path}/restored")) as database:
        restore(database, io.BytesIO(backup.getvalue()))
        with database.reading() as connection:
            (plan,) = connection.execute(plans.select())
    assert (plan.seat, plan.worker) == ("ITALY", None)


@pytest.mark.slow
def test_mail_is_answered_and_other_games_are_run_while_it_thinks(club, mind):
    game = club.new_game(players=ITALY)
    other = club.new_game("other", players={"FRANCE": "Marie"}, move="1h")
    other.marie.send("A Par-Bur")
    thinking, release = threading.Event(), threading.Event()
    once(mind, lambda: (thinking.set(), release.wait(60)))
    service = Service(club.config, club.installation)
    service.start()
    try:
        assert thinking.wait(60)
        intake.take(
            club.installation, intake.Arrival(game.france.reply("A Par H"), "pipe", club.now)
        )
        club.now = other.deadline
        wait_until(lambda: game.orders("france") and other.phase == "F1901M", 60)
        release.set()
        wait_until(lambda: game.orders("italy"), 60)
    finally:
        release.set()
        service.stop()
    assert len(mind.questions) == 1


def test_its_process_is_started_again_after_it_hangs(club, mind, monkeypatch):
    game = club.new_game(players=ITALY, level="easy")
    club.wait(seconds=1)
    (question,) = mind.questions
    monkeypatch.undo()

    with closing(process.ThinkingProcess()) as child:
        with monkeypatch.context() as patch:
            patch.setattr(process, "_PROGRAM", "import time; time.sleep(60)")
            patch.setattr(process, "PATIENCE_SECONDS", 0.05)
            with pytest.raises(Failed, match="Its process ended"):
                child.ask(question)
        assert sorted(child.ask(question).splitlines()) == game.orders("italy")
