"""Amounts, times of day and weekdays, as a GM types them. Each raises ValueError with a hint."""

from datetime import time
from decimal import Decimal, InvalidOperation

_WEEK = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")


def read_amount(text: str) -> int:
    """In hundredths."""
    try:
        amount = Decimal(text.strip("£$€ "))
    except InvalidOperation:
        amount = Decimal("NaN")
    if "e" in text.lower():
        amount = Decimal("NaN")
    if not amount.is_finite() or not -(10**6) <= amount <= 10**6 or amount * 100 % 1:
        raise ValueError("Write an amount like 5 or 2.50.")
    return int(amount * 100)


def read_clock(text: str) -> time | None:
    if text.lower() in ("off", "none", "any"):
        return None
    hours, colon, minutes = text.replace(".", ":").partition(":")
    try:
        return time(int(hours), int(minutes if colon else "?"))
    except (ValueError, OverflowError):
        raise ValueError("Write a time of day like 23:30, or off.") from None


def read_days(text: str) -> str:
    """Mon-Fri, "Tue, Sat", all, or seven places from Sunday such as -MTWTF-."""
    pattern = len(text) == 7 and all(
        c.lower() in ("-", day[0]) for c, day in zip(text, _WEEK, strict=True)
    )
    if pattern and text.strip("-"):
        return text
    spans = {"all": "sun-sat", "any": "sun-sat", "weekdays": "mon-fri", "weekends": "sat-sun"}
    chosen: set[int] = set()
    for span in spans.get(text.lower(), text.lower()).replace(",", " ").split():
        ends = [
            [n for n, day in enumerate(_WEEK) if len(word) > 1 and day.startswith(word)]
            for word in span.split("-")
        ]
        if len(ends) > 2 or any(len(found) != 1 for found in ends):
            chosen.clear()
            break
        first, last = ends[0][0], ends[-1][0]
        chosen.update((first + n) % 7 for n in range((last - first) % 7 + 1))
    if not chosen:
        raise ValueError('Write days like Mon-Fri or "Tue, Sat".')
    return "".join(day[0].upper() if n in chosen else "-" for n, day in enumerate(_WEEK))
