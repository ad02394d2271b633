"""What is done with a mail, given how sure the judge is of its sender: refuse, hold, or act."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from albion.judge.commands.context import Context, Proof, Sender
from albion.judge.commands.dispatch import carry_out, make_offers
from albion.judge.commands.league.lines import for_leagues
from albion.judge.commands.player.joining import would_be_let_in
from albion.judge.commands.registry import Role, command_for
from albion.judge.game.keys import hide
from albion.judge.game.transaction import Transaction
from albion.judge.inbound import forwards, holding, rate_limits, sifting, skipped_orders
from albion.judge.inbound.triage import Message
from albion.reading.commands import requests as r
from albion.reading.commands.divide import Section
from albion.reports.letters.confirmation import LINE_NOT_FOUND
from albion.reports.letters.replies import receipt as wording
from albion.reports.prose import listed


class Done(Struct, frozen=True):
    context: Context
    question: str = ""  # To be sent in place of a receipt.
    silent: bool = False

    @property
    def was_for_a_seat(self) -> bool:
        """It was carried out for its proven sender's seat, or gave them one."""
        context, sender = self.context, self.context.sender
        if self.silent and not context.receipt.answers:
            return False
        proven = bool(sender.seat) and sender.proof is not Proof.NONE
        return proven or context.seat is not sender.seat


def act(transaction: Transaction, message: Message, sender: Sender) -> Done:
    context = Context(transaction, sender)
    problems = context.receipt.problems
    if message.keyed and not message.own_key:
        holding.warn_of_a_key_from_elsewhere(message)
        return Done(context, silent=True)
    message = replace(message, sections=sifting.as_meant(context, message.sections))
    enters = any(
        would_be_let_in(transaction, sender.address, sender.addresses, section.request)
        for section in message.sections
    )
    unproven = sender.proof is Proof.NONE
    in_doubt = unproven or not sender.seat or bool(sender.choices)
    needs_a_seat = in_doubt and not enters and _needs_a_seat(context, message.sections)
    context.receipt.answers += filter(None, [message.note])

    if message.note and not message.sections:
        pass
    elif not message.refusal and (
        (needs_a_seat and sender.choices)
        or (unproven and (enters or (needs_a_seat and sender.seat)))
    ):
        ask = holding.ask_which_seat if needs_a_seat and sender.choices else holding.hold_for_proof
        question = ask(message, context)
        return Done(context, question or "", silent=not question)
    elif _is_limited(message, sender, enters) and not rate_limits.may_answer_unproven(context):
        return Done(context, silent=True)  # Before an answer is built that would not be sent.
    elif message.refusal:
        problems.append(wording.not_read(message.refusal))
    elif unproven or not sender.seat:
        _act_for_a_stranger(message, context, needs_a_seat)
    elif rate_limits.within_the_rate(context):
        _act_for_a_seat(message, context)
        return Done(context, silent=_needs_no_receipt(message, context))
    else:
        return Done(context, silent=not problems)
    return Done(context)


def _is_limited(message: Message, sender: Sender, enters: bool) -> bool:
    """Mail that has passed DMARC is answered freely only once its sender is in a game."""
    return sender.proof is Proof.NONE or not (sender.seat or message.vouched.proof or enters)


def _needs_a_seat(context: Context, sections: Sequence[Section]) -> bool:
    """False for a mail that only asks what anyone may ask."""
    sender, requests = context.sender, [section.request for section in sections]
    commands = [command_for(one) for one in requests if not isinstance(one, r.Text)]
    if any(isinstance(one, r.InGame | r.SignOn) for one in requests):
        return True
    if not commands and not sifting.wishes_to_come_in(context.transaction, sections):
        return True
    games = [game for game, _ in sender.choices] or filter(None, [sender.game])
    return any(command.allowed is not Role.ANYONE for command in commands) or any(
        sifting.holds_orders(game, sections) for game in games
    )


def _act_for_a_stranger(message: Message, context: Context, needs_a_seat: bool) -> None:
    """An unproven sender is shown only what anyone may see."""
    sender, receipt = context.sender, context.receipt
    context.take_seat(None, None)
    carry_out(context, list(enumerate(message.sections)))
    if receipt.held:
        holding.hold_lines(message, context, dict(enumerate(message.sections)))
    if not context.seat:
        context.take_seat(sender.game, sender.seat)
    if needs_a_seat and not context.seat:
        receipt.problems[:], receipt.remarks[:] = [wording.NO_SUCH_SEAT], []
        if message.former:
            game, address = message.former
            power = game.variant.board.power_name(game.progress.served[address])
            by_the_gm = address in game.progress.ejected
            receipt.problems[:] = [wording.seat_is_gone(game.name, power, by_the_gm=by_the_gm)]
            receipt.tips.clear()


def _act_for_a_seat(message: Message, context: Context) -> None:
    game, seat, body = context.game, context.own_seat, message.opened.body
    receipt, held, in_thread = context.receipt, message.vouched.held, context.sender.thread
    assert game
    sections = list(enumerate(message.sections))
    resumed = held is not None and held.why == "lines"
    if held and resumed:
        sections = holding.sections_that_waited(message, held)
        receipt.problems += [LINE_NOT_FOUND] * (not sections)
    elif context.is_gm and body.forwarded and not in_thread:
        forwards.take_forwarded(context, game, body.forwarded, message.sections)
    if context.sender.says == "orders":
        freed = [one for _, one in sections]  # From press, so not yet sifted.
        freed = for_leagues(context.transaction, context.sender.address, message.addresses, freed)
        sections = list(enumerate(sifting.as_meant(context, freed)))
    carry_out(context, sections)
    if receipt.held:
        holding.hold_lines(message, context, dict(sections))
    plays = context.seat is seat and seat.role == "player" and context.seated and game.running
    if plays and not in_thread:
        if not context.overtaken and not resumed:
            skipped_orders.ask_about_skipped(message, context, game, seat)
        if not receipt.answers and not receipt.held:
            report = context.report(game, seat)
            report.after = report.after or report.before
    if body.unread and not resumed:
        receipt.answers.append(wording.unread_attachments(hide(listed(body.unread[:5]))))
    if not in_thread:
        make_offers(context)


def _needs_no_receipt(message: Message, context: Context) -> bool:
    """A plain reply to press, which went just as it was written."""
    receipt, requests = context.receipt, [section.request for section in message.sections]
    plain = len(requests) == 1 and isinstance(requests[0], r.Press) and requests[0].reply
    went = len(receipt.answers) == 1 and not (
        receipt.problems or receipt.tips or message.vouched.held
    )
    return plain and went and not context.holder.all_receipts
