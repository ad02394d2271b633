"""Writing the receipt or the question, in the thread of the mail that it answers."""

from albion.judge.commands.context import Context, Proof
from albion.judge.commands.player.press import name_of
from albion.judge.commands.receipt import receipt_text
from albion.judge.game.keys import hide, with_token, without_marks
from albion.judge.game.send_results import add_picture
from albion.judge.inbound.acting import Done
from albion.judge.inbound.rate_limits import is_a_stranger
from albion.judge.inbound.triage import Message
from albion.reports.letters import press as wording
from albion.reports.letters.replies.receipt import ORDERS_FROM_PRESS, subject_of_a_reply
from albion.reports.prose import wrap
from albion.store.mail import outbox
from albion.store.mail.outbox import Content, Dispatch

# Past this many mails, a seat's receipts wait behind other people's mail.
_BUSY_HOUR, _BUSY_DAY = 20, 50


def reply(message: Message, done: Done) -> Dispatch | None:
    context = done.context
    sender, game, seat = context.sender, context.game, context.seat
    if done.silent:
        return None
    content = _content(message, context, done.question or receipt_text(context))
    if context.receipt.as_html:
        content.html = context.receipt.as_html(content.text)
    if game and seat and context.seated:
        holder = context.holder
        busy = holder.mails_this_hour > _BUSY_HOUR or holder.mails_that_day > _BUSY_DAY
        dispatch = game.send(seat, content, outbox.BULK if busy else outbox.REPLY)
    else:
        dispatch = context.transaction.write(sender.address, content, outbox.REPLY)
    if picture := context.receipt.picture:
        dispatch.picture = add_picture(context.transaction, picture, dispatch.message_id)
    return dispatch


def _content(message: Message, context: Context, text: str) -> Content:
    mail, headers, game = message.opened.mail, message.opened.headers, context.game
    if game and context.sender.says == "orders" and message.thread:
        # A new thread, with the seat's own address: a reply to this is for the judge.
        return Content(game.subject(ORDERS_FROM_PRESS), text)
    subject = hide(without_marks(headers.subject), context.sender.secrets)[:150]
    if context.sender.proof is Proof.NONE and is_a_stranger(context):
        subject = ""  # The address may be forged, so nothing that a stranger wrote is sent to it.
    content = Content(
        with_token(
            subject_of_a_reply(subject, game.name if game else ""),
            (mail.token or "") if mail.state == "held" else message.token,
        ),
        text,
        in_reply_to=headers.message_id,
        references=(*headers.references[-10:], *filter(None, [headers.message_id])),
    )
    if game and (thread := context.sender.thread):
        # Whatever is written within a conversation keeps its address, so any reply is safe.
        content.thread, talk = thread.tag, thread.conversation
        if talk and talk.game_id == game.record.id:
            writer = next((seat for seat in game.seats if seat.id == talk.writer), None)
            name = name_of(game, writer) if writer and not talk.grey else wording.GREY_WRITER
            content.reply_to_name = wording.address_name(game.name, name)
            content.text += f"\n{wrap(wording.within_a_conversation(name))}\n"
    return content
