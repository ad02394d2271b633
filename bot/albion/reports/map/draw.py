"""A view as a picture. Equal views give equal bytes."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import msgspec

from albion.reports.map.compose import compose
from albion.reports.map.geometry import FILE, Geometry, read_geometry
from albion.reports.map.raster.png import to_png
from albion.reports.map.schematic import schematic
from albion.reports.map.svg import to_svg
from albion.rules.orders.kinds import Order
from albion.rules.variant import Variant
from albion.rules.view.views import View
from albion.shipped import shipped

_FAMILIAR = "standard"


def draw_png(
    variant: Variant,
    view: View,
    *,
    title: str = "",
    pending: Sequence[Order] = (),
    folder: Path | None = None,
    postal: bool = False,
) -> bytes:
    """Shows the view's results, or else the `pending` orders if there are any.

    `folder` is where a GM's own variant is kept, or the folder that holds all such variants.
    """
    geometry = geometry_for(variant, folder)
    return to_png(compose(variant, geometry, view, title, pending, postal), geometry)


def draw_svg(
    variant: Variant,
    view: View,
    *,
    title: str = "",
    pending: Sequence[Order] = (),
    folder: Path | None = None,
) -> str:
    """The same picture as `draw_png`."""
    return to_svg(compose(variant, geometry_for(variant, folder), view, title, pending))


def geometry_for(variant: Variant, folder: Path | None = None) -> Geometry:
    """The first drawn map that is true to this board, or else a schematic."""
    names = [name for name in (variant.name, variant.definition.board) if name]
    roots = [folder, folder.parent] if folder else []
    folders = [root / name for root in (*roots, shipped("variants")) for name in names]
    for place in (folder, *folders) if folder else folders:
        try:
            geometry = _read(place / FILE)
        except (OSError, msgspec.DecodeError):
            continue
        if geometry.fits(variant.board):
            return geometry
    return schematic(variant.board, _read(shipped("variants") / _FAMILIAR / FILE))


def _read(file: Path) -> Geometry:
    return _read_once(file, file.stat().st_mtime_ns)


@lru_cache(maxsize=8)
def _read_once(file: Path, changed: int) -> Geometry:
    """Read again when `changed` differs, so that a running judge sees a rebuilt map."""
    return read_geometry(file)
