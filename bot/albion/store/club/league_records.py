"""A league, as stored. The judge changes these, and `leagues.save` writes them."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal

from msgspec import Struct

from albion.rules.units import Power
from albion.same_address import plain_address

# Someone who has left may join again. Someone whom a director has removed may not.
Part = Literal["player", "standby", "left", "removed"]


class Entrant(Struct, omit_defaults=True):
    number: int  # From 1, in the order of joining. Everything else names a person by this.
    address: str  # Empty once erased.
    part: Part
    name: str = ""
    earlier: tuple[str, ...] = ()  # Addresses from which they have moved.
    unasked: bool = False  # Only a director's word says that they wish to play.

    def has_any_of(self, addresses: Collection[str]) -> bool:
        """`addresses` are spelt plainly."""
        return any(plain_address(one) in addresses for one in (self.address, *self.earlier) if one)


class Place(Struct, omit_defaults=True):
    power: Power
    title: str  # The power's name.
    entrant: int  # Who was drawn for it. 0 is the computer.
    score: float = 0  # The power's, once the board has ended.
    forfeit: bool = False  # They did not keep the seat, so its score is not theirs.


class Board(Struct, omit_defaults=True):
    game_id: int
    name: str
    places: list[Place]
    verdict: str = ""  # How it ended. Empty while it is played.


class Correction(Struct, frozen=True):
    points: float
    reason: str


class Round(Struct, omit_defaults=True):
    boards: list[Board]
    byes: tuple[int, ...] = ()
    corrections: dict[int, Correction] = {}  # By entrant.


class Terms(Struct, frozen=True):
    """All are written out, so no new default changes a league."""

    rounds: int = 3
    scoring: str = "sum-of-squares"
    variant: str = "standard"
    spare: Literal["computer", "bye"] = "computer"
    bye: float | None = None  # None is the round's average.
    entry: Literal["open", "closed"] = "open"
    auto: bool = False
    unmask: bool = False
    boards: tuple[tuple[str, str], ...] = ()  # The games' settings, as they were typed.
    # What those come to.
    anonymous: bool = False
    listed: bool = True


class LeagueRecord(Struct, omit_defaults=True):
    name: str
    seed: str  # The secret from which its draws follow.
    terms: Terms
    directors: list[str]
    entrants: list[Entrant] = []
    apart: list[tuple[int, ...]] = []
    rounds: list[Round] = []
    called: bool = False  # The next round is to be started.
    news: str = ""  # Why everybody is to be sent the standings.
    new_standbys: tuple[int, ...] = ()  # They have yet to be offered the seats that are vacant.
    unmasked: bool = False
    settled: dict[str, datetime] = {}  # When the latest command on each matter arrived.
    id: int = 0

    def entrant(self, number: int) -> Entrant:
        return self.entrants[number - 1]

    def entrant_with(self, addresses: Collection[str]) -> Entrant | None:
        return next((one for one in self.entrants if one.has_any_of(addresses)), None)

    def is_directed_by(self, addresses: Collection[str]) -> bool:
        return any(plain_address(one) in addresses for one in self.directors)

    def is_known_to(self, addresses: Collection[str]) -> bool:
        inside = self.is_directed_by(addresses) or self.entrant_with(addresses)
        return self.terms.listed or bool(inside)

    def numbers(self, part: Part) -> list[int]:
        return [one.number for one in self.entrants if one.part == part]

    @property
    def boards(self) -> list[Board]:
        return [board for one in self.rounds for board in one.boards]

    @property
    def running(self) -> list[Board]:
        return [board for board in self.boards if not board.verdict]

    @property
    def rounds_left(self) -> int:
        return self.terms.rounds - len(self.rounds)

    @property
    def over(self) -> bool:
        return not self.rounds_left and not self.running

    @property
    def is_due(self) -> bool:
        return bool(self.called or self.news or self.new_standbys)

    def kept_from(self, addresses: Collection[str]) -> set[int]:
        """These people, and all who must not meet one of them."""
        there = {one.number for one in self.entrants if one.has_any_of(addresses)}
        return there.union(*(group for group in self.apart if not there.isdisjoint(group)))

    def standbys_for(self, addresses: Collection[str]) -> list[Entrant]:
        """Those who may take a seat on a board at which these people sit or have sat."""
        barred = self.kept_from(addresses)
        return [self.entrant(n) for n in self.numbers("standby") if n not in barred]
