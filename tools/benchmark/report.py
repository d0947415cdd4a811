"""The benchmark's Markdown table."""

import os
import platform
import re
from collections.abc import Iterator
from pathlib import Path

from measure import Result

OURS = "ferretsim"
PEER_NAMES = {"box3d": "Box3D", "bullet": "Bullet", "jolt": "Jolt", "mujoco": "MuJoCo"}

Results = dict[str, dict[int, Result]]  # by engine, then by thread count


def name_of(peer: Path) -> str:
    name = peer.name.removesuffix("-runner")
    return PEER_NAMES.get(name, name)


def row(cells: list[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def header(threads: list[int]) -> Iterator[str]:
    timings = [title for n in threads for title in (f"{n} thread{'s' if n > 1 else ''}, s", "speed")]
    figures = [*timings, "error, mm", "peak MiB"]
    yield row(["scene", "engine", *figures])
    yield row(["---", "---", *["---:"] * len(figures)])


def timing(results: Results, engine: str, threads: int) -> list[str]:
    """Time, and speed over the fastest peer, which may leave threads idle if that suits it."""
    if threads not in results[engine]:
        return ["", ""]
    seconds = results[engine][threads].seconds
    peers = [r.seconds for name in results if name != OURS for n, r in results[name].items() if n <= threads]
    return [f"{seconds:.3f}", f"{min(peers) / seconds:.2f}×" if peers else ""]


def rows(scene: str, results: Results, threads: list[int]) -> Iterator[str]:
    for engine, by_threads in results.items():
        if by_threads:
            first = by_threads[min(by_threads)]
            timings = [cell for n in threads for cell in timing(results, engine, n)]
            error = float(f"{first.error * 1000:.2g}")
            yield row([f"`{scene}`", engine, *timings, f"{error:g}", f"{first.memory:.0f}"])


def hardware() -> str:
    model = re.search(r"^model name\s*:\s*(.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"), re.M)
    processor = model[1] if model else platform.machine()
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, {system}"
