"""Turns a photograph the way that its orientation tag says.

A mansion's picture is drawn as its pixels are stored, whatever its tag, so that it stays under the rooms that were
traced over it. A photograph is therefore turned once, as it is added.
"""

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageIOHandler, QImageReader, QImageWriter

from mansion.errors import MansionError

_QUALITY = 92


def upright(picture: bytes) -> bytes:
    """The picture file with its pixels the right way up. One that needs no turning is returned as it is."""
    source, turned = QBuffer(), QBuffer()
    source.setData(QByteArray(picture))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    file_format, transformation = reader.format(), reader.transformation()
    if (image := reader.read()).isNull():
        raise MansionError("is damaged")
    if transformation == QImageIOHandler.Transformation.TransformationNone:
        return picture
    writer = QImageWriter(turned, file_format)
    writer.setQuality(_QUALITY)
    if not writer.write(image):
        raise MansionError(f"cannot be turned upright: {writer.errorString()}")
    return bytes(turned.data().data())
