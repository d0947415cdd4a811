"""The benchmark's levels, each with a measure of how wrong a run of it ended."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from parts import Json, ball, body, box, ground, joint, level, wall
from vectors import Vector, add, rotate, times, turn


class Pose(NamedTuple):
    position: Vector
    rotation: Vector


Poses = dict[str, Pose]


@dataclass
class Scene:
    level: Json
    seconds: float
    error: Callable[[Poses], float]  # metres, from the bodies' final poses
    cases: int = 0  # if not 0, a sweep of this many runs


def standing(boxes: list[Json], drop: float = 0) -> Scene:
    """Error: the farthest that any box moved, less the drop."""

    def error(end: Poses) -> float:
        return abs(max(math.dist(end[b["name"]].position, b["position"]) for b in boxes) - drop)

    return Scene(level(ground(-drop), *boxes, friction=0.6, sleep=False), 3, error)


def pyramid() -> Scene:
    return standing(wall("box", 100))


def dropped() -> Scene:
    """The pyramid let fall 5 cm, so that it has to stop ringing."""
    return standing(wall("box", 100), drop=0.05)


def islands() -> Scene:
    return standing([b for i in range(196) for b in wall(f"wall{i}", 10, 12 * (i % 14), 3 * (i // 14))])


def poured(floor: Json, shapes: list[Json], layers: int) -> Scene:
    """400 bodies a layer, all 0.25 m or more from centre to surface. Error: the deepest below the floor."""
    rng = random.Random(1)

    def falling(i: int) -> Json:
        shape = rng.choice(shapes)
        x = 1.1 * (i % 20 - 9.5) + rng.uniform(-0.05, 0.05)
        z = 1.1 * (i // 20 % 20 - 9.5) + rng.uniform(-0.05, 0.05)
        rotation = turn([rng.random(), 1, rng.random()], rng.uniform(0, 6))
        return body(f"b{i}", shape, [x, 1.5 + 1.1 * (i // 400), z], rotation=rotation)

    def error(end: Poses) -> float:
        return max(0, 0.25 - min(pose.position[1] for pose in end.values()))

    walls = [
        *(box(f"wall0{side}", [26, 30, 1], [0, 14, 12.5 * side], type="static") for side in (-1, 1)),
        *(box(f"wall1{side}", [1, 30, 26], [12.5 * side, 14, 0], type="static") for side in (-1, 1)),
    ]
    return Scene(level(floor, *walls, *map(falling, range(400 * layers)), sleep=False), 4, error)


def heap() -> Scene:
    return poured(ground(), [{"type": "sphere", "radius": 0.4}, {"type": "box", "size": [0.7, 0.5, 0.5]}], 12)


def rubble() -> Scene:
    rng = random.Random(2)

    def spike() -> Vector:
        return rotate(turn([rng.gauss(0, 1) for _ in range(3)], rng.uniform(0, 6)), [0.45, 0, 0])

    core = [[x, y, z] for x in (-0.25, 0.25) for y in (-0.25, 0.25) for z in (-0.25, 0.25)]
    hulls: list[Json] = [{"type": "hull", "points": [*core, *(spike() for _ in range(8))]} for _ in range(6)]
    hills = [[0.25 + 0.25 * math.sin(i / 3) * math.cos(j / 4) for i in range(51)] for j in range(51)]
    terrain = body("terrain", {"type": "heightfield", "heights": hills, "spacing": [0.5, 0.5]}, [0, 0, 0])
    return poured(terrain, [*hulls, {"type": "capsule", "radius": 0.25, "length": 0.4}], 6)


def unequal() -> Scene:
    """Nine boulders of 1.5 m fall on a bed of 0.1 m pebbles, each 3,000 times lighter. Error: how far the
    deepest pebble is in the floor."""
    rng = random.Random(3)

    def pebble(i: int) -> Json:
        x, z = (0.11 * (k - 19.5) + rng.uniform(-0.004, 0.004) for k in (i % 40, i // 40 % 40))
        spot = [x, 0.06 + 0.11 * (i // 1600), z]
        return box(f"p{i}", [0.1] * 3, spot) if i % 2 else ball(f"p{i}", 0.05, spot)

    boulders = [ball(f"b{i}", 0.75, [1.6 * (i % 3 - 1), 1.3, 1.6 * (i // 3 - 1)]) for i in range(9)]
    bed = level(ground(), *map(pebble, range(1600)), *boulders, sleep=False)
    return Scene(bed, 2, lambda end: max(0, 0.05 - min(pose.position[1] for pose in end.values())))


def widest_gap(bodies: list[Json], joints: list[Json]) -> Callable[[Poses], float]:
    """Of joints between bodies that start unturned."""
    start = {b["name"]: b["position"] for b in bodies}

    def gap(end: Poses, link: Json) -> float:
        anchor = add(start[link["entityId"]], link["anchorSelf"])

        def carried_by(name: str) -> Vector:
            if name not in end:
                return anchor
            return add(end[name].position, rotate(end[name].rotation, add(anchor, times(start[name], -1))))

        return math.dist(carried_by(link["entityId"]), carried_by(link.get("connectedEntityId", "")))

    return lambda end: max(gap(end, j) for j in joints)


def linked(bodies: list[Json], joints: list[Json]) -> Scene:
    """The bodies do not collide."""
    ghosts = ({**b, "ignoreLayers": ["default"]} for b in bodies)
    return Scene(level(*ghosts, joints=joints, sleep=False), 2, widest_gap(bodies, joints))


def vehicles() -> Scene:
    """100 carts with four driven wheels cross rolling ground."""
    hills = [[0.3 * math.sin(i / 4) * math.cos(j / 5) for i in range(81)] for j in range(81)]
    terrain = body("terrain", {"type": "heightfield", "heights": hills, "spacing": [1, 1]}, [0, -0.3, 0])
    drive = {"axis": [0, 0, 1], "motorMode": "Velocity", "targetVelocity": -8, "maxForce": 150}
    parts: list[Json] = []
    axles: list[Json] = []
    for cart in range(100):
        x, z = 6 * (cart % 10) - 35, 6 * (cart // 10) - 27
        parts.append(box(f"cart{cart}", [2, 0.3, 1], [x, 0.6, z], mass=400))
        for wheel in range(4):
            name = f"wheel{cart}_{wheel}"
            parts.append(
                ball(name, 0.35, [x + 1.6 * (wheel % 2 - 0.5), 0.4, z + 1.8 * (wheel // 2 - 0.5)], mass=15)
            )
            axles.append(joint("Hinge", name, name, f"cart{cart}", [0, 0, 0], **drive))
    return Scene(level(terrain, *parts, joints=axles, friction=0.9, sleep=False), 3, widest_gap(parts, axles))


def net() -> Scene:
    def knot(i: int, j: int) -> Json:
        motion: Json = {"velocity": [1, 0, 3 * math.sin(i / 8)]} if j else {"type": "static"}
        return ball(f"n{i}_{j}", 0.4, [i, -j, 0], **motion)

    cells = [(i, j) for i in range(100) for j in range(100)]
    down = [joint("Ball", f"d{i}_{j}", f"n{i}_{j}", f"n{i}_{j - 1}", [0, 0.5, 0]) for i, j in cells if j]
    across = [
        joint("Ball", f"a{i}_{j}", f"n{i}_{j}", f"n{i - 1}_{j}", [-0.5, 0, 0]) for i, j in cells if i and j
    ]
    return linked([knot(i, j) for i, j in cells], down + across)


def chains() -> Scene:
    cells = [(c, i) for c in range(500) for i in range(12)]
    links = [box(f"c{c}_{i}", [0.5, 0.1, 0.1], [0.25 + 0.5 * i, 0, c]) for c, i in cells]
    hinges = [
        joint(
            "Hinge", f"h{c}_{i}", f"c{c}_{i}", f"c{c}_{i - 1}" if i else None, [-0.25, 0, 0], axis=[0, 0, 1]
        )
        for c, i in cells
    ]
    return linked(links, hinges)


def puck_sweep() -> Scene:
    """Error: from x = v·t − μ·g·t²/2."""
    puck = ball("subject", 0.2, [0, 0.2, 0], mass=1, velocity=[4, 0, 0], lockRotation=True)
    return Scene(
        level(ground(), puck, friction=0.48), 0.5, lambda end: abs(end["subject"].position[0] - 1.4114), 20000
    )


def dice_sweep() -> Scene:
    """Error: from the height of a die that lies flat."""
    die = box("subject", [0.1] * 3, [0, 0.3, 0], velocity=[2, 0, 0.5], angularVelocity=[3, 5, -9])
    thrown = level(ground(), die, restitution=0.3, sleep=False)
    return Scene(thrown, 2, lambda end: abs(end["subject"].position[1] - 0.05), 5000)


SCENES = {
    scene.__name__: scene
    for scene in (
        pyramid,
        dropped,
        islands,
        heap,
        rubble,
        unequal,
        net,
        chains,
        vehicles,
        puck_sweep,
        dice_sweep,
    )
}
