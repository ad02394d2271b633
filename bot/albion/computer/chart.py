"""A board in small integers, with the distances that the computer steers by."""

from functools import lru_cache
from heapq import heappop, heappush

from albion.rules.board import Board
from albion.rules.units import ARMY, FLEET, Location, Unit, UnitKind

FAR = 12  # Distances are counted no farther.
_EMBARKING = 2  # An army's step out to sea counts double, since it needs a fleet.


class Chart:
    """A site is a kind of unit in a place: an army in Spain, or a fleet on its north coast."""

    def __init__(self, board: Board) -> None:
        self.names = sorted(board.spaces)
        self.number = {name: number for number, name in enumerate(self.names)}
        self.places: list[tuple[UnitKind, Location]] = [
            (ARMY, at) for at in sorted(board.army_moves)
        ]
        self.places += [(FLEET, at) for at in sorted(board.fleet_moves)]
        self.site = {place: site for site, place in enumerate(self.places)}
        self.province = [self.number[board.province[at]] for _, at in self.places]
        self.steps = [
            [self.site[kind, to] for to in sorted(board.moves(kind, at))]
            for kind, at in self.places
        ]
        # An army aboard has a site for each place of its fleet's, in a province that none border.
        self.aboard = len(self.places)
        self.province += [len(self.names)] * len(self.names)
        self.steps += [[]] * len(self.names)
        self.size = len(self.names) + 1
        self.reach = [sorted({self.province[to] for to in steps}) for steps in self.steps]
        self.centres = sorted(self.number[name] for name in board.centres)
        self.seas = frozenset(self.number[name] for name in board.seas)
        # For each army's site, the sites of the fleets that could carry it off.
        self.ferries = [
            [self.site[FLEET, sea] for sea in board.shores[at]] if kind == ARMY else []
            for kind, at in self.places
        ] + [[]] * len(self.names)
        ways_in = self._ways_in(board)
        columns = [self._distances(centre, ways_in) for centre in self.centres]
        # For each site, the moves that it takes to get to each of `centres`.
        self.distance = [
            [column.get(site, FAR) for column in columns] for site in range(len(self.steps))
        ]
        self.nearness = [[0.5**moves for moves in row] for row in self.distance]
        self.two_off = [
            [centre for centre, moves in zip(self.centres, row, strict=True) if moves == 2]
            for row in self.distance
        ]

    def site_of(self, unit: Unit) -> int:
        return self.site.get((unit.kind, unit.at), self.aboard + self.number[unit.province])

    def _ways_in(self, board: Board) -> dict[int, list[tuple[int, int]]]:
        """Where each site is entered from, and at what cost. An army at sea is `~fleet's site`."""
        ways: dict[int, list[tuple[int, int]]] = {}
        for site, (_, at) in enumerate(self.places):
            if board.spaces[board.province[at]].off_board:
                continue  # It counts as far from everything, so that no unit lingers there.
            for to in self.steps[site]:
                ways.setdefault(to, []).append((site, 1))
                if at in board.seas and self.province[to] in self.seas:
                    ways.setdefault(~to, []).append((~site, 1))
            for sea in self.ferries[site]:
                ways.setdefault(~sea, []).append((site, _EMBARKING))
                ways.setdefault(site, []).append((~sea, 1))
        return ways

    def _distances(self, centre: int, ways_in: dict[int, list[tuple[int, int]]]) -> dict[int, int]:
        found: dict[int, int] = {}
        queue = [(0, site) for site, province in enumerate(self.province) if province == centre]
        while queue:
            moves, site = heappop(queue)
            if site not in found and moves < FAR:
                found[site] = moves
                for before, cost in ways_in.get(site, ()):
                    if before not in found:
                        heappush(queue, (moves + cost, before))
        return found


@lru_cache(maxsize=4)
def chart_of(board: Board) -> Chart:
    return Chart(board)
