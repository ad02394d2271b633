"""Sending what is in the outbox, with retries."""

import binascii
import logging
import threading
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection

from albion.judge.game.installation import Installation
from albion.judge.game.transaction import working
from albion.judge.game.variant_cache import variant_of
from albion.judge.outbound import undeliverable
from albion.judge.outbound.pace import Pace
from albion.post.message.compose import Attachment, Outgoing, compose
from albion.post.transport.errors import Deferred, Rejected, Unexplained, Unreachable
from albion.post.transport.sending import Carrier
from albion.reports.html.plain_page import plain_page
from albion.rules.variant import Variant
from albion.store import leases, rate_counts
from albion.store.database import OUTAGES
from albion.store.mail import outbox
from albion.store.mail.outbox import Dispatch, Picture
from albion.store.settings import Settings

log = logging.getLogger(__name__)

LEASE = timedelta(minutes=5)
FIRST_RETRY = timedelta(seconds=5)
LONGEST_WAIT = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=5)

_SEVERAL = 3  # So many addresses, all refused alike, point to a fault of the judge's account.
_BETWEEN_WARNINGS = timedelta(hours=1)
_drawing = threading.Lock()


def draw_map(variant: Variant, picture: Picture, folder: Path | None) -> bytes:
    from albion.reports.map.draw import draw_png  # Slow to import, and most mail has no map.

    return draw_png(
        variant, picture.view, pending=picture.pending, folder=folder, postal=picture.postal
    )


def cut_map(png: bytes, provinces: Sequence[str], words: int) -> bytes | None:
    from albion.reports.map.raster.close_up import close_up

    try:
        return close_up(png, provinces, words)
    except Exception:
        log.exception("A close-up could not be cut, so its mail goes without it")
        return None


class Courier:
    """One connection's worth of sending. Several may work on the same outbox."""

    def __init__(
        self,
        installation: Installation,
        sender: Carrier,
        pace: Pace | None = None,
        sign: Callable[[bytes], bytes] | None = None,
        draw: Callable[[Variant, Picture, Path | None], bytes] = draw_map,
        cut: Callable[[bytes, Sequence[str], int], bytes | None] = cut_map,
    ) -> None:
        self.installation = installation
        self.sender = sender
        self.pace = pace or Pace()
        self.sign = sign
        self.draw = draw
        self.cut = cut
        self.before_sending: Callable[[Dispatch], None] = lambda _: None
        # These outlast a failure of the database, so that the lease is settled when it is back.
        self._leased: tuple[Dispatch, datetime] | None = None
        self._gone = False
        self._passed = False  # Other mail has been taken since the one in hand was last tried.
        self.drained = False  # Nothing else was queued when the last mail went.

    def send_all(self) -> int:
        """Returns how many were tried. Raises Unreachable, leaving the rest queued."""
        count = 0
        while self.send_one():
            count += 1
            if self.drained:
                break
        return count

    def send_one(self) -> bool:
        if self._leased:
            self._settle()
        dispatch, self.drained = self._lease(), False
        if dispatch is None:
            return False
        try:
            self.before_sending(dispatch)
            self.sender.send(self.installation.address, dispatch.address, self._compose(dispatch))
        except Unreachable as error:
            # If it is this very mail that stalls the server, it must not stay first in line.
            priority = dispatch.priority if dispatch.tries < 3 else outbox.BULK + dispatch.tries
            self._settle(tries=dispatch.tries + 1, priority=priority, error=str(error))
            raise
        except (Deferred, Rejected) as error:
            self._failed(error)
        except OUTAGES:
            raise
        except Exception as error:  # A fault of our own, which must not stop the rest.
            log.exception("Mail %d could not be put together", dispatch.id)
            self._failed(Rejected(f"The judge failed in writing it ({type(error).__name__})."))
        else:
            self._gone = True
            self._settle()
            log.info("Sent mail %d to %s", dispatch.id, dispatch.address)
        return True

    def _lease(self) -> Dispatch | None:
        with self.installation.database.writing() as connection:
            now = self.installation.clock()
            if (dispatch := self.pace.next_mail(connection, now)) is None:
                self._warn_of_a_shortage(connection, now)
                return None
            # At its first try, another courier's mail may have taken the last of a quota.
            self._passed = dispatch.tries > 1 and outbox.sent_since_its_last_try(
                connection, dispatch.id
            )
            lease = {"worker": leases.me(), "tried": now, "next_try": now + LEASE}
            outbox.update(connection, dispatch.id, state="sending", **lease)
            self._leased = dispatch, now  # A commit that seems to fail may have been made.
        return dispatch

    def _warn_of_a_shortage(self, connection: Connection, now: datetime) -> None:
        tally = "quota warnings", now, _BETWEEN_WARNINGS
        shortage = outbox.any_queued(connection) and self.pace.shortage(connection, now)
        if shortage and not rate_counts.so_far(connection, *tally):
            rate_counts.count(connection, *tally)
            log.warning("%s", shortage)

    def _settle(self, **changes: object) -> None:
        """Record that the mail in hand has gone, or else put it back in the queue."""
        assert self._leased
        dispatch, since = self._leased
        with self.installation.database.writing() as connection:
            if self._gone:
                outbox.mark_sent(connection, dispatch)
                self.drained = not outbox.any_queued(connection)
            else:
                changes |= {"state": "queued", "next_try": None}
                outbox.settle(connection, dispatch.id, leases.me(), since, **changes)
        self._leased, self._gone = None, False

    def _failed(self, error: Deferred | Rejected) -> None:
        assert self._leased
        dispatch, since = self._leased
        log.warning("Mail %d to %s was not taken: %s", dispatch.id, dispatch.address, error)
        now = self.installation.clock()
        age = now - dispatch.written
        may_pass = isinstance(error, Deferred) or self._may_be_ours(dispatch, error)
        again = may_pass and (dispatch.tries <= 10 or age <= GIVE_UP_AFTER)
        changes = {
            "state": "queued" if again else "failed",
            # As long again as it has waited already, which doubles the wait each time.
            "next_try": now + min(max(age, FIRST_RETRY), LONGEST_WAIT) if again else None,
            "tries": dispatch.tries + 1,
            "error": str(error),
        }
        with working(self.installation) as transaction:
            ours = outbox.settle(transaction.connection, dispatch.id, leases.me(), since, **changes)
            if ours and not again and dispatch.game_id:
                undeliverable.report(transaction, dispatch.game_id, dispatch.address, str(error))
        self._leased = None

    def _may_be_ours(self, dispatch: Dispatch, error: Rejected) -> bool:
        """Providers refuse "for good" at a quota that lifts by itself, and word it in many ways."""
        if not isinstance(error, Unexplained):
            return False
        with self.installation.database.reading() as connection:
            others = outbox.others_refused(connection, dispatch.address, error.status)
        return not self._passed or others + 1 >= _SEVERAL

    def _compose(self, dispatch: Dispatch) -> bytes:
        content = dispatch.content
        png = (dispatch.picture and self._png(dispatch.picture)) or None
        close_up = None
        if png and content.close_up:
            words = binascii.b2a_qp((content.text + (content.html or "")).encode())
            close_up = self.cut(png, content.close_up, len(words))
        # Press keeps its writer's own lines, and a picture that no page shows is attached.
        plain = content.html is None and not (content.press_from or png)
        html = plain_page(content.text, self.installation.archive_url) if plain else content.html
        raw = compose(
            Outgoing(
                self.installation.address,
                dispatch.address,
                content.subject,
                content.text,
                dispatch.message_id,
                dispatch.written,
                sender_name=self.installation.name,
                reply_to=content.reply_to,
                reply_to_name=content.reply_to_name,
                cc=content.cc,
                cc_name=content.cc_name,
                in_reply_to=content.in_reply_to,
                references=content.references,
                html=html,
                picture=png,
                close_up=close_up,
                attachments=(_calendar(content.calendar),) if content.calendar else (),
                unsubscribe=content.reply_to if content.unsubscribe else None,
                unsubscribe_subject=content.unsubscribe or "",
            )
        )
        return self.sign(raw) if self.sign else raw

    def _png(self, digest: str) -> bytes | None:
        with self.installation.database.reading() as connection:
            found = outbox.picture(connection, digest)
        if not isinstance(found, Picture):
            return found
        with _drawing:
            with self.installation.database.reading() as connection:
                # Another courier may just have drawn it.
                found = outbox.picture(connection, digest)
            if not isinstance(found, Picture):
                return found
            png = self._draw(found)
            with self.installation.database.writing() as connection:
                outbox.keep_png(connection, digest, png)
        return png

    def _draw(self, picture: Picture) -> bytes:
        try:
            with self.installation.database.reading() as connection:
                variant = variant_of(connection, picture.variant, Settings())
            return self.draw(variant, picture, self.installation.own_folder(variant))
        except OUTAGES:
            raise
        except Exception:
            log.exception("A map could not be drawn, so its mail goes without it")
            return b""


def _calendar(data: bytes) -> Attachment:
    """Its type must repeat the method that is named inside it (RFC 6047)."""
    method = "; method=PUBLISH" if b"\nMETHOD:PUBLISH" in data else ""
    return Attachment("deadline.ics", f"text/calendar{method}", data)


def take_back_leases(installation: Installation) -> None:
    with installation.database.writing() as connection:
        outbox.take_back(connection, installation.clock(), LONGEST_WAIT, leases.is_dead)
