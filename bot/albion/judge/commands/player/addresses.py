"""Moving a seat to another address, and writing from several. A new address must answer first."""

from datetime import timedelta
from functools import partial

from albion.judge.commands.context import Context
from albion.judge.commands.registry import Role, command
from albion.judge.game import strangers
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.keys import new_key, new_token, with_token
from albion.judge.game.seats import seating
from albion.judge.leagues.entries import follow_a_move
from albion.judge.people import stints
from albion.reading.commands import requests as r
from albion.reports.letters import confirmation, seat_notices
from albion.reports.prose import wrap
from albion.same_address import plain_address
from albion.store import addresses, rate_counts
from albion.store.addresses import Invitation
from albion.store.club import people
from albion.store.mail import outbox
from albion.store.mail.outbox import Content
from albion.store.records import Seat

INVITATIONS_A_DAY = 3  # From one person.
MOST_ADDRESSES = 5


@command(r.ChangeAddress, allowed=Role.SEAT, strong=True, personal=True)
def change_address(request: r.ChangeAddress, context: Context, game: Game) -> str:
    """SET ADDRESS new@example.org: move your seat to another address, once that has answered."""
    address = _one_address(game, request.address or context.sender.address)
    if address == context.holder.address:
        return f"Your address is {address} already."
    # Any other refusal would tell who is in an anonymous game.
    if not context.is_gm and any(gm.address == address for gm in game.gms):
        raise Declined("That is the GM's address.")
    return _invite_one(context, game, address, moves=True)


@command(r.AddAddress, allowed=Role.SEAT, strong=True, personal=True)
def add_address(request: r.AddAddress, context: Context, game: Game) -> str:
    """ADD ADDRESS work@example.org: let it write for you too, once it has answered."""
    address, own = _one_address(game, request.address), context.holder.address
    if plain_address(own) in addresses.writes_for(game.transaction.connection, address):
        return f"You can write from {address} already."
    return _invite_one(context, game, address, moves=False)


@command(r.DropAddress, allowed=Role.SEAT, personal=True)
def drop_address(request: r.DropAddress, context: Context, game: Game) -> str:
    """DROP ADDRESS work@example.org: take that back."""
    address = _one_address(game, request.address)
    if not addresses.disallow(game.transaction.connection, address, context.holder.address):
        raise Declined(f"{address} is not one of your other addresses. STATUS lists them.")
    context.have_the_last_word(game, "address", context.seat)
    return f"{address} can no longer write for you."


def _one_address(game: Game, text: str) -> str:
    if text.count("@") > 1:
        raise Declined("Give one address. The judge writes to only one for each seat.")
    return seating.address_in(game, text)


def _invite_one(context: Context, game: Game, address: str, *, moves: bool) -> str:
    if any(mail.seat_id is None for mail in game.transaction.written[context.first_written :]):
        raise Declined("A mail may name one new address.")
    context.have_the_last_word(game, "address", context.seat)
    return invite(game, context.own_seat, address, moves=moves)


def invite(game: Game, seat: Seat, address: str, *, moves: bool) -> str:
    """Ask the address whether it is the holder's. It may be mistyped, so it is sent no key."""
    assert seat.holder
    transaction, own = game.transaction, seat.holder.address
    connection, now = transaction.connection, transaction.now
    if not moves and len(addresses.others(connection, [own])) >= MOST_ADDRESSES:
        raise Declined(f"You may have {MOST_ADDRESSES} other addresses. DROP ADDRESS frees one.")
    if (
        rate_counts.count(connection, f"invitations {own}", now, timedelta(days=1))
        > INVITATIONS_A_DAY
    ):
        raise Declined(
            f"The judge writes to at most {INVITATIONS_A_DAY} new addresses a day for you."
        )
    asked = strangers.count_a_mail_to(connection, address, now)
    if asked > strangers.STRANGER_REPLIES_A_DAY or not strangers.take_from_the_allowance(
        connection, now
    ):
        raise Declined("The judge will write to no more new addresses today. Try again tomorrow.")
    token = new_token()
    addresses.invite(connection, Invitation(token, address, seat.holder.key, moves, now))
    notice = confirmation.invitation(game.name, own, moves=moves)
    subject = with_token(game.subject(notice.subject), token)
    transaction.write(address, Content(subject, wrap(notice.text) + "\n"), outbox.REPLY)
    return confirmation.invited(address, moves=moves)


def accept(game: Game, seat: Seat, invitation: Invitation) -> None:
    """The address has answered."""
    holder, address, title = seat.holder, invitation.address, game.title(seat)
    assert holder
    if not invitation.moves:
        addresses.allow(game.transaction.connection, address, holder.address)
        added = confirmation.address_added(address, holder.address)
        game.tell([seat], added)
        game.transaction.write(
            address, Content(game.subject(added.subject), wrap(added.text) + "\n")
        )
        return
    notice = partial(seat_notices.address_changed, title, holder.address, address)
    game.tell([seat], notice(reader="old"))
    game.tell((gm for gm in game.gms if gm is not seat), notice(reader="gm"))
    game.log(notice(reader="gm").text)
    people.moved(game.transaction.connection, holder.address, address)
    follow_a_move(game, holder.address, address)
    stints.rename(game, holder.address, address)
    holder.address, holder.key = address, new_key()
    if seat.power:
        game.progress.served.setdefault(address, seat.power)
    game.tell([seat], notice(reader="new"))
