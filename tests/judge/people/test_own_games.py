from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from albion.judge.game.transaction import Transaction
from albion.judge.inbound import intake
from albion.judge.inbound.pipeline import answer
from albion.reading.commands import requests as r
from albion.reading.commands.club import AbsentEverywhere, JoinNext
from albion.reading.commands.parse import read_command
from tests.club import JUDGE, compose
from tests.commands import albion
from tests.judge.people.tables import confirmed, gm, small_game, to

AWAY = "ABSENT 16 Jan TO 20 Jan IN ALL GAMES"


@pytest.fixture
def both(club):
    return small_game(club, "slow", move="9d"), small_game(club, "quick", ("bob", "ann"))


def absences(game, power):
    return game.look(lambda g: next(s.holder.absences for s in g.players if s.power == power))


def test_my_games_gives_deadlines_and_what_is_owed_soonest_first(both):
    slow, _ = both
    to(slow, "ann", "A Par H")

    reply = slow.ann.write("My games")

    assert (
        "* quick: you are Germany. The deadline for Spring 1901 is Thursday 14 January 2027, 12:00 "
        "UTC. YOU OWE ORDERS. * slow: you are France."
    ) in reply
    assert "Your orders are in." in reply
    assert "Waiting for Germany and Italy." in slow.gm.write("", subject="MY GAMES")
    assert "in no game" in slow.club.person("stranger").write("MY GAMES")
    assert "quick: you are Germany" in albion(slow.club, "people", "ann@example.org").stdout


@pytest.mark.slow
def test_a_persons_games_are_told_to_no_other_address_without_proof(club, both):
    slow, _ = both
    small_game(club, "secret", ("cat", "dan"), anonymous="on")
    home = club.person("home")
    for who in ("ann", "cat"):
        confirmed(slow, who, "ADD ADDRESS home@example.org")
        home.send("CONFIRM")

    assert "quick" not in home.write("MY GAMES")
    forged = compose(slow.ann.address, JUDGE, "MY GAMES", headers={"Reply-To": "x@example.org"})
    assert [mail.to for mail in club.deliver(forged)] == [slow.ann.address]
    slow.ann.mails[:] = [mail for mail in slow.ann.mails if "[slow]" in mail.subject]
    reply = slow.ann.send("MY GAMES", sender=home.address)
    assert "quick" in reply
    assert "secret" not in reply


def test_one_absence_covers_every_game_but_not_on_one_games_key(both):
    slow, quick = both
    assert "CONFIRM" in slow.ann.write(AWAY)
    question = to(slow, "ann", AWAY)
    assert absences(slow, "FRANCE") == absences(quick, "GERMANY") == ()

    reply = slow.ann.send("CONFIRM", to=question)

    assert "quick: No new deadline will fall from Saturday 16 January" in reply
    assert absences(slow, "FRANCE") == absences(quick, "GERMANY") != ()
    to(quick, "bob", "READY")
    quick.pass_deadline()
    assert quick.deadline.day == 20
    confirmed(slow, "ann", "no absence in all games")
    assert absences(slow, "FRANCE") == absences(quick, "GERMANY") == ()


def test_a_new_mail_needs_no_game_named_to_cover_them_all(both):
    slow, quick = both
    slow.ann.send("Yes", to=slow.ann.write(f"Hello,\n\n{AWAY}\n\nAnn"))
    assert absences(slow, "FRANCE") == absences(quick, "GERMANY") != ()


def test_a_game_whose_limit_is_shorter_refuses_alone(both):
    slow, quick = both
    gm(quick, "SET longest_absence 2d")
    result = albion(slow.club, "people", "ann@example.org", AWAY)
    assert "Not in quick: An absence may last 2d at most" in result.stderr
    assert (len(absences(slow, "FRANCE")), len(absences(quick, "GERMANY"))) == (1, 0)


def test_two_workers_who_each_hold_a_game_that_the_other_wants_both_finish(club, both, monkeypatch):
    if club.installation.database.is_sqlite:
        pytest.skip("SQLite has one writer")
    mails = []
    for game, who in zip(both, ("ann", "bob"), strict=True):
        confirmed(game, who, "SET PASSWORD word")
        arrival = intake.Arrival(club.person(who).reply(f"PASSWORD word\n{AWAY}"), "pipe", club.now)
        intake.take(club.installation, arrival)
        mails.append(arrival.mail)
    lock, each_has_one, tries = Transaction.games, Barrier(2, timeout=10), []

    def games(transaction, ids):
        tries.append(ids)
        if ids and sum(map(bool, tries)) <= 2:
            each_has_one.wait()
        return lock(transaction, ids)

    monkeypatch.setattr(Transaction, "games", games)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda mail: answer(club.installation, mail), mails))

    assert [len(absences(g, p)) for g in both for p in ("FRANCE", "GERMANY")] == [1] * 4


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (
            "Absent from 3 Jan until 10 Jan, for all my games.",
            AbsentEverywhere("3 Jan", "10 Jan"),
        ),
        ("ABSENT ALL 3 Jan TO 10 Jan", AbsentEverywhere("3 Jan", "10 Jan")),
        ("absent from all games from 3 Jan to 5 Jan", AbsentEverywhere("3 Jan", "5 Jan")),
        ("ABSENT 3 Jan everywhere", AbsentEverywhere("3 Jan")),
        ("Absent all next week", r.Absent("all next week")),
        ("JOIN next-door", r.Join("next-door")),
        ("Join the next game", JoinNext("next game")),
        ("my games?", r.MyGames()),
        ("My reliability?", r.MyRecord()),
        ("Ratings?", r.Ratings()),
        ("My orders?", None),
    ],
)
def test_the_ways_to_say_it(line, meant):
    assert read_command(line) == meant


def test_talk_that_begins_like_these_commands_is_talk(open_club):
    game = small_game(open_club(waiting_list_gm="gm@example.org"))
    talk = [
        "My games are going badly.",
        "My record is poor.",
        "Ratings mean nothing.",
        "Join next time, maybe.",
        "Leave next year to me.",
        "Present company excepted.",
    ]

    reply = game.ann.send("\n".join([*talk, "A Par-Bur"]))

    assert not reply.problems
    assert not any(words in reply for words in ("Your games", "Your record", "waiting list"))
    assert game.orders("france") == ["A PAR - BUR"]
