"""What a mail is: a robot's, somebody else's, press, or orders and commands."""

from collections.abc import Sequence
from itertools import tee

from msgspec import Struct

from albion.judge.commands.context import Proof, Thread
from albion.judge.commands.league.lines import for_leagues
from albion.judge.commands.player.press_audience import board_of
from albion.judge.commands.registry import command_for
from albion.judge.game.game import Game
from albion.judge.game.keys import token_in
from albion.judge.game.seats.seating import GameSeat, Named
from albion.judge.game.transaction import Transaction
from albion.judge.inbound import own_words, sifting, threads
from albion.judge.inbound.opened_mail import OpenedMail
from albion.judge.outbound import undeliverable, unsubscribing
from albion.post.body.lines import MailLine
from albion.reading.commands import requests as r
from albion.reading.commands.answers import Word
from albion.reading.commands.divide import Section, divide
from albion.reading.commands.endgame import Voting
from albion.reading.commands.lookalikes import GameWords, is_talk
from albion.reading.commands.parse import is_an_outcry, is_shouted, read_command
from albion.reports.letters.replies.receipt import too_many_commands
from albion.same_address import plain_address
from albion.store import addresses, games
from albion.store.addresses import Invitation
from albion.store.club import leagues
from albion.store.mail import inbox, outbox
from albion.store.mail.inbox import Held, Mail
from albion.store.mail.outbox import Dispatch

MOST_COMMANDS = 100


class Vouched(Struct, frozen=True):
    """What the answer to one of the judge's questions has settled about a mail."""

    proof: Proof = Proof.NONE
    named: Named | None = None
    held: Held | None = None  # What it had been waiting for.
    says: Word | None = None


class Message(Struct, frozen=True):
    opened: OpenedMail
    addresses: frozenset[str]  # Those that its sender may write for, spelt plainly.
    keyed: GameSeat | None  # The seat whose key it bears, whoever sent it.
    board: GameWords
    lines: tuple[MailLine, ...]  # With the judge's own words marked as quoted.
    sections: list[Section]
    thread: Thread | None
    answered: Dispatch | None  # The judge's mail, if its Message-ID is given,
    earlier: Dispatch | None  # and that or else the latest with the same subject.
    question: Mail | Invitation | None  # What waits for the token that it bears.
    former: tuple[Game, str] | None  # The game that its sender has left, and under which address.
    vouched: Vouched
    refusal: str = ""
    note: str = ""  # For the receipt to say,
    token: str = ""  # with the token of a question that is still open.

    @property
    def own_key(self) -> GameSeat | None:
        keyed = self.keyed
        return keyed if keyed and plain_address(keyed[1].address) in self.addresses else None


def triage(transaction: Transaction, opened: OpenedMail, vouched: Vouched) -> Message | None:
    """None if it is not to be answered."""
    mail, headers = opened.mail, opened.headers
    mail.state = "read"
    if headers.automatic:
        bounce = headers.automatic == "bounce" and not opened.refusal
        ours = bounce and undeliverable.note_bounce(transaction, mail.raw, headers.sender)
        unsubscribing.note_unsubscribe(transaction, mail, headers)
        mail.state = "read" if ours or mail.key else "ignored"
        return None
    message = _message(transaction, opened, vouched)
    if message.keyed or (headers.sender and _is_for_the_judge(transaction, message)):
        return message
    mail.state = "ignored"
    return None


def _message(transaction: Transaction, opened: OpenedMail, vouched: Vouched) -> Message:
    mail, headers, lines = opened.mail, opened.headers, opened.body.lines
    sender, connection = headers.sender or "", transaction.connection
    mine = addresses.writes_for(connection, sender)
    answered = threads.answered_by(transaction, headers, mine)
    # Before the game, since held mail is locked first.
    question = None if vouched.held else _question(transaction, opened, answered)
    keyed = _by_key(transaction, mail)
    if keyed and vouched.held and vouched.held.why == "address":
        mine |= {plain_address(keyed[1].address)}
    seated = [keyed[0]] if keyed else [*map(transaction.glance, games.seating(connection, *mine))]
    readers = sorted({seat.address for game in seated for seat in game.seats_of(mine)} or [sender])
    board = board_of(seated[0]) if seated else GameWords()
    thread = threads.thread_of(transaction, mail, headers.subject, answered, readers)

    repeats, earlier = own_words.may_repeat_us(lines), answered
    # Nothing is loaded until one of the two asks for it.
    recent, to_match = tee(threads.recent_mails(transaction, readers))
    if not answered and (repeats or threads.is_a_reply(headers.subject)):
        earlier = next(threads.with_the_subject(headers.subject, to_match), None)
    if repeats:
        # One power's press, shown to another, is part of what the writer says.
        ours = [
            one.content
            for one in (*filter(None, [answered]), *recent)
            if not (thread and one.content.press_from)
            or one is answered
            or one.content.thread == thread.tag
        ]
        name = transaction.installation.name
        lines = own_words.with_history_marked(lines, ours, name, board.is_order)

    sections = sections_of(own_words.own_lines(lines), board, in_thread=bool(thread))
    if not thread:
        sections = sifting.with_the_subject(headers.subject, sections, board)
    sections = for_leagues(transaction, sender, mine, sections)
    refusal = opened.refusal
    if sum(not isinstance(one.request, r.Text) for one in sections) > MOST_COMMANDS:
        sections, refusal = [], too_many_commands(MOST_COMMANDS)
    former = None if keyed or not sender else _former(transaction, mail, sender, mine, seated)
    return Message(
        opened, mine, keyed, board, lines, sections, thread, answered, earlier, question, former,
        vouched, refusal,
    )  # fmt: skip


def sections_of(lines: Sequence[str], board: GameWords, *, in_thread: bool) -> list[Section]:
    """A reply to press is press, unless it is only commands in capitals that touch no order."""
    written = [line for line in lines if line.strip()]
    only_commands = (
        in_thread and bool(written) and all(_is_safe_in_a_thread(line, board) for line in written)
    )
    return divide(lines, board, reply=in_thread and not only_commands)


def _is_safe_in_a_thread(line: str, board: GameWords) -> bool:
    request = read_command(line) if is_shouted(line) else None
    if request is None or isinstance(request, r.Press | r.WhatIf | r.EndText | r.SignOff):
        return False
    if is_talk(request, [line], 0, board, press=True) or isinstance(request, r.Odds):
        return False
    # One may well urge an ally to vote or resign, in just these words.
    urges = isinstance(request, Voting | r.Resign)
    return not (urges or is_an_outcry(line, request) or command_for(request).divides)


def _by_key(transaction: Transaction, mail: Mail) -> GameSeat | None:
    # The game was looked up when the mail was stored. The key may have been renewed since.
    if not mail.key or not mail.game_id:
        return None
    game = transaction.game(mail.game_id)
    seat = next((s for s in game.seats if s.holder and s.holder.key == mail.key), None)
    return (game, seat) if seat else None


def _question(
    transaction: Transaction, opened: OpenedMail, answered: Dispatch | None
) -> Mail | Invitation | None:
    texts = (line.text for line in opened.body.lines if line.kind == "own")
    typed = (read_command(text) for text in texts if "confirm" in text.lower())
    tokens = [one.token.lower() for one in typed if isinstance(one, r.Confirm)][:3]
    subjects = opened.headers.subject, answered.content.subject if answered else ""
    connection = transaction.connection
    for token in filter(None, (*tokens, *map(token_in, subjects))):
        if found := inbox.held(connection, token) or addresses.invited(connection, token):
            return found
    return None


def _former(
    transaction: Transaction, mail: Mail, sender: str, mine: frozenset[str], seated: Sequence[Game]
) -> tuple[Game, str] | None:
    """The game of the dead key that it bears, or else the last that wrote to a seatless sender."""
    if seated and not mail.key:
        return None
    for ours in outbox.latest_to(transaction.connection, sender, 5, mail.key or '"reply_to":'):
        game = transaction.glance(ours.game_id) if ours.game_id else None
        if game and sender in game.progress.served and not game.seats_of(mine):
            return game, sender
    return None


def _is_for_the_judge(transaction: Transaction, message: Message) -> bool:
    mail = message.opened.mail
    if (
        message.vouched.held
        or message.question
        or message.answered
        or (message.former and mail.key)
        or (message.refusal and leagues.of_person(transaction.connection, message.addresses))
    ):
        return True
    ids = games.seating(transaction.connection, *message.addresses)
    seated = [*map(transaction.glance, ids), *([message.former[0]] if message.former else [])]
    return sifting.is_for_the_judge(
        transaction, message.opened.headers, message.sections, seated, mail.way == "imap"
    )
