"""Whether a hold, move, support or convoy could ever work."""

from albion.rules.orders import refusals
from albion.rules.orders.convoys import convoy_seas, is_on_a_route, longest_convoy, shortest_route
from albion.rules.orders.kinds import Convoy, Hold, Move, Order, Retreat, RetreatChoices, Support
from albion.rules.orders.refusals import Refusal, Refused
from albion.rules.position import Position
from albion.rules.units import ARMY, FLEET, Location, Power, Province, Unit, province_of
from albion.rules.variant import Variant


def unit_meant(position: Position, named: Unit) -> Unit | None:
    if named.number and not named.kind and not position.fogged:  # Named by its commander's seat.
        return next(
            (one for one in position.units_of(named.power) if one.number == named.number), None
        )
    if position.aboard and named.kind == ARMY and named.at in position.aboard:
        return position.aboard[named.at].army
    return position.units.get(named.at) or position.units.get(named.province)


def own_unit(position: Position, power: Power, named: Unit) -> Unit | Refusal:
    unit = position.units.get(named.at)
    if unit is None or position.aboard:
        unit = unit_meant(position, named)
    if unit is None:
        return refusals.NoUnit(named.province)
    return unit if unit.power == power else refusals.NotYours(unit)


def coast_meant(unit: Unit, to: Location, ways: tuple[Location, ...]) -> Location | Refusal:
    """Which of the ways into a province is meant. A coast that makes no difference is dropped."""
    province = province_of(to)
    if to in ways:
        return to
    if province in ways:
        return province
    if to != province:
        return refusals.WrongCoast(unit, to, ways)
    return ways[0] if len(ways) == 1 else refusals.CoastNeeded(ways)


def judge_hold(variant: Variant, position: Position, power: Power, order: Hold) -> Order | Refusal:
    unit = own_unit(position, power, order.unit)
    return Hold(unit) if isinstance(unit, Unit) else unit


def judge_move(variant: Variant, position: Position, power: Power, order: Move) -> Order | Refusal:
    unit = own_unit(position, power, order.unit)
    if not isinstance(unit, Unit):
        return unit
    board, to, via_convoy = variant.board, order.to, order.via_convoy
    if not via_convoy and to in board.moves(unit.kind, unit.at):
        return Move(unit, to)
    province = province_of(to)
    if province == unit.province:
        return refusals.AlreadyThere(unit)
    if province not in board.spaces or not board.berths(unit.kind, province):
        return refusals.CannotEnter(unit, province)
    if unit.kind == FLEET:
        ways = board.ways_into(unit, province)
        coast = coast_meant(unit, to, ways) if ways else refusals.NotAdjacent(unit, province)
        return coast if isinstance(coast, Refused) else Move(unit, coast)
    if not via_convoy and board.reaches(unit, province):
        return Move(unit, province)
    return _no_crossing(variant, position, unit, province) or Move(unit, province, via_convoy)


def _no_crossing(
    variant: Variant, position: Position, army: Unit, to: Province, without: Province = ""
) -> Refusal | None:
    board = variant.board
    seas = convoy_seas(variant, position) - {without}
    limit = longest_convoy(variant)
    if shortest_route(board, army.at, to, seas, limit):
        return None
    if limit and shortest_route(board, army.at, to, seas, None):
        return refusals.NeedsTwoFleets(army, to)
    if board.reaches(army, to) or shortest_route(board, army.at, to, board.seas, None):
        return refusals.NoConvoyRoute(army, to)
    return refusals.NotAdjacent(army, to)


def _other_unit(variant: Variant, position: Position, named: Unit) -> Unit | None:
    """The unit to be helped. Under fog the player's description will do."""
    unit = unit_meant(position, named)
    if unit is None and position.fogged and named.province in variant.board.spaces:
        return Unit("", named.kind, named.at if named.kind != ARMY else named.province)
    return unit


def judge_support(
    variant: Variant, position: Position, power: Power, order: Support
) -> Order | Refusal:
    unit = own_unit(position, power, order.unit)
    if not isinstance(unit, Unit):
        return unit
    board = variant.board
    helped = _other_unit(variant, position, order.helped)
    if helped is None:
        return refusals.NoUnit(order.helped.province)
    to = order.to
    target = province_of(to or helped.at)
    if helped is unit or target == board.province[unit.at]:
        return refusals.SupportsItself(unit)
    by_air = not board.reaches(unit, target)
    if by_air and (refusal := _out_of_reach(variant, unit, target, order.by_air)):
        return refusal
    if to is None:
        # An army aboard is defended by supporting its fleet.
        return Support(unit, position.units.get(target, helped), None, by_air)
    if to in board.moves(helped.kind, helped.at) and helped.kind:
        return Support(unit, helped, to, by_air)
    place = _move_supported(variant, position, unit, helped, to)
    return place if isinstance(place, Refused) else Support(unit, helped, place, by_air)


def _out_of_reach(variant: Variant, unit: Unit, target: Province, by_air: bool) -> Refusal | None:
    for module in variant.modules:
        verdict = target in variant.board.spaces and module.supports_afar(unit, target)
        if verdict is True:
            return None
        if verdict and (by_air or unit.kind == ARMY):
            return verdict
    return refusals.OutOfReach(unit, target)


def _move_supported(
    variant: Variant, position: Position, unit: Unit, helped: Unit, to: Location
) -> Location | Refusal:
    """Where a support is aimed. It need not name a coast, but one that it names must be right."""
    board = variant.board
    start, target = helped.province, province_of(to)
    if helped.kind != ARMY:
        berths = (helped.at,) if helped.power else board.berths(FLEET, start)
        fleets = [Unit("", FLEET, at) for at in berths]
        if ways := tuple(way for fleet in fleets for way in board.ways_into(fleet, target)):
            return target if to == target else coast_meant(helped, to, ways)
    army = helped if helped.kind else Unit("", ARMY, start)
    if army.kind == ARMY and start != target and target in board.army_moves:
        if board.reaches(army, target):
            return target
        if any(module.carries(position, army, target) for module in variant.modules):
            return target
        if start in board.army_moves and not _no_crossing(variant, position, army, target):
            needed = _no_crossing(variant, position, army, target, without=unit.at)
            return refusals.NeededToConvoy(unit, helped, target) if needed else target
    return refusals.HelpedCannotMove(helped, target)


def judge_convoy(
    variant: Variant, position: Position, power: Power, order: Convoy
) -> Order | Refusal:
    unit = own_unit(position, power, order.unit)
    if not isinstance(unit, Unit):
        return unit
    board = variant.board
    if unit.at not in board.seas:
        return refusals.CannotConvoy(unit)
    army = _other_unit(variant, position, order.army)
    if army is None:
        return refusals.NoUnit(order.army.province)
    if not army.kind:
        army = Unit("", ARMY, army.province)
    if army.kind != ARMY:
        return refusals.NotAnArmy(army)
    to = province_of(order.to)
    if to == army.at:
        return refusals.AlreadyThere(army)
    for shore in (army.at, to):
        if shore not in board.army_moves:
            return refusals.CannotEnter(army, shore)
    seas = convoy_seas(variant, position)
    if is_on_a_route(board, army.at, to, seas, longest_convoy(variant), unit.at):
        return Convoy(unit, army, to)
    return _no_crossing(variant, position, army, to) or refusals.NotOnRoute(unit, army, to)


def judge_retreat_choices(
    variant: Variant, position: Position, power: Power, order: RetreatChoices | Retreat
) -> Order | Refusal:
    """Places that the unit could never reach are left out, so that the rest still count."""
    unit = own_unit(position, power, order.unit)
    if not isinstance(unit, Unit):
        return unit
    if isinstance(order, Retreat):
        order = RetreatChoices(unit, (order.to,))
    places: list[Location] = []
    for place in order.places:
        ways = variant.board.ways_into(unit, province_of(place))
        if place in ways:
            places.append(place)
        elif place == province_of(place) or province_of(place) in ways:
            places += ways
    if order.places and not places:
        return refusals.NotAdjacent(unit, order.places[0])
    may_disband = not variant.retreats_at_once
    if not places and not may_disband:
        return refusals.MustRetreat(unit)
    or_disband = may_disband and (order.or_disband or not places)
    return RetreatChoices(unit, tuple(dict.fromkeys(places)), or_disband)
