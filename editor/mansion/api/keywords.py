"""Checks on the arguments that several public functions take."""

from collections.abc import Collection, Iterable
from typing import SupportsFloat

from mansion.words import did_you_mean


def require_known(function: str, given: Iterable[str], options: type) -> None:
    """Raise Python's usual `TypeError`, under the public function's name, for a keyword that `options` lacks."""
    for keyword in given:
        if keyword not in options.__annotations__:
            hint = did_you_mean(keyword, options.__annotations__)
            raise TypeError(f"{function}() got an unexpected keyword argument '{keyword}'{hint}")


def is_numbers(value: object) -> bool:
    """Whether a value is a list, tuple or array of numbers."""
    return isinstance(value, Collection) and all(isinstance(each, SupportsFloat) for each in value)
