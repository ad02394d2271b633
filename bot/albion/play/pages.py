"""What the player sees: the list of games, and one game. All is made from the seat's own view."""

import re
from collections.abc import Iterator, Sequence

from albion.formats.variant.load import variant_folders
from albion.judge.game import history
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.game.order_file import entries_of
from albion.judge.game.send_results import to_draw
from albion.judge.game.transaction import looking
from albion.judge.game.variant_cache import variant_named
from albion.play.practice import LEVELS, last_turn, own_seat
from albion.reports.letters.phase.advice import advice
from albion.reports.map.draw import draw_svg, geometry_for
from albion.reports.notation import write_entry
from albion.reports.pad.page import SCRIPTS, pad, page
from albion.reports.results.narrative import account
from albion.reports.results.own_news import own_news
from albion.reports.results.standing import ending_text
from albion.rules.calendar import ADJUSTMENTS, RETREATS
from albion.rules.orders.choices import choices
from albion.rules.variant import Variant
from albion.rules.view.views import View
from albion.store import games

_FRAME = re.compile(r'height="[^"]*" viewBox="[^"]*"')


def front_page(installation: Installation, problems: Sequence[str] = ()) -> str:
    with looking(installation) as transaction:
        begun = [
            {
                "name": game.name,
                "title": _title(game),
                "about": f"{game.variant.definition.title}, {game.settings.level}",
                "over": not game.running,
            }
            for game in map(transaction.glance, reversed(games.in_state(transaction.connection)))
        ]
    variants = dict(_variants(installation))
    values = {"games": begun, "variants": variants, "levels": LEVELS, "problems": problems}
    return page("play/front.html", ("front.js",), values, served=True)


def _title(game: Game) -> str:
    return f"{game.title(own_seat(game))}, {game.phase_title if game.running else 'the end'}"


def _variants(installation: Installation) -> Iterator[tuple[str, Variant]]:
    names = variant_folders(installation.variants)
    for name in sorted(names, key=lambda name: (name != "standard", name)):
        try:
            variant = variant_named(installation, name)
        except Declined:
            continue  # `albion variant check` says what is wrong with it.
        if not variant.seat_per_unit:
            yield name, variant


def game_page(game: Game, problems: Sequence[str] = (), typed: str = "") -> str:
    variant, seat = game.variant, own_seat(game)
    news, position = _news(game), game.orderable(seat)
    due = choices(variant, position, seat.power)
    made = pad(
        variant,
        news[-1],
        position,
        [seat.power],
        game.transaction.installation.own_folder(variant),
        # What has been tapped is forgotten once it is on file.
        draft=f"{game.name} {game.phase.id} {len(game.file.sent_by(seat))}",
        on_file=[write_entry(variant, one, "modern") for one in entries_of(game.file.of(seat))],
    )
    told = account(variant, news, "modern")
    plain = position.phase.kind in (RETREATS, ADJUSTMENTS)  # The pad says all of these.
    values = {
        "game": game,
        "power": seat.power,
        "title": _title(game),
        "pad": made,
        "told": told,
        "own": own_news(variant, news, told, seat.power),
        "has_played": news[0].played is not None,
        "ending": ""
        if game.running
        else ending_text(variant, game.position) or "The game is over.",
        "advice": advice(variant, seat.power, position, due) if due and not plain else (),
        "problems": problems,
        "typed": typed,
    }
    return page("play/game.html", (*SCRIPTS, "play.js"), values, served=True)


def last_move_map(game: Game) -> str:
    shown = to_draw(_news(game))
    folder = game.transaction.installation.own_folder(game.variant)
    width, height = geometry_for(game.variant, folder).size
    # Only the board, without its heading and key, so that it lies exactly over the pad's.
    frame = f'height="{height}" viewBox="0 0 {width} {height}"'
    return _FRAME.sub(frame, draw_svg(game.variant, shown, folder=folder), 1)


def _news(game: Game) -> list[View]:
    """The phases since the player last ordered, or else the position."""
    past = history.standing_phases(game)
    seen, place = history.views(game, game.viewer(own_seat(game)), past), last_turn(game, past)
    return [View(seen[-1].after, seen=seen[-1].seen)] if place is None else seen[place + 1 :]
