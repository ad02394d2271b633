"""From the settings to a working judge."""

import sys
import time
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from albion.judge.game.installation import Installation, PracticeLimits, WaitingList, system_clock
from albion.judge.outbound.courier import Courier, take_back_leases
from albion.judge.outbound.pace import Pace
from albion.post.transport.errors import Unreachable
from albion.post.transport.sending import open_sender
from albion.service import past
from albion.service.config import Config
from albion.store.database import BadDatabase, Database, known_version
from albion.store.mail import mailboxes
from albion.store.upkeep import fitness

if TYPE_CHECKING:
    from albion.service.publisher import Publisher


def open_installation(config: Config, clock: Callable[[], datetime] = system_clock) -> Installation:
    database, had = find_database(config)
    try:
        if had:
            database.insist()
        _mind_the_encoding(database)
        database.bring_up_to_date(partial(_back_up_before_upgrading, config, database))
        adopt(config, database, clock())
    except BaseException:
        database.close()
        raise
    mailbox, _ = config.accounts()
    return Installation(
        database,
        config.address,
        config.name,
        config.plus_addressing,
        config.trusted_server,
        config.creators,
        (config.home / "variants",),
        str(mailbox) if mailbox else "",
        clock,
        config.send_per_day,
        PracticeLimits(config.practice, config.practice_games, config.practice_games_each),
        WaitingList(config.waiting_list_gm.lower(), config.waiting_list_game),
        archive_url=config.archive_url.rstrip("/"),
    )


def find_database(config: Config) -> tuple[Database, bool]:
    """Not yet connected to. With it, whether this home has used it before."""
    config.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    database = Database(config.database)
    return database, past.has_had(config, database)


def adopt(config: Config, database: Database, now: datetime) -> None:
    """From now on, the home does not go on without it."""
    with database.reading() as connection:
        is_new = not mailboxes.is_founded(connection)
    if is_new:
        with database.writing() as connection:
            mailboxes.founded(connection, now)
    past.note(config, database)
    database.guard()


def _mind_the_encoding(database: Database) -> None:
    """No judge is begun on the wrong one, but one that is there already keeps its games."""
    if problem := fitness.wrong_encoding(database):
        with database.reading() as connection:
            if not known_version(connection):
                raise BadDatabase(problem)
        print(f"Warning: {problem}", file=sys.stderr)


def _back_up_before_upgrading(config: Config, database: Database, version: str) -> None:
    from albion.store.upkeep.backups import back_up_into

    folder = config.home / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    file = folder / f"before-upgrade-from-{version}-{system_clock():%Y%m%dT%H%M%S}.backup"
    print(f"Upgrading the database, after backing it up to {file}", file=sys.stderr)
    back_up_into(database, file)


def outage(error: Exception) -> str:
    """Only the first line: PostgreSQL goes on to quote the row."""
    return " ".join(str(getattr(error, "orig", None) or error).partition("\n")[0].split())


def publisher_for(config: Config, installation: Installation) -> "Publisher | None":
    if not config.archive_folder:
        return None
    from albion.service.publisher import Publisher  # Slow to import.

    return Publisher(config.path(config.archive_folder), installation)


def courier_for(
    config: Config, installation: Installation, publisher: "Publisher | None" = None
) -> Courier:
    sign = None
    if config.dkim_key_file:
        from albion.post.transport import dkim

        domain, key = config.address.partition("@")[2], config.path(config.dkim_key_file)
        sign = partial(dkim.sign, domain=domain, selector=config.dkim_selector, key_file=key)
    sender = open_sender(config.accounts()[1], config.home)
    courier = Courier(installation, sender, Pace(config.send_per_minute, config.send_per_day), sign)
    if publisher:
        courier.before_sending = publisher.before_sending
    return courier


def send_queued(config: Config, installation: Installation) -> bool:
    """False if the server is out of reach. The mail then stays queued."""
    take_back_leases(installation)
    publisher = publisher_for(config, installation)
    courier = courier_for(config, installation, publisher)
    try:
        with closing(courier.sender):
            courier.send_all()
    except Unreachable as error:
        print(f"Mail is queued, and could not be sent yet. {error}", file=sys.stderr)
        return False
    finally:
        if publisher:
            publisher.catch_up()
    return True


def fetch_and_read(config: Config, installation: Installation) -> bool:
    """Empty the mailbox, if there is one, and read all mail. False if it could not be emptied."""
    from albion.judge.inbound.intake import read_unread

    account, _ = config.accounts()
    if not account:
        list(read_unread(installation))
        return True
    from albion.judge.inbound.polling import LEASE, Poller
    from albion.post.transport.mailbox import Mailbox

    with closing(Mailbox(account)) as mailbox:
        poller, emptied = Poller(installation, mailbox), False
        patience = time.monotonic() + LEASE.total_seconds()
        try:
            while not (emptied := poller.poll()) and time.monotonic() < patience:
                time.sleep(0.2)  # Another worker is polling, but began before we were asked.
        except Unreachable as error:
            print(f"The mailbox cannot be read, so deadlines wait. {error}", file=sys.stderr)
        for _ in read_unread(installation):
            pass
        poller.mark_read()
    return emptied
