"""What one reader must do in the open phase, and the lines to do it with."""

from collections.abc import Sequence

from msgspec import Struct

from albion.reports.bulletin import Bulletin
from albion.reports.letters.phase.advice import advice, postal_advice
from albion.reports.letters.phase.order_lines import (
    Examples,
    order_lines,
    other_choices,
    suggested_retreat,
)
from albion.reports.prose import listed, unit_in
from albion.reports.results.standing import ending_text
from albion.reports.times import write_time
from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, PLACEMENT, RETREATS
from albion.rules.orders.filing import Choices, choices
from albion.rules.orders.kinds import Disband, Retreat
from albion.rules.play.ahead import suppose
from albion.rules.position import Position
from albion.rules.units import province_of
from albion.rules.variant import Variant


class Duty(Struct, frozen=True):
    heading: str
    when: str = ""  # The deadline, as a sentence.
    details: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()  # Orders ready to edit. Empty if the reader has none to send.
    others: tuple[Examples, ...] = ()


def duty(variant: Variant, bulletin: Bulletin) -> Duty:
    position, power = bulletin.to_order, bulletin.viewer.power
    if ending := ending_text(variant, bulletin.views[-1].after) or ending_text(variant, position):
        return Duty(ending, details=("The game is over. There is nothing more to send.",))
    phases = [position]
    if bulletin.with_next and position.phase.kind == RETREATS:
        phases.append(_after_retreats(variant, bulletin))
    owed = [(one, due) for one in phases if power and (due := choices(variant, one, power))]
    if not owed:
        return _nothing(variant, bulletin, phases)
    details = [said for one, due in owed for said in advice(variant, power, one, due)]
    if bulletin.viewer.unit:
        details[:0] = [
            f"You command the {unit_in(variant.board, one)}." for one in owed[0][1].units
        ]
    if len(phases) > 1:
        details += postal_advice(variant, bulletin, phases[1])
    if bulletin.on_file:
        details.append("You already have orders on file. They are listed below.")
    lines = order_lines(variant, bulletin, owed)
    if position.phase.kind == RETREATS and len(phases) == 1 and not bulletin.on_file:
        # After a battle the reader's own results are long, and put the lines to edit far down.
        details.append("\n".join(("Your whole reply can be as short as this:", *lines)))
    return Duty(
        f"Send your {listed(_task(variant, one, due) for one, due in owed)}.",
        _when(bulletin, "Deadline"),
        tuple(details),
        lines,
        tuple(other_choices(variant, bulletin, owed, lines)),
    )


def _after_retreats(variant: Variant, bulletin: Bulletin) -> Position:
    """Supposes that the retreats on file are made, and that the other units survive."""
    position = bulletin.to_order
    made = {
        one.unit.province: one for one in bulletin.on_file if isinstance(one, Retreat | Disband)
    }
    taken = {province_of(order.to) for order in made.values() if isinstance(order, Retreat)}
    # The reader's own come first, since the lines ready to edit give each its first option.
    for one in (*position.dislodged_of(bulletin.viewer.power), *position.dislodged.values()):
        if one.unit.province not in made:
            made[one.unit.province] = suggested_retreat(one, taken)
    return suppose(variant, position, made.values())


def _when(bulletin: Bulletin, label: str) -> str:
    if bulletin.deadline is None:
        return "The game is paused, so there is no deadline yet."
    return f"{label}: {write_time(bulletin.deadline, bulletin.zone)}"


def _nothing(variant: Variant, bulletin: Bulletin, phases: Sequence[Position]) -> Duty:
    position, power = bulletin.to_order, bulletin.viewer.power
    titles = listed(variant.calendar.title(one.phase) for one in phases)
    when = _when(bulletin, "Next deadline")
    if not power:
        return Duty(f"The players are ordering for {titles}.", when, ("You have nothing to send.",))
    if not position.fogged and not position.survives(power):
        out = f"{variant.board.power_name(power)} is out of the game."
        return Duty(out, when, (f"You have nothing to send. Next: {titles}.",))
    return Duty(f"You have nothing to send for {titles}.", when)


def _task(variant: Variant, position: Position, due: Choices) -> str:
    phase = position.phase
    season = f"{variant.calendar.season(phase).name} {phase.year}"
    what = {
        PLACEMENT: "set-up",
        MOVEMENT: "orders",
        RETREATS: "retreat" + "s" * (len(due.units) > 1),
        ADJUSTMENTS: ("removal" if due.removals else "build")
        + "s" * (due.removals + due.builds > 1),
    }
    return f"{what[phase.kind]} for {season}"
