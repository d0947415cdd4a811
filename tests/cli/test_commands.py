"""check, schema, the help and the version."""

import json
import re
import shlex
from pathlib import Path

import jsonschema
import pytest


def test_check_goes_on_to_every_level(sim):
    assert sim.output("check", "level.json") == ""
    done = sim.call("check", sim.write("a.json", {"mass": -1}), "level.json", sim.write("b.json", {"mas": 1}))
    assert done.returncode == 2
    assert [line.split(":")[0] for line in done.stderr.splitlines()] == ["a.json", "b.json"]


def test_check_finds_bodies_inside_each_other(sim):
    places = {
        "sunk": [0, 0.15, 9],
        "left": [0, 0.2, 0],
        "right": [0.3, 0.2, 0],
        "touching": [0.69999, 0.2, 0],
    }
    file = sim.write("tight.json", *({"name": name, "position": place} for name, place in places.items()))
    done = sim.call("check", file)
    assert done.returncode == 0
    found = re.findall(
        r'tight.json:\d+:\d+: warning: bodies.(\w+): starts (\S+) m inside "(\w+)"', done.stderr
    )
    assert found == [("sunk", "0.05", "ground"), ("left", "0.1", "right")]
    assert sim.call("check", "--strict", file).returncode == 2


def test_strict_turns_a_warning_into_a_refusal(sim):
    flags = ["level.json", "--set", "materials.stuff.friction=7"]
    lenient, strict = sim.call(*flags), sim.call(*flags, "--strict")
    assert (lenient.returncode, strict.returncode, strict.stdout) == (0, 2, "")
    assert "warning" in lenient.stderr


def test_schema_tells_a_level_from_a_mistake(sim):
    schema = json.loads(sim.output("schema"))
    jsonschema.validate(json.loads(Path("level.json").read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"gravity": "down"}, schema)


def test_the_examples_in_the_help_work(sim):
    examples = re.findall(r"^  ferretsim (.*?)(?: > \S+)?$", sim.output("--help"), re.MULTILINE)
    assert len(examples) >= 3
    sim.write("level.json", {"name": "puck"}, {"name": "crate1"})
    for example in examples:
        sim.output(*shlex.split(example))


def test_version(sim):
    assert re.fullmatch(r"ferretsim \d+\.\d+\.\d+\n", sim.output("--version"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "--help"),
        ("sweep level.json", "nothing to vary"),
        ("chekc level.json", '"check"'),
        ("schema x", '"x"'),
    ],
)
def test_bad_commands(sim, words, cause):
    done = sim.call(*words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_only_the_first_word_can_be_a_command(sim):
    assert sim.output("--final", sim.write("check", {"name": "puck"})).startswith("time,")
