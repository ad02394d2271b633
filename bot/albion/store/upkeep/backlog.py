"""Mail that has not got through, in or out, as the operator sees it and mends it."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Table, func, select

from albion.store.tables import games, inbox, outbox
from albion.store.upkeep.old_mail import NO_TEXT

WAITING_IN = ("unread", "held", "aside")
WAITING_OUT = ("queued", "sending", "failed")


class Item(Struct, frozen=True):
    id: int
    state: str
    since: datetime
    address: str | None
    game: str | None
    tries: int
    error: str | None
    next_try: datetime | None = None
    message_id: str | None = None


def incoming(connection: Connection, number: int | None = None) -> list[Item]:
    """All that waits, or the one mail with this number in whatever state."""
    c = inbox.c
    query = select(c.id, c.state, c.arrived, c.sender, games.c.name, c.tries, c.error)
    query = query.outerjoin_from(inbox, games, games.c.id == c.game_id).order_by(c.id)
    chosen = c.state.in_(WAITING_IN) if number is None else c.id == number
    return [Item(*row) for row in connection.execute(query.where(chosen))]


def outgoing(connection: Connection, number: int | None = None) -> list[Item]:
    c = outbox.c
    query = select(
        c.id,
        c.state,
        c.written,
        c.address,
        games.c.name,
        c.tries,
        c.error,
        c.next_try,
        c.message_id,
    )
    query = query.outerjoin_from(outbox, games, games.c.id == c.game_id).order_by(c.id)
    chosen = c.state.in_(WAITING_OUT) if number is None else c.id == number
    return [Item(*row) for row in connection.execute(query.where(chosen))]


def count_in(connection: Connection, *states: str) -> tuple[int, datetime | None]:
    """How many, and since when the oldest has waited."""
    return _count(connection, inbox.c.arrived, inbox.c.state.in_(states))


def count_out(connection: Connection, *states: str) -> tuple[int, datetime | None]:
    return _count(connection, outbox.c.written, outbox.c.state.in_(states))


def _count(
    connection: Connection, since: ColumnElement[datetime], chosen: ColumnElement[bool]
) -> tuple[int, datetime | None]:
    count, oldest = connection.execute(select(func.count(), func.min(since)).where(chosen)).one()
    return count, oldest


def read_again(connection: Connection, number: int, error: str | None) -> bool:
    return _change(connection, inbox, number, ("aside", "unread"), state="unread", error=error)


def drop_incoming(connection: Connection, number: int) -> bool:
    # Its row stays, so that the same mail is not taken again.
    return _change(connection, inbox, number, WAITING_IN, state="ignored", token=None, raw=b"")


def send_again(connection: Connection, number: int) -> bool:
    spent = outbox.c.state == "dropped", outbox.c.content.contains(NO_TEXT)
    if connection.scalar(select(outbox.c.id).where(outbox.c.id == number, *spent)):
        return False
    states = ("queued", "failed", "dropped")
    return _change(connection, outbox, number, states, state="queued", next_try=None, tries=0)


def drop_outgoing(connection: Connection, number: int) -> bool:
    return _change(connection, outbox, number, ("queued", "failed"), state="dropped", next_try=None)


def _change(
    connection: Connection, table: Table, number: int, states: tuple[str, ...], **changes: object
) -> bool:
    chosen = table.update().where(table.c.id == number, table.c.state.in_(states))
    return bool(connection.execute(chosen.values(changes)).rowcount)


def due_games(connection: Connection, by: datetime) -> list[tuple[str, datetime]]:
    """Each game that has had something due since before this time."""
    query = select(games.c.name, games.c.wake_at).where(games.c.wake_at <= by)
    return [(name, since) for name, since in connection.execute(query.order_by(games.c.wake_at))]


def games_by_state(connection: Connection) -> dict[str, int]:
    query = select(games.c.state, func.count()).group_by(games.c.state).order_by(games.c.state)
    return {state: count for state, count in connection.execute(query).all()}  # noqa: C416
