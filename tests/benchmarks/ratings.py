"""Working out everybody's rating, on a judge with a long past."""

from contextlib import closing
from random import Random

from sqlalchemy import select

from albion.judge.commands.shell import as_gm
from albion.judge.people.ratings import ladders
from albion.store.tables import attendance, games, phases
from tests.benchmarks.measure import cpu, written
from tests.club import Club
from tests.judge.positions import HOMES

GAMES, MOVES, PEOPLE = 1000, 20, 300


def run(folder):
    with closing(Club(folder, "")) as club:
        club.new_game()
        as_gm(club.installation, "demo", ["PROCESS", "DECLARE DRAW"])
        with club.installation.database.writing() as connection:
            _copy_the_game(connection)
        with club.installation.database.reading() as connection:
            seconds = cpu(ladders, connection)
    yield f"ratings: {GAMES:,} games of {MOVES} moves among {PEOPLE} people: {written(seconds)}"


def _copy_the_game(connection):
    game = connection.execute(select(games)).one()._asdict()
    last = connection.execute(select(phases).where(phases.c.id == game["phase_id"])).one()._asdict()
    for number in range(2, GAMES + 1):
        ids = range(100 * number, 100 * number + MOVES)
        connection.execute(games.insert(), game | {"id": number, "phase_id": ids[-1]})
        connection.execute(phases.insert(), [last | {"id": n, "game_id": number} for n in ids])
        seats = dict(zip(HOMES, Random(number).sample(range(PEOPLE), len(HOMES)), strict=True))
        rows = [
            {"phase_id": n, "seat": seat, "address": f"{who}@example.org"}
            for n in ids
            for seat, who in seats.items()
        ]
        connection.execute(attendance.insert().values(game_id=number, mark="on time"), rows)
