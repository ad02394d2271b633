"""Which of the judge's mails a mail answers, and the conversation that it is for."""

import re
from collections.abc import Iterable, Iterator, Sequence

from albion.judge.commands.context import Thread
from albion.judge.game.keys import LOST_THREAD, TO_GROUP, TO_JUDGE_TOO, new_tag, without_marks
from albion.judge.game.transaction import Transaction
from albion.post.message.headers import MailHeaders
from albion.same_address import plain_address
from albion.store.mail import conversations, outbox
from albion.store.mail.conversations import Conversation
from albion.store.mail.inbox import Mail
from albion.store.mail.outbox import Dispatch

RECENT_MAILS = 20
_MOST_PRESS = 500

_PREFIXES = re.compile(
    r"(?:\s*+(?:\w{1,4}\.?(?:\[\d+\])? ?[:：]|\[external\]))*+\s*+", re.IGNORECASE
)
_PRESS = re.compile(r"\] (?:Press from|Grey press) ")


def is_a_reply(subject: str) -> bool:
    return topic(subject) != without_marks(subject)


def topic(subject: str) -> str:
    """A subject without its "Re:", its key or its token."""
    bare = without_marks(subject)
    return _PREFIXES.sub("", bare, count=1)


def answered_by(
    transaction: Transaction, headers: MailHeaders, addresses: frozenset[str]
) -> Dispatch | None:
    """By its Message-ID, which only its reader has seen, and which some providers replace."""
    references = headers.references
    ours = outbox.with_message_id(transaction.connection, references[-1]) if references else None
    return ours if ours and plain_address(ours.address) in addresses else None


def recent_mails(transaction: Transaction, readers: Sequence[str]) -> Iterator[Dispatch]:
    for reader in readers:
        yield from outbox.latest_to(transaction.connection, reader, RECENT_MAILS)


def with_the_subject(subject: str, mails: Iterable[Dispatch]) -> Iterator[Dispatch]:
    wanted = topic(subject)
    return (one for one in mails if topic(one.content.subject) == wanted)


def thread_of(
    transaction: Transaction,
    mail: Mail,
    subject: str,
    answered: Dispatch | None,
    readers: Sequence[str],
) -> Thread | None:
    """The address says. `readers` are the registered addresses that the mail could be from."""
    if mail.thread is None:
        mail.thread = _inferred(transaction, mail, subject, answered, readers)
    if mail.thread is None:
        return None
    address = mail.thread.removesuffix(TO_JUDGE_TOO)
    tag = address.removesuffix(TO_GROUP)
    conversation = conversations.tagged(transaction.connection, tag)
    return Thread(tag, conversation, tag != address, address != mail.thread)


def _inferred(
    transaction: Transaction,
    mail: Mail,
    subject: str,
    answered: Dispatch | None,
    readers: Sequence[str],
) -> str | None:
    """For a reply that did not go to Reply-To, or that answers press which had no address."""
    if answered and (answered.content.press_from or answered.content.thread):
        found = [answered]
    elif _PRESS.search(subject):
        connection, marker = transaction.connection, '"press_from":'
        press = [
            d for one in readers for d in outbox.latest_to(connection, one, _MOST_PRESS, marker)
        ]
        found = [*with_the_subject(subject, press)]
        if not found:
            return LOST_THREAD if is_a_reply(subject) else None
    else:
        return None
    if mail.key:  # It went to the seat's address. Only press with no address of its own had that.
        found = [one for one in found if not one.content.thread]
    if len({(one.seat_id, one.content.press_from) for one in found}) != 1:
        return LOST_THREAD if found else None
    return found[0].content.thread or _conversation_for(transaction, found[0])


def _conversation_for(transaction: Transaction, press: Dispatch) -> str:
    content, reader, tag = press.content, press.seat_id or 0, new_tag()
    members = content.press_from, reader
    masked = (content.press_from,) * content.grey + (reader,) * content.to_grey
    talk = Conversation(press.game_id or 0, content.press_from, members, (), content.grey, masked)
    conversations.add(transaction.connection, tag, talk)
    return tag
