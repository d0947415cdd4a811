"""The bodies and joints of a level, as a MuJoCo model."""

import math
import xml.etree.ElementTree as ET
from collections import defaultdict, deque

import mujoco
import numpy as np

from contacts import Contacts
from job import WORLD, Record, unsupported
from mjcf import Pose, add

FIRM = [0.99, 0.999, 0.001]  # solimp of joint limits and loop closures


class Builder:
    """Turns a resolved level into MJCF. Body i of the level is named `b<i>`."""

    def __init__(self, job: Record) -> None:
        self.job = job
        self.bodies: list[Record] = job["bodies"]
        self.dt: float = 1 / (job["rate"] * job["substeps"])
        self.root = ET.Element("mujoco")
        add(self.root, "compiler", angle="radian", inertiafromgeom="false")
        add(self.root, "size", memory=f"{64 + len(self.bodies)}M")
        option = add(
            self.root,
            "option",
            timestep=self.dt,
            gravity=job["gravity"],
            integrator="implicitfast",
            cone="elliptic",
            impratio=10,
        )
        add(
            option,
            "flag",
            filterparent="disable",
            autoreset="disable",
            sleep="enable" if job["sleep"] else "disable",
        )
        assets, world, contact, self.equality, self.tendons, self.actuators = (
            add(self.root, tag) for tag in ("asset", "worldbody", "contact", "equality", "tendon", "actuator")
        )
        self.elements = {WORLD: world}
        self.motors: list[tuple[str, Record]] = []
        self.solref = [2 * self.dt, 1]  # the stiffest that MuJoCo allows
        self.add_tree()
        contacts = Contacts(job, self.dt, contact)
        contacts.exclude_pairs()
        contacts.add_geoms(assets, self.elements)

    def start(self, index: int) -> Pose:
        return Pose() if index == WORLD else Pose.of(self.bodies[index]["pose"])

    def add_tree(self) -> None:
        """Joints become a spanning tree from the fixed bodies outwards; those left over close loops."""
        touching: dict[int, list[int]] = defaultdict(list)
        joints = self.job["joints"]
        for number, joint in enumerate(joints):
            if joint["type"] != "Spring":
                touching[joint["a"]].append(number)
                touching[joint["b"]].append(number)
        leftover = set(range(len(joints)))

        def grow(roots: list[int]) -> None:
            queue = deque(roots)
            while queue:
                parent = queue.popleft()
                for number in touching[parent]:
                    joint = joints[number]
                    child = joint["a"] + joint["b"] - parent
                    if child not in self.elements:
                        self.add_body(child, parent)
                        self.add_tree_joint(f"j{number}", joint, child)
                        leftover.remove(number)
                        queue.append(child)

        fixed = [i for i, body in enumerate(self.bodies) if not body["dynamic"]]
        for index in fixed:
            self.add_body(index, WORLD)
        grow([WORLD, *fixed])
        for index in range(len(self.bodies)):
            if index not in self.elements:
                self.add_body(index, WORLD)
                self.add_freedom(index)
                grow([index])
        for number in sorted(leftover):
            self.add_loop_joint(f"j{number}", joints[number])

    def add_body(self, index: int, parent: int) -> None:
        body = self.bodies[index]
        pose = self.start(parent).inverse().then(self.start(index))
        element = self.elements[index] = add(
            self.elements[parent], "body", name=f"b{index}", **pose._asdict()
        )
        if body["dynamic"]:
            element.set("gravcomp", repr(1 - body["gravityScale"]))
            inertia = np.array(body["inertia"])
            full = inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]]
            tensor = {"fullinertia": full} if full[3:].any() else {"diaginertia": full[:3]}
            add(element, "inertial", pos=body["center"], mass=body["mass"], **tensor)

    def add_freedom(self, index: int) -> None:
        """A free joint, or separate slides and turns where some are locked or damped."""
        body, element = self.bodies[index], self.elements[index]
        if not restrained(body):
            add(element, "freejoint")
            return
        local_axes = [self.start(index).inverse().rotate(axis) for axis in np.eye(3)]
        for axis, locked in zip(local_axes, body["lockTranslation"], strict=True):
            if not locked:
                add(element, "joint", type="slide", axis=axis, damping=body["linearDamping"] * body["mass"])
        turns = [axis for axis, locked in zip(local_axes, body["lockRotation"], strict=True) if not locked]
        inertia = np.array(body["inertia"])
        if len(turns) == 1:
            damping = body["angularDamping"] * turns[0] @ inertia @ turns[0]
            add(element, "joint", type="hinge", axis=turns[0], pos=body["center"], damping=damping)
        elif len(turns) == 2:
            unsupported("lockRotation about one axis only")
        elif turns:
            if body["angularDamping"] and not np.allclose(inertia / inertia[0, 0], np.eye(3)):
                unsupported("angularDamping with unequal moments of inertia")
            add(
                element,
                "joint",
                type="ball",
                pos=body["center"],
                damping=body["angularDamping"] * inertia[0, 0],
            )

    def add_tree_joint(self, name: str, joint: Record, child: int) -> None:
        if restrained(self.bodies[child]):
            unsupported("locks or damping on a jointed body")
        a, b = (self.start(joint[end]).then(Pose.of(joint["frame" + end.upper()])) for end in "ab")
        offset = a.inverse().then(b)
        kind = joint["type"]
        apart = np.abs(offset.pos[:2] if kind == "Prismatic" else offset.pos).max() > 1e-6
        tilted = (
            kind != "Ball" and np.abs(offset.quat[1:3] if kind == "Hinge" else offset.quat[1:]).max() > 1e-6
        )
        if apart or tilted:
            unsupported("joints whose ends start out of line")
        if kind == "Fixed":
            return
        frame = Pose.of(joint["frameB" if child == joint["b"] else "frameA"])
        if kind == "Ball":
            add(self.elements[child], "joint", type="ball", pos=frame.pos)
            return

        # With the axis reversed when end A is the child, the coordinate is always B relative to A.
        axis = frame.rotate([0, 0, 1 if child == joint["b"] else -1])
        angle = math.remainder(2 * math.atan2(offset.quat[3], offset.quat[0]), math.tau)
        start = offset.pos[2] if kind == "Prismatic" else angle
        passive = joint["drive"] == "Spring" and joint["maxForce"] is None
        spring = {"stiffness": joint["stiffness"], "damping": joint["damping"], "springref": joint["target"]}
        add(
            self.elements[child],
            "joint",
            name=name,
            type="hinge" if kind == "Hinge" else "slide",
            pos=frame.pos,
            axis=axis,
            ref=start,
            range=joint["limits"],
            solreflimit=self.solref,
            solimplimit=FIRM,
            **(spring if passive else {}),
        )
        if joint["drive"] != "None" and not passive:
            limit = joint["maxForce"]
            add(
                self.actuators,
                "general",
                name=name,
                joint=name,
                biastype="affine",
                forcerange=None if limit is None else [-limit - 1e-12, limit + 1e-12],
            )
            self.motors.append((name, joint))

    def add_loop_joint(self, name: str, joint: Record) -> None:
        def sites(along: float = 0) -> list[str]:
            names = [f"{name}{end}{along}" for end in "ab"]
            for end, site in zip("ab", names, strict=True):
                frame = Pose.of(joint["frame" + end.upper()]).then(Pose(np.array([0.0, 0.0, along])))
                add(self.elements[joint[end]], "site", name=site, **frame._asdict())
            return names

        kind = joint["type"]
        if kind == "Spring":
            limits = joint["limits"]
            tendon = add(
                self.tendons,
                "spatial",
                stiffness=joint["stiffness"],
                damping=joint["damping"],
                springlength=joint["target"],
                range=limits and [limits[0], limits[1] + 1e-9],
                solreflimit=self.solref,
                solimplimit=FIRM,
            )
            for site in sites():
                add(tendon, "site", site=site)
            return
        if kind == "Prismatic" or joint["limits"] or joint["drive"] != "None":
            unsupported("a slider, limit, spring or motor that closes a loop")
        for along in (-0.1, 0.1) if kind == "Hinge" else (0,):
            a, b = sites(along)
            tag = "weld" if kind == "Fixed" else "connect"
            add(self.equality, tag, site1=a, site2=b, solref=self.solref, solimp=FIRM)

    def compile(self) -> mujoco.MjModel:
        try:
            model = mujoco.MjModel.from_xml_string(ET.tostring(self.root, encoding="unicode"))
        except ValueError as error:
            unsupported("a model that MuJoCo rejects: " + " ".join(str(error).split()))
        for name, joint in self.motors:
            # An actuator is implicit unless it saturates, so only an unlimited one can be very stiff.
            inertia = 1 / model.dof_invweight0[model.joint(name).dofadr[0]]
            kv = inertia / self.dt * (1000 if joint["maxForce"] is None else 1)
            kp = kv / (4 * self.dt)
            if joint["drive"] == "Spring":
                kp, kv = joint["stiffness"], joint["damping"]
            target = joint["target"]
            bias = [kv * target, 0, -kv] if joint["drive"] == "Velocity" else [kp * target, -kp, -kv]
            model.actuator(name).biasprm[:3] = bias
        return model


def restrained(body: Record) -> bool:
    return any(
        [*body["lockRotation"], *body["lockTranslation"], body["linearDamping"], body["angularDamping"]]
    )
