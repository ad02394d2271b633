"""Variants, read from their folders."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from albion.formats.variant.assemble import VariantFile, define, merged, with_common_names
from albion.formats.variant.files import find_file, read_text, read_toml
from albion.formats.variant.mistakes import BadVariant, nearest
from albion.rules.modules.registry import build_variant
from albion.rules.variant import Definition, Variant
from albion.shipped import shipped

__all__ = [
    "RESERVED",
    "BadVariant",
    "load_variant",
    "rules_page",
    "variant_folder",
    "variant_folders",
]

# No stray copy can change these. The list never grows: a GM may have a variant of any other name.
RESERVED = frozenset(
    {"standard", "abstraction", "cold-war", "diplomyopia", "multi-commander", "multi-commander-3"}
)


def variant_folders(own: Sequence[Path] = ()) -> dict[str, Path]:
    """Each variant's folder by name: those shipped, and those under the GM's `own` folders.

    Of two with one name the GM's is used, unless the name is reserved.
    """
    ours = _folders_in(shipped("variants"))
    theirs = {name: folder for root in own for name, folder in _folders_in(root).items()}
    return ours | {name: folder for name, folder in theirs.items() if name not in RESERVED}


def _folders_in(root: Path) -> dict[str, Path]:
    folders = sorted(root.glob("[!.]*/"))
    return {folder.name.lower(): folder for folder in folders if find_file(folder, "variant.toml")}


def variant_folder(name: str | Path, own: Sequence[Path] = ()) -> Path:
    """The folder of the variant with this name, or at this path."""
    folders = variant_folders(own)
    if isinstance(name, str):
        for spelling in (name.strip().lower(), "-".join(name.lower().replace("_", " ").split())):
            if spelling in folders:
                return folders[spelling]
    if folder := _folder_at(name):
        return folder
    close = nearest(str(name), folders)
    hint = f' Did you mean "{close}"?' if close else ""
    raise BadVariant(
        f'There is no variant "{name}".{hint} There are: {", ".join(sorted(folders))}.'
    )


def _folder_at(name: str | Path) -> Path | None:
    try:
        path = Path(name).expanduser().resolve()
        if path.suffix.lower() == ".toml" and path.is_file():
            return path.parent
        return path if name and path.is_dir() else None
    except (OSError, RuntimeError, ValueError):  # Too long, or otherwise no path at all.
        return None


def load_variant(name: str | Path, own: Sequence[Path] = ()) -> Variant:
    """Raises BadVariant, which lists every mistake in the files."""
    folder = variant_folder(name, own)
    if folder.parent == shipped("variants"):
        definition = _shipped(folder)
    else:
        from albion.formats.variant.check.folder import checked

        definition = checked(folder, variant_folders(own))
    return build_variant(with_common_names(definition))


def _shipped(folder: Path) -> Definition:
    # The tests check these, so no start-up need pay for it.
    variant = read_toml(folder / "variant.toml")
    board = read_toml(folder.with_name(variant.get("board", folder.name)) / "board.toml")
    return define(folder.name, msgspec.convert(merged(board, variant), VariantFile))


def rules_page(name: str | Path, own: Sequence[Path] = ()) -> str:
    """The variant's rules, as plain text. Empty if it has no such page."""
    page = find_file(variant_folder(name, own), "rules.md")
    return read_text(page) if page else ""
