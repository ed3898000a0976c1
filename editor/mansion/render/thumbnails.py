"""Small pictures of a mansion, by which one is chosen from several."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter, QPainter

from mansion.geometry.plane import Box
from mansion.model.extent import extent
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.level import DrawOptions, flatten_layers, static_layers
from mansion.render.marks import Group, paint, placement

_PLAIN = DrawOptions(frozenset({"below", "grid", "labels", "routes", "cones", "notes", "tracing", "ground", "decoys"}))
_SIDE_SHARE = 0.27
"""The share of a picture's width that the other levels take, beside the ground floor."""


def thumbnail(plan: Plan, level: int, frame: Box) -> Group:
    """One level, as large as the whole house can be in a frame."""
    box = (extent(plan.mansion, ["rooms"]) or Box(0, 0, 1, 1)).grown(0.75)
    place = placement(frame.centre, min(frame.width / box.width, frame.height / box.height), origin=box.centre)
    return Group(flatten_layers(static_layers(plan, level, _PLAIN)), place, paths.rectangle(box))


def thumbnails_png(plan: Plan, pixels: complex) -> bytes:
    """A picture of the ground floor, with the other levels in a column beside it, the highest at the top."""
    others = [level for level in reversed(plan.levels) if level]
    split, step = pixels.real * (1 - _SIDE_SHARE * bool(others)), pixels.imag / max(1, len(others))
    frames = {level: Box(split, row * step, pixels.real, (row + 1) * step) for row, level in enumerate(others)}
    frames[0] = Box(0, 0, split, pixels.imag)
    image = QImage(round(pixels.real), round(pixels.imag), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        paint(painter, [thumbnail(plan, level, frame) for level, frame in frames.items()], "paper")
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())
