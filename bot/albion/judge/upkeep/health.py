"""Whether the judge is keeping up."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from albion.judge.game import strangers
from albion.judge.game.installation import Installation
from albion.judge.outbound.pace import Pace
from albion.post.transport.mailbox_clock import TOLERANCE
from albion.reports.prose import counted
from albion.store import plans
from albion.store.mail import mailboxes
from albion.store.upkeep import backlog


class Overdue(Struct, frozen=True):
    game: str
    since: datetime


class Health(Struct, frozen=True):
    now: datetime
    games: dict[str, int]
    mailbox: str | None
    last_poll: datetime | None
    poll_error: str | None
    unread: int
    oldest_unread: datetime | None
    held: int
    set_aside: int
    unsent: int
    oldest_unsent: datetime | None
    given_up: int
    overdue: list[Overdue]
    replies_to_strangers: int
    withheld: int  # Among those set aside.
    clock_skew: int  # How many seconds the mailbox's clock was last seen to be ahead.
    quota: str  # Empty unless the day's mail is running short.
    to_think: int  # The seats for which the computer has yet to order.
    oldest_to_think: datetime | None
    computer_failed: list[str]  # The games in whose open phase it has given up.


def examine(installation: Installation) -> Health:
    now = installation.clock()
    with installation.database.reading(snapshot=True) as connection:
        polls = mailboxes.standing(connection, installation.mailbox)
        return Health(
            now,
            backlog.games_by_state(connection),
            installation.mailbox or None,
            polls.emptied,
            polls.error,
            *backlog.count_in(connection, "unread"),
            backlog.count_in(connection, "held")[0],
            backlog.count_in(connection, "aside")[0],
            *backlog.count_out(connection, "queued", "sending"),
            backlog.count_out(connection, "failed")[0],
            [Overdue(*game) for game in backlog.due_games(connection, now)],
            strangers.allowance_used(connection, now),
            len(mailboxes.awaited(connection, installation.mailbox)),
            polls.skew or 0,
            Pace(per_day=installation.send_per_day).shortage(connection, now),
            *plans.waiting(connection),
            plans.given_up(connection),
        )


def problems(health: Health, patience: timedelta) -> Iterator[str]:
    """What needs the operator. Whatever has waited for less than `patience` is only in hand."""
    now, lately = health.now, health.now - patience
    if health.poll_error:
        yield f"The mailbox cannot be read: {health.poll_error}"
    elif health.mailbox and not health.last_poll:
        yield "The mailbox has never been read. Is albion serve running?"
    elif health.last_poll and health.last_poll < lately:
        yield f"The mailbox was last read {ago(health.last_poll, now)}. Is albion serve running?"
    if health.oldest_unread and health.oldest_unread < lately:
        yield f"A mail that came {ago(health.oldest_unread, now)} has not been read."
    if unreadable := health.set_aside - health.withheld:
        yield f"{counted(unreadable, 'mail')} could not be read. See albion queue."
    if health.withheld:
        yield withholding(health.withheld)
    if skewed := skewed_clock(timedelta(seconds=health.clock_skew)):
        yield skewed
    if health.quota:
        yield health.quota
    if health.oldest_unsent and health.oldest_unsent < lately:
        yield f"A mail written {ago(health.oldest_unsent, now)} has not gone. See albion queue."
    if health.given_up:
        yield f"{counted(health.given_up, 'mail')} could not be delivered. See albion queue."
    if health.replies_to_strangers >= strangers.ALL_STRANGER_REPLIES_A_DAY:
        yield (
            f"The day's allowance of {health.replies_to_strangers} replies to strangers is used "
            "up, so newcomers get no answer. A GM can still enter them, with ADD PLAYER."
        )
    if health.oldest_to_think and health.oldest_to_think < lately:
        since = ago(health.oldest_to_think, now)
        yield f"The computer's orders were asked for {since}. Is albion serve running?"
    for game in health.computer_failed:
        yield f"The computer has failed to order in {game}. The log says where."
    for late in health.overdue:
        if late.since < lately:
            yield f"{late.game} is overdue: its deadline or reminder was {ago(late.since, now)}."


def withholding(count: int) -> str:
    return f"The mailbox will not hand over {counted(count, 'mail')}. See albion queue."


def skewed_clock(skew: timedelta) -> str:
    """Empty if the difference is too small to matter."""
    if abs(skew) < TOLERANCE:
        return ""
    minutes = counted(round(abs(skew) / timedelta(minutes=1)), "minute")
    way = "ahead of" if skew > timedelta() else "behind"
    return f"The mailbox's clock is about {minutes} {way} this machine's."


def ago(moment: datetime, now: datetime) -> str:
    seconds = max(int((now - moment).total_seconds()), 0)
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length} {unit}s ago"
    return f"{seconds} second{'s' * (seconds != 1)} ago"
