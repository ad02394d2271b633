"""A league called cup, run by mail."""

import csv

from tests.club import Table
from tests.commands import albion

DIRECTOR = "director@example.org"
PASS = {"Authentication-Results": "mx.example.org; dmarc=pass header.from=example.org"}


class Organiser:
    def __init__(self, club):
        self.club = club
        self.director = club.person(DIRECTOR)

    def create(self, options, names=""):
        lines = [f"LEAGUE cup ADD {name.lower()}@example.org AS {name}" for name in names.split()]
        assert not self.write(
            DIRECTOR, "\n".join([f"CREATE LEAGUE cup {options}", *lines])
        ).problems
        return self

    def write(self, who, text):
        """A new mail that has passed DMARC."""
        return self.club.person(who).write(text, headers=PASS)

    def refused(self, words):
        (problem,) = self.write(DIRECTOR, f"LEAGUE cup {words}").problems
        return problem

    def do(self, *commands):
        reply = self.write(DIRECTOR, "\n".join(f"LEAGUE cup {words}" for words in commands))
        assert not reply.problems, reply
        return reply

    def gm(self, board, text):
        reply = self.write(DIRECTOR, f"GAME cup-{board}\n{text}")
        assert not reply.problems, reply

    def seats(self, board):
        """Each power's player now, by name."""
        seats = Table(self.club, f"cup-{board}").look(lambda game: game.players)
        return {seat.power: seat.address.partition("@")[0].title() for seat in seats}

    def seat_of(self, name, boards=("1a", "1b")):
        return next((b, p) for b in boards for p, who in self.seats(b).items() if who == name)

    def win(self, name, boards=("1a", "1b")):
        board, power = self.seat_of(name, boards)
        self.gm(board, f"DECLARE WINNER {power}")
        return board

    def shell(self, verb, *words):
        return albion(self.club, "league", verb, "cup", *words)

    @property
    def totals(self):
        sheet = self.shell("standings", "--csv", "--names").stdout.splitlines()
        return {row["name"]: float(row["total"]) for row in csv.DictReader(sheet)}

    @property
    def boards(self):
        return [word for word in albion(self.club, "games").stdout.split() if "cup-" in word]
