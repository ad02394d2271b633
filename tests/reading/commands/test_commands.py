import pytest

from albion.judge.commands.registry import commands
from albion.reading.commands import requests as r
from albion.reading.commands.parse import read_command


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("  *Status*  ", r.Status()),
        ("Help?", r.Help()),
        ("please EXTEND by 2 days, thanks", r.Extend("2 days")),
        ("set no wait", r.Wait("NO")),
        ("SETNOWAIT", r.Wait("NO")),
        ("Sign-on fvienna p4ss.", r.SignOn("fvienna", "p4ss.")),
        ("GAME map", r.InGame("map")),
        ("ORDERS FOR France AT 14:30", r.OrdersFor("France", "14:30")),
        ("roll back to F1903M", r.Rollback("F1903M")),
        ("REPLACE France 2 WITH a@example.org", r.Replace("France 2", "a@example.org")),
        ("Replace Italy with the computer.", r.Replace("Italy", "COMPUTER")),
        ("SET missed to computer", r.Set("", "missed", "to computer")),
        ("SIGNON fvienna just because", r.SignOn("fvienna", "just because")),
        ("JOIN vienna France because I can", r.Join("vienna", "France because I can")),
        ("Rollback because I forgot to look", r.Rollback("", "I forgot to look")),
        ("REASON I was at odds with my computer", r.Reason("I was at odds with my computer")),
        ("PRACTICE France at easy level", r.Practice("France at easy level")),
        ("Gray press to Italy", r.Press("Italy", "GREY")),
        ("PRESS RELEASE from Paris", r.Press("ALL", "", "Paris")),
        ("SET notation postal", r.Set("", "notation", "postal")),
        ("Absent from 3 Jan until 10 Jan", r.Absent("3 Jan", "10 Jan")),
    ],
)
def test_a_command_is_read_as_people_type_it(line, expected):
    assert read_command(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "",
        "A Par - Bur",
        "Listen",
        "Helpful",
        "Resign?",
        "I will not resign",
        "Wait for me",
        "Press on to Berlin",
        "Replace A Par-Bur with A Par-Pic",
        "Odds are that he goes to Belgium",
        "Roll back the fleet to Brest",
        "SETUP RUHR",
        "New York - Ontario",
        "END IF",
    ],
)
def test_other_lines_are_not_commands(line):
    assert read_command(line) is None


def test_every_request_has_a_handler_with_help():
    kinds = {
        kind for kind in vars(r).values() if isinstance(kind, type) and kind.__base__ is r.Request
    }

    assert kinds - set(commands()) == {r.Text, r.SignOff, r.EndText}
    assert all(command.help[:3].strip().isupper() for command in commands().values())
