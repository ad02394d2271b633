"""Plays the retreats, and finds the right-hand retreat for a unit that has no order."""

from collections.abc import Collection

from msgspec.structs import replace

from albion.rules.board import Board
from albion.rules.orders.kinds import Disband, Retreat
from albion.rules.play import reasons
from albion.rules.play.outcome import Result
from albion.rules.play.turn import Turn
from albion.rules.play.verdicts import SUCCEEDED
from albion.rules.position import Cargo, Dislodged
from albion.rules.units import Location, Province, Unit, province_of


def play_retreats(turn: Turn) -> None:
    waiting = [one for _, one in sorted(turn.position.dislodged.items())]
    struck: list[Result] = []
    orders = {
        order.unit: order
        for power in sorted(turn.submissions)
        for order in (turn.sent(power) if turn.judged else turn.legal(power, struck))
        if isinstance(order, Retreat | Disband)
    }
    given = set(orders)
    if turn.variant.house.absent_retreat == "right-hand":
        for one in waiting:
            if one.unit not in orders and one.unit.power in turn.variant.played:
                orders[one.unit] = _out_of_the_way(turn.variant.board, one, orders.values())
    wanted = {unit: province_of(one.to) for unit, one in orders.items() if isinstance(one, Retreat)}
    crowds = list(wanted.values())
    for one in waiting:
        unit = one.unit
        order = orders.get(unit, Disband(unit))
        if isinstance(order, Retreat) and crowds.count(wanted[unit]) == 1:
            retreat(turn, one, order.to, unit in given)
            continue
        others = [other for other, to in wanted.items() if to == wanted.get(unit) and other != unit]
        reason = reasons.Collided(tuple(sorted(others))) if others else SUCCEEDED
        turn.results.append(Result(unit.power, order, reason, given=unit in given))
        turn.lose_cargo(one)
    turn.results += sorted(struck, key=lambda one: (one.power, str(one.order)))
    turn.change(dislodged={})


def retreat(turn: Turn, one: Dislodged, to: Location, given: bool) -> None:
    """Make one retreat."""
    position, unit = turn.position, one.unit
    aboard = position.aboard
    if one.cargo:
        aboard = {**aboard, to: Cargo(replace(one.cargo.army, at=to), one.cargo.moves)}
    turn.change(
        units={**position.units, province_of(to): replace(unit, at=to)},
        aboard=aboard,
        dislodged={at: other for at, other in position.dislodged.items() if other.unit != unit},
    )
    turn.results.append(Result(unit.power, Retreat(unit, to), SUCCEEDED, given=given))


def retreat_the_absent(turn: Turn) -> None:
    """With the move's report, retreat each unit of a silent power that is in nobody's way."""
    waiting = [one for _, one in sorted(turn.position.dislodged.items())]
    for one in waiting:
        if turn.silent(one.unit.power) and one.unit.power in turn.variant.played:
            to = right_hand(turn.variant.board, one)[0]
            open_to_others = [other.options for other in waiting if other is not one]
            if province_of(to) not in {province_of(at) for some in open_to_others for at in some}:
                retreat(turn, one, to, given=False)


def _out_of_the_way(
    board: Board, one: Dislodged, orders: Collection[Retreat | Disband]
) -> Retreat | Disband:
    taken = {province_of(order.to) for order in orders if isinstance(order, Retreat)}
    places = [to for to in right_hand(board, one) if province_of(to) not in taken]
    return Retreat(one.unit, places[0]) if places else Disband(one.unit)


def right_hand(board: Board, one: Dislodged) -> list[Location]:
    """A unit's retreats as it faces its attacker: first on the right, first on the left, and on."""
    around = _around(board, one.unit)
    front = around.index(one.attacked_from) if one.attacked_from in around else -1

    def turn_to(to: Location) -> tuple[int, bool, Location]:
        right = (around.index(province_of(to)) - front) % len(around)
        left = len(around) - right
        return min(right, left) or len(around), left < right, to

    return sorted(one.options, key=turn_to)


def _around(board: Board, unit: Unit) -> list[Province]:
    """On a board that does not say how a province's neighbours lie, they go by the alphabet."""
    listed = board.spaces[unit.province].around
    reached = sorted({province_of(to) for to in board.moves(unit.kind, unit.at)} - set(listed))
    return [*listed, *reached]
