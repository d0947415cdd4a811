"""ferretsim replay"""

import shutil
from pathlib import Path

import h5py
import pytest

EXAMPLES = Path(__file__).parents[2] / "levels"
STORED = Path(__file__).parent / "data"


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--final"],
        ["--seconds", 0],
        ["--every", 0.1, "--seconds", 0.333],
        ["--every", 5, "--seconds", 0.102],
        ["--bodies", "ground,p*,tip", "--table", "contacts"],
        ["--bodies", "tip"],
        ["--set", "friction.scale=0.3", "--rate", 7, "--table", "wind"],
    ],
)
def test_a_replay_writes_the_same_bytes(sim, options):
    bodies = {"name": "puck"}, {"name": "a,b*", "repeat": {"count": [2, 1, 1], "step": [1, 0, 0]}}
    level = sim.write("a.json", *bodies, markers=[{"name": "tip", "parent": "puck"}])
    sim.output(level, *options, "-o", "run.h5")
    Path(level).unlink()
    sim.output("replay", "run.h5", "-o", "again.h5")
    assert Path("again.h5").read_bytes() == Path("run.h5").read_bytes()


def test_meshes_and_the_material_file_come_along(sim):
    shutil.copytree(EXAMPLES, "levels")
    sim.output("levels/marble-run.json", "--seconds", 0.5, "-o", "run.h5", "-o", "run.csv")
    shutil.rmtree("levels")
    sim.output("replay", "run.h5", "-o", "again.csv")
    assert Path("again.csv").read_bytes() == Path("run.csv").read_bytes()


def test_a_table_that_was_not_recorded(sim):
    sim.output("level.json", "--every", 0.5, "-o", "run.h5")
    for options in [], ["--every", 0.25, "--bodies", "puck"]:
        wanted = sim.output("level.json", "--table", "contacts", "--every", 0.5, *options)
        assert sim.output("replay", "run.h5", "--table", "contacts", *options) == wanted


def test_a_changed_number_is_a_difference(sim):
    sim.output("level.json", "-o", "run.h5")
    with h5py.File("run.h5", "r+") as run:
        run["bodies/position"][30, 1, 0] += 1e-9
    done = sim.call("replay", "run.h5", "-o", "again.csv")
    assert done.returncode == 1
    assert "still" in done.stdout
    assert Path("again.csv").read_text() == sim.output("level.json")


def test_files_of_format_version_1(sim):
    sim.output("replay", STORED / "golden" / "throw.golden.h5")
    # This one has contacts, whose last bits a better solver may change, and neither joints nor events.
    assert sim.call("replay", STORED / "format-1.h5", "-o", "again.h5").returncode in (0, 1)
    sim.output("diff", "again.h5", STORED / "format-1.h5", "--atol", 1e-3)


def test_what_cannot_be_replayed_is_refused(sim):
    sim.output("level.json", "-o", "run.h5", "-o", "run.csv", "-o", "newer.h5")
    whole = Path("run.h5").read_bytes()
    Path("cut.h5").write_bytes(whole[: len(whole) // 2])
    h5py.File("foreign.h5", "w").close()
    with h5py.File("newer.h5", "r+") as run:
        run.attrs["formatVersion"] = 99
    for file in "run.csv", "cut.h5", "foreign.h5", "newer.h5", "missing.h5":
        done = sim.call("replay", file)
        assert done.returncode == 2
        assert file in done.stderr
    assert sim.call("replay", "run.h5", "--final").returncode == 2
    assert sim.call("replay", "run.h5", "-o", "run.h5").returncode == 2
    assert Path("run.h5").read_bytes() == whole
