"""albion gm"""

import sys
from collections.abc import Sequence

import click

from albion.cli.common import judge
from albion.judge.commands.shell import as_gm
from albion.judge.game.installation import Installation
from albion.reading.commands.parse import read_command
from albion.reading.commands.requests import Process
from albion.service.config import Config
from albion.service.early import let_the_computer_order, run_early_and_send
from albion.typed_text import decode


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="GAME")
@click.argument("words", metavar="[COMMAND]...", nargs=-1)
def gm(name: str, words: Sequence[str]) -> None:
    """Give the GM's commands, just as in a mail. With none, they are read from standard input.

    \b
    albion gm vienna extend 2 days
    albion gm vienna "ORDERS FOR France: A Par-Bur; F Bre-MAO"
    albion gm vienna help
    """
    text = " ".join(words) if words else decode(sys.stdin.buffer.read())
    with judge() as (config, installation):
        command_as_gm(config, installation, name, text.splitlines())


def command_as_gm(
    config: Config, installation: Installation, name: str, lines: Sequence[str]
) -> None:
    game_id = None
    if any(isinstance(read_command(line), Process) for line in lines):
        game_id = let_the_computer_order(installation, name)
    reply, went_well = as_gm(installation, name, lines)
    click.echo(reply, nl=False, err=not went_well)
    run_early_and_send(config, installation, [game_id], only_called=True)
    if not went_well:
        raise SystemExit(1)
