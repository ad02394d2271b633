"""Which addresses are one person, and what people wish to be called. All are spelt plainly."""

from collections import Counter
from collections.abc import Collection, Iterable

from sqlalchemy import Connection, select

from albion.same_address import plain_address
from albion.store.club import attendance, waiting
from albion.store.sql import insert_unless_there
from albion.store.tables import former_addresses, nicknames, other_addresses

Person = frozenset[str]


class People:
    def __init__(self, links: Iterable[tuple[str, str]]) -> None:
        self._linked: dict[str, Person] = {}
        for one, other in links:
            person = self.at(one) | self.at(other)
            self._linked.update(dict.fromkeys(person, person))

    def at(self, address: str) -> Person:
        plain = plain_address(address)
        return self._linked.get(plain) or frozenset([plain])


def everybody(connection: Connection) -> People:
    others = [(one, other) for one, other in connection.execute(select(other_addresses))]
    # An address that writes for several, such as a family's, does not make them one.
    serves = Counter(other for other, _ in others)
    return People([*_moves(connection), *(pair for pair in others if serves[pair[0]] == 1)])


def _moves(connection: Connection) -> Iterable[tuple[str, str]]:
    return [(old, new) for old, new in connection.execute(select(former_addresses))]


def moved(connection: Connection, old: str, new: str) -> None:
    row = {"address": plain_address(old), "became": plain_address(new)}
    connection.execute(insert_unless_there(connection, former_addresses), row)


def names(connection: Connection) -> dict[str, str]:
    query = select(nicknames.c.address, nicknames.c.written).order_by(nicknames.c.folded)
    return {row.address: row.written for row in connection.execute(query)}


def name_is_taken(connection: Connection, name: str, but_by: Person) -> bool:
    query = select(nicknames.c.address).where(nicknames.c.folded == name.casefold())
    return connection.scalar(query) not in (None, *but_by)


def give_name(connection: Connection, address: str, name: str) -> None:
    row = {"folded": name.casefold(), "written": name, "address": plain_address(address)}
    connection.execute(nicknames.insert(), row)


def drop_names(connection: Connection, addresses: Collection[str]) -> None:
    connection.execute(nicknames.delete().where(nicknames.c.address.in_(addresses)))


def forget(connection: Connection, address: str) -> None:
    """Also under each address that its seats have moved from or to."""
    theirs, c = People(_moves(connection)).at(address), former_addresses.c
    attendance.forget(connection, theirs)
    waiting.remove(connection, theirs)
    drop_names(connection, theirs)
    connection.execute(former_addresses.delete().where(c.address.in_(theirs)))
