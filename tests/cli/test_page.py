"""Opens pages in headless Chromium. A page publishes its state as data- attributes of its body."""

import os
import subprocess
import tempfile
from html.parser import HTMLParser
from pathlib import Path

import pytest

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--enable-logging=stderr",
    "--window-size=800,400",
    "--virtual-time-budget=100",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


class Page(HTMLParser):
    """A page as its script left it, having written nothing to the console."""

    def __init__(self, name):
        super().__init__()
        self.state, self.tags, self.texts = {}, [], []
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            url = Path(name).resolve().as_uri()
            command = ["chromium", *FLAGS, f"--user-data-dir={profile}", "--dump-dom", url]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True)
        console = [line for line in done.stderr.splitlines() if ":CONSOLE" in line]
        # The software renderer remarks on its own speed.
        assert [line for line in console if "GPU stall" not in line] == []
        self.feed(done.stdout)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        if tag == "body":
            self.state = {key.removeprefix("data-"): value for key, value in attrs}

    def handle_data(self, data):
        self.texts.append(data)


def test_a_run_plays_and_its_names_stay_text(sim):
    name = "</script><img src=x onerror=alert(1)><!--"
    sim.output("run", sim.write("odd.json", {"name": name}), "--seconds", 2, "-o", "run.html")
    page = Page("run.html")
    assert int(page.state["triangles"]) > 100
    assert float(page.state["time"]) > 0
    assert page.state["plots"] == "3"
    assert page.state["selected"] == name
    assert name in page.texts
    assert "img" not in page.tags


def test_two_runs_open_where_they_part(sim):
    """The runs differ only in a mass, which tells when the puck strikes: 1.1 m on, after 0.35 s."""
    for mass in (1, 5):
        target = {"name": "target", "position": [1.5, 0.2, 0], "velocity": [0, 0, 0], "mass": mass}
        sim.output(
            "run", sim.write("pair.json", {"name": "puck"}, target), "--seconds", 1, "-o", f"{mass}.h5"
        )
    sim.output("view", "1.h5", "5.h5", "-o", "both.html")
    state = Page("both.html").state
    assert (state["runs"], state["playing"]) == ("2", "false")
    assert float(state["time"]) == pytest.approx(0.35, abs=0.035)


@pytest.mark.parametrize(
    ("more", "chart", "points"),
    [([], "curves", "3"), (["--vary", "bodies.puck.mass=1,2,3,4"], "heat map", "12")],
)
def test_a_sweep_draws(sim, more, chart, points):
    vary = ["--vary", "friction.scale=0.5,1,2", *more]
    sim.output("sweep", "level.json", *vary, "--measure", "bodies.puck.x", "-o", "sweep.html")
    page = Page("sweep.html")
    assert page.state == {"chart": chart, "points": points}
    assert "canvas" in page.tags
