"""Army/fleets: an army boards a fleet, sails with it, and lands before its rations run out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, Phase
from albion.rules.modules.base import Module, ModuleSettings
from albion.rules.modules.voyages import plan_voyages
from albion.rules.orders import refusals
from albion.rules.orders.choices import balance
from albion.rules.orders.kinds import (
    Convoy,
    Disband,
    Embark,
    Land,
    Move,
    Order,
    Retreat,
    RetreatChoices,
    Support,
)
from albion.rules.orders.move_legality import own_unit
from albion.rules.orders.refusals import Refusal, Refused
from albion.rules.play import events
from albion.rules.play.battle import Battle
from albion.rules.play.turn import Turn
from albion.rules.position import Cargo, Dislodged, Position
from albion.rules.units import ARMY, FLEET, Location, Power, Province, Unit, province_of
from albion.rules.variant import Variant


class ArmyFleetSettings(ModuleSettings, frozen=True):
    rations: Annotated[int, Meta(ge=1)] = 4  # An army still aboard after so many moves is lost.


class ArmyFleets(Module):
    name = "army_fleets"
    adds_orders = (Embark, Land)

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        self.rations = self.settings(ArmyFleetSettings).rations

    def judge(self, position: Position, power: Power, order: Order) -> Order | Refusal | None:
        if position.phase.kind == ADJUSTMENTS and isinstance(order, Disband):
            return self._judge_removal(position, power, order)
        kinds = (Embark, Land, Move, Support, Convoy, Retreat, RetreatChoices)
        if position.phase.kind != MOVEMENT or not isinstance(order, kinds):
            return None
        # Only an army lands, whatever the player called it.
        named = replace(order.unit, kind=ARMY) if isinstance(order, Land) else order.unit
        unit = own_unit(position, power, named)
        if isinstance(unit, Refused):
            return unit
        if unit.at not in position.aboard:
            return self._judge_unladen(position, unit, order)
        if unit.kind == FLEET:
            return refusals.FleetLoaded(unit) if isinstance(order, Convoy | Embark) else None
        if isinstance(order, Land):
            return self._judge_landing(unit, province_of(order.to), order.land_from)
        if isinstance(order, Move):
            return self._judge_landing(unit, province_of(order.to), None)
        return refusals.OnlyLands(unit)

    def unit_orders(self, position: Position, unit: Unit) -> Iterator[Order]:
        if position.phase.kind != MOVEMENT or unit.kind != ARMY:
            return
        if unit.at in position.aboard:
            yield from (Land(unit, to) for to in self._beaches(unit.at))
            yield from (Land(unit, *landing) for landing in self._landings_after(unit.at))
            return
        for sea in self._moorings(unit):
            yield Embark(unit, sea)
            yield from (Embark(unit, sea, *landing) for landing in self._landings_after(sea))

    def _beaches(self, sea: Province) -> list[Province]:
        near = set(map(province_of, self.board.moves(FLEET, sea)))
        return sorted(land for land in near if self._washes(sea, land))

    def _landings_after(self, start: Province) -> Iterator[tuple[Province, Province | None]]:
        """Where an army could land once its fleet has sailed: from any sea, and from each."""
        for sea in sorted(self.board.moves(FLEET, start)):
            for to in self._beaches(sea):
                yield from ((to, None), (to, sea))

    def _judge_removal(self, position: Position, power: Power, order: Disband) -> Refusal | None:
        unit = own_unit(position, power, order.unit)
        if isinstance(unit, Unit) and unit.kind == FLEET and unit.at in position.aboard:
            return refusals.RemovedTogether(unit) if balance(position, power) == -1 else None
        return None

    def _judge_unladen(
        self, position: Position, unit: Unit, order: Order
    ) -> Order | Refusal | None:
        if isinstance(order, Land):
            return refusals.NotAboard(unit)
        if isinstance(order, Embark):
            return self._judge_boarding(position, unit, order)
        if isinstance(order, Move) and unit.kind == ARMY and order.to in self.board.seas:
            boarding = self._judge_boarding(position, unit, Embark(unit, order.to))
            return boarding if isinstance(boarding, Embark) else None
        return None

    def _judge_boarding(self, position: Position, army: Unit, order: Embark) -> Order | Refusal:
        sea = order.fleet_at
        if army.kind != ARMY:
            return refusals.NotAnArmy(army)
        if sea not in self._moorings(army):
            return refusals.NoFleetToBoard(army, sea)
        fleet = position.units.get(sea)
        if fleet is None or fleet.kind != FLEET or fleet.power != army.power:
            # A commander under fog need not know where his own side's fleets are.
            if fleet or not position.fogged or not self.variant.seat_per_unit:
                return refusals.NoFleetToBoard(army, sea)
        elif sea in position.aboard:
            return refusals.FleetLoaded(fleet)
        if order.land is None:
            return Embark(army, sea)
        to = province_of(order.land)
        seas = self._seas_to_land_from(sea, to, order.land_from)
        if seas:
            return Embark(army, sea, to, seas[0] if len(seas) == 1 else None)
        if order.land_from in (None, sea) and self._washes(sea, to):
            return refusals.MustSailFirst(army)
        return refusals.CannotLand(army, to, order.land_from or "")

    def _judge_landing(self, army: Unit, to: Province, sea: Province | None) -> Order | Refusal:
        if sea in (None, army.at) and self._washes(army.at, to):
            return Land(army, to)
        if seas := self._seas_to_land_from(army.at, to, sea):
            return Land(army, to, seas[0] if len(seas) == 1 else None)
        return refusals.CannotLand(army, to, sea or "")

    def _moorings(self, army: Unit) -> Sequence[Province]:
        """Where a fleet must be for the army to board it. Off the board, in a port beside it."""
        spaces = self.board.spaces
        if not spaces[army.at].off_board:
            return self.board.shores[army.at]
        way_out = spaces[army.at].exit
        return [at for at, space in spaces.items() if space.exit == way_out and at != army.at]

    def _washes(self, sea: Province, land: Province) -> bool:
        return land in self.board.army_moves and sea in self.board.shores[land]

    def _seas_to_land_from(
        self, start: Province, to: Province, named: Province | None = None
    ) -> list[Province]:
        onward = sorted(self.board.moves(FLEET, start))
        return [sea for sea in onward if named in (None, sea) and self._washes(sea, to)]

    def doubts(self, position: Position, orders: Sequence[Order]) -> Mapping[Order, Refusal]:
        if not position.aboard or position.phase.kind != MOVEMENT:
            return {}
        emptied = {
            order.unit.at
            for order in orders
            if isinstance(order, Land) and not order.land_from
            if self._washes(order.unit.at, order.to)
        }
        return {
            order: refusals.StaysAtSea(order.unit, order.to)
            for order in orders
            if isinstance(order, Move) and order.unit.at in position.aboard
            if order.to not in self.board.seas and order.unit.at not in emptied
        }

    def carries(self, position: Position, army: Unit, to: Province) -> bool:
        if army.at in position.aboard or (not army.power and army.at in self.board.seas):
            return self._washes(army.at, to) or bool(self._seas_to_land_from(army.at, to))
        if position.fogged:
            return any(self._seas_to_land_from(sea, to) for sea in self._moorings(army))
        boardings = (Embark(army, sea, to) for sea in self._moorings(army))
        return any(
            isinstance(self._judge_boarding(position, army, one), Embark) for one in boardings
        )

    def cannot_convoy(self, position: Position) -> frozenset[Province]:
        return frozenset(position.aboard)

    def bars_retreat(self, phase: Phase, dislodged: Dislodged, to: Location) -> bool:
        return dislodged.cargo is not None and to not in self.board.seas

    def plan(self, battle: Battle) -> None:
        plan_voyages(battle)

    def cargoes(self, battle: Battle) -> Mapping[Province, Cargo]:
        aboard = {
            sea: Cargo(cargo.army, cargo.moves + 1) for sea, cargo in battle.position.aboard.items()
        }
        for province, army in battle.position.units.items():
            order = battle.orders.get(army)
            if isinstance(order, Embark) and battle.ask(battle.exits[province]):
                aboard[order.fleet_at] = Cargo(army)
        return {
            sea: Cargo(replace(cargo.army, at=sea), cargo.moves)
            for sea, cargo in aboard.items()
            if not ((landing := battle.steps.get(cargo.army)) and battle.ask(landing))
        }

    def after_retreats(self, turn: Turn) -> None:
        aboard = turn.position.aboard
        fed = {sea: cargo for sea, cargo in aboard.items() if cargo.moves < self.rations}
        turn.events += [events.Starved(aboard[sea].army) for sea in sorted(aboard.keys() - fed)]
        turn.change(aboard=fed)
