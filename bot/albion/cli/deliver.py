"""albion deliver"""

import logging
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from albion.cli.common import TRY_AGAIN_LATER, judge, start_logging
from albion.judge.game.installation import Installation
from albion.judge.inbound import intake
from albion.judge.inbound.intake import Arrival
from albion.post.message.limits import MAX_BYTES
from albion.service.config import Config
from albion.service.early import run_early_and_send
from albion.store import games

log = logging.getLogger(__name__)


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--recipient", default="", metavar="ADDRESS", help="The envelope's recipient.")
@click.option("--sender", metavar="ADDRESS", help="The envelope's sender: empty for a bounce.")
def deliver(files: Sequence[str], recipient: str, sender: str | None) -> None:
    """Take raw mails, from standard input by default; act on them, and send the replies.

    Exits with 0 once they are stored, and with 75 if one is not.
    """
    start_logging("WARNING")
    stored, names = 0, files or ["-"]
    try:
        with judge() as (config, installation):
            fresh = []
            for name in names:
                try:
                    raw = _read(name)
                except OSError as error:
                    click.echo(f"{name} cannot be read: {error.strerror}.", err=True)
                    continue
                now = installation.clock()
                arrival = Arrival(raw, "pipe", now, envelope_sender=sender, recipient=recipient)
                fresh += [arrival] if intake.take(installation, arrival) else []
                stored += 1
            act_on(config, installation, fresh)
    except click.ClickException as error:
        error.show()
    except Exception:
        log.exception("Delivery failed")
    if stored < len(names):
        raise SystemExit(TRY_AGAIN_LATER)


def _read(name: str) -> bytes:
    """No more than is needed to see that it is too large."""
    if name == "-":
        raw = sys.stdin.buffer.read(MAX_BYTES + 1)
        while sys.stdin.buffer.read(1 << 20):
            pass  # Or the mail server would see a broken pipe.
        return raw
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def act_on(config: Config, installation: Installation, arrivals: Sequence[Arrival]) -> None:
    for arrival in arrivals:
        intake.read(installation, arrival.mail, arrival.headers)
    game_ids = {one.mail.game_id for one in arrivals}
    if installation.practice.who:  # One that has just begun may open with nothing for its player.
        senders = [one.mail.sender or "" for one in arrivals if not one.mail.game_id]
        with installation.database.reading() as connection:
            theirs = games.seating(connection, *senders)
            game_ids |= {*theirs} & {*games.practice_under_way(connection)}
    run_early_and_send(config, installation, game_ids)
