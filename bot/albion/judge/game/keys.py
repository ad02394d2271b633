"""Keys, one-time tokens and passwords."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable

from albion import work

# No capitals, since mail servers may fold an address's case.
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_KEY = f"[{_ALPHABET}]{{16}}"
_MARK = rf"({_KEY})(?:-([a-z0-9-]{{1,20}}))?"  # A key, and perhaps a conversation's tag.
_MARK_ALONE = re.compile(_MARK)
_KEY_IN_SUBJECT = re.compile(rf"\[key {_MARK}\]", re.IGNORECASE)
_BREAK = r"(?:[ =]?\r?\n[> ]{0,20})?"  # A mail program may break a long link anywhere.
_BROKEN_KEY = rf"(?:{_BREAK}[{_ALPHABET}]){{16}}{_BREAK}"
# In an address, a subject or a link to the order pad, which a mail filter may have encoded again.
_KEY_IN_TEXT = re.compile(
    rf"(?<=\+){_KEY}(?=[@-])|(?<=\[key ){_KEY}(?=[\]-])"
    rf"|(?:(?<=\+)|(?<=[%*-]2B)|(?<=%252B)){_BROKEN_KEY}(?=@|[%*-]40|%2540)"
    rf"|(?:(?<=key=)|(?<=key[%*-]3D)|(?<=key%253D)){_BROKEN_KEY}(?=&|[%*-]26|%2526)",
    re.IGNORECASE,
)
_NO_BREAKS = str.maketrans("", "", " =>\r\n")
_TOKEN_IN_SUBJECT = re.compile(rf"\[token ([{_ALPHABET}]{{12}})\]", re.IGNORECASE)
_SCRYPT_STEPS = 60_000
_COST = 14  # scrypt's N is 2 to this power.

HIDDEN = "[hidden]"

# What a mail's `thread` may have after a conversation's tag, or be in place of one.
TO_GROUP = "-all"
TO_JUDGE_TOO = "-judge"
LOST_THREAD = "0"  # It is press, but nobody can tell for whom.


def _random(length: int) -> str:
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in secrets.token_bytes(length))


def new_key() -> str:
    return _random(16)


def new_token() -> str:
    return _random(12)


def new_tag() -> str:
    return _random(10)  # A serial number would tell how much the others write.


def key_among(recipients: Iterable[str], subject: str) -> tuple[str | None, str | None]:
    """The key that a mail bears, and its thread: in its addresses, or else in its subject."""
    locals_ = (recipient.lower().partition("@")[0].rpartition("+") for recipient in recipients)
    marks = [found for _, plus, mark in locals_ if plus and (found := _MARK_ALONE.fullmatch(mark))]
    if not (marks := marks or list(_KEY_IN_SUBJECT.finditer(subject.lower()))):
        return None, None
    key = marks[0][1]
    threads = {mark[2] or "" for mark in marks if mark[1] == key}
    tags = {thread.removesuffix(TO_GROUP) for thread in threads if thread}
    if len(tags) != 1:
        return key, LOST_THREAD if tags else None
    return key, max(threads, key=len) + TO_JUDGE_TOO * ("" in threads)


def with_token(subject: str, token: str) -> str:
    return f"{subject} [token {token}]" if token else subject


def token_in(subject: str) -> str | None:
    found = _TOKEN_IN_SUBJECT.search(subject)
    return found[1].lower() if found else None


def hide(text: str, known: Iterable[str] = ()) -> str:
    """The text without anything shaped like a key, or any of the known secrets."""
    folded = text.casefold()
    unbroken = folded.translate(_NO_BREAKS) if known else ""
    for secret in sorted(filter(None, known), key=len, reverse=True):
        if re.fullmatch(_KEY, secret):  # No word holds one by chance, so it goes wherever it is.
            pattern, is_there = _BREAK.join(secret), secret in unbroken
        else:
            pattern, is_there = rf"(?<!\w){re.escape(secret)}(?!\w)", secret.casefold() in folded
        if is_there:
            work.spend(len(text) * (20 + len(secret)) // 400)
            text = re.sub(pattern, HIDDEN, text, flags=re.IGNORECASE)
    return _KEY_IN_TEXT.sub(HIDDEN, text)


def hash_password(password: str) -> str:
    salt = secrets.token_hex(16)
    return f"scrypt${_COST}${salt}${_scrypt(password, salt, _COST)}"


def is_password(password: str, hashed: str) -> bool:
    _, cost, salt, digest = hashed.split("$")
    return hmac.compare_digest(_scrypt(password, salt, int(cost)), digest)


def _scrypt(password: str, salt: str, cost: int) -> str:
    work.spend(_SCRYPT_STEPS)
    # Case is ignored, as on other judges: a phone capitalises what it pleases.
    typed = password.casefold().encode(errors="replace")
    return hashlib.scrypt(typed, salt=bytes.fromhex(salt), n=2**cost, r=8, p=1, dklen=32).hex()


def without_marks(subject: str) -> str:
    """A subject without the key and the token that the judge put in it."""
    return " ".join(_TOKEN_IN_SUBJECT.sub("", _KEY_IN_SUBJECT.sub("", subject)).split())
