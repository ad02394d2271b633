"""Making the plans that games have asked for: lease one, think with no lock held, and file it."""

import logging
import pickle
import time
from datetime import timedelta

from albion.judge.commands.computer_orders import file_plan
from albion.judge.game import computer, history
from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.game.transaction import looking, working
from albion.judge.thinking.process import ThinkingProcess
from albion.judge.thinking.question import Failed, Question, describe
from albion.reports.letters import computer as wording
from albion.store import plans
from albion.store.database import OUTAGES
from albion.store.plans import MOST_FAILURES, Plan
from albion.store.records import Seat

log = logging.getLogger(__name__)

LEASE = timedelta(minutes=5)


class Planner:
    """For one thread of a process, since a lease bears the name of the process."""

    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self._process = ThinkingProcess()
        self._stopped = False

    def plan_one(self, game_id: int | None = None) -> bool:
        """False if there is none to make, but for those that other workers have in hand."""
        if self._stopped or not (plan := self._lease(game_id)):
            return False
        try:
            with looking(self.installation) as transaction:
                question = _question(transaction.game(plan.game_id), plan)
            if question:
                self._file(plan, self._process.ask(question))
        except OUTAGES:
            raise
        except Exception as error:
            if not self._stopped:
                self._fail(plan, error)
        return True

    def plan_for(self, seconds: float) -> bool:
        """Make plans until none is left, or the time is up. Returns whether there were any."""
        made, limit = False, time.monotonic() + seconds
        while time.monotonic() < limit and self.plan_one():
            made = True
        return made

    def finish(self, game_id: int) -> None:
        """Make one game's plans, and wait for those that other workers are making."""
        patience = time.monotonic() + 2 * LEASE.total_seconds()
        while time.monotonic() < patience:
            with looking(self.installation) as transaction:
                if not computer.is_thinking(transaction.game(game_id)):
                    return
            if not self.plan_one(game_id):
                time.sleep(0.1)

    def stop(self) -> None:
        """From any thread. The plan in hand is left for the next worker."""
        self._stopped = True
        self._process.interrupt()

    def close(self) -> None:
        """Let the process go. A later plan starts another."""
        self._process.close()

    def _lease(self, game_id: int | None) -> Plan | None:
        database = self.installation.database
        while True:
            now = self.installation.clock()
            with database.reading() as connection:
                if not (found := plans.free(connection, now, LEASE, game_id)):
                    return None
            with database.writing() as connection:
                if plans.lease(connection, *found, now + LEASE):
                    return found[0]

    def _file(self, plan: Plan, orders: str) -> None:
        with working(self.installation) as transaction:
            game = transaction.game(plan.game_id)
            if plans.settle(transaction.connection, plan, orders) and not plan.stand_in:
                file_plan(game, _seat(game, plan), orders)

    def _fail(self, plan: Plan, error: Exception) -> None:
        why = str(error) if isinstance(error, Failed) else describe(error)
        log.error("The computer failed to order in game %d: %s", plan.game_id, why)
        with self.installation.database.writing() as connection:  # Even if the game is damaged.
            given_up = plans.fail(connection, plan)
        if given_up:
            try:
                with working(self.installation) as transaction:
                    _tell_the_gms(transaction.game(plan.game_id))
            except OUTAGES:
                raise
            except Exception:
                log.exception("The GM of game %d could not be told", plan.game_id)


def _seat(game: Game, plan: Plan) -> Seat:
    return next(seat for seat in game.players if seat.name == plan.seat)


def _question(game: Game, plan: Plan) -> Question | None:
    """None if the plan has just been dropped."""
    standing = plans.of_game(game.transaction.connection, plan.game_id).get(plan)
    if not standing:
        return None
    seat, settings = _seat(game, plan), game.settings
    return Question(
        pickle.dumps((game.variant.definition, settings.house, settings.modules)),
        game.orderable(seat),
        tuple(history.views(game, game.viewer(seat))),
        seat.power,
        computer.seed(game, seat),
        # The last try is with no search, in case the fault lies there.
        "easy" if standing.failures == MOST_FAILURES - 1 else settings.level,
    )


def _tell_the_gms(game: Game) -> None:
    """Once a phase, however many seats fail."""
    stored = plans.of_game(game.transaction.connection, game.record.id)
    if sum(one.failures >= MOST_FAILURES for one in stored.values()) == 1:
        notice = wording.failed(game.phase_title)
        game.log(f"{notice.subject}.")
        game.tell(game.gms, notice)
