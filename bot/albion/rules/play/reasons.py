"""Why an order came out as it did. They are put into words in `reports`."""

from typing import Literal

from msgspec import Struct

from albion.rules.orders.refusals import Refusal
from albion.rules.units import Province, Unit


class _Reason(Struct, frozen=True, tag=True, omit_defaults=True):
    """Reasons are stored under their class and field names, so those never change."""


class Succeeded(_Reason, frozen=True):
    pass


class Failed(_Reason, frozen=True):
    """Stands in for a reason that fog hides."""

    how: Literal["", "cut", "unused"] = ""


class Illegal(_Reason, frozen=True):
    """Struck out when the phase was played, so the unit was as if unordered."""

    refusal: Refusal


class Ousted(_Reason, frozen=True):
    """It held, supported or convoyed, and was dislodged or destroyed."""

    by: Unit


# Moves and landings


class Repelled(_Reason, frozen=True):
    """The unit in the target stayed there, and was not outnumbered."""

    by: Unit
    attack: int
    defence: int


class HeadToHead(_Reason, frozen=True):
    """It met a unit coming the other way, and did not outnumber it."""

    by: Unit
    attack: int
    defence: int


class Bounced(_Reason, frozen=True):
    """Others went for the same province. The strongest were `by`, each with `against`."""

    by: tuple[Unit, ...]
    attack: int
    against: int


class OwnUnit(_Reason, frozen=True):
    """A power neither dislodges its own unit nor helps to. Such a support still stands off."""

    unit: Unit


class NoConvoy(_Reason, frozen=True):
    """No chain of fleets was ordered to carry it."""


class ConvoyBroken(_Reason, frozen=True):
    fleets: tuple[Unit, ...]  # Those that were dislodged.


class Paradox(_Reason, frozen=True):
    """It hung on its own result, so did not happen."""


# Supports and convoys


class Cut(_Reason, frozen=True):
    by: Unit


class Unmatched(_Reason, frozen=True):
    """The unit that it would have helped was ordered otherwise."""

    unit: Unit


class NotUsed(_Reason, frozen=True):
    """A convoy whose army went another way, or a support for a move that never happened."""


# Retreats and builds


class Collided(_Reason, frozen=True):
    """Others retreated to the same province, and all were destroyed."""

    others: tuple[Unit, ...]


class Surplus(_Reason, frozen=True):
    """One build or removal more than was due."""


# Army/fleets


class NotBoarded(_Reason, frozen=True):
    why: Literal["busy", "coast", "attacked", "crowded", "not sailed"]
    fleet_at: Province


class NotSailed(_Reason, frozen=True):
    """The landing was to be from a sea that its fleet did not reach."""

    sea: Province


class NotLanded(_Reason, frozen=True):
    """The fleet was to sail once its army had landed, and the landing failed."""


Reason = (
    Succeeded
    | Failed
    | Illegal
    | Ousted
    | Repelled
    | HeadToHead
    | Bounced
    | OwnUnit
    | NoConvoy
    | ConvoyBroken
    | Paradox
    | Cut
    | Unmatched
    | NotUsed
    | Collided
    | Surplus
    | NotBoarded
    | NotSailed
    | NotLanded
)
