"""The real judge that the demo plays on, and waiting for it to have done its work."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from albion.demo.people import DOMAIN, HOST, Post, SeenMail
from albion.demo.script import Script
from albion.judge.game import creation
from albion.judge.game.game import Game
from albion.judge.game.installation import Installation
from albion.judge.game.schedule import move_deadline
from albion.judge.game.seats import seating
from albion.judge.game.transaction import looking, working
from albion.rules.start import opening
from albion.rules.variant import Variant
from albion.service.config import Config
from albion.service.run import Service
from albion.service.wiring import open_installation
from albion.store.mail import outbox

GAME = "demo"
JUDGE = "judge@albion.example"
_PATIENCE_SECONDS = 120
_RECENT = 20  # More mails than one seat is sent at a time.

T = TypeVar("T")


class DemoFailed(Exception):
    pass


class Chapter(Struct, frozen=True):
    """The start of the game, or one phase."""

    title: str
    note: str
    first_mail: int  # Its place among all the mails.


class Stage:
    def __init__(self, installation: Installation, port: int, post: Post) -> None:
        self.installation = installation
        self.port = port
        self.post = post
        self.chapters: list[Chapter] = []
        self.notes: dict[str, str] = {}  # What the script says of a mail, by Message-ID.
        self.titles: dict[str, list[str]] = {}  # The seats that each address has held.
        self._addresses: dict[str, str] = {}  # By seat, with the seats that are no more.
        self._written: dict[str, int] = {}  # Each Message-ID's place among the judge's mails.

    @contextmanager
    def game(self) -> Iterator[Game]:
        with looking(self.installation) as transaction:
            yield transaction.named(GAME)

    @property
    def phases_played(self) -> int:
        with self.game() as game:
            return game.progress.played

    def found_game(self, variant: Variant, script: Script) -> None:
        """What `albion new` does."""
        settings = {"reminder": "0s", **script.settings}  # It would come a second before the run.
        with working(self.installation) as transaction:
            game = creation.create(transaction, GAME, variant, list(settings.items()))
            seating.add_seat(game, "gm", seating.newcomer(game, f"gm@{DOMAIN}"))
            for number in range(1, script.standbys + 1):
                holder = seating.newcomer(game, f"standby{number}@{DOMAIN}")
                seating.add_seat(game, "standby", holder)
            creation.make_unit_seats(game, opening(game.variant))
            for seat in game.players:
                name = "".join(c for c in seat.name.lower() if c.isascii() and c.isalnum())
                holder = seating.newcomer(game, f"{name or seat.id}@{DOMAIN}")
                seating.seat_holder(game, seat, holder)
            creation.start(game)
        self.settle()

    def begin(self, title: str, note: str) -> None:
        self.chapters.append(Chapter(title, note, self.post.count))

    def bring_the_deadline_forward(self) -> datetime:
        """Unlike a GM's SET DEADLINE, this mails nobody: it only stands in for days of waiting."""
        with working(self.installation) as transaction:
            deadline = transaction.now + timedelta(seconds=1)
            move_deadline(transaction.named(GAME), deadline)
        return deadline

    def send(self, seat: str, text: str) -> SeenMail:
        """Reply to the judge's latest mail. Press is passed over: a reply to that is press."""
        answered = next(mail for mail in reversed(self.mail_of(seat)) if not mail.is_press)
        return self.post.reply(self.port, answered, text)

    def answer_to(self, sent: SeenMail) -> SeenMail:
        return self.wait_for(lambda: self.post.answer_to(sent), f"an answer to {sent.sender}")

    def mail_of(self, seat: str) -> list[SeenMail]:
        """In the order in which the judge wrote it, as of the last `settle`."""
        if not (address := self._addresses.get(seat.lower())):
            raise DemoFailed(f'The script names "{seat}", and nobody has such a seat.')
        mails = (m for m in self.post.mails if m.to == address and m.id in self._written)
        return sorted(mails, key=lambda mail: self._written[mail.id])

    def settle(self) -> None:
        """Wait until all that the judge has written has arrived."""
        with self.game() as game:
            for seat in game.seats:
                if seat.holder:
                    held = self.titles.setdefault(seat.address, [])
                    if game.title(seat) not in held:
                        held.append(game.title(seat))
                    names = (seat.name.lower(), game.title(seat).lower())
                    self._addresses |= dict.fromkeys(names, seat.address)
            for reader in self.titles:
                for dispatch in outbox.latest_to(game.transaction.connection, reader, _RECENT):
                    self._written[dispatch.message_id] = dispatch.id
        self.wait_for(
            lambda: self._written.keys() <= {mail.id for mail in self.post.mails},
            "the judge's mail",
        )

    def wait_for(self, condition: Callable[[], T | None], what: str) -> T:
        limit = time.monotonic() + _PATIENCE_SECONDS
        while not (result := condition()):
            if time.monotonic() > limit:
                raise DemoFailed(f"The demo waited {_PATIENCE_SECONDS} s for {what}, in vain.")
            time.sleep(0.03)
        return result


def open_stage(stack: ExitStack, variants: tuple[Path, ...]) -> Stage:
    """The service of `albion serve`, on settings that owe nothing to the environment."""
    home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="albion-demo-home-")))
    post = Post()
    post.server.start()
    stack.callback(post.server.stop)
    send_url = f"smtp://{HOST}:{post.server.port}"
    config = Config(home, address=JUDGE, listen=f"smtp://{HOST}:0", send_url=send_url)
    installation = replace(open_installation(config), variants=variants)
    stack.callback(installation.database.close)
    service = Service(config, installation)
    service.start()
    stack.callback(service.stop)
    assert service.listener
    return Stage(installation, service.listener.port, post)
