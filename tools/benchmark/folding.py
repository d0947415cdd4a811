"""What it costs a cloth to collide with itself."""

import math

from parts import Json, ground, level
from vectors import turn

SECONDS = 1.5  # it has all landed after about 1


def folding_cloth(self_collide: bool) -> Json:
    """A square metre of 64 × 64 particles, let fall on its edge so that it piles up in pleats."""
    cloth = {
        "name": "cloth",
        "type": "cloth",
        "size": [1, 1],
        "resolution": [64, 64],
        "radius": 0.002,
        "mass": 0.2,
        "bendStiffness": 1e-5,
        "material": "stuff",
        "position": [0, 0.55, 0],
        "rotation": turn([1, 0, 0], math.radians(88)),
        "selfCollide": self_collide,
    }
    return level(ground(), softBodies=[cloth], sleep=False)


def folding_levels() -> tuple[Json, Json]:
    """The cloth that folds on itself, and the same one passing through itself. Run each for SECONDS."""
    return folding_cloth(True), folding_cloth(False)
