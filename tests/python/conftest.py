"""The package is on PYTHONPATH, and $FERRETSIM names the program of the same build."""

import os
import subprocess

import pytest


def output_of(*words, **options):
    words = list(map(str, words))
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=600, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def execute():
    return output_of


@pytest.fixture(scope="session")
def program():
    return lambda *words: output_of(os.environ["FERRETSIM"], *words)


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
