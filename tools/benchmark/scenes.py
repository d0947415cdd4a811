"""The benchmark's levels, each with a measure of how wrong a run of it ended."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import mechanisms
from mechanisms import Machine
from parts import Json, ball, bin_walls, body, box, ground, level, wall
from vectors import Vector, add, rotate, times, turn, unrotate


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
    measures: Sequence[str] = ("bodies.subject.x",)  # of a sweep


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


def lowest_under(height: float) -> Callable[[Poses], float]:
    """How far the lowest centre is under the least height that any shape allows."""
    return lambda end: max(0, height - min(pose.position[1] for pose in end.values()))


def poured(
    floor: Json, shapes: list[Json], count: int, side: int = 20, seconds: float = 4, seed: int = 1
) -> Scene:
    """Square layers of bodies, all 0.25 m or more from centre to surface, fall into a bin."""
    rng = random.Random(seed)

    def falling(i: int) -> Json:
        shape = rng.choice(shapes)
        x, z = (1.1 * (k % side - (side - 1) / 2) + rng.uniform(-0.05, 0.05) for k in (i, i // side))
        rotation = turn([rng.random(), 1, rng.random()], rng.uniform(0, 6))
        return body(f"b{i}", shape, [x, 1.5 + 1.1 * (i // side**2), z], rotation=rotation)

    filled = level(floor, *bin_walls(round(1.2 * side, 6), 30), *map(falling, range(count)), sleep=False)
    return Scene(filled, seconds, lowest_under(0.25))


BALLS_AND_BOXES: list[Json] = [{"type": "sphere", "radius": 0.4}, {"type": "box", "size": [0.7, 0.5, 0.5]}]


def heap() -> Scene:
    return poured(ground(), BALLS_AND_BOXES, 4800)


def rubble() -> Scene:
    rng = random.Random(2)

    def spike() -> Vector:
        return rotate(turn([rng.gauss(0, 1) for _ in range(3)], rng.uniform(0, 6)), [0.45, 0, 0])

    core = [[x, y, z] for x in (-0.25, 0.25) for y in (-0.25, 0.25) for z in (-0.25, 0.25)]
    hulls: list[Json] = [{"type": "hull", "points": [*core, *(spike() for _ in range(8))]} for _ in range(6)]
    hills = [[0.25 + 0.25 * math.sin(i / 3) * math.cos(j / 4) for i in range(51)] for j in range(51)]
    terrain = body("terrain", {"type": "heightfield", "heights": hills, "spacing": [0.5, 0.5]}, [0, 0, 0])
    return poured(terrain, [*hulls, mechanisms.capsule(0.25, 0.4)], 2400)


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
    return Scene(bed, 2, lowest_under(0.05))


def widest_gap(machine: Machine) -> Callable[[Poses], float]:
    """Between the two anchors of any hinge or ball joint."""
    start = {b["name"]: Pose(b["position"], b.get("rotation", [0, 0, 0, 1])) for b in machine.bodies}

    def gap(end: Poses, link: Json) -> float:
        own = start[link["entityId"]]
        anchor = add(own.position, rotate(own.rotation, link["anchorSelf"]))

        def carried_by(name: str) -> Vector:
            if name not in end:
                return anchor
            arm = unrotate(start[name].rotation, add(anchor, times(start[name].position, -1)))
            return add(end[name].position, rotate(end[name].rotation, arm))

        return math.dist(carried_by(link["entityId"]), carried_by(link.get("connectedEntityId", "")))

    return lambda end: max(gap(end, j) for j in machine.joints if j["jointType"] != "Prismatic")


def running(scenery: list[Json], machines: list[Machine], seconds: float, cases: int = 0) -> Scene:
    whole = Machine([b for m in machines for b in m.bodies], [j for m in machines for j in m.joints])
    made = level(*scenery, *whole.bodies, joints=whole.joints, friction=0.9, sleep=False)
    return Scene(made, seconds, widest_gap(whole), cases)


def net() -> Scene:
    return running([], [mechanisms.net(100, 100)], 2)


def chains() -> Scene:
    hung = [mechanisms.chain(f"c{k}", [0, 0, k], 12, hung=True, ignoreLayers=["default"]) for k in range(500)]
    return running([], hung, 2)


def vehicles() -> Scene:
    hills = [[0.3 * math.sin(i / 4) * math.cos(j / 5) for i in range(81)] for j in range(81)]
    terrain = body("terrain", {"type": "heightfield", "heights": hills, "spacing": [1, 1]}, [0, -0.3, 0])
    carts = [mechanisms.cart(f"cart{k}", [6 * (k % 10) - 35, 0, 6 * (k // 10) - 27]) for k in range(100)]
    return running([terrain], carts, 3)


def road(width: float, bumps: int) -> list[Json]:
    def bump(k: int) -> Json:
        askew = turn([1, 0, 0.1 * (-1) ** k], math.pi / 2)
        shape = mechanisms.capsule(0.4, width)
        return body(f"bump{k}", shape, [4 + 7 * k, -0.34, 0], rotation=askew, type="static")

    return [ground(), *map(bump, range(bumps))]


def cars() -> Scene:
    fleet = [mechanisms.car(f"car{k}", [-8, 0, 3 * (k - 19.5)], 5 + k / 10) for k in range(40)]
    return running(road(130, 5), fleet, 4)


def one_car() -> Scene:
    return running(road(20, 30), [mechanisms.car("car", [0, 0, 0], 7)], 30)


def car_sweep() -> Scene:
    """The middle car of `cars`."""
    return running(road(130, 5), [mechanisms.car("subject", [-8, 0, 1.5], 7)], 4, 1000)


def dogs() -> Scene:
    rng = random.Random(5)
    pack = [mechanisms.dog(f"dog{k}", [3 * (k % 10), 0, 3 * (k // 10)], rng) for k in range(100)]
    return running([ground()], pack, 2)


def dog_sweep() -> Scene:
    """The first dog of `dogs`."""
    return running([ground()], [mechanisms.dog("subject", [0, 0, 0], random.Random(5))], 2, 1000)


def ragdolls() -> Scene:
    rng = random.Random(3)
    dolls = [mechanisms.ragdoll(f"doll{k}", [5 * (k % 10), 1.5, 5 * (k // 10)], rng) for k in range(100)]
    return running([ground()], dolls, 2)


def ragdoll_pile() -> Scene:
    rng = random.Random(4)
    spots = ([2.2 * (k % 2 - 0.5), 1.5 + 2.2 * (k // 4), 2.2 * (k // 2 % 2 - 0.5)] for k in range(32))
    dolls = [mechanisms.ragdoll(f"doll{k}", spot, rng) for k, spot in enumerate(spots)]
    return running([ground(), *bin_walls(5, 60)], dolls, 3)


def loaded_bridge() -> Scene:
    return running([ground()], [mechanisms.loaded_bridge(random.Random(6))], 4)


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
        cars,
        one_car,
        dogs,
        ragdolls,
        ragdoll_pile,
        loaded_bridge,
        puck_sweep,
        dice_sweep,
        dog_sweep,
        car_sweep,
    )
}
