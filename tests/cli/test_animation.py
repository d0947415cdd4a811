"""Runs written as binary glTF."""

import json
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
VALIDATE = """
const file = require("fs").readFileSync(process.argv[1]);
require("gltf-validator").validateBytes(new Uint8Array(file))
    .then((report) => console.log(JSON.stringify(report.issues)));
"""


@pytest.fixture(scope="module")
def faults_in(tmp_path_factory):
    """The errors and warnings of Khronos' validator."""
    folder = tmp_path_factory.mktemp("validator")
    shutil.copytree(Path(__file__).parent / "validator", folder, dirs_exist_ok=True)
    subprocess.run(["npm", "ci", "--prefer-offline", "--loglevel=error"], cwd=folder, check=True)

    def validate(file):
        report = subprocess.check_output(["node", "-e", VALIDATE, Path(file).resolve()], cwd=folder)
        return [message for message in json.loads(report)["messages"] if message["severity"] < 2]

    return validate


class Glb:
    def __init__(self, name):
        data = Path(name).read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        self.root, self.binary = json.loads(data[20 : 20 + size]), data[28 + size :]

    def numbers(self, index):
        accessor = self.root["accessors"][index]
        view = self.root["bufferViews"][accessor["bufferView"]]
        kind = "<f4" if accessor["componentType"] == 5126 else "<u4"
        return np.frombuffer(self.binary, kind, view["byteLength"] // 4, view["byteOffset"]).reshape(
            accessor["count"], -1
        )

    def node(self, name):
        (node,) = (node for node in self.root["nodes"] if node.get("name") == name)
        return node

    def track(self, node, path):
        """Times and values, or None."""
        (animation,) = self.root["animations"]
        for channel in animation["channels"]:
            if self.root["nodes"][channel["target"]["node"]] is node and channel["target"]["path"] == path:
                sampler = animation["samplers"][channel["sampler"]]
                return self.numbers(sampler["input"])[:, 0], self.numbers(sampler["output"])
        return None

    def volume(self, name):
        (primitive,) = self.root["meshes"][self.node(name)["mesh"]]["primitives"]
        corners = self.numbers(primitive["attributes"]["POSITION"])[self.numbers(primitive["indices"])]
        return np.linalg.det(corners.reshape(-1, 3, 3)).sum() / 6


@pytest.mark.parametrize("level", ["every-shape", "concave", "soft-heap"])
def test_the_validator_accepts_every_kind_of_body(sim, faults_in, level):
    sim.output(ROOT / f"tests/determinism/levels/{level}.json", "--seconds", 0.05, "-o", "run.glb")
    assert faults_in("run.glb") == []


@pytest.mark.parametrize("level", [{}, {"bodies": [{"shape": "plane"}], "markers": [{"name": "mark"}]}])
def test_a_level_in_which_nothing_moves(sim, faults_in, level):
    Path("still.json").write_text(json.dumps(level))
    sim.output("still.json", "-o", "run.glb")
    assert faults_in("run.glb") == []


def test_bodies_move_as_mechanics_says(sim, faults_in):
    bodies = [
        {
            "name": 'a "ball"',
            "shape": "sphere",
            "radius": 0.5,
            "velocity": [2, 0, 0],
            "angularVelocity": [0, 9, 0],
        },
        {
            "name": "drum",
            "shape": "cylinder",
            "radius": 1,
            "length": 2,
            "type": "static",
            "position": [9, 0, 0],
        },
        {
            "name": "pill",
            "shape": "capsule",
            "radius": 1,
            "length": 2,
            "type": "static",
            "position": [19, 0, 0],
        },
    ]
    cloth = {"name": "cloth", "type": "cloth", "size": [1, 1], "resolution": [2, 2], "position": [0, 0, 9]}
    timeline = [{"time": 0.5, "set": {"bodies.drum.enabled": False}}, {"time": 0.8, "stop": True}]
    Path("fall.json").write_text(json.dumps({"bodies": bodies, "softBodies": [cloth], "timeline": timeline}))
    sim.output("fall.json", "--every", 0.1, "-o", "run.glb")
    assert faults_in("run.glb") == []
    run = Glb("run.glb")

    times, places = run.track(run.node('a "ball"'), "translation")
    assert times == pytest.approx(np.arange(9) / 10)
    assert places == pytest.approx(np.stack([2 * times, -9.81 / 2 * times**2, 0 * times], 1), abs=1e-5)
    turns = run.track(run.node('a "ball"'), "rotation")[1]
    assert turns[:, 3] == pytest.approx(np.cos(4.5 * times), abs=1e-4)
    corner = run.root["nodes"][run.node("cloth particles")["children"][0]]
    assert run.track(corner, "translation")[1][-1] == pytest.approx([-0.5, places[-1, 1], 8.5], abs=1e-3)

    assert run.track(run.node("drum"), "translation") is None
    assert list(run.track(run.node("drum"), "scale")[1][:, 0]) == [1] * 5 + [0] * 4
    volumes = [run.volume(name) / np.pi for name in ('a "ball"', "drum", "pill")]
    assert volumes == pytest.approx([1 / 6, 2, 2 + 4 / 3], rel=0.02)


def test_a_run_that_is_longer_than_what_is_held_in_memory(sim):
    ball = {
        "name": "b",
        "shape": "sphere",
        "radius": 0.1,
        "velocity": [0, 0, 1],
        "repeat": {"count": 500, "step": [1, 0, 0]},
    }
    Path("drift.json").write_text(json.dumps({"gravity": [0, 0, 0], "bodies": [ball]}))
    sim.output("drift.json", "--seconds", 60, "-o", "run.glb")
    run = Glb("run.glb")
    times, places = run.track(run.node("b_499"), "translation")
    assert places == pytest.approx(np.stack([0 * times + 499, 0 * times, times], 1), abs=1e-4)
    assert (len(times), len(run.root["meshes"])) == (3601, 1)


def test_what_cannot_be_an_animation_is_refused_at_once(sim):
    for words in (
        ["level.json", "--seconds", 1e7],
        ["sweep", "level.json", "--vary", "gravity.y=0,1", "--measure", "time"],
    ):
        done = sim.call(*words, "-o", "run.glb")
        assert (done.returncode, "run.glb" in done.stderr or ".glb holds one run" in done.stderr) == (2, True)
    assert list(Path().iterdir()) == [Path("level.json")]
