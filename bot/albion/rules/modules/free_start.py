"""The free start: before the first move, each power places its units in its own homeland."""

from collections.abc import Iterable, Mapping, Sequence

from albion.rules.calendar import PLACEMENT, Phase
from albion.rules.modules.base import Module, ModuleSettings
from albion.rules.orders import refusals
from albion.rules.orders.choices import Choices
from albion.rules.orders.filing import file_orders
from albion.rules.orders.kinds import Build, Order, Place
from albion.rules.orders.legality import new_unit
from albion.rules.orders.refusals import Refusal, Refused
from albion.rules.play import reasons
from albion.rules.play.outcome import Result
from albion.rules.play.turn import Turn
from albion.rules.position import Position
from albion.rules.start import deploy, opening
from albion.rules.units import ARMY, FLEET, Power, Province, Unit
from albion.rules.variant import Variant


class FreeStartSettings(ModuleSettings, frozen=True):
    enabled: bool = False
    excluded: tuple[Province, ...] = ()  # Homeland in which no unit may start.


class FreeStart(Module):
    name = "free_start"
    adds_orders = (Place,)

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        settings, calendar = self.settings(FreeStartSettings), variant.calendar
        self.enabled, self.excluded = settings.enabled, settings.excluded
        year, place, _ = calendar.rank(calendar.parse(calendar.first))
        season_before = calendar.seasons[place - 1]
        self.sets_up_in = Phase(season_before.code, year if place else year - 1, PLACEMENT)

    def setup_phase(self) -> Phase | None:
        return self.sets_up_in if self.enabled else None

    def setup_choices(self, position: Position, power: Power) -> Choices | None:
        if position.phase != self.sets_up_in:
            return None
        sites = tuple(
            Unit(power, kind, at)
            for province in self._homeland(power)
            for kind in (ARMY, FLEET)
            for at in self.board.berths(kind, province)
        )
        return Choices(sites=sites, placements=len(self.board.powers[power].units))

    def power_orders(self, position: Position, power: Power) -> Iterable[Order]:
        due = self.setup_choices(position, power)
        return map(Place, due.sites) if due else ()

    def _homeland(self, power: Power) -> list[Province]:
        spaces = self.board.spaces
        return sorted(at for at in spaces if spaces[at].home == power and at not in self.excluded)

    def judge(self, position: Position, power: Power, order: Order) -> Order | Refusal | None:
        if position.phase != self.sets_up_in or not isinstance(order, Place | Build):
            return None
        if order.unit.province not in self._homeland(power):
            return refusals.OutsideHomeland(power, order.unit.province)
        unit = new_unit(self.board, power, order.unit)
        return unit if isinstance(unit, Refused) else Place(unit)

    def doubts(self, position: Position, orders: Sequence[Order]) -> Mapping[Order, Refusal]:
        placed = [order for order in orders if isinstance(order, Place)]
        if not placed:
            return {}
        country = self.board.powers[placed[0].unit.power]
        least, most = country.optional_start_fleets or (0, len(country.units))
        fleets = sum(order.unit.kind == FLEET for order in placed)
        if len(placed) == len(country.units) and least <= fleets <= most:
            return {}
        return dict.fromkeys(placed, refusals.BadPlacement(len(country.units), (least, most)))

    def set_up(self, turn: Turn) -> None:
        if turn.position.phase == self.sets_up_in:
            # A saved game may show this phase as a bare board, since nothing is placed yet.
            if not turn.position.units:
                start = opening(self.variant)
                turn.change(units=start.units, aboard=start.aboard, numbered=start.numbered)
                turn.change(centres=turn.position.centres or start.centres)
            for power in self.variant.powers:
                self._place(turn, power)

    def _place(self, turn: Turn, power: Power) -> None:
        """A set that is missing or illegal gets the standard start."""
        struck: list[Result] = []
        filed = file_orders(self.variant, turn.position, power, [turn.legal(power, struck)])
        placed = [order for order in filed.submission.orders if isinstance(order, Place)]
        doubts = self.doubts(turn.position, placed)
        chosen = bool(placed) and not doubts
        if chosen:
            turn.position = deploy(turn.position, power, [order.unit for order in placed])
        turn.results += [
            *(
                Result(power, Place(unit), reasons.Succeeded(), given=chosen)
                for unit in turn.position.units_of(power)
            ),
            *(Result(power, order, reasons.Illegal(why)) for order, why in doubts.items()),
            *(Result(power, order, reasons.Surplus()) for order in filed.surplus),
            *struck,
        ]
