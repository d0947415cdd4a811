"""Times ferretsim beside the peer engines, and prints a Markdown table.

Runs are interleaved and the fastest round counts. A scene that ferretsim refuses is left out.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import report
from measure import RunError, measure
from scenes import SCENES, Scene


def scene_list(text: str) -> list[str]:
    names = text.split(",")
    if unknown := [name for name in names if name not in SCENES]:
        raise argparse.ArgumentTypeError(f"no scene {unknown[0]}; there are {', '.join(SCENES)}")
    return names


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def count_list(text: str) -> list[int]:
    return sorted({count(part) for part in text.split(",")})


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/bench", usage="%(prog)s [options]", description=__doc__)
    parser.add_argument("ferretsim", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("runners", type=Path, nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--scenes", type=scene_list, default=list(SCENES), help=",".join(SCENES))
    parser.add_argument("--peers", help="box3d,jolt,bullet,mujoco (default: all that are installed)")
    parser.add_argument("--threads", type=count_list, default=[1, 2], help="counts to try (default: 1,2)")
    parser.add_argument("--rounds", type=count, default=3, help="runs of each (default: 3)")
    parser.add_argument("--limit", type=count, default=60, help="seconds that a run may take (default: 60)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the levels here")
    arguments = parser.parse_args()
    if arguments.peers is not None:
        installed = {runner.name.removesuffix("-runner"): runner for runner in arguments.runners}
        wanted = [name for name in arguments.peers.lower().split(",") if name]
        if missing := [name for name in wanted if name not in installed]:
            parser.error(f"the peer {missing[0]} is not installed; see docs/performance.md")
        arguments.runners = [installed[name] for name in wanted]
    return arguments


def compare(file: Path, scene: Scene, arguments: argparse.Namespace) -> tuple[report.Results, list[str]]:
    """The best result of each engine, and a note on each that gave none."""
    engines = {report.OURS: arguments.ferretsim} | {report.name_of(path): path for path in arguments.runners}
    results: report.Results = {name: {} for name in engines}
    notes = []
    pending = [(name, threads) for threads in arguments.threads for name in engines]
    for _ in range(arguments.rounds):
        for name, threads in list(pending):
            if (name, threads) not in pending:
                continue
            try:
                result = measure(engines[name], file, scene, threads, arguments.limit)
            except RunError as error:
                notes.append(f"`{file.stem}`, {name}: {str(error).replace(str(file), file.name)}")
                if name == report.OURS:
                    return {}, notes
                pending = [run for run in pending if run[0] != name]
                continue
            if result.threads != threads and results[name]:
                pending.remove((name, threads))  # the engine has no threads, and has been timed without
            else:
                results[name][result.threads] = min(result, results[name].get(result.threads, result))
    return results, notes


def main() -> int:
    arguments = parse_arguments()
    print(*report.header(arguments.threads), sep="\n", flush=True)
    left_out = []
    ran = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in arguments.scenes:
            scene, file = SCENES[name](), folder / f"{name}.json"
            file.write_text(json.dumps(scene.level), encoding="utf-8")
            results, notes = compare(file, scene, arguments)
            for row in report.rows(name, results, arguments.threads):
                print(row, flush=True)
            left_out += notes
            ran |= bool(results)
    print(f"\nFastest of {arguments.rounds} on {report.hardware()}.")
    if left_out:
        print("\nLeft out:", *(f"- {note}" for note in left_out), sep="\n")
    return 0 if ran else 1


if __name__ == "__main__":
    sys.exit(main())
