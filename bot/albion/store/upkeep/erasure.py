"""Taking a person out of the tables of mail, press and logs."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Column, ColumnElement, Connection, case, func, or_, select

from albion.same_address import plain_address
from albion.store.database import Database
from albion.store.mail.outbox import Content
from albion.store.records import Seat
from albion.store.sql import as_json
from albion.store.tables import games, inbox, log, outbox, press, seats, tallies

T = TypeVar("T")

WITHDRAWN = "This press has been erased, at its writer's wish.\n"


def spellings(connection: Connection, address: str) -> list[str]:
    """It, and each other way in which the same mailbox has been written here."""
    plain = plain_address(address)
    details = connection.scalars(select(seats.c.details).where(seats.c.address == plain))
    found = {msgspec.json.decode(one, type=Seat).address for one in details}
    for column in (inbox.c.sender, outbox.c.address):
        found.update(connection.scalars(select(column).distinct()))
    others = (one for one in found - {address} if one and plain_address(one) == plain)
    return [address, *sorted(others)]


def games_naming(connection: Connection, address: str) -> list[int]:
    """Those in which it has a seat, and perhaps those in which it has had one."""
    seated = select(seats.c.game_id).where(seats.c.address == plain_address(address))
    named = games.c.progress.contains(as_json(address), autoescape=True)
    query = select(games.c.id).where(or_(games.c.id.in_(seated), named)).order_by(games.c.id)
    return list(connection.scalars(query))


def forget_mail_from(connection: Connection, address: str) -> int:
    """Each row stays, with its fingerprint, or a mail still in the mailbox might be read again."""
    theirs = or_(inbox.c.sender == address, func.lower(inbox.c.envelope_sender) == address)
    state = case((inbox.c.state == "read", "read"), else_="ignored")
    blank = dict.fromkeys(("sender", "envelope_sender", "key", "token", "held", "error", "thread"))
    change = inbox.update().where(theirs).values(raw=b"", state=state, **blank)
    return connection.execute(change).rowcount


def forget_mail_to(connection: Connection, address: str) -> int:
    return connection.execute(outbox.delete().where(outbox.c.address == address)).rowcount


def forget_press_by(connection: Connection, address: str) -> None:
    """Call this before `forget_mail_to`: their receipts show when they held each seat."""
    connection.execute(press.delete().where(press.c.address == address))
    c = outbox.c
    tenures = select(c.seat_id, c.game_id, func.min(c.written), func.max(c.written))
    tenures = tenures.where(c.address == address, c.seat_id.is_not(None))
    for seat, game, first, last in connection.execute(tenures.group_by(c.seat_id, c.game_id)).all():
        meanwhile = select(c.id, c.content).where(c.game_id == game, c.written.between(first, last))
        for number, stored in connection.execute(meanwhile).all():
            content = msgspec.json.decode(stored, type=Content)
            if content.press_from == seat:
                # The row stays, or a reply to press that has no thread would be read as orders.
                content.text = WITHDRAWN
                connection.execute(
                    outbox.update().where(c.id == number).values(content=as_json(content))
                )


def rewrite_league_mail(
    connection: Connection, league: str, directors: Sequence[str], change: Callable[[str], str]
) -> None:
    """What a league has written, and the receipts that speak of it. Never a game's reports."""
    c = outbox.c
    about_it = or_(c.content.icontains(league, autoescape=True), c.address.in_(directors))
    naming = select(c.id, c.content, c.seat_id).where(about_it)
    for number, stored, seat in connection.execute(naming).all():
        content = msgspec.json.decode(stored, type=Content)
        if not seat or (content.in_reply_to and not content.press_from):
            content.text = change(content.text)
            if (changed := as_json(content)) != stored:
                connection.execute(outbox.update().where(c.id == number).values(content=changed))


def withdraw_passage(connection: Connection, game_id: int, passage: str) -> None:
    """From the judge's mail about a game."""
    c, as_stored = outbox.c, as_json(passage)[1:-1]
    quoting = c.game_id == game_id, c.content.contains(as_stored, autoescape=True)
    for number, stored in connection.execute(select(c.id, c.content).where(*quoting)).all():
        content = msgspec.json.decode(stored, type=Content)
        content.text = content.text.replace(passage, f"\n    {WITHDRAWN}")
        connection.execute(outbox.update().where(c.id == number).values(content=as_json(content)))


def strike_out(
    database: Database,
    address: str,
    in_text: Callable[[str], str],
    in_mail: Callable[[bytes], bytes],
    watch: Callable[[Sequence[int]], Iterable[int]] = iter,
) -> None:
    """Wherever other people's mail, or the judge's, names the address."""

    def in_content(stored: str) -> str:
        fields = msgspec.json.decode(stored).items()
        return as_json({k: in_text(v) if isinstance(v, str) else v for k, v in fields})

    texts = (log.c.text, press.c.text, press.c.dateline, outbox.c.error, inbox.c.error)
    for column in (*texts, outbox.c.content):
        naming = _ids(database, column, column.icontains(address, autoescape=True))
        _rewrite(database, column, naming, in_content if column is outbox.c.content else in_text)
    # Any mail may hold it encoded, so each has to be opened.
    kept = _ids(database, inbox.c.raw, func.length(inbox.c.raw) > 0)
    _rewrite(database, inbox.c.raw, watch(kept), in_mail)
    with database.writing() as connection:
        counted = tallies.c.name.endswith(f" {address}", autoescape=True)
        connection.execute(tallies.delete().where(counted))


def _ids(database: Database, column: Column[Any], chosen: ColumnElement[bool]) -> Sequence[int]:
    with database.reading() as connection:
        return connection.scalars(select(column.table.c.id).where(chosen)).all()


def _rewrite(
    database: Database, column: Column[Any], ids: Iterable[int], change: Callable[[T], T]
) -> None:
    table = column.table
    for number in ids:
        query = select(column).where(table.c.id == number)
        with database.reading() as connection:
            old = connection.scalar(query)
        if old is None or change(old) == old:
            continue
        with database.writing() as connection:
            if (old := connection.scalar(query.with_for_update())) is not None:
                row = table.update().where(table.c.id == number)
                connection.execute(row.values({column: change(old)}))
