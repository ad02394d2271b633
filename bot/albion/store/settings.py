"""A game's settings, as they are stored. All are written out, so no new default changes a game."""

from datetime import time, timedelta
from typing import Any, Literal

from msgspec import Struct

from albion.rules.house_rules import HouseRules

Notation = Literal["modern", "postal", "njudge"]


class Timetable(Struct, frozen=True):
    """The deadlines of one kind of phase."""

    length: timedelta
    clock: time | None = None
    days: str = "SMTWTFS"  # Sunday first. A small letter allows it from noon; "-" skips it.
    grace: timedelta = timedelta(0)
    delay: timedelta = timedelta(0)  # From the last orders to an early run.
    minimum: timedelta = timedelta(0)  # From the phase's opening to an early run.


class Settings(Struct, frozen=True):
    move: Timetable = Timetable(timedelta(days=3))
    retreat: Timetable = Timetable(timedelta(days=1))
    build: Timetable = Timetable(timedelta(days=1))
    zone: str = "UTC"
    reminder: timedelta = timedelta(hours=24)
    early: bool = False
    longest_absence: timedelta = timedelta(days=15)
    missed: Literal["hold", "wait", "disorder", "computer"] = "hold"
    newcomer_time: timedelta = timedelta(days=1)  # The least that a replacement has to order in.
    lock_in_grace: bool = False
    inherit_press: bool = False
    postal_seasons: bool = False
    few_retreats: int = 2
    house: HouseRules = HouseRules()
    modules: dict[str, dict[str, Any]] = {}
    press: Literal["white", "grey", "white/grey", "grey/white", "none"] = "white/grey"
    private_press: bool = True
    press_lines: int = 0
    press_per_day: int = 200
    anonymous: bool = False
    unmask: bool = False  # An anonymous game names its players at its end.
    statements: timedelta = timedelta(days=4)
    listed: bool = True
    draws: Literal["dias", "nodias"] = "dias"
    proof: Literal["key", "strict"] = "key"
    notation: Notation = "modern"
    credit: bool = False
    postage: int = 100  # In hundredths, as all credit is.
    level: Literal["easy", "normal"] = "normal"  # How well the computer plays.
    min_reliability: int = 0  # Per cent.
    min_moves: int = 0
    replace_after: int = 0  # Missed moves. 0 is never.
    roll_call: timedelta = timedelta(0)
