"""Where the bundled files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _folder(name: str) -> Path:
    """A top-level folder of the repository, which a wheel carries inside the package."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parents[1] / name


def resource(name: str) -> Path:
    """The path of a bundled file or folder under `resources/`."""
    return _folder("resources") / name


def examples() -> list[Path]:
    """The paths of the example mansions, the smallest first."""
    return sorted(resource("examples").glob("*.mansion"), key=lambda path: path.stat().st_size)


def manual() -> Path:
    """The path of the manual's first page."""
    return _folder("docs") / "README.md"
