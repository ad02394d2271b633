"""albion demo"""

import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from albion.demo.keepsakes import keep
from albion.demo.performance import Performance
from albion.demo.screen import Screen
from albion.demo.script import read_script
from albion.demo.stage import DemoFailed, open_stage
from albion.formats.variant.load import (
    RESERVED,
    BadVariant,
    load_variant,
    variant_folder,
    variant_folders,
)
from albion.judge.game.errors import Declined
from albion.post.transport.errors import PostError
from albion.reports.archive.shelf import InTheWay
from albion.service.home import home


@click.command()
@click.option("--variant", "name", default="standard", metavar="NAME", help="Default: standard.")
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="A new or empty folder for the mails and maps. Default: a temporary one.",
)
@click.option("--full", is_flag=True, help="Cut no mail short.")
def demo(name: str, output: Path | None, full: bool) -> None:
    """Play a short game through a real judge on this machine.

    The judge runs in a temporary home, and takes and sends mail by SMTP on loopback. Only the
    players are scripted. Your own settings and games are not read, and no mail leaves the machine.
    """
    screen = Screen(full)
    try:
        own = () if name in RESERVED else (home() / "variants",)
        folder = variant_folder(name, own)
        variant, script = load_variant(name, own), read_script(folder)
        if output:
            _make_room(output)
        with ExitStack() as stack:
            stage = open_stage(stack, (folder.parent, *own) if own else ())
            Performance(stage, screen).give(variant, script)
            output = output or Path(tempfile.mkdtemp(prefix="albion-demo-"))
            index = keep(stage, output.absolute())
    except (BadVariant, Declined, DemoFailed, InTheWay, PostError, OSError) as error:
        raise click.ClickException(str(error)) from None
    scripted = [name for name, at in variant_folders().items() if (at / "demo.toml").is_file()]
    screen.close(stage.post.count, index, [one for one in scripted if one != variant.name])


def _make_room(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise DemoFailed(f"{folder} is not empty. Give --output a new folder.")
