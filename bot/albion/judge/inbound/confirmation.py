"""A mail that answers one of the judge's questions, in a word or in its writer's own way."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace

from albion.judge.commands.context import Proof
from albion.judge.commands.league.lines import for_leagues
from albion.judge.commands.orders import gives_orders
from albion.judge.commands.player import addresses as address_commands
from albion.judge.game import strangers
from albion.judge.game.errors import Declined
from albion.judge.game.keys import token_in
from albion.judge.game.seats.seating import Named, named_by
from albion.judge.game.transaction import Transaction
from albion.judge.inbound.own_words import own_lines
from albion.judge.inbound.proof import seats_by_address
from albion.judge.inbound.triage import Message, Vouched, sections_of
from albion.reading.commands import requests as r
from albion.reading.commands.answers import (
    Answer,
    choice_words,
    is_harmless,
    place_named,
    read_answer,
)
from albion.reading.commands.divide import Section, divide
from albion.reading.commands.parse import is_shouted, read_command
from albion.reading.commands.vocabulary import vocabulary, words_of
from albion.reports.letters import confirmation as wording
from albion.reports.prose import wrap
from albion.same_address import plain_address
from albion.store import addresses, games
from albion.store.addresses import Invitation
from albion.store.mail import inbox
from albion.store.mail.inbox import Held, Mail

_LONGEST_ANSWER = 15  # Words.
_COURTESY = 3  # Words. Under an answer, a line of no more is a name or a farewell.


class Settled(Struct, frozen=True):
    released: Sequence[tuple[Mail, Vouched]] = ()  # The held mail that is now to be acted on.
    rest: Message | None = None  # What is left to do of the answering mail.


def settle(transaction: Transaction, message: Message) -> Settled:
    question = message.question
    if isinstance(question, Invitation):
        return _accept(transaction, message, question)
    if question and (held := question.waits_for) and _may_answer(transaction, message, question):
        return _release(transaction, message, question, held)
    answer = _answer(message) if token_in(message.opened.headers.subject) else None
    # An answer that comes twice must not go on to be press.
    own = " ".join(own_lines(message.lines))
    if (
        answer
        and not _says_more(answer)
        and (answer.word not in ("yes", "no") or "drop" in words_of(own))
    ):
        return Settled(rest=replace(message, sections=[Section(r.Confirm())]))
    return Settled(rest=message)


def _may_answer(transaction: Transaction, message: Message, held: Mail) -> bool:
    """The token went to one address. It counts only from the person who has that."""
    if message.own_key and message.opened.mail.key == held.key:
        return True
    theirs = addresses.writes_for(transaction.connection, held.sender or "")
    return not theirs.isdisjoint(message.addresses)


def _answer(message: Message, names: str = "") -> Answer | None:
    own = own_lines(message.lines)
    if answer := read_answer(own, words_of(names), message.board.is_order):
        return answer
    commands = divide(own, message.board)
    typed = {one.typed for one in commands if isinstance(one.request, r.Confirm)}
    rest = tuple(line for line in own if line.strip() not in typed)
    return Answer("confirm", rest) if typed else None


def _says_more(answer: Answer) -> bool:
    return any(len(line.split()) > _COURTESY or line.isupper() for line in answer.rest)


def _limits_readers(answer: Answer, held: Held, message: Message) -> bool:
    """Words with a go-ahead may limit it, if they hedge, name a part or a power, or instruct."""
    if answer.word not in ("send", "confirm"):
        return False
    known, board = vocabulary(), message.board
    own = message.keyed[0].title(message.keyed[1]) if message.keyed else ""
    idle = {*words_of(f"{held.readers} {own}")}
    talk = (
        line
        for line in answer.rest[:_LONGEST_ANSWER]
        if not (board.is_order(line) or (is_shouted(line) and read_command(line)))
    )
    # A courtesy excuses only its own clause: "Sorry, remove the aside".
    for clause in (one for line in talk for one in re.split(r"[,.;!] | - ", line)):
        if not (words := [word for word in words_of(clause) if word not in idle]):
            continue
        hedges = not (known.no | known.doubt | known.parts).isdisjoint(words)
        signs = all(not word[0].islower() or is_harmless(word) for word in clause.split())
        polite = words[0] in (*known.greetings, *known.thanks, "sorry")
        if hedges or any(board.names_readers(word) for word in words if len(word) > 4):
            return True
        if not (polite or signs or words[0] in (*known.persons, *known.mine, "it", "that", "this")):
            return True
    return False


def _release(transaction: Transaction, message: Message, mail: Mail, held: Held) -> Settled:
    answer = _answer(message, held.readers)
    named = _chosen(transaction, message) if held.why == "seat" else None
    about_press = any(line.press for line in held.lines)
    if answer and about_press and _limits_readers(answer, held, message):
        answer = None
    if answer and answer.word == "no" and not named:
        inbox.update(
            transaction.connection, mail.id, state="ignored", token=None, held=None, raw=b""
        )
        note = f"{wording.DROPPED} {wording.NOT_YOURS * (held.why in ('proof', 'address'))}"
        rest = _rest(transaction, message, answer, mail.game_id, named)
        return Settled(rest=replace(rest or _emptied(message), note=wrap(note.strip())))
    if not named and not (answer and _is_enough(answer, held, about_press)):
        how = wording.how_to_answer(held.why, held.readers)
        return Settled(rest=_asked_again(message, mail.token or "", how))

    says = answer.word if answer and held.why == "lines" else None
    if says in ("send", "orders") and not about_press:
        says = "yes"
    # To name a game, or to own a mail unseen, is not to vouch for all that it asks.
    vouches = answer and says not in ("send", "orders") and held.why != "address"
    vouches = vouches and answer and (answer.word == "confirm" or not named)
    for address in message.addresses:
        strangers.forgive(transaction.connection, address)
    mails = _own_the_address(message, mail) if held.why == "address" else [mail]
    vouched = Vouched(Proof.STRONG if vouches else Proof.KEY, named, held, says)
    released = [(one, vouched) for one in mails]
    if message.keyed and not message.own_key:
        return Settled(released)
    answer = answer or Answer("yes", tuple(own_lines(message.lines)))
    return Settled(released, _rest(transaction, message, answer, mail.game_id, named))


def _is_enough(answer: Answer, held: Held, about_press: bool) -> bool:
    """The more there is to lose, the plainer the answer must be."""
    if held.why == "address":
        renews = any(isinstance(read_command(line), r.NewKey) for line in answer.rest)
        return answer.agrees and answer.claims and not renews
    if about_press and answer.word in ("send", "orders"):
        return True
    if held.why == "lines":
        confirms = answer.word == "confirm" or not all(line.press for line in held.lines)
        return answer.agrees and answer.plain and confirms
    return answer.agrees and (held.why == "proof" or answer.word == "confirm")


def _asked_again(message: Message, token: str, how: str) -> Message:
    """The mail is no answer. What was held still waits, for the same token."""
    own = own_lines(message.lines)
    has_orders = any(map(message.board.is_order, own[:_LONGEST_ANSWER]))
    if message.thread and (has_orders or len(" ".join(own).split()) > _LONGEST_ANSWER):
        return replace(message, thread=replace(message.thread, under_a_question=True))
    only_talk = not has_orders and all(isinstance(one.request, r.Text) for one in message.sections)
    unread = bool(message.thread) or (only_talk and not message.own_key)
    note = wrap(wording.still_waits(how, in_thread=bool(message.thread)))
    return replace(_emptied(message) if unread else message, note=note, token=token)


def _own_the_address(message: Message, mail: Mail) -> list[Mail]:
    """Ask it whether it is the holder's. Returns all its mail that waits for that, oldest first."""
    if not message.keyed or not mail.sender:
        return [mail]
    game, seat = message.keyed
    with suppress(Declined):
        address_commands.invite(game, seat, mail.sender, moves=False)
    since = mail.arrived - timedelta(days=1)
    waiting = inbox.held_since(game.transaction.connection, game.record.id, since)
    same = [one for one in waiting if (one.sender, one.key) == (mail.sender, mail.key)]
    return [one for one in same if (held := one.waits_for) and held.why == "address"]


def _emptied(message: Message) -> Message:
    return replace(message, sections=[], vouched=Vouched(Proof.KEY))  # It bears the token.


def _rest(
    transaction: Transaction,
    message: Message,
    answer: Answer,
    game_id: int | None,
    named: Named | None,
) -> Message | None:
    """The answering mail without its answer, if it says any more."""
    sections = sections_of(answer.rest, message.board, in_thread=bool(message.thread))
    sections = [one for one in sections if not isinstance(one.request, r.Confirm)]
    sender = message.opened.headers.sender or ""
    sections = for_leagues(transaction, sender, message.addresses, sections)
    named = named or (Named(game_id) if game_id else None)
    rest = replace(message, sections=sections, vouched=Vouched(Proof.KEY, named))
    if message.thread:
        thread = replace(message.thread, under_a_question=True)
        return replace(rest, thread=thread) if _says_more(answer) else None
    if any(not isinstance(one.request, r.Text | r.InGame) for one in sections):
        return rest
    seats = seats_by_address(transaction, message.addresses, named) if named else []
    return rest if any(gives_orders(game, seat, answer.rest) for game, seat in seats) else None


def _chosen(transaction: Transaction, message: Message) -> Named | None:
    """The seat that "GAME beta AS France", "beta" or "the France one" picks."""
    for section in message.sections:
        if isinstance(section.request, r.InGame) and (
            named := named_by(transaction, section.request)
        ):
            return named
    seats = seats_by_address(transaction, message.addresses)
    words = choice_words(own_lines(message.lines), [game.name.lower() for game, _ in seats])
    if len(words) > _LONGEST_ANSWER:
        return None
    ids = {word: games.named(transaction.connection, word) for word in words}
    # A game may be called "one", and so may any other: "the beta one".
    telling = {found for word, found in ids.items() if found and not is_harmless(word)}
    wanted = telling or set(filter(None, ids.values()))
    fitting = [(game, seat) for game, seat in seats if not wanted or game.record.id in wanted]
    if not telling and (place := place_named(words)) is not None:
        fitting = seats[place : place + 1]
    elif not wanted or (len(wanted) == 1 and len(fitting) > 1):
        said = f" {' '.join(words)} "
        by_title = [(g, seat) for g, seat in fitting if f" {g.title(seat).lower()} " in said]
        if wanted and len(by_title) != 1:
            return Named(wanted.pop())  # The judge asks again, among that game's seats.
        fitting = by_title
    if len(fitting) != 1:
        return None
    game, seat = fitting[0]
    return Named(game.record.id, game.title(seat))


def _accept(transaction: Transaction, message: Message, invitation: Invitation) -> Settled:
    sender, answer = message.opened.headers.sender or "", _answer(message)
    if plain_address(sender) != plain_address(invitation.address):
        return Settled(rest=message)
    if not answer or not (answer.agrees or answer.word == "no"):
        how = wording.how_to_answer("invitation", "")
        return Settled(rest=_asked_again(_emptied(message), invitation.token, how))
    addresses.close(transaction.connection, invitation)
    if not answer.agrees:
        return Settled()
    if not (game_id := games.with_key(transaction.connection, invitation.key)):
        return Settled(rest=replace(message, sections=[Section(r.Confirm())]))
    game = transaction.game(game_id)
    seat = next(one for one in game.seats if one.holder and one.holder.key == invitation.key)
    address_commands.accept(game, seat, invitation)
    message = replace(message, addresses=message.addresses | {plain_address(seat.address)})
    return Settled(rest=_rest(transaction, message, answer, None, Named(game_id, game.title(seat))))
