"""Erasing a person's address and mail. The games that they played stay whole."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from albion.judge.commands.player.own_seat import leave
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.game.transaction import Transaction, working
from albion.judge.leagues import erasure as league_erasure
from albion.judge.people import stints
from albion.post.message.redacting import Redactor
from albion.reports.letters.endgame import statement_body
from albion.store import addresses, press_and_log
from albion.store.club import people
from albion.store.upkeep import erasure


class Erased(Struct):
    seats: list[str] = []
    mails_from: int = 0
    mails_to: int = 0


def erase(
    installation: Installation, address: str, watch: Callable[[Sequence[int]], Iterable[int]] = iter
) -> Erased:
    erased = Erased()
    with working(installation) as transaction:
        connection = transaction.connection
        spellings = erasure.spellings(connection, address)
        # Mail before games, which is the order in which a worker locks them.
        erased.mails_from = sum(erasure.forget_mail_from(connection, one) for one in spellings)
        erased.seats = [seat for one in spellings for seat in _unseat(transaction, one)]
        transaction.written[:] = [m for m in transaction.written if m.address not in spellings]
        for one in spellings:
            addresses.forget(connection, one)
            people.forget(connection, one)
            erasure.forget_press_by(connection, one)
            erased.mails_to += erasure.forget_mail_to(connection, one)
    # Apart, since this may be long, and no game need wait for it.
    for one in spellings:
        redactor = Redactor(one)
        erasure.strike_out(installation.database, one, redactor.text, redactor.mail, watch)
    installation.database.flush_the_journal()
    return erased


def _unseat(transaction: Transaction, address: str) -> list[str]:
    def leave_games() -> list[str]:
        games = map(transaction.game, erasure.games_naming(transaction.connection, address))
        return [seat for game in games for seat in _leave(game, address)]

    left = leave_games()
    if entered := league_erasure.erase(transaction, address):
        # Another worker may have started a round while this waited for the league.
        left += entered + leave_games()
    return left


def _leave(game: Game, address: str) -> list[str]:
    theirs = [seat for seat in game.seats if seat.address == address]
    if game.state != "finished" and {gm.address for gm in game.gms} == {address}:
        raise Declined(
            f"Nothing was erased: that is the only GM of {game.name}. First name another, with "
            f"albion gm {game.name} add gm ADDRESS, or end the game."
        )
    # Players' seats last, or one might be filled from a place that they hold as a standby.
    for seat in sorted(theirs, key=lambda seat: (seat.role == "player", not seat.unit)):
        if game.gms == [seat]:
            seat.holder = None  # Even a finished game keeps a seat for its GM.
        else:
            leave(game, seat, f"The player of {game.title(seat)} has left the judge.")
        game.log(f"The holder of the seat of {game.title(seat)} was erased.")
    stints.rename(game, address, stints.ERASED)
    connection, game_id = game.transaction.connection, game.record.id
    for article in press_and_log.articles(connection, game_id):
        if article.kind == "statement" and article.address == address:
            erasure.withdraw_passage(connection, game_id, f"\n{statement_body(article.text)}\n")
    game.progress.served.pop(address, None)
    game.progress.ejected = tuple(one for one in game.progress.ejected if one != address)
    return [f"{game.title(seat)} in {game.name}" for seat in theirs]
