"""Checks that each folder of the engine includes only itself and the layers listed before it, and that no two
headers define a type of the same name."""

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


def namesakes(engine: Path) -> Iterator[str]:
    """No compiler sees both of two such types, and the linker silently gives them the same templates."""
    homes: dict[tuple[str, str], Path] = {}
    for file in sorted(engine.rglob("*.hpp")):
        text = file.read_text(encoding="utf-8")
        scope = "".join(re.findall(r"^namespace (\S+)", text, re.M)[:1])
        for name in re.findall(r"(?<!>)\n(?:struct|class|enum class) (\w+)(?: final| :| \{)", text):
            if homes.setdefault((scope, name), file) != file:
                yield f"{file}: {name} is also defined in {homes[scope, name]}"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    sys.exit("\n".join([*faults(folder), *namesakes(folder)]) or None)
