"""A deadline as a calendar file (RFC 5545)."""

import re
from datetime import UTC, datetime

from albion.reports.prose import one_line, printable

_LINE_OCTETS = 75
_EPOCH = datetime(2020, 1, 1, tzinfo=UTC)


def calendar_file(
    *, uid: str, deadline: datetime, written: datetime, summary: str, description: str, alarm: bool
) -> bytes:
    # A calendar replaces an event only by one of a higher sequence, as when a deadline is moved.
    sequence = max(0, int((written - _EPOCH).total_seconds()))
    title = _text(one_line(summary))
    reminder = ["BEGIN:VALARM", "ACTION:DISPLAY", f"DESCRIPTION:{title}", "TRIGGER:-PT3H"]
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Albion//Diplomacy judge//EN",
        "METHOD:PUBLISH",  # Outlook may refuse a file that names none.
        "BEGIN:VEVENT",
        f"UID:{_text(one_line(uid))}",
        f"SEQUENCE:{sequence}",
        f"DTSTAMP:{_moment(written)}",
        f"DTSTART:{_moment(deadline)}",
        f"SUMMARY:{title}",
        f"DESCRIPTION:{_text(printable(description))}",
        "TRANSP:TRANSPARENT",
        *([*reminder, "END:VALARM"] if alarm else []),
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return b"".join(_fold(line.encode()) for line in lines)


def _moment(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _text(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", text).replace("\n", "\\n")


def _fold(line: bytes) -> bytes:
    folded = b""
    while len(line) > _LINE_OCTETS:
        cut = _LINE_OCTETS
        while line[cut] & 0xC0 == 0x80:  # Inside a character.
            cut -= 1
        folded, line = folded + line[:cut] + b"\r\n", b" " + line[cut:]
    return folded + line + b"\r\n"
