from collections import Counter
from itertools import combinations, permutations, product
from random import Random

import pytest

from albion import work
from albion.judge.leagues.apart import CannotSeparate, rivals_in, separate
from albion.judge.leagues.draw import COMPUTER, Entry, TooFew, draw_round
from albion.judge.leagues.shuffling import cheapest_powers
from tests.benchmarks.seating import draw_rounds, repeats


def seated(draw):
    return sorted(one for board in draw.boards for one in board if one != COMPUTER)


def test_seventy_people_over_four_rounds_repeat_no_power_and_never_meet_twice():
    assert repeats(draw_rounds(70, 4)) == (0, 0)


@pytest.mark.parametrize(("people", "powers"), [(7, 7), (9, 7), (16, 7), (5, 2), (11, 5), (1, 3)])
def test_in_as_many_rounds_as_powers_everybody_plays_each_once(people, powers):
    draws = draw_rounds(people, powers, powers)

    assert repeats(draws)[0] == 0
    for draw in draws:
        assert seated(draw) == list(range(1, people + 1))
        assert {len(board) for board in draw.boards} == {powers}
        computers = [board.count(COMPUTER) for board in draw.boards]
        assert max(computers) - min(computers) <= 1


def test_two_boards_are_mixed_as_well_as_they_can_be():
    # Each new board has four from one old board and three from the other: 6 + 3 pairs.
    assert repeats(draw_rounds(14, 2)) == (0, 18)


def test_the_seed_fixes_the_draw():
    assert draw_rounds(21, 2, seed="a") == draw_rounds(21, 2, seed="a") != draw_rounds(21, 2)


def test_byes_go_round():
    draws = draw_rounds(9, 4, byes=True)

    assert all(sorted([*seated(draw), *draw.byes]) == list(range(1, 10)) for draw in draws)
    assert len({one for draw in draws for one in draw.byes}) == 8


def test_standbys_take_spare_seats_in_turn_before_the_computer():
    first, second = draw_rounds(6, 2, standbys=[7, 8])
    (short,) = draw_rounds(4, 1, standbys=[7, 8])

    assert (seated(first)[-1], seated(second)[-1]) == (7, 8)
    assert seated(short) == [1, 2, 3, 4, 7, 8]


def test_standbys_spare_people_a_bye_only_if_they_fill_the_board():
    assert draw_rounds(12, 1, standbys=[20, 21], byes=True)[0].byes == ()
    assert len(draw_rounds(12, 1, standbys=[20], byes=True)[0].byes) == 5


def test_a_standby_who_would_meet_a_rival_is_passed_over():
    (draw,) = draw_rounds(6, 1, standbys=[7, 8], apart=[(1, 7)])

    assert seated(draw) == [1, 2, 3, 4, 5, 6, 8]


def test_a_bye_goes_out_of_turn_if_only_that_keeps_rivals_apart():
    assert {draw.byes for draw in draw_rounds(8, 4, byes=True, apart=[(1, 2)])} == {(1,), (2,)}


def test_families_are_kept_apart_and_still_repeat_no_power():
    families = [(1, 2, 3, 4), (5, 6, 7), (8, 9), (9, 10), (11, 12, 13, 14)]
    draws = draw_rounds(28, 4, apart=families)

    boards = [set(board) for draw in draws for board in draw.boards]
    assert max(len(board.intersection(family)) for board in boards for family in families) == 1
    assert repeats(draws)[0] == 0


def test_rivals_never_meet_and_a_refusal_is_always_true():
    lot, refused = Random(1), 0
    for seed in range(60):
        size, boards = lot.choice([(2, 3), (3, 2), (4, 2), (2, 4)])
        people = range(1, size * boards + 1 - lot.randrange(size))
        pairs = [pair for pair in combinations(people, 2) if lot.random() < 0.35]
        try:
            draws = draw_rounds(len(people), 2, size, seed, apart=pairs)
        except CannotSeparate as why:
            refused += why.proved
            assert not any(
                all(at[a - 1] != at[b - 1] for a, b in pairs) and max(Counter(at).values()) <= size
                for at in product(range(boards), repeat=len(people))
            )
        else:
            tables = [set(board) for draw in draws for board in draw.boards]
            assert not any(table.issuperset(pair) for table in tables for pair in pairs)
    assert 5 < refused < 55


def test_a_hopeless_search_is_given_up_within_a_mails_work():
    lot = Random(2)
    pairs = [pair for pair in combinations(range(70), 2) if lot.random() < 0.5]

    with work.limited(work.STEPS_A_MAIL // 10), pytest.raises(CannotSeparate) as refusal:
        separate(range(70), rivals_in(pairs), 10, 7)
    assert not refusal.value.proved


@pytest.mark.parametrize("entry", [Entry([], 7), Entry([1, 2, 3], 7, byes=True)])
def test_no_round_is_drawn_without_a_board(entry):
    with pytest.raises(TooFew):
        draw_round(entry, "")


def test_powers_are_given_at_the_least_cost():
    lot = Random(3)
    for _ in range(40):
        cost = [[lot.randrange(5) for _ in range(3)] for _ in range(6)]
        ways = set(permutations([0, 0, 1, 1, 2, 2]))
        totals = {way: sum(row[p] for row, p in zip(cost, way, strict=True)) for way in ways}

        assert totals[tuple(cheapest_powers(cost, 2))] == min(totals.values())
