"""Press: to some powers, to all at once, or held for the report."""

import re
from datetime import timedelta
from textwrap import dedent

from albion.judge.commands.context import Context
from albion.judge.commands.player.misdirected import is_secret, misdirected
from albion.judge.commands.player.press_audience import (
    Audience,
    audience,
    may_write_to,
    reply_audience,
)
from albion.judge.commands.registry import Role, command
from albion.judge.game.errors import Declined, NeedsConfirming
from albion.judge.game.game import Game
from albion.judge.game.keys import HIDDEN, hide, new_tag
from albion.post.message.addresses import mentioned_in
from albion.reading.commands import requests as r
from albion.reading.commands.layout import is_punctuated
from albion.reports.letters import press as wording
from albion.reports.letters.computer import reads_no_press
from albion.reports.letters.press import GREY_WRITER
from albion.reports.prose import listed, wrap
from albion.same_address import plain_address
from albion.store import press_and_log
from albion.store.mail import conversations
from albion.store.mail.conversations import Conversation
from albion.store.mail.outbox import Content
from albion.store.press_and_log import Article
from albion.store.records import Seat

MOST_CHARACTERS = 50_000
_LONGEST_SIGNATURE = 5  # Words in a line.
_DAY = timedelta(days=1)


@command(r.Press, allowed=Role.SEAT)
def press(request: r.Press, context: Context, game: Game) -> str:
    """PRESS TO Italy, then your message, then END PRESS. Name several powers, or ALL, ALL BUT
    Russia, or GM. PRESS GREY TO Italy hides who you are. PRESS RELEASE FROM Paris is held and
    printed with the next report. A reply to press goes to its writer; with Reply All, or under a
    line REPLY ALL, to everyone who read it."""
    writer = context.speaker
    readers = _readers(request, context, game)
    grey = _is_grey(request, context, game, readers)
    text = fit_to_send(request, context, game, nameless=grey or game.hides_players)
    _check(request, context, game, readers, text)
    # Leaving one's own name out of a group's would tell who wrote.
    named = readers.named(without=GREY_WRITER if writer.id in readers.masked else "")
    named = named if grey else readers.named(without=name_of(game, writer))
    _ask_if_misdirected(request, context, game, readers, named)

    _say_who_reads_none(context, game, readers)
    _count_it(context, game, readers)

    author = "" if grey else name_of(game, writer)
    if readers.everyone and game.record.phase:
        article = Article(
            str(game.position.phase),
            game.transaction.now,
            "broadcast" if request.dateline is None else "release",
            context.sender.address,
            author,
            hide(request.dateline or "", context.sender.secrets)[:80],
            text,
        )
        press_and_log.add_article(game.transaction.connection, game.record.id, article)
    if context.speaks_for:
        game.log(f"The GM sent press for {game.title(writer)}.")
    if request.dateline is not None:
        return "Your release will be printed with the next report."
    _deliver(game, _conversation(game, writer, readers, grey), readers, author, named, text)
    if not context.sender.thread and not context.is_gm:
        context.receipt.closing = wording.NOT_FOR_THEM
    if readers.computers:
        named = "the others"
    return f"Your {'grey ' * grey}press was sent to {named}."


def _say_who_reads_none(context: Context, game: Game, readers: Audience) -> None:
    if not readers.computers:
        return
    titles, holder = [game.title(seat) for seat in readers.computers], context.holder
    words = reads_no_press(titles, first_time=not holder.told_of_computer)
    holder.told_of_computer = True
    if len(readers.computers) == len(readers.powers):
        raise Declined(words)
    context.receipt.tips.append(words)


def name_of(game: Game, seat: Seat) -> str:
    return "the GM" if seat.role == "gm" else game.title(seat)


def _readers(request: r.Press, context: Context, game: Game) -> Audience:
    thread, writer = context.sender.thread, context.speaker
    if request.reply and thread:
        talk = thread.conversation
        if not talk or talk.game_id != game.record.id or writer.id not in talk.members:
            raise Declined(
                "The judge cannot tell which conversation this is for, so it was not sent, nor "
                "read as orders. Send it again under a line such as PRESS TO Italy."
            )
        return reply_audience(game, writer, talk, to_group=request.to_group or thread.to_group)
    if not request.to:
        raise Declined(
            "This press does not say whom it is for, so it was not sent, and nothing in it was "
            "read as orders. Begin with a line such as PRESS TO ALL, and end with END PRESS."
        )
    try:
        return audience(game, writer, request.to)
    except Declined as why:
        raise Declined(f"{why} Your press was not sent, nor read as orders.") from None


def _is_grey(request: r.Press, context: Context, game: Game, readers: Audience) -> bool:
    if context.speaker.role == "gm" or readers.to_gm:
        return False
    kinds = game.settings.press.upper().split("/")
    if kinds == ["NONE"] and game.state != "finished":
        raise Declined("There is no press in this game, except to the GM. Yours was not sent.")
    if request.tone and request.tone not in kinds:
        raise Declined(
            f"There is no {request.tone.lower()} press in this game. Yours was not sent."
        )
    # Answering the answer to one's own grey press must not give the game away.
    talk = context.sender.thread.conversation if context.sender.thread else None
    masked = readers.masked
    if talk and not request.tone and any(seat.id in talk.members for seat in readers.seats):
        masked += talk.masked
    return context.speaker.id in masked or (request.tone or kinds[0]) == "GREY"


def fit_to_send(request: r.Press, context: Context, game: Game, *, nameless: bool) -> str:
    if len("\n".join(request.lines).strip()) > MOST_CHARACTERS:
        raise Declined(
            f"Press may have at most {MOST_CHARACTERS:,} characters. Yours was not sent."
        )
    lines = [line for line in request.lines if not is_secret(line, context)]
    secrets = {*context.sender.secrets, *(seat.holder.key for seat in game.seats if seat.holder)}
    if nameless and context.speaker.role != "gm":
        powers = {game.title(seat).lower() for seat in game.players}
        names = {name for name in context.sender.names if name.lower() not in (*powers, "the")}
        typed = mentioned_in("\n".join(lines))
        secrets |= {one for one in typed if plain_address(one) in context.sender.addresses}
        # Press with no end runs on into whatever the mail is signed with.
        signed = (n for n, line in enumerate(lines) if n and _is_signed(line, names))
        if not request.closed and (end := next(signed, 0)):
            if any(len(line.split()) > _LONGEST_SIGNATURE for line in lines[end:]):
                context.receipt.tips.append(wording.SIGNATURE_LEFT_OUT)
            lines = lines[:end]
        lines = [_without(names, line) for line in lines]
    return hide(dedent("\n".join(lines)).strip("\n").rstrip(), secrets)


def _is_signed(line: str, names: set[str]) -> bool:
    words = len(line.split())
    short = words <= 2 or (words <= _LONGEST_SIGNATURE and not is_punctuated(line))
    return short and _without(names, line) != line


def _without(names: set[str], line: str) -> str:
    """In a sentence, "will" and "mark" are only words, though "Will" and "Mark" may be names."""
    if len(line.split()) <= 2:
        return hide(line, names)
    capitalised = {form for name in names for form in (name.title(), name.upper()) if form in line}
    words = [name for name in names if "@" in name or name.islower()]
    for name in capitalised:
        line = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", HIDDEN, line)
    return hide(line, words)


def _check(request: r.Press, context: Context, game: Game, readers: Audience, text: str) -> None:
    writer, settings = context.speaker, game.settings
    if not text:
        where = "in your reply" if request.reply else "under it"
        raise Declined(f"There was no text {where}, so no press was sent.")
    if request.dateline is not None and not game.running:
        raise Declined("There is no report to come, so your release was not taken.")
    if writer.role != "gm" and not readers.to_gm:
        if writer.role != "player":
            raise Declined("Only players may write press, except to the GM.")
        if not readers.everyone and not settings.private_press:
            raise Declined("In this game all press is to ALL. Yours was not sent.")
        length = len(wrap(text).splitlines())
        if readers.everyone and 0 < settings.press_lines < length:
            context.receipt.answers.append(f"Your press is returned:\n\n{text}\n")
            raise Declined(
                f"Public press may have at most {settings.press_lines} lines of 70 characters, and "
                f"yours has {length}. It was not sent."
            )


def _ask_if_misdirected(
    request: r.Press, context: Context, game: Game, readers: Audience, named: str
) -> None:
    if context.sender.says in ("send", "confirm"):
        return
    if found := misdirected(request, context, game, readers):
        why = wording.why_held(found.doubt, found.words, named, reply=request.reply)
        raise NeedsConfirming(
            why, "drop" if found.doubt == "power" else "orders", named, found.line
        )


def _count_it(context: Context, game: Game, readers: Audience) -> None:
    """By the powers named, since the number of seats may be a secret."""
    holder, now, most = context.holder, game.transaction.now, game.settings.press_per_day
    if not holder.press_day_began or abs(now - holder.press_day_began) >= _DAY:
        holder.press_day_began, holder.press_that_day = now, 0
    if most and holder.press_that_day >= most:
        raise Declined(
            f"It was not sent: a seat may send {most} pieces of press a day, counted once for each "
            f"reader. Send it again after {game.when(holder.press_day_began + _DAY, context.seat)}."
        )
    powers = game.variant.played if readers.everyone else readers.powers
    holder.press_that_day += max(len(powers), 1) if readers.is_a_group else 1


def _conversation(game: Game, writer: Seat, readers: Audience, grey: bool) -> Conversation:
    members = tuple(dict.fromkeys((writer.id, *(seat.id for seat in readers.seats))))
    names, masked = readers.names, readers.masked
    if not readers.is_a_group:
        names = ()
    elif not readers.everyone and not readers.has_the_writer:
        names += (GREY_WRITER if grey else name_of(game, writer),)
    # Someone who is among the group's names has no other name to keep.
    if grey and writer.id not in masked and (readers.everyone or not readers.has_the_writer):
        masked += (writer.id,)
    return Conversation(game.record.id, writer.id, members, names, grey, masked, readers.everyone)


def _deliver(
    game: Game, talk: Conversation, readers: Audience, author: str, named: str, text: str
) -> None:
    tag, settings = new_tag(), game.settings
    conversations.add(game.transaction.connection, tag, talk)
    title = wording.title(author, "you" if named == GREY_WRITER else named)
    cc = game.transaction.installation.plus_addressing
    for seat in readers.seats:
        writes = seat.role == "gm" or (seat.role == "player" and settings.press != "none")
        private = seat.role == "gm" or (seat.role == "player" and settings.private_press)
        group = ""
        if writes and (not seat.unit if talk.everyone else private):
            own = GREY_WRITER if seat.id in talk.masked else name_of(game, seat)
            group = listed(name for name in talk.names if name != own)
            group *= talk.everyone or may_write_to(
                seat, [one for one in game.seats if one.id in talk.members]
            )
        reply = private or author == "the GM"
        content = Content(
            game.subject(title),
            wording.press_text(title, game.name, text, reply=reply, group=group, cc=cc),
            press_from=talk.writer,
            thread=tag,
            reply_to_name=wording.address_name(game.name, author or GREY_WRITER),
            cc_name=group and wording.address_name(game.name, group),
        )
        game.send(seat, content)
