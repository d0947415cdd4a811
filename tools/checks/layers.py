"""Checks that each layer of engine/ and cli/ includes only itself and the layers listed before it, likewise
within a folder that lists layers of its own, and that no two headers define a type of the same name."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path


def layers_of(folder: Path) -> list[str]:
    """Empty if the folder lists none."""
    lists = folder / "CMakeLists.txt"
    listed = (
        re.search(r"set\(layers\s([^)]*)\)", lists.read_text(encoding="utf-8")) if lists.exists() else None
    )
    return listed[1].split() if listed else []


def rank_of(top: Path, parts: tuple[str, ...]) -> list[int] | None:
    """A file's place among the layers at each depth, or None. A layer is a folder, or the files of one name.
    Other files beside the layers come first."""
    rank = []
    for depth, part in enumerate(parts):
        layers = layers_of(top.joinpath(*parts[:depth]))
        is_file = depth == len(parts) - 1
        name = Path(part).stem if is_file else part
        if name in layers:
            rank.append(layers.index(name))
        elif is_file or not layers:
            break
        else:
            return None
    return rank


def faults(top: Path, prefix: str = "") -> Iterator[str]:
    """Its own files are included with `prefix` in front."""
    for file in sorted(top.rglob("*.[ch]pp")):
        own = rank_of(top, file.relative_to(top).parts)
        if own is None:
            yield f"{file}: is in no layer that a CMakeLists.txt lists"
            continue
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
            include = re.match(rf'\s*#\s*include\s*"{prefix}([^"]*)"', line)
            if not include:
                continue
            rank = rank_of(top, Path(include[1]).parts)
            if rank is None or rank > own or ".." in include[1]:
                yield f"{file}:{number}: {include[1]} is not a path into its own layer or one before it"


def namesakes(top: Path) -> Iterator[str]:
    """No compiler sees both of two such types, and the linker silently gives them the same templates."""
    homes: dict[tuple[str, str], Path] = {}
    for file in sorted(top.rglob("*.hpp")):
        text = file.read_text(encoding="utf-8")
        scope = "".join(re.findall(r"^namespace (\S+)", text, re.M)[:1])
        for name in re.findall(r"(?<!>)\n(?:struct|class|enum class) (\w+)(?: final| :| \{)", text):
            if homes.setdefault((scope, name), file) != file:
                yield f"{file}: {name} is also defined in {homes[scope, name]}"


if __name__ == "__main__":
    engine, cli = Path("engine"), Path("cli")
    sys.exit("\n".join([*faults(engine), *faults(cli, "cli/"), *namesakes(engine)]) or None)
