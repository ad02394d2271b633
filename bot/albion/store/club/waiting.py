"""Those who wait for the judge's next game."""

from collections.abc import Collection
from datetime import datetime

from msgspec import Struct
from sqlalchemy import Connection, select

from albion.same_address import plain_address
from albion.store.tables import waiting_list

_c = waiting_list.c


class Waiting(Struct, frozen=True):
    address: str
    since: datetime


def everybody(connection: Connection, *, to_seat: bool = False) -> list[Waiting]:
    """Earliest first. `to_seat` locks them, and leaves out any that another worker has."""
    query = select(_c.written, _c.since).order_by(_c.since, _c.address)
    query = query.with_for_update(skip_locked=True) if to_seat else query
    return [Waiting(*row) for row in connection.execute(query)]


def add(connection: Connection, address: str, since: datetime) -> None:
    row = {"address": plain_address(address), "written": address, "since": since}
    connection.execute(waiting_list.insert(), row)


def remove(connection: Connection, addresses: Collection[str]) -> bool:
    theirs = _c.address.in_([plain_address(one) for one in addresses])
    return bool(connection.execute(waiting_list.delete().where(theirs)).rowcount)
