"""Which handler answers which request, and who may use it."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from importlib import import_module
from itertools import takewhile
from typing import Any, TypeVar

from msgspec import Struct

from albion.judge.commands.context import Context, Proof
from albion.judge.game.errors import NeedsConfirming
from albion.reading.commands.requests import Request

# In the order in which HELP lists them.
SUBJECTS = (
    "player.identity",
    "player.enquiries",
    "player.press",
    "player.readiness",
    "player.options",
    "player.what_if",
    "player.odds",
    "player.proposals",
    "player.votes",
    "player.statements",
    "player.own_seat",
    "player.addresses",
    "player.joining",
    "club.waiting_list",
    "player.practice",
    "club.own_games",
    "club.records",
    "league.entrant",
    "league.director",
    "gm.orders_for",
    "gm.timing",
    "player.set",
    "gm.seats",
    "gm.rollback",
    "gm.declare",
    "gm.corrections",
    "player.help",
)


class Role(Enum):
    ANYONE = "anyone"
    SEAT = "those in a game"
    PLAYER = "players"
    GM = "the GM"


class Command(Struct, frozen=True):
    handler: Callable[..., str | None]
    allowed: Role
    strong: bool = False  # A key alone is not enough.
    running: bool = False  # Needs a game under way, and is void if its phase has been run since.
    divides: bool = False  # The lines after it are for another seat, game or phase.
    asks: bool = False  # It changes nothing, and its answer may be long.
    personal: bool = False  # Only the seat's own holder may give it, not a GM who has BECOME it.

    @property
    def name(self) -> str:
        """The words in capitals with which its help opens."""
        words = self.help.replace(":", " : ").replace(",", " , ").split()
        return " ".join(takewhile(str.isupper, words))

    @property
    def help(self) -> str:
        return " ".join((self.handler.__doc__ or "").split())


def permitted(context: Context, command: Command) -> bool:
    if command.allowed is Role.ANYONE:
        return True
    if not context.seat:
        return False
    if command.allowed is Role.PLAYER:
        return context.speaker.role == "player"
    return command.allowed is Role.SEAT or context.is_gm


def need_more_than_a_key(context: Context) -> None:
    if context.sender.proof < Proof.STRONG:
        raise NeedsConfirming("It needs more proof than a key that might have been passed on.")


def need_proof_of_sender(context: Context) -> None:
    # Anyone can write any From, and must not be able to enter another person in a game.
    if context.sender.proof < Proof.STRONG:
        raise NeedsConfirming("The judge must be sure that it is you who asks.")


Handler = TypeVar("Handler", bound=Callable[..., Any])
_COMMANDS: dict[type[Request], Command] = {}


def command(
    request: type[Request],
    *,
    allowed: Role,
    strong: bool = False,
    running: bool = False,
    divides: bool = False,
    asks: bool = False,
    personal: bool = False,
) -> Callable[[Handler], Handler]:
    """A handler takes the request, the context and, unless anyone may use it, the game.

    It returns what the receipt is to say, or raises Declined before it has changed anything.
    """

    def register(handler: Handler) -> Handler:
        _COMMANDS[request] = Command(handler, allowed, strong, running, divides, asks, personal)
        return handler

    return register


@cache
def commands() -> dict[type[Request], Command]:
    modules = [import_module(f"albion.judge.commands.{subject}").__name__ for subject in SUBJECTS]
    return dict(sorted(_COMMANDS.items(), key=lambda one: modules.index(one[1].handler.__module__)))


def command_for(request: Request) -> Command:
    return commands()[type(request)]
