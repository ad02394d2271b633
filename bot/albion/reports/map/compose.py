"""Turns a view into a scene."""

from collections.abc import Sequence

from msgspec.structs import replace

from albion.reports.map import arrows, colours, legend, pieces, terrain
from albion.reports.map.curves import trim
from albion.reports.map.forces import draw_forces, draw_lost, draw_options
from albion.reports.map.geometry import Geometry
from albion.reports.map.labels import Cell, cover, cross_beside, haloed, labels, under_names
from albion.reports.map.plays import Fate, Play, draw_plays
from albion.reports.map.scene import Scene, Stamp
from albion.reports.map.table import Table
from albion.reports.notation import Postal
from albion.rules.orders.kinds import Order, Retreat
from albion.rules.play.events import Destroyed, Drowned, Overrun, Starved
from albion.rules.variant import Variant
from albion.rules.view.sightings import Attacked, Opposed
from albion.rules.view.views import View


def compose(
    variant: Variant,
    geometry: Geometry,
    view: View,
    title: str,
    pending: Sequence[Order],
    postal: bool = False,
) -> Scene:
    board, now = variant.board, view.after
    liveries = colours.liveries(board)
    table = Table(board, geometry, now, liveries)
    table.signs |= {"army", "fleet", "centre"}
    for _, dislodged in sorted(now.dislodged.items()):
        table.put_aside(dislodged.unit, dislodged.attacked_from)
    if pending:
        _draw_pending(table, pending)
    else:
        _draw_results(table, view)
    draw_forces(table, variant.rations)
    playable = frozenset(code for code, one in board.spaces.items() if one.kind != "impassable")
    ground, ink = terrain.layers(geometry, playable)
    lines = cover((*table.under, *table.helps, *table.moves))
    taken = lines | cover((*table.units, *table.over))
    names = labels(board, geometry, now, taken, Postal(variant).place if postal else str)
    crosses = _crosses(table, taken | under_names(names.values()))
    washes = list(terrain.ownership(geometry, now, liveries))
    if iced := variant.frozen(now.phase):
        washes += terrain.ice(geometry, iced)
        spots = (names[code].at for code in sorted(iced))
        table.under += (Stamp((x + 36, y - 1), pieces.snowflake()) for x, y in spots)
        table.signs.add("frozen")
    if view.seen is not None:
        washes += terrain.veil(geometry, playable.difference(view.seen))
        table.signs.add("out of sight")
    if geometry.schematic:
        table.signs |= {"land border", "by sea only"}
    if geometry.crossings:
        table.signs.add("crossing")
    width, height = geometry.size
    above, heading = legend.heading(variant, view, liveries, width, title, bool(pending))
    below, key = legend.key(table.signs, width, height, bool(pending))
    return Scene(
        title=". ".join(filter(None, (title, *legend.caption(variant, view, bool(pending))))),
        top=-above,
        width=width,
        height=above + height + below,
        ground=ground,
        washes=tuple(washes),
        ink=ink,
        marks=(
            *terrain.centres(geometry, board),
            *terrain.exits(geometry, board),
            *(*table.under, *crosses, *table.helps, *table.moves),
            *haloed(names.values(), lines),
            *(*table.units, *table.over),
            *heading,
            *key,
        ),
        traces=tuple(table.traces),
    )


def _crosses(table: Table, covered: set[Cell]) -> list[Stamp]:
    """They are placed last and drawn under the arrows and names, so that they hide neither."""
    crosses = []
    for n, line in table.failed:
        crosses.append(cross_beside(line, covered))
        table.traces[n] = replace(table.traces[n], shapes=(crosses[-1], *table.traces[n].shapes))
    return crosses


def _draw_pending(table: Table, pending: Sequence[Order]) -> None:
    """Last phase's arrows are left out, so that nothing is mistaken for the reader's orders."""
    if not any(isinstance(order, Retreat) for order in pending):
        draw_options(table)
    draw_plays(table, [Play(order, "pending") for order in pending])


def _draw_results(table: Table, view: View) -> None:
    plays = []
    for _, dislodged in sorted(view.before.dislodged.items() if view.before else ()):
        table.put_aside(dislodged.unit, dislodged.attacked_from)
    for result in view.results:
        fate: Fate = "done" if result.succeeded else "failed"
        plays.append(Play(result.order, fate, result.route, result.boarded))
        if result.dislodged_by and (unit := getattr(result.order, "unit", None)):
            table.put_aside(unit, result.dislodged_by.province)
        if isinstance(result.order, Retreat) and not result.succeeded:
            draw_lost(table, result.order.unit)
    for event in view.events:
        if isinstance(event, Destroyed | Overrun | Drowned | Starved):
            draw_lost(table, event.unit)
    draw_options(table)
    draw_plays(table, plays)
    _draw_sightings(table, view)


def _draw_sightings(table: Table, view: View) -> None:
    """Under fog, the foreign moves that the reader's units met."""
    seen = set()
    for sighting in view.sightings:
        if isinstance(sighting, Attacked):
            seen.add((sighting.by, sighting.unit.province))
        elif isinstance(sighting, Opposed):
            seen.update((foe, sighting.target) for foe in sighting.opponents)
    for foe, target in sorted(seen):
        if table.has(foe.at, target) and foe.province != target:
            way = table.way(foe.kind, foe.at, target, table.spot(foe.at), table.spot(target))
            table.moves += arrows.pointer(trim(way, pieces.REACH, pieces.REACH), colours.INK)
            table.signs.add("seen attacking")
