"""Emptying the mailbox into the inbox."""

import logging
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from albion.judge.clock.deadlines import hold_for_the_mailbox
from albion.judge.game.installation import Installation
from albion.judge.inbound import withheld
from albion.judge.inbound.intake import Arrival
from albion.post.transport.errors import Unreachable
from albion.post.transport.mailbox import Bookmark, Fetched, Mailbox, Withheld
from albion.post.transport.mailbox_clock import TOLERANCE, Timed, timed, written_at
from albion.store import games, leases
from albion.store.mail import inbox, mailboxes
from albion.store.mail.mailboxes import Awaited

log = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)
# The most that a poll is put off while the server tells us of new mail.
_MOST_TICKS, _MOST_SECONDS = 12, 120


class Poller:
    def __init__(
        self,
        installation: Installation,
        mailbox: Mailbox,
        stored: Callable[[], None] = lambda: None,
    ) -> None:
        self.installation = installation
        self.mailbox = mailbox
        self._stored = stored
        self._to_mark: dict[int, Bookmark] = {}
        self._closed = False
        self._ticks = 0

    def wants_a_poll(self, tick_seconds: float) -> bool:
        """Asked at each tick. Providers suspend an account that sends too many commands."""
        self._ticks += 1
        is_due = self._ticks >= _MOST_TICKS or (self._ticks + 1) * tick_seconds > _MOST_SECONDS
        return is_due or not self.mailbox.is_watched or bool(self._to_mark)

    def close(self) -> None:
        """From any thread. A poll that this cuts short is no fault of the mailbox's."""
        self._closed = True
        self.mailbox.close()

    def poll(self) -> bool:
        """False if another worker is polling. Raises Unreachable, having told whom it holds up."""
        installation, name = self.installation, self.installation.mailbox
        with installation.database.writing() as connection:
            if not self._lease(connection):
                self._ticks = _MOST_TICKS  # The other's poll may have begun too early.
                return False
            began = installation.clock()
            founded = mailboxes.founded(connection, began)
            places = {place[0]: Bookmark(*place) for place in mailboxes.places(connection, name)}
            emptied = mailboxes.standing(connection, name).emptied
            awaited = mailboxes.awaited(connection, name)
        self._ticks = 0
        # Whatever is new now was not there then, unless our own clock has been put back.
        absent = min(emptied or founded, began)
        try:
            for mail in awaited:
                if withheld.is_due(mail, began):
                    self._ask_again(mail)
            with closing(
                self.mailbox.fetch(places, founded, partial(self._is_recent, founded))
            ) as items:
                for item in items:
                    self._keep(item, absent)
        except Unreachable as error:
            if self._closed:
                with installation.database.writing() as connection:
                    mailboxes.update(connection, name, worker=None)
                return False
            self._note_failure(error)
            raise
        with installation.database.writing() as connection:
            mailboxes.update(
                connection, name, emptied=began, failing=False, error=None, worker=None
            )
        return True

    def _note_failure(self, error: Unreachable) -> None:
        name = self.installation.mailbox
        with self.installation.database.writing() as connection:
            mailboxes.update(connection, name, failing=True, error=str(error), worker=None)
            emptied = mailboxes.standing(connection, name).emptied
            if emptied and emptied > self.installation.clock():
                # The clock has been put back, and would catch up with a poll that is long past.
                mailboxes.update(connection, name, emptied=None)
        hold_for_the_mailbox(self.installation)

    def _lease(self, connection: Connection) -> bool:
        now = self.installation.clock()
        name = self.installation.mailbox
        return mailboxes.lease(connection, name, leases.me(), now, now + LEASE, leases.is_dead)

    def _is_recent(self, founded: datetime, headers: bytes, has_appeared: bool) -> bool:
        """Whether a mail that is stamped before the judge was set up really came after."""
        key = Arrival(headers, "imap", founded).mail.key
        with self.installation.database.reading() as connection:
            if key and games.with_key(connection, key):
                return True
        written = written_at(headers)
        return written >= founded if written else has_appeared

    def _keep(self, item: Fetched | Withheld | Bookmark, absent: datetime) -> None:
        place = item if isinstance(item, Bookmark) else item.bookmark
        name = self.installation.mailbox
        arrival = _arrival(item) if isinstance(item, Fetched) else None
        if isinstance(item, Withheld):
            arrival = withheld.stand_in(name, item, absent)
        # The mail and the place commit together, so a crash neither skips it nor loses it.
        with self.installation.database.writing() as connection:
            self._lease(connection)
            mailboxes.keep_place(connection, name, place.folder, place.validity, place.uid)
            if isinstance(item, Bookmark) or not arrival:
                return
            now, skew = self.installation.clock(), self._skew(connection)
            if not self._store(connection, arrival, _timed(item, absent, now, skew), now):
                return
            if isinstance(item, Withheld):
                mail = Awaited(arrival.mail.id, place.folder, place.validity, place.uid, now, now)
                mailboxes.await_mail(connection, name, mail)
        if isinstance(item, Withheld):
            withheld.tell_the_games(self.installation, arrival)
        else:
            self._to_mark[arrival.mail.id] = place
            self._stored()

    def _skew(self, connection: Connection) -> timedelta:
        seconds = mailboxes.standing(connection, self.installation.mailbox).skew
        return timedelta(seconds=seconds or 0)

    def _store(self, connection: Connection, arrival: Arrival, when: Timed, now: datetime) -> bool:
        mail, name, before = arrival.mail, self.installation.mailbox, self._skew(connection)
        mail.arrived = when.arrived
        if not arrival.store(connection):
            return False
        if when.slow and mail.game_id and (opened := inbox.phase_opened(connection, mail.game_id)):
            # A phase opens just after a poll, so mail which that poll missed is for the new phase.
            inbox.update(connection, mail.id, arrived=min(max(opened, when.arrived), now))
        if (seconds := round(when.skew.total_seconds())) != before.total_seconds():
            mailboxes.update(connection, name, skew=seconds)
            if abs(when.skew) >= TOLERANCE > abs(before):
                log.warning("The mailbox's clock differs from this machine's by %+d s", seconds)
        return True

    def _ask_again(self, awaited: Awaited) -> None:
        item = self.mailbox.fetch_again(Bookmark(awaited.folder, awaited.validity, awaited.uid))
        arrival = _arrival(item) if isinstance(item, Fetched) else None
        with self.installation.database.writing() as connection:
            self._lease(connection)
            if isinstance(item, Withheld):
                mailboxes.note_try(connection, awaited.mail_id, self.installation.clock())
                return
            if arrival and (stand_in := inbox.load(connection, awaited.mail_id)):
                # The stand-in's time is the earliest that it can have come.
                stamp = arrival.mail.arrived - max(self._skew(connection), timedelta())
                arrival.mail.arrived = min(max(stamp, stand_in.arrived), awaited.found)
            is_new = arrival is not None and arrival.store(connection)
            mailboxes.stop_awaiting(connection, awaited.mail_id)
        log.info("Withheld mail %d has %s", awaited.mail_id, "come" if item else "left the mailbox")
        if item and arrival and is_new:
            self._to_mark[arrival.mail.id] = item.bookmark
            self._stored()

    def mark_read(self) -> None:
        """A courtesy to whoever looks in the mailbox. Other people's mail stays as it was."""
        with self.installation.database.reading() as connection:
            states = inbox.states(connection, list(self._to_mark))
        done = {n: self._to_mark.pop(n) for n, state in states.items() if state != "unread"}
        ours = [place for n, place in done.items() if states[n] in ("read", "held")]
        try:
            if ours:
                self.mailbox.mark_read(ours)
        except Unreachable as error:
            log.warning("Could not mark mail as read: %s", error)


def _arrival(mail: Fetched) -> Arrival:
    return Arrival(mail.raw, "imap", mail.arrived, oversize=mail.oversize)


def _timed(item: Fetched | Withheld, absent: datetime, now: datetime, skew: timedelta) -> Timed:
    if isinstance(item, Fetched):
        return timed(item.arrived, item.raw, absent, now, skew)
    if item.arrived and item.headers:
        return timed(item.arrived, item.headers, absent, now, skew)
    return Timed(absent, skew, slow=True)
