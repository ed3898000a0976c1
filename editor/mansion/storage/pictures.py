"""Tracing pictures as they are stored: PNG, JPEG or WebP, in base64."""

import base64
import struct

from mansion.errors import MansionError
from mansion.model.limits import MAX_PICTURE_PIXELS

_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
"""The markers of the JPEG segments that give the size."""
_MOST_SEGMENTS = 10_000


def pack(picture: bytes) -> str:
    """Encode a picture's file as base64."""
    return base64.b64encode(picture).decode()


def unpack(text: str) -> bytes:
    """Decode a picture's file from base64, which may be a data URL or have line breaks."""
    try:
        return base64.b64decode("".join(text.rpartition("base64,")[2].split()), validate=True)
    except ValueError as error:
        raise MansionError("is not base64") from error


def picture_size(picture: bytes) -> tuple[int, int]:
    """A picture's width and height in pixels, read from its header so that a huge one is never decoded."""
    try:
        width, height = _size_from_header(picture)
    except (struct.error, IndexError) as error:
        raise MansionError("is cut short") from error
    if not 0 < width * height <= MAX_PICTURE_PIXELS:
        raise MansionError(f"is {width:,} × {height:,} pixels, and the limit is {MAX_PICTURE_PIXELS:,} in all")
    return width, height


def _size_from_header(picture: bytes) -> tuple[int, int]:
    if picture.startswith(b"\x89PNG\r\n\x1a\n"):
        width, height = struct.unpack_from(">II", picture, 16)
        return width, height
    if picture.startswith(b"\xff\xd8"):
        return _jpeg_size(picture)
    if picture.startswith(b"RIFF") and picture[8:12] == b"WEBP":
        return _webp_size(picture)
    raise MansionError("is not a PNG, JPEG or WebP picture")


def _jpeg_size(picture: bytes) -> tuple[int, int]:
    at = 2
    for _ in range(_MOST_SEGMENTS):
        if picture[at + 1] in _FRAMES:
            height, width = struct.unpack_from(">HH", picture, at + 5)
            return width, height
        at += 1 if picture[at + 1] == 0xFF else 2 + struct.unpack_from(">H", picture, at + 2)[0]
    raise MansionError("is a JPEG that does not give its size")


def _webp_size(picture: bytes) -> tuple[int, int]:
    if picture[12:16] == b"VP8X":
        width, height = struct.unpack_from("<3s3s", picture, 24)
        return int.from_bytes(width, "little") + 1, int.from_bytes(height, "little") + 1
    if picture[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", picture, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", picture, 26)
    return width & 0x3FFF, height & 0x3FFF
