"""Adjudicating the open phase, and opening the next."""

from collections.abc import Sequence
from datetime import datetime

from albion.judge.game import computer, credit, send_results
from albion.judge.game.ending import endings, proposals
from albion.judge.game.game import Game
from albion.judge.game.order_file import LONG_AGO
from albion.judge.game.restoring import restore_later_orders
from albion.judge.game.schedule import due_at, start_clock, take_stock
from albion.judge.game.seats import unit_seats
from albion.judge.people import attendance, stints
from albion.reports.letters import notices
from albion.reports.letters.computer import FOLLOWS_AT_ONCE, PRACTICE_LOST
from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from albion.rules.orders.submission import Submission
from albion.rules.play.adjudicate import adjudicate
from albion.rules.play.outcome import Outcome
from albion.rules.position import Position
from albion.rules.view.questions import board_is_public
from albion.rules.view.views import carry_for_seat
from albion.store import phases
from albion.store.records import Seat, SeatIntent, Sent


def open_phase(game: Game, position: Position, opened: datetime | None = None) -> None:
    transaction = game.transaction
    game.record.phase = phases.begin(
        transaction.connection, game.record.id, position, opened or transaction.now
    )
    game.file.begin_empty()
    game.progress.with_next = False
    for seat in game.seats:
        seat.turn = SeatIntent()


def play(
    game: Game, *, interim: bool = False, note: str = "", stood_in_for: Sequence[Seat] = ()
) -> None:
    """Run the open phase and any that it leaves nobody to order, and write the results.

    Retreats that were sent with the next phase's orders are run with that phase, or alone for an
    `interim` report.
    """
    calendar, deadline = game.variant.calendar, game.timing.deadline
    # The computer may have come in since the two were joined, and it sends no orders ahead.
    together = game.progress.with_next and not computer.takes_part(game)
    joined = calendar.after(game.position.phase) if together else None
    # An interim report does not begin the joined phase: players have been writing for it already.
    opened, waiting = game.phase.opened, [seat for seat in game.seats if seat.turn.wait]
    again = game.progress.played < game.progress.undone_to
    proposed = game.progress.proposals
    game.progress.stints = stints.up_to_date(game)
    steps = [_adjudicate(game, opened if interim else None)]
    for seat in waiting if interim and game.position.phase == joined else ():
        seat.turn.wait = True
    while not game.position.ending and (
        (game.position.phase == joined and not interim)
        or (_is_settled(game) and not any(computer.has_yet_to_order(game, s) for s in game.players))
    ):
        steps.append(_adjudicate(game))

    notes = [note] if note else []
    if game.record.practice and not game.people and not game.position.ending:
        game.progress.ending = endings.ABANDONED
        notes.append(PRACTICE_LOST)
    if not game.position.ending:
        # The last power that held out may have just gone.
        game.progress.ending = endings.count_votes(game)
    if game.position.ending:
        game.record.state = "finished"
    else:
        game.progress.with_next = goes_with_next(game)
        start_clock(game, deadline if interim and game.position.phase == joined else None)
        take_stock(game, game.transaction.now)
        # In fog, haste would tell that no person has a retreat or a build.
        if computer.takes_part(game) and board_is_public(game.variant) and _is_settled(game):
            game.timing.called = game.transaction.now
            notes.append(FOLLOWS_AT_ONCE)
    headline = "Interim report" if interim else "Corrected results" * again
    notes += [notices.played_again(game.progress.why_undone)] * again
    notes += proposals.news(game, proposed)
    send_results.send_results(game, steps, headline, notes, stood_in_for)
    if game.position.ending:
        endings.send_summary(game)
    else:
        unit_seats.muster(game)


def _adjudicate(game: Game, opened: datetime | None = None) -> tuple[Position, Outcome]:
    before, file = game.position, game.file
    if before.phase.kind == MOVEMENT:
        credit.count_move(game)
        game.progress.proposals = ()
        attendance.mark_move(game, due_at(game))
    if game.settings.missed == "disorder":
        for seat in file.owing():
            if not file.has_sent(seat):
                seat.disorder = True
                game.log(f"{game.title(seat)} sent no orders, and is in civil disorder.")
    used = file.submissions()
    filed = [(seat, file.of(seat)) for seat in game.players if file.counts(seat)]
    outcome = adjudicate(game.variant, before, used)
    phases.finish(game.transaction.connection, game.phase, used, outcome, game.transaction.now)
    game.progress.played += 1

    voted = [(seat, seat.turn) for seat in game.players if before.phase.kind != MOVEMENT]
    open_phase(game, outcome.after, opened)
    for seat, turn in voted:  # Votes last until a move is played.
        seat.turn = SeatIntent(draw=turn.draw, concede=turn.concede, clock=turn.clock)
    if not outcome.after.ending:
        for seat, submission in filed:
            _carry_over(game, seat, before, outcome, submission)
        if game.progress.rolled_back:
            restore_later_orders(game)
    return before, outcome


def _carry_over(
    game: Game, seat: Seat, before: Position, outcome: Outcome, old: Submission
) -> None:
    new = carry_for_seat(game.variant, game.viewer(seat), before, outcome, old)
    if new.orders or new.ahead:
        game.file.add(Sent(seat.name, LONG_AGO, "ahead", (*new.orders, *new.ahead)))


def _is_settled(game: Game) -> bool:
    """Whether preferences sent ahead leave nobody to wait for."""
    if game.position.phase.kind not in (RETREATS, ADJUSTMENTS):
        return False
    if not game.variant.skips_idle_phases or any(seat.turn.unsure for seat in game.players):
        return False
    return not any(map(game.file.owes_now, game.players))


def goes_with_next(game: Game) -> bool:
    """Whether the open retreats get no deadline of their own, as in a postal game."""
    position, settings = game.position, game.settings
    if not settings.postal_seasons or position.phase.kind != RETREATS:
        return False
    if not board_is_public(game.variant) or computer.takes_part(game):
        return False
    if any(seat.holder and seat.holder.separate_retreats for seat in game.players):
        return False
    if game.variant.calendar.after(position.phase).kind == ADJUSTMENTS:
        return True
    return len(position.dislodged) <= settings.few_retreats
