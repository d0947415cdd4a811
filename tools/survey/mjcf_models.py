"""Imports every MJCF model in some folders, runs it, and compares it with MuJoCo. See docs/mjcf.md.

Run it with a Python that has the mujoco package:

    python tools/survey/mjcf_models.py build/release/ferretsim FOLDER...
"""

import argparse
import re
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import mujoco
import numpy as np

from comparison import Array, Model, mass_error, motion_error, pose_error
from program import Level, Program, ProgramError

# MuJoCo keeps a mesh's vertices as floats, and finds principal axes to about 1e-6.
TOLERANCES = {"mass": 1e-4, "pose": 1e-6, "smooth": 1e-3, "limited": 1e-3}
LEAST_SHARE_THAT_RUNS = 0.95


@dataclass
class Finding:
    file: Path
    failure: str = ""
    seconds: float = 0  # that the run of 2 s took
    warnings: list[str] = field(default_factory=list)
    errors: dict[str, float] = field(default_factory=dict)

    def __str__(self) -> str:
        errors = "  ".join(
            f"{name} {error:.0e}{' ' if error <= TOLERANCES[name] else '!'}"
            for name, error in self.errors.items()
        )
        causes = sorted({warning.partition(": ")[2] for warning in self.warnings})
        lines = [
            f"{errors}  {self.seconds:5.2f} s  {self.file}",
            *(f"    warning: {cause}" for cause in causes),
        ]
        return "\n".join([*lines, f"    FAILED: {self.failure}"] if self.failure else lines)


def drive(model: Model, level: Level) -> Array:
    """Sets the level's parameters to move every joint moderately, and returns them as MuJoCo's controls.

    A servo is sent 0.2 from where it starts, and a motor gets what would accelerate its joint at 2.
    """
    controls = np.zeros(model.nu)
    for actuator in map(model.actuator, np.flatnonzero(model.actuator_trntype == mujoco.mjtTrn.mjTRN_JOINT)):
        joint = model.joint(actuator.trnid[0])
        name = "ctrl_" + re.sub(r"[^\w\x80-\U0010ffff]", "_", actuator.name or joint.name)
        gain, gear = actuator.gainprm[0], actuator.gear[0]
        if name not in level.get("parameters", {}) or gain * gear == 0:
            continue
        sign = (-1) ** actuator.id
        _, by_length, by_speed = actuator.biasprm[:3] * (actuator.biastype[0] != mujoco.mjtBias.mjBIAS_NONE)
        if by_length != 0:
            force = -by_length * gear * (joint.qpos0[0] + 0.2 * sign)
        else:
            force = sign * (2 / model.dof_invweight0[joint.dofadr[0]] / gear - by_speed * gear * 0.4)
        controls[actuator.id] = level["parameters"][name] = float(force / gain)
    return controls


def survey(program: Program, file: Path, model: Model) -> Finding:
    finding = Finding(file)
    try:
        level, finding.warnings = program.imported(file)
        start = time.perf_counter()
        program.call(file, "--seconds", 2, "--final")
        finding.seconds = time.perf_counter() - start
        finding.errors["mass"] = mass_error(model, level)
        finding.errors["pose"] = pose_error(program, model, level)
        controls = drive(model, level)
        finding.errors["smooth"] = motion_error(program, model, level, smooth=True, controls=controls)
        finding.errors["limited"] = motion_error(program, model, level, smooth=False, controls=controls)
    except ProgramError as error:
        finding.failure = str(error)
    return finding


def summarise(findings: list[Finding], files: int) -> bool:
    """Whether enough of them run."""
    running = [finding for finding in findings if finding.errors]
    whole = [finding for finding in running if not finding.warnings]
    print(f"\nMuJoCo loads {len(findings)} of {files} files. {len(running)} import and run for 2 s.")
    for name, tolerance in TOLERANCES.items():
        close, of_whole = (
            sum(finding.errors.get(name, np.inf) <= tolerance for finding in group)
            for group in (running, whole)
        )
        print(f"{name}: {close} within {tolerance:g}, and {of_whole} of the {len(whole)} without a warning")
    return len(running) >= LEAST_SHARE_THAT_RUNS * len(findings)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("program", type=Path, help="the ferretsim executable")
    parser.add_argument("folders", type=Path, nargs="+", help="where to look for models, or a model itself")
    parser.add_argument("--pattern", default="*.xml", help="the names of the files to take (%(default)s)")
    options = parser.parse_args()
    files = [
        file
        for path in options.folders
        for file in (sorted(path.rglob(options.pattern)) if path.is_dir() else [path])
    ]
    mujoco.set_mju_user_warning(lambda text: print(f"    MuJoCo: {text}"))
    findings = []
    with tempfile.TemporaryDirectory() as folder:
        program = Program(options.program.resolve(), Path(folder))
        for file in files:
            try:
                model = mujoco.MjModel.from_xml_path(str(file))
            except ValueError as error:
                print(f"MuJoCo refuses {file}: {str(error).splitlines()[0]}")
                continue
            findings.append(survey(program, file, model))
            print(findings[-1], flush=True)
    return 0 if summarise(findings, len(files)) else 1


if __name__ == "__main__":
    sys.exit(main())
