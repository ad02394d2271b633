"""What anybody may ask of a league."""

from contextlib import AbstractContextManager

from albion import work
from albion.judge.commands.context import Context, Proof
from albion.judge.commands.registry import Role, command, command_for, need_proof_of_sender
from albion.judge.game.errors import Declined
from albion.judge.leagues import entries, overview
from albion.judge.leagues.league import League, changing, glance
from albion.judge.leagues.standings import Ledger
from albion.reading.commands import league_requests as lr
from albion.reports.league.standings import standings_csv, standings_text
from albion.reports.prose import listed, wrap
from albion.store.club import leagues

MOST_LISTED = 20


def parts_of(request: lr.ToLeague) -> dict[str, str]:
    if (parts := request.parts) is None:
        usage = command_for(request).help.partition(":")[0]
        raise Declined(f"That was not understood. Write it like this: {usage}")
    return parts


def asked_about(context: Context, name: str) -> League:
    league = glance(context.transaction, name, context.sender.addresses)
    record = league.record
    work.spend(len(record.entrants) * (15 + 2 * len(record.rounds)))
    return league


def locked(context: Context, league: League) -> AbstractContextManager[League]:
    need_proof_of_sender(context)
    return changing(context.transaction, league.record.id, context.sender.arrived)


@command(lr.LeagueJoin, allowed=Role.ANYONE)
def join(request: lr.LeagueJoin, context: Context) -> str:
    """JOIN LEAGUE spring AS Ann Lee: enter a league or tournament, under the name that its
    standings are to show."""
    found, name = asked_about(context, request.name), parts_of(request)["name"]
    standby = isinstance(request, lr.LeagueStandby)
    with locked(context, found) as league:
        return entries.join(
            league, context.sender.address, "standby" if standby else "player", name
        )


@command(lr.LeagueStandby, allowed=Role.ANYONE)
def standby(request: lr.LeagueStandby, context: Context) -> str:
    """STANDBY LEAGUE spring AS Ann Lee: offer to take its spare and vacant seats."""
    return join(request, context)


@command(lr.LeagueLeave, allowed=Role.ANYONE)
def leave(request: lr.LeagueLeave, context: Context) -> str:
    """LEAVE LEAGUE spring: be seated in no more of its rounds."""
    found = asked_about(context, request.name)
    if not found.record.entrant_with(context.sender.addresses):
        raise Declined(f"You are not entered in {found.name}.")
    with locked(context, found) as league:
        entrant = league.record.entrant_with(context.sender.addresses)
        return entries.leave(league, entrant.address if entrant else "")


@command(lr.LeagueStandings, allowed=Role.ANYONE, asks=True)
def standings(request: lr.LeagueStandings, context: Context) -> str:
    """STANDINGS spring: a league's table. STANDINGS spring CSV gives it for a spreadsheet."""
    name, as_csv = request.name, bool(parts_of(request)["csv"])
    if name.upper() == "CSV" and not leagues.named(context.transaction.connection, name):
        name, as_csv = "", True
    league = asked_about(context, name or _own_league(context))
    proven = context.sender.addresses if context.sender.proof > Proof.NONE else ()
    seen = Ledger(league).seen_by(proven)
    return standings_csv(seen) if as_csv else standings_text(seen)


def _own_league(context: Context) -> str:
    connection, game = context.transaction.connection, context.game
    of_board = leagues.of_game(connection, game.record.id) if game else None
    theirs = [of_board] if of_board else leagues.of_person(connection, context.sender.addresses)
    records = [leagues.load(connection, one) for one in theirs[-MOST_LISTED:]]
    names = [one.name for one in records if not one.over] or [one.name for one in records]
    if len(names) != 1:
        raise Declined(f"Say which league, after the command: {listed(names, 'or') or 'see LIST'}.")
    return names[0]


@command(lr.LeagueAbout, allowed=Role.ANYONE, asks=True)
def about(request: lr.LeagueAbout, context: Context) -> str:
    """LEAGUE spring: its settings and boards. HELP LEAGUE lists a director's commands."""
    league = asked_about(context, request.name)
    if request.words:
        raise Declined("That is none of a league's commands. HELP LEAGUE lists them.")
    return overview.for_anybody(league)


def leagues_listed(context: Context) -> str:
    """For LIST."""
    transaction = context.transaction
    ids = leagues.newest(transaction.connection, MOST_LISTED)
    found = (League(transaction, leagues.load(transaction.connection, one)) for one in ids)
    known = (one for one in found if one.record.is_known_to(context.sender.addresses))
    lines = "\n".join(wrap(overview.in_a_line(one)) for one in known if not one.record.over)
    return f"The leagues:\n\n{lines}" * bool(lines)
