"""Seeded properties of who reads what, through a whole judge. The sentences are model-written."""

import gzip
import json
import random
import textwrap

import pytest

from albion.judge.commands.context import Context, Proof, Sender, Thread
from albion.judge.commands.player.misdirected import misdirected
from albion.judge.commands.player.press_audience import Audience, board_of
from albion.judge.game.transaction import looking
from albion.judge.inbound.triage import sections_of
from albion.reading.commands.requests import Press
from tests.club import _position
from tests.outside import outside

# Each has words that would be a command, a heading or an order on a line of their own.
SENTENCES = [
    "To keep him quiet I have just sent a very friendly press to Germany.",
    "I did not mean to be so rude in my last broadcast but it had to be said.",
    "Italy keeps telling everyone who will listen to vote draw.",
    "Two of the players are new, and will need a day or two to learn the process.",
    "My co-player has read all this and has given me her sign-off for the turn.",
    "Whatever happens in the south I am certainly not going to resign.",
    "If you want to reach them both you should write PRESS TO Germany and then your text.",
    "Press to Germany and Austria has gone unanswered for more than a week now.",
    "Please take care when you answer this that you do not hit reply all.",
    "He has promised to support me, and so I suppose that we must wait.",
    "We shall see who is still standing in the end.",
    "Nobody that I have spoken to would ever say press to all: it is a secret.",
    "The weather here has been dreadful.",
    "I hope that you are well!",
]
ORDERS = ["A Par - Bur", "A Mar S A Par - Bur", "F Bre - MAO"]
FILED = ["A MAR S A PAR - BUR", "A PAR - BUR", "F BRE - MAO"]
WIDTHS = range(30, 81)


def prose(rng):
    return [" ".join(rng.sample(SENTENCES, rng.randint(1, 4))) for _ in range(rng.randint(1, 3))]


def wrapped(paragraphs, width):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)


def letters(text):
    return "".join(filter(str.isalnum, text))


def heard(mails):
    return {mail.to.partition("@")[0]: mail for mail in mails if mail.is_press}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("how", ["closed", "open", "reply"])
def test_wrapping_does_not_change_who_reads_press(club, game, seed, how):
    game.italy.send("PRESS TO France\nPeace?\nEND PRESS")
    first, press, rng = game.france.mails[0], game.france.last, random.Random(seed)
    for width in WIDTHS[seed::4]:
        text = wrapped(prose(rng), width)
        mail = {"closed": f"PRESS TO Italy\n{text}\nEND PRESS", "open": f"PRESS TO Italy\n{text}"}

        sent = club.deliver(
            game.france.reply(mail.get(how, text), to=press if how == "reply" else first)
        )

        assert list(heard(sent)) == ["italy"], text
        assert letters(text) in letters(heard(sent)["italy"].text), text
    assert game.orders("France") == []


@pytest.mark.parametrize("seed", range(4))
def test_wrapped_talk_around_a_list_sends_nothing_does_nothing_and_files_the_list(club, game, seed):
    rng = random.Random(seed)
    for width in WIDTHS[seed::4]:
        text = (
            f"{wrapped(prose(rng), width)}\n\n"
            + "\n".join(ORDERS)
            + f"\n\n{wrapped(prose(rng), width)}"
        )

        (receipt,) = club.deliver(game.france.reply(text))
        (answer,) = club.deliver(game.gm.reply(wrapped(prose(rng), width)))

        assert (game.orders("France"), receipt.problems, answer.problems) == (FILED, [], []), text
        assert "You vote" not in receipt
        game.france.send("CANCEL ALL")
    assert game.phase == "S1901M"


@pytest.mark.parametrize("seed", range(3))
def test_nothing_sent_to_a_conversations_address_changes_an_order(club, game, seed):
    game.france.send("\n".join(ORDERS) + "\n\nMaybe F Bre - Pic would be wiser.")
    game.italy.send("PRESS TO France, Germany\nPeace?\nEND PRESS")
    press, rng = game.france.last, random.Random(seed)
    pieces = [
        *("A Par - Pic", "F Bre H", "CANCEL ALL", "YES", "CONFIRM", "STATUS", "READY", "END PRESS"),
        *("END", "SIGNOFF", "SIGNON fdemo word", "GAME demo", "ORDERS FOR France", "WHAT IF", ""),
        *("PRESS TO Germany", "For the judge: A Mar - Pie", "Please change A Mar to hold.", "SEND"),
    ]
    for _ in range(40):
        text = "\n".join(rng.choices(pieces, k=rng.randint(1, 5)))
        answered = rng.choice([press, game.france.last])

        club.deliver(game.france.reply(text, to=answered, to_all=rng.random() < 0.3))

        assert game.orders("France") == FILED, text


@pytest.mark.slow
@pytest.mark.one_database
def test_little_real_negotiation_is_held(club, game):
    with gzip.open(outside("cases/negotiation.jsonl.gz"), "rt") as file:
        messages = [json.loads(line) for line in file]
    held = 0
    with looking(club.installation) as transaction:
        one = transaction.named("demo")
        board, phase = board_of(one), one.phase
        for message in messages:
            seat = next(seat for seat in one.players if seat.power == message["power"])
            position = _position(one.variant, {"name": message["name"], "state": message["state"]})
            one.record.phase = type(phase)(phase.id, position, phase.opened)
            sender = Sender(
                "", frozenset(), club.now, Proof.KEY, one, seat, thread=Thread("", None)
            )
            # The corpus does not say who read each, so every power that it hails is a stranger.
            readers = Audience([], ("a reader",))
            sections = sections_of(message["text"].splitlines(), board, in_thread=True)
            held += len(sections) != 1 or not (
                isinstance(press := sections[0].request, Press)
                and press.reply
                and not misdirected(press, Context(transaction, sender), one, readers)
            )
    print(f"{held} of {len(messages)} held")
    assert held <= 0.03 * len(messages)
