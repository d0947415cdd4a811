"""SIGKILL, which gives a run no chance to tidy up."""

import random
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

NAMES = ["a.csv", "a.h5"]
FILES = ["-o", "a.csv", "-o", "a.h5"]


def scratch_files():
    return set(Path().glob("*.tmp"))


@contextmanager
def endless_writer(sim):
    """Gives the process and its scratch file, once that is in use."""
    earlier = scratch_files()
    command = sim.command("level.json", "--seconds", 1e7, "--every", 1, "--threads", 1, "-o", "a.csv")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            while not (new := [file for file in scratch_files() - earlier if file.stat().st_size]):
                assert process.poll() is None
                time.sleep(0.002)
            yield process, new[0]
        finally:
            process.kill()


def test_a_name_holds_the_earlier_file_or_the_whole_new_one(sim):
    words = ["level.json", "--seconds", 60, *FILES]
    start = time.monotonic()
    sim.output(*words)
    duration = time.monotonic() - start
    whole = {name: Path(name).read_bytes() for name in NAMES}

    moments = random.Random(1)
    for _ in range(15):
        for name in NAMES:
            Path(name).write_bytes(b"earlier")
        with subprocess.Popen(sim.command(*words)) as process:
            time.sleep(moments.uniform(0, 1.2 * duration))
            process.kill()
        for name in NAMES:
            assert Path(name).read_bytes() in (b"earlier", whole[name])
        assert len(scratch_files()) <= len(NAMES)

    sim.output(*words)
    assert {name: Path(name).read_bytes() for name in NAMES} == whole
    assert sorted(map(str, Path().iterdir())) == [*NAMES, "level.json"]


def test_only_the_scratch_files_of_dead_writers_are_cleared(sim):
    with endless_writer(sim) as (_, living):
        with endless_writer(sim), endless_writer(sim):
            assert len(scratch_files()) == 3
        sim.output("level.json", "-o", "a.csv")
        assert scratch_files() == {living}
    assert Path("a.csv").read_text() == sim.output("level.json")


def test_a_writer_never_keeps_the_scratch_file_of_another(sim):
    with endless_writer(sim) as (first, scratch):
        scratch.unlink()
        with endless_writer(sim) as (_, reused):
            assert reused == scratch
            first.terminate()
            first.wait()
            assert set(Path().glob("a.*")) == {reused}
