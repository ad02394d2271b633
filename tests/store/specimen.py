"""A small database with a little of everything, as this release stores it.

    python -m tests.store.specimen

writes that of the current schema into tests/store/databases. Once a release is out, its files are
never written again: they stand for the databases of the people who run it.
"""

import gzip
import json
import shutil
import tempfile
from pathlib import Path

from sqlalchemy import select

from albion.judge.commands.shell import as_gm
from albion.judge.inbound import intake
from albion.store import schema
from albion.store.tables import inbox, metadata
from albion.store.upkeep.backups import back_up_into
from tests.club import Club, Table
from tests.commands import albion
from tests.judge.positions import ATTACK, DEFENCE, FRONT, position

FOLDER = Path(__file__).with_name("databases")
VARIANTS = ("abstraction", "cold-war", "diplomyopia", "multi-commander")


def play_a_little_of_everything(club):
    """Leaves a retreat open, one mail held, one unread, and a receipt with a map unsent."""
    done = club.new_game("done", position=position(**FRONT), grace="0s")
    done.play(france="A Par-Pic")
    done.gm.confirm("END GAME")
    for variant in VARIANTS:
        seats = {"FRANCE": "France", "GERMANY": "Germany"}
        club.new_game(variant, variant, players=Only(seats | {"USA": "France"}))
        as_gm(club.installation, variant, ["PROCESS"])
    club.wait(seconds=1)

    _begin_a_league(club)
    _seat_the_computer(club)

    game = club.new_game("front", position=position(**FRONT), grace="0s")
    game.france.confirm("SET PASSWORD swordfish")
    game.france.send("PRESS TO Germany\nPeace in our time?\nEND PRESS")
    game.germany.send("PRESS TO ALL\nNever.\nEND PRESS")
    game.play(france=ATTACK, germany=DEFENCE)
    assert "CONFIRM" in game.germany.write("GAME front\nA Bur-Ruh")
    for text, read in (("MAP", True), ("PRESS TO Germany\nSorry.\nEND PRESS", False)):
        arrival = intake.Arrival(game.france.reply(text), "pipe", club.now)
        intake.take(club.installation, arrival)
        if read:
            intake.read(club.installation, arrival.mail)
    return game


def _begin_a_league(club):
    """Leaves a board scored, a score corrected, and a round to start."""
    players = [f"--player={name} <{name}@example.org>" for name in ("ada", "ben")]
    albion(
        club,
        "league",
        "new",
        "cup",
        "--director=dee@example.org",
        "--variant=france-austria",
        *players,
    )
    albion(club, "league", "start", "cup")
    albion(club, "gm", "cup-1a", "DECLARE DRAW")
    albion(club, "league", "correct", "cup", "ada", "7", "--round=1", "--because=She was late.")


def _go_on_with_the_league(club):
    assert "cup-2a" in albion(club, "league", "start", "cup").stdout
    assert "2,ada,7.00,7.00,cup-1a" in albion(club, "league", "standings", "cup", "--csv").stdout


def _seat_the_computer(club):
    """Leaves its orders on file, and those of a stand-in still to be worked out."""
    players = {"AUSTRIA": "computer", "FRANCE": "ada"}
    club.new_game("duel", "france-austria", players=players, level="easy", move="60d")
    club.wait(seconds=1)
    assert as_gm(club.installation, "duel", ["SET missed computer"])[1]


def _go_on_with_the_computer(club):
    assert as_gm(club.installation, "duel", ["PROCESS"])[1]
    orders = Table(club, "duel").saved()["phases"][0]["orders"]
    assert (len(orders["AUSTRIA"]), len(orders["FRANCE"])) == (3, 3)


class Only(dict):
    """Players for these seats, and for no others."""

    def get(self, name, default=None):
        return super().get(name)


def play_on(club):
    """Finish what was left open."""
    sent = club.wait(seconds=1)
    assert any(mail.part("image/png") for mail in sent), "the unsent map"
    assert any("Sorry." in mail for mail in sent), "the unread press"
    with club.installation.database.reading() as connection:
        token = connection.scalar(select(inbox.c.token).where(inbox.c.state == "held"))
    game = Table(club, "front")
    game.germany.write(f"CONFIRM {token}")
    game.pass_deadline()
    assert "A RUH" in game.units("germany"), "the held retreat"
    assert not game.france.write("SIGNON Ffront swordfish\nA Bur-Bel").problems
    game.pass_deadline()
    assert "A BEL" in game.units("france")
    for variant in VARIANTS:
        assert as_gm(club.installation, variant, ["PROCESS"])[1]
    if "cup" in albion(club, "league", "list").stdout:  # Earlier schemas have none.
        _go_on_with_the_league(club)
        _go_on_with_the_computer(club)


def records(club, games):
    return {name: Table(club, name).saved() for name in games}


def everything(database):
    with database.reading() as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in metadata.sorted_tables
        }


def keep(club, name, games, **facts):
    """Write the club's database, a backup of it, and what must be found in both."""
    home, stem = club.config.home, FOLDER / name
    rows = {name: len(rows) for name, rows in everything(club.installation.database).items()}
    facts |= {"now": club.now.isoformat(), "rows": rows, "games": records(club, games)}
    back_up_into(club.installation.database, home / "backup")
    club.close()
    shutil.copyfile(home / "backup", f"{stem}.backup")
    for suffix, data in (
        ("sqlite", (home / "albion.sqlite").read_bytes()),
        ("json", json.dumps(facts).encode()),
    ):
        Path(f"{stem}.{suffix}.gz").write_bytes(gzip.compress(data, mtime=0))


def main():
    with tempfile.TemporaryDirectory() as home:
        club = Club(Path(home), "")
        play_a_little_of_everything(club)
        keep(club, schema.CURRENT, ("done", "front", "duel", *VARIANTS))


if __name__ == "__main__":
    main()
