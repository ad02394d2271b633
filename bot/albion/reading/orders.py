"""From a player's text to orders.

    words -> tokens -> phrases (the grammar) -> sentences -> passage (how each is laid out)
    -> meanings (against the position) -> firmness -> readings

Those are imported when first needed: replaying a saved game seldom needs them.
"""

from collections.abc import Iterable, Sequence

from albion.reading.results import Accepted, Reading
from albion.reading.syntax.canonical import plain_orders
from albion.reading.syntax.gazetteer import gazetteer
from albion.rules.calendar import ADJUSTMENTS
from albion.rules.orders.kinds import Build, Disband, Order
from albion.rules.orders.legality import judge_order
from albion.rules.orders.refusals import CoastNeeded, Refused
from albion.rules.orders.submission import Entry
from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.variant import Variant


def read_orders(
    lines: Sequence[str],
    variant: Variant,
    position: Position,
    power: Power,
    *,
    with_next: bool = False,
    mixed: bool = False,
) -> list[Reading]:
    """What the lines say, in order.

    `with_next`: these retreats go with the next phase's orders. `mixed`: other powers' orders are
    expected among them, and are no sign of a letter.
    """
    from albion.reading.meaning.interpret import read_text

    return read_text(_texts(lines), variant, position, power, with_next, mixed)


def accepted(readings: Iterable[Reading]) -> list[Entry]:
    return [reading.entry for reading in readings if isinstance(reading, Accepted)]


def read_entries(text: str, variant: Variant, position: Position, power: Power) -> Sequence[Entry]:
    """The entries of one line, just as `read_orders` would accept them, but sooner."""
    if orders := plain_orders(text, variant):
        verdict = judge_order(variant, position, power, orders[0])
        if not isinstance(verdict, Refused):
            if (len(orders) == 1 and not variant.modules) or str(verdict) == text:
                return (verdict,)
        elif all(_is_hopeless(order, variant, position, power) for order in orders):
            return ()
    return accepted(read_orders([text], variant, position, power))


def _is_hopeless(order: Order, variant: Variant, position: Position, power: Power) -> bool:
    if isinstance(order, Build | Disband) and position.phase.kind != ADJUSTMENTS:
        return False  # It may be sent ahead.
    verdict = judge_order(variant, position, power, order)
    return isinstance(verdict, Refused) and not isinstance(verdict, CoastNeeded)


def looks_like_orders(line: str, variant: Variant) -> bool:
    """Whether it is a line of orders and nothing else, whoever's they are."""
    from albion.reading.meaning.lists import is_line_of_orders

    return is_line_of_orders(line, gazetteer(variant))


def casts_doubt(label: str, variant: Variant) -> bool:
    """Whether it would keep orders under it from being filed."""
    from albion.reading.meaning.lists import is_doubtful_label

    return is_doubtful_label(label, gazetteer(variant))


def is_list_of_orders(
    lines: Sequence[str], variant: Variant, position: Position, power: Power
) -> bool:
    """Whether the text lists this power's own orders, and says nothing else to a reader."""
    from albion.reading.meaning.lists import is_own_list

    return is_own_list(_texts(lines), variant, position, power)


def _texts(lines: Sequence[str]) -> list[str]:
    return [text for line in lines for text in line.splitlines() or [""]]
