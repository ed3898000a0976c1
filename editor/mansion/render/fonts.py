"""The bundled typefaces, so that a plan is lettered alike on every machine."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from PySide6.QtCore import QLoggingCategory
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QTextLayout

Face = Literal["sans", "bold", "serif"]

EM = 100
"""Text is set at this many pixels and scaled, because a size in points changes with the device."""

EMPTY_BOX = "☐"
"""Stands for a character that no font has. Every bundled face has it."""

_FACES = {
    "sans": ("font_source_sans_pro", "SourceSansPro-Regular.ttf", QFont.Weight.Normal),
    "bold": ("font_source_sans_pro", "SourceSansPro-Bold.ttf", QFont.Weight.Bold),
    "serif": ("font_source_serif_pro", "SourceSerifPro-Semibold.ttf", QFont.Weight.DemiBold),
}


def font_file(face: Face) -> bytes:
    package, name, _ = _FACES[face]
    return (files(package) / "files" / name).read_bytes()


@cache
def font(face: Face) -> QFont:
    # Qt logs a line for every font that it tries for a script. `missing_fonts` gives one warning instead.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    loaded = QFontDatabase.addApplicationFontFromData(font_file(face))
    found = QFont(QFontDatabase.applicationFontFamilies(loaded)[0])
    found.setWeight(_FACES[face][2])
    found.setPixelSize(EM)
    found.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature is one glyph, which a search of the PDF for its two letters would miss.
    # Any letter spacing turns them off, even the usual 100%. PySide6 6.8.0 cannot name a font feature.
    found.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 100)
    return found


@cache
def metrics(face: Face) -> QFontMetricsF:
    return QFontMetricsF(font(face))


@cache
def has_glyph(character: str, face: Face) -> bool:
    """Whether the face, or any font of this computer that Qt falls back on, can draw the character."""
    if unicodedata.category(character) in ("Cc", "Cs") or metrics(face).inFontUcs4(ord(character)):
        return True
    # Joiners, selectors and odd spaces are in no font, and yet are laid out well.
    layout = QTextLayout(character, font(face))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    # Glyph 0 is a font's sign for a missing character, and Qt's last resort is a font with no tables.
    # Asking that font for its name would crash Qt 6.8.
    return all(run.rawFont().fontTable("head").size() and 0 not in run.glyphIndexes() for run in layout.glyphRuns())


def drawable(text: str, face: Face) -> str:
    """The text with an empty box for each character that no font has, where Qt would draw a black bar or nothing."""
    return text if text.isascii() else "".join(each if has_glyph(each, face) else EMPTY_BOX for each in text)


@lru_cache(maxsize=8192)
def text_width(text: str, size: float, face: Face = "sans") -> float:
    return metrics(face).horizontalAdvance(drawable(text, face)) * size / EM


def elided(text: str, width: float, size: float, face: Face = "sans") -> str:
    if text_width(text, size, face) <= width:
        return text
    while len(text) > 1 and text_width(text + "…", size, face) > width:
        text = text[: min(len(text) - 1, int(len(text) * 0.97))]
    return text.rstrip() + "…"


def wrapped(text: str, width: float, size: float, face: Face = "sans") -> list[str]:
    """Lines that fit the width. A word that is wider than a line is cut."""
    lines = []
    for paragraph in text.splitlines() or [""]:
        line = ""
        for word in paragraph.split():
            if line and text_width(f"{line} {word}", size, face) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
            while len(line) > 1 and text_width(line, size, face) > width:
                cut = max(1, int(len(line) * width / text_width(line, size, face)) - 1)
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return lines
