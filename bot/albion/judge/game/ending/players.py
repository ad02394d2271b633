"""Who played each seat, as far as one reader may know."""

from albion.judge.game.game import Game
from albion.judge.game.send_results import roster
from albion.judge.people import stints
from albion.reports.letters import endgame
from albion.reports.prose import wrap
from albion.rules.view.questions import may_see_commanders
from albion.store.records import Seat

_NAMES = {stints.COMPUTER: "the computer", stints.ERASED: "a player who has left the judge"}


def who_played(game: Game, reader: Seat | None) -> str:
    role = reader.role if reader else ""
    if role != "gm" and (game.hides_players or role != "player"):
        return wrap(roster(game, reader))
    with_commanders = not game.running or may_see_commanders(game.variant, game.viewer(reader))
    gms = ", ".join(gm.address for gm in game.gms if gm.holder)
    seats = {"GM": [gms]} if gms else {}
    played = game.variant.played
    for one in sorted(stints.up_to_date(game), key=lambda one: (played.index(one.power), one.unit)):
        if with_commanders or not one.unit:
            title = game.title(Seat("player", None, one.power, one.unit))
            who = "an anonymous player" if one.masked and role != "gm" else one.who
            held = endgame.stint(_NAMES.get(one.who, who), one.began, one.ended)
            seats.setdefault(title, []).append(held)
    return endgame.who_played(list(seats.items()))
