"""The orders that the computer is to work out for open phases, and those that it has."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, and_, bindparam, func, select

from albion.store import leases
from albion.store.tables import games, plans

MOST_FAILURES = 3


class Plan(Struct, frozen=True):
    """One seat's orders for one phase."""

    game_id: int
    seat: str
    phase_id: int
    stand_in: bool  # The seat is a person's. The orders are used only if it sends none.


class Standing(Struct, frozen=True):
    orders: str | None  # A line each. None until they have been worked out, or given up.
    failures: int


_c = plans.c
_PLAN = _c.game_id, _c.seat, _c.phase_id, _c.stand_in
_OF_GAME = select(*_PLAN, _c.orders, _c.failures).where(_c.game_id == bindparam("id"))
# The game that is to be run soonest comes first.
_TO_DO = (
    select(*_PLAN, _c.worker, _c.leased_until)
    .join(games)
    .where(_c.orders.is_(None))
    .order_by(games.c.wake_at.asc().nulls_last(), _c.game_id, _c.seat)
)


def _row(plan: Plan) -> ColumnElement[bool]:
    return and_(*(column == getattr(plan, column.name) for column in _PLAN))


def of_game(connection: Connection, game_id: int) -> dict[Plan, Standing]:
    rows = connection.execute(_OF_GAME, {"id": game_id})
    return {Plan(*row[:4]): Standing(*row[4:]) for row in rows}


def ask_for(connection: Connection, wanted: Sequence[Plan], now: datetime) -> None:
    rows = [{column.name: getattr(plan, column.name) for column in _PLAN} for plan in wanted]
    if rows:
        connection.execute(plans.insert(), [row | {"asked": now, "failures": 0} for row in rows])


def drop(connection: Connection, plan: Plan) -> None:
    connection.execute(plans.delete().where(_row(plan)))


def free(
    connection: Connection, now: datetime, lease: timedelta, game_id: int | None = None
) -> tuple[Plan, str | None] | None:
    """The most urgent plan that no other living worker is making, and who last had it."""
    query = _TO_DO.where(_c.game_id == game_id) if game_id else _TO_DO
    for *plan, worker, until in connection.execute(query).all():
        # A lease far longer than any we give means that the clock has been put back.
        held = worker and worker != leases.me() and now < until <= now + 2 * lease
        if not held or leases.is_dead(worker):
            return Plan(*plan), worker
    return None


def lease(connection: Connection, plan: Plan, last_holder: str | None, until: datetime) -> bool:
    """False if another worker was quicker."""
    same = _row(plan), _c.orders.is_(None), _c.worker.is_not_distinct_from(last_holder)
    change = plans.update().where(*same).values(worker=leases.me(), leased_until=until)
    return bool(connection.execute(change).rowcount)


def settle(connection: Connection, plan: Plan, orders: str) -> bool:
    """False if the plan is no longer wanted, or another worker has made it."""
    change = plans.update().where(_row(plan), _c.orders.is_(None))
    return bool(connection.execute(change.values(orders=orders, worker=None)).rowcount)


def fail(connection: Connection, plan: Plan) -> bool:
    """Count a failure. True if that was the last: the plan is then to give no orders."""
    change = plans.update().where(_row(plan), _c.orders.is_(None))
    change = change.values(failures=_c.failures + 1, worker=None)
    failures = connection.scalar(change.returning(_c.failures)) or 0
    return failures >= MOST_FAILURES and settle(connection, plan, "")


def waiting(connection: Connection) -> tuple[int, datetime | None]:
    """How many are still to be made, and since when."""
    query = select(func.count(), func.min(_c.asked)).where(_c.orders.is_(None))
    count, oldest = connection.execute(query).one()
    return count, oldest


def given_up(connection: Connection) -> list[str]:
    """The names of the games that have such a plan."""
    query = select(games.c.name).join(plans).where(_c.failures >= MOST_FAILURES)
    return sorted(set(connection.scalars(query)))
