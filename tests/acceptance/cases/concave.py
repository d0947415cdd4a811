"""Concave meshes that move, and lathes."""

from math import atan, cos, dist, hypot, pi, sin, sqrt, tan

from kit import case, holds, near
from parts import ZERO, G, ball, body, box, ground, lathe, level, rotate, slope, turn, turned

X, Y, Z = [1, 0, 0], [0, 1, 0], [0, 0, 1]
CUP = [[0, 0], [0.05, 0], [0.05, 0.1], [0.045, 0.1], [0.045, 0.01], [0, 0.01]]
BEAKER = [[0, 0], [0.02, 0], [0.06, 0.08], [0.058, 0.08], [0.023, 0.01], [0, 0.01]]


def moving(name, shape, position, **keys):
    return body(name, shape, position, type="dynamic", **keys)


def tube(bore, radius, length):
    return [[bore, -length / 2], [radius, -length / 2], [radius, length / 2], [bore, length / 2]]


def both(profile, sides=48):
    return turned(profile, sides), lathe(profile)


@case
def cup_is_hollow(sim, pick):
    for shape, circle in zip(both(CUP), (24 * sin(pi / 24), pi), strict=True):
        kind = shape["type"]
        (momentum,) = sim.measure(
            level(moving("cup", shape, ZERO, velocity=X), gravity=ZERO), 0.1, "energy.px"
        )
        yield near(f"mass of a {kind}", momentum, 1000 * circle * (0.05**2 * 0.1 - 0.045**2 * 0.09), 1e-9)
        pea = ball("pea", 0.01, [pick(0, 0.03), 0.3, 0])
        end = sim.run(level(ground(), moving("cup", shape, [0, 0.02, 0]), pea), 2, "--final")
        yield near(
            f"the {kind} stands, with the pea at its bottom",
            [end.last("cup").y, end.last("pea").y],
            [0, 0.02],
            1e-5,
        )


@case
def cups_nest(sim, pick):
    """Their walls are too far apart to wedge, so each stands on the floor of the one below."""
    for shape in both(BEAKER, 32):
        cups = [moving(f"c{i}", shape, [pick(0, 0.001), 0.03 * i, 0]) for i in range(5)]
        end = sim.run(level(ground(), *cups, friction_=0.2), 2, "--final")
        yield near(f"the top {shape['type']}", end.last("c4").y, 0.04, 5e-5)


@case
def cones_wedge(sim, pick):
    """Walls that are 2 mm thick across, and lean by a half, meet 4 mm apart."""
    cone = [[0.02, 0], [0.06, 0.08], [0.058, 0.08], [0.018, 0]]
    for shape in both(cone, 32):
        cones = [moving(f"c{i}", shape, [0, pick(0.005, 0.01) * i, 0]) for i in range(2)]
        end = sim.run(level(ground(), *cones, friction_=0.2), 1, "--final")
        yield near(f"the upper {shape['type']}", end.last("c1").p, [0, 0.004, 0], 1e-4)


@case
def every_shape_lies_in_a_cup(sim, pick):
    things = {
        "box": ({"type": "box", "size": [0.03, 0.02, 0.04]}, 0.01),
        "capsule": ({"type": "capsule", "radius": 0.01, "length": 0.03}, 0.01),
        "cylinder": ({"type": "cylinder", "radius": 0.02, "length": 0.01}, 0.005),
        "hull": (
            {
                "type": "hull",
                "points": [[x / 50, y / 200, z / 50] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)],
            },
            0.005,
        ),
        "ring": (lathe(tube(0.01, 0.02, 0.006)), 0.003),
    }
    for cup in both(CUP):
        for name, (shape, height) in things.items():
            start = {
                "rotation": turn(X, pi / 2 if name == "capsule" else pick(0, 0.3)),
                "velocity": [pick(0.1, 0.3), 0, pick(0, 0.2)],
                "angularDamping": 10,  # or a ring would wobble for long
            }
            scene = level(
                ground(),
                moving("cup", cup, ZERO, mass=5),
                moving("thing", shape, [0, 0.08, 0], **start),
                friction_=0.1,
            )
            end = sim.run(scene, 2, "--final").last("thing")
            yield near(f"a {name} in a {cup['type']}", end.y, 0.01 + height, 1e-4)
            yield holds("it is inside the wall", hypot(end.x, end.z) < 0.036)


@case
def cup_stands_on_every_shape(sim, pick):
    square = [[x, 0, z] for x in (-1, 1) for z in (-1, 1)]
    floors = {
        "box": box("floor", [1, 1, 1], [0, -0.5, 0], type="static"),
        "plank": box("floor", [1, 0.1, 0.04], [0, -0.05, 0], type="static"),
        "mesh": body(
            "floor", {"type": "mesh", "vertices": square, "triangles": [[0, 1, 2], [1, 3, 2]]}, ZERO
        ),
        "heightfield": body(
            "floor", {"type": "heightfield", "heights": [[0] * 9] * 9, "spacing": [0.04, 0.04]}, ZERO
        ),
    }
    for shape in both(CUP):
        for name, floor in floors.items():
            for rotation, height in (turn(Y, pick(0, 1)), 0), (turn(X, pi), 0.1):
                cup = moving("cup", shape, [0, height + pick(0.02, 0.1), pick(0, 0.005)], rotation=rotation)
                end = sim.run(level(floor, cup), 1, "--final").last("cup")
                yield near(f"a {shape['type']} on a {name}", [end.y, *end.v], [height, 0, 0, 0], 1e-4)


@case
def cup_hangs_on_a_peg(sim, pick):
    peg = body("peg", {"type": "cylinder", "radius": 0.03, "length": 0.4}, [0, -0.2, 0], type="static")
    for shape in both(CUP):
        cup = moving("cup", shape, [pick(0, 0.005), 0.15, 0], rotation=turn(X, pi))
        yield near(shape["type"], sim.run(level(peg, cup), 1, "--final").last("cup").y, 0.01, 1e-4)


@case
def tube_rolls(sim, pick):
    bore, tilt = pick(0.05, 0.09), pick(0.1, 0.2)
    roller = moving("tube", lathe(tube(bore, 0.1, 0.2)), [0, 0.1, 0], rotation=turn(X, pi / 2))
    end = sim.run(level(ground(), roller, gravity=slope(tilt)), 2)[-1]
    yield near("position", end.p, [2 * G * sin(tilt) / (1.5 + bore**2 / 0.02), 0.1, 0], 1e-4)


@case
def cone_rolls_round_its_apex(sim, pick):
    radius, rate = pick(0.03, 0.06), pick(1, 2)
    half = atan(radius / 0.2)
    spin = [-rate / tan(half), 0, 0]  # about the line on which it lies
    rotation = turn(Z, half - pi / 2)
    centre = rotate(rotation, [0, 0.15, 0])
    cone = moving(
        "cone",
        lathe([[0, 0], [radius, 0.2], [0, 0.2]]),
        ZERO,
        rotation=rotation,
        angularVelocity=spin,
        velocity=[0, 0, spin[0] * centre[1]],
    )
    end = sim.run(level(ground(), cone, friction_=1), 2)[-1]
    axis = [cos(half) * cos(2 * rate), sin(half), -cos(half) * sin(2 * rate)]
    yield near("its apex", end.p, ZERO, 2e-4)
    yield near("its axis", rotate(end.q, Y), axis, 5e-3)


@case
def ball_swings_in_a_bore(sim, pick):
    """It rolls across a pipe as a pendulum of 7/5 its reach, and loses nothing to facets."""
    bore, radius, angle = pick(0.2, 0.4), pick(0.02, 0.05), 0.1
    reach = bore - radius
    pipe = body("pipe", lathe(tube(bore, bore + 0.02, 0.5)), ZERO, type="static", rotation=turn(X, pi / 2))
    scene = level(pipe, ball("ball", radius, [reach * sin(angle), -reach * cos(angle), 0]))
    period = 2 * pi * sqrt(1.4 * reach / G) * (1 + angle**2 / 16)
    yield near("after three swings", sim.run(scene, 3 * period, "--final")[-1].x, reach * sin(angle), 1e-4)
    yield near("a quarter more", sim.run(scene, 3.25 * period, "--final")[-1].x, 0, 2e-4)


@case
def ball_circles_in_a_funnel(sim, pick):
    """Without friction, on a wall of 45°, v² = g·r."""
    reach, radius = pick(0.15, 0.25), 0.02
    funnel = body("funnel", lathe([[0.01, 0.01], [0.03, 0.01], [0.42, 0.4], [0.4, 0.4]]), ZERO, type="static")
    height, speed = reach + radius * sqrt(2), sqrt(G * reach)
    end = sim.run(
        level(funnel, ball("ball", radius, [reach, height, 0], velocity=[0, 0, speed]), friction_=0), 3
    )[-1]
    angle = 3 * speed / reach
    yield near("its circle", [hypot(end.x, end.z), end.y], [reach, height], 3e-4)
    yield near("its place", [end.x, end.z], [reach * cos(angle), reach * sin(angle)], 5e-3)


@case
def ball_sticks_in_a_funnel(sim, pick):
    radius = pick(0.03, 0.05)
    profile = [[0.01, 0.01], [0.03, 0.01], [0.22, 0.2], [0.2, 0.2]]
    for shape, narrowing in zip(both(profile, 8), (cos(pi / 8), 1), strict=True):
        scene = level(
            body("funnel", shape, ZERO, type="dynamic", lockTranslation=True, lockRotation=True),
            ball("ball", radius, [pick(0, 0.03), 0.25, 0], linearDamping=2),
        )
        end = sim.run(scene, 4, "--final").last("ball")
        yield near(shape["type"], end.p, [0, radius / sin(atan(narrowing)), 0], 1e-4)


@case
def rings_stay_linked(sim, pick):
    """Each hangs two inner radii below the last."""
    ring = [[0.05 + 0.01 * cos(pi * k / 6), 0.01 * sin(pi * k / 6)] for k in range(12)]
    across, along = turn(X, pi / 2), turn(Z, pi / 2)
    for shape in both(ring, 32):
        top = moving("r0", shape, ZERO, rotation=across, lockTranslation=True, lockRotation=True)
        damped = {"linearDamping": 3, "angularDamping": 3}
        rings = [
            moving(f"r{i}", shape, [0, -0.07 * i, 0], rotation=(across, along)[i % 2], **damped)
            for i in (1, 2, 3)
        ]
        rings[-1] |= {"velocity": [pick(0.2, 0.5), -pick(1, 3), pick(0.2, 0.5)], "mass": 1}
        end = sim.run(level(top, *rings, friction_=0.1), 5, "--final")
        for i in 1, 2, 3:
            yield near(
                f"{shape['type']} link {i}", dist(end.last(f"r{i}").p, end.last(f"r{i - 1}").p), 0.08, 1e-3
            )


@case
def shot_stays_in_a_shell(sim, pick):
    """A closed can with walls of 1 mm, and a ball that crosses it in less than a step."""
    halves = [
        [0, 0],
        [0.05, 0],
        [0.05, 0.1],
        [0, 0.1],
        [0, 0.099],
        [0.049, 0.099],
        [0.049, 0.001],
        [0, 0.001],
    ]
    velocity = [pick(5, 10), pick(2, 5), pick(2, 5)]
    for shape in both(halves, 24):
        scene = level(
            moving("can", shape, ZERO, mass=1),
            ball("shot", 0.005, [0.01, 0.05, 0], mass=0.01, velocity=velocity),
            gravity=ZERO,
            restitution=0.9,
        )
        run = sim.run(scene, 1)
        far = max(
            dist(shot.p, [p + c for p, c in zip(can.p, rotate(can.q, [0, 0.05, 0]), strict=True)])
            for shot, can in zip(run.of("shot"), run.of("can"), strict=True)
        )
        yield holds(f"it stays inside the {shape['type']}: {far}", far < hypot(0.044, 0.044) + 1e-4)
        yield near("momentum", sim.measure(scene, 1, "energy.px")[0], 0.01 * velocity[0], 1e-9)


@case
def wedge_lands_in_a_groove(sim, pick):
    """A cube on its edge, in a valley that is wider than it."""
    outline = [[-0.2, -0.05], [0.2, -0.05], [0.2, 0.1], [0, 0], [-0.2, 0.1]]
    vertices = [[x, y, z] for z in (-0.3, 0.3) for x, y in outline]
    ends = [[0, 1, 3], [1, 2, 3], [0, 3, 4]]
    sides = [t for i in range(5) for t in ([i, (i + 1) % 5, (i + 1) % 5 + 5], [i, (i + 1) % 5 + 5, i + 5])]
    groove = {
        "type": "mesh",
        "vertices": vertices,
        "triangles": ends + [[i + 5 for i in t] for t in ends] + sides,
    }
    cube = box("cube", [0.1] * 3, [0, pick(0.3, 1), 0], rotation=turn(Z, pi / 4), lockRotation=True)
    end = sim.run(level(ground(), moving("groove", groove, [0, 0.05, 0]), cube), 1.5, "--final")
    yield near("the cube", end.last("cube").p, [0, 0.05 + 0.1 / sqrt(2), 0], 1e-4)


@case
def washer_lies_across_a_fold(sim, pick):
    """Its underside is flat but for rounding, or dished by a hair, and the floor is two triangles."""
    corners = [[-1, 0, -1], [1, 0.002, -1], [-1, 0.002, 1], [1, 0, 1]]
    floor = body("floor", {"type": "mesh", "vertices": corners, "triangles": [[0, 1, 3], [0, 3, 2]]}, ZERO)
    for dish in 1e-18, pick(1e-7, 1e-6):
        washer = lathe([[0.015, 0], [0.017, dish], [0.017, 0.003], [0.015, 0.003]])
        start = [0.01, 0.02, 0]
        end = sim.run(
            level(floor, moving("washer", washer, start, rotation=turn(X, pick(0, 0.1)), angularDamping=20)),
            2,
        )[-1]
        yield near(f"dished by {dish}", end.y, 0.017 * 0.001 * sqrt(2), 2e-6)
