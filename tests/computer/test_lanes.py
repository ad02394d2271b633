"""Arithmetic in lanes agrees with ordinary arithmetic."""

from random import Random

from albion.computer.lanes import add_one, block_totals, exceeds, raise_to

LANES = 64


def counted(rng):
    masks, count = [rng.getrandbits(LANES) for _ in range(rng.randrange(6))], []
    for mask in masks:
        add_one(count, mask)
    return count, numbers(masks)


def numbers(masks):
    return [sum(mask >> lane & 1 for mask in masks) for lane in range(LANES)]


def test_counts_are_compared_lane_by_lane():
    rng = Random(1)
    for _ in range(50):
        (one, ones), (other, others) = counted(rng), counted(rng)

        assert numbers([exceeds(one, other)]) == [a > b for a, b in zip(ones, others, strict=True)]
        raise_to(one, other)
        assert numbers(one) == list(map(max, ones, others))


def test_blocks_differ_by_their_weighted_sums():
    rng = Random(2)
    terms = [
        (rng.randint(-300, 300), [rng.getrandbits(LANES) for _ in range(rng.randrange(9))])
        for _ in range(30)
    ]
    sums = [
        sum(weight * sum(numbers(masks)[start : start + 16]) for weight, masks in terms)
        for start in range(0, LANES, 16)
    ]

    totals = block_totals(terms, blocks=4, width=16)

    assert [total - totals[0] for total in totals] == [one - sums[0] for one in sums]
