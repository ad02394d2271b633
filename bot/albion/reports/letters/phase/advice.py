"""What a reader needs to know to order: the options, and what happens without an order."""

from albion.reports.bulletin import Bulletin
from albion.reports.notation import write_order
from albion.reports.prose import KINDS, coast_name, counted, listed, the_place, unit_in
from albion.rules.calendar import ADJUSTMENTS, PLACEMENT, RETREATS
from albion.rules.orders.filing import Choices
from albion.rules.orders.kinds import Retreat
from albion.rules.position import Position
from albion.rules.units import Power, Province, coast_of
from albion.rules.variant import Variant


def advice(variant: Variant, power: Power, position: Position, due: Choices) -> list[str]:
    kind = position.phase.kind
    if kind == RETREATS:
        return _retreats(variant, position, due)
    if kind == ADJUSTMENTS:
        return [_removals(due) if due.removals else _builds(variant, due)]
    if kind == PLACEMENT:
        return [
            _openings(variant, power, due) if due.openings else _placements(variant, power, due)
        ]
    return _moves(variant, position, due)


def postal_advice(variant: Variant, bulletin: Bulletin, following: Position) -> list[str]:
    """For a season in which the retreats are sent with the next phase's orders."""
    pending = [one for _, one in sorted(bulletin.to_order.dislodged.items())]
    others = [one for one in pending if one.unit.power != bulletin.viewer.power]
    said = []
    if len(others) < len(pending):
        title = variant.calendar.title(following.phase)
        said.append(
            f"Retreats are played first, then {title}: order a unit that retreats from the "
            "place that it retreats to."
        )
    if others:
        retreat = Retreat(others[0].unit, others[0].options[0])
        condition = write_order(variant, retreat, bulletin.notation)
        said.append(
            "Your orders may depend on the retreats that others have yet to make:\n"
            f"IF {condition} THEN ... ELSE ..."
        )
    return said


def _moves(variant: Variant, position: Position, due: Choices) -> list[str]:
    board, said = variant.board, []
    for sea, cargo in sorted(position.aboard.items()):
        if cargo.army in due.units:
            left = variant.rations - cargo.moves
            when = "this move" if left <= 1 else f"within {left} moves"
            said.append(f"Your army aboard in {the_place(board, sea)} must land {when}, or starve.")
    if ice := variant.frozen(position.phase):
        said.append(f"Frozen this move: {listed(the_place(board, at) for at in sorted(ice))}.")
    if variant.retreats_at_once:
        said.append(
            "There is no retreat phase. To choose where a unit goes if it is dislodged, add a "
            "line with the unit, R, and the places, best first."
        )
    return said


def _retreats(variant: Variant, position: Position, due: Choices) -> list[str]:
    board, said = variant.board, []
    for unit in due.units:
        options = position.dislodged[unit.province].options
        places = listed((the_place(board, option) for option in options), "or")
        said.append(f"Your {unit_in(board, unit)} may retreat to {places}.")
    if variant.house.absent_retreat == "disband":
        return [*said, "A unit that does not retreat is disbanded."]
    return [*said, "You may disband instead. If you send nothing, the GM chooses for you."]


def _builds(variant: Variant, due: Choices) -> str:
    kinds: dict[Province, list[str]] = {}
    for site in sorted(due.sites):
        coast = f" on the {coast_name(site.at)}" if coast_of(site.at) else ""
        kinds.setdefault(site.province, []).append(KINDS[site.kind] + coast)
    sites = listed(
        f"{variant.board.name(province)} ({listed(what, 'or')})"
        for province, what in sorted(kinds.items())
    )
    return (
        f"You may build {counted(due.builds, 'unit')}. There is room in {sites}. "
        'The word "waive" declines a build.'
    )


def _removals(due: Choices) -> str:
    return (
        f"You must remove {counted(due.removals, 'unit')}, of your own choice. "
        "If you do not, the rules choose for you."
    )


def _openings(variant: Variant, power: Power, due: Choices) -> str:
    country = variant.board.powers[power]
    starts = zip(due.openings, (country.units, country.alternative_units), strict=False)
    offered = listed((f"{name} ({', '.join(units)})" for name, units in starts), "or")
    return f"Choose your opening: {offered}. If you do not, it is {due.openings[0]}."


def _placements(variant: Variant, power: Power, due: Choices) -> str:
    limits = variant.board.powers[power].optional_start_fleets
    fleets = f", {limits[0]} to {limits[1]} of them fleets" if limits else ""
    places = listed(sorted({variant.board.name(site.province) for site in due.sites}), "or")
    return (
        f"Place {counted(due.placements, 'unit')}{fleets}, one to a province, in {places}. "
        "If you do not, you get the usual start."
    )
