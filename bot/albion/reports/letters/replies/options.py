"""The answer to OPTIONS: what a unit or a power may order, in full names and in few lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

from albion.reports.bulletin import Notation
from albion.reports.notation import write_order
from albion.reports.prose import KINDS, counted, listed, the_place, unit_in, wrap
from albion.rules.orders.choices import Choices
from albion.rules.orders.kinds import (
    Build,
    Convoy,
    Disband,
    Embark,
    Exchange,
    Hold,
    Land,
    Move,
    Order,
    Place,
    Retreat,
    Setup,
    Support,
    Waive,
)
from albion.rules.units import Location, Power, Unit
from albion.rules.variant import Variant

NOTHING = "You have nothing to order in this phase."
UNDER_FOG = (
    "Only the units that you can see are counted here. You may also order a support or a convoy "
    "that counts on a unit which you cannot see."
)

K = TypeVar("K")


def title(phase: str, paragraphs: Sequence[str]) -> str:
    examples = ", each kind with an example" * ("\n* " in "".join(paragraphs[:1]))
    return f"Options in {phase}{examples}:"


def ask_for_more(variant: Variant, unit: Unit) -> str:
    return (
        "For one unit's supports and convoys in full, send OPTIONS and its province, as in "
        f'"OPTIONS {variant.board.name(unit.province)}".'
    )


class OptionsText:
    """Each kind of order is one item, with its places in words and one example to copy."""

    def __init__(self, variant: Variant, reader: Power, notation: Notation) -> None:
        self.variant, self.board = variant, variant.board
        self.reader, self.notation = reader, notation

    def of_unit(self, unit: Unit, orders: Sequence[Order]) -> str:
        name = _capital(self._unit(unit))
        if not orders:
            return wrap(f"{name} has nothing to order in this phase.")
        items = (*self._journeys(orders), *self._help(orders), *self._staying(orders))
        return "\n".join([wrap(f"{name} can:"), *(self._item(*item) for item in items)])

    def in_brief(self, unit: Unit, orders: Sequence[Order]) -> str:
        items = [text for text, _ in self._journeys(orders)]
        for verb, helped in (
            ("support", [one.helped for one in _only(Support, orders)]),
            ("convoy", [one.army for one in _only(Convoy, orders)]),
        ):
            own = sorted(
                {self.board.name(one.province) for one in helped if one.power == unit.power}
            )
            others = len({one for one in helped if one.power != unit.power})
            whom = [*own, *[counted(others, "foreign unit")] * bool(others)]
            items += [f"{verb} {listed(whom, 'or')}"] * bool(whom)
        items = items or [text for text, _ in self._staying(orders)]
        return wrap(f"{_capital(self._unit(unit))} can {'; '.join(items)}.", hanging="  ")

    def of_power(self, due: Choices, orders: Sequence[Order]) -> Iterator[str]:
        for verb, number, new in (
            ("build", due.builds, _only(Build, orders)),
            ("place", due.placements, _only(Place, orders)),
        ):
            if new:
                items = [*self._sites(verb, new)]
                items += [("Decline a build", waive) for waive in _only(Waive, orders)]
                yield self._list(f"You have {counted(number, 'unit')} to {verb}. You can:", items)
        if removals := _only(Disband, orders):
            items = [(f"remove {self._unit(one.unit)}", one) for one in removals]
            yield self._list(f"You must remove {counted(due.removals, 'unit')}. You can:", items)
        if setups := _only(Setup, orders):
            items = [(f"start with the {one.opening} opening", one) for one in setups]
            yield self._list("You have an opening to choose. You can:", items)
        if swaps := _only(Exchange, orders):
            gifts = self._places([one.give[0] for one in swaps])
            yield self._list(
                "If another power orders the same, you can also:",
                [(f"exchange provinces with it, such as {gifts}", swaps[0])],
            )

    def _sites(self, verb: str, orders: Sequence[Build | Place]) -> Iterator[tuple[str, Order]]:
        for kind, unit in (("A", "an army"), ("F", "a fleet")):
            if some := [one for one in orders if one.unit.kind == kind]:
                yield f"{verb} {unit} in {self._places([one.unit.at for one in some])}", some[0]

    def _journeys(self, orders: Sequence[Order]) -> Iterator[tuple[str, Order]]:
        moves, landings = _only(Move, orders), _only(Land, orders)
        kinds: dict[str, Sequence[Move | Retreat | Land]] = {
            "move to": [one for one in moves if not one.via_convoy],
            "go by convoy to": [one for one in moves if one.via_convoy],
            "retreat to": _only(Retreat, orders),
            "land in": [one for one in landings if self._is_ashore_at_once(one)],
            "land, once its fleet has sailed, in": [one for one in landings if one.land_from],
        }
        for words, some in kinds.items():
            if some:
                yield f"{words} {self._places([one.to for one in some])}", some[0]
        boardings = _only(Embark, orders)
        for sea in dict.fromkeys(one.fleet_at for one in boardings):
            onward = [one for one in boardings if one.fleet_at == sea and one.land]
            words = f"board the fleet in {the_place(self.board, sea)}"
            if onward:
                lands = self._places([one.land or "" for one in onward])
                words += f", and stay aboard or, once it has sailed, land in {lands}"
            yield words, onward[0] if onward else Embark(boardings[0].unit, sea)

    def _is_ashore_at_once(self, order: Land) -> bool:
        return not order.land_from and order.unit.at in self.board.shores[order.to]

    def _help(self, orders: Sequence[Order]) -> Iterator[tuple[str, Order]]:
        supports: dict[tuple[Unit, bool], list[Support]] = defaultdict(list)
        for support in _only(Support, orders):
            supports[support.helped, support.by_air].append(support)
        # The reader's own units first, since those are the ones that most players support.
        for helped, by_air in sorted(supports, key=lambda one: (one[0].power != self.reader, one)):
            some = supports[helped, by_air]
            aims = ["where it is"] * any(one.to is None for one in some)
            if moves := [one for one in some if one.to]:
                aims.append(f"into {self._places([one.to or '' for one in moves])}")
            verb = "give air support to" if by_air else "support"
            yield f"{verb} {self._unit(helped)} {', or '.join(aims)}", (moves or some)[0]
        convoys = _only(Convoy, orders)
        for army in dict.fromkeys(one.army for one in convoys):
            trips = [one for one in convoys if one.army == army]
            yield (
                f"convoy {self._unit(army)} to {self._places([one.to for one in trips])}",
                trips[0],
            )

    def _staying(self, orders: Sequence[Order]) -> Iterator[tuple[str, Order]]:
        yield from (("hold", one) for one in _only(Hold, orders))
        yield from (("disband", one) for one in _only(Disband, orders))

    def _unit(self, unit: Unit) -> str:
        if unit.province not in self.board.spaces:  # A Supreme Commander knows only its seat.
            return f"{self.board.power_name(unit.power)} {unit.number}"
        whose = "your" if unit.power == self.reader else "the"
        if unit.power not in ("", self.reader):
            whose = f"the {self.board.adjective(unit.power)}"
        if unit.kind == "A" and unit.at in self.board.seas:
            return f"{whose} {KINDS[unit.kind]} aboard in {the_place(self.board, unit.at)}"
        return f"{whose} {unit_in(self.board, unit)}"

    def _places(self, places: Sequence[Location]) -> str:
        names = {the_place(self.board, at) for at in places}
        return listed(sorted(names, key=lambda name: name.removeprefix("the ")), "or")

    def _list(self, title: str, items: Sequence[tuple[str, Order]]) -> str:
        return "\n".join([wrap(title), *(self._item(*item) for item in items)])

    def _item(self, words: str, example: Order) -> str:
        written = write_order(self.variant, example, self.notation)
        return f"* {wrap(_capital(words), '  ')[2:]}\n{wrap(written, '      ')}"


def _only(kind: type[K], orders: Sequence[Order]) -> list[K]:
    return [order for order in orders if isinstance(order, kind)]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
