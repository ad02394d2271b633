"""The commands that scripts rely on, each as a real process."""

import json
import shutil
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from tests.club import Mail, compose
from tests.end_to_end.shell import COMMAND, PEOPLE, POWERS, Shell
from tests.servers import smtp_server, wait_until


@pytest.fixture(scope="module")
def new_home(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("first") / "home")
    assert "vienna has started" in shell("new", "vienna", *PEOPLE)
    return shell.home


@pytest.fixture
def albion(new_home, tmp_path):
    """A copy of a home with a new game in it, which shows too that a home can be moved."""
    return Shell(shutil.copytree(new_home, tmp_path / "moved"))


def reply(mail, text):
    return compose(mail.to, mail.reply_to, text, f"Re: {mail.subject}", mail.id)


def test_a_turn_is_delivered_processed_exported_replayed_and_taken_over(albion, tmp_path):
    (france,), (italy,) = albion.mails("france"), albion.mails("italy")
    albion("deliver", stdin=reply(france, "A(Par)-Bur. F(Bre)-MAO."))
    hidden = compose(italy.to, "undisclosed-recipients:;", "A Ven - Tyr")
    (tmp_path / "italy.eml").write_bytes(hidden)
    albion("deliver", "--recipient", italy.reply_to, tmp_path / "italy.eml")

    filed = json.loads(albion("orders", "vienna", "--json"))
    assert {power: sorted(orders) for power, orders in filed.items()} == {
        "FRANCE": ["A PAR - BUR", "F BRE - MAO"],
        "ITALY": ["A VEN - TYR"],
    }
    assert "A PAR - BUR" in albion.mails("france")[-1]

    albion("process", "vienna", "--phase", "S1901M")
    assert "F1901M" in albion.refusal("process", "vienna", "--phase", "S1901M")
    assert "Spring 1901 results" in albion.mails("turkey")[-1].subject

    saved = tmp_path / "vienna.json"
    saved.write_text(albion("export", "vienna"))
    spring, fall = json.loads(saved.read_text())["phases"]
    assert (spring["name"], fall["name"]) == ("S1901M", "F1901M")
    assert sorted(fall["state"]["units"]["FRANCE"]) == ["A BUR", "A MAR", "F MAO"]
    assert json.loads(albion("replay", saved, "--json"))["phases"][-1]["state"] == fall["state"]

    albion("new", "sequel", "--from", saved, *PEOPLE)
    (first,) = json.loads(albion("export", "sequel"))["phases"]
    assert (first["name"], first["state"]) == ("F1901M", fall["state"])
    assert [line.split()[0] for line in albion("games").splitlines()] == ["vienna", "sequel"]


@pytest.mark.slow
def test_the_gm_commands_from_the_shell_and_draws_and_publishes(albion, tmp_path):
    assert "A PAR - BUR" in albion("gm", "vienna", stdin=b"ORDERS FOR France\nA Par-Bur\nPROCESS\n")
    assert "Atlantis" in albion.refusal("gm", "vienna", "ORDERS FOR Atlantis: A Par-Bur")

    albion("map", "vienna", "--output", tmp_path / "map.png")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    albion("publish", tmp_path / "site")
    assert "vienna" in (tmp_path / "site" / "index.html").read_text()


@pytest.mark.slow
def test_tick_runs_a_deadline_that_has_passed_and_no_other(albion):
    past = (datetime.now(UTC) - timedelta(hours=1)).isoformat(timespec="seconds")
    albion("new", "overdue", *PEOPLE, "--deadline", past, "--set", "grace=0s")
    albion("gm", "overdue", "ORDERS FOR France: A Par-Bur")

    albion("tick")

    vienna, overdue = albion("games").splitlines()
    assert "Spring 1901" in vienna
    assert "Fall 1901" in overdue


def test_deliver_asks_the_mail_server_to_try_again_if_it_cannot_store(albion):
    raw = reply(albion.mails("france")[0], "A Par - Bur")
    broken = Shell(albion.home, database_url=f"sqlite:///{albion.home}/sent")

    assert broken.run("deliver", stdin=raw)[0] == 75


def test_serve_plays_from_a_real_mailbox_and_stops_cleanly(tmp_path, database_url, imap):
    def mail_to(name, subject):
        mails = (Mail(one.raw) for one in smtp.received if one.to == f"{name}@example.org")
        return next((mail for mail in mails if subject in mail.subject), None)

    with smtp_server(password="app-password") as smtp:
        albion = Shell(
            tmp_path / "home",
            database_url=database_url,
            imap_url=imap.url,
            imap_password=imap.password,
            send_url=smtp.url,
            send_password="app-password",
            poll_seconds=0.5,
        )
        albion("new", "vienna", *PEOPLE, "--set", "early=on")
        with subprocess.Popen([*COMMAND, "serve"], env=albion.env, stderr=subprocess.PIPE) as serve:
            try:
                for power in POWERS:
                    text = "A Par - Bur\nREADY" if power == "France" else "READY"
                    imap.append(reply(mail_to(power.lower(), "begins"), text))
                results = wait_until(lambda: mail_to("italy", "Spring 1901 results"), 120)
            finally:
                serve.terminate()
                log = serve.communicate(timeout=60)[1].decode()

    assert "A PAR - BUR" in results
    assert serve.returncode == 0
    assert imap.password not in log
