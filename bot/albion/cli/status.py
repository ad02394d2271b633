"""albion status"""

from datetime import datetime, timedelta

import click
import msgspec

from albion.cli.common import judge
from albion.judge.game.strangers import ALL_STRANGER_REPLIES_A_DAY
from albion.judge.upkeep.health import Health, ago, examine, problems
from albion.store.upkeep import fitness


@click.command()
@click.option("--json", "as_json", is_flag=True, help="For a program to read.")
@click.option(
    "--patience",
    type=click.IntRange(0, 1_000_000),
    default=15,
    show_default=True,
    metavar="MINUTES",
    help="How long a poll, a mail or a deadline may wait.",
)
def status(as_json: bool, patience: int) -> None:
    """Say whether all is well. Exits with 0 if it is, and with 1 if not."""
    try:
        with judge() as (_, installation):
            health, database = examine(installation), installation.database
            unfit = fitness.refuses_writes(database), fitness.wrong_encoding(database)
    except click.ClickException as error:
        if as_json:
            click.echo(msgspec.json.encode({"ok": False, "problems": [error.message]}))
        raise
    found = [*filter(None, unfit), *problems(health, timedelta(minutes=patience))]
    if as_json:
        facts = msgspec.structs.asdict(health)
        click.echo(msgspec.json.encode({"ok": not found, "problems": found, **facts}))
    else:
        click.echo("\n".join([*(found or ["All is well."]), "", *_table(health)]))
    if found:
        raise SystemExit(1)


def _table(health: Health) -> list[str]:
    def pile(count: int, oldest: datetime | None) -> str:
        return f"{count}, the oldest from {ago(oldest, health.now)}" if oldest else "0"

    polled = ago(health.last_poll, health.now) if health.last_poll else "never"
    rows = {
        "Games": ", ".join(f"{n} {state}" for state, n in health.games.items()) or "none",
        "Overdue deadlines": ", ".join(late.game for late in health.overdue) or "none",
        "Last poll": f"{polled} ({health.mailbox})" if health.mailbox else "no mailbox is set",
        "Unread mail": pile(health.unread, health.oldest_unread),
        "To be confirmed": health.held,
        "Strangers answered": f"{health.replies_to_strangers} of {ALL_STRANGER_REPLIES_A_DAY}",
        "Set aside": health.set_aside,
        "Unsent mail": pile(health.unsent, health.oldest_unsent),
        "Given up": health.given_up,
        "Computer to order": pile(health.to_think, health.oldest_to_think),
    }
    return [f"{name:<19}{value}" for name, value in rows.items()]
