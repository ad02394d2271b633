"""A game and its seats, as stored. The judge changes these, and `games.save` writes them."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from albion.rules.orders.submission import Entry, Submission
from albion.rules.play.outcome import Outcome
from albion.rules.position import Ending, Position
from albion.rules.units import Power
from albion.store.settings import Notation, Settings

# A standby waits for a power: before the start, or until a seat falls vacant.
Role = Literal["player", "gm", "standby", "observer", "subscriber"]
State = Literal["forming", "playing", "paused", "finished"]
# Loose: stated among other talk. Stand-in: the computer's, for a person who sent none.
Source = Literal["player", "gm", "ahead", "loose", "computer", "stand-in"]
Matter = Literal["draw", "concession", "pause", "resume"]  # What a vote may be for.


class Holder(Struct, omit_defaults=True):
    """The person in a seat."""

    address: str
    key: str
    since: datetime
    password: str = ""  # Hashed.
    zone: str = ""
    notation: Notation | None = None
    preferences: tuple[tuple[Power, ...], ...] = ()  # Best first; those in one group tie.
    absences: tuple[tuple[datetime, datetime], ...] = ()
    separate_retreats: bool = False
    moves: int = 0
    credit: int = 0
    unpaid: tuple[str, ...] = ()  # The moves whose reports the credit did not cover.
    offered: bool = False  # Has been offered the vacant Supreme Command.
    hour_began: datetime | None = None
    mails_this_hour: int = 0
    day_began: datetime | None = None
    mails_that_day: int = 0
    press_day_began: datetime | None = None
    press_that_day: int = 0
    unasked: bool = False  # A GM entered them, by a word that they may never have given.
    all_receipts: bool = False  # Even for a plain reply to press.
    told_of_computer: bool = False  # That it does not negotiate.


class Offer(Struct, frozen=True):
    """What a receipt asked about: one order, which YES files, or several to choose among."""

    seat: str  # Whose order it would be.
    options: tuple[Entry, ...]
    made: datetime


class SeatIntent(Struct, omit_defaults=True):
    """What a seat has said about the open phase, besides orders."""

    wait: bool = False
    ready: bool = False  # Has no more to send, although some units have no order.
    unsure: bool = False  # Last wrote in an earlier phase's thread.
    draw: tuple[Power, ...] | None = None
    concede: Power = ""
    clock: Literal["", "pause", "resume"] = ""  # Its vote.
    offers: tuple[Offer, ...] = ()  # Those of its last receipt.


class Seat(Struct, omit_defaults=True):
    role: Role
    holder: Holder | None = None
    power: Power = ""
    unit: int = 0  # The number of the one unit that it commands, if it is such a seat.
    gone: bool = False  # The GM has declared its player gone.
    disorder: bool = False  # Missed a deadline, and is not waited for until it writes.
    turn: SeatIntent = field(default_factory=SeatIntent)
    id: int = 0
    computer: bool = False  # The computer plays it. It then has no holder, so is never mailed.

    @property
    def name(self) -> str:
        """FRANCE, FRANCE 2, GM."""
        return f"{self.power} {self.unit}" if self.unit else self.power or self.role.upper()

    @property
    def address(self) -> str:
        return self.holder.address if self.holder else ""

    @property
    def vacant(self) -> bool:
        return not self.holder and not self.computer


class Timing(Struct, omit_defaults=True):
    """The open phase's clock."""

    deadline: datetime | None = None
    remind_at: datetime | None = None
    chase_at: datetime | None = None  # When to ask again about orders that wait to be confirmed.
    all_in: datetime | None = None  # Since when no orders have been owing.
    not_before: datetime | None = None  # No early run before this.
    grace_ends: datetime | None = None  # Set by the GM, for this phase only.
    called: datetime | None = None  # It is run once earlier mail and the computer's orders are in.
    paused: datetime | None = None
    voted_pause: datetime | None = None  # The same as `paused`, if the players chose this pause.
    overdue: bool = False  # The late have been told.
    held: bool = False  # The GM has been told that the deadline is being held.
    retry_at: datetime | None = None  # Adjudication failed, and is tried again then.
    unwatched: datetime | None = None  # The listener came back then, to find something overdue.
    roll_call: datetime | None = None  # Those who have not written by then are replaced.
    on_the_roll: tuple[str, ...] = ()  # The keys of those who have been called.
    called_again: bool = False  # The judge was down when the roll call first closed.


class Proposal(Struct, frozen=True):
    kind: Matter
    powers: tuple[Power, ...]  # None for a draw of all survivors.
    seat: int  # The proposer's id. Never shown.
    made: datetime


class Stint(Struct, frozen=True, omit_defaults=True):
    """One person's time in a seat, from the title of one phase to that of another."""

    power: Power
    unit: int
    who: str
    began: str = ""
    ended: str = ""
    masked: bool = False  # It ended while the game was anonymous, and the GM has since lifted that.


class Progress(Struct, omit_defaults=True):
    timing: Timing = field(default_factory=Timing)
    with_next: bool = False  # The open retreats are sent with the next phase's orders.
    played: int = 0
    ending: Ending | None = None  # By a vote or the GM's word; a win is in the position.
    proposals: tuple[Proposal, ...] = ()
    statements_due: datetime | None = None  # While end-game statements are being collected.
    stints: tuple[Stint, ...] = ()
    served: dict[str, Power] = {}  # Who has known a power's secrets, by address.
    ejected: tuple[str, ...] = ()
    rolled_back: bool = False
    undone_to: int = 0  # How many phases had been played before the last rollback,
    why_undone: str = ""  # and the GM's reason for it.
    settled: dict[str, datetime] = {}  # When the latest command on each matter arrived.
    seed: str = ""  # The secret from which the computer's choices follow.
    unheard: int = 0  # How many moves have been played by the computer since a person ordered.
    from_the_list: bool = False  # The judge's waiting list started it.
    alone: bool = False  # The GM knows that no person is playing.


class PhaseRecord(Struct, frozen=True):
    id: int
    position: Position
    opened: datetime
    played: datetime | None = None
    used: dict[Power, Submission] | None = None
    outcome: Outcome | None = None


class Sent(Struct, frozen=True):
    """The orders in one mail or telephone call, for one seat."""

    seat: str
    given: datetime
    source: Source
    entries: tuple[Entry, ...]


class GameRecord(Struct):
    id: int
    name: str
    variant: str  # The digest of its copy of the variant.
    state: State
    settings: Settings
    progress: Progress
    phase: PhaseRecord | None = None  # None until it starts.
    wake_at: datetime | None = None
    practice: bool = False
    seats: list[Seat] = []
    # What the rows held when they were read, so that only changes are written.
    stored: dict[str, object] = {}
    stored_seats: dict[int, str] = {}
