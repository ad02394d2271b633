"""What each fact about a position is worth, in centres. tools/fit_computer.py fits them.

A power is ahead at a province if it has more units in it and next to it than any one rival has,
and behind if it has fewer.
"""

from collections.abc import Mapping

# After a move that leaves the centres as they are, and after one at which they are counted.
Weights = Mapping[str, tuple[float, float]]

WEIGHTS: Weights = {
    "centre": (0.793, 1.0),  # Owned, or stood in.
    "home": (-0.005, 0.013),  # The same, of a centre in which the power builds.
    "entered": (-0.074, 0.0),  # Stands in another's centre, before the count.
    "entered, pressed": (0.111, 0.0),
    "held, pressed": (-0.108, -0.003),  # Stands in a centre, with an enemy next to it.
    "held, pressed by two": (-0.177, -0.117),
    "held, behind": (-0.122, -0.081),
    "open": (-0.491, -0.165),  # An own empty centre, with an enemy next to it and no friend.
    "covered": (-0.239, -0.105),  # The same, with a friend next to it.
    "thinly covered": (-0.181, -0.091),
    "can retake": (0.009, 0.0),  # Ahead at an own centre that an enemy has entered.
    "free": (0.381, 0.109),  # Next to another's empty centre, with no enemy next to it.
    "contested": (0.079, 0.017),  # The same, with an enemy next to it.
    "contested, ahead": (0.133, 0.11),
    "contested, behind": (-0.093, -0.065),
    "neutral in reach": (0.062, 0.154),
    "siege": (0.061, 0.029),  # Next to a centre that an enemy stands in.
    "siege by two": (0.045, 0.037),
    "siege, ahead": (0.185, 0.061),
    "siege, behind": (-0.058, -0.041),
    "has a prize": (0.111, 0.075),  # A unit that is free to walk into a centre.
    "raider": (-0.077, -0.058),  # An enemy next to an own centre that has no garrison.
    "enemy at the gate": (-0.079, -0.055),  # An enemy next to any own centre.
    "front": (0.031, -0.008),  # A rival who has such a unit.
    "exposed": (-0.041, 0.025),  # A unit that is behind, outside a centre.
    "backed": (0.001, 0.001),  # A unit that a friend could support.
    "can be convoyed": (0.039, 0.024),
    "ground": (0.032, 0.037),  # Ahead at a province that is no centre.
    "two moves off": (0.003, 0.003),  # Another's centre.
    "enemy two moves off": (-0.021, -0.009),  # An own centre.
    "unit lost": (-0.138, -0.04),
    "enemy lost": (0.066, 0.003),
    "no room": (0.0, -0.321),  # A build that is due and cannot be made.
    "strain": (0.023, 0.005),  # From here on, a unit's traits: see `Outlook.traits`.
    "ease": (0.076, 0.058),
    "danger": (0.06, 0.017),
    "prospects": (0.006, -0.013),
    "remote": (-0.063, -0.031),
    "ways": (-0.004, 0.009),
    "at sea": (0.038, 0.04),
    "rivalry": (0.3, 0.5),  # Not fitted: see `_menace` in value.py.
}
