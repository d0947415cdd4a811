"""Times scenes at sizes that double, beside Box3D, and fails if the cost has a cliff.

It prints a Markdown table, and then each cliff.
"""

import argparse
import json
import math
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from pathlib import Path
from statistics import fmean

import report
from cliffs import Point, cliffs, is_far_behind
from compare import count
from families import FAMILIES, Family
from measure import Result, RunError, deepest_overlap, measure
from plot import plot

BODIES_TO_AVERAGE = 1024


def family_list(text: str) -> list[str]:
    names = text.split(",")
    if unknown := [name for name in names if name not in FAMILIES]:
        raise argparse.ArgumentTypeError(f"no family {unknown[0]}; there are {', '.join(FAMILIES)}")
    return names


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="tools/bench scaling", usage="%(prog)s [options]", description=__doc__
    )
    parser.add_argument("ferretsim", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("runners", type=Path, nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--families", type=family_list, default=list(FAMILIES), help=",".join(FAMILIES))
    parser.add_argument("--draws", type=count, default=16, help="the most seeds for one size (default: 16)")
    parser.add_argument("--limit", type=count, default=120, help="seconds that a run may take (default: 120)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the levels here")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the times in this SVG file")
    return parser.parse_args()


def mean_of(results: Sequence[Result]) -> Result:
    seconds, error, memory, _ = map(fmean, zip(*map(astuple, results), strict=True))
    return Result(seconds, error, memory, threads=1)


def point_of(family: Family, size: int, file: Path, arguments: argparse.Namespace) -> Point:
    """What a few bodies cost depends on how they happen to land, so a small size is drawn several times."""
    runs = []
    for seed in range(min(math.ceil(BODIES_TO_AVERAGE / size), arguments.draws), 0, -1):
        scene = family.scene(size, seed)
        file.write_text(json.dumps(scene.level), encoding="utf-8")
        # No peer has measures.
        engines = [arguments.ferretsim]
        engines += [path for path in arguments.runners if report.name_of(path) == "Box3D" and not scene.cases]
        runs.append([measure(engine, file, scene, 1, arguments.limit) for engine in engines])
    ours, *peer = map(mean_of, zip(*runs, strict=True))
    point = Point(size, ours, peer[0] if peer else None)
    if is_far_behind(point):
        point.overlaps = [
            deepest_overlap(engine, scene, arguments.ferretsim, arguments.limit) for engine in engines
        ]
    return point


def rows(name: str, points: list[Point]) -> Iterator[str]:
    for point in points:
        ours, peer = point.ours, point.peer
        beside = [f"{peer.seconds:.3g}", f"{ours.seconds / peer.seconds:.2g}"] if peer else ["", ""]
        overlaps = [f"{depth * 1000:.3g}" for depth in point.overlaps] or ["", ""]
        yield report.row(
            [f"`{name}`", str(point.size), f"{ours.seconds:.3g}", f"{ours.memory:.0f}", *beside, *overlaps]
        )


def main() -> int:
    arguments = parse_arguments()
    titles = ["size", "s", "peak MiB", "Box3D, s", "times Box3D's", "overlap, mm", "Box3D's overlap, mm"]
    print(report.row(["family", *titles]), report.row(["---", *["---:"] * len(titles)]), sep="\n", flush=True)
    results: dict[str, list[Point]] = {}
    found = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in arguments.families:
            family = FAMILIES[name]
            points = results[name] = []
            for size in family.sizes():
                try:
                    points.append(point_of(family, size, folder / f"{name}{size}.json", arguments))
                except RunError as error:
                    found.append(f"`{name}` at {size}: {error}")
                    break
            print(*rows(name, points), sep="\n", flush=True)
            found += [f"`{name}` {cliff}" for cliff in cliffs(points, family.visible)]
    print(f"\nOne thread of {report.hardware()}.\n")
    print("Cliffs:" if found else "There is no cliff.", *(f"- {cliff}" for cliff in found), sep="\n")
    if arguments.plot:
        plot(results, arguments.plot)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
