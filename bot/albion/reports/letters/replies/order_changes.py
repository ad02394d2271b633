"""What a receipt says of the orders that were understood: what changed, and what did not."""

from textwrap import shorten

from albion.reading.results import Doubtful
from albion.reports.bulletin import Notation
from albion.reports.letters.replies.order_problems import why_not_filed
from albion.reports.notation import write_entry, write_order, write_unit
from albion.reports.results.refusals import explain_refusal
from albion.rules.orders.kinds import (
    Convoy,
    Disband,
    Embark,
    Hold,
    Land,
    Move,
    Order,
    Retreat,
    Support,
)
from albion.rules.orders.refusals import Refusal
from albion.rules.orders.submission import Submission
from albion.rules.units import Unit
from albion.rules.variant import Variant

LOCKED_IN_GRACE = (
    "The deadline has passed, and in this game orders that were complete by then, or are called "
    "READY, are locked. Nothing was changed. Only those who are late may still order."
)
LATER_ORDERS_STAND = "Where later orders were already on file for a unit, those stand."
GM_IN_THE_FOG = "A GM who also plays in the fog may not enter another's orders."

_OF_A_UNIT = Hold | Move | Support | Convoy | Retreat | Disband | Embark | Land


def changes(
    variant: Variant, before: Submission, after: Submission, notation: Notation
) -> list[str]:
    """Such as "A PAR: was - BUR, now - PIC"."""

    def doing(unit: Unit, order: Order | None) -> str:
        if order is None:
            return "no order"
        whole = write_order(variant, order, notation)
        return whole.removeprefix(write_unit(variant, unit, notation)).strip()

    old, new = (
        {order.unit: order for order in filed.orders if isinstance(order, _OF_A_UNIT)}
        for filed in (before, after)
    )
    lines = [
        f"{write_unit(variant, unit, notation)}: "
        + (f"was {doing(unit, old[unit])}, " if unit in old else "")
        + f"now {doing(unit, new.get(unit))}"
        for unit in new | old
        if old.get(unit) != new.get(unit)
    ]
    were, are = (
        [one for one in (*filed.orders, *filed.ahead) if not isinstance(one, _OF_A_UNIT)]
        for filed in (before, after)
    )
    for label, these, others in (("Taken back", were, list(are)), ("New", are, list(were))):
        for entry in these:
            if entry in others:
                others.remove(entry)  # There may be several WAIVEs.
            else:
                lines.append(f"{label}: {write_order(variant, entry, notation)}")
    return lines


def _quoted(text: str) -> str:
    return f'"{shorten(text[:400], 120, placeholder="...")}"'


def not_filed(variant: Variant, doubt: Doubtful, notation: Notation) -> str:
    entry = write_entry(variant, doubt.entry, notation)
    return f"{entry}, from {_quoted(doubt.text)}. {why_not_filed(doubt)}"


def filed_from_talk(text: str, entry: str) -> str:
    return (
        f"{_quoted(text)} stands among other talk. I took it to mean {entry}, since no firm order "
        "says otherwise."
    )


def entered(entry: str) -> str:
    return f"Entered: {entry}"


def will_not_do(variant: Variant, order: Order, refusal: Refusal, notation: Notation) -> str:
    written, why = write_order(variant, order, notation), explain_refusal(variant, refusal)
    return f'"{written}" is on file, but will not do as things stand. {why}'


def one_too_many(variant: Variant, order: Order, notation: Notation) -> str:
    return (
        f'"{write_order(variant, order, notation)}" is one more than is due, or clashes with one '
        "before it, so it was not taken. The first ones in a mail stand."
    )


def gave_way(variant: Variant, order: Order, notation: Notation) -> str:
    return f'Your earlier "{write_order(variant, order, notation)}" has given way to this mail.'


def after_the_deadline(phase: str, came: str, closed: str) -> str:
    return (
        f"This mail arrived on {came}, after the deadline for {phase} ({closed}). It is too late, "
        "so its orders were not applied."
    )


def overtaken(phase: str, came: str, unconfirmed: bool) -> str:
    why = (
        "but was still waiting to be confirmed when its phase ended"
        if unconfirmed
        else "too late for the phase that it was meant for, which has been run"
    )
    return (
        f"This mail arrived on {came}, {why}. Its orders were not applied. If you want them for "
        f"{phase}, send them again."
    )


def not_running(forming: bool) -> str:
    return f"No orders were taken. The game {'has not started' if forming else 'is over'}."


def nobodys_orders(first: str, role: str) -> str:
    advice = {
        "gm": "Put a line such as ORDERS FOR France above them.",
        "player": "You may order only your own units.",
    }.get(role, "You hold no power in this game.")
    return f'"{first[:80]}" and any orders with it were not taken. {advice}'


def earlier_thread(phase: str, *, waits: bool) -> list[str]:
    notes = [f"You replied to an earlier phase's mail. These orders went to {phase}."]
    return notes + ["It will not be run early until you write again: READY is enough."] * waits


def in_the_signature(text: str) -> str:
    return (
        f'"{text}" is in your signature, so it was not read. If it is an order, send it again '
        "above the signature."
    )


def in_the_quote(text: str) -> str:
    return (
        f'"{text}" is in the quoted part of your mail, but the judge did not write it. Quoted text '
        "is never taken as orders. If you meant it, send it again above the quote."
    )


def in_the_subject(text: str) -> str:
    return (
        f"{_quoted(text)} is in the subject of your mail, and not in its text, so it was not filed."
    )
