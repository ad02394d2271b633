"""A phase's map, and each order's part of it. Both are drawn again only if they have changed."""

import hashlib
import logging
from functools import cache
from importlib.metadata import version

import msgspec
from msgspec import Struct

from albion.reports.archive.chronicle import Chronicle
from albion.reports.archive.shelf import Shelf
from albion.reports.bulletin import Notation
from albion.reports.map.compose import compose
from albion.reports.map.draw import geometry_for
from albion.reports.map.svg import elements, to_svg
from albion.reports.notation import write_order
from albion.rules.view.views import View

log = logging.getLogger(__name__)


class TracedOrder(Struct, frozen=True):
    order: str  # As the page writes it.
    at: tuple[float, float]
    svg: str


class PhaseMap(Struct, frozen=True):
    file: str
    top: int
    width: int
    height: int
    orders: tuple[TracedOrder, ...]


def map_files(name: str) -> tuple[str, str]:
    return f"{name}.svg", f".albion-{name}.json"


def phase_map(
    game: Chronicle, view: View, name: str, shelf: Shelf, notation: Notation
) -> PhaseMap | None:
    """None if it cannot be drawn."""
    picture, notes = map_files(name)
    source = _source(game, view, notation)
    if shelf.keep(picture, source) and shelf.keep(notes, source):
        try:
            return msgspec.json.decode((shelf.folder / notes).read_bytes(), type=PhaseMap)
        except msgspec.DecodeError:
            log.warning("%s is damaged, and is written again", shelf.folder / notes)
    variant = game.variant
    try:
        geometry = geometry_for(variant, game.folder)
        scene = compose(variant, geometry, view, game.name, (), notation == "postal")
        svg = to_svg(scene)
    except Exception as error:  # The orders and the press are worth having without it.
        log.warning("The map of %s, %s, could not be drawn: %s", game.name, name, error)
        return None
    orders = tuple(
        TracedOrder(write_order(variant, one.order, notation), one.at, elements(one.shapes))
        for one in scene.traces
    )
    drawn = PhaseMap(picture, scene.top, scene.width, scene.height, orders)
    shelf.put(picture, svg.encode(), source)
    shelf.put(notes, msgspec.json.encode(drawn), source)
    return drawn


def _source(game: Chronicle, view: View, notation: Notation) -> str:
    geometry = sorted(game.folder.rglob("*.json")) if game.folder else []
    made_from = (
        _release(),
        game.variant.definition,
        [file.stat().st_mtime_ns for file in geometry],
        game.name,
        view,
        notation,
    )
    return hashlib.sha256(msgspec.msgpack.encode(made_from, order="sorted")).hexdigest()


@cache
def _release() -> str:
    return version("albion-judge")
