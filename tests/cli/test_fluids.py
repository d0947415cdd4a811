"""Fluids and explosions reach every command."""

import json
import math
from pathlib import Path

import h5py
import pytest

WATER = 998
HARBOUR = Path(__file__).parents[1] / "determinism/levels/harbour.json"


@pytest.fixture
def pond(sim):
    raft = {"name": "raft", "shape": "box", "size": [1, 0.2, 1], "mass": 0.05 * WATER}
    level = {"fluids": {"type": "water", "surface": 0}, "time": {"seconds": 20}, "bodies": [raft]}
    Path("pond.json").write_text(json.dumps(level))
    return "pond.json"


def test_the_fluid_table_goes_to_csv_hdf5_and_measures(sim, pond):
    [row] = sim.rows(pond, "--table", "fluid", "--final")
    assert list(row) == ["time", "body", "fx", "fy", "fz", "tx", "ty", "tz", "submerged"]
    assert float(row["fy"]) == pytest.approx(0.05 * WATER * 9.81, rel=1e-4)
    assert float(sim.output(pond, "--measure", "fluid.raft.submerged@0")) == 0.5
    sim.output(pond, "--table", "fluid", "-o", "run.h5")
    with h5py.File("run.h5") as file:
        assert file["fluid/submerged"][-1, 0] == float(row["submerged"]) == pytest.approx(0.25, abs=1e-5)


def test_a_sweep_varies_a_fluid(sim, pond):
    rows = sim.rows("sweep", pond, "--vary", "fluids.density=499,998", "--measure", "fluid.raft.submerged")
    assert [float(row["fluid.raft.submerged"]) for row in rows] == pytest.approx([0.5, 0.25], abs=1e-5)


def test_a_fit_finds_a_drag_coefficient(sim):
    ball = {"name": "ball", "shape": "sphere", "radius": 0.1, "mass": 0.05, "dragCoefficient": 0.6}
    Path("fall.json").write_text(json.dumps({"fluids": "air", "bodies": [ball]}))
    sim.output("fall.json", "--set", "bodies.ball.dragCoefficient=0.35", "-o", "seen.csv")
    sim.output(
        "fit",
        "fall.json",
        "--to",
        "seen.csv",
        "--free",
        "bodies.ball.dragCoefficient=0.1:1",
        "-o",
        "found.json",
    )
    found = json.loads(Path("found.json").read_text())["bodies"][0]["dragCoefficient"]
    assert math.isclose(found, 0.35, rel_tol=1e-4)


def test_a_run_is_the_same_on_replay_and_with_more_threads(sim):
    sim.output(HARBOUR, "--strict", "--threads", 1, "-o", "run.h5")
    sim.output("replay", "run.h5")
    assert sim.output(HARBOUR, "--final", "--threads", 1) == sim.output(HARBOUR, "--final", "--threads", 3)


def test_explain_says_how_a_body_floats(sim, pond):
    text = sim.output("explain", pond, "raft", "--set", "fluids.density=499")
    assert "dragCoefficient = from its shape" in text
    assert "--set fluids.density=499" in text
    assert any("0.5" in line and "when it floats" in line for line in text.splitlines())


def test_a_sweep_of_a_key_without_effect_fails_every_strict_case(sim):
    vary = ["--vary", "friction.rollingScale=2,3,4", "--measure", "bodies.puck.x"]
    done = sim.call("sweep", "level.json", "--strict", "--threads", 1, *vary)
    assert done.stdout.count("no rolling friction applies") == 3
