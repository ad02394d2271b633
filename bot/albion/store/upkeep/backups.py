"""The whole database in one file, which either kind of database, and any later release, can load.

The file is gzipped JSON lines: a heading; for each table a line that names it and its columns, and
then a line for each row.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import GenericAlias
from typing import IO, Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Table, func, inspect, select, text
from sqlalchemy.exc import DataError, IntegrityError

from albion.store import schema, tables
from albion.store.database import BadDatabase, Database, known_version
from albion.store.upkeep import fitness

FORMAT = 1

# Given the lines and the number of them, to show how far they have got.
Watch = Callable[[Iterable[bytes], int], Iterable[bytes]]

_MARK = b'{"albion_backup":'
_BATCH_BYTES = 1 << 20
# Any command leaves rows in these, even on a judge that has never had a game or a mail.
_BOOKKEEPING = {"judge", "mailboxes", "bookmarks", "tallies"}
_NEVER_USED = "There is nothing to back up: the database has never been used."
_UNTOUCHED = "Nothing was restored."


class Preamble(Struct):
    albion_backup: int
    schema: str = ""
    rows: int = 0


class TableRows(Struct):
    table: str
    columns: list[str]
    rows: int
    last_id: int = 0  # The highest ever given, so that none is given twice.


def _unwatched(lines: Iterable[bytes], total: int) -> Iterable[bytes]:
    return lines


def back_up_into(database: Database, file: Path, watch: Watch = _unwatched) -> int:
    """The file appears whole or not at all, and only its owner can read it."""
    descriptor, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            rows = back_up(database, stream, watch)
            stream.flush()
            os.fsync(descriptor)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)
    return rows


def back_up(database: Database, stream: IO[bytes], watch: Watch = _unwatched) -> int:
    """As it was at one moment, and without holding up the judge. Returns the number of rows."""
    if database.file and database.file.is_blank():
        raise BadDatabase(_NEVER_USED)
    with database.reading(snapshot=True) as connection:
        if not (version := known_version(connection)):
            raise BadDatabase(_NEVER_USED)
        sections = {table: _section(connection, table) for table in schema.tables_at(version)}
        heading = Preamble(FORMAT, version, sum(section.rows for section in sections.values()))
        with gzip.GzipFile("", "wb", 3, stream, mtime=0) as packed:
            packed.write(msgspec.json.encode(heading) + b"\n")
            for line in watch(_lines(connection, sections), heading.rows + len(sections)):
                packed.write(line + b"\n")
    return heading.rows


def _section(connection: Connection, table: Table) -> TableRows:
    rows = connection.execute(select(func.count()).select_from(table)).scalar_one()
    return TableRows(
        str(table.name), list(map(str, table.c.keys())), rows, _last_id(connection, table)
    )


def _lines(connection: Connection, sections: dict[Table, TableRows]) -> Iterator[bytes]:
    for table, section in sections.items():
        yield msgspec.json.encode(section)
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=20)
        for row in connection.execute(query):
            yield msgspec.json.encode(tuple(row))


def is_a_backup(file: Path) -> bool:
    try:
        with gzip.open(file) as packed:
            return packed.read(len(_MARK)) == _MARK
    except (OSError, EOFError, zlib.error):
        return False


def restore(database: Database, stream: IO[bytes], watch: Watch = _unwatched) -> int:
    """All in one transaction, tables included. Returns the number of rows."""
    _need_utf8(database)
    try:
        with gzip.GzipFile(mode="rb", fileobj=stream) as packed:
            heading = _heading(packed)
            with database.rebuilding() as connection:
                _clear(connection)
                schema.upgrade(connection, heading.schema)
                shapes = schema.tables_at(heading.schema)
                _load(connection, shapes, iter(watch(packed, heading.rows + len(shapes))))
                schema.upgrade(connection)
                _end_leases(connection)
    except _DAMAGE:
        raise BadDatabase(f"The backup is damaged or cut short. {_UNTOUCHED}") from None
    database.let_it_shrink()
    return heading.rows


def start_afresh(database: Database) -> None:
    """Empty tables, in place of whatever is left of a database that holds no game or mail."""
    _need_utf8(database)
    with database.rebuilding() as connection:
        _clear(connection)
        schema.upgrade(connection)
    database.let_it_shrink()


def _need_utf8(database: Database) -> None:
    if problem := fitness.wrong_encoding(database):
        raise BadDatabase(f"{problem} {_UNTOUCHED}")


_DAMAGE = (EOFError, ValueError, gzip.BadGzipFile, zlib.error, IntegrityError, DataError)


def _heading(packed: gzip.GzipFile) -> Preamble:
    try:
        line = packed.readline(1000)
    except gzip.BadGzipFile:
        line = b""
    if not line.startswith(_MARK):
        raise BadDatabase(f"That file was not written by albion backup. {_UNTOUCHED}")
    heading = msgspec.json.decode(line, type=Preamble)
    if heading.albion_backup > FORMAT or not schema.known(heading.schema):
        raise BadDatabase(f"The backup is from a newer release of Albion. {_UNTOUCHED}")
    return heading


def _clear(connection: Connection) -> None:
    version, left = known_version(connection), inspect(connection).get_table_names()
    if "alembic_version" not in left:
        return
    for table in reversed(schema.tables_at(version or schema.CURRENT)):
        if table.name not in left:
            continue
        if table.name not in _BOOKKEEPING and connection.scalar(select(1).select_from(table)):
            raise BadDatabase(
                f"The database already holds games or mail. {_UNTOUCHED} Restore into a new home, "
                "or name an empty database in ALBION_DATABASE_URL."
            )
        table.drop(connection)
    connection.execute(text("DROP TABLE alembic_version"))


def _load(connection: Connection, shapes: list[Table], lines: Iterator[bytes]) -> None:
    awaited = {table.name: table for table in shapes}
    for line in lines:  # To the very end, which is where gzip checks its sum.
        section = msgspec.json.decode(line, type=TableRows)
        table = awaited.pop(section.table, None)
        if table is None or set(section.columns) != set(table.c.keys()):
            raise ValueError("not the tables of its schema")
        for batch in _batches(table, section, lines):
            connection.execute(table.insert(), batch)
        _continue_ids(connection, table, section.last_id)
    if awaited:
        raise EOFError


def _batches(
    table: Table, section: TableRows, lines: Iterator[bytes]
) -> Iterator[list[dict[str, Any]]]:
    kinds = tuple(table.c[name].type.python_type | None for name in section.columns)
    decoder = msgspec.json.Decoder(GenericAlias(tuple, kinds))
    batch, size = [], 0
    for left in reversed(range(section.rows)):
        line = next(lines, b"")
        batch.append(dict(zip(section.columns, decoder.decode(line), strict=True)))
        size += len(line)
        if size > _BATCH_BYTES or not left:
            yield batch
            batch, size = [], 0


def _last_id(connection: Connection, table: Table) -> int:
    if "id" not in table.c:
        return 0
    counter = (
        "SELECT seq FROM sqlite_sequence WHERE name = :table"
        if connection.dialect.name == "sqlite"
        else "SELECT pg_sequence_last_value(CAST(pg_get_serial_sequence(:table, 'id') AS regclass))"
    )
    given = connection.scalar(text(counter), {"table": table.name})
    return int(max(given or 0, connection.scalar(select(func.max(table.c.id))) or 0))


def _continue_ids(connection: Connection, table: Table, last: int) -> None:
    statement = (
        "UPDATE sqlite_sequence SET seq = :last WHERE name = :table"
        if connection.dialect.name == "sqlite"
        else "SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)"
    )
    if last:
        connection.execute(text(statement), {"table": table.name, "last": last})


def _end_leases(connection: Connection) -> None:
    sending = tables.outbox.update().where(tables.outbox.c.state == "sending")
    connection.execute(sending.values(state="queued", next_try=None, worker=None))
    connection.execute(tables.mailboxes.update().values(worker=None))
    connection.execute(tables.plans.update().values(worker=None))
