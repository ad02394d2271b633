"""The taps that lead to an order, and the order in words."""

from msgspec import Struct

from albion.reports.prose import KINDS, coast_name, listed, the_place, unit_in
from albion.rules.board import Board
from albion.rules.orders.kinds import (
    Build,
    Convoy,
    Disband,
    Embark,
    Exchange,
    Hold,
    Land,
    Move,
    Order,
    Place,
    Retreat,
    RetreatChoices,
    Setup,
    Support,
    Waive,
)
from albion.rules.units import ARMY, Location, Power, Province, Unit, coast_of, province_of


class Tap(Struct, frozen=True):
    label: str
    at: Province = ""  # Tapping this province does the same as the button.
    under: str = ""  # The heading that its button stands under.
    unit: Unit | None = None
    only_if_needed: bool = False  # Left out when there is nothing else to choose.


class Wording:
    def __init__(self, board: Board, power: Power) -> None:
        self.board, self.power = board, power

    def taps(self, order: Order) -> list[Tap]:
        match order:
            case Waive():
                return [Tap("Waive a build")]
            case Setup(_, opening):
                return [Tap(f"Start with {opening}", under="Choose your opening")]
            case Exchange(_, partner, give, take):
                partners = f"Take from {self.board.power_name(partner)}"
                return [
                    Tap("Exchange centres…"),
                    self._place(give[0], "Give"),
                    self._place(take[0], partners),
                ]
            case Build(unit) | Place(unit):
                verb = "Build" if isinstance(order, Build) else "Place"
                coast = f", {coast_name(unit.at)}" if coast_of(unit.at) else ""
                kind = Tap(KINDS[unit.kind].title() + coast, under=verb)
                return [self._place(unit.at, f"{verb} in"), kind]
        return [self._unit(order.unit, "Your units"), *self._of_a_unit(order)]

    def _of_a_unit(self, order: Order) -> list[Tap]:
        match order:
            case Hold(unit):
                return [Tap("Hold", unit.province)]
            case Move(unit, to, via_convoy):
                if via_convoy and to not in self.board.moves(unit.kind, unit.at):
                    return [self._place(to, "Go by convoy to")]
                way = _if_needed("By convoy" if via_convoy else "By land", "Which way?")
                return [self._place(to, "Move to"), *(_coast(to) or [way])]
            case Support(_, helped, to, by_air):
                stay = Tap("Where it stands", helped.province)
                return [
                    Tap("Air support…" if by_air else "Support…"),
                    self._unit(helped, "Support which unit?"),
                    self._place(to, "Support its move to") if to else stay,
                ]
            case Convoy(_, army, to):
                carried = self._unit(army, "Convoy which army?")
                return [Tap("Convoy…"), carried, self._place(to, "Convoy it to")]
            case Retreat(_, to):
                return [self._place(to, "Retreat to"), *_coast(to)]
            case RetreatChoices(_, (to, *others)):
                taps = [Tap("If dislodged…"), self._place(to, "Retreat to"), *_coast(to)]
                for other in others:
                    taps += [self._place(other, "Or, failing that, to"), *_coast(other)]
                only = Tap("No second choice", province_of(to), only_if_needed=True)
                return taps if others else [*taps, only]
            case Embark(_, sea, land, land_from):
                onward = self._landing(land, land_from) if land else [Tap("Stay aboard", sea)]
                return [Tap("Board a fleet…"), self._place(sea, "Board the fleet in"), *onward]
            case Land(_, to, land_from):
                return self._landing(to, land_from)
        return [Tap("Disband")]

    def words(self, order: Order) -> str:
        """For a screen reader, and for a newcomer."""
        match order:
            case Waive():
                return "Waive a build"
            case Setup(_, opening):
                return f"Start with the {opening} opening"
            case Exchange(_, partner, give, take):
                ours, theirs = (listed(map(self._name, some)) for some in (give, take))
                return f"Give {ours} to {self.board.power_name(partner)}, and take {theirs}"
            case Build(unit) | Place(unit):
                verb = "Build" if isinstance(order, Build) else "Place"
                return f"{verb} {'an' if unit.kind == ARMY else 'a'} {unit_in(self.board, unit)}"
        return f"{self._title(order.unit)} {self._deed(order)}"

    def _deed(self, order: Order) -> str:
        match order:
            case Move(_, to, via_convoy):
                return f"moves to {self._name(to)}" + " by convoy" * via_convoy
            case Support(_, helped, to, by_air):
                verb = "gives air support to" if by_air else "supports"
                aim = f"into {self._name(to)}" if to else "where it stands"
                return f"{verb} the {self._described(helped)} {aim}"
            case Convoy(_, army, to):
                return f"convoys the {self._described(army)} to {self._name(to)}"
            case Retreat(_, to):
                return f"retreats to {self._name(to)}"
            case RetreatChoices(_, places):
                return f"retreats to {listed(map(self._name, places), 'or')} if it is dislodged"
            case Embark(_, sea, land, land_from):
                onward = f", and {self._lands(land, land_from)}" if land else ""
                return f"boards the fleet in {self._name(sea)}{onward}"
            case Land(_, to, land_from):
                return self._lands(to, land_from)
            case Disband():
                return "is disbanded"
        return "holds"

    def _lands(self, to: Province, sea: Province | None) -> str:
        return f"lands in {self._name(to)}" + (f" from {self._name(sea)}" if sea else "")

    def _landing(self, to: Province, sea: Province | None) -> list[Tap]:
        origin = self._place(sea, "Only from") if sea else _if_needed("From any sea")
        return [self._place(to, "Land in"), origin]

    def _name(self, at: Location) -> str:
        return the_place(self.board, at)

    def _place(self, at: Location, under: str) -> Tap:
        return Tap(self.board.name(province_of(at)), province_of(at), under)

    def _unit(self, unit: Unit, under: str) -> Tap:
        return Tap(self._title(unit), unit.province, under, unit)

    def _described(self, unit: Unit) -> str:
        foreign = unit.power not in ("", self.power)
        whose = f"{self.board.adjective(unit.power)} " if foreign else ""
        return whose + unit_in(self.board, unit)

    def _title(self, unit: Unit) -> str:
        words = self._described(unit)
        return words[:1].upper() + words[1:]


def _if_needed(label: str, under: str = "") -> Tap:
    return Tap(label, under=under, only_if_needed=True)


def _coast(at: Location) -> list[Tap]:
    return [_if_needed(coast_name(at).capitalize(), "Which coast?")] if coast_of(at) else []
