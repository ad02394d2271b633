import csv

import pytest
from selectolax.lexbor import LexborHTMLParser

from albion.reports.league.standings import Result, Row, Standings, standings_csv
from tests.commands import albion
from tests.judge.leagues.organiser import DIRECTOR, Organiser

NAMES = ("Annika", "Bobbie", "Cydney", "Dovydas")


def published(club, *flags):
    assert albion(club, "publish", *flags).exit_code == 0
    folder = club.config.home / "archive"
    files = [folder / "index.html", *folder.glob("cup/*")]
    return {str(file.relative_to(folder)): file.read_text("utf-8-sig") for file in files}


@pytest.mark.slow
def test_the_archive_has_the_standings_and_no_address(club, cup):
    cup.do("ADD ann@example.org AS <i>Ann & co", "ADD eve@example.org", "REMOVE Dov", "START")
    cup.win("Ann")
    cup.do("CORRECT #1 ROUND 1 TO 90 BECAUSE <script>alert(1)</script>")

    files = published(club, "--league", "cup")

    page = LexborHTMLParser(files["cup/index.html"])
    assert page.css_first("th[scope=row]").text() == "<i>Ann & co"
    assert (page.css("script, i"), "Player 5" in page.text()) == ([], True)
    assert {"../cup-1a/index.html", "standings.csv"} < {a.attrs["href"] for a in page.css("a")}
    assert 'href="cup/index.html"' in files["index.html"]
    assert files["cup/standings.csv"] == cup.shell("standings", "--csv").stdout
    assert not any("@" in text for text in files.values())


def test_a_kept_archive_follows_a_league_though_no_game_has_changed(open_club):
    club = open_club(creators=(DIRECTOR,), trusted_server="mx.example.org", archive_folder="site")
    cup, site = Organiser(club).create("france-austria", "Annika Bobbie"), club.config.home / "site"
    assert "Annika" in (site / "cup/index.html").read_text()

    cup.do("REMOVE Annika")
    assert "Annika" not in (site / "cup/index.html").read_text()

    cup.do("SET listed=off")
    assert not (site / "cup").exists()
    assert "cup/" not in (site / "index.html").read_text()


def test_an_unlisted_league_is_published_only_by_name(club, cup):
    cup.do("SET listed=off")

    assert "cup/index.html" not in published(club)
    assert "cup/index.html" in published(club, "--league", "cup")


@pytest.mark.parametrize("words", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "a;=1", 'a;"=1', "＝1"])
def test_no_cell_of_the_csv_is_a_formula(words):
    row = Row(1, -5, words, (Result("played", "cup-1a", "France", 0, -5, words),))
    sheet = standings_csv(Standings("cup", "", "", 1, (row,), ()))

    cells = [*csv.reader(sheet.splitlines())][1]
    assert (cells[1].replace("'", ""), cells[2]) == (words, "-5.00")
    texts = [piece for cell in (cells[1], cells[-1]) for piece in cell.split(";")]
    assert not any(piece.lstrip(' "').startswith(tuple("=+-@＝")) for piece in texts)


class TestAnonymous:
    @staticmethod
    def play(club, options=""):
        cup = Organiser(club).create(f"france-austria rounds=2 gunboat {options}", " ".join(NAMES))
        cup.do("START")
        (other,) = {"1a", "1b"} - {cup.win("Annika")}
        cup.gm(other, "DECLARE DRAW")
        cup.do("CORRECT Bobbie ROUND 1 TO 7 BECAUSE Bobbie was late", "START")
        cup.win("Cydney", ("2a", "2b"))
        return cup

    @staticmethod
    def finish(cup):
        (other,) = {"2a", "2b"} - {cup.seat_of("Cydney", ("2a", "2b"))[0]}
        cup.gm(other, "DECLARE DRAW")
        return other

    @staticmethod
    def names_known_to(club, cup, name):
        asks = "STANDINGS cup\nSTANDINGS cup CSV\nLEAGUE cup\nLIST\nRATINGS"
        cup.write(name, asks)
        public = [*published(club).values(), cup.shell("standings").stdout]
        seen = " ".join([*public, *(mail.text for mail in club.person(name).mails)]).lower()
        return {one for one in NAMES if one.lower() in seen}

    def test_for_good_nobody_ever_learns_a_name_but_their_own(self, club):
        cup = self.play(club)
        assert self.names_known_to(club, cup, "Eve") == set()

        self.finish(cup)

        assert "anonymous for good" in cup.refused("UNMASK")
        assert "cannot be changed" in cup.refused("SET unmask=on")
        for name in NAMES:
            assert self.names_known_to(club, cup, name) == {name}
        assert all(name in cup.write(DIRECTOR, "STANDINGS cup") for name in NAMES)
        assert "Annika" not in cup.director.write("STANDINGS cup")

    def test_the_public_table_is_only_places_and_totals(self, club):
        sheet = self.play(club).shell("standings", "--csv").stdout.splitlines()

        assert sheet[0] == "place,name,total"
        assert [row.split(",")[1] for row in sheet[1:]] == [""] * 4

    @pytest.mark.slow
    def test_unmasking_waits_for_the_last_board_and_for_the_director(self, club):
        cup = self.play(club, "unmask=on")
        assert "until the last board" in cup.refused("UNMASK")
        last = self.finish(cup)
        assert self.names_known_to(club, cup, "Annika") == {"Annika"}

        cup.do("UNMASK")

        assert all(name in club.person("Annika").last for name in NAMES)
        assert self.names_known_to(club, cup, "Eve") == set(NAMES)
        assert "could not be anonymous" in cup.refused("SET rounds=3")
        cup.gm(last, "ROLLBACK")
        assert self.names_known_to(club, cup, "Fay") == set()

    def test_a_promise_is_not_withdrawn_and_a_director_does_not_play(self, club):
        cup = Organiser(club).create("anonymous=on", "Ann")

        assert "anonymous for good" in club.person("Ann").last
        assert "promise" in cup.refused("SET anonymous=off")
        assert "promise" in cup.refused("SET unmask=on")
        assert "cannot play" in cup.write(DIRECTOR, "JOIN cup").problems[0]
        assert "cannot play" in cup.refused("ADD DIRECTOR ann@example.org")

    def test_no_board_is_laid_open_and_nobody_plays_who_knows_the_seats(self, club):
        cup = Organiser(club).create("france-austria anonymous=on unmask=on", "Ann Bob")
        cup.do("ADD DIRECTOR dee@example.org", "START")
        assert "its director may name the players" in club.person("Ann").last
        assert "promised" in cup.write(DIRECTOR, "GAME cup-1a\nSET anonymous off").problems[0]

        cup.do("REMOVE Ann", "REMOVE DIRECTOR dee@example.org", "ADD STANDBY dee@example.org")
        assert "cannot play" in cup.refused("ADD DIRECTOR ann@example.org")
        cup.write("Bob", "RESIGN")
        assert {*cup.seats("1a").values()} == {"Ann", ""}

    def test_one_board_made_anonymous_takes_the_names_out_of_an_open_league(self, cup):
        cup.do("START")
        cup.gm("1a", "SET anonymous on")

        assert "Ann" not in cup.write("Eve", "STANDINGS cup\nLEAGUE cup")
