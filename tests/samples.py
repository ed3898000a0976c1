"""The mansions that tests start from."""

from pathlib import Path

from mansion.assets import resource
from mansion.storage.files import load

DATA = Path(__file__).parent / "data"


def path_of(name):
    """A mansion in `tests/data`, or else one of the examples."""
    path = DATA / f"{name}.mansion"
    return path if path.exists() else resource("examples") / path.name


def sample(name):
    return load(path_of(name))
