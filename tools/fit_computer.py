"""Fits the computer player's weights to games that it plays against itself. Needs numpy.

    python tools/fit_computer.py play GAMES.pickle --first 0 --games 60
    python tools/fit_computer.py fit GAMES.pickle...

`fit` prints a table for bot/albion/computer/weights.py. docs/computer.md has the method.
"""

import argparse
import pickle
from pathlib import Path
from random import Random

import numpy as np

from albion.computer.field import Field
from albion.computer.player import choose_orders
from albion.computer.search import Search, deal
from albion.computer.value import Outlook
from albion.computer.weights import WEIGHTS
from albion.formats.variant.load import load_variant
from albion.rules.orders.submission import Submission
from albion.rules.play.adjudicate import adjudicate
from albion.rules.start import opening

VARIANT = load_variant("standard")
NAMES = [name for name in WEIGHTS if name != "rivalry"]  # That one is set, and not fitted.
CENTRE = NAMES.index("centre")
LAST_YEAR = 1911
BUDGET = 20_000  # For one search, which serves all seven powers.
UNPLAYED = 128  # Lanes of what might have happened. Lane 0 is what did.
DISCOUNT = 0.85  # A year.
TRACE = 0.4  # The lambda of TD(lambda).
# How many moves' evidence the present weight counts for. A unit's place changes its traits
# little in one move, so the games say little about those.
TRUST = {"centre": 5, "ways": 5000, "two moves off": 1000, "remote": 600, "prospects": 600}
TRUST |= {"strain": 300, "ease": 200, "danger": 200, "at sea": 200}
USUAL_TRUST = 25


def play(seed):
    """Each move's position and outcomes, and the last position."""
    rng, position, moves = Random(seed), opening(VARIANT), []
    while not position.ending and position.phase.year <= LAST_YEAR:
        if position.phase.kind == "M":
            search = Search(Field(VARIANT, position), rng)
            search.think(list(search.planners), BUDGET)
            given, orders = {}, {}
            for power, pool in search.pools.items():
                # A few plans made by rule of thumb stay in, so that poor moves are seen too.
                plans = [search.planners[power].tidy(plan) for plan in pool[8:]]
                lanes = rng.choices(plans, k=1 + UNPLAYED)
                given |= deal(lanes)
                orders[power] = tuple(option.order for option in lanes[0])
            moves.append((position, *search.play(search.everyone, given, (2 << UNPLAYED) - 1)))
        else:
            orders = {p: choose_orders(VARIANT, position, p, seed=seed) for p in VARIANT.powers}
        sent = {power: Submission(some) for power, some in orders.items()}
        position = adjudicate(VARIANT, position, sent).after
    return moves, position


def measure(power, position, standing, losses):
    """Whether centres were counted; the facts as they came out; and their means in other lanes."""
    counted = VARIANT.calendar.season(position.phase).centres
    outlook = Outlook(VARIANT, position, power, counted, WEIGHTS)
    facts = outlook.facts(standing, losses, (2 << UNPLAYED) - 1)
    sized = [(name, 1, mask) for name, masks in facts.items() for mask in masks]
    for site, mask in standing[power].items():
        sized += [(name, size, mask) for name, size in outlook.traits(site).items()]
    actual, mean = dict.fromkeys(NAMES, 0), dict.fromkeys(NAMES, 0)
    for name, size, mask in sized:
        actual[name] += size * (mask & 1)
        mean[name] += size * (mask >> 1).bit_count() / UNPLAYED
    # These help to foretell a power's fortunes, but no move changes them.
    own = len(outlook.owned)
    largest = max(len(position.centres_of(one)) for one in VARIANT.powers if one != power)
    fleets = sum(unit.kind == "F" for unit in position.units_of(power))
    homes = len(outlook.homes.intersection(outlook.owned))
    given = [1, outlook.units, fleets, own, own * own / 10, min(own, 3), min(own, 5)]
    given += [homes, largest, len(position.centres)]
    return counted, [*actual.values(), *given], [*mean.values(), *given]


def ridge(x, y, trust, prior):
    return prior + np.linalg.solve(x.T @ x + np.diag(trust), x.T @ (y - x @ prior))


def fit(games):
    rows, ends = [], {}  # By the row of a power's last move: its centres, if its game was over.
    for moves, last in games:
        for power in VARIANT.powers:
            own = [measure(power, *move) for move in moves if power in move[1]]
            rows += own
            over = last.ending or len(own) < len(moves)
            ends[len(rows) - 1] = len(last.centres_of(power)) if over else None
    season, actual, mean = (np.array(column) for column in zip(*rows, strict=True))
    season = season.astype(int)
    known = np.array([ends.get(row, 0) is not None for row in range(len(rows))])
    seasons = [known & (season == counted) for counted in (0, 1)]

    # First a forecast of each power's centres in the years to come.
    forecast = np.zeros((2, actual.shape[1]))
    forecast[:, CENTRE] = 1
    for _ in range(25):
        value, expected = ((facts * forecast[season]).sum(axis=1) for facts in (actual, mean))
        came = value.copy()
        for row in reversed(range(len(rows))):
            if row not in ends:
                later = expected[row + 1] + TRACE * (came[row + 1] - value[row + 1])
                now = actual[row, CENTRE] if season[row] else later
                came[row] = (1 - DISCOUNT) * now + DISCOUNT * later
            elif ends[row] is not None:
                came[row] = ends[row]
        nothing = np.zeros(actual.shape[1])
        forecast = np.array([ridge(actual[s], came[s], nothing + 5, nothing) for s in seasons])

    # Then what each fact causes: which lane was played is pure chance, as in an experiment.
    luck, gain = (actual - mean)[:, : len(NAMES)], came - expected
    trust = [TRUST.get(name, USUAL_TRUST) for name in NAMES]
    present = np.array([WEIGHTS[name] for name in NAMES]).T
    weights, scale = present, 1.0
    for _ in range(10):  # A centre is worth more than one in the forecast, since it wins others.
        fitted = [ridge(luck[s], gain[s], trust, scale * present[n]) for n, s in enumerate(seasons)]
        scale = fitted[1][CENTRE]
        weights = np.array(fitted) / scale
    return WEIGHTS | dict(zip(NAMES, map(tuple, weights.T.round(3).tolist()), strict=True))


def saved(files):
    for path in files:
        with path.open("rb") as file:
            while file.peek(1):
                yield pickle.load(file)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("job", choices=["play", "fit"])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument("--games", type=int, default=60)
    options = parser.parse_args()
    if options.job == "play":
        for seed in range(options.first, options.first + options.games):
            game = pickle.dumps(play(seed))
            with options.files[0].open("ab") as file:
                file.write(game)
    else:
        for name, pair in fit(saved(options.files)).items():
            print(f'    "{name}": {pair},')


if __name__ == "__main__":
    main()
