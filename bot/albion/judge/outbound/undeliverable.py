"""Telling the GM that the judge's mail is not reaching a player."""

from datetime import timedelta

from albion.judge.game.transaction import Transaction
from albion.post.body.bounces import read_bounce
from albion.reports.letters import notices
from albion.store import games, rate_counts
from albion.store.mail import outbox


def note_bounce(transaction: Transaction, raw: bytes, sender: str | None) -> bool:
    """Returns whether it was a bounce of the judge's mail."""
    bounce = read_bounce(raw)
    failed = bounce.addresses[:20] if bounce.permanent else ()  # A delay is no failure.
    found = (outbox.with_message_id(transaction.connection, one) for one in bounce.message_ids[:20])
    if ours := next(filter(None, found), None):
        if failed and ours.game_id:
            report(transaction, ours.game_id, ours.address, bounce.reason)
        return True
    # Many servers do not say which mail failed. The address is still worth the GM's knowing,
    # unless the notice does not even say who sent it.
    for address in failed if sender else ():
        for game_id in games.seating(transaction.connection, address):
            report(transaction, game_id, address, bounce.reason)
    return False


def report(transaction: Transaction, game_id: int, address: str, reason: str) -> None:
    game = transaction.game(game_id)
    seat = next((seat for seat in game.seats if seat.address == address), None)
    tally = f"unreachable {game_id} {address}"
    if (
        not seat
        or rate_counts.count(transaction.connection, tally, transaction.now, timedelta(days=1)) > 1
    ):
        return
    title = game.title(seat)
    game.log(f"Mail to {title} ({address}) did not arrive.")
    notice = notices.unreachable(title, address, reason, plays=bool(seat.power))
    game.tell([gm for gm in game.gms if gm.address != address], notice)
