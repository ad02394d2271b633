"""Finding boards on which no two who are kept apart meet, or showing that there are none."""

from collections.abc import Collection, Mapping, Sequence

from albion import work

MOST_TRIES = 20_000
BENCH = -1  # In place of a board, for someone who has a bye.

Rivals = Mapping[int, Collection[int]]  # Whom each person must not meet.


class CannotSeparate(Exception):
    def __init__(self, people: Sequence[int], boards: int, *, proved: bool) -> None:
        self.people = people
        self.boards = boards
        self.proved = proved  # Otherwise the search was given up.


def rivals_in(groups: Sequence[Collection[int]]) -> dict[int, set[int]]:
    rivals: dict[int, set[int]] = {}
    for group in groups:
        for one in group:
            rivals.setdefault(one, set()).update(set(group) - {one})
    return rivals


def separate(
    people: Collection[int], rivals: Rivals, boards: int, seats: int, bench: int = 0
) -> dict[int, int]:
    """A board for each of these people who has a rival among them. `bench` may have byes."""
    present = set(people)
    among = {one: found for one in people if (found := present.intersection(rivals.get(one, ())))}
    order = _hardest_first(among)
    sitting: dict[int, set[int]] = {board: set() for board in (*range(boards), BENCH)}
    tries, furthest = 0, 0

    def place(at: int, used: int) -> bool:
        nonlocal tries, furthest
        if at == len(order):
            return True
        one, furthest = order[at], max(furthest, at)
        # Empty boards are all alike, so only the first of them is tried.
        for board in (*reversed(range(min(used + 1, boards))), BENCH):
            tries += 1
            work.spend(2)
            there = sitting[board]
            if board == BENCH:
                fits = len(there) < bench
            else:
                fits = len(there) < seats and there.isdisjoint(among[one])
            if fits and tries <= MOST_TRIES + len(order) * boards:
                there.add(one)
                if place(at + 1, max(used, board + 1)):
                    return True
                there.remove(one)
        return False

    if not place(0, 0):
        stuck = order[furthest]
        proved = tries <= MOST_TRIES + len(order) * boards
        raise CannotSeparate(sorted({stuck, *among[stuck]}), boards, proved=proved)
    return {one: board for board, there in sitting.items() for one in there}


def _hardest_first(among: Mapping[int, set[int]]) -> list[int]:
    """Next is whoever has most rivals placed already, so that a dead end is met early."""
    placed_rivals, order = dict.fromkeys(among, 0), []
    while placed_rivals:
        work.spend(len(placed_rivals) // 4)
        one = max(placed_rivals, key=lambda one: (placed_rivals[one], len(among[one])))
        del placed_rivals[one]
        order.append(one)
        for rival in among[one] & placed_rivals.keys():
            placed_rivals[rival] += 1
    return order
