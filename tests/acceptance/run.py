"""Checks a simulator against answers known from mechanics: python3 run.py EXECUTABLE [common]."""

import sys
from pathlib import Path

import kit

sys.exit(kit.main(Path(__file__).parent / "cases"))
