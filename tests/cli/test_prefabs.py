"""Includes, parameters and repeats, through the commands that use them."""

import json
import math
import random
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]


def write(name, level):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(json.dumps(level, indent=1))
    return name


def ball(name, position, **keys):
    return {"name": name, "shape": "sphere", "radius": 0.1, "mass": 1, "position": position} | keys


def turned(axis, angle, vectors):
    axis = np.array(axis) / np.linalg.norm(axis)
    along = np.outer(vectors @ axis, axis)
    return along + (vectors - along) * math.cos(angle) + np.cross(axis, vectors) * math.sin(angle)


BUSY = {
    "gravity": [0, 0, 0],
    "parameters": {"pull": 3},
    "bodies": [
        ball("sprung", [1, 0, 0], velocity=[0, 1, 0], angularVelocity=[1, 2, 3], force=[0, 0, 1]),
        ball("steered", [0, 3, 0], velocity=[0, 0, 1]),
        ball("struck", [0, 6, 0], repeat={"count": 2, "step": [0.5, 0, 0]}),
        ball("blown", [0, 9, 0]),
        ball("driven", [0, 12, 1], type="kinematic") | {"mass": None},
    ],
    "joints": [
        {
            "jointType": "Spring",
            "entityId": "sprung",
            "stiffness": 20,
            "restLength": 0.5,
            "anchorOther": [0, 0, 0],
        }
    ],
    "zones": [{"name": "draught", "min": [-1, 8, -1], "max": [1, 10, 1]}],
    "wind": {"velocity": [3, 0, 1], "zone": "draught"},
    "curves": {"sway": {"points": [[0, 0], [1, 0.5]]}},
    "controls": {
        "bodies.steered.force.x": "pull * (1 - bodies.steered.x) - bodies.steered.velocity[2]",
        "bodies.driven.position.x": "sway(time)",
    },
    "timeline": [
        {"time": 0.1, "impulse": {"body": "struck_0", "impulse": [0, 0, 0.2], "point": [0, 6.05, 0]}},
        {"time": 0.2, "explosion": {"position": [0.5, 6, -0.5], "radius": 0.5, "impulsePerArea": 5}},
        {"time": 0.3, "set": {"wind.velocity": [0, 0, "pull"], "bodies[3].force.y": 0.25}},
        {"when": "bodies.steered.z > 0.51", "set": {"bodies.struck_1.position": [2, 6, 0]}},
    ],
}


@pytest.mark.parametrize("seed", range(4))
def test_a_prefab_does_the_same_wherever_it_is_placed(sim, seed):
    pick = random.Random(seed).uniform
    axis, angle, place = [pick(-1, 1) for _ in "xyz"], pick(-3, 3), [pick(-5, 5) for _ in "xyz"]
    sim.output(write("lib/busy.json", BUSY), "--final", "-o", "alone.h5")
    entry = {
        "file": "lib/busy.json",
        "name": "a",
        "position": place,
        "rotation": {"axis": axis, "radians": angle},
    }
    sim.output(write("scene.json", {"gravity": [0, 0, 0], "include": [entry]}), "--final", "-o", "placed.h5")
    with h5py.File("alone.h5") as alone, h5py.File("placed.h5") as placed:
        for quantity, offset in ("position", place), ("velocity", 0), ("angularVelocity", 0):
            wanted = turned(axis, angle, alone["bodies"][quantity][-1]) + offset
            assert placed["bodies"][quantity][-1] == pytest.approx(wanted, abs=1e-6)


def test_what_a_turn_would_mix_is_refused(sim):
    write(
        "kick.json",
        {"bodies": [ball("a", [0, 0, 0])], "timeline": [{"time": 0.5, "set": {"bodies.a.velocity.x": 1}}]},
    )

    def scene(degrees):
        entry = {"file": "kick.json", "name": "k", "rotation": {"axis": [0, 1, 0], "degrees": degrees}}
        return write("scene.json", {"include": [entry]})

    assert float(sim.output(scene(90), "--measure", "bodies.k_a.vz")) == -1
    done = sim.call(scene(30))
    assert done.returncode == 2
    assert "kick.json:" in done.stderr
    assert "set both together" in done.stderr


def test_the_stored_level_expands_and_replays_to_the_same_bits(sim):
    shutil.copytree(ROOT / "tests/level/data", "data")
    sim.output("test", "data/authoring.json")
    Path("data/plain.json").write_text(sim.output("expand", "data/authoring.json"))
    assert not {"include", "parameters", "seed"} & json.loads(Path("data/plain.json").read_text()).keys()
    assert sim.output("data/plain.json") == sim.output("data/authoring.json")
    sim.output("data/authoring.json", "-o", "run.h5")
    shutil.rmtree("data")
    sim.output("replay", "run.h5")


def test_a_sweep_varies_counts_and_seeds(sim):
    shutil.copytree(ROOT / "levels/lib", "lib")
    chain = {"file": "lib/chain.json", "name": "c", "parameters": {"links": "links", "mass": "mass"}}
    level = {"parameters": {"links": 3, "mass": "random(1, 2)"}, "include": [chain]}
    level["measures"] = {"links_held": "joints.c_top_0.force / mass / 9.81", "heft": "mass"}
    rows = sim.rows(
        "sweep", write("level.json", level), "--vary", "parameters.links=1,4", "--vary", "seed=0,1"
    )
    assert [float(row["links_held"]) for row in rows] == pytest.approx([1, 1, 4, 4])
    assert rows[0]["heft"] == rows[2]["heft"] != rows[1]["heft"]


THROW = {
    "parameters": {"speed": 1, "half": "speed / 2", "g": 10},
    "gravity": [0, "-g", 0],
    "bodies": [ball("ball", [0, 0, 0], velocity=["2 * half", 0, 0])],
    "controls": {"bodies.ball.force.z": "2 * g"},
}


def test_a_sweep_over_parameters_reaches_keys_controls_and_measures(sim):
    varied = "--vary", "parameters.speed=3,5", "--vary", "parameters.g=2,4"
    measures = (
        "--measure",
        "bodies.ball.x / speed",
        "--measure",
        "bodies.ball.y",
        "--measure",
        "bodies.ball.z",
    )
    rows = sim.rows("sweep", write("throw.json", THROW), *varied, *measures)
    got = [[float(row[name]) for name in measures[1::2]] for row in rows]
    assert np.array(got) == pytest.approx(np.array([[1, -1, 2], [1, -2, 4]] * 2))


@pytest.mark.parametrize("included", [False, True])
def test_a_fit_finds_a_parameter_and_keeps_the_expressions(sim, included):
    aim = {"expect": [{"of": "bodies.ball.x", "near": 7, "tolerance": 1e-6}]}
    write("lib/throw.json", THROW)
    level = {"parameters": {"speed": 1}, "include": [{"file": "lib/throw.json"}]} if included else THROW
    Path("out").mkdir()
    sim.output(
        "fit", write("level.json", level | aim), "--free", "parameters.speed=0:10", "-o", "out/fitted.json"
    )
    fitted = json.loads(Path("out/fitted.json").read_text())
    assert fitted["parameters"]["speed"] == pytest.approx(7)
    assert (
        fitted["include"] == [{"file": "../lib/throw.json"}]
        if included
        else fitted["bodies"] == THROW["bodies"]
    )
    sim.output("test", "out/fitted.json")


def test_a_level_that_is_only_included_is_not_tested(sim):
    write("suite/lib/throw.json", THROW)
    write(
        "suite/scene.json",
        {
            "include": [{"file": "lib/throw.json"}],
            "expect": [{"of": "bodies.ball.x", "near": 1, "tolerance": 1e-9}],
        },
    )
    assert "1 passed, 0 failed" in sim.output("test", "suite")
    assert sim.call("test", "suite/lib").returncode == 1


def test_an_output_may_not_replace_an_included_file(sim):
    write("throw.csv", THROW)
    done = sim.call(write("scene.json", {"include": [{"file": "throw.csv"}]}), "-o", "throw.csv")
    assert done.returncode == 2
    assert json.loads(Path("throw.csv").read_text()) == THROW


def test_a_group_passes_through_itself_but_not_through_another_copy(sim):
    pair = [
        ball("a", [0, 0, 0], velocity=[1, 0, 0]),
        ball("b", [0.3, 0, 0], repeat={"count": 2, "step": [0, 1, 0]}),
    ]
    write("pair.json", {"bodies": pair, "passThrough": [{"bodies": ["a", "b_0"]}]})
    copies = {
        "file": "pair.json",
        "name": "p",
        "repeat": {"count": 2, "step": [3, 0, 0]},
        "set": {"bodies.a.velocity.x": "1 - i"},
    }
    scene = write(
        "scene.json",
        {"gravity": [0, 0, 0], "include": [copies], "bodies": [ball("ghost", [1, 0, 0], collide=False)]},
    )
    touches = [
        row for row in sim.rows(scene, "--seconds", 2.9, "--table", "events") if row["event"] == "touch"
    ]
    assert [(row["a"], row["b"], float(row["time"])) for row in touches] == [
        ("p_0_a", "p_1_a", pytest.approx(2.8))
    ]
