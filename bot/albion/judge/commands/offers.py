"""The orders that a receipt asks about, and the reply that takes them: YES, or "Norway"."""

import re
from collections.abc import Sequence
from datetime import datetime

from albion.judge.commands.context import Sender
from albion.judge.commands.orders import OrderReport, has_orders
from albion.judge.game.game import Game
from albion.judge.game.order_file import entries_of
from albion.reading.commands.answers import choice_words, is_harmless, place_named, read_answer
from albion.reading.commands.vocabulary import vocabulary, words_of
from albion.reading.syntax.names import find_province
from albion.reports.notation import write_entry
from albion.rules.orders.filing import file_orders
from albion.rules.orders.submission import Cancel, Entry
from albion.store.records import Offer, Seat

MOST_OFFERS = 40
_LONGEST_CHOICE = 8  # Words.
_LONGEST_REPLY = 3  # Lines.
_MARKS = {"north": "NC", "south": "SC", "east": "EC", "west": "WC", "army": "A", "fleet": "F"}

Chosen = list[tuple[Seat, list[str]]]


def offers_in(report: OrderReport, made: datetime) -> list[Offer]:
    """Two orders that cannot both stand are a choice, which YES does not make."""
    game, seat = report.game, report.seat
    single = [one.entry for one in report.unfiled if one.offered]
    single += [options[0] for options in report.questions if len(options) == 1]
    groups: list[list[Entry]] = []
    for entry in list(dict.fromkeys(single))[:MOST_OFFERS]:
        rivals = next((one for one in groups if _clash(game, seat, one[0], entry)), None)
        if rivals:
            rivals.append(entry)
        else:
            groups.append([entry])
    choices = [options for options in report.questions if len(options) > 1][:MOST_OFFERS]
    return [Offer(seat.name, tuple(options), made) for options in (*groups, *choices)]


def _clash(game: Game, seat: Seat, one: Entry, other: Entry) -> bool:
    if isinstance(one, Cancel) or isinstance(other, Cancel):
        return False
    both = file_orders(game.variant, game.orderable(seat), seat.power, [[one, other]])
    return len(entries_of(both.submission)) < 2


def answer_to_offers(
    game: Game, asked: Seat, lines: Sequence[str], sender: Sender
) -> tuple[Chosen, Sequence[str]]:
    """The orders that a mail takes up, seat by seat, and its lines that say more."""
    offers = [offer for offer in asked.turn.offers if offer.made <= sender.arrived]
    picked: list[tuple[str, Entry]] = []
    rest = lines
    # A yes with other talk, in reply to an older mail, is about something else.
    has_seen = all((sender.answers_mail_of or one.made) >= one.made for one in offers)
    if answer := read_answer(lines, (), lambda line: has_orders(game, [line])):
        # "I sent the wrong one" owns a mail, and takes no order.
        alone = answer.outright or not (answer.claims or has_orders(game, answer.rest))
        if answer.agrees and alone and (answer.plain or has_seen):
            picked = [(one.seat, one.options[0]) for one in offers if len(one.options) == 1]
        rest = answer.rest if picked or answer.word == "no" else lines
    if not picked and not has_orders(game, lines) and (words := choice_words(lines)):
        picked = [(one.seat, entry) for one in offers if (entry := _pick(game, one, words))]
        rest = () if picked and sum(map(bool, map(str.strip, lines))) <= _LONGEST_REPLY else rest
    chosen = [
        (seat, [write_entry(game.variant, entry) for name, entry in picked if name == seat.name])
        for seat in game.players
    ]
    return [(seat, orders) for seat, orders in chosen if orders], rest


def may_be_an_answer(game: Game, lines: Sequence[str]) -> bool:
    """A few words that are not an order, a no, or mere thanks: "Sounds good"."""
    said = [line for line in lines if line.strip()]
    if not 0 < len(said) <= _LONGEST_REPLY:
        return False
    known, words = vocabulary(), words_of(" ".join(said))
    if len(words) > _LONGEST_CHOICE or not known.no.isdisjoint(words):
        return False
    polite = all(one in ("ok", "okay") or is_harmless(one) for one in words)
    return not (polite and known.thanks & {*words}) and not has_orders(game, said)


def _pick(game: Game, offer: Offer, words: Sequence[str]) -> Entry | None:
    """The one option that the words tell from the others."""
    options = offer.options
    if len(options) < 2 or len(words) > _LONGEST_CHOICE:
        return None
    if (place := place_named(words)) is not None:
        return options[place] if place < len(options) else None
    telling = [word for word in words if not is_harmless(word) and word != "coast"]
    spelt = [set(re.split("[ /]", str(option))) for option in options]
    common = set.intersection(*spelt)
    named = find_province(game.variant, " ".join(telling))
    marks = {named} if named and any(named in one for one in spelt) else set[str | None]()
    marks = marks or {_MARKS.get(word) or _code(game, word, spelt) for word in telling}
    if None in marks:  # It says something else as well.
        return None
    fitting = [one for one, own in zip(options, spelt, strict=True) if marks <= own]
    return fitting[0] if len(fitting) == 1 and not marks <= common else None


def _code(game: Game, word: str, spelt: Sequence[set[str]]) -> str | None:
    return (
        word.upper()
        if any(word.upper() in one for one in spelt)
        else find_province(game.variant, word)
    )
