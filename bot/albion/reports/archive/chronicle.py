"""A game as the archive tells it."""

from datetime import datetime
from pathlib import Path

from msgspec import Struct

from albion.reports.bulletin import Release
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
