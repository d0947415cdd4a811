import platform
import subprocess

import pytest

import arithmetic
import determinism
import layers


def test_a_layer_includes_only_itself_and_earlier_ones(tmp_path):
    files = {
        "CMakeLists.txt": "set(layers\n  low\n  high)",
        "high/fine.hpp": '#include "low/a.hpp"\n#include "high/b.hpp"\n#include <vector>',
        "low/inner/up.cpp": '#include "low/a.hpp"\n#include "high/b.hpp"\n#include "low/../high/b.hpp"',
        "stray/c.cpp": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    places = [fault.split(": ")[0].removeprefix(f"{tmp_path}/") for fault in layers.faults(tmp_path)]
    assert places == ["low/inner/up.cpp:2", "low/inner/up.cpp:3", "stray/c.cpp"]


def test_layers_within_a_layer_have_an_order_too(tmp_path):
    files = {
        "CMakeLists.txt": "set(layers low high)",
        "high/CMakeLists.txt": "set(layers first second)",
        "high/common.hpp": '#include "low/a.hpp"\n#include "high/first/a.hpp"',
        "high/first/a.hpp": '#include "high/common.hpp"\n#include "high/second/b.hpp"',
        "high/second/b.hpp": '#include "high/first/a.hpp"',
        "high/third/c.hpp": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    places = [fault.split(": ")[0].removeprefix(f"{tmp_path}/high/") for fault in layers.faults(tmp_path)]
    assert places == ["common.hpp:2", "first/a.hpp:2", "third/c.hpp"]


def test_the_files_of_one_name_can_be_a_layer(tmp_path):
    files = {
        "CMakeLists.txt": "set(layers parts main)",
        "main.cpp": '#include "app/parts/a.hpp"\n#include "app/main.hpp"\n#include "other/b.hpp"',
        "parts/a.hpp": '#include "app/main.hpp"',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert [fault.split(": ")[0] for fault in layers.faults(tmp_path, "app/")] == [
        f"{tmp_path}/parts/a.hpp:1"
    ]


def test_two_headers_do_not_define_the_same_type(tmp_path):
    files = {
        "a.hpp": "namespace sim {\nstruct Wall {};\nstruct Door;",
        "b.hpp": "namespace sim {\nclass Wall {};\nstruct Door {};",
        "c.hpp": "namespace sim::inner {\nstruct Wall {};",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert list(layers.namesakes(tmp_path)) == [f"{tmp_path}/b.hpp: Wall is also defined in {tmp_path}/a.hpp"]


@pytest.mark.parametrize(
    ("formula", "contract", "fault"),
    [
        ("x * y + __builtin_sqrt(x) + __builtin_fmod(x, y)", "off", None),
        ("x * y + x", "fast", "has the instruction"),
        ("__builtin_sin(x)", "off", "calls sin"),
    ],
)
def test_inexact_arithmetic_is_found(tmp_path, formula, contract, fault):
    source, compiled = tmp_path / "f.cpp", tmp_path / "f.o"
    source.write_text(f"double f(double x, double y) {{ return {formula}; }}")
    fma = ["-mfma"] if platform.machine() == "x86_64" else []
    subprocess.run(
        ["c++", "-O2", *fma, f"-ffp-contract={contract}", "-c", source, "-o", compiled], check=True
    )
    found = arithmetic.faults(str(compiled))
    assert [fault in line for line in found] == ([True] if fault else [])


def test_a_build_with_other_bits_or_a_missing_level_is_reported():
    expected = {"puck": "1a", "door": "2b"}
    same = {"scalar": dict(expected)}
    assert determinism.report({"release": same}, expected)[1]

    other = {"scalar": {"puck": "1a", "door": "2c"}, "neon": {"door": "2b"}}
    lines, agree = determinism.report({"release": same, "arm64": other}, expected)
    assert not agree
    assert [line.split("  ")[-1] for line in lines] == ["agrees", "DIFFERS in door", "DIFFERS in puck"]
