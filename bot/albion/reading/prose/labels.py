"""What heads a list of orders. It matters only if it names another turn or power, or retracts."""

from itertools import takewhile

from msgspec import Struct

from albion.reading.prose.doubts import Doubt, doubt_in
from albion.reading.prose.letters import advises
from albion.reading.prose.remarks import CHANGE, COURTESY, HARMLESS, Remark, sorts_of
from albion.reading.prose.sentences import TOUCHING, Sentence
from albion.reading.syntax.tokens import keywords

_POLITE = ("courtesy", "greeting")
_SUPPOSING = (("condition",), ("asking", "tentative"))  # "What happens if I do this?"


class Label(Struct):
    doubt: Doubt | None = None
    corrects: bool = False
    plain: bool = True  # It has hardly a word of its own.
    listing: bool = False  # Units named under it may be merely listed, as under "Keep:".
    used: bool = False  # Orders have come under it.


def label_of(sentence: Sentence, ends_line: bool) -> Label | None:
    """With no colon, a label is a line that breaks off, or that has no subject of its own."""
    last, remarks = sentence.parts[-1], sentence.remarks
    *before, end = [p for p in sentence.parts if p.phrase or not p.remark.only(*_POLITE)] or [last]
    # "Cancel the following:" points down, and "Scrap that:" up.
    verb = before[-1] if before and end.joint == TOUCHING and end.remark.only("filler") else end
    if sentence.ending == ":" and verb.verb == "cancel" and end.words[-1].key != "that":
        return Label(Doubt("negated", verb.words[0].text))
    if last.is_order or not remarks:
        return None
    points = sentence.asks and last.words[-1].key in ("this", "these")
    if points and all(any(one.find(*sorts) for one in remarks) for sorts in _SUPPOSING):
        return Label(Doubt("question"))
    titles = len(sentence.parts) == 1 and (last.remark.bare or last.remark.only("power"))
    opens = "unfinished" in sorts_of(last.words[-1]) or (titles and last.words[0].key != "no")
    heads = last.words[-1].key == "following" if sentence.ending else opens
    if not (sentence.ending == ":" or remarks[0].only("example") or (ends_line and heads)):
        return None
    corrects = sentence.asks_for_a_change or any(one.find(*CHANGE) for one in remarks)
    own_words = sum(not Remark((term,)).bare for one in remarks for term in one.terms)
    doubt = _objection(remarks) or (Doubt("letter") if advises(sentence) else None)
    removes = any("ONLY_REMOVALS" in keywords().entries.get(word.key, ()) for word in last.words)
    return Label(doubt, corrects, own_words <= 1, own_words > 0 and not removes)


def _objection(remarks: list[Remark]) -> Doubt | None:
    first = remarks[0].past("join", "courtesy")
    agrees = first.find("you") and not first.find("negated")  # Unlike "If you don't hear from me".
    if first.opens_with("condition") and (agrees or first.find("power", "place", "they")):
        return doubt_in(first, "condition")
    *before, last = [one for one in remarks if not one.only(*_POLITE)] or remarks
    opener = before[-1].terms if before and last.text.lower().startswith("and ") else ()
    if len(opener) == 2 and "reason" in opener[0].sorts and "power" in opener[1].sorts:
        last = Remark(before.pop().terms + last.terms)  # "As England and Italy suggested".
    ahead = "next " in last.text.lower()
    earlier = next(filter(None, (_against(one, ahead) for one in before if _points(one))), None)
    if last.past("join").opens_with("greeting", "reason") and not last.opens_with("filler"):
        return earlier or _goes_on_to_report(last.past("join"))
    replaces = last.find("this_turn", *CHANGE) or (last.find("rather") and not last.find("past"))
    if replaces and not (ahead or last.find("negated", "hearsay")):
        return _gives_away(last)
    if len(last.terms) == 1:
        return doubt_in(last) or (None if len(remarks) > 1 else _gives_away(last))
    forbids = last.terms[-1].text == "these" and Remark(last.terms[-3:]).opens_with("negated")
    return _against(last, ahead) or earlier or (Doubt("remark", last.text) if forbids else None)


def _goes_on_to_report(clause: Remark) -> Doubt | None:
    """As "After that Italy suggested" does, unlike "After Italy asked" and "After what he said"."""
    lead = [*takewhile(lambda one: one.sorts.isdisjoint(("power", "they")), clause.terms)]
    rest, words = clause.terms[len(lead) + 1 :], [one.text.lower() for one in lead]
    verb = Remark(rest[::-1]).past(*HARMLESS)  # The label ends with it, or with "this" or "to me".
    writer = any(one.text.lower() in ("i", "we") for one in rest)
    if writer or not verb.opens_with("hearsay") or len(lead) < 2:
        return None
    if {"as", "like", "what"} & {*words} or words[-1] in ("the", "of", "to", "on", "by", "and"):
        return None
    # It is offered, since "After the lies Italy told" has the same shape.
    return Doubt("remark", verb.terms[0].text)


def _points(clause: Remark) -> bool:
    """An earlier clause counts if it is only a time, or is about the list: "Don't use these"."""
    what = clause.past(*HARMLESS).opens_with("asking") and "power" in clause.terms[-1].sorts
    these = (clause.bare or clause.find("hearsay")) and clause.terms[-1].text == "these"
    time = clause.only(*HARMLESS, "other_time") and not clause.find(*CHANGE)
    return bool(what or these or time)


def _against(clause: Remark, ahead: bool) -> Doubt | None:
    if clause.find("taken_back") and clause.terms[-1].text.lower() == "that":  # What went before.
        return None
    # "Same as last turn" names no other turn, and nobody speaks in "Proposed orders".
    compared = takewhile(lambda one: ahead or one.text.lower() not in ("as", "like"), clause.terms)
    said = Remark(tuple(compared))
    heard = None if said.past("negated").opens_with("hearsay") else doubt_in(said, "hearsay")
    doubt = doubt_in(clause, "taken_back", "example") or heard
    # With no power to say it, or with other things to take back, it is less sure, and is offered.
    if doubt and clause.find("hearsay", "unknown", "other_time") and not said.find("power", "they"):
        return Doubt("remark", doubt.word)
    doubt = doubt or doubt_in(said, "other_time")
    hedges = " sure" in clause.text.lower() or "change" in clause.terms[-1].sorts  # "Not final".
    if not (doubt or hedges) and clause.bare and not clause.find("tentative", "asking"):
        doubt = doubt_in(clause, "negated") or doubt_in(Remark(clause.terms[-1:]), "past")
    return doubt or _gives_away(said)


def _gives_away(label: Remark) -> Doubt | None:
    """Another power is its subject, owner, sender or reader, unlike in "Time to attack Italy"."""
    words = ["", *(term.text.lower() for term in label.terms)]
    subject = label.past(*HARMLESS, "asking", "tentative", *["past"] * ("what" in words)).terms[:1]
    for at, term in enumerate(label.terms):
        other = "power" in term.sorts or ("they" in term.sorts and label.bare)
        if not other or words[at] in ("with", "against", "and") or "after" in words[: at + 1]:
            continue
        rest = Remark(label.terms[at + 1 :]).past(*COURTESY)
        owns = term.text.upper() != term.power  # "The English plan".
        leads = rest.terms and (owns or rest.bare or "unfinished" in rest.terms[-1].sorts)
        if leads or term in subject or words[at] in ("to", "for", "from", "by", "of"):
            return Doubt("other power", term.text)
    return None
