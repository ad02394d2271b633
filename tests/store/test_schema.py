import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from albion.store import schema
from albion.store.database import BadDatabase, Database
from albion.store.tables import metadata
from albion.store.upkeep import backups
from tests.club import Club
from tests.commands import albion
from tests.databases import fresh_database
from tests.faults.launcher import Process, World
from tests.store import busy_club
from tests.store.specimen import FOLDER, everything, play_on, records

SPECIMENS = sorted(file.stem for file in FOLDER.glob("*.backup"))
# It rebuilds a table that others refer to, which is the hard case on SQLite.
NEXT_MIGRATION = f"""
import sqlalchemy as sa
from alembic import op

revision = "9000"
down_revision = "{schema.CURRENT}"

def upgrade():
    rebuild = "always" if op.get_bind().dialect.name == "sqlite" else "never"
    with op.batch_alter_table("games", recreate=rebuild) as games:
        games.add_column(sa.Column("motto", sa.Text()))
"""


@pytest.fixture
def release_next(monkeypatch, tmp_path):
    def release(more=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "9000_mottoes.py").write_text(NEXT_MIGRATION + more)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)
        monkeypatch.setattr(schema, "CURRENT", "9000")

    return release


def has_mottoes(database):
    return "motto" in {column["name"] for column in inspect(database.engine).get_columns("games")}


def test_the_migrations_yield_exactly_the_tables(club):
    with club.installation.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        scripts = ScriptDirectory.from_config(schema.configuration(connection))
    assert scripts.get_heads() == [schema.CURRENT]


def test_an_upgrade_takes_a_backup_and_the_game_goes_on(club, game, release_next, tmp_path):
    game.france.send("A Par-Bur")
    before = everything(club.installation.database)
    release_next()

    assert "Upgrading the database" in albion(club, "games").stderr
    assert has_mottoes(club.installation.database)
    assert everything(club.installation.database) == before
    assert not albion(club, "games").stderr
    game.pass_deadline()
    assert "A BUR" in game.units("france")

    (backup,) = (club.config.home / "backups").iterdir()
    with fresh_database(tmp_path / "other") as url, closing(Database(url)) as other:
        with backup.open("rb") as stream:
            backups.restore(other, stream)
        assert has_mottoes(other)
        assert everything(other) == before


def test_an_upgrade_that_fails_changes_nothing(club, game, release_next):
    version = schema.CURRENT
    release_next('    op.execute("SELECT * FROM nowhere")\n')
    assert albion(club, "games").exit_code == 1
    assert not has_mottoes(club.installation.database)
    with club.installation.database.reading() as connection:
        assert schema.version(connection) == version


def test_there_is_no_upgrade_without_a_backup(club, game, release_next):
    (club.config.home / "backups").write_text("in the way")
    release_next()
    assert albion(club, "games").exit_code == 1
    assert not has_mottoes(club.installation.database)


@pytest.mark.parametrize("words", [["tick"], ["status"], ["deliver"], ["backup", "-"]])
def test_a_database_from_a_newer_release_is_refused_untouched(club, game, words):
    with club.installation.database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = everything(club.installation.database)
    result = albion(club, *words, stdin=game.france.reply("A Par-Bur"))
    assert result.exit_code == (75 if words == ["deliver"] else 1)
    assert "newer release" in result.stderr
    assert everything(club.installation.database) == before


def test_a_newer_sqlite_file_is_not_even_switched_to_another_journal(tmp_path):
    file = tmp_path / "newer.sqlite"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = file.read_bytes()
    with closing(Database(f"sqlite:///{file}")) as database, pytest.raises(BadDatabase):
        database.bring_up_to_date()
    assert file.read_bytes() == before


def test_a_file_that_is_no_database_is_named_as_such(club, tmp_path):
    (tmp_path / "notes").write_text("Not a database at all. " * 100)
    result = albion(club, "tick", database_url=f"sqlite:///{tmp_path / 'notes'}")
    assert (result.exit_code, "not a database" in result.stderr) == (1, True)


@pytest.mark.slow
def test_many_processes_may_create_the_database_at_once(tmp_path, database_url):
    settings, world = {"home": tmp_path / "home", "database_url": database_url}, World()
    starting = [Process(["tick"], settings, world, tmp_path / "log") for _ in range(6)]
    assert [process.wait() for process in starting] == [0] * 6, (tmp_path / "log").read_text()
    with closing(Database(database_url)) as database, database.reading() as connection:
        assert schema.version(connection) == schema.CURRENT


@pytest.mark.parametrize("version", SPECIMENS)
@pytest.mark.parametrize("kept_as", ["sqlite", "backup"])
def test_what_each_release_stored_opens_whole_and_plays_on(
    tmp_path, database_url, maps_on_demand, version, kept_as
):
    home = tmp_path / "home"
    home.mkdir(exist_ok=True)
    if kept_as == "sqlite":
        database_url = ""
        (home / "albion.sqlite").write_bytes(unpacked(f"{version}.sqlite.gz"))
    else:
        with (
            closing(Database(database_url)) as empty,
            (FOLDER / f"{version}.backup").open("rb") as file,
        ):
            backups.restore(empty, file)
    facts = json.loads(unpacked(f"{version}.json.gz"))
    with closing(Club(home, database_url)) as club:
        club.now = datetime.fromisoformat(facts["now"])
        found = everything(club.installation.database)
        assert {name: len(found[name]) for name in facts["rows"]} == facts["rows"]
        for name, saved in json.loads(json.dumps(records(club, facts["games"]))).items():
            assert course(saved) == course(facts["games"][name])
        if "mails" in facts:
            busy_club.play_on(club, facts["mails"])
        else:
            play_on(club)


def test_every_schema_has_a_specimen():
    versions = {file.name[:4] for file in schema.MIGRATIONS.glob("versions/*.py")}
    assert {name[:4] for name in SPECIMENS} == versions


def unpacked(name):
    return gzip.decompress((FOLDER / name).read_bytes())


def course(saved):
    return [
        (phase["name"], phase["state"]["units"], phase["state"]["centers"], phase.get("orders"))
        for phase in saved["phases"]
    ]
