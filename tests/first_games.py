"""A club's first game, started once in each process and copied for the tests that come after.

Starting a game and sending its first mails would take a third of most tests' time. A test of
the start itself, or one that patches it, calls `Club.new_game`.
"""

from copy import copy

from msgspec.structs import astuple, replace
from sqlalchemy import func, select

from albion.store.tables import judge, metadata
from tests import maps
from tests.club import Table

_TABLES = [table for table in metadata.sorted_tables if table is not judge]
_copies = {}


class _Copy:
    def __init__(self, club):
        with club.installation.database.reading() as connection:
            rows = {table: connection.execute(select(table)).mappings().all() for table in _TABLES}
        self._rows = {table: [*map(dict, found)] for table, found in rows.items() if found}
        self._files = {file.name: file.read_bytes() for file in sorted(club.collected)}
        self._mails = [*map(copy, club.sent)]
        self._people = list(club.people)
        self._maps = dict(maps.promised)

    def put_in(self, club):
        database = club.installation.database
        with database.writing() as connection:
            for table, rows in self._rows.items():
                connection.execute(table.insert(), rows)
                if not database.is_sqlite and (column := table.autoincrement_column) is not None:
                    sequence = func.pg_get_serial_sequence(table.name, column.name)
                    connection.execute(select(func.setval(sequence, func.max(column))))
        sent = club.config.home / "sent"
        for folder in (sent, sent / "tmp", sent / "new", sent / "cur"):
            folder.mkdir(mode=0o700)
        for name, raw in self._files.items():
            (file := sent / "new" / name).touch(mode=0o600)
            file.write_bytes(raw)
            club.collected.add(file)
        maps.promised.update(self._maps)
        people = [club.person(address) for address in self._people]
        club.hand_out([*map(copy, self._mails)])
        for person in people:
            person.unread()


def first_game(club, **options):
    """What `club.new_game(**options)` gives. Maps must be drawn on demand."""
    config = club.config
    if club.people or config.imap_url or (config.home / "sent").exists():
        return club.new_game(**options)
    key = repr((astuple(replace(config, home=None, database_url="")), club.now, options))
    if key in _copies:
        _copies[key].put_in(club)
        return Table(club, options.get("name", "demo"))
    game = club.new_game(**options)
    if club.collected:  # Or its mail goes to a server.
        _copies[key] = _Copy(club)
    return game
