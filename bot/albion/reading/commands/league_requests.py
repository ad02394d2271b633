"""What a mail asks of a league. Each has a shape, by which it is also told from a sentence."""

import re
from typing import ClassVar

from albion.reading.commands.requests import Request

LEAGUE = ("league", "tournament")

_ROUND = r"(?P<who>.+?),? (?:(?:in|for) )?round (?P<round>[0-9]{1,4})"
_CALLED_A_LEAGUE = re.compile(
    r"(?:the )?(?:(?:league|tournament) (?!as )(\S+)|(\S+) (?:league|tournament))(?: (.*))?",
    re.IGNORECASE,
)


def league_in(words: str) -> tuple[str, str] | None:
    """The name in "league spring" or "the spring league", and the words after it."""
    found = _CALLED_A_LEAGUE.fullmatch(words.strip())
    return (found[1] or found[2], found[3] or "") if found else None


class ToLeague(Request, frozen=True):
    name: str = ""
    words: str = ""

    shape: ClassVar[str] = ""
    runs_on: ClassVar[bool] = False  # It may be long enough for a mail program to wrap.

    @property
    def parts(self) -> dict[str, str] | None:
        """None if its words do not fit."""
        found = re.fullmatch(self.shape, self.words, re.IGNORECASE)
        return found.groupdict("") if found else None


class LeagueCreate(ToLeague, frozen=True):
    shape = r".*"
    runs_on = True


class LeagueJoin(ToLeague, frozen=True):
    shape = r"(?:as (?P<name>.+))?"


class LeagueStandby(LeagueJoin, frozen=True): ...


class LeagueLeave(ToLeague, frozen=True): ...


class LeagueAbout(ToLeague, frozen=True): ...


class LeagueStandings(ToLeague, frozen=True):
    shape = r"(?:(?:as )?(?P<csv>csv))?"


class Directing(ToLeague, frozen=True):
    """Only a director may ask it."""


class LeagueStatus(Directing, frozen=True): ...


class LeagueAdd(Directing, frozen=True):
    shape = (
        r"(?:(?P<part>player|standby|director) )?(?:(?P<before>[^@<]+) (?=<))?"
        r"(?P<address>\S+@\S+(?: <mailto:\S+)?)(?: as (?P<name>.+))?"
    )
    runs_on = True


class LeagueRemove(Directing, frozen=True):
    shape = r"(?:(?P<director>director) (?=\S+@))?(?P<who>.+)"


class LeagueApart(Directing, frozen=True):
    shape = r".+"
    runs_on = True

    @property
    def people(self) -> list[str]:
        between = r"[,;&]| and | from "
        pieces = re.split(between, f" {self.words} ", flags=re.IGNORECASE)
        several = (one.split() if one.count("@") + one.count("#") > 1 else [one] for one in pieces)
        return [one.strip() for group in several for one in group if one.strip()]


class LeagueTogether(LeagueApart, frozen=True): ...


class LeagueSet(Directing, frozen=True):
    shape = r"[\w.-]+[ =].+|gunboat"
    runs_on = True


class LeagueStart(Directing, frozen=True):
    shape = r"(?:(?:the )?(?:next )?round|(?:round )?(?P<round>[0-9]{1,4}))?"


class LeagueCorrect(Directing, frozen=True):
    shape = _ROUND + r",? (?:to )?(?P<points>\S+?)[,:]? because:? (?P<reason>.+)"
    runs_on = True


class LeagueRestore(Directing, frozen=True):
    shape = _ROUND


class LeagueEnd(Directing, frozen=True): ...


class LeagueUnmask(Directing, frozen=True): ...
