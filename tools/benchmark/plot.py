"""Draws the scaling benchmark with gnuplot: a panel for each family."""

import math
import subprocess
from collections.abc import Iterator
from pathlib import Path

from cliffs import Point

COLUMNS = 3


def commands(results: dict[str, list[Point]]) -> Iterator[str]:
    rows = math.ceil(len(results) / COLUMNS)
    yield f"set terminal svg size 900,{230 * rows} dynamic noenhanced font 'sans-serif,12' background 'white'"
    yield "set logscale xy; unset mxtics; unset mytics; set grid; set key left top reverse Left samplen 2"
    yield "set format x '%.0s%c'; set format y '%g s'"
    yield f"set multiplot layout {rows},{COLUMNS}"
    for name, points in results.items():
        yield "$times << end"
        yield from (f"{p.size} {p.ours.seconds} {p.peer.seconds if p.peer else 'NaN'}" for p in points)
        yield "end"
        yield f"set title '{name}' offset 0,-0.7"
        curves = ["$times using 1:2 with linespoints pt 7 ps 0.5 lw 2 lc '#b5441f' title 'ferretsim'"]
        if any(point.peer for point in points):
            curves.append("$times using 1:3 with linespoints pt 6 ps 0.5 dt 2 lc '#35609c' title 'Box3D'")
        yield "plot " + ", ".join(curves)
        yield "unset key"
    yield "unset multiplot"


def plot(results: dict[str, list[Point]], file: Path) -> None:
    script = "\n".join(commands({name: points for name, points in results.items() if points}))
    drawn = subprocess.run(["gnuplot"], input=script, stdout=subprocess.PIPE, text=True, check=True)
    file.write_text(drawn.stdout, encoding="utf-8")
