"""Enough about every game to tell, cheaply, whether its pages are out of date."""

from collections import defaultdict
from datetime import datetime
from functools import lru_cache

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, func, select

from albion.store.press_and_log import UNSENT
from albion.store.records import Seat
from albion.store.settings import Settings
from albion.store.tables import games, leagues, names, press, seats

# A release is secret until its phase is run, and that changes the game's phase.
_PRESS = (
    select(press.c.game_id, func.count())
    .where(press.c.kind != "release", press.c.phase != UNSENT)
    .group_by(press.c.game_id)
)
_NAMES = select(names.c.game_id, names.c.written)
_WITHOUT_A_PERSON = select(seats.c.game_id, seats.c.details).where(seats.c.address.is_(None))
_GAMES = select(
    games.c.id, games.c.name, games.c.settings, games.c.progress, games.c.state, games.c.phase_id
).where(games.c.phase_id.is_not(None))


class _Timing(Struct):
    deadline: datetime | None = None


class _Progress(Struct):
    """The public part of it."""

    timing: _Timing = msgspec.field(default_factory=_Timing)


class Marks(Struct, frozen=True):
    id: int
    name: str
    listed: bool
    public: tuple[object, ...]  # No order that is sent changes these.


def marks(connection: Connection) -> list[Marks]:
    articles = {row[0]: row[1] for row in connection.execute(_PRESS)}
    named: defaultdict[int, set[str]] = defaultdict(set)  # Its aliases, and the computer's powers.
    for game_id, name in connection.execute(_NAMES):
        named[game_id].add(name)
    for game_id, details in connection.execute(_WITHOUT_A_PERSON):
        named[game_id].update(_computer_s_power(details))
    return [
        Marks(
            game_id,
            name,
            _is_listed(settings),
            (settings, _deadline(progress), *rest, articles.get(game_id), *sorted(named[game_id])),
        )
        for game_id, name, settings, progress, *rest in connection.execute(_GAMES)
    ]


def league_mark(connection: Connection) -> int:
    """Differs once any league has changed. It is only good within one process."""
    return hash(tuple(connection.scalars(select(leagues.c.details).order_by(leagues.c.id))))


def _deadline(progress: str) -> str:
    return str(msgspec.json.decode(progress, type=_Progress).timing.deadline)


@lru_cache(maxsize=256)
def _computer_s_power(details: str) -> tuple[str, ...]:
    seat = msgspec.json.decode(details, type=Seat)
    return (seat.power,) if seat.computer and not seat.unit else ()


@lru_cache(maxsize=256)
def _is_listed(settings: str) -> bool:
    return msgspec.json.decode(settings, type=Settings).listed
