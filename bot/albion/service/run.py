"""The running judge: a thread for each duty, woken by APScheduler or by another duty."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import islice

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.interval import IntervalTrigger

from albion.judge.clock import deadlines, downtime
from albion.judge.game.installation import Installation
from albion.judge.inbound import intake, quarantine
from albion.judge.inbound.polling import Poller
from albion.judge.leagues.duties import attend_to_leagues
from albion.judge.outbound.courier import Courier, take_back_leases
from albion.judge.thinking.planner import Planner
from albion.judge.upkeep import housekeeping
from albion.post.transport.errors import Unreachable
from albion.post.transport.listener import Listener
from albion.post.transport.mailbox import Mailbox
from albion.service.config import Config
from albion.service.wiring import courier_for, outage, publisher_for
from albion.store.database import OUTAGES, LostDatabase
from albion.store.mail.inbox import Mail

log = logging.getLogger(__name__)

TICK_SECONDS = 1
_MAILS_BETWEEN_DEADLINES = 50
_MAILS_BETWEEN_GAMES = 5
_SMALL_MAIL, _MOST_AT_HAND = 100_000, 50
LONGEST_REST = 60
_SHUTDOWN_SECONDS = 20
_PUBLISH_SECONDS = 3
_THINKER_KEPT_SECONDS = 300


class Every(IntervalTrigger):  # type: ignore[misc]
    """Counts from now. After a jump of the clock, APScheduler would list every time it missed."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + timedelta(seconds=self.interval_length)


class Chore(threading.Thread):
    """Does its job each time that it is woken. After a failure it rests, for longer each time."""

    def __init__(self, name: str, job: Callable[[], None], stopping: threading.Event) -> None:
        super().__init__(name=name, daemon=True)
        self._job = job
        self._stopping = stopping
        self._woken = threading.Event()
        self.idle = True
        self.lost: LostDatabase | None = None
        self.finished = threading.Event()

    def wake(self) -> None:
        self._woken.set()

    def run(self) -> None:
        rest = 0.0
        while self._woken.wait() and not self._stopping.is_set():
            self.idle = False
            self._woken.clear()
            if self._succeeds():
                if rest:
                    log.info("%s works again", self.name)
                rest, self.idle = 0, True
            else:
                rest = min(rest * 1.5 or 1, LONGEST_REST)
                self._stopping.wait(rest)
                self._woken.set()
        self.finished.set()

    def _succeeds(self) -> bool:
        try:
            self._job()
        except Unreachable as error:
            log.warning("%s failed: %s", self.name, error)
        except LostDatabase as error:
            self.lost = error
        except OUTAGES as error:
            log.warning("%s waits for the database: %s", self.name, outage(error))
        except Exception:
            log.exception("%s failed", self.name)
        else:
            return True
        return False


class Service:
    def __init__(self, config: Config, installation: Installation) -> None:
        self.installation = installation
        self._catch_up = timedelta(minutes=config.catch_up_minutes)
        self.stopping = threading.Event()
        self._scheduler = BackgroundScheduler(
            timezone="UTC", job_defaults={"coalesce": True, "misfire_grace_time": None}
        )
        self._at_hand: dict[int, intake.Arrival] = {}
        self._attended = 0.0
        self._duties: list[Chore] = []
        self._judging = self._duty("Judging", self._judge, TICK_SECONDS)
        publisher = publisher_for(config, installation)
        if publisher:
            self._duty("Publishing", publisher.catch_up, _PUBLISH_SECONDS)
        self._sending = [
            self._duty(
                "Sending",
                partial(self._send, courier_for(config, installation, publisher)),
                TICK_SECONDS,
            )
            for _ in range(config.couriers)
        ]
        self._planner, self._thought = Planner(installation), 0.0
        self._duty("Thinking", self._think, TICK_SECONDS)
        self._duty("Taking back leases", partial(take_back_leases, installation), 5)
        self._duty("Tidying", partial(housekeeping.tidy, installation, config.keep_mail_days), 600)

        account, _ = config.accounts()
        self._poller = (
            Poller(installation, Mailbox(account), self._judging.wake) if account else None
        )
        self._polling = self._poller and self._duty(
            "Polling",
            partial(self._poll, self._poller),
            config.poll_seconds,
            partial(self._poller.wants_a_poll, config.poll_seconds),
        )
        self.listener = (
            Listener(config.listen, self.accept, installation.answers_to) if config.listen else None
        )

    def _duty(
        self,
        name: str,
        job: Callable[[], None],
        seconds: float,
        wanted: Callable[[], bool] = lambda: True,
    ) -> Chore:
        duty = Chore(name, job, self.stopping)
        self._duties.append(duty)
        self._scheduler.add_job(
            lambda: duty.wake() if wanted() else None, Every(seconds=seconds, timezone="UTC")
        )
        return duty

    def start(self, *, judging: bool = True) -> None:
        """Without `judging`, the caller goes on to call `judge_here`."""
        quarantine.note_a_start(self.installation)
        take_back_leases(self.installation)
        if self.listener:
            self.listener.start()
            downtime.allow_for_kept_mail(self.installation, self._catch_up)
        self._scheduler.start()
        for duty in self._duties:
            if judging or duty is not self._judging:
                duty.start()
            duty.wake()
        for watch in (self._watch_the_mailbox, self._watch_the_clock):
            threading.Thread(target=watch, daemon=True).start()

    def judge_here(self) -> None:
        """Until it is stopped. Only in the main thread can a mail that hangs be interrupted."""
        self._judging.run()

    @property
    def lost(self) -> LostDatabase | None:
        """Waiting mends any other outage, but not this."""
        return next(filter(None, (duty.lost for duty in self._duties)), None)

    def stop(self) -> None:
        """Each duty finishes the mail or game in hand. The rest is safe in the database."""
        self.stopping.set()
        self._planner.stop()
        if self.listener:
            self.listener.stop()
        self._scheduler.shutdown(wait=False)
        if self._poller:
            self._poller.close()
        limit = time.monotonic() + _SHUTDOWN_SECONDS
        for duty in self._duties:
            duty.wake()
            duty.finished.wait(max(limit - time.monotonic(), 0))
        self._planner.close()

    def accept(self, raw: bytes, sender: str, recipients: list[str]) -> None:
        """Once this returns, the mail is stored, and may be acknowledged."""
        now = self.installation.clock()
        for recipient in recipients:
            arrival = intake.Arrival(
                raw, "listener", now, envelope_sender=sender, recipient=recipient
            )
            if intake.take(self.installation, arrival) and len(raw) <= _SMALL_MAIL:
                if len(self._at_hand) >= _MOST_AT_HAND:
                    self._at_hand.clear()
                self._at_hand[arrival.mail.id] = arrival
        self._judging.wake()

    def _poll(self, poller: Poller) -> None:
        poller.mark_read()
        if poller.poll():
            self._judging.wake()

    def _judge(self) -> None:
        """Mail and deadlines take turns, so that a flood of either does not hold up the other."""
        mails = intake.read_unread(self.installation, self._at_hand)
        more = self._read(mails, _MAILS_BETWEEN_DEADLINES)
        if not more and time.monotonic() - self._attended < TICK_SECONDS / 2:
            return  # The next tick is soon enough for deadlines.
        self._attended = time.monotonic()
        for _ in deadlines.attend_to_games(self.installation):
            self._have_sent()
            if self.stopping.is_set():
                return
            mails = mails if more else intake.read_unread(self.installation, self._at_hand)
            more = self._read(mails, _MAILS_BETWEEN_GAMES)
        if attend_to_leagues(self.installation):
            self._have_sent()
        if more:
            self._judging.wake()
        if self._polling and deadlines.awaits_a_poll(self.installation):
            self._polling.wake()

    def _read(self, mails: Iterator[Mail], most: int) -> bool:
        """Returns whether there may be more."""
        count = 0
        for mail in islice(mails, most):
            count += 1
            self._have_sent()
            if mail.state == "aside":
                return True  # It may have hung, and deadlines have waited long enough.
            if self.stopping.is_set():
                break
        return count == most

    def _think(self) -> None:
        while self._planner.plan_one():
            self._thought = time.monotonic()
            self._judging.wake()
        if time.monotonic() - self._thought > _THINKER_KEPT_SECONDS:
            self._planner.close()

    def _have_sent(self) -> None:
        # One is enough: the tick wakes the rest, if there is more than it can do.
        next((duty for duty in self._sending if duty.idle), self._sending[0]).wake()

    def _send(self, courier: Courier) -> None:
        sent = False
        while not self.stopping.is_set() and courier.send_one():
            sent = True
            if courier.drained:
                break
        if not sent or self.stopping.is_set():
            courier.sender.close()

    def _watch_the_mailbox(self) -> None:
        while self._poller and self._polling and not self.stopping.is_set():
            if self._poller.mailbox.wait(300):
                self._polling.wake()

    def _watch_the_clock(self) -> None:
        """APScheduler goes by the wall clock, and would sleep for as long as that was put back."""
        offset = time.time() - time.monotonic()
        while not self.stopping.wait(TICK_SECONDS):
            offset, before = time.time() - time.monotonic(), offset
            if offset < before - TICK_SECONDS:
                log.warning("The clock has been put back by %d s", before - offset)
                for job in self._scheduler.get_jobs():
                    job.reschedule(job.trigger)
