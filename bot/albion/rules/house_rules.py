"""The disputed rules, as named settings. The defaults are modern play."""

from typing import Literal

from msgspec import Struct

VictoryRule = Literal[
    "centres", "units", "majority-any", "majority-move", "majority-builds", "either"
]


class HouseRules(Struct, frozen=True, omit_defaults=True):
    victory: VictoryRule | None = None  # None leaves it to the variant.
    miller: Literal["revised", "old", "off"] = "revised"  # The revised rule takes in Koning's.
    koning: bool = True
    brannan: Literal["modern", "on", "off"] = "modern"
    dropouts: Literal["stand", "eliminate"] = "stand"
    absent_retreat: Literal["disband", "right-hand"] = "disband"
    last_year: int | None = None  # Once its centres are counted, the game ends as it stands.
