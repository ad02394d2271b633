"""An order in the notation that its reader chose. Each of them reads back as the same order."""

from albion.reports.bulletin import Notation
from albion.reports.prose import KINDS, place_name
from albion.rules.orders.kinds import (
    Build,
    Convoy,
    Disband,
    Embark,
    Hold,
    Land,
    Move,
    Order,
    Place,
    Retreat,
    RetreatChoices,
    Support,
)
from albion.rules.orders.submission import Ahead, Cancel, Entry
from albion.rules.units import Location, Unit, coast_of, province_of
from albion.rules.variant import Variant

# The zines' abbreviations. They belong to the standard board: others keep their own codes.
_ZINE = {
    spelling.upper(): spelling
    for spelling in ("ADS", "AES", "EMS", "ENC", "GoB", "GoL", "IOS", "IRS", "Lpl", "StP", "WMS")
}


def write_order(variant: Variant, order: Order | Ahead, notation: Notation = "modern") -> str:
    if isinstance(order, Disband) and order.unit.province not in variant.board.spaces:
        return f"REMOVE {order.unit.at}"  # A Supreme Commander knows a unit only by its seat.
    if notation == "modern":
        return str(order)
    style = _STYLES[notation](variant)
    if not isinstance(order, Ahead):
        return style.order(order)
    conditions = " AND ".join(
        ("" if condition.made else "NOT ") + style.order(condition.retreat)
        for condition in order.when
    )
    return (f"IF {conditions} THEN " if conditions else "") + style.order(order.order)


def write_unit(variant: Variant, unit: Unit, notation: Notation = "modern") -> str:
    return str(unit) if notation == "modern" else _STYLES[notation](variant).unit(unit)


def write_entry(variant: Variant, entry: Entry, notation: Notation = "modern") -> str:
    return str(entry) if isinstance(entry, Cancel) else write_order(variant, entry, notation)


def write_place(variant: Variant, at: Location, notation: Notation) -> str:
    return at if notation == "modern" else _STYLES[notation](variant).place(at)


def with_codes(notation: Notation) -> Notation:
    """For a map or a list of units, which has no room for njudge's full names."""
    return "modern" if notation == "njudge" else notation


class _Style:
    """What the notations share. Each states only its own words."""

    HOLD = TO = SUPPORT = CONVOY = RETREAT = DISBAND = ""

    def __init__(self, variant: Variant) -> None:
        self.board = variant.board
        self.standard_board = (variant.definition.board or variant.name) == "standard"

    def place(self, at: Location) -> str:
        raise NotImplementedError

    def unit(self, unit: Unit) -> str:
        raise NotImplementedError

    def other(self, unit: Unit, by: Unit) -> str:
        """A unit that another helps: a foreign one is given its nationality."""
        foreign = unit.kind and unit.power not in ("", by.power)
        return (f"{self.board.adjective(unit.power)} " if foreign else "") + self.unit(unit)

    def order(self, order: Order) -> str:
        match order:
            case Hold(unit):
                return f"{self.unit(unit)} {self.HOLD}"
            case Move(unit, to, via_convoy):
                return self.unit(unit) + self._to(to) + (" via convoy" if via_convoy else "")
            case Support(unit, helped, to, by_air):
                verb = "AS" if by_air else self.SUPPORT
                return f"{self.unit(unit)} {verb} {self.other(helped, unit)}{self._to(to)}"
            case Convoy(unit, army, to):
                return f"{self.unit(unit)} {self.CONVOY} {self.other(army, unit)}{self._to(to)}"
            case Retreat(unit, to):
                return f"{self.unit(unit)} {self.RETREAT} {self.place(to)}"
            case Disband(unit):
                return f"{self.unit(unit)} {self.DISBAND}"
            case Build(unit):
                return f"Build {self.unit(unit)}"
        return self.variant_order(order)

    def variant_order(self, order: Order) -> str:
        return str(order)

    def _to(self, to: Location | None) -> str:
        return self.TO + self.place(to) if to else ""


class Postal(_Style):
    """A(Ven) S Turkish F(Apu). Seas are in capitals."""

    HOLD, TO, SUPPORT, CONVOY, RETREAT, DISBAND = "stands", "-", "S", "C", "R", "disbands"

    def place(self, at: Location) -> str:
        coast = coast_of(at)
        return self._province(at) + (f"({coast})" if coast else "")

    def unit(self, unit: Unit) -> str:
        where = "-".join(filter(None, (self._province(unit.at), coast_of(unit.at))))
        return f"{unit.kind}({where})" if unit.kind else self.place(unit.at)

    def variant_order(self, order: Order) -> str:
        match order:
            case RetreatChoices(unit, places, or_disband):
                choices = [*map(self.place, places), *(["D"] if or_disband else [])]
                return f"{self.unit(unit)} R {' '.join(choices)}"
            case Embark(unit, fleet_at, land, land_from):
                landing = self._landing(land, land_from) if land else ""
                return f"{self.unit(unit)} board {self.place(fleet_at)}{landing}"
            case Land(unit, to, land_from):
                return self.unit(unit) + self._landing(to, land_from)
            case Place(unit):
                return f"Place {self.unit(unit)}"
        return str(order)

    def _landing(self, to: Location, sea: Location | None) -> str:
        return f" land {self.place(to)}" + (f" from {self.place(sea)}" if sea else "")

    def _province(self, at: Location) -> str:
        code = province_of(at)
        if self.standard_board:
            for name in (*self.board.spaces[code].aliases, code):
                if name.upper() in _ZINE:
                    return _ZINE[name.upper()]
        return code if code in self.board.seas else code.title()


class Njudge(_Style):
    """Army Venice SUPPORT Turkish Fleet Apulia."""

    HOLD, TO, SUPPORT, CONVOY, RETREAT, DISBAND = (
        "HOLD",
        " -> ",
        "SUPPORT",
        "CONVOY",
        "->",
        "DISBAND",
    )

    def place(self, at: Location) -> str:
        return place_name(self.board, at)

    def unit(self, unit: Unit) -> str:
        return (f"{KINDS[unit.kind].title()} " if unit.kind else "") + self.place(unit.at)


_STYLES: dict[str, type[_Style]] = {"postal": Postal, "njudge": Njudge}
