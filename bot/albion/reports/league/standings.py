"""A league's standings as one reader may see them, and as text or CSV."""

import csv
import io
import re
from typing import Literal

from msgspec import Struct

from albion.reports.prose import wrap

SEALED = (
    "This league is anonymous, so the table has no names and no rounds: a score would show whose "
    "seat had earned it."
)
_NAME_WIDTH = 24
# A spreadsheet may also begin a cell after a semicolon, whatever the quotes say.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])")


class Result(Struct, frozen=True):
    """One person's round."""

    kind: Literal["", "playing", "played", "forfeit", "bye"] = ""
    board: str = ""
    power: str = ""
    earned: float | None = None
    corrected: float | None = None
    reason: str = ""

    @property
    def points(self) -> float | None:
        return self.earned if self.corrected is None else self.corrected

    @property
    def cell(self) -> str:
        if self.points is None:
            return {"playing": "...", "bye": "bye"}.get(self.kind, "-")
        marks = {"forfeit": "f", "bye": "b"}
        return figure(self.points) + ("*" if self.reason else marks.get(self.kind, ""))


class Row(Struct, frozen=True):
    place: int
    total: float
    name: str = ""
    results: tuple[Result, ...] = ()


class BoardSheet(Struct, frozen=True):
    name: str
    round: int
    verdict: str  # Empty while it is played.
    seats: tuple[tuple[str, str], ...]  # Each power, and who was drawn for it.


class Standings(Struct, frozen=True):
    league: str
    state: str
    scoring: str
    rounds: int  # Those that have been started.
    rows: tuple[Row, ...]
    boards: tuple[BoardSheet, ...]
    sealed: bool = False  # Then no board has seats, and no row but the reader's own has a name.

    @property
    def corrections(self) -> list[str]:
        return [
            f"{row.name}, round {number}: {figure(result.corrected)}"
            + ("" if result.earned is None else f" in place of {figure(result.earned)}")
            + f". The director set it because {result.reason}"
            for row in self.rows
            for number, result in enumerate(row.results, 1)
            if result.corrected is not None
        ]

    @property
    def key(self) -> str:
        marks = {
            "...": "... still playing",
            "b": "b a bye",
            "f": "f the seat was forfeited",
            "*": "* corrected",
        }
        cells = {result.cell for row in self.rows for result in row.results}
        return "; ".join(v for k, v in marks.items() if any(one.endswith(k) for one in cells))


def figure(points: float) -> str:
    return f"{points + 0:.2f}"


def standings_text(standings: Standings) -> str:
    heading = wrap(f"{standings.league}: {standings.state}. Scoring: {standings.scoring}.")
    if not standings.rows:
        return f"{heading}\n\nNobody has entered yet.\n"
    lines = [["", "Player", "Total", *(f"R{n + 1} " for n in range(standings.rounds))]]
    for row in standings.rows:
        name = row.name if len(row.name) <= _NAME_WIDTH else _shortened(row.name)
        cells = (one.cell + " " * (one.cell[-1] not in "fb*") for one in row.results)
        lines.append([str(row.place), name, figure(row.total), *cells])
    shown = max(map(len, lines[1:]))
    widths = [max(len(line[n]) for line in lines if n < len(line)) for n in range(shown)]
    table = "\n".join(
        "  ".join(
            cell.ljust(width) if n == 1 else cell.rjust(width)
            for n, (cell, width) in enumerate(zip(line, widths, strict=False))
        ).rstrip()
        for line in lines
    )
    notes = [standings.key, *standings.corrections, SEALED * standings.sealed]
    return "\n\n".join([heading, table, *map(wrap, filter(None, notes))]) + "\n"


def _shortened(name: str) -> str:
    """The end stays, since it may be all that tells two names apart."""
    return f"{name[: _NAME_WIDTH - 9]}...{name[-6:]}"


def boards_text(boards: list[BoardSheet]) -> str:
    return "\n\n".join(
        wrap(f"{board.name}: {board.verdict}" if board.verdict else board.name)
        + "".join(f"\n  {power}: {name}" for power, name in board.seats)
        for board in boards
    )


def standings_csv(standings: Standings) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    rounds = range(standings.rounds if any(row.results for row in standings.rows) else 0)
    parts = ("score", "board", "power", "note")
    writer.writerow(["place", "name", "total", *(f"r{n + 1}_{p}" for n in rounds for p in parts)])
    for row in standings.rows:
        cells = [str(row.place), _as_text(row.name), figure(row.total)]
        for one in row.results or [Result() for _ in rounds]:
            note = f"corrected: {one.reason}" if one.reason else one.kind.replace("played", "")
            cells.append("" if one.points is None else figure(one.points))
            cells += map(_as_text, (one.board, one.power, note))
        writer.writerow(cells)
    return sheet.getvalue()


def _as_text(words: str) -> str:
    return _FORMULA.sub(r"\1'", words)
