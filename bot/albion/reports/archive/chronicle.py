"""A game as the archive tells it."""

from datetime import datetime
from pathlib import Path

from msgspec import Struct

from albion.reports.bulletin import Notation, Release
from albion.reports.pad.post import Post, pad_path
from albion.rules.variant import Variant
from albion.rules.view.views import View


class Chronicle(Struct, frozen=True):
    """Holds only what an observer may see, since all of it is published."""

    name: str
    variant: Variant
    state: str  # "playing", "paused" or "finished".
    aliases: tuple[str, ...]
    views: tuple[View, ...]  # The opening first.
    press: tuple[tuple[Release, ...], ...]  # The public press of each view.
    dates: tuple[datetime, ...]  # When each view was reported. Empty for a saved game.
    folder: Path | None = None  # A GM's own variant folder, where its geometry is.
    computers: tuple[str, ...] = ()  # The powers that the computer plays.
    post: Post | None = None  # Set if the open phase has an order pad.
    notation: Notation = "modern"  # Of the phases' pages and maps. An issue is always postal.

    @property
    def pad(self) -> str:
        """The page of its order pad, if it has one."""
        return pad_path(self.views[-1].after.phase) if self.post else ""
