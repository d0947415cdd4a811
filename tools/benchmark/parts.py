"""Pieces of levels."""

from typing import Any

from vectors import Vector

Json = dict[str, Any]


def level(*bodies: Json, friction: float = 0.5, restitution: float = 0, **keys: Any) -> Json:
    """Bodies of one material. Its static and kinetic friction are equal, since the peers have only one."""
    stuff = {"friction": friction, "kineticFriction": friction, "restitution": restitution}
    return {"materials": {"stuff": stuff}, "bodies": list(bodies), **keys}


def body(name: str, shape: Json, position: Vector, **keys: Any) -> Json:
    return {"name": name, "shape": shape, "position": list(position), "material": "stuff", **keys}


def ground(height: float = 0) -> Json:
    return body("ground", {"type": "plane", "normal": [0, 1, 0], "offset": 0}, [0, height, 0])


def ball(name: str, radius: float, position: Vector, **keys: Any) -> Json:
    return body(name, {"type": "sphere", "radius": radius}, position, **keys)


def box(name: str, size: Vector, position: Vector, **keys: Any) -> Json:
    return body(name, {"type": "box", "size": list(size)}, position, **keys)


def wall(name: str, base: int, x: float = 0, z: float = 0) -> list[Json]:
    """A triangle of unit cubes, `base` wide."""
    return [
        box(f"{name}_{row}_{i}", [1, 1, 1], [x + i + row / 2, row + 0.5, z])
        for row in range(base)
        for i in range(base - row)
    ]


def bin_walls(width: float, height: float) -> list[Json]:
    """Four walls, 1 m thick, round a square that is `width` across inside. They begin 1 m underground."""
    out, middle = (width + 1) / 2, height / 2 - 1
    return [
        *(box(f"wall0{s}", [width + 2, height, 1], [0, middle, out * s], type="static") for s in (-1, 1)),
        *(box(f"wall1{s}", [1, height, width + 2], [out * s, middle, 0], type="static") for s in (-1, 1)),
    ]


def joint(kind: str, name: str, entity: str, other: str | None, anchor: Vector, **keys: Any) -> Json:
    ends = {"entityId": entity, **({"connectedEntityId": other} if other else {})}
    return {"name": name, "jointType": kind, **ends, "anchorSelf": list(anchor), **keys}
