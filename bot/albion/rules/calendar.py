"""Phases, and the order in which they come."""

import re
from typing import Final, Literal

from msgspec import Struct

PhaseKind = Literal["P", "M", "R", "A"]
PLACEMENT: Final = "P"  # Before the first move, where a variant lets powers choose their start.
MOVEMENT: Final = "M"
RETREATS: Final = "R"
ADJUSTMENTS: Final = "A"

_PHASE_NAME = re.compile(r"([A-Z]+)(\d{1,4})([PMRA])")
_KIND_TITLES = {PLACEMENT: " set-up", MOVEMENT: "", RETREATS: " retreats", ADJUSTMENTS: " builds"}


class Phase(Struct, frozen=True, array_like=True):
    season: str  # Its code: "S", or "JUL".
    year: int
    kind: PhaseKind

    def __str__(self) -> str:
        return f"{self.season}{self.year}{self.kind}"


class Season(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    code: str
    name: str
    builds: bool = False  # A season of builds; any other is a move and its retreats.
    centres: bool = False  # Centres change hands at its end.
    aliases: tuple[str, ...] = ()


class Calendar(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    seasons: tuple[Season, ...]
    first: str
    last: str = ""  # The game ends after this phase, if it has not been won.

    def season(self, phase: Phase) -> Season:
        return self.seasons[self._place(phase)]

    def parse(self, name: str) -> Phase:
        """The phase with a name such as S1901M. Raises ValueError if there is none."""
        if found := _PHASE_NAME.fullmatch(name.strip().upper()):
            code, year, letter = found.groups()
            for season in self.seasons:
                kinds: tuple[PhaseKind, ...] = ("P", "A") if season.builds else ("P", "M", "R")
                for kind in kinds:
                    if season.code == code and kind == letter:
                        return Phase(code, int(year), kind)
        raise ValueError(f'"{name}" is not a phase of this game; its first is {self.first}')

    def title(self, phase: Phase) -> str:
        """Spring 1901, Fall 1901 retreats, Winter 1901 builds."""
        return f"{self.season(phase).name} {phase.year}{_KIND_TITLES[phase.kind]}"

    def rank(self, phase: Phase) -> tuple[int, int, int]:
        """Sorts phases from earliest to latest."""
        return phase.year, self._place(phase), "PMRA".index(phase.kind)

    def after(self, phase: Phase) -> Phase:
        """The phase that follows, whether or not anybody has a choice in it."""
        if phase.kind == MOVEMENT:
            return Phase(phase.season, phase.year, RETREATS)
        years, place = divmod(self._place(phase) + 1, len(self.seasons))
        season = self.seasons[place]
        return Phase(season.code, phase.year + years, ADJUSTMENTS if season.builds else MOVEMENT)

    def last_count(self, year: int) -> Phase:
        """The phase at whose end centres are counted for the last time in a year."""
        season = [one for one in self.seasons if one.centres and not one.builds][-1:]
        return Phase((season or self.seasons)[-1].code, year, RETREATS)

    def _place(self, phase: Phase) -> int:
        for place, season in enumerate(self.seasons):
            if season.code == phase.season:
                return place
        raise ValueError(f"{phase} is not in this calendar")
