import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from albion.judge.commands.shell import as_person
from tests.club import Table
from tests.commands import albion
from tests.judge.people.tables import everybody, gm, move, restart_the_listener, small_game

ON = {"waiting_list_gm": "gm@example.org", "waiting_list_game": "france-austria level=easy"}


@pytest.fixture
def club(open_club):
    return open_club(**ON)


def queue(club):
    addresses = json.loads(albion(club, "people", "--json").stdout)["waiting"]
    return [address.partition("@")[0] for address in addresses]


def join(club, who, line="JOIN NEXT"):
    person = club.person(who)
    return person.send("CONFIRM", to=person.write(line))


def holders(game):
    return game.look(lambda g: sorted(s.address.partition("@")[0] for s in g.players if s.holder))


def test_the_list_is_off_until_the_operator_names_a_gm(open_club):
    assert "keeps no waiting list" in open_club().person("ann").write("JOIN NEXT")


def test_a_game_starts_when_enough_people_wait(club):
    assert "starts when 1 more player" in join(club, "ann")
    assert "already" in join(club, "ann", "join next game")
    assert "you are number 1" in club.person("ann").write("MY GAMES")

    assert "open-1 has begun" in join(club, "bob")

    game = Table(club, "open-1")
    assert (holders(game), queue(club)) == (["ann", "bob"], [])
    assert "Yet to answer" in game.gm.send("STATUS")


def test_a_forged_from_neither_enters_nor_removes_anybody(club):
    ann = club.person("ann")
    assert "CONFIRM" in ann.write("JOIN NEXT")
    assert queue(club) == []
    ann.send("CONFIRM")
    assert "CONFIRM" in ann.write("LEAVE NEXT")
    assert queue(club) == ["ann"]
    assert "You have left the waiting list" in ann.send("CONFIRM")
    assert queue(club) == []


def test_a_reply_in_the_thread_does_not_ask_for_another_game(club):
    join(club, "ann")
    bob = club.person("bob")
    receipt = bob.send("CONFIRM", to=bob.write("", subject="JOIN NEXT"))
    assert "has begun" in receipt
    assert not bob.send("Thanks!", to=receipt).problems


def test_a_game_called_next_can_still_be_joined(club):
    albion(club, "new", "next", "--gm", "gm@example.org")
    assert "You have joined next" in join(club, "ann", "JOIN next France")
    assert "You have joined next" in join(club, "bob")
    assert "on the waiting list" in join(club, "cat", "JOIN NEXT GAME")


def test_a_league_called_next_does_not_hide_the_list(club):
    assert albion(club, "league", "new", "next", "--director", "gm@example.org").exit_code == 0
    assert "on the waiting list" in join(club, "cat", "Join next game")


@pytest.mark.slow
def test_the_list_keeps_its_games_minimum_and_forgets_the_erased(open_club):
    club = open_club(**ON | {"waiting_list_game": "min_reliability=50"})
    move(small_game(club), "ann")
    assert "yours is 0%" in join(club, "bob")
    join(club, "ann")
    assert queue(club) == ["ann"]
    albion(club, "erase", "ann@example.org")
    assert queue(club) == []


def test_the_operator_is_told_what_is_wrong_with_the_next_game(open_club):
    wrong = ON | {"waiting_list_game": "mvoe=2d"}
    club = open_club(**wrong)
    assert "set up wrongly" in join(club, "ann")
    assert "Did you mean move?" in albion(club, "people", **wrong).stdout


def test_people_who_join_at_once_are_each_seated_once(club):
    def enter(number):
        return as_person(club.installation, f"p{number}@example.org", ["JOIN NEXT"])[1]

    with ThreadPoolExecutor(5) as pool:
        assert all(pool.map(enter, range(5)))

    seated = [who for name in ("open-1", "open-2") for who in holders(Table(club, name))]
    assert sorted(seated + queue(club)) == ["p0", "p1", "p2", "p3", "p4"]


def test_the_roll_call_takes_a_substitute_from_the_list_and_calls_them_too(club):
    for who in ("ann", "bob", "cat"):
        join(club, who)
    game = Table(club, "open-1")
    assert "You have answered the roll call" in game.ann.send("PRESENT")

    club.wait(days=2)

    assert "You did not answer the roll call" in game.bob.last
    assert (holders(game), queue(club)) == (["ann", "cat"], [])
    assert (game.deadline - club.now).days == 3
    assert "Roll call" in game.cat.last.subject
    club.wait(days=2)
    assert holders(game) == ["ann"]
    assert everybody(club) == {}


def test_any_proven_word_answers_the_roll_call_and_a_standby_has_the_silent_seat(club):
    game = small_game(club, people=("ann", "bob", "cat", "dan"), roll_call="1d")
    game.ann.send("Here I am")
    game.bob.write("PRESENT")  # Anybody could have sent this.
    gm(game, "ADD STANDBY eve@example.org", "ORDERS FOR Italy", "A Rom H")
    gm(game, "REPLACE Russia WITH fay@example.org")

    club.wait(days=1, hours=1)

    assert holders(game) == ["ann", "cat", "eve", "fay"]


@pytest.mark.slow
def test_a_judge_that_was_down_calls_the_roll_again(club):
    game = small_game(club, roll_call="1d")
    game.ann.send("PRESENT")
    restart_the_listener(club, days=5)
    assert (holders(game), game.phase) == (["ann", "bob", "cat"], "S1901M")
    game.bob.send("PRESENT")
    club.wait(days=1)
    assert holders(game) == ["ann", "bob"]


def test_the_gm_can_start_lengthen_and_end_a_roll_call_in_a_game_that_has_begun(club):
    game = small_game(club, move="9d")
    gm(game, "SET roll_call 1d")
    assert "You have answered" in game.ann.send("PRESENT")
    gm(game, "SET roll_call 3d")
    club.wait(days=2)
    assert "Yet to answer: Germany and Italy." in gm(game, "STATUS").replace("\n", " ")
    gm(game, "SET roll_call off")
    club.wait(days=2)
    assert holders(game) == ["ann", "bob", "cat"]


def test_nobody_is_replaced_when_nobody_answers(club):
    game = small_game(club, roll_call="1d")
    club.wait(days=1)
    assert holders(game) == ["ann", "bob", "cat"]
    assert "nobody is replaced" in game.gm.last
