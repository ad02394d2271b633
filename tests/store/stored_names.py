"""Every name that stored JSON holds, worked out from the types that the store decodes."""

from msgspec import inspect

from albion.rules.orders.submission import Entry, Submission
from albion.rules.play.outcome import Outcome
from albion.rules.position import Position
from albion.rules.variant import Definition
from albion.store.club.league_records import LeagueRecord
from albion.store.mail.conversations import Conversation
from albion.store.mail.inbox import Held
from albion.store.mail.outbox import Content, Picture
from albion.store.records import Progress, Seat
from albion.store.settings import Settings

# What each column holds. Only a tag is a class's name; the rest is named by the way to it.
COLUMNS = {
    "variants.definition": Definition,
    "games.settings": Settings,
    "games.progress": Progress,
    "seats.details": Seat,
    "phases.position": Position,
    "phases.used": dict[str, Submission],
    "phases.outcome": Outcome,
    "submissions.entries": tuple[Entry, ...],
    "pictures.subject": Picture,
    "outbox.content": Content,
    "inbox.held": Held,
    "conversations.details": Conversation,
    "leagues.details": LeagueRecord,
}


def stored_names():
    """Lines such as "seats.details.holder.key", "<Move>.to" and "games.settings.missed = wait"."""
    found = set()
    for column, kind in COLUMNS.items():
        _walk(inspect.type_info(kind), column, found, set())
    return found


def _walk(kind, path, found, tags):
    if isinstance(kind, inspect.StructType):
        if kind.tag:
            found.add(f"{path} may be <{kind.tag}>")
            if kind.cls in tags:
                return
            path, tags = f"<{kind.tag}>", tags | {kind.cls}
        for field in kind.fields:
            found.add(f"{path}.{field.encode_name}")
            _walk(field.type, f"{path}.{field.encode_name}", found, tags)
    elif isinstance(kind, inspect.LiteralType):
        found.update(f"{path} = {value!r}" for value in kind.values)
    else:
        inner = [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        inner += [
            getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)
        ]
        for one in inner:
            _walk(one, path, found, tags)


if __name__ == "__main__":
    print(*sorted(stored_names()), sep="\n")
