"""The GM's say in who sits where, and the records that go with them."""

from albion.judge.commands.context import Context
from albion.judge.commands.player.own_seat import leave
from albion.judge.commands.registry import Role, command
from albion.judge.game import creation, credit, send_results
from albion.judge.game.ending import endings
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.seats import seating
from albion.judge.leagues import boards
from albion.judge.people import attendance
from albion.reading.commands import requests as r
from albion.reading.commands.setting_values import read_amount
from albion.reports.letters import notices, seat_notices
from albion.reports.letters.notices import Notice
from albion.reports.prose import counted, wrap
from albion.rules.view.questions import may_read_log
from albion.store import games, press_and_log, records
from albion.store.records import Seat

_ROLES: dict[str, records.Role] = {
    "player": "standby",
    "standby": "standby",
    "observer": "observer",
    "subscriber": "subscriber",
    "gm": "gm",
}


def _person(game: Game, words: str) -> Seat:
    if "@" not in words:
        return seating.seat_named(game, words)
    address = seating.address_in(game, words)
    found = [seat for seat in game.seats if seat.address == address]
    if len(found) != 1:
        raise Declined(f"{address} holds {counted(len(found), 'seat')} in this game. Name one.")
    return found[0]


@command(r.Add, allowed=Role.GM, strong=True)
def add(request: r.Add, context: Context, game: Game) -> str:
    """ADD PLAYER ann@example.org: enter someone. Also ADD STANDBY, OBSERVER, SUBSCRIBER or GM, and
    ADD France for a power that has no player. ADD Italy COMPUTER seats the computer."""
    role = _ROLES.get(request.seat.lower())
    if role is None:
        seat = seating.seat_named(game, request.seat)
        if seat.holder:
            raise Declined(f"{game.title(seat)} has a player. REPLACE changes that.")
        return replace_player(r.Replace(request.seat, request.address), context, game)
    if seating.names_the_computer(request.address):
        raise Declined("Name the power that it is to play, as in ADD Italy COMPUTER.")
    address = seating.address_in(game, request.address)
    if any(seat.address == address for seat in game.seats):
        raise Declined(f"{address} is in this game already.")
    if role == "standby":
        boards.keep_apart(game, address)
    seat = seating.add_seat(game, role, seating.newcomer(game, address, unasked=True))
    game.log(f"The GM added {address} as {role}.")
    if game.running and role != "standby":
        send_results.send_position(game, [seat], f"You are in {game.name}", first=True)
    else:
        waiting = role == "standby"
        game.tell([seat], seat_notices.entered(game.name, game.title(seat), waiting=waiting))
    return f"{address} is added, and has been told."


@command(r.StartGame, allowed=Role.GM)
def start_game(request: r.StartGame, context: Context, game: Game) -> str:
    """START: begin now, although the game is not full. START WITH COMPUTERS: the computer plays
    the seats that are left."""
    if game.state != "forming":
        raise Declined("The game has started already.")
    creation.start(game, computers=bool(request.computers))
    return "The game has started."


@command(r.Replace, allowed=Role.GM, strong=True)
def replace_player(request: r.Replace, context: Context, game: Game) -> str:
    """REPLACE France WITH bob@example.org, WITH STANDBY or WITH COMPUTER: give a seat to someone
    else. The old key stops working, and the orders on file stand until they are changed."""
    seat = seating.seat_named(game, request.seat)
    title = game.title(seat)
    if seating.names_the_computer(request.address):
        return _seat_the_computer(context, game, seat)
    if request.address:
        address = seating.address_in(game, request.address)
        if not seating.may_serve(game, address, seat.power):
            raise Declined(
                f"{address} has played another power in this game, and knows its secrets."
            )
        boards.keep_apart(game, address, seat)
        waiting = (s.holder for s in seating.standbys(game) if s.address == address)
        holder = next(waiting, None) or seating.newcomer(game, address, unasked=True)
    elif (standby := seating.next_standby(game, seat.power)) and standby.holder:
        holder = standby.holder
    else:
        raise Declined("No standby is waiting who could take it.")
    _dismiss(context, game, seat, seat_notices.replaced(game.name, title))
    seating.hand_over(game, seat, holder, but=context.seat)
    if not game.running:
        game.tell([seat], seat_notices.seated(game.name, title))
    return f"{title} is now played by {holder.address}."


def _seat_the_computer(context: Context, game: Game, seat: Seat) -> str:
    title = game.title(seat)
    if seat.computer:
        raise Declined(f"The computer plays {title} already.")
    if game.state == "finished":
        raise Declined("The game is over.")
    _dismiss(context, game, seat, seat_notices.replaced(game.name, title, "the computer"))
    seating.hand_to_computer(game, seat, but=context.seat)
    if game.running and (ending := endings.count_votes(game)):
        endings.finish(game, ending)
    return f"{title} is now played by the computer."


def _dismiss(context: Context, game: Game, seat: Seat, notice: Notice) -> None:
    context.have_the_last_word(game, "holder", seat)
    attendance.mark_leaving(game, seat)
    if seat.power and seat.holder and not seat.unit:
        game.progress.ejected += (seat.address,)
    game.log(notice.text)
    game.tell([seat], notice)


@command(r.Eject, allowed=Role.GM, strong=True)
def eject(request: r.Eject, context: Context, game: Game) -> str:
    """EJECT France, or an address: free a seat. A standby takes it, if one is waiting."""
    seat = _person(game, request.who)
    if seat.computer:
        raise Declined(f"The computer plays {game.title(seat)}. REPLACE or DROP OUT changes that.")
    if not seat.holder or seat is context.seat:
        raise Declined("To leave, send RESIGN." if seat.holder else "That seat is vacant already.")
    title, address = game.title(seat), seat.address
    _dismiss(context, game, seat, seat_notices.ejected(game.name, title, address))
    leave(game, seat, f"The GM has freed the seat of {title}.", but=context.seat)
    taken = f" {seat.address} has taken it." if seat.power and seat.holder else ""
    return f"{address} no longer holds the seat of {title}.{taken}"


@command(r.DropOut, allowed=Role.GM, strong=True, running=True)
def drop_out(request: r.DropOut, context: Context, game: Game) -> str:
    """DROP OUT France: declare its player gone. Its orders are cancelled, nobody waits for it, and
    its units come under the game's rule for drop-outs until the seat is filled."""
    seat = seating.seat_named(game, request.seat)
    title = game.title(seat)
    if seat.gone:
        raise Declined(f"{title} has dropped out already.")
    _dismiss(context, game, seat, seat_notices.declared_gone(game.name, title))
    seating.vacate(game, seat)
    seat.gone = True
    game.file.withdraw(seat)
    if not seat.unit:
        eliminated = game.variant.house.dropouts == "eliminate"
        game.announce(seat_notices.dropped_out(title, eliminated=eliminated), but=context.seat)
    if ending := endings.count_votes(game):
        endings.finish(game, ending)
    return f"{title} has dropped out."


@command(r.Alias, allowed=Role.GM)
def alias(request: r.Alias, context: Context, game: Game) -> str:
    """ALIAS 1969BG: give the game another name, such as its Boardman number."""
    name = request.name
    if len(name) > 40 or not name.isprintable() or not name[0].isalnum():
        raise Declined("An alias has up to 40 characters, and begins with a letter or a digit.")
    if not games.add_name(game.transaction.connection, game.record.id, name):
        raise Declined(f'A game is called "{name}" already.')
    notice = notices.also_known_as(game.name, name)
    game.log(notice.text)
    game.announce(notice, but=context.seat)
    return notice.text


@command(r.Paid, allowed=Role.GM)
def paid(request: r.Paid, context: Context, game: Game) -> str:
    """PAID France 5.00: record a payment for postage. A minus sign corrects a mistake."""
    who, _, figure = f"{request.first} {request.rest}".rpartition(" ")
    seat = _person(game, who)
    try:
        amount = read_amount(figure)
    except ValueError as error:
        raise Declined(str(error)) from None
    if not seat.holder:
        raise Declined(f"Nobody holds {game.title(seat)}.")
    seat.holder.credit += amount
    if seat.holder.credit >= game.settings.postage:
        seat.holder.unpaid = ()
    balance = credit.amount(seat.holder.credit)
    notice = seat_notices.payment(game.title(seat), credit.amount(amount), balance)
    game.log(notice.text)
    game.tell([seat], notice)
    return notice.text + (
        "" if game.settings.credit else " No postage is charged until you SET credit on."
    )


@command(r.ShowLog, allowed=Role.GM, asks=True)
def show_log(request: r.ShowLog, context: Context, game: Game) -> str:
    """LOG: all that the GM and the judge have done to the game."""
    if game.running and not may_read_log(game.variant, game.viewer(context.seat)):
        raise Declined("A GM who also plays in the fog may not read the log until the end.")
    entries = press_and_log.read_log(game.transaction.connection, game.record.id)
    return (
        "\n".join(wrap(f"{at:%Y-%m-%d %H:%M} UTC {text}", "  ")[2:] for at, text in entries) + "\n"
    )
