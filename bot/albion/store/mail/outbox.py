"""Mail that is to go out, or has gone, and the maps that it carries."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Final

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, or_, select

from albion.rules.orders.kinds import Order
from albion.rules.view.views import View
from albion.store import addresses, games
from albion.store.sql import as_json, insert_unless_there, take_turn
from albion.store.tables import outbox, pictures

# Lower goes first: somebody is waiting for a reply, and nobody for a flood's.
REPLY: Final = 0
NEWS: Final = 1
BULK: Final = 2


class Content(Struct, omit_defaults=True):
    subject: str
    text: str
    html: str | None = None
    calendar: bytes | None = None
    reply_to: str | None = None
    in_reply_to: str | None = None
    references: tuple[str, ...] = ()
    unsubscribe: str | None = None  # The subject of a mail that would stop these.
    press_from: int = 0  # The seat that wrote it, if it is press.
    thread: str = ""  # The conversation that it belongs to.
    reply_to_name: str = ""
    cc: str | None = None  # The group's address.
    cc_name: str = ""
    # Press that has no `thread` says with these two how it is to be answered.
    grey: bool = False
    to_grey: bool = False  # It answers its reader's own grey press.
    close_up: tuple[str, ...] = ()  # The places to cut from its picture, for a second one.
    html_words: str = ""  # Where its HTML does not follow its text. They outlast the HTML.

    @property
    def wordings(self) -> tuple[str, ...]:
        """What a reply may repeat."""
        return (self.text, self.html_words) if self.html_words else (self.text,)


class Picture(Struct, frozen=True, omit_defaults=True):
    """What a map is to show. It is drawn when its first mail is sent, outside the game's lock."""

    variant: str  # The digest of the game's copy.
    view: View
    pending: tuple[Order, ...] = ()
    postal: bool = False  # Provinces are labelled as postal notation writes them.


class Dispatch(Struct):
    message_id: str
    written: datetime
    address: str
    content: Content
    game_id: int | None = None
    seat_id: int | None = None
    phase_id: int | None = None
    priority: int = NEWS
    picture: str | None = None
    tries: int = 0
    id: int = 0


_DISPATCHES = select(*(outbox.c[name] for name in Dispatch.__struct_fields__))
_BUSY = outbox.alias()
_NEXT = (
    _DISPATCHES.where(
        outbox.c.state == "queued",
        or_(outbox.c.next_try.is_(None), outbox.c.next_try <= bindparam("now")),
        # One at a time to each address: a slow one then ties up one sender, not all of them.
        outbox.c.address.not_in(select(_BUSY.c.address).where(_BUSY.c.state == "sending")),
    )
    .order_by(outbox.c.priority, outbox.c.id)
    .limit(1)
)
_NEXT_LOCKED = _NEXT.with_for_update(skip_locked=True, of=outbox)
_NEXT_BUT_BULK = _NEXT_LOCKED.where(outbox.c.bulk.is_not(True))
_ANY_QUEUED = select(outbox.c.id).where(outbox.c.state == "queued").limit(1)
_BY_MESSAGE_ID = _DISPATCHES.where(outbox.c.message_id == bindparam("message_id"))
_ADD = outbox.insert()
_UPDATE = outbox.update().where(outbox.c.id == bindparam("which"))
_UPDATE_LEASED = _UPDATE.where(
    outbox.c.state == "sending",
    outbox.c.worker == bindparam("holder"),
    outbox.c.tried == bindparam("since"),
)
# An address may have been erased from a mail while it was on its way.
_UPDATE_UNCHANGED = _UPDATE.where(outbox.c.content == bindparam("as_sent"))
_LATEST_TO = (
    _DISPATCHES.where(outbox.c.address == bindparam("address"))
    .order_by(outbox.c.id.desc())
    .limit(bindparam("most"))
)
_LEASED = (
    select(outbox.c.id, outbox.c.worker, outbox.c.tried, outbox.c.next_try)
    .where(outbox.c.state == "sending")
    .with_for_update(skip_locked=True)
)
_END_WAITS = (
    outbox.update()
    .where(outbox.c.state == "queued", outbox.c.next_try > bindparam("past"))
    .values(next_try=None)
)
_UNSENT = outbox.c.state.in_(("queued", "sending", "failed"))
_DROP_PICTURES = pictures.delete().where(
    pictures.c.digest.not_in(select(outbox.c.picture).where(_UNSENT, outbox.c.picture.is_not(None)))
)
_PICTURE = select(pictures).where(pictures.c.digest == bindparam("which"))
_CONTENT = msgspec.json.Decoder(Content)


def _dispatch(row: Sequence[object]) -> Dispatch:
    fields = dict(zip(Dispatch.__struct_fields__, row, strict=True))
    fields["content"] = _CONTENT.decode(str(fields["content"]))
    return Dispatch(**fields)  # type: ignore[arg-type]


def add(connection: Connection, dispatches: Sequence[Dispatch]) -> None:
    rows = []
    for dispatch in dispatches:
        row = msgspec.structs.asdict(dispatch)
        del row["id"]
        row |= {"content": as_json(dispatch.content), "bulk": _is_bulk(connection, dispatch)}
        rows.append({**row, "state": "queued"})
    if rows:
        connection.execute(_ADD, rows)


def _is_bulk(connection: Connection, dispatch: Dispatch) -> bool:
    """Mail of which one sender can cause any amount, and without which the games can go on."""
    content = dispatch.content
    if content.press_from or content.unsubscribe or dispatch.priority == BULK:
        return True
    if dispatch.priority != REPLY or dispatch.seat_id:
        return False
    known = addresses.writes_for(connection, dispatch.address)
    return not games.seating(connection, *known)  # A reply to a stranger.


def next_due(connection: Connection, now: datetime, *, bulk: bool = True) -> Dispatch | None:
    # In turn, or two workers could each take the last of the day's quota, or the same address.
    take_turn(connection, "outbox")
    row = connection.execute(_NEXT_LOCKED if bulk else _NEXT_BUT_BULK, {"now": now}).first()
    return _dispatch(row) if row else None


def any_queued(connection: Connection) -> bool:
    return connection.scalar(_ANY_QUEUED) is not None


def sent_within(connection: Connection, span: timedelta, now: datetime) -> int:
    # Some are in the future, if the clock has been put back or another worker's is ahead.
    recent = outbox.c.tried > now - span, outbox.c.tried < now + span
    query = select(func.count()).where(*recent, outbox.c.state != "queued")
    return connection.scalar(query) or 0


def sent_since_its_last_try(connection: Connection, dispatch_id: int) -> bool:
    """Whether the server has taken any other mail since then."""
    tried = connection.scalar(select(outbox.c.tried).where(outbox.c.id == dispatch_id))
    if tried is None:
        return False
    later = select(outbox.c.id).where(outbox.c.tried > tried, outbox.c.state == "sent")
    return connection.scalar(later.limit(1)) is not None


def others_refused(connection: Connection, address: str, status: str) -> int:
    """For how many other addresses mail waits with an error that opens so."""
    query = select(func.count(outbox.c.address.distinct())).where(
        outbox.c.state.in_(("queued", "sending")),
        outbox.c.address != address,
        outbox.c.error.startswith(status, autoescape=True),
    )
    return connection.scalar(query) or 0


def settle(
    connection: Connection, dispatch_id: int, worker: str, since: datetime, **changes: object
) -> bool:
    """End a lease. False if it has been taken back meanwhile: the mail is then another's."""
    lease = {"which": dispatch_id, "holder": worker, "since": since}
    return bool(connection.execute(_UPDATE_LEASED, {**lease, "worker": None, **changes}).rowcount)


def update(connection: Connection, dispatch_id: int, **changes: object) -> None:
    connection.execute(_UPDATE, {"which": dispatch_id, **changes})


def mark_sent(connection: Connection, dispatch: Dispatch) -> None:
    changes: dict[str, object] = {"state": "sent", "next_try": None, "worker": None, "error": None}
    if dispatch.content.html:
        # The text is kept, to tell our own words from edits when they come back quoted.
        slim = {**changes, "content": as_json(_slim(dispatch.content))}
        row = {"which": dispatch.id, "as_sent": as_json(dispatch.content), **slim}
        if connection.execute(_UPDATE_UNCHANGED, row).rowcount:
            return
    update(connection, dispatch.id, **changes)


def _slim(content: Content) -> Content:
    return msgspec.structs.replace(content, html=None, calendar=None)


def take_back(
    connection: Connection, now: datetime, longest: timedelta, dead: Callable[[str], bool]
) -> None:
    """Queue again the mail whose lease has run out, or whose worker has died.

    A wait far past the `longest` that is ever given means that the clock has been put back.
    """
    for dispatch_id, worker, since, until in connection.execute(_LEASED).all():
        if not since - (until - since) < now < until or dead(worker):
            update(connection, dispatch_id, state="queued", next_try=None, worker=None)
    connection.execute(_END_WAITS, {"past": now + 2 * longest})


def with_message_id(connection: Connection, message_id: str) -> Dispatch | None:
    row = connection.execute(_BY_MESSAGE_ID, {"message_id": message_id}).first()
    return _dispatch(row) if row else None


def latest_to(
    connection: Connection, address: str, most: int, holding: str = ""
) -> Iterator[Dispatch]:
    """Newest first, decoded as they are asked for. Their stored content must have `holding`."""
    query = _LATEST_TO
    if holding:
        query = query.where(outbox.c.content.contains(holding, autoescape=True))
    return map(_dispatch, connection.execute(query, {"address": address, "most": most}).all())


def add_picture(connection: Connection, picture: Picture, salt: str) -> str:
    """Store what a map is to show, once however many mails with this salt carry it."""
    subject = as_json(picture)
    digest = hashlib.sha256((salt + subject).encode()).hexdigest()
    connection.execute(
        insert_unless_there(connection, pictures), {"digest": digest, "subject": subject}
    )
    return digest


def picture(connection: Connection, digest: str) -> Picture | bytes | None:
    """The PNG if it has been drawn, or else what it is to show."""
    row = connection.execute(_PICTURE, {"which": digest}).first()
    if row is None:
        return None
    return bytes(row.png) if row.png is not None else msgspec.json.decode(row.subject, type=Picture)


def keep_png(connection: Connection, digest: str, png: bytes) -> None:
    connection.execute(pictures.update().where(pictures.c.digest == digest).values(png=png))


def drop_spent_pictures(connection: Connection) -> None:
    connection.execute(_DROP_PICTURES)


def press_of(connection: Connection, game_id: int, seat_id: int, most: int) -> list[Dispatch]:
    """The latest mails that carried press to a seat or from it, oldest first."""
    c = outbox.c
    wrote = or_(*(c.content.contains(f'"press_from":{seat_id}{end}') for end in ",}"))
    read = (c.seat_id == seat_id) & c.content.contains('"press_from":')
    query = _DISPATCHES.where(c.game_id == game_id, or_(wrote, read)).order_by(c.id.desc())
    return [_dispatch(row) for row in connection.execute(query.limit(most))][::-1]
