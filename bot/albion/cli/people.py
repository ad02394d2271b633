"""albion people"""

import json
from collections.abc import Sequence
from typing import Any

import click
import msgspec

from albion.cli.common import judge
from albion.judge.commands.club.waiting_list import next_game
from albion.judge.commands.shell import as_person
from albion.judge.game.errors import Declined
from albion.judge.game.installation import Installation
from albion.judge.game.transaction import looking
from albion.judge.people.ratings import ladders
from albion.judge.people.reliability import everybodys_records
from albion.post.message.addresses import valid_address
from albion.reports.letters.people import percent, ratings_text
from albion.reports.prose import listed
from albion.service.wiring import send_queued
from albion.store.club import people as known
from albion.store.club import waiting


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("typed", metavar="[ADDRESS]", required=False)
@click.argument("words", metavar="[COMMAND]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the list for a program.")
@click.option("--public", is_flag=True, help="Print only what RATINGS tells everybody.")
def people(typed: str | None, words: Sequence[str], as_json: bool, public: bool) -> None:
    """List everybody's record and ratings, and the waiting list. It names people, and counts
    anonymous games: publish only what --public prints.

    With an address, show that person's games and record, or give a command as that person.

    \b
    albion people ann@example.org
    albion people ann@example.org join next
    albion people ann@example.org absent 3 Jan to 10 Jan in all games
    """
    if sum(map(bool, (typed, as_json, public))) > 1:
        raise click.UsageError("Give only one of ADDRESS, --json and --public.")
    with judge() as (config, installation):
        if typed is None:
            click.echo(_report(installation, as_json, public).rstrip())
            return
        if not (address := valid_address(typed.strip())):
            raise click.ClickException(f'"{typed}" is not an email address.')
        lines = " ".join(words).splitlines() or ["MY GAMES", "MY RECORD"]
        reply, went_well = as_person(installation, address.lower(), lines)
        click.echo(reply, nl=False, err=not went_well)
        send_queued(config, installation)
    if not went_well:
        raise SystemExit(1)


def _report(installation: Installation, as_json: bool, public: bool) -> str:
    with looking(installation) as transaction:
        connection = transaction.connection
        rated = ladders(connection)
        if public:
            return ratings_text(rated)
        names, records = known.names(connection), everybodys_records(connection)
        queue = [one.address for one in waiting.everybody(connection)]
    ratings: dict[tuple[str, ...], dict[str, Any]] = {}
    for ladder, rows in rated.items():
        for row in rows:
            figures = {"rating": row.rating, "games": row.games}
            ratings.setdefault(row.addresses, {})[ladder.title] = figures
    everybody = [
        {
            "addresses": addresses,
            "nickname": next((names[one] for one in addresses if one in names), ""),
            **msgspec.structs.asdict(record),
            "ratings": ratings.get(addresses, {}),
        }
        for addresses, record in sorted((tuple(sorted(p)), one) for p, one in records.items())
    ]
    if as_json:
        return json.dumps({"people": everybody, "waiting": queue})
    lines = [*map(_line, everybody)] or ["Nobody has played a move yet."]
    return "\n".join([*lines, "", _waiting_list(installation, queue)])


def _line(one: dict[str, Any]) -> str:
    who = ", ".join(one["addresses"]) + (f" ({one['nickname']})" if one["nickname"] else "")
    moves = "{on_time} on time, {late} late, {missed} missed, {abandoned} abandoned".format(**one)
    ratings = "".join(f"; {its['rating']} in {title}" for title, its in one["ratings"].items())
    return f"{who}: {moves}; reliability {percent(one['reliability'])}{ratings}"


def _waiting_list(installation: Installation, queue: Sequence[str]) -> str:
    who = f"Waiting: {listed(queue) or 'nobody'}."
    if not installation.waiting_list.gm:
        return "The waiting list is off." + (f" {who}" if queue else "")
    try:
        variant = next_game(installation).variant
    except Declined as why:
        return f"Nobody can join the waiting list, since waiting_list_game is wrong. {why} {who}"
    return f"The next game is {variant.name}, for {len(variant.played)}. {who}"
