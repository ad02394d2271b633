"""Calling a round, starting its boards, and ending the league."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from string import ascii_lowercase

from msgspec.structs import replace

from albion import work
from albion.judge.game import creation
from albion.judge.game.errors import Declined
from albion.judge.game.seats import seating
from albion.judge.game.variant_cache import variant_named
from albion.judge.leagues import standings
from albion.judge.leagues.apart import CannotSeparate
from albion.judge.leagues.draw import COMPUTER, Draw, Entry, TooFew, choose_field, draw_round
from albion.judge.leagues.league import League
from albion.judge.leagues.terms import STEPS_A_VARIANT
from albion.reports.league import notices as wording
from albion.reports.league.standings import boards_text
from albion.reports.prose import counted, listed, wrap
from albion.rules.variant import Variant
from albion.store import games
from albion.store.club import leagues, people
from albion.store.club.league_records import Board, Place, Round


def call(league: League, number: int | None) -> str:
    """The round is started once this has been committed, since that is too much work for a mail."""
    record = league.record
    following = len(record.rounds) + 1
    if record.called or (number and number < following):
        raise Declined(f"Round {number or following} has been started already.")
    if not record.rounds_left:
        raise Declined(f"{league.name} has no round left to start. SET rounds adds more.")
    if number is not None and number != following:
        raise Declined(f"The next round is round {following}.")
    if record.running and not number:
        raise Declined(
            f"Play goes on at {listed(board.name for board in record.running)}. To start the next "
            f"round all the same, say START ROUND {following}."
        )
    league.have_the_last_word("round")
    with _in_plain_words(league):
        field = choose_field(_entry(league, _variant(league)), _seed(league))
    record.called = True
    return f"Round {following} is starting, on {counted(field.boards, 'board')}."


def trouble_with_rivals(league: League) -> str:
    """Why the next round could not be started as things stand, if they are the reason."""
    try:
        if league.record.rounds_left:
            choose_field(_entry(league, _variant(league)), _seed(league))
    except CannotSeparate as why:
        return _cannot_separate(league, why)
    except TooFew:
        pass
    return ""


def start(league: League) -> None:
    record, variant = league.record, _variant(league)
    number = len(record.rounds) + 1
    with _in_plain_words(league):
        draw = draw_round(_entry(league, variant), _seed(league))
    boards = [
        _start_board(league, variant, f"{league.name}-{number}{_letters(n)}", drawn)
        for n, drawn in enumerate(draw.boards)
    ]
    record.rounds.append(Round(boards, draw.byes))
    record.called = False
    resting = (record.entrant(one).address for one in draw.byes)
    league.tell(resting, wording.bye(number, record.terms.bye))
    for director in record.directors:
        league.send(director, f"Round {number} has started", seating_text(league))


def seating_text(league: League) -> str:
    """The latest round's, for a director."""
    rounds, names = league.record.rounds, league.names()
    sheets = [one for one in standings.board_sheets(league) if one.round == len(rounds)]
    byes = f"A bye: {listed(names[one] for one in rounds[-1].byes)}." * bool(rounds[-1].byes)
    secret = "The league is anonymous, so show this to nobody." * league.sealed
    heading = f"Round {len(rounds)} has started, and you are the GM of each board. {secret}"
    return "\n\n".join(filter(None, [wrap(heading), boards_text(sheets), wrap(byes)])) + "\n"


def _start_board(league: League, variant: Variant, name: str, drawn: tuple[int, ...]) -> Board:
    transaction, record = league.transaction, league.record
    connection, spellings = transaction.connection, (f"{name}.{n}" for n in count(2))
    while games.named(connection, name) or leagues.named(connection, name):
        name = next(spellings)
    game = creation.create(transaction, name, variant, record.terms.boards)
    leagues.add_board(connection, record.id, game.record.id)
    for director in record.directors:
        seating.add_seat(game, "gm", seating.newcomer(game, director))
    places = [
        Place(power, variant.board.power_name(power), one)
        for power, one in zip(variant.played, drawn, strict=True)
    ]
    for place in places:
        seat = next(seat for seat in game.players if seat.power == place.power)
        if place.entrant == COMPUTER:
            seating.seat_computer(game, seat)
        else:
            entrant = record.entrant(place.entrant)
            holder = seating.newcomer(game, entrant.address, unasked=entrant.unasked)
            seating.seat_holder(game, seat, holder)
    game.log(f"A board of the league {league.name}.")
    creation.start(game)
    return Board(game.record.id, name, places)


def _letters(number: int) -> str:
    """From 0: a to z, then aa."""
    more, last = divmod(number, len(ascii_lowercase))
    return (_letters(more - 1) if more else "") + ascii_lowercase[last]


def _variant(league: League) -> Variant:
    work.spend(STEPS_A_VARIANT)
    return variant_named(league.transaction.installation, league.record.terms.variant)


def _seed(league: League) -> str:
    return f"{league.record.seed} {len(league.record.rounds)}"


def _entry(league: League, variant: Variant) -> Entry:
    record, size = league.record, len(variant.played)
    past = [
        Draw(tuple(tuple(p.entrant for p in board.places) for board in one.boards), one.byes)
        for one in record.rounds
    ]
    # Two entrants may since have shown that they are one person.
    everybody = people.everybody(league.transaction.connection)
    persons: dict[frozenset[str], list[int]] = {}
    for one in record.entrants:
        persons.setdefault(everybody.at(one.address), []).append(one.number)
    apart = [*record.apart, *(numbers for numbers in persons.values() if len(numbers) > 1)]
    players, standbys = record.numbers("player"), record.numbers("standby")
    return Entry(players, size, past, standbys, apart, byes=record.terms.spare == "bye")


@contextmanager
def _in_plain_words(league: League) -> Iterator[None]:
    try:
        yield
    except CannotSeparate as why:
        raise Declined(_cannot_separate(league, why)) from None
    except TooFew:
        players = counted(len(league.record.numbers("player")), "player")
        hint = " With spare=computer, one would do." * (league.record.terms.spare == "bye")
        raise Declined(f"{league.name} has {players}, too few for a board.{hint}") from None


def _cannot_separate(league: League, why: CannotSeparate) -> str:
    names, number = league.names(), len(league.record.rounds) + 1
    whom = [names[one] for one in why.people]
    return wording.cannot_separate(number, whom, why.boards, proved=why.proved)


def end(league: League) -> str:
    """No more rounds. Boards that are in play still count."""
    record = league.record
    if not record.rounds_left:
        raise Declined(f"{league.name} has no round left to cancel.")
    league.have_the_last_word("setting rounds")
    record.terms, record.called = replace(record.terms, rounds=len(record.rounds)), False
    if record.running:
        return "No more rounds will be started. The league is over when its boards are."
    record.news = "The director has ended the league."
    return f"{league.name} is over, and everybody is being told."


def unmask(league: League) -> str:
    record = league.record
    if not league.sealed:
        raise Declined(f"The standings of {league.name} have names already.")
    if not record.terms.unmask:
        raise Declined(f"{league.name} was promised to be anonymous for good.")
    if not record.over or leagues.is_behind(league.transaction.connection, record.id):
        raise Declined("Nobody can be named until the last board of the last round has ended.")
    record.unmasked, record.news = True, "The director has named the players."
    return "Everybody is being sent the standings and the seats, with names."
