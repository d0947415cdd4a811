"""Curves, controls and triggers in levels and files."""

import re
from pathlib import Path

import h5py
import pytest

PUSH = {"bodies.puck.force.x": "push(time)"}
STOP = [{"when": "bodies.puck.x > 1", "delay": 0.01, "stop": True}]


def adrift(sim, **keys):
    """A puck that leaves the origin at 4 m/s, and touches nothing."""
    return sim.write("level.json", {"name": "puck", "position": [0, 5, 0]}, gravity=[0, 0, 0], **keys)


def speed(sim, *args):
    return float(sim.output("level.json", "--seconds", 3, "--measure", "bodies.puck.vx", *args))


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("\ufefftime;push\r\n0;0\r\n\r\n1;4,5\r\n2;0\r\n", {}),
        ('A title\n"Push"\tnote\tTime\n0\ta\t0\n"4.5"\tb\t1\n0\tc\t2', {"x": "time", "y": "push"}),
        (",t,f\n0,0,0\n1,1,4.5\n2,2,0\n", {}),
        ("0,0\n1,4.5\n2,0\n", {}),
    ],
)
def test_a_curve_comes_from_a_file_as_people_save_them(sim, text, columns):
    Path("push.csv").write_bytes(text.encode())
    adrift(sim, curves={"push": {"file": "push.csv", **columns}}, controls=PUSH)
    assert speed(sim) == pytest.approx(8.5, abs=1e-9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"t,f\n0,0\n2,1\n1,0\n", r"push.csv:4: error: curves.push: x must rise .* 1 follows 2"),
        (b"t,f\n0,0\n1,\n", r"push.csv:3: .*an empty cell"),
        (b"t,ff\n0,0\n", r'push.csv:1: .*no column "f"'),
        (b"t,f\n", r"no rows"),
        ("t,f\n0,0\n".encode("utf-16"), r"UTF-16"),
    ],
)
def test_a_mistake_in_a_curves_file_gives_its_line(sim, text, message):
    Path("push.csv").write_bytes(text)
    done = sim.call("check", adrift(sim, curves={"push": {"file": "push.csv", "x": "t", "y": "f"}}))
    assert done.returncode == 2
    assert re.search(message, done.stderr), done.stderr


def setting(path, value):
    return [{"time": 1, "set": {path: value}}]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"curves": {"sin": {"points": [[0, 0]]}}}, "a function of the language"),
        ({"curves": {"push": {"points": [[0, 0], [0, 1]]}}}, r"points\[1\]: x must rise"),
        ({"curves": {"push": {}}}, 'one of "points" and "file"'),
        ({"curves": {"push": {"file": "lost.csv"}}}, "cannot read"),
        ({"curves": {"pusher": {"points": [[0, 0]]}}, "controls": PUSH}, 'did you mean "pusher"'),
        ({"controls": {"gravity.x": "2 * bodies.pcuk.x"}}, 'character 5 .*did you mean "puck"'),
        ({"controls": {"gravity.x": "integral(1, 2)"}}, "takes 1 value"),
        ({"controls": {"gravity": "time"}}, "not one number"),
        ({"controls": {"bodies.puck.enabled": "time"}}, "not one number"),
        ({"controls": {"bodies.puck.mass": "time"}}, 'a control cannot set "mass"'),
        ({"controls": {"gravity.x": "time", "gravity[0]": "1"}}, "already decided"),
        ({"controls": {"bodies.p*.force.x": "1"}, "timeline": setting("bodies[1].force", [0, 0, 0])}, "both"),
        ({"controls": {"friction.scale": "1"}, "timeline": setting("friction", {"pivot": 1})}, "both"),
        (
            {"controls": {"bodies.puck.position.x": "1"}, "timeline": setting("bodies.puck.velocity.x", 0)},
            "both",
        ),
        ({"timeline": [{"when": "tiem > 1", "stop": True}]}, r'timeline\[0\].when: .*did you mean "time"'),
        ({"timeline": [{"when": "events.tuch.puck", "stop": True}]}, "no event"),
        ({"timeline": [{"when": "1", "time": 1, "stop": True}]}, "found both"),
        ({"timeline": [{"stop": True}]}, '"time" is missing'),
        ({"timeline": [{"time": 1, "delay": 1, "stop": True}]}, 'only with "when"'),
        ({"timeline": [{"time": 1, "repeat": True, "stop": True}]}, "can repeat"),
        ({"timeline": [{"time": 1, "stop": True, "set": {}}]}, "found two"),
    ],
)
def test_a_mistake_is_found_before_the_run(sim, keys, message):
    adrift(sim, **keys)
    for command in ["check"], [], ["sweep", "--vary", "time.rate=30,60", "--measure", "bodies.puck.x"]:
        done = sim.call(*command, "level.json")
        assert (done.returncode, done.stdout) == (2, "")
        assert re.search(r"level.json:\d+:\d+: error: .*" + message, done.stderr), done.stderr


def test_a_value_that_is_not_finite_ends_the_run(sim):
    done = sim.call(adrift(sim, controls={"bodies.puck.force.x": "sqrt(0.5 - time)"}), "-o", "run.csv")
    assert done.returncode == 3
    assert "bodies.puck.force.x" in done.stderr


def test_a_run_with_a_curve_and_a_stop_replays_with_nothing_else_on_disk(sim):
    Path("push.csv").write_text("t,f\n0,0\n1,4\n", encoding="utf-8")
    adrift(sim, curves={"push": {"file": "push.csv"}}, controls=PUSH, timeline=STOP)
    sim.output("level.json", "--every", 0.1, "-o", "run.h5", "-o", "run.csv", "-o", "run.html")
    Path("push.csv").unlink()
    Path("level.json").unlink()
    with h5py.File("run.h5") as run:
        assert list(run["time"]) == pytest.approx([0, 0.1, 0.2, 0.26])
        assert run.attrs["complete"] == 1
    sim.output("replay", "run.h5")
    sim.output("diff", "run.h5", "run.csv")


@pytest.mark.parametrize("flags", [[], ["--final"], ["--every", 0.5]])
@pytest.mark.parametrize("time", [0, 0.004, 0.25, 0.26])
def test_a_stop_is_the_last_sample(sim, time, flags):
    adrift(sim, timeline=[{"time": time, "stop": True}])
    times = [float(row["time"]) for row in sim.rows("level.json", *flags)]
    assert times[-1] == time
    assert len(set(times)) == len(times)
    sim.output("level.json", *flags, "-o", "run.h5")
    sim.output("replay", "run.h5")


def test_each_case_of_a_sweep_starts_its_controls_and_triggers_afresh(sim):
    adrift(sim, controls={"bodies.puck.force.x": "integral(bodies.puck.vx)"}, timeline=STOP)
    rows = sim.rows("sweep", "level.json", "--vary", "bodies.puck.mass=1,2,1", "--measure", "bodies.puck.vx")
    alone = [speed(sim, "--set", f"bodies.puck.mass={mass}") for mass in (1, 2, 1)]
    assert [float(row["bodies.puck.vx"]) for row in rows] == alone
    assert alone[0] > alone[1] > 4


def test_a_measure_just_after_a_stop_inside_a_step_is_empty(sim):
    level = sim.write("stop.json", {"name": "puck"}, timeline=[{"time": 0.505, "stop": True}])
    before, after = sim.output(level, "--measure", "time@0.503", "--measure", "bodies.puck.x@0.51").split(
        "\n"
    )[:2]
    assert (before, after) == ("0.503", "")
