"""Mail that has come in."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal

import msgspec
from msgspec import Struct, structs
from sqlalchemy import Connection, bindparam, or_, select

from albion.same_address import plain_address
from albion.store import addresses
from albion.store.sql import insert_unless_there
from albion.store.tables import games, inbox, phases

Way = Literal["imap", "listener", "pipe"]
# Held: waits for its sender to confirm. Aside: crashed the reader. Ignored: not for the judge.
State = Literal["unread", "read", "held", "aside", "ignored"]


class HeldLine(Struct, frozen=True, omit_defaults=True):
    """A command that waits, by its words: a later release may number a mail's parts otherwise."""

    typed: str  # Empty for a reply to press.
    nth: int = -1  # Among the lines with these words.
    rest: bool = False  # What follows depends on it, and waits too.
    press: bool = False
    start: int = 0  # Of press: the first of its lines that may be for the judge.


class Held(Struct, frozen=True, omit_defaults=True):
    """What a held mail waits for.

    proof: that it is its sender's. seat: which seat it is for. address: that the address which
    used a seat's key is its holder's. lines: that some of its lines are meant.
    """

    why: Literal["proof", "seat", "address", "lines"]
    lines: tuple[HeldLine, ...] = ()
    orders: bool = False  # It has orders, so it is worth asking again before the deadline.
    readers: str = ""  # Whom its held press would reach.


class Mail(Struct):
    fingerprint: str
    arrived: datetime
    way: Way
    envelope_sender: str | None
    sender: str | None
    key: str | None
    game_id: int | None
    raw: bytes
    state: State = "unread"
    tries: int = 0
    token: str | None = None
    held: str | None = None
    error: str | None = None
    thread: str | None = None  # What its address said of a conversation, after the key.
    id: int = 0

    @property
    def waits_for(self) -> Held | None:
        return msgspec.json.decode(self.held, type=Held) if self.held else None


_MAILS = select(*(inbox.c[name] for name in Mail.__struct_fields__))
_MAIL = _MAILS.where(inbox.c.id == bindparam("id"))
_CLAIM = (
    select(inbox.c.id)
    .where(inbox.c.id == bindparam("which"), inbox.c.state == "unread")
    .correlate(None)
    .with_for_update(skip_locked=True)
)
_TAKE_UP = inbox.update().where(inbox.c.id == _CLAIM.scalar_subquery()).values(state="read")
_UNREAD = (
    select(inbox.c.id, inbox.c.game_id)
    .where(inbox.c.state == "unread")
    .order_by(inbox.c.arrived, inbox.c.id)
)
_UPDATE = inbox.update().where(inbox.c.id == bindparam("which"))
_WAITING = select(inbox.c.id, inbox.c.state, inbox.c.arrived, inbox.c.sender).where(
    or_(inbox.c.state == "unread", inbox.c.state == "aside"),
    or_(inbox.c.game_id == bindparam("game"), inbox.c.game_id.is_(None)),
    inbox.c.arrived <= bindparam("by"),
)
_STALE = select(inbox.c.id).where(inbox.c.state == "held", inbox.c.arrived < bindparam("before"))
_EXPIRE = (
    inbox.update()
    .where(inbox.c.id.in_(_STALE.with_for_update(skip_locked=True)))
    .values(state="ignored", token=None, held=None, raw=b"")
)
_PHASE_OPENED = (
    select(phases.c.opened)
    .join_from(games, phases, games.c.phase_id == phases.c.id)
    .where(games.c.id == bindparam("game"))
)


def add(connection: Connection, mail: Mail) -> bool:
    """Store the mail and give it its id. False if the same mail is stored already."""
    row = structs.asdict(mail)
    del row["id"]
    mail.id = connection.scalar(insert_unless_there(connection, inbox), row) or 0
    return bool(mail.id)


def load(connection: Connection, mail_id: int) -> Mail | None:
    row = connection.execute(_MAIL, {"id": mail_id}).first()
    return Mail(*row) if row else None


def still_unread(connection: Connection, fingerprint: str) -> Mail | None:
    query = _MAILS.where(inbox.c.fingerprint == fingerprint, inbox.c.state == "unread")
    row = connection.execute(query).first()
    return Mail(*row) if row else None


def claim(connection: Connection, mail_id: int) -> bool:
    """Lock an unread mail. False if it has been read, or another worker is reading it."""
    return connection.scalar(_CLAIM, {"which": mail_id}) is not None


def take_up(connection: Connection, mail_id: int, **changes: object) -> bool:
    """Claim a mail, and mark it read, which is what becomes of most."""
    return bool(connection.execute(_TAKE_UP, {"which": mail_id, **changes}).rowcount)


def update(connection: Connection, mail_id: int, **changes: object) -> None:
    connection.execute(_UPDATE, {"which": mail_id, **changes})


def unread(connection: Connection) -> list[tuple[int, int | None]]:
    """Each unread mail's id and game, oldest first."""
    return [(mail_id, game_id) for mail_id, game_id in connection.execute(_UNREAD)]


def held(connection: Connection, token: str) -> Mail | None:
    query = _MAILS.where(inbox.c.token == token, inbox.c.state == "held")
    row = connection.execute(query.with_for_update()).first()
    return Mail(*row) if row else None


def held_since(connection: Connection, game_id: int, since: datetime) -> list[Mail]:
    """Held mail that may be for this game, oldest first."""
    ours = or_(inbox.c.game_id == game_id, inbox.c.game_id.is_(None))
    query = _MAILS.where(inbox.c.state == "held", ours, inbox.c.arrived >= since)
    return [Mail(*row) for row in connection.execute(query.order_by(inbox.c.id))]


def waiting(
    connection: Connection, game_id: int, senders: Collection[str], by: datetime
) -> dict[int, State]:
    """Mail that came by a time, may hold orders for the game, and has not been acted on."""
    rows = connection.execute(_WAITING, {"game": game_id, "by": by}).all()
    theirs = {
        *map(plain_address, senders),
        *(addresses.others(connection, senders) if rows else ()),
    }
    rows = [row for row in rows if row.sender and plain_address(row.sender) in theirs]
    if any(row.state == "aside" for row in rows):
        # Once the GM has run its phase regardless, a mail that was set aside holds up no other.
        opened = phase_opened(connection, game_id)
        since = opened.replace(microsecond=0) if opened else by  # IMAP keeps whole seconds.
        rows = [row for row in rows if row.state == "unread" or row.arrived >= since]
    return {row.id: row.state for row in rows}


def phase_opened(connection: Connection, game_id: int) -> datetime | None:
    opened: datetime | None = connection.scalar(_PHASE_OPENED, {"game": game_id})
    return opened


def expire_held(connection: Connection, before: datetime) -> None:
    # Unconfirmed mail may be forged, and may hold a password.
    connection.execute(_EXPIRE, {"before": before})


def states(connection: Connection, ids: Sequence[int]) -> dict[int, State]:
    query = select(inbox.c.id, inbox.c.state).where(inbox.c.id.in_(ids[:1000]))
    return {row.id: row.state for row in connection.execute(query)} if ids else {}
