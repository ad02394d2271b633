"""OPTIONS. The wordings are model-labelled."""

import re

import pytest

from albion.formats.saved_game.game import saved_game
from tests.rules.table import play, position, rules

PARIS = "Your army in Paris can: * Move to Brest, Burgundy, Gascony or Picardy"


def start(club, at, variant="standard", **settings):
    phase = saved_game("x", rules(variant), [(at, [])])["phases"][0]
    return club.new_game(variant=variant, position=phase, **settings)


def examples(mail):
    return re.findall(r"^      (\S.*)$", mail.text, re.MULTILINE)


def test_each_unit_has_its_moves_and_supports_in_full_names(game):
    reply = game.france.send("OPTIONS")

    assert PARIS in reply
    assert "Support your fleet in Brest where it is, or into Gascony or Picardy" in reply
    assert "Support the German army in Munich into Burgundy" in reply
    assert "Your army in Marseilles can" in reply
    assert max(map(len, reply.lines)) <= 70
    assert game.orders("france") == []


def test_a_province_is_taken_however_it_is_named(game):
    for line in (
        "OPTIONS Par",
        "options for the army in paris?",
        "Options: A(Par)",
        "OPTIONS Pariss",
    ):
        reply = game.france.send(line)
        assert PARIS in reply, line
        assert "Marseilles can" not in reply
    assert "St Petersburg (south coast) can" in game.russia.send("OPTIONS F StP/sc")
    assert game.france.send("OPTIONS Par and my fleet").text.count(" can:") == 2
    assert "The German army in Munich can" in game.france.send("OPTIONS Munich")
    assert "There is no unit in Burgundy" in game.france.send("OPTIONS Bur")
    assert "is no province" in game.france.send("OPTIONS Atlantis City")
    assert "Name a province" in game.gm.send("OPTIONS")
    assert PARIS in game.gm.send("BECOME France\nOPTIONS")


def test_an_ambiguous_name_means_ones_own_unit_and_convoys_are_listed(club):
    game = start(club, position(england="F Nth; A Yor", russia="F Nwy"))

    reply = game.england.send("OPTIONS Nor")

    assert "Convoy your army in Yorkshire to Belgium, Denmark, Edinburgh, Holland," in reply
    assert "fleet in Norway can" not in reply
    assert "Go by convoy to Belgium" in game.england.send("OPTIONS Yor")


def test_examples_are_in_the_readers_notation_and_may_be_sent_back(game):
    game.france.send("SET NOTATION postal")
    reply = game.france.send("OPTIONS Par")

    game.france.send(examples(reply)[1], quote=True)

    assert examples(reply)[1] == "A(Par) S A(Mar)-Bur"
    assert game.orders("france") == ["A PAR S A MAR - BUR"]


def test_many_units_are_given_in_brief(club):
    game = start(club, position(france="A Par; A Bur; A Mun; A Gas; A Ruh; F Eng; F Nth; A Bel"))

    reply = game.france.send("OPTIONS")

    assert (
        "Paris can move to Brest, Burgundy, Gascony or Picardy; support Belgium, Burgundy," in reply
    )
    assert 'as in "OPTIONS Belgium"' in reply
    assert len(reply.lines) < 50


def test_retreats(club):
    at = play(france="A Bur H", germany="A Mun - Bur; A Ruh S A Mun - Bur").after
    game = start(club, at)

    reply = game.france.send("OPTIONS")

    assert "Retreat to Belgium, Gascony, Marseilles, Paris or Picardy" in reply
    assert (
        examples(reply) == examples(game.france.send("OPTIONS Bur")) == ["A BUR R BEL", "A BUR D"]
    )
    assert "You have nothing to order" in game.germany.send("OPTIONS")


def test_builds_and_removals(club):
    centres = {"russia": "StP Mos War", "france": "Par"}
    game = start(
        club, position(phase="W1901A", centres=centres, russia="A War", france="A Par; F Bre")
    )

    builds, removals = game.russia.send("OPTIONS"), game.france.send("OPTIONS")

    assert "You have 2 units to build" in builds
    assert "a fleet in St Petersburg (north coast) or St Petersburg (south coast)" in builds
    assert examples(builds) == ["A MOS B", "F STP/NC B", "WAIVE"]
    assert "You must remove 1 unit" in removals
    assert examples(removals) == ["F BRE D", "A PAR D"]


def test_a_variants_own_orders(club):
    variant = rules("cold-war")
    power, sea = variant.powers[0], variant.board.shores["MAR"][0]
    onward = variant.board.shores[sea][0]
    units = f"A Mar; A Par; F {sea}; F {onward}; A {onward}"
    start(club, position(variant, **{power: units}), "cold-war")

    ashore, aboard = (club.person(power).send(f"OPTIONS A {at}") for at in ("Mar", onward))

    assert "Give air support to your army in Paris" in ashore
    assert "Board the fleet in" in ashore
    assert "* Land in" in aboard
    assert "* Land, once its fleet has sailed, in" in aboard


def test_under_fog_only_ones_own_units_are_answered_for(club):
    game = start(
        club, position(phase="F1902M", france="A Par", germany="A Bur; A Bel"), "diplomyopia"
    )

    reply = game.france.send("OPTIONS\nOPTIONS Bel\nOPTIONS Hol")

    assert "Support the German army in Burgundy where it is, or into Gascony or Picardy" in reply
    assert "army in Belgium" not in reply
    assert [one.partition(": ")[2] for one in reply.problems] == [
        "You have no unit in Belgium.",
        "You have no unit in Holland.",
    ]


def test_a_commander_sees_his_own_unit(club):
    game = club.new_game(variant="multi-commander")

    assert game.france1.send("OPTIONS").text.count(" can:") == 1
    assert "You have nothing to order" in game.france.send("OPTIONS")


@pytest.mark.parametrize(
    "talk",
    [
        "Options are limited.",
        "OPTIONS ARE LIMITED",
        "Options now",
        "Odds are he stabs.",
        "ODDS ARE HE STABS",
    ],
)
def test_talk_that_starts_with_the_word_is_no_command(game, talk):
    receipt = game.france.send(
        f"{talk}\nA Par - Bur\n\nPRESS TO Italy\nHello.\n{talk}\nWrite soon."
    )
    press = game.italy.last
    game.italy.send(talk, to=press)

    assert game.orders("france") == ["A PAR - BUR"]
    assert " can:" not in receipt
    assert f"Hello. {talk} Write soon." in press
    assert game.france.last.is_press
    assert talk in game.france.last


def test_a_supreme_commander_removes_units_by_their_seats(club):
    at = position(phase="W1901A", centres={"france": "Par"}, france="A Pic; F Bre")
    game = start(club, at, "multi-commander")

    reply = game.france.send("OPTIONS")

    assert examples(reply) == ["REMOVE FRANCE 1", "REMOVE FRANCE 2"]
    assert "Picardy" not in reply


def test_a_question_in_plain_words_gets_the_line_to_send(game):
    assert 'send "OPTIONS" on a line' in game.france.send("What are my options?")
    assert 'send "ODDS" on a line' in game.france.send("Can you work out the odds?")


def test_all_of_ones_units_may_be_asked_for_in_so_many_words(game):
    for line in ("OPTIONS all", "Options for all my units", "OPTIONS France"):
        assert game.france.send(line).text.count(" can:") == 3
    assert "no unit in the English Channel" in game.england.send("OPTIONS Eng")
