from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LEVELS = ROOT / "levels"
FLOOR = {"name": "floor", "shape": "plane"}


def ball(name="ball", **keys):
    return {"name": name, "shape": "sphere", "radius": 0.1, "mass": 2, **keys}


def adrift(*bodies, **keys):
    return {"gravity": [0, 0, 0], "bodies": list(bodies) or [ball()], **keys}


def hinge(name, body, **keys):
    return {"name": name, "jointType": "Hinge", "entityId": body, "axis": [0, 0, 1], **keys}
