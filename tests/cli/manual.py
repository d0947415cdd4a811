"""Runs the examples on a page of the manual. docs/developing.md says what each kind of block means."""

import contextlib
import doctest
import os
import pty
import re
import shutil
import subprocess
from decimal import Decimal
from pathlib import Path

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")
CANNOT_RUN_ITSELF = "tools/test"


def read(page):
    return page.read_text(encoding="utf-8")


def typed(command):
    """The exit code, and what a terminal shows. Messages come last, by a pipe that gets no progress bar."""
    screen, terminal = pty.openpty()
    seen = b""
    shell = ["bash", "-o", "pipefail", "-c", command]
    with subprocess.Popen(
        shell, stdin=subprocess.DEVNULL, stdout=terminal, stderr=subprocess.PIPE
    ) as process:
        os.close(terminal)
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while text := os.read(screen, 4096):
                seen += text
        seen += process.stderr.read()
    os.close(screen)
    return process.returncode, seen.decode()


def is_rounded(shown, printed):
    """A fraction may be rounded, and no more than six of its digits count."""
    half_unit = 10.0 ** Decimal(shown).as_tuple().exponent / 2 if "." in shown else 0
    return abs(float(shown) - float(printed)) <= max(half_unit, 1e-6, 1e-5 * abs(float(shown)))


def agrees(shown, printed):
    if shown.endswith("...\n"):
        shown = shown.removesuffix("...\n")
        printed = "\n".join(printed.splitlines()[: shown.count("\n")])
    words = [NUMBER.sub("#", text).split() for text in (shown, printed)]
    return words[0] == words[1] and all(map(is_rounded, NUMBER.findall(shown), NUMBER.findall(printed)))


def check_command(command, shown=None):
    code, printed = typed(command)
    assert (code != 0) == ("error:" in (shown or "")), f"$ {command}\n{printed}"
    assert shown is None or agrees(shown, printed), f"$ {command}\n{printed}"


def check_block(language, body, lead):
    """`lead` is the text before it. Returns whether anything was checked."""
    if name := re.search(r"as `(\S+)`:\s*\Z", lead):
        Path(name[1]).write_text(body, encoding="utf-8")
        return False
    if name := re.search(r"in `(\S+)`:\s*\Z", lead):
        assert " ".join(body.split()) in " ".join(read(ROOT / name[1]).split())
    elif language == "sh":
        for command in re.split(r"(?<!\\)\n", body.strip()):
            if command != CANNOT_RUN_ITSELF:
                check_command(command)
    elif language == "console":
        assert body.startswith("$ ")
        for exchange in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
            check_command(*re.split(r"(?<!\\)\n", exchange, maxsplit=1))
    elif language == "pycon":
        session = doctest.DocTestParser().get_doctest(body, {}, "the manual", None, 0)
        assert doctest.DocTestRunner().run(session).failed == 0
    else:
        assert language in {"bash", "yaml"}, f"this block would go untested:\n{body}"
        return False
    return True


def check_examples(page, sim, monkeypatch):
    """As a reader would, in a checkout and with the program installed. Returns how many were checked."""
    shutil.copytree(ROOT / "levels", "levels")
    for name in map(Path, ["tools/run", "bin/ferretsim"]):
        name.parent.mkdir()
        name.symlink_to(sim.executable)
    monkeypatch.setenv("PATH", str(Path("bin").resolve()), prepend=os.pathsep)
    text = read(page)
    return sum(check_block(*block.groups(), text[: block.start()]) for block in BLOCK.finditer(text))
