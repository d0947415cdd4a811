"""Checks that a compiled library has no arithmetic whose bits depend on the machine."""

import re
import subprocess
import sys
from collections.abc import Iterator

# Fused multiply-adds and reciprocal estimates, on x86-64 and then on arm64.
INEXACT_INSTRUCTION = re.compile(
    r"\s(vfn?m(?:add|sub)\w*|v?(?:rcp|rsqrt)\d*[ps][sd]|fn?m(?:add|sub)|fml[as]|frecp[es]|frsqrt[es])\s"
)

# The functions of libm whose results IEEE 754 fixes.
EXACT_FUNCTION = re.compile(
    r"(sqrt|fabs|copysign|floor|ceil|trunc|l{0,2}round|l{0,2}rint|nearbyint|fmod|remainder|modf"
    r"|frexp|ldexp|scalbn|i?logb|nextafter)f?"
)

KERNEL_FILE = re.compile(r":(target|membrane)\.cpp\.o:")
LANE_TYPE = re.compile(r"\d(Lane|LaneMask)I[fd]Li\d+E")  # as it is mangled


def lines_of(*command: str) -> list[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def inexact_instructions(library: str) -> Iterator[str]:
    function = ""
    for line in lines_of("objdump", "--disassemble", "--demangle", "--no-show-raw-insn", library):
        if line.endswith(">:"):
            function = line.partition(" ")[2]
        elif instruction := INEXACT_INSTRUCTION.search(line):
            yield f"{function} has the instruction {instruction[1]}"


def inexact_imports(library: str) -> Iterator[str]:
    [libm] = lines_of("c++", "-print-file-name=libm.so.6")
    exported = {line.split()[-1].partition("@")[0] for line in lines_of("nm", "-D", "--defined-only", libm)}
    for line in lines_of("nm", "--undefined-only", "--print-file-name", library):
        user, _, name = line.rsplit(maxsplit=2)
        if name in exported and not EXACT_FUNCTION.fullmatch(name):
            yield f"{user} calls {name} from libm"


def shared_kernel_code(library: str) -> Iterator[str]:
    """The linker may take an inline function from any file, so one built for AVX must be named for it."""
    for line in lines_of("nm", "--defined-only", "--print-file-name", library):
        _, weak, name = line.partition(" W ")
        if weak and KERNEL_FILE.search(line) and not LANE_TYPE.search(name):
            yield f"a vector target emits {name}, which has no lane type in its name"


def faults(library: str) -> list[str]:
    return sorted({*inexact_instructions(library), *inexact_imports(library), *shared_kernel_code(library)})


if __name__ == "__main__":
    sys.exit("\n".join(faults(sys.argv[1])) or None)
