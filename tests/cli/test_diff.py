"""ferretsim diff: what counts as a difference, what does not, and what the report says."""

import json
import math
import random
import shutil
from pathlib import Path

import h5py
import pandas
import pytest

G = 9.81


@pytest.fixture
def run(sim):
    """a.csv and a.h5, in which the puck slides for a second; nudged.*, with 0.1% more friction."""
    sim.output("level.json", "--seconds", 1, "-o", "a.csv", "-o", "a.h5")
    nudge = ["--set", "bodies.puck.friction.scale=1.001"]
    sim.output("level.json", "--seconds", 1, *nudge, "-o", "nudged.csv", "-o", "nudged.h5")
    return sim


def code(sim, *args):
    return sim.call("diff", *args).returncode


def findings(sim, *args):
    done = sim.call("diff", *args, "--json")
    report = json.loads(done.stdout)
    assert done.returncode == (0 if report["agree"] else 1)
    return report


def refusal(sim, *args):
    done = sim.call("diff", *args)
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


def exact(name):
    return pandas.read_csv(name, float_precision="round_trip")


def test_every_table_agrees_across_formats(sim):
    hinge = {"name": "pin", "jointType": "Hinge", "entityId": "puck", "axis": [0, 1, 0]}
    rope = {"name": "rope", "type": "rope", "position": [0, 2, 5], "length": 1}
    bodies = {"name": "puck", "lockRotation": False}, {"name": "ball", "position": [5, 0.3, 0]}
    sim.write("all.json", *bodies, joints=[hinge], softBodies=[rope], wind={"velocity": [1, 0, 0]})
    run = "all.json", "--seconds", 0.3
    sim.output(*run, "--table", "contacts", "--table", "wind", "--table", "particles", "-o", "all.h5")
    for table in "bodies", "joints", "energy", "events", "contacts", "wind", "particles":
        sim.output(*run, "--table", table, "-o", "one.csv")
        rows = exact("one.csv")
        assert len(rows) > 0
        assert findings(sim, "one.csv", "all.h5")["tables"][table]["rows"] == len(rows)
        number = rows.dropna(axis=1).select_dtypes("number").columns[-1]
        rows = rows.astype(dict.fromkeys(rows.select_dtypes("number").columns, float))
        rows.to_csv("saved.csv")
        assert code(sim, "all.h5", "saved.csv") == 0
        rows.loc[len(rows) - 1, number] += 1
        rows.to_csv("changed.csv")
        assert findings(sim, "changed.csv", "all.h5")["first"]["column"] == number


def test_the_report_gives_the_parting_the_worst_error_and_the_cause(run):
    report = findings(run, "nudged.h5", "a.h5")
    assert (report["first"]["time"], report["first"]["name"]) == (1 / 60, "puck")
    by_name = report["tables"]["bodies"]["byName"]
    assert list(by_name) == ["puck"]
    shortening = 4**2 / (2 * 0.5 * G) * (1 - 1 / 1.001)
    assert by_name["puck"]["worst"]["position"]["error"] == pytest.approx(shortening, rel=0.02)
    assert report["level"] == {"bodies.puck.friction.scale": {"a": "1.001", "b": None}}
    text = run.call("diff", "nudged.h5", "a.h5").stdout
    assert "x of puck" in text
    assert "bodies.puck.friction.scale is 1.001 in nudged.h5 and absent in a.h5" in text


@pytest.mark.parametrize(
    ("flags", "want"),
    [
        ("--atol 1e-2", 0),
        ("--atol 1e-3", 1),
        ("--tol position=2e-3 --tol velocity=5e-3", 0),
        ("--tol X=2e-3 --tol vx=5e-3", 0),
        ("--tol bodies=1e-2", 0),
        ("--tol position=1", 1),
        ("--atol 1 --tol position=1e-3", 1),
        ("--tol position=1 --tol x=1e-3 --tol velocity=1", 1),
        ("--rtol 2e-3 --tol velocity=5e-3", 0),
        ("--rtol 5e-4 --tol velocity=5e-3", 1),
    ],
)
def test_tolerances(run, flags, want):
    # The puck stops 1.6 mm sooner, and by then is 4 mm/s slower.
    assert code(run, "nudged.csv", "a.h5", *flags.split()) == want


def test_the_relative_tolerance_is_of_the_second_file(sim):
    Path("one.csv").write_text("time,body,x\n0,p,1\n")
    Path("two.csv").write_text("time,body,x\n0,p,2\n")
    assert code(sim, "one.csv", "two.csv", "--rtol", 0.5) == 0
    assert code(sim, "two.csv", "one.csv", "--rtol", 0.5) == 1


def test_rotations_differ_by_their_angle(sim):
    for name, angle, sign in ("a", 1, 1), ("flipped", 1, -1), ("turned", 1.01, -1):
        q = sign * math.sin(angle / 2), sign * math.cos(angle / 2)
        Path(f"{name}.csv").write_text(f"time,body,qx,qy,qz,qw\n0,p,0,{q[0]},0,{q[1]}\n")
    assert code(sim, "a.csv", "flipped.csv") == 0
    assert code(sim, "a.csv", "turned.csv", "--tol", "rotation=0.0101") == 0
    report = findings(sim, "a.csv", "turned.csv", "--tol", "rotation=0.0099", "--atol", 1)
    assert report["tables"]["bodies"]["worst"]["rotation"]["error"] == pytest.approx(0.01)


def test_what_is_missing_or_not_a_number_differs_at_any_tolerance(run):
    rows = exact("a.csv")
    changes = {
        "body": rows[rows.body != "still"],
        "time": rows[rows.time != 0.5],
        "end": rows[rows.time <= 0.5],
        "column": rows.drop(columns="vz"),
        "repeat": pandas.concat([rows[:1], rows]),
        "late": rows.assign(time=rows.time + 2e-6),
        "nan": rows.assign(x=rows.x.mask(rows.index == 7)),
        "turn": rows.assign(qw=rows.qw.mask(rows.index == 7)),
    }
    for name, changed in changes.items():
        changed.to_csv(f"{name}.csv", index=False)
        for pair in (f"{name}.csv", "a.h5"), ("a.csv", f"{name}.csv"):
            assert not findings(run, *pair, "--atol", 9, "--tol", "rotation=9")["agree"], name
    assert code(run, "nan.csv", "nan.csv", "--atol", 9) == 1
    assert "still is only in a.h5" in run.call("diff", "body.csv", "a.h5").stdout


def test_files_as_people_save_them(run):
    rows = exact("a.csv")
    text = Path("a.csv").read_text()
    header, body = text.split("\n", 1)
    shuffled = rows.sample(frac=1, random_state=1).sort_values("time", kind="stable")
    saved = {
        "index": rows.to_csv(),
        "twice indexed": rows.reset_index(names="Unnamed: 0").to_csv(),
        "german": rows.to_csv(sep=";", decimal=","),
        "tabs": rows.to_csv(sep="\t", index=False),
        "quoted": rows.to_csv(quoting=1),
        "reordered": rows[rows.columns[::-1]].assign(comment="a, b").to_csv(index=False),
        "shuffled": shuffled.to_csv(),
        "rounded times": rows.assign(time=rows.time.round(6)).to_csv(),
        "booleans": rows.assign(qw="TRUE", qx="FALSE").to_csv(),
        "windows": "\ufeff" + text.replace("\n", "\r\n"),
        "old mac": text.replace("\n", "\r"),
        "titled": "Time, and again\n\n" + header.upper() + "\n,,,\n" + body + "\n\n",
        "padded": text.replace(",", " , "),
        "unended": text.rstrip(),
    }
    for name, contents in saved.items():
        Path("saved.csv").write_bytes(contents.encode())
        assert code(run, "saved.csv", "a.h5") == 0, name
        assert findings(run, "saved.csv", "nudged.h5")["first"]["name"] == "puck", name
    assert run.call("diff", "-", "a.h5", input=text).returncode == 0


def test_rounding_by_a_spreadsheet_is_named(run):
    pandas.read_csv("a.csv").to_csv("saved.csv", float_format="%.15g")
    assert "--rtol 1e-12" in run.call("diff", "saved.csv", "a.h5").stdout
    assert code(run, "saved.csv", "a.h5", "--rtol", 1e-12, "--atol", 1e-15) == 0
    assert "--rtol" not in run.call("diff", "nudged.csv", "a.h5").stdout


@pytest.mark.parametrize("names", [["=1+1", "'=1+1", "'x", 'a,"b"', "two\nlines", " é "], ["007", "1.50"]])
def test_names_survive(sim, names):
    sim.write("odd.json", *({"name": name} for name in names))
    sim.output("odd.json", "--seconds", 0.1, "-o", "a.csv", "-o", "a.h5")
    exact("a.csv").to_csv("saved.csv")
    assert code(sim, "a.csv", "a.h5") == code(sim, "saved.csv", "a.h5") == 0


def test_files_longer_than_a_block_in_any_order_of_bodies(sim):
    bodies = [{"name": f"p{i}", "position": [i % 70, 0.2, i // 70]} for i in range(4200)]
    for name, listed in ("a", bodies), ("b", bodies[::-1]):
        sim.write("wide.json", *listed)
        sim.output("wide.json", "--seconds", 1 / 60, "-o", f"{name}.h5", "-o", f"{name}.csv")
    assert findings(sim, "a.csv", "b.h5")["agree"]
    sim.output("level.json", "--seconds", 70, "-o", "long.h5", "-o", "long.csv")
    report = findings(sim, "long.h5", "long.csv")
    assert (report["agree"], report["tables"]["bodies"]["rows"]) == (True, 2 * (70 * 60 + 1))


def test_a_cut_file_agrees_with_nothing(sim):
    spinning = {"lockRotation": False}
    sim.write("two.json", {"name": "p", **spinning}, {"name": "q", **spinning})
    sim.output("two.json", "--seconds", 0.1, "-o", "a.csv")
    text = Path("a.csv").read_text()
    ends = [i + 1 for i, c in enumerate(text) if c == "\n"]
    for size in [0, ends[0], ends[-2], len(text) - 3, *random.Random(1).sample(range(len(text) - 1), 20)]:
        Path("cut.csv").write_text(text[:size])
        assert code(sim, "cut.csv", "a.csv", "--atol", 99) in (1, 2), size
        if size not in (ends[1], *ends[2::2]):  # which are what a shorter run, or one of p alone, writes
            assert code(sim, "cut.csv", "cut.csv") in (1, 2), size


def test_a_partial_run_agrees_with_nothing(run):
    shutil.copy("a.csv", "a.partial.csv")
    shutil.copy("a.h5", "renamed.h5")
    with h5py.File("renamed.h5", "r+") as file:
        file.attrs["complete"] = 0
    for name in "a.partial.csv", "renamed.h5":
        for other in name, "a.h5":
            report = findings(run, name, other)
            assert not report["agree"]
            assert "stopped short" in report["faults"][0]


def test_the_first_event_that_differs(sim):
    for name, height in ("low", 1), ("high", 1.1):
        sim.write("drop.json", {"name": "ball", "position": [0, 0.2 + height, 0], "velocity": [0, 0, 0]})
        sim.output(
            "drop.json", "--seconds", 0.5, "--table", "events", "-o", f"{name}.csv", "-o", f"{name}.h5"
        )
    first = findings(sim, "low.h5", "high.h5")["tables"]["events"]["first"]
    assert (first["name"], first["column"]) == ("touch ball ground", "time")
    falls = {"a": math.sqrt(2 / G), "b": math.sqrt(2.2 / G)}
    assert first["values"] == pytest.approx(falls, abs=1 / 60)
    assert code(sim, "low.csv", "high.h5", "--tol", "value=1") == 1
    assert code(sim, "low.csv", "high.h5", "--tol", "value=1", "--tol", "time=0.05") == 0
    Path("none.csv").write_text("time,event,a,b,value\n")
    assert findings(sim, "none.csv", "low.h5", "--atol", 9)["first"]["onlyIn"] == "b"


def test_levels_are_compared_by_name_and_with_their_files(sim):
    ball = {"shape": "sphere", "radius": 0.1}
    for name, order, top in ("a", 1, 1), ("b", -1, 2):
        Path("rock.obj").write_text(
            f"v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 {top} 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n"
        )
        rock = {"name": "rock", "shape": {"type": "hull", "file": "rock.obj"}, "position": [9, 0, 0]}
        bodies = [rock, {"name": "same", **ball}, {"name": name, **ball, "position": [4, 0, 0]}]
        Path("files.json").write_text(json.dumps({"bodies": bodies[::order], "gravity": [0, -top, 0]}))
        sim.output("files.json", "--seconds", 0.05, "-o", f"{name}.h5")
    assert set(findings(sim, "a.h5", "b.h5")["level"]) == {"bodies.a", "bodies.b", "gravity", "rock.obj:4"}


def test_the_first_format_is_still_read(sim):
    stored = Path(__file__).parent / "data" / "format-1.h5"
    with h5py.File(stored) as file:
        Path("old.json").write_bytes(file["level"][()])
    sim.output("old.json", "-o", "new.h5")
    assert code(sim, "new.h5", stored, "--atol", 1e-6) == 0


def test_what_cannot_be_compared_is_refused_with_its_cause(run):
    text = Path("a.csv").read_text()
    Path("wide.csv").write_text(text, encoding="utf-16")
    Path("word.csv").write_text(text.replace(",4,", ",four,", 1))
    Path("comma.csv").write_text(text.replace(",0.2,", ",0,2,", 1))
    Path("text.h5").write_text(text)
    Path("cut.h5").write_bytes(Path("a.h5").read_bytes()[:-100])
    exact("a.csv").sort_values("body", kind="stable").to_csv("sorted.csv")
    run.output("level.json", "--table", "energy", "-o", "energy.csv")
    h5py.File("foreign.h5", "w").close()
    for name in "newer.h5", "ragged.h5":
        shutil.copy("a.h5", name)
    with h5py.File("newer.h5", "r+") as newer, h5py.File("ragged.h5", "r+") as ragged:
        newer.attrs["formatVersion"] = 99
        ragged["bodies/velocity"].resize(5, axis=0)
    causes = {
        "absent.csv": "No such file",
        "absent.h5": "No such file",
        "wide.csv": "UTF-16",
        "word.csv": 'word.csv:2: error: expected a number in the column "vx", not "four"',
        "comma.csv": "16 cells",
        "sorted.csv": "sort the rows by time",
        "energy.csv": "holds energy",
        "level.json": "not an output",
        "text.h5": "not an HDF5 file",
        "cut.h5": "cut short",
        "foreign.h5": "not one that ferretsim wrote",
        "newer.h5": "version 99",
        "ragged.h5": "/bodies/velocity",
    }
    for name, cause in causes.items():
        message = refusal(run, name, "a.csv")
        assert name in message
        assert cause in message
    assert 'did you mean "position"' in refusal(run, "a.csv", "a.h5", "--tol", "postion=1")
    for flags in "--tol position", "--tol x=-1", "--tol bodies.puck.x=1", "--atol -1", "--rtol nan":
        refusal(run, "a.csv", "a.h5", *flags.split())


def sweep(sim, *flags):
    grid = "--vary", "friction.scale=1,2,4", "--vary", "bodies.puck.lockRotation=true,false"
    measures = "--measure", "bodies.puck.x", "--measure", "when(bodies.puck.vx < 1)"
    sim.output("sweep", "level.json", "--seconds", 0.5, *grid, *measures, *flags)


def test_sweeps_are_compared_by_case(run):
    sweep(run, "-o", "grid.csv")
    sweep(run, "-o", "grid.h5")
    rows = exact("grid.csv")
    assert rows["when(bodies.puck.vx < 1)"].isna().any()
    rows.to_csv("saved.csv", sep=";", decimal=",")
    assert code(run, "saved.csv", "grid.csv") == code(run, "saved.csv", "grid.h5") == 0
    rows.loc[3, "bodies.puck.x"] += 0.5
    rows.to_csv("changed.csv")
    assert "first at case 3: bodies.puck.x is" in run.call("diff", "changed.csv", "grid.h5").stdout
    assert code(run, "changed.csv", "grid.h5", "--tol", "bodies.puck.x=0.6") == 0
    for changed in rows[:-1], rows.assign(error="it broke"), rows.fillna({"when(bodies.puck.vx < 1)": 0}):
        changed.to_csv("changed.csv")
        assert code(run, "changed.csv", "grid.h5", "--atol", 9) == 1
    assert "a.h5 is a run and grid.csv is a sweep" in refusal(run, "grid.csv", "a.h5")


def test_the_trajectories_of_sweeps_are_compared(sim):
    sweep(sim, "--trajectories", "--every", 0.25, "-o", "a.h5")
    shutil.copy("a.h5", "b.h5")
    assert findings(sim, "a.h5", "b.h5")["tables"]["bodies"]["rows"] == 6 * 3 * 2
    with h5py.File("b.h5", "r+") as file:
        file["bodies/velocity"][2, 0, 1, 1, 2] += 1
    first = findings(sim, "a.h5", "b.h5")["first"]
    assert (first["time"], first["name"], first["column"]) == (4, "still at 0.250000 s", "vz")
