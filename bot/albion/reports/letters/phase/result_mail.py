"""The mail that one reader gets when a game starts or a phase has been played."""

from functools import cached_property, lru_cache

import msgspec
from msgspec.structs import replace

from albion.reports.bulletin import Bulletin, Report
from albion.reports.html.pages import power_colours, render
from albion.reports.letters.notices import pad_invitation
from albion.reports.letters.phase.calendar_file import calendar_file
from albion.reports.letters.phase.duty import Duty, duty
from albion.reports.letters.phase.order_lines import LINES_CLOSING, LINES_HEADING
from albion.reports.prose import one_line, printable, wrap
from albion.reports.results.narrative import Narrative, account, phase_title, results_title
from albion.reports.results.njudge import (
    njudge_foot,
    njudge_head,
    njudge_results,
    njudge_start,
    njudge_subject,
)
from albion.reports.results.own_news import HEADING, OwnNews, own_news
from albion.reports.results.text import (
    account_text,
    after_njudge_text,
    heading,
    own_text,
    paragraphs,
    press_text,
)
from albion.rules.orders.choices import choices
from albion.rules.units import Location, Power
from albion.rules.variant import Variant


def result_mail(variant: Variant, bulletin: Bulletin) -> Report:
    owed = duty(variant, bulletin)
    shared = _shared(_Results(variant, bulletin))
    own = own_news(variant, bulletin.views, shared.told, bulletin.viewer.power)
    close_up = _own_places(variant, bulletin)
    njudge = bulletin.notation == "njudge"
    return Report(
        one_line(njudge_subject(variant, bulletin) if njudge else _subject(variant, bulletin)),
        _text(variant, bulletin, owed, own, shared),
        _html(variant, bulletin, owed, own, shared, bool(close_up)),
        _calendar(variant, bulletin, owed),
        owed.lines,
        names_game=njudge,
        close_up=close_up,
        html_words=_usual_layout(bulletin, owed, own, shared) if njudge else "",
    )


def _own_places(variant: Variant, bulletin: Bulletin) -> tuple[Location, ...]:
    """Where the reader has units or may build, and where it has just lost a centre.

    A reader who must retreat is shown those units, and where they may go.
    """
    power, now = bulletin.viewer.power, bulletin.views[-1].after
    if not power:
        return ()
    ousted = now.dislodged_of(power)
    retreats = {at for one in ousted for at in (one.unit.at, *one.options)}
    if retreats and not bulletin.with_next:
        return tuple(sorted(retreats))
    units = (*now.units_of(power), *(one.unit for one in ousted))
    before = bulletin.views[0].before or now
    lost = set(before.centres_of(power)).difference(now.centres_of(power))
    sites = choices(variant, bulletin.to_order, power).sites
    places = {unit.at for unit in units} | {site.province for site in sites} | lost
    return tuple(sorted(places or now.centres_of(power)))


class _Results:
    """The part of a mail that is the same for all readers with equal views."""

    def __init__(self, variant: Variant, bulletin: Bulletin) -> None:
        self._variant = variant
        self._made_from = (bulletin.views, bulletin.notation)
        self._key = (variant, msgspec.msgpack.encode(self._made_from))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Results) and self._key == other._key

    @cached_property
    def told(self) -> Narrative:
        return account(self._variant, *self._made_from)

    @cached_property
    def colours(self) -> dict[Power, str]:
        return power_colours(self._variant)

    @cached_property
    def text(self) -> str:
        return account_text(self.told)

    @cached_property
    def html(self) -> str:
        return render("results.html", told=self.told, colours=self.colours)


@lru_cache(maxsize=64)
def _shared(results: _Results) -> _Results:
    return results


def _subject(variant: Variant, bulletin: Bulletin) -> str:
    played = next((view for view in bulletin.views if view.played), None)
    last, headline = bulletin.views[-1], bulletin.headline
    if last.after.ending and not played:
        return headline or "Final position"
    title = phase_title(variant, played or last)
    if headline:
        return headline if title.lower() in headline.lower() else f"{headline}: {title}"
    if not played:
        return f"Position for {title}"
    return results_title(variant, played) + (", and the game is over" if last.after.ending else "")


def _text(variant: Variant, bulletin: Bulletin, owed: Duty, own: OwnNews, shared: _Results) -> str:
    box = paragraphs(
        wrap(f"{one_line(bulletin.game)}, {one_line(bulletin.reader)}: {owed.heading}")
        + (f"\n{wrap(owed.when)}" if owed.when else ""),
        *map(wrap, owed.details),
        wrap(pad_invitation(bulletin.pad)),
    )
    notes, footnotes = (
        paragraphs(*(wrap(printable(note)) for note in some))
        for some in (bulletin.notes, bulletin.footnotes)
    )
    last = paragraphs(press_text(bulletin.press), footnotes)
    if bulletin.notation == "njudge":
        results, lines = _njudge(variant, bulletin, shared.told), _lines_text(bulletin, owed)
        return paragraphs(njudge_head(variant, bulletin), box, notes, results, last, lines) + "\n"
    return paragraphs(box, notes, _usual_layout(bulletin, owed, own, shared), last) + "\n"


def _usual_layout(bulletin: Bulletin, owed: Duty, own: OwnNews, shared: _Results) -> str:
    results = account_text(replace(shared.told, phases=())) if own.is_all else shared.text
    return paragraphs(own_text(own), _lines_text(bulletin, owed), results)


def _lines_text(bulletin: Bulletin, owed: Duty) -> str:
    if not owed.lines:
        return ""
    return paragraphs(
        f"{heading(LINES_HEADING)}\n{wrap(_lines_hint(bulletin))}",
        "\n".join(owed.lines),
        LINES_CLOSING,
        *("\n".join((one.lead, *(f"  {line}" for line in one.lines))) for one in owed.others),
    )


def _lines_hint(bulletin: Bulletin) -> str:
    hint = "Copy these lines into your reply, and change them as you wish."
    if not bulletin.on_file:
        return hint
    first = f"first {len(bulletin.on_file)} are" if bulletin.on_file[1:] else "first is"
    return f"{hint} The {first} on file; any others are only suggestions."


def _njudge(variant: Variant, bulletin: Bulletin, told: Narrative) -> str:
    played = [view for view in bulletin.views if view.played]
    first = max(1, bulletin.phases_played - len(played) + 1)
    return paragraphs(
        "" if played or bulletin.phases_played else njudge_start(variant, bulletin),
        *(njudge_results(variant, view, bulletin.game, n) for n, view in enumerate(played, first)),
        njudge_foot(variant, bulletin),
        after_njudge_text(told),
    )


def _html(
    variant: Variant, bulletin: Bulletin, owed: Duty, own: OwnNews, shared: _Results, close_up: bool
) -> str:
    if own.is_all:
        results = render(
            "results.html", told=replace(shared.told, phases=()), colours=shared.colours
        )
    else:
        results = shared.html
    return render(
        "mail.html",
        subject=_subject(variant, bulletin),
        bulletin=bulletin,
        duty=owed,
        accent=shared.colours.get(bulletin.viewer.power, "#8b8b8b"),
        own=own,
        own_heading=HEADING,
        close_up=close_up,
        results=results,
        lines_closing=LINES_CLOSING,
        lines_heading=LINES_HEADING,
        lines_hint=_lines_hint(bulletin),
    )


def _calendar(variant: Variant, bulletin: Bulletin, owed: Duty) -> bytes | None:
    if bulletin.deadline is None or bulletin.to_order.ending:
        return None
    phase = bulletin.to_order.phase
    return calendar_file(
        uid=bulletin.uid or f"{bulletin.game}-{phase}@albion",
        deadline=bulletin.deadline,
        written=bulletin.written,
        summary=f"{bulletin.game}: deadline for {variant.calendar.title(phase)}",
        description="\n".join((owed.heading, *owed.details)),
        alarm=bool(owed.lines),
    )
