"""`albion advise`."""

import secrets
import sys
from functools import lru_cache
from math import isnan

import click
import msgspec
from msgspec.structs import replace

from albion.computer.player import STEPS_A_SECOND, Level, choose_orders
from albion.formats.saved_game.game import BadSavedGame, SavedGame, as_played
from albion.formats.saved_game.position import power_named
from albion.formats.variant.load import BadVariant, load_variant
from albion.replay import last_position, replay
from albion.rules.orders.kinds import Order
from albion.rules.position import Position
from albion.rules.variant import Variant
from albion.rules.view.commanders import seats
from albion.rules.view.views import View, Viewer, orderable, survey, view
from albion.service.home import home

MAX_LINE = 16 * 2**20
MAX_SECONDS = 600
RECENT_PHASES = 6


class Question(msgspec.Struct, frozen=True):
    game: SavedGame
    power: str


@click.command()
@click.option(
    "--seconds",
    type=click.FloatRange(0, MAX_SECONDS),
    default=1.0,
    show_default=True,
    help=f"About how much CPU time a move gets. A second is {STEPS_A_SECOND:,} steps of search.",
)
@click.option("--seed", type=int, help="The same seed gives the same orders. Random by default.")
@click.option(
    "--level",
    type=click.Choice([level.value for level in Level]),
    default=Level.NORMAL.value,
    show_default=True,
)
def advise(seconds: float, seed: int | None, level: str) -> None:
    """Give the computer player's orders, with no database.

    Each line of standard input is {"game": SAVED-GAME, "power": "FRANCE"}, and is answered at once
    with {"orders": [...]} for the game's last phase. A line that cannot be answered gets
    {"error": "..."}, and the exit code is then 1.
    """
    if isnan(seconds):
        raise click.BadParameter("it is not a number.", param_hint="--seconds")
    budget, failed = round(seconds * STEPS_A_SECOND), False
    while line := sys.stdin.buffer.readline(MAX_LINE + 1):
        text = line.removeprefix(b"\xef\xbb\xbf").strip()
        if not text and len(line) <= MAX_LINE:
            continue
        try:
            if len(line) > MAX_LINE:
                while line and not line.endswith(b"\n"):
                    line = sys.stdin.buffer.readline(MAX_LINE)
                raise BadSavedGame(f"The line is longer than {MAX_LINE >> 20} MB.")
            drawn = secrets.randbits(64) if seed is None else seed
            orders = _orders(_question(text), drawn, Level(level), budget)
            click.echo(msgspec.json.encode({"orders": list(map(str, orders))}))
        except (BadSavedGame, BadVariant) as error:
            click.echo(msgspec.json.encode({"error": str(error)}))
            failed = True
    if failed:
        sys.exit(1)


def _question(text: bytes) -> Question:
    try:
        return msgspec.json.decode(text, type=Question)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadSavedGame(f'The line is not {{"game": ..., "power": ...}}: {error}.') from None


@lru_cache(maxsize=4)
def _variant(name: str) -> Variant:
    return load_variant(name, [home() / "variants"])


def _orders(question: Question, seed: int, level: Level, budget: int) -> list[Order]:
    """Where command is divided, each of the power's seats chooses from its own view."""
    saved = question.game
    position = last_position(saved, _variant(saved.map))
    variant = as_played(saved, _variant(saved.map))
    power = power_named(variant, question.power)
    numbers = (0, *seats(position, power)) if variant.seat_per_unit else (0,)
    viewers = [Viewer(power, number) for number in numbers]
    orders: list[Order] = []
    for viewer, views in zip(viewers, _views(saved, variant, position, viewers), strict=True):
        known = orderable(variant, viewer, position)
        share = budget // max(len(numbers) - 1, 1)
        orders += choose_orders(
            variant, known, power, seed=seed, level=level, budget=share, views=views
        )
    return orders


def _views(
    saved: SavedGame, variant: Variant, position: Position, viewers: list[Viewer]
) -> list[list[View]]:
    """What each seat has been told: of each phase that the game gives orders for, and of now."""
    recent = saved.phases[-RECENT_PHASES:]
    try:
        # In the open only the last moves are of use, if there is a state to play them from.
        state = None if variant.limits_sight else recent[0].read_state()
        enough = state and state.units is not None and state.centers is not None
        played = replay(replace(saved, phases=recent) if enough else saved, variant).played
    except BadSavedGame:  # The last state is enough to go on.
        played = []
    return [
        [*(view(variant, viewer, *one) for one in played), survey(variant, viewer, position)]
        for viewer in viewers
    ]
