"""The mansions that tests start from."""

from functools import cache
from pathlib import Path

from mansion.assets import resource
from mansion.storage.files import load

DATA = Path(__file__).parent / "data"


def path_of(name):
    """The path of a mansion in `tests/data`, or else of one of the examples."""
    path = DATA / f"{name}.mansion"
    return path if path.exists() else resource("examples") / path.name


@cache
def sample(name):
    """A mansion from `tests/data`, or else one of the examples. It is read once, and shared."""
    return load(path_of(name))
