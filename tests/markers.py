"""Marks for tests: which are slow, and which are worth running again on another server."""

import pytest


def slow_but(quick, among):
    """Parameters of which `make test` runs one, and `make test-all` the rest."""
    assert quick in among
    return [pytest.param(one, marks=() if one == quick else pytest.mark.slow) for one in among]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        # A browser shows the same page whichever database is behind it.
        once = "browser" in fixtures or item.get_closest_marker("one_database")
        if "database_url" in fixtures and not once:
            item.add_marker("database")
        if "imap" in fixtures or hasattr(item.module, "imap_server"):
            item.add_marker("imap")
