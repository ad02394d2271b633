"""What somebody needs who takes a seat in a game under way: time, and what has gone before."""

from albion.judge.game.game import Game
from albion.judge.game.history import views
from albion.judge.game.schedule import PROMPTLY, fresh_deadline, move_deadline
from albion.reports.letters.press import earlier_press
from albion.reports.results.text import phase_text
from albion.rules.view.questions import board_is_public
from albion.store.mail import outbox
from albion.store.mail.outbox import Content
from albion.store.records import Seat

MOST_MAILS = 1000  # That are looked through for a seat's earlier press.


def make_time(game: Game, seat: Seat) -> bool:
    """Wait for the newcomer's word, and say whether the deadline had to be put off for it."""
    timing, fair = game.timing, min(game.settings.newcomer_time, game.timetable.length)
    orders = game.progress.with_next or game.file.has_choices(seat)
    # Where the board is hidden, the deadline must not tell whether the seat has orders to give.
    if not fair or timing.called or not (orders or not board_is_public(game.variant)):
        return False
    seat.turn.unsure |= bool(orders and game.file.sent_by(seat))
    now = timing.paused or game.transaction.now
    if not timing.deadline or timing.deadline + min(PROMPTLY, fair / 10) >= now + fair:
        return False
    move_deadline(game, now + fair if timing.paused else fresh_deadline(game, fair))
    game.log(f"The deadline is put off for the new {game.title(seat)}.")
    return True


def catch_up(game: Game, seat: Seat) -> None:
    letters = {
        "reports": "" if board_is_public(game.variant) else _reports(game, seat),
        "press": _press(game, seat) if game.settings.inherit_press else "",
    }
    for what, text in letters.items():
        if text:
            game.send(seat, Content(game.subject(f"Earlier {what} for {game.title(seat)}"), text))


def _reports(game: Game, seat: Seat) -> str:
    """Under fog nobody else can tell a newcomer what the seat has seen."""
    past = [one for one in views(game, game.viewer(seat))[1:] if one.results or one.sightings]
    return "\n\n".join(phase_text(game.variant, one, game.notation(seat)) for one in past)


def _press(game: Game, seat: Seat) -> str:
    """What passed in private between a player and the GM belongs to the person, not the seat."""
    mails = outbox.press_of(game.transaction.connection, game.record.id, seat.id, MOST_MAILS)
    players = {one.id for one in game.players}
    pieces = {
        mail.content.thread or mail.content.text: (game.when(mail.written, seat), mail.content.text)
        for mail in mails
        if mail.content.text and players >= {mail.seat_id, mail.content.press_from}
    }
    return earlier_press(list(pieces.values()))
