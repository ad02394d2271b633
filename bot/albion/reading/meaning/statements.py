"""An order as the grammar read it, with all that its surroundings say of it."""

from typing import Literal

from msgspec import Struct

from albion.reading.meaning.conditions import Cases
from albion.reading.prose.doubts import Doubt
from albion.reading.prose.labels import Label
from albion.reading.results import Unread
from albion.reading.syntax.clauses import Clause
from albion.rules.calendar import Phase
from albion.rules.units import Province

# On a line of orders; in a sentence that asks for a change; or in any other sentence.
Layout = Literal["line", "change", "sentence"]


class Statement(Struct):
    """Not frozen: later words may cast doubt on it, or give it a condition."""

    text: str
    clauses: tuple[Clause, ...]
    sentence: str
    doubt: Doubt | None
    phase: Phase | None  # As its heading has it.
    cases: Cases | None  # None under a condition that was not understood.
    layout: Layout = "line"
    in_notation: bool = True
    paragraph: int = 0
    label: Label | None = None
    among_talk: Doubt | None = None  # Counts only if the mail has other talk.


class NearMiss(Struct):
    """Words that could be an order, though none can be made of them."""

    complaint: Unread
    listed: bool  # They stand as a line of orders does.
    beside: list[Statement]  # The orders in their sentence.
    about: frozenset[Province] = frozenset()  # If given, they matter only while one has no order.
