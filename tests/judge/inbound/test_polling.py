from contextlib import closing
from datetime import timedelta

import pytest

from albion.judge.inbound.polling import LEASE, Poller
from albion.post.transport.mailbox import Mailbox
from albion.store import leases
from albion.store.mail import mailboxes
from tests.club import JUDGE, START, compose
from tests.commands import albion
from tests.servers import imap_server


@pytest.fixture
def imap():
    with imap_server() as server:
        yield server


@pytest.fixture
def club(open_club, imap, monkeypatch):
    # Dovecot will not date a mail in the future.
    monkeypatch.setattr("tests.club.START", START.replace(year=2021))
    return open_club(imap_url=imap.url, imap_password=imap.password)


def poller(club):
    return closing(Poller(club.installation, Mailbox(club.config.accounts()[0])))


def test_the_deadline_waits_for_the_mailbox_and_the_gm_is_told_once(club, game, imap):
    imap.append(game.france.reply("A Par-Bur"), game.deadline - timedelta(seconds=1))
    imap.stop()
    (notice,) = game.pass_deadline()
    assert notice.to == game.gm.address
    assert "cannot reach its mailbox" in notice
    assert club.wait(hours=1) == []
    status = albion(club, "status")
    assert status.exit_code == 1
    assert "The mailbox cannot be read" in status.stdout
    assert "demo is overdue" in status.stdout
    assert albion(club, "tick").exit_code == 75

    imap.start()
    club.wait()
    assert "A BUR" in game.units("france")
    assert albion(club, "status").exit_code == 0
    club.now += timedelta(minutes=16)
    assert "last read 16 minutes ago" in albion(club, "status").stdout


def test_after_renumbering_no_mail_acts_again_and_the_owners_is_untouched(club, game, imap):
    imap.append(game.france.reply("A Par-Bur"), club.now)
    imap.append(compose("aunt@example.net", JUDGE, "Tea on Sunday?", "Tea"), club.now)
    assert len(club.wait(seconds=1)) == 1
    assert imap.seen() == [True, False]
    imap.change_uidvalidity()
    imap.append(game.italy.reply("A Rom-Apu"), club.now)
    assert [mail.to for mail in club.wait(seconds=1)] == [game.italy.address]


def test_one_worker_polls_at_a_time_until_its_lease_ends_or_the_clock_goes_back(club):
    def lease_elsewhere():
        with club.installation.database.writing() as connection:
            span = club.now, club.now + LEASE
            name = club.installation.mailbox
            assert mailboxes.lease(connection, name, "elsewhere 7 1", *span, leases.is_dead)

    with poller(club) as ours:
        for step in (LEASE, -timedelta(days=1)):
            lease_elsewhere()
            assert not ours.poll()
            club.now += step
            assert ours.poll()


def test_a_poll_from_before_the_clock_was_put_back_vouches_for_nothing(club, game, imap):
    deadline = game.deadline
    game.italy.send("A Rom-Apu")
    club.now = deadline + timedelta(minutes=1)
    with poller(club) as ours:
        ours.poll()
    imap.stop()
    club.wait(minutes=-10)
    imap.append(game.france.reply("A Par-Bur"), club.now)
    club.wait(minutes=20)
    assert game.phase == "S1901M"


def test_a_poll_cut_short_by_stopping_alarms_nobody(club, game, imap):
    club.now = game.deadline + timedelta(days=2)
    imap.stop()
    with poller(club) as ours:
        ours.close()
        assert not ours.poll()
    assert "cannot be read" not in albion(club, "status").stdout
    assert game.gm.unread() == []
