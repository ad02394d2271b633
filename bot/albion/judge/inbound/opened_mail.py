"""A stored mail, taken out of its envelope. This is done before any lock is taken."""

from collections.abc import Iterable

from msgspec import Struct
from sqlalchemy import Connection

from albion.judge.game.keys import hide
from albion.post.body.attachments import without_attachments
from albion.post.body.read import Body, PastLimit, read_body
from albion.post.message.headers import MailHeaders, read_headers
from albion.post.message.limits import too_large
from albion.post.message.parse import as_sent, split_headers
from albion.reading.commands import requests as r
from albion.reading.commands.parse import is_shouted, read_command
from albion.store.mail import inbox
from albion.store.mail.inbox import Mail

OVERSIZE = "oversize"  # As a mail's error: only its headers were stored.
MOST_PASSWORDS = 20
LARGEST_KEPT = 500_000
_SMALL = 20_000  # Bytes, which are not worth taking apart a second time.
_PLAIN = b"Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: 8bit\n"


class OpenedMail(Struct, frozen=True):
    mail: Mail
    headers: MailHeaders
    body: Body
    passwords: frozenset[str] = frozenset()
    refusal: str = ""  # Why it cannot be read.

    def take_up(self, connection: Connection) -> bool:
        """SQLite copies a row to change it. So a large text goes now, and `keep` puts it back."""
        large = len(self.mail.raw) > LARGEST_KEPT
        return inbox.take_up(connection, self.mail.id, **({"raw": b""} if large else {}))

    def keep(self, connection: Connection, *, acted: bool, was_held: bool = False) -> None:
        """Store what has become of it, and forget what the judge has no business to keep."""
        mail = self.mail
        changes: dict[str, object] = {"state": mail.state}
        if mail.state == "held":
            changes |= {"token": mail.token, "held": mail.held, "thread": mail.thread}
            changes |= {"key": mail.key, "game_id": mail.game_id}
        elif was_held:
            changes |= {"token": None, "held": None}
        if mail.state == "ignored":
            changes |= {"raw": b"", "sender": None, "envelope_sender": None}
        elif mail.state != "held" and not acted:
            changes["raw"] = b""
        elif (raw := self._worth_keeping()) != mail.raw or len(raw) > LARGEST_KEPT:
            changes["raw"] = raw
        if changes != {"state": "read"}:  # Which it was marked when it was taken up.
            inbox.update(connection, mail.id, **changes)

    def _worth_keeping(self) -> bytes:
        if self.passwords and not self._still_needs_passwords():
            return self._as_plain_text()
        raw = self.mail.raw
        if self.body.unread or len(raw) > _SMALL:
            raw = without_attachments(raw)
        # What is left may still be bulky, as HTML with pictures written into it is.
        if len(raw) <= LARGEST_KEPT:
            return raw
        if self.mail.state == "read":
            return self._as_plain_text()
        held = self.mail.waits_for
        if held and held.why == "proof" and not self.mail.key:  # A stranger's: only commands count.
            raw = as_sent(raw)
            head = _PLAIN + raw[: split_headers(raw)[1]].rstrip()  # The first of a name is read.
            return head + b"\n\n" + self._text().encode(errors="replace")
        return raw

    def _still_needs_passwords(self) -> bool:
        held = self.mail.waits_for if self.mail.state == "held" else None
        return held is not None and not (held.lines and all(line.press for line in held.lines))

    def _text(self) -> str:
        return "\n".join(
            line.text if line.kind == "own" else f"> {line.text}" for line in self.body.lines
        )

    def _as_plain_text(self) -> bytes:
        # The original may hold passwords encoded, and twice over, so it is written out anew.
        name = self.headers.sender_name.replace('"', "").replace("\\", "")
        subject = hide(self.headers.subject, self.passwords)
        plain = (
            f'From: "{name}" <{self.headers.sender}>\nSubject: {subject}\n'
            f"Content-Type: text/plain; charset=utf-8\n\n"
        )
        return (plain + hide(self._text(), self.passwords) + "\n").encode(errors="replace")


def open_mail(mail: Mail, headers: MailHeaders | None = None, refusal: str = "") -> OpenedMail:
    headers = headers or read_headers(mail.raw, mail.envelope_sender)
    if headers.automatic or refusal:
        return OpenedMail(mail, headers, Body(()), refusal=refusal)
    try:
        if mail.error == OVERSIZE:
            raise too_large()
        body = read_body(mail.raw)
    except PastLimit as limit:
        return OpenedMail(mail, headers, Body(()), refusal=str(limit))
    return OpenedMail(mail, headers, body, _passwords_in(line.text for line in body.lines))


def _passwords_in(lines: Iterable[str]) -> frozenset[str]:
    found: set[str] = set()
    for line in lines:
        if len(found) >= MOST_PASSWORDS:
            break
        lower = line.lower()
        if not any(word in lower for word in ("sign", "password", "create", "observe", "watch")):
            continue
        match read_command(line):
            case r.SignOn(rest=words):
                found.add(words.split()[-1])
            case r.Password(word) | r.ChangePassword(word):
                found.add(word)
            case r.Observe(password=word) if word and is_shouted(line):
                found.add(word)
            case r.Create(name, options) if name.startswith("?") and options:
                found.add(options.split()[0])
    return frozenset(found)
