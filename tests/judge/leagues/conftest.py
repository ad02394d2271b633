from functools import cache

import pytest

from albion.judge.game import variant_cache
from tests.judge.leagues.organiser import DIRECTOR, Organiser

_load_once = cache(variant_cache.load_variant)


@pytest.fixture(autouse=True)
def variants_are_read_once(monkeypatch):
    """These tests play only shipped variants, whose files do not change."""
    monkeypatch.setattr(variant_cache, "load_variant", lambda name, own: _load_once(name))


@pytest.fixture
def club(open_club):
    return open_club(creators=(DIRECTOR,), trusted_server="mx.example.org")


@pytest.fixture
def cup(club):
    """Four people, two rounds, and two to a board."""
    return Organiser(club).create("france-austria rounds=2 scoring=draw-size", "Ann Bob Cyd Dov")
