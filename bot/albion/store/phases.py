"""A game's phases and the orders sent for them. History only grows: a rollback supersedes."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import lru_cache

import msgspec
from sqlalchemy import Connection, bindparam, select

from albion.rules.orders.submission import Entry, Submission
from albion.rules.play.outcome import Outcome
from albion.rules.position import Position
from albion.rules.units import Power
from albion.store.records import PhaseRecord, Sent
from albion.store.sql import add_row, as_json
from albion.store.tables import phases, submissions

_OPEN = select(phases.c.position, phases.c.opened).where(phases.c.id == bindparam("id"))
_SENT = (
    select(submissions.c.seat, submissions.c.given, submissions.c.source, submissions.c.entries)
    .where(submissions.c.phase_id == bindparam("id"))
    .order_by(submissions.c.id)
)
_SENT_BY = _SENT.where(submissions.c.seat == bindparam("seat"))
_ADD_SENT = submissions.insert()
_ADD_PHASE = phases.insert()
_UPDATE_PHASE = phases.update().where(phases.c.id == bindparam("which"))

_POSITION = msgspec.json.Decoder(Position)
_ENTRIES = msgspec.json.Decoder(tuple[Entry, ...])


def load(connection: Connection, phase_id: int) -> PhaseRecord:
    position, opened = connection.execute(_OPEN, {"id": phase_id}).one()
    return PhaseRecord(phase_id, _open_position(position), opened)


@lru_cache(maxsize=256)
def _open_position(stored: str) -> Position:
    return _POSITION.decode(stored)


def begin(connection: Connection, game_id: int, position: Position, now: datetime) -> PhaseRecord:
    row: dict[str, object] = {
        "game_id": game_id,
        "name": str(position.phase),
        "position": as_json(position),
        "opened": now,
    }
    return PhaseRecord(add_row(connection, _ADD_PHASE, row), position, now)


def finish(
    connection: Connection,
    phase: PhaseRecord,
    used: Mapping[Power, Submission],
    outcome: Outcome,
    now: datetime,
) -> None:
    row = {"which": phase.id, "played": now, "used": as_json(used), "outcome": as_json(outcome)}
    connection.execute(_UPDATE_PHASE, row)


def supersede(connection: Connection, stale: Sequence[PhaseRecord], now: datetime) -> None:
    connection.execute(_UPDATE_PHASE, [{"which": phase.id, "superseded": now} for phase in stale])


def history(connection: Connection, game_id: int) -> list[PhaseRecord]:
    """The phases that stand, oldest first. The last is the open one."""
    query = (
        select(phases)
        .where(phases.c.game_id == game_id, phases.c.superseded.is_(None))
        .order_by(phases.c.id)
    )
    return [
        PhaseRecord(
            row.id,
            _POSITION.decode(row.position),
            row.opened,
            row.played,
            row.used and msgspec.json.decode(row.used, type=dict[Power, Submission]),
            row.outcome and msgspec.json.decode(row.outcome, type=Outcome),
        )
        for row in connection.execute(query)
    ]


def sent(connection: Connection, phase_id: int, only: str | None = None) -> list[Sent]:
    """In the order in which they were stored, which need not be that in which they were given."""
    rows = connection.execute(_SENT_BY if only else _SENT, {"id": phase_id, "seat": only})
    return [Sent(seat, at, source, _ENTRIES.decode(entries)) for seat, at, source, entries in rows]


def add_sent(connection: Connection, phase_id: int, orders: Sent) -> None:
    row = {
        "phase_id": phase_id,
        "seat": orders.seat,
        "given": orders.given,
        "source": orders.source,
        "entries": as_json(orders.entries),
    }
    connection.execute(_ADD_SENT, row)


def drop_sent(connection: Connection, phase_id: int, seat: str) -> None:
    c = submissions.c
    connection.execute(submissions.delete().where(c.phase_id == phase_id, c.seat == seat))


def undone(connection: Connection, game_id: int, name: str) -> list[PhaseRecord]:
    """Each time that a phase of this name was superseded, the latest first."""
    c = phases.c
    query = select(c.id, c.position, c.opened, c.played).where(
        c.game_id == game_id, c.name == name, c.superseded.is_not(None)
    )
    return [
        PhaseRecord(row.id, _POSITION.decode(row.position), row.opened, row.played)
        for row in connection.execute(query.order_by(c.id.desc()))
    ]
