"""SET: a person's own choices, and the GM's settings for the game."""

import re
from collections.abc import Iterator

import msgspec

from albion.judge.commands.context import Context
from albion.judge.commands.registry import Role, command, need_more_than_a_key
from albion.judge.game.ending.endings import check_last_year
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.setting_names import KINDS, SETTINGS, changed, shown
from albion.judge.leagues import boards
from albion.judge.people import roll_call, stints
from albion.reading.commands.requests import Set
from albion.reports.letters import notices
from albion.reports.prose import listed
from albion.store.settings import Notation, Settings

# njudge's switches: the setting, and its values with and without NO.
_SWITCHES = {
    "white": ("press", "white", None),
    "grey": ("press", "grey", None),
    "white/grey": ("press", "white/grey", None),
    "grey/white": ("press", "grey/white", None),
    "press": ("press", "white", "none"),
    "partial": ("private_press", "on", "off"),
    "nmr": ("missed", "disorder", "wait"),
    "dias": ("draws", "dias", "nodias"),
}
_HOURS = {"next": "length", "grace": "grace", "delay": "delay", "min": "minimum"}
# To change these is to lay the game open, so a key alone may not.
_GUARDED = ("proof", "anonymous", "unmask", "listed", "victory", "last_year")


@command(Set, allowed=Role.SEAT)
def set_setting(request: Set, context: Context, game: Game) -> str:
    """SET ZONE Europe/Paris, SET NOTATION postal (or modern, or njudge): how the judge writes to
    you. SET RECEIPTS all: have one for a plain reply to press too; or usual. SET RETREATS
    separate: in a postal game, always give retreats their own deadline. From the
    GM, SET changes the game: HELP SETTINGS lists what can be set."""
    line = re.sub(r"(?i)^last year", "last_year", f"{request.name} {request.value}")
    name, _, value = line.replace("=", " ", 1).partition(" ")
    name, value = name.lower().replace("gray", "grey"), value.strip().removeprefix("to ").strip()
    if not context.is_gm or context.speaks_for or name == "receipts":
        return _set_own(name, value, context, game)
    settings = game.settings
    for key, text in _translated(name, value, bool(request.no)):
        settings = changed(settings, game.variant, key, text)
    return _adopt(settings, context, game)


def _set_own(name: str, value: str, context: Context, game: Game) -> str:
    holder = context.speaker.holder or context.holder
    if name in ("zone", "timezone", "notation"):
        key = name.removeprefix("time")
        chosen = getattr(changed(Settings(), game.variant, key, value), key)
        context.have_the_last_word(game, key, context.speaker)
        if key == "zone":
            holder.zone = chosen
        else:
            holder.notation = msgspec.convert(chosen, Notation)
        return f"Your {key} is now {chosen}."
    if name == "retreats" and value.lower() in ("separate", "together") and context.speaker.power:
        context.have_the_last_word(game, name, context.speaker)
        holder.separate_retreats = value.lower() == "separate"
        if holder.separate_retreats:
            return "From the next report on, retreats will have a deadline of their own."
        return "You do not object to retreats being sent with the next orders."
    if name == "receipts":
        if value.lower() not in ("all", "usual"):
            raise Declined("Send SET RECEIPTS all, or SET RECEIPTS usual.")
        context.have_the_last_word(game, name, context.speaker)
        holder.all_receipts = value.lower() == "all"
        return f"A plain reply to press now gets {'a' if holder.all_receipts else 'no'} receipt."
    if name in SETTINGS or name.removeprefix("no") in _SWITCHES or name in KINDS:
        raise Declined("That command is only for the GM. Nothing was done.")
    raise Declined(
        "You can SET your ZONE, NOTATION, PASSWORD, ADDRESS, PREFERENCE, RECEIPTS and RETREATS."
    )


def _translated(name: str, value: str, no: bool) -> Iterator[tuple[str, str]]:
    """Our settings for a line, which may be in njudge's words."""
    if name.startswith("no") and name[2:] in _SWITCHES:
        name, no = name[2:], True
    words = value.split()
    kind = "build" if name == "adjust" else name
    if name in _SWITCHES and not value and (text := _SWITCHES[name][1 + no]):
        yield _SWITCHES[name][0], text
    elif kind in KINDS and words and words[0].lower() in (*_HOURS, "clock", "day", "days"):
        if len(words) % 2:
            raise Declined(f"Each name needs a value, as in SET {name.upper()} NEXT 71 GRACE 24.")
        for part, text in zip(map(str.lower, words[::2]), words[1::2], strict=True):
            yield _timetable_part(kind, part, text)
    else:
        yield kind, value or ("off" if no else "on")


def _timetable_part(kind: str, part: str, text: str) -> tuple[str, str]:
    if part in _HOURS:
        return f"{kind}.{_HOURS[part]}", text + "h" * text[-1].isdigit()
    if part == "clock" and text.removeprefix("-").isdecimal() and len(text) < 6:
        hours, minutes = divmod(int(text), 60)
        return f"{kind}.clock", "off" if int(text) < 0 else f"{hours}:{minutes:02}"
    return f"{kind}.{'days' if part == 'day' else part}", text


def _promised_anonymity(game: Game) -> bool:
    joined = game.progress.served or any(seat.role == "standby" for seat in game.seats)
    return game.settings.anonymous and bool(joined)


def _adopt(settings: Settings, context: Context, game: Game) -> str:
    before, after = shown(game.settings), shown(settings)
    changes = [f"{key}={value}" for key, value in after.items() if before.get(key) != value]
    if settings.modules != game.settings.modules and game.state != "forming":
        raise Declined("Fog and a variant's own options are fixed once the game has started.")
    if not changes and settings == game.settings:
        return "That is how the game is set already."
    if settings.house.last_year != game.settings.house.last_year and game.state != "finished":
        check_last_year(game.variant, settings.house, game.position.phase if game.running else None)
    boards.keep_anonymous(game, settings)
    if settings.unmask and not game.settings.unmask and _promised_anonymity(game):
        raise Declined(
            "People have joined this game on the promise that it stays anonymous, so it cannot be "
            "unmasked. Set unmask before anybody joins."
        )
    if any(before[key] != after[key] for key in _GUARDED):
        need_more_than_a_key(context)
    for change in changes:
        context.have_the_last_word(game, f"setting {change.partition('=')[0]}")
    calls_anew = settings.roll_call != game.settings.roll_call and not game.progress.played
    if reveals := game.hides_players and not settings.anonymous:
        stints.mask_those_who_left(game)
    game.change_settings(settings)
    notice = notices.settings_changed(listed(changes) or "fog=off")
    game.log(notice.text)
    if game.running or reveals:
        game.announce(notice, but=context.seat)
    if reveals:  # Those who have joined are standbys until the game starts.
        game.tell((seat for seat in game.seats if seat.role == "standby"), notice)
    if game.running and calls_anew:
        roll_call.call_anew(game)
    later = " The deadline of the open phase stays as it is." if game.running else ""
    return f"Now set: {listed(changes) or 'fog=off'}.{later}"
