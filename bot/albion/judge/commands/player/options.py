"""OPTIONS: the orders that could be given, as far as the asker can know."""

from msgspec.structs import replace

from albion import work
from albion.judge.commands.context import Context
from albion.judge.commands.player.what_if import seat_asking
from albion.judge.commands.registry import Role, command
from albion.judge.game import history
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.reading.commands.requests import Options
from albion.reading.syntax.clauses import Mention
from albion.reading.syntax.names import find_places, find_power
from albion.reports.letters.replies import options as wording
from albion.reports.prose import listed, the_place, wrap
from albion.rules.calendar import MOVEMENT
from albion.rules.orders.choices import choices
from albion.rules.orders.kinds import Convoy, Order, Support
from albion.rules.orders.options import legal_orders, power_orders
from albion.rules.position import Position
from albion.rules.units import Power, Unit

MOST_LINES = 70  # Past this, each unit is given in brief.
_STEPS_AN_ORDER = 20


@command(Options, allowed=Role.SEAT, running=True, asks=True)
def options(request: Options, context: Context, game: Game) -> str:
    """OPTIONS: where your units can go, and what they can support or convoy; or what you can
    build. OPTIONS Paris: the same for one unit."""
    seat = seat_asking(context, game)
    variant, position, power = game.variant, game.orderable(seat), seat.power
    seen: list[Unit] = []
    if position.fogged:
        seen += history.present(game, game.viewer(seat)).after.units.values()
    text = wording.OptionsText(variant, power, game.notation(context.seat))
    due = choices(variant, position, power) if power else None

    def orders_of(unit: Unit) -> list[Order]:
        orders = legal_orders(variant, position, unit, seen)
        work.spend(_STEPS_AN_ORDER * (len(orders) + len(position.units) // 8))
        return [_as_seen(order, seen) for order in orders]

    own = power and find_power(variant, request.words) == power
    named = request.words and (not own or find_places(variant, request.words))  # "Eng" is a sea.
    if named and (position.phase.kind == MOVEMENT or position.dislodged or not due):
        units = _units_named(request.words, game, position, power)
        paragraphs = [text.of_unit(unit, orders_of(unit)) for unit in units]
    elif due is None:
        raise Declined("You have no units. Name a province after it, as in OPTIONS Paris.")
    else:
        orders = {unit: orders_of(unit) for unit in due.units}
        paragraphs = [text.of_unit(*one) for one in orders.items()]
        if len(orders) > 1 and sum(one.count("\n") + 2 for one in paragraphs) > MOST_LINES:
            paragraphs = [text.in_brief(*one) for one in orders.items()]
            paragraphs.append(wrap(wording.ask_for_more(variant, due.units[0])))
        paragraphs = paragraphs or [wording.NOTHING] * (not due)
        paragraphs += text.of_power(due, power_orders(variant, position, power))
    if position.fogged and position.phase.kind == MOVEMENT and due:
        paragraphs.append(wrap(wording.UNDER_FOG))
    return "\n\n".join([wording.title(game.phase_title, paragraphs), *paragraphs])


def _as_seen(order: Order, seen: list[Unit]) -> Order:
    """Under fog an order only describes the unit that it helps. One in sight can be named."""
    if isinstance(order, Support | Convoy):
        field, other = (
            ("helped", order.helped) if isinstance(order, Support) else ("army", order.army)
        )
        for unit in seen if not other.power else ():
            if (unit.kind, unit.at) == (other.kind, other.at):
                return replace(order, **{field: unit})
    return order


def _units_named(words: str, game: Game, position: Position, power: Power) -> list[Unit]:
    places = find_places(game.variant, words)
    if not places:
        raise Declined(
            f'"{words[:80]}" is no province of this board. Send OPTIONS by itself for all your '
            "units."
        )
    units = (unit for place in places for unit in _units_in(place, game, position, power))
    return list(dict.fromkeys(units))


def _units_in(place: Mention, game: Game, position: Position, power: Power) -> list[Unit]:
    """Under fog the position has the asker's own units alone, so no other is ever found."""
    board, name = game.variant.board, place.name
    provinces = (*name.provinces, *name.otherwise) if name else tuple(board.spaces)
    every = [
        *(one.unit for _, one in sorted(position.dislodged.items())),
        *sorted(position.units.values()),
        *sorted(cargo.army for cargo in position.aboard.values()),
    ]
    found = [unit for unit in every if unit.province in provinces]
    for is_likelier in (
        lambda unit: unit.power == (place.power or power),
        lambda unit: not name or unit.province in name.provinces,
        lambda unit: unit.kind == place.kind,
        lambda unit: unit in (one.unit for one in position.dislodged.values()),
    ):
        found = list(filter(is_likelier, found)) or found
    if found and (name or found[0].power == power):
        return found
    where = listed([the_place(board, at) for at in name.provinces], "or") if name else ""
    nobody = "You have no" if position.fogged or not name else "There is no"
    raise Declined(f"{nobody} unit in {where}." if name else f"{nobody} such unit.")
