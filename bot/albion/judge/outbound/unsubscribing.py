"""The Unsubscribe button of a mail program, which may mark the mail that it sends as automatic."""

from albion.judge.game.keys import without_marks
from albion.judge.game.seats import seating
from albion.judge.game.transaction import Transaction
from albion.post.message.dmarc import dmarc
from albion.post.message.headers import MailHeaders
from albion.same_address import plain_address
from albion.store.mail.inbox import Mail

_APPLE = b"Apple Mail sent this email to unsubscribe"  # Some versions leave out our subject.


def note_unsubscribe(transaction: Transaction, mail: Mail, headers: MailHeaders) -> None:
    """This is all that an automatic mail may do, and it gets no answer."""
    subject = without_marks(headers.subject).lower()
    asks = subject == "unsubscribe" or (not subject and _APPLE in mail.raw)
    if not (asks and mail.key and mail.game_id and headers.sender):
        return
    if (
        headers.automatic == "bounce"
        or dmarc(headers, transaction.installation.trusted_server) == "fail"
    ):
        return
    game = transaction.game(mail.game_id)
    for seat in game.seats_of(frozenset({plain_address(headers.sender)})):
        if seat.role in ("observer", "subscriber") and seat.holder and seat.holder.key == mail.key:
            game.log(f"{game.title(seat)} ({seat.address}) unsubscribed.")
            seating.vacate(game, seat)
