"""A stored mail's way to its effect and its reply: open, triage, prove, act, reply."""

from collections.abc import Collection

from msgspec.structs import replace

from albion import work
from albion.judge.game.installation import Installation
from albion.judge.game.transaction import StartAgain, Transaction, working
from albion.judge.inbound.acting import act
from albion.judge.inbound.confirmation import settle
from albion.judge.inbound.opened_mail import OpenedMail, open_mail
from albion.judge.inbound.proof import prove
from albion.judge.inbound.reply import reply
from albion.judge.inbound.triage import Vouched, triage
from albion.post.message.headers import MailHeaders
from albion.reports.letters.replies.receipt import TOO_MUCH_WORK
from albion.store.mail.inbox import Mail


def answer(
    installation: Installation,
    mail: Mail,
    headers: MailHeaders | None = None,
    first: Collection[int] = (),
) -> bool:
    """Its effect, its replies and its new state commit together. False if another worker has it."""
    # Each try is on a copy, so that one which is rolled back leaves no trace.
    try:
        with work.limited():
            opened = open_mail(replace(mail), headers)
            answered = _in_a_transaction(installation, opened, first)
    except StartAgain as again:
        return answer(installation, mail, headers, again.game_ids)
    except work.TooMuchWork:
        opened = open_mail(replace(mail), headers, refusal=TOO_MUCH_WORK)
        answered = _in_a_transaction(installation, opened)
    mail.state, mail.game_id = opened.mail.state, opened.mail.game_id
    return answered


def _in_a_transaction(
    installation: Installation, opened: OpenedMail, first: Collection[int] = ()
) -> bool:
    with working(installation) as transaction:
        if not opened.take_up(transaction.connection):
            return False
        transaction.may_start_again = True
        transaction.games(first)
        _answer(transaction, opened, Vouched())
    return True


def _answer(transaction: Transaction, opened: OpenedMail, vouched: Vouched) -> None:
    message, acted = triage(transaction, opened, vouched), False
    if message and not vouched.held:
        # It may answer a question about a held mail, which then goes the same way first.
        settled = settle(transaction, message)
        for held, about_it in settled.released:
            _answer(transaction, open_mail(held), about_it)
        message, acted = settled.rest, bool(settled.released)
    if message:
        sender = prove(transaction, message)
        done = act(transaction, message, sender)
        reply(message, done)
        acted = acted or (done.was_for_a_seat and not message.refusal)
    opened.keep(transaction.connection, acted=acted, was_held=bool(vouched.held))
