"""Geoms, and the contact settings that reproduce the level's table of pairs."""

import cmath
import functools
import itertools
import math
import xml.etree.ElementTree as ET
from collections import defaultdict

import numpy as np

from job import WORLD, Record, unsupported
from mjcf import Pose, add

MAX_EXPLICIT_PAIRS = 100_000
Z_TO_Y = np.array([1.0, -1.0, 0.0, 0.0]) / math.sqrt(2)


class Contacts:
    def __init__(self, job: Record, dt: float, contact: ET.Element) -> None:
        self.job = job
        self.bodies: list[Record] = job["bodies"]
        self.dt = dt
        self.contact = contact
        self.excluded: set[tuple[int, int]] = set()

    def exclude_pairs(self) -> None:
        for joint in self.job["joints"]:
            if not joint["collide"] and joint["a"] != WORLD:
                self.excluded.add((min(joint["a"], joint["b"]), max(joint["a"], joint["b"])))
        for a, b in sorted(self.excluded):
            add(self.contact, "exclude", body1=f"b{a}", body2=f"b{b}")

    def collision_bits(self) -> dict[tuple[int, int], Record]:
        """One contype bit for each distinct (layer, mask), with affinity for the kinds that it meets."""
        kinds = sorted({(body["layer"], body["mask"]) for body in self.bodies})
        if len(kinds) > 31:
            unsupported("more than 31 combinations of layer and ignoreLayers")
        return {
            (layer, mask): {
                "contype": 1 << bit,
                "conaffinity": sum(
                    1 << i for i, other in enumerate(kinds) if layer & other[1] and mask & other[0]
                ),
            }
            for bit, (layer, mask) in enumerate(kinds)
        }

    def contact_settings(self, coefficients: list[float], explicit: bool = False) -> Record:
        friction, restitution, rolling, pivot = coefficients
        solref = [max(0.02, 2 * self.dt), 1]  # the default: stiffer contacts hop when they slide
        if restitution > 0:  # a spring and damper that rebound at this ratio, in about ten time steps
            omega = 0.3 / self.dt
            solref = [-(omega**2), -2 * omega * damping_ratio(restitution)]
        return {
            "condim": 6 if rolling else 4 if pivot else 3 if friction else 1,
            "friction": [friction, friction, pivot, rolling, rolling]
            if explicit
            else [friction, pivot, rolling],
            "solref": solref,
        }

    def rank_surfaces(self) -> tuple[dict[int, Record], set[int]]:
        """A contact takes the values of its higher-priority geom, so rank surfaces to reproduce the
        level's pair table. Also returns the surfaces that cannot be ranked, which need explicit pairs."""
        pairs, dynamic = self.job["pairs"], self.job["surfaceIsDynamic"]
        uses: dict[int, int] = defaultdict(int)
        for body in self.bodies:
            for surface in {shape["surface"] for _, shape in self.shapes_of(body)}:
                uses[surface] += 1
        settings: dict[int, Record] = {}
        left = set(uses)
        while left:
            before = len(left)
            for a in sorted(left):
                met = {
                    tuple(pairs[a][b]) for b in left if (dynamic[a] or dynamic[b]) and (a != b or uses[a] > 1)
                }
                if len(met) <= 1:
                    coefficients = list(met.pop() if met else pairs[a][a])
                    settings[a] = {"priority": len(left), **self.contact_settings(coefficients)}
                    left.remove(a)
            if len(left) == before:
                break
        return settings, left

    def shapes_of(self, body: Record) -> list[tuple[int, Record]]:
        return [
            (i, self.job["shapes"][i])
            for i in range(body["firstShape"], body["firstShape"] + body["shapeCount"])
        ]

    def add_geoms(self, assets: ET.Element, elements: dict[int, ET.Element]) -> None:
        for number, shape in enumerate(self.job["shapes"]):
            if shape["type"] == "hull":
                add(assets, "mesh", name=f"m{number}", vertex=shape["points"])
        bits = self.collision_bits()
        ranked, unranked = self.rank_surfaces()
        loose: list[tuple[int, str, int]] = []
        for index, body in enumerate(self.bodies):
            for number, shape in self.shapes_of(body):
                name, surface = f"g{index}.{number}", shape["surface"]
                add(
                    elements[index],
                    "geom",
                    name=name,
                    **geometry(number, shape),
                    **bits[body["layer"], body["mask"]],
                    **ranked.get(surface, {}),
                )
                if surface in unranked:
                    loose.append((index, name, surface))
        if math.comb(len(loose), 2) > MAX_EXPLICIT_PAIRS:
            unsupported("this many bodies with pair-specific materials")
        for (i, geom1, surface1), (j, geom2, surface2) in itertools.combinations(loose, 2):
            a, b = self.bodies[i], self.bodies[j]
            meet = a["layer"] & b["mask"] and b["layer"] & a["mask"] and (i, j) not in self.excluded
            if i != j and meet and (a["dynamic"] or b["dynamic"]):
                settings = self.contact_settings(self.job["pairs"][surface1][surface2], explicit=True)
                add(self.contact, "pair", geom1=geom1, geom2=geom2, **settings)


@functools.cache
def damping_ratio(restitution: float) -> float:
    """Of a spring and damper that can push but not pull, and rebounds at this ratio."""
    low, high = 0.0, 100.0
    for _ in range(40):
        zeta = (low + high) / 2
        rebound = math.exp(-2 * zeta * abs(cmath.acos(zeta)) / math.sqrt(abs(1 - zeta**2)))
        low, high = (zeta, high) if rebound > restitution else (low, zeta)
    return low


def geometry(number: int, shape: Record) -> Record:
    kind, pose = shape["type"], Pose.of(shape["pose"])
    if kind == "hull":
        return {"type": "mesh", "mesh": f"m{number}", **pose._asdict()}
    if kind in ("capsule", "cylinder"):
        pose = pose.then(Pose(quat=Z_TO_Y))
    sizes = {"sphere": shape["radius"], "box": shape["half"], "plane": [0, 0, 1]}
    return {"type": kind, "size": sizes.get(kind, [shape["radius"], shape["halfLength"]]), **pose._asdict()}
