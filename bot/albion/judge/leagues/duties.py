"""What leagues do by themselves: score ended boards, seat new standbys, and start rounds.

What is to be done is read from the database each time, so a crash loses none of it. Each piece is
one transaction, which finds under the league's lock whether another worker has done it.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from albion.judge.game.errors import Declined
from albion.judge.game.installation import Installation
from albion.judge.game.transaction import working
from albion.store import rate_counts
from albion.store.club import leagues
from albion.store.database import OUTAGES

log = logging.getLogger(__name__)

RETRY_AFTER_A_CRASH = timedelta(minutes=10)


def attend_to_leagues(installation: Installation) -> bool:
    """Returns whether there was anything to do."""
    now = installation.clock()
    with installation.database.reading() as connection:
        if not leagues.any_work(connection, now):
            return False
        unscored = leagues.unscored(connection, now)
    for league_id, game_id in unscored:
        with _apart_from_other_leagues(installation, league_id):
            _score(installation, league_id, game_id)
    with installation.database.reading() as connection:
        due = leagues.due(connection, now)
    for league_id in due:
        with _apart_from_other_leagues(installation, league_id):
            _fill_vacancies(installation, league_id)
            _go_on(installation, league_id)
    return True


def _score(installation: Installation, league_id: int, game_id: int) -> None:
    from albion.judge.leagues.league import changing
    from albion.judge.leagues.scores import score_board

    with working(installation) as transaction:
        game = transaction.game(game_id)
        ended_in = game.phase.id if game.state == "finished" else 0
        if leagues.take_for_scoring(transaction.connection, game_id, ended_in):
            with changing(transaction, league_id) as league:
                score_board(league, game)


def _fill_vacancies(installation: Installation, league_id: int) -> None:
    from albion.judge.game.seats import seating
    from albion.judge.leagues.league import changing

    with installation.database.reading() as connection:
        seen = leagues.load(connection, league_id)
    if not seen.new_standbys:
        return
    for board in seen.running:
        with working(installation) as transaction:
            game = transaction.game(board.game_id)
            for seat in game.players if game.running else ():
                if seat.vacant and not seat.gone and game.position.survives(seat.power):
                    seating.fill_from_standbys(game, seat)
    with working(installation) as transaction, changing(transaction, league_id) as league:
        record = league.record
        record.new_standbys = tuple(n for n in record.new_standbys if n not in seen.new_standbys)


def _go_on(installation: Installation, league_id: int) -> None:
    from albion.judge.leagues import rounds, standings
    from albion.judge.leagues.league import changing
    from albion.reports.league.notices import round_not_started

    with working(installation) as transaction, changing(transaction, league_id) as league:
        news, league.record.news = league.record.news, ""
        if news:
            standings.send(league, standings.everybody(league), news)
    try:
        with working(installation) as transaction, changing(transaction, league_id) as league:
            if league.record.called:
                rounds.start(league)
    except Declined as why:
        with working(installation) as transaction, changing(transaction, league_id) as league:
            record = league.record
            if record.called:
                record.called = False
                league.tell(record.directors, round_not_started(len(record.rounds) + 1, str(why)))


@contextmanager
def _apart_from_other_leagues(installation: Installation, league_id: int) -> Iterator[None]:
    from albion.judge.leagues.league import League
    from albion.reports.league.notices import failed

    try:
        yield
    except OUTAGES:
        raise
    except Exception as error:
        log.exception("League %d could not be attended to", league_id)
        with installation.database.writing() as connection:
            leagues.put_off(connection, league_id, installation.clock() + RETRY_AFTER_A_CRASH)
        with suppress(ValueError), working(installation) as transaction:  # It may not even load.
            league = League(transaction, leagues.load(transaction.connection, league_id))
            tally, day = f"failures of league {league_id}", timedelta(days=1)
            if rate_counts.count(transaction.connection, tally, transaction.now, day) == 1:
                league.tell(league.record.directors, failed(type(error).__name__))
