"""The points at which a variant's rule modules may change the game. Each does nothing here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, TypeVar

from msgspec import Struct, convert

from albion.rules.calendar import Phase
from albion.rules.orders.kinds import Order
from albion.rules.orders.refusals import Refusal
from albion.rules.position import Cargo, Dislodged, Position
from albion.rules.units import Location, Power, Province, Unit
from albion.rules.variant import Variant

if TYPE_CHECKING:
    from albion.rules.orders.choices import Choices
    from albion.rules.play.battle import Battle
    from albion.rules.play.turn import Turn


class ModuleSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """What a module's table in variant.toml may hold."""


S = TypeVar("S", bound=ModuleSettings)


class Module:
    name: ClassVar[str]
    adds_orders: ClassVar[tuple[type[Order], ...]] = ()  # Kinds that the standard game lacks.
    retreats_at_once: ClassVar[bool] = False  # There is no retreat phase.
    longest_convoy: int | None = None  # In fleets.
    rations: int = 0  # The moves that an army may spend aboard a fleet.
    sets_up_in: Phase | None = None  # Its set-up phase, whether or not this game has it.

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.board = variant.board

    def settings(self, kind: type[S]) -> S:
        return convert(self.variant.definition.modules[self.name], kind)

    def known_seasons(self, codes: tuple[str, ...]) -> tuple[str, ...]:
        known = [season.code for season in self.variant.calendar.seasons]
        for code in codes:
            if code not in known:
                raise ValueError(f'{self.name}: "{code}" is none of the seasons {", ".join(known)}')
        return codes

    # What may be ordered

    def judge(self, position: Position, power: Power, order: Order) -> Order | Refusal | None:
        """Rule on an order in place of the standard rules, or leave it to them with None."""
        return None

    def unit_orders(self, position: Position, unit: Unit) -> Iterable[Order]:
        """Candidates for a unit's orders of this module's own kinds. The illegal are dropped."""
        return ()

    def power_orders(self, position: Position, power: Power) -> Iterable[Order]:
        """The same for orders that belong to no unit."""
        return ()

    def veto(self, position: Position, order: Order) -> Refusal | None:
        """Forbid an order that is otherwise legal."""
        return None

    def doubts(self, position: Position, orders: Sequence[Order]) -> Mapping[Order, Refusal]:
        """Those of one power's orders that are legal alone, but not beside the rest."""
        return {}

    def supposing(self, position: Position, orders: Sequence[Order]) -> Position:
        """The position in which a power will build, if its other orders go through."""
        return position

    def supports_afar(self, unit: Unit, province: Province) -> bool | Refusal:
        """Whether a unit may support into a province that it could not move to."""
        return False

    def far_targets(self, unit: Unit) -> Iterable[Province]:
        """Candidates for `supports_afar`."""
        return ()

    def carries(self, position: Position, army: Unit, to: Province) -> bool:
        """Whether an army could get there other than on foot or by convoy."""
        return False

    def cannot_convoy(self, position: Position) -> frozenset[Province]:
        """The seas whose fleets are no link in a convoy."""
        return frozenset()

    def frozen(self, phase: Phase) -> frozenset[Province]:
        """The provinces that are under ice, of which players are told."""
        return frozenset()

    def bars_retreat(self, phase: Phase, dislodged: Dislodged, to: Location) -> bool:
        return False

    # Setting up

    def open(self, position: Position) -> Position:
        """Change the opening position."""
        return position

    def setup_phase(self) -> Phase | None:
        """The phase in which this game's players choose their start, if they do."""
        return None

    def setup_choices(self, position: Position, power: Power) -> "Choices | None":
        return None

    def set_up(self, turn: "Turn") -> None:
        """Play a set-up phase."""

    # Playing a season

    def plan(self, battle: "Battle") -> None:
        """Add steps to a move, or make them conditional, before any is resolved."""

    def cargoes(self, battle: "Battle") -> Mapping[Province, Cargo]:
        """The armies aboard once a move is resolved, by where each one's fleet began it."""
        return {}

    def after_move(self, turn: "Turn") -> None:
        """Act once the units have moved, before the dislodged are asked where they will go."""

    def after_retreats(self, turn: "Turn") -> None:
        """Act once a move's retreats are done, before centres change hands."""

    def before_builds(self, turn: "Turn") -> None:
        """Act at the start of a season of builds, even one that is skipped."""
