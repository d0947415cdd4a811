"""Surveys the URDF files in some folders against PyBullet's reader and MuJoCo's motion.

It needs the Python packages pybullet and mujoco. docs/urdf.md gives the method and the figures.
"""

import argparse
import csv
import json
import math
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import mujoco
import numpy as np
import pybullet  # type: ignore[import]

Y_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
GRAVITY = [2, -1, -9.81]  # aslant, so that an upright arm falls
MOTION_SECONDS = 0.5
MOST_JOINT_ERROR = 1e-3  # rad or m
MOST_POSE_ERROR = 1e-5  # m, or of an axis; PyBullet's poses pass through floats
MOST_MASS_ERROR = 1e-5  # a share
MOST_LENT = 1e-3  # a share, to each link without mass


class SurveyError(Exception):
    """A model fails a check, for this cause."""


class Surveyor:
    def __init__(self, program: Path, scratch: Path) -> None:
        self.program = program
        self.level_file = scratch / "level.json"
        self.bare_file = scratch / "bare.urdf"

    def call(self, *args: object) -> subprocess.CompletedProcess[str]:
        command = [str(self.program), *map(str, args)]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        except subprocess.TimeoutExpired as error:
            raise SurveyError("it takes more than a minute") from error
        if done.returncode != 0:
            errors = [line for line in done.stderr.splitlines() if "error" in line]
            raise SurveyError(errors[0] if errors else f"exit code {done.returncode}")
        return done

    def imported(self, file: Path, *options: str) -> tuple[Any, str]:
        """The level and its warnings."""
        warnings = self.call("import", file, "-o", self.level_file, *options).stderr
        return json.loads(self.level_file.read_text()), warnings

    def check_run(self) -> None:
        """Of the level that was imported last."""
        table = self.call(self.level_file, "--seconds", 2, "--final", "--threads", 1).stdout
        if not all(math.isfinite(float(row["x"])) for row in csv.DictReader(table.splitlines())):
            raise SurveyError("a position is not finite")

    def motion_error(self, file: Path) -> float | None:
        """The worst joint's, or None if MuJoCo has no motion to compare."""
        if not write_without_shapes(file, self.bare_file) or not (wanted := mujoco_joints(self.bare_file)):
            return None
        level, _ = self.imported(self.bare_file, "--fixed-base")
        level["gravity"] = (Y_UP @ GRAVITY).tolist()
        for joint in level["joints"]:
            for key in ("limits", "friction", "follows"):  # MuJoCo's are soft, and it does not read mimic
                joint.pop(key, None)
        self.level_file.write_text(json.dumps(level))
        table = self.call(self.level_file, "--seconds", MOTION_SECONDS, "--final", "--table", "joints").stdout
        found = {row["joint"]: float(row["position"]) for row in csv.DictReader(table.splitlines())}
        return max(abs(found[name] - position) for name, position in wanted.items())


def write_without_shapes(file: Path, bare_file: Path) -> bool:
    """MuJoCo then needs no meshes, and has no contacts."""
    try:
        robot = ElementTree.fromstring(file.read_bytes().rstrip(b"\0"))
    except ElementTree.ParseError:
        return False
    for link in robot.findall("link"):
        link[:] = link.findall("inertial")
    robot[:] = robot.findall("link") + robot.findall("joint")
    bare_file.write_bytes(ElementTree.tostring(robot))
    return robot.find("joint") is not None


def mujoco_joints(file: Path) -> dict[str, float]:
    """Where the hinges and slides end up. Stiff damping needs the second, implicit, integrator."""
    try:
        model = mujoco.MjModel.from_xml_path(str(file))
    except ValueError:
        return {}
    model.opt.gravity = GRAVITY
    model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONSTRAINT
    scalar = (mujoco.mjtJoint.mjJNT_HINGE, mujoco.mjtJoint.mjJNT_SLIDE)
    for integrator, step in (
        (mujoco.mjtIntegrator.mjINT_RK4, 2e-4),
        (mujoco.mjtIntegrator.mjINT_IMPLICIT, 1e-5),
    ):
        model.opt.integrator, model.opt.timestep = integrator, step
        data = mujoco.MjData(model)
        mujoco.mj_step(model, data, round(MOTION_SECONDS / step))
        if not data.warning.number.any():
            joints = (model.joint(i) for i in range(model.njnt) if model.jnt_type[i] in scalar)
            return {joint.name: float(data.qpos[joint.qposadr[0]]) for joint in joints}
    return {}


def axes_of(rotation: Any) -> Any:
    return np.reshape(pybullet.getMatrixFromQuaternion(rotation), (3, 3))


def tensor_of(entries: list[float]) -> Any:
    xx, yy, zz, xy, xz, yz = [*entries, 0, 0, 0][:6]
    return np.array([[xx, xy, xz], [xy, yy, yz], [xz, yz, zz]])


def bullet_links(robot: int) -> Iterator[tuple[int, str, Any, Any]]:
    """The index, name, position and rotation of each."""
    yield -1, pybullet.getBodyInfo(robot)[0].decode(), (0, 0, 0), (0, 0, 0, 1)
    for index in range(pybullet.getNumJoints(robot)):
        position, rotation = pybullet.getLinkState(robot, index, computeForwardKinematics=True)[4:6]
        yield index, pybullet.getJointInfo(robot, index)[12].decode(), position, rotation


def check_links(robot: int, level: Any) -> None:
    bodies = {body["name"]: body for body in level["bodies"]}
    links = list(bullet_links(robot))
    dynamics = {index: pybullet.getDynamicsInfo(robot, index) for index, *_ in links}
    # PyBullet gives a link without an <inertial> a mass and moments of 1.
    unstated = {
        i for i, (mass, _, moments, *_) in dynamics.items() if mass == 0 or (mass, *moments) == (1,) * 4
    }
    tolerance = MOST_MASS_ERROR + MOST_LENT * len(unstated)
    for index, name, position, rotation in links:
        body = bodies[name]
        mass, _, moments, centre, principal = dynamics[index][:5]
        errors = {
            "position": np.abs(Y_UP @ position - body.get("position", 0)).max() / MOST_POSE_ERROR,
            "rotation": np.abs(Y_UP @ axes_of(rotation) - axes_of(body.get("rotation", (0, 0, 0, 1)))).max()
            / MOST_POSE_ERROR,
        }
        if index not in unstated:
            errors["mass"] = abs(body["mass"] / mass - 1) / tolerance
            errors["centre"] = (
                np.abs(np.subtract(centre, body.get("centerOfMass", 0))).max() / MOST_POSE_ERROR
            )
        # A moment of 0 is mended here, and PyBullet zeroes a tensor that it finds impossible.
        if index not in unstated and min(moments) > 1e-9 * max(moments):
            tensor = axes_of(principal) @ np.diag(moments) @ axes_of(principal).T
            errors["inertia"] = np.abs(tensor_of(body["inertia"]) - tensor).max() / max(moments) / tolerance
        if wrong := [quantity for quantity, error in errors.items() if error > 1]:
            raise SurveyError(f"the {' and '.join(wrong)} of {name} differ from PyBullet's")


def passed_checks(surveyor: Surveyor, file: Path) -> Iterator[str]:
    pybullet.resetSimulation()
    try:
        flags = pybullet.URDF_USE_INERTIA_FROM_FILE | pybullet.URDF_IGNORE_VISUAL_SHAPES
        robot = pybullet.loadURDF(str(file), flags=flags)
    except pybullet.error:
        return
    yield "PyBullet loads it"
    level, warnings = surveyor.imported(file)
    yield "it imports"
    if not warnings:
        yield "it imports without a warning"
    surveyor.check_run()
    yield "it runs for 2 s"
    check_links(robot, level)
    yield "its links agree with PyBullet's"
    if (error := surveyor.motion_error(file)) is not None:
        yield "MuJoCo moves its joints"
        if error > MOST_JOINT_ERROR:
            raise SurveyError(f"a joint ends {error:.2g} from MuJoCo's")
        yield "its motion agrees with MuJoCo's"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the ferretsim executable")
    parser.add_argument("folders", type=Path, nargs="+", help="searched at every depth")
    arguments = parser.parse_args()
    pybullet.connect(pybullet.DIRECT)
    mujoco.set_mju_user_warning(lambda _: None)  # or else it writes a log file
    counts: Counter[str] = Counter()
    failures = []
    with tempfile.TemporaryDirectory() as scratch:
        surveyor = Surveyor(arguments.program.resolve(), Path(scratch))
        for file in sorted(file for folder in arguments.folders for file in folder.rglob("*.urdf")):
            counts["files"] += 1
            try:
                counts.update(passed_checks(surveyor, file))
            except SurveyError as error:
                failures.append(f"{file}: {error}")
    # PyBullet prints as it reads, so the report waits for the end.
    print("", *failures, *(f"{count:6}  {check}" for check, count in counts.items()), sep="\n")


if __name__ == "__main__":
    main()
