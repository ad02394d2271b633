"""albion play"""

import signal
import threading
import webbrowser
from contextlib import closing, suppress

import click

from albion.cli.common import plain_errors, start_logging
from albion.play.practice import FOLDER, Practice
from albion.play.server import PlayServer
from albion.service.home import home


@click.command()
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: any that is free.")
def play(no_browser: bool, port: int) -> None:
    """Play a practice game against the computer, in a browser on this machine.

    The games are kept in "play" in the judge's home, so you can stop and go on later. Your own
    settings and games are not read, and no mail is sent.
    """
    start_logging("WARNING")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with plain_errors(), closing(Practice(home())) as practice:
        try:
            server = PlayServer(practice, port)
        except OSError as error:
            raise click.ClickException(f"Port {port} cannot be used: {error.strerror}.") from None
        with server, suppress(KeyboardInterrupt):
            click.echo(f"Play at {server.url}")
            click.echo(f"Games are kept in {home() / FOLDER}. Ctrl-C stops.")
            if not no_browser:  # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
            server.serve_forever()
