"""Who held each seat at each move, and whether their orders came."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, Select, func, select

from albion.store.tables import attendance, outbox, phases

# Excused: no orders came, and that was nobody's fault, or nothing is known. Abandoned is no move.
# Unanswered: missed by someone who never took up the seat. It counts only within the game.
Mark = Literal["on time", "late", "missed", "unanswered", "excused", "abandoned"]
MISSES: tuple[Mark, ...] = ("missed", "unanswered")

_c = attendance.c
_ADD = attendance.insert()


class Tally(Struct, frozen=True):
    game_id: int
    seat: str
    address: str | None  # Spelt plainly. None for the computer, a vacancy, or someone erased.
    mark: Mark
    times: int


def add(
    connection: Connection,
    game_id: int,
    phase_id: int | None,
    marks: Sequence[tuple[str, str | None, Mark]],
) -> None:
    """Each is a seat, an address and a mark. They count until the phase is rolled back."""
    rows = [
        {"game_id": game_id, "phase_id": phase_id, "seat": seat, "address": address, "mark": mark}
        for seat, address, mark in marks
    ]
    if rows:
        connection.execute(_ADD, rows)


def _standing() -> Select[int, str, str | None, Mark, int]:
    group = _c.game_id, _c.seat, _c.address, _c.mark
    counts = select(*group, func.count()).group_by(*group)
    with_phases = counts.outerjoin_from(attendance, phases, _c.phase_id == phases.c.id)
    return with_phases.where(phases.c.superseded.is_(None))


def tallies(
    connection: Connection, *, game_id: int | None = None, of: Collection[str] | None = None
) -> list[Tally]:
    query = _standing() if game_id is None else _standing().where(_c.game_id == game_id)
    query = query if of is None else query.where(_c.address.in_(of))
    return [Tally(*row) for row in connection.execute(query)]


def last_move(connection: Connection, game_id: int) -> tuple[int | None, dict[str, Tally]]:
    """The latest move that stands, and each seat's mark in it."""
    moves = _standing().where(_c.game_id == game_id, _c.mark != "abandoned")
    phase_id = connection.scalar(moves.with_only_columns(func.max(_c.phase_id)).group_by(None))
    rows = connection.execute(moves.where(_c.phase_id == phase_id))
    return phase_id, {row.seat: Tally(*row) for row in rows}


def has_had_no_mail(connection: Connection, seat_id: int, address: str, phase_id: int) -> bool:
    """Whether all that the judge has written to it in this phase is still waiting to go."""
    c = outbox.c
    theirs = select(c.state).where(c.seat_id == seat_id, c.address == address)
    states = set(connection.scalars(theirs.where(c.phase_id == phase_id).distinct()))
    return bool(states) and states <= {"queued", "sending"}


def came_back(connection: Connection, game_id: int, addresses: Collection[str]) -> None:
    """They are playing the game, so have not abandoned it."""
    theirs = _c.game_id == game_id, _c.mark == "abandoned", _c.address.in_(addresses)
    connection.execute(attendance.delete().where(*theirs))


def forget(connection: Connection, addresses: Collection[str]) -> None:
    """The moves stay, as nobody's, so that no other player's share of a game grows."""
    connection.execute(attendance.update().where(_c.address.in_(addresses)).values(address=None))
