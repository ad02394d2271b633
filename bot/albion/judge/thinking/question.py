"""All that the computer is told, and the loop in which its process answers."""

import pickle
import signal
import sys
import traceback
from functools import lru_cache

from msgspec import Struct

from albion.rules.modules.registry import build_variant
from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.variant import Variant
from albion.rules.view.views import View

MOST_CPU_SECONDS = 60  # Its work is counted, so only a fault can take this long.


class Question(Struct, frozen=True):
    rules: bytes  # The arguments of `build_variant`, pickled.
    position: Position  # That against which the seat's orders are read.
    views: tuple[View, ...]  # The seat's reports.
    power: Power
    seed: int
    level: str


class Failed(Exception):
    """No orders came. The words say where it went wrong, and quote nothing of the game."""


@lru_cache(maxsize=4)
def _variant(rules: bytes) -> Variant:
    return build_variant(*pickle.loads(rules))


def answer(question: Question) -> str:
    """The orders, a line each."""
    from albion.computer.player import Level, choose_orders

    orders = choose_orders(
        _variant(question.rules),
        question.position,
        question.power,
        seed=question.seed,
        level=Level(question.level),
        views=question.views,
    )
    return "\n".join(map(str, orders))


def serve() -> None:
    """Until the judge closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the judge.
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    while True:
        try:
            question = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            return
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
        reply: str | Failed
        try:
            reply = answer(question)
        except Exception as error:
            reply = Failed(describe(error))
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def describe(error: Exception) -> str:
    """Without the error's own words, which may quote orders or a hidden position."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
