"""What the results mean for one power, to be told before everybody else's."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from albion.reports.prose import listed
from albion.reports.results.narrative import Narrative, News, PhaseNarrative
from albion.reports.results.reasons import explain_event
from albion.reports.results.refusals import Names, sentence
from albion.reports.results.standing import Standing
from albion.rules.orders.kinds import Embark, Land, Move, Retreat
from albion.rules.play.reasons import Illegal
from albion.rules.units import Power, province_of
from albion.rules.variant import Variant
from albion.rules.view.views import View

HEADING = "Your results"


class OwnNews(Struct, frozen=True):
    phases: tuple[PhaseNarrative, ...] = ()
    centres: str = ""  # Gains and losses, in a sentence or two.
    is_all: bool = False  # Under fog there are no other results to tell.

    def __bool__(self) -> bool:
        return bool(self.phases or self.centres)


def own_news(variant: Variant, views: Sequence[View], told: Narrative, power: Power) -> OwnNews:
    if not power:
        return OwnNews()
    centres = "".join(_centres(one) for one in told.standings if one.power == power)
    if views[-1].after.fogged and not any(
        orders.power != power for phase in told.phases for orders in phase.orders
    ):
        return OwnNews(_with_news(told.phases), centres, is_all=True)
    played = [view for view in views if view.played]
    phases = [_own(variant, *pair, power) for pair in zip(played, told.phases, strict=True)]
    return OwnNews(_with_news(phases), centres)


def _with_news(phases: Sequence[PhaseNarrative]) -> tuple[PhaseNarrative, ...]:
    return tuple(phase for phase in phases if phase.orders or phase.news)


def _own(variant: Variant, view: View, phase: PhaseNarrative, power: Power) -> PhaseNarrative:
    events = (
        event
        for event in view.events
        if getattr(getattr(event, "unit", event), "power", "") == power
    )
    news = (
        News("Against you", tuple(_attacks(Names(variant.board), view, power))),
        News("Events", tuple(explain_event(variant, event) for event in events)),
    )
    return replace(
        phase,
        orders=tuple(orders for orders in phase.orders if orders.power == power),
        news=tuple(one for one in news if one.sentences),
    )


def _attacks(names: Names, view: View, power: Power) -> Iterator[str]:
    """Foreign moves against the power's centres, and against its units that did not leave."""
    if view.before is None:
        return
    stayed = {unit.province: unit for unit in view.before.units.values() if unit.power == power}
    for result in view.results:
        order = result.order
        left = result.succeeded or result.boarded
        if result.power == power and left and isinstance(order, Move | Embark):
            stayed.pop(order.unit.province, None)
    for result in view.results:
        order = result.order
        if result.power == power or isinstance(result.reason, Illegal):
            continue
        if isinstance(order, Embark) and order.land and result.boarded:
            to = order.land
        elif isinstance(order, Move | Land | Retreat):
            to = order.to
        else:
            continue
        target, who = province_of(to), sentence(names.coming(order.unit))
        if target in stayed:
            unit = names.unit(stayed[target]).removeprefix("the ")
            yield f"{who} {'dislodged' if result.succeeded else 'failed against'} your {unit}."
        elif view.before.centres.get(target) == power:
            verb = "entered" if result.succeeded else "failed to enter"
            yield f"{who} {verb} {names.place(target)}, a centre of yours."


def _centres(standing: Standing) -> str:
    changes = [
        f"{verb} {listed(centres)}"
        for verb, centres in (("gain", standing.gained), ("lose", standing.lost))
        if centres
    ]
    totals = f" You now have {standing.totals.replace(',', ' and')}." if standing.totals else ""
    return f"You {', and '.join(changes)}.{totals}" if changes else ""
