"""Many runs of one level, stepped together."""

import operator
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._loading import Changes, Floats, Folder, Level, list_of, request, text_of, warn

LIST_LENGTHS = range(1, 7)  # of the vectors, limits and the like that a level has


def _length_of(value: object) -> int | None:
    if isinstance(value, np.ndarray):
        return len(value) if value.ndim > 0 else None
    return len(value) if isinstance(value, list | tuple | range) else None


class Batch:
    """`size` worlds of one level. Each has the bits that a `World` would have if the same were done to it.

    A value in `set` is for all worlds, unless it is a list or an array with one for each. The threads, by
    default one for each core, take whole worlds. The other options are those of a `World`.
    """

    def __init__(
        self,
        level: Level,
        size: int,
        *,
        set: Changes | None = None,
        threads: int | None = None,
        simd: str = "auto",
        keep_going: bool = False,
        fixed_base: bool = False,
        self_collide: bool = False,
        packages: Mapping[str, Folder] | None = None,
    ) -> None:
        changes = set or {}
        self._size = operator.index(size)
        if size < 1:
            raise _engine.LevelError(f"error: a batch needs at least one world, and has {size}")

        def load(size: int, common: Changes, varied: list[tuple[str, list[str]]]) -> _engine.Batch:
            options = (threads, simd, keep_going, fixed_base, self_collide, packages)
            return _engine.Batch(request(level, common, *options), size, varied)

        def takes(trial: Changes) -> bool:
            try:
                load(1, trial, [])
            except _engine.LevelError:
                return False
            return True

        # Three numbers for three worlds may be one vector. They are if the key takes that, and not a number.
        varied = {path: values for path, values in changes.items() if _length_of(values) == size}
        common = {path: value for path, value in changes.items() if path not in varied}
        for path, values in list(varied.items()) if size in LIST_LENGTHS else []:
            if not takes({**common, path: values[0]}) and takes({**common, path: values}):
                common[path] = varied.pop(path)
        self._batch = load(size, common, [(path, list(map(text_of, each))) for path, each in varied.items()])
        self._warned = 0
        self._warn()

    def _warn(self) -> None:
        new = self._batch.warnings()[self._warned :]
        self._warned += len(new)
        warn(new, depth=2)

    def _bytes_of(self, mask: ArrayLike | None) -> bytes:
        if mask is None:
            return b""
        flags = np.asarray(mask)
        if flags.dtype != bool or flags.shape != (self._size,):
            raise _engine.LevelError(
                f"error: a mask is a bool for each of the {self._size} worlds, and this is {flags.dtype}"
                f" with the shape {flags.shape}"
            )
        return flags.tobytes()

    def __len__(self) -> int:
        return self._size

    def set(self, paths: str | Iterable[str], values: ArrayLike, mask: ArrayLike | None = None) -> None:
        """Sets a number for each path, in all worlds or in those where `mask` is true.

        `values` has the shape [N, len(paths)], or [N] for one path, or broadcasts to that. The paths are
        those of `World.set` that take a number or a flag. If any is refused, it raises LevelError and changes
        no world.
        """
        names = list_of(paths)
        table = np.asarray(values, dtype=float)
        shape = (self._size,) if len(names) == 1 and table.ndim < 2 else (self._size, len(names))
        try:
            table = np.broadcast_to(table, shape)
        except ValueError:
            raise _engine.LevelError(
                f"error: expected values of the shape {shape}, found {table.shape}"
            ) from None
        self._batch.set(names, table.tobytes(), self._bytes_of(mask))

    def step(self, n: int = 1) -> None:
        """Takes n steps in every world that has neither stopped nor failed.

        Afterwards it raises RunError if any world has failed, and goes on doing so until that one is reset.
        """
        if self._batch.step(n) > self._warned:
            self._warn()

    def get(self, columns: str | Iterable[str]) -> Floats:
        """Expressions of the present state, with the shape [N, len(columns)], or [N] for a single str."""
        names = list_of(columns)
        values = np.asarray(self._batch.get(names))
        return values if isinstance(columns, str) else values.reshape(self._size, len(names))

    def reset(self, mask: ArrayLike | None = None) -> None:
        """Puts all worlds, or those where `mask` is true, back at time 0 as they were loaded."""
        self._batch.reset(self._bytes_of(mask))

    def checksums(self) -> list[str]:
        """Each world's `World.checksum`."""
        return self._batch.checksums()

    @property
    def time(self) -> Floats:
        """Of each world, in seconds."""
        return self.get("time")

    @property
    def stopped(self) -> NDArray[np.bool_]:
        """For each world, whether a `stop` in the level's timeline has ended its run."""
        return np.frombuffer(self._batch.stopped(), dtype=np.bool_)

    @property
    def failed(self) -> NDArray[np.bool_]:
        """For each world, whether it cannot go on until it is reset."""
        return np.frombuffer(self._batch.failed(), dtype=np.bool_)

    @property
    def rate(self) -> float:
        """The first world's `time.rate`, in steps a second."""
        return self._batch.rate()

    @property
    def body_names(self) -> list[str]:
        """Of all the first world's bodies, in the level's order."""
        return self._batch.body_names()
