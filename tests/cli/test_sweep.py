"""What a sweep computes: its values, its cases, and what it refuses."""

import csv
import io
import json
import math
import statistics
from pathlib import Path

import pytest

X = ("--measure", "bodies.puck.x")
SCALE = "friction.scale"
SPEED = "bodies.puck.velocity.x"


def column(sim, values, *more, path=SPEED):
    rows = sim.rows("sweep", "level.json", "--seconds", 0, "--vary", f"{path}={values}", *X, *more)
    return [row[path] for row in rows]


def test_a_grid_slides_as_mechanics_says(sim):
    grid = ("--vary", f"{SCALE}=linspace(0.5,2,4)", "--vary", f"{SPEED}=1,2,3")
    measures = (*X, "--measure", "when(bodies.puck.x > 0.5)", "--measure", SPEED)
    rows = sim.rows("sweep", "level.json", "--seconds", 2, *grid, *measures)
    assert list(rows[0]) == ["case", SCALE, SPEED, X[1], measures[3], f"{SPEED} (measured)", "error"]
    cases = [(scale, speed) for scale in (0.5, 1, 1.5, 2) for speed in (1, 2, 3)]
    assert [(float(row[SCALE]), float(row[SPEED])) for row in rows] == cases
    for index, (row, (scale, speed)) in enumerate(zip(rows, cases, strict=True)):
        distance = speed**2 / (scale * 9.81)
        assert (row["case"], row["error"]) == (str(index), "")
        assert float(row[X[1]]) == pytest.approx(distance, abs=1e-4)
        assert bool(row[measures[3]]) == (distance > 0.5)


@pytest.mark.parametrize(
    ("values", "wanted"),
    [
        ("linspace(0.1, 0.5, 5)", "0.1 0.2 0.3 0.4 0.5"),
        ("linspace(1,-1,3)", "1 0 -1"),
        ("linspace(7,9,1)", "7"),
        ("logspace(0.01,100,5)", "0.01 0.1 1 10 100"),
        ("logspace(7.654321,7.654321,3)", "7.654321 7.654321 7.654321"),
        ("range(0,0.4,0.1)", "0 0.1 0.2 0.3"),
        ("range(1,0,-.3)", "1 0.7 0.4 0.1"),
        (".5, +2,-1e0", "0.5 2 -1"),
    ],
)
def test_values_come_out_as_they_would_be_typed(sim, values, wanted):
    assert column(sim, values) == wanted.split()


def test_random_values_follow_their_laws(sim):
    random = ("--vary", f"{SPEED}=normal(4,2)", "--vary", "bodies.puck.position.x=uniform(-1,3)")
    rows = sim.rows("sweep", "level.json", "--seconds", 0, *random, "--samples", 4000, *X)
    speeds, places = ([float(row[name]) for row in rows] for name in (SPEED, X[1]))
    assert (statistics.mean(speeds), statistics.stdev(speeds)) == pytest.approx((4, 2), abs=0.1)
    assert sum(abs(speed - 4) < 2 for speed in speeds) / 4000 == pytest.approx(0.6827, abs=0.025)
    assert (min(places), statistics.median(places), max(places)) == pytest.approx((-1, 1, 3), abs=0.1)
    assert abs(statistics.correlation(speeds, places)) < 0.05


def test_a_random_value_depends_on_seed_case_and_place_alone(sim):
    def scrambled(word):
        word = (word + 0x9E3779B97F4A7C15) % 2**64
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        return word ^ word >> 31

    wanted = [(scrambled(scrambled(scrambled(7) ^ case)) >> 11) / 2**53 for case in range(5)]
    for samples in (3, 5):
        got = column(sim, "uniform(0,1)", "--samples", samples, "--seed", 7)
        assert list(map(float, got)) == wanted[:samples]


@pytest.mark.parametrize(
    "varied",
    [
        {SCALE: "linspace(0,1,5)", "bodies.row_1.velocity.z": "0,3"},
        {"bodies.puck.material": "stuff,Ice", "bodies.puck.velocity": "[1,2,0],[.5,0,1]"},
        {"bodies.row.repeat.count[0]": "3,1", "time.rate": "30,100"},
        {"bodies.puck.lockRotation": "true,false", "bodies.puck.mass": "2,null"},
        {SCALE: "linspace(0,1,6)", "gravity.x": "0,1,9", "time.rate": "30,100"},
        {"materialFile": "a.mat,b.mat"},
    ],
)
def test_a_case_alone_gives_the_same_bits(sim, varied):
    row = {"name": "row", "repeat": {"count": [3, 1, 1], "step": [1, 0, 0]}}
    sim.write("level.json", row, {"name": "puck"})
    Path("a.mat").write_text("#Oak\nOak;Oak;1;0.4;0.5;0.4\n")
    Path("b.mat").write_text("#Elm\nElm;Elm;1;0.4;0.5;0.4\n")
    flags = [word for path, values in varied.items() for word in ("--vary", f"{path}={values}")]
    measures = (*X, "--measure", "max(bodies.*.z)")
    for case in sim.rows("sweep", "level.json", *flags, *measures, "--threads", 2):
        sets = [word for path in varied for word in ("--set", f"{path}={case[path]}")]
        assert sim.output("level.json", *sets, *measures).split() == [case[X[1]], case[measures[3]]]


def test_a_failed_case_leaves_no_trace_in_the_next(sim):
    sweep = ("sweep", "level.json", "--set", "bodies.puck.force=[1,0,0]", *X, "--simd", "scalar")
    done = sim.call(*sweep, "--vary", "bodies.puck.mass=" + "2,-1," * 20 + "2", "--threads", 1)
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert done.returncode == 3
    assert "20 cases failed, the first being case 1: bodies.puck.mass" in done.stderr
    assert len({(row[X[1]], row["error"]) for row in rows[::2]}) == 1
    assert all(row["error"].startswith("bodies.puck.mass: ") and not row[X[1]] for row in rows[1::2])


def test_a_path_that_changes_nothing_is_named(sim):
    grid = ("--vary", f"{SCALE}=1,2", "--vary", "bodies.still.mass=1,2,3", "--vary", f"{SPEED}=1,2")
    done = sim.call("sweep", "level.json", *grid, *X)
    assert (done.returncode, done.stderr) == (0, "warning: varying bodies.still.mass changed no measure\n")
    assert sim.call("sweep", "level.json", *grid, *X, "--strict").returncode == 3


def test_the_statistics_are_the_sums_of_single_runs(sim):
    def stats(*command):
        return json.loads(sim.call(*command, "--stats").stderr)

    times = (0.1, 0.105, 0.5, 0.8)
    singles = [stats("level.json", "--seconds", time) for time in times]
    sweep = stats("sweep", "level.json", "--vary", f"time.seconds={','.join(map(str, times))}", *X)
    assert sweep["steps"] == 6 + 7 + 30 + 48
    for key in ("steps", "bodies", "contacts"):
        assert sweep[key] == sum(single[key] for single in singles)
    assert int(sweep["checksum"], 16) == sum(int(single["checksum"], 16) for single in singles) % 2**64
    assert 0 < sweep["stepSeconds"] <= sweep["seconds"]


def test_a_warning_of_one_case(sim):
    sweep = ("sweep", "level.json", "--set", "bodies.puck.asleep=true", "--set", f"{SPEED}=0", *X, "--stats")
    done = sim.call(*sweep, "--vary", f"{SPEED}=0,1")
    assert done.stderr.startswith("warning: case 1: bodies.puck.asleep")
    strict = sim.call(*sweep, "--vary", f"{SPEED}=0,1", "--strict")
    stats = json.loads(strict.stderr.splitlines()[-1])
    assert (done.returncode, strict.returncode, stats["cases"], stats["failed"]) == (0, 3, 2, 1)


@pytest.mark.parametrize(
    "text",
    [
        f"{SCALE},bodies.puck.material\n0.5,Ice\n2,stuff\n",
        f"\ufeff{SCALE};bodies.puck.material\r\n0,5;Ice\r\n2;stuff\r\n;\r\n",
        f'Trials\n\n,case,{SCALE},bodies.puck.material\n0,0, .5 ,"Ice"\n1,1,2.0,stuff',
    ],
)
def test_a_case_file_as_people_save_it(sim, text):
    Path("cases.csv").write_text(text, encoding="utf-8")
    rows = sim.rows("sweep", "level.json", "--cases", "cases.csv", "--vary", f"{SPEED}=1,2", *X)
    cases = [(row[SCALE], row["bodies.puck.material"], row[SPEED]) for row in rows]
    assert cases == [("0.5", "Ice", "1"), ("0.5", "Ice", "2"), ("2", "stuff", "1"), ("2", "stuff", "2")]
    assert math.isclose(float(rows[3][X[1]]), 4 / (2 * 9.81), abs_tol=1e-4)


def test_a_value_stays_text_in_a_spreadsheet(sim):
    assert column(sim, '=1+1,"a,b",-1', path="description") == ["'=1+1", "a,b", "-1"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (f"--vary {SCALE}", "PATH=VALUES"),
        ("--vary friction.scal=1", 'did you mean "scale"'),
        (f"--vary {SCALE}=1,,2", "a value is missing"),
        (f"--vary {SCALE}=linspce(0,1,3)", "no function"),
        (f"--vary {SCALE}=linspace(0,1)", "linspace(low,high,n)"),
        (f"--vary {SCALE}=linspace(0,1,2.5)", "whole number"),
        (f"--vary {SCALE}=logspace(-3,0,4)", "not exponents"),
        (f"--vary {SCALE}=range(0,1,0)", "empty"),
        (f"--vary {SCALE}=range(0,1,1e-300)", "limit"),
        (f"--vary {SCALE}=range(0,1e5,1) --vary {SPEED}=range(0,1e5,1)", "limit"),
        (f"--vary {SCALE}=uniform(0,1)", "--samples"),
        (f"--vary {SCALE}=1 --samples 3", "no --vary is random"),
        (f"--vary {SCALE}=1 --vary {SCALE}=2", "twice"),
        (f"--vary {SCALE}=1 --measure bodies.puk.x", "did you mean"),
        (f"--vary {SCALE}=1 --measure bodies.puck.x@9", "ends before"),
        (f"--vary {SCALE}=1 --shard 3/3", "I from 0"),
        (f"--vary {SCALE}=1 --resume", "-o FILE"),
        (f"--vary {SCALE}=1 --every 0.1", "--trajectories"),
        (f"--vary {SCALE}=1 --trajectories -o out.csv", "only HDF5"),
        (f"--vary {SCALE}=1 -o nowhere/out.csv", "cannot write"),
        ("--vary time.seconds=1,2 --trajectories -o out.h5", "same times"),
        ("--cases cases.csv -o out.csv", "cases.csv:3: error: there is no value for friction.scale"),
        ("--cases good.csv -o good.csv", "overwrite the input"),
    ],
)
def test_mistakes_are_refused_before_anything_is_written(sim, flags, message):
    Path("cases.csv").write_text(f"{SCALE},{SPEED}\n1,2\n,3\n")
    Path("good.csv").write_text(f"{SCALE}\n1\n")
    done = sim.call("sweep", "level.json", *X, *flags.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert sorted(map(str, Path().iterdir())) == ["cases.csv", "good.csv", "level.json"]


def test_a_refused_clock_leaves_the_cases_after_it_alone(sim):
    flags = ("--vary", "gravity.y=linspace(-1,-2,40)", "--vary", "time.seconds=0.5,1e30,0.25")
    sim.write("level.json", {"name": "puck", "position": [0, 9, 0]})
    done = sim.call("sweep", "level.json", *flags, "--measure", "bodies.puck.vy")
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    for row in rows:
        assert bool(row["error"]) == (float(row["time.seconds"]) > 1)
        if not row["error"]:
            assert float(row["bodies.puck.vy"]) == pytest.approx(
                float(row["gravity.y"]) * float(row["time.seconds"])
            )
    assert len(rows) == 120
