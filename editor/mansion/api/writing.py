"""The functions that write files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from mansion.api.reports import Report, Switches
from mansion.export.headless import start_qt
from mansion.export.options import Options
from mansion.fields.conditions import Conditions
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.progress import Progress, unwatched
from mansion.storage.files import AnyPath


def export_sheets(
    mansion: Mansion,
    path: AnyPath,
    *,
    sheet: str = Options.sheet,
    paper: str = Options.paper,
    margin: float = Options.margin,
    low_ink: bool = False,
    level: int | None = None,
    overlay: str | None = None,
    **switches: Unpack[Switches],
) -> Report:
    """Write a sheet in the format of the path's ending. This loads Qt, but needs no display."""
    options = Options(
        sheet=sheet,
        paper=paper,
        margin=margin,
        low_ink=low_ink,
        level=level,
        overlay=overlay,
        conditions=Conditions(**switches),
    )
    return written(export_files(mansion, Path(path), options, unwatched))


def export_files(mansion: Mansion, path: Path, options: Options, progress: Progress) -> list[Path]:
    start_qt()
    from mansion.export.files import export

    return export(plan_of(mansion), path, options, progress)


def written(paths: Iterable[Path]) -> Report:
    return {"written": [str(path) for path in paths]}
