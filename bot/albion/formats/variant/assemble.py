"""Puts a variant's files together into its definition."""

import unicodedata
from collections.abc import Iterable, Mapping, Set
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from albion.formats.variant.files import read_toml
from albion.rules.board import Country, Space
from albion.rules.calendar import Calendar
from albion.rules.units import Location, Power, Province, province_of
from albion.rules.variant import Definition, Victory
from albion.shipped import shipped

# For a board that gives none.
ADJECTIVES = {
    "AUSTRIA": "Austrian",
    "BRITAIN": "British",
    "CHINA": "Chinese",
    "EGYPT": "Egyptian",
    "ENGLAND": "English",
    "FRANCE": "French",
    "GERMANY": "German",
    "INDIA": "Indian",
    "ITALY": "Italian",
    "JAPAN": "Japanese",
    "POLAND": "Polish",
    "RUSSIA": "Russian",
    "SPAIN": "Spanish",
    "TURKEY": "Turkish",
    "UKRAINE": "Ukrainian",
    "USA": "American",
}

ORDINARY_YEAR = (
    {"code": "S", "name": "Spring"},
    {"code": "F", "name": "Fall", "aliases": ["Autumn"], "centres": True},
    {"code": "W", "name": "Winter", "builds": True},
)


class BoardFile(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The keys of board.toml."""

    powers: dict[Power, Country]
    provinces: dict[Province, Space]
    name: str = ""
    reconstruction: bool = False
    crossings: tuple[tuple[Province, Province], ...] = ()


class VariantFile(BoardFile, frozen=True, kw_only=True):
    """The keys of variant.toml, which is laid over the board and may change any of it."""

    calendar: Calendar
    victory: Victory | None = None
    title: str = ""
    designer: str = ""
    board: str = ""
    playing: tuple[Power, ...] = ()  # Only these of the board's powers take part.
    unplayed: tuple[Power, ...] = ()  # These take part, but in civil disorder.
    closed: tuple[Province, ...] = ()
    build_anywhere: bool = False
    modules: dict[str, dict[str, Any]] = {}


def merged(board: Mapping[str, Any], variant: Mapping[str, Any]) -> dict[str, Any]:
    """The variant's keys over the board's, and both over the ordinary calendar."""
    ordinary = {"calendar": {"first": "S1901M", "seasons": ORDINARY_YEAR}}
    return _overlay(_overlay(ordinary, board), variant)


def _overlay(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    both = dict(under)
    for key, value in over.items():
        tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        both[key] = _overlay(under[key], value) if tables else value
    return both


def define(name: str, file: VariantFile) -> Definition:
    powers = {
        power: country
        for power, country in file.powers.items()
        if power in file.playing or not file.playing
    }
    provinces, closed = file.provinces, frozenset(file.closed)
    if closed or file.playing:
        provinces = {code: _cut_off(code, one, closed, powers) for code, one in provinces.items()}
        powers = {
            power: replace(
                one, centres=_open(one.centres, closed), builds=_open(one.builds, closed)
            )
            for power, one in powers.items()
        }
    centres = tuple(code for code, space in provinces.items() if space.centre)
    if file.build_anywhere:
        powers = {power: replace(one, builds=centres) for power, one in powers.items()}
    return Definition(
        name=name,
        title=file.title or file.name or name,
        calendar=file.calendar,
        victory=file.victory or Victory("centres", len(centres) // 2 + 1),
        powers=powers,
        provinces=provinces,
        board=file.board.lower(),
        designer=file.designer,
        reconstruction=file.reconstruction,
        crossings=tuple(pair for pair in file.crossings if closed.isdisjoint(pair)),
        modules=file.modules,
        unplayed=tuple(power for power in powers if power in file.unplayed),
    )


def _cut_off(
    code: Province, space: Space, closed: Set[Province], powers: Mapping[Power, Country]
) -> Space:
    if code in closed:
        return Space(space.name, "impassable", space.aliases, at=space.at)
    return replace(
        space,
        home=space.home if space.home in powers else "",
        armies=_open(space.armies, closed),
        fleets=_open(space.fleets, closed),
        coasts={coast: _open(borders, closed) for coast, borders in space.coasts.items()},
        around=_open(space.around, closed),
    )


def _open(places: Iterable[Location], closed: Set[Province]) -> tuple[Location, ...]:
    return tuple(place for place in places if province_of(place) not in closed)


def plain(name: str) -> str:
    """A name without its case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).upper()


def with_common_names(definition: Definition) -> Definition:
    """Adds the names that players use on every board, from variants/names.toml."""
    common = _common_names()
    powers = {
        power: replace(one, adjective=one.adjective or ADJECTIVES.get(power, ""))
        for power, one in definition.powers.items()
    }
    for_powers = _aliases(powers, common["powers"])
    for_provinces = _aliases(definition.provinces, common["provinces"])
    return replace(
        definition,
        powers={code: replace(one, aliases=for_powers[code]) for code, one in powers.items()},
        provinces={
            code: replace(one, aliases=for_provinces[code])
            for code, one in definition.provinces.items()
        },
    )


def _aliases(
    things: Mapping[str, Space | Country], common: Mapping[str, list[str]]
) -> dict[str, tuple[str, ...]]:
    used = {plain(name) for code, one in things.items() for name in (code, one.name, *one.aliases)}
    aliases = {}
    for code, one in things.items():
        more = [name for name in common.get(plain(one.name or code), ()) if plain(name) not in used]
        used.update(map(plain, more))
        aliases[code] = (*one.aliases, *more)
    return aliases


@cache
def _common_names() -> dict[str, dict[str, list[str]]]:
    tables = msgspec.convert(
        read_toml(shipped("variants") / "names.toml"), dict[str, dict[str, list[str]]]
    )
    return {
        title: {plain(name): more for name, more in table.items()}
        for title, table in tables.items()
    }
