"""The games for two, five and six, Fleet Rome and build-anywhere."""

import pytest

from albion.computer.field import Field
from albion.formats.variant.load import BadVariant, load_variant
from albion.judge.game.ending.scores import scores_of
from albion.rules.start import opening
from tests.judge.positions import position


@pytest.mark.parametrize("name", ["france-austria", "germany-italy", "england-turkey"])
def test_in_a_game_for_two_the_other_centres_are_neutral_and_empty(name):
    variant = load_variant(name)
    start = opening(variant)

    assert set(start.centres.values()) == set(name.upper().split("-")) == set(variant.played)
    assert (len(start.units), len(start.centres), variant.definition.victory.count) == (6, 6, 18)


def test_italy_starts_with_a_fleet_in_rome():
    units = opening(load_variant("fleet-rome")).units_of("ITALY")

    assert [*map(str, units)] == ["F NAP", "F ROM", "A VEN"]


def test_a_power_builds_in_any_centre_that_it_owns(club):
    start = position("W1901A", {"france": "PAR SPA BEL"}, france="A PAR", italy="A ROM")
    game = club.new_game(variant="build-anywhere", position=start)

    assert len(game.france.send("Build A Hol").problems) == 1
    game.play(france="Build F Spa/sc\nBuild A Bel")

    assert game.units("France") == ["A BEL", "A PAR", "F SPA/SC"]


def test_a_game_for_five_starts_when_five_have_joined(open_club):
    club = open_club(creators=("gm@example.org",))
    club.person("gm").confirm("CREATE few five-players")

    for name in ("ann", "bob", "cy", "di", "ed"):
        club.person(name).confirm("JOIN few Italy")

    welcome = next(mail for mail in club.person("ann").mails if "The game begins" in mail.subject)
    assert "Nobody plays Germany or Italy" in welcome
    assert "few is full" in club.person("stranger").confirm("STANDBY few")


@pytest.mark.parametrize("retreat", ["disband", "right-hand"])
def test_an_unplayed_power_is_never_late_and_cannot_be_given_away_or_written_to(club, retreat):
    start = position(france="A PIE, A TUS", austria="A VIE", italy="A VEN, A ROM")
    game = club.new_game(variant="six-players", position=start, early="on", absent_retreat=retreat)

    for line in ("ADD Italy bob@example.org", "DECLARE WINNER Italy"):
        assert "Nobody plays Italy" in game.gm.confirm(line)
    assert "Nobody plays Italy" in game.france.send("PRESS TO Italy\nHello\nEND PRESS")
    game.austria.send("A Vie H")
    game.france.send("A Pie - Ven\nA Tus S A Pie - Ven")

    assert (game.phase, game.units("Italy")) == ("F1901M", ["A ROM"])
    assert not any("sent no orders" in mail for mail in game.austria.mails)


def test_an_unplayed_power_shares_no_draw_and_gets_no_score(club):
    start = position(france="A PAR", austria="A VIE", italy="A ROM")
    game = club.new_game(variant="six-players", position=start)

    game.france.send("VOTE DRAW")
    game.austria.send("VOTE DRAW")

    assert "Austria and France share it" in game.gm.last
    scores = game.look(lambda game: scores_of(game, "draw-size"))
    assert (scores["FRANCE"], "ITALY" in scores) == (50, False)


def test_the_computer_expects_no_move_from_an_unplayed_power():
    variant = load_variant("five-players")
    pieces = Field(variant, opening(variant)).pieces

    still = [
        power for power in pieces if not any(one.moves or one.supports for one in pieces[power])
    ]

    assert still == ["GERMANY", "ITALY"]


def own_variant(root, name, text):
    (root / name).mkdir()
    (root / name / "variant.toml").write_text(f'board = "standard"\n{text}')


def test_a_gms_variant_is_not_displaced_by_one_that_is_shipped_later(tmp_path):
    own_variant(tmp_path, "fleet-rome", 'title = "Ours"')

    assert load_variant("fleet-rome", [tmp_path]).definition.title == "Ours"


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ('unplayed = ["Itally"]', "no power ITALLY in this game"),
        ('playing = ["ITALY", "FRANCE"]\nunplayed = ["italy"]', "two powers must be played"),
    ],
)
def test_a_mistake_in_the_unplayed_powers_is_named(tmp_path, text, mistake):
    own_variant(tmp_path, "few", text)

    with pytest.raises(BadVariant, match=mistake):
        load_variant("few", [tmp_path])
