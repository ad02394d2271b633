"""Where everything stands at the start of a phase."""

from typing import Literal

from msgspec import Struct

from albion.rules.calendar import Phase
from albion.rules.units import Location, Power, Province, Unit


class Cargo(Struct, frozen=True):
    """An army aboard the fleet in the same province."""

    army: Unit
    moves: int = 1  # How many moves have ended with it aboard.


class Dislodged(Struct, frozen=True):
    unit: Unit
    options: tuple[Location, ...]
    attacked_from: Province = ""  # The last sea, if the attacker was carried. Empty if unknown.
    cargo: Cargo | None = None  # The army that retreats, or sinks, with this fleet.


class Ending(Struct, frozen=True):
    how: Literal[
        "centres", "units", "majority", "time", "last year", "draw", "concession", "abandoned"
    ]
    winners: tuple[Power, ...]  # Several share a draw.


class Position(Struct, frozen=True, omit_defaults=True):
    """Its dictionaries are shared between positions, so are never changed."""

    phase: Phase
    units: dict[Province, Unit]
    centres: dict[Province, Power]  # Owned ones only.
    dislodged: dict[Province, Dislodged] = {}
    aboard: dict[Province, Cargo] = {}
    numbered: dict[Power, int] = {}  # The highest number that each power has given a unit.
    ending: Ending | None = None
    fogged: bool = False  # Only what one seat knows: other units may stand anywhere.
    control: dict[Province, Power] = {}  # Last occupiers of non-centres, where exchanges need them.

    def units_of(self, power: Power) -> list[Unit]:
        """Its units on the board and aboard fleets; not the dislodged."""
        aboard = [cargo.army for cargo in self.aboard.values()]
        return sorted(
            (unit for unit in (*self.units.values(), *aboard) if unit.power == power),
            key=lambda unit: (unit.at, unit.kind),
        )

    def dislodged_of(self, power: Power) -> list[Dislodged]:
        return [one for _, one in sorted(self.dislodged.items()) if one.unit.power == power]

    def centres_of(self, power: Power) -> list[Province]:
        return sorted(centre for centre, owner in self.centres.items() if owner == power)

    def survives(self, power: Power) -> bool:
        return power in self.centres.values() or bool(
            self.units_of(power) or self.dislodged_of(power)
        )
