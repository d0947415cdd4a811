"""Runs one engine on one scene."""

import csv
import json
import subprocess
import tempfile
import time
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from scenes import Pose, Poses, Scene

TIMED_OUT = 124  # the exit code of `timeout`


class RunError(Exception):
    """The engine refused the scene, failed on it or took too long."""


@dataclass(frozen=True, order=True)
class Result:
    seconds: float
    error: float  # metres
    memory: float  # peak MiB of the whole process
    threads: int  # that the engine really used


@dataclass(frozen=True)
class Finished:
    output: str
    log: str
    seconds: float
    memory: float


def run(command: list[str], limit: float) -> Finished:
    # GNU time starts the engine from a small process. A child of this one would count Python's memory.
    watched = ["time", "--quiet", "--format=%M", "timeout", "--foreground", str(limit), *command]
    start = time.perf_counter()
    done = subprocess.run(watched, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    log, _, kibibytes = done.stderr.strip().rpartition("\n")
    if done.returncode == TIMED_OUT:
        raise RunError(f"over {limit:g} s")
    if done.returncode:
        raise RunError(log.partition("\n")[0] or f"exit {done.returncode}")
    return Finished(done.stdout, log, seconds, int(kibibytes) / 1024)


def poses_in(table: str) -> Poses:
    return {
        row["body"]: Pose([float(row[k]) for k in "xyz"], [float(row["q" + k]) for k in "xyzw"])
        for row in csv.DictReader(table.splitlines())
    }


def is_peer(engine: Path) -> bool:
    return engine.name.endswith("-runner")


def measure(engine: Path, file: Path, scene: Scene, threads: int, limit: float) -> Result:
    """A single run is timed by the engine's own --stats, so stepping alone counts. A sweep is ferretsim's
    whole process against a peer's in-process loop."""
    options = [str(file), "--seconds", str(scene.seconds), "--threads", str(threads)]
    repeat = ["--repeat", str(scene.cases)] if scene.cases and is_peer(engine) else []
    single = run([str(engine), *options, "--final", "--stats", *repeat], limit)
    stats = json.loads(single.log.splitlines()[-1])
    error = scene.error(poses_in(single.output))
    if scene.cases and not is_peer(engine):
        cases = ["--vary", f"friction.scale=linspace(0.5,1.5,{scene.cases})"]
        cases += [f"--measure={text}" for text in scene.measures]
        sweep = run([str(engine), "sweep", *options, *cases], limit)
        return Result(sweep.seconds, error, sweep.memory, threads)
    return Result(
        stats["stepSeconds"], error, single.memory, stats["threads"] if is_peer(engine) else threads
    )


def deepest_overlap(engine: Path, scene: Scene, ferretsim: Path, limit: float) -> float:
    """Metres, at each quarter of a second. The engine's poses are written into the level, and ferretsim lists
    the contacts that it then starts with."""
    deepest = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "level.json"
        file.write_text(json.dumps(scene.level), encoding="utf-8")
        options = [str(file), "--seconds", str(scene.seconds), "--threads", "1", "--every", "0.25"]
        header, *lines = run([str(engine), *options], limit).output.splitlines()
        for _, sample in groupby(lines, lambda line: line.partition(",")[0]):
            poses = poses_in("\n".join([header, *sample]))
            bodies = [
                b | poses[b["name"]]._asdict() if b["name"] in poses else b for b in scene.level["bodies"]
            ]
            file.write_text(json.dumps(scene.level | {"bodies": bodies}), encoding="utf-8")
            listed = run([str(ferretsim), str(file), "--seconds", "0", "--table", "contacts"], limit).output
            deepest = max([deepest, *(float(row["depth"]) for row in csv.DictReader(listed.splitlines()))])
    return deepest
