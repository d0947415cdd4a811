"""Files as editors, spreadsheets and git leave them give the clean file's result, or the cause."""

import csv
import io
import os
import re
import subprocess
from pathlib import Path

import pytest

MATERIALS = """// Für den Versuch
#stuff
#Béton
stuff;stuff;1;0.25;0.5;0.375
stuff;Béton;1;0.1;0.7;0.6
Béton;Béton;1;0.1;0.9;0.8
"""
CORNERS = ["0.0 0.0 0.0", "0.5 0.0 0.0", "0.0 0.25 0.0", "0.0 0.0 1.5"]
FACES = [(1, 3, 2), (1, 2, 4), (1, 4, 3), (2, 3, 4)]
MESHES = {
    "obj": "".join(
        ["# Würfel\n", *(f"v {c}\n" for c in CORNERS), *(f"f {a} {b} {c}\n" for a, b, c in FACES)]
    ),
    "stl": "solid Würfel\n{}endsolid\n".format(
        "".join(
            "facet normal 0 0 0\nouter loop\n{}endloop\nendfacet\n".format(
                "".join(f"vertex {CORNERS[i - 1]}\n" for i in face)
            )
            for face in FACES
        )
    ),
}
CASES = "friction.scale,bodies.pück.velocity.x\n0.5,1.5\n1.25,2\n"
MEASURED = "time,body,x,vx\n0,pück,0,4\n0.1,pück,0.38,3.6\n0.2,pück,0.72,3.2\n"
SWEEP = ("sweep", "level.json", "--measure", "bodies.pück.x")
FIT = ("fit", "level.json", "--free", "friction.scale=0.5:1", "--to")
# Numbers short enough for any spreadsheet to keep.
THROWN = {"name": "pück", "position": [0, 8, 0], "velocity": [1.5, 0, 0]}
FLIGHT = {"gravity": [0, -8, 0], "time": {"seconds": 0.5, "rate": 4}}


def with_commas(text):
    return re.sub(r"(\d)\.(\d)", r"\1,\2", text)


def table(change=lambda rows: rows, cell=str, **dialect):
    def save(text):
        saved = io.StringIO()
        rows = [list(map(cell, row)) for row in csv.reader(io.StringIO(text))]
        csv.writer(saved, **dialect).writerows(change(rows))
        return saved.getvalue()

    return save


def capital(cell):
    return cell.upper() if cell in ("time", "body", "x", "vx", "case", "error") else cell


ANY_TEXT = {
    "a byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CRLF converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\t\n"),
    "padded lines": lambda text: "\t" + text.replace("\n", " \t\n "),
    "no last line end": str.rstrip,
}
SEMICOLONS = table(cell=with_commas, delimiter=";")
ANY_TABLE = {
    **ANY_TEXT,
    "semicolons": SEMICOLONS,
    "sep=;": lambda text: "\ufeffsep=;\r\n" + SEMICOLONS(text),
    "tabs": table(delimiter="\t"),
    "tabs and decimal commas": table(cell=with_commas, delimiter="\t"),
    "quoted decimal commas": table(cell=with_commas),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "padded cells": table(cell=lambda cell: f"  {cell} "),
    "tabs before quotes": lambda text: table(quoting=csv.QUOTE_ALL)(text).replace(",", ",\t"),
    "bare separators": lambda text: ";;;\n" + SEMICOLONS(text).replace("\n", "\n;;;\n"),
    "empty columns": table(lambda rows: [["", *row, "", ""] for row in rows]),
    "an index": table(lambda rows: [[i - 1 if i else "", *row] for i, row in enumerate(rows)]),
    "a title": lambda text: 'Trial 3, on the 12" ramp; dry\n\n' + SEMICOLONS(text),
    "a title in Latin-1": lambda text: "Pr\udcfcfstand\n" + text,
    "capitals": table(cell=capital),
}
REORDERED = {"reordered": table(lambda rows: [row[::-1] for row in rows])}
WIDER = {"a further column": table(lambda rows: [[row[0], "20 \udcb0C", *row[1:]] for row in rows])}


def save(name, text):
    """A lone surrogate stands for a byte that is not UTF-8."""
    Path(name).write_bytes(text.encode(errors="surrogateescape"))
    return name


def assert_all_alike(sim, name, clean, ways, *command):
    def outcome(text):
        save(name, text)
        done = sim.call(*command, errors="replace")
        return done.stdout if done.returncode == 0 else done.stderr + done.stdout

    save(name, clean)
    wanted = sim.output(*command)
    outcomes = {way: outcome(change(clean)) for way, change in ways.items()}
    assert {way: got for way, got in outcomes.items() if got != wanted} == {}
    return wanted


@pytest.fixture
def sim(sim):
    sim.write("level.json", {"name": "pück"}, time={"seconds": 0.2})
    return sim


def test_a_level(sim):
    clean = "// A puck\n" + Path("level.json").read_text()
    ways = {
        **ANY_TEXT,
        "tabs": lambda text: text.replace(" ", "\t"),
        "capitals": lambda text: re.sub(
            r'"(bodies|shape|sphere|lockRotation)"', lambda m: m[0].upper(), text
        ),
        "a comment in Latin-1": lambda text: "/* f\udcfcr */" + text,
    }
    assert_all_alike(sim, "level.json", clean, ways, "level.json", "--final")


def test_a_material_file(sim):
    sim.write("level.json", {"name": "pück"}, materialFile="pairs.mat")
    swap = re.compile(r";([\d.]+);([\d.]+)$", re.MULTILINE)
    ways = {
        **ANY_TEXT,
        "decimal commas": with_commas,
        "padded cells": lambda text: text.replace(";", " ;\t"),
        "tabs": lambda text: with_commas(text).replace(";", "\t"),
        "sep=;": lambda text: "sep=;\n" + text,
        "bare separators": lambda text: text.replace("\n", ";;;\n;;;;;\n"),
        "all quoted": lambda text: re.sub(r"[^;\n]+", r'"\g<0>"', text),
        "a header": lambda text: "A;B;Softness;Elasticity;StaticFriction;DynamicFriction\n" + text,
        "the titles of Newton's manual": lambda text: text.replace(
            "stuff;stuff",
            "Material;Targetmaterial;Softness;Elasticity;Static Friction;Dynamic Friction\nstuff;stuff",
        ),
        "reordered": lambda text: (
            "A;B;softness;elasticity;dynamicFriction;staticFriction\n" + swap.sub(r";\2;\1", text)
        ),
        "a comment in Latin-1": lambda text: text.replace("ü", "\udcfc"),
    }
    command = ("level.json", "--measure", "bodies.pück.vx@0.5")
    speed = assert_all_alike(sim, "pairs.mat", MATERIALS, ways, *command)
    assert float(speed) == pytest.approx(4 - 0.375 * 9.81 * 0.5)


def test_a_softness_above_1_acts_as_1(sim):
    sim.write("level.json", {"name": "pück", "position": [0, 0.1, 0]}, materialFile="pairs.mat")
    save("pairs.mat", MATERIALS)
    clean = sim.output("level.json")
    save("pairs.mat", MATERIALS.replace("stuff;stuff;1", "stuff;stuff;7.5"))
    done = sim.call("level.json")
    assert (done.returncode, done.stdout) == (0, clean)
    assert re.match(r"pairs.mat:4:1: warning: .*7.5 is above 1", done.stderr)


@pytest.mark.parametrize("kind", MESHES)
def test_a_mesh(sim, kind):
    name = f"Stein ü.{kind.upper()}"
    sim.write("level.json", {"name": "rock", "shape": "hull", "radius": None, "mass": None, "file": name})
    ways = {
        **ANY_TEXT,
        "tabs": lambda text: text.replace(" ", "\t"),
        "capitals": str.upper,
        "decimal commas": with_commas,
        "mixed line ends": lambda text: text.replace("\n", "\r", 3),
        "Latin-1": lambda text: text.replace("ü", "\udcfc"),
    }
    assert "31.25" in assert_all_alike(sim, name, MESHES[kind], ways, "explain", "level.json", "rock")


def test_a_case_file(sim):
    assert_all_alike(sim, "cases.csv", CASES, ANY_TABLE, *SWEEP, "--cases", "cases.csv")
    clean = sim.rows(*SWEEP, "--cases", save("cases.csv", CASES))
    assert sim.rows(*SWEEP, "--cases", save("cases.csv", REORDERED["reordered"](CASES))) == clean


def test_a_case_file_of_one_column(sim):
    ways = {
        "sep=;": ANY_TABLE["sep=;"],
        "a title that is a key": lambda text: "Friction\n" + text,
        "an empty column": lambda text: with_commas(text).replace("\n", ";\n"),
    }
    assert_all_alike(sim, "cases.csv", "friction.scale\n0.5\n1.25\n", ways, *SWEEP, "--cases", "cases.csv")


def test_a_measured_file(sim):
    assert_all_alike(sim, "trial.csv", MEASURED, ANY_TABLE | REORDERED | WIDER, *FIT, "trial.csv")


def test_a_run_given_to_diff_view_and_test(sim):
    sim.write("level.json", THROWN, **FLIGHT, golden={"atol": 1e-9})
    clean = sim.output("level.json", "-o", "run.h5") + sim.output("level.json")
    ways = ANY_TABLE | REORDERED | WIDER
    assert_all_alike(sim, "run.csv", clean, ways, "diff", "run.csv", "run.h5")
    for way, change in ways.items():
        sim.output("view", save("level.golden.csv", change(clean)), "-o", f"{way}.html")
        assert "agrees with level.golden.csv" in sim.output("test", "level.json"), way
    assert len({page.read_bytes() for page in Path().glob("*.html")}) == 1


def test_a_sweep_given_to_diff_and_merge(sim):
    sim.write("level.json", THROWN, **FLIGHT)
    sweep = (*SWEEP, "--vary", "bodies.pück.velocity.x=0.5,1.5,-2.5")
    whole = sim.output(*sweep, "-o", "whole.h5") + sim.output(*sweep)
    assert_all_alike(sim, "whole.csv", whole, ANY_TABLE | REORDERED, "diff", "whole.csv", "whole.h5")
    for shard in (0, 1):
        sim.output(*sweep, "--shard", f"{shard}/2", "-o", f"{shard}.csv")
    clean = Path("1.csv").read_text()
    merged = {}
    for way, change in ANY_TABLE.items():
        done = sim.call("merge", "0.csv", save("1.csv", change(clean)), "-o", "merged.csv")
        merged[way] = done.stderr if done.returncode else Path("merged.csv").read_text()
    assert {way: text for way, text in merged.items() if text != whole} == {}


def test_paths_with_spaces_and_accents_in_a_german_locale(sim):
    def results(folder, **options):
        folder.mkdir()
        level = sim.write(folder / "level é.json", {"name": "pück"}, materialFile="mes matériaux.mat")
        save(folder / "mes matériaux.mat", MATERIALS)
        commands = [
            (level, "--set", "friction.scale=0.5", "--seconds", "0.25", "--every", "0.125"),
            ("sweep", level, *SWEEP[2:], "--cases", save(folder / "cas é.csv", CASES)),
            ("fit", level, *FIT[2:], save(folder / "essai é.csv", MEASURED)),
            (level, "-o", folder / "é é.h5", "-o", folder / "é é.csv"),
        ]
        outputs = [sim.output(*command, **options) for command in commands]
        sim.output("diff", folder / "é é.h5", folder / "é é.csv", "--atol", "0.001", **options)
        return outputs, (folder / "é é.h5").read_bytes()

    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE"], check=True)
    german = {**os.environ, "LOCPATH": str(Path.cwd()), "LC_ALL": "de_DE"}
    assert subprocess.check_output(["locale", "decimal_point"], env=german) == b",\n"
    plain = results(Path("plain"))
    assert results(Path("Meine Übungen (2) 試験"), env=german) == plain
    assert results(Path("unknown"), env={**os.environ, "LC_ALL": "xx_XX.UTF-8"}) == plain


def refusal(sim, name, contents):
    """What the command that reads such a file says of it."""
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    if name.startswith("rock"):
        sim.write("level.json", {"shape": "hull", "radius": None, "file": name})
    command = {
        "cases.csv": (*SWEEP, "--cases", name),
        "trial.csv": (*FIT, name),
        "run.csv": ("diff", name, name),
        "pairs.mat": ("level.json", "--set", f"materialFile={name}"),
    }.get(name, ("level.json",))
    done = sim.call(*command, errors="replace")
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    return done.stderr


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_utf_16_is_named(sim, encoding):
    files = {"cases.csv": CASES, "trial.csv": MEASURED, "run.csv": MEASURED, "pairs.mat": MATERIALS}
    files |= {"rock.obj": MESHES["obj"], "rock.stl": MESHES["stl"], "level.json": "{}"}
    for name, text in files.items():
        assert re.search(f"{name}.*UTF-16", refusal(sim, name, text.encode(encoding)))


@pytest.mark.parametrize(
    ("name", "contents", "line", "cause"),
    [
        ("level.json", '{\n"description": "für"}'.encode("latin-1"), 2, "Latin-1"),
        ("level.json", '{\n"gravity": [0, 0, 0,]}', 2, "trailing comma"),
        ("level.json", '{"sleep": true /* , */\n, // off\n}', 3, "trailing comma on line 2"),
        ("level.json", '{"sleep": true\n},', 2, "trailing comma"),
        ("level.json", '{"time": {\r"seconds": 0,5}}', 2, "decimal point"),
        ("level.json", "{\n„sleep“: true}", 2, "curly quotes"),
        ("level.json", '{\n"description": "a”, "sleep": true}', 2, "curly quotes"),
        ("level.json", '{\n"description": "a”\n}', 2, "curly quotes"),
        ("level.json", '{\n"materialFile": "data\\\\pairs.mat"}', 2, "use /"),
        ("pairs.mat", MATERIALS.encode("latin-1"), 3, "Latin-1"),
        ("pairs.mat", "My materials\n" + MATERIALS, 1, "a comment starts with //"),
        ("pairs.mat", MATERIALS.replace("stuff;stuff", "Stuff;stuff"), 4, 'did you mean "stuff"'),
        ("pairs.mat", MATERIALS.replace("stuff;stuff", "“stuff”;stuff"), 4, "curly quotes"),
        ("pairs.mat", MATERIALS.replace("0.375", "0.375;dry"), 4, "found 7 fields"),
        ("cases.csv", CASES.encode("latin-1"), 1, "Latin-1"),
        ("cases.csv", "bodies.ground.material\nBéton\n".encode("latin-1"), 2, "Latin-1"),
        (
            "cases.csv",
            "Title\nfriction.scale,time.notes\n1,dry\n",
            2,
            'the column "time.notes" is not a path',
        ),
        ("cases.csv", "friction.scale\n1\n0,5\n", 3, "decimal comma"),
        ("cases.csv", 'friction.scale\n"1,250"\n', 2, "thousands"),
        ("cases.csv", "friction.scale;time.rate\n1;1.250,5\n", 2, "thousands"),
        ("cases.csv", "gravity\n“[0,-1,0]”\n", 2, "curly quotes"),
        ("trial.csv", MEASURED.encode("latin-1"), 2, "Latin-1"),
        ("trial.csv", MEASURED.replace("0.38", "\u22120.38"), 3, "minus sign"),
        ("trial.csv", MEASURED.replace("0.38", "0.38\u00a0"), 3, "no-break space"),
        ("trial.csv", "“time”,“x”\n0,0\n", 1, "curly quotes"),
        ("trial.csv", "time x\n0 0\n", 1, "a header such as time,x,y"),
        ("run.csv", MEASURED.encode("latin-1"), 2, "Latin-1"),
        ("run.csv", "case,bodies.pück.x,error\n0,1,\n".encode("latin-1"), 1, "Latin-1"),
        ("run.csv", with_commas(MEASURED).replace("\n", "\r"), 3, "decimal comma"),
    ],
)
def test_the_cause_is_named_with_file_and_line(sim, name, contents, line, cause):
    assert re.search(f"^{name}:{line}:.*{re.escape(cause)}", refusal(sim, name, contents), re.MULTILINE)
