"""Scenes that come in any size, for the scaling benchmark."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import mechanisms
from parts import Json, body, box, ground, level, wall
from scenes import BALLS_AND_BOXES, Poses, Scene, lowest_under, poured, running, standing
from vectors import Vector, turn


@dataclass(frozen=True)
class Family:
    scene: Callable[[int, int], Scene]  # from a size and a seed
    smallest: int
    usual: int
    visible: float  # metres; an error that anyone would see: a tenth of the thinnest body

    def sizes(self) -> list[int]:
        """They double, up to the first that is ten times the usual."""
        doublings = math.ceil(math.log2(10 * self.usual / self.smallest))
        return [self.smallest << k for k in range(doublings + 1)]


def in_columns(count: int, height: int, pitch: float, bottom: float) -> list[Vector]:
    """Places in a square of columns. Each is filled before the next, so all sizes are equally deep."""
    side = math.ceil(math.sqrt(count / height))
    middle = (side - 1) / 2
    places = (divmod(i, height) for i in range(count))
    return [
        [pitch * (k % side - middle), bottom + pitch * y, pitch * (k // side - middle)] for k, y in places
    ]


def any_attitude(rng: random.Random) -> Vector:
    return turn([rng.gauss(0, 1) for _ in range(3)], rng.uniform(0, math.pi))


def net(knots: int, _seed: int) -> Scene:
    across = round(math.sqrt(knots))
    return running([], [mechanisms.net(across, round(knots / across) + 1)], 2)


def bouncy(count: int, seed: int) -> Scene:
    """Balls, boxes and capsules with a restitution of 0.8 fall on a heightfield."""
    rng = random.Random(seed)
    hills = [[0.1 + 0.1 * math.sin(i / 2) * math.cos(j / 3) for i in range(121)] for j in range(121)]
    terrain = body("terrain", {"type": "heightfield", "heights": hills, "spacing": [0.5, 0.5]}, [0, 0, 0])
    shapes = [*BALLS_AND_BOXES, mechanisms.capsule(0.25, 0.4)]
    bodies = [
        body(f"b{i}", shapes[i % 3], place, rotation=any_attitude(rng))
        for i, place in enumerate(in_columns(count, 3, 1.1, 1.5))
    ]
    return Scene(level(terrain, *bodies, restitution=0.8, sleep=False), 3, lowest_under(0.25))


def planks(count: int, seed: int) -> Scene:
    """Planks of 1 m by 15 cm by 3 cm fall on each other."""
    rng = random.Random(seed)
    bodies = [
        box(f"b{i}", [1, 0.03, 0.15], place, rotation=any_attitude(rng))
        for i, place in enumerate(in_columns(count, 6, 1.05, 0.7))
    ]
    return Scene(level(ground(), *bodies, sleep=False), 3, lowest_under(0.015))


def drum(count: int, seed: int) -> Scene:
    """Boxes of 20 cm tumble in a mesh drum of 24 staves. It is the longer the more there are."""
    staves, radius, slices = 24, 1.0, math.ceil(count / 9)
    half = 0.15 * slices + 0.05
    rim = [[math.cos(k * math.tau / staves), math.sin(k * math.tau / staves)] for k in range(staves)]
    vertices = [[radius * x, radius * y, z] for z in (-half, half) for x, y in rim]
    vertices += [[0, 0, -half], [0, 0, half]]
    triangles: list[list[int]] = []
    for a in range(staves):
        b = (a + 1) % staves
        triangles += [[a, a + staves, b], [b, a + staves, b + staves]]
        triangles += [[2 * staves, a, b], [2 * staves + 1, b + staves, a + staves]]
    mesh = {"type": "mesh", "vertices": vertices, "triangles": triangles}
    shell = body("drum", mesh, [0, 0, 0], type="kinematic", angularVelocity=[0, 0, 1.5])
    rng = random.Random(seed)

    def tumbler(i: int) -> Json:
        x, y = (0.3 * (k % 3 - 1) + rng.uniform(-0.04, 0.04) for k in (i, i // 3))
        return box(f"b{i}", [0.2] * 3, [x, y - 0.25, 0.3 * (i // 9 - (slices - 1) / 2)])

    def farthest_out(end: Poses) -> float:
        return max(0, *(math.hypot(*pose.position[:2]) + 0.1 - radius for pose in end.values()))

    return Scene(level(shell, *map(tumbler, range(count)), sleep=False), 3, farthest_out)


def coasting_cars(count: int, _seed: int) -> Scene:
    cars = [mechanisms.car(f"car{k}", [0, 0, 3 * k], 20, coasts=True) for k in range(count)]
    return running([ground()], cars, 4)


def chain_on_pile(count: int, seed: int) -> Scene:
    """A loose chain falls across a bin in which boxes and balls lie three deep."""
    side = math.ceil(math.sqrt(count / 3))
    pile = poured(ground(), BALLS_AND_BOXES, count, side, seed=seed)
    links = max(2, int(2.2 * side))
    return running(pile.level["bodies"], [mechanisms.chain("chain", [-links / 4, 4.6, 0.2], links, False)], 3)


def contact_measure(boxes: int, _seed: int) -> Scene:
    """A sweep of one case. Each step measures all contacts in some walls, and those under each wall."""
    walls = [wall(f"wall{k}", 2, 0, 2 * k) for k in range(math.ceil(boxes / 3))]
    scene = standing([brick for bricks in walls for brick in bricks][:boxes])
    pairs = ["*.*", *(f"{bricks[0]['name']}.ground" for bricks in walls)]
    return Scene(scene.level, 1, scene.error, 1, [f"max(contacts.{pair}.normalForce)" for pair in pairs])


def tower(boxes: int, _seed: int) -> Scene:
    return standing([box(f"b{i}", [1, 0.25, 1], [0, 0.125 + 0.25 * i, 0]) for i in range(boxes)])


def heap(count: int, seed: int) -> Scene:
    """As in the scene `heap`, six layers deep."""
    return poured(ground(), BALLS_AND_BOXES, count, math.ceil(math.sqrt(count / 6)), 2, seed)


FAMILIES = {
    family.scene.__name__: family
    for family in (
        Family(net, 4, 784, 0.08),
        Family(bouncy, 1, 25, 0.05),
        Family(planks, 1, 100, 0.003),
        Family(drum, 1, 50, 0.02),
        Family(coasting_cars, 1, 1, 0.02),
        Family(chain_on_pile, 1, 200, 0.01),
        Family(contact_measure, 1, 400, 0.1),
        Family(tower, 1, 25, 0.025),
        Family(heap, 1, 3200, 0.05),
    )
}
