"""Compares an imported level with the model that MuJoCo compiles from the same file, whatever its format."""

import copy
import math
from dataclasses import dataclass
from typing import Any

import mujoco
import numpy as np

from program import Level, Program, Row

Array = Any
Model = Any
Data = Any

Y_UP = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
RK4_STEP, IMPLICIT_STEP = 1e-4, 2e-5  # s
LIMIT_KEYS = ("limits", "limitsDegrees", "swingLimit", "swingLimitDegrees")


@dataclass(frozen=True)
class Lump:
    """Mass properties along the axes of a world with Y up."""

    mass: float
    centre: Array
    inertia: Array

    def distance(self, other: "Lump") -> float:
        """The worst of the relative errors in mass and inertia, and of the centre's in metres."""
        errors: list[Any] = [
            abs(self.mass - other.mass) / self.mass,
            np.linalg.norm(self.centre - other.centre),
            np.linalg.norm(self.inertia - other.inertia) / np.linalg.norm(self.inertia),
        ]
        return max(map(float, errors))


def joined(lumps: list[Lump]) -> Lump:
    mass = sum(lump.mass for lump in lumps)
    centre = sum(lump.mass * lump.centre for lump in lumps) / mass
    inertia = np.zeros((3, 3))
    for lump in lumps:
        arm = lump.centre - centre
        inertia += lump.inertia + lump.mass * (arm @ arm * np.eye(3) - np.outer(arm, arm))
    return Lump(mass, centre, inertia)


def axes_of(x: float, y: float, z: float, w: float) -> Array:
    axes = np.zeros(9)
    mujoco.mju_quat2Mat(axes, np.array([w, x, y, z]) / math.hypot(x, y, z, w))
    return axes.reshape(3, 3)


def lump_of(body: dict[str, Any]) -> Lump:
    axes = axes_of(*body.get("rotation", [0, 0, 0, 1]))
    xx, yy, zz, xy, xz, yz = [*body["inertia"], 0, 0, 0][:6]
    centre = np.array(body.get("position", [0, 0, 0])) + axes @ body.get("centerOfMass", [0, 0, 0])
    return Lump(body["mass"], centre, axes @ np.array([[xx, xy, xz], [xy, yy, yz], [xz, yz, zz]]) @ axes.T)


def rigid_lumps(level: Level) -> list[Lump]:
    """One for each set of bodies that Fixed joints hold together, but for loops' welds, which collide."""
    groups = {body["name"]: [body] for body in level.get("bodies", []) if "inertia" in body}
    for joint in level.get("joints", []):
        first, second = groups.get(joint["entityId"]), groups.get(joint.get("connectedEntityId"))
        if (
            joint["jointType"] == "Fixed"
            and not joint.get("collide")
            and first
            and second
            and first is not second
        ):
            first += second
            groups.update((body["name"], first) for body in second)
    return [
        joined([lump_of(body) for body in group]) for group in {id(g): g for g in groups.values()}.values()
    ]


def at_start(model: Model) -> Data:
    data = mujoco.MjData(model)
    mujoco.mj_kinematics(model, data)
    return data


def mass_error(model: Model, level: Level) -> float:
    """What moves as one in MuJoCo is held against the level's nearest, since names may be absent."""
    data = at_start(model)
    welds: dict[int, list[Lump]] = {}
    for body in range(model.nbody):
        if model.body_weldid[body] != 0:
            axes = Y_UP @ data.ximat[body].reshape(3, 3)
            inertia = axes @ np.diag(model.body_inertia[body]) @ axes.T
            lump = Lump(model.body_mass[body], Y_UP @ data.xipos[body], inertia)
            welds.setdefault(model.body_weldid[body], []).append(lump)
    ours = rigid_lumps(level)
    theirs = [joined(lumps) for lumps in welds.values()]
    return max((min(map(lump.distance, ours), default=math.inf) for lump in theirs), default=0)


def body_error(data: Data, name: str, row: Row) -> float:
    """In metres or radians, whichever is more."""
    position = np.array([float(row[key]) for key in ("x", "y", "z")])
    axes = axes_of(*(float(row[key]) for key in ("qx", "qy", "qz", "qw")))
    turn = np.linalg.norm(axes - Y_UP @ data.body(name).xmat.reshape(3, 3)) / math.sqrt(2)
    return float(max(np.linalg.norm(position - Y_UP @ data.body(name).xpos), turn))


def pose_error(program: Program, model: Model, level: Level) -> float:
    """The worst of all named bodies, as the program places them."""
    data, rows = at_start(model), program.final_rows(level, 0)
    names = [name for body in range(1, model.nbody) if (name := model.body(body).name)]
    return max(
        (body_error(data, name, rows[name]) if name in rows else math.inf for name in names), default=0
    )


def fastest_damping(model: Model) -> float:
    """In 1/s. An explicit step much longer than its inverse is unstable."""
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    damping = model.dof_damping.copy()
    for actuator in np.flatnonzero(model.actuator_trntype == mujoco.mjtTrn.mjTRN_JOINT):
        dof = model.jnt_dofadr[model.actuator_trnid[actuator, 0]]
        damping[dof] += abs(model.actuator_biasprm[actuator, 2]) * model.actuator_gear[actuator, 0] ** 2
    inertia = np.zeros((model.nv, model.nv))
    mujoco.mj_fullM(model, inertia, data.qM)
    return float(max(abs(np.linalg.eigvals(np.linalg.solve(inertia, np.diag(damping))))))


def harden(model: Model) -> None:
    """Makes MuJoCo's soft constraints as nearly rigid as its step allows."""
    for reference in model.eq_solref, model.jnt_solref, model.dof_solref:
        reference[:] = [4 * model.opt.timestep, 1]
    for impedance in model.eq_solimp, model.jnt_solimp, model.dof_solimp:
        impedance[:, :2] = 0.9999
    model.jnt_margin[:] = 0


def starts_past_limit(joint: Any) -> bool:
    """MuJoCo throws such a joint back, where the program moves it back without speed."""
    return len(joint.qpos0) == 1 and not joint.range[0] <= joint.qpos0[0] <= joint.range[1]


def reference_motion(model: Model, seconds: float, controls: Array, smooth: bool) -> Data:
    model = copy.copy(model)
    flags = mujoco.mjtDisableBit
    model.opt.disableflags |= flags.mjDSBL_CONTACT
    if smooth:
        model.opt.disableflags |= flags.mjDSBL_LIMIT | flags.mjDSBL_FRICTIONLOSS
    is_stiff = fastest_damping(model) * RK4_STEP > 2
    model.opt.integrator = (
        mujoco.mjtIntegrator.mjINT_IMPLICITFAST if is_stiff else mujoco.mjtIntegrator.mjINT_RK4
    )
    model.opt.solver, model.opt.iterations, model.opt.ls_iterations = mujoco.mjtSolver.mjSOL_NEWTON, 100, 50
    steps = math.ceil(seconds / (IMPLICIT_STEP if is_stiff else RK4_STEP))
    model.opt.timestep = seconds / steps
    harden(model)
    for joint in filter(starts_past_limit, map(model.joint, range(model.njnt))):
        joint.limited[0] = 0
    data = mujoco.MjData(model)
    data.ctrl[:] = controls
    mujoco.mj_step(model, data, steps)
    mujoco.mj_kinematics(model, data)
    return data


def contact_free(model: Model, level: Level, smooth: bool) -> Level:
    level = copy.deepcopy(level)
    for body in level["bodies"]:
        body["collide"] = False
    past = {joint.name for joint in map(model.joint, range(model.njnt)) if starts_past_limit(joint)}
    for joint in level.get("joints", []):
        if smooth:
            joint.pop("friction", None)
        for key in LIMIT_KEYS if smooth or joint["name"] in past else []:
            # Equal limits stand for an equality, which stays.
            if not isinstance(joint.get(key), list) or joint[key][0] != joint[key][1]:
                joint.pop(key, None)
    return level


def motion_error(
    program: Program, model: Model, level: Level, *, smooth: bool, controls: Array = 0, seconds: float = 0.5
) -> float:
    """The worst joint's error without contacts, in radians or metres, at the level's own rate.

    With `smooth`, limits and dry friction are off on both sides. Otherwise MuJoCo's are hardened, as its
    equalities always are. `controls` are MuJoCo's, and the level must have the same in its parameters.
    Where a joint has no one position or no name, its body's pose is compared.
    """
    if model.nv == 0:
        return 0
    level = contact_free(model, level, smooth)
    joints = program.final_rows(level, seconds, "joints") if level.get("joints") else {}
    bodies = program.final_rows(level, seconds)
    # A run ends with a whole step.
    data = reference_motion(model, float(next(iter(bodies.values()))["time"]), controls, smooth)
    errors = [0.0]
    for joint in map(model.joint, range(model.njnt)):
        body = model.body(joint.bodyid[0]).name
        if joint.name in joints and len(joint.qpos0) == 1:
            errors.append(abs(float(joints[joint.name]["position"]) - data.qpos[joint.qposadr[0]]))
        elif body in bodies:
            errors.append(body_error(data, body, bodies[body]))
    return max(errors)
