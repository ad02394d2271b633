import gzip
import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from albion.cli.main import main
from albion.formats.saved_game.game import parse_saved_games, saved_game
from albion.replay import last_position
from tests.outside import outside
from tests.rules.random_play import random_game
from tests.rules.soak import VARIANTS
from tests.rules.table import rules

MANUAL = Path(__file__).parents[2] / "docs" / "saved-games.md"
EXAMPLE = json.loads(re.search(r"```json\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
FIRST = EXAMPLE["phases"][0]


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ALBION_HOME", str(tmp_path))


def run(*games, flags=("--json",)):
    text = "\n".join(map(json.dumps, games))
    return CliRunner().invoke(main, ["replay", *flags, "-"], input=text, catch_exceptions=False)


def replayed(*phases, **game):
    result = run({"id": "g", "phases": phases, **game})
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["phases"]


def facts(phase, keys=("units", "centers", "retreats")):
    found = {"name": phase["name"]}
    for key in keys:
        for power, items in phase["state"].get(key, {}).items():
            if items:
                found[key, power] = sorted(
                    (item, sorted(items[item])) if key == "retreats" else item for item in items
                )
    return found


def without_answers(game):
    first, *rest = game["phases"]
    later = [{key: value for key, value in one.items() if key != "state"} for one in rest]
    return {**game, "phases": [first, *later]}


@pytest.mark.parametrize("name", ["datc.jsonl", "games.jsonl.gz", "albion-1970.jsonl"])
def test_recorded_games_come_out_as_recorded(name):
    data = outside(f"cases/{name}").read_bytes()
    lines = (gzip.decompress(data) if name.endswith(".gz") else data).splitlines()
    games = [json.loads(line) for line in lines]

    printed = run(*map(without_answers, games)).stdout.splitlines()

    for game, line in zip(games, printed, strict=True):
        for wanted, got in zip(game["phases"], json.loads(line)["phases"], strict=True):
            assert facts(got, wanted["state"]) == facts(wanted, wanted["state"]), game["id"]


def test_the_manuals_example_is_what_replay_prints():
    first, last = replayed(FIRST, {"name": "S1901R"})

    assert first["orders"] == {"FRANCE": ["A PAR - BUR", "A MAR S A PAR - BUR"]}
    assert facts(last) == facts(EXAMPLE["phases"][1])


@pytest.mark.parametrize("name", VARIANTS)
def test_a_saved_random_game_replays_to_itself(name):
    variant = VARIANTS[name]()
    history = list(random_game(variant, random.Random(5), 60))
    played = [
        (position, [(power, order) for power in sent for order in sent[power].orders])
        for position, sent, _ in history
    ]
    game = saved_game("g", variant, [*played, (history[-1][2].after, [])])

    again = json.loads(run(without_answers(game)).stdout)

    assert [one["state"] for one in again["phases"]] == [one["state"] for one in game["phases"]]


def test_illegal_orders_are_left_out_and_an_earlier_legal_one_stands():
    orders = {"france": ["A PAR - PIC", "A PAR - MUN", "A BUR - BEL", "hello", "A MAR - NTH"]}

    first, _ = replayed({**FIRST, "orders": orders}, {"name": "F1901M"})

    assert first["orders"] == {"FRANCE": ["A PAR - PIC"]}


def test_retreats_that_the_file_leaves_out_get_no_orders_and_spare_phases_are_passed_over():
    spare = {"name": "F1901R", "orders": {"FRANCE": ["A PAR D"]}}
    game = {"id": "g", "phases": [FIRST, {"name": "F1901M"}, spare, {"name": "W1901A"}]}

    result = run(game)

    names = [phase["name"] for phase in json.loads(result.stdout)["phases"]]
    assert names == ["S1901M", "S1901R", "F1901M", "W1901A"]
    assert "The orders for F1901R were not used" in result.stderr


def test_an_exchange_stays_on_file_until_its_month():
    state = {"units": {}, "centers": {"AUSTRIA": ["GRE"], "ITALY": ["TUN"]}}
    offer = {"AUSTRIA": ["EXCHANGE WITH ITALY GIVE GRE TAKE TUN IN DECEMBER 1914"]}
    answer = {"ITALY": ["EXCHANGE WITH AUSTRIA GIVE TUN TAKE GRE IN DECEMBER 1914"]}

    *_, last = replayed(
        {"name": "OCT1914M", "state": state, "orders": offer},
        {"name": "NOV1914M", "orders": answer},
        {"name": "JAN1915M"},
        map="abstraction",
    )

    assert (last["name"], last["state"]["centers"]["ITALY"]) == ("JAN1915M", ["GRE"])


def test_a_departed_player_and_a_corrected_position_are_honoured():
    move = {**FIRST, "orders": {"FRANCE": ["A PAR - BUR"]}, "albion": {"abandoned": ["GERMANY"]}}
    mended = {"name": "S1902M", "state": {"units": {"ITALY": ["A ROM"]}}}

    _, fall, spring, _ = replayed(
        move,
        {"name": "F1901M"},
        {**mended, "albion": {"corrected": True}},
        {"name": "F1902M"},
        albion={"version": 1, "house": {"dropouts": "eliminate"}},
    )

    assert fall["state"]["units"]["FRANCE"] == ["A BUR", "A MAR"]
    assert facts(spring, ["units"]) == facts(mended, ["units"])


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ({"phases": []}, "Game bad: it has no phases."),
        ({"map": "atlantis", "phases": [FIRST]}, 'Game bad: There is no variant "atlantis"'),
        (
            {"phases": [{**FIRST, "orders": {"SPAIN": ["A SPA H"]}}, FIRST]},
            'S1901M: "SPAIN" is not',
        ),
        ({"phases": [FIRST, {"name": "S1902M"}, FIRST]}, "S1902M: F1901M should come before it"),
        ({"phases": [FIRST, FIRST, FIRST]}, "S1901M: it cannot come after S1901M"),
        ({"phases": [FIRST], "albion": {"modules": {"ice": {}}}}, "module settings are wrong"),
        ({"phases": [FIRST], "albion": {"modules": {"snow": {}}}}, 'no rule module "snow"'),
    ],
)
def test_a_game_that_cannot_be_played_is_named_and_the_rest_still_are(game, message):
    result = run({"id": "bad", **game}, EXAMPLE)

    assert (result.exit_code, json.loads(result.stdout)["id"]) == (1, "example")
    assert message in result.stderr


def test_without_json_it_prints_reports():
    printed = run(EXAMPLE, flags=()).stdout

    assert "Spring 1901" in printed
    assert "Dislodged by the French army from Paris" in printed


def test_the_last_position_is_the_last_state_if_whole_and_is_otherwise_replayed():
    whole = {"name": "F1903M", "state": {"units": {"ITALY": ["A ROM"]}, "centers": {}}}
    text = "\n".join(json.dumps({"phases": [FIRST, last]}) for last in (whole, {"name": "S1901R"}))

    given, found = (last_position(game, rules()) for game in parse_saved_games(text.encode()))

    assert (list(given.units), list(found.dislodged)) == (["ROM"], ["BUR"])


def test_it_needs_no_database(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "albion", "replay", "--json", "-"]

    done = subprocess.run(command, input=json.dumps(EXAMPLE), capture_output=True, text=True)

    assert json.loads(done.stdout)["id"] == "example"
    assert "sqlalchemy" not in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_loaded_fleets_order_to_a_coast_is_illegal_so_its_earlier_order_stands():
    state = {"units": {"FRANCE": ["A GOL", "F GOL"]}}
    move = {
        "name": "JUL1914M",
        "state": state,
        "orders": {"FRANCE": ["F GOL - WES", "F GOL - MAR"]},
    }

    first, last = replayed(move, {"name": "AUG1914M"}, map="abstraction")

    assert first["orders"] == {"FRANCE": ["F GOL - WES"]}
    assert last["state"]["units"]["FRANCE"] == ["A WES", "F WES"]


def test_a_voyage_may_be_told_over_several_lines():
    orders = {"FRANCE": ["A/F Gulf of Lions to Tyrrhenian Sea", "A disembarked Tuscany"]}
    move = {
        "name": "JUL1914M",
        "state": {"units": {"FRANCE": ["A GOL", "F GOL"]}},
        "orders": orders,
    }

    first, _ = replayed(move, {"name": "AUG1914M"}, map="abstraction")

    assert first["orders"] == {"FRANCE": ["F GOL - TYS", "A GOL LAND TUS FROM TYS"]}


def test_an_agreed_draw_is_kept():
    extras = {"version": 1, "phase": "F1901M", "ending": {"how": "draw", "winners": ["FRANCE"]}}

    _, last = replayed({**FIRST, "orders": {}}, {"name": "COMPLETED", "state": {"albion": extras}})

    assert (last["name"], last["state"]["albion"]) == ("COMPLETED", extras)
