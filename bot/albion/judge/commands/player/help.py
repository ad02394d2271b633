"""HELP, built from the commands themselves; and a variant's rules."""

from collections.abc import Iterable

from albion.formats.variant.load import rules_page, variant_folders
from albion.judge.commands.context import Context
from albion.judge.commands.registry import Command, Role, command, commands
from albion.judge.game import setting_names
from albion.judge.game.errors import Declined
from albion.judge.game.setting_names import fog_is_set
from albion.reading.commands.league_requests import Directing, ToLeague
from albion.reading.commands.requests import Get, Help, OrdersFor, Rules
from albion.reports.prose import listed, wrap
from albion.store import games

_ORDERS = (
    "Reply to any of the judge's mails with your orders, in your own words or in any usual "
    'notation, such as "A Par - Bur" or "A(Mar) S A(Par)-Bur". Mails add up, and the last legal '
    "order for a unit stands. CANCEL and a unit takes its order back. WAIVE declines a build. "
    "The receipt shows what changed, and what is on file. If it asks about an order, YES files it."
)
_TITLES = {
    Role.ANYONE: "Anyone may send:",
    Role.SEAT: "In a game:",
    Role.PLAYER: "Players:",
    Role.GM: "The GM:",
}


def by_role() -> dict[Role, list[Command]]:
    found: dict[Role, list[Command]] = {role: [] for role in Role}
    for request, one in commands().items():
        if issubclass(request, Directing):
            continue  # HELP LEAGUE has these.
        # A player may use it as a heading, but it is the GM who needs telling of it.
        found[Role.GM if request is OrdersFor else one.allowed].append(one)
    return found


def _entries(texts: Iterable[str]) -> str:
    return "\n".join("  " + wrap(text, "    ")[4:] for text in texts)


@command(Help, allowed=Role.ANYONE, asks=True)
def show_help(request: Help, context: Context) -> str:
    """HELP: this list. HELP and a command tells of that one; HELP GM, of the GM's."""
    topic = request.topic.upper()
    if topic in ("SETTINGS", "SETTING"):
        lines = _entries(f"{name}: {text}" for name, text in setting_names.described().items())
        return f"The GM changes these with SET, as in SET move 5d:\n\n{lines}"
    if topic in ("LEAGUE", "LEAGUES", "TOURNAMENT", "DIRECTOR"):
        return _entries(c.help for kind, c in commands().items() if issubclass(kind, ToLeague))
    if topic and (found := [c.help for c in commands().values() if c.help.startswith(topic)]):
        return _entries(found) + "\n"
    roles = [role for role in Role if role is not Role.GM or context.is_gm or topic == "GM"]
    paragraphs = [wrap(_ORDERS), "Commands go on lines of their own."]
    for role in roles:
        paragraphs += [_TITLES[role], _entries(one.help for one in by_role()[role])]
    return "\n\n".join(paragraphs)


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
        page += "\nThis game is played in fog. Send RULES diplomyopia for what you are told.\n"
    return page


@command(Get, allowed=Role.ANYONE, asks=True)
def get(request: Get, context: Context) -> str:
    """GET rules.abstraction: as RULES. GET and any other name is HELP."""
    kind, _, name = request.name.lower().partition(".")
    known = variant_folders(context.transaction.installation.variants)
    if kind == "rules" or name in known or kind in known:
        return rules(Rules(name or (kind if kind in known else "")), context)
    return show_help(Help("GM" if kind.startswith("master") else ""), context)
