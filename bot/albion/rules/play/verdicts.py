"""Each order's result in a battle that has been resolved, with its reason."""

from msgspec.structs import replace

from albion.rules.orders.kinds import Convoy, Embark, Hold, Land, Move, Order, Support
from albion.rules.play import reasons
from albion.rules.play.battle import Battle, Proviso, Step
from albion.rules.play.outcome import Result
from albion.rules.play.reasons import Reason
from albion.rules.units import Province, Unit

SUCCEEDED = reasons.Succeeded()


def result_of(battle: Battle, province: Province, unit: Unit, ousted_by: Unit | None) -> Result:
    """The result for the unit that began the move on the board, in this province."""
    order = battle.orders.get(unit)
    if type(order) is Move:
        return _of_step(battle, battle.steps[unit], order, ousted_by)
    if type(order) is Support:
        reason = _of_support(battle, order)
    elif type(order) is Embark:
        return _of_boarding(battle, order, ousted_by)
    elif ousted_by:
        reason = reasons.Ousted(ousted_by)
    else:
        reason = _of_convoy(battle, order) if type(order) is Convoy else SUCCEEDED
    held_by = battle.given(battle.holding[province]) if province in battle.holding else ()
    given = order is not None
    return Result(unit.power, order or Hold(unit), reason, ousted_by, given, (), held_by)


def result_aboard(battle: Battle, army: Unit) -> Result:
    order = battle.orders.get(army)
    if type(order) is Land:
        return _of_step(battle, battle.steps[army], order, None)
    return Result(army.power, Hold(army), SUCCEEDED, given=order is not None)


def _of_boarding(battle: Battle, order: Embark, ousted_by: Unit | None) -> Result:
    army, boarding = order.unit, battle.exits[order.unit.at]
    assert isinstance(boarding, Proviso)
    if not battle.ask(boarding):
        return Result(army.power, order, _why_not(battle, boarding), ousted_by)
    if army in battle.steps:
        return replace(_of_step(battle, battle.steps[army], order, None), boarded=True)
    return Result(army.power, order, SUCCEEDED, boarded=True)


def _of_step(battle: Battle, step: Step, order: Order, ousted_by: Unit | None) -> Result:
    unit = step.unit
    if step.condition and not battle.ask(step.condition):
        return Result(unit.power, order, _why_not(battle, step.condition), ousted_by)
    reason = SUCCEEDED if battle.answers[step] else _why_stopped(battle, step)
    supports = battle.given(step.supports) if step.supports else ()
    route = sea_route(battle, step) if step.condition or type(order) is Land else ()
    return Result(unit.power, order, reason, ousted_by, True, route, supports)


def sea_route(battle: Battle, step: Step) -> tuple[Province, ...]:
    """The seas over which an army came to attack."""
    if step.fleets is not None:
        return battle.route(step)
    landing = step.unit.kind == "A" and step.source in battle.variant.board.seas
    return (step.source,) if landing else ()


def _why_not(battle: Battle, condition: Proviso) -> Reason:
    return reasons.Paradox() if condition in battle.paradoxes else condition.why_not()


def _why_stopped(battle: Battle, step: Step) -> Reason:
    defender = battle.defender(step)
    attack = battle.attack_strength(step, defender)
    if defender:
        if defender.power == step.unit.power:
            return reasons.OwnUnit(defender)
        if step.opposite and attack <= (defence := battle.head_on_strength(step.opposite)):
            return reasons.HeadToHead(step.opposite.unit, attack, defence)
        if attack <= (defence := battle.hold_strength(step.target)):
            return reasons.Repelled(defender, attack, defence)
    rivals = {
        rival.unit: strength
        for rival in battle.attacks[step.target]
        if rival is not step and (strength := battle.standoff_strength(rival)) >= attack
    }
    against = max(rivals.values(), default=attack)
    strongest = sorted(unit for unit, strength in rivals.items() if strength == against)
    return reasons.Bounced(tuple(strongest), attack, against)


def _of_support(battle: Battle, support: Support) -> Reason:
    if support.unit not in battle.matched:
        return reasons.Unmatched(support.helped)
    if attack := battle.cutting(support):
        aimed_at = battle.variant.board.province[support.to or support.helped.at]
        if attack.source == aimed_at and battle.ask(attack):
            return reasons.Ousted(attack.unit)
        return reasons.Cut(attack.unit)
    if support.to is not None:
        step = battle.steps[support.helped]
        if battle.answers[step]:
            return SUCCEEDED
        if not battle.happens(step):
            return reasons.NotUsed()
        defender = battle.defender(step)
        if defender and defender.power == support.unit.power:
            return reasons.OwnUnit(defender)
    return SUCCEEDED


def _of_convoy(battle: Battle, convoy: Convoy) -> Reason:
    step = battle.steps.get(convoy.army)
    if step is None or step.to != convoy.to:
        return reasons.Unmatched(convoy.army)
    if step.fleets is None or step.condition is None:
        return reasons.NotUsed()
    if not battle.ask(step.condition):
        return _why_not(battle, step.condition)
    return SUCCEEDED if convoy.unit.at in battle.route(step) else reasons.NotUsed()
