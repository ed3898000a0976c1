"""The picture that a level is drawn over."""

from PySide6.QtGui import QImage

from mansion.caching import cached
from mansion.geometry.plane import Box, point, rotation
from mansion.model.mansion import Tracing
from mansion.render.marks import Mark, Picture
from mansion.storage.pictures import picture_size, unpack


@cached
def _decode_image(image: str) -> tuple[QImage, float]:
    """The picture, and its height as a share of its width."""
    picture = unpack(image)
    width, height = picture_size(picture)
    return QImage.fromData(picture), height / width


def tracing_box(tracing: Tracing) -> Box:
    """The box round a tracing image as it is turned, in inches. Its centre is the image's centre."""
    box = _upright_box(tracing)
    return Box.around(box.origin + (box.corners - box.origin) * rotation(tracing.angle))


def _upright_box(tracing: Tracing) -> Box:
    corner, (_, aspect) = point(tracing.at), _decode_image(tracing.image)
    return Box.around((corner, corner + tracing.width * complex(1, aspect)))


def tracing_marks(tracing: Tracing) -> list[Mark]:
    """The tracing's picture in its place, or nothing if it cannot be read."""
    image = _decode_image(tracing.image)[0]
    return (
        [] if image.isNull() else [Picture(image, _upright_box(tracing), opacity=tracing.opacity, angle=tracing.angle)]
    )
