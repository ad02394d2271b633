"""The few closed lists of words in grammar/answers.toml."""

import re
import tomllib
from functools import cache

import msgspec
from msgspec import Struct

from albion import work
from albion.shipped import shipped

_WORD = re.compile(r"\w+(?:'\w+)?")


class Wish(Struct, frozen=True):
    to: str
    send: str
    words: tuple[frozenset[str], ...]  # A sentence makes the wish if it has a word of each.


class Vocabulary(Struct, frozen=True):
    greetings: frozenset[str]
    thanks: frozenset[str]
    judge: frozenset[str]
    gm: frozenset[str]
    letters: frozenset[str]
    parts: frozenset[str]
    privately: frozenset[str]
    everyone: frozenset[str]
    padding: frozenset[str]
    persons: frozenset[str]
    topics: frozenset[str]
    harmless: frozenset[str]
    own: frozenset[str]
    yes: frozenset[str]
    assent: frozenset[str]
    no: frozenset[str]
    doubt: frozenset[str]
    confirm: frozenset[str]
    send: frozenset[str]
    orders: frozenset[str]
    mine: frozenset[str]
    theirs: frozenset[str]
    linking: frozenset[str]
    wishes: tuple[Wish, ...]


@cache
def vocabulary() -> Vocabulary:
    text = (shipped("grammar") / "answers.toml").read_text(encoding="utf-8")
    lists = tomllib.loads(text)
    wishes = [
        wish | {"words": [one.split() for one in wish["words"]]} for wish in lists.pop("wishes")
    ]
    split = {name: words.split() for name, words in lists.items()}
    return msgspec.convert(split | {"wishes": wishes}, Vocabulary)


def words_of(text: str) -> list[str]:
    """In lower case. "It's" is "it", and "don't" is "not"."""
    work.spend(5 + len(text) // 8)
    found = _WORD.findall(text.lower().replace("’", "'"))
    return ["not" if word.endswith("n't") else word.partition("'")[0] for word in found]
