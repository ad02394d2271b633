"""Mail that the mailbox lists and will not hand over.

A stand-in for it is set aside in the inbox. So the operator sees it in the queue, and if its sender
is known, that sender's games wait for it and no others do. If not, any game waits a little.
"""

import logging
from datetime import datetime, timedelta

from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.game.schedule import due_at
from albion.judge.game.transaction import working
from albion.judge.inbound.intake import Arrival
from albion.post.transport.mailbox import Withheld
from albion.reports.letters import notices
from albion.store import addresses, games, rate_counts
from albion.store.database import OUTAGES
from albion.store.mail.mailboxes import Awaited

log = logging.getLogger(__name__)

LONGEST_WAIT = timedelta(minutes=15)
_BETWEEN_NOTICES = timedelta(days=1)


def stand_in(mailbox: str, item: Withheld, earliest: datetime) -> Arrival:
    place = item.bookmark
    why = f"The server lists mail {place.uid} in {place.folder}, but will not hand it over."
    arrival = Arrival(item.headers, "imap", earliest)
    mail = arrival.mail
    mail.fingerprint = f"withheld {mailbox} {place.folder} {place.validity} {place.uid}"
    mail.raw = f"Auto-Submitted: auto-generated\nSubject: Withheld\n\n{why}\n".encode()
    mail.state, mail.error = "aside", why
    if not item.headers:
        arrival.headers = None
    if not arrival.headers or arrival.headers.automatic:
        mail.sender = None
    return arrival


def tell_the_games(installation: Installation, stand_in: Arrival) -> None:
    mail = stand_in.mail
    log.warning("%s It is mail %d in the queue, and will be asked for again.", mail.error, mail.id)
    with installation.database.reading() as connection:
        mine = addresses.writes_for(connection, mail.sender) if mail.sender else frozenset()
        concerned = [n for n in games.seating(connection, *mine) if mail.game_id in (n, None)]
        if not stand_in.headers:
            concerned = list(games.in_state(connection, "playing"))
    for game_id in concerned:
        try:
            with working(installation) as transaction:
                game = transaction.game(game_id)
                if stand_in.headers:
                    whose = game.title(game.seats_of(mine)[0])
                    game.log(f"Mail {mail.id}, from {whose}, could not be fetched.")
                    game.tell(game.gms, notices.withheld(whose))
                else:
                    _allow_for_anyones(game)
        except OUTAGES:
            raise
        except Exception:  # A damaged game must not block the mailbox.
            log.exception("The GM of game %d could not be told of mail %d", game_id, mail.id)


def _allow_for_anyones(game: Game) -> None:
    """It may never come, and is most likely not for this game, so the wait is short."""
    connection, now, due = game.transaction.connection, game.transaction.now, due_at(game)
    if due and due < now + LONGEST_WAIT and not (game.timing.called or game.timing.retry_at):
        game.timing.retry_at = now + LONGEST_WAIT
        game.log("The phase waits a little for a mail that could not be fetched.")
    if rate_counts.count(connection, f"withheld {game.phase.id}", now, _BETWEEN_NOTICES) == 1:
        game.tell(game.gms, notices.withheld_from_anyone(LONGEST_WAIT // timedelta(minutes=1)))


def is_due(mail: Awaited, now: datetime) -> bool:
    """Each wait is as long as all before it. One try comes just before games stop waiting."""
    if mail.tried < mail.found + LONGEST_WAIT <= now:
        return True
    return not mail.tried <= now < mail.tried + min(mail.tried - mail.found, LONGEST_WAIT)
