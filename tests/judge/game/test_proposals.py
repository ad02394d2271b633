"""Proposals of a draw, a concession or a pause."""

import pytest

from tests.judge.positions import position

THREE = position(france="A PAR", germany="A MUN", italy="A ROM")
WINTER = position("W1901A", {"france": "PAR BRE"}, france="A PAR", germany="A MUN", italy="A ROM")


def test_a_proposal_is_announced_without_its_proposer_and_votes_stay_secret(club):
    game = club.new_game(position=THREE)

    game.france.send("Propose a draw")

    (notice,) = game.italy.unread()
    assert "A player proposes a draw of all survivors" in notice
    assert 'send "VOTE DRAW" on a line of its own' in notice
    assert [mail.to for mail in club.deliver(game.germany.reply("VOTE YES"))] == [
        game.germany.address
    ]
    seen = game.gm.send("STATUS\nLOG")
    assert "Proposed, until the next move is played" in seen
    assert "You vote" not in seen
    game.italy.send("VOTE DRAW")
    assert "France, Germany and Italy share it" in game.gm.last


def test_a_proposal_and_its_votes_outlast_the_builds(club):
    game = club.new_game(position=WINTER)
    game.gm.send("PROPOSE CONCESSION TO France")
    game.germany.send("VOTE YES")

    game.play(france="Build F Bre")

    assert "To vote for it, send VOTE CONCEDE TO France" in game.italy.last
    game.italy.send("VOTE YES")
    assert "France has won, by concession" in game.gm.last


def test_a_vote_with_no_proposal_lasts_as_long_as_its_receipt_says(club):
    game = club.new_game(position=WINTER)
    receipt = game.germany.send("VOTE DRAW")
    assert "until the next move is played. To ask the others for theirs, send PROPOSE" in receipt

    game.play(france="Build F Bre")
    assert "You vote" in game.germany.send("STATUS")
    game.play(france="A Par H")
    assert "You vote" not in game.germany.send("STATUS")


def test_a_proposal_lapses_with_the_move_and_a_late_yes_is_for_no_other(club):
    game = club.new_game(position=THREE)
    game.germany.send("PROPOSE DRAW")
    first = game.italy.last

    game.play(france="A Par H")

    assert "did not pass, and has lapsed" in game.italy.last
    assert "Nothing is proposed" in game.italy.send("VOTE YES")
    game.germany.send("PROPOSE CONCESSION TO France")
    assert "Say what you vote for" in game.italy.send("VOTE YES", to=first)
    assert game.state == "playing"


def test_a_draw_passes_when_the_last_to_hold_out_is_eliminated(club):
    centres = {"france": "PAR ROM", "italy": ""}
    start = position("W1901A", centres, france="A PAR, A ROM", germany="A MUN", italy="F ION")
    game = club.new_game(position=start)
    game.france.send("PROPOSE DRAW")
    game.germany.send("VOTE DRAW")

    game.pass_deadline()

    assert "France and Germany share it" in game.gm.last


def test_a_player_cannot_signal_with_a_run_of_proposals(club):
    game = club.new_game(position=THREE, draws="nodias", gunboat="on")
    game.france.send("PROPOSE DRAW France, Italy")

    assert "proposed a draw already" in game.france.send("PROPOSE DRAW France, Germany")
    assert "It is proposed already" in game.italy.send("PROPOSE DRAW Italy and France")
    assert len(game.germany.unread()) == 1


@pytest.mark.parametrize("line", ["PROPOSE DRAW", "VOTE YES", "VOTE PAUSE"])
def test_urging_an_ally_is_not_acted_on(club, line):
    game = club.new_game(position=THREE)
    game.france.send("PRESS TO Italy\nWhat now?\nEND PRESS")

    assert "held" in game.italy.send(line, to=game.italy.last)
    assert game.germany.unread() == []


def test_plain_words_get_the_line_to_send_and_are_no_vote(club):
    game = club.new_game(variant="france-austria")
    assert '"PROPOSE DRAW"' in game.france.send("I propose a draw with Austria.")
    assert '"PROPOSE PAUSE"' in game.france.send("Could we pause over Christmas?")
    assert game.austria.unread() == []
    game.france.send("Propose a draw between France and Austria")
    (notice,) = game.austria.unread()

    for words in ("Yes", "I vote yes"):
        assert '"VOTE DRAW"' in game.austria.send(words)
    start = next(n for n, line in enumerate(notice.lines) if "To vote" in line)
    game.austria.send("\n".join(["Not a chance", "", *notice.lines[start : start + 3]]))
    assert game.state == "playing"

    game.austria.send("Vote draw of all survivors")
    assert game.state == "finished"


def test_the_players_pause_and_resume_by_vote_and_keep_their_time(club):
    game = club.new_game(position=THREE)
    left = game.deadline - club.now
    game.france.send("PROPOSE PAUSE")
    game.germany.send("VOTE YES")
    assert game.state == "playing"
    game.italy.send("VOTE PAUSE")

    assert (game.state, "voted to stop the clock" in game.gm.last) == ("paused", True)
    assert club.wait(days=10) == []
    for person in (game.france, game.germany, game.italy):
        assert game.state == "paused"
        person.send("VOTE RESUME")
    assert game.state == "playing"
    assert abs(game.deadline - club.now - left).total_seconds() < 120


def test_the_players_cannot_end_the_gms_pause(game):
    game.gm.send("PAUSE")

    assert "only the GM can end it" in game.france.send("VOTE RESUME")


@pytest.mark.parametrize("line", ["RESUME", "SET DEADLINE 20 Jan 18:00"])
def test_the_gm_who_restarts_the_clock_settles_a_proposal_to_resume(club, line):
    game = club.new_game(variant="france-austria")
    game.france.send("VOTE PAUSE")
    game.austria.send("VOTE PAUSE\nPROPOSE RESUME")

    game.gm.send(line)

    assert "You vote" not in game.austria.send("STATUS")
    assert not any("did not pass" in mail for mail in game.play(france="A Par H"))


def test_a_pause_is_still_the_players_own_after_a_rollback(club):
    game = club.new_game(variant="france-austria")
    game.play(france="A Par H")
    game.france.send("VOTE PAUSE")
    game.austria.send("VOTE PAUSE")

    game.gm.confirm("ROLLBACK")

    assert game.state == "paused"
    game.france.send("VOTE RESUME")
    game.austria.send("VOTE RESUME")
    assert game.state == "playing"
