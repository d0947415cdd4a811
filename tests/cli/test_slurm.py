"""Sweeps through a real Slurm, which tools/cluster starts."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import h5py
import pytest

from manual import ROOT, check_examples

CLUSTER = ROOT / "tools/cluster"
SWEEP = ["sweep", "level.json", "--vary", "friction.scale=linspace(0.1,1,20)", "--measure", "bodies.puck.x"]
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


@pytest.fixture(scope="module", autouse=True)
def cluster():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        # Such variables could lead to the machine's own cluster.
        for name in [name for name in os.environ if re.match("SLURM_|SBATCH_|SQUEUE_|SCANCEL_", name)]:
            patch.delenv(name)
        patch.setenv("SLURM_CONF", f"{folder}/slurm.conf")
        started = subprocess.run([CLUSTER, "start", folder], capture_output=True, text=True, check=False)
        if started.returncode == 3:
            pytest.skip(started.stderr)
        assert started.returncode == 0, started.stderr
        yield
        subprocess.run([CLUSTER, "stop", folder], check=True)


def slurm(*words):
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True, timeout=60).stdout


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, slurm("squeue")
        time.sleep(0.05)
    return result


def queue_is_empty():
    return not slurm("squeue", "--noheader")


def job_ids(output):
    return re.findall(r"^Job (\d+)", output, re.MULTILINE)


def move_to(name):
    Path(name).mkdir()
    shutil.move("level.json", name)
    os.chdir(name)


def kill_while_running(task, level):
    """The task is caught as it reads its level from a pipe, so however fast it is, it cannot finish."""

    def writing_end():
        try:
            return os.open(level, os.O_WRONLY | os.O_NONBLOCK)
        except OSError:
            return None

    kept = level.rename(level.with_suffix(".kept"))
    os.mkfifo(level)
    slurm("scontrol", "release", task)
    pipe = wait_until(writing_end)
    slurm("scancel", "--signal=KILL", task)
    wait_until(lambda: not slurm("squeue", "--noheader", "--states=running,completing"))
    os.close(pipe)
    kept.replace(level)


def test_the_manuals_example(sim, monkeypatch):
    assert check_examples(ROOT / "docs/cluster.md", sim, monkeypatch) == 1
    wait_until(queue_is_empty)
    with h5py.File("out.h5") as sweep:
        scale, distance = sweep["friction.scale"][:], sweep["bodies.normal.x"][:]
    still_sliding = scale < 0.8
    assert len(scale) == 10000
    assert distance[still_sliding] == pytest.approx(4 - 0.48 * 9.81 / 2 * scale[still_sliding])


def test_a_killed_task_is_resumed_to_the_bytes_of_a_local_run(sim):
    move_to("""it's "50%j" $(touch shell) `x`""")
    name = "$HOME's; *"
    Path("../rock.obj").write_text(TETRAHEDRON)
    level = json.loads(Path(sim.write("level.json", {"name": "puck"}, {"name": name})).read_text())
    level["bodies"].append({"name": "rock", "shape": "hull", "file": "../rock.obj", "position": [0, 1, 5]})
    Path("level.json").write_text(json.dumps(level))
    Path("pebble.obj").write_text(TETRAHEDRON.replace("v 1 ", "v 0.5 "))
    Path("my cases.csv").write_text("bodies.puck.mass\n1\n2\n")
    sweep = [*SWEEP, "--measure", f'bodies["{name}"].x', "--measure", "bodies.rock.y"]
    sweep += ["--vary", "bodies.rock.file=../rock.obj,pebble.obj"]
    sweep += ["--cases", "my cases.csv", "--set", "bodies.puck.velocity[0]=3", "--seconds", 0.75]
    sim.output(*sweep, "-o", "local.csv")
    output, folder = Path("%a $x.csv"), Path("%a $x.csv.slurm")
    command = [*sweep, "-o", output, "--slurm", 3]

    array, merge = job_ids(sim.output(*command, "--sbatch", "--hold"))
    early = sim.call(*command, "--resume")
    assert (early.returncode, f"scancel {array} {merge}" in early.stderr) == (2, True)
    originals = map(Path, ["level.json", "../rock.obj", "pebble.obj", "my cases.csv"])
    inputs = {file: file.read_text() for file in originals}
    for file in inputs:
        file.unlink()
    kill_while_running(f"{array}_1", folder / "level.json")
    slurm("scontrol", "release", f"{array}_0,{array}_2,{merge}")
    wait_until(queue_is_empty)
    assert not output.exists()
    assert "did not finish: 1;" in (folder / "logs/merge.log").read_text()
    assert "CANCELLED" in (folder / "logs/shard-1.log").read_text()

    for file, text in inputs.items():
        file.write_text(text)
    for extra, cause in [
        ([], "add --resume"),
        (["--resume", "--seconds", 2], "the level has changed"),
        (["--resume", "--slurm", 2], "the number of shards has changed"),
        (["--resume", "--sbatch=--partition=none"], "invalid partition"),
    ]:
        done = sim.call(*command, *extra)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert "runs shards 1 of 3" in sim.output(*command, "--resume")
    wait_until(queue_is_empty)
    assert output.read_bytes() == Path("local.csv").read_bytes()
    assert job_ids(sim.output(*command, "--resume")) == []
    assert not list(Path("..").rglob("shell"))


def test_both_formats_from_standard_input_in_a_folder_with_a_backslash(sim):
    move_to("back\\slash %j")
    sweep = ["sweep", "-", *SWEEP[2:], "--trajectories"]
    level = Path("level.json").read_text()
    sim.output(*sweep, "-o", "local.h5", "-o", "local.csv", "--summary", "local.sum.csv", input=level)
    sim.output(*sweep, "-o", "out.h5", "-o", "out.csv", "--summary", "out.sum.csv", "--slurm", 2, input=level)
    wait_until(queue_is_empty)
    for ending in ["h5", "csv", "sum.csv"]:
        assert Path(f"out.{ending}").read_bytes() == Path(f"local.{ending}").read_bytes()
    assert sorted(log.name for log in Path("out.h5.slurm/logs").iterdir()) == ["merge.log", "shards.log"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--slurm", 1002], "at most 1001 tasks"),
        (["--slurm", 0], "whole number"),
        (["--slurm", "2%0"], "whole number"),
        (["--slurm", 2, "--shard", "0/2"], "only one"),
        (["--slurm", 2, "--sbatch=--partition=none"], "invalid partition"),
        (["--slurm", 2, "--sbatch=--array=1"], "cannot pass --array"),
        (["--slurm", 2, "--sbatch", "main"], "expected one option"),
        (["--slurm", 2, "--measure", "bodies.nobody.x"], "nobody"),
        (["--slurm", 2, "-o", "nowhere/out.h5"], "cannot write"),
        (["--sbatch=--hold"], "for --slurm"),
    ],
)
def test_a_refusal_leaves_nothing(sim, words, cause):
    done = sim.call(*SWEEP, "-o", "out.csv", *words)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert list(Path().iterdir()) == [Path("level.json")]
    assert queue_is_empty()


def test_no_sbatch(sim):
    done = sim.call(*SWEEP, "-o", "out.csv", "--slurm", 2, env={**os.environ, "PATH": str(Path.cwd())})
    assert (done.returncode, "no sbatch on PATH" in done.stderr) == (2, True)
    assert list(Path().iterdir()) == [Path("level.json")]


def test_a_refused_merge_takes_the_array_with_it(sim):
    wrapper = Path("bin/sbatch").absolute()
    wrapper.parent.mkdir()
    wrapper.write_text(
        '#!/bin/sh\ncase "$*" in *afterany*) echo "too many jobs" >&2; exit 1;; esac\n'
        f'exec {shutil.which("sbatch")} "$@"\n'
    )
    wrapper.chmod(0o755)
    environment = {**os.environ, "PATH": f"{wrapper.parent}:{os.environ['PATH']}"}
    done = sim.call(*SWEEP, "-o", "out.csv", "--slurm", 2, "--sbatch=--hold", env=environment)
    assert (done.returncode, "too many jobs" in done.stderr) == (2, True)
    assert queue_is_empty()
    assert not Path("out.csv.slurm").exists()


def test_variables_that_filter_the_queue_do_not_hide_a_sweep(sim):
    command = [*SWEEP, "-o", "out.csv", "--slurm", "4%2"]
    jobs = job_ids(sim.output(*command, "--sbatch=--hold"))
    try:
        assert "ArrayTaskThrottle=2" in slurm("scontrol", "show", "job", jobs[0])
        for hiding in {"SQUEUE_STATES": "running"}, {"SQUEUE_NAMES": "other"}, {"SQUEUE_PARTITION": "other"}:
            done = sim.call(*command, "--resume", env={**os.environ, **hiding})
            assert (done.returncode, "still has jobs in the queue" in done.stderr) == (2, True), hiding
    finally:
        slurm("scancel", *jobs)
        wait_until(queue_is_empty)


def test_a_sweep_stays_on_the_cluster_that_took_its_array(sim):
    """With stand-ins for the commands, since a choice of clusters needs an accounting database."""
    answers = {"sbatch": 'echo "$(wc -l < calls);west"', "squeue": 'case "$*" in *=west) echo 1;; esac'}
    Path("bin").mkdir()
    for name, answer in answers.items():
        Path("bin", name).write_text(f'#!/bin/sh\necho "$*" >> calls\n{answer}\n')
        Path("bin", name).chmod(0o755)
    environment = {**os.environ, "PATH": f"{Path('bin').absolute()}:{os.environ['PATH']}"}
    command = [*SWEEP, "-o", "out.csv", "--slurm", 2, "--sbatch=--clusters=east,west"]
    assert job_ids(sim.output(*command, env=environment)) == ["1", "2"]
    options = Path("calls").read_text().splitlines()[1].partition("job.sh")[0].split()
    assert "--dependency=afterany:1" in options
    assert [word for word in options if word.startswith("--clusters")][-1] == "--clusters=west"
    done = sim.call(*command, "--resume", env=environment)
    assert (done.returncode, "scancel 1 --clusters=west" in done.stderr) == (2, True), done.stderr


def test_a_sweep_over_parameters_runs_from_its_snapshot(sim):
    shutil.copytree(ROOT / "tests/level/data", "data")
    sweep = ["sweep", "data/authoring.json", "--vary", "parameters.paddles=2,3", "--vary", "seed=1,2"]
    sweep += [
        "--set",
        "bodies.ball.mass=paddles / 2",
        "--measure",
        "pace",
        "--measure",
        "count(bodies.paddle_*.y)",
    ]
    sim.output(*sweep, "-o", "local.csv")
    array, _ = job_ids(sim.output(*sweep, "-o", "out.csv", "--slurm", 2, "--sbatch", "--hold"))
    shutil.rmtree("data")
    for job in [*slurm("squeue", "--noheader", "--format=%A").split(), array]:
        subprocess.run(["scontrol", "release", job], check=False)
    wait_until(queue_is_empty)
    assert Path("out.csv").read_text() == Path("local.csv").read_text()
    assert [row.split(",")[4] for row in Path("out.csv").read_text().splitlines()[1:]] == ["2", "2", "3", "3"]
