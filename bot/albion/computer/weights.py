"""What each fact about a position is worth, in centres."""

from collections.abc import Mapping

# After a move that leaves the centres as they are, and after one at which they are counted.
Weights = Mapping[str, tuple[float, float]]

WEIGHTS: Weights = {
    "centre": (0.6, 1.0),
    "home": (0.1, 0.15),
    "entered": (0.1, 0.0),
    "entered, pressed": (0.0, 0.0),
    "held, pressed": (-0.02, -0.02),
    "held, pressed by two": (-0.06, -0.04),
    "held, behind": (-0.25, -0.15),
    "open": (-0.3, -0.15),
    "covered": (-0.08, -0.04),
    "thinly covered": (-0.2, -0.12),
    "can retake": (0.1, 0.0),
    "free": (0.25, 0.15),
    "contested": (0.1, 0.06),
    "contested, ahead": (0.2, 0.12),
    "contested, behind": (-0.04, -0.02),
    "neutral in reach": (0.05, 0.05),
    "siege": (0.05, 0.04),
    "siege by two": (0.08, 0.06),
    "siege, ahead": (0.25, 0.15),
    "siege, behind": (-0.02, -0.02),
    "has a prize": (0.15, 0.08),
    "raider": (-0.12, -0.06),
    "exposed": (-0.03, -0.03),
    "backed": (0.02, 0.02),
    "can be convoyed": (0.02, 0.02),
    "ground": (0.015, 0.015),
    "two moves off": (0.02, 0.02),
    "enemy two moves off": (-0.02, -0.02),
    "unit lost": (-0.4, -0.2),
    "enemy lost": (0.15, 0.08),
    "no room": (0.0, -0.3),
    "need": (0.05, 0.05),
    "ease": (0.08, 0.08),
    "danger": (0.05, 0.05),
    "prospects": (0.02, 0.02),
    "remote": (-0.05, -0.05),
    "ways": (0.005, 0.005),
    "at sea": (0.03, 0.03),
    "rivalry": (0.3, 0.5),
}
