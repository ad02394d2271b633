"""What a reader may know of a game, besides the positions and results in a view."""

from albion.rules.variant import Variant
from albion.rules.view.views import GM, Viewer


def board_is_public(variant: Variant) -> bool:
    """Whether anyone may know where all the units stand while the game goes on."""
    return not (variant.limits_sight or variant.seat_per_unit)


def may_know_who_is_late(variant: Variant, viewer: Viewer) -> bool:
    """That a seat owes orders would tell of its retreats and builds, and that it lives."""
    return board_is_public(variant) or viewer.sees_all


def may_read_log(variant: Variant, viewer: Viewer) -> bool:
    """While the game goes on. The log names units and seats."""
    return board_is_public(variant) or viewer.sees_all


def may_see_scores(variant: Variant, viewer: Viewer) -> bool:
    """While the game goes on. Even a power's own score depends on the others' centres."""
    return board_is_public(variant) or viewer.sees_all


def may_see_commanders(variant: Variant, viewer: Viewer) -> bool:
    """The number of a power's commanders would tell how many units it has."""
    return variant.seat_per_unit and viewer.sees_all


def in_hindsight(variant: Variant, viewer: Viewer) -> Viewer:
    """How the viewer sees a game that is over: where the board was hidden, all is revealed."""
    return viewer if board_is_public(variant) else GM
