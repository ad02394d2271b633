"""albion league"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from email.utils import parseaddr

import click

from albion.cli.common import judge, start_logging
from albion.cli.new import pairs_in
from albion.judge.game.errors import Declined
from albion.judge.game.transaction import looking, working
from albion.judge.leagues import entries, overview, rounds, scores, terms
from albion.judge.leagues.duties import attend_to_leagues
from albion.judge.leagues.league import League, changing, glance
from albion.judge.leagues.standings import Ledger
from albion.reports.league.standings import standings_csv, standings_text
from albion.service.wiring import send_queued
from albion.store.club import leagues
from albion.store.club.league_records import Part

_LEAGUE = click.argument("name", metavar="LEAGUE")
_ROUND = click.option("--round", "number", type=int, required=True, metavar="N")
_PEOPLE = click.argument("people", metavar="PERSON PERSON...", nargs=-1, required=True)


@click.group()
def league() -> None:
    """Run a league or a tournament.

    A PERSON is named by address, by name, or by the number that "show" gives. Enter one as
    ann@example.org, or with a name for the standings as "Ann Lee <ann@example.org>".
    """
    start_logging("WARNING")


def _direct(name: str, act: Callable[[League], str]) -> None:
    with judge() as (config, installation):
        attend_to_leagues(installation)
        with working(installation) as transaction:
            league_id = glance(transaction, name).record.id
            with changing(transaction, league_id) as one:
                answer = act(one)
        click.echo(answer)
        attend_to_leagues(installation)
        send_queued(config, installation)


@contextmanager
def _looking_at(name: str) -> Iterator[League]:
    with judge() as (_, installation), looking(installation) as transaction:
        yield glance(transaction, name)


def _enter(one: League, players: Sequence[str], standbys: Sequence[str]) -> list[str]:
    people: dict[Part, Sequence[str]] = {"player": players, "standby": standbys}
    return [
        entries.add(one, typed, part, parseaddr(typed)[0] or typed.rpartition("<")[0])
        for part, several in people.items()
        for typed in several
    ]


@league.command()
@_LEAGUE
@click.option("--director", "directors", required=True, multiple=True, metavar="ADDRESS")
@click.option("--rounds", metavar="N", help="Default: 3.")
@click.option("--scoring", metavar="SYSTEM", help="Default: sum-of-squares.")
@click.option("--variant", metavar="NAME", help="Default: standard.")
@click.option("--player", "players", multiple=True, metavar="PERSON")
@click.option("--standby", "standbys", multiple=True, metavar="PERSON")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="spare, bye, entry, auto, unmask, or any setting of a game.",
)
def new(
    name: str,
    directors: Sequence[str],
    players: Sequence[str],
    standbys: Sequence[str],
    settings: Sequence[str],
    **chosen: str | None,
) -> None:
    """Create a league. People then join by mail, or you add them."""
    with judge() as (config, installation):
        pairs = [(key, value) for key, value in chosen.items() if value is not None]
        pairs += pairs_in(settings, "--set", "KEY=VALUE")
        with working(installation) as transaction:
            addresses = [entries.address_in(transaction, typed) for typed in directors]
            league_id = terms.create(transaction, name, addresses, pairs).record.id
            with changing(transaction, league_id) as one:
                one.tell(one.record.directors, entries.greeting(one))
                _enter(one, players, standbys)
                summary = overview.for_anybody(one)
        click.echo(summary, nl=False)
        send_queued(config, installation)


@league.command("list")
def list_leagues() -> None:
    """List the leagues."""
    with judge() as (_, installation), looking(installation) as transaction:
        connection = transaction.connection
        found = (
            League(transaction, leagues.load(connection, n)) for n in leagues.newest(connection)
        )
        click.echo("\n".join(map(overview.in_a_line, found)) or "There are no leagues.")


@league.command()
@_LEAGUE
def show(name: str) -> None:
    """Show its settings, people and seats, as to a director."""
    with _looking_at(name) as one:
        click.echo(overview.for_a_director(one), nl=False)


@league.command()
@_LEAGUE
@click.option("--csv", "as_csv", is_flag=True, help="For a spreadsheet.")
@click.option("--names", is_flag=True, help="Even in an anonymous league. Not for publishing.")
def standings(name: str, as_csv: bool, names: bool) -> None:
    """Print the standings, as anybody may see them."""
    with _looking_at(name) as one:
        seen = Ledger(one).whole if names else Ledger(one).seen_by()
    click.echo(standings_csv(seen) if as_csv else standings_text(seen), nl=False)


@league.command("set")
@_LEAGUE
@click.argument("settings", metavar="KEY=VALUE...", nargs=-1, required=True)
def set_terms(name: str, settings: Sequence[str]) -> None:
    """Change its settings, or those of the boards that are still to start."""
    _direct(name, lambda one: terms.change(one, pairs_in(settings, "set", "KEY=VALUE")))


@league.command()
@_LEAGUE
@click.argument("players", metavar="[PERSON]...", nargs=-1)
@click.option("--standby", "standbys", multiple=True, metavar="PERSON")
@click.option("--director", "directors", multiple=True, metavar="ADDRESS")
def add(
    name: str, players: Sequence[str], standbys: Sequence[str], directors: Sequence[str]
) -> None:
    """Enter people, and tell them. If one is refused, none is entered."""

    def act(one: League) -> str:
        if not (players or standbys or directors):
            raise Declined("Name somebody to add.")
        named = [entries.add_director(one, typed) for typed in directors]
        return "\n".join([*named, *_enter(one, players, standbys)])

    _direct(name, act)


@league.command()
@_LEAGUE
@click.argument("person")
@click.option("--director", is_flag=True, help="The address is a director's.")
def remove(name: str, person: str, director: bool) -> None:
    """Seat somebody no more. Their scores stand."""
    _direct(
        name, lambda one: (entries.remove_director if director else entries.remove)(one, person)
    )


@league.command()
@_LEAGUE
@_PEOPLE
def apart(name: str, people: Sequence[str]) -> None:
    """Never seat two of these on one board."""
    _direct(name, lambda one: entries.keep_apart(one, people))


@league.command()
@_LEAGUE
@_PEOPLE
def together(name: str, people: Sequence[str]) -> None:
    """Let these meet again."""
    _direct(name, lambda one: entries.let_meet(one, people))


@league.command()
@_LEAGUE
@click.option("--round", "number", type=int, metavar="N", help="Even if boards are in play.")
def start(name: str, number: int | None) -> None:
    """Seat the next round, and start its boards."""

    def act(one: League) -> str:
        rounds.call(one, number)
        rounds.start(one)
        return rounds.seating_text(one).rstrip()

    _direct(name, act)


@league.command(context_settings={"ignore_unknown_options": True})  # A score may be negative.
@_LEAGUE
@click.argument("person")
@click.argument("points")
@_ROUND
@click.option("--because", "reason", required=True, help="It is shown with the standings.")
def correct(name: str, person: str, points: str, number: int, reason: str) -> None:
    """Set somebody's score for a round."""
    _direct(name, lambda one: scores.correct(one, person, number, points, reason))


@league.command()
@_LEAGUE
@click.argument("person")
@_ROUND
def restore(name: str, person: str, number: int) -> None:
    """Take a correction back."""
    _direct(name, lambda one: scores.restore(one, person, number))


@league.command()
@_LEAGUE
def end(name: str) -> None:
    """Cancel the rounds that have not been started."""
    _direct(name, rounds.end)


@league.command()
@_LEAGUE
def unmask(name: str) -> None:
    """Name the players of an anonymous league that is over."""
    _direct(name, rounds.unmask)
