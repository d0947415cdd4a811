"""Files of format version 1 are read as they stand. Never write one again; add another beside it.

What they hold is checked against mechanics, since a later engine may give other last digits.
"""

import json
import math
import re
import shutil
from pathlib import Path

import h5py
import pytest

STORED = Path(__file__).parent / "data"
LEVELS = Path(__file__).parents[1] / "level" / "data"


def written(file):
    return json.loads(re.sub(r"(?m)^//.*", "", file.read_text()))


def keys_used(value, schema, records):
    """Pairs of a record's name and one of its keys."""
    for option in schema.get("anyOf", []):
        yield from keys_used(value, option, records)
    if isinstance(value, list) and "items" in schema:
        for item in value:
            yield from keys_used(item, schema["items"], records)
    if isinstance(value, dict) and "additionalProperties" in schema:
        for item in value.values():
            yield from keys_used(item, schema["additionalProperties"], records)
    if isinstance(value, dict) and "$ref" in schema:
        name = schema["$ref"].split("/")[-1]
        for key, item in value.items():
            yield name, key
            yield from keys_used(item, records[name]["properties"].get(key, {}), records)


def test_the_stored_levels_use_every_key(sim):
    schema = json.loads(sim.output("schema"))
    records = schema["$defs"]
    levels = sorted(LEVELS.glob("*.json"))
    used = {pair for level in levels for pair in keys_used(written(level), schema, records)}
    known = {(name, key) for name, record in records.items() for key in record["properties"]}
    assert {pair for pair in known - used if pair[1] != "description"} == set()


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_the_stored_level_with_sound_and_tests(sim):
    """The other stored levels are read in tests/level."""
    for name in ("sound.json", "wedge.obj"):
        shutil.copy(LEVELS / name, name)
    (heard,) = sim.rows("sound.json", "--final", "--table", "sound")
    assert (heard["emitter"], heard["listener"]) == ("horn", "ear")
    assert [float(heard["distance"]), float(heard["level"])] == pytest.approx([10, 80])

    sim.output("test", "sound.json", "--update")
    with h5py.File("sound.golden.h5") as golden:
        assert list(golden["time"]) == [0, 0.5, 1]
        read = json.loads(golden["level"][()])
    level = written(Path("sound.json"))
    for owner in level["zones"] + level["bodies"]:
        if isinstance(owner.get("shape"), str):
            dimensions = {"radius", "size", "normal", "offset", "vertices", "triangles"} & set(owner)
            owner["shape"] = {"type": owner["shape"], **{key: owner.pop(key) for key in dimensions}}
    level["bodies"][6]["shape"]["scale"] = [0.001] * 3
    for key, value in level.items():
        assert holds(read[key], value), key


def test_a_joint_as_an_editor_saves_it(sim):
    level = LEVELS / "saved-joint.json"
    load = sim.output(level, "--strict", "--measure", "joints.hook.force", "-o", "run.h5")
    assert float(load) == pytest.approx(2 * 9.81)
    sim.output("replay", "run.h5")


def samples(header, *rows):
    """A CSV table from functions of time."""
    lines = [",".join(map(str, (t, *row(t)))) for t in (0, 0.25, 0.5) for row in rows]
    return "\n".join([f"time,{header}", *lines, ""])


# Under a gravity of 8, a 2 kg puck slides from 4 m/s with the friction 0.25 of a material file, a 3 kg lamp
# hangs in a wind, a ball drops by 0.25 m and a rope falls freely. Loads are 0 until a step has been taken.
DRAG = 0.5 * 1.225 * math.pi * 0.5**2 * 2**2
TABLES = {
    "bodies": samples(
        "body,x,y,vx",
        lambda t: ("puck", 4 * t - t * t, 0.25, 4 - 2 * t),
        lambda t: ("lamp", 0, 10, 0),
        lambda t: ("drop", 0, max(0.5 - 4 * t * t, 0.25), 0),
        lambda t: ("cord", 0, 20 - 4 * t * t, 0),
    ),
    "joints": samples("joint,built,force", lambda t: ("hook", 1, math.hypot(24, DRAG) if t else 0)),
    "energy": samples("px,pz", lambda t: (8 - 4 * t, 0)),
    "particles": samples(
        "body,particle,x,vy", lambda t: ("cord", 0, -0.5, -8 * t), lambda t: ("cord", 1, 0.5, -8 * t)
    ),
    "sound": samples("emitter,listener,distance,level", lambda _: ("horn", "ear", 10, 60)),
}


def has_the_rows(sim, table, stored):
    """Whether diff finds the same rows in both, with the same numbers in the columns that the table has."""
    Path("known.csv").write_text(table)
    report = sim.call("diff", "known.csv", stored, "--atol", 1e-6).stdout
    return f"{table.count(chr(10)) - 1} rows in both files, 0 different" in report


# Events and contacts lie along the dimension `time` in the first, and along `row` in the second.
RUNS = [STORED / "tables-1.h5", STORED / "tables-1-rows.h5"]


@pytest.mark.parametrize("stored", RUNS)
@pytest.mark.parametrize("table", TABLES)
def test_the_tables_of_a_stored_run(sim, table, stored):
    assert has_the_rows(sim, TABLES[table], stored)


@pytest.mark.parametrize("stored", RUNS)
def test_a_stored_run_is_replayed_with_its_files_and_viewed(sim, stored):
    assert sim.call("replay", stored, "-o", "again.h5").returncode in (0, 1)
    with h5py.File("again.h5") as again:
        assert again["bodies/velocity"][-1, 0, 0] == pytest.approx(3)
    report = sim.call("diff", stored, stored).stdout
    assert all(table in report for table in [*TABLES, "events", "contacts", "wind"])
    sim.output("view", stored, "-o", "run.html")
    assert '"hook"' in Path("run.html").read_text()


def test_a_stored_sweep_with_a_grid_and_trajectories(sim):
    stored = STORED / "sweep-1.grid.h5"
    cases = [(gravity, material) for gravity in (-8, -4) for material in ("Ice", "Wood")]
    rows = "".join(f"{i},{g},{material},{4 + g / 2},\n" for i, (g, material) in enumerate(cases))
    Path("known.csv").write_text("case,gravity.y,bodies.ball.material,bodies.ball.y,error\n" + rows)
    sim.output("diff", "known.csv", stored, "--atol", 1e-9)
    grid = (
        "--vary",
        "gravity.y=-8,-4",
        "--vary",
        "bodies.ball.material=Ice,Wood",
        "--measure",
        "bodies.ball.y",
    )
    sim.output(
        "sweep", STORED / "golden" / "throw.json", *grid, "--trajectories", "--every", 0.5, "-o", "new.h5"
    )
    assert "bodies (12 rows)" in sim.output("diff", "new.h5", stored, "--atol", 1e-9)


def test_the_stored_level_with_machines(sim):
    """The motor feels 1 kg·m² each from the tube, its rotor and the rack, and has 6 N·m to spare."""
    angle = sim.output(LEVELS / "machines.json", "--measure", "joints.motor.position")
    assert float(angle) == pytest.approx(1, abs=1e-6)
