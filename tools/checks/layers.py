"""Checks that each folder of the engine includes only itself and the layers listed before it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path


def layers_of(engine: Path) -> list[str]:
    listed = re.search(r"set\(layers\s([^)]*)\)", (engine / "CMakeLists.txt").read_text(encoding="utf-8"))
    if not listed:
        sys.exit(f"{engine / 'CMakeLists.txt'}: no set(layers ...)")
    return listed[1].split()


def faults(engine: Path) -> Iterator[str]:
    layers = layers_of(engine)
    for file in sorted(engine.rglob("*.[ch]pp")):
        layer = file.relative_to(engine).parts[0]
        if layer not in layers:
            yield f"{file}: is in no layer of {engine / 'CMakeLists.txt'}"
            continue
        allowed = layers[: layers.index(layer) + 1]
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
            include = re.match(r'\s*#\s*include\s*"([^"]*)"', line)
            if include and (include[1].split("/")[0] not in allowed or ".." in include[1]):
                yield f"{file}:{number}: {include[1]} is not a path into {layer} or a layer before it"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
