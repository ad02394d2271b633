"""The search's own model of a move and its retreats, played in many lanes at once.

It knows the standard rules, for powers that help only their own units. It lets a few rare things
pass: a broken convoy still cuts support, and so does not bring a paradox, and a supporter who is
dislodged from the province that he supports into still counts. No game is judged by it.
"""

from collections.abc import Mapping, Sequence

from albion.computer.chart import Chart
from albion.computer.field import MOVE, SUPPORT, Option, Piece
from albion.computer.lanes import Count, add_one, exceeds
from albion.rules.units import Power

Standing = dict[Power, dict[int, int]]  # The lanes in which each power has a unit at each site.


class Clash:
    """`given` has the lanes in which each option is ordered. Pieces not listed are not there."""

    def __init__(self, pieces: Sequence[Piece], given: Mapping[Option, int], lanes: int) -> None:
        self.pieces = pieces
        self.lanes = lanes
        self.occupant = {piece.province: piece for piece in pieces}
        self.moving = dict.fromkeys(pieces, 0)
        self.attacks: dict[int, dict[Option, Count]] = {}  # Each move's strength, by its target.
        self.help: dict[tuple[Piece, int], Count] = {}
        self.blocked: dict[Option, int] = {}  # Met head on by an equal.
        self.won: dict[Option, int] = {}
        self.following: list[tuple[Option, int, Piece]] = []  # Win if the occupant gets away.
        self.left = dict.fromkeys(pieces, 0)
        self.boarded: dict[Option, int] = {}
        carried = self._lay_out(given)
        self._meet_head_on()
        seas = dict.fromkeys(_sea(need) for move in carried for need in move.needs)
        for sea in seas:
            self._contest(sea)
        self._break_convoys(carried)
        for province in self.attacks:
            if province not in seas:
                self._contest(province)
        self._follow()

    def _lay_out(self, given: Mapping[Option, int]) -> list[Option]:
        attacks, moving, helps = self.attacks, self.moving, self.help
        supports, carried = [], []
        for option, mask in given.items():
            if option.kind == MOVE:
                moving[option.piece] |= mask
                for need in option.needs:
                    mask &= given.get(need, 0)
                if mask:
                    attacks.setdefault(option.target, {})[option] = [mask]
                    if option.needs:
                        carried.append(option)
                    if option.boards:
                        self.boarded[option] = mask
                        self.left[option.piece] |= mask
            elif option.kind == SUPPORT:
                supports.append((option, mask))
        for option, mask in supports:
            piece, target = option.piece, option.target
            for attack, strength in attacks.get(piece.province, {}).items():
                attacker = attack.piece
                if attacker.power != piece.power and attacker.province != target:
                    mask ^= mask & strength[0]
            if mask:
                add_one(helps.setdefault((option.helped, target), []), mask)
        for (piece, target), count in helps.items():
            for attack, strength in attacks.get(target, {}).items():
                if attack.piece is piece:
                    strength += [level & strength[0] for level in count]
        return carried

    def _meet_head_on(self) -> None:
        for target, attacks in self.attacks.items():
            other = self.occupant.get(target)
            if other is None:
                continue
            for attack, strength in attacks.items():
                piece = attack.piece
                if piece.province > target or attack.needs:
                    continue
                for counter, against in self.attacks.get(piece.province, {}).items():
                    if counter.piece is not other or counter.needs:
                        continue
                    if not (met := strength[0] & against[0]):
                        continue
                    if piece.power != other.power and len(strength) + len(against) > 2:
                        wins = met & exceeds(strength, against)
                        loses = met & exceeds(against, strength)
                        strength[:] = [level ^ (level & loses) for level in strength]
                        against[:] = [level ^ (level & wins) for level in against]
                        met ^= wins | loses
                    self.blocked[attack] = self.blocked.get(attack, 0) | met
                    self.blocked[counter] = self.blocked.get(counter, 0) | met

    def _contest(self, province: int) -> None:
        attacks = self.attacks.get(province, {})
        tied: Count = []  # The strengths that two or more attacks reach.
        if len(attacks) > 1:
            reached: Count = []
            for strength in attacks.values():
                for level, mask in enumerate(strength):
                    if level < len(reached):
                        tied[level] |= reached[level] & mask
                        reached[level] |= mask
                    else:
                        reached.append(mask)
                        tied.append(0)
        holder = self.occupant.get(province)
        away = self.moving[holder] if holder else 0
        for attack, strength in attacks.items():
            best = exceeds(strength, tied) if tied else strength[0]
            if attack in self.blocked:
                best ^= best & self.blocked[attack]
            if holder and best:
                forced = 0
                if len(strength) > 1 and holder.power != attack.piece.power:
                    held = [one ^ (one & away) for one in self.help.get((holder, province), ())]
                    forced = best & exceeds(strength[1:], held)
                if follows := (best ^ forced) & away:
                    self.following.append((attack, follows, holder))
                best = forced
            if best:
                self.won[attack] = best
                self.left[attack.piece] |= best

    def _break_convoys(self, carried: list[Option]) -> None:
        """A fleet that sails with an army is taken to get in wherever the occupant tries to go."""
        hopes = {attack: mask for attack, mask, _ in self.following}
        for move in carried:
            strength = self.attacks[move.target][move]
            mask = strength[0]
            for need in move.needs:
                if need.kind == MOVE:
                    mask &= self.won.get(need, 0) | hopes.get(need, 0)
                else:
                    for attack in self.attacks.get(need.piece.province, ()):
                        mask ^= mask & self.won.get(attack, 0)
            strength[:] = [level & mask for level in strength]

    def _follow(self) -> None:
        """Suppose that all get away, and strike out those who cannot. So a ring goes round."""
        left, following = self.left, self.following
        for attack, mask, _ in following:
            left[attack.piece] |= mask
        changed = True
        while changed:
            changed = False
            for place, (attack, mask, holder) in enumerate(following):
                if (still := mask & left[holder]) != mask:
                    if not attack.boards:
                        left[attack.piece] ^= mask ^ still
                    following[place] = attack, still, holder
                    changed = True
        for attack, mask, _ in following:
            if mask:
                self.won[attack] = self.won.get(attack, 0) | mask

    def outcome(
        self, chart: Chart, retreats: Mapping[Piece, Sequence[int]]
    ) -> tuple[Standing, dict[Piece, int]]:
        """Where the units end, and the lanes in which each is destroyed.

        A dislodged unit goes to the first open site of its `retreats`.
        """
        standing: Standing = {piece.power: {} for piece in self.pieces}
        entered = [0] * chart.size
        for attack, mask in self.won.items():
            sites = standing[attack.piece.power]
            sites[attack.site] = sites.get(attack.site, 0) | mask
            entered[attack.target] |= mask
        for attack, mask in self.boarded.items():
            sites, site = standing[attack.piece.power], chart.aboard + _sea(attack.needs[0])
            sites[site] = sites.get(site, 0) | mask ^ self.won.get(attack, 0)
        closed, dislodged = entered.copy(), {}
        for piece in self.pieces:
            stays = self.lanes ^ self.left[piece]
            closed[piece.province] |= stays
            if beaten := stays & entered[piece.province]:
                dislodged[piece] = beaten
                stays ^= beaten
            if stays:
                sites = standing[piece.power]
                sites[piece.site] = sites.get(piece.site, 0) | stays
        destroyed = {}
        for piece, mask in dislodged.items():
            sites = standing[piece.power]
            for site in retreats[piece]:
                province = chart.province[site]
                if goes := mask ^ (mask & (closed[province] | self._barred(piece, province))):
                    sites[site] = sites.get(site, 0) | goes
                    closed[province] |= goes
                    if not (mask := mask ^ goes):
                        break
            if mask:
                destroyed[piece] = mask
        return standing, destroyed

    def _barred(self, piece: Piece, province: int) -> int:
        """The lanes in which there was a stand-off there, or the piece's attacker came from it."""
        barred = 0
        for strength in self.attacks.get(province, {}).values():
            barred |= strength[0]
        for attack in self.attacks[piece.province]:
            if attack.piece.province == province and not attack.needs:
                barred |= self.won.get(attack, 0)
        return barred


def _sea(need: Option) -> int:
    """The sea whose fate decides whether an army is carried."""
    return need.target if need.kind == MOVE else need.piece.province
