"""Writes the meshes of levels/marble-run.json. Lengths are metres, and y is up."""

from collections.abc import Sequence
from math import cos, radians, sin
from pathlib import Path

MESHES = Path(__file__).resolve().parents[2] / "levels" / "meshes"

# Points as (distance from the y axis, height).
Profile = Sequence[tuple[float, float]]


def swept(profile: Profile, degrees: range, drop_per_turn: float = 0) -> str:
    """The OBJ text of the surface that a profile sweeps as it turns about y, from x towards z."""
    lines = ["# Written by tools/examples/marble_run.py"]
    for angle in degrees:
        for radius, height in profile:
            point = (
                radius * cos(radians(angle)),
                height - drop_per_turn * angle / 360,
                radius * sin(radians(angle)),
            )
            lines.append("v " + " ".join(f"{round(x, 4) + 0.0:g}" for x in point))
    count = len(profile)
    for ring in range(len(degrees) - 1):
        for first in range(ring * count + 1, (ring + 1) * count):
            lines.append(f"f {first} {first + 1} {first + count + 1} {first + count}")
    return "\n".join(lines) + "\n"


def main() -> None:
    trough = [(0.15 + 0.03 * sin(radians(a)), -0.03 * cos(radians(a))) for a in range(-105, 136, 30)]
    meshes = {
        "funnel": swept([(0.016, -0.03), (0.016, 0), (0.2, 0.12), (0.2, 0.14)], range(0, 361, 10)),
        "spiral": swept(trough, range(-30, 721, 15), drop_per_turn=0.08),
        "pot": swept([(0, 0.004), (0.11, 0.004), (0.13, 0.12)], range(0, 361, 15)),
    }
    for name, text in meshes.items():
        (MESHES / f"{name}.obj").write_text(text, encoding="ascii")


if __name__ == "__main__":
    main()
