"""What the operator has told the judge about itself, and what it works with."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from albion.rules.variant import Variant
from albion.store.database import Database


def system_clock() -> datetime:
    return datetime.now(UTC)


class PracticeLimits(Struct, frozen=True):
    who: tuple[str, ...] = ()  # Addresses, @domains or *.
    games: int = 0  # Under way at once, on the whole judge.
    games_each: int = 0


class WaitingList(Struct, frozen=True):
    gm: str = ""  # Of the games that it starts. With none, it is off.
    game: str = ""  # Their variant and settings, as after CREATE.


def _is_among(address: str, people: tuple[str, ...]) -> bool:
    domain = "@" + address.rpartition("@")[2]
    return any(one.lower() in (address, domain, "*") for one in people)


class Installation(Struct, frozen=True):
    database: Database
    address: str = "judge@localhost"
    name: str = "Albion"
    plus_addressing: bool = True  # Without it, keys travel in the subject.
    trusted_server: str = ""  # Whose Authentication-Results are believed.
    creators: tuple[str, ...] = ()  # Who may create games by mail: addresses, @domains or *.
    variants: tuple[Path, ...] = ()  # Folders of the GMs' own variants.
    mailbox: str = ""  # The name of the mailbox that must be emptied before a deadline is run.
    clock: Callable[[], datetime] = system_clock
    send_per_day: int = 0  # 0 is no limit.
    practice: PracticeLimits = PracticeLimits()
    waiting_list: WaitingList = WaitingList()
    archive_url: str = ""  # Where the archive that it keeps is read. No slash at the end.

    def may_create(self, address: str) -> bool:
        return _is_among(address, self.creators)

    def may_practise(self, address: str) -> bool:
        return _is_among(address, self.practice.who)

    def answers_to(self, recipient: str) -> bool:
        """Whether this is the judge's address, with or without a key in it."""
        local, _, domain = self.address.lower().partition("@")
        theirs, _, their_domain = recipient.lower().partition("@")
        return their_domain == domain and (theirs == local or theirs.startswith(f"{local}+"))

    def own_folder(self, variant: Variant) -> Path | None:
        """The GM's folder for this variant's board, which may hold its drawn map."""
        name = variant.definition.board or variant.name
        return next((root / name for root in self.variants if (root / name).is_dir()), None)
