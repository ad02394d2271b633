import json
import subprocess

import pytest

from albion.formats.variant.load import load_variant, variant_folders
from tests.club import compose
from tests.end_to_end.shell import COMMAND, Shell
from tests.judge.computer.seats import FRENCH_MOVES
from tests.servers import wait_until
from tests.store.specimen import Only

pytestmark = pytest.mark.slow


@pytest.mark.usefixtures("mind")
@pytest.mark.parametrize("variant", sorted(variant_folders()))
@pytest.mark.one_database
def test_the_judge_takes_all_its_orders_in_each_variant(club, variant):
    seats = Only(dict.fromkeys(load_variant(variant).powers, "computer"))
    game = club.new_game(variant=variant, players=seats, early="on")
    for _ in range(3):
        club.wait(seconds=1)

    phases = game.saved()["phases"]
    assert len(phases) > 10 or game.state == "finished"
    assert all(phase["orders"] for phase in phases[:-1] if phase["name"].endswith("M"))
    assert {mail.to for mail in club.sent} == {"gm@example.org"}


def test_the_command_plays_on_after_the_judge_is_killed_in_thought(tmp_path):
    shell = Shell(tmp_path / "home")
    people = "--gm=gm@example.org", "--player=France=ann@example.org", "--player=Italy=computer"
    shell("new", "demo", *people, "--computers", "--set=early=on")
    (first,) = shell.mails("ann")
    assert "The computer plays Austria" in first

    with subprocess.Popen([*COMMAND, "serve"], env=shell.env, stderr=subprocess.DEVNULL) as judge:
        try:
            wait_until(lambda: "AUSTRIA" in shell("orders", "demo", "--json"), 60)
        finally:
            judge.kill()
    shell("deliver", stdin=compose("ann@example.org", first.reply_to, FRENCH_MOVES))
    assert "Spring 1901 results" in shell.mails("ann")[-1].subject
    shell("gm", "demo", "SET level easy")
    shell("process", "demo", "--phase=F1901M")

    spring, fall, *_ = json.loads(shell("export", "demo"))["phases"]
    assert sum(map(len, spring["orders"].values())) == 22
    assert sum(map(len, fall["orders"].values())) == 19
