"""The judge's own mail, as bytes ready to send.

The parts are joined here: the standard library's generator would more than double the time.
"""

import base64
import binascii
import hashlib
import re
from datetime import datetime
from email.header import Header
from email.message import Message
from email.utils import format_datetime, formataddr
from urllib.parse import quote

from msgspec import Struct

from albion.post.message import charsets
from albion.post.message.addresses import domain_of, valid_address
from albion.post.message.headers import message_ids

_LONGEST_LINE = 998
_LONGEST_SUBJECT = 900
_MOST_REFERENCES = 20
_NOT_SEVEN_BIT = re.compile(rb"[^\t\n -~]")
_BREAKS_OUT = re.compile(r"\r|\n(?! )")
_UNTYPED = "application/octet-stream"
_CONTENT_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+(?:; ?[\w-]+=[\w.-]+)*", re.ASCII)


class Attachment(Struct, frozen=True):
    name: str
    content_type: str
    data: bytes


class Outgoing(Struct, frozen=True):
    sender: str
    to: str
    subject: str
    text: str
    message_id: str
    date: datetime
    sender_name: str = "Albion"
    reply_to: str | None = None
    in_reply_to: str | None = None
    references: tuple[str, ...] = ()
    html: str | None = None
    picture: bytes | None = None  # A PNG, which the HTML shows with src="cid:map".
    close_up: bytes | None = None  # Another, for src="cid:close-up". Only HTML shows it.
    attachments: tuple[Attachment, ...] = ()
    unsubscribe: str | None = None  # An address, or a mailto: or https: URL.
    unsubscribe_subject: str = "UNSUBSCRIBE"  # What to ask an address.
    reply_to_name: str = ""  # If empty, the sender's name.
    cc: str | None = None  # Only a header, for Reply All: the mail is sent to `to` alone.
    cc_name: str = ""


class _Part(Struct, frozen=True):
    content_type: str
    headers: tuple[tuple[str, str | None], ...]
    body: bytes  # Encoded, with bare line feeds.

    def written(self, *more: tuple[str, str | None]) -> bytes:
        """Nothing is folded, which would put spaces inside a long Message-ID."""
        headers = ("Content-Type", self.content_type), ("MIME-Version", "1.0"), *self.headers, *more
        head = "".join(f"{name}: {value}\n" for name, value in headers if value)
        if any(value and _BREAKS_OUT.search(value) for _, value in headers):
            raise ValueError("A header has a line break that would end it.")
        return head.encode("ascii") + b"\n" + self.body


def compose(outgoing: Outgoing) -> bytes:
    """The same mail always gives the same bytes. Raises ValueError for a bad address or id."""
    return _body(outgoing).written(*_headers(outgoing)).replace(b"\n", b"\r\n")


def _headers(mail: Outgoing) -> list[tuple[str, str | None]]:
    own_id = message_ids(mail.message_id)
    if not own_id:
        raise ValueError(f"{mail.message_id!r} is not a Message-ID.")
    answered = message_ids(mail.in_reply_to or "")[:1]
    earlier = [each for text in mail.references for each in message_ids(text)]
    thread = [*(each for each in dict.fromkeys(earlier) if each not in answered), *answered]
    del thread[1 : 1 - _MOST_REFERENCES]  # The first names the thread, so it always stays.
    reply_to_name = mail.reply_to_name or mail.sender_name
    return [
        ("From", _named(mail.sender_name, mail.sender)),
        ("To", _address(mail.to)),
        ("Cc", mail.cc and _named(mail.cc_name, mail.cc)),
        ("Reply-To", mail.reply_to and _named(reply_to_name, mail.reply_to)),
        ("Subject", _words(charsets.one_line(mail.subject)[:_LONGEST_SUBJECT])),
        ("Date", format_datetime(mail.date)),
        ("Message-ID", own_id[0]),
        ("In-Reply-To", "".join(answered)),
        ("References", "\n ".join(thread)),
        ("Auto-Submitted", "auto-replied" if mail.in_reply_to else "auto-generated"),
        # Not "All", which would also stop Exchange telling us that a player is unreachable.
        ("X-Auto-Response-Suppress", "OOF, AutoReply, DR, RN, NRN"),
        ("List-Unsubscribe", mail.unsubscribe and _unsubscribe(mail.unsubscribe, mail)),
    ]


def _address(text: str) -> str:
    address = valid_address(text)
    if address is None:
        raise ValueError(f"{text!r} is not a mail address.")
    return text if text.isascii() and text.lower() == address else address


def _named(name: str, address: str) -> str:
    name = charsets.one_line(name)[:100]
    if (words := _words(name)) != name:
        return f"{words} <{_address(address)}>"
    return formataddr((name, _address(address)))


def _words(text: str) -> str:
    """Header text as it is or, where that would be misread, as RFC 2047's encoded words."""
    is_plain = text.isascii() and "=?" not in text
    return text if is_plain else Header(text, "utf-8", header_name="Reply-To").encode()


def _unsubscribe(target: str, mail: Outgoing) -> str:
    if target.startswith(("mailto:", "https:", "http:")):
        return f"<{quote(target, safe=':/?@&=+%#,;', errors='replace')}>"
    subject = quote(charsets.one_line(mail.unsubscribe_subject), safe="")
    return f"<mailto:{quote(_address(target), safe='@+')}?subject={subject}>"


def _body(mail: Outgoing) -> _Part:
    body = _text("plain", mail.text)
    files = [_file(each) for each in mail.attachments]
    picture = None if mail.picture is None else Attachment("map.png", "image/png", mail.picture)
    # A hash of the text cannot occur in it, whatever a player has written there.
    mark = hashlib.sha256(f"{mail.text}{mail.html}".encode(errors="replace")).hexdigest()[:32]
    if mail.html is not None:
        html, inline = mail.html, []
        for name, png in (("map", mail.picture), ("close-up", mail.close_up)):
            if png:
                cid = _picture_id(mail, name)
                html = html.replace(f'src="cid:{name}"', f'src="cid:{cid}"')
                inline.append(
                    _file(Attachment(f"{name}.png", "image/png", png), "inline", f"<{cid}>")
                )
            else:
                html = re.sub(f'<img src="cid:{name}"[^>]*>', "", html)
        page = _text("html", html)
        if inline:
            page = _joined('related; type="text/html"', f"=_r{mark}", page, *inline)
        body = _joined("alternative", f"=_a{mark}", body, page)
    elif picture:
        files.insert(0, _file(picture))
    return _joined("mixed", f"=_m{mark}", body, *files) if files else body


def _joined(kind: str, boundary: str, *parts: _Part) -> _Part:
    line = f"--{boundary}".encode()
    body = b"".join(b"%s\n%s\n" % (line, part.written()) for part in parts) + line + b"--\n"
    return _Part(f'multipart/{kind}; boundary="{boundary}"', (), body)


def _picture_id(mail: Outgoing, name: str) -> str:
    """Unique in the world (RFC 2392), or a mail program may show another mail's map."""
    digest = hashlib.sha256(mail.message_id.encode(errors="replace")).hexdigest()[:24]
    return f"{name}.{digest}@{domain_of(_address(mail.sender))}"


def _text(subtype: str, text: str) -> _Part:
    """Never in base64, which nobody can read in a file."""
    data = text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace")
    data = data.removesuffix(b"\n") + b"\n"
    encoding = "7bit"
    if _NOT_SEVEN_BIT.search(data) or max(map(len, data.split(b"\n"))) > _LONGEST_LINE:
        encoding, data = "quoted-printable", binascii.b2a_qp(data)
    headers = (("Content-Transfer-Encoding", encoding),)
    return _Part(f'text/{subtype}; charset="utf-8"', headers, data)


def _file(file: Attachment, disposition: str = "attachment", content_id: str = "") -> _Part:
    named = Message()  # For its quoting of a name (RFC 2231).
    named.add_header("Disposition", disposition, filename=charsets.one_line(file.name)[-70:])
    headers = (
        ("Content-Disposition", named["Disposition"]),
        ("Content-Transfer-Encoding", "base64"),
        ("Content-ID", content_id),
    )
    is_typed = _CONTENT_TYPE.fullmatch(file.content_type)
    return _Part(
        file.content_type if is_typed else _UNTYPED, headers, base64.encodebytes(file.data)
    )
