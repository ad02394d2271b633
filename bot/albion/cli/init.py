"""albion init"""

import itertools
import os
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import tomli_w

from albion.cli.common import plain_errors
from albion.cli.setup import checks as checks
from albion.cli.setup.checks import Finding, report
from albion.cli.setup.questions import (
    Interview,
    Values,
    at_a_terminal,
    from_the_environment,
    say,
    setting,
)
from albion.cli.setup.round_trip import PLUS, round_trip
from albion.post.transport.providers import PROVIDERS, Provider
from albion.service.config import FILE, NAMES, Config, checked, read_file
from albion.service.errors import BadConfig
from albion.service.home import home
from albion.service.wiring import open_installation

WAIT_SECONDS = 20
_SECRETS = ("imap_password", "send_password", "oauth_client_secret")
# Settings that begin so describe the mailbox, and go when it is replaced. The rest are kept.
_MAILBOX = ("address", "imap_", "listen", "send_", "ca_file", "plus_", "trusted_", "oauth_")
_KEPT = [name for name in NAMES if not name.startswith(_MAILBOX)]


@click.command()
@click.option("--address", metavar="ADDRESS", help="The judge's email address.")
@click.option("--provider", type=click.Choice(list(PROVIDERS), case_sensitive=False))
@click.option("--imap-url", metavar="URL", help="The mailbox: imaps://user@host/INBOX.")
@click.option("--listen", metavar="URL", help="Or take mail here: lmtp://127.0.0.1:8024.")
@click.option("--send-url", metavar="URL", help="smtps://user@host, smtp://... or maildir:PATH.")
@click.option("--oauth", is_flag=True, help="Sign in with a browser, in place of a password.")
@click.option("--device-code", is_flag=True, help="Sign in to Microsoft by typing a code.")
@click.option("--oauth-client-id", metavar="ID", help="Of the OAuth app that you registered.")
@click.option("--ca-file", metavar="FILE", help="Certificates to trust, in place of the system's.")
@click.option("--trusted-server", metavar="NAME", help="Whose DMARC results to believe.")
@click.option("--database-url", metavar="URL", help="Default: SQLite, in the home.")
@click.option("--creator", "creators", multiple=True, metavar="ADDRESS", help="May CREATE games.")
@click.option(
    "--wait",
    type=click.FloatRange(0, 3600),
    default=WAIT_SECONDS,
    metavar="SECONDS",
    help=f"How long the test mails may take. Default: {WAIT_SECONDS}. With 0, none is sent.",
)
@click.option("--no-test", is_flag=True, help="Write the settings without trying them.")
@click.option("--no-secrets", is_flag=True, help="Write no password: the environment will give it.")
@click.option("--force", is_flag=True, help="Replace albion.toml, keeping a copy of the old one.")
def init(
    provider: str | None,
    oauth: bool,
    device_code: bool,
    wait: float,
    no_test: bool,
    no_secrets: bool,
    force: bool,
    **flags: Any,
) -> None:
    """Ask for the mailbox details, test them, and write albion.toml.

    What flags and ALBION_* variables give is not asked for. Passwords are never flags: type them
    when asked, or set ALBION_IMAP_PASSWORD and, if it differs, ALBION_SEND_PASSWORD.
    """
    file = home() / FILE
    given = from_the_environment(NAMES) | {
        name: setting(name, value, "--" + name.replace("_", "-"))
        for name, value in flags.items()
        if value
    }
    with plain_errors():
        before = _old_settings(file, force)
        given = {name: before[name] for name in _KEPT if name in before} | given
        while True:
            chosen, values = Interview(given, provider, oauth, before, device_code).hold()
            if no_test or _works(file.parent, values, chosen, wait):
                break
            if not at_a_terminal() or not click.confirm("\nTry again?", default=True):
                raise click.ClickException("Nothing was written. --no-test writes it regardless.")
            before = values | {"provider": chosen.name}
            given = {name: value for name, value in given.items() if name not in _SECRETS}
        config = Config(file.parent, **values)
        with closing(
            open_installation(config).database
        ):  # From now on, mail in the mailbox is read.
            _write(file, {k: v for k, v in values.items() if not (no_secrets and k in _SECRETS)})
    _say_what_is_next(config)


def _old_settings(file: Path, force: bool) -> Values:
    if not file.exists():
        return {}
    if not force and not (at_a_terminal() and click.confirm(f"{file} exists. Replace it?")):
        raise click.ClickException(f"{file} is left as it is. To replace it, add --force.")
    try:
        return {name: checked(name, value, file) for name, value in read_file(file).items()}
    except BadConfig as error:
        say(f"None of the old settings can be kept. {error}")
        return {}


def _works(folder: Path, values: Values, provider: Provider, wait: float) -> bool:
    """A failed log-in stops it. A mail that is slow to come does not."""
    config = Config(folder, **values)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    click.echo()
    found = report(check(config, provider) for check in (checks.mailbox, checks.sending))
    if any(finding.verdict == "FAILED" for finding in found):
        return False
    if wait and config.imap_url and all(finding.verdict == "ok" for finding in found):
        click.echo(f"        Sending test mails to the judge; they may take {wait:g} s ...")
        report(_settled(finding, values) for finding in round_trip(config, wait))
    return True


def _settled(finding: Finding, values: Values) -> Finding:
    if finding.verdict != "FAILED":
        return finding
    if finding.subject != PLUS:
        return Finding("note", finding.subject, finding.text, finding.mend)
    values["plus_addressing"] = False
    return Finding("note", PLUS, finding.text, "So it is off, and keys will travel in the subject.")


def _write(file: Path, values: Values) -> None:
    """Whole or not at all, and never for a moment readable by others."""
    table = {name: values[name] for name in NAMES if name in values}
    descriptor, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{FILE}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
            stream.write(
                "# The judge's settings. Variables such as ALBION_ADDRESS override them.\n"
            )
            stream.write(tomli_w.dumps(table))
            stream.flush()
            os.fsync(stream.fileno())
        if file.exists():
            _keep_a_copy(file)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)
    click.echo(f"\nWrote {file}, which only you can read.")


def _keep_a_copy(file: Path) -> None:
    names = (file.with_name(f"{FILE}.old{number or ''}") for number in itertools.count())
    copy = next(name for name in names if not name.exists())
    copy.touch(0o600, exist_ok=False)
    copy.write_bytes(file.read_bytes())
    click.echo(f"\nThe old settings are in {copy}")


def _say_what_is_next(config: Config) -> None:
    fetches = config.imap_url or config.listen
    click.echo(
        f"""
Next, start a game, with a --player for each of the seven powers:

  albion new vienna --gm you@example.org --player France=ann@example.org ...

With no --player, people join by mailing JOIN vienna to {config.address}.
Then leave the judge running{"" if fetches else ", and have mail piped to albion deliver"}:

  albion serve

If mail does not flow, albion doctor says why."""
    )
