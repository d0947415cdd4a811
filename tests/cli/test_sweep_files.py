"""A sweep's files: HDF5, shards, the journal, kills and full disks."""

import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xarray as xr

ROOT = Path(__file__).parents[2]
STORED = Path(__file__).parent / "data"
SWEEP = ("sweep", "level.json", "--measure", "bodies.puck.x")
MIXED = (*SWEEP, "--vary", "bodies.puck.material=stuff,Ice", "--vary", "bodies.puck.mass=1,-1,null")
TRAJECTORIES = ("--trajectories", "--every", 0.3)
JOURNAL = Path("out.csv.journal")
IDENTITY_END = 26 + 16 + 48  # the heading, a record's frame and six words


def scales(count):
    return (*SWEEP, "--vary", f"friction.scale=linspace(1,2,{count})")


def within(room):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))}


def names():
    return sorted(map(str, Path().iterdir()))


def stop_when_journal_has(sim, command, size, how):
    with subprocess.Popen(sim.command(*command), stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                if JOURNAL.stat().st_size >= size:
                    process.send_signal(how)
                    break
            except FileNotFoundError:
                pass
            time.sleep(0.0005)
    return process.returncode


@pytest.mark.parametrize("engine", [None, "h5netcdf"])
def test_xarray_finds_named_coordinates(sim, engine):
    assert sim.call(*MIXED, *TRAJECTORIES, "-o", "out.h5").returncode == 3
    dims = ("bodies.puck.material", "bodies.puck.mass")
    good, bad = ({dims[0]: "stuff", dims[1]: mass} for mass in ("1", "-1"))
    with xr.open_dataset("out.h5", engine=engine) as sweep:
        assert sweep["bodies.puck.x"].dims == sweep.error.dims == dims
        assert sweep["bodies.puck.x"].sel(good).item() == pytest.approx(16 / 9.81, abs=1e-4)
        assert np.isnan(sweep["bodies.puck.x"].sel(bad).item())
        assert "mass" in str(sweep.error.sel(bad).item())
    with xr.open_dataset("out.h5", group="bodies", engine=engine) as bodies:
        assert bodies.rotation.dims == (*dims, "time", "name", "xyzw")
        assert list(bodies.time.values) == [0, 0.3, 0.6, 0.9, 1]
        speeds = bodies.velocity.sel(good).sel(name="puck", xyz="x").values
        assert speeds == pytest.approx(np.maximum(4 - 4.905 * bodies.time.values, 0), abs=1e-4)
        assert np.isnan(bodies.position.sel(bad).values).all()


def test_a_grid_of_several_chunks_holds_what_the_csv_does(sim):
    counts = {"position.x": 2, "position.z": 91, "velocity.x": 91}
    grid = [f"--vary=bodies.puck.{key}=range(0,{count},1)" for key, count in counts.items()]
    sim.output(*SWEEP, *grid, "--seconds", 0, "--measure", "bodies.puck.vx", "-o", "a.csv", "-o", "a.h5")
    with xr.open_dataset("a.h5") as sweep:
        flat = sweep.to_dataframe().reset_index()
    table = pd.read_csv("a.csv").drop(columns="error")
    assert (flat[table.columns].to_numpy() == table.to_numpy()).all()


@pytest.mark.parametrize("count", [1, 4, 8])
def test_shards_merge_to_the_same_bytes(sim, count):
    sweep = (*MIXED, *TRAJECTORIES)
    sim.call(*sweep, "-o", "one.csv", "-o", "one.h5")
    for i in range(count):
        sim.call(*sweep, "--shard", f"{i}/{count}", "-o", f"{i}.csv", "-o", f"{i}.h5")
    order = random.Random(count).sample(range(count), count)
    sim.output("merge", *(f"{i}.h5" for i in order), "-o", "all.h5", "-o", "all.csv")
    sim.output("merge", *(f"{i}.{('csv', 'h5')[i % 2]}" for i in order), "-o", "mixed.csv")
    assert Path("all.h5").read_bytes() == Path("one.h5").read_bytes()
    assert Path("all.csv").read_text() == Path("mixed.csv").read_text() == Path("one.csv").read_text()


def test_merge_refuses_all_but_a_whole_set(sim):
    for i in range(3):
        sim.output(*scales(9), "--shard", f"{i}/3", "-o", f"{i}.csv")
    sim.output(*scales(9), "--shard", "2/3", "--seconds", 2, "-o", "other.csv")
    sim.output(*scales(9), "--shard", "2/4", "-o", "quarter.csv")
    sim.output(*scales(9), "-o", "whole.csv")
    Path("cut.csv").write_text("".join(Path("2.csv").read_text().splitlines(keepends=True)[:-1]))
    before = names()
    for files, message in {
        "0.csv 1.csv -o all.csv": "a shard is missing: 2/3",
        "1.csv -o all.csv": "shards are missing: 0/3, 2/3",
        "0.csv 1.csv 1.csv 2.csv -o all.csv": "1/3 is given twice",
        "0.csv 1.csv other.csv -o all.csv": "different sweep",
        "0.csv 1.csv quarter.csv -o all.csv": "one of 4 shards",
        "0.csv 1.csv cut.csv -o all.csv": "ends before case 8",
        "whole.csv -o all.csv": "not a finished shard",
        "0.csv 1.csv 2.csv -o all.h5": "only into CSV",
        "0.csv 1.csv 2.csv -o 1.csv": "overwrite the input",
    }.items():
        done = sim.call("merge", *files.split())
        assert (done.returncode, names()) == (2, before)
        assert message in done.stderr


def test_kills_at_random_moments_change_no_byte(sim):
    sweep = (*scales(3000), "--seconds", 0.1, "--threads", 1)
    sim.output(*sweep, "-o", "one.csv", "-o", "one.h5")
    command = (*sweep, "-o", "out.csv", "-o", "out.h5", "--resume")
    for size in [0, *sorted(random.Random(5).sample(range(3000 * 32), 3)), 3000 * 32]:
        stop_when_journal_has(sim, command, size, signal.SIGKILL)
        for file in map(Path, ("out.csv", "out.h5")):
            assert not file.exists() or file.read_bytes() == file.with_stem("one").read_bytes()
    sim.output(*command)
    assert names() == ["level.json", "one.csv", "one.h5", "out.csv", "out.h5"]
    assert all(Path("out" + end).read_bytes() == Path("one" + end).read_bytes() for end in (".csv", ".h5"))


def test_an_interrupted_sweep_leaves_what_it_has(sim):
    command = (*scales(10**8), "-o", "out.csv", "-o", "out.h5")
    assert stop_when_journal_has(sim, command, 2000, signal.SIGINT) == -signal.SIGINT
    assert names() == ["level.json", "out.csv.journal", "out.partial.csv", "out.partial.h5"]
    with xr.open_dataset("out.partial.h5") as partial:
        assert partial.complete == 0
        assert list(partial.case.values) == list(pd.read_csv("out.partial.csv").case) != []


@pytest.mark.parametrize("room", [10, 50, 1001, 2503, 8000])
def test_a_full_disk_tears_a_record_and_loses_nothing_else(sim, room):
    sim.output(*scales(100), "-o", "one.h5")
    Path("out.h5").write_text("earlier")
    done = sim.call(*scales(100), "-o", "out.h5", **within(room))
    assert (done.returncode, Path("out.h5").read_text()) == (3, "earlier")
    assert "File too large" in done.stderr
    assert names() == ["level.json", "one.h5", "out.h5", "out.h5.journal"]
    sim.output(*scales(100), "-o", "out.h5", "--resume")
    assert Path("out.h5").read_bytes() == Path("one.h5").read_bytes()


def test_a_journal_of_other_work_is_left_alone(sim):
    sim.write("level.json", {"name": "puck"}, materialFile="a.mat")
    Path("a.mat").write_text("#Oak\nOak;Oak;1;0.4;0.5;0.4\n")
    sweep = (*scales(100), "-o", "out.csv", "--threads", 1)
    sim.call(*sweep, **within(2000))
    journal = JOURNAL.read_bytes()

    def refusal(*flags):
        done = sim.call(*sweep, *flags)
        assert (done.returncode, JOURNAL.read_bytes()) == (2, journal)
        return done.stderr

    assert "the level" in refusal("--resume", "--seconds", 2)
    assert "the level" in refusal("--seconds", 2)
    assert "the command" in refusal("--resume", "--measure", "bodies.puck.y")
    assert "--shard" in refusal("--resume", "--shard", "0/2")
    Path("a.mat").write_text("#Elm\nElm;Elm;1;0.4;0.5;0.4\n")
    assert "a file that the level names" in refusal("--resume")


def test_a_finished_shard_is_not_run_again(sim):
    shard = (*MIXED, "--shard", "0/2", "-o", "out.csv", "--resume", "--stats")
    first, second = sim.call(*shard), sim.call(*shard)
    assert (first.returncode, second.returncode) == (3, 3)
    assert '"cases": 3' in first.stderr
    assert '"cases": 0' in second.stderr


def test_the_stored_journal_is_read(sim):
    """It has all six cases. Its identity is replaced, since that names the release that wrote it."""
    sim.call(*MIXED, "-o", "out.csv", **within(IDENTITY_END))
    stored = (STORED / "sweep-1.journal").read_bytes()
    JOURNAL.write_bytes(stored[:26] + JOURNAL.read_bytes()[26:] + stored[IDENTITY_END:])
    assert '"cases": 0' in sim.call(*MIXED, "-o", "out.csv", "--resume", "--stats").stderr
    table = pd.read_csv("out.csv")
    assert table["bodies.puck.x"][0] == pytest.approx(16 / 9.81, abs=1e-4)
    assert list(table.error.notna()) == [False, True, False] * 2


def test_stored_shards_are_merged(sim):
    shards = STORED / "sweep-1.shard0.h5", STORED / "sweep-1.shard1.csv"
    sim.output("merge", *shards, "-o", "all.csv")
    table = pd.read_csv("all.csv")
    assert list(table["bodies.puck.x"]) == pytest.approx(list(16 / 9.81 / table["friction.scale"]), abs=1e-4)
    assert list(table.case) == [0, 1, 2]
