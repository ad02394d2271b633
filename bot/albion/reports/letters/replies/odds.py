"""A solved game in words: any table of numbers, or the plans under ODDS."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from albion.computer.odds import Mix, Solution, Table, ratio
from albion.reports.bulletin import Notation
from albion.reports.notation import write_order
from albion.reports.prose import listed, wrap
from albion.rules.calendar import MOVEMENT
from albion.rules.orders.kinds import Order
from albion.rules.position import Position
from albion.rules.variant import Variant

HOW_TO_ASK = (
    'Give two or more plans of yours and of an opponent\'s, each under a label such as "Plan A:", '
    "and then END."
)
NOTHING_FILED = "Nothing under it was put on file, or sent to anyone."
TOO_MUCH = "That is too much to work out. Send fewer plans, or shorter ones."
NEVER_ENDED = (
    "ODDS had no END, so all the orders that came with it were read as plans. If some were meant "
    "for the file, send them again."
)


class Side(Struct, frozen=True):
    """One player's plans."""

    whose: str  # Stands before a plan's name: "row", "your".
    names: Sequence[str]

    def name(self, plan: int) -> str:
        return f"{self.whose} {self.names[plan]}"


def table_solved(table: Table, solution: Solution) -> str:
    rows = Side("row", [str(n + 1) for n in range(len(table))])
    columns = Side("column", [str(n + 1) for n in range(len(table[0]))])
    return "\n".join(
        (
            f"Value: {_exactly(solution.value)}",
            f"Rows: {_in_ratio(solution.rows)}",
            f"Columns: {_in_ratio(solution.columns)}",
            _saddles(solution, rows, columns),
            *_dominated(table, solution, rows, columns),
        )
    )


def plan_lines(
    variant: Variant, notation: Notation, name: str, label: str, orders: Sequence[Order]
) -> str:
    first = f"{name} ({label}):" if label else f"{name}:"
    written = [write_order(variant, order, notation) for order in orders] or ["all hold"]
    if len(written) == 1:
        return wrap(f"{first} {written[0]}", "  ", "      ")
    return "\n".join([f"  {first}", *(wrap(one, "      ") for one in written)])


def plans_solved(table: Table, solution: Solution, mine: Side, theirs: Side) -> list[str]:
    cells = [[f"{int(cell):+d}" if cell else "0" for cell in row] for row in table]
    grid = [["", *theirs.names], *([n, *row] for n, row in zip(mine.names, cells, strict=True))]
    size = "centre" if abs(solution.value) == 1 else "centres"
    value = ("+" if solution.value > 0 else "") + _exactly(solution.value)
    return [
        wrap("Centres that you win or lose (your plans down the side):"),
        "\n".join("".join(cell.rjust(4) for cell in row) for row in grid),
        wrap(
            "\n".join(
                [_saddles(solution, mine, theirs), *_dominated(table, solution, mine, theirs)]
            )
        ),
        wrap(_advice(solution.rows, mine)),
        wrap(_advice(solution.columns, theirs)),
        wrap(
            f"Value: {value} {size}. "
            + (
                "You get at least that, whichever of these plans they choose."
                if 1 in solution.rows
                else "Choose by lot in that ratio, and on average you get at least that, whichever "
                "of these plans they choose."
            )
        ),
    ]


def what_is_counted(variant: Variant, position: Position, *, fogged: bool) -> str:
    season = variant.calendar.season(position.phase)
    notes = ["Only your own centres are counted. A unit with no order holds."]
    if position.phase.kind != MOVEMENT:
        notes = ["Only your own centres are counted. A dislodged unit with no order disbands."]
    if not season.centres:
        notes.append(
            f"No centre changes hands in {season.name}, so the table counts what you would win or "
            "lose if they did: each centre goes to the unit that then stands in it."
        )
    if position.phase.kind == MOVEMENT and not variant.retreats_at_once:
        notes.append("Retreats are not played.")
    if fogged:
        notes.append("Units that you cannot see are left out.")
        notes += [
            "A centre counts as won unless you know that it is yours."
        ] * variant.seat_per_unit
    return wrap(" ".join(notes))


def _advice(mix: Mix, side: Side) -> str:
    whose = side.whose.capitalize()
    if 1 in mix:
        return f"{whose} best plan: {side.names[mix.index(1)]}, every time ({_in_ratio(mix)})."
    return f"{whose} best mix: {':'.join(side.names)} in the ratio {_in_ratio(mix)}."


def _in_ratio(mix: Mix) -> str:
    return ":".join(map(str, ratio(mix)))


def _exactly(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value)
    rounded = f"{float(value):.6g}"
    if Fraction(rounded) == value:
        return f"{value} ({rounded})"
    return f"{value} (about {float(value):.3g})"


def _saddles(solution: Solution, rows: Side, columns: Side) -> str:
    if not solution.saddles:
        return "There is no saddle point, so it pays to keep the other side guessing."
    # The row of any saddle point meets the column of any other in a third.
    sides = (
        f"{side.whose} {listed([side.names[n] for n in sorted(set(plans))], 'or')}"
        for side, plans in zip((rows, columns), zip(*solution.saddles, strict=True), strict=True)
    )
    return f"Saddle point{'s' * (len(solution.saddles) > 1)}: {' against '.join(sides)}."


def _dominated(table: Table, solution: Solution, rows: Side, columns: Side) -> Iterator[str]:
    if not solution.dominated_rows and not solution.dominated_columns:
        yield "No plan is dominated."
    for side, beaten, results in (
        (rows, solution.dominated_rows, table),
        (columns, solution.dominated_columns, list(zip(*table, strict=True))),
    ):
        for worse, better in beaten.items():
            name, other = side.name(worse), side.name(better)
            if results[worse] == results[better]:
                yield f"{name[0].upper()}{name[1:]} comes to the same as {other}."
            else:
                yield f"{name[0].upper()}{name[1:]} is dominated: {other} is never worse."
