"""What a game is worth to each power, under the systems that clubs use."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec import Struct

from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.variant import Variant

Scores = dict[Power, float]


class Result(Struct, frozen=True):
    """All that any system asks of a game."""

    centres: dict[Power, int]  # Of every power that was played.
    sharing: tuple[Power, ...]  # The winner, or those in the draw.
    year: int  # The last in which a phase was played.
    out_in: dict[Power, int] = {}  # When each power that has no centre lost its last.
    first_year: int = 1901
    board: int = 34  # How many centres there are.

    @property
    def winner(self) -> Power | None:
        return self.sharing[0] if len(self.sharing) == 1 else None


def result_of(variant: Variant, positions: Sequence[Position]) -> Result:
    """From each position of a game, the latest last. With no winner or draw, it is as it stands."""
    last = positions[-1]
    centres = {power: len(last.centres_of(power)) for power in variant.played}
    calendar, start = variant.calendar, positions[0].phase
    first_year = calendar.parse(calendar.first).year
    # In a game that was taken over, those already dead went out before any who die here.
    counted = calendar.rank(start) > calendar.rank(calendar.last_count(start.year))
    out_in = {
        power: max(
            (one.phase.year for one in positions if power in one.centres.values()),
            default=start.year if counted else start.year - 1,
        )
        for power, count in centres.items()
        if not count
    }
    named = tuple(p for p in (last.ending.winners if last.ending else ()) if p in centres)
    sharing = named or tuple(power for power, count in centres.items() if count)
    year = positions[-2:][0].phase.year
    return Result(centres, sharing, year, out_in, first_year, len(variant.board.centres))


def draw_size(result: Result) -> Scores:
    return {p: 100 / len(result.sharing) if p in result.sharing else 0 for p in result.centres}


def sum_of_squares(result: Result) -> Scores:
    if result.winner:
        return _solo(result, 100)
    return _shares({power: n * n for power, n in result.centres.items()})


def carnage(result: Result, *, dead_equal: bool = False, lead: int = 0) -> Scores:
    prizes = range(1000 * len(result.centres), 0, -1000)
    if result.winner:
        return _solo(result, sum(prizes) + result.board)
    out_in = {} if dead_equal else result.out_in
    placed = _by_place({p: (n, out_in.get(p, 0)) for p, n in result.centres.items()}, prizes)
    second = sorted([0, *result.centres.values()])[-2]
    return {p: placed[p] + n + lead * max(n - second, 0) for p, n in result.centres.items()}


def c_diplo(result: Result, *, solo: int = 100) -> Scores:
    if result.winner:
        return _solo(result, solo)
    placed = _by_place({power: (n,) for power, n in result.centres.items()}, (38, 14, 7))
    return {power: 1 + n + placed[power] for power, n in result.centres.items()}


def tribute(result: Result) -> Scores:
    if result.winner:
        return _solo(result, 100)
    alive = {power: n for power, n in result.centres.items() if n}
    top, tops = _top(result)
    share = max(100 - result.board, 0) / max(len(alive), 1)
    paid = min(max(top - 6, 0), share)
    received = paid * (len(alive) - tops) / tops
    scores = {power: n + share + (received if n == top else -paid) for power, n in alive.items()}
    return {power: scores.get(power, 0) for power in result.centres}


def open_tribute(result: Result) -> Scores:
    if result.winner:
        return _solo(result, 10 * result.board)
    top, tops = _top(result)
    received = sum(top - n for n in result.centres.values()) / tops**2
    return {
        power: result.board + 3 * n + (received if n == top else n - top) if n else 0
        for power, n in result.centres.items()
    }


def manorcon(result: Result, *, solo: int = 75, a_year: float = 0.1) -> Scores:
    lasted = {
        power: a_year * max(result.out_in.get(power, result.year) - result.first_year, 0)
        for power in result.centres
    }
    if result.winner:
        return lasted | {result.winner: solo}
    shares = _shares({power: n * n + 4 * n + 16 for power, n in result.centres.items()})
    return {power: shares[power] if n else lasted[power] for power, n in result.centres.items()}


def _solo(result: Result, points: int) -> Scores:
    return {power: points if power == result.winner else 0 for power in result.centres}


def _shares(weights: Mapping[Power, int]) -> Scores:
    return {power: 100 * one / (sum(weights.values()) or 1) for power, one in weights.items()}


def _top(result: Result) -> tuple[int, int]:
    """The most centres that any power has, and how many have so many."""
    counts = list(result.centres.values())
    return max(counts), counts.count(max(counts))


def _by_place(merit: Mapping[Power, tuple[int, ...]], prizes: Sequence[int]) -> Scores:
    """Tied powers share the prizes of the places that they cover."""
    ranked = sorted(merit.values(), reverse=True)
    return {
        power: sum(prizes[ranked.index(own) :][: ranked.count(own)]) / ranked.count(own)
        for power, own in merit.items()
    }


USUAL: dict[str, Callable[[Result], Scores]] = {
    "draw-size": draw_size,
    "sum-of-squares": sum_of_squares,
    "carnage": carnage,
    "c-diplo": c_diplo,
    "tribute": tribute,
    "open-tribute": open_tribute,
    "manorcon": manorcon,
}
# Where clubs differ.
SYSTEMS = USUAL | {
    "carnage-dead-equal": partial(carnage, dead_equal=True),
    "carnage-lead": partial(carnage, lead=300),
    "c-diplo-73": partial(c_diplo, solo=73),
    "manorcon-100": partial(manorcon, solo=100, a_year=0),
}


def system_named(text: str) -> str:
    """The system's own name, from "Sum of Squares" or "OpenTribute". Raises ValueError."""
    for name in SYSTEMS:
        if _letters(name) == _letters(text):
            return name
    raise ValueError(f"The systems are {', '.join(SYSTEMS)}.")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def score(result: Result, system: str) -> Scores:
    return {power: float(points) for power, points in SYSTEMS[system](result).items()}
