"""Chains of fleets between two shores."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from albion.rules.board import Board
from albion.rules.position import Position
from albion.rules.units import Province
from albion.rules.variant import Variant

Route = tuple[Province, ...]

# No quick method is known for every ocean. Past this, a convoy has the benefit of the doubt.
MOST_TRIES = 200


def convoy_seas(variant: Variant, position: Position) -> frozenset[Province]:
    """The seas in which a fleet could convoy. Under fog, any may hold one."""
    seas = variant.board.seas
    if not position.fogged:
        seas = seas.intersection(position.units)
    for module in variant.modules:
        seas -= module.cannot_convoy(position)
    return seas


def longest_convoy(variant: Variant) -> int | None:
    limits = [module.longest_convoy for module in variant.modules if module.longest_convoy]
    return min(limits) if limits else None


def shortest_route(
    board: Board, start: Province, end: Province, seas: Collection[Province], limit: int | None
) -> Route:
    """The shortest chain, then the first alphabetically. Empty if there is none."""
    shores = board.shores
    routes: list[Route] = [(sea,) for sea in shores[start] if sea in seas]
    reached = set(shores[start])
    for route in routes:
        if route[-1] in shores[end]:
            return route
        if len(route) != limit:
            onward = [sea for sea in shores[route[-1]] if sea in seas and sea not in reached]
            reached.update(onward)
            routes.extend((*route, sea) for sea in onward)
    return ()


def routes(
    board: Board, start: Province, end: Province, seas: Collection[Province], limit: int | None
) -> Iterator[Route]:
    """Every chain from which no fleet could be left out."""
    shores = board.shores

    def extend(route: Route, passed: frozenset[Province]) -> Iterator[Route]:
        here = route[-1] if route else start
        if route and here in shores[end]:
            yield route
        elif len(route) != limit:
            for sea in shores[here]:
                if sea in seas and sea not in passed:
                    yield from extend((*route, sea), passed.union(shores[here]))

    return extend((), frozenset())


def is_on_a_route(
    board: Board,
    start: Province,
    end: Province,
    seas: frozenset[Province],
    limit: int | None,
    sea: Province,
) -> bool:
    """Whether any of `routes` passes through the sea. On an ocean they are too many to list."""
    if limit:
        return any(sea in route for route in routes(board, start, end, seas, limit))
    back, on = (seas.difference(board.shores[other], [sea]) for other in (end, start))
    arms = _Arm(sea, start, back), _Arm(sea, end, on)
    return sea in seas and _keep_apart(board, *arms, iter(range(MOST_TRIES)))


class _Arm(NamedTuple):
    """Half of a chain, as it grows from the fleet in question towards a shore."""

    tip: Province
    shore: Province
    free: frozenset[Province]

    def way(self, board: Board) -> Route:
        return shortest_route(board, self.tip, self.shore, self.free, None)

    def clear_of(self, board: Board, seas: Route) -> "_Arm":
        return self._replace(free=self.free.difference(seas, *(board.shores[at] for at in seas)))


def _keep_apart(board: Board, one: _Arm, other: _Arm, tries: Iterator[int]) -> bool:
    """Whether both arms can reach their shores without touching each other."""
    if next(tries, None) is None:
        return True
    if other.tip in board.shores[other.shore]:
        return one.tip in board.shores[one.shore] or bool(one.way(board))
    if one.tip in board.shores[one.shore]:
        return bool(other.way(board))
    while way := one.way(board):
        if other.clear_of(board, way).way(board):
            return True
        # Ruling out the seas that would cut the other arm off settles nearly every case.
        if not (barred := [at for at in way if not other.clear_of(board, (at,)).way(board)]):
            break
        one = one._replace(free=one.free.difference(barred))
    near = board.shores[one.tip]
    beyond = one.free.difference(near)
    return bool(way) and any(
        _keep_apart(board, other.clear_of(board, (at,)), _Arm(at, one.shore, beyond), tries)
        for at in near
        if at in one.free
    )
