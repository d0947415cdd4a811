"""Machines in which joints and contacts act together."""

import math
import random
from typing import Any, NamedTuple

from parts import Json, ball, body, box, joint
from vectors import Vector, add, rotate, times, turn

X, Y, Z = [1, 0, 0], [0, 1, 0], [0, 0, 1]
CENTRE = [0, 0, 0]


class Machine(NamedTuple):
    bodies: list[Json]
    joints: list[Json]


def capsule(radius: float, length: float) -> Json:
    return {"type": "capsule", "radius": radius, "length": length}


def cart(name: str, at: Vector) -> Machine:
    """Four driven ball wheels on a rigid frame. On uneven ground they cannot all roll."""
    made = Machine([box(name, [2, 0.3, 1], add(at, [0, 0.6, 0]), mass=400)], [])
    drive = {"axis": Z, "motorMode": "Velocity", "targetVelocity": -8, "maxForce": 150}
    for k in range(4):
        wheel, place = f"{name}_wheel{k}", add(at, [1.6 * (k % 2 - 0.5), 0.4, 1.8 * (k // 2 - 0.5)])
        made.bodies.append(ball(wheel, 0.35, place, mass=15))
        made.joints.append(joint("Hinge", wheel, wheel, name, CENTRE, **drive))
    return made


def car(name: str, at: Vector, speed: float, coasts: bool = False) -> Machine:
    """Sprung hubs and cylinder wheels. It is driven at the rear up to `speed`, or `coasts` from that."""
    motion: Json = {"velocity": [speed, 0, 0]} if coasts else {}
    rolling: Json = {**motion, "angularVelocity": [0, 0, -speed / 0.32]} if coasts else {}
    motor = {"motorMode": "Velocity", "targetVelocity": -speed / 0.32, "maxForce": 600}
    strut = {"axis": Y, "stiffness": 30000, "damping": 2500, "limits": [-0.15, 0.15]}
    tyre = {"type": "cylinder", "radius": 0.32, "length": 0.2}
    made = Machine([box(name, [3.6, 0.5, 1.3], add(at, [0, 0.75, 0]), mass=1100, **motion)], [])
    for k in range(4):
        hub, wheel = f"{name}_hub{k}", f"{name}_wheel{k}"
        place = add(at, [2.6 * (k % 2 - 0.5), 0.32, 1.6 * (k // 2 - 0.5)])
        drive = {} if coasts or k % 2 else motor
        made.bodies.append(ball(hub, 0.1, place, mass=15, layer="hub", ignoreLayers=["default"], **motion))
        made.bodies.append(body(wheel, tyre, place, rotation=turn(X, math.pi / 2), mass=20, **rolling))
        made.joints.append(joint("Prismatic", hub, hub, name, CENTRE, **strut))
        made.joints.append(joint("Hinge", wheel, wheel, hub, CENTRE, axis=Y, **drive))
    return made


def ragdoll(name: str, at: Vector, rng: random.Random) -> Machine:
    """Eleven limbs with limits, thrown in a random attitude. It collides with itself."""
    attitude = turn([rng.gauss(0, 1) for _ in range(3)], rng.uniform(0.5, 3))
    velocity = [rng.uniform(-1, 1), 0, rng.uniform(-1, 1)]
    made = Machine([], [])

    def limb(part: str, shape: Json, x: float, y: float, parent: str = "", end: int = 1, **keys: Any) -> None:
        own, place = f"{name}_{part}", add(at, rotate(attitude, [x, y, 0]))
        made.bodies.append(body(own, shape, place, rotation=attitude, velocity=velocity))
        if parent:
            kind = "Ball" if "swingLimit" in keys else "Hinge"
            anchor = [0, end * (shape["length"] / 2 + shape["radius"]), 0]
            made.joints.append(joint(kind, own, own, f"{name}_{parent}", anchor, **keys))

    def socket(swing: float, twist: float) -> Json:
        return {"axis": Y, "swingLimit": swing, "limits": [-twist, twist]}

    limb("hips", capsule(0.13, 0.06), 0, 0)
    limb("chest", capsule(0.14, 0.14), 0, 0.37, "hips", -1, **socket(0.5, 0.4))
    limb("head", capsule(0.1, 0.04), 0, 0.7, "chest", -1, **socket(0.6, 0.8))
    for side, sign in ("l", 1), ("r", -1):
        limb(f"arm{side}", capsule(0.045, 0.21), 0.21 * sign, 0.37, "chest", **socket(1.5, 0.8))
        limb(f"forearm{side}", capsule(0.04, 0.24), 0.21 * sign, 0.06, f"arm{side}", axis=X, limits=[-2.3, 0])
        limb(f"thigh{side}", capsule(0.07, 0.3), 0.09 * sign, -0.36, "hips", **socket(1.1, 0.4))
        limb(f"shin{side}", capsule(0.05, 0.34), 0.09 * sign, -0.8, f"thigh{side}", axis=X, limits=[0, 2.3])
    return made


def dog(name: str, at: Vector, rng: random.Random) -> Machine:
    """A quadruped whose eight sprung position motors catch it after a sideways drop."""
    velocity = [rng.uniform(-0.8, 0.8), 0, rng.uniform(-0.5, 0.5)]
    made = Machine([box(name, [0.6, 0.12, 0.22], add(at, [0, 0.6, 0]), mass=8, velocity=velocity)], [])
    servo = {"motorMode": "Position", "targetPosition": 0, "stiffness": 60, "damping": 1.5, "maxForce": 30}
    for k in range(4):
        top, parent = add(at, [0.5 * (k % 2 - 0.5), 0.6, 0.32 * (k // 2 - 0.5)]), name
        for part, lean, mass in ("thigh", -0.6, 0.9), ("shin", 0.6, 0.25):
            attitude, link = turn(Z, lean), f"{name}_{part}{k}"
            down = rotate(attitude, [0, -0.22, 0])
            keys = {"rotation": attitude, "mass": mass, "velocity": velocity}
            made.bodies.append(body(link, capsule(0.025, 0.22), add(top, times(down, 0.5)), **keys))
            made.joints.append(joint("Hinge", link, link, parent, [0, 0.11, 0], axis=Z, **servo))
            top, parent = add(top, down), link
    return made


def loaded_bridge(rng: random.Random) -> Machine:
    """Forty hinged planks that hang in an arc, and 120 crates tipped on to them."""
    radius, step = 20, 0.025
    pins = [[radius * math.sin(k * step), 5 + radius * (1 - math.cos(k * step)), 0] for k in range(-20, 21)]
    half = math.dist(pins[0], pins[1]) / 2
    made = Machine([], [])
    for k in range(40):
        plank, previous = f"plank{k}", f"plank{k - 1}" if k else None
        middle, slope = times(add(pins[k], pins[k + 1]), 0.5), turn(Z, (k - 19.5) * step)
        made.bodies.append(box(plank, [1.9 * half, 0.1, 4], middle, rotation=slope, mass=60))
        made.joints.append(joint("Hinge", f"pin{k}", plank, previous, [-half, 0, 0], axis=Z))
    made.joints.append(joint("Hinge", "pin40", "plank39", None, [half, 0, 0], axis=Z))
    for i in range(120):
        x = 0.6 * (i % 10 - 4.5) + rng.uniform(-0.04, 0.04)
        z = 0.6 * (i // 10 % 4 - 1.5) + rng.uniform(-0.04, 0.04)
        made.bodies.append(box(f"crate{i}", [0.5] * 3, [x, 5.8 + 0.6 * (i // 40), z], mass=20))
    return made


def net(across: int, down: int) -> Machine:
    """Balls on ball joints, hung from a fixed top row and shaken. They do not collide."""
    made = Machine([], [])
    for i in range(across):
        for j in range(down):
            knot = f"n{i}_{j}"
            motion: Json = {"velocity": [1, 0, 3 * math.sin(i / 8)]} if j else {"type": "static"}
            made.bodies.append(ball(knot, 0.4, [i, -j, 0], ignoreLayers=["default"], **motion))
            if j:
                made.joints.append(joint("Ball", f"d{i}_{j}", knot, f"n{i}_{j - 1}", [0, 0.5, 0]))
            if i and j:
                made.joints.append(joint("Ball", f"a{i}_{j}", knot, f"n{i - 1}_{j}", [-0.5, 0, 0]))
    return made


def chain(name: str, at: Vector, links: int, hung: bool, **keys: Any) -> Machine:
    """Hinged links of 0.5 m that run along x from `at`, where the first is `hung` or else loose."""
    made = Machine([], [])
    for i in range(links):
        link, previous = f"{name}_{i}", f"{name}_{i - 1}" if i else None
        made.bodies.append(box(link, [0.5, 0.1, 0.1], add(at, [0.25 + 0.5 * i, 0, 0]), **keys))
        if previous or hung:
            made.joints.append(joint("Hinge", link, link, previous, [-0.25, 0, 0], axis=Z))
    return made
