import re
from pathlib import Path

import pytest

from albion.judge.commands.registry import commands
from albion.judge.leagues import terms
from albion.reading.commands.league_requests import Directing
from albion.reading.commands.parse import read_command
from tests.club import JUDGE, compose
from tests.commands import albion
from tests.judge.leagues.organiser import DIRECTOR, Organiser
from tests.markers import slow_but


def test_the_directors_guide_is_carried_out_and_has_every_setting(club):
    guide, cup = (Path(__file__).parents[3] / "docs/director.md").read_text(), Organiser(club)
    first, *later = re.findall(r"^```text\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    more = "".join(f"LEAGUE spring ADD {n}@example.org\n" for n in range(6))

    for text in (first + more, *later):
        assert not cup.write(DIRECTOR, text).problems
    table = guide.partition("After `LEAGUE spring`")[2].partition("\n\n")[0]
    asked = [read_command(f"LEAGUE spring {one}") for one in re.findall(r"^. `(.*?)`", table, re.M)]
    assert all(request.parts is not None for request in asked)
    assert {type(one) for one in asked} == {k for k in commands() if issubclass(k, Directing)}
    assert all(f"| `{name}`" in guide for name in terms.OWN)


class TestProof:
    def test_only_those_who_may_create_games_may_create_a_league(self, club):
        reply = Organiser(club).write("Eve", "CREATE LEAGUE cup")

        assert "may not create leagues" in reply.problems[0]
        assert "no leagues" in albion(club, "league", "list").stdout

    def test_a_forged_from_draws_one_question_and_nothing_else(self, club, cup):
        cup.do("START")
        before = cup.shell("show").stdout

        for who, line in (
            (DIRECTOR, "LEAGUE cup ADD victim@example.net"),
            (DIRECTOR, "LEAGUE cup ADD DIRECTOR victim@example.net"),
            (DIRECTOR, "LEAGUE cup REMOVE Ann"),
            (DIRECTOR, "LEAGUE cup CORRECT Ann ROUND 1 TO 99 BECAUSE I say so"),
            (DIRECTOR, "LEAGUE cup START ROUND 2"),
            (DIRECTOR, "LEAGUE cup END"),
            (DIRECTOR, "CREATE LEAGUE other"),
            ("ann@example.org", "LEAVE LEAGUE cup"),
            ("ann@example.org", "JOIN cup AS Fool"),
            ("eve@example.org", "JOIN LEAGUE cup AS Fool"),
        ):
            (question,) = club.deliver(compose(who, JUDGE, line))
            assert (question.to, "CONFIRM" in question) == (who, True)
            # A stranger is not sent back what was written in their name.
            assert (line in question) == (who != "eve@example.org")
        assert "JOIN LEAGUE cup" in question
        assert cup.shell("show").stdout == before

    def test_a_gms_key_is_not_enough_but_with_the_password_it_is(self, cup):
        cup.do("START")
        board = next(mail for mail in cup.director.mails if "[cup-1a]" in mail.subject)
        cup.gm("1a", "SET PASSWORD quince")
        line = "LEAGUE cup CORRECT Ann ROUND 1 TO {} BECAUSE of a bonus"

        question = cup.director.send(line.format(5), to=board)
        assert cup.totals["Ann"] == 0
        cup.director.send("CONFIRM", to=question)
        assert cup.totals["Ann"] == 5
        cup.director.send("PASSWORD quince\n" + line.format(6), to=board)
        assert cup.totals["Ann"] == 6

    def test_an_entrant_cannot_direct(self, cup):
        for line in ("REMOVE Bob", "STATUS", "START"):
            assert "only for a director" in cup.write("Ann", f"LEAGUE cup {line}").problems[0]

    def test_a_mail_confirmed_late_does_not_undo_a_later_one(self, club, cup):
        question = club.person("Ann").write("LEAVE LEAGUE cup")
        cup.write("Ann", "JOIN cup AS Annie")

        assert "A later mail has settled" in club.person("Ann").send("CONFIRM", to=question)
        assert "Annie" in cup.totals

    def test_a_director_named_from_the_shell_sees_what_they_confirm(self, club, cup):
        cup.shell("add", "--director", "second@example.org")

        assert "LEAGUE cup REMOVE Ann" in club.person("second").write("LEAGUE cup REMOVE Ann")


class TestReading:
    def test_talk_is_no_command(self, club, cup):
        game = club.new_game(players={"FRANCE": "Ann"})
        before = cup.shell("show").stdout

        for talk in (
            "Standings are tight this year",
            "Standings matter",
            "League tables",
            "League cup start is delayed",
            "League cup end is near.",
            "League cup remove Bob",
            "Tournament play suits me",
            "Leave league play to the others",
            "Join cup holders if you can",
            "Standby cup tie tomorrow",
            "Create league spirit.",
            "Standby for news as it comes",
            "Standby demo as I said",
            "Standings for now are tight",
            "Join the major league as soon as you can",
        ):
            receipt = game.ann.send(f"A Par-Bur\n\n{talk}")
            assert (receipt.problems, "Taken as remarks" in receipt) == ([], True), talk
        assert game.orders("France") == ["A PAR - BUR"]
        assert cup.shell("show").stdout == before

    def test_a_standby_may_have_any_name_and_ask_for_the_standings(self, cup):
        reply = cup.write("Eve", "STANDBY cup AS Eve To\nStandings for cup please")

        assert "a standby in the league cup, as Eve To." in reply
        assert "waiting for round 1" in reply

    def test_in_reply_to_press_it_is_press(self, game):
        game.france.send("PRESS TO Italy\nShall we ally?\nEND PRESS")
        game.italy.send("LEAGUE OF NATIONS", to=game.italy.last)

        assert "LEAGUE OF NATIONS" in game.france.last

    @pytest.mark.parametrize(
        "line",
        [
            "join league cup as Eve Lee",
            "Join cup as Eve To.",
            "JOIN LEAGUE cup AS Eve To",
            "Join the cup league as Eve To",
            "TOURNAMENT cup JOIN AS Eve To, please",
        ],
    )
    def test_ways_to_join(self, cup, line):
        assert f"in the league cup, as {re.search(r'Eve [A-Z][a-z]+', line)[0]}." in cup.write(
            "Eve", line
        )

    def test_a_wish_gets_the_line_to_send(self, club, cup):
        assert '"JOIN cup"' in club.person("Eve").write("Can I join cup?")
        assert "cup: france-austria, 4 players" in club.person("Eve").write("LIST")

    def test_a_game_may_still_be_called_league(self, cup):
        assert "league is created" in cup.write(DIRECTOR, "CREATE league standard gunboat")
        assert "You would like France" in cup.write("Eve", "JOIN league France")
        assert "in the league cup" in cup.write("Fay", "JOIN LEAGUE cup")
        assert "already a league" in cup.write(DIRECTOR, "CREATE cup").problems[0]

    def test_a_wrapped_command_is_read_whole(self, cup):
        cup.do("START")
        cup.do(
            "APART ann@example.org, bob@example.org,\ncyd@example.org",
            "CORRECT ann@example.org ROUND 1 TO 3 BECAUSE the orders that she\nsent were lost",
            "CORRECT Bob ROUND 1 TO 4\nBECAUSE so were his\nThanks",
        )

        shown = " ".join(cup.shell("show").stdout.split())
        assert "Kept apart: Ann, Bob and Cyd." in shown
        assert "the orders that she sent were lost" in shown
        assert "because so were his Ann" in shown

    def test_a_director_with_no_seat_is_told_of_a_mail_that_is_too_much(self, cup):
        assert "at most 100 commands" in cup.write(DIRECTOR, "LEAGUE cup APART Ann, Bob\n" * 101)

    def test_a_command_in_the_subject(self, club, cup):
        assert "Ann" in club.person("Eve").write("", subject="STANDINGS cup")
        assert read_command("STANDBY FOR vienna").name == "vienna"

    def test_a_refusal_says_why_and_changes_nothing(self, cup):
        before = cup.shell("show").stdout

        for words, why in (
            ("STRAT", "HELP LEAGUE"),
            ("CORRECT Ann 5", "Write it like this: LEAGUE spring CORRECT Ann ROUND 1 TO"),
            ("CORRECT Ann ROUND 1 TO 5 BECAUSE x", "Round 1 has not been started"),
            ("SET rounds=0", "from 1 to 50"),
            ("SET rouds=3", "A league also has rounds"),
            ("SET move=soon", "move"),
            ("SET scoring=best", "The systems are"),
            ("SET variant=../standard", "There is no variant"),
            ("SET unmask=on", "anonymous=on"),
            ("ADD eve@example.org AS eve@example.org", "has no @"),
            (f"ADD {JUDGE}", "the judge's own address"),
            ("APART Ann", "two people"),
            ("REMOVE Zed", "is nobody in cup"),
            (f"REMOVE DIRECTOR {DIRECTOR}", "needs a director"),
            ("START ROUND 2", "The next round is round 1"),
            ("UNMASK", "have names already"),
        ):
            assert why in cup.refused(words)
        assert cup.shell("show").stdout == before


@pytest.mark.slow
class TestEntries:
    def test_one_person_has_one_entry_whichever_address_writes(self, club, cup):
        cup.do("ADD eve.lee@gmail.com AS Eve", "ADD fay@example.org AS Fay", "START")
        club.person("Ann").confirm("ADD ADDRESS ann.work@example.org")
        work = club.person("ann.work@example.org")
        work.send("CONFIRM")

        cup.write(work.address, "JOIN cup AS Annie")
        cup.do("ADD EveLee+cup@googlemail.com AS Evie")

        assert sorted(cup.totals) == ["Annie", "Bob", "Cyd", "Dov", "Evie", "Fay"]
        assert "You have left" in cup.write(work.address, "LEAVE LEAGUE cup")

    def test_the_league_follows_a_seat_to_a_new_address(self, club, cup):
        cup.do("START")
        board, power = cup.seat_of("Ann")
        club.person("Ann").confirm("SET ADDRESS moved@example.org")
        club.person("moved").send("CONFIRM")

        cup.gm(board, f"DECLARE WINNER {power}")
        cup.do("START ROUND 2")

        assert cup.totals["Ann"] == 100
        assert cup.seat_of("Moved", ("2a", "2b"))

    def test_someone_removed_cannot_join_again(self, club, cup):
        cup.do("REMOVE Ann")

        assert "taken you out" in club.person("Ann").last
        assert "must ADD you" in cup.write("Ann", "JOIN cup").problems[0]

    def test_closed_unlisted_and_choosy_leagues(self, cup):
        for setting, why in (
            ("min_moves=5", "director can still add"),
            ("entry closed", "closed to entries"),
            ("listed=off", "no league called"),
        ):
            cup.do(f"SET {setting}")
            assert why in cup.write("Eve", "JOIN LEAGUE cup").problems[0]
        assert "cup" not in cup.write("Eve", "LIST")

    def test_two_of_one_name_are_told_apart(self, cup):
        cup.write("Eve", "JOIN cup AS ann")

        assert {"Ann (#1)", "ann (#5)"} < cup.totals.keys()
        assert "could be #1" in cup.refused("REMOVE Ann")
        cup.do("REMOVE #5")

    def test_the_director_is_told_when_people_cannot_be_kept_apart(self, cup):
        assert "There is no way to seat round 1 on 2 boards" in cup.do("APART Ann, Bob and Cyd")
        assert "The trouble is among Ann, Bob and Cyd" in cup.refused("START")
        assert cup.boards == []

        cup.do("TOGETHER Ann, Bob", "START")
        assert cup.seat_of("Ann")[0] == cup.seat_of("Bob")[0]

    def test_a_round_that_becomes_impossible_after_it_is_called_is_not_started(self, cup):
        cup.do("START", "APART Ann, Bob, Cyd")

        assert "Round 1 has not started. There is no way" in cup.director.last
        assert cup.boards == []

    def test_a_vacant_seat_goes_to_a_standby_who_is_not_kept_from_the_board(self, cup):
        cup.do("START")
        board, power = cup.seat_of("Ann")
        (other,) = {*cup.seats(board).values()} - {"Ann"}
        cup.write("Sam", "STANDBY cup AS Sam")
        cup.write("Tom", "STANDBY LEAGUE cup")
        cup.do(f"APART Sam, {other}")

        assert "fills its own seats" in cup.write("Sam", f"JOIN cup-{board}").problems[0]
        cup.gm(board, f"EJECT {power}")
        assert cup.seats(board)[power] == "Tom"

    @pytest.mark.parametrize(
        "variant",
        slow_but("standard", ["standard", "six-players", "multi-commander-3", "diplomyopia"]),
    )
    def test_the_computer_takes_spare_seats(self, club, variant):
        cup = Organiser(club).create(variant, "Ann Bob")

        assert "the computer" in cup.shell("start").stdout
        cup.gm("1a", "END GAME")
        assert min(cup.totals.values()) > 0


def test_an_entry_in_a_reply_to_press_gives_no_name_away(club, cup):
    game = club.new_game(anonymous="on")
    game.germany.send("PRESS TO France\nWho are you?\nEND PRESS")
    press = game.france.last
    game.germany.unread()
    entries = ("JOIN NEXT", "OBSERVE demo", "JOIN cup", "STANDINGS cup")

    for line in (*entries, "JOIN cpu AS Jean Roy", "JOIN cup AS Jean Roy"):
        question = game.france.send(line, to=press)
        assert "is held" in question
    assert game.germany.unread() == []
    assert "Jean Roy" not in cup.shell("show").stdout
    game.france.send("ORDERS", to=question)
    assert "Send it again, in reply to this mail" in game.france.last
    game.france.confirm("JOIN cup AS Jean Roy")
    assert "Jean Roy" in cup.shell("show").stdout

    game.france.send("JOIN ME AS ALLY", to=press)
    assert ["JOIN ME AS ALLY" in mail for mail in game.germany.unread()] == [True]
