"""Asking, before the first move, whether the players are there."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from albion.reports.letters import people as wording
from albion.store.records import Seat

if TYPE_CHECKING:
    from albion.judge.game.game import Game


def call(game: "Game", seats: Sequence[Seat]) -> None:
    """It closes by the deadline at the latest."""
    timing, now = game.timing, game.transaction.now
    if not (game.settings.roll_call and seats and timing.deadline and timing.deadline > now):
        return
    ends = now + game.settings.roll_call
    if game.settings.roll_call >= timedelta(hours=1):
        ends = ends.replace(second=0, microsecond=0)  # As people write times.
    timing.roll_call = min(ends, timing.deadline)
    timing.on_the_roll = tuple(seat.holder.key for seat in seats if seat.holder)
    for seat in seats:
        assert seat.holder
        # Any proven mail sets this, so none needs marking as an answer.
        seat.holder.hour_began = None
        closes = game.when(timing.roll_call, seat)
        game.tell([seat], wording.roll_call(game.title(seat), game.name, closes))


def call_anew(game: "Game") -> None:
    """The GM has changed its length, or turned it on or off. An answer already given stands."""
    seats = silent(game) if game.timing.roll_call else game.people
    game.timing.roll_call = None
    call(game, seats)


def silent(game: "Game") -> list[Seat]:
    """Those who have been called, and have not written."""
    if not game.timing.roll_call:
        return []
    heard = {seat.address for seat in game.people if _has_answered(game, seat)}
    return [seat for seat in game.people if seat.address not in heard]


def _has_answered(game: "Game", seat: Seat) -> bool:
    assert seat.holder
    if seat.holder.hour_began or seat.holder.key not in game.timing.on_the_roll:
        return True
    return any(sent.source == "gm" for sent in game.file.sent_by(seat))
