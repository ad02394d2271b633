"""Writing to each reader when a game starts, a phase is run, or a seat changes hands."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from albion.judge.game import computer, credit
from albion.judge.game.game import Game
from albion.judge.game.history import pad_link, present, standing_phases
from albion.judge.game.transaction import Transaction
from albion.reports.bulletin import Bulletin, Release
from albion.reports.league.notices import board_of
from albion.reports.letters import computer as computer_words
from albion.reports.letters.phase import welcome
from albion.reports.letters.phase.result_mail import result_mail
from albion.rules.calendar import MOVEMENT
from albion.rules.orders.kinds import Order
from albion.rules.orders.submission import Submission
from albion.rules.play.outcome import Outcome
from albion.rules.position import Position
from albion.rules.view.questions import board_is_public, may_know_who_is_late, may_see_commanders
from albion.rules.view.views import OBSERVER, View, Viewer, view
from albion.store import press_and_log
from albion.store.club import leagues
from albion.store.mail import outbox
from albion.store.mail.outbox import Content, Picture
from albion.store.records import Seat


def readers(game: Game) -> list[Seat]:
    public = board_is_public(game.variant)
    return [s for s in game.seats if s.holder and (public or s.role != "standby")]


def releases_for(game: Game, positions: Iterable[Position]) -> tuple[Release, ...]:
    """The press that was held for these phases' report."""
    return tuple(
        Release(article.author, article.text, article.dateline)
        for position in positions
        for article in press_and_log.articles(
            game.transaction.connection, game.record.id, str(position.phase)
        )
        if article.kind == "release"
    )


def send_results(
    game: Game,
    steps: Sequence[tuple[Position, Outcome]],
    headline: str,
    for_all: Sequence[str],
    stood_in_for: Sequence[Seat],
) -> None:
    press = releases_for(game, (before for before, _ in steps))
    seen: dict[Viewer, tuple[View, ...]] = {}
    pictures: list[tuple[Picture, str]] = []
    for seat in readers(game):
        if not credit.charge_postage(game, seat):
            continue
        viewer = game.viewer(seat)
        if viewer not in seen:
            seen[viewer] = tuple(view(game.variant, viewer, *step) for step in steps)
        notes = (
            *_stand_ins(game, seat, stood_in_for, steps[0][0]),
            *for_all,
            *_computers(game, seat),
            *_disorder(game, seat),
            *credit.warning(game, seat),
        )
        bulletin = _bulletin(game, seat, seen[viewer])
        _send(game, seat, replace(bulletin, headline=headline, press=press, notes=notes), pictures)


def send_position(
    game: Game, seats: Iterable[Seat], headline: str, note: str = "", *, first: bool = False
) -> None:
    """Where things stand now. A `first` mail also says who plays and how to write to the judge."""
    past = standing_phases(game)
    pictures: list[tuple[Picture, str]] = []
    for seat in seats:
        if not seat.holder:
            continue
        bulletin = _bulletin(game, seat, (present(game, game.viewer(seat), past),))
        news = (*filter(None, [note]), *_computers(game, seat))
        bulletin = replace(bulletin, headline=headline, notes=news)
        if first:
            notes = welcome.greeting(game.name, game.variant, seat.role, game.title(seat))
            notes[1:1] = _league(game)
            notes += [computer_words.PRACTICE] * game.record.practice
            notes += _command(game, seat)
            notes += [welcome.WHERE_TO_LEARN] * (seat.role == "player")
            if seat.role == "player" and not game.record.practice:
                notes += welcome.limit_on_misses(game.settings.replace_after)
            footnotes = welcome.instructions(seat.role, roster(game, seat))
            notes += bulletin.notes
            bulletin = replace(bulletin, notes=tuple(notes), footnotes=footnotes, first=True)
        _send(game, seat, bulletin, pictures)


def _league(game: Game) -> list[str]:
    if not (league := leagues.with_board(game.transaction.connection, game.record.id)):
        return []
    return [board_of(league.name, league.terms.scoring, unmask=league.terms.unmask)]


def _command(game: Game, seat: Seat) -> list[str]:
    if not game.variant.seat_per_unit or seat.role != "player" or seat.unit:
        return []
    own = [one for one in game.players if one.power == seat.power and one.unit]
    named = not game.settings.anonymous
    return welcome.supreme_command(
        game.title(seat),
        [(game.title(one), one.address * named if one.holder else "no player") for one in own],
    )


def _bulletin(game: Game, seat: Seat, seen: tuple[View, ...]) -> Bulletin:
    filed = game.file.of(seat) if seat.role == "player" else Submission()
    return Bulletin(
        game.name,
        game.title(seat),
        game.viewer(seat),
        seen,
        game.orderable(seat),
        game.transaction.now,
        deadline=game.timing.deadline if game.state == "playing" else None,
        zone=game.zone(seat),
        notation=game.notation(seat),
        on_file=(*filed.orders, *filed.ahead),
        with_next=game.progress.with_next,
        pad=pad_link(game, seat),
        phases_played=game.progress.played,
        uid=f"{game.name}.{game.position.phase}@{game.transaction.installation.address.rpartition('@')[2]}",
    )


def _send(game: Game, seat: Seat, bulletin: Bulletin, pictures: list[tuple[Picture, str]]) -> None:
    report = result_mail(game.variant, bulletin)
    subject = report.subject if report.names_game else game.subject(report.subject)
    content = Content(subject, report.text, report.html, report.calendar, close_up=report.close_up)
    content.html_words = report.html_words
    dispatch = game.send(seat, content)
    shown = picture_for(game, seat, to_draw(bulletin.views))
    dispatch.picture = next((digest for drawn, digest in pictures if drawn == shown), None)
    if dispatch.picture is None:
        dispatch.picture = add_picture(game.transaction, shown, game.name)
        pictures.append((shown, dispatch.picture))


def picture_for(
    game: Game, reader: Seat | None, seen: View, pending: tuple[Order, ...] = ()
) -> Picture:
    return Picture(game.record.variant, seen, pending, postal=game.notation(reader) == "postal")


def add_picture(transaction: Transaction, picture: Picture, whose: str) -> str:
    return outbox.add_picture(transaction.connection, picture, f"{whose} {transaction.now}")


def to_draw(seen: Sequence[View]) -> View:
    """Of several phases, the moves are what players want to see; but with the units as they end."""
    moves = next((one for one in seen if one.played and one.played.kind == MOVEMENT), seen[-1])
    return moves if moves is seen[-1] else replace(moves, after=seen[-1].after, seen=seen[-1].seen)


def _computers(game: Game, reader: Seat) -> list[str]:
    with_commanders = may_see_commanders(game.variant, game.viewer(reader))
    return computer_words.plays(computer.titles(game, with_commanders=with_commanders))


def _stand_ins(game: Game, reader: Seat, seats: Sequence[Seat], before: Position) -> list[str]:
    may_know = may_know_who_is_late(game.variant, game.viewer(reader))
    titles = [game.title(seat) for seat in seats if may_know or seat is reader]
    return computer_words.stood_in(titles, game.variant.calendar.title(before.phase))


def _disorder(game: Game, reader: Seat) -> list[str]:
    if reader.disorder:
        return [welcome.IN_DISORDER]
    if not may_know_who_is_late(game.variant, OBSERVER):
        return []
    position = game.position
    idle = [s for s in game.players if (s.disorder or s.gone) and position.survives(s.power)]
    return welcome.others_in_disorder([game.title(seat) for seat in idle])


def roster(game: Game, reader: Seat | None) -> str:
    """Who holds each seat, as far as the reader may know."""
    is_gm = reader is not None and reader.role == "gm"
    if not is_gm and game.hides_players:
        return welcome.ANONYMOUS_FOR_NOW if game.settings.unmask else welcome.ANONYMOUS
    if not is_gm and (reader is None or reader.role != "player"):
        return ""
    with_commanders = may_see_commanders(game.variant, game.viewer(reader))
    shown = [s for s in game.players if not s.unit or with_commanders]
    return "\n".join(
        f"{game.title(s)}: {computer_words.NAME if s.computer else s.address or 'vacant'}"
        for s in (*([] if game.record.practice else game.gms), *shown)
    )
