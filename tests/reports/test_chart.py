from itertools import pairwise

import pytest

from albion.reports.archive.chart import chart
from albion.reports.map.colours import liveries
from albion.reports.results.tally import Tally, TallyRow, tally
from albion.rules.calendar import Phase
from albion.rules.start import opening
from albion.rules.view.views import View
from tests.reports.bulletins import STANDARD
from tests.rules.table import variant_named


def drawn(**counts):
    years = len(next(iter(counts.values()))) - 1
    columns = ("Start", *(str(1901 + n) for n in range(years)))
    rows = tuple(TallyRow(name.upper(), name, tuple(row)) for name, row in counts.items())
    return chart(Tally(columns, rows), liveries(STANDARD.board))


@pytest.mark.parametrize("leader", ["Austria", "England", "Turkey"])
def test_the_leader_has_the_heaviest_line_and_it_is_solid(leader):
    first, *rest = drawn(
        **dict.fromkeys(("Austria", "England", "Turkey"), (3, 4)) | {leader: (3, 6)}
    ).curves

    assert (first.label, first.dashes) == (f"{leader} 6", "")
    assert all(first.width > 2 * other.width for other in rest)
    assert len({other.dashes for other in rest}) == 2


def test_equal_counts_run_side_by_side_and_no_label_lies_on_another():
    level = dict.fromkeys(("Austria", "England", "France", "Germany", "Italy"), (3, 3, 3))

    curves = drawn(Russia=(4, 10, 18), **level).curves

    for upper, lower in pairwise(curves):
        assert lower.label_y - upper.label_y >= 15
        for (_, above), (_, below) in zip(upper.points, lower.points, strict=True):
            assert below - above > (upper.width + lower.width) / 2


def test_the_last_count_is_dated_however_long_the_game():
    for years in range(1, 40):
        dates = drawn(France=[3] * (years + 1)).dates

        assert dates[-1][1] == str(1900 + years)
        assert all(right - left >= 39.9 for (left, _), (right, _) in pairwise(dates))


def test_a_count_that_fog_hides_leaves_no_chart():
    assert drawn(France=(3, None)) is None


def test_every_count_within_a_year_is_kept():
    variant = variant_named("abstraction")
    start = opening(variant)
    phases = Phase("AUG", 1914, "M"), Phase("NOV", 1914, "R")
    views = [View(start, phase, start, centres_counted=True) for phase in phases]

    assert tally(variant, views, every_count=True).columns == (
        "Start",
        "August 1914",
        "November 1914",
    )
