"""The worlds of a batch know nothing of each other."""

import numpy as np
import pytest

from ferretsim import Batch, LevelError, RunError, World
from scenes import FLOOR, LEVELS, adrift, ball

PUCKS = LEVELS / "greased-puck.json"


@pytest.mark.parametrize("threads", [1, 3])
def test_each_world_has_its_own_bits_through_actions_and_resets(threads):
    level = {
        "parameters": {"push": 0, "height": 0.3},
        "bodies": [FLOOR, ball(position=[0, "height", 0]), ball("other", position=[0.3, 0.1, 0])],
        "controls": {"bodies.ball.force.x": "20 * push - integral(bodies.ball.x)"},
    }
    heights = np.array([0.3, 0.1, 0.3, 0.2, 0.3, 0.1, 0.5])
    paths, columns = ["push", "bodies.other.torque.z"], ["time", "push", "sum(contacts.ball.*.normalForce)"]
    batch = Batch(level, len(heights), set={"parameters.height": heights}, threads=threads)
    starts = [World(level, set={"parameters.height": height}) for height in heights]
    worlds = [start.copy() for start in starts]
    random = np.random.default_rng(1)
    for _ in range(30):
        actions = random.uniform(-1, 1, (len(batch), len(paths)))
        batch.set(paths, actions)
        batch.step(4)
        for world, action in zip(worlds, actions, strict=True):
            for path, value in zip(paths, action, strict=True):
                world.set(path, value)
            for _ in range(4):
                world.step()
        assert np.array_equal(batch.get(columns), [world.get(columns) for world in worlds])
        done = random.random(len(batch)) < 0.1
        batch.reset(done)
        worlds = [starts[i].copy() if done[i] else world for i, world in enumerate(worlds)]
        assert batch.checksums() == [world.checksum() for world in worlds]


def test_three_numbers_for_three_worlds_are_a_vector_only_if_the_key_is_one():
    batch = Batch(adrift(), 3, set={"gravity": [1, 2, 3], "bodies.ball.velocity.x": [10, 20, 30]})
    batch.step(60)
    assert batch.get(["bodies.ball.vx", "bodies.ball.vz"]) == pytest.approx(
        np.array([[11, 3], [21, 3], [31, 3]])
    )


def test_a_bad_value_names_its_world_and_changes_none():
    with pytest.raises(LevelError, match="world 2"):
        Batch(PUCKS, 8, set={"friction.scale": [1, 1, -1, 1, 1, 1, 1, 1]})
    batch = Batch(PUCKS, 3)
    with pytest.raises(LevelError, match=r"world 2.*finite"):
        batch.set("bodies.normal.velocity.x", [1, 2, np.nan])
    assert batch.get("bodies.normal.vx").tolist() == [4, 4, 4]
    with pytest.raises(LevelError, match="shape"):
        batch.set(["gravity.x", "gravity.y"], np.zeros((2, 3)))
    with pytest.raises(LevelError, match="mask"):
        batch.reset([0, 1, 2])


def test_a_mask_chooses_the_worlds_that_a_flag_is_set_in():
    batch = Batch({"bodies": [ball()]}, 3)
    batch.set("bodies.ball.enabled", False, mask=[False, True, False])
    batch.step(60)
    assert batch.get("bodies.ball.vy") == pytest.approx([-9.81, 0, -9.81])


def test_a_world_that_fails_holds_no_other_up_and_is_cured_by_a_reset():
    batch = Batch(adrift(time={"rate": 0.01}), 3, threads=1)
    batch.set("bodies.ball.velocity.x", [1, 1e308, 2])
    for _ in range(2):
        with pytest.raises(RunError, match=r"world 1, .*'ball'.*1 of the 3"):
            batch.step(100)
    assert batch.failed.tolist() == [False, True, False]
    batch.reset(batch.failed)
    batch.step()
    assert batch.get("bodies.ball.x") == pytest.approx([20100, 0, 40200])


def test_a_world_that_has_stopped_waits():
    batch = Batch(adrift(timeline=[{"when": "bodies.ball.x > 0.99", "stop": True}]), 2)
    batch.set("bodies.ball.velocity.x", [2, 0])
    batch.step(60)
    assert (batch.stopped.tolist(), batch.time.tolist()) == ([True, False], [0.5, 1])


def test_events_are_found_once_they_have_been_asked_for():
    touches = "count(events.touch.ball.floor)"
    batch = Batch({"bodies": [FLOOR, ball(position=[0, 0.11, 0])]}, 2)
    batch.step()
    with pytest.raises(LevelError, match="before the first step"):
        batch.get(touches)
    batch.reset()
    batch.step(3)  # it lands after 0.045 s
    assert batch.get(touches).tolist() == [1, 1]
