"""A variant: a board, a calendar, a way to win, and the rule modules that it names."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from albion.rules.board import Board, Country, Space
from albion.rules.calendar import Calendar, Phase
from albion.rules.house_rules import HouseRules, VictoryRule
from albion.rules.units import Power, Province

if TYPE_CHECKING:
    from albion.rules.modules.base import Module


class Victory(Struct, frozen=True, forbid_unknown_fields=True):
    by: VictoryRule
    count: int


class Definition(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A variant's files, merged. Each game keeps a copy, so that no upgrade changes its board."""

    name: str
    title: str
    calendar: Calendar
    victory: Victory
    powers: dict[Power, Country]
    provinces: dict[Province, Space]
    board: str = ""  # The variant whose board, and so whose drawn map, this one uses.
    designer: str = ""
    reconstruction: bool = False
    crossings: tuple[tuple[Province, Province], ...] = ()
    modules: dict[str, dict[str, Any]] = {}
    unplayed: tuple[Power, ...] = ()  # On the board, in civil disorder, and with no seat.


class Variant:
    """Made by `registry.build_variant`, which sets these four from the modules that it names."""

    modules: tuple["Module", ...] = ()  # Those that change how a phase is played.
    limits_sight = False  # A seat is told only what it sees.
    seat_per_unit = False  # Each unit has a commander of its own.
    skips_idle_phases = True  # A phase in which nobody has a choice is not played.

    def __init__(self, definition: Definition, house: HouseRules | None = None) -> None:
        self.definition = definition
        self.house = house or HouseRules()
        self.name = definition.name
        self.calendar = definition.calendar
        self.board = Board(definition.provinces, definition.powers)
        self.powers = tuple(definition.powers)
        self.played = tuple(power for power in self.powers if power not in definition.unplayed)

    def has(self, module: str) -> bool:
        """For code that reads module settings. Other code asks what the modules do."""
        return module in self.definition.modules

    def adds_order(self, kind: type) -> bool:
        return any(kind in module.adds_orders for module in self.modules)

    @property
    def retreats_at_once(self) -> bool:
        return any(module.retreats_at_once for module in self.modules)

    @property
    def rations(self) -> int:
        """How many moves an army may spend aboard a fleet, counting that in which it boards."""
        return max((module.rations for module in self.modules), default=0)

    @property
    def armies_go_to_sea(self) -> bool:
        return self.rations > 0

    def frozen(self, phase: Phase) -> frozenset[Province]:
        """The provinces that are under ice in this phase."""
        return frozenset(at for module in self.modules for at in module.frozen(phase))
