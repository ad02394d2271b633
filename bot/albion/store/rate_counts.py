"""Counts within a span of time, shared by every worker."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, select

from albion.store.sql import insert_unless_there
from albion.store.tables import tallies

_SO_FAR = select(tallies.c.count).where(
    tallies.c.name == bindparam("name"),
    tallies.c.until > bindparam("now"),
    tallies.c.until <= bindparam("latest"),
)
_SPENT = select(tallies.c.name).where(tallies.c.until < bindparam("now"))
_DROP_SPENT = tallies.delete().where(tallies.c.name.in_(_SPENT.with_for_update(skip_locked=True)))


def count(connection: Connection, name: str, now: datetime, span: timedelta) -> int:
    """Count one more, and return how many that makes in the span that began with the first."""
    fresh = {"name": name, "until": now + span, "count": 0}
    mine, row = tallies.c.name == name, None
    while row is None:  # A spent one may be dropped between the two statements.
        connection.execute(insert_unless_there(connection, tallies), fresh)
        row = connection.execute(select(tallies).where(mine).with_for_update()).first()
    _, until, so_far = row
    # An end more than a span away means that the clock has been put back.
    if not now < until <= now + 2 * span:
        until, so_far = now + span, 0
    connection.execute(tallies.update().where(mine).values(until=until, count=so_far + 1))
    return int(so_far + 1)


def so_far(connection: Connection, name: str, now: datetime, span: timedelta) -> int:
    return connection.scalar(_SO_FAR, {"name": name, "now": now, "latest": now + 2 * span}) or 0


def drop_spent(connection: Connection, now: datetime) -> None:
    connection.execute(_DROP_SPENT, {"now": now})


def forget(connection: Connection, name: str) -> None:
    connection.execute(tallies.delete().where(tallies.c.name == name))
