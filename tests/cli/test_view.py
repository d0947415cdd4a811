"""The data that a page holds. tests/viewer opens pages in browsers."""

import base64
import json
import re
from pathlib import Path

import h5py
import numpy as np
import pytest


def data_of(page):
    text = Path(page).read_text(encoding="utf-8")
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', text, re.S)[1])


def floats(text, *shape):
    return np.frombuffer(base64.b64decode(text), "<f4").reshape(shape)


def test_a_page_holds_the_motion_that_mechanics_predicts(sim):
    assert sim.output("level.json", "--seconds", 0.5, "-o", "run.html") == ""
    (run,) = data_of("run.html")["runs"]
    times = np.array(run["times"])
    puck = next(body for body in run["bodies"] if body["name"] == "puck")
    frames = floats(run["frames"], len(times), run["rowCount"], 9)[:, puck["row"]]
    assert len(times) == 31
    assert frames[:, 0] == pytest.approx(4 * times - 0.5 * 9.81 * times**2 / 2, abs=1e-6)
    assert frames[:, 7] == pytest.approx(4 - 0.5 * 9.81 * times, abs=1e-6)
    assert run["energy"]["kinetic"][0] == 8


def test_run_view_and_replay_make_the_same_page(sim):
    sim.output("level.json", "-o", "run.h5", "-o", "run.html")
    sim.output("view", "run.h5", "-o", "view.html")
    sim.output("replay", "run.h5", "-o", "replay.html")
    runs = [{**data_of(f"{name}.html")["runs"][0], "name": ""} for name in ("run", "view", "replay")]
    assert runs[0] == runs[1] == runs[2]


def test_shapes_and_anchors_are_in_the_frame_that_the_level_speaks_of(sim):
    parts = [{"type": "box", "size": [1, 2, 3], "position": [2, 0, 0]}, {"type": "sphere", "radius": 0.1}]
    hinge = {"name": "pin", "jointType": "Hinge", "entityId": "arm", "anchorSelf": [0, 1, 0], "breakForce": 1}
    level = {"bodies": [{"name": "arm", "shapes": parts, "position": [5, 0, 0]}], "joints": [hinge]}
    Path("arm.json").write_text(json.dumps(level))
    sim.output("arm.json", "-o", "arm.html")
    (run,) = data_of("arm.html")["runs"]
    box, ball = run["bodies"][0]["shapes"]
    assert box["size"] == [1, 2, 3]
    assert [*box["position"], *ball["position"]] == pytest.approx([2, 0, 0, 0, 0, 0], abs=1e-12)
    (joint,) = run["joints"]
    assert [*joint["anchorA"], *joint["anchorB"]] == pytest.approx([0, 1, 0, 5, 1, 0], abs=1e-12)
    assert joint["brokeAt"] < 1 / 60


def test_a_soft_body_has_its_particles_or_a_note_on_how_to_get_them(sim):
    rope = {"name": "rope", "type": "rope", "length": 2, "resolution": 3}
    Path("rope.json").write_text(json.dumps({"softBodies": [rope]}))
    sim.output("rope.json", "--seconds", 0.2, "-o", "rope.html", "-o", "rope.h5")
    (run,) = data_of("rope.html")["runs"]
    end = floats(run["particles"], -1, 3, 3)[-1]
    assert end == pytest.approx(np.array([[x, -9.81 * 0.02, 0] for x in (-1, 0, 1)]), abs=1e-5)
    assert "--table particles" in sim.call("view", "rope.h5", "-o", "plain.html").stderr


def test_a_thousand_bodies_for_ten_seconds_are_thinned_to_under_20_mb(sim):
    grid = {"count": [10, 10, 10], "step": [1, 1, 1]}
    Path("rain.json").write_text(json.dumps({"bodies": [{"shape": "sphere", "radius": 0.1, "repeat": grid}]}))
    sim.output("rain.json", "--seconds", 10.01, "-o", "rain.html")
    assert Path("rain.html").stat().st_size < 20e6
    (run,) = data_of("rain.html")["runs"]
    times = np.array(run["times"])
    assert times == pytest.approx([*np.arange(301) / 30, 10.01])
    assert floats(run["frames"], len(times), 1000, 9)[:, 999, 1] == pytest.approx(
        9 - 9.81 * times**2 / 2, abs=1e-4
    )


def test_two_runs_open_where_they_part(sim):
    nudge = [{"time": 0.5, "impulse": {"body": "puck", "impulse": [0, 0, 1]}}]
    sim.output("level.json", "-o", "a.h5")
    sim.output("level.json", "--set", f"timeline={json.dumps(nudge)}", "-o", "b.csv")
    sim.output("view", "a.h5", "b.csv", "-o", "both.html")
    data = data_of("both.html")
    assert [(each["body"], each["time"]) for each in data["overlay"]["parted"]] == [("puck", 0.5)]
    assert [body["type"] for body in data["runs"][1]["bodies"]] == ["point", "point"]


def test_a_sweep_tells_its_paths_from_its_measures(sim):
    paths = ["bodies.puck.velocity.x", "bodies.puck.mass"]
    measures = ["bodies.puck.vx", "max(bodies.puck.y)"]
    flags = [f"--vary={path}=3,4" for path in paths] + [f"--measure={measure}" for measure in measures]
    sim.output("sweep", "level.json", "--seconds", 0.2, *flags, "-o", "direct.html", "-o", "sweep.h5")
    sim.output("view", "sweep.h5", "-o", "later.html")
    for page in "direct.html", "later.html":
        data = data_of(page)
        assert (data["paths"], data["measures"]) == (paths, measures)
        wanted = [[v, m, v - 0.981, 0.2] for v in (3, 4) for m in (3, 4)]
        assert np.array(data["rows"])[:, :-1] == pytest.approx(np.array(wanted), abs=1e-6)


@pytest.mark.parametrize(
    ("path", "measure"),
    [("bodies.puck.mass", "bodies.puck.velocity.x"), ("sound.emitters.bell.level", "sound.bell.ear.level")],
)
def test_names_that_could_be_paths_or_measures(sim, path, measure):
    sound = {"emitters": [{"name": "bell"}], "listeners": [{"name": "ear", "position": [5, 1, 0]}]}
    level = sim.write("loud.json", {"name": "puck"}, sound=sound)
    outputs = ["-o", "direct.html", "-o", "sweep.h5", "-o", "sweep.csv"]
    sim.output("sweep", level, "--vary", f"{path}=1,2", "--measure", measure, *outputs)
    sim.output("view", "sweep.h5", "-o", "h5.html")
    sim.output("view", "sweep.csv", "-o", "csv.html")
    for page in "direct.html", "h5.html", "csv.html":
        data = data_of(page)
        assert (data["paths"], data["measures"]) == ([path], [measure])


@pytest.mark.parametrize(
    ("paths", "measures", "is_guess"),
    [
        (["friction.scale=0,1,2"], ["bodies.puck.velocity.x", "bodies.puck.position.x"], True),
        (["friction.scale=0,1,2"], ["gravity=max(bodies.puck.y)", "bodies.puck.x"], True),
        (["friction.scale=0,1,2", "bodies.puck.velocity.x=3,4"], ["bodies.puck.x"], False),
        (["friction.scale=uniform(0,1)"], ["bodies.puck.velocity.x", "bodies.puck.x"], True),
        (["friction.scale=uniform(0,1)", "bodies.puck.velocity.x=uniform(3,4)"], ["bodies.puck.x"], True),
    ],
)
def test_a_csv_files_values_tell_its_paths_from_its_measures(sim, paths, measures, is_guess):
    flags = [f"--vary={path}" for path in paths] + [f"--measure={measure}" for measure in measures]
    flags += ["--samples=30"] if "uniform" in paths[0] else []
    sim.output("sweep", "level.json", "--seconds", 0.2, *flags, "-o", "sweep.csv")
    done = sim.call("view", "sweep.csv", "-o", "sweep.html")
    data = data_of("sweep.html")
    assert data["paths"] == [path.split("=")[0] for path in paths]
    assert data["measures"] == [measure.split("=")[0] for measure in measures]
    assert ("could be a path or a measure" in done.stderr) == is_guess


def test_thinning_keeps_the_peak_of_a_joints_load(sim):
    crowd = {"shape": "sphere", "radius": 0.1, "collide": False, "repeat": {"count": 2000, "step": [1, 0, 0]}}
    level = {
        "bodies": [{"name": "bob", "shape": "sphere", "radius": 0.1, "mass": 1}, crowd],
        "joints": [{"jointType": "Fixed", "entityId": "bob"}],
        "timeline": [{"time": t / 60, "set": {"bodies.bob.force.y": f}} for t, f in ((60, -100), (61, 0))],
    }
    Path("tug.json").write_text(json.dumps(level))
    assert "one sample in 2" in sim.call("tug.json", "--seconds", 3, "-o", "tug.html").stderr
    (run,) = data_of("tug.html")["runs"]
    assert floats(run["jointFrames"], -1, 5)[:, 2].max() == pytest.approx(109.81)


def test_a_stored_run_is_made_again_for_its_script_unless_that_ends_otherwise(sim):
    script = {
        "measures": {"far": "bodies.puck.x", "late": "bodies.puck.x@9"},
        "timeline": [{"when": "bodies.puck.x > 1", "set": {"bodies.still.enabled": False}}],
    }
    level = sim.write("script.json", {"name": "puck"}, {"name": "still", "velocity": [0, 0, 0]}, **script)
    sim.output(level, "-o", "run.h5", "-o", "direct.html")
    assert sim.call("view", "run.h5", "-o", "view.html").stderr == ""
    direct, viewed = ({**data_of(f"{name}.html")["runs"][0], "name": ""} for name in ("direct", "view"))
    assert direct == viewed
    (far,) = viewed["readings"]["measures"]
    assert (far["name"], far["value"]) == ("far", pytest.approx(16 / 9.81, abs=1e-4))
    assert viewed["bodies"][2]["switches"] == [19 / 60]  # it passes 1 m at 0.308 s

    with h5py.File("run.h5", "r+") as file:
        file["energy/kinetic"][-1] += 1e-9
    assert "runs otherwise" in sim.call("view", "run.h5", "-o", "other.html").stderr
    (other,) = data_of("other.html")["runs"]
    assert (other["readings"]["measures"], other["bodies"][2].get("switches")) == ([], None)


def test_a_level_with_nothing_to_play_is_refused_before_any_file_is_written(sim):
    done = sim.call(sim.write("bare.json"), "-o", "out.h5", "-o", "out.html")
    assert done.returncode == 2
    assert "nothing to play" in done.stderr
    assert not list(Path().glob("out.*"))


def test_no_name_can_end_the_script_element(sim):
    name = "</script><!--<script>alert(1)</script>@DATA@"
    sim.output(sim.write("odd.json", {"name": name}), "-o", "odd.html")
    assert data_of("odd.html")["runs"][0]["bodies"][1]["name"] == name


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("view run.csv", "-o FILE.html"),
        ("view run.csv run.csv run.csv -o x.html", "one run or two"),
        ("view energy.csv -o x.html", "bodies table"),
        ("view missing.h5 -o x.html", "missing.h5"),
        ("level.json -o nowhere/x.html", "nowhere"),
        (
            "sweep level.json --vary friction.scale=1,2 --measure bodies.puck.x --shard 0/2 -o x.html",
            "shards",
        ),
    ],
)
def test_mistakes_are_refused_and_write_no_page(sim, words, cause):
    sim.output("level.json", "--final", "-o", "run.csv")
    sim.output("level.json", "--final", "--table", "energy", "-o", "energy.csv")
    done = sim.call(*words.split())
    assert done.returncode == 2
    assert cause in done.stderr
    assert not list(Path().glob("*.html*"))
