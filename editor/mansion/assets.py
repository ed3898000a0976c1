"""Where the bundled files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def resource(name: str) -> Path:
    """A file or folder of `resources/`, which a wheel carries inside the package."""
    bundled = _PACKAGE / "resources"
    return (bundled if bundled.is_dir() else _PACKAGE.parents[1] / "resources") / name
