"""Signs that a mail is a letter to another player, whose sentences are no orders."""

from albion.reading.commands.vocabulary import vocabulary
from albion.reading.prose.doubts import Doubt, doubt_in
from albion.reading.prose.remarks import COURTESY, HARMLESS
from albion.reading.prose.sentences import JOINED, Line, Sentence
from albion.reading.syntax.tokens import keywords
from albion.rules.units import Power

_OF_PLAY = frozenset(("SUPPORT_FIRST", "CARRY_FIRST", "MOVE_FIRST", "ATTACK", "ARMY", "FLEET"))


def addressee(line: Line) -> Power | None:
    """The power that a mail's first line speaks to: "Hi Italy!", "Italy,", "To England:"."""
    sentence = line.sentences[0]
    parts = [one for one in sentence.parts if one.phrase or not one.remark.only(*COURTESY)]
    power = parts[0].remark.find("power") if parts else None
    if not power or power.text.endswith("'s"):
        return None
    first, more = parts[0], sentence.parts[sentence.parts.index(parts[0]) + 1 :][:2]
    terms, named = first.remark.terms, first.remark.terms.index(power)
    opening, last = first.words[0].key, named + 1 == len(terms)
    if opening in ("hi", "hello", "hey", "dear", "greetings") and named <= 3:
        return power.power
    if last and (first.remark.opens_with("greeting") or opening in ("to", "for")) and named == 1:
        return power.power
    # "Ciao Italy!" and "My dear Italian friend," are said to it, and "Death to Italy!" of it.
    salutes = sentence.ending == "!" or line.words[-1].key == ","
    if salutes and named and len(terms) <= 4 and not more and not doubt_in(first.remark):
        cry = any(word.key in ("to", *vocabulary().topics) for word in first.words)
        return None if cry else power.power
    # "Italy, Austria and Turkey are against me" speaks to nobody, nor does the label "Italy:".
    listed = any(
        (one.joint == JOINED or one.remark.opens_with("power")) and len(one.remark.terms) > 1
        for one in more[:1]
    ) or any(one.remark.past("join").opens_with("power") for one in more[1:])
    called = more[0].joint > JOINED and not more[0].bracketed if more else sentence.ending != ":"
    hails = line.words[-1].key == "," or sentence.ending == "!" or len(sentence.parts) > 1
    alone = len(terms) == 1 and called and hails and not listed
    return power.power if alone else None


def says_nothing(sentence: Sentence, signs: bool) -> bool:
    """A greeting, a courtesy or, where the mail could be signed, a name."""
    terms = [term for remark in sentence.remarks for term in remark.terms]
    names = [term.text for term in terms if term.sorts.isdisjoint(HARMLESS)]
    greets = any("greeting" in term.sorts for term in terms)
    named = len(names) <= 3 and all(name[0].isupper() for name in names)
    return not names or (named and (greets or (signs and not sentence.ending)))


def discusses(sentence: Sentence) -> bool:
    """Besides any orders, it speaks of the board."""
    keys = (word.key for part in sentence.parts if not part.phrase for word in part.words)
    of_play = (_OF_PLAY.intersection(keywords().entries.get(key, ())) for key in keys if key[3:])
    return any(of_play) or any(one.find("place", "power") for one in sentence.remarks)


def speaks_to_a_player(sentence: Sentence) -> bool:
    """It says "you" and speaks of the board: "I'll support you into Belgium"."""
    says_you = any(one.find("you") for one in sentence.remarks)
    return says_you and (discusses(sentence) or any(part.is_order for part in sentence.parts))


def advises(sentence: Sentence) -> bool:
    """One of its clauses, outside brackets, has both "you" and a place or a power."""
    clauses = (part.remark for part in sentence.parts if not part.bracketed)
    return any(one.find("you") and one.find("place", "power") for one in clauses)


def seeks_agreement(sentence: Sentence) -> bool:
    """As "Deal?" and "What do you think?" do, and "When is the deadline?" does not."""
    terms = [term for remark in sentence.remarks for term in remark.terms]
    asks_you = any("you" in one.sorts or one.text == "we" for one in terms)
    return sentence.asks and (len(terms) <= 2 or asks_you)


def among_talk(sentence: Sentence) -> Doubt | None:
    """Among talk of the board it must hold little besides orders; among any talk, no "we"."""
    if any(word.key.split("'")[0] == "we" for part in sentence.parts for word in part.words):
        return Doubt("letter")
    so = max((at for at, part in enumerate(sentence.parts) if part.words[0].key == "so"), default=0)
    for part in sentence.parts[so * (not any(one.phrase for one in sentence.parts[:so])) :]:
        remark = part.remark.past("join", "courtesy")
        unnamed = part.phrase and not all(one.name for one in part.phrase.clause.all("actor"))
        aside = part.bracketed or remark.opens_with("greeting", "reason", "rather")
        if unnamed or not (aside or remark.only(*HARMLESS, "place")):
            return Doubt("remark", remark.text)
    return None
