"""Whose mail this is, and how sure the judge can be."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

from albion.judge.commands.context import Proof, Sender
from albion.judge.commands.player.joining import would_be_let_in
from albion.judge.game.game import Game
from albion.judge.game.keys import is_password
from albion.judge.game.seats.seating import GameSeat, Named, is_the_seat, named_by
from albion.judge.game.transaction import Transaction
from albion.judge.inbound.triage import Message
from albion.post.message.dmarc import dmarc
from albion.reading.commands.divide import Section
from albion.reading.commands.requests import Password, SignOn
from albion.store import games, rate_counts
from albion.store.records import Seat

WRONG_PASSWORDS_A_DAY = 20
_DAY = timedelta(days=1)


def prove(transaction: Transaction, message: Message) -> Sender:
    mail, headers, vouched = message.opened.mail, message.opened.headers, message.vouched
    written_from = headers.sender or ""
    place = message.own_key
    choices = [] if message.keyed else _seats(transaction, message)
    if len(choices) == 1:
        place, choices = _locked(transaction, choices[0]), []
    game, seat = place or (None, None)
    # A key that no longer works was for some game, and nothing else says that it was this one.
    adrift = mail.key and not (message.own_key or message.answered or _named(transaction, message))
    proof = Proof.NONE if adrift else _proof_of(transaction, message, place)
    earlier = (
        message.earlier if seat and message.earlier and message.earlier.seat_id == seat.id else None
    )
    address = seat.address if seat else written_from
    names = (word for word in headers.sender_name.replace(",", " ").split() if len(word) > 2)
    return Sender(
        address,
        message.addresses,
        mail.arrived,
        max(proof, vouched.proof),
        game,
        seat,
        tuple(choices),
        frozenset((address, written_from, *names)),
        message.opened.passwords,
        None if vouched.says == "orders" else message.thread,
        earlier.written if earlier else None,
        earlier.phase_id if earlier else None,
        _overtaken(message, game) if game else "",
        vouched.says,
    )


def _named(transaction: Transaction, message: Message) -> Named | None:
    lines = (named_by(transaction, section.request) for section in message.sections)
    return next(filter(None, lines), None)


def _seats(transaction: Transaction, message: Message) -> list[GameSeat]:
    """Those that a mail with no working key could be for."""
    mail, answered, vouched = message.opened.mail, message.answered, message.vouched
    named = vouched.named or _named(transaction, message)
    talk = message.thread.conversation if message.thread else None
    if vouched.held and mail.key and mail.game_id:
        named = Named(mail.game_id)  # It was held for a seat whose key has changed since.
    elif talk:
        return seats_by_address(transaction, message.addresses, Named(talk.game_id), talk.members)
    elif not named and mail.key and answered and answered.game_id:
        named = Named(answered.game_id)
    sender = message.opened.headers.sender or ""
    if not named and (
        message.former
        or any(
            isinstance(one.request, SignOn)
            or would_be_let_in(transaction, sender, message.addresses, one.request)
            for one in message.sections
        )
    ):
        return []  # It is for some game in which the sender has no seat.
    seats = seats_by_address(transaction, message.addresses, named)
    # One person may hold several seats under spellings of one address, to tell them apart.
    exact = [(game, seat) for game, seat in seats if seat.address == sender]
    return exact if exact and len({game.name for game, _ in seats}) == 1 else seats


def seats_by_address(
    transaction: Transaction,
    addresses: frozenset[str],
    named: Named | None = None,
    among: Sequence[int] | None = None,
) -> list[GameSeat]:
    """They are only glanced at."""
    ids = [named.game_id] if named else games.seating(transaction.connection, *addresses)
    places = [
        (game, seat)
        for game in map(transaction.glance, ids)
        for seat in game.seats_of(addresses)
        if is_the_seat(game, seat, named.seat if named else "")
        and (among is None or seat.id in among)
    ]
    live = [(game, seat) for game, seat in places if game.state != "finished"] or places
    return [(game, seat) for game, seat in live if seat.role in ("player", "gm")] or live


def _locked(transaction: Transaction, place: GameSeat) -> GameSeat | None:
    game = transaction.game(place[0].record.id)
    same = (s for s in game.seats if (s.id, s.address) == (place[1].id, place[1].address))
    return next(((game, seat) for seat in same), None)


def _proof_of(transaction: Transaction, message: Message, place: GameSeat | None) -> Proof:
    mail = message.opened.mail
    # Nobody has checked mail that came straight to our listener, whatever its headers say.
    trusted = transaction.installation.trusted_server if mail.way != "listener" else ""
    if trusted and (verdict := dmarc(message.opened.headers, trusted)) in ("pass", "fail"):
        return Proof.STRONG if verdict == "pass" else Proof.NONE
    if not place:
        return Proof.NONE
    game, seat = place
    if _has_password(transaction, seat, message.sections):
        return Proof.STRONG
    return Proof.KEY if message.own_key and game.settings.proof != "strict" else Proof.NONE


def _has_password(transaction: Transaction, seat: Seat, sections: Sequence[Section]) -> bool:
    if not seat.holder or not seat.holder.password:
        return False
    connection, now, tally = transaction.connection, transaction.now, f"wrong password {seat.id}"
    for request in (section.request for section in sections):
        if isinstance(request, Password):
            typed = request.password
        elif isinstance(request, SignOn) and (named := named_by(transaction, request)):
            typed = named.password
        else:
            continue
        if rate_counts.so_far(connection, tally, now, _DAY) >= WRONG_PASSWORDS_A_DAY:
            return False
        if is_password(typed, seat.holder.password):
            return True
        rate_counts.count(connection, tally, now, _DAY)
        return False  # One guess to a mail.
    return False


def _overtaken(message: Message, game: Game) -> Literal["", "unread", "unconfirmed"]:
    mail, answered, progress = message.opened.mail, message.answered, game.progress
    if not game.record.phase or not (progress.played or progress.rolled_back):
        return ""
    if answered and answered.phase_id == game.phase.id:
        return ""  # Its writer has seen this phase, whatever the mail server's clock says.
    opened = game.phase.opened
    if mail.way == "imap":
        opened = opened.replace(microsecond=0)  # IMAP keeps whole seconds.
    return "" if mail.arrived >= opened else "unconfirmed" if message.vouched.held else "unread"
