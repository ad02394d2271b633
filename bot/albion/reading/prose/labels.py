"""What heads a list of orders. It matters only if it names another turn or power, or retracts."""

from itertools import takewhile

from msgspec import Struct

from albion.reading.prose.doubts import Doubt, doubt_in
from albion.reading.prose.letters import advises
from albion.reading.prose.remarks import CHANGE, COURTESY, HARMLESS, Remark, sorts_of
from albion.reading.prose.sentences import Sentence


class Label(Struct):
    doubt: Doubt | None = None
    corrects: bool = False
    plain: bool = True  # It has hardly a word of its own.
    listing: bool = False  # Units named under it may be merely listed, as under "Keep:".
    used: bool = False  # Orders have come under it.


def label_of(sentence: Sentence, ends_line: bool) -> Label | None:
    """With no colon, a label is a line that breaks off, or that has no subject of its own."""
    last, remarks = sentence.parts[-1], sentence.remarks
    cancels = [part for part in sentence.parts[-2:] if part.verb == "cancel"]
    points_down = last.remark.only("filler") and last.words[-1].key != "that"
    if sentence.ending == ":" and cancels and points_down:  # "Cancel the following:".
        return Label(Doubt("negated", cancels[0].words[0].text))
    if last.is_order or not remarks:
        return None
    titles = len(sentence.parts) == 1 and (last.remark.bare or last.remark.only("power"))
    opens = "unfinished" in sorts_of(last.words[-1]) or (titles and last.words[0].key != "no")
    heads = last.words[-1].key == "following" if sentence.ending else opens
    if not (sentence.ending == ":" or remarks[0].only("example") or (ends_line and heads)):
        return None
    corrects = sentence.asks_for_a_change or any(one.find(*CHANGE) for one in remarks)
    own_words = sum(not Remark((term,)).bare for one in remarks for term in one.terms)
    doubt = _objection(remarks) or (Doubt("letter") if advises(sentence) else None)
    return Label(doubt, corrects, own_words <= 1, own_words > 0)


def _objection(remarks: list[Remark]) -> Doubt | None:
    first = remarks[0].past("join", "courtesy")
    agrees = first.find("you") and not first.find("negated")  # Unlike "If you don't hear from me".
    if first.opens_with("condition") and (agrees or first.find("power", "place", "they")):
        return doubt_in(first, "condition")
    # "Same as last turn" names no other turn, and "Ignore that" takes back what went before.
    last = Remark(tuple(takewhile(lambda term: term.text.lower() != "as", remarks[-1].terms)))
    words = last.text.lower().split()
    aside = last.past("join").opens_with("greeting", "reason") and not last.opens_with("filler")
    if aside or words[-1:] in ([], ["that"]):
        return None
    replaces = last.find("this_turn", *CHANGE) or (last.find("rather") and not last.find("past"))
    if replaces and "next" not in words and not last.find("negated", "hearsay"):
        return _gives_away(last)
    if len(last.terms) == 1:
        return doubt_in(last) or (None if len(remarks) > 1 else _gives_away(last))
    named = not last.past("negated").opens_with("hearsay")  # Nobody speaks in "Proposed orders".
    doubt = doubt_in(last, "taken_back", "example", *["hearsay"] * named, "other_time")
    # With no power to say it, or with other things to take back, it is less sure, and is offered.
    vague = last.find("hearsay", "unknown", "other_time")
    if doubt and doubt.why != "other time" and vague and not last.find("power", "they"):
        return Doubt("remark", doubt.word)
    if not doubt and last.bare and not last.find("tentative", "asking"):
        doubt = doubt_in(last, "negated") or doubt_in(Remark(last.terms[-1:]), "past")
    return doubt or _gives_away(last)


def _gives_away(label: Remark) -> Doubt | None:
    """Another power is its subject, owner, sender or reader, unlike in "Time to attack Italy"."""
    words = ["", *(term.text.lower() for term in label.terms)]
    subject = label.past(*HARMLESS, "asking", "tentative").terms[:1]
    for at, term in enumerate(label.terms):
        other = "power" in term.sorts or ("they" in term.sorts and label.bare)
        if not other or words[at] in ("with", "against", "and"):
            continue
        rest = Remark(label.terms[at + 1 :]).past(*COURTESY)
        owns = term.text.upper() != term.power  # "The English plan".
        leads = rest.terms and (owns or rest.bare or "unfinished" in rest.terms[-1].sorts)
        if leads or term in subject or words[at] in ("to", "for", "from", "by", "of"):
            return Doubt("other power", term.text)
    return None
