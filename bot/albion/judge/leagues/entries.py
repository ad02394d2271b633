"""Who is in a league, and who must not meet."""

import unicodedata
from collections.abc import Sequence
from datetime import timedelta

from albion.judge.game.errors import Declined
from albion.judge.game.game import Game
from albion.judge.game.transaction import Transaction
from albion.judge.leagues import rounds, scores, terms
from albion.judge.leagues.league import League, addresses_in, changing
from albion.judge.people.reliability import shortfall
from albion.post.message.addresses import valid_address
from albion.reports.league import notices as wording
from albion.reports.letters.notices import Notice
from albion.reports.prose import listed, one_line
from albion.same_address import plain_address
from albion.store import addresses, games, rate_counts
from albion.store.club import leagues, people
from albion.store.club.league_records import Entrant, Part

MOST_ENTRANTS = 500
MOST_GROUPS = 500
LONGEST_NAME = 40
_TOLD_A_DAY = 2  # Of one person's comings and goings.


def join(league: League, address: str, part: Part, name: str) -> str:
    """At the person's own wish. Joining again changes a name, or a standby into a player."""
    record, known = league.record, _known(league, address)
    if known and known.part == "removed":
        raise Declined(f"The director has taken you out of {league.name}, and must ADD you again.")
    if record.terms.entry == "closed" and not (known and known.part == part):
        raise Declined(f"{league.name} is closed to entries. Ask its director.")
    if not known:
        boards = terms.board_settings(league.transaction, record.terms.variant, record.terms.boards)
        if why := shortfall(league.transaction.connection, boards, address):
            raise Declined(f"{league.name} {why}. Its director can still add you.")
    is_news = not known or known.part != part
    entrant = _enter(league, address, part, name)
    entrant.unasked = False
    if is_news:
        _tell_the_directors(league, entrant)
    return _welcome(league, entrant).text


def add(league: League, typed: str, part: Part, name: str) -> str:
    entrant = _enter(league, address_in(league.transaction, typed), part, name)
    league.tell([entrant.address], _welcome(league, entrant))
    return f"{entrant.address} is {part} #{entrant.number}, and has been told."


def add_director(league: League, typed: str) -> str:
    record, address = league.record, address_in(league.transaction, typed)
    if record.is_directed_by([plain_address(address)]):
        raise Declined(f"{address} directs {league.name} already.")
    entrant = _known(league, address)
    if record.terms.anonymous and entrant and _may_be_playing(league, entrant):
        raise Declined(terms.DIRECTOR_SEES_ALL)
    record.directors.append(address)
    league.tell([address], greeting(league))
    later = " On boards that have started, ADD GM names another GM." * bool(record.running)
    return f"{address} is a director, and has been told.{later}"


def _may_be_playing(league: League, entrant: Entrant) -> bool:
    """Someone who has left keeps the seats that they hold."""
    theirs = games.seating(league.transaction.connection, entrant.address)
    seated = any(board.game_id in theirs for board in league.record.running)
    return seated or entrant.part in ("player", "standby")


def greeting(league: League) -> Notice:
    judge, chosen = league.transaction.installation.address, league.record.terms
    return wording.created(league.name, judge, listed=chosen.listed and chosen.entry == "open")


def address_in(transaction: Transaction, typed: str) -> str:
    found = addresses_in(typed)
    if len(found) != 1 or not (address := valid_address(found[0])):
        raise Declined(f'"{typed}" is not one email address.')
    if transaction.installation.answers_to(address):
        raise Declined("That is the judge's own address.")
    return address.lower()


def _addresses_of(league: League, address: str) -> frozenset[str]:
    return people.everybody(league.transaction.connection).at(address)


def _known(league: League, address: str) -> Entrant | None:
    record = league.record
    return record.entrant_with([plain_address(address)]) or record.entrant_with(
        _addresses_of(league, address)
    )


def _enter(league: League, address: str, part: Part, name: str) -> Entrant:
    record, entrant, name = league.record, _known(league, address), _fit_name(name)
    if record.over or not (record.rounds_left or part == "standby" or entrant):
        raise Declined(f"{league.name} has no round left to start.")
    theirs = addresses.writes_for(league.transaction.connection, address)
    if record.terms.anonymous and record.is_directed_by(theirs | _addresses_of(league, address)):
        raise Declined(terms.DIRECTOR_SEES_ALL)
    if not entrant:
        if len(record.entrants) >= MOST_ENTRANTS:
            raise Declined(f"A league has room for {MOST_ENTRANTS} people.")
        entrant = Entrant(len(record.entrants) + 1, address, part, unasked=True)
        record.entrants.append(entrant)
        name = name or people.names(league.transaction.connection).get(plain_address(address), "")
    league.have_the_last_word(f"entry {entrant.number}")
    if part == "standby" and record.running and entrant.number not in record.new_standbys:
        record.new_standbys += (entrant.number,)
    entrant.unasked |= entrant.part != part
    entrant.part, entrant.name = part, name or entrant.name
    scores.note_forfeits(league, entrant)
    return entrant


def _fit_name(typed: str) -> str:
    # No unseen character may turn the lines of a table round.
    seen = "".join(c for c in one_line(typed) if unicodedata.category(c) != "Cf")
    name = seen.strip(' "“”')
    if len(name) > LONGEST_NAME or "@" in name or "#" in name:
        raise Declined(
            f"A name is published, so it has no @ or #, and at most {LONGEST_NAME} characters."
        )
    return name


def _welcome(league: League, entrant: Entrant) -> Notice:
    return wording.entered(
        league.name,
        entrant.name or f"Player {entrant.number}",
        standby=entrant.part == "standby",
        unnamed=not entrant.name,
        terms=terms.in_brief(league.record.terms),
    )


def _tell_the_directors(league: League, entrant: Entrant) -> None:
    record, transaction = league.record, league.transaction
    tally = f"entries of league {record.id} by {entrant.address}"
    if (
        rate_counts.count(transaction.connection, tally, transaction.now, timedelta(days=1))
        <= _TOLD_A_DAY
    ):
        who = f"{league.names()[entrant.number]} ({entrant.address})"
        notice = wording.entry_changed(who, entrant.part, len(record.numbers("player")))
        league.tell((one for one in record.directors if one != entrant.address), notice)


def leave(league: League, address: str) -> str:
    entrant = _known(league, address)
    if not entrant or entrant.part in ("left", "removed"):
        raise Declined(f"You are not entered in {league.name}.")
    league.have_the_last_word(f"entry {entrant.number}")
    entrant.part = "left"
    _tell_the_directors(league, entrant)
    return (
        f"You have left {league.name}, and will be given no more seats in it. Your scores stand. "
        "So does a seat that you hold now: to give that up too, reply to its mail with RESIGN."
    )


def remove(league: League, who: str) -> str:
    entrant = league.entrant_named(who)
    league.have_the_last_word(f"entry {entrant.number}")
    if entrant.part in ("player", "standby"):
        league.tell([entrant.address], wording.removed(league.name))
    entrant.part = "removed"
    boards = [
        board.name
        for board in league.record.running
        if any(place.entrant == entrant.number for place in board.places)
    ]
    seat = f" A seat on {listed(boards)} is theirs until you REPLACE them there." * bool(boards)
    return f"{league.names()[entrant.number]} will not be seated again. Their scores stand.{seat}"


def remove_director(league: League, typed: str) -> str:
    record, address = league.record, address_in(league.transaction, typed)
    others = [one for one in record.directors if plain_address(one) != plain_address(address)]
    if others == record.directors:
        raise Declined(f"{address} does not direct {league.name}.")
    if not others:
        raise Declined(
            "A league needs a director. First ADD DIRECTOR and your successor's address."
        )
    record.directors = others
    league.tell([address], wording.no_longer_directs(league.name))
    later = " On boards that have started, they are a GM until ejected." * bool(record.running)
    return f"{address} no longer directs {league.name}.{later}"


def keep_apart(league: League, who: Sequence[str]) -> str:
    record, (group, names) = league.record, _group(league, who)
    if len(record.apart) >= MOST_GROUPS:
        raise Declined(f"A league keeps at most {MOST_GROUPS} groups apart.")
    if group not in record.apart:
        record.apart.append(group)
    trouble = rounds.trouble_with_rivals(league)
    return f"From the next round on, {names} will not meet. {trouble}".strip()


def let_meet(league: League, who: Sequence[str]) -> str:
    record, (group, names) = league.record, _group(league, who)
    freed, kept = set(group), list[tuple[int, ...]]()
    if not any(len(freed.intersection(old)) > 1 for old in record.apart):
        raise Declined(f"{names} are not kept apart.")
    for old in record.apart:
        # Each of them is still kept from the rest of the group.
        parts = [{*old} - freed | {one} for one in old if one in freed] or [{*old}]
        kept += [tuple(sorted(part)) for part in parts if len(part) > 1]
    record.apart = [*dict.fromkeys(kept)]
    return f"{names} may meet."


def _group(league: League, who: Sequence[str]) -> tuple[tuple[int, ...], str]:
    group = tuple(sorted({league.entrant_named(one).number for one in who}))
    if len(group) < 2:
        raise Declined("Name two people or more, with commas between them.")
    league.have_the_last_word(f"apart {group}")
    return group, listed(map(league.names().__getitem__, group))


def follow_a_move(game: Game, old: str, new: str) -> None:
    """Someone has moved a seat on a board to another address, so the league writes there too."""
    if not (league_id := leagues.of_game(game.transaction.connection, game.record.id)):
        return
    with changing(game.transaction, league_id) as league:
        record = league.record
        record.directors = [*dict.fromkeys(new if one == old else one for one in record.directors)]
        entrant = record.entrant_with([plain_address(old)])
        if entrant and record.entrant_with([plain_address(new)]) in (None, entrant):
            entrant.earlier = tuple(sorted({*entrant.earlier, entrant.address} - {new}))
            entrant.address = new
