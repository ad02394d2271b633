"""Views to draw, from orders in canonical notation."""

from functools import cache

from albion.formats.variant.load import load_variant
from albion.reports.map.compose import compose
from albion.reports.map.draw import geometry_for
from albion.reports.map.scene import Caption, Stamp
from albion.rules.orders.kinds import (
    Build,
    Convoy,
    Disband,
    Embark,
    Hold,
    Land,
    Move,
    Retreat,
    Support,
)
from albion.rules.orders.legality import judge_order
from albion.rules.orders.refusals import Refused
from albion.rules.orders.submission import Submission
from albion.rules.play.adjudicate import adjudicate
from albion.rules.position import Position
from albion.rules.units import Unit
from albion.rules.view.views import GM, view

variant = cache(load_variant)


def order(power, text):
    kind, at, verb, *rest = text.split()
    unit = Unit(power, kind, at)
    match verb, rest:
        case "-", [to, *via]:
            return Move(unit, to, bool(via))
        case "S", [kind, at, *to]:
            return Support(unit, Unit("", kind, at), to[1] if to[1:] else None)
        case "C", [kind, at, _, to]:
            return Convoy(unit, Unit("", kind, at), to)
        case "R", [to]:
            return Retreat(unit, to)
        case "BOARD", [sea, *landing]:
            return Embark(unit, sea, *landing[1::2])
        case "LAND", [to, *sea]:
            return Land(unit, to, *sea[1:])
    return {"H": Hold, "B": Build, "D": Disband}[verb](unit)


def legal(game, position, power, texts):
    orders = [judge_order(game, position, power, order(power, text)) for text in texts.split("; ")]
    assert not [one for one in orders if isinstance(one, Refused)]
    return tuple(orders)


def set_up(game, phase=None, **orders):
    """A unit for each order, and every power's home centres."""
    units = {}
    for name, texts in orders.items():
        for number, text in enumerate(texts.split("; "), 1):
            unit = Unit(name.upper(), *text.split()[:2], number)
            units[unit.province] = unit
    centres = {at: power for power, one in game.board.powers.items() for at in one.centres}
    return Position(game.calendar.parse(phase or game.calendar.first), units, centres)


def play(game, position=None, viewer=GM, **orders):
    position = position or set_up(game, **orders)
    submissions = {
        name.upper(): Submission(legal(game, position, name.upper(), texts))
        for name, texts in orders.items()
    }
    return view(game, viewer, position, adjudicate(game, position, submissions))


def scene_of(game, seen, pending=()):
    return compose(game, geometry_for(game), seen, "", pending)


def words(scene):
    """The heading and the key."""
    return [shape.words for shape in scene.marks if isinstance(shape, Caption)]


def stamped(scene, figure):
    """Where on the board, not in the legend, a figure is."""
    bottom = scene.ground.shapes[0].rings[0][0][1]
    stamps = (shape for shape in scene.marks if isinstance(shape, Stamp))
    return [one.at for one in stamps if one.figure is figure and 0 < one.at[1] < bottom]
