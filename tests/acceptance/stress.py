"""Run random, ordinary scenes at the default step and check what must hold in any of them.

usage: stress.py EXECUTABLE [--count N] [--first SEED] [--families a,b] [--keep DIR] [--args '--rate 600']

Bodies are from a millimetre to some metres across, up to 30 times as long as thick, and up to 1,000 times
as dense as each other. None starts inside another. A scene is faulty if the run fails, takes longer than
--limit seconds or 3 GB, gains energy, leaves a body inside another or under the floor, or fells a
stable stack. The slowest scenes are listed at the end.
"""

import argparse
import json
import math
import random
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kit import Level, Table
from parts import (
    ZERO,
    Json,
    Vector,
    add,
    body,
    box,
    ground,
    joint,
    lathe,
    level,
    mul,
    norm,
    rotate,
    sub,
    turn,
    turned,
    unit,
)


@dataclass
class Scene:
    level: Level
    seconds: float
    thinnest: float  # metres
    misplaced: Callable[[Table], Iterator[str]]


class Dice(random.Random):
    def spread(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def direction(self) -> list[float]:
        return unit([self.gauss(0, 1) for _ in range(3)])

    def attitude(self) -> list[float]:
        return turn(self.direction(), self.uniform(0, math.pi))

    def shape(self, length: float) -> tuple[Json, float]:
        """One that fits a ball of diameter 1.8 x length, and its thickness."""
        thick, wide = sorted(length / self.spread(1, 30) for _ in range(2))
        corners = [
            [x * length / 2, y * thick / 2, z * wide / 2]
            for x, y, z in ((-1, -1, -1), (1, -1, -1), (0, -1, 1), (self.uniform(-0.5, 0.5), 1, 0))
        ]
        return self.choice(
            [
                ({"type": "sphere", "radius": length / 2}, length),
                ({"type": "box", "size": [length, thick, wide]}, thick),
                ({"type": "capsule", "radius": thick / 3, "length": length}, thick * 2 / 3),
                ({"type": "hull", "points": corners}, thick / 2),
                ({"type": "cylinder", "radius": length / 2, "length": thick}, thick),
                ({"type": "cylinder", "radius": thick / 2, "length": length}, thick),
            ]
        )

    def hollow_shape(self, length: float) -> tuple[Json, float]:
        """Likewise: a cup, a funnel or a ring, as a lathe or as a mesh."""
        wall, top, foot = length / self.spread(8, 40), length / 2, length * self.uniform(0.25, 0.5)
        high = length * self.uniform(0.15, 0.5)
        around = [
            [top - wall + wall * math.cos(k * math.pi / 3), wall * math.sin(k * math.pi / 3)]
            for k in range(6)
        ]
        profile = self.choice(
            [
                [
                    [0, -high],
                    [foot, -high],
                    [top, high],
                    [top - wall, high],
                    [foot - wall, wall - high],
                    [0, wall - high],
                ],
                [[foot, -high], [top, high], [top - wall, high], [foot - wall, -high]],
                around,
            ]
        )
        return self.choice([lathe(profile), turned(profile, self.choice([6, 16, 60]))]), wall

    def surface(self) -> Json:
        return {"friction_": self.choice([0, 0.2, 0.5, 1]), "restitution": self.choice([0, 0, 0.3, 0.8])}

    def floor(self, width: float) -> Json:
        """Its top is nowhere below y = 0, nor above 0.5% of its width."""
        corners = [[x * width / 2, 0, z * width / 2] for x in (-1, 0, 1) for z in (-1, 0, 1)]
        faces = [face for a in (0, 1, 3, 4) for face in ([a, a + 1, a + 3], [a + 1, a + 4, a + 3])]
        hills = [[self.uniform(0, width / 200) for _ in range(33)] for _ in range(33)]
        return self.choice(
            [
                ground(),
                box("ground", [width, width / 1000, width], [0, -width / 2000, 0], type="static"),
                body("ground", {"type": "mesh", "vertices": corners, "triangles": faces}, ZERO),
                body("ground", {"type": "heightfield", "heights": hills, "spacing": [width / 32] * 2}, ZERO),
            ]
        )


def fell_through(width: float, slack: float) -> Callable[[Table], Iterator[str]]:
    """A body that left by the rim may come back beneath the floor, so only its first time below counts."""

    def check(run: Table) -> Iterator[str]:
        first = {r.body: r for r in reversed(run) if r.y < -slack}
        return (
            f"through the floor: {r.body} at {r.time:.3g} s"
            for r in first.values()
            if max(abs(r.x), abs(r.z)) < 0.4 * width
        )

    return check


def drop(dice: Dice) -> Scene:
    size, count = dice.spread(0.002, 2), int(dice.spread(1, 80))
    side, height, width = math.ceil(count ** (1 / 3) / 1.5), dice.spread(0.02, 2), 100 * size + 4
    shapes = [dice.shape(size * dice.uniform(0.5, 1)) for _ in range(count)]

    def spot(i):
        return [
            1.9 * size * (i % side),
            width / 200 + height + size + 1.9 * size * (i // side**2),
            1.9 * size * (i // side % side),
        ]

    bodies = [
        body(
            f"b{i}",
            shape,
            spot(i),
            rotation=dice.attitude(),
            angularVelocity=mul(dice.direction(), dice.uniform(0, 10)),
        )
        for i, (shape, _) in enumerate(shapes)
    ]
    surface, heavy = dice.surface(), dice.choice([1, 1, 10, 1000])
    lead = {
        "friction": surface["friction_"],
        "kineticFriction": surface["friction_"],
        "restitution": surface["restitution"],
        "density": 20 * heavy,
    }
    for b in bodies:
        b["material"] = dice.choice(["light", "heavy"])
    materials = {"light": lead | {"density": 20}, "heavy": lead}
    return Scene(
        level(dice.floor(width), *bodies, materials=materials, **surface),
        2,
        min(t for _, t in shapes),
        fell_through(width, size),
    )


def hollow(dice: Dice) -> Scene:
    """Concave things, and smaller solid ones, that fall into each other."""
    size, count = dice.spread(0.02, 1), int(dice.spread(2, 12))
    width = 100 * size + 4
    shapes = [
        dice.hollow_shape(size * dice.uniform(0.5, 1))
        if i % 3 < 2
        else dice.shape(size * dice.uniform(0.2, 0.5))
        for i in range(count)
    ]
    bodies = [
        body(
            f"b{i}",
            shape,
            [dice.uniform(0, 0.3) * size, width / 200 + size + 1.5 * size * i, dice.uniform(0, 0.3) * size],
            type="dynamic",
            rotation=turn(dice.direction(), dice.choice([0.2, math.pi]) * dice.random()),
        )
        for i, (shape, _) in enumerate(shapes)
    ]
    thinnest = min(t for _, t in shapes)
    return Scene(level(dice.floor(width), *bodies, **dice.surface()), 2, thinnest, fell_through(width, size))


def linkage(dice: Dice) -> Scene:
    size, count, falls = dice.spread(0.02, 1), dice.randint(2, 10), dice.random() < 0.6
    start = [0, 1 + 2 * size * count, 0]
    bodies: list[Json] = []
    joints: list[Json] = []
    ends: list[Vector] = []
    for i in range(count):
        parent, attitude, length = (
            dice.randrange(max(0, i - 2), i) if i else None,
            dice.attitude(),
            size * dice.uniform(0.5, 1),
        )
        root, along = start if parent is None else ends[parent], rotate(attitude, [length, 0, 0])
        bodies.append(
            box(
                f"b{i}",
                [length, length / dice.spread(2, 30), length / dice.spread(2, 30)],
                add(root, mul(along, 0.5)),
                rotation=attitude,
                layer="link",
                ignoreLayers=["link"],
                angularVelocity=mul(dice.direction(), dice.uniform(0, 6)),
            )
        )
        ends.append(add(root, along))
        stops = [-dice.uniform(0.1, 1.5), dice.uniform(0.1, 1.5)]
        turning = {axis: dice.choice(["free", "locked", stops]) for axis in ("rx", "ry", "rz")}
        kind, keys = dice.choice(
            [
                ("Hinge", {}),
                ("Hinge", {"limits": stops}),
                ("Ball", {}),
                ("Ball", {"swingLimit": dice.uniform(0.2, 2)}),
                ("Ball", {"swingLimit": dice.uniform(0.2, 1.5), "limits": stops}),
                ("Prismatic", {"limits": mul(stops, size / 3)}),
                ("Fixed", {}),
                ("Generic", {"axes": {"x": "locked", "y": "locked", "z": "locked", **turning}}),
            ]
        )
        if parent is not None or not falls:
            axis = {} if kind in ("Fixed", "Generic") else {"axis": dice.direction()}
            joints.append(
                joint(
                    kind,
                    f"b{i}",
                    None if parent is None else f"b{parent}",
                    name=f"j{i}",
                    anchorSelf=[-length / 2, 0, 0],
                    **axis,
                    **keys,
                )
            )
    return Scene(
        level(ground(), *bodies, joints=joints, **dice.surface()), 3, size / 60, fell_through(1e9, size)
    )


def stack(dice: Dice) -> Scene:
    """No slab is off centre by more than 2% of the narrowest, so it stands. It is under 15 widths tall."""
    width, slabs, top = dice.spread(0.01, 2), [], 0.0
    while len(slabs) < 60 and top < dice.uniform(3, 14) * width:
        thick = width / dice.spread(1, 50)
        shape = dice.choice(
            [
                {"type": "box", "size": [width * dice.uniform(1, 1.5), thick, width * dice.uniform(1, 1.5)]},
                {"type": "cylinder", "radius": 0.6 * width, "length": thick},
            ]
        )
        place = [dice.uniform(-0.02, 0.02) * width, top + thick / 2, dice.uniform(-0.02, 0.02) * width]
        slabs.append(
            (
                body(
                    f"b{len(slabs)}",
                    shape,
                    place,
                    rotation=turn([0, 1, 0], dice.uniform(0, 6)),
                    mass=width**3 * dice.spread(10, 1000),
                ),
                thick,
            )
        )
        top += thick
    start = {b["name"]: b["position"] for b, _ in slabs}

    def moved(run):
        return (
            f"a stack gave way: {r.body} moved by {gap / width:.2g} widths"
            for r in run[-len(slabs) :]
            if (gap := norm(sub(r.p, start[r.body]))) > 0.005 * width
        )

    return Scene(level(ground(), *(b for b, _ in slabs), sleep=False), 5, min(t for _, t in slabs), moved)


def shot(dice: Dice) -> Scene:
    """Fast bodies in a closed room of thin walls."""
    size, count, speed = dice.spread(0.002, 0.2), int(dice.spread(1, 28)), dice.spread(3, 100)
    half = 4 * size + 0.5
    walls = [
        box(
            f"w{k}{s}",
            [0.002 if a == k else 2.2 * half for a in range(3)],
            [s * half * (a == k) for a in range(3)],
            type="static",
        )
        for k in range(3)
        for s in (-1, 1)
    ]
    shapes = [dice.shape(size * dice.uniform(0.5, 1)) for _ in range(count)]
    bodies = [
        body(
            f"b{i}",
            shape,
            [1.9 * size * (i // 3**k % 3 - 1) for k in range(3)],
            rotation=dice.attitude(),
            velocity=mul(dice.direction(), speed),
        )
        for i, (shape, _) in enumerate(shapes)
    ]

    def escaped(run):
        return (f"through a wall: {r.body}" for r in run[-count:] if max(map(abs, r.p)) > half + size)

    return Scene(level(*walls, *bodies, **dice.surface()), 0.5, min(t for _, t in shapes), escaped)


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))


def faults(scene: Scene, file: Path, options: argparse.Namespace) -> Iterator[str]:
    def table(*args: str) -> Table:
        command = [
            options.executable,
            str(file),
            "--seconds",
            str(scene.seconds),
            "--threads",
            "1",
            *args,
            *shlex.split(options.args),
        ]
        return Table(
            subprocess.run(
                command,
                capture_output=True,
                text=True,
                check=True,
                timeout=options.limit,
                preexec_fn=cap_memory,
            ).stdout
        )

    try:
        yield from scene.misplaced(table())
        energy, contacts = table("--table", "energy"), table("--table", "contacts", "--final")
    except subprocess.TimeoutExpired:
        yield f"too slow: over {options.limit} s"
        return
    except subprocess.CalledProcessError as failure:
        yield f"the run failed: {failure.stderr.strip()[:150]}"
        return
    lowest, rise = energy[0].total, 0.0
    for row in energy:
        lowest, rise = min(lowest, row.total), max(rise, row.total - lowest)
    kinetic = max(row.kinetic for row in energy)
    if rise > 0.01 * kinetic + 1e-5 * abs(energy[0].potential):
        yield f"gained energy: {rise:.3g} J, where the most kinetic was {kinetic:.3g}"
    if (depth := max((row.depth for row in contacts), default=0)) > 0.1 * scene.thinnest:
        yield f"overlap: {depth / scene.thinnest:.2g} of the thinnest body"


FAMILIES = {family.__name__: family for family in (drop, hollow, linkage, stack, shot)}
parser = argparse.ArgumentParser(usage=__doc__)
parser.add_argument("executable")
parser.add_argument("--count", type=int, default=100, help="scenes of each family")
parser.add_argument("--first", type=int, default=0)
parser.add_argument("--families", default=",".join(FAMILIES))
parser.add_argument("--limit", type=float, default=10)
parser.add_argument("--args", default="")
parser.add_argument("--keep", type=Path, help="save the faulty and the slowest levels here")
parser.add_argument("--slowest", type=int, default=5, help="how many to list")
arguments = parser.parse_args()


def make(name: str, seed: int) -> tuple[Scene, str]:
    made = FAMILIES[name](Dice(f"{name} {seed}"))
    return made, json.dumps(made.level | {"time": {"seconds": made.seconds}})


def keep(name: str, seed: int) -> None:
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
        (arguments.keep / f"{name}{seed}.json").write_text(make(name, seed)[1])


tally: Counter[str] = Counter()
costs = []
began, names = time.monotonic(), arguments.families.split(",")
with tempfile.TemporaryDirectory() as scratch:
    path = Path(scratch) / "level.json"
    for name in names:
        for seed in range(arguments.first, arguments.first + arguments.count):
            made, text = make(name, seed)
            path.write_text(text)
            started = time.monotonic()
            if fault := next(faults(made, path, arguments), None):
                tally[name] += 1
                print(f"{name} {seed}: {fault}", flush=True)
                keep(name, seed)
            costs.append((time.monotonic() - started, name, seed))
for cost, name, seed in sorted(costs, reverse=True)[: arguments.slowest]:
    made, _ = make(name, seed)
    bodies = len(made.level["bodies"])
    print(f"slow: {name} {seed} took {cost:.2f} s for three runs of {bodies} bodies and {made.seconds:.3g} s")
    keep(name, seed)
scenes, seconds = arguments.count * len(names), time.monotonic() - began
print(f"{sum(tally.values())} of {scenes} scenes faulty {dict(tally)}, in {seconds:.0f} s")
sys.exit(1 if tally else 0)
