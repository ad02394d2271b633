"""Scoring a board when it ends, and the director's corrections."""

from albion.judge.game.ending.scores import scores_of
from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.leagues import standings
from albion.judge.leagues.draw import COMPUTER
from albion.judge.leagues.league import League
from albion.reading.commands.setting_values import read_amount
from albion.reports.league import notices as wording
from albion.reports.league.standings import figure
from albion.reports.letters.notices import Notice
from albion.reports.prose import one_line
from albion.reports.results.standing import ending_text
from albion.same_address import plain_address
from albion.store.club import attendance, people
from albion.store.club.league_records import Board, Correction, Entrant, Place, Round

LONGEST_REASON = 300


def score_board(league: League, game: Game) -> None:
    """It has ended, or ended anew, or its GM has taken the ending back."""
    record = league.record
    board = next(one for one in record.boards if one.game_id == game.record.id)
    was_over, forfeits = record.over, list[Entrant]()
    if game.state == "finished":
        news = f"{board.name} is {'scored again' if board.verdict else 'over'}."
        forfeits = _score(league, game, board)
        news += f" {board.verdict}"
    else:
        board.verdict = ""
        news = f"{board.name} has been rolled back, and will be scored when it ends again."
    for entrant in forfeits:
        if entrant.part in ("player", "standby") and record.rounds_left:
            entrant.part = "left"
            league.tell([entrant.address], wording.forfeited(league.name, board.name))
    if record.terms.auto and record.rounds_left and not record.running:
        record.called = True

    its_round = next(one for one in record.rounds if board in one.boards)
    to_all = was_over or all(one.verdict for one in its_round.boards)
    stayed = [place.entrant for place in board.places if not place.forfeit]
    readers = standings.everybody(league) if to_all else stayed
    standings.send(league, readers, news, _advice(league, forfeits))


def _score(league: League, game: Game, board: Board) -> list[Entrant]:
    """Returns those who are newly found to have forfeited."""
    record, forfeits = league.record, []
    scores = scores_of(game, record.terms.scoring)
    everybody = people.everybody(game.transaction.connection)
    board.verdict = ending_text(game.variant, game.position)
    for place in board.places:
        place.score = scores[place.power]
        if place.entrant != COMPUTER:
            entrant = record.entrant(place.entrant)
            kept = _kept(game, place, entrant, everybody.at(entrant.address))
            had_forfeited, place.forfeit = place.forfeit, not kept
            forfeits += [entrant] * (place.forfeit and not had_forfeited)
    return forfeits


def note_forfeits(league: League, entrant: Entrant) -> None:
    """As they enter again: a seat that they have lost already is not to put them out later."""
    transaction = league.transaction
    for board in league.record.running:
        for place in board.places:
            if place.entrant == entrant.number:
                person = people.everybody(transaction.connection).at(entrant.address)
                place.forfeit = not _kept(transaction.glance(board.game_id), place, entrant, person)


def _kept(game: Game, place: Place, entrant: Entrant, person: frozenset[str]) -> bool:
    theirs = {*person, *map(plain_address, entrant.earlier)}
    seat = next(one for one in game.players if one.power == place.power and not one.unit)
    if seat.holder:
        return plain_address(seat.address) in theirs
    # A player who has been eliminated need not stay to watch.
    progress = game.progress
    put_out = (
        seat.gone or seat.computer or not theirs.isdisjoint(map(plain_address, progress.ejected))
    )
    held_by = {plain_address(one) for one, power in progress.served.items() if power == seat.power}
    if game.position.survives(seat.power) or put_out or not held_by <= theirs:
        return False
    # But to walk out on a power that still has moves to make is to give it up.
    moves = attendance.tallies(game.transaction.connection, game_id=game.record.id)
    return all(one.address for one in moves if one.seat == seat.name)


def _advice(league: League, forfeits: list[Entrant]) -> str:
    record, names = league.record, league.names()
    lines = [wording.seats_forfeited([names[one.number] for one in forfeits])] * bool(forfeits)
    if record.rounds_left and not record.running and not record.called:
        lines.append(f"To begin round {len(record.rounds) + 1}, send LEAGUE {league.name} START.")
    if league.sealed:
        lines.append("Only directors are sent the names below.")
        if record.over and record.terms.unmask:
            lines.append(f"To name the players to all, send LEAGUE {league.name} UNMASK.")
    return " ".join(lines)


def correct(league: League, who: str, number: int, typed: str, reason: str) -> str:
    """It stands whatever becomes of the board. Anyone entered may have one, seated or not."""
    entrant, played, reason = league.entrant_named(who), _round(league, number), one_line(reason)
    try:
        points = read_amount(typed) / 100
    except ValueError:
        raise Declined(f'"{typed}" is not a score. Write it like 25, -5 or 12.50.') from None
    if not reason or len(reason) > LONGEST_REASON or "@" in reason:
        raise Declined(
            f"Give a reason of up to {LONGEST_REASON} characters. It is published, so it must not "
            "hold an address."
        )
    league.have_the_last_word(f"score {entrant.number} {number}")
    played.corrections[entrant.number] = Correction(points, reason)
    _tell_of_it(league, entrant, wording.corrected(number, points, reason))
    return f"{league.names()[entrant.number]} now has {figure(points)} for round {number}."


def restore(league: League, who: str, number: int) -> str:
    entrant, played = league.entrant_named(who), _round(league, number)
    name = league.names()[entrant.number]
    if entrant.number not in played.corrections:
        raise Declined(f"{name} has no correction in round {number}.")
    league.have_the_last_word(f"score {entrant.number} {number}")
    del played.corrections[entrant.number]
    _tell_of_it(league, entrant, wording.restored(number))
    return f"The correction is taken back. {name} has what the judge scores for round {number}."


def _round(league: League, number: int) -> Round:
    if not 0 < number <= len(league.record.rounds):
        raise Declined(f"Round {number} has not been started.")
    return league.record.rounds[number - 1]


def _tell_of_it(league: League, entrant: Entrant, notice: Notice) -> None:
    league.tell([entrant.address], notice)
    if league.record.over:  # Otherwise the next standings will show it.
        league.record.news = "The director has changed a score."
