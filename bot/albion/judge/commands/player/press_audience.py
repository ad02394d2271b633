"""Whom press is for: those that the words after PRESS TO name, or those of a conversation."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.seats import seating
from albion.reading.commands.lookalikes import GameWords
from albion.reading.orders import casts_doubt, looks_like_orders
from albion.reading.syntax.gazetteer import gazetteer
from albion.reading.syntax.names import find_power, names_places, names_power
from albion.reports.letters.press import GREY_WRITER
from albion.reports.prose import listed
from albion.rules.units import Power
from albion.store.mail.conversations import Conversation
from albion.store.records import Seat

_EVERYONE = ("all", "everyone", "everybody")
_GM, _OBSERVERS = ("gm", "master", "gamemaster"), ("observers",)
_CHAIN_OF_COMMAND = "Between powers, only Supreme Commanders write to each other."
_LONGEST_NAME = 3  # In words.

Name = tuple[Power, int]  # A power, or "gm" or "observer"; and a unit's number, or 0.


class Audience(Struct, frozen=True):
    seats: list[Seat]
    names: tuple[str, ...]  # As its readers are told them.
    powers: tuple[Power, ...] = ()  # Those that its writer knows to be among them.
    everyone: bool = False
    to_gm: bool = False
    is_a_group: bool = False
    has_the_writer: bool = False  # Among its names.
    masked: tuple[int, ...] = ()  # The seats that have written in it as grey, and still must.
    computers: tuple[Seat, ...] = ()  # Those that it names, and the computer plays.

    def named(self, without: str = "") -> str:
        others = [name for name in self.names if name != without]
        return listed(others if self.has_the_writer else self.names)


def board_of(game: Game) -> GameWords:
    def names_readers(text: str) -> bool:
        words = [word for word in _words(text) if word not in (*_EVERYONE, "but", "except")]
        if game.variant.seat_per_unit and _names_the_commanders(words):
            return True
        if len(words) <= _LONGEST_NAME and any(map(gazetteer(game.variant).ruled_by, words)):
            return True  # No press is sent to "the Sultan", but what it heads is still a letter.
        with suppress(Declined):
            _names(game, words)
            return True
        return False

    return GameWords(
        partial(looks_like_orders, variant=game.variant),
        names_readers,
        partial(names_places, game.variant),
        partial(names_power, game.variant),
        partial(casts_doubt, variant=game.variant),
        has_ended=game.state == "finished" or game.progress.rolled_back,
    )


def reply_audience(game: Game, writer: Seat, talk: Conversation, *, to_group: bool) -> Audience:
    if to_group and talk.everyone:
        return replace(audience(game, writer, "all"), masked=talk.masked)
    to_group &= bool(talk.names)
    ids = set(talk.members) - {writer.id} if to_group else {talk.writer}
    seats = [seat for seat in game.seats if seat.id in ids]
    if not may_write_to(writer, seats):
        raise Declined(f"{_CHAIN_OF_COMMAND} Your reply was not sent.")
    # Whether its writer is still there, or what power it is, would tell who wrote grey press.
    hidden = talk.masked if to_group else (talk.writer,) * talk.grey
    powers = tuple(seat.power for seat in seats if seat.id not in hidden)
    held = [seat for seat in seats if seat.holder]
    if to_group:
        return Audience(held, talk.names, powers, False, False, True, True, talk.masked)
    masked = (*hidden, *({writer.id} & {*talk.masked}))
    if talk.grey:
        return Audience(held, (GREY_WRITER,), game.variant.powers, masked=masked)
    if computers := _computers_among(writer, seats):
        return Audience([], (game.title(computers[0]),), powers, computers=computers)
    if seats and not held and not seats[0].unit:
        raise Declined(
            f"Nobody holds {game.title(seats[0])} at present, so your reply was not sent."
        )
    to_gm = any(seat.role == "gm" for seat in seats)
    name = "the GM" if to_gm else game.title(seats[0]) if seats else "its writer"
    return Audience(held, (name,), powers, to_gm=to_gm, masked=masked)


def audience(game: Game, writer: Seat, text: str) -> Audience:
    words = _words(text)
    others = [seat for seat in game.seats if seat.holder and seat is not writer]
    if game.variant.seat_per_unit and _names_the_commanders(words):
        return _commanders(game, writer)
    if words and words[0] in _EVERYONE:
        if writer.unit:
            raise Declined("Only Supreme Commanders may write to all.")
        if words[1:] in ([], ["powers"], ["players"]):
            roles = ("player", "gm", "observer") + ("standby",) * (game.state == "forming")
            seats = [seat for seat in others if seat.role in roles]
            return Audience(seats, ("all",), everyone=True, is_a_group=True)
        if words[1] not in ("but", "except") or len(words) < 3:
            raise Declined(f'"{text}" is not clear. Write ALL, or ALL BUT and a power.')
        excepted = _names(game, words[2:])
        left_out = {*excepted, (writer.power, 0)}
        names = [(power, 0) for power in game.variant.played if (power, 0) not in left_out]
    else:
        names, excepted = _names(game, words), []
    if not names:
        raise Declined("It names nobody.")
    named_seats = [Seat("player", None, p, n) for p, n in names if p != "gm"]
    if not may_write_to(writer, named_seats):
        raise Declined(_CHAIN_OF_COMMAND)
    # Under fog, that a seat is missing or vacant is not the writer's to know: it just gets nothing.
    seats = [
        seat for seat in game.seats if seat.holder and (seat.power or seat.role, seat.unit) in names
    ]
    vacant = [s for s in game.players if (s.power, 0) in names and not s.unit and s.vacant]
    if names == [("gm", 0)] and game.record.practice and not seats:
        raise Declined("A practice game has no GM.")
    if vacant and not seats:
        raise Declined(f"Nobody holds {listed([game.title(seat) for seat in vacant])} at present.")
    if not seats:
        seating.need_played(game, names[0][0])
    titles = {"gm": "the GM", "observer": "the observers"}
    # Those who are left out are named, since a list of the rest would lack only the writer.
    named = [titles.get(p) or game.title(Seat("player", None, p, n)) for p, n in excepted or names]
    return Audience(
        seats,
        (f"all but {listed(named)}",) if excepted else tuple(named),
        tuple(power for power, _ in names),
        to_gm=names == [("gm", 0)],
        is_a_group=len(names) > 1 or bool(excepted),
        computers=_computers_among(writer, [s for s in game.players if (s.power, s.unit) in names]),
    )


def _computers_among(writer: Seat, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """A unit's seat only for its Supreme Commander: nobody else may learn that it exists."""
    own = writer.power if not writer.unit else ""
    return tuple(seat for seat in seats if seat.computer and (not seat.unit or seat.power == own))


def _names_the_commanders(words: Sequence[str]) -> bool:
    return [word for word in words if word not in ("all", "of", "my")] == ["commanders"]


def _commanders(game: Game, writer: Seat) -> Audience:
    """They go by one name, since no commander may know how many others there are."""
    if writer.unit or not writer.power:
        raise Declined("Only a Supreme Commander has commanders to write to.")
    seats = [one for one in game.players if one.power == writer.power and one.unit and one.holder]
    if not seats:
        raise Declined("None of your units has a commander who reads press.")
    names = (f"the commanders of {game.title(writer)}",)
    return Audience(seats, names, (writer.power,), is_a_group=True)


def powers_named(game: Game, text: str) -> tuple[Power, ...]:
    """From "England, France" or "EF"."""
    powers = tuple(power for power, _ in _names(game, _words(text)))
    if not set(powers) <= set(game.variant.powers):
        raise Declined(f'"{text}" is not a list of powers.')
    return powers


def _words(text: str) -> list[str]:
    for mark in ",;&+/":
        text = text.replace(mark, " ")
    return [w for w in text.lower().strip(" .:!").split() if w not in ("and", "the", "only")]


def _names(game: Game, words: list[str]) -> list[Name]:
    names: list[Name] = []
    while words:
        found, used = _first_names(game, words)
        words = words[used:]
        if words and words[0].isdecimal() and len(found) == 1 and game.variant.seat_per_unit:
            found = [(found[0][0], int(words.pop(0)[:4]))]
        names += found
    return list(dict.fromkeys(names))


def _first_names(game: Game, words: list[str]) -> tuple[list[Name], int]:
    word, board = words[0], game.variant.board
    if word in _GM + _OBSERVERS:
        return [("gm" if word in _GM else "observer", 0)], 1
    full_names = {board.power_name(power).lower(): power for power in game.variant.powers}
    for length in range(_LONGEST_NAME, 1, -1):
        if power := full_names.get(" ".join(words[:length])):
            return [(power, 0)], length
    # A name comes before initials, so that "ita" is Italy and not Italy, Turkey and Austria.
    if len(word) > 2 and (power := find_power(game.variant, word)):
        return [(power, 0)], 1
    initials = {"m": "gm", "o": "observer"} | {board.letter(p).lower(): p for p in board.powers}
    if len(set(word)) == len(word) and all(letter in initials for letter in word):
        return [(initials[letter], 0) for letter in word], 1
    return [(seating.power_named(game, word), 0)], 1


def may_write_to(writer: Seat, readers: Sequence[Seat]) -> bool:
    foreign = [seat for seat in readers if seat.power and seat.power != writer.power]
    return writer.role != "player" or not any(seat.unit or writer.unit for seat in foreign)
