"""Enough about every game to tell, cheaply, whether its pages are out of date."""

from functools import lru_cache

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, func, select

from albion.store.press_and_log import UNSENT
from albion.store.settings import Settings
from albion.store.tables import games, leagues, press

# A release is secret until its phase is run, and that changes the game's phase.
_PRESS = (
    select(press.c.game_id, func.count())
    .where(press.c.kind != "release", press.c.phase != UNSENT)
    .group_by(press.c.game_id)
)
_GAMES = select(games.c.id, games.c.name, games.c.settings, games.c.state, games.c.phase_id).where(
    games.c.phase_id.is_not(None)
)


class Marks(Struct, frozen=True):
    id: int
    name: str
    listed: bool
    public: tuple[object, ...]  # No order that is sent changes these.


def marks(connection: Connection) -> list[Marks]:
    articles = {row[0]: row[1] for row in connection.execute(_PRESS)}
    return [
        Marks(game_id, name, _is_listed(settings), (settings, *rest, articles.get(game_id)))
        for game_id, name, settings, *rest in connection.execute(_GAMES)
    ]


def league_mark(connection: Connection) -> int:
    """Differs once any league has changed. It is only good within one process."""
    return hash(tuple(connection.scalars(select(leagues.c.details).order_by(leagues.c.id))))


@lru_cache(maxsize=256)
def _is_listed(settings: str) -> bool:
    return msgspec.json.decode(settings, type=Settings).listed
