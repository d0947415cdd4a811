"""The joints table and break events, as files show them."""

import math

import h5py
import pytest

JOINTS = [
    {"name": "weld", "entityId": "puck", "breakForce": 5},
    {"name": "=lost", "entityId": "no, body"},
    {"name": "rail", "jointType": "Prismatic", "entityId": "other", "axis": [1, 0, 0]},
]


@pytest.fixture
def level(sim):
    return sim.write("joints.json", {"name": "puck"}, {"name": "other", "position": [0, 2, 0]}, joints=JOINTS)


def test_a_joint_that_cannot_be_built_needs_keep_going(sim, level):
    done = sim.call(level)
    assert done.returncode == 2
    assert '"no, body"' in done.stderr
    assert sim.call(level, "--keep-going", "--strict").returncode == 2


def test_rows_are_in_the_order_of_the_level(sim, level):
    weld, lost, rail = sim.rows(level, "--keep-going", "--table", "joints", "--final")
    assert ",".join(weld) == "time,joint,built,position,velocity,force,torque,motor,problem"
    assert (weld["built"], weld["problem"]) == ("0", "")
    assert (lost["joint"], lost["built"]) == ("'=lost", "0")
    assert lost["problem"] == 'no body or marker is named "no, body"'
    assert [float(rail[key]) for key in ("built", "position", "force")] == pytest.approx([1, 4, 9.81])


def test_hdf5_always_has_joints_and_their_breaks(sim, level):
    sim.output(level, "--keep-going", "--bodies", "other", "-o", "run.h5")
    with h5py.File("run.h5") as run:
        assert list(run["joints/name"].asstr()) == ["weld", "=lost", "rail"]
        assert [bool(problem) for problem in run["joints/problem"]] == [False, True, False]
        assert run["joints/position"][:, 2] == pytest.approx(4 * run["time"][:])
        assert list(run["events/event"].asstr()) == ["break"]
        assert list(run["events/a"].asstr()) == ["weld"]


def test_a_rope_flies_with_a_body_with_hundreds_of_joints(sim):
    spokes = {"name": "spoke", "position": [0, 2, 0], "repeat": {"count": [400, 1, 1], "step": [1, 0, 0]}}
    joints = [{"jointType": "Ball", "entityId": f"spoke_{i}", "connectedEntityId": "hub"} for i in range(400)]
    joints.append({"jointType": "Ball", "entityId": "rope", "connectedEntityId": "hub"})
    rope = {"name": "rope", "type": "rope", "length": 1, "position": [0, 5, 0], "velocity": [4, 0, 0]}
    level = sim.write(
        "star.json", {"name": "hub"}, spokes, joints=joints, softBodies=[rope], gravity=[0, 0, 0]
    )
    done = sim.call(level, "--seconds", "0.1", "--measure", "bodies.hub.x")
    assert done.returncode == 0
    assert abs(float(done.stdout) - 0.4) < 1e-6


@pytest.mark.parametrize(("kind", "column"), [("Prismatic", "y"), ("Hinge", "qy")])
def test_a_joint_counts_from_its_start_position(sim, kind, column):
    joint = {"name": "j", "jointType": kind, "entityId": "b", "startPosition": 7, "limits": [0, 7.5]}
    joint |= {"motorMode": "Velocity", "targetVelocity": 1, "maxForce": 100}
    level = sim.write(
        "start.json", {"name": "b", "velocity": [0, 0, 0], "lockRotation": False}, joints=[joint]
    )
    measures = ["joints.j.position@0", "joints.j.position", f"bodies.b.{column}"]
    found = sim.output(level, "--strict", *(word for each in measures for word in ("--measure", each)))
    moved = 0.2 + 0.5 if kind == "Prismatic" else math.sin(0.5 / 2)
    assert [float(word) for word in found.split()] == pytest.approx([7, 7.5, moved])


def test_a_start_position_that_the_anchors_overrule_gets_a_warning(sim):
    joint = {"jointType": "Prismatic", "entityId": "b", "anchorOther": [0, 0, 0], "startPosition": 1}
    done = sim.call("check", sim.write("start.json", {"name": "b"}, joints=[joint]))
    assert "startPosition: this has no effect" in done.stderr + done.stdout
