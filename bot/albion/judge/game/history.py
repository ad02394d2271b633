"""A game's past, as one reader may know it, and what the archive has of the game."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from albion.formats.saved_game.game import saved_game
from albion.judge.game import computer
from albion.judge.game.game import Game
from albion.reports.archive.chronicle import Chronicle
from albion.reports.bulletin import Release
from albion.reports.pad.post import Post, pad_path
from albion.rules.view.questions import board_is_public, in_hindsight
from albion.rules.view.views import OBSERVER, View, Viewer, survey, view
from albion.store import games, phases, press_and_log
from albion.store.records import PhaseRecord, Seat


def standing_phases(game: Game) -> list[PhaseRecord]:
    return phases.history(game.transaction.connection, game.record.id)


def views(game: Game, viewer: Viewer, past: Sequence[PhaseRecord] | None = None) -> list[View]:
    """The first position, then each phase played. All is revealed once the game is over."""
    past = past or standing_phases(game)
    if game.state == "finished":
        viewer = in_hindsight(game.variant, viewer)
    seen = [survey(game.variant, viewer, past[0].position)]
    for phase, following in pairwise(past):
        assert phase.outcome
        # The GM may have corrected the position that the phase led to.
        outcome = replace(phase.outcome, after=following.position)
        seen.append(view(game.variant, viewer, phase.position, outcome))
    if game.progress.ending:
        seen[-1] = replace(seen[-1], after=replace(seen[-1].after, ending=game.progress.ending))
    return seen


def present(game: Game, viewer: Viewer, past: Sequence[PhaseRecord] | None = None) -> View:
    """Where things stand, without the orders that led there."""
    last = views(game, viewer, past)[-1]
    return View(last.after, seen=last.seen)


def public_press(game: Game) -> dict[str, list[Release]]:
    """By phase. Releases that wait for the open phase's report are not yet public."""
    open_phase = str(game.position.phase) if game.running else None
    press: dict[str, list[Release]] = {}
    for article in press_and_log.articles(game.transaction.connection, game.record.id):
        if article.kind == "broadcast" or article.phase not in (open_phase, press_and_log.UNSENT):
            author = article.author + ", at the end of the game" * (article.kind == "statement")
            release = Release(author, article.text, article.dateline)
            press.setdefault(article.phase, []).append(release)
    return press


def saved(game: Game) -> dict[str, Any]:
    """The game in the saved-game format. The open phase's orders are still secret."""
    past = standing_phases(game)
    played = [
        (
            phase.position if phase.outcome else game.position,
            [(power, order) for power, used in (phase.used or {}).items() for order in used.orders],
        )
        for phase in past
    ]
    abandoned = {
        phase.position.phase: [power for power, used in phase.used.items() if used.abandoned]
        for phase in past
        if phase.used
    }
    corrected = [
        following.position.phase
        for phase, following in pairwise(past)
        if phase.outcome and phase.outcome.after != following.position
    ]
    return saved_game(game.name, game.variant, played, abandoned=abandoned, corrected=corrected)


def chronicle(game: Game) -> Chronicle:
    past = standing_phases(game)
    seen = views(game, OBSERVER, past)
    by_phase = public_press(game)
    press = [tuple(by_phase.get(str(one.played), ())) for one in seen]
    press[-1] += tuple(by_phase.get(str(game.position.phase), ()))
    return Chronicle(
        game.name,
        game.variant,
        game.state,
        tuple(games.aliases(game.transaction.connection, game.record)),
        tuple(seen),
        tuple(press),
        (past[0].opened, *(phase.played for phase in past if phase.played)),
        game.transaction.installation.own_folder(game.variant),
        tuple(computer.titles(game)),
        post=post_of(game),
        notation=game.settings.notation,
    )


def post_of(game: Game) -> Post | None:
    """None if the game has no public order pad."""
    if not (game.running and game.settings.listed and board_is_public(game.variant)):
        return None
    judge = game.transaction.installation
    return Post(
        judge.address,
        judge.plus_addressing,
        game.progress.with_next,
        postal=game.settings.notation == "postal",
        deadline=game.timing.deadline if game.state == "playing" else None,
        zone=game.settings.zone,
    )


def pad_link(game: Game, seat: Seat) -> str:
    """Empty unless the seat has something to order on a public pad."""
    url = game.transaction.installation.archive_url
    if not (url and seat.role == "player" and seat.holder and (post := post_of(game))):
        return ""
    from albion.reports.archive.site import folder_name  # Slow to import.

    page = f"{url}/{folder_name(game.name)}/{pad_path(game.position.phase)}"
    fragment = post.fragment(seat.holder.key, seat.power, postal=game.notation(seat) == "postal")
    return (page + fragment) * game.file.has_choices(seat)
