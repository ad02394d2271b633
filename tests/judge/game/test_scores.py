import json

import pytest

from albion.formats.saved_game.game import parse_saved_games
from albion.formats.variant.load import load_variant
from albion.judge.game.ending.scores import scores_of
from albion.judge.game.errors import Declined
from albion.replay import replay

# France is about to take Italy's last centre, and Austria is out already.
LATE = {
    "name": "F1905M",
    "state": {
        "units": {"FRANCE": ["A TUS", "A PAR"], "ITALY": ["F ION"], "TURKEY": ["A CON"]},
        "centers": {"FRANCE": ["PAR", "BRE"], "ITALY": ["ROM"], "TURKEY": ["CON"]},
    },
}


def scores(game, system):
    return game.look(lambda game: scores_of(game, system))


def test_a_running_game_is_scored_as_if_it_were_drawn_now(club):
    game = club.new_game()

    answer = game.france.send("SCORE Sum of Squares")

    assert "Russia 4 22.86 Austria 3 12.86" in answer
    assert "As if the game were drawn in Spring 1901." in answer
    assert "carnage: Russia 7004, Austria 3503," in club.person("stranger").write("score demo")


def test_an_unknown_system_is_answered_with_the_known(club):
    (problem,) = club.new_game().france.send("SCORE elo").problems

    assert 'no scoring system called "elo". The systems are draw-size,' in problem


def test_a_sentence_about_the_score_is_no_command(game):
    reply = game.france.send("A Par - Bur\nScore one for France")

    assert (reply.problems, "Scores" in reply) == ([], False)


def test_the_fog_hides_the_scores_from_players_until_the_end(club):
    game = club.new_game(fog="on")

    assert "fog hides" in game.france.send("SCORE carnage").problems[0]
    assert "fog hides" in club.person("stranger").write("SCORE demo carnage")
    assert "7004" in game.gm.send("SCORE carnage")
    game.gm.confirm("DECLARE WINNER Italy")
    assert "Italy 3 28034" in game.france.send("SCORE carnage")


def test_the_dead_rank_by_the_year_in_which_they_lost_their_last_centre(club):
    game = club.new_game(position=LATE)
    game.play(france="A Tus - Rom")
    game.pass_deadline()
    game.gm.confirm("CORRECT OWNER OF Ven TO Turkey")
    game.play(france="A Par H")
    game.play(turkey="A Con H")
    game.gm.confirm("CORRECT OWNER OF Ven TO nobody\nCORRECT OWNER OF Con TO France")

    assert game.phase[1:5] == "1906"
    assert scores(game, "manorcon")["ITALY"] == pytest.approx(0.4)
    assert scores(game, "manorcon")["TURKEY"] == pytest.approx(0.5)


def test_the_last_year_ends_the_game_as_it_stands_once_centres_are_counted(club):
    game = club.new_game(position=LATE, last_year=1905)
    assert "ends as it stands after 1905" in game.france.last

    game.play(france="A Tus - Rom")

    assert game.state == "finished"
    assert "drawn: France and Turkey share it, now that its last year" in game.italy.last
    assert scores(game, "sum-of-squares")["FRANCE"] == 90
    assert scores(game, "draw-size")["TURKEY"] == 50
    (saved,) = parse_saved_games(json.dumps(game.saved()).encode())
    assert replay(saved, load_variant("standard")).last.ending.how == "last year"


def test_a_later_year_and_a_rollback_let_the_game_go_on(club):
    game = club.new_game(position=LATE, last_year=1905)
    game.play(france="A Tus - Rom")

    game.gm.confirm("SET LAST YEAR 1906")
    game.gm.confirm("ROLLBACK")
    game.pass_deadline()

    assert (game.state, game.phase) == ("playing", "W1905A")


def test_a_last_year_whose_count_has_passed_is_refused(club):
    game = club.new_game(position=LATE)
    game.play(france="A Tus - Rom")

    (problem,) = game.gm.send("SET last_year 1905").problems

    assert "the game is at Winter 1905 builds. The earliest is 1906." in problem
    with pytest.raises(Declined, match="earliest is 1905"):
        club.new_game("taken", position=LATE, last_year=1904)
    with pytest.raises(Declined, match="earliest is 1914"):
        club.new_game("months", "abstraction", last_year=1908)


def test_a_year_with_several_counts_ends_at_the_last(club):
    state = {"units": {"FRANCE": ["A PAR"], "ITALY": ["A ROM"]}}
    state["centers"] = {"FRANCE": ["PAR"], "ITALY": ["ROM"]}
    position = {"name": "AUG1914M", "state": state}
    game = club.new_game("months", "abstraction", position, last_year=1914)

    for month in ("AUG", "OCT", "NOV"):
        assert (game.state, game.phase) == ("playing", f"{month}1914M")
        game.play(france="A Par H")

    assert game.state == "finished"


def test_a_power_that_was_dead_at_a_takeover_ranks_below_one_that_dies_that_year(club):
    game = club.new_game(position=LATE)

    game.play(france="A Tus - Rom")

    carnage = scores(game, "carnage")
    assert (carnage["ITALY"], carnage["AUSTRIA"]) == (5000, 2500)
