"""A power's legal orders as a tree of choices, so that the pad's script needs no rules."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from msgspec import Struct

from albion.reports.notation import write_order
from albion.reports.pad.marks import Mark, Marks
from albion.reports.pad.taps import Tap, Wording
from albion.reports.prose import counted
from albion.rules.calendar import MOVEMENT
from albion.rules.orders.choices import Choices, choices
from albion.rules.orders.filing import file_orders, slot_of
from albion.rules.orders.kinds import Build, Disband, Hold, Order, Place, RetreatChoices, Waive
from albion.rules.orders.legality import judge_order
from albion.rules.orders.options import legal_orders, power_orders
from albion.rules.position import Position
from albion.rules.units import Power, Unit, province_of
from albion.rules.variant import Variant


class Line(Struct, frozen=True, omit_defaults=True):
    """One legal order."""

    text: str
    postal: str  # The same, in the other notation.
    words: str
    slot: int  # It replaces an order with the same one. With 0, it may be given again and again.
    marks: list[Mark]
    counts: bool = False  # Towards the number that is due.
    usual: bool = False  # What its unit does if it is given nothing.
    needs: tuple[str, ...] = ()  # Orders that must go with it.


class Choice(Struct, omit_defaults=True):
    """A button. It gives an order, or leads to more buttons."""

    label: str
    at: str = ""
    spot: tuple[int, int] | None = None
    under: str = ""
    order: Line | None = None
    next: "list[Choice] | None" = None


class Sheet(Struct, frozen=True):
    name: str
    task: str
    due: int
    limited: bool  # No more than are due may be given.
    choices: list[Choice]


def sheet(
    variant: Variant, position: Position, power: Power, marks: Marks, seen: Iterable[Unit] = ()
) -> Sheet:
    """Under fog, `seen` are the other units that are in sight."""
    due, wording = choices(variant, position, power), Wording(variant.board, power)
    number = due.builds + due.removals + due.placements
    afloat = {cargo.army for cargo in position.aboard.values()}  # They may just stay there.
    awaited = set(due.units) - afloat
    slots: dict[object, int] = {}

    def line(order: Order) -> Line:
        slot = slot_of(order)
        filed = [order]
        if isinstance(order, Disband):
            filed = [*file_orders(variant, position, power, [[order]]).submission.orders]
        return Line(
            str(order),
            write_order(variant, order, "postal"),
            wording.words(order),
            0 if isinstance(order, Waive) else slots.setdefault(slot, len(slots) + 1),
            marks.of(order),
            isinstance(order, Build | Waive | Disband | Place) if number else _owed(slot, awaited),
            isinstance(order, Hold) and order.unit in awaited,
            tuple(str(one) for one in filed if one != order),
        )

    orders = _orders(variant, position, power, due, tuple(seen))
    return Sheet(
        variant.board.power_name(power),
        _task(due, position),
        number or len(awaited) or int(bool(due.openings)),
        bool(number),
        _branch([(wording.taps(order), line(order)) for order in orders], marks),
    )


def _owed(slot: object, awaited: set[Unit]) -> bool:
    return slot in awaited or isinstance(slot, type)  # An opening's slot is its class.


def _orders(
    variant: Variant, position: Position, power: Power, due: Choices, seen: Sequence[Unit]
) -> Iterator[Order]:
    for unit in due.units:
        yield from legal_orders(variant, position, unit, seen)
        if variant.retreats_at_once and position.phase.kind == MOVEMENT:
            near = sorted(variant.board.moves(unit.kind, unit.at))
            pairs = (two for two in permutations(near, 2) if len({*map(province_of, two)}) == 2)
            for places in (*permutations(near, 1), *pairs):
                verdict = judge_order(variant, position, power, RetreatChoices(unit, places))
                if isinstance(verdict, RetreatChoices):
                    yield verdict
    yield from power_orders(variant, position, power)


def _branch(paths: Sequence[tuple[Sequence[Tap], Line]], marks: Marks) -> list[Choice]:
    groups: dict[Tap, list[tuple[Sequence[Tap], Line]]] = {}
    for taps, line in paths:
        groups.setdefault(taps[0], []).append((taps[1:], line))
    made = []
    for tap, rest in groups.items():
        spot = marks.spot(tap.at, tap.unit) if tap.at else None
        choice = Choice(tap.label, tap.at, spot, tap.under)
        (onward, line), *others = rest
        if not others and all(one.only_if_needed for one in onward):
            choice.order = line
        else:
            choice.next = _branch(rest, marks)
        made.append(choice)
    return made


def _task(due: Choices, position: Position) -> str:
    for verb, number in (
        ("Build", due.builds),
        ("Remove", due.removals),
        ("Place", due.placements),
    ):
        if number:
            return f"{verb} {counted(number, 'unit')}."
    if due.openings:
        return "Choose your opening."
    if not due.units:
        return "Nothing is due from you in this phase."
    moving = position.phase.kind == MOVEMENT
    return "Tap a unit, then where it goes." if moving else "Retreat or disband."
