"""Past each limit the answer is a refusal that needs little memory.

The cap on address space leaves no room for a sanitizer, so all tests that use one are in this file.
"""

import json
import resource
import struct
import subprocess
from pathlib import Path

import h5py
import pytest

MIB = 1 << 20
BALL = {"shape": "sphere", "radius": 1}
SWEEP = ("sweep", "level.json", "--measure", "bodies.puck.x")
FIT = ("fit", "level.json", "--free", "friction.scale=0:1", "--to")


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


def refusal(sim, *args, **options):
    before = set(Path().iterdir())
    done = sim.call(*args, preexec_fn=cap_memory, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr[:2000]
    assert set(Path().iterdir()) == before
    assert len(done.stderr) < 2000
    return done.stderr


def sparse(name, size, start=b""):
    with Path(name).open("wb") as file:
        file.write(start)
        file.truncate(size)
    return name


def repeated(count, **keys):
    return {"repeat": {"count": count, "step": [3, 3, 3]}, **keys}


def soft(kind, size, resolution, **keys):
    return {"type": kind, "size": size, "resolution": resolution, **keys}


def many(item, count):
    return "[" + ",".join([item] * count) + "]"


@pytest.mark.parametrize(
    ("level", "limit"),
    [
        ({"bodies": [repeated([101, 100, 100], **BALL)]}, "1000000 bodies"),
        ({"bodies": [repeated([100, 100, 100], **BALL), BALL]}, "1000000 bodies"),
        ({"bodies": [repeated([65536, 65536, 1], **BALL)]}, "1000000 bodies"),
        ({"bodies": [repeated([10**6] * 3, **BALL)] * 19}, "1000000 bodies"),
        ({"bodies": [repeated([2**32 + 1, 1, 1], **BALL)]}, "1000000"),
        ({"bodies": [repeated([100] * 3, shapes=[{"type": "sphere", "radius": 1}] * 6)]}, "5000000 shapes"),
        ({"softBodies": [soft("cloth", [1, 1], [1001, 1000])]}, "1000000 particles"),
        ({"softBodies": [soft("cloth", [1, 1], [65536, 65536])]}, "1000000 particles"),
        ({"softBodies": [soft("box", [1, 1, 1], [10**6] * 3)] * 19}, "1000000 particles"),
        ({"softBodies": [soft("box", [1, 1, 1], [4] * 3, youngModulus=1e30)]}, "youngModulus"),
        ({"sound": {"emitters": [{}] * 1001, "listeners": [{}] * 1000}}, "1000000 pairs"),
        ({"time": {"seconds": 1e9 + 1, "rate": 1}}, "1000000000 steps"),
        ({"time": {"seconds": 1e300, "rate": 1e300}}, "1000000000 steps"),
        ({"time": {"substeps": 2**32 + 1}}, "1000000"),
    ],
)
def test_a_level_that_asks_for_too_much(sim, level, limit):
    Path("level.json").write_text(json.dumps(level))
    message = refusal(sim, "level.json", "-o", "run.h5")
    assert "level.json:1:" in message
    assert limit in message


@pytest.mark.parametrize(
    ("form", "item", "count", "limit"),
    [
        ('{"bodies": %s}', '{"shape":"sphere","radius":1}', 1_000_001, "1000000 bodies"),
        ('{"bodies": [{"shapes": %s}]}', "{}", 5_000_001, "5000000 shapes"),
        ('{"softBodies": %s}', '{"type":"rope","length":1}', 500_001, "1000000 particles"),
        ('{"bodies": [{"shape": "terrain", "heights": %s}]}', many("0", 1583), 1583, "5000000 triangles"),
        (
            '{"bodies": [{"shape": "mesh", "vertices": [[0,0,0]], "triangles": %s}]}',
            "[0,0,0]",
            5_000_001,
            "5000000 triangles",
        ),
        ('{"bodies": [{"shape": "terrain", "heights": %s}]}', many("0", 5_000_003), 1, "5000000 triangles"),
    ],
    ids=["bodies", "parts", "ropes", "heights", "triangles", "strip"],
)
def test_a_level_that_lists_too_much(sim, form, item, count, limit):
    Path("level.json").write_text(form % many(item, count))
    assert "the limit of " + limit in refusal(sim, "level.json")


def test_meshes_that_are_too_many_together(sim):
    """None is built before all are counted, or the first would be refused for having no area."""
    sparse("big.stl", 84 + 50 * 500_001, bytes(80) + struct.pack("<I", 500_001))
    meshes = [{"shape": "mesh", "file": "big.stl", "scale": scale} for scale in range(1, 11)]
    Path("level.json").write_text(json.dumps({"bodies": meshes}))
    (message,) = refusal(sim, "level.json").splitlines()
    assert "bodies.body9.file: this takes the level past the limit of 5000000 triangles" in message


def test_a_wind_that_names_one_repeat_again_and_again(sim):
    level = {"bodies": [repeated([100, 100, 1], name="ball", **BALL)], "wind": {"bodies": ["ball"] * 50_000}}
    Path("level.json").write_text(json.dumps(level))
    assert sim.call("check", "level.json", preexec_fn=cap_memory).returncode == 0


def test_nesting(sim):
    Path("deep.json").write_text("[" * MIB)
    assert "the limit of 64" in refusal(sim, "deep.json")
    assert "the limit of 64" in refusal(sim, "level.json", "--set", "gravity=" + "[" * 65)


def test_a_level_or_a_file_of_it_past_512_mib(sim):
    big = sparse("big.obj", 512 * MIB + 1)
    sim.write("mesh.json", {"shape": "hull", "radius": None, "file": big})
    for args in ([big], ["mesh.json"], ["level.json", "--set", f"materialFile={big}"]):
        assert "the limit of 512 MiB" in refusal(sim, *args)
    with Path(big).open("rb") as file:
        assert "the limit of 512 MiB" in refusal(sim, "-", stdin=file)
    with subprocess.Popen(["yes", " "], stdout=subprocess.PIPE) as endless:
        assert "the limit of 512 MiB" in refusal(sim, "-", stdin=endless.stdout)


@pytest.mark.parametrize(("claimed", "held"), [(5_000_001, 5_000_001), (4_000_000_000, 1), (2**32 - 1, 1)])
def test_a_binary_stl_with_too_many_triangles(sim, claimed, held):
    name = sparse("big.stl", 84 + 50 * held, b"solid".ljust(80) + struct.pack("<I", claimed))
    Path("level.json").write_text(json.dumps({"bodies": [{"shape": "mesh", "file": name}]}))
    message = refusal(sim, "level.json")
    assert ("5000000 triangles" if claimed == held else f"says {claimed} triangles") in message


def test_an_obj_with_too_many_triangles(sim):
    Path("big.obj").write_text("v 0 0 0\n" + ("f" + " 1" * 1002 + "\n") * 5001)
    Path("level.json").write_text(json.dumps({"bodies": [{"shape": "mesh", "file": "big.obj"}]}))
    assert "the limit of 5000000 triangles" in refusal(sim, "level.json")


def varying(values, *paths):
    return [word for path in paths for word in ("--vary", f"{path}={values}")]


@pytest.mark.parametrize(
    ("args", "limit"),
    [
        (("level.json", "--seconds", "1e8"), "1000000000 steps"),
        (("level.json", "--rate", "1e300"), "1000000000 steps"),
        (("level.json", "--threads", "1025"), "1024"),
        (("level.json", "--set", "bodies.puck.repeat.count=[1000,1000,1000]"), "1000000 bodies"),
        ((*SWEEP, *varying("linspace(0,1,1000000001)", "gravity.x")), "1000000000 cases"),
        ((*SWEEP, *varying("range(0,1e300,1e-300)", "gravity.x")), "1000000000 cases"),
        (
            (*SWEEP, *varying("linspace(0,1,4194304)", "gravity.x", "gravity.y", "gravity.z")),
            "1000000000 cases",
        ),
        ((*SWEEP, *varying("uniform(0,1)", "gravity.x"), "--samples", 10**9 + 1), "1000000000"),
        ((*SWEEP, *varying("1,2", "gravity.x"), "--shard", "0/1000001"), "1000000"),
        ((*SWEEP, *varying("1,2", "gravity.x"), "--trajectories", "--seconds", 1e7, "-o", "a.h5"), "4194304"),
    ],
)
def test_a_command_that_asks_for_too_much(sim, args, limit):
    assert limit in refusal(sim, *args)


def test_a_fit_of_too_many_values(sim):
    sim.write(
        "level.json", *({"name": f"p{i}"} for i in range(33)), expect=[{"of": "energy.total", "near": 1}]
    )
    assert "the limit of 32" in refusal(
        sim, "fit", "level.json", *(f"--free=bodies.p{i}.mass=1:2" for i in range(33))
    )


@pytest.mark.parametrize(
    "start", [b"time,body,x,friction.scale\n0,", b'time,body,x\n0,"', b"", b"," * MIB], ids=len
)
def test_an_endless_row(sim, start):
    name = sparse("long.csv", 4096 * MIB, start.ljust(2 * MIB, b"1"))
    for args in (("diff", name, name), ("view", name, "-o", "a.html"), (*FIT, name)):
        assert "longer than 1 MiB" in refusal(sim, *args)
    sparse(name, 4096 * MIB, b"friction.scale\n".ljust(2 * MIB, b"1"))
    assert "long.csv:2: error: this row is longer than 1 MiB" in refusal(sim, *SWEEP, "--cases", name)


def inflate(file, name, axis, size):
    """Replaces a dataset with one that has no data, which takes no room."""
    shape, kind = list(file[name].shape) or [1], file[name].dtype
    shape[axis] = size
    del file[name]
    file.create_dataset(name, shape, kind, chunks=(1,) * len(shape))


@pytest.mark.parametrize("size", [10**9, 2**40])
@pytest.mark.parametrize("what", ["times", "bodies", "level file"])
def test_a_run_that_claims_huge_dimensions(sim, what, size):
    Path("pairs.mat").write_text("#a\na;a;1;0;1;1\n")
    sim.output("level.json", "--set", "materialFile=pairs.mat", "--final", "-o", "huge.h5")
    quantities = [f"bodies/{name}" for name in ("position", "rotation", "velocity", "angularVelocity")]
    axes = {
        "times": dict.fromkeys(["time", "bodies/time", *quantities], 0),
        "bodies": {"bodies/name": 0, **dict.fromkeys(quantities, 1)},
        "level file": {"levelFiles/0": 0},
    }
    with h5py.File("huge.h5", "r+") as file:
        for name, axis in axes[what].items():
            inflate(file, name, axis, size)
    for args in (("diff", "huge.h5", "huge.h5"), ("view", "huge.h5", "-o", "a.html"), ("replay", "huge.h5")):
        assert "huge.h5: error: cannot read it: it is damaged" in refusal(sim, *args, timeout=3)


@pytest.mark.parametrize("name", ["level", "time", "bodies/name", "error"])
def test_a_shard_that_claims_huge_dimensions(sim, name):
    sim.output(*SWEEP, "--vary", "gravity.x=1,2", "--trajectories", "--shard", "0/1", "-o", "huge.h5")
    with h5py.File("huge.h5", "r+") as file:
        inflate(file, name, 0, 2**40)
    assert "huge.h5: error: cannot read it: it is damaged" in refusal(sim, "merge", "huge.h5", "-o", "all.h5")


@pytest.mark.parametrize(
    "words",
    [
        ("crowd.json", "--final"),
        (*SWEEP, "--vary", "gravity.x=linspace(0,1,100000)"),
        (*FIT[:-1], "--set", 'expect=[{"of": "bodies.puck.x", "near": 2}]'),
    ],
)
def test_more_threads_than_there_is_room_for(sim, words):
    def cap_with_large_stacks():
        cap_memory()
        resource.setrlimit(resource.RLIMIT_STACK, (8 * MIB, 8 * MIB))

    sim.write("crowd.json", {"name": "puck", **repeated([60, 1, 60])})
    done = sim.call(*words, "--threads", 1000, preexec_fn=cap_with_large_stacks)
    assert done.returncode == 3
    assert "cannot start" in done.stderr or "out of memory" in done.stderr


@pytest.mark.parametrize("words", [("level.json", "-o", "a.h5"), (*SWEEP, "--vary", "gravity.x=0,1")])
def test_a_level_that_does_not_fit_in_memory(sim, words):
    sim.write("level.json", {"name": "puck"}, {"name": "ball", **repeated([99, 100, 100])})
    done = sim.call(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (400 * MIB, 400 * MIB)))
    assert done.returncode == 3
    assert "out of memory" in done.stdout + done.stderr
    assert "bad_alloc" not in done.stdout + done.stderr
