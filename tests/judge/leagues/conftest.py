import pytest

from tests.judge.leagues.organiser import DIRECTOR, Organiser


@pytest.fixture
def club(open_club):
    return open_club(creators=(DIRECTOR,), trusted_server="mx.example.org")


@pytest.fixture
def cup(club):
    """Four people, two rounds, and two to a board."""
    return Organiser(club).create("france-austria rounds=2 scoring=draw-size", "Ann Bob Cyd Dov")
