"""The mansions that tests start from."""

from pathlib import Path

from mansion.assets import resource
from mansion.storage.files import load

DATA = Path(__file__).parent / "data"


def path_of(name):
    """The path of a mansion in `tests/data`, or else of one of the examples."""
    path = DATA / f"{name}.mansion"
    return path if path.exists() else resource("examples") / path.name


def sample(name):
    """Load a mansion from `tests/data`, or else one of the examples."""
    return load(path_of(name))
