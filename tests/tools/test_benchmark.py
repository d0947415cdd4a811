import pytest

import report
import scenes
from measure import Result


def test_speed_is_over_the_fastest_peer_on_at_most_as_many_threads():
    results = {
        "ferretsim": {1: Result(1, 0.0251, 30, 1), 2: Result(0.5, 0.0251, 31, 2)},
        "Jolt": {1: Result(4, 0.68, 50, 1), 2: Result(3, 0.68, 51, 2)},
        "Bullet": {1: Result(2, 0, 70, 1)},
        "MuJoCo": {},
    }
    assert list(report.rows("heap", results, [1, 2])) == [
        "| `heap` | ferretsim | 1.000 | 2.00× | 0.500 | 4.00× | 25 | 30 |",
        "| `heap` | Jolt | 4.000 | 0.50× | 3.000 | 0.67× | 680 | 50 |",
        "| `heap` | Bullet | 2.000 | 1.00× |  |  | 0 | 70 |",
    ]


@pytest.mark.parametrize(("scene", "moved"), [(scenes.pyramid, "box_3_4"), (scenes.chains, "c2_5")])
def test_the_error_is_how_far_one_body_is_out_of_place(scene, moved):
    made = scene()
    end = {body["name"]: scenes.Pose(body["position"], [0, 0, 0, 1]) for body in made.level["bodies"]}
    assert made.error(end) == pytest.approx(0, abs=1e-12)
    x, y, z = end[moved].position
    end[moved] = scenes.Pose([x, y + 0.03, z + 0.04], [0, 0, 0, 1])
    assert made.error(end) == pytest.approx(0.05)
