"""Which lines of a mail are for a league.

To the grammar, JOIN LEAGUE spring and CREATE LEAGUE spring name a game called "league", and there
may be one. Only the database can tell.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from albion.formats.variant.load import variant_folders
from albion.judge.game.transaction import Transaction
from albion.reading.commands import league_requests as lr
from albion.reading.commands import requests as r
from albion.reading.commands.divide import Section
from albion.reading.commands.layout import is_greeting, is_punctuated
from albion.reading.commands.parse import is_shouted
from albion.store import games
from albion.store.club import leagues
from albion.store.club.league_records import LeagueRecord

_WRAPPED_AT = 68  # Few mail programs wrap sooner.


def for_leagues(
    transaction: Transaction, sender: str, addresses: frozenset[str], sections: Sequence[Section]
) -> list[Section]:
    found: list[Section] = []
    created: set[str] = set()
    for section in sections:
        request = _translated(transaction, section) or section.request
        if isinstance(request, r.Text) and found:
            found[-1], request = _rejoined(found[-1], request)
            if not any(map(str.strip, request.lines)):
                continue
        if isinstance(request, r.Standby) and request.words and not is_shouted(section.typed):
            found.append(Section(r.Text((section.typed,))))  # "Standby for news as it comes"
            continue
        if isinstance(request, lr.ToLeague):
            meant = is_shouted(section.typed) or request.name.casefold() in created
            if not meant and _is_talk(transaction, sender, addresses, request, section.typed):
                found.append(Section(r.Text((section.typed,))))
                continue
            if isinstance(request, lr.LeagueCreate):
                created.add(request.name.casefold())
        found.append(Section(request, section.typed))
    return found


def _translated(transaction: Transaction, section: Section) -> lr.ToLeague | None:
    request, connection = section.request, transaction.connection
    if isinstance(request, r.Create) and request.name.lower() in lr.LEAGUE:
        name, _, options = request.options.partition(" ")
        bare = [word for word in request.options.lower().split() if word != "gunboat"]
        variant = "-".join(word for word in bare if "=" not in word) or "standard"
        of_a_game = variant in variant_folders(transaction.installation.variants)
        return None if of_a_game else lr.LeagueCreate(name.rstrip(".,:"), options)
    if not isinstance(request, r.Join | r.Standby):
        return None
    joins = isinstance(request, r.Join)
    name, words = (
        request.name,
        request.preferences if isinstance(request, r.Join) else request.words,
    )
    if called := lr.league_in(f"{name} {words}"):
        if games.named(connection, name) and not leagues.named(connection, called[0]):
            return None
        name, words = called
    elif games.named(connection, name) or not leagues.named(connection, name):
        return None
    elif joins and words and f" as {words.lower()}" in " ".join(section.typed.lower().split()):
        words = f"as {words}"
    return (lr.LeagueJoin if joins else lr.LeagueStandby)(name, words)


def _is_talk(
    transaction: Transaction, sender: str, addresses: frozenset[str], asks: lr.ToLeague, typed: str
) -> bool:
    """Of a line that is not in capitals: "Standings matter", "League spring start is late"."""
    if isinstance(asks, lr.LeagueStandings) and not asks.name:
        return False
    if asks.parts is None or (isinstance(asks, lr.LeagueCreate) and is_punctuated(typed)):
        return True
    if isinstance(asks, lr.LeagueCreate | lr.Directing):
        return not is_theirs_to_ask(transaction, sender, addresses, asks)
    return not league_known_to(transaction, asks.name, addresses)


def _rejoined(above: Section, text: r.Text) -> tuple[Section, r.Text]:
    """A long command, with what a mail program has moved to the next lines."""
    request, last, lines = above.request, above.typed, list(text.lines)
    if not isinstance(request, lr.ToLeague) or not request.runs_on:
        return above, text
    words, typed = request.words + "," * (last.endswith(",") and request.words[-1:] != ","), last
    while lines and (line := lines[0].strip()) and not is_greeting(line.rstrip(",")):
        first = line.split()[0]
        if len(f"{last} {first}") <= _WRAPPED_AT and last[-1] != "," and first.upper() != "BECAUSE":
            break
        words, typed, last = f"{words} {line}", f"{typed} {line}", lines.pop(0).strip()
    return Section(replace(request, words=words.strip()), typed), replace(text, lines=tuple(lines))


def league_known_to(
    transaction: Transaction, name: str, addresses: frozenset[str]
) -> LeagueRecord | None:
    league_id = leagues.named(transaction.connection, name)
    league = leagues.load(transaction.connection, league_id) if league_id else None
    return league if league and league.is_known_to(addresses) else None


def is_theirs_to_ask(
    transaction: Transaction, sender: str, addresses: frozenset[str], request: lr.ToLeague
) -> bool:
    """Whether it needs proof of its sender, and would then be heard."""
    if isinstance(request, lr.LeagueCreate):
        return transaction.installation.may_create(sender)
    if not (league := league_known_to(transaction, request.name, addresses)):
        return False
    if isinstance(request, lr.Directing):
        return league.is_directed_by(addresses)
    if isinstance(request, lr.LeagueLeave):
        return league.entrant_with(addresses) is not None
    return isinstance(request, lr.LeagueJoin)
