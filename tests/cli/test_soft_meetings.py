"""Soft bodies against each other and themselves: the contacts table, events, selfCollide and the knot."""

import math
from pathlib import Path

import pytest
from pytest import approx

from conftest import Program

G = 9.81
KNOT = Path(__file__).parents[2] / "levels" / "knot.json"
RUG = {"name": "rug", "type": "cloth", "size": [2, 2], "resolution": [5, 5], "position": [0, 0.005, 0]}
KINDS = {
    "box": {"size": [0.3, 0.1, 0.3], "resolution": [3, 2, 3], "youngModulus": 1e6, "height": 0.0605},
    "cloth": {"size": [0.4, 0.4], "resolution": [4, 4], "height": 0.015},
    "rope": {"length": 0.4, "resolution": 4, "height": 0.015},
}
each_kind = pytest.mark.parametrize("kind", KINDS)


def on_rug(sim: Program, kind: str, gap: float = 0, lifted: bool = False, **keys: object) -> str:
    """A soft body of 2 kg, that far above a rug of 20 kg. Gravity may lift it off after a second."""
    top = {"name": "top", "type": kind, "mass": 2, "material": "stuff", **KINDS[kind], **keys}
    top["position"] = [0.03, top.pop("height") + gap, 0.07]
    rug = {**RUG, "mass": 20, "material": "stuff"}
    if not lifted:
        return sim.write("soft.json", softBodies=[top, rug])
    nails = {
        "jointType": "Fixed",
        "entityId": "rug",
        "regionSelf": {"kind": "Box", "min": [-9] * 3, "max": [9] * 3},
    }
    upturn = {"time": 1, "set": {"gravity": [0, G, 0]}}
    return sim.write("soft.json", softBodies=[top, rug], joints=[nails], timeline=[upturn])


def contact(sim: Program, level: str, seconds: float, a: str, b: str) -> dict[str, float]:
    rows = sim.rows(level, "--seconds", seconds, "--final", "--table", "contacts", "--columns", "all")
    (row,) = [row for row in rows if (row["a"], row["b"]) == (a, b)]
    return {column: float(value) for column, value in row.items() if column not in ("a", "b")}


def meetings(sim: Program, level: str, seconds: float) -> list[dict[str, str]]:
    rows = sim.rows(level, "--seconds", seconds, "--table", "events")
    return [row for row in rows if {"top", "rug"} <= set(row.values())]


@each_kind
@pytest.mark.parametrize("seconds", [0.4, 3], ids=["awake", "asleep"])
def test_each_layer_carries_the_weight_above_it(sim: Program, kind: str, seconds: float) -> None:
    level = on_rug(sim, kind)
    row = contact(sim, level, seconds, "top", "rug")
    assert (row["normalForce"], row["fy"]) == approx((2 * G, 2 * G), rel=1e-3)
    assert (row["x"], row["y"], row["z"], row["ny"]) == approx((0.03, 0.01, 0.07, 1), abs=1e-3)
    assert contact(sim, level, seconds, "rug", "ground")["normalForce"] == approx(22 * G, rel=1e-3)


@each_kind
def test_sliding_shows_kinetic_friction(sim: Program, kind: str) -> None:
    row = contact(sim, on_rug(sim, kind, velocity=[2, 0, 0]), 0.2, "top", "rug")
    assert (row["frictionForce"], -row["fx"]) == approx((0.5 * row["normalForce"],) * 2, rel=0.01)
    assert (row["sliding"], row["friction"]) == (1, 0.5)


@each_kind
def test_the_forces_add_up_to_the_whole_impulse(sim: Program, kind: str) -> None:
    level = on_rug(sim, kind, gap=0.2)
    rows = sim.rows(level, "--seconds", 0.5, "--table", "contacts", "--columns", "fy")
    impulse = sum(float(row["fy"]) for row in rows if (row["a"], row["b"]) == ("top", "rug")) / 60
    speed = float(sim.output(level, "--seconds", 0.5, "--measure", "bodies.top.vy"))
    assert impulse == approx(2 * (G * 0.5 + speed), rel=1e-3)


@each_kind
def test_a_fall_ends_in_a_touch_at_its_time_and_speed(sim: Program, kind: str) -> None:
    first = meetings(sim, on_rug(sim, kind, gap=0.5), 0.4)[0]
    assert first["event"] == "touch"
    assert (float(first["time"]), float(first["value"])) == approx((1 / math.sqrt(G), math.sqrt(G)), rel=2e-3)


@each_kind
def test_resting_is_one_touch_and_being_lifted_parts_it(sim: Program, kind: str) -> None:
    level = on_rug(sim, kind, lifted=True)
    events = meetings(sim, level, 1.2)
    assert [(row["event"], float(row["time"])) for row in events] == [
        ("touch", approx(0, abs=1e-3)),
        ("part", approx(1, abs=0.02)),
    ]


@pytest.mark.parametrize(
    "change",
    ["softBodies.rope.selfCollide=false", "softBodies.rope.friction.scale=0"],
    ids=["passing through itself", "without friction"],
)
def test_the_knot_of_the_example_comes_undone(sim: Program, change: str) -> None:
    height = float(sim.output(KNOT, "--seconds", 5.2, "--set", change, "--measure", "bodies.weight.y"))
    assert height < -1.03  # the rope's end has gone through the slot
