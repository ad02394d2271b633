"""Under fog the computer knows what its seat does: no more, and no less."""

import json

import pytest
from click.testing import CliRunner

from albion.cli.main import main
from albion.computer.belief import supposed
from albion.computer.player import choose_orders
from albion.formats.saved_game.game import saved_game
from albion.rules.view.views import Viewer, orderable, survey, view
from tests.rules.table import play, position, rules
from tests.rules.view.fog_pairs import pairs

FOG = rules("diplomyopia")


def orders_in_each_phase(variant, viewer, game):
    views, chosen = [survey(variant, viewer, game.start)], []
    for phase in (None, *game.phases):
        if phase:
            views.append(view(variant, viewer, phase.before, phase.outcome))
        known = orderable(variant, viewer, phase.outcome.after if phase else game.start)
        chosen.append(choose_orders(variant, known, viewer.power, seed=3, budget=300, views=views))
    return chosen


@pytest.mark.parametrize("name", ["diplomyopia", "multi-commander"])
def test_it_orders_the_same_in_two_games_that_its_seat_cannot_tell_apart(name):
    variant, given = rules(name), 0
    for viewer, one, other in pairs(variant, seed=14, how_many=12):
        first = orders_in_each_phase(variant, viewer, one)

        assert first == orders_in_each_phase(variant, viewer, other)
        given += sum(map(len, first))
    assert given > 12


def test_advise_answers_the_same_for_two_games_that_the_power_cannot_tell_apart():
    def question(viewer, game):
        played = [
            (one.before, [(power, order) for power, some in one.orders.items() for order in some])
            for one in game.phases
        ]
        saved = saved_game("pair", FOG, [*played, (game.phases[-1].outcome.after, [])])
        return json.dumps({"game": saved, "power": viewer.power})

    lines = [question(viewer, game) for viewer, *games in pairs(FOG, 15, 12) for game in games]

    result = CliRunner().invoke(main, "advise --seed 1 --seconds 0.005", "\n".join(lines))

    answers = [json.loads(line)["orders"] for line in result.output.splitlines()]
    assert len(answers) == 24 and any(answers)
    assert answers[::2] == answers[1::2]


def test_it_knows_of_a_foreign_unit_only_while_that_is_in_sight():
    at, france = position(FOG, "F1903M", france="A Par", italy="A Gas; A Ukr"), Viewer("FRANCE")

    guess = supposed(FOG, orderable(FOG, france, at), "FRANCE", [survey(FOG, france, at)])

    assert guess.units["GAS"].power == "ITALY"
    assert "UKR" not in guess.units


def test_a_commander_remembers_the_centre_that_he_took():
    variant, commander = rules("multi-commander"), Viewer("FRANCE", 1)
    autumn = play(variant, "F1901M", france="A Mar - Spa")
    told = [view(variant, commander, autumn.before, autumn.outcome)]
    later = orderable(variant, commander, position(variant, "F1902M", france="A Gas"))

    assert supposed(variant, later, "FRANCE", told).centres["SPA"] == "FRANCE"
    assert "SPA" not in supposed(variant, later, "FRANCE", []).centres
