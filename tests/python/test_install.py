"""pip installs the package offline, by each route. The engine is not compiled again: this build's is used."""

import os
import shutil
import sys
import tarfile
from pathlib import Path

import pytest

import ferretsim
from scenes import LEVELS, ROOT

OFFLINE = ("--no-index", "--no-cache-dir", "--disable-pip-version-check")
BUILT = ("--config-settings", f"build-dir={os.environ['FERRETSIM_BUILD']}")
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


@pytest.fixture
def pip(execute):
    execute(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
    return lambda command, *words: execute(
        "venv/bin/python", "-m", "pip", command, *OFFLINE, *words, env=CLEAN
    )


def check_installation(execute):
    level = shutil.copy(LEVELS / "greased-puck.json", ".")
    script = f"import ferretsim; print(ferretsim.__file__); print(ferretsim.run({level!r}).checksum)"
    file, checksum = execute("venv/bin/python", "-c", script, env=CLEAN).splitlines()
    assert checksum == ferretsim.run(level).checksum
    assert Path(file).resolve().is_relative_to(Path("venv").resolve())
    assert all(Path(file).with_name(name).is_file() for name in ("py.typed", "_engine.pyi"))


def test_from_the_checkout(pip, execute):
    pip("install", "--no-build-isolation", *BUILT, ROOT)
    check_installation(execute)


def test_from_a_wheel(pip, execute):
    pip("wheel", "--no-deps", *BUILT, ROOT)
    pip("install", *Path().glob(f"ferretsim-{ferretsim.__version__}-*.whl"))
    check_installation(execute)


def test_from_a_git_url_that_holds_only_the_source_distribution(pip, execute):
    script = "import ferretsim_backend; print(ferretsim_backend.build_sdist('.'))"
    name = execute(
        sys.executable, "-c", script, env=CLEAN | {"PYTHONPATH": str(ROOT / "python/backend")}
    ).strip()
    with tarfile.open(name) as archive:
        archive.extractall()
    origin = Path(name.removesuffix(".tar.gz")).resolve()
    execute(
        "cmake", "-S", origin, "-B", "build", "-DFERRETSIM_BUILD_PROGRAM=OFF", "-DFERRETSIM_BUILD_PYTHON=ON"
    )

    git = (
        "git",
        "-C",
        origin,
        "-c",
        "user.name=ferretsim",
        "-c",
        "user.email=",
        "-c",
        "commit.gpgsign=false",
    )
    execute(*git, "init")
    execute(*git, "add", "--all")
    execute(*git, "commit", "--no-verify", "--message=Sources")
    pip("install", *BUILT, f"git+{origin.as_uri()}")
    check_installation(execute)
