"""The standings, as each reader may see them, and mailing them."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from albion.judge.game.transaction import Transaction
from albion.judge.leagues.draw import COMPUTER
from albion.judge.leagues.league import League
from albion.reports.league.standings import (
    BoardSheet,
    Result,
    Row,
    Standings,
    boards_text,
    standings_text,
)
from albion.reports.prose import wrap
from albion.same_address import plain_address
from albion.store.club import leagues
from albion.store.club.league_records import Round
from albion.store.mail import outbox


class Ledger:
    """Everything, worked out once. Each reader gets it through `seen_by`."""

    def __init__(self, league: League) -> None:
        record, names = league.record, league.names()
        rounds = [_results(league, one) for one in record.rounds]
        rows = {}
        for number in {*record.numbers("player")}.union(*rounds):
            results = tuple(one.get(number, Result()) for one in rounds)
            total = round(sum(one.points or 0 for one in results), 6)
            rows[number] = Row(0, total, names[number], results)
        totals = sorted((row.total for row in rows.values()), reverse=True)
        ranked = sorted(rows, key=lambda n: (-rows[n].total, rows[n].name.casefold()))
        self._rows = {n: replace(rows[n], place=totals.index(rows[n].total) + 1) for n in ranked}
        self._record, self._sealed = record, league.sealed
        self.whole = Standings(
            league.name,
            league.state,
            record.terms.scoring,
            len(rounds),
            tuple(self._rows.values()),
            tuple(board_sheets(league)),
        )

    def seen_by(self, addresses: Collection[str] = ()) -> Standings:
        """`addresses` are the reader's, spelt plainly, if they have been proved."""
        if not self._sealed or self._record.is_directed_by(addresses):
            return self.whole
        reader = self._record.entrant_with(addresses)
        rows = [
            row if reader and number == reader.number else Row(row.place, row.total)
            for number, row in self._rows.items()
        ]
        # Where the reader stands among equals must not tell of their names.
        rows.sort(key=lambda row: (row.place, not row.name))
        boards = tuple(replace(board, seats=()) for board in self.whole.boards)
        return replace(self.whole, rows=tuple(rows), boards=boards, sealed=True)


def _results(league: League, played: Round) -> dict[int, Result]:
    results = {}
    for board in played.boards:
        for place in board.places:
            result = Result("playing", board.name, place.title)
            if board.verdict and place.forfeit:
                result = replace(result, kind="forfeit", earned=0)
            elif board.verdict:
                result = replace(result, kind="played", earned=place.score)
            results[place.entrant] = result
    results.pop(COMPUTER, None)
    scores = [place.score for board in played.boards if board.verdict for place in board.places]
    bye = league.record.terms.bye
    if bye is None and scores:
        bye = sum(scores) / len(scores)
    results |= dict.fromkeys(played.byes, Result("bye", earned=bye))
    for number, one in played.corrections.items():
        result = results.get(number, Result())
        results[number] = replace(result, corrected=one.points, reason=one.reason)
    return results


def board_sheets(league: League) -> list[BoardSheet]:
    """With every name, so for a director unless the league is open."""
    names = league.names() | {COMPUTER: "the computer"}
    return [
        BoardSheet(
            board.name,
            number,
            board.verdict,
            tuple((place.title, names[place.entrant]) for place in board.places),
        )
        for number, one in enumerate(league.record.rounds, 1)
        for board in one.boards
    ]


def everybody(league: League) -> list[int]:
    """Those who are entered, and those who have left but were seated in the latest round."""
    record = league.record
    latest = record.rounds[-1].boards if record.rounds else []
    seated = {place.entrant for board in latest for place in board.places if not place.forfeit}
    return sorted({*record.numbers("player"), *record.numbers("standby"), *seated} - {COMPUTER})


def send(league: League, entrants: Iterable[int], news: str, for_directors: str = "") -> None:
    """To these entrants, and to the directors."""
    record, ledger = league.record, Ledger(league)
    subject = "Final standings" if record.over else f"Standings, {league.state}"
    people = [record.entrant(number).address for number in entrants if number != COMPUTER]
    for address in dict.fromkeys([*record.directors, *people]):
        seen, directs = ledger.seen_by([plain_address(address)]), address in record.directors
        paragraphs = [wrap(news), wrap(for_directors * directs), standings_text(seen).rstrip()]
        if record.unmasked and not league.sealed:
            paragraphs.append(boards_text([*seen.boards]))
        text = "\n\n".join(filter(None, paragraphs)) + "\n"
        league.send(address, subject, text, outbox.NEWS if directs else outbox.BULK)


def listed_standings(transaction: Transaction) -> list[Standings]:
    """Of all the leagues that strangers may see."""
    connection = transaction.connection
    records = (leagues.load(connection, one) for one in leagues.newest(connection))
    return [Ledger(League(transaction, one)).seen_by() for one in records if one.terms.listed]
