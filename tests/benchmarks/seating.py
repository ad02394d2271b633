"""Drawing a tournament's rounds, beside drawing them by lot."""

from collections import Counter
from itertools import combinations
from random import Random

from albion.judge.leagues.draw import COMPUTER, Draw, Entry, draw_round
from tests.benchmarks.measure import cpu, written

SECONDS = 5


def draw_rounds(people, rounds, powers=7, seed="seed", **entry):
    past = []
    for number in range(rounds):
        players = range(1, people + 1)
        past.append(draw_round(Entry(players, powers, past, **entry), f"{seed} {number}"))
    return past


def repeats(draws):
    """How often somebody has a power again, and how often two people meet again."""
    boards = [board for draw in draws for board in draw.boards]
    had = Counter(seat for board in boards for seat in enumerate(board) if seat[1] != COMPUTER)
    met = Counter(
        pair for board in boards for pair in combinations(sorted({*board} - {COMPUTER}), 2)
    )
    return had.total() - len(had), met.total() - len(met)


def by_lot(people, rounds):
    orders = (Random(number).sample(range(1, people + 1), people) for number in range(rounds))
    return [Draw([order[n : n + 7] for n in range(0, people, 7)]) for order in orders]


def run(folder):
    for people, rounds, target in ((70, 4, True), (497, 4, False)):
        draws = []
        seconds = cpu(lambda *size, into=draws: into.extend(draw_rounds(*size)), people, rounds)
        powers, meetings = repeats(draws)
        met = "met" if seconds < SECONDS and not powers else "MISSED"
        yield (
            f"Seating {people} people over {rounds} rounds: {written(seconds)}\n"
            f"    {powers} powers and {meetings} meetings repeated, beside "
            "{} and {} by lot".format(*repeats(by_lot(people, rounds)))
            + f" (under {SECONDS} s, and no power repeated: {met})" * target
        )
