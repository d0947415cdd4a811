"""Soft bodies against rigid ones, sensors and zones: events, the contacts table and friction."""

import math

import pytest
from pytest import approx

G = 9.81
JELLY = {"type": "box", "size": [0.3, 0.3, 0.3], "youngModulus": 1e6, "position": [0, 0.1505, 0]}
CLOTH = {"type": "cloth", "size": [1, 1], "resolution": [5, 5], "position": [0, 0.005, 0]}
ROPE = {"type": "rope", "length": 1, "resolution": 5, "position": [0, 0.005, 0]}
GROUND = {"name": "ground", "shape": "plane", "material": "stuff"}
SLAB = {**GROUND, "shape": "box", "type": "static", "size": [9, 1, 9], "position": [0, -0.5, 0]}
each_kind = pytest.mark.parametrize("kind", [JELLY, CLOTH, ROPE], ids=lambda kind: kind["type"])


def scene(sim, soft, bodies=(GROUND,), **keys):
    """A soft body of 2 kg, with friction 0.5."""
    body = {"name": "soft", "mass": 2, "material": "stuff", **soft}
    return sim.write("soft.json", softBodies=[body], bodies=list(bodies), **keys)


def events(sim, level, *kinds, seconds=1):
    rows = sim.rows(level, "--seconds", seconds, "--table", "events")
    return [(row["event"], float(row["time"]), float(row["value"])) for row in rows if row["event"] in kinds]


def final(sim, level, table, columns, seconds=1):
    rows = sim.rows(level, "--seconds", seconds, "--final", "--table", table)
    return [[float(row[column]) for column in columns.split()] for row in rows]


@each_kind
def test_a_fall_ends_in_a_touch_at_its_time_and_speed(sim, kind):
    level = scene(sim, {**kind, "position": [0, kind["position"][1] + 0.5, 0]})
    assert events(sim, level, "touch", "part")[0] == ("touch", approx(G**-0.5, 1e-4), approx(G**0.5, 2e-3))


@each_kind
def test_resting_is_one_touch_and_being_lifted_parts_it(sim, kind):
    level = scene(sim, kind, timeline=[{"time": 1.5, "set": {"gravity": [0, G, 0]}}])
    assert events(sim, level, "touch", "part", seconds=2) == [
        ("touch", 0, 0),
        ("part", approx(1.52, abs=0.021), 0),
    ]


@each_kind
@pytest.mark.parametrize("floor", [GROUND, SLAB], ids=["plane", "box"])
def test_a_resting_body_has_one_row_with_its_weight(sim, kind, floor):
    level = scene(sim, kind, [floor])
    columns = "normalForce frictionForce x y z ny depth friction sliding"
    assert final(sim, level, "contacts", columns, 3) == [approx([2 * G, 0, 0, 0, 0, 1, 0, 0.5, 0], abs=2e-3)]
    assert sim.call("check", level).stderr.count("warning") == 0


def test_a_jelly_passes_on_the_weight_of_what_it_carries(sim):
    lid = {"name": "lid", "shape": "box", "size": [0.4, 0.1, 0.4], "mass": 1, "position": [0, 0.351, 0]}
    level = scene(sim, {**JELLY, "linearDamping": 20}, [GROUND, lid])
    assert final(sim, level, "contacts", "normalForce ny", 3) == [
        approx([G, 1], 0.01),
        approx([3 * G, 1], 0.01),
    ]


@each_kind
def test_a_sliding_body_reports_kinetic_friction(sim, kind):
    level = scene(sim, {**kind, "velocity": [4, 0, 0]})
    ((normal, friction, sliding),) = final(sim, level, "contacts", "normalForce frictionForce sliding", 0.5)
    assert (friction / normal, sliding) == (approx(0.5), 1)


@pytest.mark.parametrize(("kind", "half"), [(JELLY, 0.1505), (CLOTH, 0.005), (ROPE, 0.005)])
@pytest.mark.parametrize("place", ["bodies", "zones"])
def test_a_gate_between_the_particles_sees_the_body_itself(sim, kind, half, place):
    gate = {"name": "gate", "shape": "box", "size": [0.4, 0.01, 0.4], "position": [0.3, -1.005, 0]}
    if kind is not JELLY:
        gate |= {"size": [0.02, 0.01, 0.02], "position": [0.1, -1.005, 0]}
    if place == "bodies":
        gate |= {"sensor": True, "type": "static"}
    soft = {**kind, "position": [0, 0, 0], "velocity": [0, -5, 0]}
    level = scene(sim, soft, **{"bodies": [], "gravity": [0, 0, 0], place: [gate]})
    assert events(sim, level, "enter", "leave") == [
        ("enter", approx((1 - half) / 5, abs=1e-4), 0),
        ("leave", approx((1.01 + half) / 5, abs=1e-4), 0),
    ]


@pytest.mark.parametrize(("height", "warned"), [(0, True), (0.4, False)])
def test_a_capped_wind_is_reported_only_if_it_reaches_the_cloth(sim, height, warned):
    zone = {"name": "jet", "shape": "box", "size": [9, 0.2, 9], "position": [0, height, 0]}
    level = scene(sim, CLOTH, zones=[zone], wind={"velocity": [20, 0, 0], "zone": "jet"})
    assert ("maxSpeed" in sim.call(level, "--final").stderr) == warned


@each_kind
@pytest.mark.parametrize("scope", ["level", "floor", "zone", "body"])
def test_the_narrowest_scope_scales_friction(sim, kind, scope):
    order = ["level", "floor", "zone", "body"]
    scales = {name: {"scale": 0.4 if name == scope else 3} for name in order[: order.index(scope) + 1]}
    zone = {"name": "ice", "shape": "box", "size": [9, 1, 9], "position": [0, 0.5, 0]}
    level = scene(
        sim,
        {**kind, "velocity": [2, 0, 0], "friction": scales.get("body", {})},
        [{**GROUND, "friction": scales.get("floor", {})}],
        zones=[{**zone, "friction": scales.get("zone", {})}],
        friction=scales["level"],
    )
    assert final(sim, level, "bodies", "x", 1.5) == [approx([4 / (2 * 0.2 * G)], 5e-3)]


@each_kind
@pytest.mark.parametrize("degrees", [0, 30, 90])
def test_anisotropic_friction_is_the_point_of_its_ellipse_that_takes_most(sim, kind, degrees):
    along, across = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    friction = {"scale": 0.2, "anisotropy": {"axis": [1, 0, 0], "across": 3}}
    level = scene(sim, {**kind, "velocity": [50 * along, 0, 50 * across], "friction": friction})
    ((vx, vz),) = final(sim, level, "bodies", "vx vz", 0.2)
    loss = 0.1 * G * 0.2 / math.hypot(along, 3 * across)
    assert [50 * along - vx, 50 * across - vz] == approx([loss * along, loss * 9 * across], abs=5e-3)


@each_kind
def test_a_grip_axis_in_the_body_turns_with_it(sim, kind):
    friction = {"scale": 0.2, "anisotropy": {"axis": [1, 0, 0], "across": 3, "frame": "body"}}
    turned = {**kind, "rotation": {"axis": [0, 1, 0], "degrees": 90}}
    level = scene(sim, {**turned, "velocity": [2, 0, 0], "friction": friction})
    assert final(sim, level, "bodies", "x") == [approx([4 / (2 * 0.3 * G)], 5e-3)]


@each_kind
@pytest.mark.parametrize(("pull", "acceleration"), [([2, 0], 2 - 0.1 * G), ([0, 2], 0)])
def test_a_slope_is_held_across_the_grip_axis_but_not_along_it(sim, kind, pull, acceleration):
    friction = {"scale": 0.2, "anisotropy": {"axis": [1, 0, 0], "across": 3}}
    level = scene(sim, kind, friction=friction, gravity=[pull[0], -G, pull[1]])
    # A jelly first spreads under its weight, and that slip uses some of the grip.
    (early,), (late,) = (final(sim, level, "bodies", "vx z", seconds) for seconds in (1, 2))
    assert [late[0] - early[0], late[1]] == approx([acceleration, 0], abs=3e-3)


@each_kind
@pytest.mark.parametrize("start", [0, 2])
def test_a_conveyor_brings_a_body_to_its_speed_even_from_sleep(sim, kind, start):
    switch = {"time": start, "set": {"bodies.ground.surfaceVelocity": [1, 0, 0]}}
    level = scene(sim, kind, timeline=[switch])
    assert final(sim, level, "bodies", "x vx", start + 1) == [approx([1 - 1 / (2 * 0.5 * G), 1], 5e-3)]
    assert final(sim, level, "contacts", "sliding", start + 1) == [[0]]


def rug_under(sim, mass, **body):
    """A body of that mass on a cloth of 0.2 kg."""
    load = {"name": "load", "material": "stuff", "mass": mass, "position": [0, 0.11, 0], **body}
    return scene(sim, {**CLOTH, "resolution": [12, 12], "mass": 0.2}, [GROUND, load])


@pytest.mark.parametrize("mass", [1, 100, 10000])
@pytest.mark.parametrize(
    "shape", [{"shape": "box", "size": [0.3, 0.2, 0.3]}, {"shape": "sphere", "radius": 0.1}]
)
def test_a_cloth_on_the_ground_carries_any_weight(sim, mass, shape):
    level = rug_under(sim, mass, **shape)
    assert final(sim, level, "bodies", "x y z", 2)[0] == approx([0, 0.11, 0], abs=2e-4)
    assert final(sim, level, "contacts", "normalForce", 2) == [
        approx([mass * G], 0.01),
        approx([(mass + 0.2) * G], 0.01),
    ]


@pytest.mark.parametrize("mass", [100, 10000])
def test_a_heavy_body_slides_on_a_cloth_as_far_as_friction_lets_it(sim, mass):
    level = rug_under(sim, mass, shape="box", size=[0.3, 0.2, 0.3], velocity=[1, 0, 0])
    assert final(sim, level, "bodies", "x y")[0] == approx([1 / (2 * 0.5 * G), 0.11], 0.02)
