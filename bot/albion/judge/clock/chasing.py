"""Asking again, before the deadline, about orders that wait to be confirmed."""

from msgspec.structs import replace

from albion.judge.game.game import Game
from albion.judge.game.keys import with_token
from albion.reports.letters import confirmation as wording
from albion.rules.view.questions import may_know_who_is_late
from albion.store import addresses
from albion.store.mail import inbox
from albion.store.mail.inbox import Held, Mail
from albion.store.records import Seat


def expect_an_answer(game: Game) -> None:
    """With the reminder; or, if that has gone, half-way to the last moment."""
    timing, now = game.timing, game.transaction.now
    last = game.closes if timing.overdue else timing.deadline
    if last and last > now:
        when = timing.remind_at or now + (last - now) / 2
        timing.chase_at = min(when, timing.chase_at or when)


def chase(game: Game) -> None:
    game.timing.chase_at = None
    connection, since = game.transaction.connection, game.phase.opened.replace(microsecond=0)
    latest: dict[int, tuple[Seat, Mail, Held]] = {}
    for mail in inbox.held_since(connection, game.record.id, since):
        if (held := mail.waits_for) and held.orders:
            if held.why == "seat":
                seats = game.seats_of(addresses.writes_for(connection, mail.sender or ""))
            else:
                seats = [seat for seat in game.seats if seat.holder and seat.holder.key == mail.key]
            latest |= {seat.id: (seat, mail, held) for seat in seats}
    for seat, mail, held in latest.values():
        if not _has_ordered_since(game, seat, mail):
            _ask_again(game, seat, mail, held)


def _has_ordered_since(game: Game, seat: Seat, mail: Mail) -> bool:
    if seat.role != "player" or game.file.owes(seat):
        return False
    return any(sent.given > mail.arrived for sent in game.file.sent_by(seat))


def _ask_again(game: Game, seat: Seat, mail: Mail, held: Held) -> None:
    how = wording.how_to_answer(held.why, held.readers)
    notice = wording.orders_still_wait(game.phase_title, game.when(mail.arrived, seat), how)
    game.tell([seat], replace(notice, subject=with_token(notice.subject, mail.token or "")))
    gms = [gm for gm in game.gms if may_know_who_is_late(game.variant, game.viewer(gm))]
    news = wording.player_has_not_confirmed(game.title(seat), game.phase_title)
    game.tell((gm for gm in gms if gm.address != seat.address), news)
