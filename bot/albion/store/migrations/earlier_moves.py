"""For 0003: who played the moves that earlier releases stored.

They kept no deadlines, so no move is marked on time or missed. They kept only a seat's last holder,
with a count of that person's moves.
"""

import json
from collections.abc import Iterator

from sqlalchemy import Connection, text

_SEATS = text("SELECT address, details FROM seats WHERE game_id = :game")
_MOVES = text(
    "SELECT id, position FROM phases WHERE game_id = :game AND name LIKE '%M' "
    "AND played IS NOT NULL AND superseded IS NULL ORDER BY id DESC"
)
_ADD = text(
    "INSERT INTO attendance (game_id, phase_id, seat, address, mark) "
    "VALUES (:game, :phase, :seat, :address, 'excused')"
)


def fill_attendance(connection: Connection) -> None:
    for game in connection.scalars(text("SELECT id FROM games")).all():
        if rows := list(_rows(connection, game)):
            connection.execute(_ADD, rows)


def _rows(connection: Connection, game: int) -> Iterator[dict[str, object]]:
    moves = [(n, _alive(stored)) for n, stored in connection.execute(_MOVES, {"game": game})]
    for address, details in connection.execute(_SEATS, {"game": game}).all():
        seat = json.loads(details)
        if seat["role"] != "player" or seat.get("unit"):
            continue
        held_for = (seat.get("holder") or {}).get("moves", 0)
        for back, phase in enumerate(n for n, alive in moves if seat["power"] in alive):
            holder = address if back < held_for else None
            yield {"game": game, "phase": phase, "seat": seat["power"], "address": holder}


def _alive(stored: str) -> set[str]:
    return set(json.loads(stored)["centres"].values())
