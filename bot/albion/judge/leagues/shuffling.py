"""The two searches behind a draw. People and powers are indexes, and work is counted, not timed."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from msgspec import Struct

MOST_SWAPS_WEIGHED = 1_500_000
_SWAPS_A_PAIR = 200


class Costs(Struct, frozen=True):
    pair: list[list[int]]  # Of two people sharing a board.
    power: list[list[int]]  # Of a person playing a power.


def cheapest_powers(cost: Sequence[Sequence[int]], room: int) -> list[int]:
    """A power for each person, `room` people to each, at the least cost in all.

    Each newcomer takes a power and pushes others along the cheapest chain to one that has room.
    """
    powers = range(len(cost[0]))
    chosen: list[int] = []
    taken = [0 for _ in powers]
    for newcomer, own in enumerate(cost):
        price, moved_in = list(own), [newcomer for _ in powers]
        unsettled = not any(taken[power] < room and own[power] == min(own) for power in powers)
        while unsettled:
            unsettled = False
            for one, old in enumerate(chosen):
                leaving = price[old] - cost[one][old]
                for new, entering in enumerate(cost[one]):
                    if leaving + entering < price[new]:
                        price[new], moved_in[new], unsettled = leaving + entering, one, True
        power = min((one for one in powers if taken[one] < room), key=price.__getitem__)
        taken[power] += 1
        while (one := moved_in[power]) != newcomer:
            chosen[one], power = power, chosen[one]
        chosen.append(power)
    return chosen


def improved(boards: list[list[int]], costs: Costs, lot: Random) -> list[list[int]]:
    """The cheapest seating met by a tabu search, which swaps two people at each step."""
    pair, power_cost, count = costs.pair, costs.power, len(costs.pair)
    board_of, power_of = [0] * count, [0] * count
    for number, board in enumerate(boards):
        for power, one in enumerate(board):
            board_of[one], power_of[one] = number, power
    # What each person would cost beside the people now on each board.
    beside = [[sum(row[other] for other in board) for row in pair] for board in boards]
    total = sum(pair[a][b] for board in boards for a, b in combinations(board, 2))
    total += sum(power_cost[one][power] for one, power in enumerate(power_of))
    least, best = total, [list(board) for board in boards]
    rests_until = [0] * count

    steps = min(_SWAPS_A_PAIR * count, MOST_SWAPS_WEIGHED // count) if len(boards) > 1 else 0
    for step in range(1, steps + 1):
        uneasy = [one for one in range(count) if beside[board_of[one]][one]]
        if not uneasy:
            break
        a = lot.choice(uneasy)
        home, own, a_pair, a_power = board_of[a], power_of[a], pair[a], power_cost[a]
        at_home = beside[home]
        swaps = []
        for number, board in enumerate(boards):
            if number != home:
                there = beside[number]
                moving = there[a] - at_home[a] - a_power[own]
                for power, b in enumerate(board):
                    change = moving + at_home[b] - there[b] - 2 * a_pair[b]
                    change += a_power[power] + power_cost[b][own] - power_cost[b][power]
                    if change <= 1 and (rests_until[b] < step or total + change < least):
                        swaps.append((change, lot.random(), b))
        if not swaps:
            continue
        change, chance, b = min(swaps)
        if change > 0 and chance > 0.01:
            continue
        away, power = board_of[b], power_of[b]
        boards[home][own], boards[away][power] = b, a
        board_of[a], power_of[a], board_of[b], power_of[b] = away, power, home, own
        shift = [with_b - with_a for with_a, with_b in zip(a_pair, pair[b], strict=True)]
        beside[home] = [cost + more for cost, more in zip(at_home, shift, strict=True)]
        beside[away] = [cost - more for cost, more in zip(beside[away], shift, strict=True)]
        rests_until[a] = rests_until[b] = step + 5
        total += change
        if total < least:
            least, best = total, [list(board) for board in boards]
    return best
