"""Roblox models that are written here, against mechanics in Roblox's units."""

import json
import math
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

STUD = 0.28
KILOGRAMS = 1000 * STUD**3
GRAVITY = 196.2
UPRIGHT = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
X_ALONG_Z = [[0, 0, -1], [0, 1, 0], [1, 0, 0]]
X_UP = [[0, -1, 0], [1, 0, 0], [0, 0, 1]]


def fields(**values):
    return "".join(f"<{key}>{value}</{key}>" for key, value in values.items())


def frame(x, y, z, rows=UPRIGHT):
    return fields(X=x, Y=y, Z=z, **{f"R{i}{j}": rows[i][j] for i in range(3) for j in range(3)})


def item(kind, name, *children, referent=None, **properties):
    def text(value):
        return (
            fields(X=value[0], Y=value[1], Z=value[2])
            if isinstance(value, tuple)
            else str(value).replace("True", "true").replace("False", "false")
        )

    listed = "".join(
        f'<p name="{key}">{text(value)}</p>\n' for key, value in ({"Name": escape(name)} | properties).items()
    )
    inside = f"<Properties>\n{listed}</Properties>" + "".join(children)
    return f'<Item class="{kind}" referent="{referent or name}">{inside}</Item>\n'


def part(name, at, *children, kind="Part", **properties):
    return item(kind, name, *children, **{"CFrame": frame(*at), "size": (1, 1, 1)} | properties)


def model(*items):
    Path("model.rbxmx").write_text(f'<roblox version="4">\n{"".join(items)}</roblox>')
    return "model.rbxmx"


def hung(kind, at, rows=UPRIGHT, grip=(0, 0, 0), **properties):
    """A plastic cube of one stud, joined to a point on an anchored part that it does not touch."""
    post = part("post", (0, 0, 9), item("Attachment", "a", CFrame=frame(0, 0, -9, rows)), Anchored=True)
    cube = part("cube", at, item("Attachment", "b", CFrame=frame(*grip, rows)))
    return model(post, cube, item(kind, "joint", Attachment0="a", Attachment1="b", **properties))


def measure(sim, file, *measures, seconds=1):
    words = [word for each in measures for word in ("--measure", each)]
    return [float(line) for line in sim.output(file, "--strict", "--seconds", seconds, *words).split()]


@pytest.mark.parametrize(
    ("keys", "volume", "height"),
    [
        ({}, 48, 0),
        ({"shape": 0}, 4 / 3 * math.pi, 0),
        ({"shape": 2}, 6 * math.pi, 0),
        ({"kind": "WedgePart"}, 24, -2 / 3),
        ({"shape": 4}, 16, -1),
        ({"kind": "Seat"}, 48, 0),
    ],
)
def test_parts_have_their_masses_and_centres(sim, keys, volume, height):
    file = model(part("p", (0, 10, 0), size=(6, 4, 2), Material=512, Velocity=(5, 0, 0), **keys))
    momentum, potential = measure(sim, file, "energy.px@0", "energy.potential@0")
    mass = 0.35 * volume * KILOGRAMS
    assert momentum == pytest.approx(mass * 5 * STUD)
    assert potential == pytest.approx(mass * GRAVITY * (10 + height) * STUD**2)


def test_a_ball_rolls_off_the_front_of_a_wedge(sim):
    wedge = part("wedge", (0, 0, 0), kind="WedgePart", size=(9, 9, 9), Anchored=True)
    assert (
        measure(sim, model(wedge, part("ball", (0, 0.8, 0), shape=0)), "bodies.ball.vz", seconds=0.2)[0] < -1
    )


def test_welds_make_assemblies(sim):
    def weld(a, b, **keys):
        return item("WeldConstraint", "Weld", referent=a + b, Part0Internal=a, Part1Internal=b, **keys)

    moving = {"Velocity": (1, 0, 0)}
    parts = [
        part("Part", (0.5 * i, 9, 0), referent=name, Massless=name != "a", **moving)
        for i, name in enumerate("abc")
    ]
    parts += [
        part("post", (9, 0, 0), Anchored=True),
        part("sign", (9, 5, 0)),
        part("loose", (19, 0, 0), Massless=True, **moving),
    ]
    file = model(
        *parts,
        weld("a", "b"),
        weld("b", "c"),
        weld("c", "a"),
        weld("post", "sign"),
        weld("post", "loose", State=0),
    )
    momentum, apart, sign = measure(sim, file, "energy.px", "distance(Part, Part_3)", "bodies.sign.y")
    assert momentum == pytest.approx(2 * 0.7 * KILOGRAMS * STUD, rel=1e-4)
    assert (apart, sign) == pytest.approx((STUD, 5 * STUD))
    assert [joint["name"] for joint in json.loads(sim.output("import", file))["joints"]] == ["Weld", "Weld_2"]


def test_a_hinge_has_its_limits_motor_and_servo(sim):
    def angle(seconds=1, **keys):
        return measure(
            sim,
            hung("HingeConstraint", (0, 0, 0), X_UP, **keys),
            "joints.joint.position",
            "bodies.cube.wy",
            seconds=seconds,
        )

    acceleration = 0.1 / (0.7 / 6)
    assert angle(ActuatorType=1, AngularVelocity=9, MotorMaxTorque=0.1) == pytest.approx(
        [acceleration / 2, acceleration], rel=1e-3
    )
    assert angle(ActuatorType=2, TargetAngle=-30, AngularSpeed=2, ServoMaxTorque="INF")[0] == pytest.approx(
        -math.pi / 6
    )
    file = hung(
        "HingeConstraint", (2, 0, 0), X_ALONG_Z, (-2, 0, 0), LimitsEnabled=True, LowerAngle=-20, UpperAngle=70
    )
    assert measure(sim, file, "bodies.cube.y") == pytest.approx(
        [-2 * STUD * math.sin(math.radians(20))], abs=1e-5
    )


@pytest.mark.parametrize(
    ("kind", "keys", "depth"),
    [
        ("SpringConstraint", {"FreeLength": 1, "Stiffness": 100, "Damping": 15}, 1 + 0.7 * GRAVITY / 100),
        ("RopeConstraint", {"Length": 3}, 3),
        ("RodConstraint", {"Length": 2}, 2),
        ("PrismaticConstraint", {"LimitsEnabled": True, "LowerLimit": -4, "UpperLimit": 0}, 4),
        (
            "PrismaticConstraint",
            {"ActuatorType": 2, "TargetPosition": -1, "Speed": 5, "ServoMaxForce": 1000},
            1,
        ),
    ],
)
def test_a_hung_part_comes_to_rest_where_it_should(sim, kind, keys, depth):
    assert measure(sim, hung(kind, (0, -2, 0), X_UP, **keys), "bodies.cube.y", seconds=3) == pytest.approx(
        [-depth * STUD], abs=1e-4
    )


def test_a_ball_socket_keeps_within_its_cone(sim):
    file = hung("BallSocketConstraint", (2, 0, 0), UPRIGHT, (-2, 0, 0), LimitsEnabled=True, UpperAngle=30)
    assert measure(sim, file, "bodies.cube.y") == pytest.approx([-STUD], abs=1e-4)


def test_only_the_workspace_of_a_place_is_read(sim):
    belt = part("belt", (0, -1, 0), size=(99, 1, 99), Anchored=True, Velocity=(4, 0, 0))
    workspace = item(
        "Workspace",
        "Workspace",
        belt,
        part("box", (0, 0, 0)),
        part("ghost", (0, 0, 5), CanCollide=False),
        Gravity=50,
    )
    file = model(workspace, item("ServerStorage", "ServerStorage", part("box", (0, 0, 0), referent="spare")))
    assert measure(sim, file, "bodies.box.vx", "bodies.ghost.vy", "count(bodies.*.x < 99)") == pytest.approx(
        [4 * STUD, -50 * STUD, 2]
    )


def test_what_is_lost_is_warned_of_at_its_line(sim):
    file = model(part("rock", (0, 0, 0), item("VectorForce", "push"), item("Decal", "face"), kind="MeshPart"))
    lines = Path(file).read_text().splitlines()
    line = next(i for i, text in enumerate(lines, 1) if "VectorForce" in text)
    warnings = sim.call("import", file).stderr.splitlines()
    assert [warning.split(":")[1] for warning in warnings] == ["2", str(line)]
    assert "becomes its box" in warnings[0]
    assert sim.call("import", file, "--strict", "-o", "out.json").returncode == 2
    assert not Path("out.json").exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (part("p", (0, 0, 0), size=(1, "wide", 1)), "model.rbxmx:5:"),
        (part("p", (0, 0, 0), size=(1, 0, 1)), "model.rbxmx:2:"),
        (part("p", (0, 0, 0), Anchored="yes"), "true or false"),
        (part("p", ("INF", 0, 0)), "not finite"),
        ("<Item>" * 3000 + "</Item>" * 3000, "nested deeper"),
    ],
    ids=range(5),
)
def test_a_bad_file_gets_its_line_and_cause(sim, text, words):
    done = sim.call("import", model(text))
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr
