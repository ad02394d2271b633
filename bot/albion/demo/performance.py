"""Playing a script through, turn by turn."""

from collections.abc import Iterator, Sequence

from albion.demo.improvise import improvise
from albion.demo.people import HOST
from albion.demo.screen import Screen
from albion.demo.script import Round, Script, ShownMail
from albion.demo.stage import JUDGE, DemoFailed, Stage
from albion.reports.prose import counted, listed
from albion.rules.variant import Variant
from albion.rules.view.questions import board_is_public

IMPROVISED_PHASES = 3


class Performance:
    def __init__(self, stage: Stage, screen: Screen) -> None:
        self.stage = stage
        self.screen = screen

    def give(self, variant: Variant, script: Script) -> None:
        stage, screen = self.stage, self.screen
        screen.title(f"Albion: a game of {variant.definition.title} by mail")
        screen.say(
            f"A real judge, {JUDGE}, is taking mail by SMTP at {HOST}:{stage.port}, and sending to "
            f"the players' server at {HOST}:{stage.post.server.port}. Only the people are scripted."
        )
        screen.say(script.introduction)
        stage.begin("The start", script.introduction)
        stage.found_game(variant, script)
        screen.say(f"The game is started, and {counted(stage.post.count, 'mail')} tell its people.")
        for turn in script.turns or self._improvised():
            self._play(turn)

    def _improvised(self) -> Iterator[Round]:
        for _ in range(IMPROVISED_PHASES):
            with self.stage.game() as game:
                if not game.running:
                    return
                turn = improvise(game)
            yield turn

    def _play(self, turn: Round) -> None:
        with self.stage.game() as game:
            if not game.running or str(game.position.phase) != turn.phase.upper():
                now = f"in {game.position.phase}" if game.running else "over"
                raise DemoFailed(f"The script has a turn for {turn.phase}, but the game is {now}.")
            self.screen.heading(game.phase_title)
            self.stage.begin(game.phase_title, turn.note)
        for mail in turn.mails:
            self._post(mail)
        self._post_quietly(turn.orders, "also " if turn.mails else "")
        before = self.stage.post.count
        self._let_the_deadline_pass()
        self.screen.say(f"It passes, and the judge mails the results. {turn.note}")
        self._show_news(turn.show, before)

    def _post(self, mail: ShownMail) -> None:
        stage, before = self.stage, self.stage.post.count
        self.screen.say(mail.note)
        sent = stage.send(mail.writer, mail.text.strip())
        stage.notes[sent.id] = mail.note
        self.screen.sent(sent, mail.text.strip())
        self.screen.received(stage.answer_to(sent))
        stage.settle()
        self._show_news(mail.show, before)

    def _post_quietly(self, orders: dict[str, str], also: str) -> None:
        stage = self.stage
        sent = {seat: stage.send(seat, text.strip()) for seat, text in orders.items()}
        for seat, mail in sent.items():
            if (answer := stage.answer_to(mail)).complains:
                self.screen.sent(mail, orders[seat].strip())
                self.screen.received(answer)
        stage.settle()
        if orders:
            self.screen.say(f"Orders {also}come from {listed(list(orders))}.")

    def _let_the_deadline_pass(self) -> None:
        """It is brought forward only now, so no machine is too slow for the players."""
        stage, played = self.stage, self.stage.phases_played
        deadline = stage.bring_the_deadline_forward()
        self.screen.say(f"The demo brings the deadline forward to {deadline:%H:%M:%S} UTC ...")
        stage.wait_for(lambda: self._has_moved_on(played), "the deadline")
        stage.settle()

    def _has_moved_on(self, played: int) -> bool:
        with self.stage.game() as game:
            if game.state == "paused":
                raise DemoFailed(f"Nobody sent orders for {game.phase_title}, so the game paused.")
            return game.progress.played > played

    def _show_news(self, seats: Sequence[str], before: int) -> None:
        fresh = self.stage.post.mails[before:]
        for seat in seats:
            for mail in self.stage.mail_of(seat):
                # The receipts that matter have been shown already.
                if mail in fresh and not mail.header("In-Reply-To"):
                    self.screen.received(mail, self._rivals_of(seat))

    def _rivals_of(self, seat: str) -> list[str]:
        """None under fog, where what a seat learns of others is the whole interest."""
        with self.stage.game() as game:
            titles = (
                [game.title(one) for one in game.players] if board_is_public(game.variant) else []
            )
        own = [title for title in titles if _letters(title) == _letters(seat)]
        return [title for title in titles if own and title not in own]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
