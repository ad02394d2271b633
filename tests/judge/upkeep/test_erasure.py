import base64
import quopri
import re
from email import message_from_bytes

import pytest

from albion.judge.inbound import intake
from albion.post.message.redacting import ERASED, Redactor
from tests.commands import albion
from tests.judge.positions import FRONT, position
from tests.store.specimen import everything

FRANCE = "france@example.org"


def stored(club):
    """All that the database holds, with each mail decoded too."""
    values = [
        v for rows in everything(club.installation.database).values() for row in rows for v in row
    ]
    mails = [message_from_bytes(value) for value in values if isinstance(value, bytes)]
    values += [part.get_payload(decode=True) for mail in mails for part in mail.walk()]
    return "\n".join(map(str, values)).lower()


@pytest.fixture
def talked_of(club):
    game = club.new_game(position=position(**FRONT), grace="0s")
    game.france.send(
        "A Par-Pic\nMy dentist is in Lyon.\nPRESS TO Germany\nI fear otters.\nEND PRESS"
    )
    game.france.send("PRESS TO ALL\nI keep bees.\nEND PRESS")
    game.france.write("A Mar-Spa\nA held confession.")
    game.germany.send(f"PRESS TO ALL\nÇa va? Write to {FRANCE.upper()}.\nEND PRESS", quote=True)
    game.germany.send(f"PRESS TO GM\n{'é' * 70}\n{FRANCE} cheats. {'é' * 70}\nEND PRESS")
    game.pass_deadline()
    return game


@pytest.mark.parametrize("past", ["playing", "finished", "replaced"])
def test_nothing_of_the_person_is_left_and_the_game_is_whole(club, talked_of, past):
    if past != "playing":
        talked_of.gm.confirm(
            {"finished": "END GAME", "replaced": "REPLACE France WITH n@x.org"}[past]
        )
    record, private = talked_of.saved(), (FRANCE, "dentist", "otters", "bees", "confession")
    assert all(word in stored(club) for word in private)

    assert albion(club, "erase", "France@Example.org").exit_code == 0

    assert [word for word in private if word in stored(club)] == []
    assert "cheats" in stored(club)
    assert talked_of.saved() == record
    for file in club.config.home.glob("albion.sqlite*"):
        assert FRANCE.encode() not in file.read_bytes().lower()


def test_a_seat_in_a_running_game_falls_vacant_and_its_key_is_void(club, talked_of):
    reply = talked_of.france.reply("A Pic-Bel")
    assert "France in demo" in albion(club, "erase", FRANCE).stdout
    assert "France is vacant" in talked_of.gm.last.subject
    club.deliver(reply)
    assert talked_of.orders("france") == []
    talked_of.play(germany="A Ber-Sil")
    assert "A SIL" in talked_of.units("germany")


def test_a_successors_press_is_kept(club, talked_of):
    talked_of.gm.confirm("REPLACE France WITH next@example.org")
    club.person("next").send("PRESS TO Germany\nUnder new management.\nEND PRESS")
    albion(club, "erase", FRANCE)
    assert stored(club).count("under new management") >= 3  # As it came, decoded, and as it went.
    assert "otters" not in stored(club)


def test_a_reply_to_erased_press_is_still_not_read_as_orders(club, talked_of):
    press = next(mail for mail in talked_of.germany.mails if "otters" in mail)
    albion(club, "erase", FRANCE)
    talked_of.germany.send("A Ber-Sil", to=press)
    assert talked_of.orders("germany") == []


def test_erased_mail_that_is_fetched_again_is_not_stored_again(club, game):
    raw = game.france.reply("A Par-Bur")
    club.deliver(raw)
    albion(club, "erase", FRANCE)
    assert club.deliver(raw) == []
    assert FRANCE not in stored(club)


def test_anothers_unread_orders_survive(club, game):
    raw = game.italy.reply(f"A Rom-Apu\nPRESS TO GM\nÇa suffit, {FRANCE}\nEND PRESS")
    intake.take(club.installation, intake.Arrival(raw, "pipe", club.now))
    albion(club, "erase", FRANCE)
    club.wait(seconds=1)
    assert game.orders("italy") == ["A ROM - APU"]


def test_the_only_gm_is_erased_only_once_the_game_is_over(club, game, tmp_path):
    before = everything(club.installation.database)
    assert "only GM of demo" in albion(club, "erase", game.gm.address).stderr
    assert everything(club.installation.database) == before

    game.gm.confirm("END GAME")
    assert albion(club, "erase", game.gm.address).exit_code == 0
    # A random key in the judge's own address may end in the same letters.
    assert not re.search(rf"(?<![a-z0-9]){re.escape(game.gm.address)}", stored(club))
    assert "over" in game.france.send("STATUS")
    for words in (["games"], ["export", "demo"], ["gm", "demo", "status"], ["gm", "demo", "log"]):
        assert albion(club, *words).exit_code == 0, words


def test_a_longer_address_is_somebody_elses():
    others = "joann@example.org, jo.ann@example.org, ann@example.org.uk, ann@example.org-x.net"
    text = f"{others}, <ANN@example.org>, _ann@example.org_, ann@example.org."
    assert Redactor("ann@example.org").text(text) == f"{others}, <{ERASED}>, _{ERASED}_, {ERASED}."


@pytest.mark.parametrize("charset", ["utf-8", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("encoding", "encode"),
    [("base64", base64.encodebytes), ("quoted-printable", quopri.encodestring)],
)
@pytest.mark.parametrize("around", [b"", b"Content-Type: message/rfc822\n\n"])
def test_an_address_is_found_however_it_is_encoded(charset, encoding, encode, around):
    def mail(address):
        subject = base64.b64encode(f"Ça, {address}".encode()).decode()
        heading = f"Subject: =?utf-8?b?{subject}?=\nContent-Transfer-Encoding: {encoding}\n\n"
        return around + heading.encode() + encode(f"{'x' * 66} {address} ok".encode(charset))

    assert Redactor("ann@example.org").mail(mail("ann@example.org")) == mail(ERASED)
