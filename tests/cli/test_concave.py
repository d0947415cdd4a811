"""Concave shapes in levels and files."""

import json
import math
import struct
from pathlib import Path

import h5py
import pytest

# An L of three unit cubes' cross-section, 1 m deep. Its hull has half a cube more.
OUTLINE = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]
VERTICES = [[x, y, z] for z in (0, 1) for x, y in OUTLINE]
CAP = [[3, 4, 5], [3, 5, 0], [3, 0, 1], [3, 1, 2]]
SIDES = [t for i in range(6) for t in ([i, (i + 1) % 6, (i + 1) % 6 + 6], [i, (i + 1) % 6 + 6, i + 6])]
TRIANGLES = [t[::-1] for t in CAP] + [[i + 6 for i in t] for t in CAP] + SIDES


def save(*bodies, **keys):
    Path("level.json").write_text(json.dumps({"bodies": bodies, **keys}, indent=1))
    return "level.json"


def save_stl(triangles, scale=1.0):
    corners = [[c * scale for i in t for c in VERTICES[i]] for t in triangles]
    faces = b"".join(struct.pack("<12fH", 0, 0, 0, *face, 0) for face in corners)
    Path("part.stl").write_bytes(bytes(80) + struct.pack("<I", len(triangles)) + faces)
    return "part.stl"


def measure(sim, level, *texts):
    return [float(line) for line in sim.output(level, *(f"--measure={text}" for text in texts)).split()]


@pytest.mark.parametrize("triangles", [TRIANGLES, [t[::-1] for t in TRIANGLES]], ids=["outward", "inward"])
def test_an_exported_solid_has_its_volume(sim, triangles):
    shape = {"type": "mesh", "file": save_stl(triangles, 100.1), "scale": 1 / 100.1}
    level = save({"name": "part", "type": "dynamic", "shape": shape, "velocity": [1, 0, 0]})
    assert measure(sim, level, "energy.px") == pytest.approx([3000], rel=1e-6)


def test_a_mesh_with_a_mass_falls_and_replays(sim):
    level = save({"name": "part", "shape": "mesh", "file": save_stl(TRIANGLES), "mass": 2})
    assert measure(sim, level, "bodies.part.y") == pytest.approx([-9.81 / 2])
    sim.output(level, "-o", "run.h5")
    sim.output("replay", "run.h5")


def test_a_run_stored_when_a_mesh_with_a_mass_was_static_still_replays(sim):
    sheet = {"name": "sheet", "shape": "mesh", "vertices": VERTICES, "triangles": CAP, "mass": 2}
    sim.output(
        save(sheet | {"type": "static"}, {"shape": "sphere", "radius": 1, "position": [9, 0, 0]}),
        "-o",
        "run.h5",
    )
    with h5py.File("run.h5", "r+") as run:
        level = json.loads(run["level"][()])
        del level["bodies"][0]["type"], run["level"]
        run["level"] = json.dumps(level)
    sim.output("replay", "run.h5")


def test_a_hole_is_refused_with_its_place(sim):
    done = sim.call(save({"name": "part", "shape": "mesh", "file": save_stl(TRIANGLES[:-1]), "mass": 2}))
    assert done.returncode == 2
    assert "level.json:6:" in done.stderr
    assert "has a hole at the edge from [0, " in done.stderr


def test_a_hull_that_fills_a_hollow_warns_once(sim):
    hull = {"shape": "hull", "file": save_stl(TRIANGLES)}
    done = sim.call("check", save(hull, hull | {"position": [5, 0, 0]}))
    assert done.returncode == 0
    assert done.stderr.count("a hull fills its hollows, which are 14% of it") == 1


@pytest.mark.parametrize(
    ("profile", "cause"),
    [
        (
            [[0, 0], [1, 1], [1, 0], [0, 1]],
            "the edge that starts at point 0 meets the one that starts at point 2",
        ),
        ([[0, 0], [-1, 0], [0, 1]], "point 1 has the radius -1"),
        ([[1, 0], [1, 1]], "encloses no area"),
        ([[1 + i % 2, i] for i in range(2001)], "the limit is 2000"),
    ],
    ids=["crossing", "negative", "line", "long"],
)
def test_a_bad_profile_is_refused(sim, profile, cause):
    done = sim.call(save({"shape": "lathe", "profile": profile}))
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_profile_can_be_swept(sim):
    level = save(
        {"name": "cone", "shape": "lathe", "profile": [[0, 0], [1, 0], [0, 3]], "velocity": [1, 0, 0]}
    )
    rows = sim.rows("sweep", level, "--vary", "bodies.cone.profile[1][0]=1,2", "--measure", "energy.px")
    assert [float(row["energy.px"]) for row in rows] == pytest.approx([1000 * math.pi, 4000 * math.pi])


def test_soft_bodies_lie_in_a_dish(sim):
    profile = [[0, 0], [0.3, 0], [0.3, 0.1], [0.28, 0.1], [0.28, 0.02], [0, 0.02]]
    soft = {"radius": 0.005, "mass": 0.05, "resolution": 6, "linearDamping": 1}
    rope = soft | {
        "name": "rope",
        "type": "rope",
        "length": 0.2,
        "position": [0, 0.15, 0.15],
        "velocity": [0, 0, 1],
    }
    cloth = soft | {
        "name": "cloth",
        "type": "cloth",
        "size": [0.1, 0.1],
        "resolution": [4, 4],
        "position": [0, 0.15, -0.1],
    }
    level = save({"shape": "plane"}, {"shape": "lathe", "profile": profile}, softBodies=[rope, cloth])
    assert measure(sim, level, "bodies.rope.y", "bodies.cloth.y") == pytest.approx([0.025, 0.025], abs=2e-4)


def test_a_ball_is_in_a_ring_shaped_sensor_only_while_it_crosses_the_ring(sim):
    ring = {
        "name": "ring",
        "type": "static",
        "sensor": True,
        "shape": "lathe",
        "profile": [[1, -1], [2, -1], [2, 1], [1, 1]],
    }
    ball = {"shape": "sphere", "radius": 0.1, "position": [-3, 0, 0], "velocity": [6, 0, 0]}
    events = sim.rows(save(ring, ball, gravity=[0, 0, 0]), "--table", "events")
    assert [row["event"] for row in events] == ["enter", "leave"] * 2
    # It has left once it is 1% of its radius away.
    assert [6 * float(row["time"]) for row in events] == pytest.approx([0.9, 2.101, 3.9, 5.101], abs=1e-4)
