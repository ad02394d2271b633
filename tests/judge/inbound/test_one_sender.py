"""No one sender can hurt the rest: work is counted, and so are the mails that one can cause."""

import json
from contextlib import contextmanager

import pytest

from albion import work
from albion.judge.commands import dispatch
from albion.judge.commands.player.joining import JOINS_TOLD_A_DAY
from albion.judge.commands.player.own_seat import ABSENCES_A_DAY
from albion.judge.game import strangers
from albion.judge.game.strangers import STRANGER_REPLIES_A_DAY
from tests.club import JUDGE, compose
from tests.commands import albion
from tests.judge.costly_mails import COSTLY, HONEST, costly_mail

LINK = "http://evil.example/pills"


@pytest.fixture
def budgets(monkeypatch):
    used = []

    @contextmanager
    def limited(whole=work.limited):
        with whole() as budget:
            used.append(budget)
            yield budget

    monkeypatch.setattr(work, "limited", limited)
    return used


def send(game, make):
    return game.france.post(costly_mail(make, game.france.address, game.france.last.reply_to)) or (
        game.france.last
    )


@pytest.mark.parametrize(
    "name", ["a trial of ambiguous names", "500 KB of punctuation", "2 MB of punctuation"]
)
def test_a_mail_past_its_budget_is_refused_and_none_of_it_is_done(game, name):
    game.france.send("A Par - Pic")

    receipt = send(
        game, lambda: f"A Par - Bur\nPRESS TO Italy: Hello.\nEND PRESS\n{COSTLY[name]()}"
    )

    assert "past the limit on how much work" in receipt.problems[0]
    assert (game.orders("France"), game.italy.unread()) == (["A PAR - PIC"], [])


@pytest.mark.parametrize(
    "name",
    [
        "padded soft breaks",
        "bytes in no charset",
        "HTML with one wide character",
        "almost boundaries",
        "a password that is almost everywhere",
    ],
)
def test_decoding_a_mail_and_striking_out_its_secrets_are_counted_too(game, name):
    assert "past the limit on how much work" in send(game, COSTLY[name]).problems[0]


@pytest.mark.parametrize("name", HONEST)
def test_a_long_honest_mail_passes_with_room_to_spare(game, budgets, name):
    assert send(game, HONEST[name]).problems == []
    assert game.orders("France") == ["A PAR - BUR"]
    assert budgets[0].left > work.STEPS_A_MAIL / 3


def test_a_set_of_orders_takes_a_sliver_of_the_budget(game, budgets):
    game.russia.send(
        "Hi,\n\nWar-Gal, Mos-Ukr. Sev to the Black Sea\nF(StP)-GoB\n\nIvan", quote=True
    )

    assert work.STEPS_A_MAIL - budgets[0].left < work.STEPS_A_MAIL / 50


class TestPress:
    def test_one_mail_causes_few_others(self, club, game):
        sent = club.deliver(game.france.reply("PRESS TO ALL\nHello.\nEND PRESS\n" * 100))

        assert len(sent) <= dispatch.MOST_CAUSED + 8
        assert "was not done" in game.france.last.problems[0]

    def test_so_does_a_gms(self, club, game):
        sent = club.deliver(game.gm.reply("EXTEND 1h\n" * 100))

        assert len(sent) <= dispatch.MOST_CAUSED * dispatch.TIMES_FOR_A_GM + 8
        assert "was not done" in game.gm.last.problems[0]

    def test_a_large_audience_does_not_stop_the_next_command(self, club, game, monkeypatch):
        monkeypatch.setattr(dispatch, "MOST_CAUSED", 5)

        assert game.france.send("PRESS TO ALL: One.\nPRESS TO Italy: Two.").problems == []

    def test_a_seat_has_so_much_a_day(self, club):
        game = club.new_game(press_per_day=8)
        game.france.send("PRESS TO ALL: One.\nPRESS TO Italy: Two.")

        assert "may send 8 pieces" in game.france.send("PRESS TO Italy: Three.").problems[0]
        assert game.germany.send("PRESS TO Italy: Four.").problems == []
        club.wait(days=1, minutes=1)
        assert game.france.send("PRESS TO Italy: Five.").problems == []
        assert [mail.lines[2] for mail in game.italy.mails if mail.is_press] == [
            *("One.", "Two.", "Four.", "Five.")
        ]


def test_an_observer_has_one_outsider_written_to_and_the_gm_not_at_all(club, game):
    watcher = club.person("watcher@example.net")
    watcher.confirm("OBSERVE demo")

    watcher.confirm("\n".join(f"SET ADDRESS x{n}@outside.example" for n in range(100)))

    assert [mail.to for mail in club.sent if "outside" in mail.to] == ["x0@outside.example"]
    assert game.gm.unread() == []


def test_one_who_joins_over_and_over_is_not_announced_each_time(club, game):
    watcher = club.person("watcher@example.net")
    watcher.confirm("OBSERVE demo")

    watcher.confirm("JOIN demo\nOBSERVE demo\n" * 20)

    assert len(game.gm.unread()) == JOINS_TOLD_A_DAY


def test_a_seat_has_the_gm_told_of_few_absences(game):
    receipt = game.italy.send("ABSENT 20 Jan TO 22 Jan\nNO ABSENCE\n" * 20)

    assert len(game.gm.unread()) == ABSENCES_A_DAY
    assert "absences a day" in receipt.problems[0]


def test_an_outsider_is_asked_within_the_strangers_limits(club, game):
    for power in ("france", "italy", "germany", "turkey", "russia", "austria"):
        club.person(power).confirm("ADD ADDRESS victim@outside.example")

    assert len(club.person("victim@outside.example").mails) == STRANGER_REPLIES_A_DAY


@pytest.mark.parametrize(
    "text",
    [
        f"JOIN demo\nVisit {LINK} today",
        f"JOIN demo {LINK}\nSET PASSWORD {LINK}",
        f"HISTORY demo {LINK}",
        f'LIST x"{LINK}"y',
        f"RULES {LINK}\nHELP {LINK}\nJOIN {LINK}",
        f"PRESS TO {LINK}\n{LINK}\nEND PRESS",
        f"Can I join demo? See {LINK}, and then\nlist {LINK}",
        f"A Par - Bur\n\n{LINK}",
    ],
)
def test_nothing_that_an_unproven_stranger_wrote_is_sent_on(club, game, text):
    (reply,) = club.deliver(compose("victim@example.net", JUDGE, text, f"Cheap {LINK}"))

    assert "evil" not in (reply.subject + reply.text).lower()


def test_a_stranger_still_sees_which_commands_they_confirm(club, game):
    question = club.person("ann@example.net").write("join DEMO\nSET ADDRESS bob@example.net")

    assert ("| JOIN demo" in question, "| SET ADDRESS" in question) == (True, True)


def test_status_reports_that_the_strangers_allowance_is_used_up(club, game, monkeypatch):
    monkeypatch.setattr(strangers, "ALL_STRANGER_REPLIES_A_DAY", 3)
    for n in range(4):
        club.deliver(compose(f"x{n}@example.net", JUDGE, "JOIN demo"))

    result = albion(club, "status", "--json")

    assert (result.exit_code, len(club.person("x3@example.net").mails)) == (1, 0)
    assert "allowance of 3 replies to strangers" in json.loads(result.stdout)["problems"][0]
    club.wait(days=1, minutes=1)
    assert albion(club, "status").exit_code == 0


class TestEnquiries:
    def test_one_that_is_repeated_is_answered_once(self, game):
        game.play(france="A Par - Bur")

        many, one = game.italy.send("HISTORY ALL\n" * 100), game.italy.send("HISTORY ALL")

        assert many.text.splitlines()[:-1] == one.text.splitlines()[:-1]

    @pytest.mark.one_database
    def test_the_answers_have_a_largest_size(self, game):
        for _ in range(7):
            game.france.send("PRESS TO ALL\n" + "la la la la\n" * 4000 + "END PRESS")

        reply = game.italy.send("HISTORY ALL\nHISTORY")

        assert dispatch.LONGEST_REPLY < len(reply.text) < dispatch.LONGEST_REPLY + 1000
        assert "The rest is left out" in reply

    def test_a_mail_asks_few_things(self, game):
        reply = game.italy.send("".join(f"HELP {letter}\n" for letter in "ABCDEFGHIJKL"))

        assert [problem[:8] for problem in reply.problems] == ['"HELP K"', '"HELP L"']

    def test_none_is_worked_out_for_a_reply_that_will_not_be_sent(self, club, game, budgets):
        for _ in range(STRANGER_REPLIES_A_DAY + 1):
            club.deliver(compose("x@example.net", JUDGE, "HISTORY demo ALL"))

        first, *_, last = (work.STEPS_A_MAIL - budget.left for budget in budgets)
        assert last < first / 10
