"""The styles that a user chooses from, and the theme in which each is painted. This module needs no Qt."""

from typing import Literal

Theme = Literal["paper", "night", "ink", "night_ink", "low_ink", "blueprint"]
"""A set of colours to paint marks in: a style as it looks in a light window, in a dark one or in print."""

STYLES = ("colour", "ink", "blueprint")
DARK_THEMES: tuple[Theme, ...] = ("night", "night_ink", "blueprint")
"""The themes that have light lines on a dark ground."""
INK_THEMES: tuple[Theme, ...] = ("ink", "night_ink", "low_ink")
"""The themes that have lines and hatching in place of filled areas."""

_IN_LIGHT_WINDOW: dict[str, Theme] = {"colour": "paper", "ink": "ink", "blueprint": "blueprint"}
_IN_DARK_WINDOW: dict[str, Theme] = {"colour": "night", "ink": "night_ink", "blueprint": "blueprint"}
_IN_PRINT: dict[str, Theme] = {"colour": "paper", "ink": "low_ink", "blueprint": "blueprint"}


def screen_theme(style: str, *, dark: bool) -> Theme:
    """The theme of one of `STYLES` in a light or a dark window. Ink keeps the colours of people and warnings."""
    return (_IN_DARK_WINDOW if dark else _IN_LIGHT_WINDOW)[style]


def print_theme(style: str) -> Theme:
    """The theme of one of `STYLES` on paper. Ink is all in greys."""
    return _IN_PRINT[style]
