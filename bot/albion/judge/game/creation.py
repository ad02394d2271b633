"""Creating a game, giving out its powers, and starting it."""

import random
import re
from collections.abc import Sequence
from datetime import datetime

from albion.judge.game import send_results
from albion.judge.game.ending.endings import check_last_year
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.run_phase import goes_with_next, open_phase
from albion.judge.game.schedule import start_clock, take_stock
from albion.judge.game.seats import seating, unit_seats
from albion.judge.game.setting_names import changed, opening_is_unset
from albion.judge.game.transaction import Transaction
from albion.judge.people import roll_call
from albion.rules.position import Position
from albion.rules.start import opening
from albion.rules.units import Power
from albion.rules.variant import Variant
from albion.rules.view import commanders
from albion.store import games
from albion.store.club import leagues
from albion.store.records import Holder, Seat
from albion.store.settings import Settings

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,39}")


def create(
    transaction: Transaction, name: str, variant: Variant, settings: Sequence[tuple[str, str]]
) -> Game:
    """A game with an empty seat for each power, and no GM yet."""
    if not _NAME.fullmatch(name):
        raise Declined(
            f'"{name}" will not do as a name. Use up to 40 letters, digits, dots and dashes.'
        )
    if games.named(transaction.connection, name):
        raise Declined(f'There is already a game called "{name}".')
    if leagues.named(transaction.connection, name):
        raise Declined(f'There is already a league called "{name}".')
    chosen = settings_from(variant, settings)
    record = games.create(transaction.connection, name, variant.definition, chosen)
    if not games.add_name(transaction.connection, record.id, name):
        raise RuntimeError("another worker has just taken the game's name")
    game = transaction.adopt(record)
    for power in variant.played:
        seating.add_seat(game, "player", None, power)
    return game


def settings_from(variant: Variant, settings: Sequence[tuple[str, str]]) -> Settings:
    chosen = Settings(house=variant.house)
    for key, value in sorted(settings, key=lambda setting: setting[0].strip().lower() != "preset"):
        chosen = changed(chosen, variant, key, value)
    check_last_year(variant, chosen.house)
    return chosen


def make_unit_seats(game: Game, position: Position) -> None:
    if game.variant.seat_per_unit:
        units = {power: commanders.seats(position, power) for power in game.variant.played}
        unit_seats.make_seats(game, units)


def places_left(game: Game) -> int:
    return sum(seat.vacant for seat in game.players) - len(seating.standbys(game))


def start(
    game: Game,
    position: Position | None = None,
    deadline: datetime | None = None,
    *,
    computers: bool = False,
) -> None:
    """With `computers`, the computer takes each seat for which there is no person."""
    if position is None and opening_is_unset(game.settings, game.variant):
        # Players who joined by mail have had no chance to tell the GM which they want.
        game.change_settings(changed(game.settings, game.variant, "opening", "ask"))
    position = position or opening(game.variant)
    check_last_year(game.variant, game.settings.house, position.phase)
    make_unit_seats(game, position)
    _give_out_powers(game)
    for seat in game.players:
        if computers and seat.vacant and position.survives(seat.power):
            seating.seat_computer(game, seat)
    seating.staff_computers(game)
    open_phase(game, position)
    game.progress.alone = not game.people
    game.progress.with_next = goes_with_next(game)
    start_clock(game, deadline)
    take_stock(game, game.transaction.now)
    game.log("The game begins.")
    send_results.send_position(game, send_results.readers(game), "The game begins", first=True)
    roll_call.call(game, game.people)


def _give_out_powers(game: Game) -> None:
    """The first to have joined get seats. Wishes are met rank by rank, with ties drawn by lot."""
    vacant = sorted((seat for seat in game.players if seat.vacant), key=lambda s: bool(s.unit))
    waiting = [seat.holder for seat in seating.standbys(game) if seat.holder][: len(vacant)]
    vacant = vacant[: max(len(waiting), sum(not seat.unit for seat in vacant))]
    lot = random.SystemRandom()
    lot.shuffle(waiting)
    lot.shuffle(vacant)

    def give(holder: Holder, wanted: Sequence[Power]) -> None:
        seat: Seat | None = next((s for s in vacant if s.power in wanted), None)
        if seat:
            vacant.remove(seat)
            waiting.remove(holder)
            seating.seat_holder(game, seat, holder)

    for rank in range(len(game.variant.powers)):
        choosers = [holder for holder in waiting if rank < len(holder.preferences)]
        # Those who would be as glad of several choose last.
        for holder in sorted(choosers, key=lambda holder: len(holder.preferences[rank])):
            give(holder, holder.preferences[rank])
    for holder in list(waiting):
        give(holder, game.variant.powers)
