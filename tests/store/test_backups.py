import gzip
import io
import stat
from contextlib import closing

import pytest
from sqlalchemy import inspect

from albion.store import schema
from albion.store.database import Database
from albion.store.mail import mailboxes
from albion.store.tables import seats
from albion.store.upkeep import backups
from tests.club import Club
from tests.commands import albion
from tests.databases import fresh_database
from tests.postgres import shared_server
from tests.store.specimen import FOLDER, everything, play_a_little_of_everything, play_on


@pytest.fixture
def elsewhere(tmp_path):
    """The settings of another judge, whose database is empty."""
    with fresh_database(tmp_path / "new") as url:
        yield {"home": tmp_path / "new", "database_url": url}


@pytest.fixture
def backup(club, game, tmp_path):
    game.france.send("A Par-Bur")
    assert albion(club, "backup", tmp_path / "backup").exit_code == 0
    return tmp_path / "backup"


def contents(url):
    with closing(Database(url)) as database:
        return everything(database) if inspect(database.engine).get_table_names() else None


@pytest.mark.slow
def test_a_backup_goes_into_postgresql_and_back_and_plays_on_to_the_same_result(tmp_path):
    with (
        fresh_database(tmp_path, shared_server()) as postgres,
        closing(Club(tmp_path / "first", "")) as first,
    ):
        play_a_little_of_everything(first)
        with first.installation.database.writing() as connection:
            mailboxes.lease(connection, "box", "w", first.now, first.now, lambda _: False)
            mailboxes.update(connection, "box", worker=None)
            mailboxes.keep_place(connection, "box", "INBOX", 2**32 - 1, 17)
        clubs = [first]
        for name, url in (("second", postgres), ("third", "")):
            copy = albion(clubs[-1], "backup", "-").stdout_bytes
            clubs.append(Club(tmp_path / name, url))
            clubs[-1].now = first.now
            assert albion(clubs[-1], "restore", "-", stdin=copy).exit_code == 0
            assert everything(clubs[-1].installation.database) == everything(
                first.installation.database
            )
        results = [play_on(club) for club in clubs]
        for club in clubs:
            club.close()
    assert results[0] == results[1] == results[2]


def test_a_restored_judge_never_reuses_the_id_of_a_seat_that_has_gone(club, game, elsewhere):
    def add_seat(database):
        with database.writing() as connection:
            row = seats.insert().values(game_id=1, details="{}")
            (number,) = connection.execute(row).inserted_primary_key
            connection.execute(seats.delete().where(seats.c.id == number))
        return number

    gone = add_seat(club.installation.database)
    albion(club, "restore", "-", stdin=albion(club, "backup", "-").stdout_bytes, **elsewhere)
    with closing(Database(elsewhere["database_url"])) as restored:
        assert add_seat(restored) == gone + 1


def test_a_backup_is_of_one_moment_while_the_judge_goes_on(club, game, elsewhere):
    def meanwhile(lines, total):
        game.play(france="A Par-Bur")
        return lines

    before, stream = everything(club.installation.database), io.BytesIO()
    backups.back_up(club.installation.database, stream, meanwhile)
    albion(club, "restore", "-", stdin=stream.getvalue(), **elsewhere)
    assert game.phase == "F1901M"
    assert contents(elsewhere["database_url"]) == before


def test_only_its_owner_can_read_a_backup(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_backup_replaces_a_backup_and_nothing_else(club, backup, tmp_path):
    assert albion(club, "backup", backup).exit_code == 0
    (tmp_path / "diary").write_text("Dear diary")
    assert "is not a backup" in albion(club, "backup", tmp_path / "diary").stderr
    assert (tmp_path / "diary").read_text() == "Dear diary"


def test_a_backup_that_fails_leaves_the_last_one(club, backup):
    def disk_full(lines, total):
        yield next(iter(lines))
        raise OSError(28, "No space left on device")

    before = backup.read_bytes()
    with pytest.raises(OSError, match="No space"):
        backups.back_up_into(club.installation.database, backup, disk_full)
    assert backup.read_bytes() == before
    assert not list(backup.parent.glob(".backup*"))


def test_an_unused_database_is_not_passed_off_as_backed_up(club, elsewhere, tmp_path):
    assert "nothing to back up" in albion(club, "backup", tmp_path / "b", **elsewhere).stderr
    assert not (tmp_path / "b").exists()


def test_a_database_that_holds_anything_is_not_restored_over(club, game, backup):
    game.italy.send("A Rom-Apu")
    before = everything(club.installation.database)
    result = albion(club, "restore", backup)
    assert (result.exit_code, "already holds" in result.stderr) == (1, True)
    assert everything(club.installation.database) == before


def edited(old, new):
    return lambda data: gzip.compress(gzip.decompress(data).replace(old, new, 1))


def without_its_last_table(data):
    return gzip.compress(gzip.decompress(data).rpartition(b'{"table"')[0])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not written by albion backup"),
        (lambda data: b"Dear diary", "not written by albion backup"),
        (lambda data: gzip.compress(b"Dear diary"), "not written by albion backup"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:-3], "damaged"),
        (lambda data: data[:-8] + bytes([data[-8] ^ 1]) + data[-7:], "damaged"),
        (lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:], "damaged"),
        (without_its_last_table, "damaged"),
        (edited(b'"table":"games"', b'"table":"names"'), "damaged"),
        (edited(b'"albion_backup":1', b'"albion_backup":2'), "newer release"),
        (edited(f'"schema":"{schema.CURRENT}"'.encode(), b'"schema":"9999"'), "newer release"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_half_loaded(club, elsewhere, spoil, cause):
    data = spoil((FOLDER / f"{schema.CURRENT}.backup").read_bytes())
    result = albion(club, "restore", "-", stdin=data, **elsewhere)
    assert (result.exit_code, cause in result.stderr) == (1, True), result.stderr
    assert contents(elsewhere["database_url"]) is None
