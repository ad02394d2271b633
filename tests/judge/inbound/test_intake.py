import os
import re
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from albion import work
from albion.judge.game.transaction import working
from albion.judge.inbound import intake, opened_mail, pipeline, quarantine, watchdog
from albion.store import games
from albion.store.upkeep import backlog
from tests.club import Club
from tests.commands import albion
from tests.databases import fresh_database
from tests.postgres import shared_server
from tests.servers import wait_until


def store(club, raw):
    arrival = intake.Arrival(raw, "pipe", club.now)
    intake.take(club.installation, arrival)
    return arrival.mail


def waiting(club):
    with club.installation.database.reading() as connection:
        return [item.state for item in backlog.incoming(connection)]


@pytest.fixture
def break_reader(monkeypatch):
    """The reader then fails on any mail that says Abracadabra."""

    def break_reader(fail=lambda: [][0], whole=opened_mail.read_body):
        broken = lambda raw: fail() if b"Abracadabra" in raw else whole(raw)  # noqa: E731
        monkeypatch.setattr(opened_mail, "read_body", broken)
        return lambda: monkeypatch.setattr(opened_mail, "read_body", whole)

    return break_reader


def test_a_mail_that_crashes_the_reader_holds_only_its_own_game(club, game, break_reader):
    other = club.new_game("other", players={"FRANCE": "Marie", "ITALY": "Carlo"})
    mend = break_reader()
    assert game.france.send("A Par-Bur\nPRESS TO GM\nAbracadabra\nEND PRESS") is None
    assert "albion queue show 1" in game.gm.last
    assert "Abracadabra" in albion(club, "queue", "show", 1).stdout
    game.italy.send("A Rom-Apu")
    other.play(marie="A Par-Pic")
    assert (game.phase, other.phase) == ("S1901M", "F1901M")
    assert any("being held" in mail.subject for mail in game.gm.mails)

    assert albion(club, "queue", "retry", 1).exit_code == 1
    mend()
    assert albion(club, "queue", "retry", 1).exit_code == 0
    club.wait()
    assert "A BUR" in game.units("france")


def test_dropping_the_mail_lets_the_deadline_pass(club, game, break_reader):
    break_reader()
    game.france.send("Abracadabra")
    game.play(italy="A Rom-Apu")
    assert albion(club, "queue", "drop", 1).exit_code == 0
    club.wait()
    assert game.phase == "F1901M"


def test_once_the_gm_has_run_its_phase_the_mail_holds_no_later_one(club, game, break_reader):
    break_reader()
    game.france.send("Abracadabra")
    game.gm.send("PROCESS")
    game.play(italy="A Rom-Apu")
    assert (game.phase, waiting(club)) == ("S1902M", ["aside"])


def test_a_mail_whose_heading_crashes_the_reader_is_still_stored(club, game, monkeypatch):
    raw = game.france.reply("A Par-Bur")
    for module in (intake, opened_mail):
        monkeypatch.setattr(module, "read_headers", lambda *_: [][0])
    club.deliver(raw)
    assert albion(club, "queue", "show", 1, "--raw").stdout_bytes == raw
    assert waiting(club) == ["aside"]


def test_a_damaged_games_mail_gets_out_of_other_games_way(club, game, monkeypatch):
    other = club.new_game("other", players={"FRANCE": "Marie"})
    load = games.load
    monkeypatch.setattr(games, "load", lambda c, n, **how: [][0] if n == 1 else load(c, n, **how))
    store(club, game.france.reply("A Par-Bur"))
    store(club, other.marie.reply("A Par-Pic"))
    club.wait()
    assert (waiting(club), other.orders("france")) == (["aside"], ["A PAR - PIC"])


@pytest.mark.parametrize("how", ["kills", "heeds no signal"])
def test_a_mail_that_stops_the_process_is_set_aside(club, game, break_reader, monkeypatch, how):
    monkeypatch.setattr(watchdog, "DEAF_CPU_SECONDS", 0.5)
    break_reader(
        lambda: os.kill(os.getpid(), signal.SIGKILL) if how == "kills" else sum(range(10**11))
    )
    store(club, game.france.reply("Abracadabra"))
    for _ in range(quarantine.SUSPECT_AFTER):
        quarantine.note_a_start(club.installation)
    assert waiting(club) == ["aside"]


def spin():
    while True:
        with suppress(Exception):
            sum(range(100))


def ask_for_ever(transaction):
    while True:
        games.named(transaction.connection, "demo")


HANGS = {
    "loop": lambda _: spin(),
    "regex": lambda _: re.match(r"(a+)+$", "a" * 60 + "b"),
    "wait": lambda _: threading.Event().wait(),
    "queries": ask_for_ever,
}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "LOOK_SECONDS", 0.02)
    monkeypatch.setattr(watchdog, "MOST_CPU_SECONDS", 1)


@pytest.mark.parametrize("how", HANGS)
@pytest.mark.parametrize("command", ["deliver", "tick"])
def test_a_mail_that_hangs_under_its_games_lock_is_stopped_and_undone(
    club, game, monkeypatch, impatient, how, command
):
    def reply(message, done, plain=pipeline.reply):
        if b"Abracadabra" in message.opened.mail.raw:
            HANGS[how](done.context.transaction)
        plain(message, done)

    monkeypatch.setattr(pipeline, "reply", reply)
    raw = game.france.reply("A Par-Bur\n\nAbracadabra")
    if command == "tick":
        store(club, raw)
    assert albion(club, command, stdin=raw).exit_code == 0
    assert (waiting(club), game.orders("france")) == (["aside"], [])
    assert "albion queue show 1" in game.gm.last
    assert "The reader hung" in albion(club, "queue").stdout
    # An honest mail gets the real patience: a pause of the test's own process may outlast less.
    monkeypatch.setattr(watchdog, "LOOK_SECONDS", 1)
    monkeypatch.setattr(watchdog, "MOST_CPU_SECONDS", 10)
    assert "A ROM - APU" in game.italy.send("A Rom-Apu")
    assert signal.getitimer(signal.ITIMER_REAL) == signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)


def test_a_mail_whose_heading_hangs_the_reader_is_still_stored(club, game, monkeypatch, impatient):
    for module in (intake, opened_mail):
        monkeypatch.setattr(module, "read_headers", lambda *_: HANGS["wait"](None))
    club.deliver(game.france.reply("A Par-Bur"))
    assert waiting(club) == ["aside"]


def test_a_mail_is_not_blamed_for_a_slow_database(club, game, monkeypatch):
    monkeypatch.setattr(watchdog, "LOOK_SECONDS", 0.2)  # psycopg heeds signals every 0.1 s.
    monkeypatch.setattr(watchdog, "MOST_IDLE_LOOKS", 2)
    mail, locked, looks = store(club, game.france.reply("A Par-Bur")), threading.Event(), []

    def look(self, frame, plain=watchdog._Watch.look):
        looks.append(frame)
        plain(self, frame)

    def hold_the_game():
        with working(club.installation) as transaction:
            transaction.named("demo")
            locked.set()
            wait_until(lambda: len(looks) > 3 * watchdog.MOST_IDLE_LOOKS)

    monkeypatch.setattr(watchdog._Watch, "look", look)
    with ThreadPoolExecutor(1) as pool:
        holding = pool.submit(hold_the_game)
        locked.wait()
        intake.read(club.installation, mail)
        holding.result()
    assert (waiting(club), game.orders("france")) == ([], ["A PAR - BUR"])


def test_a_mail_is_not_blamed_for_a_machine_that_gives_it_little_time(club, game, monkeypatch):
    places = set()

    def spend(_):
        """A second passes at each new place that the reader comes to."""
        frame = sys._getframe(1)
        if watchdog._watches and frame.f_code not in places:
            places.add(frame.f_code)
            watchdog._on_alarm(signal.SIGALRM, frame)

    monkeypatch.setattr(watchdog, "MOST_IDLE_LOOKS", 2)
    monkeypatch.setattr(work, "spend", spend)
    game.france.send("Hello there,\nParis to Burgundy")
    assert len(places) > 3 * watchdog.MOST_IDLE_LOOKS
    assert (waiting(club), game.orders("france")) == ([], ["A PAR - BUR"])


def test_a_mail_is_not_blamed_for_kills_that_came_from_elsewhere(club, game):
    store(club, game.france.reply("A Par-Bur"))
    for _ in range(20):
        quarantine.note_a_start(club.installation)
    assert (waiting(club), game.orders("france")) == ([], ["A PAR - BUR"])


def test_one_games_flood_delays_no_other_games_mail(club, game):
    other = club.new_game("other", players={"FRANCE": "Marie"})
    for _ in range(60):
        store(club, game.france.reply("A Par H"))
    reading = intake.read_unread(club.installation)
    next(reading)
    late = store(club, other.marie.reply("A Par-Pic"))
    assert late.id in [next(reading).id for _ in range(27)]


def test_one_games_flood_of_receipts_waits_behind_other_peoples(club, game):
    for _ in range(30):
        intake.read(club.installation, store(club, game.france.reply("A Par H")))
    intake.read(club.installation, store(club, game.italy.reply("A Rom H")))
    assert club.wait()[20].to == game.italy.address


def test_workers_that_race_for_the_same_mails_read_each_once(club, game):
    for _ in range(6):
        for player in (game.france, game.italy):
            store(club, player.reply("STATUS"))
    with ThreadPoolExecutor(3) as pool:
        read = pool.map(
            lambda _: [mail.id for mail in intake.read_unread(club.installation)], range(3)
        )
        assert sorted(n for ids in read for n in ids) == list(range(1, 13))
    assert len(club.wait()) == 12


def test_two_mails_that_lock_games_in_opposite_orders_are_both_read(tmp_path, monkeypatch):
    both, triage = threading.Barrier(2), pipeline.triage

    def crossing(transaction, opened, vouched):
        transaction.game(opened.mail.game_id)
        with suppress(threading.BrokenBarrierError):
            both.wait(20)
        both.abort()
        transaction.game(3 - opened.mail.game_id)
        return triage(transaction, opened, vouched)

    with fresh_database(tmp_path, shared_server()) as url, closing(Club(tmp_path, url)) as club:
        one, two = club.new_game("one"), club.new_game("two", players={"FRANCE": "Marie"})
        mails = [store(club, person.reply("A Par-Bur")) for person in (one.france, two.marie)]
        monkeypatch.setattr(pipeline, "triage", crossing)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda mail: intake.read(club.installation, mail), mails))
        assert one.orders("france") == two.orders("france") == ["A PAR - BUR"]
