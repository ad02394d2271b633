"""Where a public pad is, and how its orders are mailed."""

from datetime import datetime
from urllib.parse import quote

from msgspec import Struct

from albion.rules.calendar import Phase
from albion.rules.units import Power

FOLDER = "orders"  # In the game's folder of the archive.


class Post(Struct, frozen=True):
    judge: str
    plus_addressing: bool
    with_next: bool = False  # The next phase's orders are due with these retreats.
    postal: bool = False  # The game's notation. A link may ask for the other.
    deadline: datetime | None = None  # None while the game is paused.
    zone: str = "UTC"

    def fragment(self, key: str, power: Power, *, postal: bool) -> str:
        """The end of a seat's link, which a browser sends to no server."""
        address = self.judge.replace("@", f"+{key}@")
        proof = f"to={quote(address, '+@')}" if self.plus_addressing else f"key={key}"
        if postal != self.postal:
            proof += f"&notation={'postal' if postal else 'modern'}"
        # The power comes last, or a mail program might take the link's end for an address.
        return f"#{proof}&power={quote(power)}"


def pad_path(phase: Phase) -> str:
    return f"{FOLDER}/{phase}.html"
