"""The computer's orders go in as anybody's do."""

import logging

from albion.judge.commands.club.replacing import replace_the_unreliable
from albion.judge.commands.orders import submit
from albion.judge.game import computer
from albion.judge.game.game import Game
from albion.judge.game.order_file import LONG_AGO
from albion.judge.game.run_phase import play
from albion.rules.calendar import MOVEMENT
from albion.rules.orders.submission import Cancel
from albion.store.records import Seat, Sent, Source

log = logging.getLogger(__name__)


def file_plan(game: Game, seat: Seat, orders: str) -> None:
    """They replace all that the seat's last player sent, but not what the GM has entered since."""
    earlier = [sent.given for sent in game.file.sent_by(seat) if sent.source != "gm"]
    given = max(earlier, default=LONG_AGO)
    source: Source = "computer" if seat.computer else "stand-in"
    if earlier:
        game.file.add(Sent(seat.name, given, source, (Cancel(),)))
    report = submit(game, seat, orders.splitlines(), given, source=source)
    if report.problems:
        log.warning(
            "Not all of the computer's orders for %s in %s were taken", seat.name, game.name
        )


def play_with_stand_ins(game: Game, *, interim: bool = False, note: str = "") -> None:
    """Run the open phase. Until now, nobody could see the orders for those who have sent none."""
    if game.file.a_person_wrote or not computer.takes_part(game):
        game.progress.unheard = 0
    elif game.position.phase.kind == MOVEMENT:
        game.progress.unheard += 1
    silent = computer.stand_ins(game)
    for seat, orders in silent:
        file_plan(game, seat, orders)
    first = game.phase.id
    play(game, interim=interim, note=note, stood_in_for=[seat for seat, _ in silent])
    replace_the_unreliable(game, since=first)
