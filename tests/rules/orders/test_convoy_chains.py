"""Whether a fleet is on a route, against listing every route."""

import random
from types import SimpleNamespace

import pytest

from albion.rules.orders import convoys
from albion.rules.orders.convoys import is_on_a_route, routes
from tests.rules.table import rules


def ocean(size, **ports):
    """A honeycomb of seas, named by row and column. Each port is washed by the seas given."""
    seas = frozenset((row, column) for row in range(size) for column in range(size))
    steps = (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)
    near = {(r, c): sorted(seas & {(r + a, c + b) for a, b in steps}) for r, c in seas}
    return SimpleNamespace(shores=near | ports, seas=seas)


def agree(board, start, end, seas):
    used = {sea for route in routes(board, start, end, seas, None) for sea in route}
    return used == {one for one in board.seas if is_on_a_route(board, start, end, seas, None, one)}


@pytest.mark.parametrize("name", ["standard", "abstraction", "cold-war"])
def test_it_agrees_with_the_list_on_the_shipped_boards(name):
    board, rng = rules(name).board, random.Random(1)
    coasts = sorted(at for at in board.army_moves if board.shores[at])
    for _ in range(60):
        seas = frozenset(at for at in sorted(board.seas) if rng.random() < 0.9)
        assert agree(board, *rng.sample(coasts, 2), seas)


def test_it_agrees_with_the_list_among_islands():
    rng, every = random.Random(1), sorted(ocean(6).seas)
    for _ in range(40):
        board = ocean(6, here=rng.sample(every, 2), there=rng.sample(every, 2))
        assert agree(board, "here", "there", frozenset(rng.sample(every, 30)))


def test_a_search_that_is_cut_short_allows_the_convoy(monkeypatch):
    board = ocean(4, here=[(3, 0)], there=[(3, 3)])
    assert not is_on_a_route(board, "here", "there", board.seas, None, (0, 0))

    monkeypatch.setattr(convoys, "MOST_TRIES", 0)

    assert is_on_a_route(board, "here", "there", board.seas, None, (0, 0))


def test_an_ocean_whose_routes_could_never_be_listed():
    board = ocean(14, here=[(13, 0)], there=[(13, 13)])

    assert is_on_a_route(board, "here", "there", board.seas, None, (0, 7))
    assert not is_on_a_route(board, "here", "there", board.seas, None, (0, 0))  # A corner.
