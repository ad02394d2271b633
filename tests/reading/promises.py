"""What must hold of any text at all. Shared by the property tests and the fuzzer."""

from functools import cache

from albion.reading.orders import accepted, read_orders
from albion.reports.letters.replies.order_problems import explain, explain_repairs
from albion.rules.orders.filing import file_orders
from albion.rules.orders.legality import judge_order
from albion.rules.orders.submission import Ahead, Cancel, Submission
from tests.reading.reader import busy_board
from tests.rules.table import play, position, variant_named


@cache
def settings():
    """A variant, a position, a power, and whether the next phase's orders are asked for."""
    standard = variant_named("standard")
    retreats = play(germany="A Pru - War; A Sil S A Pru - War", russia="A War; A Gal").after
    afloat = position("abstraction", france="A Mar; F Gol; A Gol; F Wes; A Cas")
    return (
        (standard, busy_board(), "FRANCE", False),
        (standard, retreats, "RUSSIA", True),
        (standard, retreats, "GERMANY", True),
        (standard, position(phase="W1901A", france="A Spa"), "FRANCE", False),
        (variant_named("abstraction"), afloat, "FRANCE", False),
    )


def check_promises(text, setting):
    """Nothing crashes, and all that is accepted is legal and reads back as itself."""
    variant, at, power, with_next = settings()[setting % len(settings())]
    readings = read_orders(text.split("\n"), variant, at, power, with_next=with_next)
    for reading in readings:
        explain(reading, variant, at, Submission())
        explain_repairs(reading, variant)
    entries = accepted(readings)
    file_orders(variant, at, power, [entries])
    for entry in entries:
        if not isinstance(entry, Ahead | Cancel):
            assert judge_order(variant, at, power, entry) == entry
        again = accepted(read_orders([str(entry)], variant, at, power, with_next=with_next))
        assert [str(one) for one in again] == [str(entry)], text
