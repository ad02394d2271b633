"""Plays saved games again, from their first position and their orders."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat

from msgspec import Struct
from msgspec.structs import replace

from albion.formats.saved_game.game import (
    BadSavedGame,
    SavedGame,
    SavedPhase,
    as_played,
    phase_of,
    position_from,
)
from albion.formats.saved_game.position import power_named
from albion.reading import orders as reader
from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, Phase
from albion.rules.orders.filing import doubts, file_orders, supposing
from albion.rules.orders.kinds import Exchange, Order
from albion.rules.orders.submission import Entry, Submission
from albion.rules.play.adjudicate import adjudicate
from albion.rules.play.outcome import Outcome
from albion.rules.position import Ending, Position
from albion.rules.units import Power
from albion.rules.variant import Variant

_AGREED = ("draw", "concession", "abandoned")


class Replayed(Struct):
    played: list[tuple[Position, Outcome]]
    last: Position
    variant: Variant  # Under the rules that the game was saved with.
    accepted: list[list[tuple[Power, Order]]] = []  # For each phase played.
    abandoned: dict[Phase, tuple[Power, ...]] = {}
    corrected: list[Phase] = []
    notes: list[str] = []  # Orders in the file that had no phase to be played in.


def replay(saved: SavedGame, variant: Variant) -> Replayed:
    """Play every phase but the last. Retreats or builds that the file leaves out get no orders."""
    with _naming(saved):
        if not saved.phases:
            raise BadSavedGame("it has no phases")
        variant = as_played(saved, variant)
    with _naming(saved, saved.phases[0]):
        game = _Game(variant, position_from(variant, saved.phases[0]))
    for number, phase in enumerate(saved.phases, 1):
        try:
            game.take(phase, last=number == len(saved.phases))
        except BadSavedGame as error:
            raise _located(error, saved, phase) from None
    return game.replayed


def last_position(saved: SavedGame, variant: Variant) -> Position:
    """The last state if the file gives it whole, or else where its orders lead."""
    if saved.phases:
        phase = saved.phases[-1]
        with _naming(saved, phase):
            state = phase.read_state()
            whole = state and state.units is not None and state.centers is not None
            if state and whole and (state.albion.phase or phase.name.upper() != "COMPLETED"):
                return position_from(as_played(saved, variant), phase)
    return replay(saved, variant).last


@contextmanager
def _naming(saved: SavedGame, phase: SavedPhase | None = None) -> Iterator[None]:
    try:
        yield
    except BadSavedGame as error:
        raise _located(error, saved, phase) from None


def _located(error: BadSavedGame, saved: SavedGame, phase: SavedPhase | None) -> BadSavedGame:
    game = "The game" if saved.id == "" else f"Game {saved.id}"
    return BadSavedGame(f"{game}{f', {phase.name}' if phase else ''}: {error}.")


class _Game:
    def __init__(self, variant: Variant, position: Position) -> None:
        self.variant = variant
        self.replayed = Replayed([], position, variant)
        self.offers: dict[Power, list[Order]] = {}  # Exchanges for a month that is still to come.
        self.reached: Phase | None = None

    def take(self, saved: SavedPhase, last: bool) -> None:
        replayed = self.replayed
        if saved.albion.corrected:
            replayed.last = position_from(self.variant, saved)
            replayed.corrected.append(replayed.last.phase)
        if last:
            self._end_as_agreed(saved)
        elif self._catch_up(saved):
            self._play(saved)
        elif any((saved.orders or {}).values()):
            why = "the game was over" if replayed.last.ending else "nobody had a choice"
            replayed.notes.append(f"The orders for {saved.name} were not used: {why}.")

    def _end_as_agreed(self, saved: SavedPhase) -> None:
        """An ending that the players or the GM chose cannot be worked out from the orders."""
        state = saved.read_state() if saved.name == "COMPLETED" else None
        ending = state.albion.ending if state else None
        if ending and ending.how in _AGREED and not self.replayed.last.ending:
            winners = tuple(power_named(self.variant, name) for name in ending.winners)
            self.replayed.last = replace(self.replayed.last, ending=Ending(ending.how, winners))

    def _catch_up(self, saved: SavedPhase) -> bool:
        """Play on to a phase of the file. False if the game has passed it by."""
        replayed, rank = self.replayed, self.variant.calendar.rank
        if replayed.last.ending:
            return False
        if saved.name == str(replayed.last.phase):
            self.reached = replayed.last.phase
            return True
        wanted = phase_of(self.variant, saved.name)
        if self.reached and rank(wanted) <= rank(self.reached):
            raise BadSavedGame(f"it cannot come after {self.reached}")
        self.reached = wanted
        while not replayed.last.ending and rank(replayed.last.phase) < rank(wanted):
            if replayed.last.phase.kind == MOVEMENT:
                raise BadSavedGame(f"{replayed.last.phase} should come before it, and is missing")
            self._play(SavedPhase(str(replayed.last.phase)))
        return not replayed.last.ending and replayed.last.phase == wanted

    def _play(self, saved: SavedPhase) -> None:
        variant, replayed, position = self.variant, self.replayed, self.replayed.last
        submissions: dict[Power, Submission] = {}
        accepted: list[tuple[Power, Order]] = []
        for name, lines in (saved.orders or {}).items():
            if lines:
                power = name if name in variant.board.powers else power_named(variant, name)
                submission = self._read(power, [lines] if isinstance(lines, str) else lines)
                submissions[power] = submission
                accepted += zip(repeat(power), submission.orders)
        if variant.modules:
            self._add_offers(submissions)
        if saved.albion.abandoned:
            gone = tuple(power_named(variant, name) for name in saved.albion.abandoned)
            replayed.abandoned[position.phase] = gone
            for power in gone:
                orders = submissions.get(power, Submission()).orders
                submissions[power] = Submission(orders, abandoned=True)
        outcome = adjudicate(variant, position, submissions, judged=True)
        replayed.played.append((position, outcome))
        replayed.accepted.append(accepted)
        replayed.last = outcome.after

    def _read(self, power: Power, lines: list[str]) -> Submission:
        variant, position = self.variant, self.replayed.last
        entries = self._entries(position, power, lines)
        if variant.modules and position.phase.kind == ADJUSTMENTS:
            offers = [one for one in entries if isinstance(one, Exchange)]
            on_file = Submission((*self.offers.get(power, ()), *offers))
            entries = self._entries(supposing(variant, position, on_file), power, lines)
        submission = file_orders(variant, position, power, [entries]).submission
        # No more orders will come, so one that needed another is illegal, and an earlier stands.
        while variant.modules and (struck := doubts(variant, position, submission)):
            entries = [entry for entry in entries if entry not in struck]
            submission = file_orders(variant, position, power, [entries]).submission
        return submission

    def _entries(self, position: Position, power: Power, lines: list[str]) -> list[Entry]:
        if self.variant.armies_go_to_sea:  # A voyage may be told over several lines.
            return reader.accepted(
                reader.read_orders(lines, self.variant, position, power, mixed=True)
            )
        entries: list[Entry] = []
        for line in lines:
            entries += reader.read_entries(line, self.variant, position, power)
        return entries

    def _add_offers(self, submissions: dict[Power, Submission]) -> None:
        """An exchange stays on file until its month, as it does in a game by mail."""
        position, rank = self.replayed.last, self.variant.calendar.rank
        for power in self.variant.powers:
            now = rank(position.phase)[:2]
            earlier = [
                offer
                for offer in self.offers.get(power, ())
                if isinstance(offer, Exchange) and rank(offer.when)[:2] >= now
            ]
            orders = submissions.get(power, Submission()).orders
            if earlier:
                filed = file_orders(self.variant, position, power, [earlier, orders])
                submissions[power] = filed.submission
                orders = filed.submission.orders
            self.offers[power] = [order for order in orders if isinstance(order, Exchange)]
