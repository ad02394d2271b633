import html
import re
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from msgspec.structs import replace

from albion.judge.game.installation import system_clock
from albion.play.server import MOST_BYTES
from tests.pad.positions import data_of
from tests.reports.bulletins import HOSTILE


def ask(url, form=None, **headers):
    """The status, and the page or where to go next."""
    parts = urlsplit(url)
    if form is not None:
        headers = {"Origin": f"http://{parts.netloc}", **headers}
    with closing(HTTPConnection(parts.netloc, timeout=120)) as connection:
        method, body = ("GET", None) if form is None else ("POST", urlencode(form))
        connection.request(method, parts.path, body, {k: v for k, v in headers.items() if v})
        answer = connection.getresponse()
        return answer.status, answer.getheader("Location") or answer.read().decode()


def start(url, variant="france-austria"):
    return ask(url, {"variant": variant, "power": "FRANCE", "level": "easy"})[1]


def press(game, do, **form):
    phase = re.search(r'name="phase" value="(\d+)"', ask(game)[1])[1]
    status, page = ask(game, {"phase": phase, "do": do, **form})
    return ask(game)[1] if status == 303 else page


def test_only_the_page_that_it_opened_is_answered(server):
    form = {"variant": "standard", "level": "easy"}

    assert ask(server.url)[0] == 200
    assert server.server_address[0] == "127.0.0.1"
    assert ask(f"http://{server.host}/")[0] == 403
    assert ask(server.url.replace(server.token, "0" * 32))[0] == 403
    assert ask(server.url, Host="example.org")[0] == 403
    assert ask(server.url, Origin="http://example.org")[0] == 403
    assert ask(server.url, form, Origin="")[0] == 403
    assert ask(server.url, form, Origin="null")[0] == 403
    assert ask(server.url, {**form, "more": "x" * MOST_BYTES})[0] == 413
    assert ask(server.url + "../albion.sqlite")[0] == 404
    assert "cannot be played here" in ask(server.url, {**form, "variant": "multi-commander"})[1]
    assert "Your games" not in ask(server.url)[1]


def test_a_move_is_typed_played_and_taken_back_however_long_the_player_waits(server):
    game, practice = start(server.url), server.practice
    later = replace(practice.installation, clock=lambda: system_clock() + timedelta(days=400))
    practice.installation = later

    page = press(game, "play", tapped="A MAR - SPA", typed=f"A Paris - Moscow\n{HOSTILE}")
    assert "<h1>France, Spring 1901" in page
    assert "A Paris - Moscow" in html.unescape(page.partition('role="alert"')[2][:200])
    assert HOSTILE not in page

    page = press(game, "play", tapped="A MAR - SPA\nA PAR H", typed="Paris to Picardy")
    assert "<h1>France, Fall 1901" in page
    assert "A PAR - PIC" in page.partition("What became of your orders")[2][:500]
    assert "out of date" in ask(game, {"phase": "1", "do": "play"})[1]
    assert ask(game + ".svg")[1].startswith("<svg")

    page = press(game, "back")
    assert "<h1>France, Spring 1901" in page
    assert sorted(data_of(page)["on_file"]) == ["A MAR - SPA", "A PAR - PIC"]
    assert data_of(press(game, "file", tapped="A PAR - PIC"))["on_file"] == ["A PAR - PIC"]


def test_in_fog_the_page_has_only_what_the_seat_sees(server):
    page = press(start(server.url, "diplomyopia"), "play", tapped="A PAR - GAS")

    assert "<h1>France, Fall 1901" in page
    assert [*data_of(page)["sheets"]] == ["FRANCE"]
    assert "Turk" not in page.partition('id="results"')[2].partition("<script>")[0]


@pytest.mark.slow
def test_the_command_goes_on_later_and_leaves_the_operator_s_judge_alone(tmp_path, monkeypatch):
    home = tmp_path / "home"
    monkeypatch.setenv("ALBION_DATABASE_URL", f"sqlite:///{tmp_path}/real.sqlite")
    monkeypatch.setenv("ALBION_SEND_URL", f"maildir:{tmp_path}/mail")
    command = [sys.executable, "-c", "from albion.cli.main import main; main()"]

    def sitting(play):
        with subprocess.Popen([*command, "play", "--no-browser"], stdout=subprocess.PIPE) as child:
            try:
                found = play(child.stdout.readline().decode().split()[-1])
            finally:
                child.terminate()
        assert child.returncode == 0
        return found

    sitting(lambda url: press(start(url), "play"))

    assert "France, Fall 1901" in sitting(lambda url: ask(url)[1])
    assert [*tmp_path.iterdir()] == [home]
    assert [*home.iterdir()] == [home / "play"]
