"""What a sentence's other words say of the orders in it.

Words that touch an order must be harmless. A word of doubt counts anywhere before the order, and
after it unless it is in a reason, or in a remark that is set off and has a subject of its own.
"""

from msgspec import Struct

from albion.reading.prose.remarks import CHANGE, COURTESY, HARMLESS, Remark
from albion.reading.prose.sentences import DASH, JOINED, PAUSE, TOUCHING, Fragment, Sentence
from albion.reading.results import Why


class Doubt(Struct, frozen=True):
    why: Why
    word: str = ""


# The order that is named only to say that it is not meant. It is dropped without a word.
REPLACED = Doubt("negated")

DOUBTS: dict[str, Why] = {
    "condition": "condition",
    "negated": "negated",
    "taken_back": "negated",
    "hearsay": "hearsay",
    "other_time": "other time",
    "alternative": "alternative",
    "tentative": "tentative",
    "asking": "tentative",
    "example": "tentative",
    "past": "other time",
}


def doubt_in(remark: Remark, *sorts: str) -> Doubt | None:
    """The gravest that its words raise: of these sorts, or of any."""
    for sort in sorts or DOUBTS:
        if term := remark.find(sort):
            return Doubt(DOUBTS[sort], term.text)
    return None


def doubts_in(sentence: Sentence) -> dict[int, Doubt]:
    """By the place of the order among the sentence's parts."""
    places = [at for at, part in enumerate(sentence.parts) if part.is_order]
    if _is_a_question(sentence):
        return dict.fromkeys(places, Doubt("question"))
    found: dict[int, Doubt] = {}
    carried: Doubt | None = None  # "Last turn I ordered A, B and C" is about all three.
    ends = [*places[1:], len(sentence.parts)]
    for previous, at, following in zip([-1, *places], places, ends, strict=False):
        if _is_replaced(sentence, at, previous, following):
            found[at] = REPLACED
            continue
        carried = _before(sentence, at, previous, carried)
        touched = _touched(sentence, at, previous)
        carried = carried or (touched if previous < 0 else None)
        after = _after(sentence, at, following)
        if doubt := carried or after or touched:
            found[at] = doubt
        if after and after.word and after.why in DOUBTS.values() and at == places[-1]:
            governed = [] if sentence.parts[at + 1].bracketed else places  # "A, B if C".
            found = dict.fromkeys(governed, after) | found
    return found


def afterthought(sentence: Sentence) -> Doubt | None:
    """What it says of the sentence before it on its line: "Or maybe not.", "Just kidding!"."""
    first = sentence.parts[0].remark.past("join")
    bare = all(not part.phrase and part.remark.bare for part in sentence.parts)
    about_it = bare and len(first.terms) <= 3 and not first.find("other_time", "greeting")
    doubt = doubt_in(first, "alternative", "taken_back", "tentative", "negated")
    return doubt if about_it or first.opens_with("alternative") else None


def _is_a_question(sentence: Sentence) -> bool:
    clauses = (part for part in sentence.parts if part.phrase or not part.remark.only(*COURTESY))
    first, last = next(clauses, sentence.parts[0]), sentence.parts[-1]
    opening = first.remark.past(*COURTESY)
    requests = opening.opens_with("request") and " be " not in opening.text
    # "A Par - Bur (what could go wrong?)" asks nothing of the order.
    aside = last.joint >= DASH and not (last.remark.bare or last.remark.opens_with("question"))
    asks = sentence.asks and not (requests or (aside and first.is_order))
    return asks or opening.opens_with("question")


def _is_replaced(sentence: Sentence, at: int, previous: int, following: int) -> bool:
    """As the first order is in "change A to B", and the second in "A instead of B"."""
    parts, lead = sentence.parts, sentence.lead(at)
    more = following < len(parts)
    if lead.find("rather") and lead.only("rather", *COURTESY):
        return previous >= 0 or (more and not lead.find("negated", "past"))
    unit = parts[at].provinces("actor")
    return bool(more and lead.find("replace") and unit & parts[following].provinces("actor"))


def _before(sentence: Sentence, at: int, previous: int, doubt: Doubt | None) -> Doubt | None:
    """The doubt that stands once the clauses since the last order have been read."""
    own = _turn(sentence, previous, at) if previous >= 0 else 0
    for n in range(previous + 1, at + 1):
        part, remark = sentence.parts[n], sentence.parts[n].remark
        if doubt and _clears(part, doubt):
            doubt = None
        aside = remark.past("join", "courtesy").opens_with("greeting", "reason", "taken_back")
        touches = n + 1 == at and sentence.parts[at].joint == TOUCHING
        if touches or not (aside or n < own or remark.text.lower() == "no"):
            doubt = doubt or doubt_in(remark)
    return doubt


def _clears(part: Fragment, doubt: Doubt) -> bool:
    """Whether the sentence starts afresh here: "Not A but B", "I said A, I meant B"."""
    if part.words[0].key == "so" or part.remark.find("this_turn"):
        return doubt.why != "condition"
    done_with = doubt.why in ("negated", "other time", "extra words")
    if part.remark.find("change"):
        return done_with or doubt.why == "hearsay"
    return done_with and part.words[0].key == "but"


def _turn(sentence: Sentence, order: int, following: int) -> int:
    """Where the words between two orders begin to be about the second: "A, and if so, B"."""
    between = range(order + 1, following) if following < len(sentence.parts) else ()
    joins = (n for n in between if sentence.parts[n].words[0].key in ("and", "then"))
    return next(joins, following)


def _touched(sentence: Sentence, at: int, previous: int) -> Doubt | None:
    """Words that lead to an order must be harmless, or name its unit: "For Paris I want"."""
    part, lead = sentence.parts[at], sentence.lead(at)
    named, ending = part.provinces("actor"), lead.text.lower()
    if part.bracketed and not sentence.parts[0].bracketed:
        return None if part.verb == "retreat" else Doubt("remark")
    earlier = sentence.parts[max(previous, 0)]
    if earlier.verb == "cancel" != part.verb and lead.only("join"):  # "Cancel A and B".
        cancelled = earlier.provinces("actor")
        listed = (cancelled or part.joint < PAUSE) and named.isdisjoint(cancelled)
        afresh = part.words[0].key in ("move", "build") or sentence.tail(at).find("change")
        return Doubt("negated", earlier.words[0].text) if listed and not afresh else None
    if lead.opens_with("reason", "greeting"):  # "After much thought I have decided on".
        subjects = (n for n, term in enumerate(lead.terms) if term.text.split("'")[0] == "I")
        lead = Remark(lead.terms[max(subjects, default=0) :])
    strange = (term for term in lead.terms if term.sorts.isdisjoint(HARMLESS))
    if any(named.isdisjoint(term.provinces) for term in strange):
        return Doubt("extra words", lead.text)
    # Harmless words may still make it a mere fact: "I have an army in Paris".
    wishes = lead.only(*COURTESY) or ending.endswith(("like", "want"))
    states = not wishes and (part.verb == "bare" or (part.verb == "waive" and "have" in ending))
    about = ending.endswith((" for", " from")) and (part.verb == "hold" or lead.find("greeting"))
    adrift = previous < 0 and not lead.terms and sentence.opens_with_talk and not part.names_a_type
    if states or about or adrift or part.is_everyday:
        return Doubt("extra words", lead.text or sentence.parts[0].words[0].text)
    return None


def _after(sentence: Sentence, at: int, following: int) -> Doubt | None:
    order, parts = sentence.parts[at], sentence.parts
    leads = following < len(parts) and parts[following].joint == TOUCHING
    explained = False  # A reason runs on over "and".
    for n in range(at + 1, _turn(sentence, at, following)):
        one, rest = parts[n], parts[n].remark.past("join", "courtesy")
        if one.phrase or _rules_out(rest) or (explained and one.joint == JOINED):
            continue
        if rest.opens_with("alternative", "condition") and one.words[0].key != "and":
            return doubt_in(rest, "alternative", "condition")
        if rest.text.lower().startswith("only ") and doubt_in(rest):
            return Doubt("condition", rest.text)
        if n == at + 1 and _could_end_it(one, order):
            return Doubt("garbled", one.remark.text)
        if leads and n + 1 == following and (one.joint or rest.only(*HARMLESS, "rather")):
            continue
        limited = (rest.bare and rest.find("other_time")) or (
            not one.joint and rest.find("condition")
        )
        explained = rest.opens_with("reason", "greeting") and not limited
        judge = _set_off if one.joint or (order.in_notation and one.is_a_result) else _touching
        if not explained and (doubt := judge(sentence, one, order)):
            return doubt
    return None


def _rules_out(remark: Remark) -> bool:
    """As in "A Par - Bur, not Gas" and "A Par - Bur instead of holding"."""
    other = remark.find("place") or not remark.opens_with("negated", "past")
    return remark.opens_with("rather") and bool(other)


def _could_end_it(one: Fragment, order: Fragment) -> bool:
    """ "A Mar S A Par - Xyz" must not be taken for a support to hold."""
    remark = one.remark
    if remark.only(*COURTESY, "result") or one.joint == JOINED or doubt_in(remark):
        return False
    goes = remark.terms[0].text.lower() in ("to", "into") and remark.terms[:2][-1].text.istitle()
    dashed = one.joint == DASH and len(remark.terms) == 1
    return order.verb == "bare" or (order.is_open_ended and (goes or dashed))


def _touching(sentence: Sentence, one: Fragment, order: Fragment) -> Doubt | None:
    """ "Kiel to Holland is the move", but not "Everyone hold on" or "Paris - Brest 09:14"."""
    remark, rest = one.remark, one.remark.past(*COURTESY)
    harmless = remark.only(*HARMLESS, "result") and (len(rest.terms) != 1 or rest.only("result"))
    if harmless and (order.in_notation or not remark.find("mark", "own")):
        return None
    return doubt_in(remark) or Doubt("extra words", remark.text)


def _set_off(sentence: Sentence, one: Fragment, order: Fragment) -> Doubt | None:
    rest = one.remark.past("join", "courtesy")
    if rest.find(*CHANGE) or (one.words[0].key == "then" and rest.only("place")):
        return None
    interrupts = rest.opens_with("question", "past") or (
        one.joint == PAUSE and rest.opens_with("hearsay")
    )
    if interrupts and one.joint != JOINED and not one.bracketed:
        return doubt_in(rest, "hearsay") or Doubt("extra words", rest.text)  # ", says Germany".
    about_others = rest.find("they", "you") and len(rest.terms) > 2
    if (rest.bare and not about_others) or rest.opens_with("taken_back"):
        return doubt_in(rest, *(sort for sort in DOUBTS if sort != "past"))
    if rest.only("place", *COURTESY) and not order.names(rest):  # "A Par - Bur, sorry, Gas".
        return Doubt("alternative", rest.text)
    # On a line of orders it is a remark. In a sentence it is part of what is said.
    said = not (one.bracketed or sentence.opens_with_orders)
    doubt = doubt_in(rest, "condition", "tentative", "other_time") if said else None
    return doubt and Doubt("tentative", doubt.word)
