"""Erasing a person's address and mail. The games that they played stay whole."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from albion.judge.commands.player.own_seat import leave
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.game.transaction import working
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
    erased, redactor = Erased(), Redactor(address)
    with working(installation) as transaction:
        connection = transaction.connection
        # Mail before games, which is the order in which a worker locks them.
        erased.mails_from = erasure.forget_mail_from(connection, address)
        for game in map(transaction.game, erasure.games_naming(connection, address)):
            erased.seats += _leave(game, address)
        if entered := league_erasure.erase(transaction, address):
            erased.seats += entered
            # Another worker may have started a round while this waited for the league.
            for game in map(transaction.game, erasure.games_naming(connection, address)):
                erased.seats += _leave(game, address)
        transaction.written[:] = [mail for mail in transaction.written if mail.address != address]
        addresses.forget(connection, address)
        people.forget(connection, address)
        erasure.forget_press_by(connection, address)
        erased.mails_to = erasure.forget_mail_to(connection, address)
    # Apart, since this may be long, and no game need wait for it.
    erasure.strike_out(installation.database, address, redactor.text, redactor.mail, watch)
    installation.database.flush_the_journal()
    return erased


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
