"""Variants, phases and times, as commands name them."""

import re
from contextlib import suppress
from datetime import datetime, time

from albion.judge.commands.context import Context
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.game.variant_cache import variant_named
from albion.reading.commands.times import LONGEST, BadTime, read_moment
from albion.rules.calendar import Phase
from albion.rules.variant import Variant

_KINDS = {"mov": "M", "ret": "R", "bui": "A", "adj": "A", "set": "P"}


def game_options(installation: Installation, text: str) -> tuple[Variant, list[tuple[str, str]]]:
    """A variant's name and settings, as they follow CREATE."""
    words = re.sub(r" ?= ?", "=", text).split()
    words = ["gunboat=on" if word.lower() == "gunboat" else word for word in words]
    settings = [(key, value) for key, equals, value in (w.partition("=") for w in words) if equals]
    name = "-".join(word for word in words if "=" not in word).lower() or "standard"
    return variant_named(installation, name), settings


def phase_named(game: Game, text: str) -> Phase:
    """S1901M, Spring 1901, autumn 1905 retreats."""
    calendar = game.variant.calendar
    with suppress(ValueError):
        return calendar.parse(text)
    compact = text.strip().upper()
    builds = [season for season in calendar.seasons if season.builds]
    if compact.endswith("B") and len(builds) == 1:  # Other judges write winter as F1901B.
        with suppress(ValueError):
            return calendar.parse(f"{builds[0].code}{compact[1:-1]}A")

    words = [word for word in text.lower().replace(",", " ").split() if word not in ("of", "the")]
    years = [word for word in words if word.isdecimal()]
    kinds = [_KINDS[word[:3]] for word in words if word[:3] in _KINDS]
    seasons = [
        season
        for season in calendar.seasons
        if {name.lower() for name in (season.name, season.code, *season.aliases)} & set(words)
    ]
    if len(years) == len(seasons) == 1 and len(words) == 2 + len(kinds) <= 3:
        season = builds[0] if kinds == ["A"] and len(builds) == 1 else seasons[0]
        kind = kinds[0] if kinds else "A" if season.builds else "M"
        with suppress(ValueError):
            return calendar.parse(f"{season.code}{years[0]}{kind}")
    now = game.position.phase
    raise Declined(f'"{text}" is not a phase. Write it like {now}, or {calendar.title(now)}.')


def moment_in(
    text: str,
    context: Context,
    game: Game,
    hour: time,
    *,
    past: bool = False,
    after: datetime | None = None,
) -> datetime:
    """A time as the writer means it: in their own zone, and from when they wrote."""
    zone = game.zone(context.seat)
    try:
        moment = read_moment(text, context.sender.arrived, zone, hour=hour, past=past)
        if after and moment < after:
            moment = read_moment(text, after, zone, hour=hour)
    except BadTime as error:
        raise Declined(str(error)) from None
    if moment - context.sender.arrived > LONGEST:
        raise Declined(f'"{text}" is more than a year away. Check the year.')
    return moment
