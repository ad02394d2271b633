"""Single names, as commands use them."""

import re

from albion.reading.syntax.clauses import Mention
from albion.reading.syntax.find_orders import sole_clause
from albion.reading.syntax.gazetteer import gazetteer
from albion.reading.syntax.words import keys_of, split_words
from albion.rules.units import FLEET, Location, Power, Province, UnitKind
from albion.rules.variant import Variant

_LONGEST = 100  # Characters.
_SURE_SLIP = 6  # Letters. A shorter word that is almost a name is more likely another word.
_SMALL_WORDS = re.compile(r"^(?:(?:for|of|in|at|on|from) )|\bthe ", re.IGNORECASE)
_AND = re.compile(r"[,;&+]|\b(?:and|or)\b", re.IGNORECASE)


def find_power(variant: Variant, word: str) -> Power | None:
    """By name, adjective or alias; by three or more of its first letters; or despite a slip."""
    if not (keys := keys_of(word[:_LONGEST])):
        return None
    names = gazetteer(variant)
    return names.power(keys) or names.misspelt_power(keys)


def find_hailed(variant: Variant, word: str) -> Power | None:
    """As `find_power`, or by its ruler's title."""
    return gazetteer(variant).ruled_by(word) or find_power(variant, word)


def find_province(variant: Variant, words: str) -> Province | None:
    """The one province that the words can mean, with no position to help."""
    if not (keys := keys_of(words[:_LONGEST])):
        return None
    names = gazetteer(variant)
    name = names.name(keys) or names.misspelling(keys)
    return name.provinces[0] if name and len(name.provinces) == 1 else None


def find_places(variant: Variant, text: str) -> list[Mention]:
    """The provinces or units that the text lists: "Par", "my fleet in the North Sea and A(Mar)".

    Empty if it says anything else.
    """
    text = _SMALL_WORDS.sub("", text.strip()) if len(text) <= _LONGEST else ""
    for parts in ([text], _AND.split(text), text.split()):
        words = [split_words(part.strip(".?! ")) for part in parts if part.strip()]
        clauses = [sole_clause(one, gazetteer(variant)) for one in words]
        bare = [clause for clause in clauses if clause and clause.verb == "bare"]
        if len(bare) == len(clauses):
            return [actor for clause in bare for actor in clause.all("actor")]
    return []


def names_places(variant: Variant, text: str) -> bool:
    """Whether it is sure that the text lists places, and is no talk."""
    places = find_places(variant, text)
    slips = (one.written for one in places if one.name and one.name.misspelt)
    return bool(places) and all(len(slip) >= _SURE_SLIP for slip in slips)


def names_power(variant: Variant, word: str) -> bool:
    return bool(gazetteer(variant).power(keys_of(word[:_LONGEST]), False))


def read_unit(variant: Variant, text: str) -> tuple[UnitKind, Location] | None:
    """A unit's type and place, from "A Par" or "fleet in St Petersburg (north coast)"."""
    clause = sole_clause(split_words(text[:_LONGEST].rstrip(". ")), gazetteer(variant))
    unit = clause.one("actor") if clause and clause.verb == "bare" else None
    if not (unit and unit.kind and unit.name and len(unit.name.provinces) == 1):
        return None
    province = unit.name.provinces[0]
    return unit.kind, f"{province}/{unit.coast}" if unit.coast and unit.kind == FLEET else province
