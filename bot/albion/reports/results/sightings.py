"""What a seat saw through the fog, in words."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from albion.reports.bulletin import Notation
from albion.reports.notation import write_unit
from albion.reports.prose import KINDS, listed, the_place
from albion.rules.board import Board
from albion.rules.units import Unit
from albion.rules.variant import Variant
from albion.rules.view.sightings import (
    AdjustmentDue,
    Attacked,
    Collided,
    ConvoySeen,
    DroveOut,
    Intruder,
    Opposed,
    SeatLost,
    Sighting,
    StandOffSeen,
    TurnedBack,
)

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# Ukrainian, U.S. and European begin with a vowel, but not with its sound.
_SAID_WITH_A_CONSONANT = ("Uk", "Uni", "Ura", "Uru", "Uta", "U.", "US", "Eu")


def explain_sighting(variant: Variant, sighting: Sighting, notation: Notation = "modern") -> str:
    """A sentence or two."""
    board = variant.board

    def own(unit: Unit) -> str:
        return write_unit(variant, unit, notation)

    match sighting:
        case Opposed(unit, target, opponents):
            foes = listed([f"{_a(board, foe)} from {_place(board, foe)}" for foe in opponents])
            return f"{own(unit)} was opposed in {the_place(board, target)} by {foes}."
        case TurnedBack(unit, target, opponents):
            foes = _counted(board, opponents)
            return (
                f"{own(unit)} was repelled at the border of {the_place(board, target)} by {foes}."
            )
        case Attacked(unit, by, dislodged):
            verb = "dislodged" if dislodged else "attacked"
            return f"{own(unit)} was {verb} by {_a(board, by)} from {_place(board, by)}."
        case DroveOut(unit, victim):
            return f"{own(unit)} dislodged {_a(board, victim)} in {_place(board, victim)}."
        case StandOffSeen(province, movers):
            who = listed([_a(board, mover) for mover in movers])
            return f"You saw {who} stand off in {the_place(board, province)}."
        case ConvoySeen(fleet, into):
            who = f"The {_kind(board, fleet)} in {_place(board, fleet)}"
            return f"{who} was carrying an army into {the_place(board, into)}."
        case Collided(unit, province, others):
            who = listed([_a(board, other) for other in others])
            place = the_place(board, province)
            return f"{own(unit)} met {who} retreating to {place}, and was destroyed."
        case Intruder(foreign, by_patrol=True):
            return f"A border patrol reports {_a(board, foreign)} in {_place(board, foreign)}."
        case Intruder(foreign):
            return f"The garrison of {_place(board, foreign)} reports {_a(board, foreign)} there."
        case SeatLost(power, number):
            return f"{board.power_name(power)} {number} has lost its unit."
        case AdjustmentDue():
            return _adjustment(board, sighting)
        case _:
            assert_never(sighting)


def _adjustment(board: Board, due: AdjustmentDue) -> str:
    count = abs(due.change)
    spare, short = ("centre", "units") if due.change > 0 else ("unit", "centres")
    more = f"{_number(count)} more {spare}{'s' * (count > 1)} than {short}"
    free = listed([board.name(centre) for centre in due.free]) or "none"
    return f"You have {more if count else 'as many units as centres'}. Free home centres: {free}."


def _kind(board: Board, unit: Unit) -> str:
    return f"{board.adjective(unit.power)} {KINDS[unit.kind]}"


def _a(board: Board, unit: Unit) -> str:
    kind = _kind(board, unit)
    vowel = kind[0] in "AEIOU" and not kind.startswith(_SAID_WITH_A_CONSONANT)
    return f"{'an' if vowel else 'a'} {kind}"


def _counted(board: Board, units: Sequence[Unit]) -> str:
    counts = Counter(_kind(board, unit) for unit in units)
    return listed(
        [
            f"{_number(count)} {kind if count == 1 else _plural(kind)}"
            for kind, count in counts.items()
        ]
    )


def _plural(kind: str) -> str:
    return kind.removesuffix("army") + "armies" if kind.endswith("army") else kind + "s"


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _place(board: Board, unit: Unit) -> str:
    return the_place(board, unit.province)
