"""One transaction: the games that it has open, and the mail that it has written."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from albion.judge.game.computer import ask_for_plans
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.people import stints
from albion.store import games
from albion.store.mail import outbox
from albion.store.mail.outbox import Content, Dispatch
from albion.store.records import GameRecord


class StartAgain(Exception):
    """Another worker has one of these games. They are to be locked first, in a new transaction."""

    def __init__(self, game_ids: Collection[int]) -> None:
        self.game_ids = game_ids


class Transaction:
    def __init__(
        self, installation: Installation, connection: Connection, *, writing: bool
    ) -> None:
        self.installation = installation
        self.connection = connection
        self.now = installation.clock()
        self.written: list[Dispatch] = []
        self.may_start_again = False  # Its caller catches StartAgain.
        self._writing = writing
        self._games: dict[int, Game] = {}

    def game(self, game_id: int) -> Game:
        """The game, locked until the transaction ends."""
        if game_id not in self._games:
            self.adopt(games.load(self.connection, game_id, lock=self._writing))
        return self._games[game_id]

    def games(self, game_ids: Collection[int]) -> list[Game]:
        """Several, locked. To wait for one while holding a later one could be to wait for ever."""
        for game_id in sorted({*game_ids} - self._games.keys()):
            if not self.may_start_again or game_id > max(self._games, default=0):
                self.game(game_id)
            elif record := games.load_if_free(self.connection, game_id):
                self.adopt(record)
            else:
                raise StartAgain({*game_ids, *self._games})
        return [self._games[game_id] for game_id in game_ids]

    def glance(self, game_id: int) -> Game:
        """The game, only to be looked at, and so without waiting for its lock."""
        if game_id in self._games:
            return self._games[game_id]
        return Game(self, games.load(self.connection, game_id, lock=False))

    def adopt(self, record: GameRecord) -> Game:
        self._games[record.id] = Game(self, record)
        return self._games[record.id]

    def named(self, name: str) -> Game:
        game_id = games.named(self.connection, name)
        if game_id is None:
            raise Declined(f'There is no game called "{name}".')
        return self.game(game_id)

    def write(self, address: str, content: Content, priority: int = outbox.NEWS) -> Dispatch:
        domain = self.installation.address.rpartition("@")[2]
        message_id = f"<{secrets.token_hex(12)}@{domain}>"
        self.written.append(Dispatch(message_id, self.now, address, content, priority=priority))
        return self.written[-1]

    def clear(self) -> None:
        for game in self._games.values():
            ask_for_plans(game)
            game.progress.stints = stints.up_to_date(game)
            game.record.wake_at = game.wake_at()
            games.save(self.connection, game.record)
        outbox.add(self.connection, self.written)


@contextmanager
def working(installation: Installation) -> Iterator[Transaction]:
    """Whatever is done in this transaction, and the mail that tells of it, commit together."""
    with installation.database.writing() as connection:
        transaction = Transaction(installation, connection, writing=True)
        yield transaction
        transaction.clear()


@contextmanager
def looking(installation: Installation) -> Iterator[Transaction]:
    with installation.database.reading(snapshot=True) as connection:
        yield Transaction(installation, connection, writing=False)
