"""Neither talk nor the place where lines break changes what is filed."""

import gzip
import json
import random
import textwrap

import pytest

from albion.formats.saved_game.game import position_from, read_saved_games
from albion.reading.results import Accepted, Complaint
from tests.outside import outside
from tests.reading.reader import read
from tests.reading.test_firmness import STANDARD, START

TALK = [
    "What a week it has been.",
    "Sorry for the delay, the children were ill.",
    "Germany says he will leave Burgundy empty, but I don't believe a word of it.",
    "If Italy keeps his word I will be amazed.",
    "When is the deadline for Fall 1901?",
    "Last turn was a disaster, and Spring 1902 may be worse.",
    "Please ignore my grumbling.",
    "I have one question for the GM: who is playing Turkey?",
    "Otherwise all is well.",
    "England moves London to the Channel in every game that he plays.",
    "Maybe I should have stayed in Paris, or gone to Brest.",
    "Nobody writes to me!",
    "That was not what I had in mind.",
    "In the fall we shall see who my friends are.",
    "If Munich goes to Burgundy, I am lost.",
]
SPOKEN = [
    "I'll move Paris to Picardy.",
    "Marseilles goes to Spain.",
    "Paris goes to Picardy, Marseilles heads for Spain, and the fleet sails to the Channel.",
    "Please change A Par - Pic to A Par - Gas, thanks.",
    "I would never dream of ordering A Par - Bur, A Mar - Pie, F Bre - ENG.",
    "Italy keeps on asking me to play A Mar - Spa, which would leave me wide open.",
    "Do you think that it would be too rash to try Paris to Burgundy?",
    "I will have Marseilles support Paris to Burgundy because Germany cannot be trusted.",
    "A Par - Bur, A Mar S A Par - Bur, F Bre - MAO would be the safe way to open.",
    "My fleet in Brest moves to the Mid-Atlantic Ocean.",
]
LISTS = [
    "A Par - Bur\nA Mar - Spa\nF Bre - MAO",
    "My orders:\nParis to Burgundy\nMarseilles supports Paris to Burgundy",
    "1. A Par - Gas (hoping for Spain)\n2. The rest hold",
    "France: Army Paris -> Burgundy.\nFrance: Fleet Brest -> Mid-Atlantic Ocean.",
    "F Bre - Pic",
]


def filed(text):
    readings = read(text, at=START)
    return [(str(one.entry), one.loose) for one in readings if isinstance(one, Accepted)]


def wrapped(text, width):
    return textwrap.fill(text, width, break_on_hyphens=False)


@pytest.mark.parametrize("seed", range(60))
def test_wrapping_prose_changes_neither_what_is_filed_nor_how_firmly(seed):
    rng = random.Random(seed)
    sentences = rng.sample(TALK, rng.randint(0, 3)) + rng.sample(SPOKEN, rng.randint(1, 2))
    rng.shuffle(sentences)
    prose, more = " ".join(sentences), rng.choice(["", "\n\n" + rng.choice(LISTS)])

    for width in rng.sample(range(30, 81), 12):
        assert filed(wrapped(prose, width) + more) == filed(prose + more), wrapped(prose, width)


def test_an_order_that_is_itself_wrapped_shows_that_the_line_above_it_was():
    assert (
        filed("I suppose that all this implies\nA Marseilles - Spa, and A Paris\n- Picardy") == []
    )


@pytest.mark.parametrize("seed", range(40))
def test_a_list_straight_under_or_over_talk_stays_firm(seed):
    rng = random.Random(seed)
    orders, width = rng.choice(LISTS), rng.randint(30, 80)
    talk = wrapped(" ".join(rng.sample(TALK, rng.randint(1, 3))), width)

    for text in (f"{talk}\n{orders}", f"{orders}\n{talk}"):
        assert filed(text) == filed(orders), text


@pytest.mark.parametrize("seed", range(60))
def test_no_paragraph_of_talk_changes_what_a_list_files(seed):
    rng = random.Random(seed)
    paragraphs = rng.sample(LISTS, rng.randint(1, 2))
    expected = filed("\n\n".join(paragraphs))

    for _ in range(3):
        talk = " ".join(rng.sample(TALK, rng.randint(1, 3))).removesuffix(rng.choice(".!?"))
        paragraphs.insert(rng.randint(0, len(paragraphs)), wrapped(talk, rng.randint(30, 200)))
        assert filed("\n\n".join(paragraphs)) == expected, paragraphs


@pytest.mark.slow
def test_real_negotiation_seldom_draws_a_complaint(tmp_path):
    with gzip.open(outside("cases/negotiation.jsonl.gz"), "rt") as stream:
        messages = [json.loads(line) for line in stream][::4]
    phases = ({"name": one["name"], "state": one["state"]} for one in messages)
    file = tmp_path / "positions.jsonl"
    file.write_text("".join(json.dumps({"id": "x", "phases": [one]}) + "\n" for one in phases))

    complaints = 0
    for message, game in zip(messages, read_saved_games(file), strict=True):
        readings = read(message["text"], message["power"], position_from(STANDARD, game.phases[0]))
        complaints += any(isinstance(reading, Complaint) for reading in readings)

    assert complaints <= 0.05 * len(messages)
