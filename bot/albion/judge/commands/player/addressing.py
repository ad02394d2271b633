"""Where a letter turns to somebody: "For the judge:", "Press Austria", "Italy only:"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from albion.reading.commands.answers import is_harmless
from albion.reading.commands.layout import (
    goes_on,
    heads_more,
    is_punctuated,
    is_wrapped,
    sentences,
)
from albion.reading.commands.vocabulary import vocabulary, words_of
from albion.reading.orders import looks_like_orders
from albion.reading.syntax.names import find_hailed, find_province
from albion.reading.syntax.tokens import keywords
from albion.rules.units import Power
from albion.rules.variant import Variant

EVERYONE = "all"

_CLAUSE = re.compile(r"([^,:;!()\[\]—]*+)([,:;!()\[\]—]?)")
_DASH = re.compile(r" [-–—]+ ")
_GAME_MASTER = re.compile(r"game[ -]master", re.IGNORECASE)
_POSSESSIVE = re.compile(r"\w['’]s\b")
_SALUTATION = re.compile(r"(?i:(?:my )?dear|hi|hello|hey)(?: [A-Z][\w.]*+){1,3},")
_TOWARDS = ("to", "for")
_POINTERS = ("this", "next", "following")
_LONGEST_LABEL = 8  # Words.
_LINE_END = "\n"


class Address(Struct, frozen=True):
    line: int
    text: str
    powers: tuple[Power, ...] = ()  # Empty, if it is to the judge or the GM.
    kind: Literal["for", "only for", "not for"] = "for"


def addresses_in(
    lines: Sequence[str], variant: Variant, writer: Power, officials: frozenset[str]
) -> Iterator[Address]:
    """`officials` are the words for those who run the game, and are not among the readers."""
    known, said = vocabulary(), sentences(lines)
    for at, (n, sentence) in enumerate(said):
        plain = _GAME_MASTER.sub("GM", sentence)
        parts = _CLAUSE.findall(_DASH.sub("—", plain))
        clauses = [(words, mark) for text, mark in parts if (words := _telling(text))]
        if _turns_to(plain, officials, variant) or any(_hails(*one, officials) for one in clauses):
            yield Address(n, sentence)
        if not clauses or (len(clauses) == 1 and at + 1 == len(said)):
            continue
        for words, mark in clauses:
            if kept_from := _kept_from(words, mark, variant):
                yield Address(n, sentence, kept_from, "not for")
        label, colon, _ = plain.partition(":")
        for text in (label + colon, plain) if colon else (plain,):
            if hailed := _headed_to(text, variant, _after(lines, n, text)):
                only = colon and text != label and _is_private(label)
                yield Address(n, sentence, hailed, "only for" if only else "for")
        if hailed := _between_capitals(label + colon, variant, writer):
            yield Address(n, sentence, hailed)
        towards = plain.endswith(".") and any(one in _TOWARDS for one in clauses[-1][0])
        lead, powers = _ending_in_powers(_telling(plain) if towards else [], variant)
        if powers and EVERYONE not in powers and at + 1 < len(said):
            apart = lines[n].strip() == sentence and not (n and lines[n - 1].strip())
            if _announces(lead, apart=apart) and len(said[at + 1][1].split()) > 1:
                yield Address(n, sentence, powers)
        words, mark = clauses[0]
        lead, powers = _ending_in_powers(words, variant)
        alone = len(clauses) == 1
        private = mark == ":" and not known.privately.isdisjoint(words_of(parts[0][0]))
        if EVERYONE in powers and mark != ":":  # "For all - and I mean all - of this year".
            continue
        if powers and private and all(map(_leads, lead)):
            yield Address(n, sentence, powers, "only for")
        elif powers and _is_a_heading(lead, mark, variant, writer, alone=alone or _urges(clauses)):
            yield Address(n, sentence, powers)
    for n, line in enumerate(lines):  # "To Austria" needs no stop, so it may end no sentence.
        words = _telling(line) if len(line) <= _LONGEST_LABEL * 8 else []
        if words and heads_more(lines, n) and not is_wrapped(lines, n + 1):
            starts = not line.lstrip()[0].islower() or not is_wrapped(lines, n)
            if (
                starts
                and len(words) > 1
                and (hailed := _headed_to(line, variant, _after(lines, n, line)))
            ):
                yield Address(n, line, hailed)
        if not words or (is_punctuated(line) and not words[0].startswith("pres")):
            continue
        lead, powers = _ending_in_powers(words, variant)
        if not powers or not heads_more(lines, n):
            continue
        if line.lstrip()[0].islower() and goes_on(lines, n) and is_wrapped(lines, n):
            continue  # The end of a wrapped sentence.
        opens = n == 0 or not lines[n - 1].strip()
        if _is_a_heading(lead, _LINE_END, variant, writer, alone=opens):
            yield Address(n, line, powers)
    for n, line in enumerate(lines[:-1]):  # With no "my", it is a heading for the judge.
        bare = line.strip(" :*-=").lower() == "orders" and not (n and lines[n - 1].strip())
        if bare and any(looks_like_orders(one, variant) for one in lines[n + 1 : n + 3]):
            yield Address(n, line)


def begins_anew(lines: Sequence[str], variant: Variant) -> int | None:
    """The line of a salutation, such as "Dear Franz,", that comes when the letter is under way."""
    written = [(n, line.strip()) for n, line in enumerate(lines) if line.strip()]
    for (_, above), (n, line) in pairwise(written[:-1]):
        if not _SALUTATION.fullmatch(line) or lines[n - 1].strip():
            continue
        quoted = above.endswith((":", " this."))  # It opens a letter that is being passed on.
        if not (quoted or any(find_hailed(variant, one) for one in words_of(line)[1:])):
            return n
    return None


def _announces(lead: Sequence[str], *, apart: bool) -> bool:
    """A whole sentence may only turn to a power: "Now my letter to", or `apart`, "And one for"."""
    known = vocabulary()
    if not lead or lead[-1] not in _TOWARDS or (known.persons | known.greetings) & {*lead}:
        return False
    idle = (*_POINTERS, *known.parts, *known.assent)
    own = [one for one in lead if not (one in idle or _leads(one) or is_harmless(one))]
    if apart:
        return len(own) <= (lead[0] in _POINTERS)
    return not own and any(map(_names_a_letter, lead))


def _between_capitals(label: str, variant: Variant, writer: Power) -> tuple[Power, ...]:
    """A home centre may stand for its power: "To Vienna:", "Paris to Constantinople:"."""
    words = _telling(label) if label.endswith(":") else []
    if "to" not in words or len(words) > _LONGEST_LABEL:
        return ()
    at, board = words.index("to"), variant.board
    lead = [word for word in words[:at] if word != "from" and not _leads(word)]
    source, target = (find_province(variant, " ".join(one)) for one in (lead, words[at + 1 :]))
    if not target or target not in board.centres or not (power := board.spaces[target].home):
        return ()
    if source and board.spaces[source].home == writer:
        return () if target in board.spaces[source].around else (power,)  # Or it is a move.
    return (power,) if not lead or find_hailed(variant, " ".join(lead)) == writer else ()


def _is_private(label: str) -> bool:
    return not vocabulary().privately.isdisjoint(words_of(label)[-2:])


def _after(lines: Sequence[str], n: int, label: str) -> str:
    """The first word under a label that has a comma, or beside it."""
    if "," not in label:
        return ""
    rest = " ".join([lines[n].partition(label.strip())[2][:40], *lines[n + 1 : n + 3]])
    return "".join(words_of(rest[:80])[:1])


def _headed_to(label: str, variant: Variant, following: str) -> tuple[Power, ...]:
    """A short label is an address to the powers in it, unless they are plainly its topic."""
    known, words = vocabulary(), _telling(label)
    if not 0 < len(words) <= _LONGEST_LABEL or is_punctuated(label):
        return ()
    mark = label.rstrip()[-1]
    if words[0] == "dear":  # "Dear Sultan Mehmed,".
        return tuple(filter(None, (find_hailed(variant, one) for one in words if len(one) > 2)))
    # After words that can only be sending it, anything may follow: "To the Austrian player:".
    for end in range(len(words) - 1, 1, -1) if mark == ":" else ():
        lead, powers = _ending_in_powers(words[:end], variant)
        if powers and EVERYONE not in powers and _sends(lead):
            return powers
    if _POSSESSIVE.search(label) and known.privately.isdisjoint(words):
        return ()
    while words and (_leads(words[-1]) or words[-1] == "your") and not words[-1].isdecimal():
        words.pop()
    lead, powers = _ending_in_powers(words, variant)
    if not powers or EVERYONE in powers or not lead or _sends(lead):
        return () if EVERYONE in powers else powers
    if lead[0] in _TOWARDS:  # "To the King of England:", unlike "To beat Germany:".
        return powers if f" {lead[1]}" not in label or " the " in label else ()
    if mark == ":" and lead[-1] == "for" and _names_a_letter(lead[-2]):
        return powers  # "I have a message for Italy:".
    told = any(word in known.persons or word.endswith("ed") for word in lead)
    if (told and mark != ",") or any(find_province(variant, one) for one in lead if len(one) > 4):
        return ()
    if lead[-1] in _TOWARDS:  # "Reply to Italy:", unlike "Bad news for Italy:".
        sent = lead[-1] == "to" or lead[-2] == "is"
        return powers if sent and (mark == ":" or len(lead) == 2) else ()
    short = (
        len(lead) <= 3 if mark in ",:" else len(lead) == 1 and (":" not in label or label.isupper())
    )
    attacks = "ATTACK" in keywords().entries.get(lead[-1], ())
    spoken_of = "," in label and following in ("he", "she")  # "Main worry, Italy: he is silent".
    return powers if short and known.topics.isdisjoint(lead) and not (attacks or spoken_of) else ()


def _urges(clauses: Sequence[tuple[list[str], str]]) -> bool:
    """As "Austria, let's talk" does, unlike "Austria, I think, is lying"."""
    return len(clauses) == 2 and clauses[1][0][0] in ("let", "you", "can", "shall")


def _sends(lead: Sequence[str]) -> bool:
    """As "To", "Message for" and "Can you send this to" do, and "I sent a note to" does not."""
    if not lead or lead[-1] not in _TOWARDS:
        return False
    known = vocabulary()
    asks = "this" in lead and not known.send.isdisjoint(lead)
    named = any(map(_names_a_letter, lead)) and known.persons.isdisjoint(lead)
    return asks or named or all(map(_leads, lead))


def _telling(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in vocabulary().padding]


def _ending_in_powers(
    words: Sequence[str], variant: Variant
) -> tuple[list[str], tuple[Power, ...]]:
    """The powers with which a label ends, and the words before them."""
    lead, powers = list(words), list[Power]()
    while lead and not powers and lead[-1] in vocabulary().privately:
        lead.pop()
    initials = {variant.board.letter(power).lower(): power for power in variant.powers}
    spelt = [word for word in lead if word not in initials][-1:] in (["to"], ["press"])
    while lead and len(words) <= _LONGEST_LABEL:
        if len(word := lead[-1]) > 2:
            power = EVERYONE if word in vocabulary().everyone else find_hailed(variant, word)
        else:
            power = initials.get(word) if spelt else None
        if not power:
            break
        powers.append(power)
        lead.pop()
    return lead, tuple(powers) if EVERYONE not in powers or any(map(_leads, lead)) else ()


def _kept_from(words: Sequence[str], mark: str, variant: Variant) -> tuple[Power, ...]:
    """As in "Not for Russia:" and "Don't pass this on to Russia"."""
    known = vocabulary()
    if "not" not in words or (mark not in (":", ")", "]") and "this" not in words):
        return ()
    lead, powers = _ending_in_powers(words, variant)
    sends = lead[-1:] == ["to"] and known.send & {*lead} and known.persons.isdisjoint(lead)
    return powers if sends or lead[-2:] == ["not", "for"] else ()


def _names_a_letter(word: str) -> bool:
    """People misspell PRESS."""
    return word in vocabulary().letters or (word.startswith("pres") and len(word) <= len("presss"))


def _leads(word: str) -> bool:
    """Whether it may stand before a name, in an address."""
    return word in (*_TOWARDS, *vocabulary().privately) or _names_a_letter(word) or word.isdecimal()


def _is_a_heading(
    lead: Sequence[str], mark: str, variant: Variant, writer: Power, *, alone: bool
) -> bool:
    """Whether a power's name, after these words and before this mark, is an address to it."""
    known = vocabulary()
    if known.privately.issuperset(lead):
        return alone and mark in (",", ":", "—", _LINE_END)
    if known.greetings.issuperset(lead):
        return "thanks" not in lead
    if lead[0] in (*_POINTERS, *known.parts) and lead[-2:] == ["is", "for"]:
        return alone
    others = [word for word in lead if not _leads(word)]
    if others and (lead[-1] not in _TOWARDS or not known.persons.isdisjoint(others)):
        return False
    own = all(word == "from" or find_hailed(variant, word) == writer for word in others)
    set_off = mark in (":", "—", _LINE_END) or (mark == "," and (alone or lead[0] == "press"))
    return set_off and (own or any(map(_names_a_letter, lead)))


def _turns_to(sentence: str, officials: frozenset[str], variant: Variant) -> bool:
    """With no stop to show it: "for the judge a mar-pie", "Judge please file this"."""
    known, words = vocabulary(), [word for word in words_of(sentence) if word != "the"]
    at = next((n for n, word in enumerate(words) if word in officials), None)
    if at is None:
        return False
    if at == 0:
        return words[1:2] == ["please"] or looks_like_orders(sentence.partition(" ")[2], variant)
    # "I have sent my orders to the judge" is only news.
    told = words[at - 1] == "to" and not known.persons.isdisjoint(words[:at])
    return words[at - 1] in _TOWARDS and (at == 1 or (words[at - 2] in known.orders and not told))


def _hails(words: Sequence[str], mark: str, officials: frozenset[str]) -> bool:
    """As in "Judge,", "Hi GM!", "Orders for the judge:" and "This part is for the judge."."""
    if officials.isdisjoint(words):
        return False
    if all(word in officials or word in vocabulary().greetings or _leads(word) for word in words):
        return True
    if words[-1] not in officials:
        return words[0] in officials and mark == ":" and len(words) <= 3
    labels = mark == ":" and len(words) <= _LONGEST_LABEL and words[-2] in _TOWARDS
    return labels or (words[-2] == "for" and not {"is", "are", "this", "these"}.isdisjoint(words))
