"""albion new"""

from collections.abc import Sequence
from datetime import datetime

import click

from albion.cli.common import judge
from albion.formats.saved_game.game import BadSavedGame, as_played, read_saved_games
from albion.formats.variant.load import BadVariant, load_variant
from albion.judge.game import computer, creation
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.game.seats import seating
from albion.judge.game.setting_names import described
from albion.judge.game.transaction import working
from albion.reading.commands.times import LONGEST, BadTime, read_moment
from albion.replay import last_position
from albion.reports.letters import seat_notices
from albion.reports.letters.computer import plays
from albion.reports.prose import counted, listed
from albion.rules.position import Position
from albion.rules.start import opening
from albion.rules.variant import Variant
from albion.service.wiring import send_queued
from albion.store.records import Role


@click.command(epilog=f"The settings are {listed(list(described()))}.")
@click.argument("name", metavar="GAME")
@click.option("--gm", "gms", required=True, multiple=True, metavar="ADDRESS")
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="POWER=ADDRESS",
    help="One for each. Italy=computer seats the computer.",
)
@click.option("--computers", is_flag=True, help="Start now, with the computer in each empty seat.")
@click.option("--standby", "standbys", multiple=True, metavar="ADDRESS", help="Waits for a seat.")
@click.option("--observer", "observers", multiple=True, metavar="ADDRESS")
@click.option("--variant", metavar="NAME", help="Default: standard, or the saved game's.")
@click.option("--deadline", metavar="ISO-TIME", help="The first one. Default: a full phase.")
@click.option("--from", "saved", metavar="SAVED-GAME", help="Take over from its last position.")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Such as early=on, or preset=albion-1970.",
)
def new(
    name: str,
    gms: Sequence[str],
    players: Sequence[str],
    computers: bool,
    standbys: Sequence[str],
    observers: Sequence[str],
    variant: str | None,
    deadline: str | None,
    saved: str | None,
    settings: Sequence[str],
) -> None:
    """Start a game, and mail each player and the GM.

    With no --player, the game waits for players to JOIN by mail, and starts when it is full.
    """
    with judge() as (config, installation):
        chosen, position = _board(installation, variant, saved)
        with working(installation) as transaction:
            game = creation.create(
                transaction, name, chosen, pairs_in(settings, "--set", "KEY=VALUE")
            )
            people: dict[Role, Sequence[str]] = {
                "gm": gms,
                "standby": standbys,
                "observer": observers,
            }
            for role, addresses in people.items():
                for address in addresses:
                    holder = seating.newcomer(game, seating.address_in(game, address))
                    seating.add_seat(game, role, holder)
            if players or computers or position or creation.places_left(game) <= 0:
                position = position or opening(game.variant)
                _seat_players(game, position, pairs_in(players, "--player", "POWER=ADDRESS"))
                creation.start(game, position, _deadline(game, deadline), computers=computers)
            else:
                _open_for_joining(game, deadline)
            summary = _summary(game)
        click.echo(summary)
        send_queued(config, installation)


def pairs_in(texts: Sequence[str], flag: str, shape: str) -> list[tuple[str, str]]:
    for text in texts:
        if "=" not in text:
            raise Declined(f'{flag} takes {shape}, and "{text}" has no "=".')
    return [(key, value) for key, _, value in (text.partition("=") for text in texts)]


def _board(
    installation: Installation, name: str | None, saved: str | None
) -> tuple[Variant, Position | None]:
    try:
        if not saved:
            return load_variant(name or "standard", installation.variants), None
        games = list(read_saved_games(saved))
        if len(games) != 1:
            raise Declined(f"{saved} holds {counted(len(games), 'game')}. --from needs just one.")
        variant = as_played(games[0], load_variant(name or games[0].map, installation.variants))
        position = last_position(games[0], variant)
    except (BadVariant, BadSavedGame) as error:
        raise Declined(str(error)) from None
    if position.ending:
        raise Declined(f"The game in {saved} is over.")
    return variant, position


def _seat_players(game: Game, position: Position, players: Sequence[tuple[str, str]]) -> None:
    creation.make_unit_seats(game, position)
    for name, address in players:
        seat = seating.seat_named(game, name)
        if not seat.vacant:
            raise Declined(f"{game.title(seat)} is given twice.")
        if seating.names_the_computer(address):
            seating.seat_computer(game, seat)
        else:
            holder = seating.newcomer(game, seating.address_in(game, address))
            seating.seat_holder(game, seat, holder)


def _deadline(game: Game, text: str | None) -> datetime | None:
    """However distant: scripts give such a date to a game that is run by hand."""
    try:
        return read_moment(text, game.transaction.now, game.settings.zone) if text else None
    except BadTime as error:
        raise Declined(f"--deadline: {error}") from None


def _open_for_joining(game: Game, deadline: str | None) -> None:
    if deadline:
        raise Declined("A game that has no players yet cannot have a --deadline.")
    game.log("Created.")
    judge_address = game.transaction.installation.address
    game.tell(game.gms, seat_notices.open_for_joining(game.name, judge_address))


def _summary(game: Game) -> str:
    if game.state == "forming":
        return f"{game.name} is created. Players join by mailing JOIN {game.name} to the judge."
    lines = [f"{game.name} has started. {game.deadline_line(None)}"]
    if game.timing.deadline and game.timing.deadline <= game.transaction.now:
        lines.append("That deadline has passed already.")
    elif game.timing.deadline and game.timing.deadline > game.transaction.now + LONGEST:
        lines.append("That deadline is more than a year away.")
    lines += plays(computer.titles(game))
    empty = [s for s in game.players if s.vacant and game.position.survives(s.power)]
    if empty:
        lines.append(f"Nobody plays {listed([game.title(seat) for seat in empty])} yet.")
    return "\n".join(lines)
