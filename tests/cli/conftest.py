"""Runs the executable that $FERRETSIM names, in an empty folder that holds level.json."""

import csv
import io
import json
import os
import subprocess
from pathlib import Path

import pytest


class Program:
    def __init__(self, executable):
        self.executable = executable

    def command(self, *args):
        return [self.executable, *map(str, args)]

    def call(self, *args, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120, **options}
        return subprocess.run(self.command(*args), encoding="utf-8", check=False, **options)

    def output(self, *args, **options):
        done = self.call(*args, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def rows(self, *args):
        return list(csv.DictReader(io.StringIO(self.output(*args))))

    @staticmethod
    def write(name, *bodies, **keys):
        """A level of 1 kg pucks that slide at 4 m/s on the ground, with friction 0.5, each in a lane."""
        puck = {"shape": "sphere", "radius": 0.2, "mass": 1, "velocity": [4, 0, 0], "lockRotation": True}
        ground = {"name": "ground", "shape": "plane", "material": "stuff"}
        pucks = [
            {**puck, "material": "stuff", "position": [0, 0.2, -i], **body} for i, body in enumerate(bodies)
        ]
        materials = {"stuff": {"friction": 0.5, "kineticFriction": 0.5}}
        Path(name).write_text(
            json.dumps({"materials": materials, "bodies": [ground, *pucks], **keys}, indent=1)
        )
        return name


@pytest.fixture
def sim(tmp_path, monkeypatch):
    program = Program(Path(os.environ["FERRETSIM"]).resolve())
    monkeypatch.chdir(tmp_path)
    program.write("level.json", {"name": "puck"}, {"name": "still", "velocity": [0, 0, 0]})
    return program
