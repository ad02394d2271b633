"""SQLite's file: that it stays private, stays there, and shrinks when rows go."""

import os
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Connection
from sqlalchemy.exc import OperationalError

_SHRINKS = 1  # auto_vacuum=FULL: each commit gives its freed pages back.
_ANY_WRITER = 0o222


class SqliteFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._inode: int | None = None

    @classmethod
    def of(cls, url: URL) -> "SqliteFile | None":
        plain = url.get_backend_name() == "sqlite" and "uri" not in url.query
        return (
            cls(Path(url.database))
            if plain and url.database and url.database != ":memory:"
            else None
        )

    def create(self) -> None:
        # It holds every key and order. SQLite gives its side files the same mode.
        if not self.path.exists():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)

    def is_blank(self) -> bool:
        return not self.path.exists() or not self.path.stat().st_size

    def remember(self) -> None:
        self._inode = self.path.stat().st_ino

    def is_as_remembered(self) -> bool:
        """SQLite would go on writing to a file that has been deleted, and report success."""
        try:
            found = self.path.stat()
        except FileNotFoundError:
            return False
        return found.st_ino == self._inode and found.st_size > 0

    def has_a_journal(self) -> bool:
        """Whether anything has been written since the write-ahead log was last emptied."""
        with suppress(FileNotFoundError):
            return Path(f"{self.path.resolve()}-wal").stat().st_size > 0
        return False

    def read_only_part(self) -> Path | None:
        """By its mode too, which root may ignore but the judge's own user may not."""
        sides = (self.path.with_name(self.path.name + end) for end in ("-wal", "-shm"))
        for path in (self.path, *sides, self.path.parent):
            with suppress(FileNotFoundError):
                if not path.stat().st_mode & _ANY_WRITER or not os.access(path, os.W_OK):
                    return path if path.exists() else None
        return None


def let_it_shrink(connection: Connection, most_bytes: int | None = None) -> None:
    """The file is rewritten once for this, unless it holds more than `most_bytes`."""

    def pragma(name: str) -> int:
        return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())

    in_use = (pragma("page_count") - pragma("freelist_count")) * pragma("page_size")
    if pragma("auto_vacuum") != _SHRINKS and (most_bytes is None or in_use <= most_bytes):
        with suppress(OperationalError):  # With no room for the copy, the file stays as it is.
            connection.exec_driver_sql(f"PRAGMA auto_vacuum={_SHRINKS}")
            connection.exec_driver_sql("VACUUM")
