"""Turns an njudge map and seed into a variant's folder."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import tomli_w
from msgspec import Struct

from albion.formats.njudge.codes import choose_aliases, choose_codes
from albion.formats.njudge.parse import ARMY_WAY, COAST_WAYS, FLEET_WAY, NjudgeMap, NjudgeSeed
from albion.formats.variant.assemble import plain
from albion.formats.variant.check.folder import checked
from albion.formats.variant.mistakes import BadVariant, Mistake
from albion.rules.variant import Definition


class PowerName(Struct, frozen=True):
    name: str
    adjective: str = ""


class Answers(Struct, frozen=True):
    """What njudge keeps in its program, and so its files do not say."""

    title: str
    powers: Mapping[str, PowerName]  # By letter.
    victory: int | None = None  # None: more than half of the centres.
    builds: Literal["home", "anywhere"] = "home"
    designer: str = ""


def holdings(seed: NjudgeSeed) -> dict[str, list[str]]:
    """Each power's letter, with the places that show which power it is."""
    spaces = seed.board.spaces
    held = [
        *((space.letter, space) for space in spaces),
        *((unit.letter, spaces[unit.space]) for unit in seed.units),
        *((owner, space) for owner, space in zip(seed.owners, spaces, strict=True)),
    ]
    playing = {unit.letter for unit in seed.units} | set(filter(None, seed.owners))
    return {
        letter: list(dict.fromkeys(space.name for holder, space in held if holder == letter))
        for letter in sorted(playing)
    }


def write_variant(seed: NjudgeSeed, answers: Answers, folder: Path) -> Definition:
    """Makes the folder, which must not exist; or raises BadVariant and leaves nothing."""
    board = _Board(seed, answers)
    provinces = board.provinces()
    centres = [code for code, province in provinces.items() if province.get("centre")]
    variant = {
        "title": answers.title,
        **({"designer": answers.designer} if answers.designer else {}),
        "calendar": {"first": seed.first},
        "victory": {"by": "centres", "count": answers.victory or len(centres) // 2 + 1},
    }
    powers = {board.keys[letter]: board.power(letter, centres) for letter in answers.powers}
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
        draft = Path(scratch, folder.name)
        draft.mkdir()
        _write(draft / "variant.toml", tomli_w.dumps(variant))
        tables = {"powers": dict(sorted(powers.items())), "provinces": provinces}
        _write(draft / "board.toml", tomli_w.dumps(tables))
        try:
            definition = checked(draft, {})
        except BadVariant as error:
            raise BadVariant([board.traced(one) for one in error.mistakes]) from error
        _write(draft / "rules.md", _rules_page(definition, answers))
        draft.rename(folder)
    return definition


def _write(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8")


class _Board:
    def __init__(self, seed: NjudgeSeed, answers: Answers) -> None:
        self.seed = seed
        self.map: NjudgeMap = seed.board
        self.answers = answers
        self.keys = {letter: plain(power.name) for letter, power in answers.powers.items()}
        self.codes = choose_codes(self.map.spaces)
        words = [word for one in answers.powers.values() for word in (one.name, one.adjective)]
        self.aliases = choose_aliases(self.map.spaces, self.codes, words)

    def provinces(self) -> dict[str, dict[str, Any]]:
        return dict(sorted((code, self._province(n)) for n, code in enumerate(self.codes)))

    def _province(self, place: int) -> dict[str, Any]:
        space = self.map.spaces[place]
        armies, fleets = self._borders(place, ARMY_WAY), self._borders(place, FLEET_WAY)
        coasts = {way.upper(): to for way in COAST_WAYS if (to := self._borders(place, way))}
        if fleets or coasts:
            kind = "sea" if space.type == "w" else "coast"
        else:
            kind = "land" if armies else "impassable"
        province = {
            "name": space.name,
            "aliases": self.aliases[place],
            "kind": kind,
            "centre": space.type not in "lw" and kind != "impassable",
            "home": self.keys.get(space.letter),
            "armies": armies,
            "fleets": fleets,
            "coasts": coasts,
        }
        return {key: value for key, value in province.items() if value}

    def _borders(self, place: int, way: str) -> list[str]:
        borders = self.map.borders.get((place, way), ())
        return sorted(self._location(there, side.upper()) for there, side in borders)

    def _location(self, place: int, coast: str) -> str:
        code = self.codes[place]
        return f"{code}/{coast}" if coast.lower() in COAST_WAYS else code

    def power(self, letter: str, centres: list[str]) -> dict[str, Any]:
        named = self.answers.powers[letter]
        units = (unit for unit in self.seed.units if unit.letter == letter)
        owners = dict(zip(self.codes, self.seed.owners, strict=True))
        spaces = dict(zip(self.codes, self.map.spaces, strict=True))
        anywhere = self.answers.builds == "anywhere"
        return {
            "name": named.name,
            **({"adjective": named.adjective} if named.adjective else {}),
            "letter": letter,
            "units": sorted(f"{one.kind} {self._location(one.space, one.coast)}" for one in units),
            "centres": [code for code in centres if owners[code] == letter],
            "builds": [code for code in centres if anywhere or spaces[code].letter == letter],
        }

    def traced(self, mistake: Mistake) -> Mistake:
        """The same mistake, laid at the door of the file that the GM gave."""
        table, _, rest = mistake.where.partition(".")
        if table == "provinces":
            space = self.map.spaces[self.codes.index(rest.partition(".")[0])]
            return Mistake(self.map.file, f"{space.name} (line {space.line})", mistake.problem)
        file = self.seed.file if table == "powers" else self.map.file
        return Mistake(file, mistake.where, mistake.problem)


def _rules_page(definition: Definition, answers: Answers) -> str:
    sites = "any centre" if answers.builds == "anywhere" else "any of its home centres"
    centres = sum(space.centre for space in definition.provinces.values())
    lines = [
        f"# {definition.title}",
        "",
        *([f"By {definition.designer.removesuffix('.')}.", ""] if definition.designer else []),
        "The rules and orders are those of standard Diplomacy, on another board.",
        f"There are {centres} centres, and {definition.victory.count} win.",
        f"A power builds in {sites} that it owns and that is empty.",
        "",
        "## Starting units",
        "",
        *(f"- {one.name}: {', '.join(one.units) or 'none'}" for one in definition.powers.values()),
        "",
        "## Provinces",
        "",
        "A star marks a supply centre.",
        "",
    ]
    for code, space in definition.provinces.items():
        armies = f" Armies: {' '.join(space.armies)}." if space.armies else ""
        shores = {"": space.fleets, **{f" from {c}": to for c, to in space.coasts.items()}}
        fleets = "".join(f" Fleets{side}: {' '.join(to)}." for side, to in shores.items() if to)
        lines.append(
            f"- {code}{'*' * space.centre} {space.name}.{armies + fleets or ' Impassable.'}"
        )
    return "\n".join(lines) + "\n"
