"""Holding a mail, or some of its lines, and asking its sender about it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from albion.judge.clock.chasing import expect_an_answer
from albion.judge.commands.context import Context
from albion.judge.commands.dispatch import Numbered
from albion.judge.commands.orders import gives_orders
from albion.judge.commands.registry import command_for
from albion.judge.commands.wishes import game_named_in
from albion.judge.game.keys import hide, new_token, with_token
from albion.judge.game.seats.seating import GameSeat
from albion.judge.inbound import rate_limits
from albion.judge.inbound.own_words import own_lines
from albion.judge.inbound.triage import Message
from albion.reading.commands import requests as r
from albion.reading.commands.club import JoinNext
from albion.reading.commands.divide import Section, divide, text_of
from albion.reading.commands.league_requests import LeagueJoin
from albion.reading.commands.parse import read_command
from albion.reports.letters import confirmation as wording
from albion.store.mail.inbox import Held, HeldLine
from albion.store.sql import as_json

HELD_FOR_DAYS = 7
_SHOWN = 80
_ENTRIES = (r.Join, r.Standby, r.Observe, r.Subscribe, LeagueJoin)


def hold_for_proof(message: Message, context: Context) -> str | None:
    """The question, or None if the sender has been asked too many."""
    game, seat = context.game, context.seat
    whose = (game.title(seat), game.name) if game and seat else ("", "")
    seats = [(game, seat)] if game and seat else []
    return _ask(message, context, Held("proof"), seats, wording.is_it_yours(*whose))


def ask_which_seat(message: Message, context: Context) -> str | None:
    seats = context.sender.choices
    question = wording.which_seat([(game.name, game.title(seat)) for game, seat in seats])
    return _ask(message, context, Held("seat"), seats, question)


def _ask(
    message: Message, context: Context, held: Held, seats: Sequence[GameSeat], question: str
) -> str | None:
    # Mail that bears the key is no stranger's flood, though a strict game wants more proof.
    limit = rate_limits.within_the_rate if message.own_key else rate_limits.may_answer_unproven
    if not limit(context):
        return None
    _hold(message, held, seats, text_of(message.sections))
    own = [line for line in own_lines(message.lines) if line.strip()]
    own = own or [f"Subject: {message.opened.headers.subject}"]
    # Whatever else is left out, nobody must confirm a command that they have not seen.
    shown = own[:_SHOWN] + [line for line in own[_SHOWN:] if read_command(line)]
    if rate_limits.is_a_stranger(context):
        shown = own = [*dict.fromkeys(_in_our_words(context, one) for one in message.sections)]
    closing, game = [*context.receipt.problems, *context.receipt.tips], context.game
    closing += [game.deadline_line(context.seat)] if game and game.running else []
    forwarded = bool(message.opened.body.forwarded)
    text = wording.question_text(question, shown, len(own) - len(shown), forwarded, closing)
    return hide(text, context.sender.secrets)


def _in_our_words(context: Context, section: Section) -> str:
    """The address may be forged, so nothing that a stranger wrote is sent to it."""
    request, transaction = section.request, context.transaction
    if isinstance(request, r.Text):
        return wording.OTHER_TEXT
    if isinstance(request, JoinNext):
        return command_for(request).name
    enters = isinstance(request, _ENTRIES) and request.name
    game = (
        game_named_in(transaction, enters.lstrip("?"), context.sender.addresses) if enters else ""
    )
    return f"{command_for(request).name} {game}".strip()


def hold_lines(message: Message, context: Context, sections: Mapping[int, Section]) -> None:
    """Hold what could not be done without asking, and put the questions in the receipt."""
    held = context.receipt.held
    if context.sender.says == "orders":  # These lines were inside press, so cannot be found again.
        for number, why in held.items():
            problem = wording.cannot_be_held(sections[number].typed[:80], str(why))
            context.receipt.problems += [problem] if why else []
        return
    names = [*_names(message)]
    lines, orders, readers = list[HeldLine](), list[str](), ""
    for number, why in held.items():
        if why:
            rest = held.get(number + 1, why) is None
            press = why.ways != "confirm"
            lines.append(HeldLine(*names[number], rest, press, why.start))
            problem = wording.line_is_held(
                names[number][0], str(why), why.ways, why.readers, rest=rest
            )
            context.receipt.problems.append(problem)
            readers = readers or why.readers
            if why.ways == "orders" and isinstance(request := sections[number].request, r.Press):
                orders += request.lines[why.start :]
        else:
            orders += text_of([sections[number]])
    game, seat = context.game, context.seat
    seats = [(game, seat)] if game and seat and context.seated else []
    _hold(message, Held("lines", tuple(lines), readers=readers), seats, orders)


def warn_of_a_key_from_elsewhere(message: Message) -> None:
    """Only the registered address hears of it: the sender may be a rival."""
    assert message.keyed
    (game, seat), mail = message.keyed, message.opened.mail
    if not rate_limits.may_warn(game, seat):
        return
    stranger = message.opened.headers.sender or ""
    # Another player's mail is never put within a rival's reach, whatever the rival says.
    may_be_yours = bool(stranger) and not game.seats_of(message.addresses) and not message.refusal
    if may_be_yours:
        _hold(message, Held("address"), [message.keyed], text_of(message.sections))
    if game.settings.anonymous and may_be_yours:
        stranger = f"{stranger[0]}...@{stranger.rpartition('@')[2][:2]}..."
    elif game.settings.anonymous or not stranger:
        stranger = "another address"
    when = game.when(mail.arrived, seat)
    notice = wording.key_from_elsewhere(stranger, when, seat.address, may_be_yours=may_be_yours)
    token = (mail.token or "") if may_be_yours else ""
    game.tell([seat], replace(notice, subject=with_token(notice.subject, token)))


def _hold(message: Message, held: Held, seats: Sequence[GameSeat], text: Sequence[str]) -> None:
    mail = message.opened.mail
    ordered = [game for game, seat in seats if game.running and gives_orders(game, seat, text)]
    mail.state, mail.token = "held", new_token()
    mail.held = as_json(replace(held, orders=bool(ordered)))
    for game in ordered:
        expect_an_answer(game.transaction.game(game.record.id))
    if held.why != "seat" and seats and (holder := seats[0][1].holder):
        # Its sender's seats may change while it waits. It must never go to another.
        mail.game_id, mail.key = seats[0][0].record.id, holder.key


def _names(message: Message) -> Iterator[tuple[str, int]]:
    """Each section's line, as a question quotes it, and how many before it have the same."""
    seen: Counter[str] = Counter()
    for section in message.sections:
        typed = " ".join(hide(section.typed[:80], message.opened.passwords).split())
        name = "\n" if isinstance(section.request, r.Text) else typed
        yield name, seen[name]
        seen[name] += 1


def sections_that_waited(message: Message, held: Held) -> list[Numbered]:
    """Those sections, and what said for whom they were. Empty if they cannot be found."""
    sections, names = message.sections, [*_names(message)]
    chosen: dict[int, Sequence[Section]] = {}
    for line in held.lines:
        same = [number for number, (typed, _) in enumerate(names) if typed == line.typed]
        with suppress(IndexError):
            number = same[line.nth]
            last = len(sections) if line.rest else number + 1
            chosen |= {n: [sections[n]] for n in range(number, last)}
            if message.vouched.says == "orders" and isinstance(
                one := sections[number].request, r.Press
            ):
                chosen[number] = divide(one.lines[line.start :], message.board)
    if chosen:
        chosen |= {n: [one] for n, one in enumerate(sections) if isinstance(one.request, r.Become)}
    return [(number, section) for number in sorted(chosen) for section in chosen[number]]
