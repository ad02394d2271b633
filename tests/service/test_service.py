import threading
from datetime import timedelta

from albion.judge.clock import deadlines
from albion.judge.inbound import intake
from albion.service.run import Service
from tests.servers import wait_until


def test_one_games_flood_does_not_hold_up_anothers_deadline(club, game, monkeypatch):
    other = club.new_game("other", players={"FRANCE": "Marie"}, move="1h", grace="0s")
    other.marie.send("A Par-Bur")
    for _ in range(80):
        intake.take(
            club.installation, intake.Arrival(game.france.reply("A Par H"), "pipe", club.now)
        )
    club.now = other.deadline
    read, read_before, run = [], [], threading.Event()

    def counting(installation, mail, heading, plain=intake.read):
        read.append(mail)
        return plain(installation, mail, heading)

    def playing(*words, plain=deadlines.play_with_stand_ins, **options):
        read_before.append(len(read))
        run.set()
        plain(*words, **options)

    monkeypatch.setattr(intake, "read", counting)
    monkeypatch.setattr(deadlines, "play_with_stand_ins", playing)
    service = Service(club.config, club.installation)
    service.start()
    try:
        wait_until(lambda: run.is_set() and len(read) == 80, 60)
    finally:
        service.stop()
    assert read_before[0] < 80
    assert other.phase == "F1901M"


def test_a_listener_that_was_down_can_wait_for_the_mail_that_was_kept_for_it(open_club):
    club = open_club(listen="lmtp://127.0.0.1:0", catch_up_minutes=75)
    game, distant = club.new_game(grace="0s"), club.new_game("distant", move="30d")
    game.italy.send("A Rom-Apu", to=game.italy.mails[0])
    kept, unmoved = game.france.reply("A Par-Bur", to=game.france.mails[0]), distant.deadline
    club.now = game.deadline + timedelta(hours=1)
    service = Service(club.config, club.installation)
    service.start()
    service.stop()

    assert (game.deadline, distant.deadline) == (club.now + timedelta(minutes=75), unmoved)
    club.wait(minutes=70)
    assert any("put off" in mail.subject for mail in game.germany.mails)
    club.deliver(kept, "listener")
    game.pass_deadline()
    assert "A BUR" in game.units("france")
