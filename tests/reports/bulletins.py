"""Positions, phases and bulletins for the tests of reports, written as players write them."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from albion.formats.saved_game.game import read_saved_games
from albion.reading.orders import accepted, read_orders
from albion.replay import replay
from albion.reports.archive.chronicle import Chronicle
from albion.reports.bulletin import Bulletin
from albion.reports.letters.phase.result_mail import result_mail
from albion.rules.start import opening
from albion.rules.view.views import OBSERVER, Viewer, orderable, survey, view
from tests.rules.table import Played, variant_named

ALBION_1970 = Path(__file__).with_name("albion-1970.jsonl")
WRITTEN = datetime(2027, 1, 8, 9, 0, tzinfo=UTC)
DEADLINE = datetime(2027, 1, 11, 23, 30, tzinfo=UTC)
HOSTILE = '<script>alert(1)</script><img src="x" onerror="alert(2)">&amp;{{ 7 * 7 }}'

STANDARD = variant_named("standard")


def entries(lines, before, power, variant=STANDARD, **how):
    return accepted(read_orders(list(lines), variant, before, power, **how))


def play(before, variant=STANDARD, **orders):
    """A step: the position before, and the outcome."""
    return before, Played(variant, before, **orders).outcome


def printed_in_1970(game, variant=STANDARD):
    saved = next(one for one in read_saved_games(ALBION_1970) if one.id == game)
    return replay(saved, variant).played[0]


def first_year():
    spring = play(
        opening(STANDARD),
        france="A PAR - BUR; A MAR - SPA; F BRE - MAO",
        germany="A MUN - BUR; F KIE - DEN; A BER - KIE",
        italy="A VEN - TYR; A ROM - VEN",
    )
    fall = play(
        spring[1].after,
        france="A SPA H; F MAO - POR; A PAR - BUR",
        germany="A KIE - HOL; F DEN H",
        italy="A VEN - TRI; A TYR S A VEN - TRI",
    )
    retreats = play(fall[1].after, austria="F TRI R ALB")
    winter = play(retreats[1].after, france="A PAR B; WAIVE", germany="F KIE B; A BER B")
    return [spring, fall, retreats, winter]


def bulletin(viewer, *steps, variant=STANDARD, start=None, **fields):
    viewer = Viewer(viewer) if isinstance(viewer, str) else viewer
    now = steps[-1][1].after if steps else start or opening(variant)
    views = tuple(view(variant, viewer, *step) for step in steps) or (survey(variant, viewer, now),)
    usual = {
        "game": "vienna",
        "reader": variant.board.power_name(viewer.power) if viewer.power else "Observer",
        "written": WRITTEN,
        "deadline": None if now.ending else DEADLINE,
    }
    return Bulletin(
        viewer=viewer, views=views, to_order=orderable(variant, viewer, now), **usual | fields
    )


def mail(viewer, *steps, variant=STANDARD, **fields):
    return result_mail(variant, bulletin(viewer, *steps, variant=variant, **fields))


def chronicle(steps, name="vienna", variant=STANDARD, press=(), state="playing"):
    """The press goes with the first phase played."""
    views = (
        survey(variant, OBSERVER, steps[0][0]),
        *(view(variant, OBSERVER, *step) for step in steps),
    )
    return Chronicle(
        name,
        variant,
        state,
        ("1969BG",),
        views,
        tuple(tuple(press) if n == 1 else () for n in range(len(views))),
        tuple(WRITTEN + timedelta(weeks=n) for n in range(len(views))),
    )


def flat(text):
    """Without the line breaks that wrapping chose."""
    return " ".join(text.split())
