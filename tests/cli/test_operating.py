"""albion deliver, status and queue; a home that is moved; and where secrets may not go."""

import json
import logging
import shutil
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy.exc import OperationalError

from albion.judge.inbound import intake
from tests.club import JUDGE, Club, Table, compose
from tests.commands import albion
from tests.servers import free_port, smtp_server
from tests.store.specimen import everything


@pytest.fixture
def nowhere():
    return f"127.0.0.1:{free_port()}"


def test_deliver_exits_with_0_once_the_mail_is_stored_though_no_reply_can_go(club, game, nowhere):
    raw = game.france.reply("A Par-Bur")
    assert albion(club, "deliver", stdin=raw, send_url=f"smtp://{nowhere}").exit_code == 0
    assert albion(club, "deliver", stdin=raw).exit_code == 0
    assert len(game.france.unread()) == 1


@pytest.mark.parametrize("raw", [b"", b"\xff\0" * 500, b"From: a@\n\nHELP"])
def test_deliver_takes_rubbish_without_a_word(club, raw):
    result = albion(club, "deliver", stdin=raw)
    assert (result.exit_code, result.output, club.sent) == (0, "", [])


def test_deliver_exits_with_75_if_the_mail_is_not_stored(club, game, nowhere, tmp_path):
    raw = game.france.reply("A Par-Bur")
    for settings in (
        {"database_url": f"postgresql://judge:s3cret@{nowhere}/albion"},
        {"database_url": "nonsense"},
        {"send_url": "nonsense"},
    ):
        result = albion(club, "deliver", stdin=raw, **settings)
        assert (result.exit_code, "s3cret" in result.output) == (75, False)
    (tmp_path / "mail").write_bytes(raw)
    assert albion(club, "deliver", tmp_path / "missing", tmp_path / "mail").exit_code == 75
    assert game.orders("france") == ["A PAR - BUR"]


def test_deliver_reads_a_mail_that_an_earlier_try_only_stored(club, game, monkeypatch):
    def outage(*_):
        raise OperationalError("COMMIT", None, OSError("disk full"))

    raw = game.france.reply("A Par-Bur")
    with monkeypatch.context() as patch:
        patch.setattr(intake, "answer", outage)
        assert albion(club, "deliver", stdin=raw).exit_code == 0
    assert game.orders("france") == []
    albion(club, "deliver", stdin=raw)
    assert game.orders("france") == ["A PAR - BUR"]


def test_deliver_finds_the_key_in_the_envelope(club, game):
    raw = compose(game.france.address, JUDGE, "A Par-Bur")
    albion(club, "deliver", "--recipient", game.france.last.reply_to, stdin=raw)
    assert game.orders("france") == ["A PAR - BUR"]


def test_status_fails_once_something_has_waited_too_long(club, game, nowhere):
    albion(club, "deliver", stdin=game.france.reply("A Par-Bur"), send_url=f"smtp://{nowhere}")
    intake.take(club.installation, intake.Arrival(game.italy.reply("A Rom H"), "pipe", club.now))
    assert albion(club, "status").stdout.startswith("All is well.")

    club.now += timedelta(days=5)
    result = albion(club, "status", "--json")
    facts = json.loads(result.stdout)
    assert (result.exit_code, facts["ok"], len(facts["problems"])) == (1, False, 3)
    assert (facts["unsent"], facts["oldest_unsent"]) == (1, "2027-01-11T12:00:00Z")
    assert [late["game"] for late in facts["overdue"]] == ["demo"]
    assert albion(club, "status", "--patience", 10_000).exit_code == 0
    club.wait()
    assert albion(club, "status").exit_code == 0


def test_status_answers_in_json_even_without_a_database(club, nowhere):
    result = albion(club, "status", "--json", database_url=f"postgresql://{nowhere}/albion")
    assert (result.exit_code, json.loads(result.stdout)["ok"]) == (1, False)


def test_refused_mail_is_listed_shown_sent_again_or_dropped(club, game):
    with smtp_server() as smtp:
        smtp.answer("550 5.2.1 Mailbox disabled", times=None, to=game.france.address)
        for text in ("A Par-Bur", "A Mar-Spa"):
            albion(club, "deliver", stdin=game.france.reply(text), send_url=smtp.url)
    assert "2 mails could not be delivered" in albion(club, "status").stdout
    assert "france@example.org in demo: " in albion(club, "queue").stdout
    first, second = json.loads(albion(club, "queue", "list", "--json").stdout)["outgoing"]
    assert "A PAR - BUR" in albion(club, "queue", "show", "--out", first["id"]).stdout

    assert albion(club, "queue", "drop", "--out", first["id"]).exit_code == 0
    assert albion(club, "queue", "retry", "--all").exit_code == 0
    assert [mail.id for mail in game.france.unread()] == [second["message_id"]]
    assert albion(club, "queue").stdout == "No mail is waiting.\n"
    assert albion(club, "status").exit_code == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("retry 1", "Incoming mail 1 is read"),
        ("drop 1", "Incoming mail 1 is read"),
        ("retry --out 1", "Outgoing mail 1 is sent"),
        ("show 99", "no incoming mail 99"),
        ("retry", "or --all"),
    ],
)
def test_mail_that_is_not_stuck_cannot_be_made_to_act_or_go_again(club, game, words, cause):
    game.france.send("A Par-Bur")
    before = everything(club.installation.database)
    assert cause in albion(club, "queue", *words.split()).stderr
    assert everything(club.installation.database) == before


def test_a_shown_mail_has_no_key_and_cannot_drive_the_terminal(club, game):
    game.france.send("A Par-Bur\n\x1b]0;owned\x07")
    shown = albion(club, "queue", "show", 1).stdout
    assert "To: judge+[hidden]@example.org" in shown
    assert "owned" in shown
    assert not {"\x1b", "\x07"} & set(shown)


@pytest.mark.parametrize("url", ["", "sqlite:///data/games.db"])
def test_a_copied_home_works_at_any_path_and_leaves_the_first_alone(tmp_path, url):
    with closing(Club(tmp_path / "first", url)) as first:
        raw = first.new_game().france.reply("A Par-Bur")
    moved = shutil.copytree(tmp_path / "first", tmp_path / "Zoë's 100%25 home? #2")
    with closing(Club(moved, url)) as second:
        second.collect()
        assert len(second.deliver(raw)) == 1
        assert Table(second, "demo").orders("france") == ["A PAR - BUR"]
    with closing(Club(tmp_path / "first", url)) as first:
        assert Table(first, "demo").orders("france") == []


def test_no_secret_is_in_a_log_an_export_or_a_file_that_others_can_read(club, caplog, nowhere):
    caplog.set_level(logging.DEBUG, "albion")
    game = club.new_game()  # Not a copy, so that every file is the judge's own work.
    game.france.confirm("SET PASSWORD swordfish")
    game.play(france="PASSWORD swordfish\nA Par-Bur")
    game.italy.send("A Ven-Tyrolia")
    keys = [person.last.reply_to.partition("@")[0][6:] for person in club.people.values()]
    servers = {
        "imap_url": f"imap://judge:s3cret@{nowhere}",
        "send_url": f"smtp://judge:s3cret@{nowhere}",
    }
    said = albion(club, "deliver", stdin=game.france.reply("STATUS"), **servers).output
    for words in ("tick", "status", "status --json", "queue", "export demo", "games"):
        said += albion(club, *words.split(), **servers).output
    said += caplog.text
    assert "Sent mail" in said
    assert [one for one in (*keys, "swordfish", "s3cret", "VEN - TYR") if one in said] == []

    kept = str(everything(club.installation.database))
    assert "swordfish" not in kept
    assert "s3cret" not in kept
    home = club.config.home
    assert [path for path in (home, *home.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_an_export_has_all_that_the_diplomacy_package_demands(club, game):
    (phase,) = json.loads(albion(club, "export", "demo").stdout)["phases"]
    assert (phase["state"]["name"], phase["results"], phase["messages"]) == ("S1901M", {}, [])
