"""A folder in which some files are ours. No other file is ever changed or deleted."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

LIST = ".albion-files.json"
_PATIENCE_SECONDS = 10


class InTheWay(Exception):
    """A file that the archive did not write has a name that the archive needs."""


class Shelf:
    """Lists our files, each with a note of what it was made from."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._ours = self._read_list()
        self._kept: dict[str, str] = {}

    def claim(self, names: Iterable[str]) -> None:
        """Lists files before they are written, so that an interrupted run can be run again."""
        for name in names:
            path = self.folder / name
            if name not in self._ours and (path.exists() or path.is_symlink()):
                raise InTheWay(f"{path} was not written by albion publish, so it is left alone.")
            self._ours.setdefault(name, "")
        self.folder.mkdir(parents=True, exist_ok=True)
        # Until `tidy`, no note is vouched for: the file may be replaced before the run is cut off.
        self._write_list(dict.fromkeys(self._ours, ""))

    def names(self) -> list[str]:
        return sorted(self._ours)

    def keep(self, name: str, source: str) -> bool:
        """Keeps a file as it is, if it was made from the same source."""
        if self._ours.get(name) != source or not (self.folder / name).is_file():
            return False
        self._kept[name] = source
        return True

    def put(self, name: str, content: bytes, source: str = "") -> None:
        if name not in self._ours:
            raise ValueError(f"{name} has not been claimed")
        self._kept[name] = source
        self._write(name, content)

    def tidy(self) -> None:
        """Deletes those of our files that were neither kept nor put."""
        for name in self._ours.keys() - self._kept.keys():
            (self.folder / name).unlink(missing_ok=True)
        self._write_list(self._kept)

    def clear(self) -> None:
        """Deletes all our files, and the folder too if it holds no others."""
        for name in (*self._ours, LIST):
            (self.folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            self.folder.rmdir()

    def _write(self, name: str, content: bytes) -> None:
        path = self.folder / name
        if path.is_file() and path.read_bytes() == content:
            return  # Its date stays, so that an upload sends only what changed.
        draft = self.folder / ".albion-draft"
        draft.write_bytes(content)
        draft.replace(path)

    def _write_list(self, files: dict[str, str]) -> None:
        self._write(LIST, msgspec.json.encode(files, order="sorted"))

    def _read_list(self) -> dict[str, str]:
        path = self.folder / LIST
        try:
            files = msgspec.json.decode(path.read_bytes(), type=dict[str, str])
        except FileNotFoundError:
            return {}
        except msgspec.DecodeError as error:
            raise InTheWay(f"{path}, the list of the archive's files, is damaged.") from error
        return {name: source for name, source in files.items() if Path(name).name == name}


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Against other threads and processes, where the system can lock a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    if os.name != "posix":
        yield
        return
    import fcntl

    handle, limit = os.open(folder, os.O_RDONLY), time.monotonic() + _PATIENCE_SECONDS
    try:
        while True:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() > limit:
                    raise TimeoutError(f"another process is still writing {folder}") from None
                time.sleep(0.05)
                continue
            except OSError:
                pass  # Some network file systems lock no folder.
            break
        yield
    finally:
        os.close(handle)
