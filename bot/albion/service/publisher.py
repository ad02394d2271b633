"""Keeping the archive up to date. It takes no game's lock, and its failures stop no game."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

import msgspec

from albion.judge.game.game import Game
from albion.judge.game.history import chronicle, post_of
from albion.judge.game.installation import Installation
from albion.judge.game.transaction import looking
from albion.judge.leagues.standings import listed_standings
from albion.reports.archive.chronicle import Chronicle
from albion.reports.archive.pads import write_pads
from albion.reports.archive.shelf import LIST, locked
from albion.reports.archive.site import folder_name, withdraw, write_site
from albion.reports.league.standings import Standings
from albion.reports.pad.post import FOLDER as PADS
from albion.store.mail.outbox import Dispatch
from albion.store.upkeep import published

log = logging.getLogger(__name__)

STAMPS = ".albion-kept.json"
REST_SECONDS = 60  # After a failure.
_STALE = "stale"
_LEAGUE = "league "  # Starts the name of a league's stamp. No folder's name has a space.


class Publisher:
    """For any number of threads and processes."""

    def __init__(self, folder: Path, installation: Installation) -> None:
        self.folder, self.installation = folder, installation
        self._release = version("albion-judge")
        self._padded: dict[int, int] = {}  # By game: the phase whose pad was last written.
        self._rests: dict[int | None, datetime] = {}  # By game, or None for the whole site.
        self._leagues_seen: int | None = None

    def before_sending(self, dispatch: Dispatch) -> None:
        """A link must not arrive before its pad."""
        url, game_id = self.installation.archive_url, dispatch.game_id
        if not (url and game_id and url in dispatch.content.text) or self._is_resting(game_id):
            return
        if self._padded.get(game_id) != dispatch.phase_id:
            with self._trying(game_id):
                self._write_pads(game_id)

    def catch_up(self, *, afresh: bool = False) -> None:
        """Publish each game in which something public has happened, or `afresh`, every game."""
        with self._trying(None):
            if afresh:
                with locked(self.folder):
                    self._save(dict.fromkeys(_read_stamps(self.folder), _STALE))
            with self.installation.database.reading() as connection:
                leagues = published.league_mark(connection)
            if not self._is_resting(None) and (self._changed() or self._leagues_differ(leagues)):
                with locked(self.folder):
                    self._publish(self._changed())
                self._leagues_seen = leagues

    def _changed(self) -> dict[int, tuple[str, str]]:
        """By game, its folder and its new stamp. An unlisted game's stamp is empty."""
        with self.installation.database.reading() as connection:
            rows = published.marks(connection)
        kept, changed = _read_stamps(self.folder), {}
        for row in rows:
            name = folder_name(row.name)
            if row.listed:
                stamp = self._stamp(row.public)
                differs = stamp != kept.get(name) or not (self.folder / name).is_dir()
            else:  # A pad may have been written for a mail, ahead of the stamp.
                stamp, differs = "", name in kept or (self.folder / name / PADS / LIST).exists()
            if differs and not self._is_resting(row.id):
                changed[row.id] = name, stamp
        return changed

    def _leagues_differ(self, mark: int) -> bool:
        if mark == self._leagues_seen:
            return False
        kept = {k: v for k, v in _read_stamps(self.folder).items() if k.startswith(_LEAGUE)}
        if kept == self._leagues()[1]:
            self._leagues_seen = mark
        return mark != self._leagues_seen

    def _leagues(self) -> tuple[list[Standings], dict[str, str]]:
        """What strangers may see of them, and their stamps."""
        with looking(self.installation) as transaction:
            seen = listed_standings(transaction)
        return seen, {_LEAGUE + folder_name(one.league): self._stamp(one) for one in seen}

    def _stamp(self, public: object) -> str:
        """The stamps lie in the public folder, so nothing secret goes into one."""
        judge = self.installation.address, self.installation.plus_addressing, self._release
        return hashlib.sha256(repr((public, judge)).encode()).hexdigest()

    def _publish(self, waiting: dict[int, tuple[str, str]]) -> None:
        stamps, in_hand = _read_stamps(self.folder), list[int]()
        leagues, league_stamps = self._leagues()
        for gone in [one for one in stamps if one.startswith(_LEAGUE) and one not in league_stamps]:
            withdraw(self.folder / folder_name(gone.removeprefix(_LEAGUE)))
            del stamps[gone]

        def chronicles() -> Iterator[Chronicle]:
            while waiting:
                game_id, (name, stamp) = waiting.popitem()
                in_hand.append(game_id)
                self._write_pads(game_id)
                with looking(self.installation) as transaction:
                    game = transaction.glance(game_id)
                    told = chronicle(game) if game.settings.listed else None
                if told:
                    yield told
                    stamps[name] = stamp or _STALE
                else:
                    withdraw(self.folder / name)
                    stamps.pop(name, None)
                in_hand.clear()

        while True:
            try:
                write_site(chronicles(), self.folder, leagues, pads=False)
                stamps |= league_stamps
                return
            except Exception as error:
                if not in_hand:
                    raise
                self._rest(in_hand.pop(), error)  # One bad game must not hold up the others.
            finally:
                self._save(stamps)

    def _save(self, stamps: dict[str, str]) -> None:
        draft = self.folder / f"{STAMPS}.draft"
        draft.write_bytes(msgspec.json.encode(stamps))
        draft.replace(self.folder / STAMPS)

    def _write_pads(self, game_id: int) -> None:
        game = self._glance(game_id)
        folder = self.folder / folder_name(game.name)
        if game.settings.listed:
            with locked(folder):
                game = self._glance(game_id)  # Again, so that an older pad never replaces a newer.
                own_map = self.installation.own_folder(game.variant)
                write_pads(game.name, game.variant, game.position, post_of(game), folder, own_map)
        self._padded[game_id] = game.phase.id

    def _glance(self, game_id: int) -> Game:
        with looking(self.installation) as transaction:
            return transaction.glance(game_id)

    def _is_resting(self, game_id: int | None) -> bool:
        since = self._rests.get(game_id)
        return bool(
            since and 0 <= (self.installation.clock() - since).total_seconds() < REST_SECONDS
        )

    def _rest(self, game_id: int | None, error: Exception) -> None:
        self._rests[game_id] = self.installation.clock()
        what = f"Game {game_id}" if game_id else "The archive"
        log.warning(
            "%s could not be published in %s: %s", what, self.folder, str(error).partition("\n")[0]
        )

    @contextmanager
    def _trying(self, game_id: int | None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._rest(game_id, error)


def _read_stamps(folder: Path) -> dict[str, str]:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode((folder / STAMPS).read_bytes(), type=dict[str, str])
    return {}
