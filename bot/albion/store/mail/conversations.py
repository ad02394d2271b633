"""Who is in each conversation. Each piece of press has one, to which replies are addressed."""

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from albion.store.sql import as_json
from albion.store.tables import conversations


class Conversation(Struct, frozen=True, omit_defaults=True):
    """Seats are named by their ids."""

    game_id: int
    writer: int  # To whom a plain reply goes.
    members: tuple[int, ...]  # The writer and the readers.
    names: tuple[str, ...] = ()  # The group, as its readers are told it. None if there is no group.
    grey: bool = False
    masked: tuple[int, ...] = ()  # Those whose names have been hidden, and must stay so.
    everyone: bool = False


def add(connection: Connection, tag: str, conversation: Conversation) -> None:
    connection.execute(conversations.insert(), {"tag": tag, "details": as_json(conversation)})


def tagged(connection: Connection, tag: str) -> Conversation | None:
    stored = connection.scalar(select(conversations.c.details).where(conversations.c.tag == tag))
    return msgspec.json.decode(stored, type=Conversation) if stored else None
