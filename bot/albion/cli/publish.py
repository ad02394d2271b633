"""albion publish: write the archive."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import click

from albion.cli.progress import progress
from albion.formats.saved_game.game import BadSavedGame, SavedGame, read_saved_games
from albion.formats.variant.load import BadVariant, load_variant, variant_folder
from albion.replay import replay
from albion.reports.archive.chronicle import Chronicle
from albion.reports.archive.shelf import InTheWay, locked
from albion.reports.archive.site import write_site
from albion.reports.league.standings import Standings
from albion.rules.view.views import GM, OBSERVER, survey, view
from albion.service.home import home


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--game", "names", metavar="NAME", multiple=True, help="Only this game. May be repeated."
)
@click.option("--league", metavar="NAME", multiple=True, help="Only this league and its boards.")
@click.option(
    "--saved",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Take the games from this file of saved games, and not from the database.",
)
def publish(
    folder: Path | None, names: tuple[str, ...], league: tuple[str, ...], saved: Path | None
) -> None:
    """Write the archive into FOLDER, as a static site.

    FOLDER is "archive" in the judge's home unless you give one. The site holds only what an
    observer may see. Publishing again brings it up to date, and leaves your own files alone.
    """
    folder = folder or home() / "archive"
    try:
        tables = _own_leagues(league) if league or not (saved or names) else []
        names += tuple(board.name for one in tables for board in one.boards if league)
        games: Iterator[Chronicle] = iter(())
        if names or not league:
            games = _saved_games(saved, names) if saved else _own_games(names)
        with locked(folder):  # A running judge may be keeping the same folder.
            write_site(progress(games, "games", len(names) or None), folder, tables)
    except InTheWay as error:
        raise click.ClickException(f"{error} Move it, or publish to another folder.") from error
    except (BadSavedGame, BadVariant) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        cause = f"{error.filename or folder}: {error.strerror or error}"
        raise click.ClickException(f"The archive could not be written. {cause}.") from error
    click.echo(f"Published {folder / 'index.html'}")


def _own_leagues(names: Sequence[str]) -> list[Standings]:
    from albion.cli.history import public_standings

    return public_standings(names)


def _own_games(names: Sequence[str]) -> Iterator[Chronicle]:
    from albion.cli.history import chronicles

    games = chronicles(names)
    first = list(islice(games, 1))  # A wrong name is refused before anything is written.
    return chain(first, games)


def _saved_games(file: Path, names: Sequence[str]) -> Iterator[Chronicle]:
    games: dict[str, tuple[str, SavedGame]] = {}
    for place, saved in enumerate(read_saved_games(file), 1):
        name = str(saved.id) or f"game-{place}"
        name += f"-{place}" if name.lower() in games else ""
        games[name.lower()] = name, saved
    if missing := [name for name in names if name.lower() not in games]:
        raise click.ClickException(f'{file} holds no game "{missing[0]}".')
    return (_chronicle(*games[name.lower()]) for name in names or games)


def _chronicle(name: str, saved: SavedGame) -> Chronicle:
    own = [home() / "variants"]
    replayed = replay(saved, load_variant(saved.map, own))
    variant = replayed.variant
    finished = replayed.last.ending is not None
    viewer = GM if finished else OBSERVER  # The fog lifts when a game ends.
    views = (
        survey(variant, viewer, replayed.played[0][0] if replayed.played else replayed.last),
        *(view(variant, viewer, before, outcome) for before, outcome in replayed.played),
    )
    return Chronicle(
        name,
        variant,
        "finished" if finished else "playing",
        aliases=(),
        views=views,
        press=((),) * len(views),
        dates=(),
        folder=variant_folder(saved.map, own),
    )
