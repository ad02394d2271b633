"""Ratings and records, and the names under which they are shown."""

import re

from albion import work
from albion.judge.commands.context import Context, Proof
from albion.judge.commands.registry import Role, command, need_proof_of_sender
from albion.judge.game.errors import Declined
from albion.judge.people.ratings import ladders
from albion.judge.people.reliability import record_of
from albion.reading.commands import requests as r
from albion.reports.letters import people as wording
from albion.same_address import plain_address
from albion.store import games
from albion.store.club import people
from albion.store.sql import take_turn

LONGEST_NICKNAME = 30

_NICKNAME = re.compile(r"[^\W_](?:[\w '’-]|\.(?!\w\w))*")  # No address, and no link.
_STEPS_TO_RATE = work.STEPS_A_MAIL // 4  # Every finished game is gone through.


@command(r.MyRecord, allowed=Role.ANYONE, asks=True)
def my_record(request: r.MyRecord, context: Context) -> str:
    """MY RECORD: your rating, and how many moves you have sent on time and missed."""
    connection, sender = context.transaction.connection, context.sender
    if sender.proof is Proof.NONE and len(people.everybody(connection).at(sender.address)) > 1:
        need_proof_of_sender(context)  # It may be an address that the person has left.
    work.spend(_STEPS_TO_RATE)
    record = record_of(connection, sender.address)
    return wording.record_text(record, ladders(connection), plain_address(sender.address))


@command(r.Ratings, allowed=Role.ANYONE, asks=True)
def ratings(request: r.Ratings, context: Context) -> str:
    """RATINGS: everybody's, with no addresses."""
    work.spend(_STEPS_TO_RATE)
    reader = plain_address(context.sender.address)
    return wording.ratings_text(ladders(context.transaction.connection), reader)


@command(r.Nickname, allowed=Role.ANYONE)
def nickname(request: r.Nickname, context: Context) -> str:
    """SET NICKNAME Ann: the name under which everybody sees your rating. NO NICKNAME drops it."""
    connection, sender = context.transaction.connection, context.sender
    name = request.name.strip('"“”')
    if name and not games.seating(connection, *sender.addresses):
        raise Declined("Only someone who is in a game, or has finished one, can have a nickname.")
    if name and (len(name) > LONGEST_NICKNAME or not _NICKNAME.fullmatch(name)):
        raise Declined(f"A nickname has up to {LONGEST_NICKNAME} letters, digits and spaces.")
    need_proof_of_sender(context)
    take_turn(connection, "nicknames")
    person = people.everybody(connection).at(sender.address)
    if people.name_is_taken(connection, name, but_by=person):
        raise Declined("Somebody else has that nickname.")
    people.drop_names(connection, person)
    if not name:
        return "You have no nickname, so nobody else can tell which rating is yours."
    people.give_name(connection, sender.address, name)
    return f"RATINGS will call you {name}."
