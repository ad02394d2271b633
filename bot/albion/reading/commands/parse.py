"""One line into a command, by grammar/commands.lark."""

import re
from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING, Any

from albion import work
from albion.reading.commands import club, endgame, league_requests, requests
from albion.reading.commands.requests import Press, Request
from albion.shipped import shipped

if TYPE_CHECKING:
    from lark import Token, Tree

MAX_WORDS = 60

_DECORATION = "*_`\"'“”‘’"
_PUNCTUATION = ".,:;!" + _DECORATION
_RUN_TOGETHER = ("SIGNON", "SIGNOFF", "ENDPRESS", "ENDBROADCAST")
_MINE = ("GAMES", "RECORD", "RATING", "RATINGS", "RELIABILITY", "STATEMENT", "END", "EOG")
_COURTESIES = ("PLEASE", "PLS", "THANKS")
# These may end in a question mark.
_QUESTIONS = ("HELP", "STATUS", "WHAT", "OPTIONS", "ODDS", "MY", "RATINGS")
_NO_GAME = ("the", "to", "with", "for", "as", "at", "and", "my", "your", "this", "that")
_NO_SETTING = ("a", "f", "army", "fleet", "sail", "up", "out", "off", *_NO_GAME)
_ANY_WORD = (requests.Get, requests.Observe, requests.Join, requests.InGame, requests.Create)
_VERBATIM = (requests.SignOn, requests.Password, requests.ChangePassword, requests.Create)
# Where a command has no place for one of these, the line is a sentence: "Odds are he goes to Bel".
_SIGNS_OF_TALK = ("TO", "UNTIL", "AT", "WITH")
_ALL_UNITS = re.compile(r"(?:for )?(?:all|(?:all (?:of )?)?(?:my )?units)", re.IGNORECASE)
_FREE_TEXT = (requests.Reason, requests.ChangePassword, requests.Practice, requests.Nickname)


@work.once_a_mail
def read_command(line: str) -> Request | None:
    """The command that the line gives, if it is one."""
    words = line.split(None, MAX_WORDS + 1)
    work.spend(3 + len(words) // 8)
    if words and _bare(words[0]) in (*_COURTESIES, "-", "•", ""):
        del words[0]
    _join_the_reason(words)
    if [*map(_bare, words[:3])] in (["ADD", "A", "COMPUTER"], ["ADD", "THE", "COMPUTER"]):
        del words[1]  # The grammar would take it for a power's letter.
    if not words or len(words) > MAX_WORDS or not _may_open(_bare(words[0])):
        return None
    if _bare(words[0]) == "MY" and _bare("".join(words[1:2]).rstrip("?")) not in _MINE:
        return None  # "My orders:" heads many a mail, which need not wait for the parser.
    request, as_typed = _parse(words), [*words]
    if isinstance(request, requests.SignOn) and request.name.lower() in _NO_GAME:
        return None
    if isinstance(request, requests.Set) and request.name.lower() in _NO_SETTING:
        return None
    if isinstance(request, _VERBATIM):
        return request  # A password may end in anything.
    while len(words) > 1 and _bare(words[-1]) in _COURTESIES:
        del words[-1]
    if words[-1].endswith("?") and _bare(words[0].rstrip("?")) not in _QUESTIONS:
        return None
    words[-1] = words[-1].rstrip("?" + _PUNCTUATION)
    request = request if words == as_typed else _parse([word for word in words if word])
    return None if _only_opens_like(request, words) else request


def _only_opens_like(request: Request | None, words: list[str]) -> bool:
    """ "Standings are tight", "League play is slow", "Standby for news"."""
    if isinstance(request, requests.Standby) and request.words:
        return not _is_for_a_league(request)
    if not isinstance(request, league_requests.ToLeague):
        return False
    return request.parts is None and not words[0].isupper()


def _join_the_reason(words: list[str]) -> None:
    """A reason is free text. As one word, it may be long, and no TO or FOR in it is a keyword."""
    rolls_back = bool(words) and _bare(words[0]).startswith("ROLL")
    for n, word in enumerate(words[:-1][: MAX_WORDS if rolls_back else 1]):
        if _bare(word) in ("REASON", "BECAUSE"):
            words[n + 1 :] = [" ".join(words[n + 1 :])]
            return


def _is_for_a_league(request: requests.Standby) -> bool:
    named = league_requests.league_in(f"{request.name} {request.words}")
    return bool(named) or request.words.lower().startswith("as ")


def is_shouted(line: str) -> bool:
    """A first word in capitals shows that a line is meant as a command, and is no sentence."""
    first = line.strip("*-• ").partition(" ")[0]
    return first.isupper() and first != "I"


def is_an_outcry(line: str, request: Request) -> bool:
    """Said to another player, "WAIT!", "GET LOST" and "GAME ON" are no commands."""
    takes_any_word = isinstance(request, _ANY_WORD) or (
        isinstance(request, requests.Help) and request.topic
    )
    if isinstance(request, league_requests.ToLeague) and request.name:
        return True
    endings = ("!", "?") if isinstance(request, requests.Options) else "!"
    return line.rstrip().endswith(endings) or bool(takes_any_word)


def is_run_together(line: str) -> bool:
    """SIGNOFF and ENDPRESS are no words of English, so they end no sentence."""
    first = _bare(line.strip().partition(" ")[0])
    return "-" not in first and first.startswith(_RUN_TOGETHER)


def _bare(word: str) -> str:
    return word.strip(_PUNCTUATION).upper()


def _may_open(word: str) -> bool:
    """Most lines are orders. This lets them pass without the parser being built."""
    return _keywords(word.rstrip("?"), _all_keywords()) is not None


@cache
def _all_keywords() -> frozenset[str]:
    source = (shipped("grammar") / "commands.lark").read_text(encoding="utf-8")
    rules = "".join(line for line in source.splitlines() if not line.startswith("//"))
    return frozenset(rules.split('"')[1::2])


def _keywords(word: str, expected: Collection[str]) -> list[str] | None:
    """The word as keywords run together, if the first is one that is expected."""
    for end in range(min(len(word), 12), 0, -1):
        first, rest = word[:end], word[end:].lstrip("-")
        if first in expected and first in _all_keywords():
            if not rest:
                return [first]
            if len(word) < 24 and len(first) > 1 and (more := _keywords(rest, _all_keywords())):
                return [first, *more]
    return None


def _parse(words: list[str]) -> Request | None:
    from lark import Token, UnexpectedInput

    from albion.reading.parsers import parser

    work.spend(30)
    parsing: Any = parser("commands").parse_interactive()
    after_a_word = reads_as_talk = False
    try:
        for word in words:
            work.spend(12)
            expected = parsing.choices()
            keywords = _keywords(_bare(word), expected)
            # After a run of words, the parser expects whatever follows one in any command.
            if keywords and after_a_word and keywords[0] not in parsing.accepts():
                reads_as_talk |= keywords[0] in _SIGNS_OF_TALK
                keywords = None
            after_a_word = not keywords
            if keywords:
                for keyword in keywords:
                    kind = keyword if keyword in parsing.choices() else "WORD"
                    parsing.feed_token(Token(kind, keyword))
            else:
                kind = "EMAIL" if "@" in word and "EMAIL" in expected else "WORD"
                parsing.feed_token(Token(kind, word))
        request = _request(parsing.feed_eof())
    except UnexpectedInput:
        return None
    return None if reads_as_talk and not _has_free_text(request) else request


def _has_free_text(request: Request) -> bool:
    if isinstance(request, requests.Rollback):
        return bool(request.reason)
    if isinstance(request, requests.Join):
        named = league_requests.league_in(f"{request.name} {request.preferences}")
        return named is not None and named[1].lower().startswith("as ")
    if isinstance(request, requests.Standby):
        return _is_for_a_league(request) and " as " in f" {request.words.lower()}"
    return isinstance(request, _FREE_TEXT)


def _request(tree: "Tree[Token]") -> Request:
    parts = [_text(child) for child in tree.children]
    if tree.data == "reply_all":
        return Press(reply=True, to_group=True)
    if tree.data == "add_computer":
        return requests.Add(parts[1] or "PLAYER", parts[0])
    if tree.data == "options" and _ALL_UNITS.fullmatch(parts[0]):
        return requests.Options()
    if tree.data in ("press_to", "broadcast", "release"):
        tone = (parts[0] or parts[1]).replace("GRAY", "GREY")
        if tree.data == "press_to":
            return Press(parts[2], tone)
        return Press("ALL", tone, parts[2] if tree.data == "release" else None)
    name = tree.data.title().replace("_", "")
    module = next(one for one in (requests, endgame, league_requests) if hasattr(one, name))
    request: Request = getattr(module, name)(*parts)
    return club.for_the_whole_judge(request)


def _text(part: "Tree[Token] | Token | None") -> str:
    if part is None or isinstance(part, str):
        return str(part or "")
    return " ".join(_text(child) for child in part.children)
