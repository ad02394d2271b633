"""The pad's pages. Each carries its own script and styles, and allows no others."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from albion.reports.html.pages import render
from albion.reports.map.draw import draw_svg, geometry_for
from albion.reports.notation import write_place
from albion.reports.pad.marks import Marks, areas
from albion.reports.pad.post import Post
from albion.reports.pad.sheet import sheet
from albion.reports.prose import unit_in
from albion.reports.times import write_time
from albion.rules.board import Board
from albion.rules.position import Position
from albion.rules.units import Power
from albion.rules.variant import Variant
from albion.rules.view.views import View

_HERE = Path(__file__).parent
_NONE = "'none'"
SCRIPTS = ("view.js", "board.js", "pad.js")


class Pad(Struct, frozen=True):
    map: str  # SVG.
    data: str  # JSON, safe inside a script element.
    units: dict[str, list[str]]  # By power's name, for a reader who cannot see the map.


def pad(
    variant: Variant,
    view: View,
    position: Position,
    powers: Sequence[Power],
    folder: Path | None,
    **more: object,
) -> Pad:
    """`view` is drawn, and orders are judged against `position`. `more` is for the scripts."""
    geometry = geometry_for(variant, folder)
    marks, seen = Marks(variant.board, geometry, view.after), view.after.units.values()
    data = {
        "size": geometry.size,
        "areas": areas(variant.board, geometry),
        "names": {code: variant.board.name(code) for code in sorted(variant.board.spaces)},
        "sheets": {power: sheet(variant, position, power, marks, seen) for power in powers},
        **more,
    }
    return Pad(
        draw_svg(variant, View(view.after, seen=view.seen), folder=folder),
        msgspec.json.encode(data).decode().replace("<", "\\u003c"),
        _in_words(variant.board, view.after),
    )


def _in_words(board: Board, position: Position) -> dict[str, list[str]]:
    units = [(unit, "") for unit in position.units.values()]
    units += [(cargo.army, " (aboard)") for cargo in position.aboard.values()]
    units += [(one.unit, " (dislodged)") for one in position.dislodged.values()]
    told: dict[str, list[str]] = {}
    for unit, note in sorted(units, key=lambda pair: (pair[0].power, pair[0].at)):
        owner = board.power_name(unit.power) if unit.power else "Unknown"
        told.setdefault(owner, []).append(unit_in(board, unit) + note)
    return told


def open_page(
    game: str, variant: Variant, position: Position, post: Post, folder: Path | None
) -> str:
    """For a game whose board is public."""
    title = variant.calendar.title(position.phase)
    powers = [power for power in variant.played if position.survives(power)]
    about = {"game": game, "phase": str(position.phase), "title": title, "post": post}
    names = {code: write_place(variant, code, "postal") for code in sorted(variant.board.spaces)}
    made = pad(variant, View(position), position, powers, folder, **about, postal_names=names)
    due = write_time(post.deadline, post.zone) if post.deadline else ""
    return page("pad/open.html", (*SCRIPTS, "post.js"), {**about, "pad": made, "due": due})


def closed_page(game: str, open_now: tuple[str, str] | None) -> str:
    """`open_now`: the open phase's title and page, if there is one."""
    return page("pad/closed.html", ("closed.js",), {"game": game, "open_now": open_now})


def page(
    template: str, scripts: Sequence[str], values: Mapping[str, object], *, served: bool = False
) -> str:
    """Only a page that is `served` may post a form or show a picture, and only its server's."""
    script, style = "".join(map(_asset, scripts)), _asset("pad.css")
    own = "'self'" if served else ""
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        f"img-src data: {own}; form-action {own or _NONE}; base-uri 'none'"
    )
    return render(template, script=script, style=style, policy=policy, **values)


@cache
def _asset(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
