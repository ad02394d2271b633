"""Results, positions and summaries as plain text."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from albion.reports.bulletin import Notation, Release
from albion.reports.prose import WIDTH, listed, one_line, printable, wrap
from albion.reports.results.narrative import (
    Narrative,
    News,
    PhaseNarrative,
    ResultLine,
    account,
    phase_title,
    silence,
)
from albion.reports.results.njudge import njudge_results
from albion.reports.results.own_news import HEADING, OwnNews
from albion.reports.results.standing import Standing, ending_text
from albion.reports.results.tally import tally
from albion.rules.variant import Variant
from albion.rules.view.views import View


def phase_text(variant: Variant, view: View, notation: Notation = "modern") -> str:
    """One phase's results, with the centres if they were counted."""
    if view.played is None:
        return position_text(variant, view, notation)
    if notation == "njudge":
        notes = after_njudge_text(account(variant, [view], notation))
        results = paragraphs(njudge_results(variant, view), notes)
    else:
        told = account(variant, [view], notation)
        results = account_text(told) if told.names_centres else _phase(told.phases[0])
    return paragraphs(results, wrap(ending_text(variant, view.after))) + "\n"


def position_text(variant: Variant, view: View, notation: Notation = "modern") -> str:
    """Where everything stands, whatever led there."""
    now = View(view.after, seen=view.seen)
    title = "Final position" if now.after.ending else f"Position for {phase_title(variant, now)}"
    told = account(variant, [now], notation)
    return (
        paragraphs(
            heading(title),
            _standings(told),
            *map(news_text, told.news),
            wrap(ending_text(variant, now.after)),
        )
        + "\n"
    )


def summary_text(variant: Variant, views: Sequence[View]) -> str:
    """Each power's centres, year by year."""
    table = tally(variant, views)
    margin = max((len(row.name) for row in table.rows), default=0)
    fit = max(1, (WIDTH - margin) // 6)
    blocks = []
    for start in range(0, len(table.columns) if table.rows else 0, fit):
        rows = [("", table.columns), *((row.name, row.cells) for row in table.rows)]
        blocks.append(
            "\n".join(
                name.ljust(margin) + "".join(cell.rjust(6) for cell in cells[start : start + fit])
                for name, cells in rows
            )
        )
    ending = ending_text(variant, views[-1].after) if views else ""
    return paragraphs(heading("Centres by year"), *blocks or ["None known."], wrap(ending)) + "\n"


def account_text(told: Narrative) -> str:
    standings = _standings(told)
    return paragraphs(
        *map(_phase, told.phases),
        standings and heading(told.heading),
        standings,
        *map(news_text, told.news),
    )


def own_text(own: OwnNews) -> str:
    parts = [wrap(own.centres)]
    for phase in own.phases:
        lines = [phase.title] * (len(own.phases) > 1)
        for one in phase.orders:
            lines += [silence("You")] * one.silent + [*map(_line, one.lines)]
        parts += ["\n".join(lines), *map(news_text, phase.news)]
    return paragraphs(heading(HEADING), *parts) if own else ""


def after_njudge_text(told: Narrative) -> str:
    """What njudge's layout has no place for: the reasons, the news and the position."""
    parts = []
    for phase in told.phases:
        lines = (line for power in phase.orders for line in power.lines)
        whys = News("Reasons", tuple(f"{line.order}: {line.why}" for line in lines if line.why))
        silent = News("Silent", tuple(silence(one.name) for one in phase.orders if one.silent))
        if notes := [news_text(news) for news in (whys, silent, *phase.news) if news.sentences]:
            parts += [heading(f"Notes on the {phase.title}"), *notes]
    return paragraphs(*parts, account_text(replace(told, phases=())))


def news_text(news: News) -> str:
    return "\n".join((news.heading, *(wrap(said, "  ", "    ") for said in news.sentences)))


def press_text(press: Sequence[Release]) -> str:
    """Each release is indented, so that none can pass for the judge's own words."""
    releases = (
        f"{wrap(byline(release) + ':')}\n{wrap(printable(release.text).strip(), '    ')}"
        for release in press
    )
    return paragraphs(heading("Press"), *releases) if press else ""


def byline(release: Release) -> str:
    author = f"From {one_line(release.author)}" if release.author else "Unsigned"
    return f"{author}, dateline {one_line(release.dateline)}" if release.dateline else author


def heading(title: str) -> str:
    return f"{title}\n{'=' * min(len(title), WIDTH)}"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _phase(phase: PhaseNarrative) -> str:
    orders = (
        "\n".join((silence(one.name) if one.silent else one.name, *map(_line, one.lines)))
        for one in phase.orders
    )
    told = paragraphs(*orders, *map(news_text, phase.news))
    return paragraphs(heading(phase.title), told or "There is nothing to tell.")


def _line(line: ResultLine) -> str:
    marks = line.all_marks
    text = wrap(line.order + (f"  [{', '.join(marks)}]" if marks else ""), "  ", "    ")
    return f"{text}\n{wrap(line.why, '      ')}" if line.why else text


def _standings(told: Narrative) -> str:
    return paragraphs(
        *(_standing(one, told.names_centres) for one in told.standings),
        _list("Unowned", told.unowned, ""),
        _list("Seen to be empty", told.seen_empty, ""),
    )


def _standing(standing: Standing, names_centres: bool) -> str:
    totals = "; ".join(filter(None, (standing.totals, standing.adjustment)))
    lines = (
        standing.name + (f": {totals}" if totals else ""),
        standing.gained and wrap(f"Gains {listed(standing.gained)}.", "  ", "    "),
        standing.lost and wrap(f"Loses {listed(standing.lost)}.", "  ", "    "),
        names_centres and _list("Centres", standing.centres),
        _list("Units", standing.units),
    )
    return "\n".join(line for line in lines if line)


def _list(label: str, items: Iterable[str], indent: str = "  ") -> str:
    """A line is broken between items, never inside one."""
    whole = ", ".join(item.replace(" ", "\0") for item in items)
    return wrap(f"{label}: {whole}", indent, indent + "  ").replace("\0", " ") if whole else ""
