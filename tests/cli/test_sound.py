import json
import math
from pathlib import Path

import h5py
import pytest

BELL = {"name": "bell", "position": [-2, 0, 0]}
EAR = {"name": "ear", "position": [2, 0, 0]}


def write(*bodies, emitters=(BELL,), listeners=(EAR,), **keys):
    sound = {"emitters": emitters, "listeners": listeners}
    level = {"gravity": [0, 0, 0], "time": {"seconds": 0}, "bodies": bodies, "sound": sound, **keys}
    Path("sound.json").write_text(json.dumps(level, indent=1))
    return "sound.json"


def column(sim, name, *args):
    return [float(row[name]) for row in sim.rows(*args, "--table", "sound")]


def loss(mass, frequency=500):
    return 10 * math.log10(1 + (math.pi * frequency * mass / 415) ** 2)


def wall(x=0, **keys):
    return {"shape": "box", "size": [0.1, 3, 3], "position": [x, 0, 0], **keys}


def room(absorption):
    """8 by 4 by 6 m."""
    walls = [
        {"type": "plane", "normal": [side * (i == axis) for i in range(3)], "offset": -half}
        for axis, half in enumerate([4, 2, 3])
        for side in (-1, 1)
    ]
    return {"name": "room", "shapes": walls, "material": {"acousticAbsorption": absorption}}


def eyring(absorption):
    return 0.161 * 192 / (-208 * math.log(1 - absorption))


def test_walls_add_their_losses_and_parts_their_masses(sim):
    assert column(sim, "occlusion", write(wall(-1), wall(1))) == pytest.approx([2 * loss(100)])
    parts = [
        {"type": "box", "size": [0.1, 3, 3]},
        {"type": "sphere", "radius": 0.2, "material": {"density": 50}},
    ]
    level = write({"shapes": parts})
    assert column(sim, "level", level) == pytest.approx([80 - 20 * math.log10(4) - loss(120)])
    assert column(sim, "occlusion", level, "--set", "sound.frequency=50") == pytest.approx([loss(120, 50)])


def test_parents_sensors_meshes_and_disabled_bodies_do_not_muffle(sim):
    sheet = {"shape": "mesh", "vertices": [[0, -1, -1], [0, -1, 1], [0, 1, 0]], "triangles": [[0, 1, 2]]}
    level = write(
        *(wall(-2, name="case"), wall(2, name="head"), wall(-1, sensor=True), wall(1, enabled=False), sheet),
        emitters=[{"parent": "case"}],
        listeners=[{"parent": "lobe"}],
        markers=[{"name": "lobe", "parent": "head"}],
    )
    assert column(sim, "occlusion", level) == [0]
    assert column(sim, "distance", level) == [4]


@pytest.mark.parametrize(
    ("soft", "inside"),
    [
        ({"type": "box", "size": [1, 1, 1], "resolution": [3, 3, 3]}, 1),
        ({"type": "box", "size": [1, 1, 1], "position": [2, 0, 0]}, 0.5),
        ({"type": "box", "size": [5, 1, 1]}, 4),
        ({"type": "box", "size": [1, 1, 1], "position": [0, 0.6, 0]}, 0),
        ({"type": "cloth", "size": [1, 1], "rotation": {"axis": [0, 0, 1], "degrees": 30}}, 0.02),
        ({"type": "rope", "length": 1}, 1.01),
        ({"type": "rope", "length": 1, "rotation": {"axis": [0, 1, 0], "degrees": 90}}, 0.01),
    ],
)
def test_soft_bodies_muffle_by_their_own_shape(sim, soft, inside):
    assert column(sim, "occlusion", write(softBodies=[soft])) == pytest.approx([loss(1000 * inside)])


def test_a_listener_rides_its_parent(sim):
    arm = {"name": "arm", "shape": "sphere", "radius": 0.1, "angularVelocity": [0, 1, 0], "type": "kinematic"}
    level = write(arm, listeners=[{**EAR, "parent": "arm"}])
    distances = column(sim, "distance", level, "--seconds", 2, "--every", 1)
    assert distances == pytest.approx([4 * math.cos(t / 2) for t in range(3)], rel=1e-4)


@pytest.mark.parametrize("absorption", [0.05, 0.7])
def test_a_room_rings_as_eyring_says_wherever_the_listener_is(sim, absorption):
    head = {"name": "head", "shape": "sphere", "radius": 0.05}
    listeners = [EAR, {"position": [3.9, -1.9, 2.9]}, {"parent": "head"}]
    times = column(sim, "reverbTime", write(room(absorption), head, listeners=listeners))
    assert times == pytest.approx([eyring(absorption)] * 3, rel=0.04)


def test_the_extremes(sim):
    assert column(sim, "reverbTime", write({"shape": "plane", "offset": -1})) == [0]
    assert column(sim, "reverbTime", write(room(1))) == [0]
    assert column(sim, "reverbTime", write(room(0))) == [math.inf]
    sim.output("sound.json", "--table", "sound", "-o", "a.csv", "-o", "a.h5")
    sim.output("diff", "a.csv", "a.h5")
    assert column(sim, "level", write(listeners=[BELL])) == pytest.approx([140])


def test_reverberation_follows_the_timeline_and_each_case_of_a_sweep(sim):
    level = write(room(0.2), timeline=[{"time": 0.5, "set": {"bodies.room.enabled": False}}])
    times = column(sim, "reverbTime", level, "--seconds", 0.6, "--every", 0.3)
    assert times == pytest.approx([eyring(0.2), eyring(0.2), 0], rel=0.04)
    values = [0.1 + i / 40 for i in range(24)]
    vary = f"bodies.room.material.acousticAbsorption={','.join(map(str, values))}"
    rows = sim.rows("sweep", level, "--threads", 1, "--vary", vary, "--measure", "sound.bell.ear.reverbTime")
    assert [float(row["sound.bell.ear.reverbTime"]) for row in rows] == pytest.approx(
        [eyring(value) for value in values], rel=0.04
    )


def test_the_table_is_stored_compared_and_replayed(sim):
    level = write(wall(velocity=[0, 30, 0]), listeners=[EAR, {"name": "far", "position": [8, 0, 0]}])
    run = [level, "--seconds", 0.1, "--table", "sound"]
    sim.output(*run, "-o", "a.h5", "-o", "a.csv")
    with h5py.File("a.h5") as file:
        assert list(file["sound/listener"].asstr()) == ["ear", "far"]
        assert list(file["sound/level"][-1]) == pytest.approx([80 - 20 * math.log10(4), 60])
    sim.output("diff", "a.h5", "a.csv")
    sim.output("replay", "a.h5")
    sim.output(*run, "--set", "sound.emitters.bell.level=81", "-o", "b.h5")
    differs = sim.call("diff", "a.h5", "b.h5")
    assert differs.returncode == 1
    assert "bell ear" in differs.stdout
    assert float(sim.output(level, "--measure", "max(sound.bell.*.distance)")) == 10


def test_mistakes_are_named(sim):
    for keys, flags, words in [
        ({"listeners": [{"parent": "wal"}]}, [], 'did you mean "wall"'),
        ({"listeners": [EAR, EAR]}, [], "is taken by the listener"),
        ({"listeners": [{"level": 3}]}, [], 'unknown key "level"'),
        ({"listeners": []}, ["--strict"], "there are no listeners"),
        ({}, ["--measure", "sound.ear.bell.level"], "among the emitters"),
    ]:
        done = sim.call(write(wall(name="wall"), **keys), *flags)
        assert done.returncode == 2
        assert words in done.stderr
