"""Compares the checksums of all example levels between compilers, build types, targets and processors."""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

GENERATED = ROOT / "build/determinism/levels"
LEVEL_FOLDERS = [*(ROOT / folder for folder in ("levels", "tests/determinism/levels")), GENERATED]

TOO_SLOW = {"knot"}  # minutes under emulation; soft-heap has the same collisions

Checksums = dict[str, str]  # by level
Runs = dict[str, Checksums]  # by vector target


@dataclass(frozen=True)
class Build:
    compiler: str
    kind: str
    options: tuple[str, ...] = ()
    emulator: tuple[str, ...] = ()


CROSS = ("-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64", "-DCMAKE_EXE_LINKER_FLAGS=-static")
BUILDS = {
    "gcc-debug": Build("g++", "Debug"),
    "clang-release": Build("clang++", "Release"),
    "clang-debug": Build("clang++", "Debug"),
    "arm64": Build("aarch64-linux-gnu-g++", "Release", CROSS, ("qemu-aarch64",)),
}
# The slowest to run first. The tests compare an unoptimised build, since they have to make one anyway.
USUAL_BUILDS = ["arm64", "clang-release"]


def hanging_grid(side: int, across: bool) -> str:
    """Balls that hang in columns. Joined across, they are a net that is swept, and otherwise linkages."""

    def joint(kind: str, ball: int, other: int, anchor: list[float]) -> dict[str, object]:
        ends = {"entityId": f"ball_{ball}"} | ({"connectedEntityId": f"ball_{other}"} if other >= 0 else {})
        return {"jointType": kind, "anchorSelf": anchor, **ends}

    count = side * side
    joints = [joint("Ball" if i % 5 else "Hinge", i, i - side, [0, 0.5, 0]) for i in range(count)]
    joints += [joint("Ball", i, i - 1, [-0.5, 0, 0]) for i in range(count) if across and i % side]
    balls = {
        "name": "ball",
        "shape": "sphere",
        "radius": 0.3,
        "velocity": [1, 0, 2],
        "ignoreLayers": ["default"],
    }
    copies = {"repeat": {"count": [side, side, 1], "step": [1, -1, 0]}}
    return json.dumps({"time": {"seconds": 0.05}, "bodies": [balls | copies], "joints": joints})


def write_generated_levels() -> None:
    """Those that have too many joints to keep as files."""
    GENERATED.mkdir(parents=True, exist_ok=True)
    (GENERATED / "net.json").write_text(hanging_grid(36, across=True))
    (GENERATED / "linkages.json").write_text(hanging_grid(10, across=False))


def compiled(name: str, targets: list[str]) -> list[str]:
    """Returns the command that runs it."""
    build = BUILDS[name]
    folder = ROOT / "build/determinism" / name
    # The vector kernels are optimised even in a debug build, so only the scalar ones differ there.
    wanted = [] if build.kind == "Debug" else [*targets, "neon"]
    options = [
        f"-DCMAKE_CXX_COMPILER={build.compiler}",
        f"-DCMAKE_BUILD_TYPE={build.kind}",
        f"-DFERRETSIM_VECTOR_TARGETS={';'.join(wanted)}",
        "-DCMAKE_CXX_FLAGS_DEBUG=-O0",
        "-DCMAKE_UNITY_BUILD=ON",
        "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0",
        "-DCMAKE_COMPILE_WARNING_AS_ERROR=ON",
        *build.options,
    ]
    configure = ["cmake", "-S", str(ROOT / "tests/determinism"), "-B", str(folder), "-G", "Ninja", *options]
    subprocess.run(configure, stdout=subprocess.DEVNULL, check=True)
    subprocess.run(["cmake", "--build", str(folder)], stdout=sys.stderr, check=True)
    return [*build.emulator, str(folder / "checksums")]


def runs_of(command: list[str]) -> Runs:
    def printed_for(level: Path) -> str:
        return subprocess.run([*command, str(level)], stdout=subprocess.PIPE, text=True, check=True).stdout

    levels = [level for folder in LEVEL_FOLDERS for level in sorted(folder.glob("*.json"))]
    levels = [level for level in levels if level.stem not in TOO_SLOW]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        printed = "".join(pool.map(printed_for, levels))
    runs: Runs = {}
    for line in printed.splitlines():
        target, level, checksum = line.split()
        runs.setdefault(target, {})[level] = checksum
    return runs


def report(builds: dict[str, Runs], expected: Checksums) -> tuple[list[str], bool]:
    """A line for each build and target, and whether all of them agree."""
    lines = []
    agree = True
    for name, runs in builds.items():
        for target, checksums in runs.items():
            digest = hashlib.sha256(repr(sorted(checksums.items())).encode()).hexdigest()[:16]
            differing = [level for level in expected if checksums.get(level) != expected[level]]
            verdict = f"DIFFERS in {', '.join(differing)}" if differing else "agrees"
            lines.append(f"{name:14} {target:7} {len(checksums)} levels  {digest}  {verdict}")
            agree = agree and not differing
    return lines, agree


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", help="the checksums program of the ordinary release build")
    parser.add_argument("builds", nargs="*", help=f"any of {', '.join(BUILDS)}")
    parser.add_argument("--built", action="append", default=[], help="another checksums program to compare")
    arguments = parser.parse_args()
    if unknown := set(arguments.builds) - set(BUILDS):
        parser.error(f"there is no build {min(unknown)}; there are {', '.join(BUILDS)}")

    write_generated_levels()
    reference = runs_of([arguments.reference])
    names = arguments.builds if arguments.builds or arguments.built else USUAL_BUILDS
    with ThreadPoolExecutor() as pool:  # each build runs while the next is compiled
        running = {program: pool.submit(runs_of, [program]) for program in arguments.built}
        running |= {name: pool.submit(runs_of, compiled(name, list(reference))) for name in names}
    builds = {"release": reference} | {name: runs.result() for name, runs in running.items()}
    lines, agree = report(builds, reference["scalar"])
    print(*lines, sep="\n")
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
