"""From a mansion and some options to finished files."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import shapely

from mansion.errors import MansionError
from mansion.export.formats import writers
from mansion.export.formats.bill_csv import bill_csv
from mansion.export.formats.vtt import vtt_map
from mansion.export.layout.least_type import legible
from mansion.export.layout.page import Page
from mansion.export.options import PAPERS, ExportOptions
from mansion.export.sheets import (
    outside_sheet,
    owner_sheet,
    plan_sheet,
    poster_sheet,
    rules_sheet,
    thief_sheet,
    tiles_sheet,
)
from mansion.plan.plan import Plan
from mansion.progress import Progress, part
from mansion.render.marks import Marks
from mansion.storage.atomic import write_all
from mansion.words import listed

PlannedFiles = dict[Path, Callable[[Progress], bytes]]
"""The name of each file of an export, and the function that makes its contents."""

MAX_PAGES = 2000

_SHEETS = {
    "plan": plan_sheet.pages,
    "tiles": tiles_sheet.pages,
    "poster": poster_sheet.pages,
    "owner": owner_sheet.pages,
    "thief": thief_sheet.pages,
    "rules": rules_sheet.pages,
    "outside": outside_sheet.pages,
}


def pages_of(plan: Plan, options: ExportOptions) -> list[Page]:
    """The pages of the chosen sheet, at least one. Raises `MansionError` if there is nothing to print, or too much."""
    if options.sheet == "tiles" and not options.rooms:  # packing so many would take longer than saying so
        paper = PAPERS[options.paper]
        floor = sum(shapely.area(plan.layout(level).shapes).sum() for level in options.levels(plan))
        _require_printable(floor / (paper.real * paper.imag))
    pages = _SHEETS[options.sheet](plan, options)
    _require_printable(len(pages))
    return [Page(page.size, partial(_legible_marks, page)) for page in pages]


def _legible_marks(page: Page, progress: Progress) -> Marks:
    return legible(page.draw(progress))


def _require_printable(pages: float) -> None:
    if pages > MAX_PAGES:
        raise MansionError(f"that is more than the limit of {MAX_PAGES:,} pages; pick one level, or larger paper")


def numbered_paths(path: Path, count: int) -> list[Path]:
    """The paths of `count` files: the path itself for one, and otherwise "name-1", "name-2" and so on.

    Numbers tell the files apart whatever the levels are called, and are legal on every system.
    """
    return [path] if count == 1 else [path.with_stem(f"{path.stem}-{index + 1}") for index in range(count)]


def planned_files(plan: Plan, path: Path, options: ExportOptions) -> PlannedFiles:
    """The files that an export to this path writes. Their names are decided here, and nothing is drawn yet."""
    if (files := _FORMATS.get(path.suffix.lower())) is None:
        raise MansionError(f"{path}: the name must end in {listed(_FORMATS, 'or')}")
    return files(plan, path, options)


def export(plan: Plan, path: Path, options: ExportOptions, progress: Progress) -> list[Path]:
    """Write every file of an export or none, and return their paths. It needs a running Qt application."""
    files = planned_files(plan, path, options)

    def contents() -> Iterator[tuple[Path, bytes]]:
        for index, (name, make) in enumerate(files.items()):
            progress(index / len(files))
            yield name, make(part(progress, index, len(files)))

    return write_all(contents(), progress)


def _pdf_file(plan: Plan, path: Path, options: ExportOptions) -> PlannedFiles:
    return {
        path: lambda progress: writers.pdf_bytes(pages_of(plan, options), plan.mansion.title, options.theme, progress)
    }


def _page_files(plan: Plan, path: Path, options: ExportOptions) -> PlannedFiles:
    def contents(page: Page, progress: Progress) -> bytes:
        if path.suffix.lower() == ".svg":
            return writers.svg_bytes(page, plan.mansion.title, options.theme, progress)
        return writers.png_bytes(writers.page_image(page, options.theme, progress))

    pages = pages_of(plan, options)
    return {name: partial(contents, page) for name, page in zip(numbered_paths(path, len(pages)), pages, strict=True)}


def _vtt_files(plan: Plan, path: Path, options: ExportOptions) -> PlannedFiles:
    levels = options.levels(plan)
    # Foundry cuts a map's name at its first dot, which would give every level the same one.
    names = numbered_paths(path.with_stem(path.stem.replace(".", "-")) if len(levels) > 1 else path, len(levels))
    return {name: partial(vtt_map, plan, level, options) for name, level in zip(names, levels, strict=True)}


def _bill_file(plan: Plan, path: Path, options: ExportOptions) -> PlannedFiles:
    # Without the byte order mark, Excel misreads every accent.
    return {path: lambda _: bill_csv(plan).encode("utf-8-sig")}


_FORMATS = {".pdf": _pdf_file, ".svg": _page_files, ".png": _page_files, ".dd2vtt": _vtt_files, ".csv": _bill_file}
