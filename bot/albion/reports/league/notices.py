"""What a league writes to its entrants and directors."""

from collections.abc import Sequence

from albion.reports.league.standings import figure
from albion.reports.letters.notices import Notice
from albion.reports.prose import counted, listed

FOR_GOOD = "It is anonymous for good: only its directors will ever know who played or scored what."
UNTIL_THE_END = "It is anonymous until its last board has ended, when the director may name all."


def created(league: str, judge: str, *, listed: bool) -> Notice:
    how = f"People enter by mailing JOIN {league} to {judge}. " * listed
    return Notice(
        "You direct a league",
        f"You direct the league {league}. {how}To enter somebody yourself, send LEAGUE {league} "
        f"ADD and an address. LEAGUE {league} START begins a round, and HELP LEAGUE has more.",
    )


def entered(league: str, name: str, *, standby: bool, unnamed: bool, terms: str) -> Notice:
    if standby:
        part = f"You are a standby in the league {league}, as {name}. You may be given a seat that "
        part += "is spare when a round starts, or that falls vacant later."
    else:
        part = f"You are in the league {league}, as {name}. You will be sent your board when the "
        part += "next round starts."
    line = f"{'STANDBY' if standby else 'JOIN'} {league} AS"
    rename = f"To have a name in the standings, send {line} and the name." * unnamed
    leave = f"LEAVE LEAGUE {league} takes you out."
    return Notice("You are entered", " ".join(filter(None, [part, terms, rename, leave])))


def board_of(league: str, scoring: str, *, unmask: bool) -> str:
    later = " When the league is over, its director may name the players of every board." * unmask
    return (
        f"It is a board of the league {league}, scored by {scoring}. STANDINGS {league} gives the "
        f"table.{later}"
    )


def entry_changed(who: str, part: str, players: int) -> Notice:
    did = {"player": "has joined", "standby": "is a standby", "left": "has left"}[part]
    return Notice("The entries", f"{who} {did}. The league has {counted(players, 'player')}.")


def removed(league: str) -> Notice:
    return Notice(
        "You are out of the league",
        f"The director has taken you out of {league}, so you will be given no more seats in it. "
        "Your scores stand, and so does any seat that you hold.",
    )


def no_longer_directs(league: str) -> Notice:
    return Notice("You no longer direct", f"You are no longer a director of {league}.")


def forfeited(league: str, board: str) -> Notice:
    return Notice(
        "Your seat was forfeited",
        f"You did not keep your seat on {board} to the end, so it scores nothing for you, and you "
        f"will not be seated in later rounds. To play on, send JOIN {league}.",
    )


def seats_forfeited(names: Sequence[str]) -> str:
    return (
        f"{listed(names)} did not keep the seat: it scores nothing for them, and they are not "
        "seated again unless they join again or you ADD them."
    )


def bye(number: int, points: float | None) -> Notice:
    worth = "the round's average score" if points is None else figure(points)
    return Notice(f"Round {number}: a bye", f"You sit out round {number}, and get {worth} for it.")


def round_not_started(number: int, why: str) -> Notice:
    return Notice(f"Round {number} has not started", f"Round {number} has not started. {why}")


def corrected(number: int, points: float, reason: str) -> Notice:
    return Notice(
        "Your score is corrected",
        f"The director has set your score for round {number} to {figure(points)}. "
        f"The reason: {reason}",
    )


def restored(number: int) -> Notice:
    return Notice(
        "A correction is taken back",
        f"The director has taken back the correction of your score for round {number}.",
    )


def cannot_separate(number: int, names: Sequence[str], boards: int, *, proved: bool) -> str:
    shown = listed([*names[:12], *[f"{len(names) - 12} more"] * (len(names) > 12)])
    found = "There is no way" if proved else "The judge gave up looking for a way"
    return (
        f"{found} to seat round {number} on {counted(boards, 'board')} and keep apart all whom you "
        f"have named. The trouble is among {shown}. Enter more people, remove one of these, or let "
        "some meet with TOGETHER."
    )


def failed(error: str) -> Notice:
    return Notice(
        "The league is held up",
        f"The judge failed to score a board or start a round ({error}). Nothing is lost, and it "
        "tries again every ten minutes. Please tell whoever runs it.",
    )
