"""What a person at a terminal sees."""

import contextlib
import json
import os
import pty
import subprocess
from pathlib import Path


def on_terminal(sim, *args, until=None):
    screen, terminal = pty.openpty()
    seen = b""
    with subprocess.Popen(sim.command(*args), stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while text := os.read(screen, 4096):
                seen += text
                if until and until in seen:
                    process.terminate()
    os.close(screen)
    return seen.decode().replace("\r\n", "\n")


def test_the_final_state_is_a_table(sim):
    lines = on_terminal(sim, "level.json", "--seconds", 0.5).splitlines()
    assert lines[0] == "bodies at 0.5 s"
    assert lines[2].split()[:4] == ["body", "x", "y", "z"]
    assert any(line.startswith("puck") and "1.5475" in line.split() for line in lines)


def test_a_wide_and_long_table_is_made_to_fit(sim):
    crowd = {
        "name": "箱\x1b[2J",
        "position": [1 / 3, 9, 1 / 7],
        "repeat": {"count": [50, 1, 1], "step": [1, 0, 0]},
    }
    text = on_terminal(
        sim, sim.write("crowd.json", {**crowd, "lockRotation": False, "angularVelocity": [1, 2, 3]})
    )
    assert max(map(len, text.splitlines())) <= 80
    assert "and 10 more" in text
    assert "wz" in text
    assert "\x1b" not in text


def test_only_a_long_run_shows_progress(sim):
    assert on_terminal(sim, "level.json", "-o", "out.csv") == ""
    text = on_terminal(sim, "level.json", "--seconds", 1.6e7, "--final", "-o", "out.csv", until=b"left")
    *_, bar, wiped, message = text.split("\r")
    assert "%" in bar
    assert wiped == " " * len(bar)
    assert message.startswith("interrupted at")


def test_a_fit_shows_progress_and_keeps_its_best_when_stopped_in_the_first_stage(sim):
    wanted = [{"of": "bodies.puck.x", "near": 1}]
    level = sim.write("drag.json", {"name": "puck", "linearDamping": 1}, sleep=False, expect=wanted)
    # Many short runs, so that some have ended when the bar first shows, even under a sanitizer.
    search = ["--free", "friction.scale=0.1:2", "--effort", 1000, "--seconds", 0.5, "--threads", 1]
    text = on_terminal(sim, "fit", level, *search, "-o", "out.json", until=b"left")
    assert "%" in text
    best = float(text.split("friction.scale,")[1].split()[0])
    assert json.loads(Path("out.partial.json").read_text())["friction"]["scale"] == best
    assert not Path("out.json").exists()


def test_events_are_one_table_for_the_whole_run(sim):
    lines = on_terminal(sim, "level.json", "--table", "events").splitlines()
    assert lines[0] == "events until 1 s"
    assert lines[2].split() == ["time", "event", "a", "b", "value"]
    assert [line.split()[1] for line in lines[3:]] == ["touch", "touch", "sleep"]
