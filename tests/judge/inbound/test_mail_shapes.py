"""Mail as mail programs write it, from the raw bytes to the orders on file."""

import codecs
import json
import random
from email.message import EmailMessage
from pathlib import Path

import pytest

from albion.judge.game import strangers
from albion.judge.inbound import rate_limits
from albion.post.message.limits import MAX_BYTES
from albion.store.mail import inbox
from tests.club import JUDGE, compose

MAILS = Path(__file__).parents[2] / "post" / "mails"
EXPECTED = json.loads((MAILS / "expected.json").read_text())


def to_the_seat(game, name):
    key = f"Delivered-To: {game.france.last.reply_to}\r\n".encode()
    return key + (MAILS / name).read_bytes()


@pytest.mark.parametrize("name", EXPECTED)
def test_each_shape_gives_its_orders(club, game, name):
    replies = club.deliver(to_the_seat(game, name))

    assert game.orders("France") == sorted(EXPECTED[name]["orders"])
    assert [mail.to for mail in replies] == ["france@example.org"] * EXPECTED[name]["reply"]


def with_attachment(game, data, kind, name):
    message = EmailMessage()
    message["From"], message["To"] = game.france.address, game.france.last.reply_to
    message["Message-ID"] = "<attached@players.example.org>"
    message.set_content("F Bre - MAO")
    message.add_attachment(data, *kind.split("/"), filename=name)
    return bytes(message)


ORDERS = "A Par - Bur\nA Mar S A Par - Bur\n"


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + ORDERS.encode(),
        ORDERS.replace("\n", "\r\n").encode(),
        ORDERS.replace("\n", "\r").encode(),
        ORDERS.encode("utf-16"),
        ORDERS.encode("utf-16-le"),
        ORDERS.upper().encode(),
        ORDERS.lower().encode(),
        ORDERS.replace(" ", " \t ").replace("\n", "  \n\n ").encode(),
        ORDERS.replace("-", "–").encode("cp1252"),
    ],
)
def test_an_orders_file_reads_the_same_however_it_was_saved(club, game, saved):
    club.deliver(with_attachment(game, saved, "text/plain", "orders.txt"))

    assert game.orders("France") == ["A MAR S A PAR - BUR", "A PAR - BUR", "F BRE - MAO"]


def test_a_large_photo_costs_no_order(game):
    receipt = game.france.post(with_attachment(game, bytes(11_000_000), "image/jpeg", "me.jpg"))

    assert "Not read: me.jpg" in receipt
    assert game.orders("France") == ["F BRE - MAO"]


def test_a_mail_past_the_size_limit_is_refused_with_the_limit(game):
    receipt = game.france.post(game.france.reply("A Par - Bur") + b"x" * MAX_BYTES)

    assert "Your mail was not read" in receipt
    assert "MB" in receipt
    assert game.orders("France") == []


def test_a_seat_is_heard_up_to_its_rate_and_then_told_so(club, game, monkeypatch):
    assert rate_limits.MAILS_AN_HOUR >= 200
    monkeypatch.setattr(rate_limits, "MAILS_AN_HOUR", 5)
    for _ in range(5):
        assert game.france.send("A Par - Bur").problems == []

    assert "at most 5 mails an hour" in game.france.send("A Par - Pic")
    assert [game.france.send("A Par - Pic") for _ in range(4)][-1] is None
    assert game.orders("France") == ["A PAR - BUR"]
    club.wait(hours=1)
    game.france.send("A Par - Gas")
    assert game.orders("France") == ["A PAR - GAS"]


def test_a_stranger_gets_a_few_replies_a_day(club):
    stranger = club.person("stranger")

    replies = [stranger.write("HELP") for _ in range(10)]

    assert sum(reply is not None for reply in replies) == strangers.STRANGER_REPLIES_A_DAY
    club.wait(days=1)
    assert "Anyone may send" in stranger.write("HELP")


def test_spam_is_not_answered_or_kept(club, game):
    assert club.deliver(compose("spam@example.net", JUDGE, "Buy our watches today.")) == []
    with club.installation.database.reading() as connection:
        assert inbox.load(connection, 1).raw == b""


def bounce(message_id, address):
    return (
        f"Return-Path: <>\nFrom: MAILER-DAEMON@example.org\nTo: {JUDGE}\nSubject: Undelivered\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: text/plain\n\nIt could not be delivered.\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {address}\nAction: failed\nStatus: 5.1.1\n"
        "Diagnostic-Code: smtp; 550 No such user\n"
        f"--b\nContent-Type: message/rfc822\n\nMessage-ID: {message_id}\n\nA Par - Bur\n--b--\n"
    ).encode()


def test_a_bounce_tells_the_gm_who_is_unreachable_once(club, game):
    (notice,) = club.deliver(bounce(game.france.last.id, game.france.address))

    assert (notice.to, notice.subject) == (game.gm.address, "[demo] France is unreachable")
    assert "No such user" in notice
    assert club.deliver(bounce("<other@example.org>", game.france.address)) == []
    assert game.orders("France") == []


def test_no_damaged_mail_crashes_the_judge(club, game):
    rng = random.Random(1970)
    for name in EXPECTED:
        for _ in range(4):
            raw = bytearray(to_the_seat(game, name))
            for _ in range(rng.randrange(1, 12)):
                at = rng.randrange(len(raw))
                raw[at : at + rng.randrange(8)] = rng.randbytes(rng.randrange(4))
            club.deliver(bytes(raw))

    assert not [mail for mail in game.gm.mails if "set aside" in mail.subject]
