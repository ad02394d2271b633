"""A game as the judge handles it: its seats, its open phase, and writing to its people."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import TYPE_CHECKING

from msgspec.structs import replace

from albion.judge.game.keys import TO_GROUP
from albion.judge.game.order_file import OrderFile
from albion.judge.game.schedule import due_at, timetable
from albion.judge.game.variant_cache import variant_of
from albion.post.message.addresses import tagged
from albion.reports.letters.notices import Notice
from albion.reports.prose import wrap
from albion.reports.times import write_time
from albion.rules.position import Position
from albion.rules.variant import Variant
from albion.rules.view.views import GM, OBSERVER, Viewer, orderable
from albion.same_address import plain_address
from albion.store import press_and_log
from albion.store.mail import outbox
from albion.store.mail.outbox import Content, Dispatch
from albion.store.records import GameRecord, PhaseRecord, Seat, State, Timing
from albion.store.settings import Notation, Settings, Timetable

if TYPE_CHECKING:
    from albion.judge.game.transaction import Transaction


class Game:
    def __init__(self, transaction: "Transaction", record: GameRecord) -> None:
        self.transaction = transaction
        self.record = record
        self.name = record.name
        self.seats = record.seats
        self.progress = record.progress
        self.variant: Variant = variant_of(transaction.connection, record.variant, record.settings)
        self._file: OrderFile | None = None

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def running(self) -> bool:
        return self.record.state in ("playing", "paused")

    @property
    def settings(self) -> Settings:
        return self.record.settings

    def change_settings(self, settings: Settings) -> None:
        self.record.settings = settings
        self.variant = variant_of(self.transaction.connection, self.record.variant, settings)

    # The open phase

    @property
    def phase(self) -> PhaseRecord:
        assert self.record.phase, "the game has not started"
        return self.record.phase

    @property
    def position(self) -> Position:
        position = self.phase.position
        return replace(position, ending=self.progress.ending) if self.progress.ending else position

    @property
    def phase_title(self) -> str:
        return self.variant.calendar.title(self.phase.position.phase)

    @property
    def file(self) -> OrderFile:
        if self._file is None or self._file.phase is not self.phase:
            self._file = OrderFile(self)
        return self._file

    @property
    def timing(self) -> Timing:
        return self.progress.timing

    @property
    def timetable(self) -> Timetable:
        phase = self.phase.position.phase
        if self.progress.with_next:
            phase = self.variant.calendar.after(phase)
        return timetable(self.settings, phase.kind)

    @property
    def closes(self) -> datetime | None:
        """When mailed orders stop counting: the end of grace. None if the game will wait."""
        if self.state != "playing" or not self.timing.deadline:
            return None
        if self.settings.missed == "wait" and not self.timing.all_in:
            return None
        return max(self.grace_ends, self.timing.all_in or self.grace_ends)

    @property
    def grace_ends(self) -> datetime:
        assert self.timing.deadline, "the game has not started"
        return self.timing.grace_ends or self.timing.deadline + self.timetable.grace

    def began_after(self, typed: datetime) -> bool:
        """Whether a time, as people write one without seconds, falls in an earlier phase."""
        began = self.phase.opened.replace(second=0, microsecond=0)
        return bool(self.progress.played) and typed < began

    def wake_at(self) -> datetime | None:
        if self.state == "finished" and (due := self.progress.statements_due):
            return max(due, self.timing.retry_at or due)
        if self.state != "playing":
            return None
        timing = self.timing
        if timing.retry_at:
            return timing.retry_at
        deadline = None if timing.overdue else timing.deadline
        times = due_at(self), timing.remind_at, timing.chase_at, timing.roll_call, deadline
        return min(filter(None, times), default=None)

    # Seats

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.role == "player"]

    @property
    def gms(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.role == "gm"]

    @property
    def people(self) -> list[Seat]:
        """The seats in which a person is playing."""
        return [s for s in self.players if s.holder and self.position.survives(s.power)]

    @property
    def hides_players(self) -> bool:
        return self.settings.anonymous and not (self.settings.unmask and self.state == "finished")

    def viewer(self, seat: Seat | None) -> Viewer:
        if seat and seat.role == "player":
            return Viewer(seat.power, seat.unit)
        # A GM who also plays must see no more than any other player.
        return GM if seat and seat.role == "gm" and not self.plays(seat.address) else OBSERVER

    def plays(self, address: str) -> bool:
        return any(seat.holder and seat.address == address for seat in self.players)

    def seats_of(self, addresses: Collection[str]) -> list[Seat]:
        """`addresses` are spelt plainly."""
        return [s for s in self.seats if s.holder and plain_address(s.address) in addresses]

    def is_known_to(self, addresses: Collection[str]) -> bool:
        return self.settings.listed or bool(self.seats_of(addresses))

    def orderable(self, seat: Seat) -> Position:
        return orderable(self.variant, self.viewer(seat), self.position)

    def title(self, seat: Seat) -> str:
        """France, France 2, GM, Observer."""
        if not seat.power:
            return "GM" if seat.role == "gm" else seat.role.title()
        name = self.variant.board.power_name(seat.power)
        return f"{name} {seat.unit}" if seat.unit else name

    def zone(self, seat: Seat | None) -> str:
        return (seat and seat.holder and seat.holder.zone) or self.settings.zone

    def notation(self, seat: Seat | None) -> Notation:
        return (seat and seat.holder and seat.holder.notation) or self.settings.notation

    def when(self, moment: datetime, seat: Seat | None) -> str:
        return write_time(moment, self.zone(seat))

    # Writing to them

    def deadline_line(self, seat: Seat | None) -> str:
        if self.state == "paused":
            return f"The game is paused in {self.phase_title}. Orders are still taken."
        if self.state != "playing" or not (deadline := self.timing.deadline):
            return "The game is over." if self.state == "finished" else "The game has not started."
        phases, calendar = self.phase_title, self.variant.calendar
        if self.progress.with_next:
            phases += f" and {calendar.title(calendar.after(self.position.phase))}"
        line = f"The deadline for {phases} is {self.when(deadline, seat)}."
        if self.settings.missed != "wait" and self.grace_ends > deadline:
            line += f" Late orders may be taken until {self.when(self.grace_ends, seat)}."
        return line

    def send(self, seat: Seat, content: Content, priority: int = outbox.NEWS) -> Dispatch:
        """Write to a seat's registered address, so that a reply bears its key and its thread."""
        assert seat.holder, "nobody holds the seat"
        installation, key = self.transaction.installation, seat.holder.key
        mark = f"{key}-{content.thread}" if content.thread else key
        if installation.plus_addressing:
            content.reply_to = tagged(installation.address, mark)
            content.cc = tagged(installation.address, mark + TO_GROUP) if content.cc_name else None
        else:
            content.reply_to = installation.address
            content.subject += f" [key {mark}]"
        if seat.role in ("observer", "subscriber"):
            content.unsubscribe = "UNSUBSCRIBE" + (
                "" if installation.plus_addressing else f" [key {key}]"
            )
        dispatch = self.transaction.write(seat.holder.address, content, priority)
        dispatch.game_id, dispatch.seat_id = self.record.id, seat.id
        dispatch.phase_id = self.record.phase.id if self.record.phase else None
        return dispatch

    def subject(self, words: str) -> str:
        return f"[{self.name}] {words}"

    def tell(self, seats: Iterable[Seat], notice: Notice) -> None:
        """Write to each of these seats that has a holder."""
        for seat in seats:
            if seat.holder:
                deadline = f"\n\n{self.deadline_line(seat)}" if notice.with_deadline else ""
                text = wrap(notice.text + deadline) + "\n"
                self.send(seat, Content(self.subject(notice.subject), text))

    def announce(self, notice: Notice, *, but: Seat | None = None) -> None:
        """Tell the players, the GMs and the observers."""
        roles = ("player", "gm", "observer")
        self.tell((seat for seat in self.seats if seat.role in roles and seat is not but), notice)

    def log(self, text: str) -> None:
        press_and_log.add_to_log(
            self.transaction.connection, self.record.id, self.transaction.now, text
        )
