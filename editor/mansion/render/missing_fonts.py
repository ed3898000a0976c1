"""One plain warning for all the characters of a drawing that no font on this computer has."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from mansion.words import listed

_missing: ContextVar[set[str] | None] = ContextVar("missing", default=None)

_SCRIPT = re.compile(r"(OLD |LINEAR )?[A-Z]+")
"""A letter's name in Unicode begins with that of its script."""
_BETTER_KNOWN_AS = {"CJK": "Chinese or Japanese", "HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean"}


@contextmanager
def font_warnings() -> Iterator[list[str]]:
    """Watch what this thread paints. After the block, the list holds one warning if any character had no font."""
    warnings: list[str] = []
    characters: set[str] = set()
    token = _missing.set(characters)
    try:
        yield warnings
    finally:
        _missing.reset(token)
    if characters:
        warnings.append(_warning(characters))


def note_missing(characters: Collection[str]) -> None:
    """Tell this thread's `font_warnings` block, if there is one, that these characters had no font."""
    if (missing := _missing.get()) is not None:
        missing.update(characters)


def _warning(characters: set[str]) -> str:
    return (
        f"This computer has no font for some characters ({listed(sorted(set(map(_script, characters))))}), so they "
        "show as empty boxes. Install a font that has them, such as one of the free Noto fonts."
    )


def _script(character: str) -> str:
    found = _SCRIPT.match(unicodedata.name(character, ""))
    if not found or unicodedata.category(character)[0] not in "LM":
        return "symbols"
    return _BETTER_KNOWN_AS.get(found[0], found[0].title())
