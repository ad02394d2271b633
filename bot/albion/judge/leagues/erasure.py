"""Erasing a person from leagues. Their scores stay, as nobody's, so that no other's place moves."""

import re

from msgspec.structs import replace

from albion.judge.game.errors import Declined
from albion.judge.game.transaction import Transaction
from albion.judge.leagues.league import League, changing
from albion.same_address import plain_address
from albion.store.club import leagues
from albion.store.club.league_records import Entrant
from albion.store.upkeep import erasure

NOBODY = "(erased)"


def erase(transaction: Transaction, address: str) -> list[str]:
    """Returns what they were."""
    plain, were = plain_address(address), []
    for league_id in leagues.of_person(transaction.connection, [address]):
        with changing(transaction, league_id) as league:
            record = league.record
            others = [one for one in record.directors if plain_address(one) != plain]
            if not others and record.directors and not record.over:
                raise Declined(
                    f"Nothing was erased: that is the only director of {league.name}. First name "
                    f"another, with albion league add {league.name} --director ADDRESS."
                )
            record.directors = others
            for entrant in record.entrants:
                if entrant.has_any_of([plain]):
                    _erase_entrant(league, entrant)
            were.append(f"a place in the league {league.name}")
    return were


def _erase_entrant(league: League, entrant: Entrant) -> None:
    record, name = league.record, entrant.name
    entrant.address, entrant.earlier, entrant.name, entrant.part = "", (), NOBODY, "removed"
    record.apart = [
        rest
        for group in record.apart
        if len(rest := tuple(n for n in group if n != entrant.number)) > 1
    ]
    # Mail may have been wrapped within the name.
    words = r"\s+".join(map(re.escape, name.split()))
    pattern = re.compile(rf"(?<!\w){words}(?!\w)")

    def struck(text: str) -> str:
        return pattern.sub(NOBODY, text) if name else text

    for played in record.rounds:
        for number, one in played.corrections.items():
            reason = NOBODY if number == entrant.number else struck(one.reason)
            played.corrections[number] = replace(one, reason=reason)
    erasure.rewrite_league_mail(
        league.transaction.connection, league.name, record.directors, struck
    )
