"""One run, stepped by the caller."""

import copy
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _engine
from ._loading import Changes, Floats, Folder, Level, json_of, request, warn


class Event(NamedTuple):
    """A row of the events table."""

    time: float
    event: str
    a: str
    b: str
    value: float


class BodyMotion(NamedTuple):
    """The pose of a body's frame and the velocity of its centre of mass. The rotation is x, y, z, w."""

    position: Floats
    rotation: Floats
    velocity: Floats
    angular_velocity: Floats


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _triple(vector: ArrayLike) -> list[float]:
    array = np.asarray(vector, dtype=float)
    if array.shape != (3,):
        raise _engine.LevelError(f"error: expected a vector of 3 numbers, found the shape {array.shape}")
    return list(array)


class World:
    """One run of a level, which gives the same bits as the program does.

    The level is the path of a level or a model, or a dict whose files are found from the current folder.
    `set` maps paths to values, as --set does, and the other options are the program's flags of those names.
    A world can be copied and pickled. Only one thread may use it at a time.
    """

    def __init__(
        self,
        level: Level,
        *,
        set: Changes | None = None,
        threads: int = 1,
        simd: str = "auto",
        keep_going: bool = False,
        fixed_base: bool = False,
        self_collide: bool = False,
        packages: Mapping[str, Folder] | None = None,
    ) -> None:
        self._world = _engine.World(
            request(level, set, threads, simd, keep_going, fixed_base, self_collide, packages)
        )
        self._warned = 0
        self._warn()

    def _warn(self) -> None:
        new = self._world.warnings()[self._warned :]
        self._warned += len(new)
        warn(new, depth=2)

    def step(self, n: int = 1) -> None:
        """Takes n steps of 1 / rate, or fewer if the level stops the run. Raises RunError if it cannot."""
        if self._world.step(n) > self._warned:
            self._warn()

    def set(self, path: str, value: Any) -> None:
        """Sets a value, which holds from now on.

        The path is anything that the timeline can set, a parameter that only controls read, or a joint's
        `position` or `velocity`. Raises LevelError, and changes nothing, if it or the value is refused.
        """
        if isinstance(value, float):
            return self._world.set(path, value)
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if _is_number(value):
            return self._world.set(path, value)
        if isinstance(value, list | tuple) and all(map(_is_number, value)):
            return self._world.set_list(path, value)
        return self._world.set_json(path, json_of(value))

    @overload
    def get(self, expression: str) -> float:  # type: ignore[misc]  # a str is an Iterable[str] too
        ...

    @overload
    def get(self, expression: Iterable[str]) -> Floats: ...

    def get(self, expression: str | Iterable[str]) -> float | Floats:
        """The value of an expression of the present state, or an array for several. An empty one is NaN."""
        if isinstance(expression, str):
            return self._world.get(expression)
        return np.array([self._world.get(each) for each in expression], dtype=float)

    def impulse(self, body: str, impulse: ArrayLike, point: ArrayLike | None = None) -> None:
        """Strikes a dynamic body with so many N·s, at a point of the world or else at its centre of mass."""
        self._world.impulse(body, _triple(impulse), None if point is None else _triple(point))

    def events(self) -> list[Event]:
        """Those since this was last called, in order. Only the latest 100,000 are kept."""
        events = [Event(*row) for row in self._world.events()]
        self._warn()
        return events

    def body(self, name: str) -> BodyMotion:
        """Its row of the bodies table."""
        return BodyMotion(*map(np.array, self._world.body(name)))

    def checksum(self) -> str:
        """Sixteen hexadecimal digits from every pose and velocity, as in --stats."""
        return self._world.checksum()

    def copy(self) -> "World":
        """Another world that carries on from here to the same bits."""
        return copy.copy(self)

    def __copy__(self) -> "World":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _world=self._world.copy())
        return twin

    @property
    def time(self) -> float:
        """In seconds."""
        return self._world.time()

    @property
    def steps(self) -> int:
        """How many whole steps it has taken."""
        return self._world.steps()

    @property
    def rate(self) -> float:
        """The level's `time.rate`, in steps a second."""
        return self._world.rate()

    @property
    def duration(self) -> float:
        """The level's `time.seconds`. A world may go on for longer."""
        return self._world.duration()

    @property
    def stopped(self) -> bool:
        """Whether a `stop` in the level's timeline has ended the run."""
        return self._world.stopped()

    @property
    def body_names(self) -> list[str]:
        """Of all bodies in the level's order, static ones too."""
        return self._world.body_names()
