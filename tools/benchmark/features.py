"""Times scenes that use a costly feature beside the same scenes without it, and prints a Markdown table."""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cups
import floating
import folding
import report
from measure import run
from parts import Json

CUP_FILE = "cup.obj"
POURINGS = 4  # a heap's cost depends on how it happens to fall


@dataclass
class Comparison:
    title: str
    levels: Sequence[tuple[Json, Json]]  # with the feature, and without
    seconds: float
    most: float  # the ratio that it should stay within


def comparisons() -> list[Comparison]:
    afloat, falling = floating.floating_and_falling()
    pourings = [
        (cups.poured_cups("mesh", CUP_FILE, seed), cups.poured_cups("hull", CUP_FILE, seed))
        for seed in range(POURINGS)
    ]
    return [
        Comparison("100 concave cups, or their hulls", pourings, cups.SECONDS, 10),
        Comparison(
            "a cloth that folds, or passes through itself", [folding.folding_levels()], folding.SECONDS, 3
        ),
        Comparison("1,000 boxes that float, or fall", [(afloat.level, falling.level)], afloat.seconds, 3),
    ]


def seconds_for(ferretsim: Path, file: Path, level: Json, seconds: float) -> float:
    file.write_text(json.dumps(level), encoding="utf-8")
    options = ["--seconds", str(seconds), "--threads", "1", "--final", "--stats"]
    return float(
        json.loads(run([str(ferretsim), str(file), *options], 300).log.splitlines()[-1])["stepSeconds"]
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="tools/bench features", usage="%(prog)s [options]", description=__doc__
    )
    parser.add_argument("ferretsim", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("runners", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=2, help="runs of each (default: 2)")
    arguments = parser.parse_args()
    print("| scene | with | without | ratio | limit |\n| --- | ---: | ---: | ---: | ---: |")
    within = True
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "level.json"
        file.with_name(CUP_FILE).write_text(cups.cup_obj(), encoding="utf-8")
        for each in comparisons():
            times = [
                [
                    min(
                        seconds_for(arguments.ferretsim, file, level, each.seconds)
                        for _ in range(arguments.rounds)
                    )
                    for level in pair
                ]
                for pair in each.levels
            ]
            used, unused = (sum(column) / len(times) for column in zip(*times, strict=True))
            print(
                f"| {each.title} | {used:.2f} s | {unused:.2f} s | {used / unused:.1f} | {each.most} |",
                flush=True,
            )
            within &= used <= each.most * unused
    print(f"\nFastest of {arguments.rounds} on one thread of {report.hardware()}.")
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
