"""Short games, and what the operator is told of their people."""

import json
from datetime import timedelta

from albion.judge.clock.downtime import allow_for_kept_mail
from albion.judge.commands.shell import as_gm
from tests.commands import albion
from tests.judge.positions import position
from tests.store.specimen import Only

UNITS = {"france": "A PAR", "germany": "A BER", "italy": "A ROM", "russia": "A MOS"}
CENTRES = {"france": "PAR BRE MAR", "germany": "BER KIE", "italy": "ROM NAP", "russia": "MOS"}


def small_game(club, name="demo", people=("ann", "bob", "cat"), **settings):
    """They play France, Germany, Italy and Russia, who have 3, 2, 2 and 1 centres."""
    powers = list(UNITS)[: len(people)]
    start = position(centres={p: CENTRES[p] for p in powers}, **{p: UNITS[p] for p in powers})
    players = Only(zip(map(str.upper, powers), people, strict=True))
    return club.new_game(name, position=start, players=players, **settings)


def gm(game, *lines):
    reply, went_well = as_gm(game.club.installation, game.name, lines)
    assert went_well, reply
    game.club.wait(seconds=1)
    return reply


def to(game, who, text, **options):
    """A reply to this game's latest mail."""
    person = game.club.person(who)
    ours = next(mail for mail in reversed(person.mails) if f"[{game.name}]" in mail.subject)
    return person.send(text, to=ours, **options)


def confirmed(game, who, text):
    question = to(game, who, text)
    assert "CONFIRM" in question
    return game.club.person(who).send("CONFIRM", to=question)


def move(game, *ready):
    for who in ready:
        assert not to(game, who, "READY").problems
    return game.pass_deadline()


def restart_the_listener(club, **after):
    club.now += timedelta(**after)
    allow_for_kept_mail(club.installation, timedelta(0))
    club.wait(seconds=1)


def finished(club, name, people, ending="DECLARE DRAW", **settings):
    game = small_game(club, name, people, **settings)
    gm(game, "PROCESS", ending)
    return game


def everybody(club):
    """By the first of each person's addresses, without its domain."""
    people = json.loads(albion(club, "people", "--json").stdout)["people"]
    return {one["addresses"][0].partition("@")[0]: one for one in people}


def marks(club, who):
    """On time, late, missed, abandoned."""
    one = everybody(club)[who]
    return one["on_time"], one["late"], one["missed"], one["abandoned"]


def ratings(club, ladder="games of three or more"):
    rated = {who: one["ratings"].get(ladder) for who, one in everybody(club).items()}
    return {who: one["rating"] for who, one in rated.items() if one}
