"""Retreats, builds and removals."""

import pytest

from tests.reading.reader import read, sorts, stored
from tests.rules.table import play, position

RETREATING = play(austria="A Tri; A Vie", italy="A Ven - Tri; F Adr S A Ven - Tri").after
BUILDING = position(phase="W1901A", centres={"france": "Par Bre Mar Spa"}, france="A Spa")
REMOVING = position(phase="W1901A", centres={"france": "Par Bre"}, france="A Par; F Eng; A Gas")


@pytest.mark.parametrize(
    "text",
    [
        "A Tri R Alb",
        "A Tri - Alb",
        "A(Tri) ret. Alb",
        "Retreat Trieste to Albania",
        "Trieste retreats to Albania.",
        "Retreat: A Tri-Alb",
        "Retreats:\nA Tri-Alb",
        "Retreat to Albania",
        "Austria: Army  Trieste -> Albania.",
        "A Tri R Ven Alb Ser",
    ],
)
def test_a_retreat_is_read(text):
    assert stored(text, "austria", RETREATING) == ["A TRI R ALB"]


@pytest.mark.parametrize(
    "text",
    ["A Tri D", "Disband Trieste", "A Tri retreats off the board", "A Tri - OTB", "Tri disbands"],
)
def test_a_dislodged_unit_may_disband(text):
    assert stored(text, "austria", RETREATING) == ["A TRI D"]


def test_a_choice_of_retreats_is_asked_about():
    assert sorts("A Tri R Alb or Ser", "austria", RETREATING) == ["Ambiguous"]


def test_only_a_dislodged_unit_is_ordered_in_retreats():
    assert sorts("A Vie - Gal\nA Vie D", "austria", RETREATING) == ["Illegal", "Illegal"]


@pytest.mark.parametrize(
    "text",
    [
        "A Par B; F Bre B",
        "Build A Par, F Bre",
        "Builds: A(Par), F(Bre).",
        "Builds:\nA Par\nF Bre",
        "A Par\nF Bre",
        "+A Par +F Bre",
        "b a par\nb f bre",
        "I'd like to build an army in Paris and a fleet in Brest, please.",
        "France: Builds an army in Paris.\nFrance: Builds a fleet in Brest.",
        "Build Paris\nBuild Brest fleet",
        "Fall 1901 builds: A Par, F Bre",
        "F1901B\nBiuld A Par\nBuild F Bre",
    ],
)
def test_builds_are_read(text):
    assert stored(text, at=BUILDING) == ["A PAR B", "F BRE B"]


def test_a_plural_type_holds_for_the_whole_list():
    assert stored("Build fleets in Brest and Marseilles", at=BUILDING) == ["F BRE B", "F MAR B"]


def test_the_type_of_a_build_is_never_mended_or_guessed():
    assert sorts("Build F Par\nBuild Bre", at=BUILDING) == ["Illegal", "Ambiguous"]


def test_a_fleet_built_on_two_coasts_is_asked_about():
    (reading,) = read("Build F StP", "russia", position(phase="W1901A"))

    assert [str(option) for option in reading.options] == ["F STP/NC B", "F STP/SC B"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("WAIVE", 1),
        ("France: Build waived.", 1),
        ("waive 2", 2),
        ("Waive all builds", 3),
        ("No builds", 3),
        ("I have no builds", 0),
        ("Build A Par, waive the rest", 2),
        ("Build A Par\n\nW", 0),
    ],
)
def test_builds_are_waived(text, count):
    assert stored(text, at=BUILDING).count("WAIVE") == count


@pytest.mark.parametrize(
    "text",
    [
        "F Eng D",
        "Remove F Eng",
        "r eng",
        "F Eng",
        "France: Removes the fleet in the English Channel.",
    ],
)
def test_a_removal_is_read(text):
    assert stored(text, at=REMOVING) == ["F ENG D"]


@pytest.mark.parametrize(
    "text",
    [
        "A Par\nF Eng\nA Gas",
        "Keep A Par",
        "Keep:\nA Par",
        "A Par stays",
        "Paris",
        "I have an army in Paris",
        "A Par (keep)",
        "Don't remove A Par",
    ],
)
def test_a_unit_that_is_only_mentioned_is_not_removed(text):
    assert stored(text, at=REMOVING) == []


@pytest.mark.parametrize(
    "text",
    [
        "Build A Mar instead of A Par",
        "Build A Mar, not A Par",
        "Build A Mar (not Paris)",
        "Build an army in Marseilles rather than in Paris, please.",
        "Build in Marseilles instead of Paris",
        "A Mar instead of A Par",
        "Instead of A Par, build A Mar",
        "Instead of building in Paris, I'll build an army in Marseilles.",
        "Replace A Par with A Mar",
        "Please replace my Paris build with an army in Marseilles",
        "change the Paris build to Marseilles",
        "Could you change my build from Paris to Marseilles?",
        "Swap A Par for A Mar",
        "Don't build in Paris, build an army in Marseilles instead",
        "Build A Mar and do not build A Par",
        "Italy has turned nasty. I'd like to build A Mar instead of A Par.",
    ],
)
def test_one_build_takes_the_place_of_another(text):
    readings = read(text, at=BUILDING)

    found = [(str(one.entry), one.loose) for one in readings if hasattr(one, "entry")]
    assert found == [("CANCEL BUILDS PAR", False), ("A MAR B", False)]


@pytest.mark.parametrize(
    "text",
    [
        "Remove F Eng, not A Gas",
        "Disband the Channel instead of Gascony",
        "Change my removal from Gascony to the English Channel",
        "Replace A Gas with F Eng",
        "Keep A Gas and disband F Eng instead",
        "Remove the fleet in the Channel, but keep Gascony",
        "Don't disband Gascony, disband the Channel",
    ],
)
def test_one_removal_takes_the_place_of_another(text):
    assert stored(text, at=REMOVING) == ["CANCEL REMOVALS GAS", "F ENG D"]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Build F Bre instead of A Bre", ["CANCEL BUILDS BRE", "F BRE B"]),
        ("Change the Brest build to a fleet", ["CANCEL BUILDS BRE", "F BRE B"]),
        ("Build a fleet in Brest instead of an army", ["F BRE B"]),
        ("Waive instead of A Par", ["CANCEL BUILDS PAR", "WAIVE"]),
        ("Replace A Mar with F Par", []),
        ("Don't build A Par and don't build A Mar", []),
        (
            "Replace A Par with A Mar and A Bre with F Bre",
            ["CANCEL BUILDS PAR", "A MAR B", "CANCEL BUILDS BRE", "F BRE B"],
        ),
        ("Change the Brest build to Marseilles", []),
        ("Should I build A Mar instead of A Par?", []),
    ],
)
def test_the_old_build_goes_only_if_the_new_one_will_do(text, entries):
    assert stored(text, at=BUILDING) == entries


@pytest.mark.parametrize(
    "text",
    [
        "Keep Paris and Gascony, disband the Channel and Spain",
        "Disband F Eng and A Spa, keep A Par and A Gas",
        "Remove F Eng and A Spa instead of A Par and A Gas",
    ],
)
def test_two_removals_take_the_place_of_two_others(text):
    units = "A Par; F Eng; A Gas; A Spa"
    at = position(phase="W1901A", centres={"france": "Par Bre"}, france=units)

    taken_back = ["CANCEL REMOVALS PAR", "CANCEL REMOVALS GAS"]
    assert stored(text, at=at) == [*taken_back, "F ENG D", "A SPA D"]


def test_a_build_sent_ahead_may_be_changed_too():
    assert stored("Build F Bre instead of A Par") == ["CANCEL BUILDS PAR", "F BRE B"]
