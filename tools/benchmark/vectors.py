"""Vectors and quaternions (x, y, z, w) as plain lists, so that the benchmark needs only Python."""

import math
from collections.abc import Sequence

Vector = Sequence[float]


def add(*vectors: Vector) -> list[float]:
    return [sum(parts) for parts in zip(*vectors, strict=True)]


def times(vector: Vector, factor: float) -> list[float]:
    return [x * factor for x in vector]


def cross(a: Vector, b: Vector) -> list[float]:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def turn(axis: Vector, radians: float) -> list[float]:
    return [*times(times(axis, 1 / math.hypot(*axis)), math.sin(radians / 2)), math.cos(radians / 2)]


def rotate(rotation: Vector, vector: Vector) -> list[float]:
    twice = times(cross(rotation[:3], vector), 2)
    return add(vector, times(twice, rotation[3]), cross(rotation[:3], twice))


def unrotate(rotation: Vector, vector: Vector) -> list[float]:
    return rotate([*times(rotation[:3], -1), rotation[3]], vector)
