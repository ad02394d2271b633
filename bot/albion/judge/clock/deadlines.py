"""What the passing of time does to games: reminders, late notices, and running the phase."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from albion.judge.clock.chasing import chase
from albion.judge.clock.silence import stop_for_silence
from albion.judge.commands.club.replacing import close_roll_call
from albion.judge.commands.computer_orders import play_with_stand_ins
from albion.judge.commands.receipt import orders_on_file
from albion.judge.game import computer
from albion.judge.game.ending import statements
from albion.judge.game.game import Game
from albion.judge.game.history import pad_link
from albion.judge.game.installation import Installation
from albion.judge.game.schedule import due_at, take_stock
from albion.judge.game.transaction import working
from albion.reports.letters import notices
from albion.rules.view.questions import may_know_who_is_late
from albion.store import games
from albion.store.database import OUTAGES
from albion.store.mail import inbox, mailboxes
from albion.store.records import Seat

log = logging.getLogger(__name__)

RETRY_AFTER_A_CRASH = timedelta(minutes=10)


def horizon(installation: Installation) -> datetime | None:
    """The time up to which all mail is known to have been fetched."""
    now = installation.clock()
    if not installation.mailbox:
        return now
    with installation.database.reading() as connection:
        emptied = mailboxes.standing(connection, installation.mailbox).emptied
    # A poll in the future was made before the clock was put back, and vouches for nothing.
    return emptied if emptied and emptied <= now else None


def awaits_a_poll(installation: Installation) -> bool:
    with installation.database.reading() as connection:
        soonest = games.next_wake(connection, after=horizon(installation))
    return bool(installation.mailbox and soonest and soonest <= installation.clock())


def attend_to_games(installation: Installation) -> Iterator[int]:
    """Do what is due in each game, yielding after each so that mail can be read in between."""
    if not (until := horizon(installation)):
        return
    with installation.database.reading() as connection:
        due = games.due(connection, until)
    for game_id in due:
        attend_to_game(installation, game_id, until)
        yield game_id


def attend_to_game(installation: Installation, game_id: int, until: datetime) -> None:
    with _apart_from_other_games(game_id) as crashes, working(installation) as transaction:
        record = games.load_if_free(transaction.connection, game_id)
        if record and record.wake_at and record.wake_at <= until:
            _attend(transaction.adopt(record), until)
    if not crashes:
        return
    with installation.database.writing() as connection:  # First, in case it cannot even be loaded.
        games.put_off(connection, game_id, installation.clock() + RETRY_AFTER_A_CRASH)
    with _apart_from_other_games(game_id), working(installation) as transaction:
        game = transaction.game(game_id)
        game.timing.retry_at = transaction.now + RETRY_AFTER_A_CRASH
        _hold(game, notices.adjudication_failed(crashes[0]))


@contextmanager
def _apart_from_other_games(game_id: int) -> Iterator[list[Exception]]:
    crashes: list[Exception] = []
    try:
        yield crashes
    except OUTAGES:
        raise
    except Exception as error:
        log.exception("Game %d could not be attended to", game_id)
        crashes.append(error)


def _attend(game: Game, until: datetime) -> None:
    timing = game.timing
    assert timing.deadline
    timing.retry_at = None
    if game.state == "finished":
        _send_statements(game, until)
        return
    if _mail_is_waiting(game, until):
        return
    if timing.roll_call and timing.roll_call <= until and not timing.called:
        close_roll_call(game)
    if timing.deadline <= until:
        take_stock(game, timing.deadline)
    due = due_at(game)
    if due and due <= until:
        if (timing.called or not stop_for_silence(game)) and not computer.is_thinking(game):
            log.info("Running %s in %s", game.phase_title, game.name)
            early = due < timing.deadline and not timing.called
            interim = game.progress.with_next and early and until < timing.deadline
            play_with_stand_ins(game, interim=interim)
        return
    if timing.chase_at and timing.chase_at <= until:
        chase(game)
    if timing.deadline <= until:
        if not timing.overdue:
            _tell_the_late(game)
    elif timing.remind_at and timing.remind_at <= until:
        timing.remind_at = None
        for seat in game.file.owing():
            _remind(game, seat, late=False)


def _send_statements(game: Game, until: datetime) -> None:
    addresses = {seat.address for seat in (*game.players, *game.gms)}
    waiting = inbox.waiting(game.transaction.connection, game.record.id, addresses, until)
    if "unread" not in waiting.values():
        statements.publish(game)


def _mail_is_waiting(game: Game, until: datetime) -> bool:
    # What the GM sends counts until the phase is run; what players send, until it closes.
    waiting: dict[int, inbox.State] = {}
    for seats, by in ((game.gms, until), (game.players, min(until, game.closes or until))):
        addresses = {seat.address for seat in seats}
        waiting |= inbox.waiting(game.transaction.connection, game.record.id, addresses, by)
    aside = [number for number, state in waiting.items() if state == "aside"]
    if aside and (due := due_at(game)) and due <= game.transaction.now:
        _hold(game, notices.mail_is_unread(aside))
    return bool(waiting) and (len(waiting) > len(aside) or not game.timing.called)


def _remind(game: Game, seat: Seat, *, late: bool) -> None:
    about = game.title(seat), game.phase_title, orders_on_file(game, seat)
    game.tell([seat], notices.reminder(*about, late=late, pad=pad_link(game, seat)))


def _tell_the_late(game: Game) -> None:
    game.timing.overdue, game.timing.remind_at = True, None
    late = game.file.owing()
    for seat in late:
        _remind(game, seat, late=True)
    for gm in game.gms:
        may_know = may_know_who_is_late(game.variant, game.viewer(gm))
        titles = [game.title(seat) for seat in late if may_know]
        game.tell([gm], notices.orders_are_late(game.phase_title, titles, for_ever=not game.closes))


def hold_for_the_mailbox(installation: Installation) -> None:
    """After a failed poll, tell the GM of each game that is kept waiting."""
    with installation.database.reading() as connection:
        due = games.due(connection, installation.clock())
    for game_id in due:
        with _apart_from_other_games(game_id), working(installation) as transaction:
            game = transaction.game(game_id)
            if game.state == "playing" and (at := due_at(game)) and at <= transaction.now:
                _hold(game, notices.MAILBOX_IS_DOWN)


def _hold(game: Game, why: str) -> None:
    if game.timing.held:
        return
    game.timing.held = True
    log.warning("The deadline of %s is held: %s", game.name, why)
    game.log(f"The deadline is held: {why}.")
    game.tell(game.gms, notices.deadline_held(game.phase_title, why))


def is_ready_early(installation: Installation, game_id: int, *, only_called: bool = False) -> bool:
    """Whether its phase is due ahead of its deadline. Deadlines and mailboxes are the tick's."""
    if installation.mailbox:
        return False
    with installation.database.reading() as connection:
        wake_at, timing = games.clock_of(connection, game_id)
    now = installation.clock()
    all_in = not only_called and timing.all_in and timing.deadline and now < timing.deadline
    return bool((timing.called or all_in) and wake_at and wake_at <= now)
