"""The computer player: orders for any seat, from what that seat may know."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum
from itertools import chain
from random import Random

from albion.computer.belief import habits, supposed
from albion.computer.field import Field
from albion.computer.placing import Placer
from albion.computer.search import Search
from albion.rules.calendar import MOVEMENT
from albion.rules.orders.choices import choices
from albion.rules.orders.kinds import Embark, Hold, Move, Order, RetreatChoices
from albion.rules.orders.legality import judge_order
from albion.rules.orders.options import legal_orders
from albion.rules.orders.refusals import Refused
from albion.rules.position import Position
from albion.rules.units import Power, Unit
from albion.rules.variant import Variant
from albion.rules.view.views import View

STEPS_A_SECOND = 100_000  # Of CPU time, roughly. A budget is counted in these steps.


class Level(Enum):
    EASY = "easy"  # Moves by rule of thumb, with no search.
    NORMAL = "normal"


def choose_orders(
    variant: Variant,
    position: Position,
    power: Power,
    *,
    seed: int,
    level: Level = Level.NORMAL,
    budget: int | None = None,
    units: Collection[Unit] | None = None,
    views: Sequence[View] = (),
) -> tuple[Order, ...]:
    """All that a seat has to order, in canonical form. The same arguments give the same orders.

    `position` is the seat's `orderable` one, and `views` are its reports, oldest first. They show
    what others ordered in the last moves; under fog, who is in sight and who took which centres.
    `units` limits moves and retreats to those of one commander.
    """
    due = choices(variant, position, power)
    if not due:
        return ()
    rng = Random(f"{seed} {position.phase} {power}")
    guess = supposed(variant, position, power, views)
    if position.phase.kind == MOVEMENT:
        budget = 0 if level is Level.EASY else STEPS_A_SECOND if budget is None else budget
        search = Search(Field(variant, guess), rng, habits(views))
        plan = search.choose(power, budget)
        planned = _with_passengers(variant, guess, [option.order for option in plan])
        if variant.retreats_at_once:
            planned = chain(planned, search.retreat_choices(power))
    else:
        planned = Placer(variant, guess, power, rng).orders(due, position)
    mine = [unit for unit in due.units if units is None or unit in units]
    orders = []
    for order in planned:
        unit = getattr(order, "unit", None)
        if due.units and unit not in mine:
            continue
        verdict = judge_order(variant, position, power, order)
        if not isinstance(verdict, Refused):
            orders.append(verdict)
        elif unit and position.phase.kind == MOVEMENT and not isinstance(order, RetreatChoices):
            orders.append(Hold(unit))
    return tuple(orders)


def _with_passengers(variant: Variant, position: Position, orders: list[Order]) -> Iterator[Order]:
    """An army that has no border to cross boards any fleet that puts to sea beside it."""
    board = variant.board
    sailing = {one.unit.at for one in orders if isinstance(one, Move) and one.to in board.seas}
    sailing -= {one.fleet_at for one in orders if isinstance(one, Embark)}
    for order in orders:
        if isinstance(order, Hold) and board.spaces[order.unit.province].off_board:
            for one in legal_orders(variant, position, order.unit):
                if isinstance(one, Embark) and one.fleet_at in sailing and not one.land:
                    sailing.remove(one.fleet_at)
                    order = one
                    break
        yield order
