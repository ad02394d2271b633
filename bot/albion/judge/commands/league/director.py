"""A director's commands. A league has no key, so each needs what a GM's gravest commands do."""

from collections.abc import Iterator
from contextlib import contextmanager

from albion.formats.variant.load import variant_folders
from albion.judge.commands.context import Context
from albion.judge.commands.league.entrant import asked_about, locked, parts_of
from albion.judge.commands.registry import Role, command, need_proof_of_sender
from albion.judge.game.errors import Declined
from albion.judge.leagues import entries, overview, rounds, scores, terms
from albion.judge.leagues.league import League
from albion.reading.commands import league_requests as lr
from albion.reports.prose import wrap


@contextmanager
def _directing(request: lr.Directing, context: Context) -> Iterator[tuple[League, dict[str, str]]]:
    def check(league: League) -> League:
        if not league.record.is_directed_by(context.sender.addresses):
            raise Declined(f"That command is only for a director of {league.name}.")
        return league

    found, parts = check(asked_about(context, request.name)), parts_of(request)
    with locked(context, found) as league:
        yield check(league), parts


def _pairs(context: Context, words: str) -> list[tuple[str, str]]:
    """A value may have spaces, as in move=2 days. A variant's name may stand alone."""
    variants = variant_folders(context.transaction.installation.variants)
    pairs: list[tuple[str, str]] = []
    for word in " ".join(words.split()).replace(" =", "=").replace("= ", "=").split():
        key, equals, value = word.partition("=")
        bare = word.lower().rstrip(",.")
        if equals or bare == "gunboat":
            pairs.append((key, value) if equals else (bare, "on"))
        elif bare in variants and not (pairs and pairs[-1] == ("variant", "")):
            pairs.append(("variant", bare))
        elif pairs:
            pairs[-1] = pairs[-1][0], f"{pairs[-1][1]} {word}"
        else:
            pairs.append((word, ""))
    return [(key, value.strip(" ,;.").removeprefix("to ")) for key, value in pairs]


@command(lr.LeagueCreate, allowed=Role.ANYONE, divides=True)
def create(request: lr.LeagueCreate, context: Context) -> str:
    """CREATE LEAGUE spring rounds=4 scoring=carnage move=2d: make a league or tournament, with you
    as its director, if you may create games."""
    if not context.transaction.installation.may_create(context.sender.address):
        raise Declined("Your address may not create leagues here. Ask whoever runs this judge.")
    need_proof_of_sender(context)
    pairs = _pairs(context, request.words)
    league = terms.create(context.transaction, request.name, [context.sender.address], pairs)
    return f"{wrap(entries.greeting(league).text)}\n\n{wrap(terms.shown(league.record.terms))}"


@command(lr.LeagueStatus, allowed=Role.ANYONE, asks=True)
def status(request: lr.LeagueStatus, context: Context) -> str:
    """LEAGUE spring STATUS: its people, their addresses, who is kept apart, and every seat."""
    with _directing(request, context) as (league, _):
        return overview.for_a_director(league)


@command(lr.LeagueSet, allowed=Role.ANYONE)
def set_terms(request: lr.LeagueSet, context: Context) -> str:
    """LEAGUE spring SET rounds=5 move=2d: change rounds, scoring, variant, spare, bye, entry, auto
    or unmask, or any setting of the boards that are still to start."""
    with _directing(request, context) as (league, _):
        return terms.change(league, _pairs(context, request.words))


@command(lr.LeagueAdd, allowed=Role.ANYONE)
def add(request: lr.LeagueAdd, context: Context) -> str:
    """LEAGUE spring ADD ann@example.org AS Ann Lee: enter someone, or change their name. Also ADD
    STANDBY, and ADD DIRECTOR."""
    with _directing(request, context) as (league, parts):
        part, name = parts["part"].lower(), parts["name"] or parts["before"]
        if name.lower() in ("standby", "director"):
            part, name = name.lower(), parts["before"]
        if part == "director":
            return entries.add_director(league, parts["address"])
        return entries.add(
            league, parts["address"], "standby" if part == "standby" else "player", name
        )


@command(lr.LeagueRemove, allowed=Role.ANYONE)
def remove(request: lr.LeagueRemove, context: Context) -> str:
    """LEAGUE spring REMOVE Ann: seat that person no more. Also REMOVE DIRECTOR and an address."""
    with _directing(request, context) as (league, parts):
        return (entries.remove_director if parts["director"] else entries.remove)(
            league, parts["who"]
        )


@command(lr.LeagueApart, allowed=Role.ANYONE)
def apart(request: lr.LeagueApart, context: Context) -> str:
    """LEAGUE spring APART Ann, Bob, Cy: never seat two of these on one board."""
    with _directing(request, context) as (league, _):
        return entries.keep_apart(league, request.people)


@command(lr.LeagueTogether, allowed=Role.ANYONE)
def together(request: lr.LeagueTogether, context: Context) -> str:
    """LEAGUE spring TOGETHER Ann, Bob: let these meet again."""
    with _directing(request, context) as (league, _):
        return entries.let_meet(league, request.people)


@command(lr.LeagueStart, allowed=Role.ANYONE)
def start(request: lr.LeagueStart, context: Context) -> str:
    """LEAGUE spring START: seat the next round, and start its boards. START ROUND 2 does so even
    while earlier boards are in play."""
    with _directing(request, context) as (league, parts):
        called = rounds.call(league, int(parts["round"]) if parts["round"] else None)
        return f"{called} The seating follows in another mail."


@command(lr.LeagueCorrect, allowed=Role.ANYONE)
def correct(request: lr.LeagueCorrect, context: Context) -> str:
    """LEAGUE spring CORRECT Ann ROUND 1 TO 12.5 BECAUSE she was late: set a person's score for a
    round. The reason is shown with the standings."""
    with _directing(request, context) as (league, parts):
        number = int(parts["round"])
        return scores.correct(league, parts["who"], number, parts["points"], parts["reason"])


@command(lr.LeagueRestore, allowed=Role.ANYONE)
def restore(request: lr.LeagueRestore, context: Context) -> str:
    """LEAGUE spring RESTORE Ann ROUND 1: take that correction back."""
    with _directing(request, context) as (league, parts):
        return scores.restore(league, parts["who"], int(parts["round"]))


@command(lr.LeagueEnd, allowed=Role.ANYONE)
def end(request: lr.LeagueEnd, context: Context) -> str:
    """LEAGUE spring END: cancel the rounds that have not been started."""
    with _directing(request, context) as (league, _):
        return rounds.end(league)


@command(lr.LeagueUnmask, allowed=Role.ANYONE)
def unmask(request: lr.LeagueUnmask, context: Context) -> str:
    """LEAGUE spring UNMASK: name the players of an anonymous league that is over, if it has
    unmask=on."""
    with _directing(request, context) as (league, _):
        return rounds.unmask(league)
