import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "tools"
sys.path += [str(TOOLS / "benchmark"), str(TOOLS / "checks")]
