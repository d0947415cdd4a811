"""Runs levels through an executable, ferretsim or a peer's runner, and compares numbers."""

import argparse
import csv
import importlib.util
import io
import json
import math
import random
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Level = dict[str, Any]
UNSUPPORTED = 4  # a peer runner's exit code for a level that its engine cannot express


class Unsupported(Exception):
    pass


class RunFailed(Exception):
    pass


@dataclass
class Check:
    text: str
    passed: bool


def near(what: str, got: Any, want: Any, tolerance: float) -> Check:
    """Numbers by their difference, vectors by their distance."""
    error = math.dist(got, want) if isinstance(want, (list, tuple)) else abs(got - want)
    return Check(
        f"{what}: got {show(got)}, want {show(want)}, off by {error:.2g} (allowed {tolerance:.2g})",
        error <= tolerance,
    )


def holds(what: str, condition: Any) -> Check:
    return Check(what, bool(condition))


def show(value: Any) -> str:
    return "[" + ", ".join(map(show, value)) + "]" if isinstance(value, (list, tuple)) else f"{value:.6g}"


class Row:
    """One CSV row, its columns as attributes."""

    TEXT = ("body", "joint", "event", "a", "b", "problem", "emitter", "listener", "error")

    def __init__(self, cells: dict[str, str]):
        self.cells = cells

    def __getattr__(self, column: str) -> Any:
        return self.cells[column] if column in self.TEXT else float(self.cells[column])

    p = property(lambda r: [r.x, r.y, r.z])
    v = property(lambda r: [r.vx, r.vy, r.vz])
    w = property(lambda r: [r.wx, r.wy, r.wz])
    q = property(lambda r: [r.qx, r.qy, r.qz, r.qw])


class Table(list):
    def __init__(self, text: str):
        super().__init__(Row(cells) for cells in csv.DictReader(io.StringIO(text)))

    def of(self, name: str) -> list[Row]:
        return [r for r in self if name in (r.cells.get("body"), r.cells.get("joint"))]

    def last(self, name: str) -> Row:
        return self.of(name)[-1]

    def at(self, name: str, time: float) -> Row:
        return min(self.of(name), key=lambda r: abs(r.time - time))


@dataclass
class Simulator:
    executable: str
    extra: list[str]
    folder: Path
    count: int = 0

    def write(self, name: str, content: Level | str | bytes) -> str:
        text = json.dumps(content, indent=1) if isinstance(content, dict) else content
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def call(self, *args: Any, stdin: str = "") -> subprocess.CompletedProcess[str]:
        """Any command line, whatever its exit code."""
        done = subprocess.run(
            [self.executable, *map(str, args)],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=300,
        )
        if done.returncode == UNSUPPORTED:
            raise Unsupported(done.stderr.strip())
        return done

    def output(self, *args: Any) -> str:
        done = self.call(*args)
        if done.returncode:
            raise RunFailed(f"exit {done.returncode}: {done.stderr.strip()[:300]}")
        return done.stdout

    def run(self, level: Level, seconds: float, *args: Any) -> Table:
        self.count += 1
        return Table(
            self.output(
                self.write(f"level{self.count}.json", level), "--seconds", seconds, *args, *self.extra
            )
        )

    def measure(self, level: Level, seconds: float, *measures: str) -> list[float]:
        self.count += 1
        flags = [f"--measure={text}" for text in measures]
        text = self.output(
            self.write(f"level{self.count}.json", level), "--seconds", seconds, *flags, *self.extra
        )
        return [float(line.split()[-1]) for line in text.splitlines()]


CaseFunction = Callable[[Simulator, Callable[[float, float], float]], Iterator[Check]]
CASES: dict[str, CaseFunction] = {}
COMMON: set[str] = set()


def case(function: CaseFunction) -> CaseFunction:
    """A case takes the simulator and pick(low, high), a seeded random number, and yields checks."""
    CASES[f"{function.__module__}.{function.__name__}"] = function
    return function


def common(function: CaseFunction) -> CaseFunction:
    """A case that needs only what every rigid-body engine offers, so peers can be scored on it."""
    COMMON.add(f"{function.__module__}.{function.__name__}")
    return case(function)


def main(cases: Path) -> int:
    parser = argparse.ArgumentParser(description="Check a simulator against answers known from mechanics.")
    parser.add_argument("executable")
    parser.add_argument(
        "only", nargs="*", help="groups (motion), cases (motion.projectile) or 'common'; default: all"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--args", default="", help="added to every physics run, as in --args='--rate 2400'")
    parser.add_argument("--keep", type=Path, help="leave each case's files in this folder")
    parser.add_argument("-v", "--verbose", action="store_true", help="show the checks that pass too")
    options = parser.parse_intermixed_args()

    for file in sorted(cases.glob("*.py")):
        spec = importlib.util.spec_from_file_location(file.stem, file)
        spec.loader.exec_module(importlib.util.module_from_spec(spec))
    labels = {name: {name, name.split(".")[0]} | ({"common"} if name in COMMON else set()) for name in CASES}
    if unknown := set(options.only).difference(*labels.values()):
        parser.error(f"no such group or case: {', '.join(sorted(unknown))}")

    tally = {"ok": 0, "FAIL": 0, "skip": 0}
    with tempfile.TemporaryDirectory() as scratch:
        for name, function in CASES.items():
            if options.only and labels[name].isdisjoint(options.only):
                continue
            folder = (options.keep or Path(scratch)) / name
            folder.mkdir(parents=True, exist_ok=True)
            simulator = Simulator(str(Path(options.executable).resolve()), shlex.split(options.args), folder)
            verdict, lines = judge(
                function, simulator, random.Random(f"{options.seed} {name}"), options.verbose
            )
            tally[verdict] += 1
            print(f"{verdict:4} {name}", *lines, sep="\n       ", flush=True)
    print(f"{tally['ok']} passed, {tally['FAIL']} failed, {tally['skip']} skipped")
    return 1 if tally["FAIL"] or tally["skip"] else 0


def judge(
    function: CaseFunction, simulator: Simulator, rng: random.Random, verbose: bool
) -> tuple[str, list[str]]:
    checks: list[Check] = []
    try:
        for check in function(simulator, lambda low, high: float(f"{rng.uniform(low, high):.4g}")):
            checks.append(check)
    except Unsupported as reason:
        return "skip", [str(reason)]
    except (RunFailed, subprocess.TimeoutExpired, LookupError, ValueError, OSError) as error:
        checks.append(Check(f"{type(error).__name__}: {error}", False))
    verdict = "ok" if checks and all(c.passed for c in checks) else "FAIL"
    return verdict, [c.text for c in checks if verbose or not c.passed]
