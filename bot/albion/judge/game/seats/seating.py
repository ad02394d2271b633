"""Seats, and the people who come to hold them and leave them."""

from string import digits

from msgspec import Struct

from albion.judge.game import send_results
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.keys import new_key
from albion.judge.game.seats import newcomers
from albion.judge.game.transaction import Transaction
from albion.post.message.addresses import valid_address
from albion.reading.commands.requests import InGame, Request, SignOn
from albion.reading.syntax.names import find_power
from albion.reports.letters import notices, seat_notices
from albion.reports.letters.computer import has_taken
from albion.reports.prose import listed
from albion.rules.units import Power
from albion.same_address import plain_address
from albion.store import games
from albion.store.club import leagues
from albion.store.records import Holder, Role, Seat, SeatIntent


def address_in(game: Game, text: str) -> str:
    bare = text.strip().removeprefix("mailto:").strip("<>[](),;.\"'")
    if not (address := valid_address(bare)):
        raise Declined(f'"{text}" is not an email address.')
    return address.lower()


def names_the_computer(text: str) -> bool:
    """In place of an address."""
    return text.strip().lower() in ("computer", "computers")


def power_named(game: Game, words: str) -> Power:
    board, plain = game.variant.board, words.strip(" ,.:;()")
    by_letter = [power for power in game.variant.powers if board.letter(power) == plain.upper()]
    if power := (by_letter[0] if len(by_letter) == 1 else find_power(game.variant, plain)):
        return power
    names = listed([board.power_name(power) for power in game.variant.powers])
    raise Declined(f'"{plain}" is not a power in this game. The powers are {names}.')


def seat_name(game: Game, words: str) -> tuple[Power, int]:
    """The power and the unit's number, in "France" or "France 2"."""
    plain = words.strip(" ,.:;")
    name = plain.rstrip(digits)
    number = plain[len(name) :]
    if name and 0 < len(number) < 4 and game.variant.seat_per_unit:
        return power_named(game, name.rstrip("-_ ")), int(number)
    return power_named(game, words), 0


def seat_named(game: Game, words: str) -> Seat:
    name = seat_name(game, words)
    for seat in game.players:
        if (seat.power, seat.unit) == name:
            return seat
    need_played(game, name[0])
    raise Declined(f'There is no seat "{words}" in this game.')


def need_played(game: Game, power: Power) -> None:
    if power in game.variant.definition.unplayed:
        name = game.variant.board.power_name(power)
        raise Declined(f"Nobody plays {name} in this variant: it stands in civil disorder.")


def newcomer(game: Game, address: str, *, unasked: bool = False) -> Holder:
    return Holder(address, new_key(), game.transaction.now, unasked=unasked)


def add_seat(
    game: Game, role: Role, holder: Holder | None, power: Power = "", unit: int = 0
) -> Seat:
    return games.add_seat(game.transaction.connection, game.record, Seat(role, holder, power, unit))


def standbys(game: Game) -> list[Seat]:
    return [seat for seat in game.seats if seat.role == "standby"]


def may_serve(game: Game, address: str, power: Power) -> bool:
    """Nobody who has known one power's secrets plays another."""
    return game.progress.served.get(address, power) == power


def may_take(game: Game, address: str, power: Power) -> bool:
    """Without the GM's say: someone whom the GM has put out cannot simply join again."""
    plain, progress = plain_address(address), game.progress
    spellings = [one for one in progress.served if plain_address(one) == plain]
    fit = all(may_serve(game, one, power) for one in spellings)
    return fit and plain not in map(plain_address, progress.ejected)


def next_standby(game: Game, power: Power) -> Seat | None:
    fit = [seat for seat in standbys(game) if may_take(game, seat.address, power)]
    own = min(fit, key=lambda seat: seat.address not in game.progress.served, default=None)
    if own:
        return own
    known = {*game.progress.served, *(seat.address for seat in game.seats if seat.power)}
    if game.settings.anonymous:
        known |= {gm.address for gm in game.gms}  # A former director may have become a standby.
    one = leagues.standby_for(game.transaction.connection, game.record.id, known)
    return Seat("standby", newcomer(game, one.address, unasked=one.unasked)) if one else None


def seat_holder(game: Game, seat: Seat, holder: Holder) -> None:
    """Put a person in a player's seat, with a key that nobody has seen."""
    watching = ("standby", "observer", "subscriber")
    game.seats[:] = [s for s in game.seats if s.role not in watching or s.address != holder.address]
    holder.key, holder.offered = new_key(), False
    seat.holder, seat.turn = holder, SeatIntent()
    seat.gone = seat.disorder = seat.computer = game.progress.alone = False
    game.progress.served[holder.address] = seat.power


def seat_computer(game: Game, seat: Seat) -> None:
    seat.holder, seat.turn = None, SeatIntent()
    seat.gone, seat.disorder, seat.computer = False, False, True


def staff_computers(game: Game) -> None:
    """Where it is the Supreme Commander, the computer also commands each unit that nobody does."""
    powers = {seat.power for seat in game.players if seat.computer and not seat.unit}
    for seat in game.players:
        if seat.power in powers and seat.vacant and not seat.gone:
            seat_computer(game, seat)


def vacate(game: Game, seat: Seat) -> None:
    if seat.role == "player":
        seat.holder, seat.turn, seat.computer = None, SeatIntent(), False
    else:
        game.seats.remove(seat)


def hand_over(game: Game, seat: Seat, holder: Holder, *, but: Seat | None = None) -> None:
    """Give a seat in a game under way to someone new, and tell those whom it touches."""
    from_computer = seat.computer
    stranger = holder.address not in game.progress.served
    seat_holder(game, seat, holder)
    title = game.title(seat)
    game.log(f"{title} is taken by {holder.address}.")
    if not game.running:
        return
    # The computer's orders stand, but no phase is run early on them before the newcomer writes.
    seat.turn.unsure = from_computer and game.file.has_choices(seat)
    # Only for a stranger, or a player could put off every deadline by leaving and coming back.
    extended = stranger and newcomers.make_time(game, seat)
    send_results.send_position(game, [seat], f"You are {title}", first=True)
    newcomers.catch_up(game, seat)
    if extended:
        game.announce(notices.TIME_FOR_A_NEWCOMER, but=seat)
    named, unnamed = seat_notices.new_player(title, holder.address), seat_notices.new_player(title)
    others = [s for s in game.seats if s is not seat and s is not but]
    game.tell((s for s in others if s.role == "gm"), named)
    if not seat.unit:  # That a unit has a commander would tell others that it exists.
        players = (s for s in others if s.role == "player")
        game.tell(players, unnamed if game.settings.anonymous else named)
        game.tell((s for s in others if s.role == "observer"), unnamed)


def hand_to_computer(game: Game, seat: Seat, *, but: Seat | None = None) -> None:
    seat_computer(game, seat)
    notice = has_taken(game.title(seat))
    game.log(notice.text)
    if not game.running:
        return
    staff_computers(game)
    if seat.unit:
        game.tell((gm for gm in game.gms if gm is not but), notice)
    else:
        game.announce(notice, but=but)


def fill_from_standbys(game: Game, seat: Seat, *, but: Seat | None = None) -> bool:
    standby = next_standby(game, seat.power)
    if standby and standby.holder:
        hand_over(game, seat, standby.holder, but=but)
    return standby is not None


_ROLES: dict[str, Role] = {"m": "gm", "master": "gm", "gm": "gm", "o": "observer"}


GameSeat = tuple[Game, Seat]


class Named(Struct, frozen=True):
    """The game, and perhaps the seat, that a SIGNON or GAME line names."""

    game_id: int
    seat: str = ""
    password: str = ""


def named_by(transaction: Transaction, request: Request) -> Named | None:
    def find(name: str) -> int | None:
        return games.named(transaction.connection, name.strip(".,:;[]'\""))

    if isinstance(request, InGame):
        game_id = find(request.name)
        return Named(game_id, request.seat) if game_id else None
    if not isinstance(request, SignOn):
        return None
    second, _, third = request.rest.partition(" ")
    if game_id := find(request.name[1:]):  # SIGNON fvienna password
        return Named(game_id, request.name[0], second)
    if game_id := find(request.name):
        return Named(game_id, "", second)
    game_id = find(second) if third else None  # SIGNON France vienna password
    return Named(game_id, request.name, third) if game_id else None


def is_the_seat(game: Game, seat: Seat, words: str) -> bool:
    if not words:
        return True
    if words.lower() in _ROLES and seat.role == _ROLES[words.lower()]:
        return True
    if words == "?":
        return True
    try:
        power, unit = seat_name(game, words)
    except Declined:
        return False
    return seat.power == power and (seat.unit == unit or len(words) == 1)
