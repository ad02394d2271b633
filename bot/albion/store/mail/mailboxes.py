"""How far each mailbox has been read, and who is reading it."""

from collections.abc import Callable
from datetime import datetime

from msgspec import Struct, structs
from sqlalchemy import Connection, bindparam, select

from albion.store.sql import insert_unless_there
from albion.store.tables import bookmarks, inbox, judge, mailboxes, withheld


class MailboxState(Struct, frozen=True):
    emptied: datetime | None = None
    failing: bool = False
    error: str | None = None
    skew: int | None = None  # In seconds.


class Awaited(Struct, frozen=True):
    """A mail that the mailbox withholds. A stand-in for it is set aside in the inbox."""

    mail_id: int
    folder: str
    validity: int
    uid: int
    found: datetime
    tried: datetime


_STANDING = select(*(mailboxes.c[name] for name in MailboxState.__struct_fields__)).where(
    mailboxes.c.name == bindparam("name")
)


def founded(connection: Connection, now: datetime) -> datetime:
    """When the judge was set up: `now`, the first time that this is asked."""
    first: datetime | None = connection.scalar(select(judge.c.founded).order_by(judge.c.founded))
    if first is None:
        first = now.replace(microsecond=0)  # A mailbox keeps whole seconds.
        connection.execute(insert_unless_there(connection, judge), {"founded": first})
    return first


def is_founded(connection: Connection) -> bool:
    return connection.scalar(select(judge.c.founded)) is not None


def standing(connection: Connection, name: str) -> MailboxState:
    row = connection.execute(_STANDING, {"name": name}).first()
    return MailboxState(*row) if row else MailboxState()


def lease(
    connection: Connection,
    name: str,
    worker: str,
    now: datetime,
    until: datetime,
    dead: Callable[[str], bool],
) -> bool:
    """Take or renew the right to poll. False if a live worker has it."""
    connection.execute(insert_unless_there(connection, mailboxes), {"name": name, "failing": False})
    query = select(mailboxes.c.worker, mailboxes.c.leased_until).where(mailboxes.c.name == name)
    holder, ends = connection.execute(query.with_for_update()).one()
    # A lease far longer than any we give means that the clock has been put back.
    if holder not in (None, worker) and now < ends <= until + (until - now) and not dead(holder):
        return False
    update(connection, name, worker=worker, leased_until=until)
    return True


def update(connection: Connection, name: str, **changes: object) -> None:
    connection.execute(mailboxes.update().where(mailboxes.c.name == name).values(changes))


def places(connection: Connection, name: str) -> list[tuple[str, int, int]]:
    """Each folder, with its UIDVALIDITY and the last UID dealt with."""
    query = select(bookmarks.c.folder, bookmarks.c.validity, bookmarks.c.uid)
    return [(a, b, c) for a, b, c in connection.execute(query.where(bookmarks.c.mailbox == name))]


def keep_place(connection: Connection, name: str, folder: str, validity: int, uid: int) -> None:
    place = {"validity": validity, "uid": uid}
    row = {"mailbox": name, "folder": folder, **place}
    if connection.scalar(insert_unless_there(connection, bookmarks), row) is None:
        mine = bookmarks.update().where(bookmarks.c.mailbox == name, bookmarks.c.folder == folder)
        connection.execute(mine.values(place))


def awaited(connection: Connection, name: str) -> list[Awaited]:
    """But for those that the operator has given up."""
    query = select(*(withheld.c[field] for field in Awaited.__struct_fields__))
    query = query.join_from(withheld, inbox, inbox.c.id == withheld.c.mail_id)
    query = query.where(withheld.c.mailbox == name, inbox.c.state == "aside")
    return [Awaited(*row) for row in connection.execute(query.order_by(withheld.c.mail_id))]


def await_mail(connection: Connection, name: str, mail: Awaited) -> None:
    connection.execute(withheld.insert(), {"mailbox": name, **structs.asdict(mail)})


def note_try(connection: Connection, mail_id: int, now: datetime) -> None:
    connection.execute(withheld.update().where(withheld.c.mail_id == mail_id).values(tried=now))


def ask_again(connection: Connection, mail_id: int) -> bool:
    """Have the next poll ask for it. False if this is no withheld mail's stand-in."""
    aside = select(inbox.c.id).where(inbox.c.id == mail_id, inbox.c.state == "aside")
    change = withheld.update().where(withheld.c.mail_id.in_(aside)).values(tried=withheld.c.found)
    return bool(connection.execute(change).rowcount)


def stop_awaiting(connection: Connection, mail_id: int) -> None:
    connection.execute(withheld.delete().where(withheld.c.mail_id == mail_id))
    connection.execute(inbox.delete().where(inbox.c.id == mail_id))
