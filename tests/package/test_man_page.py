import os
import re
import shlex
import shutil
import subprocess

import pytest


@pytest.fixture(scope="module")
def page(installed):
    environment = {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "MANWIDTH": "80"}
    words = ["man", "--warnings=w", "--manpath", installed.prefix / "share/man", "ferretsim"]
    done = subprocess.run(words, env=environment, capture_output=True, encoding="utf-8", check=True)
    assert done.stderr == ""
    return done.stdout


def section(page, heading):
    return re.search(rf"^{heading}\n(.*?)^\S", page, re.MULTILINE | re.DOTALL)[1]


def test_each_command_has_the_flags_that_its_help_lists(installed, page):
    commands = re.findall(r"^  ([a-z]+) +[A-Z]", installed.run("--help"), re.MULTILINE)
    assert {"run", "sweep", "schema"} <= set(commands)
    _, *parts = re.split(r"^   (\w+)\n", section(page, "COMMANDS"), flags=re.MULTILINE)
    assert parts[::2] == commands
    for command, text in zip(commands, parts[1::2], strict=True):
        assert f"ferretsim {command}" in section(page, "SYNOPSIS")
        flags = re.findall(r"^  (?:-\w,)?(--[a-z-]+)", installed.run(command, "--help"), re.MULTILINE)
        for flag in set(flags) - {"--help", "--version"}:
            assert flag in text + section(page, "SHARED OPTIONS")


def test_it_has_no_hidden_flag_and_nothing_of_the_machine_that_built_it(page):
    assert not re.search("slurm-task|sse2|avx|neon", page)


def test_its_examples_run_as_printed(installed, page):
    shutil.copytree(installed.levels, "levels")
    examples = re.findall(r"^ +ferretsim (.*)", section(page, "EXAMPLES").replace("\\\n", ""), re.MULTILINE)
    assert len(examples) == 3
    for example in examples:
        installed.run(*shlex.split(example))
