"""Games in which every kind of order can be given, and the pad's data as a test reads it."""

import json
import re
from urllib.parse import urlsplit

URL = "https://albion.example.org/games"
ARCHIVE = {"archive_folder": "site", "archive_url": URL + "/"}
LINK = re.compile(re.escape(URL) + r"\S+")


def phase(name, units, centers=None, **more):
    return {"name": name, "state": {"units": units, "centers": centers or {}, **more}}


MOVES = phase(
    "S1902M",
    {
        "FRANCE": ["A BRE", "F ENG", "F MAO", "A PAR", "A MAR", "A GAS", "A PIC"],
        "GERMANY": ["A RUH"],
    },
    {"FRANCE": ["BRE", "PAR", "MAR"], "GERMANY": ["MUN"]},
)
RETREATS = phase(
    "F1902R",
    {"FRANCE": ["*F MAO", "*A BUR", "A PAR"], "GERMANY": ["F MAO", "A BUR"]},
    {"FRANCE": ["PAR"], "GERMANY": ["MUN"]},
    retreats={"FRANCE": {"F MAO": ["SPA/NC", "SPA/SC", "POR"], "A BUR": ["GAS"]}},
)
BUILDS = phase(
    "W1902A",
    {"RUSSIA": ["A UKR"], "TURKEY": ["A CON", "F BLA", "A SMY"]},
    {"RUSSIA": ["STP", "MOS", "WAR", "SEV"], "TURKEY": ["CON"]},
)


def link_in(mail):
    found = LINK.search(mail.text)
    return found and found[0]


def file_of(club, link):
    return club.config.home / "site" / urlsplit(link).path.removeprefix("/games/")


def data_of(page):
    return json.loads(re.search(r'id="pad-data">(.*?)</script>', page, re.DOTALL)[1])


def lines_under(choices):
    for choice in choices:
        yield from [choice["order"]] if "order" in choice else lines_under(choice["next"])
