"""From a mansion and some options to finished files."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import shapely

from mansion.errors import MansionError
from mansion.export import owner_sheet, plan_sheet, poster_sheet, thief_sheet, tiles_sheet, writers
from mansion.export.options import PAPERS, Options
from mansion.export.page import Page
from mansion.export.spreadsheet import bill_csv
from mansion.export.tabletop import vtt_map
from mansion.plan.plan import Plan
from mansion.progress import Progress, part
from mansion.storage.atomic import write_all
from mansion.words import listed

Files = dict[Path, Callable[[Progress], bytes]]
"""The name of each file of an export, and the function that makes its contents."""

MAX_PAGES = 2000

_SHEETS = {
    "plan": plan_sheet.pages,
    "tiles": tiles_sheet.pages,
    "poster": poster_sheet.pages,
    "owner": owner_sheet.pages,
    "thief": thief_sheet.pages,
}


def pages_of(plan: Plan, options: Options) -> list[Page]:
    """At least one. Raises `MansionError` if the options leave nothing to print, or too much."""
    if options.sheet == "tiles" and not options.rooms:  # packing so many would take longer than saying so
        paper = PAPERS[options.paper]
        floor = sum(shapely.area(plan.layout(level).shapes).sum() for level in options.levels(plan))
        _require_printable(floor / (paper.real * paper.imag))
    pages = _SHEETS[options.sheet](plan, options)
    _require_printable(len(pages))
    return pages


def _require_printable(pages: float) -> None:
    if pages > MAX_PAGES:
        raise MansionError(f"that is more than the limit of {MAX_PAGES:,} pages; pick one level, or larger paper")


def numbered(path: Path, count: int) -> list[Path]:
    """Numbers tell the files apart whatever the levels are called, and are legal on every system."""
    return [path] if count == 1 else [path.with_stem(f"{path.stem}-{index + 1}") for index in range(count)]


def planned_files(plan: Plan, path: Path, options: Options) -> Files:
    """The files that an export to this path writes. Their names are decided here, and nothing is drawn yet."""
    if (files := _FORMATS.get(path.suffix.lower())) is None:
        raise MansionError(f"{path}: the name must end in {listed(_FORMATS, 'or')}")
    return files(plan, path, options)


def export(plan: Plan, path: Path, options: Options, progress: Progress) -> list[Path]:
    """Write every file or none."""
    files = planned_files(plan, path, options)

    def contents() -> Iterator[tuple[Path, bytes]]:
        for index, (name, make) in enumerate(files.items()):
            progress(index / len(files))
            yield name, make(part(progress, index, len(files)))

    return write_all(contents(), progress)


def map_picture_size(path: Path) -> dict[str, int | list[int]]:
    """The size of the picture in a .dd2vtt file that was exported, as a virtual tabletop will read it."""
    resolution = json.loads(path.read_bytes())["resolution"]
    squares, scale = [resolution["map_size"][axis] for axis in "xy"], resolution["pixels_per_grid"]
    return {"pixels": [side * scale for side in squares], "squares": squares, "pixels_per_square": scale}


def _pdf(plan: Plan, path: Path, options: Options) -> Files:
    return {path: lambda progress: writers.pdf(pages_of(plan, options), plan.mansion.title, options.theme, progress)}


def _pictures(plan: Plan, path: Path, options: Options) -> Files:
    def contents(page: Page, progress: Progress) -> bytes:
        if path.suffix.lower() == ".svg":
            return writers.svg(page, plan.mansion.title, options.theme, progress)
        return writers.png(writers.picture(page, options.theme, progress))

    pages = pages_of(plan, options)
    return {name: partial(contents, page) for name, page in zip(numbered(path, len(pages)), pages, strict=True)}


def _maps(plan: Plan, path: Path, options: Options) -> Files:
    def contents(level: int, progress: Progress) -> bytes:
        return vtt_map(plan, level, options)

    levels = options.levels(plan)
    # Foundry cuts a map's name at its first dot, which would give every level the same one.
    names = numbered(path.with_stem(path.stem.replace(".", "-")) if len(levels) > 1 else path, len(levels))
    return {name: partial(contents, level) for name, level in zip(names, levels, strict=True)}


def _bill(plan: Plan, path: Path, options: Options) -> Files:
    # Without the byte order mark, Excel misreads every accent.
    return {path: lambda _: bill_csv(plan).encode("utf-8-sig")}


_FORMATS = {".pdf": _pdf, ".svg": _pictures, ".png": _pictures, ".dd2vtt": _maps, ".csv": _bill}
