"""Seats that follow units, in a game with a commander for each."""

from albion.judge.game.game import Game
from albion.judge.game.seats import seating
from albion.reports.letters import seat_notices
from albion.rules.view import commanders
from albion.store.records import Seat


def make_seats(game: Game, numbers: dict[str, tuple[int, ...]]) -> list[Seat]:
    """Add a seat for each of these units that has none."""
    existing = {(seat.power, seat.unit) for seat in game.players}
    return [
        seating.add_seat(game, "player", None, power, number)
        for power, units in numbers.items()
        for number in units
        if (power, number) not in existing
    ]


def muster(game: Game) -> None:
    """Make the commanders of lost units redundant, and draft others for units that have none."""
    if not game.variant.seat_per_unit:
        return

    living = {power: commanders.seats(game.position, power) for power in game.variant.played}
    with_computers = {seat.power for seat in game.players if seat.computer}
    for seat in game.players:
        if seat.unit and seat.unit not in living[seat.power]:
            _make_redundant(game, seat)
    for seat in make_seats(game, living):
        seat.computer = seat.power in with_computers  # Until a person is drafted.
    for seat in game.players:
        if seat.unit and not seat.holder and not seat.gone:
            seating.fill_from_standbys(game, seat)


def _make_redundant(game: Game, seat: Seat) -> None:
    game.seats.remove(seat)
    if not seat.holder:
        return
    game.log(f"{game.title(seat)} has lost its unit.")
    if any(other.address == seat.address for other in (*game.players, *seating.standbys(game))):
        game.tell([seat], seat_notices.unit_lost(game.title(seat)))
        return
    standby = seating.add_seat(game, "standby", seat.holder)
    power = game.variant.board.power_name(seat.power)
    game.tell([standby], seat_notices.unit_lost(game.title(seat), power))


def offer_supreme_command(game: Game, vacant: Seat) -> bool:
    """Offer it to the power's longest-serving commander, if it has any."""
    serving = [
        (s, s.holder) for s in game.players if s.power == vacant.power and s.unit and s.holder
    ]
    if vacant.unit or not serving:
        return False
    seat, holder = min(serving, key=lambda one: (-one[1].moves, one[1].since, one[0].unit))
    holder.offered = True
    game.tell([seat], seat_notices.command_offered(game.title(vacant)))
    return True
