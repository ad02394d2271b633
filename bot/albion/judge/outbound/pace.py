"""How much the provider lets the judge send, and the part of it that is kept for the games."""

from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import Connection

from albion.store.mail import outbox
from albion.store.mail.outbox import Dispatch

_MINUTE, _DAY = timedelta(minutes=1), timedelta(days=1)


class Pace(Struct, frozen=True):
    """0 is no limit."""

    per_minute: int = 0
    per_day: int = 0

    @property
    def for_bulk(self) -> int:
        """The last third of a day's mails is kept for results, receipts and notices."""
        return self.per_day - self.per_day // 3

    def next_mail(self, connection: Connection, now: datetime) -> Dispatch | None:
        """The mail to send now, if any may go."""
        if not (self.per_minute or self.per_day):
            return outbox.next_due(connection, now)
        urgent = outbox.next_due(connection, now, bulk=False)
        # One that has been sent to the back, for stalling the server, must not hold up bulk mail.
        goes_first = urgent and urgent.priority <= outbox.BULK
        if not (dispatch := urgent if goes_first else outbox.next_due(connection, now)):
            return None
        if self.per_minute and outbox.sent_within(connection, _MINUTE, now) >= self.per_minute:
            return None
        if not self.per_day or (sent := outbox.sent_within(connection, _DAY, now)) < self.for_bulk:
            return dispatch
        return urgent if sent < self.per_day else None

    def shortage(self, connection: Connection, now: datetime) -> str:
        """What to tell the operator, if the day's quota has run short."""
        if not self.per_day or (sent := outbox.sent_within(connection, _DAY, now)) < self.for_bulk:
            return ""
        used = f"{sent} of the {self.per_day} mails that send_per_day allows have gone in 24 hours."
        if sent >= self.per_day:
            return f"{used} All mail waits."
        return f"{used} The rest are kept for results and receipts: press and other bulk mail wait."
