"""Creating a league, and its settings: its own, and those that it hands to each board."""

import re
import secrets
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from albion import work
from albion.judge.game import creation
from albion.judge.game.ending.scores import system_named
from albion.judge.game.errors import Declined
from albion.judge.game.transaction import Transaction
from albion.judge.game.variant_cache import variant_named
from albion.judge.leagues.league import League
from albion.reading.commands.setting_values import read_amount
from albion.reports.league import notices as wording
from albion.reports.prose import counted, listed
from albion.store import games
from albion.store.club import leagues
from albion.store.club.league_records import LeagueRecord, Terms
from albion.store.settings import Settings

MOST_ROUNDS = 50
STEPS_A_VARIANT = 10_000  # Of work, to read one from its files.
DIRECTOR_SEES_ALL = "A director knows who plays what, so cannot play in an anonymous league."
_NAME = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._-]{0,28}[A-Za-z0-9])?")
_FIXED = ("variant", "scoring", "anonymous", "unmask")  # Once a round has been started.

Pairs = Sequence[tuple[str, str]]


def _rounds(text: str) -> int:
    if not (text.isdecimal() and len(text) < 4 and 0 < int(text) <= MOST_ROUNDS):
        raise ValueError(f"It is a number from 1 to {MOST_ROUNDS}.")
    return int(text)


def _choice(**values: object) -> Callable[[str], object]:
    def read(text: str) -> object:
        if text.lower() not in values:
            raise ValueError(f"It can be {listed(values, 'or')}.")
        return values[text.lower()]

    return read


OWN: dict[str, Callable[[str], object]] = {
    "rounds": _rounds,
    "scoring": system_named,
    "variant": lambda text: "-".join(text.lower().split()),
    "spare": _choice(computer="computer", bye="bye"),
    "bye": lambda text: None if text.lower() == "average" else read_amount(text) / 100,
    "entry": _choice(open="open", closed="closed"),
    "auto": _choice(on=True, off=False),
    "unmask": _choice(on=True, off=False),
}


def create(transaction: Transaction, name: str, directors: Sequence[str], pairs: Pairs) -> League:
    if not _NAME.fullmatch(name):
        raise Declined(
            f'"{name}" will not do as a name. Use up to 30 letters, digits, dots and dashes.'
        )
    terms = _changed(transaction, Terms(), pairs)
    record = LeagueRecord(name, secrets.token_hex(16), terms, [*dict.fromkeys(directors)])
    connection = transaction.connection
    if games.named(connection, name) or not leagues.create(connection, record):
        raise Declined(f'There is already a game or a league called "{name}".')
    return League(transaction, record)


def change(league: League, pairs: Pairs) -> str:
    record = league.record
    old, new = record.terms, _changed(league.transaction, record.terms, pairs)
    fixed = [name for name in _FIXED if getattr(old, name) != getattr(new, name)]
    if fixed and record.rounds:
        raise Declined(f"{listed(fixed)} cannot be changed once a round has been started.")
    stricter = promise(new) in (promise(old), wording.FOR_GOOD)
    if old.anonymous and record.entrants and not stricter:
        raise Declined("People have entered on its promise of anonymity, so that stays.")
    if new.rounds < len(record.rounds) + record.called:
        raise Declined(f"Round {len(record.rounds) + record.called} has been started already.")
    if record.unmasked and new.rounds > old.rounds:
        raise Declined("Its players have been named, so a new round could not be anonymous.")
    entered = [one for one in record.entrants if one.part in ("player", "standby")]
    if new.anonymous and any(one.address in record.directors for one in entered):
        raise Declined(DIRECTOR_SEES_ALL)
    for key, _ in pairs:
        league.have_the_last_word(f"setting {_key(key)}")
    was_over, record.terms = record.over, new
    if record.over and not was_over and record.rounds:
        record.news = "The director has ended the league."
    goes_on = new.auto and (not old.auto or was_over)
    if goes_on and record.rounds and record.rounds_left and not record.running:
        record.called = True
    later = " Boards that have started keep their own." * (old.boards != new.boards)
    return shown(new) + later * bool(record.running)


def _key(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def _changed(transaction: Transaction, terms: Terms, pairs: Pairs) -> Terms:
    boards = dict(terms.boards)
    for typed, text in pairs:
        key, text = _key(typed), text.strip()
        if key in OWN:
            try:
                terms = replace(terms, **{key: OWN[key](text)})
            except ValueError as error:
                raise Declined(f'{key} cannot be "{text}". {error}') from None
        else:
            boards.pop(key, None)  # The latest is applied last.
            boards[key] = text
    settings = board_settings(transaction, terms.variant, [*boards.items()])
    if terms.unmask and not settings.anonymous:
        raise Declined("unmask is for a league that has anonymous=on.")
    return replace(
        terms, boards=tuple(boards.items()), anonymous=settings.anonymous, listed=settings.listed
    )


def board_settings(transaction: Transaction, variant: str, pairs: Pairs) -> Settings:
    work.spend(STEPS_A_VARIANT)
    try:
        return creation.settings_from(variant_named(transaction.installation, variant), pairs)
    except Declined as why:
        own = f" A league also has {listed(OWN)}." * str(why).startswith("There is no setting")
        raise Declined(f"{why}{own}") from None


def promise(terms: Terms) -> str:
    return (wording.UNTIL_THE_END if terms.unmask else wording.FOR_GOOD) * terms.anonymous


def in_brief(terms: Terms) -> str:
    scored = f"It has {counted(terms.rounds, 'round')}, scored by {terms.scoring}."
    return f"{scored} {promise(terms)}".strip()


def shown(terms: Terms) -> str:
    values = {name: getattr(terms, name) for name in OWN if name != "unmask" or terms.anonymous}
    values["bye"] = "average" if terms.bye is None else f"{terms.bye:g}"
    written = {k: ("off", "on")[v] if isinstance(v, bool) else v for k, v in values.items()}
    return "Settings: " + ", ".join(f"{k}={v}" for k, v in (*written.items(), *terms.boards)) + "."
