"""How the finished games ended, without their history."""

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from albion.rules.position import Ending
from albion.rules.units import Power
from albion.store.tables import games, phases


class Finished(Struct, frozen=True):
    id: int
    anonymous: bool
    ending: Ending | None
    centres: list[Power]  # The owner of each.


class _Parts(Struct):
    """The little that is wanted of a game's settings, its progress and its last position."""

    anonymous: bool = False
    ending: Ending | None = None
    centres: dict[str, Power] = {}


def finished_games(connection: Connection) -> list[Finished]:
    """In the order in which their last phases opened."""
    query = (
        select(games.c.id, games.c.settings, games.c.progress, phases.c.position)
        .join_from(games, phases, games.c.phase_id == phases.c.id)
        .where(games.c.state == "finished")
        .order_by(phases.c.id)
    )
    found, decode = [], msgspec.json.Decoder(_Parts).decode
    for game_id, *stored in connection.execute(query):
        settings, progress, last = map(decode, stored)
        ending = progress.ending or last.ending
        found.append(Finished(game_id, settings.anonymous, ending, [*last.centres.values()]))
    return found
