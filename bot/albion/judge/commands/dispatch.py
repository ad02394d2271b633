"""Acting on a mail, section by section. The same code serves the GM's shell."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from albion import work
from albion.judge.commands.context import Context, Proof, Receipt
from albion.judge.commands.gm.corrections import announce_corrections, turn_to_a_game
from albion.judge.commands.mailed_orders import take_text
from albion.judge.commands.offers import offers_in
from albion.judge.commands.player.odds import plans_in_talk
from albion.judge.commands.receipt import close_reports
from albion.judge.commands.registry import (
    Command,
    Role,
    command_for,
    need_more_than_a_key,
    permitted,
)
from albion.judge.commands.wishes import tips_for, tips_on_wrapped
from albion.judge.game import creation
from albion.judge.game.errors import Declined, NeedsConfirming
from albion.judge.game.game import Game
from albion.judge.game.schedule import take_stock
from albion.reading.commands.divide import Section
from albion.reading.commands.requests import (
    NAMING_A_GAME,
    Create,
    Odds,
    OrdersFor,
    Practice,
    Process,
    Request,
    Rollback,
    Text,
)
from albion.reports.letters.replies import receipt as wording
from albion.reports.letters.replies.receipt import LONGEST_REPLY
from albion.reports.prose import wrap

MOST_ENQUIRIES = 10
# Mails. Past this, the rest of the commands are not carried out. A large game allows more.
MOST_CAUSED, MOST_CAUSED_A_SEAT = 50, 3
TIMES_FOR_A_GM = 3
_STEPS_A_COMMAND, _STEPS_A_LARGE_COMMAND = 3000, 20_000

Numbered = tuple[int, Section]


def carry_out(context: Context, sections: Sequence[Numbered]) -> Receipt:
    receipt, waiting = context.receipt, False
    turn_to_a_game(context, [section.request for _, section in sections])
    for opening, run in _runs(sections):
        if opening and isinstance(opening[1].request, NAMING_A_GAME):
            turn_to_a_game(context, [one.request for n, one in sections if n > opening[0]])
        if opening and context.progress != "finished" and not waiting:
            _perform(context, *opening)
            waiting = opening[0] in receipt.held
        elif opening and waiting:
            receipt.held[opening[0]] = None
        if waiting:  # What follows depends on it.
            receipt.held.update((number, None) for number, _ in run)
        elif context.progress != "finished":
            _carry_out_run(context, run)
    close_reports(context)
    announce_corrections(context)
    talk = [*receipt.remarks, *(text for report in receipt.reports for text in report.remarks)]
    receipt.tips += tips_for(context, talk) if talk else ()

    game, seat = context.game, context.seat
    for other in context.entered:
        if other is not game and other.state == "forming" and creation.places_left(other) <= 0:
            creation.start(other)
    if game and seat and game.state == "forming" and creation.places_left(game) <= 0:
        creation.start(game)  # Last, so that the preferences of the last to join are heard.
        context.seat = next((one for one in game.seats if one.holder is seat.holder), None)
    elif game and seat and game.running and _readiness_matters(game):
        take_stock(game, context.sender.arrived)
    return receipt


def make_offers(context: Context) -> None:
    """Keep what this receipt asks about, in place of what the last one did."""
    game, receipt = context.game, context.receipt
    if game and context.seated and game.running:
        # Beside a line that waits for a yes, a YES could be meant for either.
        reports = [one for one in receipt.reports if one.phase is game.phase and not receipt.held]
        offers = (offer for one in reports for offer in offers_in(one, context.sender.arrived))
        turn, made = context.own_seat.turn, tuple(offers)
        # Only what the receipt shows again may stand, and only while nothing has been ordered.
        unanswered = receipt.asks_again and not (made or any(one.taken for one in reports))
        shown = {one.seat.name for one in reports if unanswered}
        again = (one for one in turn.offers if one.seat in shown and len(one.options) == 1)
        turn.offers = made or tuple(again)


def _readiness_matters(game: Game) -> bool:
    overdue = game.timing.deadline is not None and game.timing.deadline <= game.transaction.now
    return overdue or game.settings.early or game.progress.with_next or bool(game.timing.all_in)


def _runs(sections: Sequence[Numbered]) -> Iterator[tuple[Numbered | None, list[Numbered]]]:
    """Each command that changes the seat, game or phase, with the sections under it."""
    opening: Numbered | None = None
    run: list[Numbered] = []
    for numbered in sections:
        request = numbered[1].request
        if not isinstance(request, Text) and command_for(request).divides:
            yield opening, run
            opening, run = numbered, []
        else:
            run.append(numbered)
    yield opening, run


def _carry_out_run(context: Context, run: Sequence[Numbered]) -> None:
    # Orders first and all together: they count as one mail, and STATUS or MAP then shows them.
    lines, context.carried_over = list(filter(None, [context.carried_over])), ""
    for _, section in run:
        if isinstance(text := section.request, Text):
            lines += (*text.lines, "")
            context.receipt.tips += tips_on_wrapped(context, text.passed_over)
    commands = [one for one in run if not isinstance(one[1].request, Text)]
    # An ODDS with nothing under it may have been put after its plans.
    bare = [one for one in commands if _is_bare_odds(one[1].request)]
    rest, plans = plans_in_talk(context, [*lines, "ODDS"] if bare else lines)
    if plans:
        asked = run[0][0], Section(Odds(lines=tuple(plans)), "ODDS")
        commands = [asked, *(one for one in commands if one not in bare)]
        lines = [line for line in rest if line != "ODDS"]
    if any(line.strip() for line in lines):
        take_text(context, lines)
    for number, section in commands:
        if context.progress != "finished":
            _perform(context, number, section)


def _is_bare_odds(request: Request) -> bool:
    return isinstance(request, Odds) and not any(map(str.strip, (request.words, *request.lines)))


def _perform(context: Context, number: int, section: Section) -> None:
    command, request = command_for(section.request), section.request
    receipt = context.receipt
    if command.asks and request in takewhile(bool, reversed(receipt.asked)):
        return  # It has just been answered.
    try:
        _check(context, command)
        _check_the_limits(context, command, request)
        receipt.asked.append(request if command.asks else None)
        if command.allowed is Role.ANYONE:
            answer = command.handler(request, context)
        else:
            answer = command.handler(request, context, context.game)
    except Declined as why:
        if command.divides and not isinstance(request, OrdersFor):
            context.derail()
        if context.sender.proof is Proof.NONE:
            receipt.problems.append(wording.declined_without_quoting(command.name, str(why)))
        else:
            receipt.problems.append(wording.declined(section.typed, str(why)))
    except NeedsConfirming as why:
        receipt.held[number] = why
    else:
        if answer:
            room = LONGEST_REPLY - sum(map(len, receipt.answers))
            whole = answer if "\n" in answer else wrap(answer)
            receipt.answers.append(wording.cut_short(whole, room) if command.asks else whole)


def _check_the_limits(context: Context, command: Command, request: Request) -> None:
    # What one command costs may grow with a game. It is never a reason to refuse that command.
    large = command.asks or isinstance(request, Process | Rollback | Create | Practice)
    work.spend(_STEPS_A_LARGE_COMMAND if large else _STEPS_A_COMMAND)
    receipt, caused = context.receipt, len(context.transaction.written) - context.first_written
    if command.asks and sum(map(bool, receipt.asked)) >= MOST_ENQUIRIES:
        raise Declined(f"A mail may ask at most {MOST_ENQUIRIES} things. Send the rest in another.")
    if command.asks and sum(map(len, receipt.answers)) >= LONGEST_REPLY:
        raise Declined(
            f"A reply has at most {LONGEST_REPLY:,} characters. Ask again in a new mail."
        )
    most = max(MOST_CAUSED, MOST_CAUSED_A_SEAT * len(context.game.seats if context.game else ()))
    if caused >= most * (TIMES_FOR_A_GM if context.is_gm else 1) and not command.asks:
        raise Declined("It was not done, since this mail has caused too many others already.")


def _check(context: Context, command: Command) -> None:
    if not permitted(context, command):
        raise Declined(f"That command is only for {command.allowed.value}. Nothing was done.")
    if context.progress == "derailed":
        raise Declined(context.why_derailed)
    if context.speaks_for and command.personal:
        raise Declined("That cannot be done for a player. REPLACE, EJECT or the player can.")
    if command.running:
        game = context.game
        assert game
        if not game.running:
            raise Declined(game.deadline_line(context.seat))
        if context.overtaken:
            raise Declined(
                f"The game has moved on to {game.phase_title} since this arrived, so nothing was "
                "done. Send it again if you still want it."
            )
    if command.strong:
        need_more_than_a_key(context)
