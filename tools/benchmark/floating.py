"""What a fluid costs: the same boxes afloat, and falling through a vacuum."""

import math

from parts import Json, box, level
from scenes import Poses, Scene
from vectors import turn

WATER = 998  # kg/m³
GRAVITY = 9.81  # m/s²
SIZE = [1, 0.4, 0.7]
DAMPING = 0.1  # 1/s; it keeps the falling boxes out of closed form, so that they are integrated


def floating_and_falling(count: int = 1000, seconds: float = 4) -> tuple[Scene, Scene]:
    """Boxes of half the water's density, tilted and spinning, too far apart to touch. None sleeps.

    Error afloat: how far any centre is from the surface, about which it bobs. Error falling: how far any is
    from the height that gravity and its damping give.
    """
    side = math.ceil(math.sqrt(count))
    boxes: list[Json] = [
        box(
            f"box{i}",
            SIZE,
            [4 * (i % side), 0.1, 4 * (i // side)],
            mass=WATER * math.prod(SIZE) / 2,
            rotation=turn([1, 0, i % 7 / 7], 0.3),
            angularVelocity=[0.3, 0.5, 0.2],
            linearDamping=DAMPING,
        )
        for i in range(count)
    ]
    fallen = GRAVITY / DAMPING * (seconds + math.expm1(-DAMPING * seconds) / DAMPING)

    def farthest_from(height: float, end: Poses) -> float:
        return max(abs(pose.position[1] - height) for pose in end.values())

    pond = {"type": "water", "surface": 0}
    return (
        Scene(level(*boxes, sleep=False, fluids=pond), seconds, lambda end: farthest_from(0, end)),
        Scene(level(*boxes, sleep=False), seconds, lambda end: farthest_from(0.1 - fallen, end)),
    )
