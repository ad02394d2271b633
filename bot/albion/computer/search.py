"""Choosing a move by fictitious play: each power in turn answers what the others might do.

Every power has a pool of plans, one to a lane. To weigh a batch of changes to one power's plan,
each is given a block of lanes, in which it meets the whole of the others' pools.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import cycle, islice
from random import Random

from albion.computer.clash import Clash, Standing
from albion.computer.field import HOLD, Field, Option, Piece, Plan
from albion.computer.plans import Change, Planner
from albion.computer.value import Outlook
from albion.computer.weights import WEIGHTS, Weights
from albion.rules.orders.kinds import RetreatChoices
from albion.rules.units import Power

POOL = 64
_BY_RULE = 16  # Plans in each pool that are never replaced, for rivals who do not think so hard.
_BATCH = 64

# The last answer, which is the plan that is played.
_LAST_SHARE = 0.2  # Of the budget.
_LAST_LANES = 256
_PLAIN_SHARE = 0.45  # Of the lanes: a rival plays by rule of thumb.
_HABIT_SHARE = 0.45  # Of the lanes: he repeats those orders that left his units where they were.


class Search:
    def __init__(
        self,
        field: Field,
        rng: Random,
        habits: Sequence[Collection[tuple[Power, str]]] = (),
        weights: Weights = WEIGHTS,
    ) -> None:
        variant, position = field.variant, field.position
        counted = variant.calendar.season(position.phase).centres
        self.field = field
        self.rng = rng
        self.spent = 0
        self.outlooks = {
            power: Outlook(variant, position, power, counted, weights) for power in field.pieces
        }
        self.planners = {power: Planner(field, one, rng) for power, one in self.outlooks.items()}
        self.habits = {
            power: [planner.given_before(orders) for orders in habits]
            for power, planner in self.planners.items()
        }
        self.everyone = [piece for pieces in field.pieces.values() for piece in pieces]
        self.retreats = {piece: self._retreats(piece) for piece in self.everyone}
        self.near = {power: self._near(power) for power in field.pieces}
        self.pools: dict[Power, list[Plan]] = {}
        self.answers: dict[Power, list[Plan]] = {power: [] for power in field.pieces}
        self._dealt: dict[Power, dict[Option, int]] = {}

    def _retreats(self, piece: Piece) -> list[int]:
        chart, outlook = self.field.chart, self.outlooks[piece.power]

        def worth(site: int) -> float:
            at = chart.province[site]
            prize = at in outlook.centres and outlook.owner.get(at) != piece.power
            return outlook.worth(site) + prize + 0.1 * (at in outlook.centres)

        return sorted(chart.steps[piece.site], key=worth, reverse=True)

    def retreat_choices(self, power: Power) -> Iterator[RetreatChoices]:
        """The retreats that the search counts on, for each unit that two foreign ones can reach."""
        places = self.field.chart.places
        foreign = [piece for piece in self.everyone if piece.power != power]
        reached = Counter(at for one in foreign for at in {move.target for move in one.moves})
        for piece in self.field.pieces[power]:
            if reached[piece.province] > 1 and (sites := self.retreats[piece]):
                yield RetreatChoices(piece.unit, tuple(places[site][1] for site in sites))

    def _near(self, power: Power) -> list[Piece]:
        """The pieces that could matter to a power's move, or to what it is worth."""
        reach = self.field.chart.reach
        own = [option for options in self.planners[power].options for option in options]
        zone = {*self.outlooks[power].owned, *(option.target for option in own)}
        beyond = {at for option in own for at in reach[option.site]}
        near = [
            piece
            for piece in self.everyone
            if piece.province in beyond
            or any(
                one.target in zone or not zone.isdisjoint(reach[one.site])
                for one in (piece.hold, *piece.moves)
            )
        ]
        return list(dict.fromkeys((*self.field.pieces[power], *near)))

    def choose(self, power: Power, budget: int) -> Plan:
        if budget <= 0:
            return self.planners[power].by_rule()
        neighbours = list(dict.fromkeys(piece.power for piece in self.near[power]))
        self.think(neighbours, round(budget * (1 - _LAST_SHARE)))
        return self.answer(power, round(budget * _LAST_SHARE))

    def think(self, powers: Sequence[Power], budget: int) -> None:
        """Fill the pools, and let these powers improve theirs until the budget is spent."""
        end = self.spent + budget
        variety = min(POOL, 4 + budget // 500)
        for power, planner in self.planners.items():
            plans = [planner.by_rule() for _ in range(variety if power in powers else 4)]
            self._fill(power, [*plans, *self.rng.choices(plans, k=POOL - len(plans))])
            self.spent += len(plans) * len(plans[0]) // 4
        while self.spent < end:
            for power in self.rng.sample(powers, len(powers)):
                if self.spent < end:
                    self._improve(power)

    def _fill(self, power: Power, pool: list[Plan]) -> None:
        self.pools[power] = pool
        self._dealt[power] = deal(pool)

    def _improve(self, power: Power) -> None:
        pool, answers = self.pools[power], self.answers[power]
        table = _Table(self, power, self._dealt, POOL, _BATCH)
        known = [*answers[-8:], *self.rng.sample(pool, 8)]
        answers.append(table.climb(known, batches=2 + len(known[0]) // 4))
        # Later answers count for more than in plain fictitious play, as the first are poor.
        share = max(4, round((POOL - _BY_RULE) / (1.5 + len(answers) / 2)))
        for lane in self.rng.sample(range(_BY_RULE, POOL), share):
            pool[lane] = answers[-1]
        self._fill(power, pool)

    def answer(self, power: Power, budget: int) -> Plan:
        """The power's best plan against the pools as they stand."""
        rivals = dict.fromkeys(piece.power for piece in self.near[power] if piece.power != power)
        dealt = {rival: deal(self._expected(rival)) for rival in rivals}
        table = _Table(self, power, dealt, _LAST_LANES, _BATCH)
        known = [*self.answers[power][-24:], *self.pools[power][:8]]
        end = self.spent + budget
        best = table.climb(known, batches=2)
        while self.spent < end:
            best = table.climb([best, self.rng.choice(known)], batches=4)
        return self.planners[power].tidy(best)

    def _expected(self, power: Power) -> list[Plan]:
        """What a rival may do, a plan to a lane."""
        rng, planner, pool = self.rng, self.planners[power], self.pools[power]
        lanes = _LAST_LANES
        plain = round(lanes * _PLAIN_SHARE)
        plans = rng.choices(pool[:_BY_RULE] + [planner.by_rule() for _ in range(_BY_RULE)], k=plain)
        plans += islice(cycle(pool[_BY_RULE:]), lanes - plain)
        rng.shuffle(plans)
        if habits := self.habits[power]:
            for lane in rng.sample(range(lanes), round(lanes * _HABIT_SHARE)):
                plans[lane] = planner.repeating(plans[lane], rng.choice([*habits, habits[-1]]))
        return plans

    def play(
        self, pieces: Sequence[Piece], given: dict[Option, int], lanes: int
    ) -> tuple[Standing, dict[Power, list[int]]]:
        """Where the units end, and for each power a mask for each unit that it may lose."""
        standing, destroyed = Clash(pieces, given, lanes).outcome(self.field.chart, self.retreats)
        losses: dict[Power, list[int]] = {}
        for piece, mask in destroyed.items():
            losses.setdefault(piece.power, []).append(mask)
        return standing, losses


def deal(plans: Sequence[Plan]) -> dict[Option, int]:
    """The lanes in which each option is given, with one plan to a lane."""
    lanes: dict[int, tuple[Plan, int]] = {}
    for lane, plan in enumerate(plans):
        lanes[id(plan)] = plan, lanes.get(id(plan), (plan, 0))[1] | 1 << lane
    given: dict[Option, int] = {}
    for plan, mask in lanes.values():
        for option in plan:
            if option.kind != HOLD:
                given[option] = given.get(option, 0) | mask
    return given


class _Table:
    """One power's plans against the others' pools."""

    def __init__(
        self,
        search: Search,
        power: Power,
        dealt: dict[Power, dict[Option, int]],
        width: int,
        blocks: int,
    ) -> None:
        self.search = search
        self.power = power
        self.width = width
        self.lanes = (1 << width * blocks) - 1
        self.blocks = [((1 << width) - 1) << width * block for block in range(blocks)]
        self.pieces = search.near[power]
        near = set(self.pieces)
        repeat = self.lanes // ((1 << width) - 1)
        self.rivals = {
            option: mask * repeat
            for rival, given in dealt.items()
            if rival != power
            for option, mask in given.items()
            if option.piece in near
        }

    def climb(self, known: Sequence[Plan], batches: int) -> Plan:
        """Start from the first known plan, or a better one of them, and keep changes that help."""
        planner, plan = self.search.planners[self.power], known[0]
        carried = [dict(enumerate(other)) for other in known[1:]]
        for _ in range(batches):
            changes = [Change(), *carried]
            tried = set()
            for _ in range(len(self.blocks) * 3 // 2):
                if len(changes) == len(self.blocks):
                    break
                change = planner.vary(plan, known)
                if change and (options := tuple(change.values())) not in tried:
                    tried.add(options)
                    changes.append(change)
            totals = self.weigh(plan, changes)
            ranked = sorted(range(len(changes)), key=totals.__getitem__, reverse=True)
            gains = [changes[place] for place in ranked[:12] if totals[place] > totals[0]]
            carried = _next_to_try(gains)
            if gains:
                plan = [gains[0].get(number, option) for number, option in enumerate(plan)]
        return plan

    def weigh(self, plan: Plan, changes: Sequence[Change]) -> list[int]:
        own = dict.fromkeys(plan, self.lanes)
        for change, block in zip(changes, self.blocks, strict=False):
            for number, option in change.items():
                if option is not plan[number]:
                    own[plan[number]] ^= block
                    own[option] = own.get(option, 0) | block
        given = self.rivals | own
        search = self.search
        search.spent += (len(given) + 2 * len(self.blocks)) * (3 + self.width // POOL) // 4
        standing, losses = search.play(self.pieces, given, self.lanes)
        return search.outlooks[self.power].totals(standing, losses, len(self.blocks), self.width)


def _next_to_try(gains: list[Change]) -> list[Change]:
    """Once the best change is made: the others alone, and together where they do not overlap."""
    together: list[Change] = []
    for change in gains[1:]:
        joined = together[-1] if together else {}
        if change.keys().isdisjoint(gains[0]) and change.keys().isdisjoint(joined):
            together.append(joined | change)
    return [*gains[1:], *together[1:]]
