"""From a mansion and some options to finished files."""

from collections.abc import Iterator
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

Files = Iterator[tuple[Path, bytes]]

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


def export(plan: Plan, path: Path, options: Options, progress: Progress) -> list[Path]:
    """Write every file or none."""
    if (make := _FORMATS.get(path.suffix.lower())) is None:
        raise MansionError(f"{path}: the name must end in {listed(_FORMATS, 'or')}")

    def files() -> Files:
        yield from make(plan, path, options, progress)
        progress(1)

    return write_all(files())


def _pdf(plan: Plan, path: Path, options: Options, progress: Progress) -> Files:
    yield path, writers.pdf(pages_of(plan, options), plan.mansion.title, options.theme, progress)


def _pictures(plan: Plan, path: Path, options: Options, progress: Progress) -> Files:
    pages, theme = pages_of(plan, options), options.theme
    for index, (name, page) in enumerate(zip(numbered(path, len(pages)), pages, strict=True)):
        step = part(progress, index, len(pages))
        step(0)
        if path.suffix.lower() == ".svg":
            yield name, writers.svg(page, plan.mansion.title, theme, step)
        else:
            yield name, writers.png(writers.picture(page, theme, step))


def _maps(plan: Plan, path: Path, options: Options, progress: Progress) -> Files:
    levels = options.levels(plan)
    # Foundry cuts a map's name at its first dot, which would give every level the same one.
    names = numbered(path.with_stem(path.stem.replace(".", "-")) if len(levels) > 1 else path, len(levels))
    for index, (name, level) in enumerate(zip(names, levels, strict=True)):
        progress(index / len(levels))
        yield name, vtt_map(plan, level, options)


def _bill(plan: Plan, path: Path, options: Options, progress: Progress) -> Files:
    # Without the byte order mark, Excel misreads every accent.
    yield path, bill_csv(plan).encode("utf-8-sig")


_FORMATS = {".pdf": _pdf, ".svg": _pictures, ".png": _pictures, ".dd2vtt": _maps, ".csv": _bill}
