"""Who has won, by the game's criterion, at each moment when one may be tested."""

from collections import Counter
from typing import Literal

from albion.rules.calendar import Calendar, Phase
from albion.rules.house_rules import HouseRules, VictoryRule
from albion.rules.position import Ending, Position
from albion.rules.units import Power
from albion.rules.variant import Variant

# After a move whose retreats are to come; after retreats, with another move or with builds to
# come; after builds.
Moment = Literal["move", "retreats", "retreats before builds", "builds"]

_ALWAYS: tuple[Moment, ...] = ("move", "retreats", "retreats before builds", "builds")
_MAJORITY_TESTED: dict[VictoryRule, tuple[Moment, ...]] = {
    "majority-any": _ALWAYS,
    "either": _ALWAYS,
    "majority-move": ("retreats", "retreats before builds"),
    "majority-builds": ("retreats", "builds"),
}


def winner(
    variant: Variant, position: Position, moment: Moment, centres_counted: bool = False
) -> Ending | None:
    victory = variant.definition.victory
    rule = variant.house.victory or victory.by
    if centres_counted and rule in ("centres", "either"):
        if power := _leader(Counter(position.centres.values()), victory.count):
            return Ending("centres", (power,))
    elif moment == "builds" and rule == "units":
        power = _leader(_forces(position), victory.count)
        return Ending("units", (power,)) if power else None
    if moment in _MAJORITY_TESTED.get(rule, ()):
        forces = _forces(position)
        if power := _leader(forces, forces.total() // 2 + 1):
            return Ending("majority", (power,))
    return None


def out_of_time(variant: Variant, position: Position) -> Ending:
    """The most wins, of centres or units as the criterion has it. Those tied for most draw."""
    by_centres = (variant.house.victory or variant.definition.victory.by) == "centres"
    counts = Counter(position.centres.values()) if by_centres else _forces(position)
    most = max(counts[power] for power in variant.played)
    return Ending("time", tuple(power for power in variant.played if counts[power] == most))


def last_year_is_over(calendar: Calendar, house: HouseRules, phase: Phase) -> bool:
    """Whether a game that had come to this phase would be past the end of its last year."""
    year = house.last_year
    return year is not None and calendar.rank(phase) > calendar.rank(calendar.last_count(year))


def as_it_stands(variant: Variant, position: Position) -> Ending:
    """A draw of the powers that are played and have centres."""
    owners = set(position.centres.values())
    return Ending("last year", tuple(power for power in variant.played if power in owners))


def _forces(position: Position) -> Counter[Power]:
    """Armies aboard count, and so does a dislodged unit until it is destroyed."""
    units = [*position.units.values(), *(cargo.army for cargo in position.aboard.values())]
    for one in position.dislodged.values():
        units += [one.unit, one.cargo.army] if one.cargo else [one.unit]
    return Counter(unit.power for unit in units)


def _leader(counts: Counter[Power], needed: int) -> Power | None:
    """The one power that has most, if that is enough."""
    most = max(counts.values(), default=0)
    leaders = [power for power, count in counts.items() if count == most]
    return leaders[0] if most >= needed and len(leaders) == 1 else None
