"""A league's folder of the archive: its standings as a page, and as CSV."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct

from albion.reports.archive.shelf import Shelf
from albion.reports.html.pages import render
from albion.reports.league.standings import SEALED, Standings, figure, standings_csv

CARD = ".albion-league.json"


class LeagueCard(Struct, frozen=True):
    name: str
    state: str


def write_league(standings: Standings, folder: Path, folder_of: Callable[[str], str]) -> None:
    """`standings` hold only what anybody may see. A board is linked to if it has been published."""
    shelf = Shelf(folder)
    shelf.claim(["index.html", "standings.csv", CARD])
    links = {
        board.name: f"../{folder_of(board.name)}/index.html"
        for board in standings.boards
        if (folder.parent / folder_of(board.name) / "index.html").is_file()
    }
    page = render("archive/league.html", table=standings, links=links, figure=figure, why=SEALED)
    shelf.put("index.html", page.encode())
    # Without the mark, Excel does not take it for UTF-8.
    shelf.put("standings.csv", standings_csv(standings).encode("utf-8-sig"))
    shelf.put(CARD, msgspec.json.encode(LeagueCard(standings.league, standings.state)))
    shelf.tidy()
