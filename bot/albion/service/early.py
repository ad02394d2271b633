"""What a command that soon exits does with a phase that is ready, but for the computer."""

from collections.abc import Iterable
from contextlib import closing
from functools import partial

from albion.judge.clock import deadlines
from albion.judge.game import computer
from albion.judge.game.installation import Installation
from albion.judge.game.transaction import looking
from albion.judge.leagues.duties import attend_to_leagues
from albion.judge.thinking.planner import Planner
from albion.service.config import Config
from albion.service.wiring import send_queued

# Enough for a move, its retreats and the builds. Computers alone could go on for years.
MOST_ROUNDS = 5


def let_the_computer_order(installation: Installation, name: str) -> int:
    """Before a game's phase is run by hand. Returns the game's id."""
    with looking(installation) as transaction:
        game_id = transaction.named(name).record.id
    with closing(Planner(installation)) as planner:
        planner.finish(game_id)
    return game_id


def run_early_and_send(
    config: Config,
    installation: Installation,
    game_ids: Iterable[int | None],
    *,
    only_called: bool = False,
) -> None:
    """Whatever can be sent goes before the computer thinks."""
    is_ready = partial(deadlines.is_ready_early, installation, only_called=only_called)
    ready = [game_id for game_id in game_ids if game_id and is_ready(game_id)]
    for game_id in ready:
        deadlines.attend_to_game(installation, game_id, installation.clock())
    attend_to_leagues(installation)
    send_queued(config, installation)
    for game_id in ready:
        with closing(Planner(installation)) as planner:
            for _ in range(MOST_ROUNDS):
                if not is_ready(game_id) or not _has_a_computer(installation, game_id):
                    break
                planner.finish(game_id)
                deadlines.attend_to_game(installation, game_id, installation.clock())
                attend_to_leagues(installation)
                send_queued(config, installation)


def _has_a_computer(installation: Installation, game_id: int) -> bool:
    with looking(installation) as transaction:
        return computer.takes_part(transaction.game(game_id))
