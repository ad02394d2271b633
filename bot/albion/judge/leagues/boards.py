"""What a game owes to the league of which it is a board."""

from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.same_address import plain_address
from albion.store.club import leagues
from albion.store.club.league_records import LeagueRecord
from albion.store.records import Seat
from albion.store.settings import Settings


def _league(game: Game) -> LeagueRecord | None:
    return leagues.with_board(game.transaction.connection, game.record.id)


def keep_out(game: Game, address: str) -> None:
    """Some must not meet, and to refuse only them would tell who sits there."""
    if address not in game.progress.served and (league := _league(game)):
        raise Declined(
            f"{game.name} is a board of the league {league.name}, which fills its own seats. To "
            f"offer to take one, send STANDBY {league.name}."
        )


def keep_apart(game: Game, address: str, seat: Seat | None = None) -> None:
    """Before the GM gives this person that seat, or has them wait for any."""
    league = _league(game)
    entrant = league.entrant_with([plain_address(address)]) if league else None
    if not league or not entrant:
        return
    others = (one.address for one in game.players if one.holder and one is not seat)
    seated = [plain for plain in map(plain_address, others) if not entrant.has_any_of([plain])]
    if entrant.number in league.kept_from(seated):
        raise Declined(
            f"{address} is kept apart from somebody on this board. To let them meet, first send "
            f"LEAGUE {league.name} TOGETHER and their names."
        )


def keep_anonymous(game: Game, settings: Settings) -> None:
    """One board's names would also tell of the seats on others, since no power is repeated."""
    if settings.anonymous and not settings.unmask:
        return
    if (league := _league(game)) and league.terms.anonymous:
        raise Declined(f"{game.name} is a board of {league.name}, which was promised anonymity.")
