"""`run` gives what the program writes."""

import pickle

import h5py
import numpy as np
import pytest

import ferretsim
from scenes import LEVELS, ROOT, adrift, ball

TABLES = ["bodies", "joints", "energy", "events", "contacts", "wind", "fluid", "particles", "sound"]
AXES = {"row", "xyz", "xyzw"}


@pytest.mark.filterwarnings("ignore::ferretsim.LevelWarning")
@pytest.mark.parametrize(
    "level",
    [ROOT / "tests/determinism/levels/harbour.json", LEVELS / "passing-bell.json", LEVELS / "flag.json"],
)
def test_every_table_is_that_of_the_hdf5_file(program, level):
    tables = [word for table in TABLES for word in ("--table", table)]
    program(level, "--seconds", 0.31, "--every", 0.1, "--columns", "all", *tables, "-o", "run.h5")
    run = ferretsim.run(level, seconds=0.31, every=0.1, columns="all")
    with h5py.File("run.h5") as file:
        assert np.array_equal(run.time, file["time"])
        for name in TABLES:
            table = getattr(run, name)
            assert set(table) == set(file[name]) - AXES
            for key, array in table.items():
                stored = file[name][key]
                assert array.shape == stored.shape
                assert array.tolist() == (stored.asstr() if array.dtype.kind == "U" else stored)[()].tolist()


def test_a_dict_may_hold_arrays_and_be_changed():
    level = {"bodies": [ball(velocity=np.array([1.0, 0, 0]))]}
    run = ferretsim.run(level, seconds=2, final=True, set={"gravity": (0, np.float32(-3), 0)})
    assert run.bodies.names == ["ball"]
    assert run.bodies.position.ravel() == pytest.approx([2, -6, 0])
    assert np.array_equal(pickle.loads(pickle.dumps(run)).bodies.position, run.bodies.position)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"set": {"bodies.bal.mass": 1}}, 'did you mean "ball"'),
        ({"every": 0}, "positive"),
        ({"every": 1, "final": True}, "not both"),
        ({"tables": "bodys"}, "no table"),
        ({"columns": "sped"}, "speed"),
        ({"bodies": "bell"}, "bell"),
        ({"threads": 0}, "threads"),
    ],
)
def test_a_mistake_is_a_level_error(options, message):
    with pytest.raises(ferretsim.LevelError, match=message):
        ferretsim.run(adrift(), **options)


def test_an_overflow_is_a_run_error():
    with pytest.raises(ferretsim.RunError, match="ball"):
        ferretsim.run(adrift(ball(velocity=[1e308, 0, 0])), seconds=100, rate=0.01)


def test_warnings_of_the_level_and_the_run_blame_the_caller():
    level = adrift(materials={"glue": {"friction": 5}}, wind={"velocity": [30, 0, 0]})
    with pytest.warns(ferretsim.LevelWarning) as caught:
        ferretsim.run(level)
        ferretsim.World(level).step(2)
        ferretsim.Batch(level, 3).step(2)
    assert ["maxSpeed" in str(each.message) for each in caught] == [False, True] * 3
    assert {each.filename for each in caught} == {__file__}
