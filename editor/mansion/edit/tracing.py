"""Turning a tracing picture."""

from dataclasses import replace

from mansion.edit.levels import set_level_info
from mansion.geometry.plane import pair, point, rotation
from mansion.model.mansion import Mansion


def turn_tracing(mansion: Mansion, level: int, angle: float, pivot: complex) -> Mansion:
    """Set a level's picture at `angle` degrees clockwise from upright, and keep its point at `pivot` where it is."""
    tracing, angle = mansion.level_info(level).tracing, round(angle, 3) % 360
    if not tracing or angle == tracing.angle:
        return mansion
    at = pivot + (point(tracing.at) - pivot) * rotation(angle - tracing.angle)
    return set_level_info(mansion, level, tracing=replace(tracing, at=pair(at), angle=angle))
