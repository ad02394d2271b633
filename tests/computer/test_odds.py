import random
from fractions import Fraction

import pytest

from albion.computer.odds import centres_won, ratio, solve
from albion.rules.orders.legality import judge_order
from tests.rules.table import order, position, rules


def table(text):
    return [[Fraction(cell) for cell in row.split()] for row in text.split(" / ")]


@pytest.mark.parametrize(
    ("text", "rows", "columns", "value"),
    [
        ("-2 1 4 / 1 4 -2", (1, 2), (2, 0, 1), 0),
        ("1 3 6 2 / 2 5 4 3", (0, 1), (1, 0, 0, 0), 2),
        ("3 2 / 1 0 / 2 5 / 0 0 / 1 -4", (3, 0, 1, 0, 0), (3, 1), Fraction(11, 4)),
        ("3 1 4 / 1 4 0", (3, 2), (3, 2, 0), Fraction(11, 5)),
    ],
)
def test_the_zines_answers(text, rows, columns, value):
    solution = solve(table(text))

    assert (ratio(solution.rows), ratio(solution.columns), solution.value) == (rows, columns, value)


def test_saddle_points_and_dominated_plans():
    solution = solve(table("1 3 6 2 / 2 5 4 3 / 2 5 4 3 / 0 0 1 0"))

    assert solution.saddles == ((1, 0), (2, 0))
    assert solution.dominated_rows == {2: 1, 3: 1}
    assert solution.dominated_columns == {1: 0, 2: 0, 3: 0}
    assert solve(table("0 1 / 1 0")).saddles == ()


@pytest.mark.parametrize("cells", [(0, 1), (-1, 0, 1), [Fraction(n, 6) for n in range(-40, 40)]])
def test_each_mix_secures_the_value_against_every_plan(cells):
    """That proves both to be best. Tables of few different numbers are full of ties."""
    rng = random.Random(1)
    for _ in range(150):
        width = rng.randint(1, 8)
        game = [
            [Fraction(rng.choice(cells)) for _ in range(width)] for _ in range(rng.randint(1, 8))
        ]

        best = solve(game)

        for mix, beaten in (
            (best.rows, best.dominated_rows),
            (best.columns, best.dominated_columns),
        ):
            assert sum(mix) == 1
            assert min(mix) >= 0
            assert not any(mix[plan] for plan in beaten)
        gets = [sum(map(Fraction.__mul__, best.rows, one)) for one in zip(*game, strict=True)]
        pays = [sum(map(Fraction.__mul__, best.columns, one)) for one in game]
        assert min(gets) == best.value == max(pays)


@pytest.mark.parametrize("phase", ["S1902M", "F1902M"])
@pytest.mark.parametrize(
    ("french", "german", "won"),
    [
        ("A Pic - Bel", "A Bur H", 1),
        ("A Pic - Bel", "A Bur - Par", 0),
        ("A Pic H", "A Bur - Par", -1),
    ],
)
def test_centres_are_counted_as_if_they_changed_hands_at_once(phase, french, german, won):
    at = position(phase=phase, france="A Pic", germany="A Bur")
    given = {"FRANCE": french, "GERMANY": german}
    orders = [judge_order(rules(), at, power, order(text, power)) for power, text in given.items()]

    assert centres_won(rules(), at, "FRANCE", orders) == won
