"""How a power's mails add up to its submission."""

from collections.abc import Hashable, Iterable, Sequence

from msgspec import Struct

from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, PLACEMENT, RETREATS
from albion.rules.orders.choices import Choices, balance, choices
from albion.rules.orders.kinds import (
    Build,
    Convoy,
    Disband,
    Exchange,
    Hold,
    Move,
    Order,
    Place,
    Retreat,
    RetreatChoices,
    Setup,
    Support,
    Waive,
)
from albion.rules.orders.refusals import Refusal
from albion.rules.orders.submission import Ahead, Cancel, Entry, Submission
from albion.rules.position import Position
from albion.rules.units import FLEET, Power, Unit
from albion.rules.variant import Variant

__all__ = [
    "Choices",
    "Filed",
    "choices",
    "complete",
    "doubts",
    "file_orders",
    "slot_of",
    "supposing",
]

_FOR_A_UNIT = frozenset((Move, Support, Hold, Convoy, Retreat, Disband))


class Filed(Struct, frozen=True):
    submission: Submission
    surplus: tuple[Order, ...] = ()  # The last mail's builds or removals beyond those due.
    displaced: tuple[Order, ...] = ()  # Earlier ones that the last mail pushed out.


def file_orders(
    variant: Variant, position: Position, power: Power, mails: Sequence[Sequence[Entry]]
) -> Filed:
    """Fold a power's legal entries together, oldest mail first."""
    if position.phase.kind in (MOVEMENT, RETREATS) and (simple := _last_for_each_unit(mails)):
        return Filed(Submission(simple))
    folder = _Folder(variant, position, power)
    for mail in mails:
        folder.add(mail)
    return folder.filed()


def _last_for_each_unit(mails: Sequence[Sequence[Entry]]) -> tuple[Order, ...] | None:
    """Most mails hold nothing but orders for units. None if these hold more."""
    orders: dict[Unit, Order] = {}
    for mail in mails:
        for entry in mail:
            if type(entry) not in _FOR_A_UNIT:
                return None
            orders[entry.unit] = entry  # type: ignore[union-attr, assignment]
    return tuple(orders.values())


def complete(variant: Variant, position: Position, power: Power, submission: Submission) -> bool:
    """Whether the power has ordered all that it has to. An army aboard may just stay there."""
    due = choices(variant, position, power)
    orders = submission.orders
    slots = {slot_of(order) for order in orders}
    afloat = {cargo.army for cargo in position.aboard.values()}
    counted = sum(isinstance(order, Build | Waive | Disband | Place) for order in orders)
    return (
        all(unit in slots or unit in afloat for unit in due.units)
        and counted >= due.builds + due.removals + due.placements
        and (not due.openings or Setup in slots)
    )


def doubts(variant: Variant, position: Position, submission: Submission) -> dict[Order, Refusal]:
    """Orders on file that will be struck out, unless other orders are sent to go with them."""
    found: dict[Order, Refusal] = {}
    for module in variant.modules:
        found.update(module.doubts(position, submission.orders))
    return found


def supposing(variant: Variant, position: Position, submission: Submission) -> Position:
    """The position to read a power's builds against: its exchanges on file may give it a site."""
    for module in variant.modules:
        position = module.supposing(position, submission.orders)
    return position


def slot_of(order: Order) -> Hashable:
    """What two orders share if only one of them can stand."""
    if isinstance(order, Exchange):
        return order.partner, order.when
    if isinstance(order, Setup | Waive):
        return type(order)
    if isinstance(order, Build | Place):
        return order.unit.province
    return (RetreatChoices, order.unit) if isinstance(order, RetreatChoices) else order.unit


def _cancels(cancel: Cancel, order: Order, ahead: bool, building: bool) -> bool:
    kinds = {
        None: True,
        "ahead": ahead,
        "builds": isinstance(order, Build | Waive | Place),
        "waives": isinstance(order, Waive),
        "removals": isinstance(order, Disband) and building,
        "retreats": isinstance(order, Retreat | RetreatChoices | Disband) and not building,
        "exchanges": isinstance(order, Exchange),
    }
    if isinstance(order, Exchange | Setup | Waive):
        return kinds[cancel.only] and not cancel.province and not cancel.kind
    return (
        kinds[cancel.only]
        and cancel.province in (None, order.unit.province)
        and cancel.kind in ("", order.unit.kind)
    )


class _Folder:
    """One power's entries so far. Builds, removals and placements are counted; the rest are not."""

    def __init__(self, variant: Variant, position: Position, power: Power) -> None:
        self.position = position
        self.building = position.phase.kind == ADJUSTMENTS
        self.counting = self.building or position.phase.kind == PLACEMENT
        self.due = abs(balance(position, power)) if self.building else 0
        if position.phase.kind == PLACEMENT:
            self.due = choices(variant, position, power).placements
        self.orders: dict[Hashable, Order] = {}
        self.counted: list[Order] = []
        self.ahead: list[Ahead] = []
        self.surplus: list[Order] = []
        self.displaced: list[Order] = []

    def filed(self) -> Filed:
        submission = Submission((*self.counted, *self.orders.values()), tuple(self.ahead))
        return Filed(submission, tuple(self.surplus), tuple(self.displaced))

    def add(self, mail: Sequence[Entry]) -> None:
        counted: list[Order] = []
        ahead: list[Ahead] = []
        for entry in mail:
            if isinstance(entry, Cancel):
                self._cancel(entry, counted, ahead)
            elif isinstance(entry, Ahead):
                ahead.append(entry)
            elif self.counting and isinstance(entry, Build | Waive | Disband | Place):
                counted.append(entry)
            else:
                self.orders[slot_of(entry)] = entry
        if self.counting:
            self._count(counted)
        if ahead:
            self._add_ahead(ahead)

    def _cancel(self, cancel: Cancel, counted: list[Order], ahead: list[Ahead]) -> None:
        def kept(order: Order) -> bool:
            return not _cancels(cancel, order, False, self.building)

        self.orders = {slot: order for slot, order in self.orders.items() if kept(order)}
        for orders in (self.counted, counted):
            orders[:] = filter(kept, orders)
        for entries in (self.ahead, ahead):
            entries[:] = [
                one
                for one in entries
                if not _cancels(cancel, one.order, True, one.kind == ADJUSTMENTS)
            ]

    def _count(self, sent: list[Order]) -> None:
        """Within a mail the first orders stand; between mails, the latest."""
        standing: list[Order] = []
        self.surplus = self._fill(standing, sent)
        earlier = sorted(self.counted, key=lambda order: isinstance(order, Waive))
        self.displaced = self._fill(standing, earlier) if earlier else []
        self.counted = standing

    def _fill(self, standing: list[Order], orders: Iterable[Order]) -> list[Order]:
        """Add orders while there is room, and return those left over. A repeat is harmless."""
        left: list[Order] = []
        for order in orders:
            waive = isinstance(order, Waive)
            if order in standing and not waive:
                continue
            needed = [one for one in self._with_cargo(order) if waive or one not in standing]
            clashes = not waive and slot_of(order) in map(slot_of, standing)
            if clashes or len(standing) + len(needed) > self.due:
                left.append(order)
            else:
                standing += needed
        return left

    def _with_cargo(self, order: Order) -> list[Order]:
        """A loaded fleet is removed only together with its army."""
        if isinstance(order, Disband) and order.unit.kind == FLEET:
            cargo = self.position.aboard.get(order.unit.at)
            return [Disband(cargo.army), order] if cargo else [order]
        return [order]

    def _add_ahead(self, sent: list[Ahead]) -> None:
        """Builds and removals are kept best first. Of other entries, the last that holds wins."""
        earlier = [old for old in self.ahead if not any(_replaces(new, old) for new in sent)]
        preferences = [one for one in sent if one.kind == ADJUSTMENTS]
        # A plain order is what a unit falls back on, wherever in the mail its conditions come.
        others = sorted(
            (one for one in sent if one.kind != ADJUSTMENTS), key=lambda one: bool(one.when)
        )
        latest = {(one.kind, one.when, _place(one.order)): one for one in others}
        self.ahead = [*preferences, *earlier, *latest.values()]


def _replaces(new: Ahead, old: Ahead) -> bool:
    same_unit = new.kind == old.kind and _place(new.order) == _place(old.order)
    return same_unit and new.when in ((), old.when)


def _place(order: Order) -> Hashable:
    """An order's slot in a phase to come, when units are known only by where they will be."""
    if isinstance(order, Exchange | Setup | Waive):
        return slot_of(order)
    sort = type(order) if isinstance(order, Build | RetreatChoices) else order.unit.kind
    return sort, order.unit.province
