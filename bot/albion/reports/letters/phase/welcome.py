"""What a first mail adds to the position, what a result adds to the orders, and the last mail."""

from collections.abc import Sequence

from albion.reports.prose import counted, listed, wrap
from albion.rules.variant import Variant

ANONYMOUS = "This game is anonymous: only the GM knows who plays what."
ANONYMOUS_FOR_NOW = "This game is anonymous until it ends. The players are then told who was who."
IN_DISORDER = "You are in civil disorder: nobody waits for your orders until you write again."
WHERE_TO_LEARN = (
    "New to this? Reply with the word RULES for the rules and the names on the map, with OPTIONS "
    "for all that your units can do, or with MAP to see your orders drawn."
)

_FOR_PLAYERS = (
    "To order, reply to this mail, writing above the quoted text. You get a receipt, and may "
    "change your orders until the deadline. For press, write a line PRESS TO and a power (or ALL), "
    "then your message, then a line END PRESS. A reply to press is press, and never orders. HELP "
    "tells what else you can send.",
    "Do not forward the judge's mails: the address that you reply to proves your seat.",
)
_FOR_GMS = (
    "Reply to any of the judge's mails to give commands. To enter orders that were phoned in, "
    "write a line ORDERS FOR and the power, then the orders. HELP GM lists your commands.",
)


def greeting(game: str, variant: Variant, role: str, seat: str) -> list[str]:
    definition = variant.definition
    part = {"player": f"You are {seat} in", "gm": "You are the GM of"}
    notes = [f'{part.get(role, "You are following")} the game "{game}" of {definition.title}.']
    if definition.name != "standard":
        credit = f", by {definition.designer.removesuffix('.')}" if definition.designer else ""
        notes.append(f"This is a variant{credit}. Send RULES for its rules and orders.")
    if variant.limits_sight:
        notes.append("It is played in fog: after the start, players are told only what they see.")
    if unplayed := listed(map(variant.board.power_name, definition.unplayed), "or"):
        notes.append(f"Nobody plays {unplayed}, whose units only hold.")
    if definition.reconstruction:
        notes.append("Its original map is lost, and this board is a reconstruction.")
    if (year := variant.house.last_year) is not None:
        notes.append(f"Unless it is won first, the game ends as it stands after {year}.")
    return notes


def limit_on_misses(limit: int) -> list[str]:
    return [f"A player who misses {counted(limit, 'move')} is replaced."] if limit else []


def supreme_command(power: str, commanders: Sequence[tuple[str, str]]) -> list[str]:
    """`commanders` are their seats, each with what may be said of its player."""
    named = [f"{seat} ({player})" if player else seat for seat, player in commanders]
    return [
        f"You are the Supreme Commander of {power}: you plan, build and vote, but only its own "
        f"commander can order a unit. Your commanders are {listed(named) or 'yet to come'}. "
        "PRESS TO MY COMMANDERS writes to them all."
    ]


def instructions(role: str, roster: str) -> tuple[str, ...]:
    if role in ("gm", "player"):
        return (roster, *(_FOR_GMS if role == "gm" else _FOR_PLAYERS))
    return ("To stop these mails, reply with UNSUBSCRIBE.",)


def others_in_disorder(seats: Sequence[str]) -> list[str]:
    return [f"In civil disorder: {listed(seats)}."] if seats else []


def farewell(verdict: str, closing: Sequence[str], revealed: Sequence[str] | None) -> str:
    """`revealed` is every phase's full report, for a game that was played in fog."""
    paragraphs = [wrap(f"The game is over. {verdict}"), *closing]
    if revealed is not None:
        paragraphs += ["The fog lifts. This is all that happened.", *revealed]
    return "\n\n".join(paragraph.rstrip() for paragraph in paragraphs if paragraph) + "\n"
