"""What `run`, `World` and `Batch` have in common: a level, its options, and its warnings."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _engine

Floats: TypeAlias = NDArray[np.float64]
Folder: TypeAlias = str | os.PathLike[str]
Level: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
Changes: TypeAlias = Mapping[str, Any]


class LevelWarning(UserWarning):
    """Something in a level or its run is probably not what was meant."""


def warn(lines: Iterable[str], depth: int) -> None:
    """They are laid at the door of the frame `depth` calls above the caller."""
    for line in lines:
        warnings.warn(line, LevelWarning, stacklevel=depth + 2)


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a level cannot hold a {type(value).__name__}")


def json_of(value: object) -> str:
    return json.dumps(value, default=_plain, ensure_ascii=False)


def text_of(value: object) -> str:
    """As it would follow the = of a --set."""
    return value if isinstance(value, str) else json_of(value)


def list_of(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def request(
    level: Level,
    changes: Changes | None,
    threads: int | None,
    simd: str,
    keep_going: bool,
    fixed_base: bool,
    self_collide: bool,
    packages: Mapping[str, Folder] | None,
) -> _engine.Request:
    return _engine.Request(
        json_of(level) if isinstance(level, Mapping) else os.fsencode(level),
        isinstance(level, Mapping),
        [f"{path}={text_of(value)}" for path, value in (changes or {}).items()],
        len(os.sched_getaffinity(0)) if threads is None else threads,
        simd,
        keep_going,
        fixed_base,
        self_collide,
        {name: os.fsencode(folder) for name, folder in (packages or {}).items()},
    )
