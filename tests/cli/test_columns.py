"""Further columns."""

import math
from pathlib import Path

import h5py
import pytest

LEVELS = Path(__file__).parents[2] / "levels"
DROP = LEVELS / "drop-test.json"


def test_they_follow_the_usual_ones(sim):
    usual = sim.output(DROP, "--table", "joints", "--final").splitlines()[0]
    longer = sim.output(DROP, "--table", "joints", "--final", "--columns", "all").splitlines()[0]
    assert longer == usual + ",fx,fy,fz,tx,ty,tz,power"


def test_a_file_keeps_them_for_diff_and_replay(sim):
    flags = [DROP, "--seconds", 0.25, "--columns", "ay,speed"]
    sim.output(*flags, "-o", "run.h5", "-o", "run.csv")
    with h5py.File("run.h5") as run:
        assert run["bodies/ay"][-1, 0] == pytest.approx(-9.81)
        assert run["bodies/speed"][-1, 0] == pytest.approx(9.81 / 4)
    sim.output("replay", "run.h5")
    sim.output("diff", "run.h5", "run.csv")
    sim.output(DROP, "--seconds", 0.25, "-o", "plain.csv")
    sim.output("diff", "run.csv", "plain.csv")


def test_asking_for_them_changes_no_bit(sim):
    plain, longer = (sim.rows(DROP, "--final", *more) for more in ([], ["--columns", "all"]))
    assert [{key: row[key] for key in plain[0]} for row in longer] == plain


def test_tilt_and_moved_count_from_the_start(sim):
    spin = ["--set", "bodies.caught.angularVelocity=[0,0,2]", "--seconds", 0.25, "--final"]
    row = sim.rows(DROP, *spin, "--columns", "tilt,moved")[1]
    assert [float(row["tilt"]), float(row["moved"])] == pytest.approx([0.5, 9.81 / 32])


def test_the_force_on_a_resting_body_is_upward(sim):
    (row,) = sim.rows(DROP, "--table", "contacts", "--columns", "all", "--final", "--bodies", "caught")
    assert math.dist([float(row[key]) for key in ("fx", "fy", "fz")], [0, 2 * 9.81, 0]) < 1e-3


def test_an_unknown_one_is_refused(sim):
    done = sim.call(DROP, "--columns", "power")
    assert done.returncode == 2
    assert 'found "power"' in done.stderr
