"""Judges with games under way, and the mail that their players send."""

import logging
import random
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count, cycle

from albion.formats.variant.load import load_variant
from albion.judge.game import creation
from albion.judge.game.seats import seating
from albion.judge.game.transaction import looking, working
from albion.post.message.addresses import tagged
from albion.reports.notation import write_order
from albion.service.config import Config
from albion.service.run import Service
from albion.service.wiring import open_installation
from albion.store import games
from albion.store.records import Sent
from tests.club import JUDGE, compose
from tests.rules.random_play import random_game, random_orders

STANDARD = load_variant("standard")
_names = count()


class Judge:
    """On a clock that runs, and can be put forward."""

    def __init__(self, home, **settings):
        self.ahead = timedelta(0)
        self.config = Config(home, address=JUDGE, **settings)
        self.installation = open_installation(self.config, lambda: datetime.now(UTC) + self.ahead)


@cache
def middle_games(how_many=250):
    """Different positions with 28 units or more, and everybody's orders for each."""
    rng, found = random.Random(1970), []
    while len(found) < how_many:
        for position, submissions, _ in random_game(STANDARD, rng, 60):
            if position.phase.kind == "M" and len(position.units) >= 28:
                found.append((position, submissions))
    return found[:how_many]


def add_games(judge, how_many, deadline=None):
    """Each with seven players, a GM, and all its orders on file. Their first mails are dropped."""
    for _, (position, submissions) in zip(range(how_many), cycle(middle_games()), strict=False):
        with working(judge.installation) as transaction:
            name = f"game{next(_names)}"
            game = creation.create(transaction, name, STANDARD, [("reminder", "0")])
            seating.add_seat(game, "gm", seating.newcomer(game, f"gm.{name}@example.org"))
            for seat in game.players:
                address = f"{seat.power.lower()}.{name}@example.org"
                seating.seat_holder(game, seat, seating.newcomer(game, address))
            creation.start(game, position, deadline)
            for power, submission in submissions.items():
                game.file.add(Sent(power, transaction.now, "player", submission.orders))
            transaction.written.clear()


def order_mails(judge, most_games=20):
    """Endless replies, each with fresh orders for all of a power's units in postal notation."""
    rng = random.Random(1971)
    with looking(judge.installation) as transaction:
        seats = [
            (game.position, seat)
            for game in map(
                transaction.glance, games.in_state(transaction.connection, most=most_games)
            )
            for seat in game.players
            if game.position.units_of(seat.power)
        ]
    for position, seat in cycle(seats):
        orders = random_orders(STANDARD, position, seat.power, rng)
        lines = "\n".join(write_order(STANDARD, order, "postal") for order in orders)
        text = f"Hello,\n\nHere are my moves.\n\n{lines}\n\nThanks!\n"
        to = tagged(JUDGE, seat.holder.key)
        yield compose(seat.address, to, text, "Re: results", "<earlier@example.org>")


class _Sent(logging.Handler):
    def __init__(self):
        super().__init__()
        self.awaited = None
        self.gone = threading.Event()

    def emit(self, record):
        if record.msg.startswith("Sent mail") and record.args[1] == self.awaited:
            self.gone.set()


@contextmanager
def running(judge):
    """The real service. Yields a function that hands it a mail, and waits for the receipt."""
    service, sent, log = (
        Service(judge.config, judge.installation),
        _Sent(),
        logging.getLogger("albion"),
    )

    def mail(raw):
        sent.awaited = raw.partition(b"\n")[0].removeprefix(b"From: ").decode()
        sent.gone.clear()
        service.accept(raw, sent.awaited, [JUDGE])
        assert sent.gone.wait(120)

    log.setLevel(logging.INFO)
    log.addHandler(sent)
    service.start()
    try:
        yield mail
    finally:
        service.stop()
        log.removeHandler(sent)
