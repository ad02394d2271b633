"""A mail that kills the whole process, which no `except` can catch."""

import logging
import os
from contextlib import suppress

from albion.judge.game.installation import Installation
from albion.judge.inbound.intake import read, set_aside
from albion.store.database import OUTAGES
from albion.store.mail import inbox
from albion.store.mail.inbox import Mail

log = logging.getLogger(__name__)

# A mail that is next in line at this many starts of the judge may be what stops it.
SUSPECT_AFTER = 3
PATIENCE_SECONDS = 120


def note_a_start(installation: Installation) -> None:
    """Call this before any thread is started."""
    with installation.database.writing() as connection:
        first = next((inbox.load(connection, n) for n, _ in inbox.unread(connection)), None)
        if not first or not inbox.claim(connection, first.id):
            return
        inbox.update(connection, first.id, tries=first.tries + 1)
    if first.tries + 1 >= SUSPECT_AFTER and not _is_harmless(installation, first):
        log.error("Mail %d is set aside: it stops whatever process reads it", first.id)
        set_aside(installation, first, "The judge stopped each time that it came to this mail.")


def _is_harmless(installation: Installation, mail: Mail) -> bool:
    """Read it in a process of its own: the judge may have been stopped by something else."""
    if not hasattr(os, "fork"):
        return True
    from multiprocessing import get_context

    installation.database.close()  # No connection may be shared.
    child = get_context("fork").Process(target=_read, args=(installation, mail))
    child.start()
    child.join(PATIENCE_SECONDS)
    died = bool(child.exitcode)  # If it is still at work, the database is slow: a hang is stopped.
    child.kill()
    child.join()
    return not died


def _read(installation: Installation, mail: Mail) -> None:
    with suppress(*OUTAGES):
        read(installation, mail)
