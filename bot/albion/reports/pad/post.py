"""Where a public pad is, and how its orders are mailed."""

from urllib.parse import quote

from msgspec import Struct

from albion.rules.calendar import Phase
from albion.rules.units import Power

FOLDER = "orders"  # In the game's folder of the archive.


class Post(Struct, frozen=True):
    judge: str
    plus_addressing: bool
    with_next: bool = False  # The next phase's orders are due with these retreats.

    def fragment(self, key: str, power: Power) -> str:
        """The end of a seat's link, which a browser sends to no server."""
        address = self.judge.replace("@", f"+{key}@")
        proof = f"to={quote(address, '+@')}" if self.plus_addressing else f"key={key}"
        # The power comes last, or a mail program might take the link's end for an address.
        return f"#{proof}&power={quote(power)}"


def pad_path(phase: Phase) -> str:
    return f"{FOLDER}/{phase}.html"
