"""Every command that reads HDF5 says what is wrong with a file that is cut short, damaged or not its own."""

from pathlib import Path

import h5py
import pytest

NAME = "level.golden.h5"
COMMANDS = [
    ("diff", NAME, "good.h5"),
    ("view", NAME, "-o", "out.html"),
    ("replay", NAME),
    ("merge", NAME, "-o", "out.csv"),
    ("test", "level.json"),
    ("fit", "level.json", "--free", "friction.scale=0:1", "--to", NAME),
]
SHARD = ("sweep", "level.json", "--vary", "gravity.x=1,2", "--measure", "bodies.puck.x", "--shard", "0/1")


def assert_refused(sim, cause, commands=COMMANDS):
    for command in commands:
        done = sim.call(*command)
        assert done.returncode == 2, (command, done.stdout, done.stderr)
        assert f"{NAME}: error: cannot read it: {cause}" in done.stdout + done.stderr, command
    assert not list(Path().glob("out*"))


@pytest.fixture
def good(sim):
    sim.output("level.json", "-o", "good.h5")
    return Path("good.h5").read_bytes()


@pytest.mark.parametrize("kept", [50, 4096, -1])
def test_cut_short(sim, good, kept):
    Path(NAME).write_bytes(good[:kept])
    assert_refused(sim, "it is an HDF5 file that was cut short")


def test_not_hdf5(sim, good):
    for contents in (b"", b"time,body,x\n", good.replace(b"\r\n", b"\n")):
        Path(NAME).write_bytes(contents)
        assert_refused(sim, "it is not an HDF5 file")


@pytest.mark.usefixtures("good")
@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({}, "it is an HDF5 file, but not one that ferretsim wrote"),
        ({"format": [1, 2], "formatVersion": "1"}, "it is an HDF5 file, but not one that ferretsim wrote"),
        ({"format": "ferretsim", "formatVersion": 2}, "it has format version 2"),
    ],
)
def test_foreign(sim, attributes, cause):
    with h5py.File(NAME, "w") as file:
        file["bodies"] = [1, 2, 3]
        file.attrs.update(attributes)
    assert_refused(sim, cause)


@pytest.mark.parametrize("member", ["level", "bodies/position"])
def test_a_member_is_missing(sim, good, member):
    Path(NAME).write_bytes(good)
    with h5py.File(NAME, "r+") as file:
        del file[member]
    assert_refused(sim, f"/{member} is missing", COMMANDS[:3])


@pytest.mark.parametrize("text", ["{", "{}"])
def test_a_sweep_whose_columns_are_damaged(sim, text):
    sim.output(*SHARD, "-o", "good.h5", "-o", NAME)
    with h5py.File(NAME, "r+") as file:
        file.attrs["sweep"] = text
    assert_refused(sim, "its attribute `sweep` is damaged", [COMMANDS[0], COMMANDS[1], COMMANDS[3]])


def test_a_file_that_was_compressed_or_renamed_is_still_read(sim, good):
    Path("run.hdf5").write_bytes(good)
    with h5py.File("run.hdf5", "r+") as file:
        for name, options in {"bodies/rotation": {"compression": 9}, "bodies/position": {}}.items():
            cells = file[name][()]
            del file[name]
            file.create_dataset(name, data=cells, **options)
    sim.output("diff", "run.hdf5", "good.h5")
    sim.output("fit", "level.json", "--free", "friction.scale=0.9:1.1", "--to", "run.hdf5")
