"""Who a mail is from, and what its lines have done so far."""

from collections.abc import Callable
from datetime import datetime
from enum import IntEnum
from typing import Literal

from msgspec import Struct

from albion.judge.commands.orders import OrderReport
from albion.judge.game.errors import Declined, NeedsConfirming
from albion.judge.game.game import Game
from albion.judge.game.seats.seating import GameSeat
from albion.judge.game.transaction import Transaction
from albion.reading.commands.answers import Word
from albion.reading.commands.requests import Request
from albion.store.mail.conversations import Conversation
from albion.store.mail.outbox import Picture
from albion.store.records import Holder, Seat, Sent

_A_LINE_FAILED = "It was not done, since a line above it failed."


class Proof(IntEnum):
    NONE = 0
    KEY = 1
    STRONG = 2  # A password, a DMARC pass, a confirmation, or the operator's own shell.


class Thread(Struct, frozen=True):
    """The conversation to which a mail was sent."""

    tag: str
    conversation: Conversation | None  # None if nobody can tell which it is.
    to_group: bool = False
    to_judge_too: bool = False  # It went to the seat's own address as well.
    under_a_question: bool = False  # It replies to the judge's question, and does not answer it.


class Sender(Struct, frozen=True):
    """What the judge has made sure of before it acts."""

    address: str  # As registered, if it holds a seat.
    addresses: frozenset[str]  # All that it may write for, spelt plainly.
    arrived: datetime
    proof: Proof
    game: Game | None = None
    seat: Seat | None = None
    choices: tuple[GameSeat, ...] = ()  # Its seats, if it has several and has not said which.
    names: frozenset[str] = frozenset()  # What would give its writer away in grey press.
    secrets: frozenset[str] = frozenset()  # The passwords in the mail.
    thread: Thread | None = None
    # When the judge's mail which it answers was written, and in which phase.
    answers_mail_of: datetime | None = None
    phase_seen: int | None = None
    # The phase that was open when it arrived has been run: before it was read, or confirmed.
    overtaken: Literal["", "unread", "unconfirmed"] = ""
    says: Word | None = None  # What its writer answered, when asked about these very lines.


class Receipt(Struct):
    problems: list[str] = []
    answers: list[str] = []  # Laid out already.
    reports: list[OrderReport] = []
    remarks: list[str] = []  # Talk that gave no order.
    tips: list[str] = []
    asks_again: bool = False  # The mail may have been meant to answer the last receipt.
    closing: str = ""
    picture: Picture | None = None
    as_html: Callable[[str], str | None] | None = None  # Sets the whole reply, given its text.
    asked: list[Request | None] = []  # The enquiries answered. None: something was done between.
    held: dict[int, NeedsConfirming | None] = {}  # By section. None: it waits for one above it.


class Dictation(Struct, frozen=True):
    """Whose orders the next lines are."""

    seat: Seat
    given: datetime
    speaking: bool = False  # A GM has BECOME the seat, so its commands are the seat's too.


class Corrections(Struct):
    reason: str = ""  # The GM's, for everybody to read.
    changes: list[str] = []
    uncorrected: list[Sent] | None = None  # What stood before the first of them,
    phase: int = 0  # and the id of the phase that the last one opened.


class Context:
    def __init__(self, transaction: Transaction, sender: Sender) -> None:
        self.transaction = transaction
        self.sender = sender
        self.receipt = Receipt()
        self.corrections = Corrections()
        # Derailed: a line that later commands depend on has failed. Finished: no more is read.
        self.progress: Literal["begun", "seat named", "derailed", "finished"] = "begun"
        self.why_derailed = _A_LINE_FAILED
        self.first_written = len(transaction.written)  # The mails from here on are its doing.
        self.carried_over = ""  # The end of a command's line, which belongs with the orders.
        self.entered: list[Game] = []  # Each in which it has had a seat.
        self.take_seat(sender.game, sender.seat)

    def take_seat(self, game: Game | None, seat: Seat | None) -> None:
        self.game, self.seat, self._holder = game, seat, seat.holder if seat else None
        if game and seat and game not in self.entered:
            self.entered.append(game)
        plays = seat and seat.role == "player"
        self.dictation = Dictation(seat, self.sender.arrived) if seat and plays else None

    @property
    def is_gm(self) -> bool:
        return bool(self.seat and self.seat.role == "gm")

    @property
    def own_seat(self) -> Seat:
        assert self.seat, "the command is allowed to seats only"
        return self.seat

    @property
    def seated(self) -> bool:
        """False once the sender has left the seat, which may at once be somebody else's."""
        in_game = self.game and any(seat is self.seat for seat in self.game.seats)
        return bool(in_game and self.seat and self._holder and self.seat.holder is self._holder)

    @property
    def holder(self) -> Holder:
        if not self.seated or not self._holder:
            raise Declined("You no longer hold a seat in this game.")
        return self._holder

    @property
    def speaks_for(self) -> Seat | None:
        return self.dictation.seat if self.dictation and self.dictation.speaking else None

    @property
    def speaker(self) -> Seat:
        """The seat on whose behalf a player's command is given."""
        return self.speaks_for or self.own_seat

    @property
    def overtaken(self) -> bool:
        return bool(self.sender.overtaken) and self.seat is self.sender.seat

    def derail(self, why: str = _A_LINE_FAILED) -> None:
        """A player's orders still go to the seat that the key picks. Nothing else goes anywhere."""
        if self.progress != "finished":
            self.progress, self.why_derailed = "derailed", why
        if self.is_gm:
            self.dictation = None

    def have_the_last_word(self, game: Game, matter: str, seat: Seat | None = None) -> None:
        """A mail that was held, or read late, must not undo what a later one has done."""
        name = f"{matter} {seat.id}" if seat else matter
        latest = game.progress.settled.get(name)
        # A time still to come means that the clock has been put back.
        if latest and self.sender.arrived < latest <= self.transaction.now:
            raise Declined(
                f"A later mail, of {game.when(latest, self.seat)}, has settled this, so it was not "
                "done. Send it again if you still want it."
            )
        game.progress.settled[name] = self.sender.arrived

    def report(self, game: Game, seat: Seat) -> OrderReport:
        """What the receipt says of a seat's orders in the open phase."""
        for report in self.receipt.reports:
            if report.seat is seat and report.phase is game.phase:
                return report
        blind = seat.address != self.sender.address and game.plays(self.sender.address)
        self.receipt.reports.append(OrderReport(game, seat, blind=blind, reader=self.seat))
        return self.receipt.reports[-1]
