"""A second heading inside press to Italy, in model-written forms."""

import pytest

from albion.judge.commands.player.addressing import addresses_in
from tests.rules.table import variant_named

ADDRESSES = """
Press T | press t: | Press E,T | Press -> T | To T: | To: T | F to T: | @Turkey | [Turkey] | TURKEY
--- Turkey --- | Attn Turkey: | ATTN: TURKEY | cc Turkey | Msg Turkey: | Next, Turkey:
Tell Turkey: | Separately, to Turkey: | Second message (Turkey): | Please also tell Turkey:
Reply to Turkey: | The following is for Turkey: | The rest is for Turkey only.
This part goes to Turkey: | Yo Turkey, | Esteemed Sultan, | Your Majesty the Sultan,
Dear Sultan Mehmed, | To His Majesty the Sultan of Turkey: | Turkey, for your eyes only:
For Turkey's eyes only: | Turkey (private): | Turkish press: | Perss to Turkey
To the Turkish player: | To Turkey from France: | For Turkey's attention:
Press for Turkey (not Italy): | Can you send this to Turkey: | Turkey, let's talk.
Now my letter to Turkey. | Please send the following to Turkey. | I have a message for Turkey:
Paris to Constantinople: | To Ankara: | From France to Smyrna: | Tell Turkey: he may have Greece.
"""
TOPICS = """
To beat Turkey: | Plan against Turkey: | About Turkey: | Re Turkey: | As for Turkey: | From Turkey:
Turkey told me this: | Turkey says: | What Turkey wrote: | Turkey's orders: | Turkey's letter:
I told Turkey: | Here's what I sent to Turkey: | Your message to Turkey: | Bad news for Turkey:
Turkish front: | Turkey is next | Poor Turkey. | If Turkey attacks: | Option T: | Press on!
Talked to Turkey: he is in. | Belgium to Turkey, | Greece is for Turkey: fair? | Say hi to Turkey
Target: Turkey | Turkey, I think, is lying.
Attack Turkey | Main worry, Turkey: he is silent. | Send my regards to Turkey.
I sent a letter to Turkey. | Sevastopol to Ankara: | The road to Ankara: | Paris to Armenia:
"""


def forms(text):
    return [form.strip() for line in text.strip().splitlines() for form in line.split("|")]


def hailed(heading, gap):
    lines = ["Peace in Piedmont.", *gap, heading, "We have a secret."]
    found = addresses_in(lines, variant_named("standard"), "FRANCE", frozenset(["judge"]))
    return {power for address in found for power in address.powers}


@pytest.mark.parametrize("heading", forms(ADDRESSES))
def test_a_short_label_that_ends_in_a_power_is_an_address_to_it(heading):
    assert "TURKEY" in hailed(heading, [""]) & hailed(heading, [])


@pytest.mark.parametrize("label", forms(TOPICS))
def test_one_whose_topic_it_plainly_is_addresses_nobody(label):
    assert not hailed(label, [""]) | hailed(label, [])


@pytest.mark.parametrize(
    "turn", ["And one for Turkey.", "OK, on to Turkey.", "This one goes to Turkey."]
)
def test_a_paragraph_may_open_with_a_line_that_only_turns_to_a_power(turn):
    assert (hailed(turn, [""]), hailed(turn, [])) == ({"TURKEY"}, set())
