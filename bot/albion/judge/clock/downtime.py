"""Time for the mail server in front of the listener to hand over what it has kept."""

from datetime import timedelta

from albion.judge.game.installation import Installation
from albion.judge.game.schedule import move_deadline
from albion.judge.game.transaction import working
from albion.reports.letters import notices
from albion.store import games


def allow_for_kept_mail(installation: Installation, allowance: timedelta) -> None:
    """As the listener starts. Put off each deadline that has passed, or would pass before such mail
    is offered again. With no allowance it stands, but nobody is blamed for having missed it."""
    until = installation.clock() + allowance
    with installation.database.reading() as connection:
        soon = games.due(connection, until)
    for game_id in soon:
        with working(installation) as transaction:
            game = transaction.game(game_id)
            if (wake_at := game.wake_at()) and wake_at <= transaction.now:
                game.timing.unwatched = transaction.now
            if not allowance or not game.closes or game.closes >= until or game.timing.called:
                continue
            move_deadline(game, until)
            game.log(f"The judge was restarted. {game.deadline_line(None)}")
            game.announce(notices.PUT_OFF_FOR_DOWNTIME)
