"""Events, markers and the warning that only a run can give."""

import math
from pathlib import Path

import h5py
import pandas as pd
import pytest
import xarray as xr

FALL = math.sqrt(2 / 9.81)


@pytest.fixture
def drop(sim):
    """A ball that falls 1 m, and a puck that slides into a zone and stops there."""
    ball = {"name": "ball", "position": [0, 1.2, 5], "velocity": [0, 0, 0]}
    zones = [{"name": "goal", "min": [1.2, 0, -2], "max": [3, 1, 0]}]
    return sim.write("drop.json", ball, {"name": "puck"}, zones=zones, time={"seconds": 2})


def test_every_event_is_written_whatever_is_sampled(sim, drop):
    every = sim.output(drop, "--table", "events")
    assert every.startswith("time,event,a,b,value\n0,touch,puck,ground,0\n")
    assert sim.output(drop, "--table", "events", "--final") == every
    sim.output(drop, "--table", "events", "--every", 0.5, "-o", "run.csv", "-o", "run.h5")
    table = pd.read_csv("run.csv", float_precision="round_trip", keep_default_na=False)
    assert list(table.event) == ["touch", "enter", "touch", "sleep", "sleep"]
    with h5py.File("run.h5") as run:
        assert list(run["time"]) == [0, 0.5, 1, 1.5, 2]
        assert len(run["bodies/position"]) == 5
        assert list(run["events/time"]) == list(table.time)
        assert list(run["events/b"].asstr()) == list(table.b)
    with xr.open_dataset("run.h5", group="events") as events:
        assert events.value.max().item() == pytest.approx(9.81 * FALL, abs=1e-3)


def test_a_run_without_events_has_an_empty_group(sim):
    sim.output(sim.write("fly.json", {"position": [0, 50, 0]}), "-o", "run.h5")
    with xr.open_dataset("run.h5", group="events") as events:
        assert events.sizes["row"] == 0


def test_bodies_choose_events(sim, drop):
    rows = sim.rows(drop, "--table", "events", "--bodies", "ball")
    assert [(row["event"], row["a"]) for row in rows] == [("touch", "ball"), ("sleep", "ball")]


@pytest.mark.parametrize(
    ("measure", "want"),
    [
        ("events.touch.ball.ground", FALL),
        ("events.Touch.ground.b*", FALL),
        ("events.touch.ball.ground.value", 9.81 * FALL),
        ("max(events.touch.*)", FALL),
        ("events.enter.puck.goal", (4 - math.sqrt(16 - 9.81)) / 4.905),
        ("events.leave.goal", None),
        ("events.touch.ball.puck", None),
    ],
)
def test_event_measures(sim, drop, measure, want):
    got = sim.output(drop, "--measure", measure).strip()
    assert (float(got) if got else None) == pytest.approx(want, abs=1e-3)


@pytest.mark.parametrize(
    ("measure", "cause"),
    [
        ("events", "events.EVENT.NAME"),
        ("events.tuoch.ball", "expected touch"),
        ("events.touch.bal", '"ball"'),
        ("events.sleep.ball.ground", "one body"),
        ("integral(events.touch.ball)", "no integral"),
    ],
)
def test_bad_event_measures(sim, drop, measure, cause):
    done = sim.call(drop, "--measure", measure)
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_marker_is_recorded_when_named(sim):
    wheel = {"name": "wheel", "position": [0, 9, 0], "lockRotation": False, "angularVelocity": [0, 0, 2]}
    markers = [{"name": "rim", "parent": "wheel", "position": [0.5, 0, 0]}]
    level = sim.write("wheel.json", wheel, markers=markers, gravity=[0, 0, 0])
    assert [row["body"] for row in sim.rows(level, "--final")] == ["wheel"]
    (rim,) = sim.rows(level, "--final", "--bodies", "rim")
    want = [4 + math.cos(2) / 2, 9 + math.sin(2) / 2, 4 - math.sin(2), math.cos(2)]
    assert [float(rim[column]) for column in ("x", "y", "vx", "vy")] == pytest.approx(want)
    assert sim.output(level, "--measure", "bodies.rim.x").strip() == rim["x"]
    assert "names a marker" in sim.call(level, "--measure", "events.touch.rim").stderr


def test_a_disabled_body_has_a_row_but_no_energy(sim):
    level = sim.write("off.json", {"name": "off", "enabled": False})
    assert [(row["x"], row["vx"]) for row in sim.rows(level, "--final")] == [("0", "4")]
    assert sim.output(level, "--measure", "energy.total") == "0\n"


def test_the_default_speed_cap_warns_once_and_stops_a_strict_run(sim):
    gale = {"velocity": [-30, 0, 0], "from": 0.5}
    done = sim.call(sim.write("gale.json", {}, {}, wind=gale), "--final")
    assert (done.returncode, done.stderr.count("warning:")) == (0, 1)
    assert "maxSpeed" in done.stderr
    assert sim.call("gale.json", "--strict", "-o", "run.csv").returncode == 3
    assert sorted(path.name for path in Path().glob("run*")) == ["run.partial.csv"]
    assert sim.call(sim.write("gale.json", {}, wind={**gale, "maxSpeed": 10}), "--strict").stderr == ""
