"""The whole site: a folder a game, the list of games, and the latest issue."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from albion.reports.archive import league_page
from albion.reports.archive.chronicle import Chronicle
from albion.reports.archive.game_pages import CARD, Card, write_game
from albion.reports.archive.pads import write_pads
from albion.reports.archive.shelf import Shelf
from albion.reports.html.pages import TEMPLATES, render
from albion.reports.league.standings import Standings
from albion.reports.pad.post import FOLDER as PADS
from albion.reports.times import write_date

T = TypeVar("T")

_ASSETS = ("archive.css", "issue.css", "step.js", "map.js")
_PLAIN_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}")


def write_site(
    games: Iterable[Chronicle],
    folder: Path,
    leagues: Iterable[Standings] = (),
    *,
    pads: bool = True,
) -> None:
    """Writes these games and leagues. Any others that were published before stay."""
    shelf = Shelf(folder)
    shelf.claim(["index.html", "issue.html", *_ASSETS])
    for name in _ASSETS:
        shelf.put(name, (TEMPLATES / "archive" / name).read_bytes())
    try:
        for game in games:
            own = folder / folder_name(game.name)
            write_game(game, own)
            if pads:
                now = game.views[-1].after
                write_pads(game.name, game.variant, now, game.post, own, game.folder)
        for league in leagues:
            league_page.write_league(league, folder / folder_name(league.league), folder_name)
    finally:  # The games written before a failure are listed all the same.
        _write_front(shelf)


def withdraw(folder: Path) -> None:
    """Takes a game's or a league's folder down. The next `write_site` no longer lists it."""
    Shelf(folder / PADS).clear()
    Shelf(folder).clear()


def folder_name(game: str) -> str:
    """Safe in a path and in a link. Names that differ in more than case get different folders."""
    name = game.lower()
    if _PLAIN_NAME.fullmatch(name):
        return name
    stem = re.sub(r"[^a-z0-9]+", "-", name).strip("-")[:40] or "game"
    return f"{stem}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}"


def _write_front(shelf: Shelf) -> None:
    cards = _cards(shelf, CARD, Card)
    leagues = _cards(shelf, league_page.CARD, league_page.LeagueCard)
    shelf.put("index.html", render("archive/index.html", cards=cards, leagues=leagues).encode())
    # The issue carries the games in play; when there are none, those that have been played.
    printed = [card for card in cards.values() if card.state != "finished"] or [*cards.values()]
    dates = [card.date for card in printed if card.date]
    issue = render(
        "archive/issue.html",
        root="",
        reports=[card.report for card in printed],
        date=write_date(max(dates)) if dates else "",
    )
    shelf.put("issue.html", issue.encode())
    shelf.tidy()


def _cards(shelf: Shelf, name: str, kind: type[T]) -> dict[str, T]:
    cards = {}
    for file in sorted(shelf.folder.glob(f"*/{name}")):
        with suppress(msgspec.DecodeError):  # It is listed again when it is next published.
            cards[file.parent.name] = msgspec.json.decode(file.read_bytes(), type=kind)
    return cards
