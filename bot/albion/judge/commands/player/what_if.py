"""Adjudications that change nothing."""

from msgspec.structs import replace

from albion.judge.commands.context import Context
from albion.judge.commands.registry import Role, command
from albion.judge.game import history
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.send_results import picture_for
from albion.reading.commands.requests import Preview, WhatIf
from albion.reading.orders import accepted, read_orders
from albion.reading.results import Accepted, Ambiguous, Illegal, Reading, Unread
from albion.reports.bulletin import Notation
from albion.reports.letters.replies.order_problems import explain
from albion.reports.results.text import phase_text
from albion.rules.orders.filing import file_orders
from albion.rules.orders.refusals import NotYours
from albion.rules.orders.submission import Submission
from albion.rules.play.adjudicate import adjudicate
from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.view.views import GM, view
from albion.store.records import Seat

MOST_LINES = 200


@command(WhatIf, allowed=Role.SEAT, running=True, asks=True)
def what_if(request: WhatIf, context: Context, game: Game) -> str:
    """WHAT IF, then orders for any powers, then END: see how they would come out, on the position
    that you can see. Nothing is put on file."""
    lines = [line for line in request.lines if line.strip()]
    if not lines or len(lines) > MOST_LINES:
        raise Declined(f"Put from 1 to {MOST_LINES} lines of orders under it, and then END.")
    if context.receipt.picture and not context.receipt.as_html:
        raise Declined("A mail may ask for one trial or map.")
    variant = game.variant
    position, fogged = in_sight(game, context.seat)
    readings = {
        power: read_orders(lines, variant, position, power, mixed=True) for power in variant.powers
    }
    submissions = {
        power: file_orders(variant, position, power, [accepted(read)]).submission
        for power, read in readings.items()
    }
    faults = unused(game, position, readings, game.notation(context.seat))
    context.receipt.problems += [f"In the trial, {why}" for why in faults]
    # What cannot be seen is missing from the board, so nobody is out and nobody has won.
    text = _trial(context, game, position, submissions, partial=fogged)
    return f"A trial of your orders. Nothing has been put on file.\n\n{text}"


def in_sight(game: Game, seat: Seat | None) -> tuple[Position, bool]:
    """What the seat can see, as if it were the whole board; and whether there may be more."""
    seen = history.present(game, game.viewer(seat)).after
    return replace(seen, fogged=False), seen.fogged


def seat_asking(context: Context, game: Game) -> Seat:
    """A GM who has BECOME a player asks as that player, unless that would show him more."""
    if context.speaks_for and game.variant.limits_sight and not game.viewer(context.seat).sees_all:
        raise Declined("A GM who also plays may not see what another player sees.")
    return context.speaker


def unused(
    game: Game, position: Position, readings: dict[Power, list[Reading]], notation: Notation
) -> list[str]:
    """Every power has read every line. Only what none of them could use is a problem."""
    every = [reading for read in readings.values() for reading in read]
    used = [reading.text for reading in every if isinstance(reading, Accepted)]
    faults: dict[str, list[Reading]] = {}
    for reading in every:
        faulty = isinstance(reading, Illegal | Ambiguous | Unread)
        if faulty and not any(text in reading.text or reading.text in text for text in used):
            faults.setdefault(reading.text, []).append(reading)
    return [_odd_one_out(game, position, some, notation) for some in faults.values()]


def _odd_one_out(
    game: Game, position: Position, readings: list[Reading], notation: Notation
) -> str:
    """All but one can only say that the unit is not theirs. That one says what is wrong."""
    telling = [one for one in readings if not isinstance(getattr(one, "refusal", None), NotYours)]
    reasons = [
        explain(one, game.variant, position, Submission(), notation) or ""
        for one in telling or readings
    ]
    return min(reasons, key=reasons.count)


@command(Preview, allowed=Role.GM, running=True, asks=True)
def preview(request: Preview, context: Context, game: Game) -> str:
    """PREVIEW: see, in private, how the orders now on file would come out."""
    if not game.viewer(context.seat).sees_all:
        raise Declined("A GM who also plays may not see the others' orders.")
    game.log("The GM saw a preview.")
    text = _trial(context, game, game.position, game.file.submissions())
    return f"A preview, for you alone. Nothing has been run.\n\n{text}"


def _trial(
    context: Context,
    game: Game,
    position: Position,
    submissions: dict[Power, Submission],
    partial: bool = False,
) -> str:
    outcome = adjudicate(game.variant, position, submissions)
    if partial:
        after = replace(outcome.after, ending=None, fogged=True)
        outcome = replace(outcome, after=after, events=(), silent=(), centres_counted=False)
    seen = view(game.variant, GM, position, outcome)
    context.receipt.as_html = None  # This map takes the place of the one in RULES.
    context.receipt.picture = picture_for(game, context.seat, seen)
    return phase_text(game.variant, seen, game.notation(context.seat))
