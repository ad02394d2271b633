"""The search's model of a move agrees with the judge."""

from random import Random

import pytest

from albion.computer.clash import Clash
from albion.computer.field import Field
from albion.computer.player import Level
from albion.computer.search import Search, deal
from albion.formats.variant.load import load_variant
from albion.rules.orders.submission import Submission
from albion.rules.play.adjudicate import adjudicate
from tests.computer.games import computer_game

LANES = 24


def shuffled(planner):
    plan = planner.by_rule()
    for _ in range(len(plan)):
        change = planner.vary(plan, ())
        plan = [change.get(number, option) for number, option in enumerate(plan)]
    return planner.tidy(plan)


def agreements(variant, position, rng):
    """For each lane, whether the same moves succeed in the model as with the judge."""
    search = Search(Field(variant, position), rng)
    pools = {
        power: [shuffled(planner) for _ in range(LANES)]
        for power, planner in search.planners.items()
    }
    given = {option: mask for pool in pools.values() for option, mask in deal(pool).items()}
    clash = Clash(search.everyone, given, (1 << LANES) - 1)
    standing, _ = clash.outcome(search.field.chart, dict.fromkeys(search.everyone, ()))
    places = search.field.chart.places
    for lane in range(LANES):
        sent = {
            power: Submission(tuple(option.order for option in pool[lane]))
            for power, pool in pools.items()
        }
        judged = adjudicate(variant, position, sent).after.units.values()
        yield {(unit.power, unit.kind, unit.at) for unit in judged} == {
            (power, *places[site])
            for power, sites in standing.items()
            for site, mask in sites.items()
            if mask >> lane & 1 and site < len(places)
        }


@pytest.mark.parametrize(("name", "least"), [("standard", 0.99), ("cold-war", 0.95)])
def test_the_units_nearly_always_end_where_the_judge_puts_them(name, least):
    variant, rng = load_variant(name), Random(1)
    game = computer_game(variant, seed=1, years=3, level=Level.EASY)
    moves = [position for position, _, _ in game if position.phase.kind == "M"]

    agreed = [same for position in moves[1::2] for same in agreements(variant, position, rng)]

    assert sum(agreed) >= least * len(agreed) > 0
