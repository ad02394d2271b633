"""Requests about a game's end: proposals, the votes that answer them, and statements."""

from albion.reading.commands.requests import Press, Request, VoteConcede, VoteDraw, VoteNo


class ProposeDraw(Request, frozen=True):
    powers: str = ""


class ProposeConcession(Request, frozen=True):
    power: str = ""


class ProposePause(Request, frozen=True):
    which: str  # "PAUSE" or "RESUME".


class VotePause(Request, frozen=True):
    no: str
    which: str


class VoteYes(Request, frozen=True): ...


Proposing = ProposeDraw | ProposeConcession | ProposePause
Voting = VoteDraw | VoteConcede | VotePause | VoteYes | VoteNo | Proposing


class Statement(Press, frozen=True):
    """It is set apart from the rest of a mail just as press is."""


class NoStatement(Request, frozen=True): ...
