"""ODDS: a guess between two sides' plans, played out and solved."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from string import ascii_uppercase

from albion import work
from albion.computer.odds import centres_won, solve
from albion.judge.commands.context import Context
from albion.judge.commands.player.what_if import in_sight, seat_asking, unused
from albion.judge.commands.registry import Role, command
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.reading.commands.requests import Odds
from albion.reading.plans import Plan, read_plans
from albion.reports.letters.replies import odds as wording
from albion.reports.prose import counted, listed, one_line, unit_in, wrap
from albion.rules.calendar import MOVEMENT, RETREATS
from albion.rules.position import Position

MOST_PLANS = 8  # A side.
MOST_LINES = 200
MOST_STEPS = work.STEPS_A_MAIL * 3 // 5  # So that the rest of its mail is still acted on.
_STEPS_A_UNIT = 15  # In each play.
_ODDS = re.compile(r"\bodds?\b", re.IGNORECASE)


@command(Odds, allowed=Role.PLAYER, running=True, asks=True)
def odds(request: Odds, context: Context, game: Game) -> str:
    """ODDS, then two or more plans of yours and of an opponent's, each under a label such as
    "Plan A:", then END: see the centres that each pair wins or loses, and your best mix of plans.
    Nothing is put on file."""
    if not request.closed and any(map(str.strip, request.lines)):
        context.receipt.tips.append(wording.NEVER_ENDED)
    try:
        if sum(isinstance(one, Odds) for one in context.receipt.asked) > 1:
            raise Declined("A mail may ask for the odds once.")
        if game.position.phase.kind not in (MOVEMENT, RETREATS):
            raise Declined(f"No centre can be won or lost in {game.phase_title}.")
        if sum(bool(line.strip()) for line in request.lines) > MOST_LINES:
            raise Declined(f"It may have at most {MOST_LINES} lines.")
        with work.at_most(MOST_STEPS):
            return _answer(request, context, game)
    except work.TooMuchWork:
        raise Declined(f"{wording.TOO_MUCH} {wording.NOTHING_FILED}") from None
    except Declined as why:
        raise Declined(f"{why} {wording.NOTHING_FILED}") from None


def plans_in_talk(context: Context, lines: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """Divides text into what may be orders, and the plans that go with "What are the odds?".

    They stand under the question, or else above it. Only a choice for both sides makes them plans.
    """
    game, seat = context.game, context.seat
    if not (game and seat and seat.role == "player" and game.running) or len(lines) > MOST_LINES:
        return lines, ()
    asked = next((n for n, line in enumerate(lines) if _ODDS.search(line)), None)
    if asked is None or game.position.phase.kind not in (MOVEMENT, RETREATS):
        return lines, ()
    above, below = lines[:asked], lines[asked + 1 :]
    position, _ = in_sight(game, seat)
    with suppress(work.TooMuchWork), work.at_most(MOST_STEPS // 3):
        for rest, some in ((lines[: asked + 1], below), (lines[asked:], above)):
            plans = read_plans(some, game.variant, position, seat.power).plans
            if all(_differ([one for one in plans if one.own == own]) for own in (True, False)):
                return rest, some
    return lines, ()


def _differ(plans: Sequence[Plan]) -> bool:
    """Whether they are alternatives, and not one list with gaps in it."""
    orders = {order for plan in plans for order in plan.orders.values()}
    return len(orders) > len({order.unit for order in orders})


def _answer(request: Odds, context: Context, game: Game) -> str:
    seat, variant = seat_asking(context, game), game.variant
    position, fogged = in_sight(game, seat)
    read = read_plans([request.words, *request.lines], variant, position, seat.power)
    notation = game.notation(context.seat)
    if faults := [why for one in read.readings for why in unused(game, position, one, notation)]:
        # A table that lacks one of its orders would give the wrong advice.
        context.receipt.problems += [f"In the plans, {why}" for why in faults]
        unseen = " Only units that you can see may be given orders." * fogged
        raise Declined(f"Mend the plans and send them again.{unseen}")
    if read.unread:
        raise Declined(f'I found no order in "{one_line(read.unread[0])[:80]}".')
    mine = [plan for plan in read.plans if plan.own]
    theirs = [plan for plan in read.plans if not plan.own]
    _check(mine, theirs, game)
    table = [[_play(one, other, game, position, seat.power) for other in theirs] for one in mine]

    rows = wording.Side("your", _names(mine, ascii_uppercase))
    columns = wording.Side("their", _names(theirs, "123456789"))
    notation = game.notation(context.seat)
    paragraphs = [wrap(f"The odds in {game.phase_title}. No plan has been put on file.")]
    for side, plans in ((rows, mine), (columns, theirs)):
        lines = (
            wording.plan_lines(
                variant, notation, name, _title(plan, plans), [*plan.orders.values()]
            )
            for name, plan in zip(side.names, plans, strict=True)
        )
        paragraphs.append("\n".join([f"{side.whose.title()} plans:", *lines]))
    paragraphs += wording.plans_solved(table, solve(table), rows, columns)
    paragraphs.append(wording.what_is_counted(variant, position, fogged=fogged))
    context.receipt.remarks += read.talk
    return "\n\n".join(paragraphs)


def _check(mine: Sequence[Plan], theirs: Sequence[Plan], game: Game) -> None:
    found = f"I found {counted(len(mine), 'plan')} of yours and {len(theirs)} of an opponent's."
    if min(len(mine), len(theirs)) < 2:
        raise Declined(f"{found} {wording.HOW_TO_ASK}")
    if max(len(mine), len(theirs)) > MOST_PLANS:
        raise Declined(f"{found} Each side may have at most {MOST_PLANS}.")
    ours, others = ({unit for plan in side for unit in plan.orders} for side in (mine, theirs))
    if shared := sorted(ours & others):
        units = listed(f"the {unit_in(game.variant.board, unit)}" for unit in shared)
        raise Declined(f"The plans of both sides give orders to {units}. {wording.HOW_TO_ASK}")


def _play(mine: Plan, theirs: Plan, game: Game, position: Position, power: str) -> Fraction:
    orders = [*mine.orders.values(), *theirs.orders.values()]
    work.spend(_STEPS_A_UNIT * (len(position.units) + 2 * len(orders)))
    return Fraction(centres_won(game.variant, position, power, orders))


def _names(plans: Sequence[Plan], otherwise: str) -> list[str]:
    """The writer's own letters or numbers, if they tell the plans apart."""
    marks = [plan.mark.upper() for plan in plans]
    return marks if all(marks) and len(set(marks)) == len(marks) else [*otherwise[: len(plans)]]


def _title(plan: Plan, plans: Sequence[Plan]) -> str:
    """A label that says more than whose plan it is, or which."""
    labels = [one.label for one in plans]
    return (
        one_line(plan.label)
        if all(labels) and labels.count(plan.label) == 1 and not plan.mark
        else ""
    )
