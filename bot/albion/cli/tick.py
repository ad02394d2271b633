"""albion tick"""

from contextlib import closing

import click

from albion.cli.common import TRY_AGAIN_LATER, judge, start_logging
from albion.judge.clock import deadlines
from albion.judge.game.installation import Installation
from albion.judge.inbound import quarantine
from albion.judge.leagues.duties import attend_to_leagues
from albion.judge.thinking.planner import Planner
from albion.judge.upkeep import housekeeping
from albion.service.config import Config
from albion.service.early import MOST_ROUNDS
from albion.service.wiring import fetch_and_read, send_queued

_THINKING_SECONDS = 30  # Then mail and deadlines have their turn again.


@click.command()
def tick() -> None:
    """Take mail, run the deadlines that have passed, send, let the computer think, and exit.

    Exits with 75 if the mailbox or the sending server could not be reached.
    """
    start_logging("WARNING")
    with judge() as (config, installation):
        if not run_once(config, installation):
            raise SystemExit(TRY_AGAIN_LATER)


def run_once(config: Config, installation: Installation) -> bool:
    quarantine.note_a_start(installation)
    with closing(Planner(installation)) as planner:
        # The computer thinks last, so that only the phases that need its orders wait for them.
        for left in reversed(range(MOST_ROUNDS)):
            emptied = fetch_and_read(config, installation)
            for _ in deadlines.attend_to_games(installation):
                pass
            attend_to_leagues(installation)
            sent = send_queued(config, installation)
            if not left or not planner.plan_for(_THINKING_SECONDS):
                break
    housekeeping.tidy(installation, config.keep_mail_days)
    return emptied and sent
