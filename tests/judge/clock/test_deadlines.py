from datetime import timedelta

import pytest

from albion.judge.clock import deadlines
from tests.judge.positions import ATTACK, DEFENCE, FRONT, position


def subjects(mails):
    return {mail.to.partition("@")[0]: mail.subject.removeprefix("[demo] ") for mail in mails}


@pytest.fixture
def front(club):
    return lambda **settings: club.new_game(position=position(**FRONT), **settings)


def test_at_the_deadline_everybody_gets_the_results_with_a_map(game):
    sent = game.play(france="A Par - Bur", germany="A Mun - Bur")

    assert len(sent) == 8
    assert set(subjects(sent).values()) == {"Spring 1901 results"}
    assert "Italy sent no orders" in game.france.last
    assert game.france.last.part("image/png").startswith(b"\x89PNG")
    assert "DTSTART:20270117" in game.france.last.part("text/calendar")
    assert len({mail.reply_to for mail in sent}) == 8


def test_nothing_is_run_before_it(club, game):
    game.france.send("A Par - Bur")
    club.wait(days=2, hours=23)

    assert game.phase == "S1901M"


def test_orders_after_the_deadline_are_refused_though_it_has_not_been_run(club, game):
    club.now += timedelta(days=3)

    assert "after the deadline for Spring 1901" in game.france.send("A Par - Bur")
    assert game.orders("France") == []


def test_those_who_owe_orders_are_reminded_once(club, front):
    game = front()
    game.france.send(ATTACK)
    game.germany.send("A Bur H")

    assert club.wait(days=1) == []
    assert subjects(club.wait(days=1)) == {"germany": "Reminder: orders for Spring 1901"}
    assert "A BER (no order: holds)" in game.germany.last
    assert club.wait(hours=1) == []


def test_with_nobody_writing_the_game_pauses_until_the_gm_resumes(club, game):
    assert set(subjects(game.pass_deadline()).values()) == {"The game is paused"}
    assert club.wait(days=30) == []
    game.france.send("A Par - Bur")

    game.gm.send("RESUME")

    assert (game.phase, game.orders("France")) == ("S1901M", ["A PAR - BUR"])
    assert game.deadline >= club.now + timedelta(days=3)


def test_after_an_outage_the_next_phase_gets_its_full_length(club, game):
    game.france.send("A Par - Bur")

    club.wait(days=20)

    assert game.phase == "F1901M"
    assert game.deadline >= club.now + timedelta(days=3)


def test_a_retreat_is_asked_for_with_its_options_and_has_its_own_length(club, front):
    game = front(retreat="6h")

    game.play(france=ATTACK, germany=DEFENCE)

    assert game.phase == "S1901R"
    assert all(place in game.germany.last for place in ("Belgium", "Gascony", "Picardy", "Ruhr"))
    assert timedelta(hours=6) <= game.deadline - club.now <= timedelta(hours=6, minutes=1)
    game.pass_deadline()
    assert (game.phase, game.units("Germany")) == ("F1901M", ["A BER", "F KIE"])


class TestGrace:
    def test_is_not_used_when_all_orders_are_in(self, club, front):
        game = front(grace="24h")
        game.france.send(ATTACK)
        game.germany.send(DEFENCE)

        club.wait(days=3)

        assert game.phase == "S1901R"

    def test_waits_for_the_late_and_runs_when_they_come(self, club, front):
        game = front(grace="24h")
        game.france.send(ATTACK)

        assert set(subjects(club.wait(days=3))) == {"germany", "gm"}
        assert club.wait(hours=5) == []
        game.germany.send("A Bur - Bel\nREADY")
        club.wait(seconds=1)

        assert "A BEL" in game.units("Germany")

    def test_ends(self, club, front):
        game = front(grace="24h")
        game.france.send(ATTACK)

        club.wait(days=3, hours=23)
        assert game.phase == "S1901M"
        club.wait(hours=1)
        assert game.phase == "S1901R"

    def test_can_be_moved_for_one_phase(self, club, front):
        game = front()
        game.france.send(ATTACK)
        game.gm.send("SET GRACE 16 Jan 12:00")

        club.wait(days=4)
        assert game.phase == "S1901M"
        club.wait(days=1)
        assert game.phase == "S1901R"


class TestEarly:
    def test_runs_once_every_surviving_power_is_ready(self, front):
        game = front(early="on")
        game.france.send(ATTACK)
        game.germany.send("A Bur H")
        assert game.phase == "S1901M"

        game.germany.send(DEFENCE)

        assert game.phase == "S1901R"

    def test_not_while_somebody_says_wait(self, club, front):
        game = front(early="on")
        game.france.send(f"SET WAIT\n{ATTACK}")
        game.germany.send(DEFENCE)
        club.wait(days=1)
        assert game.phase == "S1901M"

        game.france.send("SET NOWAIT")

        assert game.phase == "S1901R"

    @pytest.mark.parametrize("line", ["SET delay 2h", "SET START 11 Jan 14:00"])
    def test_not_before_the_gm_allows(self, club, front, line):
        game = front(early="on")
        game.gm.send(line)
        game.france.send(ATTACK)
        game.germany.send(DEFENCE)

        club.wait(hours=1)
        assert game.phase == "S1901M"
        club.wait(hours=1)
        assert game.phase == "S1901R"

    def test_turning_it_on_runs_a_game_that_is_ready(self, front):
        game = front()
        game.france.send(ATTACK)
        game.germany.send(DEFENCE)

        game.gm.send("SET early on")

        assert game.phase == "S1901R"


class TestMissedOrders:
    def test_wait_holds_the_game_until_they_come(self, club, front):
        game = front(missed="wait")
        game.france.send(ATTACK)
        club.wait(days=30)
        assert game.phase == "S1901M"
        assert "Orders are late from Germany" in game.gm.last

        game.germany.send(DEFENCE)
        club.wait(seconds=1)

        assert game.phase == "S1901R"

    def test_a_power_in_civil_disorder_holds_nothing_up_until_it_writes(self, front):
        game = front(missed="disorder", early="on")
        game.play(france=ATTACK)
        assert game.phase == "F1901M"
        assert "In civil disorder: Germany" in game.france.last

        game.germany.send("A Ber - Mun")
        game.france.send("All units hold")

        assert game.phase == "F1901M"


class TestSentAhead:
    def test_a_retreat_that_is_settled_runs_at_once(self, front):
        game = front()

        game.play(france=ATTACK, germany=f"{DEFENCE}\nA Bur R Ruh Mun")

        assert (game.phase, game.units("Germany")) == ("F1901M", ["A BER", "A RUH", "F KIE"])

    def test_so_do_builds(self, club):
        game = club.new_game(position=position("F1901M", france="A GAS, A BUR, F MAO"))

        game.play(france="A Gas - Spa\nA Bur - Par\nBUILD A Par\nBUILD F Bre")

        assert (game.phase, game.units("France")) == (
            "S1902M",
            ["A PAR", "A SPA", "F BRE", "F MAO"],
        )


class TestTheGmsClock:
    def test_extend(self, game):
        before = game.deadline

        game.gm.send("Please extend the deadline by two days.")

        assert game.deadline == before + timedelta(days=2)
        assert "Saturday 16 January" in game.turkey.last

    def test_each_reads_and_writes_times_in_their_own_zone(self, club):
        game = club.new_game(zone="Europe/Paris")
        game.russia.send("SET ZONE America/New_York")

        game.gm.send("SET DEADLINE Jan 20 2027 18:00")

        assert "20 January 2027, 18:00 CET" in game.turkey.last
        assert "20 January 2027, 12:00 EST" in game.russia.last

    def test_a_pause_keeps_the_time_that_was_left(self, club, game):
        game.france.send("A Par - Bur")
        club.wait(days=1)
        game.gm.send("PAUSE")
        club.wait(days=10)

        game.gm.send("RESUME")

        assert game.phase == "S1901M"
        assert abs(game.deadline - club.now - timedelta(days=2)) <= timedelta(minutes=1)

    def test_process_runs_only_the_phase_named(self, game):
        assert "The open phase is Spring 1901" in game.gm.send("PROCESS Fall 1901")
        game.gm.send("process spring 1901 movement")

        assert game.phase == "F1901M"

    def test_later_deadlines_skip_an_absence(self, game):
        before = game.deadline
        game.italy.send("SET ABSENCE Jan 13 TO Jan 20")
        assert game.deadline == before

        game.play(france="A Par H")

        assert f"{game.deadline:%d %b %H:%M}" == "20 Jan 23:59"

    def test_an_absence_has_a_limit_and_can_be_taken_back(self, game):
        game.italy.send("ABSENT 13 Jan TO 25 Jan")

        assert "15d at most" in game.italy.send("ABSENT 26 Jan TO 5 Feb")
        assert "cancelled" in game.italy.send("SET NOABSENCE Jan 14")
        game.play(france="A Par H")
        assert game.deadline.day == 17


def test_a_game_that_crashes_holds_up_no_other_and_its_gm_is_told(club, monkeypatch):
    broken, sound = club.new_game("broken"), club.new_game("sound")
    for mail in broken.france.mails[:2]:
        broken.france.send("A Par - Bur", to=mail)
    play = deadlines.play_with_stand_ins

    def fail_in_one(game, **options):
        play(game, **options)
        assert game.name != "broken"

    with monkeypatch.context() as patch:
        patch.setattr(deadlines, "play_with_stand_ins", fail_in_one)
        sent = club.wait(days=3)

    assert (broken.phase, sound.phase) == ("S1901M", "F1901M")
    assert [mail.to for mail in sent if "[broken]" in mail.subject] == [broken.gm.address]
    club.wait(hours=1)
    assert broken.phase == "F1901M"


def test_nor_does_one_that_cannot_be_loaded(club):
    club.new_game("damaged")
    sound = club.new_game("sound")
    sound.france.send("A Par - Bur")
    with club.installation.database.writing() as connection:
        connection.exec_driver_sql("UPDATE games SET progress = '{' WHERE name = 'damaged'")

    club.wait(days=3)

    assert sound.phase == "F1901M"
