"""Times a level with and without many controls, and prints what one costs in a step."""

import argparse
import sys
import tempfile
from pathlib import Path

import report
from features import seconds_for
from parts import Json

BALLS = 200
SECONDS = 20
RATE = 60
MOST_NANOSECONDS = 200

# Each has ten terms. BALL is the one that it pushes.
EXPRESSIONS = {
    "of time": "2 * sin(3 * time) + 0.1 * time - time * time / 400 + 1",
    "of the state": "4 * (time - BALL.x) - 3 * BALL.vx + 0.1 * BALL.y - BALL.vz / 2 + 1",
}


def pushed_balls(expression: str | None) -> Json:
    """They meet nothing, and a compound has no closed form, so their steps always cost the same."""
    names = [f"ball{i}" for i in range(BALLS)]
    ball = {
        "shapes": [{"type": "sphere", "radius": 0.1}] * 2,
        "force": [1, 0, 0],
        "ignoreLayers": ["default"],
    }
    level: Json = {
        "gravity": [0, 0, 0],
        "time": {"rate": RATE},
        "bodies": [{**ball, "name": name, "position": [0, 0, 10 * i]} for i, name in enumerate(names)],
    }
    if expression:
        level["controls"] = {
            f"bodies.{name}.force.x": expression.replace("BALL", f"bodies.{name}") for name in names
        }
    return level


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="tools/bench controls", usage="%(prog)s [options]", description=__doc__
    )
    parser.add_argument("ferretsim", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("runners", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=9, help="runs of each (default: 9)")
    arguments = parser.parse_args()
    print("| a force from ten terms | cost in each step | limit |\n| --- | ---: | ---: |")
    within = True
    with tempfile.TemporaryDirectory() as scratch:

        def fastest(expression: str | None) -> float:
            file, level = Path(scratch) / "level.json", pushed_balls(expression)
            return min(
                seconds_for(arguments.ferretsim, file, level, SECONDS) for _ in range(arguments.rounds)
            )

        without = fastest(None)
        for title, expression in EXPRESSIONS.items():
            cost = (fastest(expression) - without) / (BALLS * SECONDS * RATE) * 1e9
            print(f"| {title} | {cost:.0f} ns | {MOST_NANOSECONDS} ns |", flush=True)
            within &= cost <= MOST_NANOSECONDS
    print(f"\nFastest of {arguments.rounds} on one thread of {report.hardware()}.")
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
