"""A table of numbers, as people type it and as spreadsheets save it."""

import csv
import re
import unicodedata
from fractions import Fraction
from math import lcm

from albion.typed_text import decode

MOST_PLANS = 40  # Rows, and columns.
MOST_DIGITS = 30  # In any number, once the table's are over one denominator.
MOST_BYTES = 1_000_000

_MINUS = str.maketrans(dict.fromkeys("−–—‒‐‑", "-") | {"⁄": "/"})
_VULGAR = re.compile(r"[¼-¾⅐-⅞]")
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?:(?:(?P<whole>\d+) )?(?P<fraction>\d+/0*[1-9]\d*)"
    r"|(?P<decimal>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?))",
    re.ASCII,
)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[,.]\d{3}")
_LONGEST_CELL = 100

Row = tuple[int, list[str]]  # A line's number, and its cells.


class BadTable(ValueError):
    pass


def read_table(data: bytes) -> list[list[Fraction]]:
    if len(data) > MOST_BYTES:
        raise BadTable(f"The file has more than {MOST_BYTES:,} bytes.")
    lines = [
        (number, line)
        for number, line in enumerate(decode(data).translate(_MINUS).split("\n"), 1)
        if line.strip(',;|"\x1a').strip() and not line.lstrip().startswith(("# ", "sep="))
    ]
    if len(lines) == 1 and all(len(one.split()) > 1 for one in lines[0][1].split(" / ")):
        lines = [(lines[0][0], row) for row in lines[0][1].split(" / ")]  # "3 1 4 / 1 4 0"
    if len(lines) > MOST_PLANS:
        raise BadTable(f"The table has {len(lines):,} rows, and may have at most {MOST_PLANS}.")
    rows = _cells(lines)
    if not rows:
        raise BadTable("There is no table. Give a row of numbers to a line.")
    commas = any("," in cell for _, cells in _within_width(rows) for cell in cells)
    table = [[_number(cell, number, commas) for cell in cells] for number, cells in rows]
    for (number, _), row in zip(rows, table, strict=True):
        if len(row) != len(table[0]):
            raise BadTable(
                f"The rows differ in length: line {number} has {len(row)} and line {rows[0][0]} "
                f"has {len(table[0])}. Every row needs a number for each column."
            )
    _check_the_digits(table)
    return table


def _cells(lines: list[tuple[int, str]]) -> list[Row]:
    text = "\n".join(line.strip() for _, line in lines)
    spaced = [(number, re.split(r",?\s+", line.strip().rstrip(","))) for number, line in lines]
    delimiter = next((one for one in ";|\t," if one in text), None)
    if delimiter is None:
        return spaced
    try:
        rows = [
            (number, [cell.strip() for cell in cells])
            for number, line in lines
            for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        ]
    except csv.Error as error:
        raise BadTable(f"This is no table of numbers: {error}.") from None
    used = sorted({n for _, cells in rows for n, cell in enumerate(cells) if cell})
    if delimiter == "\t" and len({len(cells) for _, cells in rows}) > 1:
        return spaced  # The tabs only line the numbers up.
    # Empty columns at the sides are a spreadsheet's margins. Between others, numbers are missing.
    if used and delimiter != "\t":
        used = list(range(used[0], used[-1] + 1))
    rows = [(number, [cells[n] for n in used if n < len(cells)]) for number, cells in rows]
    return [row for row in rows if any(row[1])]


def _within_width(rows: list[Row]) -> list[Row]:
    for number, cells in rows:
        if len(cells) > MOST_PLANS:
            raise BadTable(
                f"Line {number} has {len(cells):,} columns, and may have at most {MOST_PLANS}."
            )
    return rows


def _number(cell: str, line: int, commas: bool) -> Fraction:
    """Where some numbers have `commas`, either a comma or a point may mark thousands."""
    if not cell:
        raise BadTable(f"Line {line} has an empty cell. Write 0 if nothing is paid.")
    if commas and _THOUSANDS.fullmatch(cell):
        raise BadTable(
            f'Line {line}: "{cell}" could be a decimal, or {cell[:-4]}{cell[-3:]}. Write thousands '
            "with no separator, and decimals with a point throughout."
        )
    text = _VULGAR.sub(
        lambda one: " " + unicodedata.normalize("NFKC", one[0]), cell[:_LONGEST_CELL]
    )
    found = _NUMBER.fullmatch(" ".join(text.translate(_MINUS).replace(",", ".").split()))
    if not found or len(cell) > _LONGEST_CELL:
        shown = "".join(one if one.isprintable() else "?" for one in cell[:30])
        raise BadTable(
            f'Line {line}: "{shown}" is not a number. The table takes numbers alone, such as -2, '
            "0.5 or 3/4, with no headings and with one kind of separator."
        )
    size = int(found["whole"] or 0) + Fraction(found["fraction"] or found["decimal"])
    return -size if found["sign"] == "-" else size


def _check_the_digits(table: list[list[Fraction]]) -> None:
    """Exact arithmetic slows down as numbers grow."""
    cells, scale = [cell for row in table for cell in row], 1
    largest = max(Fraction(1), *(abs(cell) for cell in cells))
    for cell in cells:
        scale = lcm(scale, cell.denominator)
        if scale * largest >= 10**MOST_DIGITS:
            raise BadTable(
                f"Over one denominator, the numbers would need more than {MOST_DIGITS} digits. "
                "Round them, or use smaller units."
            )
