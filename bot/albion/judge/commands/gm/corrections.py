"""The GM's correction of the open phase's position."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from albion.judge.commands.context import Context, Corrections
from albion.judge.commands.receipt import leave_the_phase
from albion.judge.commands.registry import Role, command
from albion.judge.game import restoring, send_results
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.keys import hide
from albion.judge.game.run_phase import goes_with_next, open_phase
from albion.judge.game.seats import unit_seats
from albion.judge.game.seats.seating import power_named
from albion.reading.commands import requests as r
from albion.reading.syntax.names import find_province, read_unit
from albion.reports.letters import notices
from albion.reports.prose import listed, the_place, unit_in
from albion.rules.position import Position
from albion.rules.units import ARMY, Location, Province, Unit, UnitKind, province_of
from albion.rules.view.questions import board_is_public
from albion.store import phases

LONGEST_REASON = 1000  # Characters.


def _province(game: Game, words: str) -> Province:
    unit = read_unit(game.variant, words)
    if found := (province_of(unit[1]) if unit else find_province(game.variant, words)):
        return found
    raise Declined(f'"{words}" is not one province of this board.')


def _unit_in(game: Game, words: str) -> Unit:
    province = _province(game, words)
    if province not in game.position.units:
        raise Declined(f"There is no unit in {game.variant.board.name(province)}.")
    return game.position.units[province]


def _berth(game: Game, words: str, leaving: Unit | None = None) -> tuple[UnitKind, Location]:
    """An empty place in which a unit of the kind described can stand."""
    board, read = game.variant.board, read_unit(game.variant, words)
    if not read or not read[0]:
        raise Declined(f'"{words}" is not a unit. Write one like A Par or F StP/sc.')
    kind, at = read
    province = province_of(at)
    at = province if kind == ARMY else at
    if at not in board.berths(kind, province):
        places = listed([f"{kind} {one}" for one in board.berths(kind, province)], "or")
        raise Declined(f"Say which: {places}." if places else f"No such unit can be in {province}.")
    if game.position.units.get(province, leaving) != leaving:
        raise Declined(f"{board.name(province)} is occupied.")
    return kind, at


def _without(position: Position, unit: Unit) -> Position:
    units = {at: one for at, one in position.units.items() if at != unit.province}
    aboard = {at: one for at, one in position.aboard.items() if at != unit.province}
    return replace(position, units=units, aboard=aboard)


def _with(position: Position, unit: Unit) -> Position:
    dislodged = {
        at: replace(
            one, options=tuple(to for to in one.options if province_of(to) != unit.province)
        )
        for at, one in position.dislodged.items()
    }
    return replace(position, units={**position.units, unit.province: unit}, dislodged=dislodged)


@command(r.CorrectAdd, allowed=Role.GM, strong=True, running=True, divides=True)
def correct_add(request: r.CorrectAdd, context: Context, game: Game) -> str:
    """CORRECT ADD France A Bur: put a unit on the board."""
    whose, _, what = request.unit.partition(" ")
    power, position = power_named(game, whose), game.position
    kind, at = _berth(game, what)
    numbers = [unit.number for unit in position.units_of(power)]
    number = max([position.numbered.get(power, 0), *numbers]) + 1
    position = replace(position, numbered={**position.numbered, power: number})
    unit = Unit(power, kind, at, number)
    return _correct(context, game, _with(position, unit), f"{_describe(game, unit)} is added")


@command(r.CorrectRemove, allowed=Role.GM, strong=True, running=True, divides=True)
def correct_remove(request: r.CorrectRemove, context: Context, game: Game) -> str:
    """CORRECT REMOVE A Bur: take one off."""
    unit = _unit_in(game, request.unit)
    change = f"{_describe(game, unit)} is removed"
    return _correct(context, game, _without(game.position, unit), change)


@command(r.CorrectMove, allowed=Role.GM, strong=True, running=True, divides=True)
def correct_move(request: r.CorrectMove, context: Context, game: Game) -> str:
    """CORRECT MOVE A Bur TO Pic: put one somewhere else."""
    unit = _unit_in(game, request.unit)
    _, at = _berth(game, f"{unit.kind} {request.to}", unit)
    position = _with(_without(game.position, unit), replace(unit, at=at))
    if cargo := game.position.aboard.get(unit.province):
        if at not in game.variant.board.seas:
            raise Declined("That fleet has an army aboard, so must stay at sea.")
        moved = replace(cargo, army=replace(cargo.army, at=at))
        position = replace(position, aboard={**position.aboard, at: moved})
    change = f"{_describe(game, unit)} is now in {the_place(game.variant.board, at)}"
    return _correct(context, game, position, change)


@command(r.CorrectOwner, allowed=Role.GM, strong=True, running=True, divides=True)
def correct_owner(request: r.CorrectOwner, context: Context, game: Game) -> str:
    """CORRECT OWNER OF Bel TO France, or TO nobody: change who owns a centre."""
    board, centre = game.variant.board, _province(game, request.centre)
    if centre not in board.centres:
        raise Declined(f"{board.name(centre)} is not a supply centre.")
    centres = {at: owner for at, owner in game.position.centres.items() if at != centre}
    if request.power.lower() not in ("nobody", "none", "neutral"):
        centres[centre] = power_named(game, request.power)
    owner = board.power_name(centres[centre]) if centre in centres else "nobody"
    change = f"{board.name(centre)} belongs to {owner}"
    return _correct(context, game, replace(game.position, centres=centres), change)


def _describe(game: Game, unit: Unit) -> str:
    """In words, since its readers differ in notation."""
    board = game.variant.board
    return f"the {board.adjective(unit.power)} {unit_in(board, unit)}"


def _correct(context: Context, game: Game, position: Position, change: str) -> str:
    leave_the_phase(context)
    if context.corrections.uncorrected is None or context.corrections.phase != game.phase.id:
        context.corrections.uncorrected = restoring.standing(game, game.file)
    old, earlier = game.phase, context.corrections.uncorrected
    turns = [(seat, seat.turn) for seat in game.seats]
    phases.supersede(game.transaction.connection, [old], game.transaction.now)
    open_phase(game, position, old.opened)
    game.progress.with_next = goes_with_next(game)
    game.timing.not_before = game.timing.deadline  # Players may need to think again.
    for seat, turn in turns:
        seat.turn = turn
    unit_seats.muster(game)
    restoring.file_what_is_legal(game, earlier)
    context.corrections.phase = game.phase.id
    game.log(f"The GM corrected the position: {change}.")
    context.corrections.changes.append(change)
    return f"Corrected: {change}."


def announce_corrections(context: Context) -> None:
    """Once for the whole mail, since most mistakes take more than one line to mend."""
    game = context.game
    if game and (changes := context.corrections.changes):
        what = f": {listed(changes)}" if board_is_public(game.variant) else ""
        note = f"The GM has corrected the position{what}. Orders that are still legal stand."
        note += notices.the_gm_says(context.corrections.reason)
        send_results.send_position(game, send_results.readers(game), "Position corrected", note)
        if context.corrections.phase == game.phase.id:
            restoring.tell_of_losses(game, context.corrections.uncorrected or ())


def turn_to_a_game(context: Context, requests: Sequence[r.Request]) -> None:
    """What a mail says of one game must not be told to the players of the next."""
    announce_corrections(context)
    context.corrections = Corrections(_reason_in(context, requests))


def _reason_in(context: Context, requests: Sequence[r.Request]) -> str:
    """Wherever it stands, up to the next game. Other talk is never passed on."""
    requests = [*takewhile(lambda one: not isinstance(one, r.NAMING_A_GAME), requests)]
    if not any(isinstance(one, r.MENDING) for one in requests):
        return ""
    reasons = (one.reason for one in requests if isinstance(one, r.Reason | r.Rollback))
    return hide(" ".join(filter(None, reasons)), context.sender.secrets)[:LONGEST_REASON]
