"""ODDS. The wordings are model-labelled."""

import re
from pathlib import Path

import pytest

from albion.judge.commands.player import odds
from tests.judge.commands.test_options_by_mail import start
from tests.rules.table import play, position

GUESS = {"phase": "F1901M", "france": "A Gas; F Bre", "germany": "A Bur; A Mun", "italy": "A Pie"}
PLANS = """Plan A: A Gas - Par
Plan B: A Gas - Mar
Germany 1: A Bur - Par
Germany 2: A Bur - Mar"""
LAYOUTS = [
    f"ODDS\n{PLANS}\nEND",
    f"Hello judge,\n\nOdds against Germany:\n\n{PLANS}\n\nend odds\n\nThanks",
    f"ODDS for Fall 1901\n{PLANS}",
    f"Could you please work out the\nodds\n{PLANS}\nEnd",
    f"What are the odds?\n{PLANS}",
    f"{PLANS}\n\nWhat are the odds?",
    f"{PLANS}\nODDS",
    "Can you run the odds on these\n\nA Gas - Par\n\nA Gas - Mar\n\nA Bur - Par\n\nA Bur - Mar",
    "ODDS\nA Gas - Par\nA Gas - Mar\nA Bur - Par\nA Bur - Mar\nEND",
    "ODDS\nA Gas - Par\n\nA Gas - Mar\n\nA Bur - Par\n\nA Bur - Mar\nEND",
    "ODDS\nMine\n1. Gas-Par\n2. Gas-Mar\nHis plans\na) Bur-Par\nb) Bur-Mar\nEND",
    "Odds?\nMe: Gascony to Paris or Gas to Mar\nHim: Burgundy to Paris or Marseilles\nEND",
    "ODDS: A Gas - Par or A Gas - Mar vs A Bur - Par or A Bur - Mar",
    "ODDS\nFrance:\nA Gas - Par\nOR\nA Gas - Mar\nGermany:\nA Bur - Par\nOR\nA Bur - Mar\nEND",
    "ODDS\nA: A(Gas)-Par\nB: A(Gas)-Mar\nX: A(Bur)-Par\nY: A(Bur)-Mar\nEND",
    "ODDS\n*Cover Paris:* A Gas - Par\nCover the south: A Gas - Mar\n"
    "He might move Burgundy to Paris.\nHe might move Burgundy to Marseilles.\nEND",
    "ODDS\nPLAN 1\n\n1. F Bre H\n\n2. A Gas - Par\n\nPLAN 2\n- A Gas - Mar\n- rest hold\n\n"
    "Their plan 1 - A Bur - Par\nTheir plan 2 - A Bur - Mar\nEND",
    "ODDS\nMy plans:\nF Bre H, A Gas - Par\nF Bre H, A Gas - Mar\n"
    "Germany's plans:\nA Mun - Ruh, A Bur - Par\nA Mun - Ruh, A Bur - Mar\nEND",
    "ODDS\nPlan A: the fleet in Brest to the Mid-Atlantic Ocean, and army Gascony to\nParis\n"
    "Plan B: A Gas - Mar\nPlan C: A Bur - Par\nPlan D: A Bur - Mar\nEND",
    "ODDS\nFRANCE PLAN A\nA Gas - Par\nFRANCE PLAN B\nA Gas - Mar\n"
    "GERMANY 1\nA Bur - Par\nGERMANY 2\nA Bur - Mar\nEND",
]


@pytest.fixture
def guess(club):
    return start(club, position(**GUESS))


def table(mail):
    rows = re.findall(r"^ +\w+((?: +(?:0|[-+]\d+))+)$", mail.text, re.MULTILINE)
    return [[int(cell) for cell in row.split()] for row in rows]


def nothing_left_the_mail(game):
    others = [mail for mail in game.club.sent if "Gas" in mail or "A GAS - " in mail]
    return game.orders("france") == [] and {mail.to for mail in others} <= {game.france.address}


def test_plans_are_read_as_people_write_them(guess):
    for text in LAYOUTS:
        reply = guess.france.send(text)

        assert (table(reply), reply.problems) == ([[0, -1], [-1, 0]], []), text
        assert "in the ratio 1:1" in reply
        assert 'send "ODDS"' not in reply
        assert "Value: -1/2 (-0.5) centres" in reply
        assert nothing_left_the_mail(guess), text


def test_a_saddle_point_dominated_plans_and_an_allys_help(guess):
    reply = guess.france.send(
        "ODDS\nPlan A: A Gas - Par, A Pie - Mar\nPlan B: A Gas - Spa\nPlan C: all hold\n"
        "Germany: he holds\nor A Bur - Par\nEND\nF Bre - MAO"
    )

    assert table(reply) == [[-1, -1], [1, 0], [0, -1]]
    assert "Saddle point: your B against their 2." in reply
    assert "Your A is dominated: your B is never worse." in reply
    assert "Your best plan: B, every time" in reply
    assert guess.orders("france") == ["F BRE - MAO"]


def test_orders_beside_talk_of_odds_are_filed(guess):
    assert table(guess.france.send(f"F Bre - MAO\n\nWhat are the odds?\n{PLANS}"))
    assert guess.orders("france") == ["F BRE - MAO"]

    guess.france.send("The odds are poor.\n\nA Gas - Par\n\nF Bre - Eng\n\nA Gas - Mar")

    assert guess.orders("france") == ["A GAS - MAR", "F BRE - ENG"]


def test_a_spring_says_what_is_counted(club):
    game = start(club, position(**GUESS | {"phase": "S1902M"}))

    reply = game.france.send(LAYOUTS[0])

    assert table(reply) == [[0, -1], [-1, 0]]
    assert "No centre changes hands in Spring" in reply


def test_plans_that_cannot_be_played_are_explained_and_not_filed(guess):
    many = "\n".join(f"Plan {n}: A Gas H" for n in range(odds.MOST_PLANS))
    for plans, why in (
        ("", "I found 0 plans of yours and 0"),
        ("A Gas - Par\nA Bur - Par", "I found 1 plan of yours and 1"),
        (PLANS.replace("Gas - Mar", "Gas - Rom"), '"A Gas - Rom"'),
        (PLANS.replace("Gas - Mar", "Gas - Mar, A Bur H"), "orders to the army in Burgundy"),
        (f"{PLANS}\nGermany 3: something clever", 'no order in "something clever"'),
        (f"{many}\n{PLANS}", f"at most {odds.MOST_PLANS}"),
        ("A Gas H\n" * (odds.MOST_LINES + 1), f"at most {odds.MOST_LINES} lines"),
        (
            "Nor S Nor - Nor; Nor C Nor - Nor; Bal S Gul - Nor\n" * odds.MOST_LINES,
            "too much to work",
        ),
    ):
        reply = guess.france.send(f"ODDS\n{plans}\nEND")

        assert why in reply
        assert not table(reply)
        assert nothing_left_the_mail(guess)


def test_a_block_that_is_never_ended_says_so_and_stops_at_press(guess):
    reply = guess.france.send(f"ODDS\n{PLANS}\n\nPRESS TO Germany\nPeace?")

    assert "ODDS had no END" in reply
    assert "Peace?" in guess.germany.last
    assert nothing_left_the_mail(guess)


def test_the_subject_may_ask(guess):
    reply = guess.france.post(
        guess.france.reply(PLANS).replace(b"Subject: Re: ", b"Subject: Odds\nX: ")
    )

    assert table(reply) == [[0, -1], [-1, 0]]
    assert nothing_left_the_mail(guess)


@pytest.mark.parametrize("ending", ["", "END"])
@pytest.mark.parametrize("in_reply", [False, True])
def test_plans_that_run_on_from_press_are_held(guess, in_reply, ending):
    guess.germany.send("PRESS TO France\nWhich will you cover?")
    plans = f"ODDS\n{PLANS}\n{ending}"
    if in_reply:
        question = guess.france.send(plans, to=guess.france.last)
    else:
        question = guess.france.send(f"PRESS TO Germany\nGuess.\n\n{plans}")
    assert 'The plans under "ODDS" may be meant for the judge' in question

    guess.france.send("ORDERS", to=question)

    assert any(table(mail) for mail in guess.france.mails)
    assert nothing_left_the_mail(guess)


def test_under_fog_only_units_in_sight_are_played(club):
    game = start(club, position(**GUESS), "diplomyopia")

    reply = game.france.send(LAYOUTS[0])
    hidden, absent = (
        game.france.send(f"ODDS\n{PLANS}, A {at} H\nEND").problems for at in ("Mun", "Ber")
    )

    assert table(reply) == [[0, -1], [-1, 0]]
    assert "Units that you cannot see are left out" in reply
    assert str(hidden).replace("Munich", "Berlin").replace("Mun", "Ber") == str(absent) != "[]"


def test_retreats_may_be_a_guess_too(club):
    at = play(
        phase="F1901M",
        france="A Bur H; A Gas - Mar; A Spa S A Gas - Mar; F Lyo S A Gas - Mar",
        germany="A Mun - Bur; A Ruh S A Mun - Bur",
        italy="A Mar H",
    ).after
    game = start(club, at)

    reply = game.france.send("ODDS\nA Bur R Bel or A Bur D\nA Mar R Pie or A Mar D\nEND")

    assert table(reply) == [[2, 2], [1, 1]]
    assert game.orders("france") == []


def test_the_manuals_example_and_limits(guess):
    page = (Path(__file__).parents[3] / "docs" / "odds.md").read_text()
    mail, answer = re.findall(r"```text\n(.*?)```", page, re.DOTALL)[:2]

    assert answer in guess.france.send(mail)
    assert f"{odds.MOST_PLANS} plans a side and {odds.MOST_LINES} lines" in page
