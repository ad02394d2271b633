"""The connection to the database, and its transactions."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import Connection, create_engine, event, make_url
from sqlalchemy.exc import (
    ArgumentError,
    DBAPIError,
    InterfaceError,
    InternalError,
    OperationalError,
)
from sqlalchemy.exc import TimeoutError as PoolTimeout

from albion.store import schema
from albion.store.sql import take_turn
from albion.store.sqlite_file import SqliteFile, let_it_shrink


class BadDatabase(Exception):
    """The database cannot be used as it is."""


class LostDatabase(BadDatabase):
    def __init__(self, database: "Database", what: str) -> None:
        name = database.file.path if database.file else database.url.database
        first = (
            "" if database.is_sqlite else "Create the database and its schema if they are gone. "
        )
        super().__init__(
            f"This judge has had a database, but {name} {what}. It will not go on without it. "
            f"{first}To load a backup, run: albion restore FILE. "
            "To start again with no games, run: albion restore --afresh"
        )


# The database's fault, not that of the mail or game in hand: trying again later may work.
OUTAGES = (OperationalError, InterfaceError, InternalError, PoolTimeout, LostDatabase)

_SQLITE_PATIENCE = 30
_SQLITE_PRAGMAS = (
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    "journal_size_limit=8000000",  # Or it stays as large as the largest mail made it.
)
_QUICKLY_REWRITTEN = 50_000_000  # Bytes.
_POSTGRES_OPTIONS = {
    "client_encoding": "utf8",
    "connect_timeout": 10,
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
    "tcp_user_timeout": 60_000,
}
# A worker that freezes in a transaction must not keep its game locked for ever.
_LONGEST_IDLE = "idle_in_transaction_session_timeout"
# A judge has one or the other from its first command on.
_IN_USE = "SELECT EXISTS (SELECT 1 FROM judge) OR EXISTS (SELECT 1 FROM games)"


class Database:
    def __init__(self, url: str) -> None:
        try:
            self.url = make_url(url.replace("postgres://", "postgresql://", 1))
        except (ArgumentError, ValueError):
            raise BadDatabase(
                "The database URL is not like sqlite:///PATH or postgresql://user@host/name."
            ) from None
        backend = self.url.get_backend_name()
        if backend not in ("sqlite", "postgresql"):
            raise BadDatabase(f"The database must be sqlite or postgresql, not {backend}.")
        self.is_sqlite = backend == "sqlite"
        # SQLite's own wait for a writer polls, and can starve a thread. A lock hands over at once.
        self._turn: AbstractContextManager[Any] = (
            threading.Lock() if self.is_sqlite else nullcontext()
        )
        self._writer: Connection | None = None
        try:
            self.engine = create_engine(
                self.url,
                hide_parameters=True,  # They hold keys and players' mail.
                pool_size=10,
                pool_use_lifo=True,  # The connection used last still has its pages in memory.
                pool_pre_ping=not self.is_sqlite,
                connect_args={"timeout": _SQLITE_PATIENCE} if self.is_sqlite else _POSTGRES_OPTIONS,
            )
        except ImportError:
            raise BadDatabase('PostgreSQL needs the "postgres" extra installed.') from None
        except ArgumentError:
            raise BadDatabase(f'There is no database driver "{self.url.drivername}".') from None
        self.file = SqliteFile.of(self.url)
        self._guarded = False
        event.listen(self.engine, "do_connect", self._before_connecting)
        prepare = _prepare_sqlite if self.is_sqlite else _prepare_postgres
        event.listen(self.engine, "connect", prepare)

    def _before_connecting(self, *_: object) -> None:
        self._check_the_file()
        if self.file:
            self.file.create()

    def insist(self) -> None:
        """Raise LostDatabase unless a judge has used it. Nothing is created."""
        if self.file and self.file.is_blank():
            raise LostDatabase(self, "is empty" if self.file.path.exists() else "is missing")
        try:
            with self.reading() as connection:
                if not known_version(connection):
                    raise LostDatabase(self, "is empty")
                self._check_the_tables(connection)
        except DBAPIError as error:
            said = str(error.orig)
            if f'database "{self.url.database}" does not exist' in said:
                raise LostDatabase(self, "is missing") from None
            if "not a database" in said or "malformed" in said:
                raise LostDatabase(self, f"is damaged ({said}), and must be moved away") from None
            raise

    def guard(self) -> None:
        """From now on, a transaction raises LostDatabase if it has been deleted or emptied."""
        if self.file:
            self.file.remember()
        self._guarded = True

    def _check_the_file(self) -> None:
        if self._guarded and self.file and not self.file.is_as_remembered():
            raise LostDatabase(self, "has been deleted, emptied or replaced")

    def _check_the_tables(self, connection: Connection) -> None:
        driver: Any = connection.connection.driver_connection
        try:
            if self.is_sqlite:  # Straight to the driver, as for BEGIN.
                (in_use,) = driver.execute(_IN_USE).fetchone()
            else:
                in_use = connection.exec_driver_sql(_IN_USE).scalar()
        except (driver.Error, DBAPIError) as error:
            cause = getattr(error, "orig", error)
            if "no such table" in str(cause) or getattr(cause, "sqlstate", "") == "42P01":
                raise LostDatabase(self, "is empty") from None
            raise OperationalError(_IN_USE, None, cause) from None
        if not in_use:
            raise LostDatabase(self, "is empty")

    def bring_up_to_date(self, before_upgrade: Callable[[str], None] | None = None) -> None:
        """Create or migrate the tables. `before_upgrade` is given an old schema's version."""
        with self.reading() as connection:
            version = known_version(connection)
            if self.is_sqlite:
                _use_a_write_ahead_log(connection)
        if version == schema.CURRENT:
            return
        with self.rebuilding() as connection:
            # Of several processes that start at once, only the first finds anything to do.
            version = known_version(connection)
            if version != schema.CURRENT:
                if version and before_upgrade:
                    before_upgrade(version)
                schema.upgrade(connection)
        self.let_it_shrink()

    def let_it_shrink(self) -> None:
        """For when the judge is stopped anyway: a file that never has is rewritten whole."""
        if self.is_sqlite:
            with self._turn, self.engine.connect() as connection:
                let_it_shrink(connection)

    def give_space_back(self) -> None:
        """Without a long wait for anybody. PostgreSQL's autovacuum needs no telling."""
        if self.is_sqlite and (not self.file or self.file.has_a_journal()):
            with self._turn, self.engine.connect() as connection:
                let_it_shrink(connection, _QUICKLY_REWRITTEN)
                connection.detach()
                connection.exec_driver_sql("PRAGMA busy_timeout=0")  # A backup may be reading.
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def rebuilding(self) -> Iterator[Connection]:
        """A transaction that may change the tables themselves. One process at a time has it."""
        with self._turn, self.engine.begin() as connection:
            connection.detach()  # Its settings are not for the pool.
            if self.is_sqlite:
                # SQLite alters a table by dropping it and copying it, which the keys would stop.
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql(f"SET {_LONGEST_IDLE} = 0")
                take_turn(connection, "tables")
            yield connection
            if self.is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise BadDatabase("Some rows refer to rows that are missing. Nothing was changed.")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that commits if the block ends well."""
        if not self.is_sqlite:
            with self.engine.begin() as connection:
                if self._guarded:
                    self._check_the_tables(connection)
                yield connection
            return
        with self._turn:
            self._check_the_file()
            # SQLite has one writer at a time, so one connection serves, and stays open.
            connection, self._writer = self._writer or self.engine.connect(), None
            try:
                with connection.begin():
                    _begin_immediately(connection)
                    if self._guarded:
                        self._check_the_tables(connection)
                    yield connection
                self._check_the_file()  # Before anybody is told that their mail is safe.
            except BaseException:
                connection.close()
                raise
            self._writer = connection

    @contextmanager
    def reading(self, *, snapshot: bool = False) -> Iterator[Connection]:
        """A connection that waits for no writer. With `snapshot`, it sees one moment throughout."""
        self._check_the_file()
        with self.engine.connect() as connection:
            if snapshot and self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            elif snapshot:
                connection.execution_options(isolation_level="REPEATABLE READ")
                connection.exec_driver_sql(f"SET LOCAL {_LONGEST_IDLE} = 0")
            yield connection

    def flush_the_journal(self) -> None:
        """SQLite's journal holds old copies of rows until it is emptied."""
        if self.is_sqlite:
            with self._turn, self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Hang up. A later transaction connects again."""
        writer, self._writer = self._writer, None
        if writer:
            writer.close()
        self.engine.dispose()


def known_version(connection: Connection) -> str | None:
    """None if there are no tables yet."""
    version = schema.version(connection)
    if version and version != schema.CURRENT and not schema.known(version):
        raise BadDatabase(
            f"The database is from a newer release of Albion (schema {version}; this release "
            f"knows up to {schema.CURRENT}). It has not been touched. Upgrade Albion."
        )
    return version


def is_deadlock(error: Exception) -> bool:
    """PostgreSQL ends one of two transactions that wait for each other. It may start again."""
    return getattr(getattr(error, "orig", None), "sqlstate", None) == "40P01"


def _begin_immediately(connection: Connection) -> None:
    # With a plain BEGIN, a reader that goes on to write fails without waiting. This goes straight
    # to the driver, since each mail takes four of them.
    driver: Any = connection.connection.driver_connection
    try:
        driver.execute("BEGIN IMMEDIATE")
    except driver.Error as error:
        raise OperationalError("BEGIN IMMEDIATE", None, error) from None


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # The driver would begin late, and not at all for DDL.
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _use_a_write_ahead_log(connection: Connection) -> None:
    # When several processes switch a new file at once, SQLite fails some without waiting.
    patience = time.monotonic() + _SQLITE_PATIENCE
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        except OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > patience:
                raise
            time.sleep(0.01)
        else:
            return


def _prepare_postgres(connection: Any, _: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SET {_LONGEST_IDLE} = '2min'")
    connection.commit()
