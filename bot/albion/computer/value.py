"""What a position is worth to a power: facts about it, each with a weight."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from operator import mul

from albion.computer.chart import FAR, chart_of
from albion.computer.clash import Standing
from albion.computer.lanes import Count, add_one, at_least, block_totals, exceeds, raise_to
from albion.computer.weights import Weights
from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.variant import Variant

GRAIN = 200  # Weights are counted in whole parts of a centre.
_AFLOAT = 5  # An army aboard is as good as one that is so many moves from a centre to take.
Facts = dict[str, list[int]]  # For each fact, a mask for each time that it is so.


class Outlook:
    """One power's way of valuing what may come of a position.

    `counted` says that centres change hands before the next move.
    """

    def __init__(
        self, variant: Variant, position: Position, power: Power, counted: bool, weights: Weights
    ) -> None:
        self.chart = chart = chart_of(variant.board)
        self.power = power
        self.counted = counted
        self.weights = {name: pair[counted] for name, pair in weights.items()}
        self.owner = {chart.number[at]: owner for at, owner in sorted(position.centres.items())}
        self.owned = [centre for centre, owner in self.owner.items() if owner == power]
        self.homes = frozenset(chart.number[at] for at in variant.board.powers[power].builds)
        self.centres = frozenset(chart.centres)
        self.units = len(position.units_of(power))
        self.menace = _menace(variant, position, power)
        self._worth: dict[int, float] = {}
        self._survey(position)

    def _survey(self, position: Position) -> None:
        """How strongly each centre draws the power's units, from the forces that are near it."""
        chart = self.chart
        none = [0.0] * len(chart.centres)
        rows = [(one.power, chart.nearness[chart.site_of(one)]) for one in position.units.values()]
        ours = map(sum, zip(none, *(row for by, row in rows if by == self.power), strict=True))
        theirs = map(sum, zip(none, *(row for by, row in rows if by != self.power), strict=True))
        self.wanted = [float(self.owner.get(centre) != self.power) for centre in chart.centres]
        self.draws: dict[str, list[float]] = {"strain": [], "ease": [], "danger": []}
        for wanted, us, them in zip(self.wanted, ours, theirs, strict=True):
            whole = us + them + 0.25
            self.draws["strain"].append(4 * us * them / (whole * whole))
            self.draws["ease"].append(wanted * us / whole)
            self.draws["danger"].append((1 - wanted) * them / whole)

    def traits(self, site: int) -> dict[str, float]:
        """What is so of any unit of the power's at a site."""
        chart = self.chart
        nearness = chart.nearness[site]
        distances = zip(chart.distance[site], self.wanted, strict=True)
        nearest = min((moves for moves, wanted in distances if wanted), default=FAR)
        return {
            **{name: sum(map(mul, nearness, draw)) for name, draw in self.draws.items()},
            "prospects": sum(map(mul, nearness, self.wanted)),
            "remote": max(nearest, 1) if site < chart.aboard else _AFLOAT,
            "ways": len(chart.reach[site]),
            "at sea": chart.province[site] in chart.seas,
        }

    def worth(self, site: int) -> float:
        if site not in self._worth:
            traits = self.traits(site).items()
            self._worth[site] = sum(self.weights[name] * size for name, size in traits)
        return self._worth[site]

    def totals(
        self, standing: Standing, destroyed: Mapping[Power, list[int]], blocks: int, width: int
    ) -> list[int]:
        """The value of each block of lanes, to compare with the others."""
        facts = self.facts(standing, destroyed, (1 << blocks * width) - 1)
        terms = [(self.weights[name], masks) for name, masks in facts.items()]
        terms += [(self.worth(site), [mask]) for site, mask in standing[self.power].items()]
        terms += self._rivalry(standing)
        return block_totals(((round(GRAIN * one), masks) for one, masks in terms), blocks, width)

    def _rivalry(self, standing: Standing) -> Iterator[tuple[float, list[int]]]:
        """A centre matters more when a strong rival wins or loses it."""
        province, owner = self.chart.province, self.owner
        moved: dict[tuple[Power, Power], list[int]] = {}
        for power, sites in standing.items():
            for site, mask in sites.items():
                if (at := province[site]) in self.centres and owner.get(at) != power:
                    moved.setdefault((owner.get(at, ""), power), []).append(mask)
        scale = self.weights["rivalry"]
        for (loser, winner), masks in moved.items():
            yield scale * (self.menace.get(loser, 0) - self.menace.get(winner, 0)), masks

    def facts(self, standing: Standing, destroyed: Mapping[Power, list[int]], lanes: int) -> Facts:
        facts: Facts = defaultdict(list)
        forces = _Forces(self, standing)
        own = self._centres(facts, forces, lanes)
        self._units(facts, forces, standing, own, lanes)
        for power, masks in destroyed.items():
            facts["unit lost" if power == self.power else "enemy lost"] += masks
        if self.counted:
            facts["no room"] = self._unbuilt(forces, own, destroyed.get(self.power, []), lanes)
        return {name: kept for name, masks in facts.items() if (kept := list(filter(None, masks)))}

    def _centres(self, facts: Facts, forces: "_Forces", lanes: int) -> dict[int, int]:
        """Returns the lanes in which the power owns each centre, or stands in it."""
        own = {}
        for centre in forces.watched:
            if centre not in self.centres:
                continue
            us, them = forces.ours.get(centre, ()), forces.theirs.get(centre, ())
            here, foe = forces.here.get(centre, 0), forces.foe.get(centre, 0)
            near, pressed = at_least(us, 1), at_least(them, 1)
            ahead, behind = exceeds(us, them), exceeds(them, us)
            empty, besieged = lanes ^ here ^ foe, foe & near
            if self.owner.get(centre) == self.power:
                own[centre] = lanes ^ foe
                threatened = empty & pressed
                facts["open"].append(threatened ^ (threatened & near))
                facts["covered"].append(threatened & near)
                facts["thinly covered"].append(empty & near & behind)
                if not self.counted:
                    facts["can retake"].append(foe & ahead)
            else:
                own[centre] = here
                free = empty & near
                facts["free"].append(free ^ (free & pressed))
                facts["contested"].append(free & pressed)
                facts["contested, ahead"].append(free & pressed & ahead)
                facts["contested, behind"].append(free & behind)
                if not self.counted:
                    facts["entered"].append(here)
                    facts["entered, pressed"].append(here & pressed)
                if centre not in self.owner:
                    facts["neutral in reach"].append(free)
            facts["centre"].append(own[centre])
            if centre in self.homes:
                facts["home"].append(own[centre])
            facts["held, pressed"].append(here & pressed)
            facts["held, pressed by two"].append(here & at_least(them, 2))
            facts["held, behind"].append(here & behind)
            facts["siege"].append(besieged)
            facts["siege by two"].append(foe & at_least(us, 2))
            facts["siege, ahead"].append(foe & ahead)
            facts["siege, behind"].append(besieged & behind)
        return own

    def _units(
        self, facts: Facts, forces: "_Forces", standing: Standing, own: dict[int, int], lanes: int
    ) -> None:
        chart, here, foe = self.chart, forces.here, forces.foe
        unguarded = {at: mask ^ (mask & here.get(at, 0)) for at, mask in own.items()}
        prizes = {at: lanes ^ (mask | foe.get(at, 0)) for at, mask in own.items()}
        soon: dict[int, int] = {}
        sites = standing[self.power]
        for site, mask in sites.items():
            if site >= chart.aboard:
                continue
            at = chart.province[site]
            prize = ferry = 0
            for to in chart.reach[site]:
                prize |= prizes.get(to, 0)
            for sea in chart.ferries[site]:
                ferry |= sites.get(sea, 0)
            for centre in chart.two_off[site]:
                soon[centre] = soon.get(centre, 0) | mask
            us, them = forces.ours[at], forces.theirs.get(at, ())
            if at not in self.centres:
                facts["exposed"].append(mask & exceeds(them, us))
            elif not self.counted and self.owner.get(at) != self.power:
                prize = 0  # It must stay where it is, to take that.
            else:
                prize ^= prize & at_least(them, 1)
            facts["has a prize"].append(mask & prize)
            facts["can be convoyed"].append(mask & ferry)
            facts["backed"].append(mask & at_least(us, 2))
        for at, us in forces.ours.items():
            if at not in self.centres:
                facts["ground"].append(exceeds(us, forces.theirs.get(at, ())))
            elif at in soon:
                soon[at] ^= soon[at] & us[0]
        facts["two moves off"] = [mask for at, mask in soon.items() if at not in self.owned]
        nearing = dict.fromkeys(self.owned, 0)
        for power, sites in standing.items():
            front = 0
            for site, mask in sites.items() if power != self.power else ():
                raid = touch = 0
                for to in chart.reach[site]:
                    if to in own:
                        raid |= unguarded[to]
                        touch |= own[to]
                if touch := touch & mask:
                    facts["enemy at the gate"].append(touch)
                    facts["raider"].append(mask & raid)
                    front |= touch
                for centre in chart.two_off[site]:
                    if centre in nearing:
                        nearing[centre] |= mask
            facts["front"].append(front)
        facts["enemy two moves off"] = list(nearing.values())

    def _unbuilt(
        self, forces: "_Forces", own: dict[int, int], destroyed: list[int], lanes: int
    ) -> list[int]:
        """Builds that will be due with nowhere to make them."""
        spare, count = -self.units, Count()
        for at, mask in own.items():
            if at in self.homes:  # An empty home both earns a build and takes one.
                mask &= forces.here.get(at, 0)
            if mask == lanes:
                spare += 1
            elif mask:
                add_one(count, mask)
        for mask in destroyed:
            add_one(count, mask)
        return [lanes] * spare + count[max(-spare, 0) :]


class _Forces:
    """For each province that matters: who is in it, and how many units are in it or next to it."""

    def __init__(self, outlook: Outlook, standing: Standing) -> None:
        chart = outlook.chart
        self.here: dict[int, int] = {}
        self.foe: dict[int, int] = {}
        self.ours: dict[int, Count] = {}
        self.theirs: dict[int, Count] = {}  # Those of the one rival who has most.
        for site, mask in standing[outlook.power].items():
            if site >= chart.aboard:
                continue
            at = chart.province[site]
            self.here[at] = self.here.get(at, 0) | mask
            for to in (at, *chart.reach[site]):
                add_one(self.ours.setdefault(to, []), mask)
        self.watched = watched = dict.fromkeys((*outlook.owned, *self.ours))
        for power, sites in standing.items():
            if power == outlook.power:
                continue
            counts: dict[int, Count] = {}
            for site, mask in sites.items():
                at = chart.province[site]
                self.foe[at] = self.foe.get(at, 0) | mask
                for to in (at, *chart.reach[site]):
                    if to in counts:
                        add_one(counts[to], mask)
                    elif to in watched:
                        counts[to] = [mask]
            for at, count in counts.items():
                if at in self.theirs:
                    raise_to(self.theirs[at], count)
                else:
                    self.theirs[at] = count


def _menace(variant: Variant, position: Position, power: Power) -> dict[Power, float]:
    """What each rival's centre costs the power, in its own centres.

    It is what a sum-of-squares score says, and more if the rival is close to winning.
    """
    sizes = Counter(position.centres.values())
    own = sizes.pop(power, 0)
    squares = sum(size * size for size in sizes.values())
    needed = variant.definition.victory.count
    return {
        rival: min(own * size / squares, 1.0) + max(0.0, 1 - (needed - size) / 5)
        for rival, size in sizes.items()
    }
