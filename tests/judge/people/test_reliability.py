from datetime import timedelta

import pytest

from albion.store.tables import metadata, outbox
from tests.commands import albion
from tests.judge.people.tables import (
    confirmed,
    everybody,
    gm,
    marks,
    move,
    ratings,
    restart_the_listener,
    small_game,
    to,
)


def test_moves_are_on_time_late_or_missed(club):
    game = small_game(club, grace="1d")
    game.ann.send("A Par H")
    club.now = game.deadline
    club.wait(seconds=1)
    game.bob.send("A Ber H")
    game.pass_deadline()

    assert [marks(club, who) for who in ("ann", "bob", "cat")] == [
        (1, 0, 0, 0),
        (0, 1, 0, 0),
        (0, 0, 1, 0),
    ]
    assert [one["reliability"] for one in everybody(club).values()] == [100, 50, 0]
    assert "Moves missed: Italy 1." in game.gm.send("STATUS")
    assert "Moves missed" not in game.ann.send("STATUS")
    assert "Moves late: 1 Moves missed: 0" in game.bob.write("MY RECORD")


@pytest.mark.slow
def test_the_computers_orders_do_not_hide_a_miss(club):
    move(small_game(club, missed="computer", level="easy"), "ann", "bob")
    assert marks(club, "cat") == (0, 0, 1, 0)


def test_a_move_that_is_played_again_is_marked_once(club):
    game = small_game(club)
    move(game, "ann")
    gm(game, "ROLLBACK")
    assert everybody(club) == {}
    move(game, "ann", "bob")
    assert (marks(club, "bob"), marks(club, "cat")) == ((1, 0, 0, 0), (0, 0, 1, 0))


@pytest.mark.parametrize("why", ["run early", "run in grace", "down", "back in grace", "unsent"])
def test_nobody_misses_a_move_by_the_doing_of_the_gm_or_the_judge(club, why):
    game = small_game(club, grace="1d", replace_after=1)
    game.ann.send("A Par H")
    if why == "unsent":
        with club.installation.database.writing() as connection:
            stuck = outbox.update().where(outbox.c.address != game.ann.address)
            connection.execute(stuck.values(state="queued", next_try=game.deadline))
        club.now = game.deadline
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("albion.cli.tick.send_queued", lambda *_: False)
            club.wait(seconds=1)
            game.pass_deadline()
    elif why == "run in grace":
        club.now = game.deadline
        club.wait(hours=2)
    elif why != "run early":
        club.now = game.deadline
        restart_the_listener(club, hours=30 if why == "down" else 2)
    if why.startswith("run"):
        gm(game, "PROCESS")
    elif why == "back in grace":
        game.bob.send("A Ber H")  # The server in front had kept it.
        game.pass_deadline()

    assert game.phase == "F1901M"
    assert marks(club, "bob") == marks(club, "cat") == (0, 0, 0, 0)
    assert marks(club, "ann") == (1, 0, 0, 0)
    assert "time is up: Germany 1, Italy 1." in game.gm.send("STATUS")


@pytest.mark.parametrize("run_by", ["tick", "process"])
def test_a_move_is_missed_however_late_the_judge_comes_to_run_it(club, run_by):
    game = small_game(club, grace="1h")
    game.ann.send("A Par H")
    club.now = game.deadline + timedelta(hours=9)
    club.wait(seconds=1) if run_by == "tick" else gm(game, "PROCESS")
    assert "Moves missed: Germany 1, Italy 1." in game.gm.send("STATUS")


def test_a_game_that_waits_for_ever_counts_those_whom_the_gm_gives_up_on(club):
    game = small_game(club, missed="wait")
    move(game, "ann")
    club.now += timedelta(days=9)
    gm(game, "EJECT Italy", "PROCESS")
    assert (marks(club, "bob"), marks(club, "cat")) == ((0, 0, 1, 0), (0, 0, 0, 1))


def test_to_resign_or_vanish_is_to_abandon_but_to_be_relieved_is_not(club):
    game = small_game(club, people=("ann", "bob", "cat", "dan"))
    move(game, "ann", "bob", "dan")
    game.ann.confirm("RESIGN")
    gm(game, "REPLACE Germany WITH eve@example.org", "DROP OUT Italy")

    assert [marks(club, who)[3] for who in ("ann", "bob", "cat", "dan")] == [1, 0, 1, 0]
    assert everybody(club)["ann"]["reliability"] == 16  # 1 in 1 + 5.


def test_misses_hand_a_seat_to_a_standby_and_then_to_the_computer(club):
    game = small_game(club, replace_after=2, level="easy")
    gm(game, "ADD STANDBY dan@example.org")
    move(game, "ann")
    assert "You have missed 1 move as Germany" in game.bob.last
    move(game, "ann")

    assert "You missed 2 moves, so Germany in demo has been given away" in game.bob.last
    status = game.gm.send("STATUS")
    assert "Germany: dan@example.org" in status
    assert "the computer plays: Italy" in status
    assert "Moves missed: none." in status
    assert marks(club, "bob") == marks(club, "cat") == (0, 0, 2, 1)

    gm(game, "ROLLBACK TO F1901M")
    assert marks(club, "bob") == (0, 0, 1, 0)


def test_a_gm_cannot_spoil_the_record_of_someone_who_never_took_up_the_seat(club):
    game = small_game(club, people=("ann", "bob", "cat", "dan"), replace_after=2, level="easy")
    for power, who in (("Germany", "eve"), ("Italy", "fay"), ("Russia", "gus")):
        gm(game, f"REPLACE {power} WITH {who}@example.org")
    assert "A player who misses 2 moves is replaced." in game.eve.mails[0]
    game.gus.send("Glad to play")
    move(game, "ann")
    assert "Moves missed: Germany 1, Italy 1, Russia 1." in game.gm.send("STATUS")
    game.fay.confirm("RESIGN")
    move(game, "ann", "gus")

    assert "Germany in demo has been given away" in game.eve.last
    assert marks(club, "eve") == marks(club, "fay") == (0, 0, 0, 0)
    assert marks(club, "gus") == (1, 0, 1, 0)


def test_someone_who_comes_back_and_plays_has_not_abandoned_the_game(club):
    game = small_game(club)
    move(game, "ann", "bob")
    gm(game, "EJECT Italy", "ADD Italy cat@example.org")
    assert marks(club, "cat") == (0, 0, 1, 1)
    move(game, "ann", "cat")
    gm(game, "DECLARE WINNER Italy")
    assert marks(club, "cat") == (1, 0, 1, 0)
    assert ratings(club)["cat"] > ratings(club)["ann"]


def test_erasure_reaches_every_gmail_spelling_from_the_one_that_is_listed(club):
    game = small_game(club, people=("ann.lee@gmail.com", "bob", "cat"))
    club.person("ann.lee@gmail.com").send("A Par H", sender="ann.lee+d@googlemail.com")
    move(game, "bob")
    (listed,) = everybody(club)["annlee"]["addresses"]

    assert "It no longer holds France in demo" in albion(club, "erase", listed).stdout

    with club.installation.database.reading() as connection:
        rows = [connection.execute(table.select()).all() for table in metadata.sorted_tables]
    stored = str([[*map(tuple, table)] for table in rows])
    assert "ann.lee" not in stored
    assert "annlee" not in stored


def test_a_gm_who_plays_in_fog_is_not_told_who_missed(club):
    game = small_game(club, people=("ann", "bob", "gm"), fog="on")
    move(game, "ann")
    assert "Moves missed" not in gm(game, "STATUS")
    assert "Waiting for" not in game.gm.write("MY GAMES")


def test_a_minimum_keeps_out_the_unreliable_and_lets_in_the_unknown(club):
    move(small_game(club), "ann", "bob")
    for name, limit in (("keen", "min_reliability=80%"), ("old", "min_moves=1")):
        albion(club, "new", name, "--gm", "gm@example.org", "--set", limit)
    cat, new = club.person("cat"), club.person("new")

    def join(person, name):
        return person.send("CONFIRM", to=person.write(f"JOIN {name}"))

    assert "reliability of 80% or more, and yours is 0%" in join(cat, "keen")
    assert "You have joined keen" in join(new, "keen")
    assert "have sent 1 move here, and you have sent 0" in join(new, "old")
    assert "You have joined old" in join(club.person("ann"), "old")


def test_one_record_follows_a_person_to_a_new_address_and_is_erased_under_both(club):
    game = small_game(club)
    move(game, "ann", "bob")
    confirmed(game, "cat", "SET NICKNAME Kit")
    confirmed(game, "cat", "SET ADDRESS kit@example.org")
    game.kit.send("CONFIRM")
    move(game, "ann", "bob")

    assert marks(club, "cat") == (0, 0, 2, 0)
    assert everybody(club)["cat"]["addresses"] == ["cat@example.org", "kit@example.org"]
    assert "Italy 2" in game.gm.send("STATUS")
    assert "Moves missed: 2" in to(game, "kit", "MY RECORD")
    assert "Moves missed" not in game.cat.write("MY RECORD")

    albion(club, "erase", "kit@example.org")
    assert [*everybody(club)] == ["ann", "bob"]
    assert "will call you Kit" in confirmed(game, "ann", "SET NICKNAME Kit")


@pytest.mark.slow
def test_practice_leaves_no_record(open_club):
    club = open_club(practice=("*",))
    ann = club.person("ann")
    ann.confirm("PRACTICE France easy")
    ann.send("READY")
    club.wait(seconds=1)
    assert any("Spring 1901 results" in mail.subject for mail in ann.mails)
    ann.confirm("RESIGN")
    assert everybody(club) == {}
