"""Computers alone play every board. `computer_game` fails on an illegal or a missing order."""

from collections import Counter

import pytest

from albion.computer.player import Level
from albion.formats.variant.load import load_variant, variant_folders
from tests.computer.games import board, computer_game


def last_position(variant, years, **settings):
    *_, (_, _, outcome) = computer_game(variant, 1, years, **settings)
    return outcome.after


@pytest.mark.parametrize("name", [*variant_folders(), "youngstown"])
def test_in_the_first_year_they_take_neutral_centres(name, tmp_path):
    variant = board(name, tmp_path)
    owned = sum(len(country.centres) for country in variant.board.powers.values())

    assert len(last_position(variant, years=1, budget=200).centres) > owned


@pytest.mark.slow
@pytest.mark.parametrize("name", [*variant_folders(), "youngstown"])
def test_they_play_for_ten_years_or_to_the_end(name, tmp_path):
    variant = board(name, tmp_path)

    last = last_position(variant, years=10, budget=200)

    assert (
        last.ending or last.phase.year == variant.calendar.parse(variant.calendar.first).year + 10
    )
    assert len(last.centres) >= 0.9 * len(variant.board.centres)


@pytest.mark.slow
def test_the_search_beats_the_easy_level():
    variant = load_variant("standard")
    levels = dict.fromkeys(variant.powers, Level.EASY) | {"GERMANY": Level.NORMAL}

    last = last_position(variant, years=6, budget=10_000, level=levels)

    assert Counter(last.centres.values()).most_common(1)[0][0] == "GERMANY"
