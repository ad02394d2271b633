"""A game's settings by name: reading them as a GM types them, and writing them back."""

from collections.abc import Callable
from datetime import time, timedelta
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from albion.judge.game.errors import Declined
from albion.reading.commands.setting_values import read_amount, read_clock, read_days
from albion.reading.commands.times import BadTime, read_length, read_zone, write_length
from albion.reports.prose import listed
from albion.rules.modules.registry import build_variant, settings_by_module
from albion.rules.variant import Variant
from albion.rules.view.fog import FogSettings
from albion.store.settings import Settings

KINDS = ("move", "retreat", "build")
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}

_MODERN = {
    "grace": "0s",
    "missed": "hold",
    "victory": "variant",
    "miller": "revised",
    "koning": "on",
    "brannan": "modern",
    "dropouts": "stand",
    "absent_retreat": "disband",
    "postal_seasons": "off",
    "notation": "modern",
}
PRESETS = {
    "modern": _MODERN,
    "albion-1970": _MODERN
    | {
        "grace": "24h",
        "victory": "units",
        "miller": "old",
        "brannan": "on",
        "absent_retreat": "right-hand",
        "postal_seasons": "on",
        "notation": "postal",
    },
}


def _one_of(*values: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        plain = text.lower().replace("gray", "grey").replace("center", "centre").replace("_", "-")
        if plain not in values:
            raise ValueError(f"It can be {listed(values, 'or')}.")
        return plain

    return read


def _switch(text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise ValueError("It can be on or off.")
    return _SWITCH[text.lower()]


def _count(text: str) -> int:
    if text.lower() not in ("off", "none") and not (text.isdecimal() and len(text) < 7):
        raise ValueError("It is a whole number.")
    return int(text) if text.isdecimal() else 0


def _percent(text: str) -> int:
    if (number := _count(text.removesuffix("%").strip())) > 100:
        raise ValueError("It is from 0 to 100.")
    return number


def _length_or_off(text: str, days_if_on: int = 2) -> timedelta:
    if text.lower() in _SWITCH:
        return timedelta(days=days_if_on * _SWITCH[text.lower()])
    return read_length(text)


def _postage(text: str) -> int:
    if (amount := read_amount(text)) < 0:
        raise ValueError("It cannot be less than nothing.")
    return amount


def _phase_length(text: str) -> timedelta:
    if not (length := read_length(text)):
        raise ValueError("A phase needs some time.")
    return length


def _victory(text: str) -> str | None:
    rules = ("centres", "units", "majority-any", "majority-move", "majority-builds", "either")
    chosen = _one_of("variant", *rules)(text)
    return None if chosen == "variant" else chosen


def _year(text: str) -> int | None:
    if text.lower() in ("off", "none"):
        return None
    if not text.isdecimal() or len(text) > 4:
        raise ValueError("Write a year like 1908, or off.")
    return int(text)


class Setting(Struct, frozen=True):
    read: Callable[[str], object]
    help: str
    group: str = ""  # The part of Settings that holds it, if not the top.


_TIMETABLE = {
    "length": Setting(_phase_length, "how long the phase lasts"),
    "clock": Setting(read_clock, "the time of day at which deadlines fall, or off"),
    "days": Setting(read_days, "the weekdays on which deadlines may fall"),
    "grace": Setting(read_length, "how long the game waits for late orders"),
    "delay": Setting(read_length, "from the last orders to an early run"),
    "minimum": Setting(read_length, "from a phase's start to an early run"),
}
SETTINGS = {
    "zone": Setting(read_zone, "the game's time zone"),
    "reminder": Setting(read_length, "how long before the deadline the idle are reminded"),
    "early": Setting(_switch, "run a phase as soon as every power is ready"),
    "longest_absence": Setting(read_length, "the most that a player may ask for"),
    "missed": Setting(_one_of("hold", "wait", "disorder", "computer"), "when orders do not come"),
    "level": Setting(_one_of("easy", "normal"), "how well the computer plays"),
    "newcomer_time": Setting(read_length, "the least time that a replacement has to order in"),
    "lock_in_grace": Setting(_switch, "orders that were in by the deadline cannot be changed"),
    "inherit_press": Setting(_switch, "a replacement is sent the seat's earlier press"),
    "replace_after": Setting(_count, "how many missed moves lose a player the seat; 0 is never"),
    "roll_call": Setting(_length_or_off, "how long players have to answer when the game starts"),
    "min_reliability": Setting(_percent, "the least, in per cent, with which a person may join"),
    "min_moves": Setting(_count, "how many moves a person must have sent here, to join"),
    "postal_seasons": Setting(_switch, "a few retreats go with the next orders"),
    "few_retreats": Setting(_count, "how many retreats are few"),
    "victory": Setting(_victory, "what wins", "house"),
    "last_year": Setting(_year, "the game ends as it stands after this year; or off", "house"),
    "miller": Setting(_one_of("revised", "old", "off"), "Miller's rule", "house"),
    "koning": Setting(_switch, "Koning's rule", "house"),
    "brannan": Setting(_one_of("modern", "on", "off"), "Brannan's rule", "house"),
    "dropouts": Setting(_one_of("stand", "eliminate"), "a drop-out's units", "house"),
    "absent_retreat": Setting(_one_of("disband", "right-hand"), "with no retreat sent", "house"),
    "press": Setting(
        _one_of("white", "grey", "white/grey", "grey/white", "none"), "the kinds, the usual first"
    ),
    "private_press": Setting(_switch, "press to some powers only"),
    "press_lines": Setting(_count, "the longest public press; 0 is no limit"),
    "press_per_day": Setting(_count, "a seat's press, counted for each reader; 0 is no limit"),
    "anonymous": Setting(_switch, "only the GM knows who plays what"),
    "unmask": Setting(_switch, "an anonymous game names its players at its end"),
    "statements": Setting(
        partial(_length_or_off, days_if_on=4), "how long end-game statements are collected; or off"
    ),
    "listed": Setting(_switch, "strangers may see, watch and join the game"),
    "draws": Setting(_one_of("dias", "nodias"), "dias: a draw includes all survivors"),
    "proof": Setting(_one_of("key", "strict"), "strict: a key alone proves nothing"),
    "notation": Setting(_one_of("modern", "postal", "njudge"), "how orders are printed"),
    "credit": Setting(_switch, "keep a ledger of postage"),
    "postage": Setting(_postage, "what a report costs"),
}


def changed(settings: Settings, variant: Variant, name: str, text: str) -> Settings:
    """The settings with one changed. Raises Declined, saying what it could have been."""
    key, text = name.strip().lower().replace("-", "_"), text.strip()
    try:
        return _changed(settings, variant, key, text)
    except BadTime as error:
        raise Declined(f"{key}: {error}") from None
    except ValueError as error:
        raise Declined(f'{key} cannot be "{text}". {error}') from None


def _changed(settings: Settings, variant: Variant, key: str, text: str) -> Settings:
    if key == "preset":
        for name, value in PRESETS[_one_of(*PRESETS)(text)].items():
            settings = _changed(settings, variant, name, value)
        return settings
    if key == "gunboat":
        on = _switch(text)
        return replace(settings, anonymous=on, press="none" if on else Settings().press)
    if key in SETTINGS:
        setting = SETTINGS[key]
        return _with(settings, setting.group, key, setting.read(text))
    kind, _, part = key.partition(".")
    part = part or "length"
    if key in _TIMETABLE or (kind in KINDS and part in _TIMETABLE):
        kinds, part = (KINDS, key) if key in _TIMETABLE else ((kind,), part)
        for one in kinds:
            settings = _with(settings, one, part, _TIMETABLE[part].read(text))
        return settings
    return _module_changed(settings, variant, key, text)


def _with(settings: Settings, group: str, field: str, value: object) -> Settings:
    if not group:
        return replace(settings, **{field: value})
    return replace(settings, **{group: replace(getattr(settings, group), **{field: value})})


def module_settings(variant: Variant) -> dict[str, tuple[str, str, type[Struct]]]:
    """The settings of a variant's rule modules that a GM may change, and of fog on any board."""
    shapes: dict[str, type[Struct]] = {**settings_by_module(), "fog": FogSettings}
    found: dict[str, tuple[str, str, type[Struct]]] = {}
    for module in shapes.keys() & {*variant.definition.modules, "fog"}:
        for field in msgspec.structs.fields(shapes[module]):
            if field.name in _GM_MAY_SET:
                found[_GM_MAY_SET[field.name] or module] = (module, field.name, shapes[module])
    return found


def opening_is_unset(settings: Settings, variant: Variant) -> bool:
    """Whether the variant has a choice of openings, of which the GM has said nothing."""
    return variant.has("openings") and "openings" not in settings.modules


def fog_is_set(settings: Settings) -> bool:
    """Whether the GM has turned fog on, or changed one of its settings."""
    return "fog" in settings.modules


# The rest of a module's settings belong to the variant's design. "" names it after its module.
_GM_MAY_SET = {
    "convoy_sight": "convoy_sight",
    "border_patrols": "border_patrols",
    "every_phase": "every_phase",
    "enabled": "",
    "choice": "opening",
}


def _module_changed(settings: Settings, variant: Variant, key: str, text: str) -> Settings:
    modules = dict(settings.modules)
    if key == "fog":
        if _switch(text):
            return replace(settings, modules={"fog": {}} | modules)
        if variant.has("fog") and "fog" not in modules:
            raise ValueError("This variant is played in fog.")
        return replace(settings, modules={k: v for k, v in modules.items() if k != "fog"})
    known = module_settings(variant)
    if key not in known:
        raise Declined(_unknown(key, [*SETTINGS, *_TIMETABLE, *KINDS, *known, "preset", "fog"]))
    module, field, shape = known[key]
    if not variant.has(module) and module not in modules:
        raise ValueError(f"Set {module} on first.")
    value: object = _SWITCH.get(text.lower(), "ask" if text.lower() == "ask" else text.upper())
    modules[module] = {**modules.get(module, {}), field: value}
    try:
        msgspec.convert({**variant.definition.modules.get(module, {}), **modules[module]}, shape)
        build_variant(variant.definition, settings.house, modules)
    except msgspec.ValidationError as error:
        raise ValueError(f"{error}.") from None
    return replace(settings, modules=modules)


def _unknown(key: str, names: list[str]) -> str:
    from difflib import get_close_matches

    near = get_close_matches(key, names, 1)
    hint = f"Did you mean {near[0]}?" if near else "HELP SETTINGS lists them."
    return f'There is no setting "{key}". {hint}'


def shown(settings: Settings) -> dict[str, str]:
    """Each setting as a GM would type it."""
    values: dict[str, Any] = {}
    for kind in KINDS:
        table = getattr(settings, kind)
        values[kind] = table.length
        for part in list(_TIMETABLE)[1:]:
            same = len({getattr(getattr(settings, one), part) for one in KINDS}) == 1
            values[part if same else f"{kind}.{part}"] = getattr(table, part)
    for name, setting in SETTINGS.items():
        values[name] = getattr(settings.house if setting.group else settings, name)
    values["victory"] = values["victory"] or "variant"
    values["postage"] = f"{settings.postage / 100:.2f}"
    for module, chosen in settings.modules.items():
        values |= {"fog": True} if module == "fog" else {}
        values |= {_GM_MAY_SET[field] or module: value for field, value in chosen.items()}
    return {name: _write(value) for name, value in values.items()}


def _write(value: object) -> str:
    if isinstance(value, timedelta):
        return write_length(value)
    if isinstance(value, time):
        return f"{value:%H:%M}"
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def described() -> dict[str, str]:
    return {
        "preset": f"many at once: {listed(list(PRESETS), 'or')}",
        **{kind: f"how long a {kind} phase lasts" for kind in KINDS},
        **{name: setting.help for name, setting in list(_TIMETABLE.items())[1:]},
        **{name: setting.help for name, setting in SETTINGS.items()},
        "gunboat": "anonymous, and no press",
        "fog": "each power is told only what it sees",
    }
