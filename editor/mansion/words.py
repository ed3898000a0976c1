"""Numbers and lists as a person would write them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def spaced(key: str) -> str:
    """A key as lower-case words: `master_bedroom` becomes "master bedroom"."""
    return key.replace("_", " ")


def titled(key: str) -> str:
    """A key as words that start with a capital: `master_bedroom` becomes "Master bedroom"."""
    return capitalized(spaced(key))


def capitalized(text: str) -> str:
    """The text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def number(value: float, places: int = 2) -> str:
    """A number as text, with at most `places` decimals and no trailing zeros."""
    return f"{round(value, places) + 0.0:.12g}"


def dollars(amount: float) -> str:
    """An amount of money as text, such as "$1,200" or "−$2.50"."""
    digits = f"{abs(amount):,.2f}".removesuffix(".00")
    return f"−${digits}" if round(amount, 2) < 0 else f"${digits}"


def percent(share: float) -> str:
    """A share from 0 to 1 as a whole percentage, which never rounds a mere chance to 0% or 100%."""
    if 1e-9 < share <= 0.005:
        return "<1%"
    if 0.995 <= share < 1 - 1e-9:
        return ">99%"
    return f"{share:.0%}"


def counted(count: float, noun: str, plural: str = "") -> str:
    """A count with its noun in the right number, such as "1 door" or "2 doors"."""
    return f"{number(count, 1)} {noun if round(count, 1) == 1 else plural or noun + 's'}"


def with_article(noun: str) -> str:
    """The noun after "a" or "an"."""
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def listed(parts: Iterable[str], joint: str = "and") -> str:
    """The parts as one phrase, such as "a, b and c"."""
    *most, last = [*parts] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def letters(index: int) -> str:
    """The letters that stand for an index: A for 0, up to Z, then AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def compass_point(bearing: float) -> str:
    """The nearest of the eight compass points to a bearing in degrees."""
    points = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
    return points[round(bearing / 45) % 8]


def did_you_mean(wrong: str, choices: Iterable[str]) -> str:
    """The end of an error message that suggests the nearest of the choices, or else lists them if they are few."""
    choices = [*choices]
    if nearest := get_close_matches(wrong[:100].lower(), choices, n=1):
        return f'; did you mean "{nearest[0]}"?'
    return f"; use {listed(choices, 'or')}" if len(choices) <= 16 else ""


def printable(text: str) -> str:
    """The text without the control characters that break XML and command a terminal."""
    return _UNPRINTABLE.sub(" ", text)


def one_line(text: str) -> str:
    """The text made printable, with each run of spaces and line breaks turned into one space."""
    return " ".join(printable(text).split())
