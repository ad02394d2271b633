"""albion queue"""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress

import click
import msgspec
from sqlalchemy import Connection

from albion.cli.common import judge, start_logging
from albion.judge.game.keys import hide
from albion.judge.inbound import intake
from albion.judge.inbound.opened_mail import OVERSIZE
from albion.service.wiring import send_queued
from albion.store.mail import inbox, mailboxes, outbox
from albion.store.upkeep import backlog
from albion.store.upkeep.backlog import Item

_OUT = click.option("--out", is_flag=True, help="The number is that of an outgoing mail.")
_NOT_KEPT = "Its text is not kept."
_NUMBER = click.IntRange(1, 2**63 - 1)
# A stranger's mail must not be able to drive the operator's terminal.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@click.group(invoke_without_command=True)
@click.pass_context
def queue(context: click.Context) -> None:
    """Inspect and retry mail that is stuck. With no command, list it."""
    start_logging("WARNING")
    if not context.invoked_subcommand:
        context.invoke(list_)


@queue.command("list")
@click.option("--json", "as_json", is_flag=True, help="For a program to read.")
def list_(as_json: bool) -> None:
    """List the mail that has not been acted on, and the mail that has not gone."""
    with judge() as (_, installation), installation.database.reading(snapshot=True) as connection:
        piles = {"incoming": backlog.incoming(connection), "outgoing": backlog.outgoing(connection)}
    if as_json:
        click.echo(msgspec.json.encode(piles))
    elif not any(piles.values()):
        click.echo("No mail is waiting.")
    else:
        titles = {"incoming": "Incoming", "outgoing": "Outgoing (name these with --out)"}
        for name in filter(piles.get, piles):
            _say("\n".join([titles[name], *map(_line, piles[name])]))


def _line(item: Item) -> str:
    line = f"{item.id:>6}  {item.state:<8} {item.since:%Y-%m-%d %H:%M} UTC  {item.address or '?'}"
    line += f" in {item.game}" if item.game else ""
    if item.state == "queued" and item.next_try:
        line += f", next try {item.next_try:%H:%M}"
    return line + (f": {item.error.splitlines()[0]}" if item.error else "")


@queue.command()
@click.argument("number", type=_NUMBER)
@_OUT
@click.option("--raw", is_flag=True, help="An incoming mail byte for byte, with its key.")
def show(number: int, out: bool, raw: bool) -> None:
    """Show a mail, and what went wrong with it. It may hold a player's secrets."""
    with judge() as (_, installation), installation.database.reading(snapshot=True) as connection:
        item = _find(connection, number, out)
        sent = outbox.with_message_id(connection, item.message_id) if item.message_id else None
        mail = None if out else inbox.load(connection, number)
    if mail and raw:
        sys.stdout.buffer.write(mail.raw)
        return
    _say(
        _line(item).lstrip() + "".join(f"\n{line}" for line in (item.error or "").splitlines()[1:])
    )
    if sent:
        _say(f"\nSubject: {sent.content.subject}\n\n{sent.content.text or _NOT_KEPT}")
    elif mail:
        _say("\n" + (_legible(mail.raw) or _NOT_KEPT))


def _legible(raw: bytes) -> str:
    """Decoded by other code than the judge's reader, which may be what failed."""
    from email import message_from_bytes, policy

    with suppress(Exception):
        message = message_from_bytes(raw, policy=policy.default)
        texts = [
            part.get_content() for part in message.walk() if part.get_content_maintype() == "text"
        ]
        headers = (
            f"{name}: {message[name]}" for name in ("From", "To", "Subject") if message[name]
        )
        return "\n".join([*headers, "", *texts]).strip()
    return raw.decode(errors="replace")


@queue.command()
@click.argument("numbers", metavar="[NUMBER]...", nargs=-1, type=_NUMBER)
@_OUT
@click.option("--all", "everything", is_flag=True, help="All that is stuck, in and out.")
def retry(numbers: Sequence[int], out: bool, everything: bool) -> None:
    """Read a mail again that was set aside, or with --out send one now."""
    if bool(numbers) == everything:
        raise click.UsageError("Give the numbers of the mails, or --all.")
    with judge() as (config, installation):
        with installation.database.writing() as connection:
            items = _stuck(connection) if everything else _chosen(connection, numbers, out)
            for item in items:
                if not _put_back(connection, item) and not everything:
                    raise _not_stuck(item)
        for item in items:
            with installation.database.reading() as connection:
                mail = None if item.message_id else inbox.load(connection, item.id)
            if mail:
                intake.read(installation, mail)
        send_queued(config, installation)
        with installation.database.reading() as connection:
            after = [_find(connection, item.id, bool(item.message_id)) for item in items]
    _say("\n".join(map(_line, after)) or "No mail is stuck.")
    if any(item.state in ("aside", "failed", "queued") for item in after):
        raise SystemExit(1)


def _stuck(connection: Connection) -> list[Item]:
    waiting = (*backlog.incoming(connection), *backlog.outgoing(connection))
    return [item for item in waiting if item.state in ("aside", "failed", "queued")]


def _put_back(connection: Connection, item: Item) -> bool:
    if item.message_id:
        return backlog.send_again(connection, item.id)
    if mailboxes.ask_again(connection, item.id):
        return True
    return backlog.read_again(connection, item.id, OVERSIZE if item.error == OVERSIZE else None)


@queue.command()
@click.argument("numbers", metavar="NUMBER...", nargs=-1, required=True, type=_NUMBER)
@_OUT
def drop(numbers: Sequence[int], out: bool) -> None:
    """Give a mail up. An incoming one is forgotten, and no deadline waits for it any longer."""
    give_up = backlog.drop_outgoing if out else backlog.drop_incoming
    with judge() as (_, installation), installation.database.writing() as connection:
        for item in _chosen(connection, numbers, out):
            if not give_up(connection, item.id):
                raise _not_stuck(item)
    click.echo(f"Dropped {', '.join(map(str, numbers))}.")


def _chosen(connection: Connection, numbers: Sequence[int], out: bool) -> list[Item]:
    return [_find(connection, number, out) for number in sorted(set(numbers))]


def _find(connection: Connection, number: int, out: bool) -> Item:
    found = (backlog.outgoing if out else backlog.incoming)(connection, number)
    if not found:
        way = "outgoing" if out else "incoming"
        raise click.ClickException(f"There is no {way} mail {number}. See albion queue.")
    return found[0]


def _not_stuck(item: Item) -> click.ClickException:
    way, hint = (
        ("Outgoing", "") if item.message_id else ("Incoming", " For outgoing mail, add --out.")
    )
    return click.ClickException(f"{way} mail {item.id} is {item.state}, so nothing was done.{hint}")


def _say(text: str) -> None:
    plain = _CONTROLS.sub("\ufffd", hide(text).replace("\r\n", "\n"))
    click.echo(plain.encode(errors="replace").decode())
