"""Exchanges: two powers agree in advance to swap provinces in a certain month."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, Phase
from albion.rules.modules.base import Module, ModuleSettings
from albion.rules.orders import refusals
from albion.rules.orders.kinds import Exchange, Order
from albion.rules.orders.refusals import Refusal
from albion.rules.play import events
from albion.rules.play.turn import Turn
from albion.rules.position import Position
from albion.rules.units import Power, Province, province_of
from albion.rules.variant import Variant


class ExchangeSettings(ModuleSettings, frozen=True):
    ahead: Annotated[int, Meta(ge=0)] = 3  # How many seasons ahead one may be agreed.


class Exchanges(Module):
    name = "exchanges"
    adds_orders = (Exchange,)

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        self.ahead = self.settings(ExchangeSettings).ahead

    def judge(self, position: Position, power: Power, order: Order) -> Order | Refusal | None:
        if not isinstance(order, Exchange):
            return None
        give, take = (tuple(map(province_of, side)) for side in (order.give, order.take))
        terms = replace(order, power=power, give=give, take=take)
        if refusal := self._bad_terms(terms) or self._bad_month(position.phase, order.when):
            return refusal
        season = self.variant.calendar.season(order.when)
        when = Phase(season.code, order.when.year, ADJUSTMENTS if season.builds else MOVEMENT)
        return replace(terms, when=when, month=season.name)

    def power_orders(self, position: Position, power: Power) -> Iterator[Order]:
        """There is no end to exchanges, so only those of one centre for one, in this season."""
        for give in position.centres_of(power):
            for take, partner in sorted(position.centres.items()):
                terms = Exchange(power, partner, (give,), (take,), position.phase, "")
                if not self._bad_terms(terms):
                    yield terms

    def _bad_terms(self, terms: Exchange) -> Refusal | None:
        provinces, centres = (*terms.give, *terms.take), self.board.centres
        if terms.partner == terms.power or terms.partner not in self.board.powers:
            return refusals.BadExchange("partner")
        if not provinces:
            return refusals.BadExchange("empty")
        for giver, _, province in _transfers(terms):
            if provinces.count(province) > 1:
                return refusals.BadExchange("twice", province)
            if self.board.spaces[province].home == giver:
                return refusals.BadExchange("homeland", province)
        if len(centres.intersection(terms.give)) != len(centres.intersection(terms.take)):
            return refusals.BadExchange("unequal")
        return None

    def _bad_month(self, now: Phase, when: Phase) -> Refusal | None:
        calendar = self.variant.calendar
        (year, place, _), (then, then_place, _) = calendar.rank(now), calendar.rank(when)
        months = (then - year) * len(calendar.seasons) + then_place - place
        if months < 0:
            return refusals.BadExchange("past")
        return refusals.BadExchange("too far", months=self.ahead) if months > self.ahead else None

    def supposing(self, position: Position, orders: Sequence[Order]) -> Position:
        if position.phase.kind == ADJUSTMENTS:
            for terms in (order for order in orders if isinstance(order, Exchange)):
                if terms.when == position.phase and not self._obstacle(position, terms):
                    position = self._swap(position, terms)
        return position

    def after_retreats(self, turn: Turn) -> None:
        self._note_occupiers(turn)
        self._exchange(turn)

    def before_builds(self, turn: Turn) -> None:
        if turn.position.phase == turn.before.phase:
            self._note_occupiers(turn)
        self._exchange(turn)

    def _note_occupiers(self, turn: Turn) -> None:
        occupiers = {
            province: unit.power
            for position in (turn.before, turn.position)
            for province, unit in position.units.items()
            if province not in self.board.centres
        }
        control = {**turn.position.control, **occupiers}
        spaces = self.board.spaces
        turn.change(
            control={at: power for at, power in control.items() if spaces[at].home != power}
        )

    def _exchange(self, turn: Turn) -> None:
        start, phase = turn.position, turn.position.phase
        offers = {
            (power, terms.partner): terms
            for power in self.variant.powers
            for order in turn.sent(power)
            if isinstance(terms := self.judge(start, power, order), Exchange)
            if (terms.when.season, terms.when.year) == (phase.season, phase.year)
        }
        for (power, partner), terms in sorted(offers.items()):
            answer = offers.get((partner, power))
            if not answer or set(_transfers(answer)) != set(_transfers(terms)):
                turn.events.append(events.ExchangeFailed(terms, "unmatched"))
            elif power < partner:
                # What is taken in one exchange cannot be passed on in another at the same time.
                failure = self._obstacle(start, terms) or self._obstacle(turn.position, terms)
                turn.events.append(failure or events.Exchanged(terms))
                turn.position = turn.position if failure else self._swap(turn.position, terms)

    def _obstacle(self, position: Position, terms: Exchange) -> events.ExchangeFailed | None:
        for giver, _, province in _transfers(terms):
            if province not in self.board.centres:
                if position.control.get(province, self.board.spaces[province].home) != giver:
                    return events.ExchangeFailed(terms, "lost", province)
            elif position.centres.get(province) != giver:
                return events.ExchangeFailed(terms, "lost", province)
            elif (unit := position.units.get(province)) and unit.power == giver:
                return events.ExchangeFailed(terms, "occupied", province)
        return None

    def _swap(self, position: Position, terms: Exchange) -> Position:
        centres, control = dict(position.centres), dict(position.control)
        for _, taker, province in _transfers(terms):
            (centres if province in self.board.centres else control)[province] = taker
        return replace(position, centres=centres, control=control)


def _transfers(terms: Exchange) -> list[tuple[Power, Power, Province]]:
    """Who gives what to whom."""
    given = [(terms.power, terms.partner, province) for province in terms.give]
    return given + [(terms.partner, terms.power, province) for province in terms.take]
