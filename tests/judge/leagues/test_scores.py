import threading

import pytest

from albion.judge.commands.shell import as_gm
from albion.judge.game import creation
from albion.judge.game.transaction import working
from albion.judge.leagues import rounds, standings
from albion.judge.leagues.duties import attend_to_leagues
from albion.judge.leagues.league import changing
from tests.club import Table
from tests.commands import albion
from tests.judge.leagues.organiser import DIRECTOR, Organiser
from tests.judge.positions import position
from tests.store.specimen import everything


def standings_mails(person):
    return [mail for mail in person.mails if "tandings" in mail.subject]


def test_a_board_is_scored_as_it_ends_and_all_are_told_when_the_round_does(club, cup):
    cup.do("START")
    first = cup.win("Ann")
    (other,) = {"1a", "1b"} - {first}
    waiting = club.person(next(iter(cup.seats(other).values())))

    assert cup.totals["Ann"] == 100
    assert (len(standings_mails(club.person("Ann"))), standings_mails(waiting)) == (1, [])
    assert f"Play goes on at cup-{other}" in cup.refused("START")
    cup.gm(other, "DECLARE DRAW")
    assert sorted(cup.totals.values()) == [0, 50, 50, 100]
    assert (len(standings_mails(club.person("Ann"))), len(standings_mails(waiting))) == (2, 1)


def test_a_rollback_scores_the_board_again_and_a_correction_stands(cup):
    cup.do("START")
    board = cup.win("Ann")
    (other,) = {*cup.seats(board).values()} - {"Ann"}
    cup.do(f"CORRECT {other} ROUND 1 TO -2.5 BECAUSE of rudeness")

    cup.gm(board, "ROLLBACK")
    assert (cup.totals["Ann"], cup.totals[other]) == (0, -2.5)
    cup.gm(board, "DECLARE DRAW")
    cup.gm(board, f"ROLLBACK\nDECLARE WINNER {cup.seat_of(other)[1]}")
    assert (cup.totals["Ann"], cup.totals[other]) == (0, -2.5)
    cup.do(f"RESTORE {other} ROUND 1")
    assert cup.totals[other] == 100
    assert "no correction" in cup.refused(f"RESTORE {other} ROUND 1")


def test_a_replaced_player_forfeits_and_the_replacement_scores_only_by_correction(club, cup):
    cup.do("START")
    cup.do("ADD STANDBY sam@example.org AS Sam")
    board, power = cup.seat_of("Ann")
    club.person("Ann").confirm("RESIGN")
    assert cup.win("Sam") == board

    assert (cup.totals["Ann"], "Sam" in cup.totals) == (0, False)
    assert "To play on, send JOIN cup" in club.person("Ann").last
    cup.do(f"CORRECT Sam ROUND 1 TO 40 BECAUSE he took over {power}", "START ROUND 2")
    assert cup.totals["Sam"] == 40
    assert "Ann" not in {*cup.seats("2a").values(), *cup.seats("2b").values()}


def test_a_vacant_seat_goes_to_a_standby_who_comes_later_and_its_player_may_enter_again(club, cup):
    cup.do("START")
    board, power = cup.seat_of("Ann")
    (rival,) = {*cup.seats(board).values()} - {"Ann"}
    cup.write("Ann", "RESIGN")
    cup.write("Ann", "JOIN cup")
    cup.do("ADD STANDBY tom@example.org AS Tom", f"APART Tom, {rival}")
    assert cup.seats(board)[power] == ""
    for line in (f"REPLACE {power} WITH tom@example.org", "ADD STANDBY tom@example.org"):
        assert "kept apart" in cup.write(DIRECTOR, f"GAME cup-{board}\n{line}").problems[0]

    cup.write("Sam", "STANDBY cup")
    assert cup.seats(board)[power] == "Sam"
    assert "a board of the league cup, scored by draw-size" in club.person("Sam").last
    cup.gm(board, "DECLARE DRAW")
    assert cup.totals["Ann"] == 0
    assert "(left)" not in cup.shell("show").stdout


def test_only_someone_who_asked_to_play_can_miss_a_move_unheard(club):
    cup = Organiser(club).create("france-austria", "Ann Cyd Dov")
    cup.write("Bob", "JOIN cup AS Bob")
    cup.do("APART Ann, Bob", "START")
    for name in ("Cyd", "Dov"):
        club.person(name).send({"FRANCE": "A Par H", "AUSTRIA": "A Vie H"}[cup.seat_of(name)[1]])
    Table(club, "cup-1a").pass_deadline()

    assert "Moves missed: 0" in cup.write("Ann", "MY RECORD")
    assert "Moves missed: 1" in cup.write("Bob", "MY RECORD")


def test_auto_that_is_set_between_rounds_starts_the_next(club):
    cup = Organiser(club).create("france-austria rounds=2", "Ann Bob")
    cup.do("START")
    cup.gm("1a", "DECLARE DRAW")
    cup.do("SET auto=on")

    assert sorted(cup.boards) == ["cup-1a", "cup-2a"]


@pytest.mark.slow
@pytest.mark.parametrize("walks_out", [False, True])
def test_an_eliminated_player_keeps_the_score_unless_they_walked_out_first(club, walks_out):
    cup = Organiser(club).create("scoring=c-diplo", "Ann Bob Cyd Dov Eve Fay Gus")
    cup.do("START")
    italy = cup.seats("1a")["ITALY"]
    if walks_out:
        cup.write(italy, "RESIGN")
    cup.gm("1a", "PROCESS")
    removals = [f"CORRECT REMOVE {unit}" for unit in ("A Rom", "A Ven", "F Nap")]
    owners = [f"CORRECT OWNER {centre} TO Austria" for centre in ("Rom", "Ven", "Nap")]
    cup.gm("1a", "\n".join(removals + owners))

    if not walks_out:
        assert "no more mail" in club.person(italy).send("UNSUBSCRIBE")
    cup.gm("1a", "DECLARE DRAW")
    assert cup.totals[italy] == (0 if walks_out else 1)


def test_with_auto_the_rounds_follow_each_other_to_final_standings(club):
    cup = Organiser(club).create("france-austria rounds=2 auto=on spare=bye bye=30", "Ann Bob Cyd")
    cup.do("START")
    cup.gm("1a", "DECLARE DRAW")
    cup.gm("2a", "DECLARE DRAW")

    assert sum(cup.totals.values()) == pytest.approx(260, abs=0.02)
    assert club.person("Ann").last.subject == "[cup] Final standings"
    assert "no round left" in cup.refused("START")
    assert "cannot be changed" in cup.refused("SET scoring=carnage")
    cup.do("CORRECT Ann ROUND 1 TO 1 BECAUSE x", "CORRECT Ann ROUND 2 TO 2 BECAUSE y")
    assert sum("changed a score" in mail for mail in club.person("Bob").mails) == 1


@pytest.mark.slow
def test_a_board_takes_another_name_if_a_game_has_its_own(club, cup):
    club.new_game("cup-1a", position=position(france="A PAR"))

    assert "cup-1a.2" in cup.shell("start").stdout


class TestOnceOnly:
    @staticmethod
    def call_a_round(club):
        with working(club.installation) as transaction, changing(transaction, 1) as league:
            rounds.call(league, None)

    @staticmethod
    def at_once(*jobs):
        errors, ready = [], threading.Barrier(len(jobs))

        def run(job):
            ready.wait()
            try:
                job()
            except Exception as error:
                errors.append(error)

        threads = [threading.Thread(target=run, args=[job]) for job in jobs]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert errors == []

    def test_several_workers_start_a_round_and_score_a_board_once(self, club, cup, caplog):
        workers = [lambda: attend_to_leagues(club.installation)] * 3
        self.call_a_round(club)
        self.at_once(*workers)
        assert cup.boards == ["cup-1a", "cup-1b"]

        endings = [
            lambda board=board: as_gm(club.installation, board, ["DECLARE DRAW"])
            for board in cup.boards
        ]
        self.at_once(*endings, *workers)
        self.at_once(*workers)
        club.wait(seconds=1)

        assert [*cup.totals.values()] == [50] * 4
        assert len(standings_mails(cup.director)) == 2
        assert sum("Round 1 has started" in mail for mail in cup.director.mails) == 1
        assert caplog.records == []

    def test_a_round_that_is_cut_short_leaves_nothing_and_is_started_later(
        self, club, cup, monkeypatch
    ):
        def die_at_the_second_board(game, start=creation.start):
            if game.name == "cup-1b":
                raise KeyboardInterrupt
            start(game)

        self.call_a_round(club)
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(creation, "start", die_at_the_second_board)
            attend_to_leagues(club.installation)
        assert cup.boards == []

        club.wait(seconds=1)
        assert cup.boards == ["cup-1a", "cup-1b"]
        assert sum("The game begins" in mail.subject for mail in club.person("Ann").mails) == 1

    def test_a_failure_in_scoring_holds_up_no_game_and_is_tried_again(self, club, cup, monkeypatch):
        cup.do("START")
        with monkeypatch.context() as patch:
            patch.setattr(standings, "send", None)
            board = cup.win("Ann")
            club.wait(minutes=11)

        assert (Table(club, f"cup-{board}").state, cup.totals["Ann"]) == ("finished", 0)
        assert sum("is held up" in mail.subject for mail in cup.director.mails) == 1
        club.wait(minutes=11)
        assert cup.totals["Ann"] == 100


class TestErasure:
    def test_it_reaches_the_league_and_moves_nobodys_place(self, club, cup, tmp_path):
        cup.do("ADD ann@example.org AS Zelda Quince", "APART Zelda, Bob", "START")
        cup.win("Ann")
        cup.do("CORRECT Zelda ROUND 1 TO 90 BECAUSE of her illness")
        cup.do("CORRECT Bob ROUND 1 TO 1 BECAUSE he helped Zelda Quince", "STATUS")

        assert "the league cup" in albion(club, "erase", "ann@example.org").stdout

        assert cup.totals["(erased)"] == 90
        shown = cup.shell("show").stdout
        assert not any(word in shown for word in ("Zelda", "ann@", "illness", "Kept apart"))
        tables = everything(club.installation.database)
        assert "ann@example.org" not in str(tables)
        assert "Zelda Quince" not in str(tables["outbox"] + tables["leagues"])

    def test_the_only_director_of_a_league_in_play_is_not_erased(self, club, cup):
        assert "only director of cup" in albion(club, "erase", DIRECTOR).stderr
        cup.do("END")
        assert albion(club, "erase", DIRECTOR).exit_code == 0
        assert "Directed by nobody" in cup.shell("show").stdout
