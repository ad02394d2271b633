"""Taking back a phase."""

from albion.judge.commands.arguments import phase_named
from albion.judge.commands.context import Context
from albion.judge.commands.receipt import leave_the_phase
from albion.judge.commands.registry import Role, command
from albion.judge.game import send_results
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.history import standing_phases
from albion.judge.game.run_phase import goes_with_next, open_phase
from albion.judge.game.schedule import start_clock, take_stock
from albion.judge.game.seats import unit_seats
from albion.reading.commands import requests as r
from albion.reports.letters import notices
from albion.store import phases


@command(r.Rollback, allowed=Role.GM, strong=True, divides=True)
def rollback(request: r.Rollback, context: Context, game: Game) -> str:
    """ROLLBACK: reopen the last phase, with its orders back on file and a new deadline. ROLLBACK TO
    F1903M goes further. After a draw or the GM's ending, it reopens the game. REASON says why."""
    if game.state == "forming" or not game.timing.deadline:
        raise Declined("The game never started.")
    if context.overtaken:
        raise Declined(f"The game has moved on to {game.phase_title} since. Nothing was done.")
    past = standing_phases(game)
    place = _which(game, request.phase, [str(one.position.phase) for one in past])
    target = past[place]
    leave_the_phase(context)

    orders = phases.sent(game.transaction.connection, target.id)
    phases.supersede(game.transaction.connection, past[place:], game.transaction.now)
    reason = context.corrections.reason
    game.progress.undone_to = max(game.progress.undone_to, game.progress.played)
    game.progress.ending, game.progress.played, game.progress.why_undone = None, place, reason
    game.progress.rolled_back, game.progress.proposals = True, ()
    for seat in game.players:
        seat.disorder = False  # The deadline that it missed may be one of those undone.
    paused, by_vote = game.state == "paused", game.timing.voted_pause == game.timing.paused
    open_phase(game, target.position)
    for sent in orders:
        if sent.source != "stand-in":  # Its player has the chance to order after all.
            game.file.add(sent)
    game.progress.with_next = goes_with_next(game)
    start_clock(game)
    game.timing.not_before = game.timing.deadline  # Or it would be run again at once, unchanged.
    if paused:
        game.record.state, game.timing.paused = "paused", game.transaction.now
        game.timing.voted_pause = game.timing.paused if by_vote else None
    take_stock(game, game.transaction.now)
    game.log(f"The GM rolled the game back to {game.phase_title}.")
    note = (
        f"The GM has taken the game back to {game.phase_title}. Later results are void. The orders "
        "that had been sent for it are on file again, and may be changed."
    ) + notices.the_gm_says(reason)
    send_results.send_position(game, send_results.readers(game), "Rolled back", note)
    unit_seats.muster(game)
    why = ", with your reason" * bool(request.reason)
    return f"The game is back at {game.phase_title}, and everybody has been told{why}."


@command(r.Reason, allowed=Role.GM, strong=True)
def give_reason(request: r.Reason, context: Context, game: Game) -> str:
    """REASON I misread Italy's order: with ROLLBACK or CORRECT, tells everybody why."""
    if not context.corrections.reason:
        raise Declined("It goes in the same mail as a ROLLBACK or a CORRECT. Use PRESS TO ALL.")
    return "Your reason goes to everybody, with the news."


def _which(game: Game, words: str, names: list[str]) -> int:
    last = len(names) - (1 if game.progress.ending else 2)
    if last < 0:
        raise Declined("No phase has been played yet.")
    if not words:
        return last
    if words.isdecimal() and len(words) < 4:  # njudge numbers the phases played, from 1.
        place = int(words) - 1
    else:
        name = str(phase_named(game, words))
        place = names.index(name) if name in names else -1
    if not 0 <= place <= last:
        raise Declined(f"That phase has not been played. The last was {names[last]}.")
    return place
