"""What it costs bodies to be concave."""

import math
import random

from parts import Json, body, box, ground, level
from vectors import add, rotate, turn

SECONDS = 3  # the heap has come to rest after about 2
OUTLINE = [(0.05, 0), (0.05, 0.1), (0.045, 0.1), (0.045, 0.01)]  # radius and height; walls of 5 mm
SIDES = 250


def cup_obj() -> str:
    """2,000 triangles."""
    rings = [
        (radius * math.cos(2 * math.pi * side / SIDES), y, radius * math.sin(2 * math.pi * side / SIDES))
        for radius, y in OUTLINE
        for side in range(SIDES)
    ]
    vertices = [(0, OUTLINE[0][1], 0), (0, OUTLINE[-1][1], 0), *rings]

    def at(ring: int, side: int) -> int:
        return 3 + ring * SIDES + side % SIDES

    last = len(OUTLINE) - 1
    faces: list[tuple[int, ...]] = []
    for s in range(SIDES):
        faces += [(1, at(0, s), at(0, s + 1)), (2, at(last, s + 1), at(last, s))]
        faces += [(at(k, s), at(k + 1, s), at(k + 1, s + 1), at(k, s + 1)) for k in range(last)]
    lines = [("v", *vertex) for vertex in vertices] + [("f", *face) for face in faces]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def poured_cups(shape: str, file: str, seed: int) -> Json:
    """100 cups, turned at random, fall from up to 2.4 m into a bin that is 0.7 m wide."""
    draw = random.Random(seed)
    cups = []
    for i in range(100):
        rotation = turn([draw.gauss(0, 1) for _ in range(3)], draw.uniform(0, 2 * math.pi))
        x, z = (0.2 * (place - 1) + draw.uniform(-0.01, 0.01) for place in (i % 3, i // 3 % 3))
        position = add([x, 0.15 + 0.2 * (i // 9), z], rotate(rotation, [0, -0.05, 0]))
        cups.append(body(f"cup{i}", {"type": shape, "file": file}, position, rotation=rotation, mass=0.15))
    walls = [
        wall
        for side in (-0.4, 0.4)
        for wall in (
            box(f"x{side}", [0.1, 3, 0.9], [side, 1.4, 0], type="static"),
            box(f"z{side}", [0.9, 3, 0.1], [0, 1.4, side], type="static"),
        )
    ]
    return level(ground(), *walls, *cups)
