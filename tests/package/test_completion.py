"""Types into interactive shells, presses Tab, and reads what the line has become."""

import os
import pty
import re
import select
import subprocess

import pytest

# Each binds Ctrl-T to show the line and clear it.
BASHRC = r"""
source /usr/share/bash-completion/bash_completion
show() { printf '\n<<%s>>\n' "$READLINE_LINE"; READLINE_LINE=; }
bind -x '"\C-t": show'
PS1='ready '
"""
ZSHRC = r"""
fpath=($FUNCTIONS $fpath)
autoload compinit && compinit -u -D
show() { printf '\n<<%s>>\n' "$BUFFER"; BUFFER=; }
zle -N show && bindkey -e && bindkey '^T' show
PS1='ready '
"""


class Terminal:
    def __init__(self, words, **options):
        self.ours, theirs = pty.openpty()
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        self.shell = subprocess.Popen(["setsid", "--ctty", *words], **streams, **options)
        os.close(theirs)
        self.read_until("ready ")

    def read_until(self, pattern):
        text = ""
        while not (match := re.search(pattern, text)):
            assert select.select([self.ours], [], [], 60)[0], text
            text += os.read(self.ours, 4096).decode(errors="replace")
        return match

    def complete(self, line):
        os.write(self.ours, f"{line}\t\x14".encode())
        return self.read_until("<<(.*)>>")[1].rstrip()

    def close(self):
        self.shell.kill()
        self.shell.wait()
        os.close(self.ours)


@pytest.fixture(scope="module", params=["bash", "zsh"])
def terminal(request, installed, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / ".bashrc").write_text(BASHRC)
    (home / ".zshrc").write_text(ZSHRC)
    (home / "kept").mkdir()
    for name in ["puck.json", "puck.h5", "my level.json", "cases.csv", "cases.txt", "keep.txt"]:
        (home / name).touch()
    environment = {
        "HOME": home,
        "TERM": "xterm",
        "PATH": f"{installed.prefix}/bin:{os.environ['PATH']}",
        "XDG_DATA_DIRS": installed.prefix / "share",
        "FUNCTIONS": installed.zsh_functions,
    }
    terminal = Terminal([request.param, "-i"], cwd=home, env=environment)
    yield terminal
    terminal.close()


# What is typed after "ferretsim", and what Tab adds.
CASES = [
    ("sw", "eep"),
    ("pu", "ck.json"),
    ("my", r"\ level.json"),
    ("--sec", "onds"),
    ("puck.json --tab", "le"),
    ("puck.json --table con", "tacts"),
    ("puck.json --table=en", "ergy"),
    ("run --simd sca", "lar"),
    ("--final --rate 60 pu", "ck.json"),
    ("--seconds pu", ""),
    ("puck.json pu", ""),
    ("puck.json -o keep", ".txt"),
    ("sweep puck.json --va", "ry"),
    ("sweep puck.json --slurm-", ""),
    ("sweep --set a=1 --vary b=1:2 pu", "ck.json"),
    ("sweep puck.json --cases ca", "ses.csv"),
    ("sweep puck.json --cases=ca", "ses.csv"),
    ("diff --va", ""),
    ("diff - puck.h", "5"),
    ("replay pu", "ck.h5"),
    ("check puck.json pu", "ck.json"),
    ("check -- --stri", ""),
    ("test --keep ke", "pt/"),
    ("fit puck.json --to cases.csv puck.h", "5"),
    ("fit puck.json --to cases.csv --eff", "ort"),
]


def test_tab_completes_what_fits_and_nothing_else(terminal):
    lines = [terminal.complete(f"ferretsim {typed}") for typed, _ in CASES]
    assert lines == [f"ferretsim {typed}{added}" for typed, added in CASES]


def test_the_vector_instructions_offered_are_those_of_this_machine(tarball):
    offered = tarball.run("--complete", "--simd", "").split()[1:]
    listed = re.search("Vector instructions: (.*)", tarball.run("--help"))[1]
    assert offered == re.split(", | or ", listed)
