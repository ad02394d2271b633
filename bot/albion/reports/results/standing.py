"""How each power stands: its centres, its units, and what it has won, lost and must adjust."""

from collections.abc import Sequence

from msgspec import Struct

from albion.reports.bulletin import Notation
from albion.reports.notation import with_codes, write_unit
from albion.reports.prose import counted, listed
from albion.rules.calendar import ADJUSTMENTS
from albion.rules.orders.filing import choices
from albion.rules.position import Position
from albion.rules.units import Power, Province, Unit
from albion.rules.variant import Variant
from albion.rules.view.views import View

_WHY_DRAWN = {
    "time": ", level on units when time ran out",
    "last year": ", now that its last year has been played",
}


class Standing(Struct, frozen=True):
    power: Power
    name: str
    totals: str  # "5 centres, 4 units". Empty under fog, where totals are not known.
    adjustment: str  # "builds 1"
    centres: tuple[str, ...]
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    units: tuple[str, ...]


def standings(variant: Variant, views: Sequence[View], notation: Notation) -> list[Standing]:
    """After the last view, with the changes since the first."""
    after = views[-1].after
    before = views[0].before or views[0].after
    notation = with_codes(notation)
    every = (_standing(variant, before, after, power, notation) for power in variant.powers)
    return [one for one in every if one.centres or one.units or one.lost]


def centre_names(variant: Variant, centres: Sequence[Province] | set[Province]) -> tuple[str, ...]:
    return tuple(sorted(map(variant.board.name, centres)))


def unowned(variant: Variant, position: Position) -> tuple[str, ...]:
    if position.fogged:
        return ()
    return centre_names(variant, sorted(variant.board.centres - position.centres.keys()))


def seen_empty(variant: Variant, view: View) -> tuple[str, ...]:
    """Under fog, an empty province is news too."""
    if not view.after.fogged:
        return ()
    empty = (code for code in view.seen or () if code not in view.after.units)
    return tuple(sorted(map(variant.board.name, empty)))


def ending_text(variant: Variant, position: Position) -> str:
    """Who won or drew; empty while the game goes on."""
    ending = position.ending
    if ending is None:
        return ""
    who = listed(map(variant.board.power_name, ending.winners))
    if ending.how == "abandoned" or not ending.winners:
        return "The game has ended with no winner."
    if ending.how == "draw" or len(ending.winners) > 1:
        tied = _WHY_DRAWN.get(ending.how, "")
        return f"The game is drawn: {who} share{'s' * (len(ending.winners) == 1)} it{tied}."
    winner = ending.winners[0]
    units = len(position.units_of(winner)) + len(position.dislodged_of(winner))
    how = {
        "centres": f"with {counted(len(position.centres_of(winner)), 'centre')}",
        "units": f"with {counted(units, 'unit')}",
        "majority": "with a majority of the units on the board",
        "time": "with the most units when time ran out",
        "last year": "as the only power left at the end of the last year",
        "concession": "by concession",
    }
    return f"{who} has won, {how[ending.how]}."


def _standing(
    variant: Variant, before: Position, after: Position, power: Power, notation: Notation
) -> Standing:
    had, has = set(before.centres_of(power)), set(after.centres_of(power))
    if (before.fogged or after.fogged) and not (had and has):
        had = has  # A centre that has passed into or out of the fog has not changed hands.
    units = [_unit(variant, after, unit, notation) for unit in after.units_of(power)]
    for one in after.dislodged_of(power):
        units.append(f"{write_unit(variant, one.unit, notation)} (dislodged)")
        if one.cargo:
            units.append(f"{write_unit(variant, one.cargo.army, notation)} (aboard)")
    totals = f"{counted(len(has), 'centre')}, {counted(len(units), 'unit')}"
    return Standing(
        power,
        variant.board.power_name(power),
        "" if after.fogged else totals,
        _adjustment(variant, after, power),
        centre_names(variant, has),
        centre_names(variant, has - had),
        centre_names(variant, had - has),
        tuple(units),
    )


def _unit(variant: Variant, position: Position, unit: Unit, notation: Notation) -> str:
    cargo = position.aboard.get(unit.province)
    aboard = " (aboard)" if cargo and cargo.army == unit else ""
    return write_unit(variant, unit, notation) + aboard


def _adjustment(variant: Variant, position: Position, power: Power) -> str:
    if position.fogged or position.ending or position.phase.kind != ADJUSTMENTS:
        return ""
    due = choices(variant, position, power)
    if due.removals:
        return f"removes {due.removals}"
    if power not in variant.played:
        return ""
    spare = len(position.centres_of(power)) - len(position.units_of(power))
    if spare > due.builds:
        return f"builds {due.builds}, with no room for more" if due.builds else "no room to build"
    return f"builds {due.builds}" if due.builds else ""
