"""What a receipt says of a line that was not stored: what is wrong, what stands, what to send."""

from collections.abc import Sequence

from albion.reading.results import (
    Accepted,
    Ambiguous,
    Doubtful,
    Illegal,
    Reading,
    Renamed,
    Repair,
    Stale,
    Unread,
    Why,
)
from albion.reports.bulletin import Notation
from albion.reports.notation import write_entry, write_unit
from albion.reports.prose import the_place
from albion.reports.results.refusals import explain_refusal
from albion.rules.calendar import MOVEMENT
from albion.rules.orders.kinds import Build, Exchange, Place, Setup, Waive
from albion.rules.orders.submission import Ahead, Cancel, Entry, Submission
from albion.rules.position import Position
from albion.rules.units import Unit
from albion.rules.variant import Variant

_LONGEST_QUOTE = 200
_MOST_OPTIONS = 8

# Each is followed by a full stop. `word` is what the player wrote that is to blame.
_SKIPPED: dict[Why, str] = {
    "garbled": "This looks like an order, but I could not read it",
    "unfinished": "This names a unit, but not what it is to do",
    "unknown name": 'This looks like an order, but I do not know "{word}"',
    "extra words": 'I could not tell what "{word}" means here',
    "question": "This is a question",
    "condition": "This has a condition, and orders may depend only on a retreat sent with them",
    "unknown condition": (
        "I took no order from this. An order for the next phase may depend only on what a "
        "dislodged unit does: a retreat that is open to it, or disbanding"
    ),
    "alternative": 'This leaves a choice open ("{word}")',
    "tentative": 'This does not sound decided ("{word}")',
    "negated": 'This is denied or taken back ("{word}")',
    "other time": 'This seems to be about another turn ("{word}")',
    "hearsay": 'This seems to report what somebody said ("{word}")',
    "other power": "This seems to be about another power's orders",
    "letter": "This seems to be said to another player",
    "second list": "This list differs from one higher up in your mail",
    "outranked": "A firm order, or a change that you asked for, says otherwise",
    "remark": "This is said in passing",
    "route": "Only an army is convoyed, and only by way of seas that join its two shores",
    "stand": (
        "This could mean that the units hold, or that their orders stay as they are, so I changed "
        'nothing. To have them hold, write "hold"'
    ),
    "too many": (
        "You list more units than you must remove, so I removed none of them. "
        'Write "D" after each one that is to go'
    ),
    "too long": "This line is too long to read. Put each order on a line of its own",
}


def explain(
    reading: Reading,
    variant: Variant,
    position: Position,
    standing: Submission,
    notation: Notation = "modern",
) -> str | None:
    """None for an order that was stored, and for prose and headings."""
    unit: Unit | None = None
    options: Sequence[Entry] = ()
    match reading:
        case Illegal():
            trouble, unit = explain_refusal(variant, reading.refusal), reading.unit
        case Ambiguous():
            trouble, options = _question(reading, variant), reading.options
            units = {_unit_of(option) for option in options}
            unit = units.pop() if len(units) == 1 else None
        case Doubtful():
            trouble, unit = why_not_filed(reading), _unit_of(reading.entry)
            options = [reading.entry] if reading.offered else []
        case Unread():
            trouble = why_not_filed(reading)
            unit, options = reading.unit, [reading.entry] if reading.entry else []
        case Stale():
            trouble = _stale(reading, variant, position)
        case _:
            return None
    stands, on_file = _what_stands(variant, notation, unit, position, standing)
    lines = (write_entry(variant, option, notation) for option in options)
    offered = [line for line in lines if line != on_file or len(options) > 1]
    advice = _what_to_send(offered, bool(on_file), asked=isinstance(reading, Ambiguous))
    return " ".join(filter(None, (f'"{_shortened(reading.text)}": {trouble}', stands, advice)))


def why_not_filed(reading: Doubtful | Unread) -> str:
    return _SKIPPED[reading.why].format(word=_shortened(reading.word)) + "."


def explain_repairs(
    reading: Reading, variant: Variant, notation: Notation = "modern"
) -> str | None:
    """How an order was mended, if it was."""
    if not isinstance(reading, Accepted) or not reading.repairs:
        return None
    repairs = ", and ".join(
        _repair(one, variant, notation) for one in dict.fromkeys(reading.repairs)
    )
    entry = write_entry(variant, reading.entry, notation)
    return f'"{_shortened(reading.text)}": I took {repairs}, and read this as {entry}.'


def _repair(repair: Repair, variant: Variant, notation: Notation) -> str:
    if isinstance(repair, Renamed):
        return f'"{repair.written}" to mean {the_place(variant.board, repair.province)}'
    unit = repair.unit
    noun = "army" if unit.kind == "A" else "fleet"
    meant = f"the {variant.board.adjective(unit.power)} {noun}" if unit.power else f"the {noun}"
    written = f'"{repair.written}"' if len(repair.written) > 1 else "this"
    return f"{written} to mean {meant} {write_unit(variant, unit, notation)}"


def _question(reading: Ambiguous, variant: Variant) -> str:
    match reading.about:
        case "name":
            names = [the_place(variant.board, province) for province in reading.provinces]
            return f"{reading.written} could be {_either(names)}."
        case "coast":
            return "The fleet could use more than one coast there, so name the one you mean."
        case "kind":
            return "That could be an army or a fleet."
        case "unit":
            return "That could mean more than one unit, so name its province."
    if len(reading.options) > 1:
        return "That could be more than one order, and I may not choose for you."
    return "I am not sure what you mean by this."


def _stale(reading: Stale, variant: Variant, position: Position) -> str:
    calendar = variant.calendar
    headed, now = calendar.title(reading.phase), calendar.title(position.phase)
    past = calendar.rank(reading.phase) < calendar.rank(position.phase)
    return (
        f"This is headed {headed}, which {'is over' if past else 'has not begun'}, so it is not "
        f"applied. If you meant it for {now}, send it again without the heading."
    )


def _unit_of(entry: Entry) -> Unit | None:
    if isinstance(entry, Ahead | Cancel | Waive | Exchange | Setup | Build | Place):
        return None
    return entry.unit


def _what_stands(
    variant: Variant,
    notation: Notation,
    unit: Unit | None,
    position: Position,
    standing: Submission,
) -> tuple[str, str]:
    """The sentence, and the order on file for the unit if it has one."""
    if unit is None:
        return "", ""
    orders = [
        write_entry(variant, one, notation) for one in standing.orders if _unit_of(one) == unit
    ]
    if orders:
        return f"Your earlier order stands: {orders[0]}.", orders[0]
    name = write_unit(variant, unit, notation)
    if position.phase.kind == MOVEMENT and position.units.get(unit.province) == unit:
        return f"{name} has no order, so it holds.", ""
    waiting = position.dislodged.get(unit.province)
    return f"{name} has no order yet." if waiting and waiting.unit == unit else "", ""


def _what_to_send(options: Sequence[str], changing: bool, asked: bool) -> str:
    if not options:
        return ""
    lines = _either([f'"{option}"' for option in options[:_MOST_OPTIONS]])
    if not asked:
        return f"If you do mean it, send {lines} on a line of its own."
    return f"To change it, send {lines}." if changing else f"Send {lines}."


def _either(items: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}..."
