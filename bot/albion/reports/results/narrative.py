"""What happened, in words, ready to be set as plain text or as HTML."""

from collections.abc import Sequence

from msgspec import Struct

from albion.reports.bulletin import Notation
from albion.reports.notation import write_order
from albion.reports.prose import listed, the_place, unit_in
from albion.reports.results.reasons import explain_event, explain_result
from albion.reports.results.sightings import explain_sighting
from albion.reports.results.standing import Standing, seen_empty, standings, unowned
from albion.rules.orders.kinds import Disband, Hold, Retreat
from albion.rules.play.outcome import Result
from albion.rules.position import Dislodged
from albion.rules.units import Power
from albion.rules.variant import Variant
from albion.rules.view.views import View


class ResultLine(Struct, frozen=True):
    order: str
    failed: bool
    marks: tuple[str, ...]  # "no order", "dislodged".
    why: str

    @property
    def all_marks(self) -> tuple[str, ...]:
        return ("fails", *self.marks) if self.failed else self.marks


class PowerOrders(Struct, frozen=True):
    power: Power
    name: str
    silent: bool
    lines: tuple[ResultLine, ...]


class News(Struct, frozen=True):
    heading: str
    sentences: tuple[str, ...]


class PhaseNarrative(Struct, frozen=True):
    title: str
    orders: tuple[PowerOrders, ...]
    news: tuple[News, ...]


class Narrative(Struct, frozen=True):
    phases: tuple[PhaseNarrative, ...]
    heading: str  # Of the standings.
    standings: tuple[Standing, ...]
    names_centres: bool  # They are listed only when they may have changed hands.
    unowned: tuple[str, ...]
    seen_empty: tuple[str, ...]
    news: tuple[News, ...]  # Of a position that no phase has led to.


def account(variant: Variant, views: Sequence[View], notation: Notation) -> Narrative:
    """Of phases that follow one another, and of the position that they leave."""
    last = views[-1]
    table = tuple(standings(variant, views, notation))
    names_centres = (
        last.after.fogged
        or last.after.ending is not None
        or any(view.played is None or view.centres_counted for view in views)
        or any(one.gained or one.lost for one in table)
    )
    waiting = sorted(last.after.dislodged.values(), key=lambda one: one.unit)
    dislodged = [_options(variant, one) for one in waiting]
    phases = tuple(
        PhaseNarrative(
            results_title(variant, view),
            _orders(variant, view, notation),
            _news(variant, view, notation, dislodged if view is last else ()),
        )
        for view in views
        if view.played
    )
    return Narrative(
        phases,
        "What you know" if last.after.fogged else "Centres and units",
        table,
        names_centres,
        unowned(variant, last.after) if names_centres else (),
        seen_empty(variant, last),
        () if last.played else _news(variant, last, notation, dislodged),
    )


def phase_title(variant: Variant, view: View) -> str:
    """The phase that was played or, if none was, the one that is open."""
    return variant.calendar.title(view.played or view.after.phase)


def results_title(variant: Variant, view: View) -> str:
    """Spring 1901 results, Fall 1901 retreat results, Winter 1901 build results."""
    return f"{phase_title(variant, view).removesuffix('s')} results"


def silence(name: str) -> str:
    return f"{name} sent no orders."


def _listing(result: Result) -> tuple[bool, bool, str]:
    """By place, so that a unit is easy to find; but a move's retreats come after its moves."""
    unit = getattr(result.order, "unit", None)
    return unit is None, isinstance(result.order, Retreat | Disband), unit.at if unit else ""


def _orders(variant: Variant, view: View, notation: Notation) -> tuple[PowerOrders, ...]:
    orders = []
    for power in variant.powers:
        results = sorted((one for one in view.results if one.power == power), key=_listing)
        silent = power in view.silent
        expected = not silent and power in variant.played
        lines = tuple(_line(variant, result, notation, expected) for result in results)
        if lines:
            name = variant.board.power_name(power)
            orders.append(PowerOrders(power, name, silent, lines))
    return tuple(orders)


def _news(
    variant: Variant, view: View, notation: Notation, dislodged: Sequence[str]
) -> tuple[News, ...]:
    sections = {
        "Missing orders": _missing(variant, view),
        "Dislodged": dislodged,
        "Events": [
            *(_made(variant, order) for order in _unordered(view) if _is_unplayed(variant, order)),
            *(explain_event(variant, event) for event in view.events),
        ],
        "Sightings": [explain_sighting(variant, one, notation) for one in view.sightings],
    }
    return tuple(News(heading, tuple(said)) for heading, said in sections.items() if said)


def _line(variant: Variant, result: Result, notation: Notation, expected: bool) -> ResultLine:
    """`expected`: its power sent orders, so one that is left out is worth a mark."""
    marks = (("no order",) if expected and not result.given else ()) + (
        ("dislodged",) if result.dislodged_by else ()
    )
    # A unit that holds attempts nothing, so "dislodged" says it all.
    ousted = isinstance(result.order, Hold) and result.dislodged_by is not None
    return ResultLine(
        write_order(variant, result.order, notation),
        result.given and not result.succeeded and not ousted,
        marks,
        explain_result(variant, result),
    )


def _missing(variant: Variant, view: View) -> list[str]:
    """A power's silence is told once: at the head of its orders, or else here."""
    headed = {result.power for result in view.results}
    said = [silence(variant.board.power_name(one)) for one in view.silent if one not in headed]
    for order in _unordered(view):
        # A silent power's disbanding is listed under its silence. A retreat had a chooser to name.
        told = isinstance(order, Disband) and order.unit.power in view.silent
        if not (told or _is_unplayed(variant, order)):
            said.append(_made(variant, order))
    return said


def _unordered(view: View) -> list[Retreat | Disband]:
    made = (result.order for result in view.results if not result.given)
    return [order for order in made if isinstance(order, Retreat | Disband)]


def _is_unplayed(variant: Variant, order: Retreat | Disband) -> bool:
    return order.unit.power not in variant.played


def _made(variant: Variant, order: Retreat | Disband) -> str:
    board = variant.board
    unit = f"{board.adjective(order.unit.power)} {unit_in(board, order.unit)}"
    if isinstance(order, Disband) and _is_unplayed(variant, order):
        return f"The {unit} is disbanded, as nobody plays {board.power_name(order.unit.power)}."
    if isinstance(order, Disband):
        return f"The {unit} is disbanded for want of an order."
    chooser = "The right-hand rule" if variant.retreats_at_once else "The GM"
    return f"{chooser} retreats the {unit} to {the_place(board, order.to)}."


def _options(variant: Variant, dislodged: Dislodged) -> str:
    board, unit = variant.board, dislodged.unit
    who = f"The {board.adjective(unit.power)} {unit_in(board, unit)}"
    if unit.power not in variant.played:
        return f"{who} will be disbanded, as nobody plays {board.power_name(unit.power)}."
    places = listed((the_place(board, option) for option in dislodged.options), "or")
    return f"{who} may retreat to {places}."
