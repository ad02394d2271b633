"""A seat's orders on file, as receipts and reminders list them."""

from albion.reports.bulletin import Notation
from albion.reports.notation import write_order, write_place, write_unit
from albion.reports.prose import counted, listed, wrap
from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from albion.rules.orders.filing import choices
from albion.rules.orders.kinds import Build, Disband, Exchange, Place, RetreatChoices, Setup, Waive
from albion.rules.orders.submission import Submission
from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.variant import Variant


def on_file_text(
    variant: Variant,
    position: Position,
    power: Power,
    filed: Submission,
    notation: Notation,
    seat: str,
    phase: str,
) -> str:
    """Every unit with its order, and whatever else the seat has sent or owes."""
    due = choices(variant, position, power)
    of_units = {
        order.unit: order
        for order in filed.orders
        if not isinstance(order, Waive | Exchange | Setup | RetreatChoices)
    }
    idle = "holds" if position.phase.kind == MOVEMENT else "disbands"
    if position.phase.kind == RETREATS and variant.house.absent_retreat == "right-hand":
        idle = "the GM retreats it"
    lines = [
        write_order(variant, of_units[unit], notation)
        if unit in of_units
        else f"{write_unit(variant, unit, notation)}  (no order: {idle})"
        for unit in due.units
    ]
    listed_already = [of_units[unit] for unit in due.units if unit in of_units]
    lines += [write_order(variant, o, notation) for o in filed.orders if o not in listed_already]
    paragraphs = [f"Orders on file for {seat}, {phase}:", "\n".join(lines)]

    sent = sum(isinstance(order, Build | Waive | Disband | Place) for order in filed.orders)
    if due.builds > sent:
        sites = listed(
            sorted({write_place(variant, u.province, notation) for u in due.sites}), "or"
        )
        left = counted(due.builds - sent, "build")
        paragraphs.append(wrap(f"Still to order: {left}, in {sites}. WAIVE declines one."))
    elif due.removals > sent:
        left = counted(due.removals - sent, "removal")
        paragraphs.append(wrap(f"Still to order: {left}. Otherwise the rules choose for you."))
    elif due.placements > sent:
        paragraphs.append(f"Still to place: {counted(due.placements - sent, 'unit')}.")
    elif not lines:
        paragraphs.append("None sent." if due else "You have nothing to order in this phase.")

    for kind, title in ((RETREATS, "retreats"), (ADJUSTMENTS, "builds"), (MOVEMENT, "move")):
        if ahead := [
            write_order(variant, one, notation) for one in filed.ahead if one.kind == kind
        ]:
            paragraphs += [f"Sent ahead, for the next {title}:", "\n".join(ahead)]
    return "\n\n".join(filter(None, paragraphs))
