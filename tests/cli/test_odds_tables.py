import json

import pytest
from click.testing import CliRunner

from albion.cli.main import main
from albion.formats.payoff_table import MOST_BYTES, MOST_PLANS


def odds(data, *flags):
    return CliRunner().invoke(main, ["odds", "-", *flags], input=data)


def test_json_has_the_mixes_as_decimals_and_exactly():
    assert json.loads(odds("3 1 4\n1 4 0\n", "--json").output) == {
        "value": 2.2,
        "rows": [0.6, 0.4],
        "columns": [0.6, 0.4, 0],
        "exact": {"value": "11/5", "rows": [3, 2], "columns": [3, 2, 0]},
        "saddle_points": [],
        "dominated_rows": [],
        "dominated_columns": [],
    }


def test_a_file_is_solved_in_words(tmp_path):
    (tmp_path / "game.txt").write_text("1 3 6\n2 5 4")

    result = CliRunner().invoke(main, ["odds", str(tmp_path / "game.txt")])

    assert result.output.splitlines() == [
        "Value: 2",
        "Rows: 0:1",
        "Columns: 1:0:0",
        "Saddle point: row 2 against column 1.",
        "Column 2 is dominated: column 1 is never worse.",
        "Column 3 is dominated: column 1 is never worse.",
    ]


@pytest.mark.parametrize(
    "data",
    [
        "-2 1.5\n1 -0.25",
        "-2 3/2 / 1 -1/4",
        "  -2   +1.50 \n\n 1  -.25\n\n",
        "-2,1.5\r\n1,-0.25\r\n",
        "-2, 1.5,\r1, -2.5e-1,\r",
        ',,\n,"-2","1.5"\n,"1","-0.25"\n,,',
        "sep=;\n-2;1,5\n1;-0,25",
        '-2,"1,5"\n1,"-0,25"',
        "-2\t1,5\n1\t-0,25",
        "-2\t\t1.5\n1\t-0.25",
        "-2\t1.5\n1 -0.25",
        "| -2 | 1 1/2 |\n| 1 | -1/4 |",
        "# a guess\n−2\u00a01½\n1 –¼",
        "-2,1.5\n1,-0.25".encode("utf-8-sig"),
        "−2\t1.5\r\n1\t−0.25\r\n".encode("utf-16"),
        "–2 1½\n1 –¼".encode("cp1252"),
    ],
)
def test_a_table_is_read_however_it_was_saved(data):
    assert odds(data).output == odds("-2 3/2\n1 -1/4").output
    assert odds(data).output.startswith("Value: 4/19")


@pytest.mark.parametrize(
    ("data", "error"),
    [
        ("1 2 3\n\n4 5", "line 3 has 2 and line 1 has 3"),
        ("1,2\n3,4,5", "line 2 has 3 and line 1 has 2"),
        ("left right\n1 2", 'Line 1: "left" is not a number'),
        ("1 2\n3 nan", 'Line 2: "nan" is not a number'),
        ("1 2\n3 1/0", 'Line 2: "1/0" is not a number'),
        ("1 2\n3 1e999999999", "Line 2"),
        ("1 2\n3 2²", 'Line 2: "2²" is not a number'),
        ("1,5 2,5\n3,5 4,5", 'Line 1: "5 2" is not a number'),
        ("1;1,000\n2;3", '"1,000" could be a decimal, or 1000'),
        ("1,5;1.200\n2;3", '"1.200" could be a decimal, or 1200'),
        ("1,2\n#DIV/0!,3\n4,5", 'Line 2: "#DIV/0!" is not a number'),
        ("1\t\t3\n\t5\t6", "Line 1 has an empty cell"),
        ("1,,3\n4,,6", "Line 1 has an empty cell"),
        (";1;;3;\n;4;;6;", "Line 1 has an empty cell"),
        ("\n \n", "There is no table"),
        (b"\x89PNG\x00\x1a,\x00", "Line 1"),
        ("1\n" * (MOST_PLANS + 1), f"at most {MOST_PLANS}"),
        ("1 " * (MOST_PLANS + 1), f"at most {MOST_PLANS}"),
        (" ".join(f"1/{n}" for n in range(1000, 1030)), "more than 30 digits"),
        pytest.param("1" * (MOST_BYTES + 1), "more than 1,000,000 bytes", id="huge"),
        pytest.param("1" * 9000, "Line 1", id="long"),
    ],
)
def test_a_bad_table_gets_an_error_that_names_the_cause(data, error):
    result = odds(data, "--json")

    assert (result.exit_code, result.stdout) == (1, "")
    assert error in result.stderr


def test_several_saddle_points_are_named_together():
    assert "Saddle points: row 1 or 3 against column 1 or 2." in odds("1 1 2\n0 0 5\n1 1 3").output
