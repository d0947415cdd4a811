"""Another project builds the library from a git URL, and sees only its public header."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The example, built against a repository that holds the sources as they are now."""
    folder = tmp_path_factory.mktemp("fetch")
    origin = folder / "origin"
    shutil.copytree(ROOT, origin, ignore=shutil.ignore_patterns(".*", "build", "node_modules"))
    git = ("git", "-c", "user.name=ferretsim", "-c", "user.email=", "-c", "commit.gpgsign=false")
    run(*git, "init", "--initial-branch=main", cwd=origin)
    run(*git, "add", "--all", cwd=origin)
    run(*git, "commit", "--no-verify", "--message=Sources", cwd=origin)

    project = shutil.copytree(ROOT / "examples/embed", folder / "project")
    (project / "prying.cpp").write_text('#include "math/vector.hpp"\nint main() {}\n')
    with (project / "CMakeLists.txt").open("a") as lists:
        lists.write("add_subdirectory(${ferretsim_SOURCE_DIR}/tests/determinism determinism)\n")
        lists.write("add_executable(prying EXCLUDE_FROM_ALL prying.cpp)\n")
        lists.write("target_link_libraries(prying PRIVATE ferretsim::engine)\n")

    one_file = ("-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0")
    quickly = ("-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=", *one_file)
    unwanted = (f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("HDF5", "CLI11", "Catch2"))
    options = (f"-DFERRETSIM_GIT_URL={origin.as_uri()}", "-DFERRETSIM_VECTOR_TARGETS=", *quickly, *unwanted)
    run("cmake", "-B", "build", "-G", "Ninja", *options, cwd=project)
    run("cmake", "--build", "build", "--parallel", str(os.cpu_count()), cwd=project)
    return project


def test_the_pucks_slow_as_mechanics_says(project):
    printed = run("build/embed", ROOT / "levels/greased-puck.json", cwd=project)
    speeds = dict(line.split() for line in printed.splitlines())
    assert float(speeds["normal"]) == pytest.approx(4 - 0.48 * 9.81 * 0.5, abs=1e-5)
    assert float(speeds["greased"]) == pytest.approx(4 - 0.05 * 0.48 * 9.81 * 0.5, abs=1e-5)


def test_this_unoptimised_build_has_the_bits_of_the_optimised_one(project):
    compare = (sys.executable, "-B", ROOT / "tools/checks/determinism.py", os.environ["FERRETSIM_CHECKSUMS"])
    printed = run(*compare, "--built", "build/determinism/checksums", cwd=project)
    assert printed.splitlines()[-1].startswith("build/determinism/checksums scalar")
    assert printed.endswith("agrees\n")


def test_the_other_headers_are_private(project):
    command = ("cmake", "--build", "build", "--target", "prying")
    done = subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    assert "math/vector.hpp" in done.stdout


def test_the_project_installs_nothing_of_ours(project):
    run("cmake", "--install", "build", "--prefix", "prefix", cwd=project)
    assert not (project / "prefix").exists()
