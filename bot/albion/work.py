"""A budget of work for one mail, so that no sender keeps the other games waiting.

Work is counted, not timed, so a mail's fate does not depend on how busy the machine is. A step is
up to about a microsecond. Outside `limited`, spending costs nothing.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

STEPS_A_MAIL = 750_000

T = TypeVar("T")


class TooMuchWork(Exception):
    pass


class Meter:
    def __init__(self, steps: int) -> None:
        self.left = steps
        self.answers: dict[Hashable, Any] = {}


_budget: ContextVar[Meter | None] = ContextVar("budget", default=None)


@contextmanager
def limited(steps: int = STEPS_A_MAIL) -> Iterator[Meter]:
    budget = Meter(steps)
    token = _budget.set(budget)
    try:
        yield budget
    finally:
        _budget.reset(token)


@contextmanager
def at_most(steps: int) -> Iterator[None]:
    """Gives one job a share of the budget. The rest is still there if that runs out."""
    budget = _budget.get() or Meter(0)
    kept = max(budget.left - steps, 0)
    budget.left -= kept
    try:
        yield
    finally:
        budget.left = max(budget.left, 0) + kept


def spend(steps: int) -> None:
    if budget := _budget.get():
        budget.left -= steps
        if budget.left < 0:
            raise TooMuchWork


def once_a_mail(read: Callable[[str], T]) -> Callable[[str], T]:
    """A text is read and paid for once, however often it is asked about. No other mail gains."""

    @wraps(read)
    def remembered(text: str) -> T:
        if not (budget := _budget.get()):
            return read(text)
        spend(1)
        if (read, text) not in budget.answers:
            budget.answers[read, text] = read(text)
        answer: T = budget.answers[read, text]
        return answer

    return remembered
