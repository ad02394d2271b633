"""What a mail asks for. Names and dates stay as they were typed: the judge knows the game."""

from msgspec import Struct


class Request(Struct, frozen=True):
    """Fields follow the order of the parts in grammar/commands.lark."""


class Text(Request, frozen=True):
    """Lines that are no command, to be read as orders."""

    lines: tuple[str, ...]
    passed_over: tuple[str, ...] = ()  # Those that spell a command, in the middle of a sentence.


class Press(Request, frozen=True):
    to: str = ""  # Empty when the mail did not say, or is a reply to press.
    tone: str = ""  # "WHITE" or "GREY".
    dateline: str | None = None  # Not None for a release, which waits for the report.
    lines: tuple[str, ...] = ()
    closed: bool = False
    reply: bool = False
    unsure: bool = False  # Its heading is in the subject or in a sentence, so may be none.
    to_group: bool = False  # A reply to all.
    aside: bool = False  # In a reply, but before or after other press, so perhaps for the judge.


class WhatIf(Request, frozen=True):
    lines: tuple[str, ...] = ()


class Odds(Request, frozen=True):
    words: str = ""
    lines: tuple[str, ...] = ()
    closed: bool = False


class Options(Request, frozen=True):
    words: str = ""


class SignOn(Request, frozen=True):
    name: str
    rest: str


class InGame(Request, frozen=True):
    name: str
    seat: str = ""


class Password(Request, frozen=True):
    password: str


class Confirm(Request, frozen=True):
    token: str = ""


class Help(Request, frozen=True):
    topic: str = ""


class Get(Request, frozen=True):
    name: str


class Rules(Request, frozen=True):
    name: str = ""


class ListGames(Request, frozen=True):
    name: str = ""


class Summary(Request, frozen=True):
    name: str = ""


class Score(Request, frozen=True):
    words: str = ""


class History(Request, frozen=True):
    words: str = ""


class ShowMap(Request, frozen=True):
    name: str = ""


class Create(Request, frozen=True):
    name: str
    options: str = ""


class Join(Request, frozen=True):
    name: str
    preferences: str = ""
    password: str = ""


class Practice(Request, frozen=True):
    options: str = ""


class Standby(Request, frozen=True):
    name: str
    words: str = ""  # Only for a league.


class Observe(Request, frozen=True):
    name: str
    password: str = ""


class Subscribe(Request, frozen=True):
    name: str


class Unsubscribe(Request, frozen=True):
    name: str = ""


class Wait(Request, frozen=True):
    no: str = ""


class VoteDraw(Request, frozen=True):
    no: str = ""
    powers: str = ""


class VoteConcede(Request, frozen=True):
    no: str = ""
    power: str = ""


class Absent(Request, frozen=True):
    start: str
    end: str = ""


class NotAbsent(Request, frozen=True):
    when: str = ""


class Nickname(Request, frozen=True):
    name: str = ""


class Prefer(Request, frozen=True):
    powers: str


class ChangeAddress(Request, frozen=True):
    address: str = ""


class AddAddress(Request, frozen=True):
    address: str


class DropAddress(Request, frozen=True):
    address: str


class ChangePassword(Request, frozen=True):
    password: str


class OrdersFor(Request, frozen=True):
    seat: str
    time: str = ""


class Become(Request, frozen=True):
    seat: str


class Process(Request, frozen=True):
    phase: str = ""


class Extend(Request, frozen=True):
    delay: str


class SetDeadline(Request, frozen=True):
    when: str


class SetGrace(Request, frozen=True):
    when: str


class SetStart(Request, frozen=True):
    when: str


class Alias(Request, frozen=True):
    name: str


class Paid(Request, frozen=True):
    first: str
    rest: str


class StartGame(Request, frozen=True):
    computers: str = ""


class Add(Request, frozen=True):
    seat: str
    address: str


class Replace(Request, frozen=True):
    seat: str
    address: str = ""


class Eject(Request, frozen=True):
    who: str


class DropOut(Request, frozen=True):
    seat: str


class Rollback(Request, frozen=True):
    phase: str = ""
    reason: str = ""


class Reason(Request, frozen=True):
    reason: str


class CorrectAdd(Request, frozen=True):
    unit: str


class CorrectRemove(Request, frozen=True):
    unit: str


class CorrectMove(Request, frozen=True):
    unit: str
    to: str


class CorrectOwner(Request, frozen=True):
    centre: str
    power: str


class DeclareDraw(Request, frozen=True):
    powers: str = ""


class DeclareWinner(Request, frozen=True):
    power: str


class Set(Request, frozen=True):
    no: str
    name: str
    value: str = ""


class SignOff(Request, frozen=True): ...


class EndText(Request, frozen=True): ...


class Status(Request, frozen=True): ...


class MyGames(Request, frozen=True): ...


class MyRecord(Request, frozen=True): ...


class Ratings(Request, frozen=True): ...


class LeaveNext(Request, frozen=True): ...


class Present(Request, frozen=True): ...


class Ready(Request, frozen=True): ...


class VoteNo(Request, frozen=True): ...


class NewKey(Request, frozen=True): ...


class Resign(Request, frozen=True): ...


class AcceptCommand(Request, frozen=True): ...


class Preview(Request, frozen=True): ...


class Pause(Request, frozen=True): ...


class Resume(Request, frozen=True): ...


class ShowLog(Request, frozen=True): ...


class EndGame(Request, frozen=True): ...


MENDING = Rollback, CorrectAdd, CorrectRemove, CorrectMove, CorrectOwner  # These take a REASON.
NAMING_A_GAME = InGame, SignOn, Create
