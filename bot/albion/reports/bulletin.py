"""All that one reader is told when a game starts or a phase has been played."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from albion.rules.orders.kinds import Order
from albion.rules.orders.submission import Ahead
from albion.rules.position import Position
from albion.rules.view.views import View, Viewer

Notation = Literal["modern", "postal", "njudge"]


class Release(Struct, frozen=True):
    """Public press, printed with a report."""

    author: str  # "France", "the GM", or empty if it is grey.
    text: str
    dateline: str = ""


class Bulletin(Struct, frozen=True):
    game: str
    reader: str  # "France", "France 2", "GM", "Observer".
    viewer: Viewer
    views: tuple[View, ...]  # Oldest first: a phase that was settled ahead follows at once.
    to_order: Position  # The open phase, as the reader's orders will be judged against it.
    written: datetime
    deadline: datetime | None = None  # None when the game is over or paused.
    zone: str = "UTC"
    notation: Notation = "modern"
    headline: str = ""  # In place of the usual subject: "The game begins", "Interim report".
    notes: tuple[str, ...] = ()  # Paragraphs from the judge, printed near the top.
    footnotes: tuple[str, ...] = ()  # Paragraphs printed near the end: who plays, how to write.
    press: tuple[Release, ...] = ()
    on_file: tuple[Order | Ahead, ...] = ()  # Sent ahead, and now standing for the open phase.
    with_next: bool = False  # The open retreats are sent together with the next phase's orders.
    first: bool = False  # The reader's first mail of the game, which shows how to order.
    phases_played: int = 0
    uid: str = ""  # Names the deadline in the reader's calendar; the same for a whole phase.
    pad: str = ""  # The reader's link to the order pad. It holds their key.
    judge: str = "ALBN"  # The judge's code, which njudge's layout prints.


class Report(Struct, frozen=True):
    subject: str  # Without the game's name, which the judge puts in front.
    text: str
    html: str | None = None  # Shows the map as `cid:map`, and a part of it as `cid:close-up`.
    calendar: bytes | None = None
    order_lines: tuple[str, ...] = ()  # The lines ready to edit.
    names_game: bool = False  # The subject is whole, as njudge's is: put nothing in front.
    close_up: tuple[str, ...] = ()  # The provinces and coasts that the close-up is to show.
    html_words: str = ""  # The part of the HTML that the text lays out otherwise, as plain text.
