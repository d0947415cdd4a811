"""The files as h5py, h5dump, xarray and pandas see them, with no options."""

import json
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
import xarray as xr

STORED = Path(__file__).parent / "data"
VECTORS = {
    "position": "x y z",
    "rotation": "qx qy qz qw",
    "velocity": "vx vy vz",
    "angularVelocity": "wx wy wz",
}


def exact(file):
    return pd.read_csv(file, float_precision="round_trip")


def outline(file):
    """Every dataset with its type, units and the names and fixed sizes of its axes."""
    found = {}

    def note(name, item):
        if isinstance(item, h5py.Dataset):
            axes = [
                (axis[0].attrs["NAME"], size)
                for axis, size in zip(item.dims, item.shape, strict=True)
                if len(axis)
            ]
            fixed = [axis for axis in axes if axis[0] not in (b"time", b"row")]
            found[name] = (item.dtype, item.attrs.get("units"), fixed)

    with h5py.File(file) as opened:
        opened.visititems(note)
        return found, {key: opened.attrs[key] for key in ("format", "formatVersion", "complete")}


def test_hdf5_holds_the_numbers_of_the_csv_over_many_chunks(sim):
    crowd = {"name": "p", "repeat": {"count": [1, 1, 70], "step": [0, 0, -1]}}
    flags = [sim.write("crowd.json", crowd), "--seconds", 3.01]
    sim.output(*flags, "-o", "bodies.csv")
    sim.output(*flags, "--table", "energy", "-o", "energy.csv")
    sim.output(*flags, "--table", "contacts", "-o", "contacts.csv", "-o", "run.h5")
    bodies, energy, contacts = map(exact, ["bodies.csv", "energy.csv", "contacts.csv"])
    with h5py.File("run.h5") as run:
        assert list(run["bodies/name"].asstr()) == [f"p_{i}" for i in range(70)]
        assert run["bodies/time"] == run["energy/time"] == run["time"]
        assert np.array_equal(run["time"], energy.time)
        for name, columns in VECTORS.items():
            assert np.array_equal(
                run["bodies"][name], bodies[columns.split()].to_numpy().reshape(182, 70, -1)
            )
        assert np.array_equal(run["energy/total"], energy.total)
        assert np.array_equal(run["energy/angularMomentum"], energy[["lx", "ly", "lz"]])
        assert np.array_equal(run["contacts/time"], contacts.time)
        assert np.array_equal(run["contacts/position"], contacts[["x", "y", "z"]])
        assert list(run["contacts/a"].asstr()[:]) == list(contacts.a)


@pytest.mark.parametrize("engine", [None, "h5netcdf"])
def test_xarray(sim, engine):
    sim.output("level.json", "--table", "contacts", "-o", "run.h5")
    with xr.open_dataset("run.h5", group="bodies", engine=engine) as bodies:
        assert bodies.rotation.dims == ("time", "name", "xyzw")
        assert (bodies.time.units, bodies.position.units) == ("s", "m")
        assert bodies.velocity.sel(time=0.5, name="puck", xyz="x").item() == pytest.approx(
            4 - 9.81 / 4, abs=1e-4
        )
    with xr.open_dataset("run.h5", group="energy", engine=engine) as energy:
        assert energy.kinetic.sel(time=0).item() == 8
    with xr.open_dataset("run.h5", group="contacts", engine=engine) as contacts:
        assert list(contacts.a.swap_dims(row="time").sel(time=0.5).values) == ["puck", "still"]


def test_a_dimension_has_the_length_that_it_has_in_the_groups_above(sim):
    """Which xarray.open_datatree needs."""
    tables = [word for table in ("contacts", "wind", "particles", "sound") for word in ("--table", table)]
    sim.output("level.json", *tables, "-o", "run.h5")
    sweep = ["sweep", "level.json", "--vary", "gravity.x=0,1", "--measure", "bodies.puck.x"]
    sim.output(*sweep, "--trajectories", "-o", "sweep.h5")
    for name in "run.h5", "sweep.h5":
        with h5py.File(name) as file:
            groups = [key for key, item in file.items() if isinstance(item, h5py.Group)]
        assert "bodies" in groups
        root = xr.load_dataset(name).sizes
        for group in groups:
            sizes = xr.load_dataset(name, group=group).sizes
            assert {key: sizes[key] for key in root if key in sizes}.items() <= root.items(), group


def test_a_sweep_with_more_measures_than_an_hdf5_attribute_can_list(sim):
    times = [k / 10_000 for k in range(5000)]
    measures = [word for time in times for word in ("--measure", f"bodies.puck.vx@{time}")]
    sim.output(
        "sweep", "level.json", "--vary", "friction.scale=1,0.5", *measures, "-o", "a.h5", "-o", "a.csv"
    )
    sim.output("diff", "a.h5", "a.csv")
    with h5py.File("a.h5") as sweep:
        last = sweep[f"bodies.puck.vx@{times[-1]}"]
        assert last.dims[0][0].name == "/friction.scale"
        assert last[:] == pytest.approx([4 - scale * 0.5 * 9.81 * times[-1] for scale in (1, 0.5)])


def test_an_output_is_written_through_a_link(sim):
    Path("results").mkdir()
    for name in "a.csv", "a.h5", "a.html":
        Path(name).symlink_to(f"results/{name}")
        for _ in ("dangling", "leading to a file"):
            sim.output("level.json", "-o", name)
            assert Path(name).is_symlink()
            assert Path("results", name).stat().st_size > 0
    assert Path("results/a.csv").read_text() == sim.output("level.json")


def test_a_bad_ending_gets_the_list_of_good_ones(sim):
    done = sim.call("level.json", "-o", "run.txt")
    assert done.returncode == 2
    assert all(ending in done.stderr for ending in (".csv", ".h5", ".hdf5", ".html"))


def test_names_come_back_as_they_were(sim):
    names = ['crate, "big"', "Würfel 箱", "two\nlines", "=1+1"]
    sim.output(
        sim.write("names.json", *({"name": name} for name in names)), "--final", "-o", "a.csv", "-o", "a.h5"
    )
    assert list(pd.read_csv("a.csv").body) == [*names[:3], "'=1+1"]
    with h5py.File("a.h5") as run:
        assert list(run["bodies/name"].asstr()) == names


def test_a_level_where_nothing_moves(sim):
    sim.output(sim.write("bare.json"), "--table", "contacts", "-o", "run.h5", "-o", "run.csv")
    assert pd.read_csv("run.csv").empty
    with xr.open_dataset("run.h5", group="bodies") as bodies:
        assert bodies.position.shape == (61, 0, 3)
    subprocess.run(["h5dump", "run.h5"], check=True, capture_output=True)


def test_the_level_inside_runs_the_same(sim):
    pairs = "#stuff\nstuff;stuff;1;0;0.3;0.2\n"
    Path("pairs.mat").write_text(pairs)
    level = sim.write("mat.json", {"name": "puck"}, materialFile="pairs.mat")
    sim.output(level, "--set", "friction.scale=0.3", "--seconds", 0.7, "-o", "run.h5", "-o", "run.csv")
    with h5py.File("run.h5") as run:
        inside, file = run["level"].asstr()[()], run["levelFiles/0"]
        assert (file.attrs["name"], file[:].tobytes().decode()) == ("pairs.mat", pairs)
    assert json.loads(inside)["friction"]["scale"] == 0.3
    assert sim.output("-", input=inside) == Path("run.csv").read_text()


def test_hdf5_has_no_timestamps_and_the_same_bytes_each_time(sim):
    sim.output("level.json", "--table", "contacts", "-o", "a.h5")
    sim.output("level.json", "--table", "contacts", "-o", "b.h5", "--threads", 1)
    assert Path("a.h5").read_bytes() == Path("b.h5").read_bytes()
    listing = subprocess.run(["h5ls", "-rv", "a.h5"], check=True, capture_output=True, text=True).stdout
    assert "/bodies/position" in listing
    assert "Modified" not in listing
    assert "1.5475" in subprocess.run(["h5dump", "a.h5"], check=True, capture_output=True, text=True).stdout


def test_format_version_1_is_still_what_is_written(sim):
    stored = STORED / "format-1.h5"
    with h5py.File(stored) as run:
        level = run["level"].asstr()[()]
    sim.output("-", "--table", "contacts", "-o", "run.h5", input=level)
    (datasets, attributes), (old_datasets, old_attributes) = outline("run.h5"), outline(stored)
    assert attributes == old_attributes == {"format": "ferretsim", "formatVersion": 1, "complete": 1}
    assert {name: datasets.get(name) for name in old_datasets} == old_datasets
    with h5py.File("run.h5") as new, h5py.File(stored) as old:
        assert np.allclose(new["bodies/velocity"], old["bodies/velocity"], atol=1e-4)
