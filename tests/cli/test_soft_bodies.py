"""Soft bodies in the tables, the files and the measures."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xarray as xr

ROPE = {"name": "rope", "type": "rope", "length": 2, "resolution": 3, "mass": 2, "position": [0, 5, 0]}
CLOTH = {"name": "cloth", "type": "cloth", "size": [1, 2], "resolution": [2, 2], "mass": 1}
END = {"kind": "Nearest", "point": [1, 0, 0]}


@pytest.fixture
def soft(sim):
    cloth = {**CLOTH, "position": [-9, 2, 0], "velocity": [0, 0, 3]}
    joint = {"jointType": "Ball", "entityId": "rope", "regionSelf": END}
    return sim.write("soft.json", softBodies=[ROPE, cloth], joints=[joint])


def test_particles_go_by_body_and_then_by_x_before_z(sim, soft):
    rows = sim.rows(soft, "--seconds", 0, "--table", "particles")
    assert list(rows[0]) == ["time", "body", "particle", "x", "y", "z", "vx", "vy", "vz"]
    assert [(row["body"], int(row["particle"]), float(row["x"]), float(row["z"])) for row in rows] == [
        *[("rope", 0, -1, 0), ("rope", 1, 0, 0), ("rope", 2, 1, 0)],
        *[("cloth", 0, -9.5, -1), ("cloth", 1, -8.5, -1), ("cloth", 2, -9.5, 1), ("cloth", 3, -8.5, 1)],
    ]
    assert len(sim.rows(soft, "--final", "--table", "particles", "--bodies", "cl*")) == 4


def test_a_soft_body_counts_once_however_it_is_held(sim, soft):
    assert [row["body"] for row in sim.rows(soft, "--final")] == ["rope", "cloth"]
    assert json.loads(sim.call(soft, "--final", "--stats").stderr)["bodies"] == 3
    (energy,) = sim.rows(soft, "--seconds", 0, "--table", "energy")
    assert float(energy["kinetic"]) == pytest.approx(4.5)
    assert float(energy["potential"]) == pytest.approx(9.81 * (2 * 5 + 2))
    assert [float(energy[key]) for key in ("pz", "lx", "ly")] == pytest.approx([3, 6, 27])


def test_measures_reach_particles(sim, soft):
    def measured(text):
        return float(sim.output(soft, "--seconds", 0, "--measure", text).split(",")[-1].split()[-1])

    assert measured("particles.rope[2].x") == measured("particles.rope.2.x") == 1
    assert measured("min(particles.*.*.x)") == -9.5
    assert measured("max(particles.cloth.*.speed)") == 3
    for text, cause in [("particles.rope[3].x", "from 0 to 2"), ("particles.ground[0].x", "no soft body")]:
        done = sim.call(soft, "--measure", text)
        assert (done.returncode, cause in done.stderr) == (2, True)


def test_the_wind_table_has_the_load_on_the_cloth_and_not_on_its_bounds(sim):
    sail = {**CLOTH, "velocity": [0, 1, 0], "linearDamping": 3}
    level = sim.write("sail.json", softBodies=[sail, ROPE], wind={"velocity": [0, 5, 0]})
    cloth, rope = sim.rows(level, "--seconds", 0, "--table", "wind")
    assert float(cloth["fy"]) == pytest.approx(0.5 * 1.225 * 2 * 4**2)
    assert float(rope["fy"]) == pytest.approx(0.5 * 1.225 * 2 * 0.01 * 5**2)
    assert [float(cloth[key]) for key in ("fx", "fz", "tx", "ty", "tz")] == pytest.approx([0] * 5)


def test_hdf5_holds_the_particles_of_the_csv(sim, soft):
    sim.output(soft, "--seconds", 0.1, "--table", "particles", "-o", "run.csv", "-o", "run.h5")
    table = pd.read_csv("run.csv", float_precision="round_trip")
    with xr.open_dataset("run.h5", group="particles") as particles:
        assert np.array_equal(particles.position, table[["x", "y", "z"]].to_numpy().reshape(7, 7, 3))
        assert list(particles.body.values) == list(table.body[:7])
        assert list(particles.particle.values) == list(table.particle[:7])
        assert particles.velocity.sel(name="cloth.3", xyz="z")[0] == 3


def test_keep_going_reports_an_empty_region_in_the_joints_table(sim, soft):
    level = json.loads(Path(soft).read_text())
    level["joints"][0]["regionSelf"] = {"kind": "Box", "min": [5, 5, 5], "max": [6, 6, 6]}
    Path(soft).write_text(json.dumps(level))
    assert sim.call(soft).returncode == 2
    (row,) = sim.rows(soft, "--final", "--keep-going", "--table", "joints")
    assert (row["built"], '"rope"' in row["problem"]) == ("0", True)


@pytest.mark.parametrize(
    ("key", "value", "seconds", "limit"),
    [
        ("youngModulus", 1e30, 1, "1,000,000,000"),
        ("youngModulus", 1e30, 0, "100,000"),
        ("youngModulus", 1e12, 1e6, "1,000,000,000"),
        ("bendStiffness", 1e30, 1, "1,000,000,000"),
    ],
)
def test_a_stiffness_that_no_run_could_finish_is_refused(sim, key, value, seconds, limit):
    done = sim.call(sim.write("stiff.json", softBodies=[{**CLOTH, key: value}]), "--seconds", seconds)
    assert done.returncode == 2
    assert "stiff.json:" in done.stderr
    assert f"the limit is {limit}; lower its {key}" in done.stderr


def test_hdf5_gives_the_units_of_each_kind_of_event(sim, soft):
    sim.output(soft, "-o", "run.h5")
    with xr.open_dataset("run.h5", group="events") as events:
        assert events.value.units == "m/s (touch); N or N m (break)"
