"""Times what measures add to each step of a run, and prints a Markdown table."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import report
from measure import run
from parts import ball, level

STEPS = 2_000_000
MOST_NANOSECONDS = 200

TEN_TERMS = (
    "bodies.a.x + 2 * bodies.a.y - bodies.a.z + bodies.a.vx * bodies.a.vy - bodies.a.vz / 3"
    " + bodies.a.wx - time"
)
MEASURES = {
    "one column": "max(bodies.a.y)",
    "the maximum of ten terms": f"max({TEN_TERMS})",
    "the integral of ten terms": f"integral({TEN_TERMS})",
    "a condition of ten terms": f"when({TEN_TERMS} > 1e30)",
}


def nanoseconds_for(ferretsim: Path, file: Path, measure: str, rounds: int) -> float:
    """For each step, of the whole process."""
    command = [str(ferretsim), str(file), "--rate", str(STEPS), "--threads", "1", "--measure", measure]
    return min(run(command, 60).seconds for _ in range(rounds)) / STEPS * 1e9


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="tools/bench measures", usage="%(prog)s [options]", description=__doc__
    )
    parser.add_argument("ferretsim", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("runners", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each (default: 5)")
    arguments = parser.parse_args()
    print("| measure | for each step | limit |\n| --- | ---: | ---: |")
    within = True
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "level.json"
        file.write_text(json.dumps(level(ball("a", 0.1, [0, 0, 0], velocity=[1, 2, 3]))), encoding="utf-8")
        # `run` looks at every step for warnings, so no step is skipped without a measure either.
        bare = nanoseconds_for(arguments.ferretsim, file, "bodies.a.y", arguments.rounds)
        for title, measure in MEASURES.items():
            added = nanoseconds_for(arguments.ferretsim, file, measure, arguments.rounds) - bare
            print(f"| {title} | {added:.0f} ns | {MOST_NANOSECONDS} ns |", flush=True)
            within &= added <= MOST_NANOSECONDS
    print(f"\nFastest of {arguments.rounds} on one thread of {report.hardware()}.")
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
