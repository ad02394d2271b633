"""The lists of legal orders, against asking `judge_order` about every order there is."""

import random

import pytest
from msgspec.structs import replace

from albion.reading.orders import accepted, read_orders
from albion.reports.notation import write_order
from albion.rules.orders import options
from albion.rules.orders.choices import choices
from albion.rules.orders.kinds import (
    Build,
    Convoy,
    Disband,
    Embark,
    Exchange,
    Hold,
    Land,
    Move,
    Place,
    Retreat,
    Setup,
    Support,
    Waive,
)
from albion.rules.orders.legality import judge_order
from albion.rules.orders.options import legal_orders, power_orders
from albion.rules.orders.refusals import Refused
from albion.rules.position import Cargo, Position
from albion.rules.start import opening
from albion.rules.units import Unit, province_of
from albion.rules.view.views import Viewer, orderable, survey
from tests.formats.isles import imported
from tests.markers import slow_but
from tests.rules.random_play import random_game
from tests.rules.table import position, rules

BOARDS = {
    "standard": lambda _: rules(),
    "abstraction": lambda _: rules("abstraction", {"free_start": {"enabled": True}}),
    "cold-war": lambda _: rules("cold-war", {"openings": {"choice": "ask"}}),
    "multi-commander-3": lambda _: rules("multi-commander-3"),
    "youngstown": lambda folder: imported("youngstown", folder),
}


def crowded(variant, rng):
    """A move with many fleets at sea, some of them loaded."""
    board, units, aboard = variant.board, {}, {}
    for at in board.spaces:
        berths = [(kind, berth) for kind in "AAF" for berth in board.berths(kind, at)]
        if berths and rng.random() < (0.5 if at in board.seas else 0.25):
            unit = units[at] = Unit(rng.choice(variant.powers[:2]), *rng.choice(berths))
            if variant.armies_go_to_sea and at in board.seas and rng.random() < 0.3:
                aboard[at] = Cargo(Unit(unit.power, "A", at))
    season = rng.choice([one for one in variant.calendar.seasons if not one.builds])
    phase = replace(variant.calendar.parse(variant.calendar.first), season=season.code)
    return Position(phase, units, {}, aboard=aboard)


def everyone(at):
    dislodged = [one.unit for one in at.dislodged.values()]
    return [*dislodged, *at.units.values(), *(cargo.army for cargo in at.aboard.values())]


def legal(variant, at, power, candidates):
    verdicts = (judge_order(variant, at, power, order) for order in candidates)
    return {verdict for verdict in verdicts if not isinstance(verdict, Refused)}


def by_brute_force(variant, at, unit):
    board = variant.board
    places, provinces = list(board.province), list(board.spaces)
    tried = [Hold(unit), Disband(unit)]
    tried += [Move(unit, to, via) for to in places for via in (False, True)]
    tried += [Retreat(unit, to) for to in places if at.phase.kind == "R"]
    for other in everyone(at) if at.phase.kind == "M" else ():
        tried += [Support(unit, other, to) for to in (None, *provinces)]
        tried += [Convoy(unit, other, to) for to in provinces if unit.at in board.seas]
    if variant.armies_go_to_sea and at.phase.kind == "M":
        tried += [Embark(unit, sea) for sea in provinces]
        moorings = [o.fleet_at for o in legal(variant, at, unit.power, tried[-len(provinces) :])]
        for to in provinces:
            for sea in (None, *board.seas):
                tried += [Land(unit, to, sea), *(Embark(unit, one, to, sea) for one in moorings)]
    found = {one for one in legal(variant, at, unit.power, tried) if one.unit == unit}
    return {said_once(board, one) for one in found}


def said_once(board, order):
    if isinstance(order, Move) and not board.reaches(order.unit, province_of(order.to)):
        return replace(order, via_convoy=True)
    return order


def played(variant, seed):
    """A position of each kind of phase in a random game."""
    game = random_game(variant, random.Random(seed), 40)
    return list({at.phase.kind: at for at, _, _ in game}.values())


@pytest.mark.parametrize("seed", slow_but(0, among=range(3)))
@pytest.mark.parametrize("name", BOARDS)
def test_a_unit_is_offered_every_legal_order_and_no_other(name, seed, tmp_path):
    variant, rng = BOARDS[name](tmp_path), random.Random(seed)
    for at in (crowded(variant, rng), *played(variant, seed)):
        units = everyone(at)
        for unit in {units[0], units[-1], *rng.sample(units, 4 if seed else 1)}:
            listed = legal_orders(variant, at, unit)

            assert len(set(listed)) == len(listed)
            assert set(listed) == by_brute_force(variant, at, unit), (at.phase, unit)


@pytest.mark.parametrize("name", BOARDS)
def test_a_power_is_offered_every_build_removal_and_set_up(name, tmp_path):
    variant = BOARDS[name](tmp_path)
    for at in played(variant, 0):
        for power in variant.powers:
            new = [Unit(power, kind, place) for kind in "AF" for place in variant.board.province]
            tried = [Waive(power), *map(Build, new), *map(Place, new)]
            tried += [Setup(power, one) for one in choices(variant, at, power).openings]
            tried += map(Disband, at.units_of(power) if at.phase.kind == "A" else ())

            listed = {o for o in power_orders(variant, at, power) if not isinstance(o, Exchange)}

            assert listed == legal(variant, at, power, tried)


def test_exchanges_are_of_one_centre_for_one_outside_the_homelands():
    variant = rules("abstraction")
    board = variant.board
    mine, theirs = sorted(at for at in board.centres if not board.spaces[at].home)[:2]
    start = opening(variant)
    at = replace(start, centres=start.centres | {mine: "FRANCE", theirs: "ITALY"})

    offered = [one for one in power_orders(variant, at, "FRANCE") if one.give == (mine,)]

    assert ("ITALY", (theirs,)) in [(one.partner, one.take) for one in offered]
    assert all(board.spaces[one.take[0]].home != one.partner for one in offered)


@pytest.mark.parametrize("notation", slow_but("modern", among=["modern", "postal", "njudge"]))
@pytest.mark.parametrize("name", BOARDS)
def test_each_order_is_read_back_as_itself(name, notation, tmp_path):
    variant, rng = BOARDS[name](tmp_path), random.Random(1)
    for at in (crowded(variant, rng), *played(variant, 1)):
        kinds = {}
        for power in variant.powers:
            orders = [
                o for u in everyone(at) if u.power == power for o in legal_orders(variant, at, u)
            ]
            for order in (*orders, *power_orders(variant, at, power)):
                kinds.setdefault(type(order), []).append((power, order))
        for some in kinds.values():
            for power, order in rng.sample(some, min(len(some), 20)):
                text = write_order(variant, order, notation)

                assert accepted(read_orders([text], variant, at, power)) == [order], text


def test_the_sequence_does_not_depend_on_how_the_position_was_put_together():
    variant = rules("cold-war")
    at = crowded(variant, random.Random(2))
    turned = replace(
        at, units=dict(reversed(at.units.items())), aboard=dict(reversed(at.aboard.items()))
    )

    for unit in everyone(at)[::3]:
        assert legal_orders(variant, at, unit) == legal_orders(variant, turned, unit)


def test_convoys_are_sought_among_the_nearest_fleets(monkeypatch):
    at = position(england="A Lon; F Eng; F Mao; F Wes; F Tys")

    def landings():
        orders = legal_orders(rules(), at, at.units["ENG"])
        return {order.to for order in orders if isinstance(order, Convoy)}

    assert {"TUN", "NAP"} <= landings()
    monkeypatch.setattr(options, "MOST_FLEETS", 3)
    assert {"TUN", "NAP"} & landings() == {"TUN"}


def test_under_fog_orders_rest_on_the_units_that_are_seen():
    variant, england = rules("diplomyopia"), Viewer("ENGLAND")
    at = position(phase="F1902M", england="F Eng", france="A Pic; F Mao", italy="F Wes")
    known, seen = orderable(variant, england, at), survey(variant, england, at).after.units

    blind = legal_orders(variant, known, at.units["ENG"])
    orders = legal_orders(variant, known, at.units["ENG"], seen.values())

    assert {type(order) for order in blind} == {Hold, Move}
    assert {"F ENG S F MAO", "F ENG C A PIC - POR"} <= set(map(str, orders))
    assert "F ENG C A PIC - TUN" not in map(str, orders)
    assert legal(variant, known, "ENGLAND", orders) == set(orders)
