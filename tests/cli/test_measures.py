"""Named measures, labels, summaries and `converge`. The puck slides from 4 m/s with friction 0.5."""

import csv
import io
import json
import math
from pathlib import Path

import h5py
import numpy as np
import pytest

G = 9.81
STOP = 4**2 / (2 * 0.5 * G)
PUCK = {"name": "puck"}


def values(sim, level, *measures):
    lines = sim.output(level, *(f"--measure={text}" for text in measures)).splitlines()
    return [float(line) if line else None for line in lines]


def refusal(sim, *args):
    done = sim.call(*args)
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


def table(file):
    return list(csv.DictReader(io.StringIO(Path(file).read_text(encoding="utf-8"))))


def test_names_come_in_any_order_and_flags_hide_the_levels(sim):
    measures = {"twice": "2 * reach", "reach": "bodies.puck.x", "top speed": "max(bodies.puck.speed)"}
    sim.write(
        "named.json", PUCK, measures=measures, expect=[{"of": "twice", "near": 2 * STOP, "tolerance": 1e-3}]
    )
    got = values(
        sim,
        "named.json",
        "twice",
        "top speed",
        '"top speed" == 4',
        "max(reach)@0..0.5",
        "a=b + 1",
        "b = 1<=2",
    )
    assert got == pytest.approx([2 * STOP, 4, 1, 2 - G / 16, 2, 1], abs=1e-3)
    assert values(sim, "named.json", "twice", "reach=5") == [10, 5]
    sim.output("test", "named.json")
    row = sim.rows("sweep", "named.json", "--vary", "friction.scale=2")[0]
    assert list(row) == ["case", "friction.scale", *measures, "error"]
    assert float(row["twice"]) == pytest.approx(STOP, abs=1e-3)


def test_measures_that_use_each_other_many_times_stay_cheap(sim):
    measures = {f"m{i}": f"m{i - 1} + m{i - 1}" for i in range(200, 0, -1)} | {"m0": "bodies.puck.vx"}
    sim.write("deep.json", PUCK, measures=measures)
    assert values(sim, "deep.json", "max(m200)", "m200@0") == [4 * 2.0**200] * 2
    sim.write("deeper.json", PUCK, measures={f"m{i}": f"m{i + 1}" for i in range(5000)} | {"m5000": "1"})
    assert "limit of 512" in refusal(sim, "deeper.json")


@pytest.mark.parametrize("command", ["check", "run", "test", "converge"])
def test_a_mistake_in_a_levels_measure_is_placed(sim, command):
    sim.write("bad.json", PUCK, measures={"reach": "bodies.puck.x", "far": "2 * raech"})
    lines = Path("bad.json").read_text(encoding="utf-8").splitlines()
    line = next(i for i, text in enumerate(lines, 1) if "raech" in text)
    done = sim.call(command, "bad.json")
    assert done.returncode == 2
    for part in f"bad.json:{line}:", "measures.far", "character 5", 'did you mean "reach"':
        assert part in done.stderr + done.stdout


@pytest.mark.parametrize(
    ("measures", "words"),
    [
        (["a=b", "b=a"], "uses itself"),
        (["a=1", "a=2"], "two measures"),
        (["pi=3"], "meaning of its own"),
        (["argmx(time)"], '"argmax"'),
        (["bodies.puck.sped"], 'did you mean "speed"'),
        (["max(time)@0.5..0.2"], "ends before it begins"),
        (["max(time)@0..2"], "the run ends before"),
        (["rms(1, 2)"], "takes 1 value"),
        (["when(events.sleep.puck)"], "its path alone"),
        (["random(0, 1)"], "make it a parameter"),
    ],
)
def test_a_mistake_in_a_flag_is_explained(sim, measures, words):
    message = refusal(sim, "level.json", *(f"--measure={text}" for text in measures))
    assert "--measure " in message
    assert words in message


@pytest.mark.parametrize("name", ["left leg", "a - b", "a-b", "salt and pepper", "x, y", "2 + 2", "not"])
def test_a_name_may_look_like_arithmetic(sim, name):
    sim.write("odd.json", {"name": name, "position": [0, 0.2 + G / 8, 0], "velocity": [0, 0, 0]})
    touch = f"events.touch.ground.{name}"
    got = values(sim, "odd.json", f"MAX ( bodies.{name}.Y )", touch, f"max({touch}.value)", f"2 * ({touch})")
    assert got == pytest.approx([0.2 + G / 8, 0.5, G / 2, 1], abs=1e-3)


def test_bounces_are_counted_and_their_impulse_adds_up(sim):
    ball = {"name": "ball", "position": [0, 0.2 + G / 8, 0], "velocity": [0, 0, 0]}
    sim.write("drop.json", ball, materials={"stuff": {"restitution": 0.5}}, time={"seconds": 1.3})
    touch = "events.touch.ball.ground"  # at 0.5, 1 and 1.25 s, each half as fast as the one before
    answers = {
        f"count({touch})": 3,
        f"count({touch})@1.1": 2,
        f"count({touch})@0.505..1.245": 1,
        f"{touch}@0.7..1.3 - {touch}": 0.5,
        f"count({touch}.value > 2)": 2,
        f"mean({touch}.value)": G / 2 * 1.75 / 3,
        f"argmin({touch}.value)": 1.25,
        "integral(contacts.ball.ground.normalForce) - bodies.ball.vy": 1.3 * G,
    }
    assert values(sim, "drop.json", *answers) == pytest.approx(list(answers.values()), abs=5e-3)


def test_a_formula_of_a_load_has_the_loads_extremes(sim):
    rope = {"jointType": "Hinge", "entityId": "puck", "anchorSelf": [0, 1, 0], "axis": [0, 0, 1]}
    sim.write(
        "swing.json",
        PUCK | {"position": [0, 5, 0], "lockRotation": False, "angularVelocity": [0, 0, 4]},
        joints=[rope],
    )
    force = "joints.joint0.force"
    high, doubled, negated = values(sim, "swing.json", f"max({force})", f"max(2 * {force})", f"min(-{force})")
    assert (doubled, negated) == (2 * high, -high)
    assert high == pytest.approx(G + 16, rel=0.02)


def test_a_stopped_case_has_no_later_values_or_samples(sim):
    sim.write("stop.json", PUCK, timeline=[{"when": "time > 0.24", "stop": True}])
    got = values(
        sim, "stop.json", "time", "time@0.25", "time@0.255", "max(time)@0.1..0.9", "max(time)@0.5..0.9"
    )
    assert got == [0.25, 0.25, None, 0.25, None]
    sim.output(
        "sweep", "stop.json", "--vary", "friction.scale=1", "--trajectories", "--every", 0.1, "-o", "a.h5"
    )
    with h5py.File("a.h5") as file:
        assert np.isnan(file["bodies/position"][0, :, 0, 0]).tolist() == [False] * 3 + [True] * 8


LABELS = ["dry", "=1+1", "", "007", "1,250", 'a "b"', "-"]
MEASURES = [
    "--measure",
    "reach=bodies.puck.x",
    "--measure",
    "when(bodies.puck.x > 1.5)",
    "--measure",
    "never=1/0",
]


@pytest.fixture
def labelled(sim):
    with Path("cases.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("friction.scale", "note"), *((0.7 + i / 10, x) for i, x in enumerate(LABELS))]
        )
    command = ["sweep", "level.json", "--cases", "cases.csv", *MEASURES]
    done = sim.call(*command, "-o", "all.csv", "-o", "all.h5", "--summary", "summary.csv")
    assert (done.returncode, done.stderr) == (0, "")
    return command


@pytest.mark.usefixtures("labelled")
def test_labels_are_copied_as_text(sim):
    assert [row["note"] for row in table("all.csv")] == [
        ("'" if x in {"=1+1", "-"} else "") + x for x in LABELS
    ]
    with h5py.File("all.h5") as file:
        assert file["note"].asstr()[:].tolist() == LABELS
    sim.output("diff", "all.csv", "all.h5", "--tol", "reach=1e-9")
    for file in "all.csv", "all.h5":
        sim.output("view", file, "-o", "page.html")
        page = "".join(Path("page.html").read_text(encoding="utf-8").split())
        assert '"paths":["note","friction.scale"],"measures":["reach",' in page


@pytest.mark.usefixtures("labelled")
def test_a_summary_agrees_with_numpy():
    *rows, never = table("summary.csv")
    assert list(never.values()) == ["never", "0", "7", *[""] * 7]
    for row in rows:
        numbers = [float(case[row["measure"]]) for case in table("all.csv") if case[row["measure"]]]
        wanted = [len(numbers), 7 - len(numbers), np.mean(numbers), np.std(numbers, ddof=1)]
        wanted += list(np.percentile(numbers, [0, 5, 50, 95, 100]))
        assert [float(cell) for cell in list(row.values())[1:]] == pytest.approx(wanted, rel=1e-14)
    assert rows[1]["empty"] != "0"


@pytest.mark.parametrize("ending", ["csv", "h5"])
def test_shards_merge_to_the_same_labels_and_summary(sim, labelled, ending):
    shards = [f"{i}.{ending}" for i in range(3)]
    for i, shard in enumerate(shards):
        sim.output(*labelled, "--shard", f"{i}/3", "-o", shard, "--summary", "part.csv")
    sim.output(*labelled, "--shard", "2/3", "-o", shards[2], "--resume", "--summary", "again.csv")
    sim.output("merge", *shards, "-o", f"merged.{ending}", "--summary", "merged-summary.csv")
    for a, b in (
        (f"merged.{ending}", f"all.{ending}"),
        ("merged-summary.csv", "summary.csv"),
        ("again.csv", "part.csv"),
    ):
        assert Path(a).read_bytes() == Path(b).read_bytes()


def test_a_summary_overwrites_no_input_or_output(sim, labelled):
    assert "overwrite the input" in refusal(sim, *labelled, "--summary", "cases.csv")
    assert "given twice" in refusal(sim, *labelled, "--summary", "all.csv", "-o", "all.csv")
    assert ".csv" in refusal(sim, *labelled, "--summary", "all.h5")
    assert "rename that measure" in refusal(sim, *labelled, "--measure", "level=1", "-o", "all.h5")
    assert "for itself" in refusal(sim, *labelled, "--measure", "error=1")


@pytest.mark.parametrize("header", ["fricton.scale", "frictoin.scale", "gravitty[1]", "bodiez.puck.mass"])
def test_a_label_that_is_nearly_a_path_gets_a_warning(sim, header):
    Path("cases.csv").write_text(f"{header},bodies.puck.velocity.x\n1,2\n", encoding="utf-8")
    command = ["sweep", "level.json", "--cases", "cases.csv", "--measure", "bodies.puck.x"]
    done = sim.call(*command)
    assert done.returncode == 0
    assert f'cases.csv:1: warning: the column "{header}" is only a label' in done.stderr
    assert "--strict" in refusal(sim, *command, "--strict")


def test_converge_compares_final_positions_by_default(sim):
    rows = sim.rows("converge", "level.json")
    assert [row["measure"] for row in rows] == [
        f"bodies.{name}.{x}" for name in ("puck", "still") for x in "xyz"
    ]
    assert {row["verdict"] for row in rows} == {"ok"}
    assert float(rows[0]["finest"]) == pytest.approx(STOP, abs=1e-4)


def test_converge_finds_the_order_of_the_trapezoid_rule_and_a_rate_that_is_enough(sim):
    Path("sum.json").write_text(
        json.dumps({"time": {"rate": 4}, "measures": {"area": "integral(exp(time))"}})
    )
    done = sim.call("converge", "sum.json", "--rtol", 0, "--atol", 1e-5)
    (row,) = csv.DictReader(io.StringIO(done.stdout))
    assert (done.returncode, row["measure"], row["verdict"], row["order"]) == (1, "area", "refine", "2")
    assert done.stderr.startswith("--rate 128 ")  # the error is (e - 1) / (12 rate²)
    assert float(sim.output("sum.json", "--rate", 128, "--measure", "area")) == pytest.approx(
        math.e - 1, abs=1e-5
    )


def test_converge_refuses_too_many_steps_before_it_runs(sim):
    assert "8 times the rate" in refusal(sim, "converge", "level.json", "--rate", 2e8)
