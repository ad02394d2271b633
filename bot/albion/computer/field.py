"""A move's units and their options, in the form that the search uses.

The options are the rules' legal orders, less those that would help another power.
"""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from albion.computer.chart import Chart, chart_of
from albion.rules.orders.convoys import convoy_seas, longest_convoy, shortest_route
from albion.rules.orders.kinds import Convoy, Embark, Hold, Land, Move, Order, Support
from albion.rules.orders.legality import judge_order
from albion.rules.orders.options import legal_orders
from albion.rules.orders.refusals import Refused
from albion.rules.position import Position
from albion.rules.units import ARMY, Power, Province, Unit
from albion.rules.variant import Variant

HOLD: Final = 0
MOVE: Final = 1
SUPPORT: Final = 2
CONVOY: Final = 3


class Piece:
    """A unit and what it can do."""

    __slots__ = (
        "helpers",
        "hold",
        "moves",
        "number",
        "power",
        "province",
        "site",
        "supports",
        "unit",
    )

    def __init__(self, chart: Chart, unit: Unit, number: int) -> None:
        self.unit = unit
        self.number = number  # Its place in its power's plans.
        self.power = unit.power
        self.site = chart.site_of(unit)
        self.province = chart.province[self.site]
        self.hold = Option(HOLD, self, Hold(unit), self.province)
        self.moves: list[Option] = []
        self.supports: list[Option] = []
        self.helpers: dict[int, list[Option]] = {}  # Others' supports for it, by their target.


class Option:
    __slots__ = ("boards", "helped", "kind", "needs", "order", "piece", "site", "target")

    def __init__(self, kind: int, piece: Piece, order: Order, target: int, site: int = -1) -> None:
        self.kind = kind
        self.piece = piece
        self.order = order
        self.target = target  # The province moved to, supported into or convoyed to.
        self.site = piece.site if site < 0 else site  # Where the unit ends, if all goes well.
        self.helped = piece  # The one supported or convoyed.
        self.needs: tuple[Option, ...] = ()  # The convoys, or the sailing, that carry an army.
        self.boards = isinstance(order, Embark)  # Then it is left aboard if it cannot land.


Plan = list[Option]  # An option for each of a power's pieces.


class Field:
    def __init__(self, variant: Variant, position: Position) -> None:
        self.variant = variant
        self.position = position
        self.chart = chart_of(variant.board)
        self.pieces: dict[Power, list[Piece]] = {}
        for power in variant.powers:
            if units := position.units_of(power):
                self.pieces[power] = [Piece(self.chart, one, n) for n, one in enumerate(units)]
                if power in variant.played:  # The others' units only hold.
                    self._find_options(power)

    def _find_options(self, power: Power) -> None:
        variant, position = self.variant, self.position
        pieces = {piece.unit: piece for piece in self.pieces[power]}
        alone = replace(
            position,
            units={at: unit for at, unit in position.units.items() if unit.power == power},
            aboard={at: one for at, one in position.aboard.items() if one.army.power == power},
        )
        orders = [order for unit in pieces for order in legal_orders(variant, alone, unit)]
        if variant.modules:  # They may forbid an order because of a foreign unit.
            orders = [
                order
                for order in orders
                if not isinstance(judge_order(variant, position, power, order), Refused)
            ]
        for order in orders:
            if isinstance(order, Move) and not order.via_convoy:
                self._add_step(pieces[order.unit], order)
        for order in orders:
            if isinstance(order, Embark | Land) or (isinstance(order, Move) and order.via_convoy):
                pieces[order.unit].moves += self._voyages(order, alone, pieces)
        for order in orders:
            if isinstance(order, Support) and order.helped in pieces:
                self._add_support(pieces[order.unit], pieces[order.helped], order)

    def _add_step(self, piece: Piece, order: Move) -> None:
        site = self.chart.site[order.unit.kind, order.to]
        target = self.chart.province[site]
        if order.unit.at not in self.position.aboard or target in self.chart.seas:
            piece.moves.append(Option(MOVE, piece, order, target, site))

    def _voyages(
        self, order: Move | Embark | Land, alone: Position, pieces: dict[Unit, Piece]
    ) -> Iterator[Option]:
        """An army's ways over the water, to where it could not walk."""
        board, army = self.variant.board, pieces[order.unit]
        to = order.land if isinstance(order, Embark) else order.to
        if to is None or to == order.unit.at or board.reaches(order.unit, to):
            return
        if isinstance(order, Move):
            seas, limit = convoy_seas(self.variant, alone), longest_convoy(self.variant)
            route = shortest_route(board, order.unit.at, to, seas, limit)
            fleets = [pieces[alone.units[sea]] for sea in route]
            yield self._landing(army, order, to, *(self._convoy(one, army, to) for one in fleets))
            return
        start = order.fleet_at if isinstance(order, Embark) else order.unit.at
        if isinstance(order, Land) and not order.land_from and start in board.shores[to]:
            yield self._landing(army, order, to)
            return
        for sailing in pieces[alone.units[start]].moves:
            sea = self.chart.names[sailing.target]
            if sea in board.shores[to] and order.land_from in (None, sea):
                yield self._landing(army, replace(order, land_from=sea), to, sailing)

    def _landing(self, army: Piece, order: Order, to: Province, *needs: Option) -> Option:
        option = Option(MOVE, army, order, self.chart.number[to], self.chart.site[ARMY, to])
        option.needs = needs
        return option

    def _convoy(self, fleet: Piece, army: Piece, to: Province) -> Option:
        option = Option(CONVOY, fleet, Convoy(fleet.unit, army.unit, to), self.chart.number[to])
        option.helped = army
        return option

    def _add_support(self, piece: Piece, helped: Piece, order: Support) -> None:
        target = self.chart.number[order.to] if order.to else helped.province
        if order.to is None or any(move.target == target for move in helped.moves):
            option = Option(SUPPORT, piece, order, target)
            option.helped = helped
            piece.supports.append(option)
            helped.helpers.setdefault(target, []).append(option)
