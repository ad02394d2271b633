"""Plays a phase, and goes on to the next in which anybody has a choice."""

from collections.abc import Mapping
from operator import attrgetter

from albion.rules.calendar import ADJUSTMENTS, MOVEMENT, PLACEMENT, RETREATS
from albion.rules.orders.choices import balances, free_centres
from albion.rules.orders.filing import supposing
from albion.rules.orders.submission import Submission
from albion.rules.play import events
from albion.rules.play.adjustments import count_centres, play_adjustments
from albion.rules.play.movement import play_move
from albion.rules.play.outcome import Outcome
from albion.rules.play.retreats import play_retreats
from albion.rules.play.turn import Turn
from albion.rules.play.victory import as_it_stands, last_year_is_over, out_of_time, winner
from albion.rules.position import Ending, Position
from albion.rules.start import first_phase
from albion.rules.units import Power
from albion.rules.variant import Variant


def adjudicate(
    variant: Variant,
    position: Position,
    submissions: Mapping[Power, Submission],
    *,
    judged: bool = False,
) -> Outcome:
    """What comes of a phase.

    Illegal orders are struck out. A caller whose orders all come from `judge_order` and
    `file_orders`, for this very position and with no fog, may say that they are `judged`.
    """
    if position.ending:
        raise ValueError("the game is over")
    turn = Turn(variant, position, submissions, judged)
    _play(turn, skipped=False)
    while not turn.position.ending and not _anyone_to_ask(turn):
        _play(turn, skipped=True)
    if turn.position.phase.kind == RETREATS:
        turn.change(ending=winner(variant, turn.position, "move"))
    if turn.events or turn.centres_counted or position.phase.kind != MOVEMENT:
        turn.events += [events.Eliminated(power) for power in _fallen(position, turn.position)]
    unordered = {result.power for result in turn.results if not result.given}
    unordered.difference_update(variant.definition.unplayed)
    silent = tuple(sorted(filter(turn.silent, unordered)))
    return Outcome(
        tuple(turn.results), turn.position, tuple(turn.events), silent, turn.centres_counted
    )


def _play(turn: Turn, skipped: bool) -> None:
    """A phase that is skipped has no orders, but what falls due in it still happens."""
    variant, phase = turn.variant, turn.position.phase
    calendar = variant.calendar
    following = first_phase(variant, phase) if phase.kind == PLACEMENT else calendar.after(phase)
    ending: Ending | None = None
    if phase.kind == MOVEMENT:
        play_move(turn)
    elif phase.kind == RETREATS:
        if not skipped:
            play_retreats(turn)
        ending = _end_season(turn, builds_next=following.kind == ADJUSTMENTS)
    elif phase.kind == ADJUSTMENTS:
        for module in variant.modules:
            module.before_builds(turn)
        if not skipped:
            play_adjustments(turn)
        ending = winner(variant, turn.position, "builds")
    else:
        for module in variant.modules:
            module.set_up(turn)
    if not ending and calendar.last and following.kind != RETREATS:
        late = calendar.rank(following) > calendar.rank(calendar.parse(calendar.last))
        ending = out_of_time(variant, turn.position) if late else None
    if not ending and last_year_is_over(calendar, variant.house, following):
        ending = as_it_stands(variant, turn.position)
    turn.change(phase=following, ending=ending)


def _end_season(turn: Turn, builds_next: bool) -> Ending | None:
    variant = turn.variant
    for module in variant.modules:
        module.after_retreats(turn)
    counted = variant.calendar.season(turn.position.phase).centres
    if counted:
        count_centres(turn)
    if builds_next:
        return winner(variant, turn.position, "retreats before builds", counted)
    return winner(variant, turn.position, "retreats", counted)


def _anyone_to_ask(turn: Turn) -> bool:
    variant, position = turn.variant, turn.position
    kind = position.phase.kind
    if kind in (MOVEMENT, PLACEMENT) or position.dislodged:
        return True
    # Under fog, that a phase was skipped would itself be news.
    if not variant.skips_idle_phases:
        return kind != RETREATS or not variant.retreats_at_once
    if kind == RETREATS:
        return False
    for power, due in balances(position).items():
        supposed = supposing(variant, position, turn.submissions.get(power, Submission()))
        if due < 0 or free_centres(variant, supposed, power):
            return True
    return False


def _fallen(before: Position, after: Position) -> list[Power]:
    landed = set(after.centres.values())
    alive = {*before.centres.values(), *map(attrgetter("power"), before.units.values())}
    alive.update([one.unit.power for one in before.dislodged.values()])
    return [power for power in sorted(alive - landed) if not after.survives(power)]
