"""What counts as a cliff in the cost of a scene that grows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from measure import Result

# Seconds. Starting the program takes longer than this, so no user can tell shorter times apart.
SHORTEST = 0.002


@dataclass
class Point:
    size: int
    ours: Result
    peer: Result | None = None
    overlaps: list[float] = field(default_factory=list)  # metres: ours and the peer's, if they were measured


def cost(result: Result) -> float:
    return max(result.seconds, SHORTEST)


def is_far_behind(point: Point) -> bool:
    return point.peer is not None and cost(point.ours) > 10 * cost(point.peer)


def cliffs(points: list[Point], visible: float) -> Iterator[str]:
    """Each point is twice the size of the last. An error of more than `visible` metres is plain to see."""
    for small, large in pairwise(points):
        if (ratio := cost(large.ours) / cost(small.ours)) > 4:
            yield f"takes {ratio:.1f} times as long at {large.size} as at {small.size}"
        if (ratio := large.ours.memory / small.ours.memory) > 3:
            yield f"takes {ratio:.1f} times the memory at {large.size} as at {small.size}"
    for place, point in enumerate(points):
        dearest = max(points[: place + 1], key=lambda smaller: cost(smaller.ours))
        if cost(point.ours) < cost(dearest.ours) / 2:
            yield f"takes less than half as long at {point.size} as at {dearest.size}"
        if point.peer and is_far_behind(point) and max([point.peer.error, *point.overlaps[1:]]) <= visible:
            yield f"takes over 10 times as long as Box3D at {point.size}, where that is not visibly wrong"
