"""The limits on how often anyone is read or answered."""

from datetime import timedelta

from albion.judge.commands.context import Context
from albion.judge.game import strangers
from albion.judge.game.game import Game
from albion.reports.letters.replies import receipt as wording
from albion.store import games, rate_counts
from albion.store.club import leagues
from albion.store.records import Seat

MAILS_AN_HOUR = 300  # From one proven seat.
UNPROVEN_REPLIES_A_DAY = 20  # To a registered address.
WARNINGS_A_DAY = 3
_REFUSALS_AN_HOUR = 3

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


def within_the_rate(context: Context) -> bool:
    holder, arrived = context.holder, context.sender.arrived
    if not holder.hour_began or abs(arrived - holder.hour_began) >= _HOUR:
        holder.hour_began, holder.mails_this_hour = arrived, 0
    holder.mails_this_hour += 1
    if not holder.day_began or abs(arrived - holder.day_began) >= _DAY:
        holder.day_began, holder.mails_that_day = arrived, 0
    holder.mails_that_day += 1
    if MAILS_AN_HOUR < holder.mails_this_hour <= MAILS_AN_HOUR + _REFUSALS_AN_HOUR:
        assert context.game
        again = context.game.when(holder.hour_began + _HOUR, context.seat)
        context.receipt.problems.append(wording.too_many_mails(MAILS_AN_HOUR, again))
    return holder.mails_this_hour <= MAILS_AN_HOUR


def is_a_stranger(context: Context) -> bool:
    """No seat, league or operator has named its address."""
    transaction, sender = context.transaction, context.sender
    seated = sender.seat or games.seating(transaction.connection, *sender.addresses)
    seated = seated or leagues.of_person(transaction.connection, sender.addresses)
    return not seated and sender.address not in transaction.installation.creators


def may_answer_unproven(context: Context) -> bool:
    """A forger must not be able to flood somebody with our replies."""
    connection, now = context.transaction.connection, context.transaction.now
    known = not is_a_stranger(context)
    most = UNPROVEN_REPLIES_A_DAY if known else strangers.STRANGER_REPLIES_A_DAY
    count = strangers.count_a_mail_to(connection, context.sender.address, now)
    if count == most:
        context.receipt.tips.append(wording.no_more_today(seated=known))
    return count <= most and (known or strangers.take_from_the_allowance(connection, now))


def may_warn(game: Game, seat: Seat) -> bool:
    connection, now = game.transaction.connection, game.transaction.now
    return rate_counts.count(connection, f"warnings {seat.id}", now, _DAY) <= WARNINGS_A_DAY
