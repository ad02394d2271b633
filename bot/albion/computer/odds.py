"""Two-player games in which one side's gain is the other's loss, solved exactly."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm

from msgspec import Struct

from albion.rules.orders.kinds import Order
from albion.rules.orders.submission import Submission
from albion.rules.play.adjudicate import adjudicate
from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.variant import Variant

Table = Sequence[Sequence[Fraction]]  # What the column player pays the row player.
Mix = tuple[Fraction, ...]  # How often each plan is played.


class Solution(Struct, frozen=True):
    """Where several mixes are as good, this is one that uses no dominated plan."""

    value: Fraction
    rows: Mix
    columns: Mix
    saddles: tuple[tuple[int, int], ...]  # Least in its row, and greatest in its column.
    dominated_rows: dict[int, int]  # Each with one that is never worse. Of equals, the first stays.
    dominated_columns: dict[int, int]


def solve(table: Table) -> Solution:
    scale = lcm(*(cell.denominator for row in table for cell in row))
    rows = [[int(cell * scale) for cell in row] for row in table]
    columns = list(zip(*rows, strict=True))
    least, most = [*map(min, rows)], [*map(max, columns)]
    saddles = [(i, j) for i, low in enumerate(least) for j, top in enumerate(most) if low == top]
    bad_rows = _dominated(rows)
    bad_columns = _dominated([[-cell for cell in column] for column in columns])
    down = [i for i in range(len(rows)) if i not in bad_rows]
    across = [j for j in range(len(columns)) if j not in bad_columns]
    if best := [(i, j) for i, j in saddles if i in down and j in across]:
        down, across = [best[0][0]], [best[0][1]]
    value, row_mix, column_mix = _simplex([[rows[i][j] for j in across] for i in down])
    return Solution(
        value / scale,
        _spread(row_mix, down, len(rows)),
        _spread(column_mix, across, len(columns)),
        tuple(saddles),
        bad_rows,
        bad_columns,
    )


def ratio(mix: Mix) -> tuple[int, ...]:
    """The mix in the smallest whole numbers."""
    scale = lcm(*(share.denominator for share in mix))
    parts = [int(share * scale) for share in mix]
    return tuple(part // gcd(*parts) for part in parts)


def centres_won(variant: Variant, position: Position, power: Power, orders: Sequence[Order]) -> int:
    """A power's net gain from a phase, as if centres changed hands as soon as it was played."""
    sent: dict[Power, list[Order]] = {}
    for order in orders:
        sent.setdefault(order.unit.power if hasattr(order, "unit") else power, []).append(order)
    submissions = {one: Submission(tuple(some)) for one, some in sent.items()}
    units = adjudicate(variant, position, submissions).after.units
    occupiers = {at: unit.power for at, unit in units.items() if at in variant.board.centres}
    owners = [*(position.centres | occupiers).values()]
    return owners.count(power) - len(position.centres_of(power))


def _dominated(plans: Sequence[Sequence[int]]) -> dict[int, int]:
    # A plan can be dominated only by one with as great a total, so those are settled first.
    kept: list[int] = []
    beaten: dict[int, int] = {}
    for one in sorted(range(len(plans)), key=lambda n: -sum(plans[n])):
        better = (n for n in kept if all(map(int.__ge__, plans[n], plans[one])))
        if (other := next(better, None)) is None:
            kept.append(one)
        else:
            beaten[one] = other
    return dict(sorted(beaten.items()))


def _spread(mix: Sequence[Fraction], played: Sequence[int], size: int) -> Mix:
    shares = dict(zip(played, mix, strict=True))
    return tuple(shares.get(n, Fraction(0)) for n in range(size))


def _simplex(table: list[list[int]]) -> tuple[Fraction, list[Fraction], list[Fraction]]:
    """The value and both mixes, by pivoting in whole numbers over one common divisor."""
    height, width = len(table), len(table[0])
    lift = 1 - min(map(min, table))  # The method needs a game whose value is above zero.
    tableau = [[*(cell + lift for cell in row), 1] for row in table] + [[-1] * width + [0]]
    # Columns are numbered from 0 and rows after them. A pivot swaps one of each list.
    top, side, divisor = list(range(width)), list(range(width, width + height)), 1
    while gains := [j for j in range(width) if tableau[-1][j] < 0]:
        # Only where a pivot may gain nothing can the steepest go in circles. Bland's rule cannot.
        stalled = any(row[-1] == 0 for row in tableau[:-1])
        q = min(gains, key=(top if stalled else tableau[-1]).__getitem__)
        _, _, p = min(
            (Fraction(row[-1], row[q]), side[i], i)
            for i, row in enumerate(tableau[:-1])
            if row[q] > 0
        )
        pivot_row, pivot = tableau[p], tableau[p][q]
        for row in (*tableau[:p], *tableau[p + 1 :]):
            factor = row[q]
            row[:] = [
                (a * pivot - factor * b) // divisor for a, b in zip(row, pivot_row, strict=True)
            ]
            row[q] = -factor
        pivot_row[q], divisor = divisor, pivot
        top[q], side[p] = side[p], top[q]
    total = tableau[-1][-1]
    weights = {name: tableau[i][-1] for i, name in enumerate(side) if name < width}
    weights |= {name: tableau[-1][j] for j, name in enumerate(top) if name >= width}
    shares = [Fraction(weights.get(name, 0), total) for name in range(width + height)]
    return Fraction(divisor, total) - lift, shares[width:], shares[:width]
