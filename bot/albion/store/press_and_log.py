"""A game's press, and the log of what its GM and the judge did."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, structs
from sqlalchemy import Connection, select

from albion.store.tables import log, press

UNSENT = "unsent"  # In place of a phase, for an end-game statement that is still secret.


class Article(Struct, frozen=True):
    """Public press. Private press is kept only as the mails that carried it."""

    phase: str
    written: datetime
    kind: Literal["broadcast", "release", "statement"]
    address: str  # Of its writer, so that it can be erased. Never shown.
    author: str  # As readers see it: empty if it is grey.
    dateline: str
    text: str


_ARTICLES = select(*(press.c[name] for name in Article.__struct_fields__)).order_by(press.c.id)


def add_article(connection: Connection, game_id: int, article: Article) -> None:
    connection.execute(press.insert(), {"game_id": game_id, **structs.asdict(article)})


def articles(connection: Connection, game_id: int, phase: str | None = None) -> list[Article]:
    query = _ARTICLES.where(press.c.game_id == game_id)
    if phase:
        query = query.where(press.c.phase == phase)
    return [Article(*row) for row in connection.execute(query)]


def drop_draft(connection: Connection, game_id: int, author: str, address: str = "") -> bool:
    draft = [press.c.game_id == game_id, press.c.phase == UNSENT, press.c.author == author]
    if address:
        draft.append(press.c.address == address)
    return connection.execute(press.delete().where(*draft)).rowcount > 0


def publish_drafts(connection: Connection, game_id: int, phase: str) -> None:
    drafts = press.c.game_id == game_id, press.c.phase == UNSENT
    connection.execute(press.update().where(*drafts).values(phase=phase))


def add_to_log(connection: Connection, game_id: int, at: datetime, text: str) -> None:
    connection.execute(log.insert(), {"game_id": game_id, "at": at, "text": text})


def read_log(connection: Connection, game_id: int) -> list[tuple[datetime, str]]:
    query = select(log.c.at, log.c.text).where(log.c.game_id == game_id).order_by(log.c.id)
    return [(at, text) for at, text in connection.execute(query)]
