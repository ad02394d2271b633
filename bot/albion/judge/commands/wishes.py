"""A wish in plain words is never acted on, but gets the line to send."""

from collections.abc import Iterator, Sequence

from albion.judge.commands.context import Context
from albion.judge.commands.league.lines import league_known_to
from albion.judge.commands.registry import command_for, permitted
from albion.judge.game.ending import proposals
from albion.judge.game.transaction import Transaction
from albion.reading.commands import requests as r
from albion.reading.commands.answers import wishes_in
from albion.reading.commands.endgame import ProposeDraw, ProposePause
from albion.reading.commands.layout import sentences
from albion.reading.commands.parse import read_command
from albion.reading.commands.vocabulary import vocabulary, words_of
from albion.reading.syntax.names import find_power
from albion.reports.letters import endgame
from albion.reports.letters.replies import receipt as wording
from albion.store import games

MOST_LINES = 40
_MOST_WORDS = 60
_NOT_WORTH_A_TIP = r.SignOff | r.EndText | r.Password | r.SignOn
ENTERING = ("JOIN", "OBSERVE")


def tips_for(context: Context, lines: Sequence[str]) -> Iterator[str]:
    yield from _votes_for_a_yes(context, lines)
    wishes = wishes_in(lines[:MOST_LINES])
    enters = any(wish.send in ENTERING for wish, _ in wishes)
    if not (context.seat or enters) and (forming := game_asked_about(context.transaction, lines)):
        yield wording.line_to_send("play in a game", f"JOIN {forming}")
    for wish, sentence in wishes:
        if wish.send in ENTERING:
            name = game_named_in(context.transaction, sentence, context.sender.addresses)
            if name and not (context.game and context.game.name == name):
                yield wording.line_to_send(wish.to, f"{wish.send} {name}")
            elif not context.seat:
                yield wording.line_to_send(wish.to, f"{wish.send} (its name)") + wording.SEE_LIST
        elif (
            (request := read_command(wish.send))
            and type(request) not in map(type, context.receipt.asked)  # It has been answered.
            and _is_of_use(context, request)
            and (
                isinstance(request, r.VoteConcede | r.VoteDraw | ProposeDraw)
                or not _is_about_a_power(context, sentence)
            )
        ):
            yield wording.line_to_send(wish.to, wish.send)


def _votes_for_a_yes(context: Context, lines: Sequence[str]) -> Iterator[str]:
    """A bare yes may be about an order, or anything else, so is never a vote."""
    game, seat, known = context.game, context.seat, vocabulary()
    if not (game and game.running and game.progress.proposals and seat and seat.power):
        return
    said = (words_of(line) for line in lines[:MOST_LINES])
    answers = (words if "vote" in words else words[:1] for words in said)  # As in "I vote yes".
    if any((known.yes | known.assent).intersection(words) for words in answers):
        for proposal in proposals.open_now(game):
            words = proposals.worded(game, proposal)
            wish = f"vote for {endgame.matter(*words)}"
            yield wording.line_to_send(wish, endgame.vote_line(*words))


def tips_on_wrapped(context: Context, lines: Sequence[str]) -> Iterator[str]:
    """For lines that spell a command, and stand in the middle of a sentence."""
    for line in lines if context.seat else ():  # A stranger's words are not sent back.
        request = read_command(line)
        if isinstance(request, r.Press):
            yield wording.PRESS_IN_A_SENTENCE
        elif request and not isinstance(request, _NOT_WORTH_A_TIP) and _is_of_use(context, request):
            yield wording.command_in_a_sentence(line)


def _is_about_a_power(context: Context, sentence: str) -> bool:
    names = [word for word in sentence.split()[:_MOST_WORDS] if word[0].isupper() and len(word) > 4]
    game = context.game
    return game is not None and any(find_power(game.variant, name) for name in names)


def _is_of_use(context: Context, request: r.Request) -> bool:
    watches = context.seat and context.seat.role not in ("player", "gm")
    if isinstance(request, r.Unsubscribe) and not watches:
        return False
    if isinstance(request, ProposePause) and (context.is_gm or watches):  # A GM sends PAUSE.
        return False
    return permitted(context, command_for(request))


def game_asked_about(transaction: Transaction, lines: Sequence[str]) -> str:
    """A game that wants players, if the first question names one: "Is there room in thursday?"."""
    asked = next((one for _, one in sentences(lines[:MOST_LINES]) if one.endswith("?")), "")
    name = game_named_in(transaction, asked, frozenset())
    game_id = games.named(transaction.connection, name) if name else None
    return name if game_id and transaction.glance(game_id).state == "forming" else ""


def game_named_in(transaction: Transaction, sentence: str, addresses: frozenset[str]) -> str:
    for word in sentence.split()[:_MOST_WORDS]:
        game_id = games.named(transaction.connection, word.strip(".,:;!?()[]'\"*"))
        if game_id and (game := transaction.glance(game_id)).is_known_to(addresses):
            return game.name
        if league := league_known_to(transaction, word.strip(".,:;!?()[]'\"*"), addresses):
            return league.name
    return ""
