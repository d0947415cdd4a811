import re
from pathlib import Path

import pytest

LEVEL = """{
"materialFile": "pairs.mat",
"materials": {"steel": {"friction": 0.4, "density": 8000}},
"materialPairs": [{"between": ["felt", "steel"], "friction": 0.25}],
"friction": {"scale": 2, "rollingScale": 3},
"zones": [{"name": "rink", "min": [5, 0, -1], "max": [9, 1, 1],
  "friction": {"scale": 0.5}}],
"bodies": [
{"name": "ground", "shape": "plane", "material": "felt"},
{"name": "puck", "shape": "box", "size": [0.2, 0.1, 0.4], "material": "steel", "position": [6, 0.05, 0]},
{"name": "cart", "position": [0, 5, 0], "material": "Rubber", "friction": {"scale": 0.7}, "shapes": [
  {"name": "left", "type": "box", "size": [1, 1, 1], "position": [-1, 0, 0], "material": {"density": 3000}},
  {"name": "right", "type": "box", "size": [1, 1, 1], "position": [1, 0, 0], "material": {"friction": 9}}]}],
"softBodies": [{"name": "jelly", "type": "box", "size": [1, 1, 2], "position": [0, 9, 0]}],
"timeline": [{"time": 2, "set": {"friction.scale": 4}}]
}"""


@pytest.fixture
def explain(sim):
    Path("level.json").write_text(LEVEL)
    Path("pairs.mat").write_text(
        "#steel\n#felt\nsteel;steel;1;0;0.3;0.2\nfelt;felt;1;0;1;1\nsteel;felt;1;0.1;0.9;0.8\n"
    )
    return lambda *args: re.sub(" +", " ", sim.output("explain", "level.json", *args))


def result(text, key):
    return float(re.search(rf"^{key} = (\S+)", text, re.MULTILINE)[1])


def test_the_working_names_each_line_and_what_it_overrode(explain):
    text = explain("puck", "ground", "--at", "[6, 0, 0]")
    assert text == explain("ground", "puck", "--at", "6,0,0")
    assert text.split("\n\n")[1].split("\n ") == [
        "friction = 0.125",
        '0.4 "puck", of "steel", with weight 1 (level.json:3)',
        '0.6 "ground", of "felt", with weight 1 (default)',
        "0.5 combined by the rule weighted, overridden (default)",
        "0.9 the pair's line in the material file, overridden (pairs.mat:5)",
        "0.25 the pair's entry in materialPairs (level.json:4)",
        '\u00d7 0.5 scale of the zone "rink" (level.json:7)',
        "\u00d7 2 scale of the level, overridden (level.json:5)",
    ]
    assert "0.1 the pair's line in the material file (pairs.mat:5)" in text


def test_without_a_point_zones_and_later_changes_are_listed(explain):
    text = explain("puck", "ground")
    assert result(text, "friction") == 0.5
    assert '"rink": friction 0.125, kineticFriction 0.1 ' in text
    assert "from 2 s: friction 1, kineticFriction 0.8 " in text


def test_a_flag_is_blamed_for_its_own_key_alone(explain):
    text = explain("puck", "ground", "--set", "friction.pivot=0.2", "--set", "friction.scale=3")
    assert "pivot of the level (--set friction.pivot=0.2)" in text
    assert " scale of the level (--set friction.scale=3)" in text
    assert "rollingScale of the level (level.json)" in text


@pytest.mark.parametrize(
    "changes",
    [
        [],
        ["zones.rink.min.x=8"],
        ["bodies.puck.friction.scale=0.3", "bodies.ground.friction.scale=0.9"],
        ["zones.rink.min.x=8", "bodies.ground.friction.scale=0.9", "materialPairs=null"],
        ["bodies.ground.material=Ice", "combine=geometric"],
        ["bodies.ground.material=Ice", "combine=body", "materials.steel.kineticFriction=0.7"],
    ],
)
def test_it_agrees_with_the_contacts_of_a_run(sim, explain, changes):
    flags = [word for change in changes for word in ("--set", change)]
    text = explain("puck", "ground", "--at", "6,0,0", *flags)
    for speed, key in (0, "friction"), (3, "kineticFriction"):
        push = f"bodies.puck.velocity.z={speed}"
        rows = sim.rows(
            "level.json", *flags, "--set", push, "--seconds", 0.05, "--final", "--table", "contacts"
        )
        assert [float(row["friction"]) for row in rows] == pytest.approx([result(text, key)], rel=1e-9)


def test_mass_and_inertia(explain):
    cart = explain("cart")
    assert result(cart, "mass") == 4000
    assert "centerOfMass = [-0.5, 0, 0] m" in cart
    # Each cube has m/6 about its own centre, and they lie 0.5 and 1.5 m from the common one.
    assert "inertia = [666.6666667, 3666.666667, 3666.666667]" in cart
    assert "2 friction (level.json:13, clamped from 9)" in cart
    assert "mass = 5 kg (--set bodies.puck.mass=5)" in explain("puck", "--set", "bodies.puck.mass=5")
    assert "mass = 2000 kg in 64 particles" in explain("jelly")
    assert "no mass" in explain("ground")


def test_each_part_has_its_account_and_the_lower_of_two_bodies_wins(explain):
    assert re.findall(r"^friction = (\S+)", explain("cart", "ground"), re.MULTILINE) == ["0.42", "0.91"]
    text = explain("cart.right", "puck", "--set", "bodies.puck.friction.scale=0.1")
    assert re.findall(r"^friction = (\S+)", text, re.MULTILINE) == ["0.12"]
    assert 'scale of the body "cart", overridden (level.json:11)' in text


def test_mistakes_are_named(sim, explain):
    assert "pass through" in explain("puck", "ground", "--set", "bodies.puck.sensor=true")
    for args, words in [
        (["puk"], 'did you mean "puck"'),
        (["cart.lef"], 'did you mean "left"'),
        (["puck", "--at", "1,2,3"], "name the second"),
        (["puck", "ground", "--at", "1,2"], "expected a point"),
        (["puck", "ground", "cart"], "one body or two"),
    ]:
        done = sim.call("explain", "level.json", *args)
        assert done.returncode == 2
        assert words in done.stderr


def test_a_cloth_has_the_inertia_of_a_plate(sim):
    cloth = {"name": "sheet", "type": "cloth", "size": [2, 1], "resolution": [101, 51], "mass": 3}
    text = sim.output("explain", sim.write("cloth.json", softBodies=[cloth]), "sheet")
    moments = re.search(r"^inertia = \[(.*)\]", text, re.MULTILINE)[1].split(",")
    assert list(map(float, moments)) == pytest.approx([3 * 1 / 12, 3 * (4 + 1) / 12, 3 * 4 / 12], rel=2e-3)


def test_drives_and_contacts_that_give(sim):
    levels = Path(__file__).parents[2] / "levels"
    rack = sim.output("explain", levels / "gear-train.json", "rack")
    assert re.search(r"12 +friction", rack)
    assert re.search(r'-0.05 +times the position of "axle"', rack)
    both = sim.output(
        "explain", levels / "drop-test.json", "caught", "foam", "--set", "bodies.caught.material=foam"
    )
    assert "contactStiffness = 10000\n" in both
    assert "contactDamping = 100\n" in both
