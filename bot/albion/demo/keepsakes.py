"""What the demo leaves to be looked at: a page for each person, every mail, and the archive."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import Struct

from albion.demo.people import SeenMail
from albion.demo.stage import Chapter, Stage
from albion.judge.game.history import chronicle
from albion.reports.archive.site import write_site

_PAGES = Path(__file__).with_name("pages")


class KeptMail(Struct, frozen=True):
    mail: SeenMail
    name: str
    map: str  # The file of its map of the whole board. Empty if it has none.
    note: str

    @property
    def person(self) -> str:
        return self.mail.to if self.mail.from_the_judge else self.mail.sender


class Part(Struct, frozen=True):
    """One person's share of a chapter."""

    chapter: Chapter
    mails: list[KeptMail]
    map: str  # The last that they were sent in it.


class Person(Struct, frozen=True):
    title: str
    page: str
    plays: bool
    parts: list[Part]


def keep(stage: Stage, folder: Path) -> Path:
    """Returns the page that leads to it all."""
    for part in ("mails", "maps", "people"):
        (folder / part).mkdir()
    with stage.game() as game:
        title, playing = game.variant.definition.title, {seat.address for seat in game.players}
        others = {seat.address for seat in game.seats if seat.holder} - playing
        write_site([chronicle(game)], folder / "archive")
    mails = _keep_mails(stage, folder)
    people = [_person(stage, mails, address, address not in others) for address in stage.titles]
    people.sort(key=lambda person: (not person.plays, person.title))
    pages = Environment(
        loader=FileSystemLoader(_PAGES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    common = {"title": title, "people": people, "introduction": stage.chapters[0].note}
    for person in people:
        page = pages.get_template("person.html").render(common, person=person)
        (folder / person.page).write_text(page, encoding="utf-8")
    maps = [part.map for person in people for part in person.parts[-1:] if part.map]
    index = folder / "index.html"
    page = pages.get_template("index.html").render(common, map=maps[0] if maps else "")
    index.write_text(page, encoding="utf-8")
    return index


def _keep_mails(stage: Stage, folder: Path) -> list[KeptMail]:
    files: dict[bytes, str] = {}
    kept = []
    for number, mail in enumerate(stage.post.mails, 1):
        name = f"{number:03}-{_slug(mail.to.partition('@')[0].partition('+')[0])}"
        (folder / "mails" / f"{name}.eml").write_bytes(mail.raw)
        html, maps = mail.body("html"), {}
        for cid, picture in mail.pictures.items():
            kind = cid.partition(".")[0]  # "map" or "close-up".
            if picture not in files:
                stem = f"{name}-{_slug(mail.subject.partition('] ')[2])}"
                files[picture] = f"{stem}-{kind}.png"
                (folder / "maps" / files[picture]).write_bytes(picture)
            maps[kind] = files[picture]
            html = html.replace(f'src="cid:{cid}"', f'src="../maps/{maps[kind]}"')
        if html:
            (folder / "mails" / f"{name}.html").write_text(html, encoding="utf-8-sig")
        kept.append(KeptMail(mail, name, maps.get("map", ""), stage.notes.get(mail.id, "")))
    return kept


def _person(stage: Stage, mails: list[KeptMail], address: str, plays: bool) -> Person:
    ends = [chapter.first_mail for chapter in stage.chapters[1:]] + [len(mails)]
    parts = []
    for chapter, end in zip(stage.chapters, ends, strict=True):
        if own := [one for one in mails[chapter.first_mail : end] if one.person == address]:
            maps = [one.map for one in own if one.map]
            parts.append(Part(chapter, own, maps[-1] if maps else ""))
    seats, page = stage.titles[address], f"people/{address.partition('@')[0]}.html"
    return Person(", then ".join(seats), page, plays, parts)


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", text.lower())[:4])
