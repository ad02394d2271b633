"""Why an order is refused, in the words that its sender is told."""

from albion.reports.prose import KINDS, coast_name, counted, listed, the_place
from albion.rules.board import Board
from albion.rules.orders import refusals as r
from albion.rules.orders.refusals import Refusal
from albion.rules.units import ARMY, Location, Unit, coast_of, province_of
from albion.rules.variant import Variant

_NOT_IN_THIS_GAME = {
    "boarding": "In this game armies do not board fleets: they cross the sea by convoy.",
    "exchanges": "In this game provinces cannot be exchanged.",
    "placing": "In this game units are not placed freely.",
    "openings": "This game has no choice of openings.",
}
# The same words whether or not the unit exists.
_NOT_YOUR_COMMAND = (
    "That is not yours to order. A commander orders only his own unit. "
    'The Supreme Commander only builds, and removes by seat, as in "REMOVE FRANCE 2".'
)
_ORDERS_FOR = {
    "P": "only the start is chosen",
    "M": "units hold, move, support or convoy",
    "R": "only dislodged units are ordered, to retreat or disband",
    "A": "units are only built or removed",
}


class Names:
    """A board's places and units, as they stand in a sentence."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def place(self, at: Location) -> str:
        return the_place(self.board, at) if province_of(at) in self.board.spaces else at

    def places(self, places: tuple[Location, ...]) -> str:
        return listed(map(self.place, places), "or")

    def unit(self, unit: Unit) -> str:
        """The army in Paris."""
        return f"the {KINDS[unit.kind]} in {self.place(unit.at)}"

    def whose(self, unit: Unit) -> str:
        """The French army in Paris."""
        if unit.power not in self.board.powers:
            return self.unit(unit)
        return f"the {self.board.adjective(unit.power)} {self.unit(unit).removeprefix('the ')}"

    def coming(self, unit: Unit) -> str:
        """The French army from Paris. Under fog its place may be unknown."""
        if not unit.at:
            return self.whose(unit).removesuffix(" in ")
        return self.whose(unit).replace(" in ", " from ", 1)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def explain_refusal(variant: Variant, refusal: Refusal) -> str:
    names = Names(variant.board)
    if isinstance(refusal, r.NoUnit | r.NotYours) and variant.seat_per_unit:
        return _NOT_YOUR_COMMAND
    if isinstance(refusal, r.NoUnit) and variant.limits_sight:
        return f"You have no unit in {names.place(refusal.province)}."
    for explain in (_of_moves, _of_help, _of_adjustments, _of_voyages, _of_other_modules):
        if text := explain(names, refusal):
            return sentence(text)
    assert isinstance(refusal, r.WrongPhase), refusal
    phase = refusal.phase
    title = variant.calendar.title(phase)
    return f"That order cannot be given now. In {title}, {_ORDERS_FOR[phase.kind]}."


def _of_moves(names: Names, refusal: Refusal) -> str | None:
    place = names.place
    match refusal:
        case r.NoUnit(province):
            return f"There is no unit in {place(province)} that this order could be for."
        case r.NotYours(unit):
            return f"{names.whose(unit)} is not yours to order."
        case r.NotInThisGame(what):
            return _NOT_IN_THIS_GAME[what]
        case r.AlreadyThere(unit):
            return f"{names.unit(unit)} is there already."
        case r.CannotEnter(unit, province):
            space = names.board.spaces.get(province)
            if space is None or space.kind == "impassable":
                return f"No unit can enter {place(province)}."
            if unit.kind == ARMY:
                return f"{place(province)} is a sea, so an army cannot stand there."
            return f"{place(province)} has no coast, so a fleet cannot stand there."
        case r.NotAdjacent(unit, to):
            return f"{_cannot_reach(names, unit, to)}, so the move is refused."
        case r.NoConvoyRoute(unit, to):
            return f"No fleets are placed to convoy {names.unit(unit)} to {place(to)}."
        case r.CoastNeeded(options):
            coasts = listed((f"the {coast_name(option)}" for option in options), "or")
            return f"Which coast of {place(province_of(options[0]))} is meant: {coasts}?"
        case r.WrongCoast(unit, to, options):
            return f"{names.unit(unit)} cannot go to {place(to)}, only to {names.places(options)}."
    return None


def _cannot_reach(names: Names, unit: Unit, to: Location) -> str:
    """Two provinces may touch, and yet have no way between them for this kind of unit."""
    board, here, there = names.board, unit.province, province_of(to)
    start, end = names.place(unit.at), names.place(to)
    space = board.spaces.get(here)
    if unit.kind == ARMY and there in board.seas:
        return f"an army cannot move to {end}"
    touching = space and (there in space.around or there in space.armies)
    if not touching or (coast_of(unit.at) and board.berths("F", there)):
        return f"{start} does not touch {end}"
    if there not in board.spaces or not board.berths(unit.kind, there):
        return f"{'an army' if unit.kind == ARMY else 'a fleet'} cannot move to {end}"
    return f"no {'land' if unit.kind == ARMY else 'coast'} joins {start} to {end}"


def _of_help(names: Names, refusal: Refusal) -> str | None:
    place = names.place
    match refusal:
        case r.SupportsItself():
            return "A unit cannot support itself, or an attack on its own province."
        case r.OutOfReach(unit, province):
            return f"{_cannot_reach(names, unit, province)}, so the support is refused."
        case r.HelpedCannotMove(helped, to):
            return f"{names.unit(helped)} cannot get to {place(to)}, so the support is refused."
        case r.NeededToConvoy(unit, helped, to):
            return (
                f"{names.unit(helped)} can get to {place(to)} only if {names.unit(unit)} "
                "convoys it, and a fleet cannot both convoy and support."
            )
        case r.CannotConvoy(unit):
            return f"Only a fleet at sea can convoy, and {names.unit(unit)} is not one."
        case r.NotAnArmy(unit):
            return f"Only an army can be carried, and the unit in {place(unit.at)} is a fleet."
        case r.NotOnRoute(unit, army, to):
            return f"No convoy from {place(army.at)} to {place(to)} needs {names.unit(unit)}."
    return None


def _of_adjustments(names: Names, refusal: Refusal) -> str | None:
    place, power_name = names.place, names.board.power_name
    match refusal:
        case r.NotDislodged(unit):
            return f"{names.unit(unit)} was not dislodged, so has no retreat to make."
        case r.RetreatClosed(unit, to, options):
            return (
                f"{names.unit(unit)} cannot retreat to {place(to)}. "
                f"It may go to {names.places(options)}, or disband."
            )
        case r.NoBuilds(power):
            return f"{power_name(power)} has no build due."
        case r.NoRemovals(power):
            return f"{power_name(power)} has no removal due."
        case r.NotHome(power, province):
            return f"{place(province)} is not a home centre in which {power_name(power)} builds."
        case r.NotOwned(province):
            return f"You do not own {place(province)}, so cannot build there."
        case r.Occupied(unit):
            return f"{place(unit.province)} is occupied, so nothing can be built there."
        case r.KindNeeded(province):
            return f"Is it to be an army or a fleet in {place(province)}?"
    return None


def _of_voyages(names: Names, refusal: Refusal) -> str | None:
    place = names.place
    match refusal:
        case r.NeedsTwoFleets(unit, to):
            return f"{place(unit.at)} to {place(to)} takes more fleets than one convoy may use."
        case r.NoFleetToBoard(unit, province):
            return (
                f"{names.unit(unit)} cannot board in {place(province)}: "
                "it needs a fleet of its own power in a sea beside it."
            )
        case r.FleetLoaded(unit):
            return f"{names.unit(unit)} already carries an army, so can take or convoy no other."
        case r.StaysAtSea(unit, to):
            return (
                f"{names.unit(unit)} carries an army, so cannot go to {place(to)} "
                "unless the army is ordered to land first."
            )
        case r.OnlyLands(unit):
            return f"{names.unit(unit)} is aboard a fleet, so can only land."
        case r.NotAboard(unit):
            return f"No army is aboard a fleet in {place(unit.at)}, so none can land from there."
        case r.MustSailFirst():
            return "An army that boards may land in the same move only after its fleet has sailed."
        case r.CannotLand(unit, to, land_from):
            sea = f"from {place(land_from)} " if land_from else ""
            return f"{names.unit(unit)} cannot land in {place(to)} {sea}in this move."
        case r.RemovedTogether(unit):
            return (
                f"{names.unit(unit)} can be removed only together with the army aboard, "
                "and just one removal is due. The army may be removed alone."
            )
    return None


def _of_other_modules(names: Names, refusal: Refusal) -> str | None:
    place = names.place
    match refusal:
        case r.MustRetreat():
            return "In this game a dislodged unit retreats if it can, and may not be disbanded."
        case r.Frozen(province):
            return f"{place(province)} is frozen for this move, so the order is refused."
        case r.TooFarToFly(unit, province):
            return (
                f"{place(province)} is out of range of {names.unit(unit)}: "
                "air support crosses only one province."
            )
        case r.NoAirSupport(unit, province):
            return (
                f"{names.unit(unit)} cannot support into {place(province)}. "
                "Air support is given only by an army on the board, and only into land."
            )
        case r.OffBoard(province):
            return (
                f"{place(province)} is off the board. No unit moves there, "
                "and an army leaves only by boarding a fleet."
            )
        case r.ExitClosed(province, seasons):
            return f"A unit in {place(province)} can act only in {listed(seasons, 'or')}."
        case r.BadExchange():
            return _of_exchange(names, refusal)
        case r.OutsideHomeland(power, province):
            return f"{names.board.power_name(power)} may not start a unit in {place(province)}."
        case r.BadPlacement(units, (least, most)):
            return (
                f"A free start needs {counted(units, 'unit')}, from {least} to {most} of them "
                "fleets. Any other set gets the standard start."
            )
        case r.NoSuchOpening(options):
            openings = listed((f"SETUP {option}" for option in options), "or")
            return f"The choice is {openings}." if options else "You have no choice of opening."
    return None


def _of_exchange(names: Names, refusal: r.BadExchange) -> str:
    place = names.place(refusal.province)
    return {
        "partner": "An exchange needs another power of this game as its partner.",
        "empty": "The exchange names no province.",
        "twice": f"The exchange names {place} twice.",
        "homeland": f"{place} is in its giver's own homeland, so cannot be exchanged.",
        "unequal": "Each side of an exchange must give the same number of centres.",
        "past": "The month of the exchange has gone by.",
        "too far": f"An exchange may be at most {counted(refusal.months, 'month')} ahead.",
    }[refusal.why]
