import os
from functools import partial
from itertools import count

import pytest

from albion.judge.outbound.courier import Courier
from tests import maps
from tests.club import Club
from tests.databases import fresh_database, lay_out_tables, never_wait_for_the_disk
from tests.first_games import first_game

_numbers = count()


@pytest.fixture(autouse=True, scope="session")
def _apart_from_any_real_judge():
    for name in list(os.environ):
        if name.startswith("ALBION_") and not name.startswith(("ALBION_TEST_", "ALBION_OUTSIDE")):
            del os.environ[name]


@pytest.fixture(autouse=True)
def _a_home_of_its_own(request, monkeypatch, tmp_path_factory):
    if "tmp_path" in request.fixturenames:
        home = request.getfixturevalue("tmp_path") / "home"
    else:  # Most tests touch no file, and are over sooner than a folder is made and removed.
        home = tmp_path_factory.getbasetemp() / f"home-{next(_numbers)}"
    monkeypatch.setenv("ALBION_HOME", str(home))


@pytest.fixture
def database_url(tmp_path):
    with fresh_database(tmp_path / "home") as url:
        yield url


@pytest.fixture
def maps_on_demand(request, monkeypatch):
    """`Mail.part` draws the map, unless the test is marked `draws_maps`: then the courier does."""
    if not request.node.get_closest_marker("draws_maps"):
        monkeypatch.setattr(
            "albion.service.wiring.Courier",
            partial(Courier, draw=maps.promise, cut=maps.no_close_up),
        )
    yield
    maps.forget()


@pytest.fixture
def open_club(tmp_path, database_url, maps_on_demand, monkeypatch):
    """Opens a judge with the given settings, as in albion.toml."""
    monkeypatch.setattr(os, "fsync", lambda _: None)  # No test cuts the power.
    clubs = []

    def open_club(**settings):
        lay_out_tables(database_url)
        clubs.append(Club(tmp_path / "home", database_url, **settings))
        never_wait_for_the_disk(clubs[-1].installation.database)
        return clubs[-1]

    yield open_club
    for club in clubs:
        club.close()


@pytest.fixture
def club(open_club):
    return open_club()


@pytest.fixture
def game(request, club):
    """A standard game called demo, in Spring 1901, whose first mails have been read."""
    return club.new_game() if request.node.get_closest_marker("draws_maps") else first_game(club)
