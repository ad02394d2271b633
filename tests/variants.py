"""The shipped variants that are worth a turn each in a costly test."""

from albion.formats.variant.files import read_toml
from albion.formats.variant.load import variant_folders

# The rest only rearrange the standard board's powers.
DISTINCT = sorted(
    name
    for name, folder in variant_folders().items()
    if (folder / "board.toml").is_file() or "modules" in read_toml(folder / "variant.toml")
)
