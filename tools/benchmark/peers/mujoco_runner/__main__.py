"""Runs a level on MuJoCo."""

import csv
import itertools
import json
import math
import resource
import sys
import time

import mujoco
import numpy as np

from builder import Builder
from job import Record, fail, read_job

COLUMNS = "time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz"


class World:
    def __init__(self, job: Record) -> None:
        self.job = job
        self.model = model = Builder(job).compile()
        self.data = data = mujoco.MjData(model)
        self.dt: float = model.opt.timestep
        self.ids = [model.body(f"b{i}").id for i in range(len(job["bodies"]))]

        # The joint velocities that carry the level's momentum.
        mujoco.mj_forward(model, data)
        momentum = np.zeros(model.nv)
        self.loads = np.zeros((model.nbody, 6))
        for i, body in zip(self.ids, job["bodies"], strict=True):
            self.loads[i] = body["force"] + body["torque"]
            if any(body["velocity"] + body["angularVelocity"]):
                turn = data.xmat[i].reshape(3, 3)
                spin = turn @ np.array(body["inertia"]) @ turn.T @ body["angularVelocity"]
                linear = body["mass"] * np.array(body["velocity"])
                mujoco.mj_applyFT(model, data, linear, spin, data.xipos[i], i, momentum)
        self.velocity = np.zeros(model.nv)
        mujoco.mj_solveM(model, data, self.velocity[None], momentum[None])

    def reset(self) -> None:
        mujoco.mj_resetData(self.model, self.data)
        self.data.qvel = self.velocity
        self.data.xfrc_applied = self.loads

    def advance(self, start: int, end: int) -> None:
        """Takes the level's steps from `start` to `end` without returning to Python in between."""
        job = self.job
        last = job["seconds"] * job["rate"] - (job["steps"] - 1)  # as a fraction of a whole step
        short = end == job["steps"] and end > start and last < 1 - 1e-9
        if whole := end - start - short:
            mujoco.mj_step(self.model, self.data, whole * job["substeps"])
        if short:
            self.model.opt.timestep = self.dt * last
            mujoco.mj_step(self.model, self.data, job["substeps"])
            self.model.opt.timestep = self.dt

    def rows(self, now: float) -> list[list[str]]:
        model, data = self.model, self.data
        for stage in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_comVel):
            stage(model, data)
        rows, velocity = [], np.empty(6)
        for index in self.job["recorded"]:
            i, name = self.ids[index], self.job["bodies"][index]["name"]
            mujoco.mj_objectVelocity(model, data, mujoco.mjtObj.mjOBJ_BODY, i, velocity, 0)
            values = [*data.xpos[i], *data.xquat[i, 1:], data.xquat[i, 0], *velocity[3:], *velocity[:3]]
            if not all(map(math.isfinite, values)):
                fail(3, f"error: {name} is not finite at time {now}")
            rows.append([shortest(now), name, *map(shortest, values)])
        return rows


def shortest(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def main() -> None:
    job = read_job()
    mujoco.set_mju_user_warning(
        lambda text: print("warning:", text, file=sys.stderr)
    )  # and write no log file
    world = World(job)
    steps = job["steps"]

    begin = time.perf_counter()
    for _ in range(job["repeat"] - 1):
        world.reset()
        world.advance(0, steps)
    world.reset()
    seconds = time.perf_counter() - begin if job["repeat"] else 0.0

    print(COLUMNS)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    done = 0
    for step in itertools.chain(range(0, 0 if job["finalOnly"] else steps, job["stride"]), [steps]):
        begin = time.perf_counter()
        world.advance(done, step)
        seconds += time.perf_counter() - begin
        done = step
        writer.writerows(world.rows(job["seconds"] if step == steps else step / job["rate"]))
    if world.data.warning.number.any():
        fail(3, "error: MuJoCo warned that the run is not sound")

    if job["stats"]:
        stats = {
            "steps": steps,
            "bodies": len(job["bodies"]),
            "threads": 1,
            "repeat": max(job["repeat"], 1),
            "stepSeconds": seconds,
            "peakMemoryMiB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
        }
        print(json.dumps(stats, separators=(",", ":")), file=sys.stderr)


if __name__ == "__main__":
    main()
