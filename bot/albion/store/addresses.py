"""A person's other addresses, and those that have been asked to confirm that they are."""

from collections.abc import Collection
from datetime import datetime

from msgspec import Struct, structs
from sqlalchemy import Connection, bindparam, or_, select

from albion.same_address import plain_address
from albion.store.sql import insert_unless_there
from albion.store.tables import invitations, other_addresses

_other, _registered = other_addresses.c.address, other_addresses.c.writes_for
_WRITES_FOR = select(_registered).where(_other == bindparam("address"))
_EXPIRE = invitations.delete().where(invitations.c.asked < bindparam("before"))


class Invitation(Struct, frozen=True):
    token: str
    address: str
    key: str  # Of the seat's holder, who asked for it. A new key voids it.
    moves: bool  # The seat is to move to the address. Otherwise it only may write for the holder.
    asked: datetime


def writes_for(connection: Connection, address: str) -> frozenset[str]:
    """The addresses whose seats this one may write for, itself included, spelt plainly."""
    plain = plain_address(address)
    return frozenset((plain, *connection.scalars(_WRITES_FOR, {"address": plain})))


def others(connection: Connection, registered: Collection[str]) -> list[str]:
    """Those that may write for any of these."""
    query = select(_other).where(_registered.in_([plain_address(one) for one in registered]))
    return sorted(connection.scalars(query))


def allow(connection: Connection, other: str, registered: str) -> None:
    row = {"address": plain_address(other), "writes_for": plain_address(registered)}
    connection.execute(insert_unless_there(connection, other_addresses), row)


def disallow(connection: Connection, other: str, registered: str) -> bool:
    pair = _other == plain_address(other), _registered == plain_address(registered)
    return bool(connection.execute(other_addresses.delete().where(*pair)).rowcount)


def invite(connection: Connection, invitation: Invitation) -> None:
    """It replaces the holder's last, so that a mistyped address is left with a dead token."""
    connection.execute(invitations.delete().where(invitations.c.key == invitation.key))
    connection.execute(invitations.insert(), structs.asdict(invitation))


def invited(connection: Connection, token: str) -> Invitation | None:
    query = select(invitations).where(invitations.c.token == token).with_for_update()
    row = connection.execute(query).first()
    return Invitation(*row) if row else None


def close(connection: Connection, invitation: Invitation) -> None:
    connection.execute(invitations.delete().where(invitations.c.token == invitation.token))


def expire(connection: Connection, before: datetime) -> None:
    connection.execute(_EXPIRE, {"before": before})


def forget(connection: Connection, address: str) -> None:
    plain = plain_address(address)
    connection.execute(other_addresses.delete().where(or_(_other == plain, _registered == plain)))
    connection.execute(invitations.delete().where(invitations.c.address == address))
