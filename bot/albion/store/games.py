"""Reading, locking, finding and writing games."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

import msgspec
from sqlalchemy import Connection, Executable, bindparam, select

from albion.rules.variant import Definition
from albion.same_address import plain_address
from albion.store import phases
from albion.store.records import GameRecord, Progress, Seat, State, Timing
from albion.store.settings import Settings
from albion.store.sql import add_row, as_json, insert_unless_there
from albion.store.tables import games, names, seats, variants

# Statements on the way of every mail are built once.
_GAME = select(games).where(games.c.id == bindparam("id"))
_GAME_LOCKED = _GAME.with_for_update(key_share=True)
_GAME_IF_FREE = _GAME.with_for_update(key_share=True, skip_locked=True)
_SEATS = select(seats.c.id, seats.c.details).where(seats.c.game_id == bindparam("id"))
_BY_KEY = select(seats.c.game_id).where(seats.c.key == bindparam("key"))
_BY_ADDRESS = select(seats.c.game_id).where(seats.c.address == bindparam("address")).distinct()
_UPDATE_GAME = games.update().where(games.c.id == bindparam("which"))
_UPDATE_SEAT = seats.update().where(seats.c.id == bindparam("which"))
_DUE = select(games.c.id).where(games.c.wake_at <= bindparam("by")).order_by(games.c.wake_at)

_SEAT = msgspec.json.Decoder(Seat)
_PROGRESS = msgspec.json.Decoder(Progress)


def keep_variant(connection: Connection, definition: Definition) -> str:
    """Store a copy, unless there is one. Returns its digest."""
    copy = as_json(definition)
    digest = hashlib.sha256(copy.encode()).hexdigest()
    connection.execute(
        insert_unless_there(connection, variants), {"digest": digest, "definition": copy}
    )
    return digest


def create(
    connection: Connection, name: str, definition: Definition, settings: Settings
) -> GameRecord:
    digest = keep_variant(connection, definition)
    game = GameRecord(0, name, digest, "forming", settings, Progress())
    game.stored = _row(game)
    game.id = add_row(connection, games.insert(), {"name": name, "variant": digest, **game.stored})
    return game


def load(connection: Connection, game_id: int, *, lock: bool = True) -> GameRecord:
    game = _load(connection, game_id, _GAME_LOCKED if lock else _GAME)
    if game is None:
        raise LookupError(f"there is no game {game_id}")
    return game


def load_if_free(connection: Connection, game_id: int) -> GameRecord | None:
    """Lock and load the game, unless another worker has it."""
    return _load(connection, game_id, _GAME_IF_FREE)


def _load(connection: Connection, game_id: int, query: Executable) -> GameRecord | None:
    row = connection.execute(query, {"id": game_id}).first()
    if row is None:
        return None
    _, name, variant, state, settings, progress, phase_id, wake_at, practice = row
    game = GameRecord(
        game_id, name, variant, state, _settings(settings), _PROGRESS.decode(progress)
    )
    game.wake_at, game.practice = wake_at, bool(practice)
    game.phase = phases.load(connection, phase_id) if phase_id else None
    game.stored = _row(game)
    for seat_id, details in sorted(connection.execute(_SEATS, {"id": game_id}).all()):
        seat = _SEAT.decode(details)
        seat.id = seat_id
        game.seats.append(seat)
        game.stored_seats[seat_id] = details
    return game


@lru_cache(maxsize=64)
def _settings(stored: str) -> Settings:
    return msgspec.json.decode(stored, type=Settings)


def _row(game: GameRecord) -> dict[str, object]:
    return {
        "state": game.state,
        "settings": as_json(game.settings),
        "progress": as_json(game.progress),
        "phase_id": game.phase.id if game.phase else None,
        "wake_at": game.wake_at,
        "practice": game.practice,
    }


def _seat_row(seat: Seat) -> dict[str, object]:
    return {
        "address": plain_address(seat.holder.address) if seat.holder else None,
        "key": seat.holder.key if seat.holder else None,
        "details": as_json(msgspec.structs.replace(seat, id=0)),
    }


def add_seat(connection: Connection, game: GameRecord, seat: Seat) -> Seat:
    # Its holder is written by `save`, once any seat that the holder leaves has given up the key.
    empty = _seat_row(Seat(seat.role))
    seat.id = add_row(connection, seats.insert(), {"game_id": game.id, **empty})
    game.seats.append(seat)
    game.stored_seats[seat.id] = ""
    return seat


def save(connection: Connection, game: GameRecord) -> None:
    if (row := _row(game)) != game.stored:
        connection.execute(_UPDATE_GAME, {"which": game.id, **row})
        game.stored = row
    for seat_id in game.stored_seats.keys() - {seat.id for seat in game.seats}:
        connection.execute(seats.delete().where(seats.c.id == seat_id))
        del game.stored_seats[seat_id]
    rows = {seat.id: _seat_row(seat) for seat in game.seats}
    changed = {n: row for n, row in rows.items() if row["details"] != game.stored_seats[n]}
    if changed:
        connection.execute(_UPDATE_SEAT, [{"which": n, **row} for n, row in changed.items()])
        game.stored_seats.update({n: str(row["details"]) for n, row in changed.items()})


def definition(connection: Connection, digest: str) -> Definition:
    query = select(variants.c.definition).where(variants.c.digest == digest)
    return msgspec.json.decode(connection.execute(query).scalar_one(), type=Definition)


def add_name(connection: Connection, game_id: int, name: str) -> bool:
    """Let the game answer to this name. False if some game already does."""
    row = {"folded": name.casefold(), "written": name, "game_id": game_id}
    return connection.scalar(insert_unless_there(connection, names), row) is not None


def aliases(connection: Connection, game: GameRecord) -> list[str]:
    query = select(names.c.written).where(names.c.game_id == game.id)
    return sorted(name for name in connection.scalars(query) if name != game.name)


def named(connection: Connection, name: str) -> int | None:
    found: int | None = connection.scalar(
        select(names.c.game_id).where(names.c.folded == name.casefold())
    )
    return found


def with_key(connection: Connection, key: str) -> int | None:
    found: int | None = connection.scalar(_BY_KEY, {"key": key})
    return found


def seating(connection: Connection, *addresses: str) -> list[int]:
    """The games in which any of the addresses has a seat, however it is spelt."""
    found = (connection.scalars(_BY_ADDRESS, {"address": plain_address(one)}) for one in addresses)
    return sorted({game_id for ids in found for game_id in ids})


def due(connection: Connection, by: datetime) -> Sequence[int]:
    return connection.scalars(_DUE, {"by": by}).all()


def in_state(connection: Connection, *states: State, most: int | None = None) -> Sequence[int]:
    query = select(games.c.id).order_by(games.c.id).limit(most)
    return connection.scalars(query.where(games.c.state.in_(states)) if states else query).all()


def practice_under_way(connection: Connection) -> Sequence[int]:
    running = games.c.state.in_(("playing", "paused"))
    return connection.scalars(select(games.c.id).where(running, games.c.practice)).all()


def next_wake(connection: Connection, after: datetime | None) -> datetime | None:
    query = select(games.c.wake_at).where(games.c.wake_at.is_not(None))
    if after:
        query = query.where(games.c.wake_at > after)
    found: datetime | None = connection.scalar(query.order_by(games.c.wake_at).limit(1))
    return found


def clock_of(connection: Connection, game_id: int) -> tuple[datetime | None, Timing]:
    row = connection.execute(_GAME, {"id": game_id}).one()
    return row.wake_at, _PROGRESS.decode(row.progress).timing


def put_off(connection: Connection, game_id: int, until: datetime) -> None:
    connection.execute(_UPDATE_GAME, {"which": game_id, "wake_at": until})
