"""A batch physics simulator that gives the same bits on every machine.

`run` takes a level to its end and returns its tables as arrays. A `World` is stepped by your own loop, and a
`Batch` is many worlds that are stepped together. Units are SI, and Y is up.
"""

from ._batch import Batch
from ._engine import LevelError, RunError, simd_names
from ._engine import version as __version__
from ._loading import LevelWarning
from ._run import Run, Table, run
from ._world import BodyMotion, Event, World

__all__ = [
    "Batch",
    "BodyMotion",
    "Event",
    "LevelError",
    "LevelWarning",
    "Run",
    "RunError",
    "Table",
    "World",
    "__version__",
    "run",
    "simd_names",
]

LevelError.__doc__ = "The level, an option, a path or a value is wrong, and nothing has been changed."
RunError.__doc__ = "The run cannot go on, as when a body's state is no longer finite."
LevelError.__module__ = RunError.__module__ = LevelWarning.__module__ = __name__
