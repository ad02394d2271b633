"""Talk that only begins like a command: "Options are limited", "Odds are he stabs"."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from albion.reading.commands.layout import is_punctuated
from albion.reading.commands.parse import is_shouted, read_command
from albion.reading.commands.plan_layout import Piece, pieces
from albion.reading.commands.requests import Odds, Options, Request
from albion.reading.commands.vocabulary import vocabulary, words_of

_LOOK_AHEAD = 30  # Lines.
_FEWEST_PIECES = 3  # Two plans a side are four, and one of those may be misspelt.


class GameWords(Struct, frozen=True):
    """What has to be known of the game to tell its words from prose."""

    is_order: Callable[[str], bool] = lambda line: False
    names_readers: Callable[[str], bool] = lambda words: True
    names_places: Callable[[str], bool] = lambda words: False
    names_power: Callable[[str], bool] = lambda word: False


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
    if not isinstance(request, Odds):
        return False
    rest = line.partition(" ")[2]
    below = [rest, *lines[n + 1 : n + _LOOK_AHEAD]]
    if press and len(_plans(below, board)) < 2 and sum(map(board.is_order, below)) < 2:
        return True
    if not request.words and not line.partition(": ")[2]:
        return False
    # No one sign is enough: a sentence may be in capitals, or stand over a list of orders.
    words, linking = words_of(rest), vocabulary().linking
    powers = [word for word in words if word not in linking and word not in vocabulary().mine]
    plain = (bool(powers) and all(map(board.names_power, powers))) or _plans([rest], board)
    signs = (
        is_shouted(line),
        bool(plain),
        bool(plain) or not linking.isdisjoint(words[:1]),
        len(_plans(below, board)) >= _FEWEST_PIECES,
    )
    return sum(signs) - is_punctuated(line) < 2 and not any(map(_ends_odds, below))


def heads_plans(lines: Sequence[str], n: int, board: GameWords) -> bool:
    """Whether the lines under this one are laid out as several plans."""
    plans = _plans(lines[n + 1 : n + _LOOK_AHEAD], board)
    return sum(one.opens for one in plans) >= _FEWEST_PIECES


def _plans(lines: Sequence[str], board: GameWords) -> list[Piece]:
    found = pieces(lines, board.names_power, board.names_places)
    return [piece for piece in found if any(map(board.is_order, piece.lines))]


def _ends_odds(line: str) -> bool:
    return (
        line.upper().split()[:1] == ["END"] and "ODDS" in line.upper() and bool(read_command(line))
    )
