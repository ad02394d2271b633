"""Talk that only begins like a command: "Options are limited", "Odds are he stabs"."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from albion.reading.commands.endgame import Statement, Voting
from albion.reading.commands.layout import (
    goes_on,
    is_continued,
    is_mid_sentence,
    is_punctuated,
    sentences,
)
from albion.reading.commands.parse import is_shouted
from albion.reading.commands.plan_layout import Piece, pieces
from albion.reading.commands.requests import Odds, Options, Process, Reason, Request, Score
from albion.reading.commands.vocabulary import vocabulary, words_of
from albion.rules.scoring import system_named

_LOOK_AHEAD, _LOOK_BACK = 30, 4  # Lines.
_FEWEST_PIECES = 3  # Two plans a side are four, and one of those may be misspelt.
_ENDS_ODDS = re.compile(r"\W{0,8}end (of )?odds\b", re.IGNORECASE)


class GameWords(Struct, frozen=True):
    """What has to be known of the game to tell its words from prose."""

    is_order: Callable[[str], bool] = lambda line: False
    names_readers: Callable[[str], bool] = lambda words: True
    names_places: Callable[[str], bool] = lambda words: False
    names_power: Callable[[str], bool] = lambda word: False
    casts_doubt: Callable[[str], bool] = lambda label: False
    has_ended: bool = False  # Or may have, before a rollback.


def is_talk(
    request: Request | None, lines: Sequence[str], n: int, board: GameWords, *, press: bool = False
) -> bool:
    """Whether line `n` only happens to spell the request. In `press`, the doubt goes to talk."""
    line = lines[n].strip()
    if isinstance(request, Options):
        if not request.words:
            return line.endswith(":") and any(map(str.strip, lines[n + 1 : n + 3]))  # A label.
        insists = is_shouted(line) and not is_punctuated(line) and not press
        return not (insists or board.names_places(request.words))
    if isinstance(request, Statement):
        return not board.has_ended and (press or not is_shouted(line))
    if isinstance(request, Score):
        # Without capitals: a system, a game, or a game and then a system.
        words = request.words.split()
        terse = len(words) < 2 or any(_is_a_system(" ".join(words[n:])) for n in (0, 1))
        return not terse and (press or is_punctuated(line) or not is_shouted(line))
    if not isinstance(request, Odds):
        return press and isinstance(request, Reason)
    rest = line.partition(" ")[2]
    below = [rest, *lines[n + 1 : n + _LOOK_AHEAD]]
    if (request.words or line.partition(": ")[2]) and not _is_a_heading(line, below, board):
        return True
    return press and len(_plans(below, board)) < 2 and sum(map(board.is_order, below)) < 2


def is_only_quoted(request: Request, lines: Sequence[str], n: int, board: GameWords) -> bool:
    """What would keep an order from being filed also stops a command that acts on everybody."""
    if not isinstance(request, Voting | Process):
        return False
    said = sentences(lines[max(n - _LOOK_BACK, 0) : n])
    lead = said[-1][1] if said else ""
    if lead.endswith((":", "?")):  # Unlike "I can't go on:", it must speak of the line itself.
        words = words_of(lead)
        points = len(words) <= 2 or words[-1] in ("this", "following", *vocabulary().send)
        return points and board.casts_doubt(lead)
    within = is_mid_sentence(lines, n) or (goes_on(lines, n) and is_continued(lines, n))
    label = lead.removesuffix(" and") + ":"  # The command shares the subject of that clause.
    return within and not board.is_order(lead) and board.casts_doubt(label)


def _is_a_heading(line: str, below: Sequence[str], board: GameWords) -> bool:
    """It takes two signs, since a sentence may be in capitals, or stand over a list of orders."""
    known, words = vocabulary(), words_of(below[0])
    named = [word for word in words if word not in known.linking and word not in known.mine]
    signs = is_shouted(line) - is_punctuated(line)
    if (named and all(map(board.names_power, named))) or _plans(below[:1], board):
        signs += 2  # "Odds against Germany", or the first plan itself.
    else:
        signs += not known.linking.isdisjoint(words[:1])
    if signs == 1:
        signs += len(_plans(below, board)) >= _FEWEST_PIECES
    return signs >= 2 or any(map(_ENDS_ODDS.match, below))


def heads_plans(lines: Sequence[str], n: int, board: GameWords) -> bool:
    """Whether the lines under this one are laid out as several plans."""
    plans = _plans(lines[n + 1 : n + _LOOK_AHEAD], board)
    return sum(one.opens for one in plans) >= _FEWEST_PIECES


def _plans(lines: Sequence[str], board: GameWords) -> list[Piece]:
    found = pieces(lines, board.names_power, board.names_places)
    return [piece for piece in found if any(map(board.is_order, piece.lines))]


def _is_a_system(words: str) -> bool:
    try:
        return bool(system_named(words))
    except ValueError:
        return False
