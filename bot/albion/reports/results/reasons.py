"""Why each order came out as it did, and what else happened, in words."""

from typing import assert_never

from albion.reports.prose import listed
from albion.reports.results.refusals import Names, explain_refusal, sentence
from albion.rules.orders.kinds import Convoy, Exchange, Support
from albion.rules.play import events, reasons
from albion.rules.play.events import Event
from albion.rules.play.outcome import Result
from albion.rules.variant import Variant

# Under fog only a support has a reason. Of other orders, the sightings tell what may be known.
_HIDDEN = {"": "", "cut": "The support was cut.", "unused": "The support was not used."}
_NOT_BOARDED = {
    "busy": "was ordered to support or convoy",
    "coast": "was ordered to a coast",
    "attacked": "had to defend its sea",
    "crowded": "had two armies ordered aboard",
    "not sailed": "did not sail",
}


def explain_result(variant: Variant, result: Result) -> str:
    """Why the order failed, and who dislodged its unit. Empty if there is no more to say."""
    names, reason = Names(variant.board), result.reason
    if isinstance(reason, reasons.Illegal):
        parts = [explain_refusal(variant, reason.refusal)]
    else:
        parts = [_of_move(names, result) or _of_others(names, result)]
    by = reason.by if isinstance(reason, reasons.Ousted) else result.dislodged_by
    if by and isinstance(reason, reasons.Cut) and reason.by == by:
        parts = [f"Cut and dislodged by {names.coming(by)}."]
    elif by:
        parts.append(f"Dislodged by {names.coming(by)}.")
    if result.boarded and not result.succeeded:
        parts.append("The army is aboard.")
    return " ".join(sentence(part) for part in parts if part)


def _of_move(names: Names, result: Result) -> str:
    match result.reason:
        case reasons.Repelled(by, attack, defence):
            return f"Held off by {names.whose(by)}, {attack} against {defence}."
        case reasons.HeadToHead(by, attack, defence):
            return f"Met {names.coming(by)} head on, {attack} against {defence}."
        case reasons.Bounced(rivals, attack, against):
            others = listed(names.coming(unit) for unit in rivals)
            verb = "Stood off by" if attack == against else "Outnumbered by"
            return f"{verb} {others}, {attack} against {against}."
        case reasons.OwnUnit(unit):
            verb = "help to dislodge" if isinstance(result.order, Support) else "dislodge"
            return f"{names.unit(unit)} stayed, and a power cannot {verb} its own unit."
        case reasons.NoConvoy():
            return "No chain of fleets was ordered to carry the army."
        case reasons.ConvoyBroken(fleets):
            lost = listed(map(names.whose, fleets))
            return (
                f"The convoy was broken: {lost} {'was' if len(fleets) == 1 else 'were'} dislodged."
            )
        case reasons.Paradox():
            return (
                "Its success depended on its own result, so by the paradox rule it did not happen."
            )
        case reasons.NotBoarded(why, fleet_at):
            return f"It did not board: the fleet in {names.place(fleet_at)} {_NOT_BOARDED[why]}."
        case reasons.NotSailed(sea):
            goal = names.place(sea) if sea else "a sea to land from"
            return f"There was no landing, as the fleet did not reach {goal}."
        case reasons.NotLanded():
            return "The landing failed, so the fleet did not sail."
    return ""


def _of_others(names: Names, result: Result) -> str:
    order = result.order
    match result.reason:
        case reasons.Failed(how):
            return _HIDDEN[how]
        case reasons.Cut(by):
            return f"Cut by {names.coming(by)}."
        case reasons.Unmatched(unit):
            if isinstance(order, Support | Convoy) and order.to:
                return f"{names.whose(unit)} was not ordered to {names.place(order.to)}."
            return f"{names.whose(unit)} was ordered to move, so could not be supported to hold."
        case reasons.NotUsed():
            if isinstance(order, Convoy):
                return "The army went another way."
            return "The move that it supported did not happen."
        case reasons.Collided(others):
            rivals = listed(names.coming(unit) for unit in others)
            return f"Destroyed, since {rivals} retreated there too."
        case reasons.Surplus():
            return "This was more than was due."
    return ""


def explain_event(variant: Variant, event: Event) -> str:
    return sentence(_event(Names(variant.board), event))


def _event(names: Names, event: Event) -> str:
    match event:
        case events.Destroyed(unit):
            return f"{names.whose(unit)} had nowhere to retreat, and is destroyed."
        case events.Eliminated(power):
            return f"{names.board.power_name(power)} is out of the game."
        case events.Overrun(unit):
            return f"{names.whose(unit)} had no player, and is destroyed by the attack on it."
        case events.Drowned(unit):
            return f"{names.whose(unit)} is lost with the fleet that carried it."
        case events.Starved(unit):
            return f"{names.whose(unit)} has run out of rations, and is removed."
        case events.Exchanged(terms):
            return f"An exchange is made: {_terms(names, terms)}."
        case events.ExchangeFailed(terms, why, province):
            cause = {
                "unmatched": f" {names.board.power_name(terms.partner)} sent no matching terms.",
                "occupied": f" Its giver still has a unit in {names.place(province)}.",
                "lost": f" Its giver does not control {names.place(province)}.",
                "hidden": "",
            }[why]
            return f"The exchange in which {_terms(names, terms)} has failed.{cause}"
    assert_never(event)


def _terms(names: Names, terms: Exchange) -> str:
    one, other = map(names.board.power_name, (terms.power, terms.partner))
    give, take = (listed(map(names.place, side)) or "nothing" for side in (terms.give, terms.take))
    return f"{one} gives {give} to {other} for {take}"
