"""The level and the command line, as `resolve-level` reads them."""

import json
import os
import subprocess
import sys
from typing import Any, NoReturn

Record = dict[str, Any]

FEATURES = {
    "joint angles beyond half a turn",
    "maxForce on a spring motor",
    "pivotFriction",
    "rollingFriction",
    "rollingFriction in materialPairs",
    "Spring joints",
}
WORLD = -1


def fail(code: int, message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(code)


def unsupported(what: str) -> NoReturn:
    fail(4, f"unsupported: {what}")


def read_job() -> Record:
    resolver = os.environ.get("RESOLVE_LEVEL", "resolve-level")
    resolved = subprocess.run([resolver, *sys.argv[1:]], stdout=subprocess.PIPE, check=False)
    if resolved.returncode:
        sys.exit(resolved.returncode)
    job: Record = json.loads(resolved.stdout)
    for feature in sorted(set(job["features"]) - FEATURES):
        unsupported(feature)
    return job
