"""Plays each case of the TOML files here on a new game, as mail programs would.

A case has `mails`, in order: each is `by` a seat or an address, or is a line for the GM's `shell`.
A mail `answers` the `first` (the default) or `newest` mail of its writer, `nothing`, or the newest
with some words. It may `reply_all`, come `from` another address, or repeat what it answers as
`history = "bare"` under a `history_head`. The case may give a `start`, settings to `set`, seats'
`addresses`, `more_games`, `plus_addressing = false`, or `new_message_ids` from the provider.

At the end, `orders` and `phase` must be as stated; and words must be in what somebody `reads`,
`never_reads`, or was last sent (`last_mail_says`).
"""

import tomllib
from pathlib import Path

import pytest

from albion.judge.commands.shell import as_gm
from tests.club import JUDGE, compose
from tests.first_games import first_game

CASES = [
    case
    for file in sorted(Path(__file__).parent.glob("*.toml"))
    for case in tomllib.loads(file.read_text())["case"]
]


def has(mail, words):
    return " ".join(words.lower().split()) in " ".join(mail.text.lower().split())


def send(club, person, step, case):
    which, text = step.get("answers", "first"), step["text"]
    sender = step.get("from", person.address)
    if which == "nothing":
        return club.deliver(compose(sender, JUDGE, text, step.get("subject", "demo")))
    mails = {"first": person.mails[:1], "newest": person.mails}.get(which)
    answered = (mails or [mail for mail in person.mails if has(mail, which)])[-1]
    if case.get("new_message_ids"):
        answered.id = "<replaced@provider.example>"
    if step.get("history") == "bare":
        text += f"\n\n{step.get('history_head', '')}\n\n{answered.text}"
    options = {"quote": "history" not in step, "to_all": step.get("reply_all"), "sender": sender}
    return club.deliver(person.reply(text, to=answered, **options))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_conversation_ends_as_it_must(open_club, case):
    club = open_club(plus_addressing=case.get("plus_addressing", True))
    addresses, start = case.get("addresses", {}), case.get("start")
    settings = dict(setting.split("=") for setting in case.get("set", []))
    position = start and {"name": start["name"], "state": start}
    game = first_game(club, position=position, players=addresses, **settings)
    for name in case.get("more_games", []):
        club.new_game(name)

    def person(who):
        return club.person(addresses.get(who, who))

    for step in case["mails"]:
        if "shell" in step:
            club.wait(seconds=1)
            assert as_gm(club.installation, "demo", [step["shell"]])[1]
            club.wait(seconds=1)
        else:
            send(club, person(step["by"]), step, case)

    for power, orders in case.get("orders", {}).items():
        filed = [order.removesuffix(" VIA") for order in game.orders(power)]
        assert filed == sorted(orders), person(power).last
    assert game.phase == case.get("phase", game.phase)
    for key, wanted in (("reads", True), ("never_reads", False), ("last_mail_says", True)):
        for who, phrases in case.get(key, {}).items():
            mails = person(who).mails[-1:] if key == "last_mail_says" else person(who).mails
            for words in phrases:
                assert any(has(mail, words) for mail in mails) == wanted, (
                    who,
                    words,
                    club.sent[-3:],
                )
