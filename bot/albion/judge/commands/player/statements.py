"""Sending an end-game statement, and taking it back."""

from albion.judge.commands.context import Context
from albion.judge.commands.player.press import fit_to_send, name_of
from albion.judge.commands.registry import Role, command
from albion.judge.game.ending import statements
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.reading.commands.endgame import NoStatement, Statement
from albion.reports.letters import endgame
from albion.store import press_and_log
from albion.store.press_and_log import UNSENT, Article


@command(Statement, allowed=Role.SEAT)
def statement(request: Statement, context: Context, game: Game) -> str:
    """STATEMENT, then your text, then END STATEMENT: once the game is over, your account of it.
    All are sent together some days later. Until then a new one replaces your last."""
    seat, due = context.speaker, game.progress.statements_due
    if game.state != "finished":
        raise Declined(
            "The game is not over, so your statement was not taken. Nothing under that line was "
            "read as orders."
        )
    if not statements.may_write(seat):
        raise Declined("Only the players and the GM make statements.")
    if not due or context.sender.arrived > due:
        raise Declined("No statements are being collected. Send yours under PRESS TO ALL.")
    text = fit_to_send(request, context, game, nameless=game.hides_players)
    if not text:
        raise Declined("There was no text under it. To take a statement back, send NO STATEMENT.")
    replaced = _drop(context, game)
    author, now = name_of(game, seat), game.transaction.now
    draft = Article(UNSENT, now, "statement", _writer(context), author, "", text)
    press_and_log.add_article(game.transaction.connection, game.record.id, draft)
    if context.speaks_for:
        game.log(f"The GM sent a statement for {game.title(seat)}.")
    return endgame.statement_taken(game.when(due, context.seat), text, replaced=replaced)


@command(NoStatement, allowed=Role.SEAT)
def no_statement(request: NoStatement, context: Context, game: Game) -> str:
    """NO STATEMENT: take yours back, before they are sent."""
    if not _drop(context, game):
        return "You have no statement waiting to be sent."
    return "Your statement will not be sent."


def _writer(context: Context) -> str:
    return context.speaker.address or context.sender.address


def _drop(context: Context, game: Game) -> bool:
    context.have_the_last_word(game, "statement", context.speaker)
    author = name_of(game, context.speaker)
    shared = context.speaker.role == "gm" and len(game.gms) > 1  # Each of them is "the GM".
    address = _writer(context) if shared else ""
    return press_and_log.drop_draft(game.transaction.connection, game.record.id, author, address)
