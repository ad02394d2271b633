"""Commands for the whole judge, which are spelt as a command for one game with a few more words.

They are not in the grammar, whose keywords would take a game called "next-door" apart.
"""

import re

from albion.reading.commands import requests as r

_ALL_GAMES = r"(?:(?:in|for|from) )?all (?:(?:of )?my )?games|everywhere"
_FIRST = re.compile(rf"^(?:{_ALL_GAMES}|all(?= from| \d|$))[,:]?(?: from)?(?: |$)", re.IGNORECASE)
_LAST = re.compile(rf",? (?:{_ALL_GAMES})$", re.IGNORECASE)


class JoinNext(r.Join, frozen=True):
    """The judge's waiting list, or else a game or a league that is called "next"."""

    @property
    def is_bare(self) -> bool:
        return not self.preferences


class AbsentEverywhere(r.Request, frozen=True):
    start: str
    end: str = ""


class NotAbsentAnywhere(r.Request, frozen=True):
    when: str = ""


def for_the_whole_judge(request: r.Request) -> r.Request:
    if isinstance(request, r.Join):
        words = f"{request.name} {request.preferences}".lower().split()
        if words in (["next", "game"], ["the", "next", "game"]):
            return JoinNext("next game")  # Nothing can be called so.
        return JoinNext(request.name, request.preferences) if words[0] == "next" else request
    if isinstance(request, r.Absent):
        start, end = _without_all_games(request.start), _LAST.sub("", request.end)
        if start and (start, end) != (request.start, request.end):
            return AbsentEverywhere(start, end)
    if isinstance(request, r.NotAbsent):
        when = _without_all_games(request.when)
        return request if when == request.when else NotAbsentAnywhere(when)
    return request


def _without_all_games(text: str) -> str:
    return _LAST.sub("", _FIRST.sub("", text))
