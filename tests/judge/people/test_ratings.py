import gzip
from contextlib import closing

import pytest
from openskill.models import BradleyTerryFull

from tests.club import Club
from tests.commands import albion
from tests.judge.people.tables import confirmed, everybody, finished, gm, move, ratings, small_game
from tests.judge.positions import position
from tests.store.specimen import FOLDER, Only

FOUR = ("ann", "bob", "cat", "dan")


def test_a_draw_ranks_by_centres_and_a_tie_for_second_beats_fourth(club):
    finished(club, "one", FOUR)

    model = BradleyTerryFull()
    teams = model.rate([[model.rating()] for _ in FOUR], ranks=[1, 2, 2, 4])
    rated = ratings(club)
    assert [*rated.values()] == [round(1000 + 20 * (r.mu - 3 * r.sigma)) for (r,) in teams]
    assert rated["ann"] > rated["bob"] == rated["cat"] > rated["dan"]


def test_all_lose_alike_to_a_solo_and_an_ending_that_is_taken_back_counts_for_nothing(club):
    game = finished(club, "one", FOUR, "DECLARE WINNER Russia")
    rated = ratings(club)
    assert rated["dan"] > rated["ann"] == rated["bob"] == rated["cat"]

    gm(game, "ROLLBACK")
    assert ratings(club) == {}
    gm(game, "END GAME")
    assert ratings(club) == {}
    gm(game, "ROLLBACK", "DECLARE WINNER France")
    assert ratings(club) == rated | {"ann": rated["dan"], "dan": rated["ann"]}


@pytest.mark.slow
def test_a_power_counts_for_whoever_played_most_of_it_and_a_deserter_comes_last(club):
    game = small_game(club, people=FOUR, level="easy")
    move(game, *FOUR)
    game.ann.confirm("RESIGN")
    gm(game, "ADD France eve@example.org", "REPLACE Italy WITH COMPUTER")
    while game.phase != "S1902M":
        gm(game, "PROCESS")
    gm(game, "REPLACE Russia WITH fay@example.org", "PROCESS")
    gm(game, "DECLARE DRAW")

    rated = ratings(club)
    assert sorted(rated) == ["ann", "bob", "dan", "eve"]
    assert rated["eve"] > rated["dan"] > rated["ann"]


def test_two_player_games_have_a_ladder_of_their_own_and_a_tie_helps_the_weaker(club):
    def duel(name, ending):
        players = {"FRANCE": "ann", "GERMANY": "bob"}
        start = position(france="A PAR", germany="A BER")
        gm(club.new_game(name, position=start, players=Only(players)), "PROCESS", ending)
        rated = ratings(club, "two-player games")
        return rated["ann"] - rated["bob"]

    assert duel("one", "DECLARE WINNER France") > duel("two", "DECLARE DRAW") > 0
    assert ratings(club) == {}


def test_the_public_list_has_no_address_and_no_trace_of_an_anonymous_or_running_game(club):
    game = finished(club, "open", FOUR[:3])
    confirmed(game, "ann", "SET NICKNAME Ann Lee")
    before = club.person("stranger").write("RATINGS")
    assert "Ann Lee" in before
    assert "@" not in before
    assert "(you)" in game.bob.write("ratings")

    public = albion(club, "people", "--public").stdout
    secret = small_game(club, "secret", FOUR[::-1], anonymous="on")
    move(secret, "bob")
    move(small_game(club, "running"), "bob")
    gm(secret, "DECLARE DRAW")

    assert albion(club, "people", "--public").stdout == public
    assert "Rating in anonymous games of three or more" in game.ann.write("MY RECORD")


@pytest.mark.slow
def test_a_nickname_is_one_persons_and_needs_more_than_a_from(club):
    game = finished(club, "one", FOUR[:3])
    assert "CONFIRM" in game.ann.write("SET NICKNAME Forged")
    assert everybody(club)["ann"]["nickname"] == ""
    confirmed(game, "ann", "SET NICKNAME Ann")
    assert "Somebody else has that" in confirmed(game, "bob", "set nickname ANN")
    assert "up to 30 letters" in game.bob.send("SET NICKNAME ann@example.org")
    assert "Spam" not in club.person("stranger").write("SET NICKNAME Spam")
    confirmed(game, "ann", "NO NICKNAME")
    assert everybody(club)["ann"]["nickname"] == ""


@pytest.mark.slow
def test_a_releases_moves_are_its_players_but_neither_on_time_nor_missed(tmp_path, maps_on_demand):
    (tmp_path / "albion.sqlite").write_bytes(
        gzip.decompress((FOLDER / "0001.sqlite.gz").read_bytes())
    )
    with closing(Club(tmp_path, "")) as club:
        assert {one["reliability"] for one in everybody(club).values()} == {None}
        assert albion(club, "gm", "front", "DECLARE WINNER France").exit_code == 0
        rated = ratings(club, "two-player games")
    assert rated["france"] > rated["germany"]
