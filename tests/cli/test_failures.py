"""Runs that do not reach their end."""

import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import h5py
import pandas as pd
import pytest

FILES = ["-o", "out.csv", "-o", "out.h5"]


@pytest.fixture(autouse=True)
def earlier_files_survive(sim):
    for name in FILES[1::2]:
        Path(name).write_text("earlier")
    yield
    assert [Path(name).read_text() for name in FILES[1::2]] == ["earlier"] * 2
    assert not list(Path().glob("*.tmp"))


def partial_times():
    table = pd.read_csv("out.partial.csv", float_precision="round_trip")
    times = list(table.time[table.body == "puck"])
    with h5py.File("out.partial.h5") as run:
        assert run.attrs["complete"] == 0
        assert list(run["time"][:]) == times
        assert len(run["bodies/position"]) == len(run["energy/total"]) == len(times)
    return times


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM])
def test_interruption(sim, number):
    command = sim.command("level.json", "--seconds", 1e7, *FILES)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not any(file.stat().st_size for file in Path().glob("out.csv.*")):
            time.sleep(0.01)
        process.send_signal(number)
        assert "out.partial.h5" in process.communicate()[1]
    assert process.returncode == -number
    times = partial_times()
    assert times == [k / 60 for k in range(len(times))] != []


def test_a_hang_up_does_not_stop_a_run_under_nohup(sim):
    command = ["nohup", *sim.command("level.json", "--seconds", 1e7, *FILES)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not any(file.stat().st_size for file in Path().glob("out.csv.*")):
            time.sleep(0.01)
        process.send_signal(signal.SIGHUP)
        (growing,) = Path().glob("out.csv.*")
        size = growing.stat().st_size
        while process.poll() is None and growing.stat().st_size < size + 2_000_000:
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == -signal.SIGTERM


@pytest.mark.parametrize(
    "words",
    [
        "level.json --seconds 1e7 -o page.html",
        "replay long.h5 -o page.html",
        "test level.json --seconds 1e7 --junit report.xml",
    ],
)
def test_an_interruption_leaves_no_scratch_folder(sim, words):
    sim.output("level.json", "-o", "level.golden.h5", "-o", "long.h5")
    with h5py.File("long.h5", "r+") as run:
        run["level"][()] = json.dumps({**json.loads(run["level"][()]), "time": {"seconds": 1e7}})
    scratch = Path("scratch").resolve()
    scratch.mkdir()
    with subprocess.Popen(sim.command(*words.split()), env={**os.environ, "TMPDIR": str(scratch)}) as process:
        while process.poll() is None and not any(scratch.iterdir()):
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert not list(scratch.iterdir())


def test_a_state_that_stops_being_finite(sim):
    level = sim.write("wild.json", {"name": "puck", "mass": 1e-6, "force": [1e305, 0, 0]})
    done = sim.call(level, *FILES)
    assert done.returncode == 3
    assert "puck" in done.stderr
    assert partial_times() == [0]


@pytest.mark.parametrize("name", FILES[1::2])
@pytest.mark.parametrize(("seconds", "room"), [(1, 0), (1, 3000), (300, 200_000)])
def test_a_file_that_cannot_grow(sim, name, seconds, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    # Given a folder for it, the thread sanitizer writes a file of its own before main, and dies of the limit.
    env = {**os.environ, "TMPDIR": "missing"}
    done = sim.call("level.json", "--seconds", seconds, "-o", name, preexec_fn=limit, env=env)
    assert (done.returncode, done.stderr) == (3, f"error: cannot write {name}: File too large\n")
    assert sorted(map(str, Path().iterdir())) == ["level.json", "out.csv", "out.h5"]


def test_a_full_standard_output(sim):
    with Path("/dev/full").open("w") as full:
        done = sim.call("level.json", stdout=full)
    assert (done.returncode, done.stderr) == (
        3,
        "error: cannot write standard output: No space left on device\n",
    )


def test_an_input_is_never_an_output(sim):
    pairs = "#stuff\nstuff;stuff;1;0;0.3;0.2\n"
    Path("pairs.csv").write_text(pairs)
    level = sim.write("level.csv", {"name": "puck"}, materialFile="pairs.csv")
    assert sim.call(level, "-o", "./pairs.csv").returncode == 2
    assert sim.call(level, "-o", level).returncode == 2
    with Path(level).open() as text:
        assert sim.call("-", "-o", level, stdin=text).returncode == 2
    assert Path("pairs.csv").read_text() == pairs
    assert Path(level).read_text().startswith("{")


def test_the_wind_on_a_marker_is_no_measure(sim):
    level = sim.write("marked.json", {"name": "puck"}, markers=[{"name": "tip", "parent": "puck"}])
    done = sim.call(level, "--measure", "wind.tip.fx")
    assert (done.returncode, "names a marker" in done.stderr) == (2, True)
