"""HELP, built from the commands themselves; and a variant's rules."""

from collections.abc import Iterable
from functools import partial

from msgspec import Struct

from albion.formats.variant.load import rules_page, variant_folders
from albion.judge.commands.context import Context
from albion.judge.commands.registry import Command, Role, command, commands
from albion.judge.game import setting_names
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.setting_names import fog_is_set
from albion.judge.game.variant_cache import variant_named
from albion.reading.commands.requests import Get, Help, Rules
from albion.reports.prose import listed, wrap
from albion.rules.start import opening
from albion.rules.view.views import View
from albion.store import games
from albion.store.mail.outbox import Picture

_ORDERS = (
    "Reply to any of the judge's mails with your orders, in your own words or in any usual "
    'notation, such as "A Par - Bur" or "A(Mar) S A(Par)-Bur". Mails add up, and the last legal '
    "order for a unit stands. CANCEL and a unit takes its order back. WAIVE declines a build. "
    "The receipt shows what changed, and what is on file. If it asks about an order, YES files it."
)
_FIRST = (
    "STATUS: your orders, and the deadline.",
    "MAP: the board, with your orders drawn.",
    "OPTIONS: all that your units can do.",
    "PRESS TO Italy: sends the lines below it.",
    "READY: you have no more orders to give.",
    "RULES: how to play, and the map's names.",
)
_TO_JOIN = "Anyone may send LIST to see the games, and JOIN with a game's name to play in one."


class Topic(Struct, frozen=True):
    about: str
    subjects: tuple[str, ...]  # The handlers' files, or their folders.


TOPICS = {
    "ORDERS": Topic(
        "giving and trying them",
        ("player.readiness", "player.options", "player.what_if", "player.odds"),
    ),
    "REPORTS": Topic("results, scores, rules", ("player.enquiries", "player.help")),
    "TALK": Topic(
        "press, votes and draws",
        ("player.press", "player.proposals", "player.votes", "player.statements"),
    ),
    "GAMES": Topic("joining, and practice", ("player.joining", "player.practice", "club")),
    "SEAT": Topic("absence, address, notation", ("player",)),
    "LEAGUE": Topic("leagues and tournaments", ("league",)),
    "GM": Topic("running a game", ("gm",)),
}
_BY_SUBJECT = {each: name for name, topic in TOPICS.items() for each in topic.subjects}
_ALSO_CALLED = {"LEAGUES": "LEAGUE", "TOURNAMENT": "LEAGUE", "DIRECTOR": "LEAGUE"}


def topic_of(one: Command) -> str:
    """That of its file, or else of its folder."""
    subject = one.handler.__module__.removeprefix("albion.judge.commands.")
    if one.allowed is Role.GM:
        return "GM"
    return _BY_SUBJECT.get(subject) or _BY_SUBJECT[subject.split(".")[0]]


def _entries(texts: Iterable[str]) -> str:
    return "\n".join(wrap(text, "  ", "    ") for text in texts)


@command(Help, allowed=Role.ANYONE, asks=True)
def show_help(request: Help, context: Context) -> str:
    """HELP: the commands that a player needs most. HELP and a command or a topic tells of that."""
    topic, every = request.topic.upper(), commands().values()
    topic = _ALSO_CALLED.get(topic, topic)
    if topic in ("SETTINGS", "SETTING"):
        lines = _entries(f"{name}: {text}" for name, text in setting_names.described().items())
        return f"The GM changes these with SET, as in SET move 5d:\n\n{lines}"
    if topic in TOPICS:
        return _topic(topic)
    if topic == "ALL":
        return "\n\n".join(map(_topic, TOPICS))
    if topic and (found := [one.help for one in every if one.help.startswith(topic)]):
        return _entries(found) + "\n"
    topics = (f"HELP {name}: {one.about}" for name, one in TOPICS.items())
    postal = context.game and context.game.notation(context.seat) == "postal"
    example = "A(Par)-Bur" if postal else "A Par - Bur"
    paragraphs = (
        "These six are all that a player needs. Put each on a line of its own:",
        _entries(_FIRST),
        wrap(f'To order, just reply, as in "{example}".' if context.seat else _TO_JOIN),
        "For more, send HELP and a command, or one of these:",
        _entries((*topics, "HELP SETTINGS: what a GM can change", "HELP ALL: every command")),
    )
    return "\n\n".join((*paragraphs, *[_topic("GM")] * context.is_gm))


def _topic(name: str) -> str:
    entries = _entries(one.help for one in commands().values() if topic_of(one) == name)
    title = f"Help on {name}: {TOPICS[name].about}"
    return "\n\n".join((*[wrap(_ORDERS)] * (name == "ORDERS"), title, entries))


@command(Rules, allowed=Role.ANYONE, asks=True)
def rules(request: Rules, context: Context) -> str:
    """RULES: your variant's rules and orders. RULES abstraction: those of another."""
    transaction, name = context.transaction, request.name.lower()
    known = variant_folders(transaction.installation.variants)
    if name not in known and name and (game_id := games.named(transaction.connection, name)):
        name = transaction.glance(game_id).variant.name
    name = name or (context.game.variant.name if context.game else "standard")
    if name not in known:
        raise Declined(
            f'There are no rules for "{name}". The variants are {listed(sorted(known))}.'
        )
    page = (
        rules_page(name, transaction.installation.variants)
        or f"{name} has no page of rules. Ask the GM.\n"
    )
    game = context.game if not request.name else None
    if game and fog_is_set(game.settings):
        page += "\n\nThis game is played in fog. Send RULES diplomyopia for what you are told.\n"
    return _with_the_board(context, game, name, page)


def _with_the_board(context: Context, game: Game | None, name: str, markdown: str) -> str:
    """The map shows the variant's own start, so it tells nothing of any game."""
    from albion.reports.html.rules_page import rules_mail, with_page  # Slow to import.

    transaction, receipt = context.transaction, context.receipt
    variant = game.variant if game else variant_named(transaction.installation, name)
    notation = context.game.notation(context.seat) if context.game else "modern"
    page = rules_mail(variant, markdown, notation)
    if not receipt.picture:
        digest = games.keep_variant(transaction.connection, variant.definition)
        start = View(opening(variant))
        receipt.picture = Picture(digest, start, postal=notation == "postal")
        receipt.as_html = partial(with_page, page=page)
    return page.text


@command(Get, allowed=Role.ANYONE, asks=True)
def get(request: Get, context: Context) -> str:
    """GET rules.abstraction: as RULES. GET and any other name is HELP."""
    kind, _, name = request.name.lower().partition(".")
    known = variant_folders(context.transaction.installation.variants)
    if kind == "rules" or name in known or kind in known:
        return rules(Rules(name or (kind if kind in known else "")), context)
    return show_help(Help("GM" if kind.startswith("master") else ""), context)
