"""Computers alone play a board: python -m tests.benchmarks.balance VARIANT GAMES SECONDS

It prints each power's mean centres after ten years, or at the end, and fails on an illegal order.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import mean, stdev

from albion.computer.player import STEPS_A_SECOND
from tests.computer.games import board, computer_game


def main(name, games, seconds):
    with tempfile.TemporaryDirectory() as folder:
        variant = board(name, Path(folder))
    ends, orders = [], 0
    for seed in range(games):
        for _, sent, outcome in computer_game(
            variant, seed, years=10, budget=round(seconds * STEPS_A_SECOND)
        ):
            orders += sum(len(one.orders) for one in sent.values())
            last = outcome.after
        ends.append(last)
    wins = Counter(end.ending.winners[0] for end in ends if end.ending and end.ending.how != "time")
    print(f"{name}: {games} games, {orders} orders, {time.process_time():.0f} CPU s")
    for power in variant.powers:
        centres = [len(end.centres_of(power)) for end in ends]
        error = f" ± {stdev(centres) / games**0.5:.1f}" if games > 1 else ""
        print(f"    {power:10} {mean(centres):4.1f}{error} centres, {wins[power]} outright wins")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]))
