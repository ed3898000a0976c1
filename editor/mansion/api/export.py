"""The functions that write files."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from mansion.api.keywords import require_known
from mansion.api.print_limits import require_drawable
from mansion.api.report_types import ExportReport, PictureSize
from mansion.api.reports import Switches
from mansion.export.headless import start_qt
from mansion.export.options import ExportOptions, checked_options
from mansion.fields.conditions import Conditions
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.progress import Progress, no_progress
from mansion.render.missing_fonts import font_warnings
from mansion.storage import vtt
from mansion.storage.files import AnyPath


def export_sheets(
    mansion: Mansion,
    path: AnyPath,
    *,
    sheet: str = ExportOptions.sheet,
    paper: str = ExportOptions.paper,
    margin: float = ExportOptions.margin,
    low_ink: bool = False,
    level: int | None = None,
    overlay: str | None = None,
    contacts: int | None = None,
    rooms: Iterable[str] = (),
    light_rings: bool = False,
    counters: bool = False,
    secrets: bool = False,
    furniture_outlines: bool = False,
    style: str = ExportOptions.style,
    numbers: bool | None = None,
    **switches: Unpack[Switches],
) -> ExportReport:
    """Write a sheet (.pdf, .svg, .png), maps for a virtual tabletop (.dd2vtt) or the bill (.csv).

    The keywords are the options of `mansion export`. This loads Qt, but needs no display.
    """
    require_known("export_sheets", switches, Switches)
    options = checked_options(
        Path(path),
        contacts,
        sheet=sheet,
        paper=paper,
        margin=margin,
        style=style,
        low_ink=low_ink,
        level=level,
        overlay=overlay,
        numbers=numbers,
        rooms=(rooms,) if isinstance(rooms, str) else tuple(rooms),
        light_rings=light_rings,
        counters=counters,
        secrets=secrets,
        furniture_outlines=furniture_outlines,
        conditions=Conditions(**switches),
    )
    return export_report(mansion, Path(path), options, no_progress)


def export_report(mansion: Mansion, path: Path, options: ExportOptions, progress: Progress) -> ExportReport:
    """Write the files and list them, with a map's `picture` size and any `warnings`."""
    with font_warnings() as warnings:
        paths = export_files(mansion, path, options, progress)
    report: ExportReport = {"written": [*map(str, paths)]}
    if path.suffix.lower() == ".dd2vtt":
        report["picture"] = _picture_size(paths[0])
    if warnings:
        report["warnings"] = warnings
    return report


def _picture_size(path: Path) -> PictureSize:
    """The size of the picture in a .dd2vtt file that was exported, as a virtual tabletop will read it."""
    resolution = json.loads(path.read_bytes())["resolution"]
    squares, scale = [resolution["map_size"][axis] for axis in "xy"], resolution["pixels_per_grid"]
    return {"pixels": [side * scale for side in squares], "squares": squares, "pixels_per_square": scale}


def picture_sentence(picture: PictureSize) -> str:
    """The `picture` of an export's report in words. Every level's picture is the same size."""
    return "The picture is {} × {} pixels: {} × {} squares, at {} pixels a square.".format(
        *picture["pixels"], *picture["squares"], picture["pixels_per_square"]
    )


def replaced_files(mansion: Mansion, path: Path, options: ExportOptions, progress: Progress) -> list[Path]:
    """The files that are there already, and that this export would replace."""
    require_drawable(plan := plan_of(mansion), options)
    start_qt()
    from mansion.export.files import planned_files

    # Unlike Path.is_file, this does not raise for a name that is too long. The writer says so plainly.
    return [name for name in planned_files(plan, path, options) if os.path.isfile(name)]  # noqa: PTH113


def export_files(mansion: Mansion, path: Path, options: ExportOptions, progress: Progress) -> list[Path]:
    """Write the files of an export, and return their paths. This starts Qt, so call it on a main thread."""
    require_drawable(plan := plan_of(mansion), options)
    start_qt()
    from mansion.export.files import export

    return export(plan, path, options, progress)


def import_map(path: AnyPath) -> tuple[Mansion, list[str]]:
    """A Universal VTT map as a mansion, and sentences on what was guessed or left out.

    A bad map raises `MansionError`.
    """
    return vtt.import_map(path)
