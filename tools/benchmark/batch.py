"""Times batches of Gymnasium's ants and humanoids beside MuJoCo's Python bindings, and what Python adds to a
step. Prints Markdown tables."""

import argparse
import importlib.util
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import mujoco
import numpy as np
from numpy.typing import NDArray

import ferretsim
import report
from features import seconds_for
from parts import Json

FLOOR, GOAL = 1, 5  # times MuJoCo's speed
MOST_MICROSECONDS = 2
STEPS_PER_ACTION = 5
MODELS = ("ant", "humanoid")

PENDULUM: Json = {
    "time": {"rate": 1000},
    "bodies": [{"name": "bob", "shape": "sphere", "radius": 0.1, "position": [1, 0, 0]}],
    "joints": [{"jointType": "Hinge", "entityId": "bob", "anchorSelf": [-1, 0, 0], "axis": [0, 0, 1]}],
}
PENDULUM_SECONDS = 100

Actions = NDArray[np.float64]  # [moments, worlds, actuators]


@dataclass
class Robot:
    file: Path
    parameters: list[str]  # one for each actuator
    ranges: NDArray[np.float64]
    joints: list[str]  # those that the actuators drive
    step: float  # s

    @staticmethod
    def read(file: Path) -> "Robot":
        model = mujoco.MjModel.from_xml_path(str(file))
        joints = [model.joint(int(joint)).name for joint in model.actuator_trnid[:, 0]]
        names = [model.actuator(i).name or joints[i] for i in range(model.nu)]
        parameters = [f"ctrl_{name}" for name in names]
        return Robot(file, parameters, model.actuator_ctrlrange.copy(), joints, model.opt.timestep)


def timed(work: Callable[[], object]) -> float:
    """In seconds of this thread's processor time, which other work on the machine disturbs less."""
    start = time.thread_time()
    work()
    return time.thread_time() - start


def our_seconds(robot: Robot, actions: Actions) -> float:
    batch = ferretsim.Batch(robot.file, actions.shape[1], threads=1)
    columns = [f"joints.{joint}.{column}" for joint in robot.joints for column in ("position", "velocity")]

    def play() -> None:
        for action in actions:
            batch.set(robot.parameters, action)
            batch.step(STEPS_PER_ACTION)
            batch.get(columns)

    return timed(play)


def mujoco_seconds(robot: Robot, actions: Actions) -> float:
    """One world after another, which keeps MuJoCo in the cache."""
    model = mujoco.MjModel.from_xml_path(str(robot.file))
    data = mujoco.MjData(model)

    def play() -> None:
        for episode in actions.swapaxes(0, 1):
            mujoco.mj_resetData(model, data)
            for action in episode:
                data.ctrl[:] = action
                mujoco.mj_step(model, data, STEPS_PER_ACTION)
                np.concatenate((data.qpos, data.qvel))

    return timed(play)


def compare(folder: Path, worlds: int, moments: int) -> bool:
    print("| simulated seconds in a second | ferretsim | MuJoCo | ratio | floor | goal |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    within = True
    for name in MODELS:
        robot = Robot.read(folder / f"{name}.xml")
        shape = (moments, worlds, len(robot.parameters))
        actions = np.random.default_rng(0).uniform(robot.ranges[:, 0], robot.ranges[:, 1], shape)
        simulated = worlds * moments * STEPS_PER_ACTION * robot.step
        ours, theirs = (simulated / seconds(robot, actions) for seconds in (our_seconds, mujoco_seconds))
        cells = [f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}", str(FLOOR), str(GOAL)]
        print(report.row([f"{worlds:,} {name}s", *cells]), flush=True)
        within &= ours >= FLOOR * theirs
    return within


def step_overhead(program: Path, rounds: int) -> bool:
    steps = PENDULUM_SECONDS * PENDULUM["time"]["rate"]

    def from_python(calls: int) -> float:
        world, each = ferretsim.World(PENDULUM), steps // calls

        def play() -> None:
            for _ in range(calls):
                world.step(each)

        return timed(play)

    def microseconds(seconds: Callable[[], float]) -> float:
        return float(min(seconds() for _ in range(rounds)) / steps * 1e6)

    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "level.json"
        in_program = microseconds(lambda: seconds_for(program, file, PENDULUM, PENDULUM_SECONDS))
    at_once, one_by_one = microseconds(lambda: from_python(1)), microseconds(lambda: from_python(steps))
    added = one_by_one - min(in_program, at_once)
    print("\n| a pendulum's step | in the program | all in one call | a call for each | added | limit |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    figures = (in_program, at_once, one_by_one, added, MOST_MICROSECONDS)
    print(report.row(["`World.step`", *(f"{figure:.2f} µs" for figure in figures)]))
    return added < MOST_MICROSECONDS


def gymnasium_models() -> Path | None:
    found = importlib.util.find_spec("gymnasium")
    return Path(found.origin).parent / "envs/mujoco/assets" if found and found.origin else None


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="tools/bench batch", usage="%(prog)s [options]", description=__doc__
    )
    parser.add_argument("ferretsim", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("runners", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument(
        "--models", type=Path, default=gymnasium_models(), help="their folder (default: Gymnasium's)"
    )
    parser.add_argument("--worlds", type=int, default=1024, help="in a batch (default: 1024)")
    parser.add_argument("--actions", type=int, default=60, help="for each world (default: 60)")
    parser.add_argument("--rounds", type=int, default=5, help="runs of the pendulum (default: 5)")
    arguments = parser.parse_args()
    if arguments.models is None:
        parser.error("install Gymnasium, or give --models the folder that has ant.xml and humanoid.xml")
    warnings.simplefilter("ignore", ferretsim.LevelWarning)
    within = compare(arguments.models, arguments.worlds, arguments.actions)
    within &= step_overhead(arguments.ferretsim, arguments.rounds)
    print(f"\nWith random actions, on one thread of {report.hardware()}.")
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
