"""Pieces of levels, and the little mathematics that the cases share."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

G = 9.81
AIR = 1.225
ZERO = [0, 0, 0]
Vector = Sequence[float]
Json = dict[str, Any]


def level(*bodies: Json, friction_: float = 0.5, restitution: float = 0, **keys: Any) -> Json:
    """Bodies of one material, `stuff`, whose static and kinetic friction are equal."""
    materials = {"stuff": {"friction": friction_, "kineticFriction": friction_, "restitution": restitution}}
    return {"materials": materials | keys.pop("materials", {}), "bodies": list(bodies), **keys}


def ground(**keys: Any) -> Json:
    return {
        "name": "ground",
        "shape": {"type": "plane", "normal": [0, 1, 0], "offset": 0},
        "material": "stuff",
        **keys,
    }


def body(name: str, shape: Json, position: Vector, **keys: Any) -> Json:
    return {"name": name, "shape": shape, "position": list(position), "material": "stuff", **keys}


def ball(name: str, radius: float, position: Vector, **keys: Any) -> Json:
    return body(name, {"type": "sphere", "radius": radius}, position, **keys)


def box(name: str, size: Vector, position: Vector, **keys: Any) -> Json:
    return body(name, {"type": "box", "size": list(size)}, position, **keys)


def lathe(profile: Sequence[Vector]) -> Json:
    return {"type": "lathe", "profile": profile}


def turned(profile: Sequence[Vector], sides: int) -> Json:
    """A closed mesh: a lathe with so many flat sides. Each band has its own vertices, as in an STL file."""
    vertices, triangles = [], []
    for band in zip(profile, [*profile[1:], profile[0]], strict=True):
        first = len(vertices)
        for side in range(sides):
            vertices += [add(heading(2 * math.pi * side / sides, radius), [0, y, 0]) for radius, y in band]
            own, beside = first + 2 * side, first + 2 * ((side + 1) % sides)
            triangles += [[own, own + 1, beside + 1], [own, beside + 1, beside]]
    return {"type": "mesh", "vertices": vertices, "triangles": triangles}


def puck(name: str = "puck", speed: float = 4, z: float = 0, **keys: Any) -> Json:
    return ball(
        name, 0.2, [0, 0.2, z], **{"mass": 1, "velocity": [speed, 0, 0], "lockRotation": True, **keys}
    )


def joint(kind: str, entity: str, other: str | None = None, **keys: Any) -> Json:
    return {
        "name": "joint",
        "jointType": kind,
        "entityId": entity,
        **({"connectedEntityId": other} if other else {}),
        **keys,
    }


def turn(axis: Vector, radians: float) -> list[float]:
    return [*mul(unit(axis), math.sin(radians / 2)), math.cos(radians / 2)]


def slope(radians: float) -> list[float]:
    """Gravity that makes the flat ground a slope falling towards +x."""
    return [G * math.sin(radians), -G * math.cos(radians), 0]


def heading(radians: float, length: float = 1) -> list[float]:
    return [length * math.cos(radians), 0, length * math.sin(radians)]


def add(*vectors: Vector) -> list[float]:
    return [sum(parts) for parts in zip(*vectors, strict=False)]


def sub(a: Vector, b: Vector) -> list[float]:
    return [x - y for x, y in zip(a, b, strict=False)]


def mul(a: Vector, k: float) -> list[float]:
    return [x * k for x in a]


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b, strict=False))


def cross(a: Vector, b: Vector) -> list[float]:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def norm(a: Vector) -> float:
    return math.hypot(*a)


def unit(a: Vector) -> list[float]:
    return mul(a, 1 / norm(a))


def rotate(q: Vector, v: Vector) -> list[float]:
    t = mul(cross(q[:3], v), 2)
    return add(v, mul(t, q[3]), cross(q[:3], t))


def unrotate(q: Vector, v: Vector) -> list[float]:
    return rotate([-q[0], -q[1], -q[2], q[3]], v)


def angle_between(a: Vector, b: Vector) -> float:
    """Between two rotations."""
    return 4 * math.asin(min(math.dist(a, b), math.dist(a, mul(b, -1))) / 2)


def box_inertia(mass: float, size: Vector) -> list[float]:
    return [mass * (dot(size, size) - s * s) / 12 for s in size]


def integrate(
    rate: Callable[[Vector], Vector], state: Vector, seconds: float, steps: int = 4000
) -> list[float]:
    """Classical Runge-Kutta: the reference wherever there is an equation but no closed form."""
    h = seconds / steps
    for _ in range(steps):
        a = rate(state)
        b = rate(add(state, mul(a, h / 2)))
        c = rate(add(state, mul(b, h / 2)))
        d = rate(add(state, mul(c, h)))
        state = add(state, mul(add(a, b, b, c, c, d), h / 6))
    return list(state)


def bouncing(height: float, restitution: float, time: float) -> float:
    """Clearance of a ball dropped from `height`, for as long as it still bounces."""
    speed = math.sqrt(2 * G * height)
    time += speed / G
    while time > 2 * speed / G:
        time -= 2 * speed / G
        speed *= restitution
    return speed * time - G * time * time / 2
