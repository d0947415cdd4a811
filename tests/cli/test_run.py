"""Flags, tables and measures."""

import json
import os
from pathlib import Path

import pytest

SLOWING = 0.5 * 9.81


@pytest.mark.parametrize(
    ("flags", "times"),
    [
        ("--seconds 4.15", [k / 60 for k in range(250)]),
        ("--seconds 0.523 --every 0.251", [0, 0.25, 0.5, 0.523]),
        ("--seconds 0.25 --rate 10 --every 1e-9", [0, 0.1, 0.2, 0.25]),
        ("--every 1e300", [0, 1]),
        ("--seconds 9 --seconds 0.5 --final", [0.5]),
        ("--seconds 0", [0]),
    ],
)
def test_sampling(sim, flags, times):
    assert [float(row["time"]) for row in sim.rows("level.json", "--bodies", "puck", *flags.split())] == times


def test_every_way_to_ask_gives_the_same_text(sim):
    printed = sim.output("level.json")
    assert printed.startswith(
        "time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n0,puck,0,0.2,0,0,0,0,1,4,0,0,0,0,0\n"
    )
    assert sim.output("run", "--threads", 3, "--simd", "scalar", "level.json") == printed
    assert sim.output("-", input=Path("level.json").read_text()) == printed
    assert sim.output("-o", "a b.CSV", "level.json") == ""
    assert Path("a b.CSV").read_bytes() == printed.encode()


def test_static_bodies_are_recorded_only_when_named(sim):
    def names(*flags):
        return [row["body"] for row in sim.rows("level.json", "--final", *flags)]

    assert names() == ["puck", "still"]
    assert names("--bodies", "s*,ground") == ["ground", "still"]
    assert names("--bodies", "still", "--bodies", "puck") == ["puck", "still"]


def test_contacts(sim):
    flags = ["level.json", "--seconds", 0.25, "--final", "--table", "contacts"]
    sliding, still = sim.rows(*flags)
    assert ",".join(sliding) == "time,a,b,x,y,z,nx,ny,nz,depth,normalForce,frictionForce,friction,sliding"
    assert [(row["a"], row["b"], row["sliding"]) for row in (sliding, still)] == [
        ("puck", "ground", "1"),
        ("still", "ground", "0"),
    ]
    got = [float(sliding[column]) for column in ("x", "ny", "normalForce", "frictionForce", "friction")]
    assert got == pytest.approx([1 - SLOWING / 32, 1, 9.81, SLOWING, 0.5], abs=1e-3)
    assert sim.rows(*flags, "--bodies", "still") == [still]


def test_energy(sim):
    first = sim.rows("level.json", "--table", "energy")[0]
    assert ",".join(first) == "time,kinetic,potential,elastic,total,px,py,pz,lx,ly,lz"
    assert list(map(float, first.values())) == pytest.approx([0, 8, 3.924, 0, 11.924, 4, 0, 0, 0, 0, -0.8])


def test_measures_see_every_step_whatever_is_sampled(sim):
    flags = ["--set", "bodies.puck.velocity=[6,0,0]", "--final", "-o", "out.csv"]
    for measure in "bodies.puck.vx@0.21", "when(bodies.puck.x < 0)", "when(bodies.puck.vx < 5)":
        flags += ["--measure", measure]
    speed, never, time = sim.output("level.json", *flags).splitlines()
    assert never == ""
    assert [float(speed), float(time)] == pytest.approx([6 - 0.21 * SLOWING, 1 / SLOWING], abs=1e-4)
    assert len(Path("out.csv").read_text().splitlines()) == 3


def test_stats(sim):
    def stats(*flags):
        return json.loads(sim.call("level.json", "--seconds", 0.51, "--stats", *flags).stderr)

    got = stats("--threads", 3, "--simd", "scalar")
    assert [got[key] for key in ("steps", "bodies", "contacts", "threads", "simd")] == [31, 3, 2, 3, "scalar"]
    assert min(got["stepSeconds"], got["peakMemoryBytes"], len(got["stageSeconds"])) > 0
    assert stats("--final")["checksum"] == got["checksum"] != stats("--set", "gravity.y=-9")["checksum"]
    assert stats()["threads"] == len(os.sched_getaffinity(0))


def test_the_peak_memory_is_not_that_of_the_caller(sim):
    ballast = b"x" * 400_000_000
    assert 1e6 < json.loads(sim.call("level.json", "--stats").stderr)["peakMemoryBytes"] < len(ballast)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--seconds nan", "--seconds"),
        ("--seconds -1", "--seconds"),
        ("--seconds 1e12", "steps"),
        ("--rate 0", "--rate"),
        ("--substeps 1.5", "--substeps"),
        ("--every 0", "--every"),
        ("--every 0,5", "--every"),
        ("--every 1 --final", "not both"),
        ("--threads 0", "--threads"),
        ("--simd mmx", "scalar"),
        ("--secnods 1", '"--seconds"'),
        ("other.json", "other.json"),
        ("--set bodies.pcuk.mass=2", '"puck"'),
        ("--bodies pcuk --table energy", '"puck"'),
        ("--measure bodies.puck.x@2", "--measure"),
        ("--table hinges", "contacts"),
        ("--table energy --table contacts", "one table"),
        ("-o out.htm", "out.htm"),
        ("-o missing/out.h5", "missing/out.h5"),
        ("-o ./out.csv", "twice"),
    ],
)
def test_bad_usage_touches_nothing(sim, flags, cause):
    Path("out.csv").write_text("earlier")
    done = sim.call("level.json", "-o", "out.csv", *flags.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert Path("out.csv").read_text() == "earlier"
    assert sorted(map(str, Path().iterdir())) == ["level.json", "out.csv"]


def test_a_crate_on_many_triangles_is_one_contact(sim):
    field = {"type": "heightfield", "heights": [[0] * 9] * 9, "spacing": [0.3, 0.3]}
    crate = {"name": "crate", "shape": "box", "size": [1, 0.2, 1], "mass": 3, "position": [0.1, 0.1, 0]}
    level = json.dumps({"bodies": [{"name": "field", "shape": field}, crate]})
    Path("field.json").write_text(level)
    (row,) = sim.rows("field.json", "--table", "contacts", "--final")
    assert [float(row[column]) for column in ("x", "z", "ny")] == pytest.approx([0.1, 0, 1], abs=1e-3)
    assert float(row["normalForce"]) == pytest.approx(3 * 9.81, rel=1e-3)
    assert sim.call("check", "field.json", "--set", "bodies.crate.position.y=0").stderr.count("inside") == 1
