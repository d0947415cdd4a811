"""The stored schema, as an independent validator sees it."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "schemas/level.schema.json").read_text(encoding="utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)
LEVELS = [*sorted(ROOT.glob("levels/*.json")), *sorted(ROOT.glob("tests/level/data/*.json"))]


def test_the_schema_is_a_schema():
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("path", LEVELS, ids=lambda path: path.name)
def test_stored_levels_fit(path):
    without_comments = re.sub(r"(?m)^\s*//.*", "", path.read_text(encoding="utf-8"))
    VALIDATOR.validate(json.loads(without_comments))


def test_letter_case_aliases_and_nulls_fit():
    body = {"Shape": "SPHERE", "RADIUS": 1, "mass": None, "material": {"Elasticity": 1}}
    VALIDATOR.validate({"BODIES": [body]})


@pytest.mark.parametrize("body", [{"raduis": 1}, {"Radius": -1}, {"shape": "cone"}, {"force": [1, 2]}])
def test_mistakes_do_not_fit(body):
    assert not VALIDATOR.is_valid({"bodies": [body]})
