"""Press that seems to be meant, in whole or in part, for somebody other than its readers.

Naming one's own moves is what negotiation is, so that alone is never a reason to hold it.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from albion import work
from albion.judge.commands.context import Context
from albion.judge.commands.league.lines import league_known_to
from albion.judge.commands.player.addressing import EVERYONE, addresses_in, begins_anew
from albion.judge.commands.player.joining import would_be_let_in
from albion.judge.commands.player.press_audience import Audience, board_of
from albion.judge.game.game import Game
from albion.judge.game.seats.seating import named_by
from albion.reading.commands import requests as r
from albion.reading.commands.answers import is_harmless, is_idle
from albion.reading.commands.club import JoinNext
from albion.reading.commands.endgame import Statement, Voting
from albion.reading.commands.layout import (
    NARROWEST,
    goes_on,
    heads_more,
    is_continued,
    is_greeting,
    is_mid_sentence,
    is_punctuated,
    is_wrapped,
)
from albion.reading.commands.league_requests import ToLeague
from albion.reading.commands.lookalikes import GameWords, is_talk
from albion.reading.commands.parse import is_an_outcry, is_shouted, read_command
from albion.reading.commands.vocabulary import vocabulary, words_of
from albion.reading.orders import is_list_of_orders, looks_like_orders
from albion.reports.letters.press import PressDoubt
from albion.rules.variant import Variant

_NOTATION = re.compile(r"[\W\d]*+[AFaf][ (]\w{3,}\)? ?(?:[-–>]|[SCH]\b)")
_LONGEST_LIST = 4000  # Characters.
_MOST_LINES = 120  # From the end of unended press, which is where it runs on.
_LONGEST_THANKS = 8  # Words.
_HINTS_AT_AN_END = re.compile("end|pres", re.IGNORECASE)
_ALIKE, _VERY_ALIKE = 0.75, 0.85
_STEPS_TO_COMPARE, _STEPS_TO_LOOK_UP = 30, 1000
_SHOUTED_END = re.compile(r"(?:^|(?<=[.!?] ))END [A-Z]+\b[^.!?]*\.?$")
_LONGEST_ENDING = 80  # Characters.


class Misdirected(Struct, frozen=True):
    line: int  # Where it begins.
    doubt: PressDoubt
    words: str = ""


def misdirected(
    press: r.Press, context: Context, game: Game, readers: Audience
) -> Misdirected | None:
    lines, thread = press.lines, context.sender.thread
    found = [*_addresses(lines, context, game, readers), *_commands(press, context, game)]
    found += (Misdirected(n, "ending", one) for n, one in enumerate(lines) if _may_end(lines, n))
    if not press.closed:
        found += _lists(press, context, game, readers)
    if press.unsure:
        found.append(Misdirected(0, "heading"))
    if press.reply and thread:
        first = next(line for line in lines if line.strip())
        reasons: dict[PressDoubt, bool] = {
            "aside": press.aside,
            "answer": thread.under_a_question,
            "both": thread.to_judge_too,
        }
        found += [Misdirected(0, doubt, first) for doubt, holds in reasons.items() if holds]
    return min(found, key=lambda one: one.line, default=None)


def is_secret(line: str, context: Context) -> bool:
    request = read_command(line)
    if isinstance(request, r.SignOn):
        return is_shouted(line) or named_by(context.transaction, request) is not None
    if isinstance(request, r.Password | r.ChangePassword):
        return True
    *before, last = line.split() or [""]
    words = words_of(" ".join(before)) if "password" in line.lower() else []
    told = [word for word in words if not is_harmless(word)] == ["password"]
    return told and (words[-1] == "is" or before[-1].endswith(":")) and not last.endswith("?")


def _may_end(lines: Sequence[str], n: int) -> bool:
    """A botched END PRESS with more under it: "END PRES", "/press", "End of message"."""
    line = lines[n].strip()
    if shouted := _SHOUTED_END.search(line[-_LONGEST_ENDING:]):
        line = shouted[0]
    elif (
        not n
        or not (len(line) < NARROWEST and _HINTS_AT_AN_END.search(line))
        or line.endswith((",", ":", "?"))
        or (goes_on(lines, n) and is_wrapped(lines, n) and not is_shouted(line))
    ):
        return False
    return _is_like_an_ending(line) and any(lines[at].strip() for at in range(n + 1, len(lines)))


def _is_like_an_ending(line: str) -> bool:
    work.spend(_STEPS_TO_COMPARE)
    known = vocabulary()
    words = [word for word in words_of(line) if word not in ("of", *known.padding)]
    words = words[:2] if words[2:3] in (["to"], ["for"], ["from"]) else words
    if len(words) == 2 and words[0] == "end" and words[1] in known.letters:
        return True
    # One word must be closer, since a letter may well be signed "The Empress".
    least = _ALIKE if len(words) > 1 or words == ["press"] else _VERY_ALIKE
    return SequenceMatcher(None, "".join(words), "endpress").ratio() >= least


def _commands(press: r.Press, context: Context, game: Game) -> Iterator[Misdirected]:
    lines, board = press.lines, board_of(game)
    for n, line in enumerate(lines):
        request, opening = read_command(line), read_command(line.partition(": ")[0])
        ended = press.reply and press.closed  # A reply needs no END, so that belongs to a block.
        if is_secret(line, context):
            if is_shouted(line) or not (goes_on(lines, n) and is_wrapped(lines, n)):
                yield Misdirected(n, "password")
        elif isinstance(opening, r.WhatIf) and (
            ended or is_shouted(line) or (press.reply and _is_only_orders(lines, game.variant))
        ):
            yield Misdirected(n, "plans", line)
        elif isinstance(request, Statement) and ended:
            yield Misdirected(n, "judge", line)
        elif is_talk(request, lines, n, board, press=True):
            continue
        elif isinstance(request, r.Press):
            if heads_more(lines, n):
                yield Misdirected(n, "power", line)
        elif isinstance(request, r.Odds):  # Its END would pass for the end of the press.
            yield Misdirected(n, "plans", line)
        elif request and not press.closed and not is_mid_sentence(lines, n):
            urges = line.lstrip()[0].isupper() and is_continued(lines, n)
            apart = not (is_wrapped(lines, n) or goes_on(lines, n) or urges)
            meant = is_shouted(line) and (
                not is_an_outcry(line, request) or _is_for_the_club(request, line, context)
            )
            if meant or (apart and _gives_something_away(request, board)):
                yield Misdirected(n, "command", line)


def _is_for_the_club(request: r.Request, line: str, context: Context) -> bool:
    """Unlike "JOIN ME", it names a real game or league, or gives its writer's name."""
    transaction, sender = context.transaction, context.sender
    if isinstance(request, JoinNext):
        return request.is_bare
    if isinstance(request, r.Join) and " AS " in line and not line.isupper():
        return True
    work.spend(_STEPS_TO_LOOK_UP)
    if isinstance(request, r.Join | ToLeague) and league_known_to(
        transaction, request.name, sender.addresses
    ):
        return True
    return would_be_let_in(transaction, sender.address, sender.addresses, request)


def _gives_something_away(request: r.Request, board: GameWords) -> bool:
    """In any case of letters: a secret vote, or the unit that its writer has in mind."""
    if isinstance(request, r.Options):
        return bool(request.words)
    named = getattr(request, "powers", "") or getattr(request, "power", "")
    return isinstance(request, Voting) and (not named or board.names_readers(named))


def _lists(
    press: r.Press, context: Context, game: Game, readers: Audience
) -> Iterator[Misdirected]:
    """A reply that is nothing but a list of one's orders, or unended press that runs into one."""
    if not context.dictation or not game.running:
        return
    seat, lines = context.dictation.seat, press.lines
    variant, position = game.variant, game.orderable(seat)

    def is_a_list(lines: Sequence[str]) -> bool:
        short = sum(map(len, lines)) <= _LONGEST_LIST
        return short and is_list_of_orders(lines, variant, position, seat.power)

    # Nobody negotiates with the GM, or with everybody at once.
    if press.reply and not (readers.to_gm or readers.everyone):
        said = _said(lines, variant)
        if said and (is_a_list(lines) or (len(said) < len(lines) and is_a_list(said))):
            yield Misdirected(0, "list", next(one for one in said if one.strip()))
        return
    apart = [n for n, line in enumerate(lines) if line.strip() and not is_mid_sentence(lines, n)]
    for n in apart[-_MOST_LINES:]:
        # A wrapped paragraph may end in a sentence that reads like an order.
        alone = is_wrapped(lines, n) and not any(map(str.strip, lines[n + 1 : n + 2]))
        if not (alone and not _NOTATION.match(lines[n])) and is_a_list([lines[n]]):
            yield Misdirected(n, "command", lines[n])
            return
    if press.reply and is_a_list(lines):
        yield Misdirected(0, "list", lines[0])


def _is_only_orders(lines: Sequence[str], variant: Variant) -> bool:
    said = _said(lines, variant)
    return bool(said) and all(looks_like_orders(one, variant) for one in said if one.strip())


def _said(lines: Sequence[str], variant: Variant) -> list[str]:
    """Without what says nothing to a reader: commands, misspelt orders, courtesies, a signature."""
    if sum(map(len, lines)) > _LONGEST_LIST:
        return []
    orders = [
        n for n, line in enumerate(lines) if line.strip() and looks_like_orders(line, variant)
    ]

    def is_kept(n: int, line: str) -> bool:
        if n in orders or (is_wrapped(lines, n) and goes_on(lines, n) and n - 1 not in orders):
            return True
        words = line.split()
        name = sum(not word[0].islower() for word in words) > len(words) * 0.6
        thanks = len(words) <= _LONGEST_THANKS and vocabulary().thanks & {*words_of(line)[:2]}
        signs = n > orders[-1] and (
            (name and not is_punctuated(line))
            or ((thanks or is_greeting(line)) and "?" not in line)
        )
        return not (signs or is_idle(line) or read_command(line) or _NOTATION.match(line))

    return [line for n, line in enumerate(lines) if is_kept(n, line)] if orders else []


def _addresses(
    lines: Sequence[str], context: Context, game: Game, readers: Audience
) -> Iterator[Misdirected]:
    """Sentences that turn to the judge, to the GM, or to a power that is not among the readers."""
    known, writer = vocabulary(), context.speaker.power
    to_the_gm = context.is_gm or readers.to_gm or readers.everyone or "the GM" in readers.names
    officials = known.judge if to_the_gm else known.judge | known.gm
    officials |= {"self"}
    if game.variant.seat_per_unit and not readers.is_a_group and writer not in readers.powers:
        officials |= {"commanders"}
    present = {writer, *readers.powers, *([EVERYONE] * readers.is_a_group)}
    hailed = begins_anew(lines, game.variant)
    if hailed is not None and not (readers.is_a_group or readers.everyone):
        yield Misdirected(hailed, "power", lines[hailed])
    for one in addresses_in(lines, game.variant, writer, officials):
        if not one.powers:
            yield Misdirected(one.line, "judge", one.text)
        elif one.kind == "not for":
            if not set(one.powers).isdisjoint(readers.powers):
                yield Misdirected(one.line, "judge", one.text)
        elif (one.kind == "only for" and readers.is_a_group) or not (
            readers.everyone or present.issuperset(one.powers)
        ):
            yield Misdirected(one.line, "power", one.text)
