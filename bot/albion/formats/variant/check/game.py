"""Mistakes in how a variant is played: its calendar, who takes part, and how it is won."""

import re
from collections.abc import Iterator

from albion.formats.variant.assemble import VariantFile, plain
from albion.formats.variant.check.board import no_such_province
from albion.formats.variant.mistakes import Fault, suggest
from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, Calendar, Phase
from albion.rules.units import province_of
from albion.rules.variant import Definition


def calendar_faults(calendar: Calendar) -> Iterator[Fault]:
    key = ("calendar", "seasons")
    meanings: dict[str, int] = {}
    for n, season in enumerate(calendar.seasons):
        if not re.fullmatch("[A-Z]+", season.code):
            yield (*key, n, "code"), 'A season\'s code is letters only, such as "S" or "JUL".'
        names = [("code", season.code), ("name", season.name)]
        for field, name in (*names, *(("aliases", alias) for alias in season.aliases)):
            if not plain(name):
                yield (*key, n, field), "It is empty."
            elif (other := meanings.setdefault(plain(name), n)) != n:
                yield (*key, n, field), f'"{name}" already means season {other + 1}.'
    if all(season.builds for season in calendar.seasons):
        yield key, "There is no season of moves: one without builds = true."
    elif not any(season.centres for season in calendar.seasons):
        yield key, "Centres never change hands. Give some season centres = true."
    else:
        yield from _span_faults(calendar)


def _span_faults(calendar: Calendar) -> Iterator[Fault]:
    first, last = _phase(calendar, calendar.first), _phase(calendar, calendar.last)
    moves = next(season.code for season in calendar.seasons if not season.builds)
    form = f'Write a season\'s code, the year, and M for moves or A for builds: "{moves}1901M".'
    if first is None or first.kind not in (MOVEMENT, ADJUSTMENTS):
        yield ("calendar", "first"), f'A game cannot begin with "{calendar.first}". {form}'
    if calendar.last and last is None:
        yield ("calendar", "last"), f'"{calendar.last}" is not a phase. {form}'
    elif first and last and calendar.rank(last) < calendar.rank(first):
        yield ("calendar", "last"), f"{last} comes before the first phase, {first}."


def _phase(calendar: Calendar, name: str) -> Phase | None:
    try:
        return calendar.parse(name)
    except ValueError:
        return None


def cast_faults(file: VariantFile, definition: Definition) -> Iterator[Fault]:
    """Mistakes in which powers play, and which provinces are closed."""
    for power in file.playing:
        if power not in file.powers:
            yield ("playing",), f"There is no power {power}.{suggest(power, file.powers)}"
    for power in file.unplayed:
        if power not in definition.powers:
            hint = suggest(power, definition.powers)
            yield ("unplayed",), f"There is no power {power} in this game.{hint}"
    if file.unplayed and len(definition.powers) - len(definition.unplayed) < 2:
        yield ("unplayed",), "At least two powers must be played."
    for code in file.closed:
        if code not in file.provinces:
            yield ("closed",), no_such_province(code, file.provinces)
    if len(set(file.playing or file.powers)) < 2:
        yield ("playing" if file.playing else "powers",), "A game needs at least two powers."
    for power, country in definition.powers.items():
        for unit in (*country.units, *country.alternative_units):
            if (code := province_of(unit[2:])) in file.closed:
                yield ("closed",), f"{code} is closed, but {power}'s {unit} starts there."
        if not (country.units or country.centres):
            yield ("powers", power), "It starts with no units and no centres."


def victory_faults(definition: Definition) -> Iterator[Fault]:
    key = ("victory", "count")
    count = definition.victory.count
    centres = sum(space.centre for space in definition.provinces.values())
    if not 0 < count <= centres:
        yield key, f"It is {count}, but the board has {centres} centres to be won."
        return
    by_units = definition.victory.by == "units"
    for power, country in definition.powers.items():
        if len(country.units if by_units else country.centres) >= count:
            yield key, f"{power} starts with {count} or more, so has already won."
