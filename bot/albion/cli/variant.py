"""`albion variant`: list, check and import variants."""

import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

import click

from albion.formats.njudge.convert import Answers, PowerName, holdings, write_variant
from albion.formats.njudge.parse import NjudgeMap, NjudgeSeed
from albion.formats.variant.assemble import ADJECTIVES, plain
from albion.formats.variant.check.folder import checked
from albion.formats.variant.load import RESERVED, load_variant, variant_folder, variant_folders
from albion.formats.variant.mistakes import BadVariant
from albion.rules.variant import Definition
from albion.service.home import home

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _own() -> Path:
    return home() / "variants"


@click.group()
def variant() -> None:
    """List, check and import variants.

    Your own go in the folder `variants` of the judge's home, one folder each.
    """


@variant.command("list")
def list_variants() -> None:
    """List the variants that a game can use."""
    folders = variant_folders([_own()])
    width = max(map(len, folders))
    for name, folder in sorted(folders.items()):
        try:
            summary = _summary(load_variant(folder, [_own()]).definition)
        except BadVariant:
            summary = f"Has mistakes: run `albion variant check {name}`."
        click.echo(f"{name:{width}}  {summary}")
    for folder in sorted(_own().glob("[!.]*/")):
        if folder not in folders.values():
            cause = "its name is taken" if folder.name.lower() in folders else "no variant.toml"
            click.echo(f"{folder} is not used: {cause}.", err=True)


@variant.command()
@click.argument("name", metavar="NAME-OR-FOLDER")
def check(name: str) -> None:
    """Name every mistake in a variant, with its file and key."""
    try:
        stray = _own() / name  # A folder that lacks its variant.toml is on no list.
        unlisted = name.lower() not in variant_folders([_own()]) and _is_name(name)
        folder = stray if unlisted and stray.is_dir() else variant_folder(name, [_own()])
        definition = checked(folder, variant_folders([_own()]))
    except BadVariant as error:
        if not error.mistakes:
            raise click.ClickException(str(error)) from error
        click.echo(error)
        count = len(error.mistakes)
        raise click.ClickException(f"{count} mistake{'s' * (count > 1)} in {name}.") from error
    click.echo(f"No mistakes in {folder}.\n{_summary(definition)}")


@variant.command("import")
@click.argument("map_file", metavar="MAP", type=_FILE)
@click.argument("seed_file", metavar="SEED", type=_FILE)
@click.option("--name", help="The variant's name.  [default: from MAP, as in map.NAME]")
@click.option(
    "--power",
    "--powers",
    "powers",
    multiple=True,
    metavar="[LETTER=]NAME[/ADJECTIVE]",
    help="A power, or several with commas: Japan, U=Cuba/Cuban. The letter is the one in the "
    "files, and may be left out if it is the initial.",
)
@click.option(
    "--victory",
    type=click.IntRange(min=1),
    help="The centres needed to win.  [default: more than half]",
)
@click.option(
    "--builds",
    type=click.Choice(["home", "anywhere"]),
    default="home",
    show_default=True,
    help="Build in home centres only, or in any centre owned.",
)
@click.option("--designer", default="", help="Who is to be credited.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    help="The folder to make.  [default: variants/NAME in the judge's home]",
)
def import_variant(
    map_file: Path,
    seed_file: Path,
    name: str | None,
    powers: Sequence[str],
    victory: int | None,
    builds: Literal["home", "anywhere"],
    designer: str,
    out: Path | None,
) -> None:
    """Make a variant from njudge's map and seed files.

    Those files do not name the powers. Any that --power leaves out are asked for.
    """
    title = name or (out.name if out else _name_in(map_file))
    folder = out or _own() / "-".join(title.lower().split())
    try:
        seed = NjudgeSeed(seed_file, NjudgeMap(map_file))
        _require_free(folder, folder.name if out else "-".join(title.split()))
        named = _name_powers(holdings(seed), powers)
        answers = Answers(
            title.title() if title.islower() else title, named, victory, builds, designer
        )
        definition = write_variant(seed, answers, folder)
    except (BadVariant, OSError) as error:
        raise click.ClickException(f"Nothing was imported.\n{error}") from error
    click.echo(f"Wrote {folder}.\n{_summary(definition)}")
    click.echo(f"Powers: {', '.join(definition.powers)}.")
    click.echo(f"To play it: albion new GAME --variant {folder if out else folder.name} ...")


def _summary(definition: Definition) -> str:
    credit = f", by {definition.designer}" if definition.designer else ""
    centres = sum(space.centre for space in definition.provinces.values())
    victory = definition.victory
    goal = f"{victory.count} {victory.by}" if victory.by in ("centres", "units") else victory.by
    played = len(definition.powers) - len(definition.unplayed)
    facts = f"{played} powers, {centres} centres, won by {goal}"
    return f"{definition.title}{credit}: {facts}."


def _name_in(map_file: Path) -> str:
    words = [word for word in map_file.name.lower().split(".") if word not in ("map", "txt", "")]
    return "-".join(words) or "imported"


def _is_name(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}", name))


def _require_free(folder: Path, name: str) -> None:
    if not _is_name(name):
        raise BadVariant(f'"{name}" cannot be a name: use up to 40 letters, digits and hyphens.')
    if name.lower() in RESERVED:
        raise BadVariant(f'Albion has a variant "{name}" already. Choose another with --name.')
    if folder.exists():
        raise BadVariant(f"{folder} exists. Remove it, or choose another with --name or --out.")


def _name_powers(held: Mapping[str, list[str]], flags: Sequence[str]) -> dict[str, PowerName]:
    standard = load_variant("standard").powers
    named: dict[str, PowerName] = {}
    for text in filter(str.strip, ",".join(flags).split(",")):
        letter, power = _read_power(text)
        if letter not in held:
            raise BadVariant(f'"{text}": no power has the letter {letter}.\n{_letters(held)}')
        if named.setdefault(letter, power) != power:
            both = f"{named[letter].name} and {power.name} both have the letter {letter}"
            raise BadVariant(f"{both}. Give one of them its own, as in N=India.\n{_letters(held)}")
    if held.keys() == {power[0] for power in standard} and "Paris" in held["F"]:
        named = dict(_read_power(power.title()) for power in standard) | named
    unnamed = {letter: places for letter, places in held.items() if letter not in named}
    if unnamed and not _can_ask():
        flag = ",".join(f"{letter}=Name" for letter in unnamed)
        raise BadVariant(f"Which powers are these? Add --powers {flag}\n{_letters(unnamed)}")
    for letter, places in unnamed.items():
        answer = click.prompt(
            f"Which power is {letter}, with {', '.join(places)}?", prompt_suffix=" "
        )
        named[letter] = _read_power(answer)[1]
    if len({plain(power.name) for power in named.values()}) < len(named):
        raise BadVariant("Two powers have been given the same name.")
    return named


def _can_ask() -> bool:
    return sys.stdin.isatty()


def _read_power(text: str) -> tuple[str, PowerName]:
    letter, _, names = text.rpartition("=")
    name, _, adjective = (part.strip() for part in names.partition("/"))
    name = name.title() if name.islower() else name
    power = PowerName(name, adjective or ADJECTIVES.get(plain(name), ""))
    return (letter.strip() or name[:1]).upper(), power


def _letters(held: Mapping[str, list[str]]) -> str:
    return "\n".join(f"  {letter} has {', '.join(places)}" for letter, places in held.items())
