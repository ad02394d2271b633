"""What the demo prints."""

import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill

import click

from albion.demo.people import SeenMail
from albion.reports.letters.phase.order_lines import LINES_CLOSING, LINES_HEADING
from albion.reports.prose import counted, listed

WIDTH = 78
MOST_LINES = 30
# They would crowd out the news, which is what the story is about.
_LINES_TO_EDIT = re.compile(rf"^{LINES_HEADING}\n=.*?{re.escape(LINES_CLOSING)}\n\n", re.M | re.S)


class Screen:
    def __init__(self, full: bool) -> None:
        self._full = full

    def title(self, text: str) -> None:
        click.secho(text, bold=True)

    def heading(self, text: str) -> None:
        click.secho("\n" + f"== {text} ".ljust(WIDTH, "="), bold=True, fg="yellow")

    def say(self, text: str) -> None:
        if text:
            click.echo("\n" + fill(" ".join(text.split()), WIDTH, break_on_hyphens=False))

    def sent(self, mail: SeenMail, typed: str) -> None:
        self._mail([f"From: {mail.sender}", f"To: {mail.to}"], typed.splitlines(), "green")

    def received(self, mail: SeenMail, others: Sequence[str] = ()) -> None:
        """If the mail is long, the paragraphs about these other powers are the first to go."""
        lines = whole = mail.text.rstrip().splitlines()
        if not self._full and len(whole) > MOST_LINES:
            lines = _shortened(mail.text, others)
        rest = [counted(len(whole) - len(lines), "more line")] * (len(lines) < len(whole))
        if rest := rest + ["a map"] * bool(mail.pictures):
            lines.append(click.style(f"[and {', and '.join(rest)}]", dim=True))
        self._mail([f"To: {mail.to}", f"Subject: {mail.subject}"], lines, "cyan")

    def _mail(self, headers: Sequence[str], lines: Sequence[str], colour: str) -> None:
        edge = click.style("  |", fg=colour)
        heading = [click.style(header, fg=colour) for header in headers]
        click.echo()
        for line in (*heading, "", *lines):
            click.echo(f"{edge} {line}" if line else edge)

    def close(self, mails: int, index: Path, variants: Sequence[str]) -> None:
        self.heading("The end of the demo")
        click.echo(f"\nAll {mails} mails are in {index.parent}")
        click.echo(f"Open them, with the maps: {click.style(index.as_uri(), bold=True)}")
        self.say(f"For another game, add --variant and one of {listed(variants, 'or')}.")
        self.say("To run a game on your own mailbox: albion init")


def _shortened(text: str, others: Sequence[str]) -> list[str]:
    """Whole paragraphs, as far as they fit, and not ending on a heading."""
    kept: list[list[str]] = []
    for paragraph in _LINES_TO_EDIT.sub("", text).strip().split("\n\n"):
        lines = paragraph.splitlines()
        if lines and lines[0].partition(" (")[0] not in others:
            if kept and sum(map(len, kept)) + len(kept) + len(lines) > MOST_LINES:
                break
            kept.append(lines)
    if len(kept) > 1 and kept[-1][-1].startswith("=="):
        kept.pop()
    return [line for lines in kept for line in ("", *lines)][1:]
