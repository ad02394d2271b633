"""Making a power's plans: by rule of thumb, and by changing one a little."""

from collections.abc import Collection, Sequence
from math import exp
from random import Random

from albion.computer.field import CONVOY, HOLD, MOVE, SUPPORT, Field, Option, Piece, Plan
from albion.computer.value import Outlook
from albion.rules.units import Power

Change = dict[int, Option]  # New options, by the number of the piece.
_WHIM = 0.12  # In centres: an option that is better by this much is e times as likely.


class Planner:
    def __init__(self, field: Field, outlook: Outlook, rng: Random) -> None:
        self.rng = rng
        self.pieces = field.pieces[outlook.power]
        self.at = {piece.province: piece for piece in self.pieces}
        rivals = [one for some in field.pieces.values() if some is not self.pieces for one in some]
        self.foreign = {piece.province for piece in rivals}
        self.threatened = {move.target for piece in rivals for move in piece.moves}
        self.contested = self.foreign | self.threatened  # Support is of use nowhere else.
        self.options = [[piece.hold, *piece.moves] for piece in self.pieces]
        self.appeal: list[list[float]] = []
        for options in self.options:
            worths = [self._worth(outlook, option) for option in options]
            best = max(worths)
            self.appeal.append([exp((worth - best) / _WHIM) for worth in worths])

    def _worth(self, outlook: Outlook, option: Option) -> float:
        worth, target = outlook.worth(option.site), option.target
        if target in outlook.centres:
            stake = 0.45 if outlook.counted else 0.25
            if outlook.owner.get(target) != outlook.power or target in self.foreign:
                worth += stake * (1.5 if option.kind == HOLD else 1)
            elif target in self.threatened:
                worth += stake * 0.8
        if target in self.foreign:
            worth -= 0.1
        return worth - 0.15 * len(option.needs)

    def by_rule(self) -> Plan:
        """Each unit takes a good place, and supports a friend who is there first."""
        rng = self.rng
        chosen: Change = {}
        claimed: dict[int, Piece] = {}
        for piece in rng.sample(self.pieces, len(self.pieces)):
            number = piece.number
            if number in chosen:
                continue
            for option in rng.choices(self.options[number], self.appeal[number], k=4):
                target = option.target
                friend = claimed.get(target)
                if friend is None and not any(need.piece.number in chosen for need in option.needs):
                    for one in (option, *option.needs):
                        chosen[one.piece.number] = one
                        claimed[one.target if one.kind == MOVE else one.piece.province] = one.piece
                    break
                helpers = friend.helpers.get(target, ()) if friend else ()
                support = next((one for one in helpers if one.piece is piece), None)
                if support and target in self.contested:
                    chosen[number] = support
                    claimed.setdefault(piece.province, piece)
                    break
        plan = [chosen.get(piece.number, piece.hold) for piece in self.pieces]
        for option in plan:  # A move on a friend who stays would only bounce.
            friend = self.at.get(option.target)
            if option.kind == MOVE and friend and plan[friend.number].kind != MOVE:
                plan[option.piece.number] = option.piece.hold
        for piece in self.pieces:
            if plan[piece.number].kind == HOLD or not _of_use(plan[piece.number], plan):
                plan[piece.number] = self._help_out(piece, plan)
        return plan

    def given_before(self, orders: Collection[tuple[Power, str]]) -> list[Option]:
        return [
            option
            for piece in self.pieces
            for option in (piece.hold, *piece.moves, *piece.supports)
            if (piece.power, str(option.order)) in orders
        ]

    def repeating(self, plan: Plan, habit: Sequence[Option]) -> Plan:
        """The plan, with orders that the power has given before in place of its own."""
        plan = plan.copy()
        for option in habit:
            for one in (option, *option.needs):
                plan[one.piece.number] = one
        for option in plan:
            if not _of_use(option, plan):
                plan[option.piece.number] = self._help_out(option.piece, plan)
        return plan

    def vary(self, plan: Plan, others: Sequence[Plan]) -> Change:
        """A new order for one unit, and whatever must change to fit in with it."""
        random = self.rng.random
        new = plan.copy()
        piece = self.pieces[int(random() * len(plan))]
        roll = random()
        if roll < 0.15 and others:
            self._borrow(piece, new, others[int(random() * len(others))])
        elif roll < 0.3:
            new[piece.number] = self._help_out(piece, new)
        else:
            self._send(piece, new, depth=0)
        for number, option in enumerate(new):
            if (option.kind > MOVE or option.needs) and not _of_use(option, new):
                if random() < 0.4:
                    self._send(option.piece, new, depth=3)
                else:
                    new[number] = self._help_out(option.piece, new)
        return {number: option for number, option in enumerate(new) if option is not plan[number]}

    def _borrow(self, piece: Piece, plan: Plan, other: Plan) -> None:
        """Take from another plan all that is done about one province."""
        target = other[piece.number].target
        for option in other:
            if target in (option.target, option.piece.province):
                for one in (option, *option.needs):
                    plan[one.piece.number] = one

    def _send(self, piece: Piece, plan: Plan, depth: int) -> None:
        random, number = self.rng.random, piece.number
        options, appeal = self.options[number], self.appeal[number]
        one, other = int(random() * len(options)), int(random() * len(options))
        option = plan[number] = options[one if appeal[one] > appeal[other] else other]
        for need in option.needs:
            plan[need.piece.number] = need
        target = option.target
        if depth > 2:
            return
        zeal = (0.0, 0.6, 1.0)[int(random() * 3)] if target in self.contested else 0.0
        for support in piece.helpers.get(target, ()) if zeal else ():
            if random() < zeal and not any(support.piece is need.piece for need in option.needs):
                plan[support.piece.number] = support
        for rival in plan:
            ends_in = rival.target if rival.kind == MOVE else rival.piece.province
            # Two who bounce each other may be just what is wanted.
            if ends_in == target and rival is not option and random() < 0.85:
                self._send(rival.piece, plan, depth + 1)
        if option.kind == MOVE and depth < 2 and random() < 0.25:
            behind = [
                move
                for friend in self.pieces
                for move in friend.moves
                if move.target == piece.province and not move.needs
            ]
            if behind:
                move = behind[int(random() * len(behind))]
                plan[move.piece.number] = move

    def _help_out(self, piece: Piece, plan: Plan) -> Option:
        useful = [
            support
            for support in piece.supports
            if support.target in self.contested and _of_use(support, plan)
        ]
        return useful[int(self.rng.random() * len(useful))] if useful else piece.hold

    def tidy(self, plan: Plan) -> Plan:
        """The plan with no order that could have no effect, and no unit idle that could help."""
        plan = plan.copy()
        for option in plan:
            if option.needs and not _of_use(option, plan):
                plan[option.piece.number] = option.piece.hold
        for option in plan:
            if option.kind == HOLD or not _of_use(option, plan):
                plan[option.piece.number] = self._help_out(option.piece, plan)
        return plan


def _of_use(option: Option, plan: Plan) -> bool:
    """Whether the orders that an option goes with are in the plan."""
    helped = plan[option.helped.number]
    if option.kind == SUPPORT:
        if helped.kind == MOVE:
            return helped.target == option.target
        return option.helped.province == option.target
    if option.kind == CONVOY:
        return option in helped.needs
    return all(plan[need.piece.number] is need for need in option.needs)
