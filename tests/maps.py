"""Maps that are drawn only when a test looks at them, since drawing takes most of a mail's time."""

import secrets
from functools import cache, partial

from albion.judge.outbound.courier import draw_map

promised = {}


def promise(variant, picture, folder):
    """Takes the place of the courier's `draw`. The mail carries a ticket for the map."""
    ticket = b"A map, not yet drawn: " + secrets.token_hex(8).encode()
    promised[ticket] = cache(partial(draw_map, variant, picture, folder))
    return ticket


def redeem(data):
    """The real map, if this is a ticket for one."""
    return promised[data]() if data in promised else data


def forget():
    promised.clear()


def no_close_up(png, provinces, words):
    """Nothing can be cut from a map that has only been promised."""
