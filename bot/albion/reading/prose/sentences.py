"""A paragraph cut into lines, sentences and parts, each part a phrase or a remark."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Final

from msgspec import Struct

from albion.reading.prose.remarks import (
    CHANGE,
    COURTESY,
    HARMLESS,
    Remark,
    Writer,
    remark_of,
    sorts_of,
)
from albion.reading.syntax.find_orders import Phrase
from albion.reading.syntax.tokens import remark_words
from albion.reading.syntax.words import GLUED, NEW_LINE, WIDE, Word
from albion.rules.units import Province

# How a part is joined to the one before it, closest first.
TOUCHING: Final = 0
JOINED: Final = 1  # It begins with "and", "but" or the like.
DASH: Final = 2  # Or a table's bar: what follows may be more of the order.
PAUSE: Final = 3
COLON: Final = 4
STOP: Final = 5

_JOINTS = {
    **dict.fromkeys(("-", "->", "=", "<"), DASH),
    **dict.fromkeys((",", "(", ")", "...", "#", "%"), PAUSE),
    ":": COLON,
    **dict.fromkeys((".", "!", "?", ";"), STOP),
}
_PROMISES = ("will", "shall", "should", "must", "is to", "are to", "will both")
_NO_ORDERS = ("", "heading", "status", "condition", "otherwise", "end_if")


class Fragment(Struct):
    words: list[Word]
    joint: int
    bracketed: bool
    phrase: Phrase | None = None
    remark: Remark = Remark()  # Empty for a phrase.

    @property
    def verb(self) -> str:
        return self.phrase.clause.verb if self.phrase else ""

    @property
    def is_order(self) -> bool:
        return self.verb not in _NO_ORDERS

    @property
    def in_notation(self) -> bool:
        """Whether it is written as only an order is, unlike "Paris to Brest" or "Hold Rome"."""
        if not self.phrase:
            return False
        clause = self.phrase.clause
        if clause.verb in ("bare", "adjoined"):
            return clause.mentions[0].kind != "" and not clause.mentions[0].written.islower()
        mentions = [mention for one in (clause, *clause.inner) for mention in one.mentions]
        coded = mentions if "ARROW" in clause.terminals else mentions[:1]
        return any(mention.kind for mention in mentions) or any(
            one.name and len(one.written) == 3 and not one.doubtful for one in coded
        )

    @property
    def is_typed(self) -> bool:
        """Whether it has the marks that no sentence has, as in "Par - Bur" and "A Par H"."""
        return self.in_notation and any(word.key in ("-", "->", "a", "f") for word in self.words)

    @property
    def is_open_ended(self) -> bool:
        """A support to hold that does not say so, and could be the start of a support to move."""
        clause = self.phrase.clause if self.phrase and self.verb == "support" else None
        return bool(clause and not clause.all("target") and "HOLD" not in clause.terminals)

    @property
    def names_a_type(self) -> bool:
        return bool(self.phrase and any(one.kind for one in self.phrase.clause.mentions))

    @property
    def is_everyday(self) -> bool:
        """It may be the writer who is "moving to Wales"; and a code takes no "the": "the war"."""
        actor = self.phrase.clause.one("actor") if self.phrase else None
        if not (self.phrase and actor) or actor.kind:
            return False
        if self.words[0].key == "moving":
            return not actor.name or "FROM" in self.phrase.clause.terminals
        return self.words[0].key == "the" and len(actor.written) == 3

    @property
    def is_a_result(self) -> bool:
        """Zines set one off by a capital alone: "A Par - Bur Bounced with mun"."""
        return self.words[0].text[0].isupper() and self.words[0].key.endswith("ed")

    def names(self, remark: Remark) -> bool:
        return any(self.provinces().intersection(term.provinces) for term in remark.terms)

    def provinces(self, *roles: str) -> frozenset[Province]:
        """All that its phrase could be naming, in these roles or in any."""
        clauses = (self.phrase.clause, *self.phrase.clause.inner) if self.phrase else ()
        return frozenset(
            province
            for clause in clauses
            for mention in clause.mentions
            if mention.name and (not roles or mention.role in roles)
            for province in mention.name.provinces
        )


class Sentence(Struct):
    parts: list[Fragment]
    ending: str = ""  # The marks that close it. A label ends in a colon.

    @property
    def asks(self) -> bool:
        return "?" in self.ending

    @property
    def remarks(self) -> list[Remark]:
        return [part.remark for part in self.parts if not part.phrase]

    @property
    def opens_with_orders(self) -> bool:
        """As a line of orders does, unlike "I'll move", "Paris will hold", "Go and I'll help"."""
        clauses = (one for one in self.parts if one.is_order or not one.remark.only(*COURTESY))
        first = next((one for one in clauses if one.remark.text != "a"), None)  # A bullet.
        if not (first and first.phrase) or first.phrase.clause.value("LINK") in _PROMISES:
            return False
        told = takewhile(lambda one: not one.remark.opens_with("reason"), self.parts)
        return first.in_notation or all(
            one.joint != JOINED or one.remark.only(*HARMLESS) for one in told
        )

    @property
    def opens_with_talk(self) -> bool:
        """Its first clause is no order, and no greeting or reason either."""
        first = self.parts[0].remark
        aside = first.past("courtesy").opens_with("greeting", "reason", "taken_back")
        explains = any(part.words[0].key == "so" for part in self.parts[1:4])
        return not (aside or explains or first.only(*HARMLESS, "place", "rather", "negated"))

    @property
    def asks_for_a_change(self) -> bool:
        return any(
            part.verb in ("cancel", "change")
            or remark.past("courtesy").opens_with("taken_back")
            or remark.text.lower() in ("no", "not")
            or (
                (remark.find(*CHANGE) or (remark.find("rather") and not remark.find("negated")))
                and remark.only(*HARMLESS, "place", "rather")
                and not remark.find("past")
            )
            for part in self.parts
            for remark in [part.remark]
        )

    def lead(self, at: int) -> Remark:
        """The words that touch a part from before,"""
        return self.parts[at - 1].remark if at and self.parts[at].joint == TOUCHING else Remark()

    def tail(self, at: int) -> Remark:
        """and from after."""
        after = self.parts[at + 1 : at + 2]
        return after[0].remark if after and after[0].joint == TOUCHING else Remark()


class Line(Struct):
    """Several of the player's lines, if an order runs over them."""

    words: Sequence[Word]
    sentences: list[Sentence]

    @property
    def parts(self) -> list[Fragment]:
        return [part for sentence in self.sentences for part in sentence.parts]

    @property
    def is_one_order(self) -> bool:
        """As most lines are, and they need no further study."""
        alone = len(self.sentences) == 1 and len(self.sentences[0].parts) == 1
        if not alone or self.sentences[0].ending or self.words[0].key in ("the", "moving"):
            return False
        phrase = self.sentences[0].parts[0].phrase
        verbs = ("move", "hold", "support", "convoy")
        return (
            phrase is not None
            and phrase.clause.verb in verbs
            and "LINK" not in phrase.clause.terminals
        )


def lines_of(words: Sequence[Word], found: Sequence[Phrase], writer: Writer) -> Iterator[Line]:
    phrases = {phrase.start: phrase for phrase in found}
    start = at = 0
    while at < len(words):
        at = phrases[at].end if at in phrases else at + 1
        if at == len(words) or words[at].gap == NEW_LINE:
            pieces = _pieces(words, start, at, phrases, writer)
            yield Line(words[start:at], _sentences(pieces, writer))
            start = at


_Piece = tuple[Sequence[Word], Phrase | None]


def _pieces(
    words: Sequence[Word], at: int, end: int, phrases: dict[int, Phrase], writer: Writer
) -> Iterator[_Piece]:
    """Phrases, and the words between them: singly, but for set phrases such as "e.g."."""
    while at < end:
        if phrase := phrases.get(at):
            yield words[at : phrase.end], phrase
            at = phrase.end
            continue
        ends = [stop for stop, _ in remark_words().at(words, at)]
        if at + 2 < end and words[at + 1].key == "-":  # "Austria-Hungary".
            ends += [at + 3] if writer.names.power((words[at].key, words[at + 2].key)) else []
        if words[at].key == "/":  # "// remark".
            ends += [at + 2] if at + 1 < end and words[at + 1].key == "/" else []
        ends = [stop for stop in ends if stop <= end and phrases.keys().isdisjoint(range(at, stop))]
        stop = max(ends, default=at + 1)
        yield words[at:stop], None
        at = stop


def _sentences(pieces: Iterator[_Piece], writer: Writer) -> list[Sentence]:
    sentences = [Sentence([])]
    joint, depth = STOP, 0
    keys: list[str] = []
    for words, phrase in pieces:
        first, sentence = words[0], sentences[-1]
        keys.append(first.key)
        last = sentence.parts[-1] if sentence.parts else None
        if not phrase and first.key == "/" and (len(words) > 1 or first.gap != GLUED):
            joint = max(joint, DASH if len(words) == 1 else PAUSE)
            continue
        if not phrase and first.key in _JOINTS:
            depth = max(0, depth + (first.key == "(") - (first.key == ")"))
            strength = _JOINTS[first.key]
            if strength >= COLON and (not depth or first.key == "?"):
                sentence.ending += first.key
            if strength == COLON and last and (last.bracketed or not last.is_order):
                strength = STOP
            joint = max(joint, min(strength, PAUSE) if depth else strength)
            continue
        if joint == STOP and sentence.parts:
            sentences.append(sentence := Sentence([]))
        sentence.ending = "?" if sentence.asks else ""
        joins = not phrase and len(words) == 1 and "join" in sorts_of(first)
        joint = max(joint, DASH if first.gap == WIDE else JOINED if joins else TOUCHING)
        if last and joint == TOUCHING and not phrase and not last.phrase:
            last.words += words
        else:
            item = phrase and keys[-3:-1] == [",", "("]  # Zines so mark an order that failed.
            sentence.parts.append(Fragment(list(words), joint, depth > 0 and not item, phrase))
        joint = TOUCHING
    for sentence in sentences:
        for part in sentence.parts:
            if not part.phrase:
                part.remark = remark_of(part.words, writer)
    return [sentence for sentence in sentences if sentence.parts]
