"""MJCF models, held against mechanics and against what MuJoCo's reference says that their words mean."""

import json
import math
import struct
import zlib
from pathlib import Path

import pytest
from pytest import approx

G = 9.81
BALL = '<geom size="0.1" mass="2"/>'
FLOOR = '<geom name="floor" type="plane" size="1 1 1"/>'
WEIGHTLESS = '<option gravity="0 0 0"/>'
TETRAHEDRON = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
FACES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]


def write(world, more="", name="model.xml"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"<mujoco>{more}\n<worldbody>{world}</worldbody></mujoco>")
    return name


def imported(sim, world, more=""):
    sim.output("import", "--strict", write(world, more), "-o", "out.json")
    return json.loads(Path("out.json").read_text())


def measure(sim, file, seconds, *expressions, **controls):
    flags = [word for expression in expressions for word in ("--measure", expression)]
    flags += [
        word for name, value in controls.items() for word in ("--set", f"parameters.ctrl_{name}={value}")
    ]
    values = [float(line) for line in sim.output(file, "--strict", "--seconds", seconds, *flags).splitlines()]
    return values if len(values) > 1 else values[0]


def position(sim, file, name, seconds=0):
    return measure(sim, file, seconds, *(f"bodies.{name}.{axis}" for axis in "xyz"))


def free(name, where, geoms=BALL):
    return f'<body name="{name}" pos="{where}"><freejoint/>{geoms}</body>'


def slider(joint="", actuators="", more=""):
    """2 kg on a slide along x."""
    body = f'<body name="b"><joint name="j" type="slide" axis="1 0 0" {joint}/>{BALL}</body>'
    return write(body, f"{WEIGHTLESS}<actuator>{actuators}</actuator>{more}")


@pytest.mark.parametrize(
    ("turn", "compiler"),
    [
        ('quat="1 1 1 1"', ""),
        ('axisangle="1 1 1 120"', ""),
        ('xyaxes="0 2 0 0 1 3"', ""),
        ('euler="90 90 0"', ""),
        ('euler="90 0 90"', 'eulerseq="XYZ"'),
        (f'euler="{math.pi / 2} 0 {math.pi / 2}"', 'eulerseq="zyx" angle="radian"'),
    ],
)
def test_every_form_of_an_orientation_takes_x_to_y_and_y_to_z(sim, turn, compiler):
    file = write(f'<body {turn}><site name="s" pos="1 2 3"/></body>', f"<compiler {compiler}/>")
    assert position(sim, file, "s") == approx([3, 2, -1], abs=1e-9)


def test_classes_inherit_and_a_short_list_keeps_the_rest(sim):
    defaults = """<default><default class="a"><default class="b"><geom density="500"/></default>
        <geom type="box" size="1 2 3"/></default></default>"""
    body = '<body childclass="b"><freejoint/><frame><geom size="0.5"/></frame></body>'
    (found,) = imported(sim, body, defaults)["bodies"]
    assert (found["shapes"][0]["size"], found["mass"]) == ([1, 4, 6], 12000)


@pytest.mark.parametrize(
    ("geom", "mass", "inertia"),
    [
        ('size="1" shellinertia="true" density="1"', 4 * math.pi, [8 * math.pi / 3] * 3),
        ('type="cylinder" size="1" fromto="-1 0 0 1 0 0" mass="12"', 12, [6, 7, 7]),
        ('type="box" size="1 1 1" shellinertia="true" mass="9"', 9, [10] * 3),
        ('type="ellipsoid" size="1 2 3" mass="5"', 5, [13, 10, 5]),
        ('type="capsule" size="1 2" mass="4"', 4, [4.75 + 5.9, 4.75 + 5.9, 1.9]),
    ],
)
def test_inertia_of_a_geom(sim, geom, mass, inertia):
    (body,) = imported(sim, free("b", "0 0 0", f"<geom {geom}/>"))["bodies"]
    assert [body["mass"], *body["inertia"]] == approx([mass, *inertia], rel=1e-11)


@pytest.mark.parametrize(
    ("compiler", "mass", "inertia"),
    [
        ('balanceinertia="true"', 3, [2, 2, 2]),
        ('boundmass="5" boundinertia="2"', 5, [2, 2, 4]),
        ('inertiafromgeom="true" inertiagrouprange="0 1"', 2, [0.008] * 3),
        ('inertiafromgeom="true" settotalmass="14"', 14, [0.056] * 3),
    ],
)
def test_the_compiler_adjusts_masses(sim, compiler, mass, inertia):
    parts = f'<inertial pos="0 0 0" mass="3" diaginertia="1 1 4"/>{BALL}<geom size="0.1" group="2"/>'
    (body,) = imported(sim, free("b", "0 0 0", parts), f"<compiler {compiler}/>")["bodies"]
    assert [body["mass"], *body["inertia"]] == approx([mass, *inertia])


@pytest.mark.parametrize("source", ["obj", "msh", "listed"])
@pytest.mark.parametrize("mirror", [1, -1])
def test_a_mesh_gives_its_mass_and_its_hull(sim, source, mirror):
    corners, faces = ([n for row in rows for n in row] for rows in (TETRAHEDRON, FACES))
    Path("parts").mkdir()
    lines = [f"v {x} {y} {z}" for x, y, z in TETRAHEDRON] + [
        f"f {a + 1} {b + 1} {c + 1}" for a, b, c in FACES
    ]
    Path("parts/m.obj").write_text("\n".join(lines))
    Path("parts/m.msh").write_bytes(struct.pack("<4i12f12i", 4, 0, 0, 4, *corners, *faces))
    given = f'name="m" vertex="{" ".join(map(str, corners))}"' if source == "listed" else f'file="m.{source}"'
    assets = f"""<compiler meshdir="parts"/><asset><mesh {given} scale="{2 * mirror} 1 1" inertia="exact"/>
        <mesh file="absent.stl"/><texture file="absent.png"/></asset>"""
    geoms = (
        '<geom type="mesh" mesh="m"/><geom type="mesh" mesh="absent" contype="0" conaffinity="0" mass="0"/>'
    )
    _, body = imported(sim, FLOOR + free("b", "0 0 0.1", geoms), assets)["bodies"]
    assert [body["mass"], *body["centerOfMass"]] == approx([1000 / 3, mirror / 2, 0.25, 0.25])
    assert position(sim, "model.xml", "b", 1) == approx([0, 0, 0], abs=1e-4)


def test_an_ellipsoid_rests_on_its_short_axis(sim):
    file = write(FLOOR + free("b", "0 0 0.06", '<geom type="ellipsoid" size="0.2 0.1 0.05"/>'))
    assert measure(sim, file, 1, "bodies.b.y") == approx(0.05, rel=5e-3)


def png_of(rows, level):
    """Grey, with each row given as its difference from the one above."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    aboves = [[0] * len(rows[0]), *rows]
    pixels = b"".join(
        bytes([2, *((a - b) % 256 for a, b in zip(row, above, strict=True))])
        for row, above in zip(rows, aboves, strict=False)
    )
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(pixels, level)) + chunk(b"IEND", b"")


@pytest.mark.parametrize(("size", "level"), [(4, 0), (4, 9), (60, 9)], ids=["stored", "fixed", "huffman"])
def test_a_height_field_from_a_picture(sim, size, level):
    rows = [[(x * x // 7 + y * x // 5) % 9 for x in range(size)] for y in range(size)]
    Path("h.png").write_bytes(png_of(rows, level))
    asset = f'<asset><hfield file="h.png" size="1 1 {max(map(max, rows))} 1"/></asset>'
    assert imported(sim, '<geom type="hfield" hfield="h"/>', asset)["bodies"][0]["heights"] == rows


@pytest.mark.parametrize(("kept", "cause"), [(5, "not a PNG picture"), (60, "truncated")])
def test_a_picture_that_is_cut_short_is_refused(sim, kept, cause):
    Path("h.png").write_bytes(png_of([[0, 1, 2, 3]] * 4, 0)[:kept])
    file = write('<geom type="hfield" hfield="h"/>', '<asset><hfield file="h.png" size="1 1 1 1"/></asset>')
    done = sim.call(file)
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize("given", ['nrow="4" ncol="2" elevation="7 7 7 7 5 5 5 5"', 'file="h.bin"'])
def test_a_height_field_is_high_where_the_model_says(sim, given):
    Path("h.bin").write_bytes(struct.pack("<2i8f", 4, 2, 5, 5, 5, 5, 7, 7, 7, 7))
    world = '<geom type="hfield" hfield="h"/>' + free("high", "0 2 1") + free("low", "0 -2 1")
    file = write(world, f'<asset><hfield name="h" {given} size="1 3 0.5 1"/></asset>')
    assert measure(sim, file, 1, "bodies.high.y", "bodies.low.y") == approx([0.6, 0.1], abs=1e-4)


def test_a_body_without_joints_is_fused_and_keeps_its_name(sim):
    world = free("a", "0 0 1", f'{BALL}<body name="b" pos="1 0 0">{BALL}</body>')
    (body,) = imported(sim, world)["bodies"]
    assert (body["mass"], body["centerOfMass"]) == (4, [0.5, 0, 0])
    assert position(sim, "model.xml", "b", 0.2) == approx([1, 1 - G * 0.02, 0])


@pytest.mark.parametrize(("kind", "unit", "inertia"), [("hinge", math.pi / 180, 0.008), ("slide", 1, 2)])
def test_a_joint_starts_at_its_ref_and_swings_about_its_springref(sim, kind, unit, inertia):
    joint = f'type="{kind}" ref="400" springref="401" armature="{inertia}" stiffness="{18 * inertia}"'
    file = write(f'<body><joint name="j" {joint}/>{BALL}</body>', WEIGHTLESS)
    found = measure(sim, file, 0.5, "joints.j.position@0", "joints.j.position")
    assert [each / unit for each in found] == approx([400, 401 - math.cos(1.5)], abs=1e-4)


def test_a_range_counts_from_the_joints_zero(sim):
    file = slider('ref="1" range="0 1.25" frictionloss="1"', '<motor joint="j"/>')
    assert measure(sim, file, 1, "joints.j.position@0.4", "bodies.b.x", j=3) == approx([1.08, 0.25], abs=1e-6)


def test_several_joints_on_a_body_act_in_their_order(sim):
    """A bead on a turning rod. With the slide first, the turn would not fling it outward."""
    joints = '<joint name="turn"/><joint name="out" type="slide" axis="1 0 0" stiffness="8" springref="1"/>'
    body = f'<body name="b">{joints}<geom size="0.1" mass="2" pos="1 0 0"/></body>'
    file = write(body, f'{WEIGHTLESS}<actuator><motor joint="turn"/></actuator>')
    out, spin = measure(sim, file, 1, "joints.out.position", "joints.turn.velocity", turn=3)
    assert out > 1
    assert spin * (0.008 + 2 * (1 + out) ** 2) == approx(3, rel=1e-4)


def test_a_motor_has_its_gear_and_ranges(sim):
    motors = '<motor name="a b" joint="j" gear="-3" ctrlrange="-1 2"/>'
    motors += '<motor joint="j" gear="2" forcerange="0 0.5"/>'
    assert measure(sim, slider("", motors), 1, "joints.j.velocity", a_b=5, j=7) == approx((-6 + 1) / 2)
    file = slider('actuatorfrcrange="-4 4"', motors)
    assert measure(sim, file, 1, "joints.j.velocity", a_b=5, j=7) == approx(-2)


def integrated(force, seconds, steps=100_000):
    x = v = 0
    for _ in range(steps):
        v += force(x, v) / 2 * seconds / steps
        x += v * seconds / steps
    return x


@pytest.mark.parametrize(
    ("kp", "kv", "low", "high", "stiffness", "damping"),
    [
        (200, 10, -math.inf, math.inf, 30, 4),
        (2000, 150, -20, 20, 0, 0),
        (2000, 150, -20, 20, 0, 1),
        (200, 0, -20, 20, 0, 15),
        (200, 10, -5, 20, 30, 4),
        (0, 30, -math.inf, math.inf, 0, 4),
        (0, 5000, -3, 3, 0, 1),
        (75000, 6000, -390, 390, 0, 6000),
        (0, 1e5, -3e4, 3e4, 0, 6000),
    ],
)
def test_a_servo_shares_its_joint_with_a_spring_and_a_damper(sim, kp, kv, low, high, stiffness, damping):
    servo = f'<{"position" if kp else "velocity"} joint="j" kv="{kv}" forcerange="{low} {high}"'
    servo += f' kp="{kp}"/>' if kp else "/>"
    file = slider(f'stiffness="{stiffness}" springref="0.1" damping="{damping}"', servo)

    def force(x, v):
        return min(max((kp or kv) * 0.4 - kp * x - kv * v, low), high) + stiffness * (0.1 - x) - damping * v

    assert measure(sim, file, 0.5, "joints.j.position", j=0.4) == approx(integrated(force, 0.5), abs=5e-4)


@pytest.mark.parametrize("name", ["left/hip-roll", "a.b c", "not", "x*"])
def test_a_servos_joint_may_have_any_name(sim, name):
    body = f'<body name="b"><joint name="{name}" type="slide" damping="100"/>{BALL}</body>'
    servo = f'<position name="p" joint="{name}" kp="1000" forcerange="-50 50"/>'
    file = write(body, f"{WEIGHTLESS}<actuator>{servo}</actuator>")
    assert measure(sim, file, 2, "bodies.b.y", p=0.1) == approx(0.1, abs=1e-6)


def test_a_servo_far_too_stiff_for_the_step_settles(sim):
    file = slider("", '<position joint="j" kp="1e7" dampratio="1" gear="2"/>')
    assert measure(sim, file, 0.5, "joints.j.position", "joints.j.velocity", j=0.2) == approx(
        [0.1, 0], abs=1e-4
    )


def test_joint_equalities_make_one_train(sim):
    world = "".join(
        f'<body pos="0 {i} 0"><joint name="{name}" type="slide" ref="{i}"/>{BALL}</body>'
        for i, name in enumerate("abc")
    )
    gears = '<joint joint1="a" joint2="b" polycoef="0 2"/><joint joint1="a" joint2="c" polycoef="0 -1"/>'
    file = write(world, f"<equality>{gears}</equality>")
    fall = -G / 2 * (1 + 0.5 - 1) / (1 + 0.25 + 1)
    found = measure(sim, file, 1, *(f"joints.{name}.position" for name in "abc"))
    assert found == approx([fall, 1 + fall / 2, 2 - fall])


def test_connect_and_weld(sim):
    world = (
        free("swung", "1 0 0")
        + free("held", "0 2 0")
        + free("turned", "0 4 0", BALL + '<site name="s" pos="1 0 0"/>')
    )
    equalities = """<connect body1="swung" anchor="-1 0 0"/><weld body1="held"/>
        <weld body1="swung" active="false"/>
        <weld body1="held" body2="turned" relpose="0 2 0 1 0 0 1"/>"""
    file = write(world, f"<equality>{equalities}</equality>")
    x, y, _ = position(sim, file, "swung", 0.4)
    assert (math.hypot(x, y), y < -0.5) == (approx(1), True)
    assert position(sim, file, "s", 2) == approx([0, 0, -5], abs=1e-5)


@pytest.mark.parametrize(
    ("lower", "upper", "more", "touches"),
    [
        ("", "", "", True),
        ('conaffinity="0"', 'conaffinity="0"', "", False),
        ('contype="3" conaffinity="0"', 'contype="0" conaffinity="3"', "", True),
        ('contype="3"', 'contype="4" conaffinity="4"', "", False),
        ("", "", '<exclude body1="a" body2="b"/>', False),
        ("", 'contype="0" conaffinity="0"', '<pair geom1="lower" geom2="upper"/>', True),
    ],
)
def test_what_touches(sim, lower, upper, more, touches):
    world = FLOOR + free("a", "0 0 0.1", f'<geom name="lower" size="0.1" {lower}/>')
    world += free("b", "0 0 0.3", f'<geom name="upper" size="0.1" {upper}/>')
    assert (measure(sim, write(world, f"<contact>{more}</contact>"), 0.2, "bodies.b.y") > 0.29) == touches


def test_geoms_of_one_body_may_touch_different_things(sim):
    geoms = f'{BALL}<geom size="0.3" mass="1" contype="2" conaffinity="2"/>'
    world = (
        FLOOR
        + free("a", "0 0 0.1", geoms)
        + free("b", "0 0 0.5", '<geom size="0.1" contype="2" conaffinity="2"/>')
    )
    assert measure(sim, write(world), 0.3, "bodies.a.y", "bodies.b.y") == approx([0.1, 0.5], abs=1e-4)


def test_a_child_passes_through_its_parent_but_not_through_the_world(sim):
    child = (
        f'<body name="c" pos="0 0 0.3"><joint type="slide"/><joint type="slide" axis="1 0 0"/>{BALL}</body>'
    )
    file = write(f'{FLOOR}<body pos="0 0 0.1"><joint type="slide"/>{BALL}{child}</body>')
    assert measure(sim, file, 1, "bodies.c.y") == approx(0.1, abs=1e-4)


@pytest.mark.parametrize(
    ("floor", "block", "pair", "friction"),
    [
        ('friction="0.2"', 'friction="0.4"', "", 0.4),
        ('friction="0.2"', 'friction="0.4" condim="1"', "", 0.4),
        ('friction="0.2" condim="1"', 'friction="0.4" condim="1"', "", 0),
        ('friction="0.2" priority="1"', 'friction="0.4"', "", 0.2),
        ('friction="3"', "", "", 3),
        ("", "", '<pair geom1="floor" geom2="block" friction="0.3 0.3"/>', 0.3),
    ],
)
def test_friction(sim, floor, block, pair, friction):
    world = f'<geom name="floor" type="plane" size="1 1 1" {floor}/>'
    world += free("b", "0 0 0.01", f'<geom name="block" type="box" size="1 1 0.01" {block}/>')
    file = write(world, f'<option gravity="40 0 -10"/><contact>{pair}</contact>')
    assert measure(sim, file, 0.5, "bodies.b.vx") == approx(20 - 5 * friction, abs=1e-3)


def test_gravcomp_and_the_time_step(sim):
    level = imported(
        sim, f'<body name="b" gravcomp="0.75"><freejoint/>{BALL}</body>', '<option timestep="0.005"/>'
    )
    assert level["time"]["rate"] == 200
    assert measure(sim, "model.xml", 1, "bodies.b.vy") == approx(-G / 4)


def test_copies_turn_as_they_go_and_take_their_actuators_along(sim):
    body = f'<body name="b"><joint name="j"/>{BALL}</body>'
    two = f'<replicate count="2">{body}</replicate>'
    world = f'<replicate count="10" sep="_" offset="1 0 0" euler="0 0 36">{two}</replicate>'
    level = imported(sim, world, '<actuator><motor name="m" joint="j"/></actuator>')
    assert level["controls"]["joints.j1_09.targetForce"] == "ctrl_m1_09"
    assert position(sim, "model.xml", "b1_02") == approx(
        [1 + math.cos(math.pi / 5), 0, -math.sin(math.pi / 5)]
    )


def test_an_attached_model_keeps_its_own_settings(sim):
    arm = f'<body name="arm" pos="1 0 0"><joint name="j" range="0 1"/>{BALL}</body>'
    arm += '<body><joint name="k"/></body>'
    write(
        arm,
        '<compiler angle="radian"/><actuator><motor joint="j"/><motor joint="k"/></actuator>',
        "parts/arm.xml",
    )
    world = '<frame pos="0 0 2"><attach model="arm" body="arm" prefix="left_"/></frame>'
    level = imported(sim, world, '<asset><model name="arm" file="parts/arm.xml"/></asset>')
    assert (level["parameters"], level["joints"][0]["limits"]) == ({"ctrl_left_j": 0}, [0, 1])
    assert position(sim, "model.xml", "left_arm") == approx([1, 2, 0])


@pytest.mark.parametrize(
    ("lost", "cause"),
    [
        ('<option density="1.2"/>', "density"),
        ('<tendon><fixed stiffness="1"><joint joint="j" coef="1"/></fixed></tendon>', "tendons"),
        ('<actuator><muscle joint="j"/></actuator>', "left out"),
        ('<actuator><position joint="j" timeconst="0.1"/></actuator>', "lag"),
        ('<default><geom condim="6"/></default>', "rolling"),
        ('<default><joint dampin="1"/></default>', '"damping"'),
        ('<worldbody><flexcomp name="f"/></worldbody>', "flexcomp"),
        ('<equality><joint joint1="j" joint2="k" polycoef="0 1 1"/></equality>', "polycoef"),
    ],
)
def test_what_is_lost_gets_one_warning_with_its_line(sim, lost, cause):
    world = "".join(f'<body><joint name="{name}"/>{BALL}</body>' for name in "jk")
    done = sim.call("import", write(world, f"\n\n{lost}"), "-o", "out.json")
    (warning,) = [line for line in done.stderr.splitlines() if "warning" in line]
    assert (done.returncode, "model.xml:3:" in warning, cause in warning) == (0, True, True), warning
    assert sim.call("import", "--strict", "model.xml", "-o", "strict.json").returncode == 2


@pytest.mark.parametrize(
    ("world", "cause"),
    [
        ('<geom size="0.1 x"/>', '"x"'),
        ('<geom type="capsule" size="0.1"/>', "2 numbers"),
        ('<geom size="1" class="nobody"/>', "nobody"),
        ('<geom type="mesh" mesh="nothing"/>', "nothing"),
        ('<body quat="0 0 0 0"/>', "zeros"),
        ("<body><joint/></body>", "needs mass"),
        ('<body name="a"/><body name="a"/>', "already"),
        ('<include file="absent.xml"/>', "absent.xml"),
        ('<include file="model.xml"/>', "itself"),
        ('<replicate count="2000"><replicate count="2000"><site/></replicate></replicate>', "limit"),
        ('<replicate count="2000000000"/>', "limit"),
    ],
)
def test_a_mistake_in_an_included_file_has_its_own_line(sim, world, cause):
    Path("parts").mkdir()
    Path("parts/part.xml").write_text(f"<mujocoinclude>\n\n\n{world}</mujocoinclude>")
    done = sim.call("import", write('<include file="parts/part.xml"/>'), "-o", "out.json", timeout=10)
    assert done.returncode == 2
    assert all(words in done.stderr for words in ("part.xml:4:", cause, "included by model.xml:2:")), (
        done.stderr
    )


def test_models_that_attach_each_other_twice_over_are_refused_quickly(sim):
    write(BALL, name="m0.xml")
    for i in range(1, 30):
        write(
            "",
            "<asset>" + "".join(f'<model name="{n}" file="m{i - 1}.xml"/>' for n in "ab") + "</asset>",
            f"m{i}.xml",
        )
    done = sim.call("import", "m29.xml", "-o", "out.json", timeout=30)
    assert (done.returncode, "limit" in done.stderr) == (2, True)
