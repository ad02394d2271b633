"""The orders on file for the open phase, and who still owes some."""

from bisect import insort
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec.structs import replace

from albion.reading.orders import read_orders
from albion.reading.results import Reading
from albion.rules.calendar import MOVEMENT
from albion.rules.orders.filing import Filed, choices, complete, file_orders, supposing
from albion.rules.orders.kinds import Disband, Exchange, Order, Retreat
from albion.rules.orders.submission import Ahead, Cancel, Entry, Submission
from albion.rules.play.ahead import suppose
from albion.rules.units import Power
from albion.rules.view import commanders
from albion.rules.view.views import orderable
from albion.store import phases
from albion.store.records import PhaseRecord, Seat, Sent

if TYPE_CHECKING:
    from albion.judge.game.game import Game

# Orders count for the first move whose report the credit does not cover, and for no later one.
UNPAID_MOVES_ALLOWED = 1

LONG_AGO = datetime(1970, 1, 26, tzinfo=UTC)  # Orders so dated are outranked by any mail.

_given = attrgetter("given")


def entries_of(submission: Submission) -> tuple[Order | Ahead, ...]:
    return (*submission.orders, *submission.ahead)


def _with_loose_orders(fold: Callable[[list[Sequence[Entry]]], Filed], mails: list[Sent]) -> Filed:
    """The firm orders, and each loose one that disturbs none of them and is not cancelled."""
    firm: list[Sequence[Entry]] = [sent.entries for sent in mails if sent.source != "loose"]
    filed = fold(firm)
    if len(firm) == len(mails):
        return filed
    loose: list[Sequence[Entry]] = [
        [entry for entry in sent.entries if sent.source == "loose" or isinstance(entry, Cancel)]
        for sent in mails
    ]
    standing, kept = filed.submission, list[Entry]()
    for entry in entries_of(fold(loose).submission):
        trial = fold([*firm, [*kept, entry]]).submission
        if {*entries_of(standing)} <= {*entries_of(trial)}:
            standing, kept = trial, [*kept, entry]
    return replace(filed, submission=standing)


class OrderFile:
    def __init__(self, game: "Game", phase: PhaseRecord | None = None) -> None:
        self.game = game
        self.phase = phase or game.phase
        self._sent: dict[str, list[Sent]] = {}  # By seat, earliest first.
        self._all_loaded = False
        self._filed: dict[str, Filed] = {}

    def sent_by(self, seat: Seat) -> list[Sent]:
        # A player's mail needs one seat's orders. Whatever asks for a second will want them all.
        if seat.name not in self._sent and not self._all_loaded:
            self._all_loaded = bool(self._sent)
            only = None if self._all_loaded else seat.name
            self._sent = {seat.name: []}
            for sent in phases.sent(self.game.transaction.connection, self.phase.id, only):
                insort(self._sent.setdefault(sent.seat, []), sent, key=_given)
        return self._sent.setdefault(seat.name, [])

    def begin_empty(self) -> None:
        self._all_loaded = True

    def add(self, sent: Sent) -> None:
        phases.add_sent(self.game.transaction.connection, self.phase.id, sent)
        self._filed.pop(sent.seat, None)
        if self._all_loaded or sent.seat in self._sent:
            insort(self._sent.setdefault(sent.seat, []), sent, key=_given)

    def withdraw(self, seat: Seat) -> None:
        """As if it had sent nothing. A CANCEL would count as a word, and outrank the computer."""
        phases.drop_sent(self.game.transaction.connection, self.phase.id, seat.name)
        self._filed.pop(seat.name, None)
        self._sent.pop(seat.name, None)

    def filed(self, seat: Seat) -> Filed:
        """What stands: for each unit the latest order by arrival, whichever was read last."""
        if seat.name not in self._filed:
            variant = self.game.variant
            position = orderable(variant, self.game.viewer(seat), self.phase.position)
            fold = partial(file_orders, variant, position, seat.power)
            self._filed[seat.name] = _with_loose_orders(fold, self.sent_by(seat))
        return self._filed[seat.name]

    def of(self, seat: Seat) -> Submission:
        return self.filed(seat).submission

    def has_sent(self, seat: Seat) -> bool:
        return seat.turn.ready or bool(self.sent_by(seat))

    def has_choices(self, seat: Seat) -> bool:
        return bool(choices(self.game.variant, self.game.orderable(seat), seat.power))

    @property
    def a_person_wrote(self) -> bool:
        return any(self.has_sent(seat) for seat in self.game.players if not seat.computer)

    @property
    def nobody_wrote(self) -> bool:
        """In a phase in which everybody has something to order. The computer does not count."""
        moving = self.phase.position.phase.kind == MOVEMENT or (
            self.game.progress.with_next
            and self.game.variant.calendar.after(self.phase.position.phase).kind == MOVEMENT
        )
        if not moving or self.a_person_wrote:
            return False
        seats = self.game.players
        left_to_people = (s for s in seats if s.holder or not (s.computer or s.gone or s.unit))
        return not any(s.computer for s in seats) or any(map(self.has_choices, left_to_people))

    def counts(self, seat: Seat) -> bool:
        """False if the holder's credit ran out too long ago."""
        unpaid = seat.holder.unpaid if seat.holder and self.game.settings.credit else ()
        return len(unpaid) <= UNPAID_MOVES_ALLOWED

    def awaited(self, seat: Seat) -> bool:
        # A power's empty seat is waited for, so that the GM can fill it. A unit's is not.
        vacant_unit = seat.unit and not seat.holder
        return not (seat.gone or seat.disorder or vacant_unit or seat.computer) and self.counts(
            seat
        )

    def owes_now(self, seat: Seat) -> bool:
        """Has something unordered in the open phase itself."""
        if not self.awaited(seat) or seat.turn.ready:
            return False
        variant, position = self.game.variant, self.game.orderable(seat)
        if not choices(variant, position, seat.power):
            return False
        return not complete(variant, position, seat.power, self.of(seat))

    def owes(self, seat: Seat) -> bool:
        if self.owes_now(seat):
            return True
        if not self.game.progress.with_next or not self.awaited(seat) or seat.turn.ready:
            return False
        variant, position = self.game.variant, self.phase.position
        retreats = [one for one in self.of(seat).orders if isinstance(one, Retreat | Disband)]
        following = suppose(variant, position, retreats)
        if following.phase != variant.calendar.after(position.phase):
            return False
        sent_ahead = any(one.kind == following.phase.kind for one in self.of(seat).ahead)
        return bool(choices(variant, following, seat.power)) and not sent_ahead

    def was_on_time(self, seat: Seat, deadline: datetime) -> bool:
        earlier = OrderFile(self.game)
        earlier.begin_empty()
        earlier._sent[seat.name] = [one for one in self.sent_by(seat) if one.given <= deadline]
        return bool(earlier._sent[seat.name]) and not (seat.disorder or earlier.owes(seat))

    def owing(self) -> list[Seat]:
        return [seat for seat in self.game.players if self.owes(seat)]

    def submissions(self) -> dict[Power, Submission]:
        """What would be adjudicated now."""
        filed: dict[Power, dict[int, Submission]] = {}
        for seat in self.game.players:
            counted = self.of(seat) if self.counts(seat) else Submission()
            filed.setdefault(seat.power, {})[seat.unit] = counted
        gone = {seat.power for seat in self.game.players if seat.gone and not seat.unit}
        return {
            power: replace(self._joined(power, seats), abandoned=power in gone)
            for power, seats in filed.items()
        }

    def _joined(self, power: Power, seats: dict[int, Submission]) -> Submission:
        if not self.game.variant.seat_per_unit:
            return seats[0]
        return commanders.join(self.phase.position, power, seats)


def read_for(game: "Game", seat: Seat, lines: Sequence[str]) -> list[Reading]:
    position = game.orderable(seat)
    if game.variant.adds_order(Exchange):
        position = supposing(game.variant, position, game.file.of(seat))
    return read_orders(lines, game.variant, position, seat.power, with_next=game.progress.with_next)
