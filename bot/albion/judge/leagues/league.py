"""A league as the judge handles it: finding it and its people, and writing to them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from albion.judge.game.errors import Declined
from albion.judge.game.transaction import Transaction
from albion.reports.letters.notices import Notice
from albion.reports.prose import counted, listed, wrap
from albion.store import addresses
from albion.store.club import leagues
from albion.store.club.league_records import Entrant, LeagueRecord
from albion.store.mail import outbox
from albion.store.mail.outbox import Content

_A_NUMBER = re.compile(r"(?:#|player )?([0-9]{1,4})", re.IGNORECASE)
_ADDRESS = re.compile(r"[^\s<>()\[\],;:\"]+@[^\s<>()\[\],;:\"]*\w")


class League:
    def __init__(
        self, transaction: Transaction, record: LeagueRecord, asked: datetime | None = None
    ) -> None:
        self.transaction = transaction
        self.record = record
        self.name = record.name
        self.asked = asked or transaction.now  # When the command in hand arrived.

    def names(self) -> dict[int, str]:
        """A name that two have taken is given their numbers."""
        chosen = {one.number: one.name or f"Player {one.number}" for one in self.record.entrants}
        takers = Counter(name.casefold() for name in chosen.values())
        return {n: v if takers[v.casefold()] == 1 else f"{v} (#{n})" for n, v in chosen.items()}

    def entrant_named(self, words: str) -> Entrant:
        """By address, by number, or by the whole or a word of the name."""
        record, typed = self.record, " ".join(words.strip(" ,.;:\"'").split())
        number = _A_NUMBER.fullmatch(typed)
        if given := addresses_in(typed):
            theirs = addresses.writes_for(self.transaction.connection, given[0])
            found = [one for one in record.entrants if one.has_any_of(theirs) and len(given) == 1]
        elif number:
            found = [one for one in record.entrants if one.number == int(number[1])]
        else:
            names = {n: name.casefold().strip(".") for n, name in self.names().items()}
            whole = [n for n, name in names.items() if name == typed.casefold()]
            partly = [n for n, name in names.items() if f" {typed.casefold()} " in f" {name} "]
            found = [*map(record.entrant, whole or partly)]
        if len(found) > 1:
            which = listed([f"#{one.number} ({one.address})" for one in found[:10]], "or")
            raise Declined(f'"{typed}" could be {which}. Give the number or the address.')
        if not found:
            raise Declined(f'"{typed}" is nobody in {self.name}. Its STATUS lists the people.')
        return found[0]

    @property
    def state(self) -> str:
        record = self.record
        started, rounds = len(record.rounds), record.terms.rounds
        if record.over:
            return f"final standings after {counted(started, 'round')}" if started else "cancelled"
        if not started:
            return f"waiting for round 1 of {rounds}"
        if record.running:
            return f"round {started} of {rounds}, {counted(len(record.running), 'board')} in play"
        return f"after round {started} of {rounds}"

    @property
    def sealed(self) -> bool:
        """Whether a name beside a seat, a score or a place must be kept from all but directors.

        A total gives away the seat that earned it, and a past seat tells of the next, since no
        power is repeated. So nothing is opened until the whole league is.
        """
        record, connection = self.record, self.transaction.connection
        if not record.terms.anonymous:
            return leagues.has_an_anonymous_board(connection, record.id)
        return not (record.unmasked and record.over) or leagues.is_behind(connection, record.id)

    def have_the_last_word(self, matter: str) -> None:
        """A mail that was held, or read late, must not undo what a later one has done."""
        latest = self.record.settled.get(matter)
        if latest and self.asked < latest <= self.transaction.now:
            raise Declined(
                "A later mail has settled this, so it was not done. Send it again if you still "
                "want it."
            )
        self.record.settled[matter] = self.asked

    def send(self, address: str, subject: str, text: str, priority: int = outbox.NEWS) -> None:
        if address:
            self.transaction.write(address, Content(f"[{self.name}] {subject}", text), priority)

    def tell(self, people: Iterable[str], notice: Notice) -> None:
        for address in people:
            self.send(address, notice.subject, wrap(notice.text) + "\n")


def addresses_in(text: str) -> list[str]:
    return [*dict.fromkeys(found.strip("'").lower() for found in _ADDRESS.findall(text))]


def glance(transaction: Transaction, name: str, reader: Collection[str] | None = None) -> League:
    """Only to be looked at. With a `reader`, an unlisted league that is not theirs is not found."""
    league_id = leagues.named(transaction.connection, name)
    record = leagues.load(transaction.connection, league_id) if league_id else None
    if not record or not (reader is None or record.is_known_to(reader)):
        raise Declined(f'There is no league called "{name}".')
    return League(transaction, record)


@contextmanager
def changing(
    transaction: Transaction, league_id: int, asked: datetime | None = None
) -> Iterator[League]:
    """The league, locked until the transaction ends. If anything is raised, nothing of it is kept.

    Any game that exists already is to be locked first.
    """
    written = len(transaction.written)
    league = League(transaction, leagues.load(transaction.connection, league_id, lock=True), asked)
    try:
        yield league
    except Declined:
        del transaction.written[written:]
        raise
    leagues.save(transaction.connection, league.record)
