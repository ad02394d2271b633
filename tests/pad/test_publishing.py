import time
from contextlib import nullcontext
from urllib.parse import quote

import pytest
from click.testing import CliRunner

from albion.cli import erase
from albion.judge.commands.shell import as_gm
from albion.judge.game.keys import hide
from albion.post.transport.sending import open_sender
from albion.service import publisher, wiring
from albion.service.config import load_config
from albion.service.errors import BadConfig
from albion.service.run import Service
from tests.pad.positions import ARCHIVE, MOVES, URL, data_of, file_of, link_in

TWO = {"variant": "france-austria"}


@pytest.fixture
def club(open_club):
    return open_club(**ARCHIVE)


def published(club):
    files = (one for one in (club.config.home / "site").rglob("*") if one.is_file())
    return {file: file.read_bytes() for file in files}


def test_each_request_for_orders_links_to_a_pad_that_is_there_before_it(club, monkeypatch):
    pad, there = club.config.home / "site/demo/orders/S1901M.html", []

    def watched(*arguments):
        sender = open_sender(*arguments)
        send = sender.send
        sender.send = lambda *mail: (there.append((mail[1], pad.exists())), send(*mail))
        return sender

    monkeypatch.setattr(wiring, "open_sender", watched)
    game = club.new_game(**TWO)

    first = game.france.last
    link = f"{URL}/demo/orders/S1901M.html#to={first.reply_to}&power=FRANCE"
    assert link_in(first) == link
    assert link.replace("&", "&amp;") in first.part("text/html")
    assert "#to=" not in first.part("text/calendar")
    assert ("france@example.org", True) in there
    assert not link_in(game.gm.last)
    club.now = game.deadline
    club.wait(hours=-1)
    assert "Reminder" in game.france.last.subject
    assert link_in(game.france.last) == link
    assert f'href="{link}"'.replace("&", "&amp;") in game.france.last.part("text/html")


@pytest.mark.slow
def test_a_running_judge_keeps_the_archive(club):
    club.new_game(**TWO)
    wanted = [club.config.home / "site/demo" / one for one in ("S1901M.html", "orders/F1901M.html")]
    service, limit = Service(club.config, club.installation), time.monotonic() + 60
    service.start()
    try:
        as_gm(club.installation, "demo", ["ORDERS FOR France", "A Par H", "PROCESS"])
        while not all(file.exists() for file in wanted) and time.monotonic() < limit:
            time.sleep(0.05)
    finally:
        service.stop()

    assert all(file.exists() for file in wanted)


def test_orders_change_nothing_that_is_published_until_their_phase_is_over(club):
    game = club.new_game(**TWO)
    old, before = link_in(game.france.last), published(club)
    key = game.france.last.reply_to.split("+")[1][:16]

    game.france.send("A Par - Bur")
    assert published(club) == before
    game.play(austria="A Vie - Tyr")

    assert "This phase is over" in file_of(club, old).read_text()
    assert data_of(file_of(club, link_in(game.france.last)).read_text())["phase"] == "F1901M"
    assert (club.config.home / "site/demo/S1901M.html").exists()
    for content in published(club).values():
        assert key.encode() not in content
        assert b"france@" not in content

    game.gm.confirm("ROLLBACK")
    assert data_of(file_of(club, old).read_text())["phase"] == "S1901M"
    assert "This phase is over" in file_of(club, old.replace("S1901", "F1901")).read_text()


@pytest.mark.parametrize(
    "how", [{"variant": "diplomyopia"}, {"variant": "multi-commander"}, {**TWO, "listed": "off"}]
)
def test_a_game_with_something_to_hide_has_no_pad(club, how):
    club.new_game(**how)

    assert not any(map(link_in, club.sent))
    assert not [file for file in published(club) if "orders" in file.parts]
    assert (club.config.home / "site/demo").exists() == ("listed" not in how)


def test_what_is_published_in_fog_is_the_same_wherever_a_unit_goes(club):
    club.new_game(variant="diplomyopia")
    seen = []

    for order in ("A Par - Bur", "A Par - Pic"):
        assert as_gm(club.installation, "demo", ["ORDERS FOR France", order, "PROCESS"])[1]
        club.wait()
        seen.append({k: v for k, v in published(club).items() if k.name != publisher.STAMPS})
        assert as_gm(club.installation, "demo", ["ROLLBACK"])[1]
        club.wait()

    assert club.config.home / "site/demo/S1901M.html" in seen[0]
    assert seen[0] == seen[1]


def test_a_game_is_taken_down_while_it_is_unlisted(club):
    game = club.new_game("vienna", **TWO)
    pad = file_of(club, link_in(game.france.last))
    own = pad.parent.parent / "notes.txt"
    own.write_text("the operator's own")

    game.gm.confirm("SET listed off")
    assert [*own.parent.iterdir()] == [own]
    assert not [file for file, content in published(club).items() if b"vienna" in content]

    game.gm.confirm("SET listed on")
    assert "pad-data" in pad.read_text()


def test_a_practice_game_is_not_published(open_club):
    club = open_club(**ARCHIVE, practice=("*",))

    ann = club.person("ann")
    ann.send("CONFIRM", to=ann.write("PRACTICE France france-austria"))

    assert any("Spring 1901" in mail.subject for mail in club.sent)
    assert not any(map(link_in, club.sent))
    assert not published(club)


def test_an_anonymous_game_has_a_pad_and_its_pages_name_nobody(club):
    game = club.new_game(**TWO, anonymous="on", players={"FRANCE": "zelda"})
    zelda = club.person("zelda")
    assert link_in(zelda.last)

    zelda.send("PRESS TO ALL\nGood luck, all.\nEND PRESS")
    game.gm.confirm("END GAME")

    pages = b"".join(published(club).values())
    assert b"Good luck, all." in pages
    assert b"zelda" not in pages.lower()
    assert b"pad-data" not in pages


def test_an_erased_address_leaves_the_archive_even_in_the_press_of_others(club, monkeypatch):
    game = club.new_game(**TWO)
    game.france.send("PRESS TO ALL\nAsk zelda@example.net about it.\nEND PRESS")
    assert b"zelda" in b"".join(published(club).values())

    monkeypatch.setattr(erase, "judge", lambda: nullcontext((club.config, club.installation)))
    assert CliRunner().invoke(erase.erase, ["zelda@example.net"]).exit_code == 0

    pages = b"".join(published(club).values())
    assert b"about it" in pages
    assert b"zelda" not in pages


def test_public_press_is_published_at_once_and_never_with_a_link_s_key(open_club):
    club = open_club(**ARCHIVE, plus_addressing=False)
    game = club.new_game(**TWO)
    link = link_in(game.france.last)
    key = link.partition("#key=")[2][:16]

    game.france.send(f"PRESS TO ALL\nHave you seen this?\n{link}\nEND PRESS")

    assert "Have you seen this?" in game.austria.last
    assert key not in game.austria.last.text
    page = (club.config.home / "site/demo/start.html").read_text()
    assert "Have you seen this?" in page
    assert key not in page


@pytest.mark.parametrize("proof", ["to=judge+{}@example.org", "key={}"])
def test_a_key_is_hidden_in_a_link_however_a_mail_filter_has_wrapped_it(proof):
    key = "abcdefgh23456789"
    link = f"{URL}/demo/orders/S1901M.html#{proof.format(key)}&power=FRANCE"

    for wrapped in (link, quote(link), quote(link).replace("%", "-"), quote(quote(link))):
        assert key not in hide(wrapped)
    for gap in ("\n", " \r\n", "\n> > ", "=\n"):
        for cut in range(len(key) + 1):
            assert "[hidden]" in hide(link.replace(key, key[:cut] + gap + key[cut:]))


def test_press_loses_a_seat_s_key_wherever_its_link_is_broken_and_however_it_is_encoded(club):
    game = club.new_game(**TWO)
    link, key = link_in(game.france.last), game.france.last.reply_to.split("+")[1][:16]
    encoded = quote(quote(quote(link)))
    copies = [encoded, *(one.replace(key, f"{key[:7]}\n{key[7:]}") for one in (link, encoded))]

    game.france.send("\n".join(["PRESS TO ALL", *copies, "END PRESS"]))

    assert game.austria.last.text.count("[hidden]") == len(copies)
    for text in (game.austria.last.text, (club.config.home / "site/demo/start.html").read_text()):
        assert key[:7] not in text
        assert key[7:] not in text


def test_an_alias_and_a_computer_in_a_seat_are_published_at_once(club):
    game = club.new_game(**TWO, level="easy")
    front = club.config.home / "site/demo/index.html"

    game.gm.send("ALIAS 1969BG")
    assert "1969BG" in front.read_text()

    game.gm.confirm("REPLACE Austria WITH COMPUTER")
    assert "The computer plays Austria" in front.read_text()


def test_the_pad_follows_the_deadline(club):
    game = club.new_game(**TWO, zone="Europe/Paris")
    pad = file_of(club, link_in(game.france.last))
    assert "Due Thursday 14 January 2027" in pad.read_text()

    game.gm.send("SET DEADLINE 20 Jan 18:00")
    assert "Due Wednesday 20 January 2027, 18:00 CET" in pad.read_text()

    assert "Your mail" not in as_gm(club.installation, "demo", ["PAUSE"])[0]
    club.wait()
    assert "The game is paused" in pad.read_text()


def test_a_reply_that_quotes_the_link_gives_only_its_orders(club):
    game = club.new_game(position=MOVES)

    receipt = game.france.send("A Par - Bur", quote=True)

    assert not receipt.problems
    assert game.orders("France") == ["A PAR - BUR"]


def test_an_archive_that_cannot_be_written_stops_no_game_and_catches_up(club, caplog):
    site = club.config.home / "site"
    site.write_text("in the way")
    game = club.new_game(**TWO)

    game.play(france="A Par - Bur", austria="A Vie - Tyr")
    assert game.phase == "F1901M"
    assert "could not be published" in caplog.text

    site.unlink()
    club.wait(minutes=2)
    assert "pad-data" in file_of(club, link_in(game.france.last)).read_text()


def test_one_game_that_cannot_be_published_does_not_hold_up_another(club):
    site = club.config.home / "site"
    (site / "bad").mkdir(parents=True)
    (site / "bad/index.html").write_text("the operator's own")
    club.new_game("good", **TWO)
    club.new_game("bad", **TWO)
    (site / publisher.STAMPS).unlink()
    (site / "good/index.html").unlink()

    club.wait(minutes=2)

    assert (site / "good/index.html").exists()
    assert (site / "bad/index.html").read_text() == "the operator's own"


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"URL": URL}, "archive_folder must be set too"),
        ({"URL": "example.org", "FOLDER": "site"}, "plain address"),
        ({"URL": f"{URL}#top", "FOLDER": "site"}, "plain address"),
        ({"FOLDER": "."}, "secrets would be published"),
    ],
)
def test_settings_that_would_not_do_are_refused(monkeypatch, settings, why):
    for name, value in settings.items():
        monkeypatch.setenv(f"ALBION_ARCHIVE_{name}", value)

    with pytest.raises(BadConfig, match=why):
        load_config()
