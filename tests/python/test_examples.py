"""The examples do what they say."""

import sys

import pytest

import ferretsim
from scenes import ROOT

CART_POLE = ROOT / "examples/cart_pole"


def test_the_pole_ends_upright_over_the_middle_of_the_rail(execute):
    _, angle, place = map(float, execute(sys.executable, CART_POLE / "balance.py").splitlines()[-1].split())
    assert (angle, place) == pytest.approx((0, 0), abs=1e-3)


def test_a_robot_falls_unless_its_base_is_fixed(tmp_path):
    model = tmp_path / "loose.urdf"
    text = (CART_POLE / "cart_pole.urdf").read_text()
    inertial = (
        '<inertial><mass value="1"/><inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial>'
    )
    model.write_text(
        text.replace('<link name="world"/>', f'<link name="world">{inertial}</link>').replace("world", "base")
    )
    for fixed, speed in ((False, -9.81), (True, 0)):
        run = ferretsim.run(model, seconds=1, fixed_base=fixed, bodies="cart")
        assert run.bodies.velocity[-1, 0, 1] == pytest.approx(speed, abs=1e-6)


def test_the_environment_passes_the_checker_and_can_be_won(execute):
    pytest.importorskip("gymnasium")
    assert execute(sys.executable, "-W", "error", CART_POLE / "environment.py").endswith(
        "feedback: 0 falls\n"
    )
