"""Gathering what a receipt says. reports/letters/replies/receipt.py lays it out."""

from albion.judge.commands.context import Context
from albion.judge.commands.orders import OrderReport
from albion.judge.game import credit
from albion.judge.game.game import Game
from albion.judge.game.keys import hide
from albion.reports.letters import notices
from albion.reports.letters.computer import PRACTICE_WAITS
from albion.reports.letters.replies import order_changes
from albion.reports.letters.replies import receipt as wording
from albion.reports.letters.replies.on_file import on_file_text
from albion.reports.notation import write_entry
from albion.store.records import Seat


def orders_on_file(game: Game, seat: Seat) -> str:
    heading = game.title(seat), game.phase_title
    position, filed = game.orderable(seat), game.file.of(seat)
    return on_file_text(game.variant, position, seat.power, filed, game.notation(seat), *heading)


def receipt_text(context: Context, *, by_mail: bool = True) -> str:
    receipt, game, seat = context.receipt, context.game, context.seat
    closing = []
    if game and seat and context.seated:
        closing = credit.warning(game, seat)
        if game.record.practice and game.running and receipt.reports and game.file.owes(seat):
            closing.append(PRACTICE_WAITS)
        closing += [game.deadline_line(seat), receipt.closing] * (game.state != "forming")
        if by_mail:  # Gmail folds away an ending that repeats an earlier mail's, orders and all.
            closing.append(wording.your_mail_came(game.when(context.sender.arrived, seat)))
    text = wording.receipt_text(
        receipt.problems,
        receipt.answers,
        [_orders(context, report) for report in receipt.reports],
        [*receipt.remarks, *(text for report in receipt.reports for text in report.remarks)],
        receipt.tips,
        seat.role if seat and context.seated else "",
        closing,
    )
    return hide(text, context.sender.secrets)


def _orders(context: Context, report: OrderReport) -> wording.Orders:
    game, seat = report.game, report.seat
    variant, notation = game.variant, game.notation(context.seat)
    changes = None
    if report.after is not None and not report.blind:
        changes = order_changes.changes(variant, report.before, report.after, notation)
    offers = context.seat.turn.offers if context.seat else ()
    single = [one.options[0] for one in offers if one.seat == seat.name and len(one.options) == 1]
    letter_to = report.letter.power if report.letter else None
    return wording.Orders(
        game.title(seat) if seat is not context.seat else "",
        changes,
        report.problems,
        [order_changes.not_filed(variant, one, notation) for one in report.unfiled],
        [write_entry(variant, entry, notation) for entry in single],
        letter_to and variant.board.power_name(letter_to),
        "" if report.blind else report.listing or orders_on_file(game, seat),
        report.notes,
    )


def leave_the_phase(context: Context) -> None:
    """Before the GM runs or replaces the open phase. Later orders must say again whose they are."""
    close_reports(context)
    context.dictation = None


def close_reports(context: Context) -> None:
    """Fix what the receipt shows, and send each player a receipt for what the GM has entered."""
    for report in context.receipt.reports:
        game, seat = report.game, report.seat
        if report.listing:
            continue
        report.listing = orders_on_file(game, seat)
        if seat is not context.seat and report.taken:
            game.log(f"The GM entered orders for {game.title(seat)}.")
            unused = len(report.problems) + len(report.unfiled)
            game.tell([seat], notices.entered_by_the_gm(game.phase_title, report.listing, unused))
