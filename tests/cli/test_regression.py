"""ferretsim test"""

import json
import os
import shutil
import signal
import subprocess
import time
import xml.etree.ElementTree as ET
from pathlib import Path

import h5py
import pytest

EXAMPLES = Path(__file__).parents[2] / "levels"
STORED = Path(__file__).parent / "data" / "golden"
PUCK = {"name": "puck"}
SLOWED = {"of": "bodies.puck.vx@0.5", "near": 4 - 9.81 / 4, "tolerance": 1e-6}
WRONG = {"of": "bodies.puck.vx@0.5", "near": 1, "tolerance": 0.1}


def line_of(file, text):
    return next(i for i, line in enumerate(Path(file).read_text().splitlines(), 1) if text in line)


def test_every_example_meets_its_expectations(sim):
    log = sim.output("test", EXAMPLES, "--strict")
    assert log.count(" met\n") == len(list(EXAMPLES.glob("*.json")))


def test_golden_files_of_format_version_1(sim):
    assert "agrees with throw.golden.h5; agrees with throw.golden.csv" in sim.output("test", STORED)
    done = sim.call("test", STORED, "--set", "gravity.y=-8.001")
    assert done.returncode == 1
    assert "differs from throw.golden.h5; differs from throw.golden.csv" in done.stdout


@pytest.mark.parametrize(
    ("expectation", "complaint"),
    [
        (SLOWED, None),
        (WRONG, "wanted 1 ± 0.1, got 1.547"),
        ({"of": "bodies.puck.vx@0", "near": 4}, None),
        ({"of": "bodies.puck.vx@0", "min": 4, "max": 4}, None),
        ({"of": "bodies.puck.vx@0", "min": 5}, "wanted at least 5, got 4"),
        ({"of": "bodies.puck.vx@0", "max": 3}, "wanted at most 3, got 4"),
        ({"of": "when(bodies.puck.x > 100)", "never": True}, None),
        ({"of": "when(bodies.puck.x > 100)", "max": 9}, "got no value"),
        ({"of": "when(bodies.puck.x > 1)", "never": True}, "wanted never, got 0.3"),
    ],
)
def test_forms_of_expectation(sim, expectation, complaint):
    done = sim.call("test", sim.write("a.json", PUCK, expect=[expectation]))
    assert done.returncode == (1 if complaint else 0)
    assert (complaint or "1 expectation met") in done.stdout


@pytest.mark.parametrize(
    ("keys", "marker", "complaint"),
    [
        ({"expect": [{"of": "bodies.pukc.x", "min": 0}]}, "pukc", 'did you mean "puck"'),
        ({"expect": [{"of": "bodies.puck.x@9", "min": 0}]}, "@9", "the run ends before"),
        ({"expect": [{"of": "bodies.puck.x", "min": 7, "max": 1}]}, '"min"', "above the max"),
        ({"expect": [{"of": "bodies.puck.x", "min": 0, "tolerance": 1}]}, "tolerance", "only with"),
        ({"golden": {"bodies": "puck,nobody"}}, "nobody", "no body is named"),
        ({"golden": {"tol": {"positoin": 1}}}, "positoin", "position"),
    ],
)
def test_mistakes_have_their_line(sim, keys, marker, complaint):
    level = sim.write("a.json", PUCK, **keys)
    for command in "check", "test":
        done = sim.call(command, level)
        assert done.returncode == 2
        assert f"a.json:{line_of(level, marker)}:" in done.stdout + done.stderr
        assert complaint in done.stdout + done.stderr


@pytest.mark.parametrize("more", [{}, {"near": 1, "max": 2}, {"never": False}])
def test_an_expectation_has_one_form(sim, more):
    done = sim.call("check", sim.write("a.json", PUCK, expect=[{"of": "bodies.puck.x", **more}]))
    assert done.returncode == 2
    assert "just one of" in done.stderr


def test_nothing_passes_unchecked(sim):
    assert sim.call("test", "level.json").returncode == 1
    assert sim.call("test", sim.write("a.json", PUCK, expect=[SLOWED], golden={"atol": 1})).returncode == 1
    Path("empty").mkdir()
    for path in "empty", "missing.json":
        assert sim.call("test", path).returncode == 2


@pytest.mark.parametrize("name", ["[wip]", "[a,b]", "[]"])
def test_brackets_are_part_of_a_name(sim, name):
    Path(name).mkdir()
    sim.write(f"{name}/a.json", PUCK, expect=[SLOWED])
    assert f"{name}/a.json: 1 expectation met" in sim.output("test", name)


def test_a_failure_leads_with_its_cause(sim):
    sim.output("test", sim.write("a.json", PUCK, expect=[SLOWED]), "--update")
    log = sim.call("test", sim.write("a.json", PUCK, expect=[SLOWED], friction={"scale": 0.5})).stdout
    lead, _, details = log.partition("In detail:")
    assert len(lead.strip().splitlines()) <= 7
    assert all(cause in lead for cause in ("bodies.puck.vx@0.5: wanted", "friction", "0.5"))
    assert "rows in both files" in details


def test_the_logged_commands_repeat_a_failure(sim):
    body = "it's $(x)"
    expect = [{"of": f'bodies["{body}"].x', "max": 0, "description": "It should stay."}]
    sim.write("-a 'b'; c.json", {"name": body}, expect=expect)
    Path("level.json").unlink()
    log = sim.call("test", ".", "--set", "gravity=[0, -9, 0]").stdout
    assert "It should stay." in log

    def rerun(label):
        command = next(line for line in log.splitlines() if label in line).split(label)[1]
        path = f"{sim.executable.parent}:{os.environ['PATH']}"
        return subprocess.run(
            command, shell=True, env={"PATH": path}, capture_output=True, text=True, check=False
        )

    value = rerun("To measure: ").stdout.strip()
    assert float(value) == pytest.approx(4**2 / 9, rel=1e-3)
    assert f"got {value}" in log
    assert f"got {value}" in rerun("To repeat: ").stdout


@pytest.mark.parametrize("golden", ["a.golden.h5", "a.golden.csv"])
def test_golden_files_are_updated_only_when_they_should_be(sim, golden):
    golden = Path(golden)
    if golden.suffix == ".csv":
        golden.touch()
    sim.output("test", sim.write("a.json", PUCK), "--update")
    assert list(Path().glob("a.golden*")) == [golden]
    first = golden.read_bytes(), golden.stat().st_mtime_ns

    sim.output("test", sim.write("a.json", PUCK, expect=[SLOWED]), "--update")
    sim.write("a.json", PUCK, expect=[SLOWED], friction={"scale": 1.01})
    assert sim.call("test", "a.json", "--update").returncode == 1
    sim.write("a.json", {**PUCK, "mass": 1e-6, "force": [1e305, 0, 0]})
    assert sim.call("test", "a.json", "--update").returncode == 3
    sim.write("a.json", PUCK, friction={"scale": 1.01})
    assert sim.call("test", "a.json", sim.write("bad.json", PUCK, gravty=1), "--update").returncode == 2
    assert sim.call("test", "a.json", "--update", "--seconds", 2).returncode == 2
    assert (golden.read_bytes(), golden.stat().st_mtime_ns) == first

    done = sim.call("test", "a.json")
    assert done.returncode == 1
    assert "puck" in done.stdout
    assert "wrote" in sim.output("test", "a.json", "--update")
    sim.output("test", "a.json")


def test_golden_says_how_to_sample_and_compare(sim):
    golden = {"every": 0.5, "bodies": ["p*"], "tol": {"position": 0.01}, "atol": 0.5}
    sim.output("test", sim.write("a.json", PUCK, {"name": "other"}, golden=golden), "--update")
    with h5py.File("a.golden.h5") as run:
        assert list(run["time"]) == [0, 0.5, 1]
        assert list(run["bodies/name"].asstr()) == ["puck"]
        assert json.loads(run["level"][()])["golden"] == golden
    # The puck's 1.63 m shrink in proportion.
    assert sim.call("test", "a.json", "--set", "friction.scale=1.001").returncode == 0
    assert sim.call("test", "a.json", "--set", "friction.scale=1.01").returncode == 1


def test_a_golden_file_keeps_its_tables(sim):
    sim.output("level.json", "--table", "contacts", "-o", "level.golden.csv", "-o", "level.golden.h5")
    sim.output("test", "level.json")
    sim.output("test", sim.write("level.json", PUCK), "--update")
    assert Path("level.golden.csv").read_text() == sim.output("level.json", "--table", "contacts")
    with h5py.File("level.golden.h5") as run:
        assert "contacts" in run


def test_folders_in_parallel_with_a_report_and_kept_runs(sim):
    for folder in "suite/a", "suite/b", "suite/.hidden":
        Path(folder).mkdir(parents=True)
        sim.write(f"{folder}/same.json", PUCK, expect=[WRONG])
    for number in range(8):
        sim.output("test", sim.write(f"suite/{number}.json", PUCK, time={"seconds": 8 - number}), "--update")
    Path("suite/broken.json").write_text("{")

    done = sim.call(
        "test", "suite", "suite/0.json", "--threads", 4, "--junit", "report.xml", "--keep", "kept/runs"
    )
    assert done.returncode == 2
    assert done.stdout.endswith("8 passed, 3 failed\n")
    assert done.stdout == sim.call("test", "suite", "--threads", 1, "--keep", "kept/runs").stdout
    suite = ET.parse("report.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["11", "2", "1"]
    assert "wanted 1" in suite.find("testcase/failure").text
    assert sorted(file.name for file in Path("kept/runs").iterdir()) == ["same-2.h5", "same.h5"]
    sim.output("replay", "kept/runs/same.h5")


def test_the_report_is_xml_whatever_the_names(sim):
    level = os.fsdecode(b'<a & "b">\x01\xff\n.json')
    sim.write(level, PUCK, expect=[{**WRONG, "description": "]]> \x1b \uffff é"}])
    assert sim.call("test", level, "--junit", "report.xml", errors="replace").returncode == 1
    case = ET.parse("report.xml").find("testsuite/testcase")
    assert case.get("name") == '<a & "b">\ufffd\ufffd\n.json'
    assert "]]> \ufffd \ufffd é" in case.find("failure").text
    assert sim.call("test", "--junit", "level.json", ".").returncode == 2


def test_an_interrupted_update_leaves_nothing_behind(sim):
    Path("scratch").mkdir()
    shutil.copy(STORED / "throw.golden.h5", "a.golden.h5")
    sim.write("a.json", PUCK, time={"seconds": 1e7}, sleep=False, golden={"every": 1000})
    command = sim.command("test", "a.json", "--update", "--junit", "report.xml")
    with subprocess.Popen(command, env={"TMPDIR": str(Path("scratch").resolve())}) as process:
        while process.poll() is None and not list(Path("scratch").glob("*/*")):
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert Path("a.golden.h5").read_bytes() == (STORED / "throw.golden.h5").read_bytes()
    assert sorted(map(str, Path().rglob("*"))) == ["a.golden.h5", "a.json", "level.json", "scratch"]
