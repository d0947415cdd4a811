"""Poses and elements of MuJoCo's XML."""

from __future__ import annotations

import xml.etree.ElementTree as ET
from typing import Any, NamedTuple

import mujoco
import numpy as np

from job import Record


class Pose(NamedTuple):
    pos: np.ndarray = np.zeros(3)
    quat: np.ndarray = np.array([1.0, 0.0, 0.0, 0.0])

    @staticmethod
    def of(record: Record) -> Pose:
        return Pose(np.array(record["pos"]), np.array(record["quat"]))

    def then(self, other: Pose) -> Pose:
        out = Pose(np.empty(3), np.empty(4))
        mujoco.mju_mulPose(*out, *self, *other)
        return out

    def inverse(self) -> Pose:
        out = Pose(np.empty(3), np.empty(4))
        mujoco.mju_negPose(*out, *self)
        return out

    def rotate(self, vector: Any) -> np.ndarray:
        out = np.empty(3)
        mujoco.mju_rotVecQuat(out, np.asarray(vector, float), self.quat)
        return out


def add(parent: ET.Element, tag: str, /, **attributes: Any) -> ET.Element:
    """Appends an MJCF element; numbers and sequences become text and None is left out."""
    text = {
        key: value if isinstance(value, str) else " ".join(map(repr, np.ravel(value).tolist()))
        for key, value in attributes.items()
        if value is not None
    }
    return ET.SubElement(parent, tag, text)
