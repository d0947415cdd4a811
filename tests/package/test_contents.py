"""What the packages hold works where it is unpacked."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PUCK_SPEEDS = pytest.approx([1.6456, 3.88228], abs=1e-5)


def test_the_puck_level_runs(installed):
    measures = ["--measure", "bodies.normal.speed", "--measure", "bodies.greased.speed"]
    speeds = installed.run(installed.levels / "greased-puck.json", "--seconds", "0.5", *measures)
    assert list(map(float, speeds.split())) == PUCK_SPEEDS


def test_the_python_module_runs_it_too(installed, run):
    level = installed.levels / "greased-puck.json"
    script = f"import ferretsim; print(*ferretsim.run({str(level)!r}, seconds=0.5).bodies.velocity[-1, :, 0])"
    path = {"PYTHONPATH": str(installed.prefix / "lib/python3/dist-packages")}
    speeds = run(sys.executable, "-c", script, env=os.environ | path)
    assert list(map(float, speeds.split())) == PUCK_SPEEDS


def test_a_level_finds_its_meshes_and_materials(installed):
    assert "1 passed, 0 failed" in installed.run("test", installed.levels / "marble-run.json")


def test_the_schema_is_where_levels_look_for_it(installed):
    schema = json.loads(installed.run("schema"))
    references = {json.loads(level.read_text()).get("$schema") for level in installed.levels.glob("*.json")}
    for reference in (references - {None}) | {"../schemas/level.schema.json"}:
        assert json.loads((installed.levels / reference).read_text()) == schema


def test_the_links_of_the_manual_lead_somewhere(installed):
    manual = installed.prefix / "share/doc/ferretsim"
    links = [
        page.parent / target
        for page in [manual / "README.md", *manual.glob("docs/*.md")]
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    ]
    assert manual / "docs/../levels" in links
    assert [link for link in links if not link.exists()] == []


def test_the_terms_of_what_is_linked_in_come_along(installed):
    licences = installed.prefix / "share/doc/ferretsim/licences"
    holders = {
        "libaec": "Rosenhauer",
        "libcli11": "Cincinnati",
        "libeigen3": "Guennebaud",
        "libfmt": "Zverovich",
        "libhdf5": "HDF Group",
        "libpugixml": "Kapoulkine",
        "libqhull": "Geometry Center",
        "libstb": "Barrett",
        "nlohmann-json3": "Lohmann",
        "pybind11": "Jakob",
        "three": "three.js",
        "uplot": "Sorokin",
        "zlib1g": "Gailly",
    }
    assert {file.stem for file in licences.iterdir()} == set(holders)
    for name, holder in holders.items():
        assert holder in (licences / f"{name}.txt").read_text()
        assert holder in (licences.parent / "copyright").read_text()


def test_nothing_is_packed_without_the_terms():
    config = Path(os.environ["FERRETSIM_BUILD"], "CPackConfig.cmake")
    command = [
        "cpack",
        "--config",
        config,
        "-B",
        ".",
        "-D",
        "CPACK_FERRETSIM_MISSING_NOTICES=FERRETSIM_NOTICE_libfmt",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "FERRETSIM_NOTICE_libfmt" in done.stderr) == (1, True)
    assert not list(Path().glob("ferretsim*"))


def test_another_project_finds_and_links_the_library(installed, run):
    example = installed.prefix / "share/doc/ferretsim/examples/embed"
    run("cmake", "-S", example, "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={installed.prefix}")
    assert f"ferretsim_DIR:PATH={installed.prefix}/" in run("cmake", "-N", "-L", "build")
    run("cmake", "--build", "build")
    speeds = dict(map(str.split, run("build/embed", installed.levels / "greased-puck.json").splitlines()))
    assert [float(speeds["normal"]), float(speeds["greased"])] == PUCK_SPEEDS


def test_the_deb_depends_on_what_it_loads_and_only_suggests_what_the_library_links(deb_file, run):
    depends = run("dpkg-deb", "--field", deb_file, "Depends")
    assert "libc6 (>= " in depends
    assert "python3-numpy" in depends
    assert "-dev" not in depends
    assert run("dpkg-deb", "--field", deb_file, "Suggests").strip() == "libpugixml-dev, libqhull-dev"


def test_the_program_is_stripped(installed, run):
    assert ", stripped" in run("file", installed.prefix / "bin/ferretsim")
