"""Packs the build that $FERRETSIM_BUILD names, and unpacks both packages outside the checkout."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest


def output_of(*words, **options):
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=300, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@dataclass
class Installation:
    prefix: Path
    zsh_functions: Path

    @property
    def levels(self):
        return self.prefix / "share/ferretsim/levels"

    def run(self, *words, **options):
        return output_of(self.prefix / "bin/ferretsim", *words, **options)


@pytest.fixture(scope="session")
def run():
    return output_of


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    output_of("cpack", "--config", Path(os.environ["FERRETSIM_BUILD"], "CPackConfig.cmake"), "-B", folder)
    return folder


@pytest.fixture(scope="session")
def deb_file(packages):
    (file,) = packages.glob("*.deb")
    return file


@pytest.fixture(scope="session")
def deb(deb_file, tmp_path_factory):
    root = tmp_path_factory.mktemp("root")
    output_of("dpkg-deb", "--extract", deb_file, root)
    return Installation(root / "usr", root / "usr/share/zsh/vendor-completions")


@pytest.fixture(scope="session")
def tarball(packages, tmp_path_factory):
    (file,) = packages.glob("*.tar.gz")
    folder = tmp_path_factory.mktemp("unpacked")
    output_of("tar", "--extract", "--file", file, "--directory", folder)
    (top,) = folder.iterdir()
    prefix = top.rename(folder / "my programs")
    return Installation(prefix, prefix / "share/zsh/site-functions")


@pytest.fixture(scope="session", params=["deb", "tarball"])
def installed(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
