"""The reader's orders as lines ready to edit. Sent back as they are, they make a whole set."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from albion.reports.bulletin import Bulletin
from albion.reports.notation import write_order
from albion.reports.prose import WIDTH
from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from albion.rules.orders.filing import Choices
from albion.rules.orders.kinds import (
    Build,
    Disband,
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
from albion.rules.orders.legality import judge_order
from albion.rules.orders.options import legal_orders, power_orders
from albion.rules.orders.submission import Ahead
from albion.rules.position import Dislodged, Position
from albion.rules.units import FLEET, Power, Province, Unit, coast_of, province_of
from albion.rules.variant import Variant

# The judge finds these two again in a reply: what stands between them is meant to be sent back.
LINES_HEADING = "Your orders"
LINES_CLOSING = "A line counts only when you send it, above any quoted text."
MOST_CHOICES = 18


class Examples(Struct, frozen=True):
    """Orders that may take the place of those suggested."""

    lead: str  # A whole sentence, by which the judge knows the lines when they are quoted.
    lines: tuple[str, ...]


def order_lines(
    variant: Variant, bulletin: Bulletin, owed: Sequence[tuple[Position, Choices]]
) -> tuple[str, ...]:
    """What is on file, and a line for each thing owed that it does not cover."""
    lines: list[Order | Ahead] = list(bulletin.on_file)
    for position, due in owed:
        if position is bulletin.to_order:
            filed = [one for one in bulletin.on_file if not isinstance(one, Ahead)]
        else:
            ahead = (one for one in bulletin.on_file if isinstance(one, Ahead))
            filed = [one.order for one in ahead if one.kind == position.phase.kind]
        lines += _missing(variant, bulletin.viewer.power, position, due, filed)
    return tuple(_write(variant, line, bulletin) for line in lines)


def other_choices(
    variant: Variant,
    bulletin: Bulletin,
    owed: Sequence[tuple[Position, Choices]],
    suggested: Sequence[str],
) -> Iterator[Examples]:
    for position, due in owed:
        orders: Sequence[Order]
        if position.phase.kind == RETREATS:
            lead = "To go elsewhere, or to disband, use one of these lines:"
            orders = [one for unit in due.units for one in legal_orders(variant, position, unit)]
        elif position.phase.kind != MOVEMENT:
            lead = "You may put any of these in the place of a line above:"
            every = power_orders(variant, position, bulletin.viewer.power)
            orders = [o for o in every if isinstance(o, Build | Waive | Disband | Place | Setup)]
        elif bulletin.first:
            orders = _move_and_support(variant, position, due.units)
            lead = "A move, and a support for it, are written like this:"
            lead = lead if orders[1:] else "A move is written like this, for example:"
        else:
            lead = "A fleet that goes to one of two coasts names it, like this:"
            orders = _to_coasts(variant, position, due.units)
        written = {_write(variant, one, bulletin): one for one in orders}
        others = {line: one for line, one in written.items() if line not in suggested}
        if len(others) > MOST_CHOICES:
            lead = "Here are some other choices, and OPTIONS lists them all:"
        if others:
            yield Examples(lead, _some_of_each_kind(others))


def _some_of_each_kind(orders: dict[str, Order]) -> tuple[str, ...]:
    firsts: dict[object, str] = {}
    for line, order in orders.items():
        unit = getattr(order, "unit", None)
        firsts.setdefault((type(order), unit and (unit.kind, bool(coast_of(unit.at)))), line)
    kept = [*dict.fromkeys((*firsts.values(), *orders))][:MOST_CHOICES]
    return tuple(line for line in orders if line in kept)


def _move_and_support(variant: Variant, position: Position, units: Sequence[Unit]) -> list[Order]:
    """A newcomer may copy it, so it attacks nobody, and heads for centres that nobody owns."""
    board = variant.board
    free = board.centres.difference(position.centres)

    def drawback(move: Move) -> tuple[bool, int]:
        near = {move.to, *board.moves(move.unit.kind, move.to)}
        return province_of(move.to) in position.units, -len(free & {*map(province_of, near)})

    orders = [order for unit in units for order in legal_orders(variant, position, unit)]
    moves = [one for one in orders if isinstance(one, Move) and not one.via_convoy]
    supports = {(o.helped, o.to): o for o in orders if isinstance(o, Support) and not o.by_air}
    examples: list[list[Order]] = []
    for move in sorted(moves, key=drawback):
        support = supports.get((move.unit, province_of(move.to)))
        examples.append([move, support] if support else [move])
    return max(examples, key=len, default=[])


def _to_coasts(variant: Variant, position: Position, units: Sequence[Unit]) -> list[Order]:
    """Only where a fleet can reach both coasts, since elsewhere the judge knows which is meant."""
    moves = []
    for unit in units:
        coasts = sorted(filter(coast_of, variant.board.moves(unit.kind, unit.at)))
        provinces = [*map(province_of, coasts)]
        moves += [Move(unit, to) for to in coasts if provinces.count(province_of(to)) > 1]
    return [one for one in moves if judge_order(variant, position, one.unit.power, one) == one]


def suggested_retreat(dislodged: Dislodged, taken: set[Province]) -> Retreat | Disband:
    """To the first option that is not taken, which it then takes."""
    for option in dislodged.options:
        if province_of(option) not in taken:
            taken.add(province_of(option))
            return Retreat(dislodged.unit, option)
    return Disband(dislodged.unit)


def _missing(
    variant: Variant, power: Power, position: Position, due: Choices, filed: Sequence[Order]
) -> Sequence[Order]:
    ordered = {
        (order.unit.kind, order.unit.province)
        for order in filed
        if hasattr(order, "unit") and not isinstance(order, RetreatChoices)
    }

    def unordered(units: Iterable[Unit]) -> list[Unit]:
        return [unit for unit in units if (unit.kind, unit.province) not in ordered]

    if position.phase.kind == MOVEMENT:
        return [Hold(unit) for unit in unordered(due.units)]
    if position.phase.kind == RETREATS:
        taken = {province_of(order.to) for order in filed if isinstance(order, Retreat)}
        units = unordered(due.units)
        return [suggested_retreat(position.dislodged[unit.province], taken) for unit in units]
    if position.phase.kind != ADJUSTMENTS:
        return [] if filed else _usual_start(variant, power, due)
    adjusted = sum(isinstance(order, Build | Waive | Disband) for order in filed)
    left = max(0, due.builds + due.removals - adjusted)
    if due.removals:
        return [Disband(unit) for unit in unordered(_least_needed(position, power))[:left]]
    sites = {site.province: site for site in sorted(due.sites, reverse=True)}  # Armies first.
    free = sorted(sites.keys() - {province for _, province in ordered})
    return [Build(sites[province]) for province in free[:left]]


def _least_needed(position: Position, power: Power) -> list[Unit]:
    """Those on no centre come first, and a fleet never before the army that it carries."""
    return sorted(
        position.units_of(power),
        key=lambda unit: (
            unit.kind == FLEET and unit.province in position.aboard,
            unit.province in position.centres,
        ),
    )


def _usual_start(variant: Variant, power: Power, due: Choices) -> Sequence[Order]:
    if due.openings:
        return [Setup(power, due.openings[0])]
    return [Place(site) for site in due.sites if str(site) in variant.board.powers[power].units]


def _write(variant: Variant, order: Order | Ahead, bulletin: Bulletin) -> str:
    line = write_order(variant, order, bulletin.notation)
    # A line that a mail program wrapped would come back as two halves.
    return line if len(line) <= WIDTH else str(order)
