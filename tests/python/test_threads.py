"""Stepping leaves the interpreter free, and can be interrupted."""

import signal
import sys
import threading

import pytest

import ferretsim
from scenes import LEVELS

PENDULUM = LEVELS / "double-pendulum.json"
FOR_EVER = 10**15


@pytest.fixture
def ctrl_c_soon():
    handler = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, handler)


def test_a_run_can_be_interrupted(ctrl_c_soon):
    with pytest.raises(KeyboardInterrupt):
        ferretsim.run(PENDULUM, seconds=1e6, final=True)


def test_an_interrupted_batch_has_taken_whole_steps(ctrl_c_soon):
    batch, world = ferretsim.Batch(PENDULUM, 20), ferretsim.World(PENDULUM)
    with pytest.raises(KeyboardInterrupt):
        batch.step(FOR_EVER)
    world.step(round(batch.time[0] * batch.rate))
    assert batch.checksums() == [world.checksum()] * 20


def test_another_thread_runs_during_a_step_and_is_kept_out_of_that_world():
    world, refusals = ferretsim.World(PENDULUM), []

    def pry():
        while not refusals:
            try:
                world.get("time")
            except RuntimeError as error:
                refusals.append(str(error))
        signal.raise_signal(signal.SIGINT)

    thread = threading.Thread(target=pry)
    with pytest.raises(KeyboardInterrupt):
        thread.start()
        world.step(FOR_EVER)
    thread.join()
    assert "in use" in refusals[0]
    world.step()


def test_the_interpreter_can_exit_while_a_daemon_steps(execute):
    script = f"""
import threading, time, ferretsim
def spin(world):
    while True:
        world.step()
for _ in range(3):
    threading.Thread(target=spin, args=[ferretsim.World({str(PENDULUM)!r})], daemon=True).start()
time.sleep(0.05)
"""
    assert execute(sys.executable, "-c", script) == ""
