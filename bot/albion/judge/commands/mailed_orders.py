"""What a mail adds to submitting orders: whose they are, which phase it meant, and YES."""

from collections.abc import Sequence
from datetime import datetime

from albion.judge.commands.context import Context
from albion.judge.commands.offers import answer_to_offers, may_be_an_answer
from albion.judge.commands.orders import OrderReport, gives_orders, has_orders, submit
from albion.judge.game.ending import statements
from albion.judge.game.game import Game
from albion.reports.letters.endgame import HOW_TO_SEND_A_STATEMENT
from albion.reports.letters.replies import order_changes
from albion.rules.view.questions import board_is_public
from albion.store.records import Seat


def take_text(context: Context, lines: Sequence[str]) -> None:
    """The lines of a mail that are no command."""
    game, seat, dictation = context.game, context.seat, context.dictation
    if game and seat and game.running and seat.turn.offers and not context.overtaken:
        chosen, lines = answer_to_offers(game, seat, lines, context.sender)
        for whose, orders in chosen:
            take_orders(context, game, whose, orders, context.sender.arrived)
        if not chosen and may_be_an_answer(game, lines):
            context.receipt.asks_again = True
    if not any(line.strip() for line in lines):
        return
    if game and seat and statements.may_be_one(game, seat, lines):
        context.receipt.tips.append(HOW_TO_SEND_A_STATEMENT)
    if game and dictation:
        take_orders(context, game, dictation.seat, lines, dictation.given)
    elif game and seat and has_orders(game, lines):
        first = next(line.strip() for line in lines if has_orders(game, [line]))
        context.receipt.problems.append(order_changes.nobodys_orders(first, seat.role))
    else:
        context.receipt.remarks += lines


def take_orders(
    context: Context, game: Game, seat: Seat, lines: Sequence[str], given: datetime
) -> None:
    if not game.running:
        if has_orders(game, lines):
            context.receipt.problems.append(order_changes.not_running(game.state == "forming"))
        else:
            context.receipt.remarks += lines
        return
    report, sender = context.report(game, seat), context.sender
    if report.blind and not board_is_public(game.variant):
        report.problems.append(order_changes.GM_IN_THE_FOG)
    elif context.overtaken:
        report.after = report.before
        unconfirmed = sender.overtaken == "unconfirmed"
        if gives_orders(game, seat, lines):
            came = game.when(sender.arrived, context.seat)
            report.problems.append(order_changes.overtaken(game.phase_title, came, unconfirmed))
    else:
        taken = report.taken
        submit(game, seat, lines, given, by_gm=context.is_gm, report=report)
        if report.taken > taken:
            context.corrections.uncorrected = None
        if not context.is_gm:
            _note_the_thread(context, report)


def _note_the_thread(context: Context, report: OrderReport) -> None:
    """People reuse threads, so the orders count; but they may be meant for the last phase."""
    game, turn = report.game, report.seat.turn
    own = context.seat is context.sender.seat
    stale = own and report.taken > 0 and context.sender.phase_seen not in (None, game.phase.id)
    turn.unsure = stale and not turn.unsure
    if stale:
        waits = turn.unsure and game.settings.early
        report.notes += order_changes.earlier_thread(game.phase_title, waits=waits)
