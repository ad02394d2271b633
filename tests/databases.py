"""The database that a test runs on: SQLite, unless ALBION_TEST_POSTGRES names a server."""

import atexit
import os
import secrets
import tempfile
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from sqlalchemy import create_engine, event, make_url

from albion.service.past import RECORD
from albion.store.database import Database
from albion.store.schema import CURRENT
from albion.store.tables import metadata

POSTGRES = os.environ.get("ALBION_TEST_POSTGRES", "")


# It differs once anything in the schema has been created, altered or dropped.
_SHAPE = """
    SELECT (SELECT array_agg((c.oid, c.xmin, a.attnum, a.xmin)::text ORDER BY c.oid, a.attnum)
            FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid WHERE c.relnamespace = n.oid),
           (SELECT array_agg(oid ORDER BY oid) FROM pg_constraint WHERE connamespace = n.oid),
           (SELECT array_agg(oid ORDER BY oid) FROM pg_proc WHERE pronamespace = n.oid)
    FROM pg_namespace n WHERE nspname = %s
"""


class _Schemas:
    """A process's schemas on one PostgreSQL server.

    Migrating takes longer than most tests, so tables are emptied and handed on to the next.
    """

    def __init__(self, server):
        self._server = server
        self._engine = create_engine(server, isolation_level="AUTOCOMMIT")
        self._shapes = {}  # Of those that have been laid out.
        self._spares = []
        atexit.register(self._close)

    def create(self):
        name = f"test_{secrets.token_hex(6)}"
        self._run(f"CREATE SCHEMA {name}")
        return name

    def url(self, name):
        url = make_url(self._server).update_query_dict({"options": f"-csearch_path={name}"})
        return url.render_as_string(hide_password=False)

    def lay_out(self, name):
        if self._spares:
            spare = self._spares.pop()
            self._run(f"DROP SCHEMA {name}; ALTER SCHEMA {spare} RENAME TO {name}")
            self._shapes[name] = self._shapes.pop(spare)
        else:
            with closing(Database(self.url(name))) as database:
                database.bring_up_to_date()
            self._shapes[name] = self._shape(name)

    def is_empty(self, name):
        return name not in self._shapes and self._shape(name) == (None, None, None)

    def give_back(self, name):
        if name not in self._shapes or self._shapes[name] != self._shape(name):
            self._shapes.pop(name, None)
            self._run(f"DROP SCHEMA {name} CASCADE")
            return
        # Under a new name, so that a connection which the test has left open finds nothing.
        spare = f"spare_{secrets.token_hex(6)}"
        self._run(
            f"ALTER SCHEMA {name} RENAME TO {spare};"
            + "".join(f"DELETE FROM {spare}.{one.name};" for one in metadata.sorted_tables[::-1])
            + f"UPDATE {spare}.alembic_version SET version_num = '{CURRENT}';"
            "SELECT setval(oid, 1, false) FROM pg_class "
            f"WHERE relkind = 'S' AND relnamespace = to_regnamespace('{spare}')"
        )
        self._shapes[spare] = self._shapes.pop(name)
        self._spares.append(spare)

    def _shape(self, name):
        with self._engine.connect() as connection:
            return tuple(connection.exec_driver_sql(_SHAPE, (name,)).one())

    def _run(self, statements):
        with self._engine.connect() as connection:
            connection.exec_driver_sql(statements)

    def _close(self):
        for name in self._spares:
            self._run(f"DROP SCHEMA {name} CASCADE")
        self._engine.dispose()


_schemas_on = cache(_Schemas)
_in_use = {}


@contextmanager
def fresh_database(home, server=POSTGRES):
    """The URL of an empty database. On PostgreSQL it is a schema, which is quicker to make."""
    if not server:
        yield f"sqlite:///{home / 'albion.sqlite'}"
        return
    schemas = _schemas_on(server)
    name = schemas.create()
    url = schemas.url(name)
    _in_use[url] = schemas, name
    try:
        yield url
    finally:
        del _in_use[url]
        schemas.give_back(name)


def lay_out_tables(url):
    """Give a new database its tables, in a quicker way than by migrating."""
    if url in _in_use:
        schemas, name = _in_use[url]
        if schemas.is_empty(name):
            schemas.lay_out(name)
    elif url.startswith("sqlite") and not (file := Path(make_url(url).database)).exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        (file.parent / RECORD).touch(mode=0o600)  # Or the file would pass for one that was emptied.
        file.touch(mode=0o600)
        file.write_bytes(_empty_tables())


@cache
def _empty_tables():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "empty.sqlite"
        with closing(Database(f"sqlite:///{file}")) as database:
            database.bring_up_to_date()
        return file.read_bytes()


def never_wait_for_the_disk(database):
    """Only a power cut could tell the difference."""
    if database.is_sqlite:
        event.listen(database.engine, "connect", lambda to, _: to.execute("PRAGMA synchronous=OFF"))
        database.close()  # So that it connects again.
