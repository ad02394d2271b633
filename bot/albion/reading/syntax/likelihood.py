"""Telling an order from words that merely fit the grammar."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from albion.reading.syntax.clauses import Clause, Mention
from albion.reading.syntax.gazetteer import SHORTEST, Gazetteer
from albion.reading.syntax.tokens import Token, remark_words
from albion.reading.syntax.words import GLUED, NEW_LINE, SPACE, Word
from albion.rules.units import ARMY, Power, Province, Unit

_LONGEST_LEAD = 8  # Words, as in "to keep Turkey out of".
_STOPS = (".", "!", "?", ":", ";")


def false_nationality(
    clause: Clause,
    words: Sequence[Word],
    names: Gazetteer,
    units: Mapping[Province, Unit],
    power: Power,
) -> bool:
    """In "F Nth S Eng. A Pic - Bel", Eng is the Channel, unless that army is English."""
    helped, actor = clause.one("helped"), clause.one("actor")
    if clause.verb != "support" or not (helped and helped.power and helped.name and actor):
        return False
    owners = {units[at].power for at in helped.name.provinces if at in units}
    if helped.power != power and (not owners or helped.power in owners):
        return False
    two_faced = [
        at
        for at in range(1, len(words) - 1)
        if len(words[at].key) == SHORTEST
        and names.name((words[at].key,))
        and names.power((words[at].key,)) == helped.power
        and words[at - 1].key not in ("a", "f", "(", "-", "->", "to", "from", "in", "fleet")
    ]
    if not two_faced or words[two_faced[-1]].text == helped.written:
        # "F Nth S Eng F Eng - Bel": a fleet that moves is not supported in place.
        return bool(two_faced) and not clause.all("target")
    if helped.power not in owners:
        return True
    # The writer's own nationality is seldom given, but the map may leave no other way to take it.
    place = names.name((words[two_faced[-1]].key,))
    assert place
    if actor.power or not actor.name or not names.touch(actor.name, place):
        return False
    following = words[two_faced[-1] + 1]
    goal = (clause.one("target") or helped).name
    joined = following.gap == SPACE and bool(goal and names.touch(actor.name, goal))
    return not joined and place.provinces[0] in units


def breaks_off(tokens: Sequence[Token], words: Sequence[Word], end: int) -> bool:
    """In "Par - Bur, Mar supports Xyz", there is no telling what Marseilles supports."""
    last, following = tokens[-1].terminal, words[end : end + 1]
    if last not in ("SUPPORTS", "CONVOYS", "SUPPORTING", "CONVOYING", "THAT_ORDER"):
        return False
    if not following or following[0].key in (".", ",", ";", "!", ")", "and"):
        return False
    wraps = last in ("SUPPORTS", "CONVOYS") and not any(one.value == "with" for one in tokens)
    return following[0].gap != NEW_LINE or wraps


def takes_a_destination(
    tokens: Sequence[Token], words: Sequence[Word], start: int, names: Gazetteer
) -> bool:
    """No order begins at the Bur of "Par to Bur, then hold", or of "Par-Bur - Munich next"."""
    name, link = tokens[0].name, words[start - 1].key
    if not name or start < 2 or words[start].gap == NEW_LINE or link not in ("to", "-", "->"):
        return False
    origin = names.name((words[start - 2].key,))
    other = origin is not None and origin.provinces != name.provinces
    set_off = words[start].gap == GLUED and [
        one.key for one in words[start + 1 : start + 2] if one.gap
    ] == ["-"]
    return other and (link == "to" or tokens[-1].doubtful or set_off)


def takes_a_remarks_place(
    phrase: range,
    clause: Clause,
    words: Sequence[Word],
    units: Mapping[Province, Unit],
    power: Power,
) -> bool:
    """No list of units begins at the Ber of "not Ber, and War-Sil" or "to cut Ber, War H"."""
    actors = clause.all("actor")
    if len(actors) < 2 or not actors[0].name:
        return False
    own = any(units[at].power == power for at in actors[0].name.provinces if at in units)
    before_and = takewhile(lambda at: words[at].key != "and", phrase)
    parted = len(actors) == 2 and any(words[at].key == "," for at in before_and)
    if own and (actors[0].kind or not parted):
        return False
    if parted and not own and power and words[phrase.start].gap != NEW_LINE:
        lead, first = words[phrase.start - 1], words[phrase.start]
        opens = first.key == "the" or first.text == actors[0].written.split()[0]
        if opens and not lead.is_mark and lead.key != "and":  # "Aiming at Greece, and Smy holds".
            return True
    for at in reversed(range(max(phrase.start - _LONGEST_LEAD, 0), phrase.start)):
        sorts = {sort for _, found in remark_words().at(words, at) for sort in found}
        follows = at > 0 and words[at].gap != NEW_LINE and words[at - 1].key not in _STOPS
        if "rather" in sorts or ("reason" in sorts and follows):
            return True
        if words[at].is_mark or "join" in sorts:
            break
    return False


def takes_a_remark(clause: Clause, words: Sequence[Word]) -> bool:
    """The second dash of "F Bre-MAO - Portugal next" and "Mar - Spa - easy" is no step."""
    dashes = [word for word in words if word.key == "-"]
    if "STEP" not in clause.terminals or len(dashes) < 2 or dashes[-1].gap == GLUED:
        return False
    targets = clause.all("target")
    word = targets[-1].doubtful and targets[-1].written.islower()
    return word or (len(dashes) == len(targets) and dashes[0].gap == GLUED)


def false_coasts(clause: Clause, names: Gazetteer) -> int:
    """The EC of "F MAO - EC" is no coast."""
    own = sum(not names.has_coasts(one.name) for one in clause.mentions if one.coast and one.name)
    return own + sum(false_coasts(inner, names) for inner in clause.inner)


def ends_item(words: Sequence[Word], end: int) -> bool:
    following = words[end : end + 2]
    if not following or following[0].gap == NEW_LINE or following[0].key in (",", ";", "and"):
        return True
    return following[0].key == "." and all(word.gap == NEW_LINE for word in following[1:])


def plausible(clause: Clause) -> bool:
    """Whether there is enough here to tell it from words that merely fit the grammar."""
    actors = clause.all("actor")
    if any(actor.name is None for actor in actors):
        # "Army to Burgundy" names no unit, and so must be plain in every other way.
        if len(actors) > 1 or clause.verb in ("bare", "adjoined", "cancel"):
            return False
        article = actors[0].written.lower() == "a" and clause.verb != "land"
        if article or any(token.doubtful for token in clause.tokens):
            return False
    # "Change Trieste to F Tri - Alb" puts no army aboard.
    if any(_overlap(fleet, actors[0]) for fleet in clause.all("fleet_at")):
        return False
    if clause.verb in ("supported", "provided_for", "voyage") and not _hangs_together(clause):
        return False
    if _ends_in_a_reason(clause):
        return False
    if clause.verb == "bare":
        return bool(actors[0].kind) and not (actors[0].doubtful and len(actors[0].written) < 5)
    if clause.verb == "adjoined" or "BESIDE" in clause.terminals:
        sure = not any(m.doubtful and len(m.written) < 6 for m in clause.mentions)
        return sure and len(actors) == 1
    # "Come to Venice" is no slip for Rome.
    if any(actor.doubtful and not actor.kind and len(actor.written) < 5 for actor in actors):
        return len(actors) == 1 and bool(clause.terminals & {"ARROW", "SUPPORT", "CARRY"})
    return all(map(plausible, clause.inner))


def _ends_in_a_reason(clause: Clause) -> bool:
    """In "Sil to War to stop him", "stop" is no slip for St Petersburg."""
    targets = clause.all("target")
    whole_without = len(targets) > 1 or (clause.verb == "support" and bool(targets))
    if not whole_without or clause.tokens[-1].value != "to":
        return False
    return targets[-1].doubtful and targets[-1].written.islower() and len(targets[-1].written) < 7


def _hangs_together(clause: Clause) -> bool:
    first, *others = clause.inner
    actors = first.all("actor")
    if len(actors) > 1:
        return False
    if clause.verb == "voyage":  # "The army lands in Tunis" is no fleet putting something ashore.
        return first.verb in ("embark", "land") or (actors[0].kind != ARMY and bool(actors[0].name))
    if first.verb == "hold" and any(one.verb == "convoyers" for one in others):
        return False
    return not any(_overlap(one, actors[0]) for aid in others for one in aid.all("supporter"))


def _overlap(one: Mention, other: Mention) -> bool:
    return bool(one.name and other.name and set(one.name.provinces) & set(other.name.provinces))


def may_wrap(clause: Clause, words: Sequence[Word], start: int, end: int) -> bool:
    """An order runs on to the next line only if nothing else is likelier: a name signed below."""
    if clause.verb in ("adjoined", "heading", "bare", "waive") or "BESIDE" in clause.terminals:
        return False
    if clause.value("SUPPORT") == "as":  # "As for the fleet" begins a line more often.
        return False
    if end < len(words) and words[end].gap <= SPACE and not words[end].is_mark:
        return False
    breaks = [at for at in range(start + 1, end) if words[at].gap == NEW_LINE]
    # Talk may end in "Germany" or "move", and a list begin below it.
    above = {word.text for word in words[start : breaks[0]]} if breaks else set()
    actor = next((one for one in clause.all("actor") if one.name), None)
    if actor and words[start].gap != NEW_LINE and actor.written.split()[0] not in above:
        return False
    listed = len(clause.all("actor")) > 1 or len(clause.all("target")) > 1
    return not listed or all(words[at - 1].key in ("-", "->", "to", "and") for at in breaks)
