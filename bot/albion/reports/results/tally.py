"""Each power's centres, year by year."""

from collections.abc import Sequence

from msgspec import Struct

from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.variant import Variant
from albion.rules.view.views import View


class TallyRow(Struct, frozen=True):
    power: Power
    name: str
    counts: tuple[int | None, ...]  # None where fog hides it.

    @property
    def cells(self) -> tuple[str, ...]:
        return tuple("?" if count is None else str(count) for count in self.counts)


class Tally(Struct, frozen=True):
    columns: tuple[str, ...]  # "Start", then each year or season in which centres were counted.
    rows: tuple[TallyRow, ...]


def tally(variant: Variant, views: Sequence[View], *, every_count: bool = False) -> Tally:
    """A year's last count stands for it, unless `every_count` is wanted."""
    calendar = variant.calendar
    by_season = every_count and sum(season.centres for season in calendar.seasons) > 1
    positions = {"Start": views[0].before or views[0].after} if views else {}
    for view in views:
        if view.played and view.centres_counted:
            season = f"{calendar.season(view.played).name} " if by_season else ""
            positions[f"{season}{view.played.year}"] = view.after
    rows = (
        TallyRow(
            power,
            variant.board.power_name(power),
            tuple(_count(position, power) for position in positions.values()),
        )
        for power in variant.powers
    )
    return Tally(tuple(positions), tuple(row for row in rows if set(row.counts) - {None}))


def _count(position: Position, power: Power) -> int | None:
    count = len(position.centres_of(power))
    return None if position.fogged and not count else count
