import pytest

from tests.club import JUDGE, Table, compose
from tests.judge.positions import position

NAMES = ["ann", "bob", "cy", "di", "ed", "flo", "gus"]


@pytest.fixture
def club(open_club):
    return open_club(creators=("gm@example.org", "@club.example"))


def enter(club, name, text):
    person = club.person(name)
    question = person.write(text)
    before = len(person.mails)
    person.send("CONFIRM", to=question)
    return next(mail for mail in person.mails[before:] if mail.message["In-Reply-To"])


def seats(game):
    return game.look(lambda one: {s.name: s.address.partition("@")[0] for s in one.players})


def test_only_those_whom_the_operator_allows_create_games(club):
    assert "may not create" in club.person("ann").write("CREATE vienna")
    assert "you are its GM" in enter(club, "zed@club.example", "CREATE vienna")
    assert "already a game" in enter(club, "gm", "CREATE Vienna")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("CREATE a/b", "will not do as a name"),
        ("CREATE vienna /etc", 'no variant "/etc"'),
        ("CREATE vienna grace=soon", "not a length of time"),
        ("CREATE vienna erly=on", "Did you mean early?"),
    ],
)
def test_a_game_that_cannot_be_made_is_not_half_made(club, text, cause):
    assert cause in enter(club, "gm", text)
    assert "no games" in club.person("ann").write("LIST")


def test_nobody_is_entered_in_a_game_by_a_forged_mail(club):
    enter(club, "gm", "CREATE vienna")

    assert "CONFIRM" in club.person("ann").write("JOIN vienna")
    assert "7 places left" in club.person("bob").write("LIST")


def test_a_question_about_a_game_that_wants_players_gets_the_line_to_send(club):
    enter(club, "gm", "CREATE thursday")
    ann = club.person("ann")

    assert '"JOIN thursday"' in ann.write("Hello! Is there room for one more in Thursday?")
    assert ann.write("Is there room for one more on Friday?") is None
    own_mailbox = compose(ann.address, JUDGE, "Lunch on Thursday?", "Hello")
    assert club.deliver(own_mailbox, "imap") == []


def test_a_game_starts_when_full_and_meets_preferences(club):
    enter(club, "gm", "CREATE vienna")
    wishes = {"ann": "Turkey", "bob": "France, Italy", "cy": "France, Italy", "di": "[ER]"}
    for name in NAMES[:-1]:
        enter(club, name, f"JOIN vienna {wishes.get(name, '')}")
    game = Table(club, "vienna")
    assert game.state == "forming"

    enter(club, "gus", "JOIN vienna\nSET PREFERENCE E")

    held = seats(game)
    assert (held["TURKEY"], held["ENGLAND"], held["RUSSIA"]) == ("ann", "gus", "di")
    assert {held["FRANCE"], held["ITALY"]} == {"bob", "cy"}
    assert sorted(held.values()) == NAMES
    club.person("gus").send("F Lon - Nth")
    assert game.orders("England") == ["F LON - NTH"]


def test_one_who_joins_a_full_game_takes_the_first_seat_to_fall_vacant(club, game):
    assert "number 1 on its waiting list" in enter(club, "ann", "JOIN demo")
    old = game.france.send("A Par - Bur")

    game.france.confirm("RESIGN")

    ann = club.person("ann")
    assert "You are France" in ann.last
    assert "A PAR - BUR" in ann.last.lines
    assert "France has a new player" in game.italy.last
    game.france.send("A Par - Pic", to=old)
    ann.send("A Mar - Spa")
    assert game.orders("France") == ["A MAR - SPA", "A PAR - BUR"]


def test_with_no_standby_the_seat_waits_for_whoever_joins_but_not_a_former_rival(club, game):
    game.france.confirm("RESIGN")
    game.italy.confirm("RESIGN")
    assert "REPLACE Italy WITH" in game.gm.last
    assert "knows its secrets" in game.gm.confirm("REPLACE France WITH italy@example.org")

    enter(club, "ann", "JOIN demo Italy")

    assert (seats(game)["FRANCE"], seats(game)["ITALY"]) == ("", "ann")


def test_replacing_a_player_renews_the_key(club, game):
    old = game.france.last

    game.gm.confirm("Replace France with <Ann@Example.org>.")

    club.deliver(game.france.reply("A Par - Bur", to=old, sender="ann@example.org"))
    assert game.orders("France") == []
    assert "given France to another player" in game.france.last


def test_a_change_of_address_is_told_to_both_addresses_and_the_gm(club, game):
    game.france.send("CONFIRM", to=game.france.send("SET ADDRESS jean@example.org"))

    club.person("jean").send("CONFIRM")
    club.person("jean").send("A Par - Bur")

    assert game.orders("France") == ["A PAR - BUR"]
    assert "is now jean@example.org" in game.france.last
    assert "is now jean@example.org" in game.gm.last


@pytest.mark.parametrize(("policy", "enters"), [("stand", False), ("eliminate", True)])
def test_a_drop_outs_units_come_under_the_games_policy(club, policy, enters):
    start = position(france="A PAR", germany="A BUR")
    game = club.new_game(position=start, dropouts=policy, early="on")
    game.play(france="A Par - Bur")
    assert game.units("France") == ["A PAR"]  # One missed deadline is not a drop-out.

    game.gm.confirm("DROP OUT Germany")
    game.france.send("A Par - Bur")

    assert ("A BUR" in game.units("France")) == enters


class TestWatchers:
    @pytest.fixture(autouse=True)
    def _watchers(self, club, game):
        enter(club, "olga", "OBSERVE demo")
        enter(club, "sam", "SUBSCRIBE demo")
        game.olga.unread(), game.sam.unread()

    def test_observers_get_public_press_and_subscribers_only_reports(self, game):
        game.play(
            france="PRESS TO ALL: Hail.\nEND PRESS\nPRESS TO Italy: Hush.\nEND PRESS\nA Par H"
        )

        assert [mail.is_press for mail in game.olga.unread()] == [True, False]
        assert [mail.subject for mail in game.sam.unread()] == ["[demo] Spring 1901 results"]

    def test_they_see_no_orders_and_give_none(self, game):
        game.france.send("A Par - Bur")

        reply = game.olga.send("STATUS\nMAP\nA Mar - Spa")

        assert "BUR" not in reply.text
        assert "france@" not in reply.text
        assert game.orders("France") == ["A PAR - BUR"]

    @pytest.mark.parametrize(
        ("sender", "subject", "leaves"),
        [
            ("sam", "UNSUBSCRIBE", True),
            ("sam", "", True),
            ("sam", "Away", False),
            ("olga", "UNSUBSCRIBE", False),
        ],
    )
    def test_apple_mails_button_works_unanswered(self, club, game, sender, subject, leaves):
        text = "Apple Mail sent this email to unsubscribe from the message.\nSTATUS"
        marked = {"Auto-Submitted": "auto-replied"}
        raw = compose(
            club.person(sender).address, game.sam.last.reply_to, text, subject, headers=marked
        )

        assert club.deliver(raw) == []
        assert game.look(lambda game: not game.seats_of([club.person("sam").address])) == leaves

    def test_an_automatic_unsubscribe_unseats_no_player(self, club, game):
        marked, france = {"Auto-Submitted": "auto-replied"}, game.france
        raw = compose(
            france.address, france.last.reply_to, "A Par H", "UNSUBSCRIBE", headers=marked
        )

        assert club.deliver(raw) == []
        assert game.look(lambda game: game.seats_of([france.address]))
        assert game.orders("france") == []

    def test_the_list_unsubscribe_header_works(self, club, game):
        game.play(france="A Par H")
        address, _, subject = game.sam.last.message["List-Unsubscribe"][8:-1].partition("?subject=")

        club.deliver(compose(game.sam.address, address.replace("%2B", "+"), "", subject))

        assert "no more mail" in game.sam.last
        assert game.sam.address not in {mail.to for mail in game.play(france="A Par H")}


def test_a_player_cannot_unsubscribe_by_accident(game):
    assert "send RESIGN" in game.france.send("UNSUBSCRIBE")


def test_an_unlisted_game_does_not_exist_for_strangers(club):
    club.new_game("secret", listed="off")

    assert "no games" in club.person("ann").write("LIST")
    assert "no game called" in club.person("ann").write("JOIN secret")
    assert "no game called" in club.person("ann").write("HISTORY secret")


def test_credit_runs_out_for_the_second_move_and_payment_restores_it(club):
    game = club.new_game(
        position=position(
            "F1902M", {"france": "PAR", "italy": "ROM"}, france="A PAR", italy="A ROM"
        ),
        credit="on",
    )
    game.gm.send("PAID France 1.00\nPAID Italy 10")
    game.play(france="A Par H", italy="A Rom H")
    assert "count for one more move" in game.france.last

    game.play(france="A Par - Bur", italy="A Rom H")
    assert (game.phase, game.units("France")) == ("F1903M", ["A BUR"])
    assert game.france.last.subject == "[demo] Your credit has run out"
    assert "until you have paid" in game.france.send("HISTORY")
    game.play(france="A Bur - Pic", italy="A Rom H")
    assert game.units("France") == ["A BUR"]
    assert "France sent no orders" in game.italy.last

    game.gm.send("PAID France 3")
    game.play(france="A Bur - Pic", italy="A Rom H")

    assert (game.phase, game.units("France")) == ("F1904M", ["A PIC"])
    assert "running low" in game.france.last


@pytest.mark.parametrize(("setting", "phase"), [("", "S1946P"), ("opening=ruhr", "S1946M")])
def test_a_game_made_by_mail_asks_for_the_opening_unless_the_gm_chose(club, setting, phase):
    enter(club, "gm", f"CREATE berlin cold war {setting}\nSTART")

    assert Table(club, "berlin").phase == phase
