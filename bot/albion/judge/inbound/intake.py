"""The one way in for mail, from the mailbox, the listener or a pipe: store it, then read it."""

import hashlib
import logging
import traceback
from collections import deque
from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import Connection

from albion.judge.game.installation import Installation
from albion.judge.game.keys import key_among
from albion.judge.game.transaction import Transaction, working
from albion.judge.inbound.opened_mail import OVERSIZE
from albion.judge.inbound.pipeline import answer
from albion.judge.inbound.watchdog import Hung, watched
from albion.post.message.headers import MailHeaders, fingerprint, read_headers
from albion.post.message.limits import MAX_BYTES
from albion.reports.letters import notices
from albion.store import addresses, games
from albion.store.database import OUTAGES, is_deadlock
from albion.store.mail import inbox
from albion.store.mail.inbox import Mail, Way

log = logging.getLogger(__name__)

_HEADER_BYTES = 64 * 1024
_BETWEEN_LOOKS = 25
_DEADLOCKS = 3


class Arrival:
    """A mail that has come, and has yet to be stored."""

    def __init__(
        self,
        raw: bytes,
        way: Way,
        arrived: datetime,
        *,
        envelope_sender: str | None = None,
        recipient: str = "",
        oversize: bool = False,
    ) -> None:
        oversize = oversize or len(raw) > MAX_BYTES
        raw = raw[:_HEADER_BYTES] if oversize else raw
        self.headers: MailHeaders | None = None
        try:
            with watched():
                headers = read_headers(raw, envelope_sender)
                key, thread = key_among((recipient, *headers.recipients), headers.subject)
                self.headers, sender, mark = headers, headers.sender, fingerprint(raw)
        except (Exception, Hung):
            # It is stored all the same, or it would block the mailbox. Reading sets it aside.
            key, thread = key_among([recipient], "")
            sender, mark = None, hashlib.sha256(raw).hexdigest()
        # One mail sent to two seats is two mails.
        mark = hashlib.sha256(f"{mark} {key}".encode()).hexdigest()
        self.mail = Mail(mark, arrived, way, envelope_sender, sender, key, None, raw, thread=thread)
        self.mail.error = OVERSIZE if oversize else None

    def store(self, connection: Connection) -> bool:
        """False if it is stored already."""
        mail = self.mail
        mail.game_id = games.with_key(connection, mail.key) if mail.key else None
        if not mail.game_id and mail.sender:
            seated = games.seating(connection, *addresses.writes_for(connection, mail.sender))
            mail.game_id = seated[0] if len(seated) == 1 else None
        return inbox.add(connection, mail)


def take(installation: Installation, arrival: Arrival) -> bool:
    """Once this returns, the mail is safe, and may be acknowledged. False if it has been read."""
    with installation.database.writing() as connection:
        if arrival.store(connection):
            return True
        # Whoever stored it before may have died before reading it.
        unread = inbox.still_unread(connection, arrival.mail.fingerprint)
    arrival.mail = unread or arrival.mail
    return unread is not None


def read(installation: Installation, mail: Mail, headers: MailHeaders | None = None) -> bool:
    """Act on a stored mail. False if another worker has it, or has had it."""
    for _ in range(_DEADLOCKS):
        try:
            return _read(installation, mail, headers)
        except OUTAGES as error:
            if not is_deadlock(error):
                raise
    return _read(installation, mail, headers)


def _read(installation: Installation, mail: Mail, headers: MailHeaders | None) -> bool:
    try:
        with watched():
            if not answer(installation, mail, headers):
                return False
    except OUTAGES:
        raise
    except (Exception, Hung) as error:
        # Not the error's own words: they may quote a password or somebody's orders.
        where = "".join(traceback.format_tb(error.__traceback__))
        what = (
            "The reader hung, and was stopped" if isinstance(error, Hung) else type(error).__name__
        )
        log.error("Mail %d is set aside: %s\n%s", mail.id, what, where)
        set_aside(installation, mail, f"{what}\n{where}")
    else:
        log.info(
            "Mail %d from %s: %s",
            mail.id,
            mail.sender if mail.state != "ignored" else "elsewhere",
            mail.state,
        )
    return True


def set_aside(installation: Installation, mail: Mail, error: str) -> None:
    try:
        with working(installation) as transaction:
            if _put_aside(transaction.connection, mail, error):
                _tell_the_gms(transaction, mail)
    except OUTAGES:
        raise
    except Exception:
        # If it is the game that is damaged, the mail must still get out of other games' way.
        log.exception("No GM could be told of mail %d", mail.id)
        with installation.database.writing() as connection:
            _put_aside(connection, mail, error)


def _put_aside(connection: Connection, mail: Mail, error: str) -> bool:
    if not inbox.claim(connection, mail.id):
        return False
    mail.state = "aside"
    inbox.update(connection, mail.id, state="aside", error=mail.error or error)
    return True


def _tell_the_gms(transaction: Transaction, mail: Mail) -> None:
    mine = addresses.writes_for(transaction.connection, mail.sender or "")
    seated = games.seating(transaction.connection, *mine)
    for game in map(transaction.game, [n for n in seated if mail.game_id in (n, None)]):
        whose = game.title(game.seats_of(mine)[0])
        game.log(f"Mail {mail.id}, from {whose}, could not be read and is set aside.")
        game.tell(game.gms, notices.set_aside(mail.id, whose))


def read_unread(
    installation: Installation, at_hand: dict[int, Arrival] | None = None
) -> Iterator[Mail]:
    """Read every unread mail, yielding after each.

    A game's mail is read in order of arrival, and games take turns, so that no flood delays others.
    Mail that this process has just stored may be `at_hand`, and need not be loaded again.
    """
    taken: set[int] = set()
    while lines := _lines(installation, taken):
        for _ in range(max(_BETWEEN_LOOKS, len(lines))):
            if not lines:
                break
            line = lines.popleft()
            mail, headers = _fetch(installation, line.popleft(), at_hand or {})
            if mail and mail.state == "unread":
                if not read(installation, mail, headers):
                    taken.add(mail.id)
                    continue  # Another worker is at this game's line.
                yield mail
            if line:
                lines.append(line)
        if not lines:
            return


def _fetch(
    installation: Installation, mail_id: int, at_hand: dict[int, Arrival]
) -> tuple[Mail | None, MailHeaders | None]:
    if arrival := at_hand.pop(mail_id, None):
        return arrival.mail, arrival.headers
    with installation.database.reading() as connection:
        return inbox.load(connection, mail_id), None


def _lines(installation: Installation, taken: set[int]) -> deque[deque[int]]:
    by_game: dict[int | None, deque[int]] = {}
    with installation.database.reading() as connection:
        for mail_id, game_id in inbox.unread(connection):
            by_game.setdefault(game_id, deque()).append(mail_id)
    return deque(line for line in by_game.values() if line[0] not in taken)
