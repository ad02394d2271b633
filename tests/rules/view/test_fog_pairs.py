"""Two games that differ only in what a seat cannot know look the same to that seat."""

import re
from collections import Counter
from datetime import UTC, datetime
from itertools import islice

import msgspec
import pytest

from albion.reading.orders import read_orders
from albion.reports.bulletin import Bulletin
from albion.reports.letters.phase.result_mail import result_mail
from albion.reports.letters.replies.order_problems import explain
from albion.reports.map.draw import draw_svg
from albion.rules.orders.submission import Submission
from albion.rules.view.views import orderable, survey, view
from tests.rules.view.fog_pairs import cannot_tell, pairs, twins
from tests.rules.view.fog_table import fogged

VARIANTS = {
    "diplomyopia": fogged(),
    "other settings": fogged(convoy_sight=False, border_patrols=True, every_phase=True),
    "multi-commander": fogged("multi-commander"),
}


def views(variant, viewer, game):
    played = [view(variant, viewer, one.before, one.outcome) for one in game.phases]
    return [survey(variant, viewer, game.start), *played]


def positions(variant, viewer, game):
    each = (game.start, *(one.outcome.after for one in game.phases))
    return [orderable(variant, viewer, position) for position in each]


def shown(variant, viewer, game):
    """As JSON, in which the order of a dictionary shows."""
    return msgspec.json.encode([views(variant, viewer, game), positions(variant, viewer, game)])


@pytest.mark.parametrize("name", VARIANTS)
def test_views_differ_exactly_when_the_rules_let_the_seat_tell_two_games_apart(name):
    variant = VARIANTS[name]
    tally = Counter()
    for pair in islice(twins(variant, seed=1971), 900):
        viewer, one, other = pair
        alike = shown(variant, viewer, one) == shown(variant, viewer, other)

        assert alike == cannot_tell(variant, pair), pair

        tally[alike] += 1
    assert min(tally[True], tally[False]) > 50


def test_the_pairs_have_fights_and_convoys_in_sight():
    variant = VARIANTS["diplomyopia"]
    kinds = {
        type(sighting).__name__
        for viewer, game, _ in pairs(variant, seed=5, how_many=150)
        for seen in views(variant, viewer, game)
        for sighting in seen.sightings
    }

    assert kinds >= {"Opposed", "TurnedBack", "Attacked", "DroveOut", "StandOffSeen", "ConvoySeen"}


def mails(variant, viewer, game):
    written = datetime(2027, 1, 1, tzinfo=UTC)
    for seen, known in zip(
        views(variant, viewer, game), positions(variant, viewer, game), strict=True
    ):
        yield result_mail(variant, Bulletin("demo", "Reader", viewer, (seen,), known, written))


def receipts(variant, viewer, pair, game):
    """What the seat is told of every order in both games, others' included, and of misspellings."""
    sent = {
        str(order)
        for either in (pair.one, pair.other)
        for phase in either.phases
        for orders in phase.orders.values()
        for order in orders
    }
    vague = {re.sub(r"\b[AF] |/..", "", line) for line in sent}
    misspelt = {re.sub(r"\b(\w\w)\w\b", r"\1", line, count=1) for line in sent}
    for known in positions(variant, viewer, game):
        for line in sorted(sent | vague | misspelt):
            for reading in read_orders([line], variant, known, viewer.power):
                yield reading, explain(reading, variant, known, Submission())


@pytest.mark.parametrize("name", ["diplomyopia", "multi-commander"])
def test_a_seat_that_cannot_tell_two_games_apart_gets_the_same_mails_and_maps(name):
    variant = VARIANTS[name]
    for viewer, one, other in pairs(variant, seed=72, how_many=8):
        maps = [
            [draw_svg(variant, seen) for seen in views(variant, viewer, game)]
            for game in (one, other)
        ]

        assert maps[0] == maps[1]
        assert list(mails(variant, viewer, one)) == list(mails(variant, viewer, other))


@pytest.mark.parametrize("name", ["diplomyopia", "multi-commander"])
def test_a_seat_that_cannot_tell_two_games_apart_has_its_orders_read_the_same(name):
    variant = VARIANTS[name]
    for pair in pairs(variant, seed=70, how_many=6):
        viewer, one, other = pair

        first = list(receipts(variant, viewer, pair, one))

        assert first
        assert first == list(receipts(variant, viewer, pair, other))
