"""One game's folder of the archive: its front page, a page and a map a phase, and its issue."""

from collections import Counter
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from albion.reports.archive.chart import chart
from albion.reports.archive.chronicle import Chronicle
from albion.reports.archive.maps import PhaseMap, map_files, phase_map
from albion.reports.archive.shelf import Shelf
from albion.reports.bulletin import Release
from albion.reports.html.pages import power_colours, render
from albion.reports.letters.computer import plays
from albion.reports.map.colours import liveries
from albion.reports.results.narrative import account, phase_title
from albion.reports.results.standing import ending_text
from albion.reports.results.tally import tally
from albion.reports.times import write_date
from albion.rules.calendar import MOVEMENT
from albion.rules.view.views import View

CARD = ".albion-game.json"


class Card(Struct, frozen=True):
    """What the site's own pages say of a game, kept so that one game can be published alone."""

    name: str
    variant: str
    state: str
    aliases: tuple[str, ...]
    status: str
    leaders: str
    latest: str  # The name of its last page.
    map: str  # The file of its last map. Empty if there is none.
    date: datetime | None
    report: str  # Its latest move, as HTML for the issue.


class PhasePage(Struct):
    """A phase's page."""

    name: str
    title: str
    year: int
    view: View
    press: tuple[Release, ...]
    date: str
    map: PhaseMap | None = None
    printed_map: PhaseMap | None = None  # Lettered like the issue, if the issue shows it.


def write_game(game: Chronicle, folder: Path) -> None:
    steps = _steps(game)
    shelf = Shelf(folder)
    files = [file for step in steps for file in (f"{step.name}.html", *map_files(step.name))]
    shelf.claim([*files, "index.html", "issue.html", CARD])
    for step in steps:
        step.map = phase_map(game, step.view, step.name, shelf, game.notation)
    _draw_for_the_issue(game, steps, shelf)
    card = _card(game, steps, folder.name)
    common = {"game": game, "card": card, "steps": steps, "colours": power_colours(game.variant)}
    for number, step in enumerate(steps):
        page = render(
            "archive/phase.html",
            step=step,
            told=account(game.variant, [step.view], game.notation),
            ending=ending_text(game.variant, step.view.after),
            previous=steps[number - 1] if number else None,
            next=steps[number + 1] if step is not steps[-1] else None,
            **common,
        )
        shelf.put(f"{step.name}.html", page.encode())
    table = tally(game.variant, game.views, every_count=True)
    curves = chart(table, liveries(game.variant.board))
    front = render("archive/game.html", table=table, chart=curves, **common)
    shelf.put("index.html", front.encode())
    whole = _report(game, steps[1:] or steps, card.status, "")
    issue = render("archive/issue.html", root="../", reports=[whole], date=steps[-1].date)
    shelf.put("issue.html", issue.encode())
    shelf.put(CARD, msgspec.json.encode(card))
    shelf.tidy()


def _steps(game: Chronicle) -> list[PhasePage]:
    steps = []
    seen: Counter[str] = Counter()
    for number, view in enumerate(game.views):
        phase, title = view.played or view.after.phase, phase_title(game.variant, view)
        if view.played:
            name = str(phase)
        else:
            name, title = (
                ("position", f"Position for {title}") if number else ("start", "The start")
            )
        seen[name] += 1
        name += f"-{seen[name]}" if seen[name] > 1 else ""
        date = write_date(game.dates[number]) if game.dates else ""
        steps.append(PhasePage(name, title, phase.year, view, game.press[number], date))
    return steps


def _last_move(steps: list[PhasePage]) -> int:
    """Its place among the steps. With no move yet, the last step stands for it."""
    moves = [n for n, s in enumerate(steps) if s.view.played and s.view.played.kind == MOVEMENT]
    return moves[-1] if moves else len(steps) - 1


def _draw_for_the_issue(game: Chronicle, steps: list[PhasePage], shelf: Shelf) -> None:
    for number in {_last_move(steps), len(steps) - 1}:
        step = steps[number]
        if step.view.after.fogged:
            continue  # An observer's map is blank.
        if game.notation == "postal":
            step.printed_map = step.map
        else:
            name = f"{step.name}-postal"
            shelf.claim(map_files(name))
            step.printed_map = phase_map(game, step.view, name, shelf, "postal")


def _card(game: Chronicle, steps: list[PhasePage], folder: str) -> Card:
    variant, last = game.variant, steps[-1]
    now = last.view.after
    status = ending_text(variant, now) or (
        "The game has ended."
        if game.state == "finished"
        else f"{'Paused before' if game.state == 'paused' else 'Next:'} "
        f"{variant.calendar.title(now.phase)}."
    )
    status = " ".join([status, *plays(game.computers)])
    counts = {} if now.fogged else Counter(now.centres.values())
    leaders = sorted(counts, key=lambda power: (-counts[power], power))
    return Card(
        game.name,
        variant.definition.title,
        game.state,
        game.aliases,
        status,
        ", ".join(f"{variant.board.power_name(power)}\u00a0{counts[power]}" for power in leaders),
        last.name,
        last.map.file if last.map else "",
        game.dates[-1] if game.dates else None,
        _report(game, steps[_last_move(steps) :], status, f"{folder}/"),
    )


def _report(game: Chronicle, steps: list[PhasePage], status: str, folder: str) -> str:
    """These phases as a zine printed them, with the last move's map and the present position."""
    told = [(step, account(game.variant, [step.view], "postal")) for step in steps]
    return render(
        "archive/report.html",
        game=game,
        told=told,
        status=status,
        folder=folder,
        present=steps[-1],
    )
