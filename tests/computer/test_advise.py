"""`albion advise`."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from albion.cli import advise
from albion.cli.main import main
from albion.computer.belief import habits
from albion.formats.saved_game.game import saved_game
from albion.formats.variant.load import load_variant
from albion.rules.start import opening


def question(power="FRANCE", variant="standard", phases=({"name": "S1901M"},), **more):
    return json.dumps({"game": {"map": variant, "phases": phases, **more}, "power": power})


def ask(*lines, flags="--seconds 0.01 --seed 1"):
    result = CliRunner().invoke(main, f"advise {flags}", "\n".join(lines), catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()], result.exit_code


def units(answer):
    return sorted(order[:5] for order in answer["orders"])


@pytest.mark.parametrize("variant", ["standard", "diplomyopia", "multi-commander"])
def test_each_line_gets_orders_for_every_unit(variant):
    (france, england), code = ask("\ufeff" + question("france", variant), "", question("ENGLAND"))

    assert units(france) == ["A MAR", "A PAR", "F BRE"]
    assert units(england) == ["A LVP", "F EDI", "F LON"]
    assert code == 0


def test_a_game_with_orders_and_no_states_is_played_up_to_its_last_phase():
    phases = [{"name": "S1901M", "orders": {"FRANCE": ["A PAR - BUR"]}}, {"name": "F1901M"}]

    (answer,), _ = ask(question(phases=phases))

    assert units(answer) == ["A BUR", "A MAR", "F BRE"]


def test_a_long_game_is_remembered_whether_or_not_it_gives_its_states(monkeypatch):
    told = []
    monkeypatch.setattr(advise, "choose_orders", lambda *_, views, **__: told.append(views) or ())
    bounce = {"FRANCE": ["A PAR - BUR"], "GERMANY": ["A MUN - BUR"]}
    names = [f"{season}{year}M" for year in range(1901, 1906) for season in "SF"]
    bare = [{"name": name, "orders": bounce} for name in names]
    start = opening(load_variant("standard"))
    state = saved_game("", load_variant("standard"), [(start, [])])["phases"][0]["state"]

    ask(question(phases=bare), question(phases=[one | {"state": state} for one in bare]))

    assert habits(told[0]) == habits(told[1])
    assert ("GERMANY", "A MUN - BUR") in habits(told[0])[-1]


def test_orders_in_the_last_phase_are_not_looked_at():
    pending = [{"name": "S1901M", "orders": {"GERMANY": ["A MUN - BUR"], "ITALY": ["A VEN - PIE"]}}]

    (plain, told), _ = ask(question(), question(phases=pending))

    assert plain == told


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Paris to Burgundy", "JSON is malformed"),
        ('{"power": "FRANCE"}', "`game`"),
        (question("SPAIN"), '"SPAIN" is not a power'),
        (question(variant="chess"), "chess"),
        (question(phases=[]), "The game: it has no phases."),
        (question(phases=[{"name": "Monday"}]), 'The game, Monday: "Monday" is not a phase'),
        (question(albion={"version": 99}), "The game: it needs a newer Albion"),
        (" " * 3000 + question(), "longer than"),
    ],
    ids=range(8),
)
def test_a_bad_line_gets_its_cause_and_the_next_is_answered(line, cause, monkeypatch):
    monkeypatch.setattr(advise, "MAX_LINE", 1000)

    (bad, good), code = ask(line, question())

    assert cause in bad["error"]
    assert len(good["orders"]) == 3
    assert code == 1


@pytest.mark.parametrize("seconds", ["-1", "nan", "inf", "soon"])
def test_a_time_that_makes_no_sense_is_refused(seconds):
    assert ask(question(), flags=f"--seconds {seconds}") == ([], 2)


def test_it_answers_at_once_and_the_same_in_any_process():
    def answer(hash_seed):
        command = [sys.executable, "-c", "from albion.cli.main import main; main()", "advise"]
        with subprocess.Popen(
            [*command, "--seed", "5", "--seconds", "0.05"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        ) as child:
            print(
                question("RUSSIA", "cold-war", [{"name": "S1946M"}]), file=child.stdin, flush=True
            )
            return json.loads(child.stdout.readline())["orders"]

    assert answer("1") == answer("2") != []
