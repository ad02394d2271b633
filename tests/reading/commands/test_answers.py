"""Answers to the judge's questions, model-labelled."""

import pytest

from albion.reading.commands.answers import read_answer
from albion.reading.commands.divide import divide
from albion.reading.commands.lookalikes import GameWords
from albion.reading.commands.requests import Text


@pytest.mark.parametrize(
    ("word", "texts"),
    [
        ("yes", "YES|y|Yes please|Yep!|yeah, do that|Sure, go ahead|OK|That's right|Correct."),
        ("yes", "Please do|It was me|Hi judge,\n\nyes, I sent it.\n\nJean|Yes, move it to Gascony"),
        ("yes", "Thanks. Yes, that's what I meant.|*Yes*|That's my work address, yes"),
        ("confirm", "CONFIRM|Confirmed, thanks|Yes it's me, confirm.|I confirm|Please confirm it"),
        ("no", "No|nope|That was not me|I didn't send that|DROP|No, don't send it|Cancel that"),
        ("send", "SEND|Send it, please|Yes, deliver it|No, it is press|Send it to Italy anyway"),
        (
            "orders",
            "ORDERS|Those are my orders|No, that was for the judge|Don't send it. File them.",
        ),
        (None, "Thanks|OK, thanks|Yes?|Yes, but not yet|Yes. Oh no, not that.|Is that right?"),
        (None, "Send it to Austria|I'll send the details later|Send my orders|My orders:|Maybe"),
        (None, "We confirm receipt of your message|I am away until Monday.|Yesterday was fun|"),
    ],
)
def test_an_answer_is_read_in_any_ordinary_wording(word, texts):
    answers = {text: read_answer(text.splitlines(), ["italy"]) for text in texts.split("|")}

    assert {text: one and one.word for text, one in answers.items()} == dict.fromkeys(answers, word)


@pytest.mark.parametrize(
    ("above", "is_a_command"),
    [
        ("", True),
        ("That was a fine game.", True),
        ("Hi judge", True),
        ("Many thanks", True),
        ("A Par-Bur", True),
        ("status", True),
        ("Good game :)", True),
        ("I will never", False),
        ("Italy keeps telling everyone who will listen to", False),
    ],
)
def test_a_command_starts_where_a_sentence_starts_unless_it_is_in_capitals(above, is_a_command):
    board = GameWords(lambda line: line.startswith("A Par"))

    small, capitals = (divide([above, line], board)[-1] for line in ("vote draw", "VOTE DRAW"))

    assert isinstance(small.request, Text) != is_a_command
    assert capitals.typed == "VOTE DRAW"
