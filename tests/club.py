"""A real judge on a clock that the test winds, and people who mail it as people do."""

import itertools
import json
import re
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from email.header import decode_header, make_header
from email.message import EmailMessage
from email.utils import parseaddr
from functools import cache

from albion.cli.deliver import act_on
from albion.cli.tick import run_once
from albion.formats.saved_game.game import parse_saved_games, position_from
from albion.formats.variant.load import load_variant, variant_folders
from albion.judge.game import creation, history
from albion.judge.game.seats import seating
from albion.judge.game.transaction import looking, working
from albion.judge.inbound import intake
from albion.rules.start import opening
from albion.service.config import Config
from albion.service.wiring import open_installation, send_queued
from tests import maps

JUDGE = "judge@example.org"
START = datetime(2027, 1, 11, 12, tzinfo=UTC)  # A Monday.
_numbers = itertools.count()
_SHIPPED = set(variant_folders())
_load_once = cache(load_variant)


class Mail:
    """A mail from the judge."""

    def __init__(self, raw):
        self.raw = raw
        # The old policy, since parsing headers under the new one would take half the tests' time.
        self.message = message_from_bytes(raw)
        self.to = parseaddr(self.message["To"])[1]
        self.subject = " ".join(str(make_header(decode_header(self.message["Subject"]))).split())
        self.reply_to = parseaddr(self.message.get("Reply-To", JUDGE))[1]
        self.cc = parseaddr(self.message.get("Cc", ""))[1]
        self.id = self.message["Message-ID"]
        self.text = self.part("text/plain")
        self.lines = self.text.splitlines()
        self.in_a_conversation = bool(
            re.search(r"\+\w{16}-|\[key \w+-", self.reply_to + self.subject)
        )
        self.is_press = bool(re.match(r"\[\S+\] (Press from|Grey press)", self.subject))

    def __contains__(self, words):
        """However the lines happen to be wrapped."""
        return " ".join(words.split()) in " ".join(self.text.split())

    def __repr__(self):
        return f"<to {self.to}: {self.subject}\n{self.text}>"

    @property
    def problems(self):
        found = re.search(r"Please look at this:\n\n(.*?)(\n\n|\n?$)", self.text, re.DOTALL)
        return [" ".join(one.split()) for one in found[1][2:].split("\n* ")] if found else []

    def part(self, content_type):
        for part in self.message.walk():
            if part.get_content_type() == content_type:
                data = part.get_payload(decode=True)
                is_text = content_type.startswith("text/")
                return data.decode().replace("\r\n", "\n") if is_text else maps.redeem(data)
        return None


def compose(sender, to, text, subject="Orders", answering=None, headers=()):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, to, subject
    message["Message-ID"] = f"<{next(_numbers)}@players.example.org>"
    if answering:
        message["In-Reply-To"] = message["References"] = answering
    message.set_content(text)
    return "".join(f"{name}: {value}\n" for name, value in dict(headers).items()).encode() + bytes(
        message
    )


class Person:
    def __init__(self, club, address):
        self.club = club
        self.address = address
        self.mails = []
        self._read = 0

    @property
    def last(self):
        return self.mails[-1]

    def unread(self):
        """What has come since this was last asked."""
        fresh, self._read = self.mails[self._read :], len(self.mails)
        return fresh

    def reply(self, text, to=None, quote=False, to_all=False, **options):
        """The raw reply to a mail: by default, the last that is not part of a conversation."""
        to = to or next(mail for mail in reversed(self.mails) if not mail.in_a_conversation)
        if quote:
            quoted = "".join(f"> {line}\n" for line in to.lines)
            text = f"{text}\n\nOn Monday, Albion <{JUDGE}> wrote:\n{quoted}"
        sender = options.pop("sender", self.address)
        subject = to.subject if to.subject.startswith("Re: ") else f"Re: {to.subject}"
        if to_all and to.cc:
            options["headers"] = {"Cc": to.cc, **options.get("headers", {})}
        return compose(sender, to.reply_to, text, subject, to.id, **options)

    def send(self, text, **options):
        """Reply, and return the judge's answer, if there is one."""
        return self.post(self.reply(text, **options))

    def write(self, text, subject="Hello", **options):
        """A new mail, which bears no key."""
        return self.post(compose(self.address, JUDGE, text, subject, **options))

    def confirm(self, text, **options):
        """Send what needs more than a key, and confirm it when asked."""
        question = self.send(text, **options) if self.mails else self.write(text, **options)
        assert "CONFIRM" in question
        before = len(self.mails)
        self.send("CONFIRM", to=question, quote=True)
        return next(mail for mail in self.mails[before:] if mail.message["In-Reply-To"])

    def post(self, raw, way="pipe"):
        before = len(self.mails)
        self.club.deliver(raw, way)
        return next((mail for mail in self.mails[before:] if mail.message["In-Reply-To"]), None)


class Club:
    def __init__(self, home, database_url, **settings):
        self.now = START
        self.config = Config(home, **{"address": JUDGE, "database_url": database_url, **settings})
        self.installation = open_installation(self.config, lambda: self.now)
        self.people = {}
        self.sent = []
        self.collected = set()

    def close(self):
        self.installation.database.close()

    def person(self, name):
        address = name if "@" in name else f"{name.lower().replace(' ', '')}@example.org"
        return self.people.setdefault(address, Person(self, address))

    def new_game(self, name="demo", variant="standard", position=None, players=None, **settings):
        """`position` is a saved game's phase. `players` maps seats to people's names."""
        own = self.installation.variants
        board = _load_once(variant) if variant in _SHIPPED else load_variant(variant, own)
        with working(self.installation) as transaction:
            game = creation.create(
                transaction, name, board, [(k, str(v)) for k, v in settings.items()]
            )
            seating.add_seat(game, "gm", seating.newcomer(game, self.person("gm").address))
            start = _position(game.variant, position) if position else opening(game.variant)
            creation.make_unit_seats(game, start)
            for seat in game.players:
                who = (players or {}).get(seat.name, seat.name)
                if who == "computer":
                    seating.seat_computer(game, seat)
                elif who:
                    seating.seat_holder(
                        game, seat, seating.newcomer(game, self.person(who).address)
                    )
            creation.start(game, start)
        send_queued(self.config, self.installation)
        self.collect()
        for person in self.people.values():
            person.unread()
        return Table(self, name)

    def deliver(self, raw, way="pipe"):
        self.now += timedelta(seconds=1)
        arrival = intake.Arrival(raw, way, self.now)
        act_on(
            self.config,
            self.installation,
            [arrival] if intake.take(self.installation, arrival) else [],
        )
        return self.collect()

    def wait(self, **length):
        """Let time pass, then let the judge do what is due. Returns the mail that it sent."""
        self.now += timedelta(**length)
        run_once(self.config, self.installation)
        return self.collect()

    def collect(self):
        files = sorted(set((self.config.home / "sent" / "new").glob("*")) - self.collected)
        self.collected.update(files)
        return self.receive(file.read_bytes() for file in files)

    def receive(self, raws):
        return self.hand_out([Mail(raw) for raw in raws])

    def hand_out(self, fresh):
        for mail in fresh:
            self.person(mail.to).mails.append(mail)
        self.sent += fresh
        return fresh


def _position(variant, phase):
    (saved,) = parse_saved_games(json.dumps({"id": "test", "phases": [phase]}).encode())
    return position_from(variant, saved.phases[0])


class Table:
    """One game. Its people are attributes: game.france, game.gm."""

    def __init__(self, club, name):
        self.club = club
        self.name = name

    def __getattr__(self, name):
        return self.club.person(name)

    def look(self, question):
        with looking(self.club.installation) as transaction:
            return question(transaction.named(self.name))

    def orders(self, power):
        filed = self.look(lambda game: game.file.submissions()[power.upper()])
        return sorted(map(str, filed.orders))

    def units(self, power):
        return self.look(lambda game: sorted(map(str, game.position.units_of(power.upper()))))

    @property
    def phase(self):
        return self.look(lambda game: str(game.position.phase))

    @property
    def state(self):
        return self.look(lambda game: game.state)

    @property
    def deadline(self):
        return self.look(lambda game: game.timing.deadline)

    def saved(self):
        return self.look(history.saved)

    def pass_deadline(self):
        """To the end of grace. Returns the mail that the judge sent."""
        self.club.now = max(self.club.now, self.look(lambda game: game.closes) or self.deadline)
        return self.club.wait(seconds=1)

    def play(self, **orders):
        """Each power mails its orders, and the deadline passes."""
        for power, text in orders.items():
            receipt = self.club.person(power).send(text)
            assert not receipt.problems, receipt
        return self.pass_deadline()
