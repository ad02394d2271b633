"""A plain mail as a page. A phone breaks each full line again, and leaves a ragged text."""

import re
from html import escape
from itertools import pairwise

from albion.reports.prose import WIDTH

_LONGEST = 50_000  # Characters. A longer mail is not sent twice over.
_FEWEST_WORDS = 4  # In a full line of prose.
_ENDS_A_ROW = re.compile(r"\.$|\S,\S")  # A whole sentence, or CSV.
_BEGINS_A_ROW = re.compile(r"\||\S+:(?: |//)")  # Quoted words, a label or a link.
_COLUMNS = re.compile(r"\S  +\S")
_LEAD = re.compile(r" *(?:[*-] |\d+\. )?")
_TABLE = '<pre style="margin:0;overflow-x:auto;font-size:14px">{}</pre>'
_LINE = '<div style="padding-left:{0}ch;text-indent:{1}ch">{2}</div>'
_PAGE = (
    '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    '<meta name="color-scheme" content="light dark"></head>\n'
    '<body><div style="max-width:720px;font:16px/1.45 system-ui,Arial,sans-serif;'
    'overflow-wrap:anywhere">\n{}\n</div></body></html>\n'
)


def plain_page(text: str, archive_url: str = "") -> str | None:
    """The same words in the same order, so that a reply which repeats them is still known."""
    if len(text) > _LONGEST:
        return None
    paragraphs = (one.split("\n") for one in text.strip("\n").split("\n\n"))
    return _PAGE.format("\n<div><br></div>\n".join(_paragraph(p, archive_url) for p in paragraphs))


def _paragraph(lines: list[str], archive_url: str) -> str:
    if any(map(_COLUMNS.search, lines)):
        return _TABLE.format(escape("\n".join(lines), quote=False))
    whole = [lines[:1]]
    for above, line in pairwise(lines):
        if _was_wrapped(above, line):
            whole[-1].append(line)
        else:
            whole.append([line])
    return "\n".join(_line(pieces, archive_url) for pieces in whole)


def _was_wrapped(above: str, line: str) -> bool:
    if not line.strip() or _lead(line).strip() or _BEGINS_A_ROW.match(line):
        return False
    prose = len(above.split()) >= _FEWEST_WORDS and not _ENDS_A_ROW.search(above)
    hangs = 0 <= len(_lead(line)) - len(_lead(above)) <= 2
    return prose and hangs and len(above) <= WIDTH < len(above) + 1 + len(line.split()[0])


def _lead(line: str) -> str:
    found = _LEAD.match(line)
    return found[0] if found else ""


def _line(pieces: list[str], archive_url: str) -> str:
    words = escape(" ".join(map(str.strip, pieces)), quote=False) or "<br>"
    if archive_url and pieces[0].startswith(f"{archive_url}/") and " " not in words:
        # Not every mail program finds a link in a page by itself, as it does in plain text.
        words = f'<a href="{escape(pieces[0])}">{words}</a>'
    margin, indent = len(_lead(pieces[-1])), len(pieces[0]) - len(pieces[0].lstrip())
    return _LINE.format(margin, indent - margin, words) if margin else f"<div>{words}</div>"
