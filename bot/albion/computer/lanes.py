"""Thousands of games at once: bit n of every integer belongs to game n, which is called a lane.

A mask has a bit set for each lane in which something is so. A count is a list of masks: the lanes
in which it is at least 1, at least 2, and so on. `~` is avoided, as negative integers are slow.
"""

from collections.abc import Iterable, Sequence

Count = list[int]


def add_one(count: Count, mask: int) -> None:
    for level, reached in enumerate(count):
        count[level] = reached | mask
        mask &= reached
        if not mask:
            return
    count.append(mask)


def at_least(count: Sequence[int], level: int) -> int:
    return count[level - 1] if level <= len(count) else 0


def exceeds(one: Sequence[int], other: Sequence[int]) -> int:
    """The lanes in which one count is greater than another."""
    known = len(other)
    found = one[known] if len(one) > known else 0
    for mine, theirs in zip(one, other, strict=False):
        found |= mine ^ (mine & theirs)
    return found


def raise_to(count: Count, other: Sequence[int]) -> None:
    """Make a count the greater of itself and another, in each lane."""
    for level, mask in enumerate(other):
        if level < len(count):
            count[level] |= mask
        else:
            count.append(mask)


def binary_sum(columns: list[list[int]]) -> list[int]:
    """Add masks that are worth 1, 2, 4... by their column. The sum has one mask for each."""
    digits, carries = [], list[int]()
    place = 0
    while place < len(columns) or carries:
        column = carries + columns[place] if place < len(columns) else carries
        carries = []
        total = column[-1] if len(column) % 2 else 0
        for one, other in zip(column[::2], column[1::2], strict=False):
            either = one ^ other
            if carry := (one & other) | (either & total):
                carries.append(carry)
            total ^= either
        digits.append(total)
        place += 1
    return digits


def block_totals(terms: Iterable[tuple[int, list[int]]], blocks: int, width: int) -> list[int]:
    """For each block of `width` lanes, the sum over its lanes of every term's weight times masks.

    All blocks are too high by the same amount, so they serve only to be compared.
    """
    everywhere = (1 << blocks * width) - 1
    columns: list[list[int]] = [[] for _ in range(24)]
    for weight, masks in terms:
        for place, digit in enumerate(masks if len(masks) < 2 else binary_sum([masks])):
            if weight < 0:
                digit ^= everywhere
            size = abs(weight)
            while size:
                if size & 1:
                    columns[place].append(digit)
                size >>= 1
                place += 1
    totals = [0] * blocks
    step, read = width // 8, int.from_bytes
    starts = range(0, blocks * step, step)
    for place, digit in enumerate(binary_sum(columns)):
        if digit:
            data = digit.to_bytes(blocks * step, "little")
            totals = [
                total + (read(data[at : at + step], "little").bit_count() << place)
                for total, at in zip(totals, starts, strict=True)
            ]
    return totals
