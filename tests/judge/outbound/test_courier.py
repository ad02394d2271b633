import subprocess
import sys
from base64 import b64encode
from contextlib import closing, contextmanager, suppress
from datetime import timedelta

import dkim
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from sqlalchemy.exc import OperationalError

from albion.judge.game.transaction import working
from albion.judge.outbound.courier import LEASE, Courier, take_back_leases
from albion.judge.outbound.pace import Pace
from albion.post.transport.errors import Unreachable
from albion.service.wiring import courier_for
from albion.store import leases
from albion.store.database import Database
from albion.store.mail.outbox import Content
from albion.store.upkeep import backlog
from tests.club import JUDGE, Mail
from tests.commands import albion
from tests.post.transport.test_oauth import TokenService, serving
from tests.servers import smtp_server

ANN, BOB = "ann@example.org", "bob@example.org"


@pytest.fixture
def smtp():
    with smtp_server() as server:
        yield server


def write(club, *addresses):
    with working(club.installation) as transaction:
        return [transaction.write(to, Content("News", "Hello.\n")).message_id for to in addresses]


def waiting(club):
    with club.installation.database.reading() as connection:
        return backlog.outgoing(connection)


class Hands:
    """A sender that does something else in the middle of its first mail."""

    def __init__(self, meanwhile=lambda: None):
        self.meanwhile = meanwhile
        self.sent = []

    def send(self, sender, to, raw):
        meanwhile, self.meanwhile = self.meanwhile, lambda: None
        meanwhile()
        self.sent.append(to)


def test_a_deferred_mail_waits_twice_as_long_each_time_and_keeps_its_id(open_club, smtp):
    club = open_club(send_url=smtp.url)
    (message_id,), waits = write(club, ANN), []
    smtp.answer("451 Busy", times=13)
    for _ in range(13):
        club.wait()
        waits.append((waiting(club)[0].next_try - club.now).total_seconds())
        club.now = waiting(club)[0].next_try
    assert waits == [5, 5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600]
    club.wait()
    assert [Mail(one.raw).id for one in smtp.received] == [message_id]


def test_a_mail_is_given_up_after_five_days_of_deferrals(open_club, smtp):
    club = open_club(send_url=smtp.url)
    write(club, ANN)
    smtp.answer("451 Busy", times=None)
    states = []
    for _ in range(12):
        club.wait(hours=10, minutes=1)
        states.append(waiting(club)[0].state)
    assert states == ["queued"] * 11 + ["failed"]


def test_no_mail_is_given_up_while_the_server_is_down(open_club, smtp):
    club = open_club(send_url=smtp.url)
    write(club, ANN, BOB)
    smtp.stop()
    for _ in range(30):
        club.wait(days=1)
    smtp.start()
    club.wait()
    assert sorted(one.to for one in smtp.received) == [ANN, BOB]


def test_a_refused_mail_holds_up_no_other_and_the_gm_is_told(open_club, smtp):
    club = open_club(send_url=smtp.url)
    smtp.answer("550 5.1.1 No such user", to="england@example.org", times=None)
    game = club.new_game()
    assert len(club.receive(one.raw for one in smtp.received)) == 8
    assert "England is unreachable" in game.gm.last.subject
    assert "No such user" in game.gm.last
    assert [item.state for item in waiting(club)] == ["failed"]


def test_a_refusal_that_everyone_gets_is_ours_and_loses_no_mail(open_club, smtp):
    club = open_club(send_url=smtp.url)
    everyone = [ANN, BOB, "cy@example.org", "di@example.org"]
    smtp.answer("554 5.7.1 Not today", at="DATA", times=None)
    write(club, *everyone)
    for _ in range(3):
        club.wait(hours=1)
    smtp.behave()
    club.wait(hours=1)
    assert sorted(one.to for one in smtp.received) == everyone


def test_an_unexplained_refusal_is_final_once_other_mail_has_gone(open_club, smtp):
    club = open_club(send_url=smtp.url)
    smtp.answer("554 5.7.1 Looks like spam", at="DATA", to=ANN, times=None)
    write(club, ANN)
    club.wait()
    club.wait(minutes=1)
    assert [item.state for item in waiting(club)] == ["queued"]
    write(club, BOB)
    club.wait(seconds=1)
    club.wait(hours=1)
    assert [item.state for item in waiting(club)] == ["failed"]


def test_a_mail_that_lost_the_race_for_the_last_of_a_quota_is_not_given_up(open_club, smtp):
    club = open_club(send_url=smtp.url)
    smtp.answer("554 5.7.1 Not today", at="DATA", to=ANN, times=4)
    write(club, ANN)
    club.wait()
    write(club, BOB)
    for seconds in (1, 5, 60, 3600, 3600):
        club.wait(seconds=seconds)
    assert [one.to for one in smtp.received] == [BOB, ANN]


def test_press_and_strangers_cannot_use_up_the_quota_for_results(open_club, caplog):
    club = open_club(send_per_day=30)
    game = club.new_game(grace="0s")
    club.now = game.deadline - timedelta(hours=1)
    game.france.send("PRESS TO ALL\nHear me.\nEND PRESS\n" * 4)
    assert sum(mail.is_press for mail in club.sent) == 19
    assert club.person("stranger").write("HELP") is None
    status = albion(club, "status", send_per_day=30)
    assert status.exit_code == 1
    assert "press and other bulk mail wait" in status.stdout
    assert caplog.text.count("press and other bulk mail wait") == 1

    assert "A ROM - APU" in game.italy.send("A Rom-Apu")
    assert sum("results" in mail.subject for mail in game.pass_deadline()) == 8
    club.wait(days=1, seconds=1)
    assert sum(mail.is_press for mail in club.sent) == 28
    assert club.person("stranger").mails


def test_one_seats_steady_mail_cannot_use_up_the_quota_for_receipts(open_club):
    club = open_club(send_per_day=90)
    game = club.new_game()
    for _ in range(85):
        club.wait(minutes=5)
        club.deliver(game.france.reply("READY"))

    assert len(club.sent) == 60
    assert "A ROM - APU" in game.italy.send("A Rom-Apu")


@pytest.mark.parametrize(("action", "told"), [("delayed", 0), ("failed", 1)])
def test_the_gm_hears_of_a_failure_but_not_of_a_delay(club, game, action, told):
    report = (
        f"From: MAILER-DAEMON@example.org\nTo: {JUDGE}\nSubject: Delivery Status Notification\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {game.france.address}\nAction: {action}\n\n--b--\n"
    )
    assert len(club.deliver(report.encode())) == told


def test_the_calendar_file_and_its_type_name_the_same_method(game):
    (part,) = (one for one in game.france.last.message.walk() if "calendar" in one["Content-Type"])
    assert part.get_param("method") == "PUBLISH"
    assert "\nMETHOD:PUBLISH\n" in game.france.last.part("text/calendar")


def test_the_rate_holds_over_any_minute_and_any_day(open_club):
    club = open_club(send_per_minute=3, send_per_day=7)
    write(club, ANN)
    assert len(club.wait()) == 1
    write(club, *[ANN] * 10)
    steps = (59, 2, 57, 2, 60, 3600, 86400)
    assert [len(club.wait(seconds=seconds)) for seconds in steps] == [2, 1, 0, 2, 1, 0, 3]


def test_a_slow_recipient_ties_up_one_courier_and_its_mail_stays_in_order(club):
    write(club, ANN, ANN, BOB)
    quick = Hands()
    slow = Hands(Courier(club.installation, quick).send_all)
    Courier(club.installation, slow).send_all()
    assert (slow.sent, quick.sent) == ([ANN, ANN], [BOB])


@pytest.mark.parametrize("pace", [Pace(), Pace(20, 450)])
def test_a_mail_that_stalls_the_server_goes_to_the_back(club, pace):
    class Stalling(Hands):
        def send(self, sender, to, raw):
            if to == ANN:
                raise Unreachable("timed out")
            super().send(sender, to, raw)

    write(club, ANN, BOB)
    with working(club.installation) as transaction:
        transaction.write("cy@example.org", Content("Press", "Hello.\n", press_from=1))
    courier = Courier(club.installation, Stalling(), pace)
    for _ in range(5):
        with suppress(Unreachable):
            courier.send_all()
    assert courier.sender.sent == [BOB, "cy@example.org"]


def abandon_a_mail(club, monkeypatch, worker):
    write(club, ANN)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(leases, "me", lambda: worker)
        Courier(club.installation, Hands(sys.exit)).send_one()


def test_a_lease_is_taken_back_as_soon_as_its_worker_has_died(club, monkeypatch):
    program = "from albion.store.leases import me; print(me(), flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as worker:
        abandon_a_mail(club, monkeypatch, worker.stdout.readline().strip())
        assert club.wait() == []
        worker.kill()
    assert len(club.wait()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux says when a process began.")
def test_a_new_process_with_a_dead_workers_id_does_not_keep_its_lease():
    host = leases.me().rsplit(" ", 2)[0]
    assert leases.is_dead(f"{host} 1 long-ago")
    assert not leases.is_dead("elsewhere 1 long-ago")


@pytest.mark.parametrize("step", [LEASE, -timedelta(days=1)])
def test_another_machines_lease_runs_out_even_if_the_clock_is_put_back(club, monkeypatch, step):
    abandon_a_mail(club, monkeypatch, "elsewhere 7 1")
    assert club.wait(seconds=10) == []
    club.now += step
    assert len(club.wait()) == 1


def test_a_retry_does_not_wait_for_a_clock_that_was_put_back(open_club, smtp):
    club = open_club(send_url=smtp.url)
    write(club, ANN)
    smtp.answer("451 Busy")
    club.wait()
    club.wait(days=-365)
    assert len(smtp.received) == 1


def test_a_courier_that_has_lost_its_lease_cannot_undo_anothers_work(club):
    def doze():
        club.now += LEASE
        take_back_leases(club.installation)
        Courier(club.installation, Hands()).send_all()
        raise Unreachable("timed out")

    write(club, ANN)
    with pytest.raises(Unreachable):
        Courier(club.installation, Hands(doze)).send_one()
    assert waiting(club) == []


@pytest.mark.parametrize("nth", [0, 1], ids=["leasing", "recording"])
@pytest.mark.parametrize("committed", [False, True])
def test_a_failing_database_neither_strands_a_mail_nor_repeats_it(
    club, monkeypatch, nth, committed
):
    write(club, ANN)
    failures = [False] * nth + [True]

    @contextmanager
    def writing(self, plain=Database.writing):
        fails = failures and failures.pop(0)
        with plain(self) as connection:
            yield connection
            if fails and not committed:
                raise OperationalError("COMMIT", None, OSError())
        if fails:
            raise OperationalError("COMMIT", None, OSError())

    monkeypatch.setattr(Database, "writing", writing)
    courier = Courier(club.installation, Hands())
    with pytest.raises(OperationalError):
        courier.send_all()
    courier.send_all()
    assert (courier.sender.sent, waiting(club)) == ([ANN], [])


@pytest.mark.draws_maps
def test_a_map_that_fails_never_holds_back_results(game, monkeypatch):
    monkeypatch.setattr("albion.reports.map.draw.draw_png", lambda *_, **__: 1 / 0)
    results = game.play(france="A Par-Bur")
    assert len(results) == 8
    assert not any(mail.part("image/png") for mail in results)
    assert "BUR" in game.france.last


def test_a_mail_that_cannot_be_put_together_holds_up_no_other(club):
    write(club, ANN, BOB)
    courier = Courier(
        club.installation, Hands(), sign=lambda raw: 1 / 0 if ANN.encode() in raw else raw
    )
    courier.send_all()
    assert courier.sender.sent == [BOB]
    assert [item.state for item in waiting(club)] == ["failed"]


def test_the_oauth_settings_log_in_and_outlast_a_rotated_token(open_club):
    with serving(TokenService()) as tokens, smtp_server(token="access1") as smtp:
        oauth = {"oauth_client_id": "albion", "oauth_refresh_token": "refresh0"}
        club = open_club(send_url=smtp.url, oauth_token_url=f"{tokens.url}/token", **oauth)
        write(club, ANN)
        club.wait()
        smtp.token = "access2"
        write(club, BOB)
        club.wait()
    assert [one.to for one in smtp.received] == [ANN, BOB]
    assert not (club.config.home / "oauth-token").stat().st_mode & 0o077


def test_the_dkim_settings_sign_mail_for_the_judges_domain(open_club, smtp):
    club = open_club(send_url=smtp.url, dkim_selector="s1", dkim_key_file="dkim.pem")
    write(club, ANN)
    with closing((courier := courier_for(club.config, club.installation)).sender):
        with pytest.raises(Unreachable, match="cannot be read"):
            courier.send_all()
        key, forms = rsa.generate_private_key(65537, 1024), serialization
        pem = key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.PKCS8, forms.NoEncryption())
        (club.config.home / "dkim.pem").write_bytes(pem)
        courier.send_all()
    public = key.public_key().public_bytes(forms.Encoding.DER, forms.PublicFormat.PKCS1)
    records = {b"s1._domainkey.example.org.": b"v=DKIM1; p=" + b64encode(public)}
    assert dkim.verify(smtp.received[0].raw, dnsfunc=lambda name, timeout: records[name])
