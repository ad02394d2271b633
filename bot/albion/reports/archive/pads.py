"""A game's order pads: one for the open phase, and in place of each earlier one, a notice."""

from pathlib import Path

from albion.reports.archive.shelf import Shelf
from albion.reports.pad.page import closed_page, open_page
from albion.reports.pad.post import FOLDER, Post, pad_path
from albion.rules.position import Position
from albion.rules.variant import Variant


def write_pads(
    game: str,
    variant: Variant,
    position: Position,
    post: Post | None,
    folder: Path,
    own_map: Path | None = None,
) -> None:
    """`folder` is the game's. With no `post` the game has no pad now, and any that it had close."""
    if not post and not (folder / FOLDER).is_dir():
        return
    shelf, name = Shelf(folder / FOLDER), Path(pad_path(position.phase)).name
    shelf.claim([name] if post else [])
    if post:
        shelf.put(name, open_page(game, variant, position, post, own_map).encode())
    open_now = (variant.calendar.title(position.phase), name) if post else None
    notice = closed_page(game, open_now).encode()
    for earlier in shelf.names():
        if not post or earlier != name:
            shelf.put(earlier, notice)
    shelf.tidy()
