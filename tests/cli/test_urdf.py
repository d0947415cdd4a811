"""URDF models against mechanics, and what is said of bad ones."""

import json
import math
import os
import struct
from pathlib import Path

import pytest

G = 9.81
BALL = '<sphere radius="0.1"/>'
CORNER = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n"


def inertial(mass=1, moments=(0.1, 0.1, 0.1), origin=""):
    xx, yy, zz = moments
    inertia = f'<inertia ixx="{xx}" iyy="{yy}" izz="{zz}" ixy="0" ixz="0" iyz="0"/>'
    return f'<inertial><origin {origin}/><mass value="{mass}"/>{inertia}</inertial>'


def collision(shape, origin="", attributes=""):
    return f"<collision {attributes}><origin {origin}/><geometry>{shape}</geometry></collision>"


def link(name, *contents):
    return f'<link name="{name}">{"".join(contents)}</link>'


def joint(name, kind, parent, child, *contents):
    ends = f'<parent link="{parent}"/><child link="{child}"/>'
    return f'<joint name="{name}" type="{kind}">{ends}{"".join(contents)}</joint>'


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def robot(*elements, name="r.urdf"):
    """Each element has a line, and the first is on line 2."""
    return save(name, "\n".join(['<robot name="r">', *elements, "</robot>"]))


def hanging(kind, *contents, bob=None):
    return robot(link("world"), link("bob", bob or inertial()), joint("j", kind, "world", "bob", *contents))


def last(sim, file, *args):
    """By the name of each body or joint. There must be no warning."""
    rows = sim.rows(file, "--strict", "--final", *args)
    return {
        row.get("body") or row["joint"]: {
            k: float(v) for k, v in row.items() if k not in ("body", "joint", "problem")
        }
        for row in rows
    }


def positions(sim, file, *args):
    return {name: row["position"] for name, row in last(sim, file, "--table", "joints", *args).items()}


def imported(sim, file, *args, **options):
    sim.output("import", file, "-o", "out.json", *args, **options)
    return json.loads(Path("out.json").read_text())


def dropped(file, height, **keys):
    include = {"file": file, "position": [0, height, 0], **keys}
    return save("drop.json", json.dumps({"bodies": [{"shape": "plane"}], "include": [include]}))


def test_frames_turn_by_roll_pitch_and_yaw_and_become_y_up(sim):
    quarter = math.pi / 2
    file = robot(
        link("world"),
        link("a"),
        link("b"),
        joint("first", "fixed", "world", "a", f'<origin xyz="1 2 3" rpy="{quarter} 0 {quarter}"/>'),
        joint("second", "fixed", "a", "b", '<origin xyz="0.1 0.2 0.3"/>'),
    )
    b = last(sim, file, "--bodies", "b")["b"]
    assert [b["x"], b["y"], b["z"]] == pytest.approx([1.3, 3.2, -2.1], abs=1e-12)
    assert positions(sim, file) == pytest.approx({"first": 0, "second": 0}, abs=1e-9)
    assert "e-1" not in json.dumps(imported(sim, file))


@pytest.mark.parametrize("moment", [0, 0.05])
def test_a_pendulum_falls_with_the_sign_of_its_axis(sim, moment):
    bob = inertial(2, (moment, moment, moment), 'xyz="0.5 0 0"')
    file = hanging("continuous", '<axis xyz="0 2 0"/>', bob=bob)
    row = last(sim, file, "--table", "joints", "--seconds", 0.3)["j"]
    assert row["position"] > 0.5
    kinetic = (moment + 2 * 0.5**2) * row["velocity"] ** 2 / 2
    assert kinetic == pytest.approx(2 * G * 0.5 * math.sin(row["position"]), rel=1e-3)


def test_massless_links_leave_the_motion_and_the_mass_as_they_are(sim):
    file = robot(
        link("world"),
        link("gimbal"),
        link("flange"),
        link("tip"),
        link("bob", inertial(2, (0.1, 0.07, 0.12), f'xyz="0.3 0 0" rpy="{math.pi / 2} 0 0"')),
        joint("turn", "continuous", "world", "gimbal", '<axis xyz="0 0 1"/>'),
        joint("roll", "continuous", "gimbal", "flange"),
        joint("bolt", "fixed", "flange", "bob"),
        joint("tool", "fixed", "bob", "tip", '<origin xyz="1 0 0"/>'),
    )
    found = positions(sim, file, "--set", "bodies.bob.torque=[0,1,0]")
    assert found == pytest.approx(
        {"turn": 1 / (0.07 + 2 * 0.09) / 2, "roll": 0, "bolt": 0, "tool": 0}, abs=1e-4
    )
    assert sum(body.get("mass", 0) for body in imported(sim, file)["bodies"]) == pytest.approx(2, abs=1e-10)


@pytest.mark.parametrize(
    ("contents", "end"),
    [
        ('<limit lower="-0.25" upper="1" effort="1" velocity="1"/>', -0.25),
        ('<limit lower="1" upper="-1"/>', -G / 2),
        ('<limit lower="-inf" upper="inf"/>', -G / 2),
        ("", -G / 2),
        ('<dynamics friction="2"/>', -(G - 2) / 2),
        ('<dynamics damping="2"/>', -G / 2 * (1 - (1 - math.exp(-2)) / 2)),
    ],
)
def test_a_slide_falls_as_its_limits_and_dynamics_allow(sim, contents, end):
    assert positions(sim, hanging("prismatic", '<axis xyz="0 0 1"/>', contents))["j"] == pytest.approx(
        end, abs=1e-3
    )


def test_effort_bounds_a_motor(sim):
    file = hanging("prismatic", '<limit lower="-9" upper="9" effort="3" velocity="1"/>')
    motor = ["--set", "joints.j.motorMode=Velocity", "--set", "joints.j.targetVelocity=100"]
    assert positions(sim, file, *motor)["j"] == pytest.approx(1.5, abs=1e-6)


@pytest.mark.parametrize(
    ("kind", "axis", "share"),
    [
        ("floating", "0 0 0", [0, -1, 0]),
        ("planar", "1 0 0", [0, -1, 0]),
        ("planar", "0 0 1", [0, 0, 0]),
        ("planar", "1 0 1", [0.5, -0.5, 0]),
        ("spherical", "1 0 0", [0, 0, 0]),
    ],
)
def test_joints_with_several_coordinates_leave_the_right_ones_free(sim, kind, axis, share):
    bob = last(sim, hanging(kind, f'<axis xyz="{axis}"/>'))["bob"]
    assert [bob["x"], bob["y"], bob["z"]] == pytest.approx([k * G / 2 for k in share], abs=1e-5)


def test_mimic_passes_forces_both_ways(sim):
    file = robot(
        link("world"),
        link("weight", inertial(1)),
        link("cart", inertial(3)),
        joint("drop", "prismatic", "world", "weight", '<axis xyz="0 0 -1"/>'),
        joint("pull", "prismatic", "world", "cart", '<mimic joint="drop" multiplier="-2"/>'),
    )
    fall = G / (1 + 3 * 2**2) / 2
    assert positions(sim, file) == pytest.approx({"drop": fall, "pull": -2 * fall}, abs=1e-6)


@pytest.mark.parametrize(
    ("mass", "options", "height"), [(1, [], -G / 2), (1, ["--fixed-base"], 0), (0, [], 0)]
)
def test_the_root_is_free_unless_something_fixes_it(sim, mass, options, height):
    file = robot(link("base", inertial(mass)), link("top", inertial()), joint("j", "fixed", "base", "top"))
    assert last(sim, file, "--bodies", "top", *options)["top"]["y"] == pytest.approx(height)


@pytest.mark.parametrize(("options", "end"), [([], -G / 2), (["--self-collide"], -0.8)])
def test_links_collide_only_when_asked(sim, options, end):
    solid = inertial() + collision(BALL)
    file = robot(
        link("world"),
        link("low", solid),
        link("high", solid),
        joint("weld", "fixed", "world", "low"),
        joint("j", "prismatic", "world", "high", '<origin xyz="0 0 1"/><axis xyz="0 0 1"/>'),
    )
    assert positions(sim, file, *options)["j"] == pytest.approx(end, abs=1e-3)


@pytest.mark.parametrize(
    ("shape", "height"),
    [
        (BALL, 0.1),
        ('<box size="1 0.8 0.4"/>', 0.2),
        ('<cylinder radius="0.5" length="0.3"/>', 0.15),
        ('<capsule radius="0.1" length="0.4"/>', 0.3),
        ('<mesh filename="corner.obj" scale="1 1 0.1"/>', 0),
        ('<mesh filename="corner.obj" scale="-1 -1 0.1"/>', 0),
        ('<mesh filename="flat.obj"/>', 0),
    ],
)
def test_a_shape_rests_on_the_floor(sim, shape, height):
    save("corner.obj", CORNER)
    save("flat.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
    looks = '<visual><geometry><mesh filename="package://lost/looks.dae"/></geometry></visual>'
    file = robot(link("a", inertial(), looks, collision(shape)))
    assert last(sim, dropped(file, height + 0.01), "--seconds", 0.2)["a"]["y"] == pytest.approx(
        height, abs=2e-3
    )


def collada(up):
    return f"""<COLLADA><asset><unit meter="0.1"/><up_axis>{up}</up_axis></asset><library_geometries>
      <geometry><mesh><source id="s"><float_array>-5 -5 -3 5 -5 -3 0 5 -3 0 0 9</float_array></source>
      <vertices><input semantic="POSITION" source="#s"/></vertices></mesh></geometry>
      </library_geometries></COLLADA>"""


@pytest.mark.parametrize("up", ["X_UP", "Y_UP", "Z_UP"])
def test_a_collada_mesh_keeps_its_units_but_not_its_up_axis(sim, up):
    save("a.dae", collada(up))
    file = robot(link("a", inertial(), collision('<mesh filename="a.dae" scale="1 1.5 2"/>')))
    assert last(sim, dropped(file, 0.7))["a"]["y"] == pytest.approx(0.6, abs=1e-3)


def test_a_gltf_mesh_stands_upright_and_its_buffer_travels_with_the_run(sim):
    gltf = {
        "asset": {"version": "2.0"},
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"byteLength": 48, "uri": "the%20data.bin"}],
    }
    save("model/meshes/a.gltf", json.dumps(gltf))
    buffer = Path("model/meshes/the data.bin")
    buffer.write_bytes(struct.pack("<12f", -1, -0.25, -1, 1, -0.25, -1, 0, -0.25, 1, 0, 1, 0))
    file = robot(link("a", inertial(), collision('<mesh filename="meshes/a.gltf"/>')), name="model/r.urdf")
    assert last(sim, dropped(file, 0.3))["a"]["y"] == pytest.approx(0.25, abs=1e-3)
    sim.output("drop.json", "-o", "run.h5")
    buffer.unlink()
    sim.output("replay", "run.h5")


def test_packages_are_found_by_option_then_by_path_then_above(sim):
    for folder in "given", "workspace/src/kit", "kit":
        save(f"{folder}/meshes/a.obj", CORNER)
    file = robot(
        link("a", inertial(), collision('<mesh filename="package://kit/meshes/a.obj"/>')),
        name="robots/urdf/r.urdf",
    )

    def mesh(path, *args):
        level = imported(sim, file, *args, env=os.environ | {"ROS_PACKAGE_PATH": path})
        return level["bodies"][0]["shape"]["file"]

    assert mesh("workspace", "--package", "kit=given") == "given/meshes/a.obj"
    assert mesh("absent:workspace") == "workspace/src/kit/meshes/a.obj"
    assert mesh("") == "kit/meshes/a.obj"


def test_contact_gives_a_material(sim):
    contact = '<contact><lateral_friction value="0.3"/><rolling_friction value="0.002"/></contact>'
    level = imported(sim, robot(link("a", inertial(), contact, collision(BALL))), "--strict")
    assert level["bodies"][0]["material"] == {
        "friction": 0.3,
        "kineticFriction": 0.3,
        "rollingFriction": 0.02,
    }


def test_shapes_stand_in_for_a_missing_mass_or_inertia(sim):
    box = collision('<box size="1 2 3"/>')
    unweighed, pointlike = imported(sim, robot(link("a", box), link("b", inertial(12, (0, 0, 0)), box)))[
        "bodies"
    ]
    assert unweighed["mass"] == 6000
    assert pointlike["inertia"] == [13, 10, 5]


@pytest.mark.parametrize(
    ("element", "cause"),
    [
        (link("c", inertial(1, (-1, 1, 1))), "negative moment"),
        (link("c", inertial(), collision("<plane/>")), "plane has no end"),
        (link("c", inertial(), collision("<cone/>")), "<cone> is left out"),
        (link("c", inertial(), collision('<box size="1 1 0"/>')), "taken as 0.001 m"),
        (link("c"), "given 1 kg"),
        (joint("j", "continuous", "a", "b", '<mimic joint="lost"/>'), 'no joint is named "lost"'),
        (joint("j", "continuous", "a", "b", '<mimic joint="j"/>'), "following itself"),
        (joint("j", "fixed", "a", "b", '<origin rpy="0 0 0 0"/>'), "found 4"),
        ('<gazebo reference="a"><mu1>0</mu1></gazebo>', "<mu1> is not part of URDF"),
    ],
)
def test_what_is_lost_gets_a_warning_with_its_line(sim, element, cause):
    file = robot(link("a", inertial()), link("b", inertial()), element)
    done = sim.call("import", file, "-o", "out.json")
    assert done.returncode == 0
    assert "r.urdf:4:" in done.stderr
    assert cause in done.stderr
    assert sim.call("import", file, "--strict").returncode == 2


@pytest.mark.parametrize(
    ("element", "cause"),
    [
        (joint("k", "fixed", "base", "amr"), 'no link is named "amr"'),
        (joint("k", "fixed", "base", "arm"), "two parents"),
        (joint("k", "fixed", "arm", "base"), "cycle"),
        (joint("k", "screw", "arm", "base"), 'found "screw"'),
        (link("arm"), "taken on line 3"),
        (link("c", inertial("heavy")), 'found "heavy"'),
        (link("c", inertial("${mass}")), "xacro r.urdf > r.expanded.urdf"),
        (link("c", collision('<box size="1 1"/>')), "expected 3 numbers in size"),
        (link("c", collision('<mesh filename="package://kit/a.stl"/>')), "--package kit=DIR"),
        (link("c", collision('<mesh filename="lost.stl"/>')), 'cannot read "lost.stl"'),
    ],
)
def test_a_bad_model_is_refused_with_its_line(sim, element, cause):
    done = sim.call("import", robot(link("base"), link("arm"), joint("j", "fixed", "base", "arm"), element))
    assert done.returncode == 2
    assert "r.urdf:5:" in done.stderr
    assert cause in done.stderr


def test_a_long_chain_listed_from_its_tip_is_read(sim):
    count = 20_000
    links = [link(f"l{i}", inertial()) for i in reversed(range(count))]
    joints = [
        joint(f"j{i}", "continuous", f"l{i - 1}", f"l{i}", '<origin xyz="1 0 0"/>') for i in range(1, count)
    ]
    assert imported(sim, robot(*links, *joints))["bodies"][0]["position"] == [count - 1, 0, 0]


def test_links_without_mass_or_inertia_come_to_rest_on_the_floor(sim):
    file = robot(
        link("trunk", inertial(5), collision('<box size="0.4 0.4 0.2"/>')),
        link("knuckle", collision(BALL)),
        link("bob", inertial(1, (0, 0, 0), 'xyz="0.5 0 0"'), collision(BALL, 'xyz="0.5 0 0"')),
        link("pad", collision(BALL)),
        joint("yaw", "continuous", "trunk", "knuckle", '<origin xyz="0.4 0 0"/><axis xyz="0 0 1"/>'),
        joint("pitch", "continuous", "knuckle", "bob", '<axis xyz="0 1 0"/>'),
        joint("glue", "fixed", "trunk", "pad", '<origin xyz="-0.4 0 0"/>'),
    )
    tilt = {"axis": [1, 0, 1], "degrees": 10}
    done = sim.call(dropped(file, 0.3, rotation=tilt), "--seconds", 2, "--measure", "bodies.knuckle.y")
    assert done.stderr == ""
    assert float(done.stdout) == pytest.approx(0.1, abs=1e-3)
