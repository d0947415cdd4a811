"""Times levels with parameters and includes beside the same levels written out."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import report
from measure import run
from parts import Json, ball, level
from scenes import puck_sweep

CASES = 100_000
NESTING = 5  # files of ten includes each, so 100,000 bodies


def written(folder: Path, name: str, contents: Json) -> str:
    (folder / name).write_text(json.dumps(contents), encoding="utf-8")
    return str(folder / name)


def sweeps(folder: Path, key: str, parametric: Json) -> tuple[list[str], list[str]]:
    plain = puck_sweep().level
    values = f"=linspace(1,2,{CASES})"
    options = ["--seconds", "0.5", "--threads", "1", "--measure", "bodies.subject.x"]
    name = key.partition(".")[0]
    by_parameter = written(folder, f"{name}.json", plain | {"parameters": {"p": 1}} | parametric)
    return (
        ["sweep", by_parameter, "--vary", "parameters.p" + values, *options],
        ["sweep", written(folder, "plain.json", plain), "--vary", key + values, *options],
    )


def nested(ferretsim: str, folder: Path) -> tuple[list[str], list[str]]:
    file = written(folder, "0.json", level(ball("ball", 0.1, [0, 0, 0], mass=1)))
    for depth in range(NESTING):
        places = [[i * 10 ** (depth // 3) * (axis == depth % 3) for axis in range(3)] for i in range(10)]
        includes = [{"file": f"{depth}.json", "name": f"p{i}", "position": at} for i, at in enumerate(places)]
        file = written(folder, f"{depth + 1}.json", {"include": includes})
    plain = folder / "expanded.json"
    plain.write_text(run([ferretsim, "expand", file], 60).output, encoding="utf-8")
    options = ["--seconds", "0", "--threads", "1", "--measure", "energy.total"]
    return [file, *options], [str(plain), *options]


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="tools/bench resolving", usage="%(prog)s [options]", description=__doc__
    )
    parser.add_argument("ferretsim", help=argparse.SUPPRESS)
    parser.add_argument("runners", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each (default: 5)")
    arguments = parser.parse_args()
    ground, puck = puck_sweep().level["bodies"]
    print("| job | resolved | written out | ratio | limit |\n| --- | ---: | ---: | ---: | ---: |")
    within = True
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pushed = {"bodies": [ground, puck | {"velocity": ["p", 0, 0]}]}
        for title, commands, most in (
            ("`puck_sweep` over friction", sweeps(folder, "friction.scale", {"friction": {"scale": "p"}}), 2),
            ("`puck_sweep` over speed", sweeps(folder, "bodies.subject.velocity.x", pushed), 2),
            ("loading 100,000 bodies", nested(arguments.ferretsim, folder), 1),
        ):
            rounds = [
                [run([arguments.ferretsim, *each], 60).seconds for each in commands]
                for _ in range(arguments.rounds)
            ]
            resolved, plain = (min(times) for times in zip(*rounds, strict=True))
            print(
                f"| {title} | {resolved:.2f} s | {plain:.2f} s | {resolved / plain:.2f} | {most} |",
                flush=True,
            )
            within &= resolved <= most * plain
    print(f"\nFastest of {arguments.rounds} on one thread of {report.hardware()}.")
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
