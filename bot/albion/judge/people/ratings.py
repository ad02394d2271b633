"""Ratings across games. They are worked out afresh, so they follow every rollback and erasure."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import Connection

from albion.judge.people.reliability import added_up
from albion.reports.letters.people import Ladder, Rated
from albion.rules.units import Power
from albion.store.club import attendance, people
from albion.store.club.attendance import Tally
from albion.store.club.finished import Finished, finished_games
from albion.store.club.people import People, Person

FIRST_RATING, POINTS_TO_A_UNIT = 1000, 20

Standing = tuple[int, ...]  # The greater, the better.
_WALKED_OUT: Standing = (-1,)


class _Played(Struct):
    """The finished games of one ladder, each as its people's standings."""

    games: list[dict[Person, Standing]] = []
    tallies: dict[Person, list[Tally]] = {}


def ladders(connection: Connection) -> dict[Ladder, list[Rated]]:
    """Best first. No figure on one ladder depends on a game of another."""
    everybody, names = people.everybody(connection), people.names(connection)
    by_game: dict[int, list[Tally]] = defaultdict(list)
    for tally in attendance.tallies(connection):
        by_game[tally.game_id].append(tally)
    played: dict[Ladder, _Played] = defaultdict(_Played)
    for game in finished_games(connection):
        tallies = by_game[game.id]
        powers = [one for one in tallies if not one.seat.rpartition(" ")[2].isdecimal()]
        ladder = played[Ladder(game.anonymous, len({one.seat for one in powers}) == 2)]
        if len(standings := _standings(game, powers, everybody)) > 1:
            ladder.games.append(standings)
        for one in tallies:
            if one.address:
                ladder.tallies.setdefault(everybody.at(one.address), []).append(one)
    return {one: _rated(played[one], names) for one in sorted(played) if played[one].games}


def _standings(game: Finished, tallies: Sequence[Tally], who: People) -> dict[Person, Standing]:
    if not game.ending or not game.ending.winners:
        return {}
    lasted, shares = Counter[Power](), Counter[tuple[Person, Power]]()
    walked_out: dict[Person, Standing] = {}
    for one in tallies:
        if one.mark != "abandoned":
            lasted[one.seat] += one.times
        if one.address and one.mark == "abandoned":
            walked_out[who.at(one.address)] = _WALKED_OUT
        elif one.address:
            shares[who.at(one.address), one.seat] += one.times
    powers_of = Counter(person for person, _ in shares)
    return {
        person: _standing(game, game.ending.winners, power, lasted[power])
        for (person, power), moves in shares.items()
        if 2 * moves > lasted[power] and powers_of[person] == 1
    } | walked_out


def _standing(game: Finished, winners: Sequence[Power], power: Power, moves: int) -> Standing:
    if len(winners) == 1:  # To a solo, all the others have lost alike.
        return (power in winners,)
    return power in winners, game.centres.count(power), moves


def _rated(played: _Played, names: dict[str, str]) -> list[Rated]:
    # Plackett-Luce, the library's usual model, can rank two tied seconds below the fourth.
    from openskill.models import BradleyTerryFull

    model, games = BradleyTerryFull(), Counter[Person]()
    skill = {person: model.rating() for standings in played.games for person in standings}
    for standings in played.games:
        places = [sum(other > one for other in standings.values()) for one in standings.values()]
        teams = model.rate([[skill[person]] for person in standings], ranks=[*map(float, places)])
        skill.update(zip(standings, (team[0] for team in teams), strict=True))
        games.update(standings.keys())
    rows = [
        Rated(
            tuple(sorted(person)),
            next((names[address] for address in sorted(person) if address in names), ""),
            FIRST_RATING + round(POINTS_TO_A_UNIT * one.ordinal()),
            games[person],
            added_up(played.tallies[person]).reliability,
        )
        for person, one in skill.items()
    ]
    # Not by address, which the order would then hint at.
    return sorted(rows, key=lambda row: (-row.rating, not row.name, row.name, -row.games))
