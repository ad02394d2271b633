from albion.judge.commands.shell import as_gm
from albion.service.wiring import send_queued

POWERS = ("AUSTRIA", "ENGLAND", "FRANCE", "GERMANY", "ITALY", "RUSSIA", "TURKEY")
ITALY = {"ITALY": "computer"}
FRENCH_MOVES = "A Par-Bur; A Mar-Spa; F Bre-MAO"


def all_but(*people):
    return {power: "computer" for power in POWERS if power not in people}


def shell(game, *lines):
    """The GM's commands, with no thinking before or after them."""
    club = game.club
    reply, went_well = as_gm(club.installation, game.name, lines)
    assert went_well, reply
    send_queued(club.config, club.installation)
    club.collect()
    return " ".join(reply.split())


def played(game, phase, power):
    (record,) = (one for one in game.saved()["phases"] if one["name"] == phase)
    return sorted(record["orders"].get(power, []))
