"""Forgetting what is no longer needed."""

from datetime import timedelta

from albion.judge.game.installation import Installation
from albion.judge.inbound.holding import HELD_FOR_DAYS
from albion.store import addresses, rate_counts
from albion.store.mail import inbox, outbox
from albion.store.upkeep import old_mail

_BETWEEN_SWEEPS = timedelta(hours=1)  # Each looks through all the mail.


def tidy(installation: Installation, keep_mail_days: int = 0) -> None:
    """With no `keep_mail_days`, mail is kept for ever."""
    now = installation.clock()
    with installation.database.writing() as connection:
        inbox.expire_held(connection, now - timedelta(days=HELD_FOR_DAYS))
        addresses.expire(connection, now - timedelta(days=HELD_FOR_DAYS))
        outbox.drop_spent_pictures(connection)
        rate_counts.drop_spent(connection, now)
        # Looked at before it is counted, so that an idle judge writes nothing to the disk.
        tally = "sweeps", now, _BETWEEN_SWEEPS
        due = (
            not rate_counts.so_far(connection, *tally)
            and rate_counts.count(connection, *tally) == 1
        )
        upgraded = old_mail.upgraded(connection) if due else None
    before = now - timedelta(days=keep_mail_days)
    # Mail that was stored to be kept for ever has its whole life from the upgrade.
    if due and keep_mail_days and (not upgraded or upgraded < before):
        old_mail.forget_incoming(installation.database, before)
        old_mail.forget_outgoing(installation.database, before)
    installation.database.give_space_back()
