"""Whole games in which the computer has every seat, and each seat has only its own view."""

from albion.computer.player import choose_orders
from albion.formats.variant.load import load_variant, variant_folders
from albion.rules.orders.filing import complete, doubts, file_orders
from albion.rules.orders.legality import judge_order
from albion.rules.orders.submission import Submission
from albion.rules.play import reasons
from albion.rules.play.adjudicate import adjudicate
from albion.rules.start import opening
from albion.rules.view.commanders import join, seats
from albion.rules.view.views import Viewer, orderable, survey, view
from tests.formats.isles import imported


def board(name, folder):
    return load_variant(name) if name in variant_folders() else imported(name, folder)


def computer_game(variant, seed, years, position=None, **settings):
    """Yields each position, the submissions and the outcome. Fails on any order that is amiss.

    A setting of `choose_orders` may be a dictionary, with a value for each power.
    """
    position = position or opening(variant)
    last_year = variant.calendar.parse(variant.calendar.first).year + years - 1
    views = {}
    while not position.ending and position.phase.year <= last_year:
        viewers = _viewers(variant, position)
        views = {one: views.get(one) or [survey(variant, one, position)] for one in viewers}
        filed = {power: {} for power in variant.powers}
        for viewer in viewers:
            own = {k: v[viewer.power] if isinstance(v, dict) else v for k, v in settings.items()}
            known = orderable(variant, viewer, position)
            orders = choose_orders(
                variant, known, viewer.power, seed=seed, views=views[viewer], **own
            )
            filed[viewer.power][viewer.unit] = checked(variant, known, viewer.power, orders)
        submissions = {
            power: join(position, power, some) if variant.seat_per_unit else some[0]
            for power, some in filed.items()
        }
        outcome = adjudicate(variant, position, submissions)
        assert not [one for one in outcome.results if isinstance(one.reason, reasons.Illegal)]
        yield position, submissions, outcome
        for viewer in viewers:
            views[viewer].append(view(variant, viewer, position, outcome))
        position = outcome.after


def checked(variant, position, power, orders):
    """The orders as a submission, if each is legal and canonical, and they are all that is due."""
    submission = Submission(orders)
    assert [judge_order(variant, position, power, order) for order in orders] == list(orders)
    assert len(file_orders(variant, position, power, [orders]).submission.orders) == len(orders)
    assert not doubts(variant, position, submission)
    assert complete(variant, position, power, submission)
    return submission


def _viewers(variant, position):
    return [
        Viewer(power, number)
        for power in variant.powers
        for number in (0, *(seats(position, power) if variant.seat_per_unit else ()))
    ]
