import pytest

import report
import scenes
from cliffs import Point, cliffs
from families import FAMILIES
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


def points_of(seconds, memory=None, peer=None, overlap=0.0):
    return [
        Point(
            2**k, Result(s, 0, memory[k] if memory else 10, 1), peer and Result(peer, 0, 10, 1), [0, overlap]
        )
        for k, s in enumerate(seconds)
    ]


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        (points_of([1, 4, 2.1]), []),
        (points_of([1e-5, 1e-3, 7e-3]), []),
        (points_of([1, 4.5]), ["takes 4.5 times as long at 2 as at 1"]),
        (points_of([1, 2], memory=[10, 35]), ["takes 3.5 times the memory at 2 as at 1"]),
        (points_of([1, 0.7, 0.45]), ["takes less than half as long at 4 as at 1"]),
        (points_of([1.1], peer=0.1, overlap=0.02), []),
        (
            points_of([1.1], peer=0.1, overlap=0.005),
            ["takes over 10 times as long as Box3D at 1, where that is not visibly wrong"],
        ),
    ],
)
def test_each_kind_of_cliff_is_found(points, expected):
    assert list(cliffs(points, visible=0.01)) == expected


@pytest.mark.parametrize("name", FAMILIES)
def test_a_family_doubles_up_to_ten_times_its_usual_size(name):
    family = FAMILIES[name]
    sizes = family.sizes()
    assert sizes[-2] < 10 * family.usual <= sizes[-1]
    counts = [len(family.scene(size, 1).level["bodies"]) for size in sizes[2:5]]
    assert counts[2] - counts[1] == pytest.approx(2 * (counts[1] - counts[0]), rel=0.3)
