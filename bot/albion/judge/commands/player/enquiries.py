"""Questions about games. Each is answered from what the asker may see."""

from albion import work
from albion.judge.commands.arguments import phase_named
from albion.judge.commands.context import Context
from albion.judge.commands.league.entrant import leagues_listed
from albion.judge.commands.player.own_seat import absences
from albion.judge.commands.registry import Role, command
from albion.judge.game import computer, credit, history
from albion.judge.game.creation import places_left
from albion.judge.game.ending import proposals
from albion.judge.game.ending.players import who_played
from albion.judge.game.ending.scores import score_sheet
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.send_results import picture_for, roster
from albion.judge.game.setting_names import shown
from albion.judge.people.status import attendance_for
from albion.reading.commands.requests import History, ListGames, Score, ShowMap, Status, Summary
from albion.reports.letters.replies.receipt import LONGEST_REPLY
from albion.reports.prose import counted, listed, wrap
from albion.reports.results.text import phase_text, position_text, press_text, summary_text
from albion.rules.view.questions import may_know_who_is_late, may_see_commanders, may_see_scores
from albion.store import addresses, games
from albion.store.records import Seat

MOST_LISTED = 100
RECENT_PHASES = 5


def game_asked_about(context: Context, name: str) -> tuple[Game, Seat | None]:
    """The game, and the asker's seat in it if that has been proved."""
    game_id = games.named(context.transaction.connection, name) if name else None
    if context.game and (not name or game_id == context.game.record.id):
        return context.game, context.seat
    if not name:
        raise Declined("Say which game, after the command. LIST names them.")
    game = context.transaction.glance(game_id) if game_id else None
    if not game or not game.is_known_to(context.sender.addresses):
        raise Declined(f'There is no game called "{name}".')
    return game, None


def _spend_on_its_past(game: Game) -> None:
    work.spend(min(1000 * game.progress.played, work.STEPS_A_MAIL // 4))


def _with_reports(context: Context, name: str) -> tuple[Game, Seat | None]:
    game, seat = game_asked_about(context, name)
    if game.state == "forming":
        raise Declined("The game has not started.")
    if seat and game.running and credit.is_short(game, seat):
        raise Declined("Reports are not sent until you have paid the GM for their postage.")
    _spend_on_its_past(game)
    return game, seat


@command(Status, allowed=Role.SEAT, asks=True)
def status(request: Status, context: Context, game: Game) -> str:
    """STATUS: your orders on file, the deadline, and where the game stands."""
    seat = context.own_seat
    if seat.role == "player" and game.running:
        context.report(game, seat)
    return describe(game, seat)


def describe(game: Game, seat: Seat | None) -> str:
    _spend_on_its_past(game)
    names = ", ".join([game.name, *games.aliases(game.transaction.connection, game.record)])
    paragraphs = [wrap(f"{names}: {game.variant.definition.title}, {state_of(game)}.")]
    if game.running:
        paragraphs += [wrap(line) for line in (*_awaited(game, seat), *_own_affairs(game, seat))]
    if game.state != "forming" and not (seat and credit.is_short(game, seat)):
        present = history.present(game, game.viewer(seat))
        paragraphs.append(position_text(game.variant, present, game.notation(seat)))
    paragraphs.append(roster(game, seat))
    if seat and seat.role == "gm":
        paragraphs += _for_the_gm(game, seat)
    return "\n\n".join(paragraph.rstrip() for paragraph in paragraphs if paragraph) + "\n"


def state_of(game: Game) -> str:
    if game.state == "forming":
        return f"forming, with {counted(max(places_left(game), 0), 'place')} left"
    if game.state == "finished":
        return "over"
    vacant = [
        game.title(seat)
        for seat in game.players
        if seat.vacant and not seat.unit and game.position.survives(seat.power)
    ]
    paused = " (paused)" if game.state == "paused" else ""
    seats = {"vacant": vacant, "the computer plays": computer.titles(game)}
    return game.phase_title + paused + "".join(f"; {k}: {listed(v)}" for k, v in seats.items() if v)


def _awaited(game: Game, seat: Seat | None) -> list[str]:
    if not seat or not may_know_who_is_late(game.variant, game.viewer(seat)):
        return []
    owing = [game.title(one) for one in game.file.owing()]
    return [f"Waiting for {listed(owing)}." if owing else "All orders are in."]


def _own_affairs(game: Game, seat: Seat | None) -> list[str]:
    if not seat or not seat.holder:
        return []
    turn, name = seat.turn, game.variant.board.power_name
    lines = ["You have asked the judge to wait for the deadline."] * turn.wait
    lines += proposals.news(game)
    if turn.draw is not None:
        lines.append(
            f"You vote for a draw of {listed([*map(name, turn.draw)]) or 'all survivors'}."
        )
    if turn.concede:
        lines.append(f"You vote to concede to {name(turn.concede)}.")
    if turn.clock:
        lines.append(f"You vote to {turn.clock}.")
    lines += absences(game, seat)
    if others := addresses.others(game.transaction.connection, [seat.address]):
        lines.append(f"You may also write from {listed(others)}.")
    if game.settings.credit and seat.role != "gm":
        lines.append(f"Your credit is {credit.amount(seat.holder.credit)}.")
    return lines


def _for_the_gm(game: Game, gm: Seat) -> list[str]:
    others = [f"{game.title(s)}: {s.address}" for s in game.seats if s.role not in ("player", "gm")]
    holders = [(game.title(s), s.holder) for s in game.seats if s.holder and s.role != "gm"]
    paragraphs = ["\n".join(others), *map(wrap, attendance_for(game, gm))]
    if game.settings.credit:
        paragraphs.append(
            "\n".join(f"Credit of {t}: {credit.amount(h.credit)}" for t, h in holders)
        )
    if may_see_commanders(game.variant, game.viewer(gm)):
        paragraphs.append("\n".join(f"{h.address}: {counted(h.moves, 'move')}" for _, h in holders))
    return [*paragraphs, settings_text(game)]


def settings_text(game: Game) -> str:
    return wrap("Settings: " + ", ".join(f"{k}={v}" for k, v in shown(game.settings).items()))


@command(ListGames, allowed=Role.ANYONE, asks=True)
def list_games(request: ListGames, context: Context) -> str:
    """LIST: the games. LIST vienna: one game's settings, deadline and position."""
    if request.name:
        game, seat = game_asked_about(context, request.name)
        ending = "" if seat and seat.role == "gm" else f"\n{settings_text(game)}\n"
        return describe(game, seat) + ending + ("" if seat else f"\n{game.deadline_line(None)}")
    connection = context.transaction.connection
    ids = [
        *games.seating(connection, *context.sender.addresses),
        *games.in_state(connection, "forming", most=MOST_LISTED),
        *games.in_state(connection, "playing", "paused", most=MOST_LISTED),
    ]
    lines = [
        wrap(f"{game.name}: {game.variant.definition.title}, {state_of(game)}.")
        for game in map(context.transaction.glance, list(dict.fromkeys(ids))[:MOST_LISTED])
        if game.is_known_to(context.sender.addresses)
    ]
    found = "The games:\n\n" + "\n".join(lines) if lines else "There are no games at present."
    return f"{found}\n\n{leagues_listed(context)}".rstrip()


@command(ShowMap, allowed=Role.ANYONE, asks=True)
def show_map(request: ShowMap, context: Context) -> str:
    """MAP: the board, with the orders that you have on file drawn on it."""
    game, seat = _with_reports(context, request.name)
    plays = seat and seat.role == "player" and game.running
    pending = game.file.of(seat).orders if seat and plays else ()
    if seat and plays:
        context.report(game, seat)
    present = history.present(game, game.viewer(seat))
    context.receipt.as_html = None  # This map takes the place of the one in RULES.
    context.receipt.picture = picture_for(game, seat, present, pending)
    return "The map is attached" + (", with your orders drawn on it." if pending else ".")


@command(Summary, allowed=Role.ANYONE, asks=True)
def summary(request: Summary, context: Context) -> str:
    """SUMMARY: each power's centres, year by year, and who has held each seat."""
    game, seat = _with_reports(context, request.name)
    centres = summary_text(game.variant, history.views(game, game.viewer(seat)))
    return f"{centres}\n{who_played(game, seat)}".rstrip() + "\n"


@command(Score, allowed=Role.ANYONE, asks=True)
def score(request: Score, context: Context) -> str:
    """SCORE: what the game is worth to each power, as it stands or as it ended. A system may
    follow, as in SCORE carnage."""
    first, _, rest = request.words.partition(" ")
    names_a_game = not context.game or games.named(context.transaction.connection, first)
    game, seat = _with_reports(context, first if names_a_game else "")
    if game.running and not may_see_scores(game.variant, game.viewer(seat)):
        raise Declined("Scores would show what the fog hides, so they wait until the game is over.")
    return score_sheet(game, rest if names_a_game else request.words) + "\n"


@command(History, allowed=Role.ANYONE, asks=True)
def show_history(request: History, context: Context) -> str:
    """HISTORY: the latest results and public press. Also HISTORY ALL, and HISTORY Spring 1901."""
    first, _, rest = request.words.partition(" ")
    names_a_game = bool(first and games.named(context.transaction.connection, first))
    game, seat = _with_reports(context, first if names_a_game or not context.game else "")
    which = rest if names_a_game else request.words
    played = history.views(game, game.viewer(seat))[1:]
    if not which:
        played = played[-RECENT_PHASES:]
    elif which.upper() != "ALL":
        phase = phase_named(game, which)
        played = [view for view in played if view.played == phase]
        if not played:
            raise Declined(f"{game.variant.calendar.title(phase)} has not been played.")
    press = history.public_press(game)
    paragraphs: list[str] = []
    for view in played:
        if sum(map(len, paragraphs)) > LONGEST_REPLY:
            break  # It would only be cut off.
        paragraphs.append(phase_text(game.variant, view, game.notation(seat)))
        paragraphs.append(press_text(press.get(str(view.played), [])))
    if not which or which.upper() == "ALL":
        paragraphs.append(press_text(press.get(str(game.position.phase), [])))
    return "\n\n".join(p.rstrip() for p in paragraphs if p) or "No phase has been played yet."
