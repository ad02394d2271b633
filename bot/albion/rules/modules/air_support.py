"""Air support: an army may support into land across exactly one other province."""

from collections.abc import Iterable

from albion.rules.modules.base import Module
from albion.rules.orders import refusals
from albion.rules.orders.refusals import Refusal
from albion.rules.units import ARMY, Province, Unit


class AirSupport(Module):
    name = "air_support"

    def far_targets(self, unit: Unit) -> Iterable[Province]:
        return (at for at in self.board.army_moves if self.supports_afar(unit, at) is True)

    def supports_afar(self, unit: Unit, province: Province) -> bool | Refusal:
        spaces = self.board.spaces
        base, target = spaces[unit.province], spaces[province]
        if unit.kind != ARMY or base.off_board or province not in self.board.army_moves:
            return refusals.NoAirSupport(unit, province)
        between = set(base.around) & set(target.around)
        if any(spaces[over].kind != "impassable" for over in between):
            return True
        return refusals.TooFarToFly(unit, province)
