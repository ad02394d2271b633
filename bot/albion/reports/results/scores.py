"""A game's scores, as plain text."""

from collections.abc import Mapping

from albion.reports.prose import wrap
from albion.reports.results.text import heading, paragraphs
from albion.rules.scoring import USUAL, Result, score
from albion.rules.units import Power
from albion.rules.variant import Variant


def points_text(points: float) -> str:
    return f"{points:.2f}".removesuffix(".00")


def scores_text(variant: Variant, result: Result, system: str) -> str:
    """A line to each power, the best first."""
    scores = score(result, system)
    rows = [("", "Centres", "Score")] + [
        (variant.board.power_name(power), str(result.centres[power]), points_text(scores[power]))
        for power in _best_first(scores)
    ]
    margin = max(len(name) for name, _, _ in rows)
    table = "\n".join(f"{name:{margin}}{held:>9}{points:>9}" for name, held, points in rows)
    return paragraphs(heading(f"Scores: {system}"), table)


def all_scores_text(variant: Variant, result: Result) -> str:
    """A paragraph to each system, which a narrow screen can wrap."""
    lines = []
    for system in USUAL:
        scores, name = score(result, system), variant.board.power_name
        each = ", ".join(f"{name(p)}\0{points_text(scores[p])}" for p in _best_first(scores))
        lines.append(wrap(f"{system}: {each}", "", "  ").replace("\0", " "))
    return paragraphs(heading("Scores"), "\n".join(lines))


def _best_first(scores: Mapping[Power, float]) -> list[Power]:
    return sorted(scores, key=lambda power: -scores[power])
