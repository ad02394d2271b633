"""How reliable a person has been, and whether that is enough for a game."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection

from albion.reports.letters import people as wording
from albion.reports.letters.people import Record
from albion.store.club import attendance, people
from albion.store.club.attendance import Tally
from albion.store.club.people import Person
from albion.store.settings import Settings

MISSES_TO_AN_ABANDONMENT = 5


def added_up(tallies: Iterable[Tally]) -> Record:
    marks, abandoned = Counter[str](), set[int]()
    for one in tallies:
        if one.mark == "abandoned":
            abandoned.add(one.game_id)
        else:
            marks[one.mark] += one.times
    on_time, late, missed = marks["on time"], marks["late"], marks["missed"]
    owed = on_time + late + missed + MISSES_TO_AN_ABANDONMENT * len(abandoned)
    percent = (100 * on_time + 50 * late) // owed if owed else None
    neither = marks["excused"] + marks["unanswered"]
    return Record(on_time, late, missed, neither, len(abandoned), percent)


def record_of(connection: Connection, address: str) -> Record:
    """It tells of anonymous and running games, so is for that person and the operator alone."""
    return added_up(attendance.tallies(connection, of=people.everybody(connection).at(address)))


def everybodys_records(connection: Connection) -> dict[Person, Record]:
    at, theirs = people.everybody(connection).at, dict[Person, list[Tally]]()
    for one in attendance.tallies(connection):
        if one.address:
            theirs.setdefault(at(one.address), []).append(one)
    return {person: added_up(tallies) for person, tallies in theirs.items()}


def shortfall(connection: Connection, settings: Settings, address: str) -> str:
    """Why this person may not join, if they may not. Someone with no record is trusted."""
    if not settings.min_reliability and not settings.min_moves:
        return ""
    record = record_of(connection, address)
    if record.reliability is not None and record.reliability < settings.min_reliability:
        return wording.too_unreliable(settings.min_reliability, record.reliability)
    if (played := record.on_time + record.late) < settings.min_moves:
        return wording.too_new(settings.min_moves, played)
    return ""
