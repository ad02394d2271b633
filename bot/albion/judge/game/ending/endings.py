"""The end of a game: by a win, by a vote, or by the GM's word."""

from collections.abc import Sequence

from albion.judge.game import computer
from albion.judge.game.ending import statements
from albion.judge.game.ending.players import who_played
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.history import views
from albion.judge.game.send_results import readers, releases_for
from albion.judge.people import stints
from albion.reports.bulletin import Release
from albion.reports.letters.phase import welcome
from albion.reports.results.standing import ending_text
from albion.reports.results.text import phase_text, press_text, summary_text
from albion.rules.calendar import Phase
from albion.rules.house_rules import HouseRules
from albion.rules.play.victory import last_year_is_over
from albion.rules.position import Ending
from albion.rules.units import Power
from albion.rules.variant import Variant
from albion.rules.view.questions import board_is_public, in_hindsight
from albion.rules.view.views import OBSERVER
from albion.store.mail.outbox import Content
from albion.store.records import Seat

ABANDONED = Ending("abandoned", ())


def survivors(game: Game) -> tuple[Power, ...]:
    return tuple(power for power in game.variant.played if game.position.survives(power))


def check_last_year(variant: Variant, house: HouseRules, phase: Phase | None = None) -> None:
    """A last year must be still to come, in a game that is at this phase or else not begun."""
    calendar = variant.calendar
    phase = phase or calendar.parse(calendar.first)
    if last_year_is_over(calendar, house, phase):
        earliest = phase.year + last_year_is_over(calendar, HouseRules(last_year=phase.year), phase)
        raise Declined(
            f"last_year cannot be {house.last_year}, since the game is at {calendar.title(phase)}. "
            f"The earliest is {earliest}."
        )


def those_with_a_vote(game: Game) -> list[Seat]:
    alive = survivors(game)
    return [s for s in game.players if s.power in alive and not s.unit and game.file.awaited(s)]


def count_votes(game: Game) -> Ending | None:
    """The ending that every surviving player has voted for, if there is one."""
    alive = survivors(game)
    voters = those_with_a_vote(game)
    if not voters:
        return None
    for power in alive:
        others = [seat for seat in voters if seat.power != power]
        if others and all(seat.turn.concede == power for seat in others):
            return Ending("concession", (power,))
    if any(seat.turn.draw is None for seat in voters):
        return None
    # The largest draw that all approve is that of the powers whom nobody leaves out.
    shared = tuple(power for power in alive if all(_admits(seat, power) for seat in voters))
    insisting = (seat.power for seat in voters if seat.power in (seat.turn.draw or alive))
    if not shared or any(power not in shared for power in insisting):
        return None
    # The computer blocks no draw, but one person's own vote does not make it give up the game.
    if shared == tuple(s.power for s in voters) == shared[:1] and computer.titles(game):
        return None
    return Ending("draw" if len(shared) > 1 else "concession", shared)


def _admits(voter: Seat, power: Power) -> bool:
    # A vote that leaves the voter out approves of a draw with the voter in it too.
    return not voter.turn.draw or power in voter.turn.draw or power == voter.power


def finish(game: Game, ending: Ending, why: str = "") -> None:
    game.progress.stints = stints.up_to_date(game)
    game.progress.ending = ending
    game.record.state = "finished"
    send_summary(game, releases_for(game, [game.position]), why)


def abandon(game: Game, why: str = "") -> None:
    finish(game, ABANDONED, why)


def send_summary(game: Game, unprinted: Sequence[Release] = (), why: str = "") -> None:
    verdict = f"{ending_text(game.variant, game.position)} {why}".strip()
    game.log(verdict)
    game.progress.proposals = ()
    statements.begin_collecting(game)
    seen = views(game, in_hindsight(game.variant, OBSERVER))
    summary = summary_text(game.variant, seen)
    for seat in readers(game):
        revealed = None
        if not board_is_public(game.variant):
            revealed = [phase_text(game.variant, one, game.notation(seat)) for one in seen[1:]]
        closing = (
            statements.invitation(game, seat),
            who_played(game, seat),
            summary,
            press_text(unprinted),
        )
        text = welcome.farewell(verdict, closing, revealed)
        game.send(seat, Content(game.subject("The game is over"), text))
