"""Reading, locking, finding and writing leagues. A game is locked before its league."""

from collections.abc import Collection, Sequence
from datetime import datetime

import msgspec
from sqlalchemy import Connection, bindparam, case, or_, select

from albion.same_address import plain_address
from albion.store.club.league_records import Entrant, LeagueRecord
from albion.store.games import seating
from albion.store.settings import Settings
from albion.store.sql import as_json, insert_unless_there
from albion.store.tables import games, league_boards, league_people, leagues

_RECORD = msgspec.json.Decoder(LeagueRecord)

# A rollback opens a new phase, so the last phase tells one ending of a game from another.
_ENDED_IN = case((games.c.state == "finished", games.c.phase_id), else_=0)
_NOT_PUT_OFF = or_(leagues.c.retry_at.is_(None), leagues.c.retry_at <= bindparam("now"))
_UNSCORED = (
    select(league_boards.c.league_id, league_boards.c.game_id)
    .select_from(league_boards.join(games).join(leagues))
    .where(league_boards.c.scored_in != _ENDED_IN)
    .order_by(league_boards.c.game_id)
)
_DUE = select(leagues.c.id).where(leagues.c.due, _NOT_PUT_OFF)
_ANY_WORK = select(or_(_UNSCORED.where(_NOT_PUT_OFF).exists(), _DUE.exists()))


def create(connection: Connection, league: LeagueRecord) -> bool:
    """False if another has its name."""
    row = {"folded": league.name.casefold(), "details": "", "due": False}
    league.id = connection.scalar(insert_unless_there(connection, leagues), row) or 0
    if league.id:
        save(connection, league)
    return bool(league.id)


def load(connection: Connection, league_id: int, *, lock: bool = False) -> LeagueRecord:
    query = select(leagues.c.details).where(leagues.c.id == league_id)
    query = query.with_for_update(key_share=True) if lock else query
    return _RECORD.decode(connection.execute(query).scalar_one())


def save(connection: Connection, league: LeagueRecord) -> None:
    row = {"details": as_json(league), "due": league.is_due, "retry_at": None}
    connection.execute(leagues.update().where(leagues.c.id == league.id), row)
    ours, column = league_people.c.league_id == league.id, league_people.c.address
    entered = (address for one in league.entrants for address in (one.address, *one.earlier))
    people = {plain_address(address) for address in (*league.directors, *entered) if address}
    stored = set(connection.scalars(select(column).where(ours)))
    if gone := stored - people:
        connection.execute(league_people.delete().where(ours, column.in_(gone)))
    if rows := [{"address": one, "league_id": league.id} for one in people - stored]:
        connection.execute(league_people.insert(), rows)


def named(connection: Connection, name: str) -> int | None:
    query = select(leagues.c.id).where(leagues.c.folded == name.casefold())
    found: int | None = connection.scalar(query)
    return found


def newest(connection: Connection, most: int | None = None) -> Sequence[int]:
    return connection.scalars(select(leagues.c.id).order_by(leagues.c.id.desc()).limit(most)).all()


def of_person(connection: Connection, addresses: Collection[str]) -> list[int]:
    """Those that any of these directs or has entered."""
    theirs = league_people.c.address.in_([plain_address(one) for one in addresses])
    return sorted(set(connection.scalars(select(league_people.c.league_id).where(theirs))))


def of_game(connection: Connection, game_id: int) -> int | None:
    query = select(league_boards.c.league_id).where(league_boards.c.game_id == game_id)
    found: int | None = connection.scalar(query)
    return found


def with_board(connection: Connection, game_id: int) -> LeagueRecord | None:
    league_id = of_game(connection, game_id)
    return load(connection, league_id) if league_id else None


def standby_for(connection: Connection, game_id: int, seated: Collection[str]) -> Entrant | None:
    """If the game is a board: of its league's standbys who may sit there, the least busy."""
    if not (league := with_board(connection, game_id)):
        return None
    running = {board.game_id for board in league.running}
    fit = league.standbys_for([plain_address(one) for one in seated])
    return min(
        fit,
        key=lambda one: len(running.intersection(seating(connection, one.address))),
        default=None,
    )


def has_an_anonymous_board(connection: Connection, league_id: int) -> bool:
    boards = select(games.c.settings).join_from(league_boards, games).distinct()
    stored = connection.scalars(boards.where(league_boards.c.league_id == league_id))
    return any(msgspec.json.decode(one, type=Settings).anonymous for one in stored)


def add_board(connection: Connection, league_id: int, game_id: int) -> None:
    row = {"game_id": game_id, "league_id": league_id, "scored_in": 0}
    connection.execute(league_boards.insert(), row)


def take_for_scoring(connection: Connection, game_id: int, ended_in: int) -> bool:
    """False if that ending has been scored already. 0 is no ending."""
    board = league_boards.c.game_id == game_id, league_boards.c.scored_in != ended_in
    change = league_boards.update().where(*board).values(scored_in=ended_in)
    return bool(connection.execute(change).rowcount)


def any_work(connection: Connection, now: datetime) -> bool:
    return bool(connection.scalar(_ANY_WORK, {"now": now}))


def unscored(connection: Connection, now: datetime) -> list[tuple[int, int]]:
    """Each league and board that has ended, or been reopened, since it was last scored."""
    rows = connection.execute(_UNSCORED.where(_NOT_PUT_OFF), {"now": now})
    return [(league_id, game_id) for league_id, game_id in rows]


def is_behind(connection: Connection, league_id: int) -> bool:
    return connection.scalar(_UNSCORED.where(leagues.c.id == league_id)) is not None


def due(connection: Connection, now: datetime) -> Sequence[int]:
    return connection.scalars(_DUE, {"now": now}).all()


def put_off(connection: Connection, league_id: int, until: datetime) -> None:
    connection.execute(leagues.update().where(leagues.c.id == league_id).values(retry_at=until))
