"""A pytest plug-in that spares the tests work which a running judge would do only once."""

import gc
from functools import cache

import pytest

from albion.store import database, schema

# The tests and the modules last the whole run, and each full collection would walk them all.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.collect()
    gc.freeze()


class _Statements:
    """Compiled SQL. SQLAlchemy keeps it for each engine, and each test has an engine of its own."""

    def __init__(self):
        self._compiled = {}

    def get(self, key):
        return self._compiled.get(self._shared(key))

    def __setitem__(self, key, compiled):
        self._compiled[self._shared(key)] = compiled

    def _shared(self, key):
        dialect, *statement = key
        return type(dialect), *statement


@pytest.fixture(autouse=True, scope="session")
def _statements_are_compiled_once():
    statements = _Statements()

    def create_engine(*arguments, plain=database.create_engine, **options):
        return plain(*arguments, execution_options={"compiled_cache": statements}, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "create_engine", create_engine)
        yield


@pytest.fixture(autouse=True, scope="session")
def _each_releases_tables_are_found_once():
    """Every backup and restore finds them by running the migrations, which a test may replace."""
    found = cache(lambda version, _, plain=schema.tables_at: plain(version))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(schema, "tables_at", lambda version: [*found(version, schema.MIGRATIONS)])
        yield
