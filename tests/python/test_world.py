"""A world is set and read between steps, and can be copied."""

import copy
import math
import pickle
import shutil

import numpy as np
import pytest

import ferretsim
from ferretsim import LevelError, World
from scenes import FLOOR, LEVELS, ROOT, adrift, ball, hinge

EXAMPLES = sorted([*LEVELS.glob("*.json"), *(ROOT / "tests/determinism/levels").glob("*.json")])


@pytest.mark.filterwarnings("ignore::ferretsim.LevelWarning")
@pytest.mark.parametrize("level", EXAMPLES, ids=lambda level: level.stem)
def test_copies_pickles_and_batches_have_the_bits_of_a_whole_run(level):
    world, batch = World(level), ferretsim.Batch(level, 2, threads=1)
    whole = ferretsim.run(level, seconds=12 / world.rate, tables="events", threads=1)
    for _ in range(2):
        world.step(3)
        world = pickle.loads(pickle.dumps(world))
        world.step(3)
        world = world.copy()
        batch.step(6)
    assert [world.checksum(), *batch.checksums()] == [whole.checksum] * 3
    columns = (whole.events[name].tolist() for name in ferretsim.Event._fields)
    assert world.events() == list(zip(*columns, strict=True))


def test_a_pickle_needs_no_file_and_does_not_grow():
    shutil.copytree(LEVELS, "levels")
    world = World("levels/marble-run.json")
    shutil.rmtree("levels")
    restored = pickle.loads(pickle.dumps(world))
    for each in (world, restored):
        each.step(30)
    assert restored.checksum() == world.checksum()

    swinging = World(LEVELS / "double-pendulum.json")
    sizes = set()
    for _ in range(3):
        swinging.step(500)
        sizes.add(len(pickle.dumps(swinging)))
    assert len(sizes) == 1


@pytest.mark.parametrize("duplicate", [World.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(duplicate):
    world = World(adrift())
    twin = duplicate(world)
    twin.set("bodies.ball.force", [4, 0, 0])
    for each in (world, twin):
        each.step(60)
    assert [world.get("bodies.ball.vx"), twin.get("bodies.ball.vx")] == pytest.approx([0, 2])


def test_a_loop_in_python_has_the_bits_of_the_same_control():
    law = "48 * (1 - bodies.ball.x) - 12 * bodies.ball.vx"
    level = {"bodies": [FLOOR, ball(position=[0, 0.1, 0])]}
    controlled, world = World({**level, "controls": {"bodies.ball.force.x": law}}), World(level)
    controlled.step(100)
    for _ in range(100):
        world.set("bodies.ball.force.x", world.get(law))
        world.step()
    assert world.checksum() == controlled.checksum()


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("bodies.other.enabled", False),
        ("bodies.ball.rotation", {"axis": [1, 0, 0], "degrees": 30}),
        ("joints.pin.motorMode", "Velocity"),
        ("wind.bodies", ["other"]),
    ],
)
def test_other_values_and_impulses_have_the_bits_of_the_timeline(path, value):
    level = {
        "bodies": [FLOOR, ball(position=[0, 0.1, 0]), ball("other", position=[2, 1, 0])],
        "joints": [hinge("pin", "other", anchorSelf=[-0.5, 0, 0])],
        "wind": {"velocity": [5, 0, 0]},
    }
    blow = {"body": "ball", "impulse": [0, 0, 1], "point": [0, 0.15, 0]}
    timeline = [{"time": 0.25, "set": {path: value}}, {"time": 0.5, "impulse": blow}]
    scripted, world = World({**level, "timeline": timeline}), World(level)
    scripted.step(45)
    world.step(15)
    world.set(path, value)
    world = pickle.loads(pickle.dumps(world))
    world.step(15)
    world.impulse(**blow)
    world.step(15)
    assert world.checksum() == scripted.checksum()
    assert world.events() == scripted.events()


def test_what_is_set_wakes_a_sleeper():
    level = {
        "bodies": [ball(position=[0, -1, 0], asleep=True)],
        "joints": [hinge("pin", "ball", anchorSelf=[0, 1, 0])],
    }
    for path, value in [("joints.pin.position", 0.1), ("joints.pin.velocity", 1), ("gravity", [1, -9, 0])]:
        world = World(level)
        world.step(3)
        world.set(path, value)
        world.step(3)
        assert world.get("bodies.ball.speed") > 0.01


def test_a_pendulum_that_is_placed_swings_with_that_energy():
    world = World(
        {"bodies": [ball(position=[0, -1, 0])], "joints": [hinge("pin", "ball", anchorSelf=[0, 1, 0])]}
    )
    world.step(200)
    world.set("joints.pin.position", 1)
    world.set("joints.pin.velocity", -2)
    world.step(100)
    inertia = 2 * (1 + 0.4 * 0.1**2)
    assert world.get("energy.total") == pytest.approx(inertia * 2**2 / 2 - 2 * 9.81 * math.cos(1), rel=1e-3)


@pytest.mark.parametrize("kind", ["Hinge", "Prismatic", "Ball", "Spring"])
def test_the_free_end_of_a_joint_moves_whichever_it_is(kind):
    joint = {"name": "tie", "jointType": kind, "entityId": "post", "connectedEntityId": "ball"}
    world = World(adrift(ball("post", type="static", mass=None), ball(position=[1, 1, 0]), joints=[joint]))
    world.set("joints.tie.position", 0.7)
    world.set("joints.tie.velocity", -0.3)
    assert world.get(["joints.tie.position", "joints.tie.velocity"]) == pytest.approx([0.7, -0.3])
    assert not world.body("post").position.any()


def test_geared_joints_are_placed_together():
    placed, turned = World(LEVELS / "gear-train.json"), World(LEVELS / "gear-train.json")
    columns = [f"joints.{name}.position" for name in ferretsim.run(LEVELS / "gear-train.json").joints.names]
    turned.step(60)
    placed.set(columns[-1], turned.get(columns[-1]))
    assert placed.get(columns) == pytest.approx(turned.get(columns), rel=1e-6)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("bodies.ball.mass", 1, "cannot set"),
        ("bodies.bal.force.x", 1, 'did you mean "ball"'),
        ("bodies.ball.force", 1, "expected"),
        ("bodies.ball.force", [1, 2], "expected"),
        ("bodies.ball.force", [1, math.nan, 2], "finite"),
        ("bodies.ball.rotation", [0, 0, 0, 0], "zeros"),
        ("bodies.ball.enabled", 0.5, "0 or 1"),
        ("bodies.ball.torque", [1, 2, 3], "already decided"),
        ("friction.scale", -1, "negative"),
        ("joints.one.limits[0]", 2, "above"),
        ("joints.one.position", 0.5, "loop"),
        ("mass", 1, "built from"),
        ("twisst", 1, 'did you mean "twist"'),
    ],
)
def test_a_refusal_changes_nothing(path, value, message):
    level = adrift(
        ball(mass="mass"),
        parameters={"mass": 2, "twist": 1},
        joints=[hinge("one", "ball", limits=[-1, 1]), hinge("two", "ball")],
        controls={"bodies.ball.torque.z": "twist"},
    )
    world, untouched = World(level), World(level)
    with pytest.raises(LevelError, match=message):
        world.set(path, value)
    for each in (world, untouched):
        each.step(10)
    assert world.checksum() == untouched.checksum()


def test_loads_and_events_can_be_read_without_notice():
    world = World({"bodies": [FLOOR, ball(position=[0, 0.2, 0])]})
    assert math.isnan(world.get("contacts.ball.floor.normalForce"))
    world.step(3)
    assert world.get("bodies.ball.ay") == pytest.approx(-9.81)
    world.step(200)
    assert world.get("contacts.ball.floor.normalForce") == pytest.approx(2 * 9.81)
    first, *_ = world.events()
    assert first == (
        pytest.approx(math.sqrt(0.2 / 9.81)),
        "touch",
        "ball",
        "floor",
        pytest.approx(1.4, abs=0.01),
    )
    assert world.events() == []


def test_events_that_nobody_asks_for_do_not_pile_up():
    level = adrift(
        ball(repeat={"count": 100, "step": [0, 0, 1]}, type="dynamic"),
        zones=[{"name": "goal", "min": [1, -1, -1], "max": [3, 1, 101]}],
    )
    world = World(level)
    for step in range(1100):
        world.set("bodies.ball.position.x", 2 * (step % 2))
        world.step()
    with pytest.warns(ferretsim.LevelWarning, match="latest 100000"):
        events = world.events()
    assert len(events) == 100_000
    assert events[-1].time == pytest.approx(world.time, abs=1 / 50)


def test_a_stop_ends_many_steps_early():
    world = World(adrift(timeline=[{"time": 0.5, "stop": True}]))
    world.step(np.int64(100))
    assert (world.stopped, world.time, world.steps) == (True, 0.5, 30)
    with pytest.raises(ferretsim.RunError, match="stopped"):
        world.step()
