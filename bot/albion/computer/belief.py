"""The position that the computer supposes, from what its seat has been told."""

from collections.abc import Sequence

from msgspec.structs import replace

from albion.rules.calendar import MOVEMENT
from albion.rules.orders.kinds import Move
from albion.rules.play.reasons import Succeeded
from albion.rules.position import Position
from albion.rules.start import opening
from albion.rules.units import Power, Province, Unit
from albion.rules.variant import Variant
from albion.rules.view.views import View


def supposed(variant: Variant, position: Position, power: Power, views: Sequence[View]) -> Position:
    """The position itself, unless it is fogged. Then what is out of sight is guessed."""
    if not position.fogged:
        return position
    start = opening(variant)
    centres = _owners(variant, start, views)
    if position.centres:  # A seat that is told its power's centres is told of them all.
        centres = {at: owner for at, owner in centres.items() if owner != power} | position.centres
    # Rivals are taken to have a unit in each place that they began in, until it is seen.
    units = {
        at: unit
        for at, unit in start.units.items()
        if unit.power != power and centres.get(at, unit.power) == unit.power
    }
    for view in views[-1:]:
        in_sight = variant.board.spaces if view.seen is None else view.seen
        units = {at: unit for at, unit in units.items() if at not in in_sight} | view.after.units
    units |= {at: unit for at, unit in position.units.items() if _is_known(variant, at, unit)}
    return replace(
        position,
        units={at: unit for at, unit in sorted(units.items()) if _is_known(variant, at, unit)},
        centres=centres,
        fogged=False,
    )


def habits(views: Sequence[View]) -> list[frozenset[tuple[Power, str]]]:
    """For each of the last two moves, the orders seen that left a unit where it was."""
    moves = [view for view in views if view.played and view.played.kind == MOVEMENT]
    return [
        frozenset(
            (result.power, str(result.order))
            for result in view.results
            if not (isinstance(result.order, Move) and isinstance(result.reason, Succeeded))
        )
        for view in moves[-2:]
    ]


def _owners(variant: Variant, start: Position, views: Sequence[View]) -> dict[Province, Power]:
    """A centre belongs to whoever was last seen in it when the centres were counted."""
    centres = dict(start.centres)
    for view in views:
        if view.centres_counted:
            held = view.after.units.items()
            centres |= {at: unit.power for at, unit in held if at in variant.board.centres}
        centres |= view.after.centres
    return centres


def _is_known(variant: Variant, at: Province, unit: Unit) -> bool:
    """A Supreme Commander's position has stand-ins for units whose places he does not know."""
    return bool(unit.kind and unit.power) and at in variant.board.spaces
