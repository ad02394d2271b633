"""Telling commands from sentences that begin like them, and our mail from other people's."""

from collections.abc import Sequence

from msgspec.structs import replace

from albion.judge.commands.context import Context
from albion.judge.commands.orders import has_orders
from albion.judge.commands.player.practice import is_allowed
from albion.judge.commands.registry import command_for, permitted
from albion.judge.commands.wishes import ENTERING, MOST_LINES, game_asked_about, game_named_in
from albion.judge.game.game import Game
from albion.judge.game.keys import without_marks
from albion.judge.game.seats.seating import is_the_seat, named_by
from albion.judge.game.transaction import Transaction
from albion.judge.inbound.threads import is_a_reply
from albion.post.message.headers import MailHeaders
from albion.reading.commands import requests as r
from albion.reading.commands.answers import wishes_in
from albion.reading.commands.club import JoinNext
from albion.reading.commands.divide import Section, text_of
from albion.reading.commands.endgame import Statement
from albion.reading.commands.league_requests import LeagueCreate, ToLeague
from albion.reading.commands.lookalikes import GameWords, is_talk
from albion.reading.commands.parse import is_shouted, read_command
from albion.store import games
from albion.store.club import leagues

_NAMES_A_GAME = (r.InGame, r.Join, r.Standby, r.Observe, r.Subscribe)
_MAY_NAME_A_GAME = (r.ListGames, r.Summary, r.Unsubscribe)
_OF_THE_CLUB = (r.MyGames, r.MyRecord, r.Ratings, r.LeaveNext)
_FIT_FOR_A_SUBJECT = (r.Help, r.Status, r.Rules, r.ShowMap, *_NAMES_A_GAME[1:], *_MAY_NAME_A_GAME)


def with_the_subject(subject: str, sections: list[Section], board: GameWords) -> list[Section]:
    """In a mail with no command, the subject may ask something, head press, or be all its text."""
    bare = without_marks(subject)
    if not all(isinstance(section.request, r.Text) for section in sections):
        return sections
    request = read_command(bare)
    if isinstance(request, (JoinNext, *_OF_THE_CLUB)) and is_a_reply(subject):
        return sections  # Or each reply in that thread would ask for another game.
    alone = isinstance(request, r.Practice | ToLeague) and not sections and not is_a_reply(subject)
    if request and (alone or isinstance(request, _FIT_FOR_A_SUBJECT + _OF_THE_CLUB)):
        return [*sections, Section(request, bare)]
    if isinstance(request, r.Options | r.Odds) and not is_a_reply(subject):
        lines = text_of(sections)
        if isinstance(request, r.Odds) and not is_talk(
            request, [bare, *lines], 0, board, press=True
        ):
            return [Section(replace(request, lines=tuple(lines), closed=True), bare)]
        if isinstance(request, r.Options) and not is_talk(request, [bare], 0, board):
            return [*sections, Section(request, bare)]
    if not sections:
        return [Section(r.Text((bare,)))] if bare and not is_a_reply(subject) else []
    if isinstance(request, Statement) and board.has_ended and not is_a_reply(subject):
        return [Section(replace(request, lines=tuple(text_of(sections))), bare)]
    if isinstance(request, r.Press) and request.to and board.names_readers(request.to):
        return [Section(replace(request, lines=tuple(text_of(sections)), unsure=True), bare)]
    return sections


def _names_no_game(transaction: Transaction, request: r.Request) -> bool:
    if isinstance(request, JoinNext) and request.is_bare:
        return False
    names = isinstance(request, _NAMES_A_GAME + _MAY_NAME_A_GAME) and request.name
    return bool(names) and not games.named(transaction.connection, str(names).lstrip("?"))


def as_meant(context: Context, sections: Sequence[Section]) -> list[Section]:
    """Treat "Watch Germany" and "Process of elimination" as the remarks that they are."""
    sections = [_as_an_entry(context, section) for section in sections]
    changes_seat = any(isinstance(one.request, r.Become | r.Create | r.Join) for one in sections)

    def is_prose(section: Section) -> bool:
        request = section.request
        if isinstance(request, r.Text | r.Press | r.OrdersFor | r.Become | r.SignOn):
            return False
        if is_shouted(section.typed) or " " not in section.typed:
            return False
        if isinstance(request, r.Create):
            return not context.transaction.installation.may_create(context.sender.address)
        if isinstance(request, r.Practice):
            allowed = is_allowed(context.transaction.installation, context.sender.address, request)
            return bool(context.seat) and not allowed
        if isinstance(request, r.Get):
            return bool(context.seat)
        if _names_no_game(context.transaction, request):
            return bool(context.seat)
        return (
            bool(context.seat) and not changes_seat and not permitted(context, command_for(request))
        )

    return [
        Section(r.Text((section.typed,))) if is_prose(section) else section for section in sections
    ]


def _as_an_entry(context: Context, section: Section) -> Section:
    """On other judges SIGNON also joins a game, watches one, or takes over an abandoned power."""
    transaction = context.transaction
    named = (
        named_by(transaction, section.request) if isinstance(section.request, r.SignOn) else None
    )
    if not named or (game := transaction.glance(named.game_id)).seats_of(context.sender.addresses):
        return section
    if named.seat.lower() == "o":
        return Section(r.Observe(game.name, named.password), section.typed)
    if named.seat == "?":
        return Section(r.Join(game.name, "", named.password), section.typed)
    vacant = (s for s in game.players if not s.holder and is_the_seat(game, s, named.seat))
    if named.seat and (seat := next(vacant, None)):
        return Section(r.Join(game.name, seat.power, named.password), section.typed)
    return section


def wishes_to_come_in(
    transaction: Transaction, sections: Sequence[Section], *, by_name: bool = False
) -> bool:
    """A newcomer's plain words: "Can I join thursday?", "How do I play?"."""
    # In someone's own mailbox, "Lunch on Thursday?" is not for the judge.
    if not by_name and game_asked_about(transaction, text_of(sections)):
        return True
    return any(
        game_named_in(transaction, sentence, frozenset()) or not by_name
        for wish, sentence in wishes_in(text_of(sections)[:MOST_LINES])
        if wish.send in (*ENTERING, "HELP")
    )


def is_for_the_judge(
    transaction: Transaction,
    headers: MailHeaders,
    sections: Sequence[Section],
    seated: Sequence[Game],
    shared: bool,
) -> bool:
    """Whether a mail with no key is ours to answer. `shared`: the mailbox may be someone's own."""
    commands = [section for section in sections if not isinstance(section.request, r.Text)]
    if not shared:
        return (
            bool(seated or commands)
            or wishes_to_come_in(transaction, sections)
            or _has_orders_for_any(sections, transaction)
        )
    if any(f"[{game.name.lower()}]" in headers.subject.lower() for game in seated):
        return True
    if not any(transaction.installation.answers_to(recipient) for recipient in headers.recipients):
        return False
    if any(
        _is_plainly_a_command(transaction, headers, section, sections, bool(seated))
        for section in commands
    ):
        return True
    if wishes_to_come_in(transaction, sections, by_name=True):
        return True
    return any(game.running and holds_orders(game, sections) for game in seated)


def _has_orders_for_any(sections: Sequence[Section], transaction: Transaction) -> bool:
    """A player writing from the wrong address deserves an answer; spam does not."""
    playing = games.in_state(transaction.connection, "playing", "paused", most=1)
    return any(
        has_orders(transaction.glance(game_id), text_of(sections)[:50]) for game_id in playing
    )


def _is_plainly_a_command(
    transaction: Transaction,
    headers: MailHeaders,
    section: Section,
    sections: Sequence[Section],
    seated: bool,
) -> bool:
    request = section.request
    if isinstance(request, r.SignOn):
        return named_by(transaction, request) is not None
    if isinstance(request, r.Create):
        return transaction.installation.may_create(headers.sender or "") and (
            is_shouted(section.typed) or request.name.startswith("?") or len(sections) == 1
        )
    if isinstance(request, r.Practice):
        allowed = is_allowed(transaction.installation, headers.sender or "", request)
        return allowed and (is_shouted(section.typed) or len(sections) == 1)
    if isinstance(request, _NAMES_A_GAME + _MAY_NAME_A_GAME) and request.name:
        return not _names_no_game(transaction, request)
    if isinstance(request, ToLeague) and request.name:
        may_create = transaction.installation.may_create(headers.sender or "")
        known = leagues.named(transaction.connection, request.name)
        return may_create if isinstance(request, LeagueCreate) else bool(known)
    if isinstance(request, r.Press):
        return seated and (bool(request.to) or isinstance(request, Statement))
    first_and_bare = section is sections[0] and " " not in section.typed
    if not seated:
        asks = isinstance(request, (r.Help, r.ListGames, r.Rules, *_OF_THE_CLUB))
        return asks and section is sections[0] and (first_and_bare or is_shouted(section.typed))
    return first_and_bare or is_shouted(section.typed)


def holds_orders(game: Game, sections: Sequence[Section]) -> bool:
    return has_orders(game, text_of(sections))
