"""Saved games: the JSON format of the `diplomacy` package, whole or reduced."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from albion.formats.saved_game.position import (
    VERSION,
    BadSavedGame,
    State,
    check_version,
    phase_name,
    read_state,
    write_centres,
    write_state,
)
from albion.rules.calendar import PLACEMENT, Phase
from albion.rules.house_rules import HouseRules
from albion.rules.modules.registry import build_variant
from albion.rules.orders.kinds import Order
from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.variant import Variant
from albion.typed_text import decode

__all__ = [
    "BadSavedGame",
    "SavedGame",
    "SavedPhase",
    "as_played",
    "parse_saved_games",
    "phase_of",
    "position_from",
    "read_saved_games",
    "saved_game",
]

MAX_BYTES = 256 * 2**20  # Once unpacked.
_NO_STATE = Raw(b"null")


class PhaseExtras(Struct, frozen=True):
    version: int = VERSION
    abandoned: tuple[Power, ...] = ()  # Powers whose players the GM had declared gone.
    corrected: bool = False  # The GM changed the position, so this state is taken as it is.


class SavedPhase(Struct, frozen=True):
    name: str
    state: Raw = _NO_STATE  # Most are never needed, so each is read on demand.
    orders: dict[str, list[str] | str | None] | None = None
    albion: PhaseExtras = PhaseExtras()

    def read_state(self) -> State | None:
        try:
            state: State | None = msgspec.json.decode(self.state, type=State | None)
        except msgspec.ValidationError as error:
            raise BadSavedGame(f"its state is malformed: {error}") from None
        return state


class GameExtras(Struct, frozen=True):
    version: int = VERSION
    house: HouseRules | None = None
    modules: dict[str, dict[str, Any]] = {}


class SavedGame(Struct, frozen=True):
    phases: list[SavedPhase]
    id: str | int = ""
    map: str = "standard"
    albion: GameExtras = GameExtras()


def read_saved_games(path: Path | str) -> Iterator[SavedGame]:
    """The games in a file, or on standard input if the path is "-"."""
    name = "standard input" if str(path) == "-" else str(path)
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        return iter(parse_saved_games(data))
    except OSError as error:
        raise BadSavedGame(f"Cannot read {name}: {error.strerror or error}.") from None
    except BadSavedGame as error:
        raise BadSavedGame(f"Cannot read {name}: {error}.") from None


def parse_saved_games(data: bytes) -> list[SavedGame]:
    """One game, a list of them, or one after another; packed or not; in any usual encoding."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise BadSavedGame(f"it is a damaged gzip file ({error})") from None
    if len(data) > MAX_BYTES:
        raise BadSavedGame(f"it holds more than {MAX_BYTES >> 20} MB; split it")
    try:
        games = msgspec.json.Decoder(SavedGame).decode_lines(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        games = [_game(one, place) for place, one in enumerate(_documents(decode(data)), 1)]
    if not games:
        raise BadSavedGame("there is no game in it")
    return [
        replace(game, id=str(place)) if game.id == "" else game
        for place, game in enumerate(games, 1)
    ]


def _documents(text: str) -> Iterator[Any]:
    import json  # Slower than msgspec, but it says where a value ends, and on which line.

    start, decoder, place = re.compile(r"[^\s\ufeff]"), json.JSONDecoder(), 0
    while found := start.search(text, place):
        try:
            document, place = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise BadSavedGame(f"it is not JSON at {where} ({error.msg})") from None
        except (RecursionError, ValueError):
            raise BadSavedGame("its JSON is nested too deeply, or has too long a number") from None
        yield from document if isinstance(document, list) else [document]


def _game(document: Any, place: int) -> SavedGame:
    try:
        return msgspec.json.decode(msgspec.json.encode(document), type=SavedGame)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        name = document.get("id", place) if isinstance(document, dict) else place
        raise BadSavedGame(f"game {name} is not a saved game: {error}") from None


def as_played(saved: SavedGame, variant: Variant) -> Variant:
    """The variant under the house rules and module settings that the game was saved with."""
    extras = saved.albion
    check_version(extras.version)
    if not extras.house and not extras.modules:
        return variant
    for name in extras.modules:
        from albion.formats.variant.check.modules import SETTINGS  # It loads every module.

        if name not in SETTINGS:
            raise BadSavedGame(f'this judge has no rule module "{name[:40]}"')
    try:
        return build_variant(variant.definition, extras.house or variant.house, extras.modules)
    except ValueError as error:
        raise BadSavedGame(f"its module settings are wrong: {error}") from None


def phase_of(variant: Variant, name: str) -> Phase:
    """Whatever kind it is called, a phase before the first move is the variant's set-up."""
    calendar = variant.calendar
    try:
        phase = calendar.parse(name)
    except ValueError as error:
        raise BadSavedGame(str(error)) from None
    setup = Phase(phase.season, phase.year, PLACEMENT)
    if any(module.sets_up_in == setup for module in variant.modules) and calendar.rank(
        phase
    ) < calendar.rank(calendar.parse(calendar.first)):
        return setup
    return phase


def position_from(variant: Variant, saved_phase: SavedPhase) -> Position:
    """The position that a phase's state gives. The first phase of all may do without one."""
    state = saved_phase.read_state() or State()
    phase = phase_of(variant, state.albion.phase or saved_phase.name)
    if state.units is None and phase.kind != PLACEMENT and str(phase) != variant.calendar.first:
        raise BadSavedGame("it has no state with units to start from")
    return read_state(variant, phase, state)


def saved_game(
    id: str | int,
    variant: Variant,
    played: Sequence[tuple[Position, Sequence[tuple[Power, Order]]]],
    *,
    abandoned: Mapping[Phase, Collection[Power]] | None = None,
    corrected: Collection[Phase] = (),
) -> dict[str, Any]:
    """Each position with the orders accepted in it, ready to be written as JSON."""
    phases = []
    owners, centres = None, {}
    for position, accepted in played:
        if position.centres is not owners:
            owners, centres = position.centres, write_centres(variant, position)
        orders: dict[Power, list[str]] = {}
        for power, order in accepted:
            orders.setdefault(power, []).append(str(order))
        name = phase_name(position)
        state = {"name": name, **write_state(variant, position, centres)}
        phase: dict[str, Any] = {"name": name, "state": state, "orders": orders}
        phase |= {"results": {}, "messages": []}  # The `diplomacy` package demands them.
        if abandoned and (gone := abandoned.get(position.phase)):
            phase["albion"] = {"version": VERSION, "abandoned": sorted(gone)}
        if position.phase in corrected:
            phase["albion"] = {"version": VERSION, **phase.get("albion", {}), "corrected": True}
        phases.append(phase)
    game: dict[str, Any] = {"id": id, "map": variant.name, "phases": phases}
    extras = {"house": msgspec.to_builtins(variant.house), "modules": variant.definition.modules}
    if extras := {key: value for key, value in extras.items() if value}:
        game["albion"] = {"version": VERSION, **extras}
    return game
