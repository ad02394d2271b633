"""The draw for a round: who sits on which board, as which power. Pure, and fixed by its seed.

In order of weight: those kept apart never meet; powers are repeated as little as possible; the
computer's seats are spread evenly; people meet again as little as a bounded search can find.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import combinations
from random import Random

from msgspec import Struct

from albion.judge.leagues.apart import BENCH, CannotSeparate, Rivals, rivals_in, separate
from albion.judge.leagues.shuffling import Costs, cheapest_powers, improved

COMPUTER = 0  # In place of a person's number.

_APART, _REPEAT, _COMPUTERS_MEET, _COMPUTER_REPEATS = 10**15, 10**10, 10**7, 10**5


class Draw(Struct, frozen=True):
    boards: tuple[tuple[int, ...], ...]  # On each, a person for each power in turn.
    byes: tuple[int, ...] = ()


class Entry(Struct, frozen=True):
    """What a round is drawn from. People are numbers, from 1."""

    players: Sequence[int]
    powers: int
    past: Sequence[Draw] = ()
    standbys: Sequence[int] = ()
    apart: Sequence[Collection[int]] = ()
    byes: bool = False  # If standbys cannot fill the last board. Otherwise the computer does.


class Field(Struct, frozen=True):
    """Who plays."""

    people: list[int]
    byes: list[int]
    boards: int
    separated: dict[int, int]  # One way to keep rivals apart: a board for each.


class TooFew(Exception):
    pass


def draw_round(entry: Entry, seed: str) -> Draw:
    """Raises TooFew or CannotSeparate."""
    field, lot = choose_field(entry, seed), Random(f"seats {seed}")
    size, rivals = entry.powers, rivals_in(entry.apart)
    people = field.people + [COMPUTER] * (field.boards * size - len(field.people))
    lot.shuffle(people)
    costs = _costs(people, entry, rivals)

    # Powers first, for the whole field at once: only then is the fewest repeats certain.
    powers = cheapest_powers(costs.power, field.boards)
    columns = [[n for n, own in enumerate(powers) if own == power] for power in range(size)]
    for column in columns:
        lot.shuffle(column)
    boards = improved([list(board) for board in zip(*columns, strict=True)], costs, lot)
    if any(costs.pair[a][b] >= _APART for board in boards for a, b in combinations(board, 2)):
        boards = improved(_around_the_rivals(people, field, costs), costs, lot)
    seated = tuple(tuple(people[n] for n in _by_power(board, costs)) for board in boards)
    return Draw(seated, tuple(sorted(field.byes)))


def choose_field(entry: Entry, seed: str) -> Field:
    """Quick, and fails exactly when the draw would."""
    lot, rivals = Random(f"field {seed}"), rivals_in(entry.apart)
    had_byes = Counter(one for draw in entry.past for one in draw.byes)
    played = Counter(one for draw in entry.past for board in draw.boards for one in board)
    players = sorted(entry.players, key=lambda one: (had_byes[one], -played[one], lot.random()))
    standbys = sorted(entry.standbys, key=lambda one: played[one])
    if not players:
        raise TooFew
    spare = -len(players) % entry.powers
    boards = (len(players) + spare) // entry.powers

    called: list[int] = []
    for standby in standbys:
        if len(called) < spare:
            with suppress(CannotSeparate):
                if standby in rivals:
                    separate([*players, *called, standby], rivals, boards, entry.powers)
                called.append(standby)
    if not entry.byes or len(called) == spare:
        people = players + called
        return Field(people, [], boards, separate(people, rivals, boards, entry.powers))
    if boards == 1:
        raise TooFew
    return _with_byes(players, rivals, boards - 1, entry.powers)


def _with_byes(players: list[int], rivals: Rivals, boards: int, size: int) -> Field:
    """The first of the players have them, unless others must if rivals are to be kept apart."""
    bench = len(players) - boards * size
    with suppress(CannotSeparate):
        separated = separate(players[bench:], rivals, boards, size)
        return Field(players[bench:], players[:bench], boards, separated)
    separated = separate(players[::-1], rivals, boards, size, bench)  # The last find no room.
    players = sorted(players, key=lambda one: separated.get(one) != BENCH)
    return Field(players[bench:], players[:bench], boards, separated)


def _costs(people: Sequence[int], entry: Entry, rivals: Rivals) -> Costs:
    boards = [board for draw in entry.past for board in draw.boards]
    met = Counter(pair for board in boards for pair in combinations(sorted(board), 2))
    had = Counter((one, power) for board in boards for power, one in enumerate(board))

    def together(a: int, b: int) -> int:
        if COMPUTER in (a, b):
            return _COMPUTERS_MEET * (a == b)
        return _APART if b in rivals.get(a, ()) else met[min(a, b), max(a, b)] ** 2

    pair = [[together(a, b) for b in people] for a in people]
    for n, row in enumerate(pair):
        row[n] = 0
    powers = range(entry.powers)
    power = [[_REPEAT * had[one, p] * (one != COMPUTER) for p in powers] for one in people]
    # The computer's seats go round the powers too, or a late round would be short of some.
    seats = [n for n, one in enumerate(people) if one == COMPUTER]
    its_powers = [p for p in powers for _ in range(had[COMPUTER, p])] if seats else []
    for turn, p in enumerate(its_powers):
        power[seats[turn % len(seats)]][p] += _COMPUTER_REPEATS
    return Costs(pair, power)


def _around_the_rivals(people: Sequence[int], field: Field, costs: Costs) -> list[list[int]]:
    boards: list[list[int]] = [[] for _ in range(field.boards)]
    for n, one in sorted(enumerate(people), key=lambda each: each[1] not in field.separated):
        (boards[field.separated[one]] if one in field.separated else min(boards, key=len)).append(n)
    return [_by_power(board, costs) for board in boards]


def _by_power(board: list[int], costs: Costs) -> list[int]:
    """In the order that repeats fewest powers. One that is as good as any stays."""
    powers = cheapest_powers([costs.power[n] for n in board], 1)
    best = [n for _, n in sorted(zip(powers, board, strict=True))]
    return min(board, best, key=lambda one: sum(costs.power[n][p] for p, n in enumerate(one)))
