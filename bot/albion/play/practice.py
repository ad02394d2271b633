"""A judge with a home of its own and no post, at which one person plays the computer."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec.structs import replace

from albion.judge.commands.computer_orders import play_with_stand_ins
from albion.judge.commands.orders import OrderReport, submit
from albion.judge.commands.player.practice import Wishes, begin
from albion.judge.commands.shell import as_gm
from albion.judge.game import computer, history
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.schedule import start_clock
from albion.judge.game.transaction import Transaction, looking, working
from albion.judge.game.variant_cache import variant_named
from albion.judge.outbound.courier import Courier
from albion.judge.thinking.planner import Planner
from albion.judge.upkeep import housekeeping
from albion.reports.letters.replies.order_changes import not_filed
from albion.rules.orders.choices import choices
from albion.rules.orders.submission import Cancel
from albion.rules.view.views import orderable
from albion.service.config import Config
from albion.service.wiring import open_installation
from albion.store.records import PhaseRecord, Seat, Sent

FOLDER = "play"
PLAYER = "you@localhost"
LEVELS = ("easy", "normal")
_MOST_PHASES = 8  # At a go. A power with no units could wait for years.


class _Bin:
    """The pages say all that the judge's mails would."""

    def send(self, sender: str, to: str, raw: bytes) -> None:
        pass

    def check(self) -> None:
        pass

    def close(self) -> None:
        pass


class Practice:
    """Of the operator's `home` it reads only the variants: no setting, and no game."""

    def __init__(self, home: Path) -> None:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        opened = open_installation(Config(home / FOLDER))
        self.installation = replace(opened, variants=(home / "variants",))
        self._planner = Planner(self.installation)
        self._thinker = ThreadPoolExecutor(1)  # So that it thinks while the player does.
        housekeeping.tidy(self.installation, 1)

    def close(self) -> None:
        self._planner.stop()
        self._thinker.shutdown(cancel_futures=True)
        self._planner.close()
        self.installation.database.close()

    def start(self, variant_name: str, power: str, level: str) -> str:
        """Returns the game's name. With no `power`, one is drawn by lot."""
        variant = variant_named(self.installation, variant_name)
        if variant.seat_per_unit or power not in ("", *variant.played) or level not in LEVELS:
            raise Declined("That game cannot be played here. Choose from the lists.")
        with working(self.installation) as transaction:
            game, _ = begin(transaction, PLAYER, Wishes(variant, power, level))
        self._go_on(game.name)
        return game.name

    def order(self, name: str, phase_id: str, tapped: str, typed: str, *, run: bool) -> list[str]:
        """These replace what is on file. Returns their problems: with any, nothing is run."""
        with working(self.installation) as transaction:
            game = _as_shown(transaction, name, phase_id)
            if not game.running:
                raise Declined("This game is over.")
            seat, now = own_seat(game), transaction.now
            start_clock(game)  # However long the player has been away, nothing is late.
            now = max([now, *(sent.given for sent in game.file.sent_by(seat))])
            game.file.add(Sent(seat.name, now, "player", (Cancel(),)))
            lines = [*tapped.splitlines(), "", *typed.splitlines()]
            problems = _problems(game, submit(game, seat, lines, now))
        if run and not problems:
            self._go_on(name, ordered=True)
        return problems

    def take_back(self, name: str, phase_id: str) -> None:
        with looking(self.installation) as transaction:
            game = _as_shown(transaction, name, phase_id)
            past = history.standing_phases(game)
            if (place := last_turn(game, past)) is None:
                raise Declined("There is no move to take back.")
        reply, went_well = as_gm(
            self.installation, name, [f"ROLLBACK TO {past[place].position.phase}"]
        )
        if not went_well:
            raise Declined(reply)
        self._go_on(name)

    def think_ahead(self, game_id: int) -> None:
        self._thinker.submit(self._think, game_id)

    def _think(self, game_id: int) -> None:
        while self._planner.plan_one(game_id):
            pass

    def _go_on(self, name: str, *, ordered: bool = False) -> None:
        """Run the open phase if it is `ordered`, then those that ask nothing of the player."""
        for _ in range(_MOST_PHASES):
            with looking(self.installation) as transaction:
                game = transaction.named(name)
                if not game.running or (not ordered and game.file.has_choices(own_seat(game))):
                    break
            self._thinker.submit(self._think, game.record.id).result()
            with working(self.installation) as transaction:
                game = transaction.named(name)
                if computer.is_thinking(game):
                    raise Declined("The computer has not been able to order yet. Try again.")
                play_with_stand_ins(game)
            ordered = False
        Courier(self.installation, _Bin(), draw=lambda *_: b"").send_all()


def own_seat(game: Game) -> Seat:
    return next(seat for seat in game.players if not seat.computer)


def last_turn(game: Game, past: Sequence[PhaseRecord]) -> int | None:
    """The place of the last phase played in which the player had a choice."""
    seat = own_seat(game)
    for place in reversed(range(len(past) - 1)):
        known = orderable(game.variant, game.viewer(seat), past[place].position)
        if choices(game.variant, known, seat.power):
            return place
    return None


def _as_shown(transaction: Transaction, name: str, phase_id: str) -> Game:
    game = transaction.named(name)
    if phase_id != str(game.phase.id):
        raise Declined("That page was out of date, so nothing was done. This is the game now.")
    return game


def _problems(game: Game, report: OrderReport) -> list[str]:
    return [
        *report.problems,
        *(f"Not filed: {not_filed(game.variant, one, 'modern')}" for one in report.unfiled),
        *(f'"{text}" was not read as an order.' for text in report.remarks),
    ]
