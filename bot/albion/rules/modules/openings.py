"""A choice of openings: a power may start with its `alternative_units` instead."""

from collections.abc import Iterable

from albion.rules.calendar import PLACEMENT, Phase
from albion.rules.modules.base import Module, ModuleSettings
from albion.rules.orders import refusals
from albion.rules.orders.choices import Choices
from albion.rules.orders.kinds import Order, Setup
from albion.rules.orders.refusals import Refusal
from albion.rules.play import reasons
from albion.rules.play.outcome import Result
from albion.rules.play.turn import Turn
from albion.rules.position import Position
from albion.rules.start import deploy, listed
from albion.rules.units import Power
from albion.rules.variant import Variant

ASK = "ASK"


class OpeningSettings(ModuleSettings, frozen=True):
    names: tuple[str, str] = ("USUAL", "OTHER")  # Of `units`, and of `alternative_units`.
    choice: str = ""  # One of the names, or "ask" to leave it to the player. Empty: the first.

    def __post_init__(self) -> None:
        if self.choice.upper() not in ("", ASK, *map(str.upper, self.names)):
            raise ValueError(f"choice must be ask, {self.names[0]} or {self.names[1]}")


class Openings(Module):
    name = "openings"
    adds_orders = (Setup,)

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        settings = self.settings(OpeningSettings)
        self.names = tuple(name.upper() for name in settings.names)
        self.choice = settings.choice.upper()
        self.choosers = [power for power, one in self.board.powers.items() if one.alternative_units]
        first = variant.calendar.parse(variant.calendar.first)
        self.sets_up_in = Phase(first.season, first.year, PLACEMENT)

    def open(self, position: Position) -> Position:
        for power in self.choosers:
            position = self._start(position, power, self.choice)
        return position

    def _start(self, position: Position, power: Power, opening: str) -> Position:
        if opening != self.names[1]:
            return position
        return deploy(position, power, listed(power, self.board.powers[power].alternative_units))

    def setup_phase(self) -> Phase | None:
        return self.sets_up_in if self.choice == ASK and self.choosers else None

    def setup_choices(self, position: Position, power: Power) -> Choices | None:
        asked = position.phase == self.sets_up_in and power in self.choosers
        return Choices(openings=self.names) if asked else None

    def power_orders(self, position: Position, power: Power) -> Iterable[Order]:
        return (Setup(power, name) for name in self.names)

    def judge(self, position: Position, power: Power, order: Order) -> Order | Refusal | None:
        if position.phase != self.sets_up_in or not isinstance(order, Setup):
            return None
        offered = self.names if power in self.choosers else ()
        opening = order.opening.upper().replace("/", "")
        return Setup(power, opening) if opening in offered else refusals.NoSuchOpening(offered)

    def set_up(self, turn: Turn) -> None:
        if turn.position.phase != self.sets_up_in:
            return
        for power in self.choosers:
            sent = [order for order in turn.legal(power, turn.results) if isinstance(order, Setup)]
            setup = sent[-1] if sent else Setup(power, self.names[0])
            turn.position = self._start(turn.position, power, setup.opening)
            turn.results.append(Result(power, setup, reasons.Succeeded(), given=bool(sent)))
