"""End-game statements: invited with the summary, kept secret for some days, and sent together."""

from collections.abc import Sequence

from albion.judge.game.game import Game
from albion.judge.game.send_results import readers
from albion.reports.letters import endgame
from albion.store import press_and_log
from albion.store.mail.outbox import Content
from albion.store.press_and_log import Article
from albion.store.records import Seat

_LONGEST_THANKS = 12  # Words.


def begin_collecting(game: Game) -> None:
    length, ending = game.settings.statements, game.progress.ending
    called_off = not game.progress.played and ending and ending.how == "abandoned"
    wanted = length and not called_off and not game.record.practice
    due = game.transaction.now + length
    game.progress.statements_due = due.replace(second=0, microsecond=0) if wanted else None


def may_be_one(game: Game, seat: Seat, lines: Sequence[str]) -> bool:
    """Of text with no heading. It is never published on a guess."""
    collected = game.state == "finished" and game.progress.statements_due and may_write(seat)
    text = " ".join(lines).lower()
    return bool(collected) and ("statement" in text or len(text.split()) > _LONGEST_THANKS)


def may_write(seat: Seat) -> bool:
    return seat.role in ("player", "gm")


def invitation(game: Game, seat: Seat) -> str:
    if not (due := game.progress.statements_due) or not may_write(seat):
        return ""
    on_file = any(one.address == seat.address for one in _drafts(game))
    return endgame.invitation(game.when(due, seat), on_file=on_file)


def publish(game: Game) -> None:
    game.progress.statements_due = None
    if not (drafts := _drafts(game)):
        return
    # In the order of the seats: when each came might tell who wrote it.
    titles = [game.title(seat) for seat in game.players]
    drafts.sort(key=lambda one: [*titles, one.author].index(one.author))
    text = endgame.statements(game.name, [(one.author, one.text) for one in drafts])
    for seat in readers(game):
        game.send(seat, Content(game.subject("End-game statements"), text))
    connection = game.transaction.connection
    press_and_log.publish_drafts(connection, game.record.id, str(game.position.phase))
    game.log("The end-game statements were sent.")


def _drafts(game: Game) -> list[Article]:
    return press_and_log.articles(game.transaction.connection, game.record.id, press_and_log.UNSENT)
