"""A puck that starts at v on ground of friction mu is at v t - mu g t² / 2, until it stops."""

import csv
import io
import json
import math
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

G = 9.81
FRICTION = "friction.scale"  # of the level's 0.5
SPEED = "bodies.puck.velocity.x"
TIMES = [0, 0.07, 0.1, 0.23, 0.31, 0.4, 0.555]


def slide(t, speed=4, mu=0.3):
    return speed * t - mu * G * t * t / 2


def table(name, header, rows):
    Path(name).write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n")
    return name


def values(text):
    return {row["path"]: float(row["value"]) for row in csv.DictReader(io.StringIO(text))}


@pytest.fixture
def fit(sim):
    sim.write("level.json", {"name": "puck"})
    table("slide.csv", "time,x", [(t, slide(t)) for t in TIMES])

    def call(*free, to=("slide.csv",), more=(), level="level.json"):
        ranges = [word for text in free for word in ("--free", text)]
        return sim.call("fit", level, *ranges, *(["--to", *to] if to else []), *more)

    return call


def test_it_finds_friction_and_what_the_first_row_leaves_out(fit):
    done = fit(f"{FRICTION}=0:2", f"{SPEED}=1:9", more=["--set", f"{SPEED}=2"])
    assert values(done.stdout) == pytest.approx({FRICTION: 0.6, SPEED: 4}, abs=1e-5)
    before, after = (float(line.split()[2]) for line in done.stderr.splitlines())
    misses = [slide(min(t, 2 / (0.5 * G)), 2, 0.5) - slide(t) for t in TIMES[1:]]
    assert before == pytest.approx(math.sqrt(sum(miss**2 for miss in misses) / len(misses)), rel=1e-3)
    assert after < 1e-6


def test_each_file_starts_its_own_run_and_the_machine_changes_no_bit(fit):
    files = [
        table(
            f"{v}.csv", "time,body,x,vx", [(9 + t, "puck", v + slide(t, v), v - 0.3 * G * t) for t in TIMES]
        )
        for v in (2, 3, 7)
    ]
    done = fit(f"{FRICTION}=0:2", to=files, more=["--threads", 3])
    assert values(done.stdout) == pytest.approx({FRICTION: 0.6}, abs=1e-5)
    alone = fit(f"{FRICTION}=0:2", to=files, more=["--threads", 1, "--simd", "scalar"])
    assert (alone.stdout, alone.stderr) == (done.stdout, done.stderr)


def test_a_spreadsheet_with_units_gaps_and_a_title(fit):
    rows = [f"{i};{1000 * t + 500};{100 * slide(t)}".replace(".", ",") for i, t in enumerate(TIMES)]
    rows[3:3] = ["8;610;", "9;620;#N/A"]
    Path("sheet.csv").write_text("\r\n".join(["\ufeffmass A;;", "frame;t (ms);X [cm]", "0;400;", *rows]))
    done = fit(f"{FRICTION}=0:2", to=["sheet.csv"])
    assert values(done.stdout) == pytest.approx({FRICTION: 0.6}, abs=1e-5)
    assert 'the column "frame"' in done.stderr


def test_copies_of_a_repeat_listed_one_after_the_other_with_only_velocities(sim, fit):
    sim.write("level.json", {"name": "puck", "repeat": {"count": [1, 1, 2], "step": [0, 0, 1]}})
    rows = [(t, f"puck_{i}", 5 - i - 0.3 * G * t) for i in (1, 0) for t in TIMES]
    done = fit(f"{FRICTION}=0:2", to=[table("both.csv", "time,body,vx", rows)])
    assert values(done.stdout) == pytest.approx({FRICTION: 0.6}, abs=1e-5)


def test_a_rotation_in_a_plane_with_either_sign_among_many_valleys(sim, fit):
    sim.write("level.json", {"name": "puck", "lockRotation": False, "position": [0, 9, 0]})
    rows = [(t, (-1) ** i * math.sin(10 * t), (-1) ** i * math.cos(10 * t)) for i, t in enumerate(TIMES)]
    done = fit("bodies.puck.angularVelocity.z=-60:60", to=[table("turn.csv", "time,qz,qw", rows)])
    assert values(done.stdout) == pytest.approx({"bodies.puck.angularVelocity.z": 20}, abs=0.02)


def test_bounces_from_an_hdf5_run(sim, fit):
    sim.write("level.json", {"name": "puck", "position": [0, 0.5, 0]})
    sim.output("level.json", "--set", "materials.stuff.restitution=0.7", "-o", "run.h5")
    done = fit("materials.stuff.restitution=0:1", to=["run.h5"])
    assert values(done.stdout) == pytest.approx({"materials.stuff.restitution": 0.7}, abs=1e-5)


def test_noise_averages_out(fit):
    noise = random.Random(1)
    rows = [(i / 120, slide(i / 120) + noise.gauss(0, 0.003)) for i in range(100)]
    done = fit(f"{FRICTION}=0:2", to=[table("noisy.csv", "time,x", [(0, 0), *rows[1:]])])
    assert values(done.stdout) == pytest.approx({FRICTION: 0.6}, abs=0.002)
    assert "warning" not in done.stderr


def test_an_expectation_is_met_or_the_exit_says_not(sim, fit):
    sim.write("level.json", {"name": "puck"}, expect=[{"of": "bodies.puck.x", "near": 1, "tolerance": 0.001}])
    done = fit(f"{SPEED}=1:5", to=())
    assert done.returncode == 0
    assert values(done.stdout) == pytest.approx({SPEED: math.sqrt(2 * 0.5 * G)}, abs=1e-3)
    short = fit(f"{SPEED}=1:2", to=())
    assert (short.returncode, values(short.stdout)) == (1, {SPEED: 2})
    assert "upper bound" in short.stderr
    assert "too low" in short.stderr


def test_an_event_that_never_comes(sim, fit):
    sim.write("level.json", {"name": "puck"}, expect=[{"of": "when(bodies.puck.x > 1)", "near": 0.2}])
    assert values(fit(f"{SPEED}=1:9", to=()).stdout) == pytest.approx({SPEED: 5 + 0.05 * G}, abs=0.01)
    hopeless = fit(f"{SPEED}=1:2", to=())
    assert (hopeless.returncode, hopeless.stdout) == (3, "")
    assert "never happened" in hopeless.stderr


def test_a_value_that_does_not_matter_is_left_with_a_warning(fit):
    done = fit(f"{FRICTION}=0:2", "bodies.puck.mass=0:5")
    assert values(done.stdout) == pytest.approx({FRICTION: 0.6, "bodies.puck.mass": 1}, abs=1e-5)
    assert "bodies.puck.mass is not determined" in done.stderr
    assert FRICTION not in done.stderr


def test_values_that_trade_off(fit):
    done = fit(f"{FRICTION}=0.1:2", "bodies.puck.gravityScale=0.5:2")
    assert math.prod(values(done.stdout).values()) == pytest.approx(0.6, abs=1e-5)
    assert f"trades off against {FRICTION}" in done.stderr


def test_strict_writes_nothing_after_a_warning(fit):
    done = fit(f"{FRICTION}=1:2", more=["--strict", "-o", "out.json"])
    assert done.returncode == 3
    assert "lower bound" in done.stderr
    assert not Path("out.json").exists()


LEVEL = """\ufeff// Größe in m
{ "materials": { "stuff": { "Friction": FRICTION /* guessed */ } },
  "bodies": [
    { "shape": "mesh", "file": "FILE", "material": "stuff" }, // "quoted" ]
    { "name": "puck", "shape": "sphere", "radius": 0.2, "lockRotation": true, "material": "stuff",
      "position": [0, 2e-1, 0], "velocity": [SPEED,0,0]MORE } ] }
"""


def level_text(friction, speed, file, more=""):
    text = LEVEL.replace("FRICTION", friction).replace("SPEED", speed)
    return text.replace("FILE", file).replace("MORE", more).encode()


def test_the_fitted_level_keeps_its_text_and_finds_its_files(sim, fit):
    Path("floor.obj").write_text("v -9 0 -9\nv -9 0 9\nv 30 0 0\nf 1 2 3\n")
    Path("level.json").write_bytes(level_text("0.5", "1", "floor.obj"))
    Path("out").mkdir()
    more = ["--set", "bodies.puck.mass=2", "--set", f"{SPEED}=4", "-o", "out/fitted.json"]
    friction = fit("materials.stuff.friction=0:1", more=more).stdout.split(",")[-1].strip()
    wanted = level_text(friction, "4", "../floor.obj", ', "mass": 2')
    assert Path("out/fitted.json").read_bytes() == wanted.removeprefix("\ufeff".encode())
    assert float(sim.output("out/fitted.json", "--measure", "bodies.puck.x")) == pytest.approx(
        slide(1), abs=1e-3
    )


def test_a_level_from_standard_input(sim, fit):
    words = ["--free", f"{FRICTION}=0:2", "--to", "slide.csv", "-o", "out.json"]
    sim.output("fit", "-", *words, input=Path("level.json").read_text())
    assert json.loads(Path("out.json").read_text())["friction"]["scale"] == pytest.approx(0.6, abs=1e-5)


@pytest.mark.usefixtures("fit")
def test_an_interrupted_fit_leaves_the_earlier_file(sim):
    Path("out.json").write_text("earlier")
    words = ["--free", f"{FRICTION}=0:2", "--free", f"{SPEED}=1:9", "--effort", 1000, "-o", "out.json"]
    command = sim.command("fit", "level.json", *words, "--to", *["slide.csv"] * 3)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not list(Path().glob("*.tmp")):
            time.sleep(0.01)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[0] == b""
    assert process.returncode == -signal.SIGINT
    assert Path("out.json").read_text() == "earlier"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("time,x\n0,0\n1,far\n", "bad.csv:3"),
        ("time,x\n0,0\n1,1\n0.5,2\n", "bad.csv:4: error: time 0.5 follows time 1"),
        ("time,x\n0,0\n,1\n", "bad.csv:3: error: this row has no time"),
        ("time,body,x\n0,puck,0\n1,pukc,1\n", 'did you mean "puck"'),
        ("time,x (ft)\n0,0\n1,1\n", "expected m, cm or mm"),
        ("time,qz,qw\n0,0,1\n1,45,1\n", "unit quaternion"),
        ("time,height\n0,0\n1,1\n", "no column holds a measurement"),
        ("frame,x\n0,0\n1,1\n", "no column is headed time"),
        ("time,x\n0,0\n", "two times"),
        ("time,x\n0,0\n1e12,1\n", "bad.csv"),
    ],
)
def test_bad_measurements(fit, text, message):
    Path("bad.csv").write_text(text)
    done = fit(f"{FRICTION}=0:2", to=["bad.csv"])
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize(
    ("free", "more", "message"),
    [
        ([], [], "nothing to fit"),
        ([FRICTION], [], "PATH=LOW:HIGH"),
        ([f"{FRICTION}=2:1"], [], "less than"),
        ([f"{FRICTION}=0:1"] * 2, [], "twice"),
        (["bodies.puck.mas=1:2"], [], '"mass"'),
        (["bodies.puck.velocity=1:2"], [], "expected"),
        (["bodies.puck.mass=-1:2"], [], "mass=-1:2"),
        ([f"{FRICTION}=0:1"], ["-o", "level.json"], "level.json"),
        ([f"{FRICTION}=0:1"], ["--seconds", 2], "as long as its file"),
    ],
)
def test_bad_usage(fit, free, more, message):
    done = fit(*free, more=more)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
