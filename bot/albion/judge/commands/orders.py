"""The one way in for a seat's orders: read the lines, file what is meant, account for the rest."""

from collections.abc import Sequence
from datetime import datetime

from albion.judge.game.game import Game
from albion.judge.game.order_file import entries_of, read_for
from albion.reading.orders import looks_like_orders
from albion.reading.results import (
    Accepted,
    Ambiguous,
    Doubtful,
    LooksLikePress,
    Prose,
    Reading,
    Unread,
)
from albion.reports.letters.replies import order_changes
from albion.reports.letters.replies.order_problems import explain, explain_repairs
from albion.reports.notation import write_entry
from albion.rules.orders.filing import Filed, doubts
from albion.rules.orders.submission import Cancel, Entry, Submission
from albion.store.records import Seat, Sent, Source


class OrderReport:
    """What became of the lines that were meant as one seat's orders."""

    def __init__(
        self, game: Game, seat: Seat, *, blind: bool = False, reader: Seat | None = None
    ) -> None:
        self.game = game
        self.seat = seat
        self.notation = game.notation(reader or seat)
        self.phase = game.phase
        self.blind = blind  # It is for a GM who plays another power, so must not see the file.
        self.before = Submission() if blind else game.file.of(seat)
        self.after: Submission | None = None  # Set once any lines have been read.
        self.taken = 0
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.unfiled: list[Doubtful] = []
        self.questions: list[tuple[Entry, ...]] = []  # What each unclear order could be.
        self.remarks: list[str] = []
        self.letter: LooksLikePress | None = None
        self.listing = ""  # The orders on file, kept if the phase is run by the same mail.


def has_orders(game: Game, lines: Sequence[str]) -> bool:
    return any(looks_like_orders(line, game.variant) for line in lines if line.strip())


def gives_orders(game: Game, seat: Seat, lines: Sequence[str]) -> bool:
    """Whether the lines have orders in any form, sentences included."""
    if has_orders(game, lines):
        return True
    plays = seat.role == "player" and game.running
    return plays and any(isinstance(one, Accepted) for one in read_for(game, seat, lines))


def submit(
    game: Game,
    seat: Seat,
    lines: Sequence[str],
    given: datetime,
    *,
    by_gm: bool = False,
    source: Source = "player",
    report: OrderReport | None = None,
) -> OrderReport:
    """File a seat's orders in a game that is running. A `report` is added to, if one is given."""
    report = report or OrderReport(game, seat)
    report.after = report.after or report.before
    # What the GM enters counts until the phase is run.
    if (closes := game.closes) and given > closes and not by_gm and source == "player":
        if gives_orders(game, seat, lines):
            times = game.when(given, seat), game.when(closes, seat)
            report.problems.append(order_changes.after_the_deadline(game.phase_title, *times))
        return report
    if source == "player" and not by_gm and _is_locked(game, seat, given):
        report.problems += [order_changes.LOCKED_IN_GRACE] * gives_orders(game, seat, lines)
        return report

    readings = read_for(game, seat, lines)
    orders = [reading for reading in readings if isinstance(reading, Accepted)]
    if firm := tuple(one.entry for one in orders if not one.loose):
        game.file.add(Sent(seat.name, given, "gm" if by_gm else source, firm))
    if loose := tuple(one.entry for one in orders if one.loose):
        game.file.add(Sent(seat.name, given, "loose", loose))
    seat.disorder &= not orders
    report.taken += len(orders)

    filed = Filed(Submission()) if report.blind else game.file.filed(seat)
    report.after = filed.submission
    for reading in readings:
        _account_for(report, reading, filed.submission)
    _note_the_whole(report, filed, given if firm else None)
    return report


def _is_locked(game: Game, seat: Seat, given: datetime) -> bool:
    deadline = game.timing.deadline
    if not (game.settings.lock_in_grace and game.state == "playing" and deadline):
        return False
    return given > deadline and game.file.was_on_time(seat, deadline)


def _account_for(report: OrderReport, reading: Reading, standing: Submission) -> None:
    game, variant, notation = report.game, report.game.variant, report.notation
    match reading:
        case Accepted(text, entry) if report.blind:
            report.notes.append(order_changes.entered(write_entry(variant, entry, notation)))
        case Accepted(text, entry, loose=True) if not _took_effect(entry, report.before, standing):
            report.unfiled.append(Doubtful(text, entry, "outranked"))
        case Accepted(text, entry, loose=loose):
            if loose and entry not in entries_of(report.before):
                written = write_entry(variant, entry, notation)
                report.notes.append(order_changes.filed_from_talk(text, written))
            report.notes += filter(None, [explain_repairs(reading, variant, notation)])
        case Doubtful() if reading.entry not in entries_of(standing):
            report.unfiled.append(reading)
        case LooksLikePress():
            report.letter = reading
        case Prose(text):
            report.remarks.append(text)
        case Doubtful():
            pass
        case _ if problem := explain(
            reading, variant, game.orderable(report.seat), standing, notation
        ):
            report.problems.append(problem)
            if isinstance(reading, Ambiguous):
                report.questions.append(reading.options)
            elif isinstance(reading, Unread) and reading.entry:
                report.questions.append((reading.entry,))


def _took_effect(entry: Entry, before: Submission, after: Submission) -> bool:
    return before != after if isinstance(entry, Cancel) else entry in entries_of(after)


def _note_the_whole(report: OrderReport, filed: Filed, given: datetime | None) -> None:
    """`given`: when the firm orders that have just been filed were, if there are any."""
    game, seat = report.game, report.seat
    variant, notation = game.variant, report.notation
    for order, refusal in doubts(variant, game.orderable(seat), filed.submission).items():
        report.problems.append(order_changes.will_not_do(variant, order, refusal, notation))
    if not given or report.blind:
        return
    if any(sent.given > given for sent in game.file.sent_by(seat) if sent.source != "loose"):
        report.notes.append(order_changes.LATER_ORDERS_STAND)
        return
    report.problems += [order_changes.one_too_many(variant, one, notation) for one in filed.surplus]
    report.notes += [order_changes.gave_way(variant, one, notation) for one in filed.displaced]
