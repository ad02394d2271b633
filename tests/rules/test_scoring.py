import json

import pytest

from albion.rules.scoring import SYSTEMS, Result, score, system_named
from tests.outside import outside

POWERS = "AEFGIRT"


def scored(system, centres, sharing="", **facts):
    counts = dict(zip(POWERS, centres, strict=False))
    drawn = tuple(sharing) or tuple(power for power, n in counts.items() if n)
    return list(score(Result(counts, drawn, facts.pop("year", 1908), **facts), system).values())


def test_every_outside_case_is_scored_as_published():
    cases = [json.loads(line) for line in outside("cases/scoring.jsonl").read_text().splitlines()]

    assert cases
    for case in cases:
        outcome = case["outcome"]
        result = Result(
            case["centres"], tuple(outcome["powers"]), outcome["year"], case["eliminated_in"]
        )
        assert score(result, case["system"]) == pytest.approx(case["scores"], abs=1e-4), case


@pytest.mark.parametrize(
    ("system", "points"),
    [
        ("draw-size", [20, 20, 20, 20, 20, 0, 0]),
        ("sum-of-squares", [100 * n / 276 for n in (100, 100, 36, 36, 4, 0, 0)]),
        ("carnage", [6510, 6510, 4506, 4506, 3002, 1000, 2000]),
        ("carnage-dead-equal", [6510, 6510, 4506, 4506, 3002, 1500, 1500]),
        ("carnage-lead", [6510, 6510, 4506, 4506, 3002, 1000, 2000]),
        ("c-diplo", [37, 37, 10.5, 10.5, 3, 1, 1]),
        ("tribute", [29.2, 29.2, 15.2, 15.2, 11.2, 0, 0]),
        ("open-tribute", [73, 73, 48, 48, 32, 0, 0]),
        ("manorcon", [*(100 * f / 524 for f in (156, 156, 76, 76, 28)), 0.2, 0.5]),
        ("manorcon-100", [*(100 * f / 524 for f in (156, 156, 76, 76, 28)), 0, 0]),
    ],
)
def test_a_draw_with_tied_leaders_and_two_dead(system, points):
    centres, out_in = (10, 10, 6, 6, 2, 0, 0), {"R": 1903, "T": 1906}

    assert scored(system, centres, out_in=out_in) == pytest.approx(points)


@pytest.mark.parametrize(
    ("system", "winner", "loser", "dead"),
    [
        ("draw-size", 100, 0, 0),
        ("sum-of-squares", 100, 0, 0),
        ("carnage", 28034, 0, 0),
        ("c-diplo", 100, 0, 0),
        ("c-diplo-73", 73, 0, 0),
        ("tribute", 100, 0, 0),
        ("open-tribute", 340, 0, 0),
        ("manorcon", 75, 0.7, 0.4),
        ("manorcon-100", 100, 0, 0),
    ],
)
def test_a_win_takes_all(system, winner, loser, dead):
    points = scored(system, (18, 4, 4, 4, 2, 2, 0), "A", out_in={"T": 1905})

    assert points == pytest.approx([winner, *[loser] * 5, dead])


def test_a_lone_leader_is_paid_for_its_lead():
    assert scored("carnage-lead", (12, 9, 5))[:2] == [3000 + 12 + 900, 2009]


def test_tribute_takes_no_more_than_a_survivors_share():
    assert scored("tribute", (16, 3, 3, 3, 3, 3, 3)) == pytest.approx([82, *[3] * 6])


@pytest.mark.parametrize(
    ("system", "drawn", "won"),
    [
        ("carnage", [3020, 2015, 1011], 6046),
        ("c-diplo", [59, 30, 19], 100),
        ("tribute", [66, 19, 15], 100),
        ("open-tribute", [120, 86, 70], 460),
    ],
)
def test_three_powers_on_a_board_of_46_centres(system, drawn, won):
    assert scored(system, (20, 15, 11), board=46) == pytest.approx(drawn)
    assert scored(system, (24, 11, 11), "A", board=46) == [won, 0, 0]


def test_manorcon_counts_years_from_the_games_first():
    assert scored("manorcon", (23, 9), "A", first_year=1914, year=1917) == pytest.approx([75, 0.3])


@pytest.mark.parametrize("system", SYSTEMS)
def test_powers_with_no_centres_at_all_score_alike(system):
    assert len(set(scored(system, (0, 0, 0)))) == 1


def test_a_system_is_known_however_its_name_is_spaced():
    assert system_named("Sum of Squares") == "sum-of-squares"
    assert system_named("OpenTribute") == "open-tribute"
    with pytest.raises(ValueError, match="draw-size, sum-of-squares"):
        system_named("squares")
