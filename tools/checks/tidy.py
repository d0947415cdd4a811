"""Runs clang-tidy on one translation unit for each folder, so that the headers are parsed seldom."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The static analyser would spend minutes on the paths through Catch2's macros.
TEST_OPTIONS = ["--checks=-clang-analyzer-*"]

EXTRA_FLAGS = [
    "-Wno-ignored-optimization-argument",  # GCC's flags are not all Clang's
    *("-Xclang", "-analyzer-config", "-Xclang", "max-nodes=20000"),  # a tenth of the usual for each function
]


@dataclass(frozen=True)
class Unit:
    """Files are checked together if they share these, so each instruction set's kernels are a unit."""

    folder: Path
    flags: tuple[str, ...]


def folder_of(file: Path) -> Path:
    """The program, and each layer of the engine, is checked whole, as it is compiled."""
    parts = file.relative_to(ROOT).parts
    return ROOT.joinpath(*parts[: {"cli": 1, "engine": 2}.get(parts[0], -1)])


def units_of(builds: list[Path]) -> dict[Unit, list[Path]]:
    units = defaultdict(list)
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
            file = Path(entry["file"]).resolve()
            command = shlex.split(entry["command"])
            flags = tuple(command[1 : command.index("-o")])
            units[Unit(folder_of(file), flags)].append(file)
    return dict(sorted(units.items(), key=lambda item: -len(item[1])))  # the longest first


def check(unit: Unit, files: list[Path], source: Path) -> bool:
    includes = (f'#include "{file}" // NOLINT(bugprone-suspicious-include)\n' for file in sorted(files))
    source.write_text("".join(includes), encoding="utf-8")
    options = TEST_OPTIONS if unit.folder.is_relative_to(ROOT / "tests") else []
    command = ["clang-tidy-22", "--quiet", *options, str(source), "--", *unit.flags, *EXTRA_FLAGS]
    start = time.monotonic()
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    findings = done.stdout if done.returncode else ""
    print(f"{findings}{time.monotonic() - start:5.0f} s  {unit.folder.relative_to(ROOT)}", flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, action="append", required=True, help="has compile commands")
    parser.add_argument("folders", type=Path, nargs="*", default=[ROOT], help="check only these")
    arguments = parser.parse_args()

    units = {
        unit: files
        for unit, files in units_of(arguments.build).items()
        if any(file.is_relative_to(folder.resolve()) for file in files for folder in arguments.folders)
    }
    if not units:
        sys.exit("no compiled file is in those folders")
    # The analyser looks into included .cpp files only if the main file's name has "UnifiedSource" in it.
    sources = [arguments.build[0] / f"UnifiedSource{number}.cpp" for number in range(len(units))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(check, units, units.values(), sources))) else 1


if __name__ == "__main__":
    sys.exit(main())
