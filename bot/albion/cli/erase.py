"""albion erase"""

import sys

import click

from albion.cli.common import judge, start_logging
from albion.cli.progress import progress
from albion.judge.upkeep import erasure
from albion.post.message.addresses import valid_address
from albion.reports.prose import counted, listed
from albion.service.wiring import publisher_for, send_queued


@click.command()
@click.argument("typed", metavar="ADDRESS")
@click.option("--yes", is_flag=True, help="Do not ask, even on a terminal.")
def erase(typed: str, yes: bool) -> None:
    """Erase a person's address, their mail and their press. This cannot be undone.

    Their orders stay in the record of each game. A seat in a running game falls vacant.
    """
    start_logging("WARNING")
    if not (address := valid_address(typed.strip())):
        raise click.ClickException(f'"{typed}" is not an email address.')
    with judge() as (config, installation):
        if installation.answers_to(address):
            raise click.ClickException("That is the judge's own address.")
        if not yes and sys.stdin.isatty():
            click.confirm(f"Erase {address} for good?", abort=True)
        erased = erasure.erase(installation, address, lambda ids: progress(ids, "mails", len(ids)))
        if publisher := publisher_for(config, installation):
            publisher.catch_up(afresh=True)  # Anybody's press may have named the address.
        send_queued(config, installation)
    if erased == erasure.Erased():
        click.echo(f"{address} has no seat and no mail here. Any mention of it is struck out.")
        return
    click.echo(
        f"Erased {address}: {counted(erased.mails_from, 'mail')} from it, and "
        f"{counted(erased.mails_to, 'mail')} to it."
    )
    if erased.seats:
        click.echo(f"It no longer holds {listed(erased.seats)}.")
    click.echo("Copies may remain in the mailbox, in sent mail, and in backups.")
