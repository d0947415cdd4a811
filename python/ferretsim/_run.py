"""A level run to its end, with its tables as arrays."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._loading import Changes, Floats, Folder, Level, list_of, request, warn

USUAL_TABLES = ("bodies", "joints", "energy", "events")


class Table(Mapping[str, NDArray[Any]]):
    """An output table, laid out as its group in an HDF5 file. Each dataset is an attribute and an item.

    `names` lists the rows that it has at every time, and is empty if it has no such rows. `units` gives those
    of each quantity.
    """

    def __init__(self, recorded: "_engine.RecordedTable", times: Floats) -> None:
        keys, is_fixed = recorded["keys"], recorded["rows"] == "fixed"
        self.names = [".".join(row) for row in zip(*keys.values(), strict=True)] if is_fixed else []
        self.units = {name: units for name, units, _, _ in recorded["quantities"]}

        texts = {**(keys if len(keys) > 1 else {}), **recorded["notes"]}
        self._datasets: dict[str, NDArray[Any]] = {
            "time": np.asarray(recorded["times"]) if recorded["rows"] == "varying" else times,
            **({"name": np.array(self.names, dtype=str)} if is_fixed else {}),
            **{name: np.array(column, dtype=str) for name, column in texts.items()},
        }
        if recorded["numbered"]:
            number = list(keys)[1]
            self._datasets[number] = self._datasets[number].astype(float)
        rows = (len(self._datasets["time"]), *([len(self.names)] if is_fixed else []))
        for name, _, components, values in recorded["quantities"]:
            self._datasets[name] = np.asarray(values).reshape((*rows, components) if components else rows)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._datasets[name]

    def __getattr__(self, name: str) -> NDArray[Any]:
        datasets: dict[str, NDArray[Any]] = vars(self).get("_datasets", {})  # which unpickling has yet to set
        if name not in datasets:
            raise AttributeError(f"this table has no {name!r}; it has {', '.join(datasets)}")
        return datasets[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._datasets)

    def __len__(self) -> int:
        return len(self._datasets)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._datasets]

    def __repr__(self) -> str:
        return f"<Table of {', '.join(f'{name} {list(each.shape)}' for name, each in self.items())}>"


class _TableOfRun:
    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, run: "Run", owner: type) -> Table:
        return self if run is None else run.table(self._name)


class Run:
    """What `run` recorded. `time` has the times of the samples, and `checksum` is that of --stats.

    A table that was not recorded is got by running the level again, which gives the same bits.
    """

    bodies = _TableOfRun()
    joints = _TableOfRun()
    energy = _TableOfRun()
    events = _TableOfRun()
    contacts = _TableOfRun()
    wind = _TableOfRun()
    fluid = _TableOfRun()
    particles = _TableOfRun()
    sound = _TableOfRun()

    def __init__(self, source: _engine.WholeRun, tables: list[str]) -> None:
        self._source: _engine.WholeRun | None = source
        self._tables: dict[str, Table] = {}
        warn(self._record(tables), depth=2)

    def _record(self, names: list[str]) -> list[str]:
        """Returns the run's warnings."""
        if self._source is None:
            raise _engine.LevelError(f"error: {names[0]} was not among this run's tables when it was pickled")
        times, tables, warnings, checksum = self._source.record(names)
        self.time: Floats = np.asarray(times)
        self.checksum: str = checksum
        self._tables.update({table["name"]: Table(table, self.time) for table in tables})
        return warnings

    def table(self, name: str) -> Table:
        """The same as the attribute of that name."""
        if name.lower() not in self._tables:
            self._record([name])
        return self._tables[name.lower()]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_source": None}

    def __repr__(self) -> str:
        return f"<Run of {len(self.time)} samples to {self.time[-1]:g} s, with {', '.join(self._tables)}>"


def run(
    level: Level,
    *,
    seconds: float | None = None,
    rate: float | None = None,
    substeps: int | None = None,
    set: Changes | None = None,
    every: float | None = None,
    final: bool = False,
    tables: str | Iterable[str] = USUAL_TABLES,
    columns: str | Iterable[str] = (),
    bodies: str | Iterable[str] = (),
    threads: int | None = None,
    simd: str = "auto",
    keep_going: bool = False,
    fixed_base: bool = False,
    self_collide: bool = False,
    packages: Mapping[str, Folder] | None = None,
) -> Run:
    """Runs a level to its end, and returns what the program would write to an HDF5 file.

    The level is the path of a level or a model, or a dict whose files are found from the current folder.
    `set` maps paths to values, as --set does, and the other options are the program's flags of those names.
    `tables` are those to record at once. Raises LevelError or RunError.
    """
    clock = {"time.seconds": seconds, "time.rate": rate, "time.substeps": substeps}
    changes = {**(set or {}), **{path: value for path, value in clock.items() if value is not None}}
    loading = request(level, changes, threads, simd, keep_going, fixed_base, self_collide, packages)
    source = _engine.WholeRun(loading, every, final, list_of(bodies), list_of(columns))
    warn(source.warnings(), depth=1)
    return Run(source, list_of(tables))
