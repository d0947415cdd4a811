"""The hooks of PEP 517, by which pip builds the package. They need CMake, and no Python package.

The environment's CMAKE_ARGS go to CMake. With `--config-settings build-dir=FOLDER` the build is kept there,
and one that is there already is only brought up to date.
"""

import base64
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ("CMakeLists.txt", "README.md", "engine", "include", "packaging", "pyproject.toml", "python")
NEEDS = (
    "ferretsim needs CMake 3.25, a C++20 compiler, Eigen, {fmt}, nlohmann/json, pugixml, Qhull, stb,"
    " pybind11 and Python's headers. On Debian, tools/setup build python installs them."
)

Settings = dict[str, str] | None


def version() -> str:
    return str(
        re.findall(r"^  VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"), re.M)[0]
    )


def metadata() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = [
        "Metadata-Version: 2.1",
        f"Name: {project['name']}",
        f"Version: {version()}",
        f"Summary: {project['description']}",
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {each}" for each in project["dependencies"]),
    ]
    return "\n".join(lines) + "\n"


def tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    return f"{python}-{python}{sys.abiflags}-{re.sub('[-.]', '_', sysconfig.get_platform())}"


def cmake(*words: str | Path) -> None:
    if shutil.which("cmake") is None or subprocess.run(["cmake", *words], check=False).returncode != 0:
        sys.exit(f"The build failed. {NEEDS}")


def build_and_install(build: Path, prefix: Path) -> None:
    if not any((build / name).exists() for name in ("build.ninja", "Makefile")):
        options = ["FERRETSIM_BUILD_PROGRAM=OFF", "FERRETSIM_BUILD_PYTHON=ON", "CMAKE_UNITY_BUILD=ON"]
        options.append(f"Python_EXECUTABLE={sys.executable}")
        more = shlex.split(os.environ.get("CMAKE_ARGS", ""))
        cmake("-S", ROOT, "-B", build, *(f"-D{option}" for option in options), *more)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    cmake("--build", build, "--target", "ferretsim_python", "--parallel", jobs)
    for component in ("python", "wheel"):
        cmake("--install", build, "--prefix", prefix, "--component", component, "--strip")


def files_under(folder: Path, name: str) -> dict[str, bytes]:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {f"{name}/{file.relative_to(folder)}": file.read_bytes() for file in files}


def record_of(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: Settings = None) -> str:
    folder = Path(metadata_directory, f"ferretsim-{version()}.dist-info")
    folder.mkdir(exist_ok=True)
    (folder / "METADATA").write_text(metadata(), encoding="utf-8")
    return folder.name


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    information = f"ferretsim-{version()}.dist-info"
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "prefix")
        build = Path((config_settings or {}).get("build-dir", Path(scratch, "build")))
        build_and_install(build, prefix)
        files = files_under(prefix / "lib/python3/dist-packages/ferretsim", "ferretsim")
        files |= files_under(prefix / "notices", information)
    if f"ferretsim/_engine{sysconfig.get_config_var('EXT_SUFFIX')}" not in files:
        sys.exit(f"The build in {build} is for another Python than {sys.executable}.")
    wheel = f"Wheel-Version: 1.0\nGenerator: ferretsim\nRoot-Is-Purelib: false\nTag: {tag()}\n"
    files |= {f"{information}/METADATA": metadata().encode(), f"{information}/WHEEL": wheel.encode()}
    record = "".join(record_of(*file) for file in files.items()) + f"{information}/RECORD,,\n"
    files[f"{information}/RECORD"] = record.encode()

    target = Path(wheel_directory, f"ferretsim-{version()}-{tag()}.whl")
    with zipfile.ZipFile(target, "w") as archive:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)  # which has a fixed date
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return target.name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    top = f"ferretsim-{version()}"
    target = Path(sdist_directory, f"{top}.tar.gz")
    with tarfile.open(target, "w:gz") as archive, tempfile.TemporaryDirectory() as scratch:
        information = Path(scratch, "PKG-INFO")
        information.write_text(metadata(), encoding="utf-8")
        for source in (information, *(ROOT / name for name in SOURCES)):
            archive.add(
                source,
                f"{top}/{source.name}",
                filter=lambda each: None if "__pycache__" in each.name else each,
            )
    return target.name
