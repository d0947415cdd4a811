"""Importing and running models with the program."""

import csv
import io
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Level = dict[str, Any]
Row = dict[str, str]


class ProgramError(Exception):
    """The program refused a file, or a run went wrong. The message is its cause."""


@dataclass(frozen=True)
class Program:
    executable: Path
    folder: Path  # for the levels that it writes
    timeout: float = 120

    def call(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [str(self.executable), *map(str, arguments)]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=self.timeout, check=False)
        except subprocess.TimeoutExpired:
            raise ProgramError(f"it took more than {self.timeout:g} s") from None
        if done.returncode != 0:
            errors = [line for line in done.stderr.splitlines() if "warning:" not in line]
            raise ProgramError(errors[0] if errors else f"exit {done.returncode}")
        return done

    def imported(self, model: Path, *options: str) -> tuple[Level, list[str]]:
        """The level, and the warnings."""
        file = self.folder / "imported.json"
        messages = self.call("import", model, "-o", file, *options).stderr.splitlines()
        warnings = [line.partition("warning: ")[2] for line in messages if "warning: " in line]
        return json.loads(file.read_text(encoding="utf-8")), warnings

    def final_rows(self, level: Level, seconds: float, table: str = "bodies") -> dict[str, Row]:
        """By name, at the end of a run. The bodies table has static bodies and markers too."""
        file = self.folder / "changed.json"
        file.write_text(json.dumps(level), encoding="utf-8")
        chosen = ["--bodies", "*"] if table == "bodies" else []
        text = self.call(file, "--seconds", seconds, "--final", "--table", table, *chosen).stdout
        return {list(row.values())[1]: row for row in csv.DictReader(io.StringIO(text))}
