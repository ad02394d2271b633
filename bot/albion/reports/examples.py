"""The orders that a page of rules gives as examples, in its reader's notation."""

import re

from albion.reading.syntax.canonical import plain_orders
from albion.reports.bulletin import Notation
from albion.reports.notation import Postal
from albion.rules.units import ARMY, FLEET, Unit
from albion.rules.variant import Variant


def with_examples_in(variant: Variant, page: str, notation: Notation) -> str:
    """Pages are written in the modern notation, whose codes a reader of njudge's also sees."""
    if notation != "postal":
        return page
    postal = Postal(variant)
    place = rf"(?:{'|'.join(map(re.escape, variant.board.spaces))})(?:/[NSEW]C)?\b"
    word = rf"[AF] {place}|{place}|- {place}|(?:AS|BOARD|LAND|FROM|[SCRHDB])\b"

    def one_word(found: re.Match[str]) -> str:
        first, _, at = found[0].strip().partition(" ")
        if first == "-":
            return postal.TO + postal.place(at)
        if at:
            return " " + postal.unit(Unit("", ARMY if first == ARMY else FLEET, at))
        if re.fullmatch(place, first):
            return " " + postal.place(first)
        return " " + (first.lower() if first in ("BOARD", "LAND", "FROM") else first)

    def example(found: re.Match[str]) -> str:
        if orders := plain_orders(found[0], variant):
            return postal.order(orders[0])
        return re.sub(rf" (?:{word})", one_word, f" {found[0]}").strip()  # A variant's own order.

    return re.sub(rf"\b[AF] {place}(?: (?:{word}))*", example, page)
