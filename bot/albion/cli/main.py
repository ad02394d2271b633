"""The `albion` command."""

import gc
import sys
from importlib import import_module
from types import ModuleType

import click

from albion.service.errors import BadConfig

# Each is imported only when it is run, so that `albion --help` and `albion replay` start quickly.
COMMANDS = {
    "Getting started": {
        "demo": "Play a short game through a real judge on this machine.",
        "play": "Play a practice game against the computer, in your browser.",
        "init": "Ask for the mailbox details, test them, and write albion.toml.",
        "doctor": "Check the mailbox and the sending server, and say how to mend them.",
    },
    "Running the judge": {
        "serve": "Take mail, run deadlines and send, until stopped.",
        "tick": "Do the same once, then exit.",
        "deliver": "Take raw mails from files or standard input, and send the replies.",
        "status": "Say whether all is well; the exit code is for monitoring.",
        "queue": "Inspect and retry mail that is stuck.",
    },
    "Games": {
        "new": "Start a game.",
        "games": "List the games.",
        "people": "Show ratings, reliability and the waiting list, or act for a person.",
        "orders": "Show the orders on file.",
        "process": "Adjudicate now, and send the results.",
        "gm": "Give any of the GM's mail commands.",
        "score": "Score a game, ended or running.",
        "export": "Print a game in the saved-game format.",
        "replay": "Adjudicate saved games, with no database.",
        "advise": "Give the computer player's orders for saved games.",
        "map": "Draw a game's map, as PNG or SVG.",
        "odds": "Solve a two-player game, from its table of payments.",
        "publish": "Write the archive, as a static site.",
    },
    "Leagues": {
        "league": "Run a league or a tournament: entries, rounds, scores and standings.",
    },
    "Keeping data": {
        "backup": "Copy everything into one file, while the judge runs.",
        "restore": "Load a backup into an empty database.",
        "erase": "Erase a person's address and mail.",
    },
    "Variants": {
        "variant": "List, check and import variants.",
        "geometry": "Build a board's drawn map from its anchor points.",
    },
}


def _load(name: str) -> ModuleType:
    """Modules last until the exit, and searching them for garbage would slow every command."""
    if name not in sys.modules:
        gc.disable()
        try:
            import_module(name)
        finally:
            gc.freeze()
            gc.enable()
    return import_module(name)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in COMMANDS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(_load(f"albion.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BadConfig as error:
            raise click.ClickException(str(error)) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl(list(section.items()))


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="albion-judge")
def main() -> None:
    """A judge for the board game Diplomacy, played by email."""
