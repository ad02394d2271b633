"""Orders on the board: those of the phase just played, or a reader's own that are still to come."""

from collections.abc import Sequence
from math import dist
from typing import Literal

from msgspec import Struct

from albion.reports.map import arrows, colours, pieces
from albion.reports.map.curves import along, bow, length, shift, trim
from albion.reports.map.forces import draw_lost
from albion.reports.map.geometry import Point, Polyline
from albion.reports.map.pieces import REACH
from albion.reports.map.scene import Colour, Stamp, Trace
from albion.reports.map.table import Table
from albion.rules.orders.kinds import (
    Build,
    Convoy,
    Disband,
    Embark,
    Hold,
    Land,
    Move,
    Order,
    Place,
    Retreat,
    RetreatChoices,
    Support,
)
from albion.rules.units import ARMY, FLEET, Location, Province, Unit, province_of

Fate = Literal["done", "failed", "pending"]
_RING = 27
_SHORT = 52
_SWINGS = (12, -12, 28, -28, 46, -46)


class Play(Struct, frozen=True):
    order: Order
    fate: Fate
    route: tuple[Province, ...] = ()
    boarded: bool = False


def draw_plays(table: Table, plays: Sequence[Play]) -> None:
    painter = _Painter(table, [play.order for play in plays])
    # Moves come first, because supports and convoys are tied to their arrows.
    for play in sorted(plays, key=lambda play: isinstance(play.order, Support | Convoy)):
        unit = getattr(play.order, "unit", None)
        if unit and table.has(unit.at):
            starts = [(one, len(one)) for one in (table.helps, table.moves, table.over)]
            painter.draw(play)
            shapes = tuple(shape for layer, start in starts for shape in layer[start:])
            table.traces.append(Trace(play.order, table.stand(unit), shapes))


def _colour(fate: Fate, usual: Colour) -> Colour:
    return {"done": usual, "failed": colours.FAILED, "pending": colours.PENDING}[fate]


class _Painter:
    def __init__(self, table: Table, orders: Sequence[Order]) -> None:
        self.table = table
        self.convoys = [order for order in orders if isinstance(order, Convoy)]
        moves = (order for order in orders if isinstance(order, Move))
        self.marches = {(move.unit.province, province_of(move.to)) for move in moves}
        self.paths: dict[tuple[Province, Province], Polyline] = {}

    def draw(self, play: Play) -> None:
        table, fate = self.table, play.fate
        match play.order:
            case Move() as move:
                self._move(move, play)
            case Support() as support:
                self._support(support, fate)
            case Convoy() as convoy:
                self._convoy(convoy, fate)
            case Embark() as embark:
                self._embark(embark, play)
            case Land(unit, to, land_from):
                self._landing(unit, land_from or unit.province, to, fate)
            case Retreat(unit, to):
                self._arrow(unit, to, self._way(unit, to), fate, colours.RETREAT, "retreat")
            case RetreatChoices(unit, places) if fate == "pending":
                for to in places:
                    way = trim(self._way(unit, to), REACH, REACH)
                    table.helps += arrows.pointer(way, colours.RETREAT)
                    table.signs.add("may retreat")
            case Build(unit) | Place(unit) if fate != "failed":
                self._build(unit, fate)
            case Disband(unit) if fate == "done":
                draw_lost(table, unit)
            case Disband(unit) if fate == "pending":
                table.over.append(Stamp(table.stand(unit), pieces.cross(colours.PENDING, 13)))
                table.signs.add("remove")
            case Hold(unit) if fate == "pending":
                table.under.append(Stamp(table.stand(unit), pieces.ring(colours.PENDING, _RING)))
                table.signs.add("hold")

    def _way(self, unit: Unit, to: Location) -> Polyline:
        table = self.table
        end = table.geometry.spot(to) if unit.kind == ARMY or "/" in to else table.spot(to)
        return table.way(unit.kind, unit.at, to, table.stand(unit), end)

    def _move(self, move: Move, play: Play) -> None:
        table, unit = self.table, move.unit
        overland = table.board.reaches(unit, province_of(move.to)) and not move.via_convoy
        seas = play.route or (() if overland or unit.kind == FLEET else self._seas(move))
        if seas:
            stops = [unit.at, *seas, move.to]
            way = table.voyage(table.stand(unit), stops, table.geometry.spot(move.to))
        else:
            way = self._way(unit, move.to)
            if (province_of(move.to), unit.province) in self.marches:
                way = shift(way, 11)  # Each keeps to its right, so that both can be seen.
        self._arrow(unit, move.to, way, play.fate, colours.INK, "move")

    def _seas(self, move: Move) -> tuple[Province, ...]:
        """The shortest way by sea, using the fleets that were ordered to convoy if they suffice."""
        board = self.table.board
        ordered = {
            convoy.unit.province
            for convoy in self.convoys
            if (convoy.army.province, convoy.to) == (move.unit.province, move.to)
        }
        for seas in (ordered, board.seas & self.table.now.units.keys(), board.seas):
            ways: list[tuple[Province, ...]] = [()]
            left = set(seas)
            for way in ways:
                last = way[-1] if way else move.unit.province
                if way and board.reaches(Unit("", FLEET, last), province_of(move.to)):
                    return way
                onward = sorted(s for s in left if board.reaches(Unit("", FLEET, s), last))
                left.difference_update(onward)
                ways += ((*way, sea) for sea in onward)
        return ()

    def _arrow(
        self, unit: Unit, to: Location, way: Polyline, fate: Fate, colour: Colour, sign: str
    ) -> None:
        table = self.table
        spots = (table.geometry.spot(one.at) for one in table.now.units.values())
        covered = fate != "done" or any(dist(way[0], spot) < REACH for spot in spots)
        if fate == "failed":
            # Stopping short leaves room for the other side's arrow, and for whoever stands there.
            line = trim(
                way, REACH - 5, REACH + 2 if table.now.units.get(province_of(to)) else 9, 30
            )
            table.cross(line)
        else:
            empty = fate == "pending" and province_of(to) not in table.now.units
            line = trim(way, REACH + 3 if covered else 0, 0 if empty else REACH - 1, 26)
        table.moves += arrows.arrow(line, _colour(fate, colour), hollow=fate == "pending")
        if fate == "done":
            table.moves.append(Stamp(line[0], pieces.footprint(table.livery(unit))))
        table.signs.add("failed" if fate == "failed" else sign)
        self.paths[unit.province, province_of(to)] = line

    def _embark(self, embark: Embark, play: Play) -> None:
        army, sea = embark.unit, embark.fleet_at
        fate: Fate = "done" if play.boarded else play.fate
        self._arrow(army, sea, self._way(army, sea), fate, colours.CONVOY, "board or land")
        if embark.land and embark.land_from and (play.route or play.fate != "failed"):
            self._landing(army, embark.land_from, embark.land, play.fate)

    def _landing(self, army: Unit, sea: Province, to: Province, fate: Fate) -> None:
        table = self.table
        way = table.way(FLEET, sea, to, table.spot(sea), table.geometry.spot(to))
        self._arrow(army, to, way, fate, colours.CONVOY, "board or land")

    def _support(self, support: Support, fate: Fate) -> None:
        table, unit = self.table, support.unit
        target = support.to or support.helped.at
        if not table.has(target, support.helped.at):
            return
        colour, start = _colour(fate, colours.SUPPORT), table.stand(unit)
        path = self.paths.get((support.helped.province, province_of(support.to or "")))
        if support.to and not path and fate != "failed":
            path = self._hoped_for(support.helped, support.to, colour)
        if path:
            way, short = self._join(start, path), 0
            end = way[-1]
        else:
            end = table.spot(target) if support.to else self._held(support.helped)
            way = table.way(unit.kind, unit.at, target, start, end)
            short = _RING if not support.to or province_of(target) in table.now.units else 0
        if support.by_air:
            way = bow(start, end, dist(start, end) * (0.35 if start[0] > end[0] else -0.35))
        line = trim(way, REACH - 8, short, 10)
        table.helps += arrows.thread(line, colour, arrows.DASHED)
        if fate == "failed":
            table.cross(line)
        elif not support.to:
            table.under.append(Stamp(end, pieces.ring(colour, _RING)))
            table.signs.add("support to hold")
        else:
            table.moves.append(Stamp(line[-1], pieces.knot(colour)))
        if support.by_air:
            table.over.append(arrows.flight(line, colour))
        table.signs.add("air support" if support.by_air else "support")
        if fate == "failed":
            table.signs.add("failed")

    def _hoped_for(self, helped: Unit, to: Location, colour: Colour) -> Polyline:
        """The move that a support names, when the reader does not know that unit's own order."""
        table = self.table
        way = table.way(helped.kind, helped.at, to, table.spot(helped.at), table.spot(to))
        line = trim(way, REACH, REACH if province_of(to) in table.now.units else 0, 26)
        table.helps += arrows.arrow(line, colours.mix(colour, colours.WHITE, 0.55))
        self.paths[helped.province, province_of(to)] = line
        return line

    def _held(self, helped: Unit) -> Point:
        return self.table.stand(helped) if helped.power else self.table.spot(helped.at)

    def _join(self, start: Point, path: Polyline) -> Polyline:
        """A curve to a move's arrow that is long enough to see, and passes under no unit."""
        spots = (self.table.geometry.spot(unit.at) for unit in self.table.now.units.values())
        # On a short arrow a knot would hide the head, so it goes at the tail.
        middle = along(path, 0.55 if length(path) > _SHORT else 0)
        others = [at for at in spots if at != start and dist(at, middle) < dist(start, middle) + 40]

        def fault(way: Polyline) -> float:
            hidden = sum(max(0, 32 - min(dist(at, point) for point in way)) for at in others)
            return hidden + max(0, 62 - length(way)) / 2

        for ends, swings in (((middle,), (12, -12)), ((middle, path[0]), _SWINGS)):
            best = min((bow(start, end, swing) for end in ends for swing in swings), key=fault)
            if fault(best) < 5:
                break
        return best

    def _convoy(self, convoy: Convoy, fate: Fate) -> None:
        table, army = self.table, convoy.army
        if not table.has(army.at, convoy.to):
            return
        colour, start = _colour(fate, colours.CONVOY), table.stand(convoy.unit)
        path = self.paths.get((army.province, province_of(convoy.to)))
        if path is None:  # The army's own order is unknown, or was another.
            stops = [army.at, *self._seas(Move(army, convoy.to)), convoy.to]
            path = table.voyage(table.spot(army.at), stops, table.spot(convoy.to))
            if fate == "failed":
                path = path[:1]
            else:
                table.helps += arrows.thread(trim(path, REACH, REACH), colour, arrows.DOTTED)
        line = trim(bow(start, min(path, key=lambda point: dist(point, start)), 0), 14, 0, 10)
        if fate == "failed":
            line = trim(line, 0, max(0, length(line) - 44))
        table.helps += arrows.thread(line, colour, arrows.DOTTED)
        if fate == "failed":
            table.cross(line)
        else:
            table.moves.append(Stamp(line[-1], pieces.knot(colour)))
        table.signs.add("failed" if fate == "failed" else "convoy")

    def _build(self, unit: Unit, fate: Fate) -> None:
        table = self.table
        at = table.geometry.spot(unit.at)
        if fate == "pending":
            table.under.append(Stamp(at, pieces.burst(colours.WHITE, colours.PENDING)))
            table.units.append(Stamp(at, pieces.piece(unit.kind, table.livery(unit), faded=True)))
        else:
            table.under.append(Stamp(at, pieces.burst(colours.BUILD, colours.INK)))
        table.signs.add("build")
